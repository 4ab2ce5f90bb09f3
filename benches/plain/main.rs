//! Puzzles that the engine was not made for, written as a user would write them.
//!
//! Parts: `small`, `large`, `pegs` and `auto`; with `STATEWALK_DATA`, `lmcut`; only when named, `sizes`.

mod auto;
mod burnt;
#[path = "../../examples/klotski/rules.rs"]
mod klotski;
mod peers;
mod puzzles;
#[path = "../support/mod.rs"]
mod support;

use puzzles::{Pegs, Towers, WaterSort};
use statewalk::problems::pddl::{Strips, Task};
use statewalk::{AStar, Bfs, Budget, CancelToken, Problem, Strategy, count_paths};
use support::{
    at_least, at_most, data, in_fresh_process, named, note, peak_megabytes, race, wanted,
};

fn cost<P: Problem>(strategy: impl Strategy<P>, problem: &P) -> Option<P::Cost> {
    strategy.solve(problem).unwrap().cost()
}

/// Times BFS on `plain` and A* on `guided`: the peer's, ours, and ours on two threads.
fn small<P, G>(name: &str, plain: &[P], guided: &[G], on_threads: f64)
where
    P: Problem<State: Send + Sync, Code: Send + Sync, Action: Send + Sync, Cost = u32> + Sync,
    G: Problem<State: Send + Sync, Code: Send + Sync, Action: Send + Sync, Cost = u32> + Sync,
{
    let report = |strategy: &str, [peer, one, two]: [f64; 3], target: f64| {
        at_least(&format!("{name}, {strategy}: times pathfinding's speed"), peer / one, 1.05);
        at_least(&format!("{name}, {strategy}: two threads against one"), one / two, target);
    };
    let all = |solve: &dyn Fn(&P) -> Option<u32>| Vec::from_iter(plain.iter().map(solve));
    let (one, two) = (|it: &P| cost(Bfs::new(), it), |it: &P| cost(Bfs::new().threads(2), it));
    report(
        "BFS",
        race(9, [&mut || all(&peers::bfs), &mut || all(&one), &mut || all(&two)]),
        on_threads,
    );
    let all = |solve: &dyn Fn(&G) -> Option<u32>| Vec::from_iter(guided.iter().map(solve));
    let (one, two) = (|it: &G| cost(AStar::new(), it), |it: &G| cost(AStar::new().threads(2), it));
    report("A*", race(9, [&mut || all(&peers::astar), &mut || all(&one), &mut || all(&two)]), 1.0);
}

fn large() {
    let (one, two) = (|| cost(Bfs::new(), &Towers), || cost(Bfs::new().threads(2), &Towers));
    let [peer, one, two] = race(2, [&mut || peers::bfs(&Towers), &mut { one }, &mut { two }]);
    note("five pegs: seconds", one);
    at_least("five pegs, BFS: times pathfinding's speed", peer / one, 1.4);
    at_least("five pegs, BFS: two threads against one", one / two, 1.5);
    let [ours, theirs] = ["peak-large-ours", "peak-large-peer"].map(in_fresh_process);
    at_most("five pegs, BFS: share of pathfinding's memory", ours / theirs, 0.7);
}

fn solutions(pegs: &Pegs) -> u128 {
    count_paths(pegs, &Budget::new()).unwrap().unwrap().1
}

fn pegs() {
    let pegs = Pegs::new();
    let [by_hand, ours] = race(1, [&mut || peers::count(&pegs), &mut || solutions(&pegs)]);
    note("peg solitaire: seconds", ours);
    at_most("peg solitaire: times as long as two hash maps", ours / by_hand, 1.5);
    let [ours, theirs] = ["peak-pegs-ours", "peak-pegs-peer"].map(in_fresh_process);
    at_most("peg solitaire: times their memory", ours / theirs, 2.0);
}

const TASKS: [&str; 6] = [
    "blocks/probBLOCKS-10-1.pddl",
    "depot/p07.pddl",
    "elevators-opt08-strips/p15.pddl",
    "logistics00/probLOGISTICS-8-1.pddl",
    "sokoban-opt08-strips/p13.pddl",
    "gripper/prob05.pddl",
];

fn lmcut() {
    let mut product = 1.0;
    for file in TASKS {
        let domain = format!("pddl/{}/domain.pddl", file.split('/').next().unwrap());
        let (Some(domain), Some(problem)) = (data(&domain), data(&format!("pddl/{file}"))) else {
            return;
        };
        let task =
            Strips::pruned(&Task::new(&domain, &problem).unwrap(), &CancelToken::new(), usize::MAX)
                .unwrap();
        let [one, two] = race(
            2,
            [&mut || cost(AStar::new(), &task), &mut || cost(AStar::new().threads(2), &task)],
        );
        note(&format!("{file}, {one:.1} s: two threads against one"), one / two);
        product *= one / two;
    }
    at_least("A* with lmcut: two threads against one", product.powf(1.0 / TASKS.len() as f64), 1.7);
}

fn main() {
    let peaks: [(&str, fn()); 4] = [
        ("peak-large-ours", || _ = cost(Bfs::new(), &Towers)),
        ("peak-large-peer", || _ = peers::bfs(&Towers)),
        ("peak-pegs-ours", || assert_eq!(solutions(&Pegs::new()), 40_861_647_040_079_968)),
        ("peak-pegs-peer", || _ = peers::count(&Pegs::new())),
    ];
    if let Some((_, work)) = peaks.into_iter().find(|peak| named(peak.0)) {
        work();
        return println!("{}", peak_megabytes());
    }
    if wanted("small") {
        let klotski = klotski::Klotski::new();
        let guided = (&klotski).with_heuristic(|blocks| Some(puzzles::is_block_in(blocks)));
        small("Klotski", &[&klotski; 4], &[&guided; 4], 1.0);
        let sorts: Vec<WaterSort> = (0..20).map(WaterSort::new).collect();
        let guided =
            sorts.iter().map(|it| it.with_heuristic(|tubes| Some(puzzles::runs_to_join(tubes))));
        small("water sort", &sorts, &Vec::from_iter(guided), 1.5);
    }
    let parts: [(&str, fn()); 4] =
        [("large", large), ("pegs", pegs), ("auto", auto::run), ("lmcut", lmcut)];
    parts.into_iter().filter(|(name, _)| wanted(name)).for_each(|(_, part)| part());
    if named("sizes") {
        auto::table_sizes();
    }
}
