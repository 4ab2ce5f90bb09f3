//! `Auto` with no cache, against the best choice that could have been made beforehand.

use std::time::Duration;

use statewalk::derived::{Builder, Pieces};
use statewalk::problems::permutation::{Definition, Metric, Permutation};
use statewalk::{
    AStar, Auto, Bfs, Bidirectional, Budget, IdaStar, Problem, Search, Strategy, Undirected,
};

use crate::burnt::Burnt;
use crate::klotski::Klotski;
use crate::support::{at_most, timed};

const SCRAMBLE: [&str; 12] = ["R", "U", "F'", "L2", "D", "B", "R2", "U'", "F2", "L", "D'", "B2"];
const ALLOWANCE: f64 = 0.02;

/// The fastest fixed choice so far. Each later one is given only the time to beat it.
struct Best {
    seconds: f64,
    name: String,
    cost: Option<u32>,
}

impl Best {
    fn try_with<P: Problem<Cost = u32>>(
        &mut self,
        strategy: impl Strategy<P>,
        problem: &P,
        tables: (f64, &str),
    ) {
        let Ok(left) = Duration::try_from_secs_f64(self.seconds - tables.0) else { return };
        let (budget, name) = (Budget::new().time(left).memory(2 << 30), strategy.name());
        let (seconds, report) = timed(|| Search::new(strategy, problem).run(&budget).unwrap());
        if report.stop_reason().is_none() {
            assert_eq!(report.cost(), self.cost);
            (self.seconds, self.name) = (tables.0 + seconds, format!("{name}{}", tables.1));
        }
    }
}

fn race<P: Pieces<Cost = u32> + Sync>(name: &str, problem: &P) {
    let (seconds, report) = timed(|| Auto::new().derived().solve(problem).unwrap());
    let mut best = Best { seconds: 2.0 * seconds, name: "none".to_owned(), cost: report.cost() };
    best.try_with(Bfs::new(), problem, (0.0, ""));
    best.try_with(AStar::new(), problem, (0.0, ""));
    best.try_with(IdaStar::new(), problem, (0.0, ""));
    if !problem.goal_states().is_empty() {
        best.try_with(
            Bidirectional::new(),
            &Undirected::new(problem, problem.goal_states()),
            (0.0, ""),
        );
    }
    // The larger tables come first, since they set the time that the others must beat.
    for kibibytes in (6..18).rev().map(|power| 1 << power) {
        let budget = Budget::new().time(Duration::from_secs_f64(best.seconds));
        let (building, tables) =
            timed(|| Builder::new().memory(kibibytes << 10).build(problem, &budget));
        let Ok(tables) = tables else { continue };
        let guided = problem.with_max_heuristic(|state| tables.estimate(problem, state));
        best.try_with(IdaStar::new(), &guided, (building, &format!(" in {kibibytes} KiB")));
        best.try_with(AStar::new(), &guided, (building, &format!(" in {kibibytes} KiB")));
    }
    let stages: Vec<String> = report.stages.iter().map(ToString::to_string).collect();
    println!(
        "{name}: {seconds:.3} s by {}; {:.3} s by {}",
        stages.join(", "),
        best.seconds,
        best.name
    );
    at_most(
        &format!("{name}: times the best choice, after 20 ms"),
        (seconds - ALLOWANCE).max(0.0) / best.seconds,
        3.0,
    );
}

pub fn run() {
    let cube = Definition::bundled("3x3x3", &[], Metric::Half).unwrap();
    for moves in [2, 6, 8, 10, 12] {
        let scrambled = Permutation::new(&cube, &SCRAMBLE[..moves].join(" ")).unwrap();
        race(&format!("a cube of {moves} moves"), &scrambled);
    }
    race("Klotski", &Klotski::new());
    race("8 burnt pancakes", &Burnt::<8>::new(1));
    race("10 burnt pancakes", &Burnt::<10>::new(1));
    race("12 burnt pancakes", &Burnt::<12>::new(1));
    race(
        "12 burnt pancakes, with gaps",
        &Burnt::<12>::new(1).with_heuristic(|it| Some(Burnt::gaps(it))),
    );
    race(
        "18 burnt pancakes, with gaps",
        &Burnt::<18>::new(1).with_heuristic(|it| Some(Burnt::gaps(it))),
    );
}

/// More memory must not give more nodes.
pub fn table_sizes() {
    let stacks: Vec<Burnt<12>> = (0..8).map(Burnt::new).collect();
    for mebibytes in [1, 4, 16, 64] {
        let tables =
            Builder::new().memory(mebibytes << 20).build(&stacks[0], &Budget::new()).unwrap();
        let nodes = |stack: &Burnt<12>| {
            let guided = stack.with_heuristic(|state| tables.estimate(stack, state));
            IdaStar::new().solve(&guided).unwrap().stats.generated as f64
        };
        println!("{tables}");
        let what = format!("12 burnt pancakes in {mebibytes} MiB: million nodes each");
        crate::support::note(&what, stacks.iter().map(nodes).sum::<f64>() / 8e6);
    }
}
