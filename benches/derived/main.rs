//! Derived heuristics on one thread, with no cache: choosing and building are in every time.
//!
//! Parts: `hanoi`, and with `STATEWALK_DATA`, `pancakes`, `korf` and `explore`; only when named,
//! `specialist`, which adds minutes of its rival to `korf`, and `cubes`. If `TWSEARCH` names that
//! program, `explore` and `cubes` race it.

mod fifteen;
#[path = "../../examples/hanoi/rules.rs"]
mod hanoi;
#[path = "../../examples/pancakes/rules.rs"]
mod rules;
#[path = "../tiles/specialist.rs"]
#[allow(dead_code)]
mod specialist;
#[path = "../support/mod.rs"]
mod support;
#[path = "../../examples/pancakes/text.rs"]
mod text;

use std::process::{Command, Stdio};

use statewalk::derived::{Builder, Databases, Pieces};
use statewalk::problems::permutation::{Definition, Metric, Permutation};
use statewalk::problems::tiles::read_boards;
use statewalk::{AStar, Budget, IdaStar, Problem, Strategy};
use support::{at_least, at_most, data, named, note, race, timed, wanted};

fn derive<P: Pieces + Sync>(problem: &P, mebibytes: usize) -> Databases {
    let builder = Builder::new().memory(mebibytes << 20).threads(1);
    let (seconds, databases) = timed(|| builder.build(problem, &Budget::new()).unwrap());
    println!("{databases}, after {seconds:.1} s");
    databases
}

/// The sum of the costs, and the nodes generated.
fn solve_all<P: Pieces<Cost = u32> + Sync>(problems: &[P], mebibytes: usize) -> (u32, f64) {
    let (databases, mut totals) = (derive(&problems[0], mebibytes), (0, 0.0));
    for problem in problems {
        let guided = problem.with_heuristic(|state| databases.estimate(problem, state));
        let report = IdaStar::new().solve(&guided).unwrap();
        totals = (totals.0 + report.cost().unwrap(), totals.1 + report.stats.generated as f64);
    }
    totals
}

fn korf(text: &str) {
    let boards: Vec<Vec<u8>> =
        read_boards(text).into_iter().map(|board| board.unwrap().1.tiles().to_vec()).collect();
    let puzzles: Vec<_> = boards.iter().map(|tiles| fifteen::Fifteen::new(tiles)).collect();
    let (seconds, (moves, nodes)) = timed(|| solve_all(&puzzles, 64));
    assert_eq!(moves, 5305);
    note("Korf's 100: seconds", seconds);
    at_most("Korf's 100: million nodes", nodes / 1e6, 300.0);
    if named("specialist") {
        let solve = |tiles: &Vec<u8>| specialist::Specialist::new(tiles).solve();
        let (by_hand, its_moves) = timed(|| boards.iter().map(solve).sum::<u32>());
        assert_eq!(its_moves, moves);
        at_least("Korf's 100: times the Manhattan specialist's speed", by_hand / seconds, 15.0);
    }
}

fn pancakes(text: &str) {
    let stacks: Vec<rules::Pancakes> = text.lines().map(|line| line.parse().unwrap()).collect();
    let (seconds, (flips, nodes)) = timed(|| solve_all(&stacks, 64));
    assert_eq!(flips, 1382);
    note("15 pancakes: seconds for the 100", seconds);
    at_most("15 pancakes: thousand nodes each", nodes / 1e5, 300.0);
}

fn hanoi() {
    let towers = hanoi::Hanoi { discs: 14 };
    let (seconds, report) = timed(|| {
        let databases = derive(&towers, 64);
        AStar::new()
            .solve(&(&towers).with_heuristic(|pegs| databases.estimate(&towers, pegs)))
            .unwrap()
    });
    assert_eq!(report.cost(), Some(113));
    note("14 discs: seconds", seconds);
    at_most("14 discs: million expansions", report.stats.expanded as f64 / 1e6, 5.0);
}

/// Runs twsearch in the data's folder, if there is one to run.
fn twsearch(arguments: &str, input: Stdio) -> Option<()> {
    let folder = std::path::Path::new(&std::env::var_os("STATEWALK_DATA")?).join("permutation");
    let mut command = Command::new(std::env::var_os("TWSEARCH")?);
    command.args(["-t", "1", "--nowrite"]).args(arguments.split(' ')).current_dir(folder);
    assert!(command.stdin(input).stdout(Stdio::null()).status().unwrap().success());
    Some(())
}

/// Whole process against whole process.
fn explore(text: &str) {
    let definition = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&definition, text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
    command.args("explore permutation solved --moves U,R,F --threads 1 --definition".split(' '));
    command.arg(definition.path());
    let mut ours = || {
        let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
        assert!(printed.contains("3,674,160"), "{printed}");
    };
    let [ours, theirs] =
        race(3, [&mut ours, &mut || _ = twsearch("-g --moves U,R,F 2x2x2.tws", Stdio::null())]);
    note("the 2×2×2 with U, R, F: seconds", ours);
    if std::env::var_os("TWSEARCH").is_some() {
        at_least("the 2×2×2 with U, R, F: times twsearch's speed", theirs / ours, 1.0);
    }
}

fn cubes(text: &str) {
    let scrambles = data("permutation/cubes-14.txt").unwrap();
    let definition = Definition::read(text, &[], Metric::Half).unwrap();
    let cubes: Vec<_> =
        scrambles.lines().map(|line| Permutation::new(&definition, line).unwrap()).collect();
    let (seconds, (moves, nodes)) = timed(|| solve_all(&cubes, 1024));
    assert_eq!(moves, 140);
    note("ten cubes of 14 moves: seconds", seconds);
    note("ten cubes of 14 moves: million nodes", nodes / 1e6);
    let file = std::path::Path::new(&std::env::var_os("STATEWALK_DATA").unwrap())
        .join("permutation/cubes-14.txt");
    let (theirs, ran) =
        timed(|| twsearch("-M 1024 -s 3x3x3.tws", std::fs::File::open(file).unwrap().into()));
    ran.inspect(|()| {
        at_least("ten cubes of 14 moves: times twsearch's speed", theirs / seconds, 2.0)
    });
}

/// A measurement on the text of a data file.
type Part = fn(&str);

fn main() {
    if wanted("hanoi") {
        hanoi();
    }
    let parts: [(bool, &str, Part); 4] = [
        (wanted("pancakes"), "permutation/pancakes-15.txt", pancakes),
        (wanted("korf"), "tiles/korf100.txt", korf),
        (wanted("explore"), "permutation/2x2x2.tws", explore),
        (named("cubes"), "permutation/3x3x3.tws", cubes),
    ];
    for (_, file, part) in parts.into_iter().filter(|part| part.0) {
        data(file).inspect(|text| part(text));
    }
}
