//! Permutation puzzles, against a plain interpreter of the format and published tables.

mod bundled;
mod damage;
mod notation;
mod rotations;
mod solvability;
mod stickers;

use std::collections::HashMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use statewalk::derived::Builder;
use statewalk::problems::permutation::{Definition, Metric, Permutation};
use statewalk::{Budget, Distances, IdaStar, Problem, Random, Show, Strategy as _};

use crate::desk::{Desk, data};

/// Two overlapping wheels of three pieces each, which twist as they turn.
const WHEELS: &str = "Name Wheels\nSet P 5 2\n\nSolved\nP\n1 2 3 4 5\nEnd\n\n\
    Move L\nP\n2 3 1 4 5\n1 0 0 0 0\nEnd\n\nMove R\nP\n1 2 4 5 3\nEnd\n";

fn wheels() -> Desk {
    Desk::new().with("puzzle.tws", WHEELS)
}

/// Each spot's piece and twist, as the format describes them. `None` is a twist that does not matter.
type Row = Vec<(usize, Option<usize>)>;
/// A move's two rows.
type Turn = (Vec<usize>, Vec<usize>);

fn turned(row: &Row, (from, more): &Turn, twists: usize) -> Row {
    from.iter()
        .map(|&from| {
            (row[from - 1].0, row[from - 1].1.map(|twist| (twist + more[from - 1]) % twists))
        })
        .collect()
}

fn shown(row: &Row) -> String {
    let piece = |&(label, twist): &(usize, Option<usize>)| match twist {
        None | Some(0) => label.to_string(),
        Some(twist) => format!("{label}+{twist}"),
    };
    format!("P {}", row.iter().map(piece).collect::<Vec<_>>().join(" "))
}

fn spaced(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// A shortest solution, if there is one.
fn solution(definition: &Arc<Definition>, scramble: &str) -> Option<String> {
    let puzzle = Permutation::new(definition, scramble).unwrap();
    let report = IdaStar::new().solve(&puzzle).unwrap();
    Some(spaced(report.solution()?.actions.iter().map(|step| puzzle.show_action(step))))
}

/// The distances that the command lists. Where it can, it walks coordinates and not places.
fn explored(definition: &str, start: &str, options: &str) -> HashMap<String, u32> {
    let line = format!("explore permutation \"{start}\" --definition p.tws --output - {options}");
    let listed = Desk::new().with("p.tws", definition).run(&line).exits(0).out;
    let rows = listed.lines().skip(1).map(|row| row.split_once(',').unwrap());
    let distances: HashMap<_, _> =
        rows.map(|(state, depth)| (state.to_owned(), depth.parse().unwrap())).collect();
    assert_eq!(distances.len(), listed.lines().count() - 1, "a state is listed twice");
    distances
}

#[test]
fn coordinates_give_the_distances_that_places_do() {
    // Two sets, with alike pieces, three twists, two orbits and a piece that never moves.
    let text = "Set P 4 3\nSet Q 6 2\nSolved\nP\n1 2 2 3\nEnd\n\
        Move A\nP\n2 3 1 4\n1 2 1 0\nQ\n2 3 1 4 5 6\n0 0 0 1 0 0\nEnd\n\
        Move B\nP\n1 2 4 3\n0 0 1 2\nQ\n1 2 3 5 4 6\n1 0 0 1 1 0\nEnd\n";
    let definition = Definition::read(text, &[], Metric::Half).unwrap();
    for start in ["solved", "A B A", "P 3+1 2 1 2+2 / Q 6+1 2 3 4 5 1"] {
        let puzzle = Permutation::new(&definition, start).unwrap();
        let table = Distances::from_starts(&puzzle, &Budget::new()).unwrap();
        let expected = table.iter().map(|(state, depth)| (puzzle.show_state(&state), depth));
        assert!(table.len() > 10_000, "too few states to share between threads");
        assert_eq!(explored(text, start, "--threads 2"), expected.collect(), "{start}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_puzzles_agree_with_a_plain_interpreter(seed: u64, twists in 1..3_usize, labels in 2..9_usize, wild in 0..8_usize, is_quarter: bool) {
        let mut random = Random::new(seed);
        let solved: Row = (0..5).map(|spot| (spot % labels + 1, (spot % labels != wild).then_some(0))).collect();
        let mut turn = |spots: std::ops::Range<usize>| -> Turn {
            let mut from: Vec<usize> = (1..=5).collect();
            from[spots.clone()].rotate_left(1 + random.below(spots.len() - 1));
            (from, (0..5).map(|spot| if spots.contains(&spot) { random.below(twists) } else { 0 }).collect())
        };
        let turns = [turn(0..3), turn(seed as usize % 4..5), turn(3..5)];
        let solved_twists = solved.iter().map(|piece| piece.1.map_or("?", |_| "0"));
        let mut text = format!("Set P 5 {twists}\nSolved\nP\n{}\n{}\nEnd\n", spaced(solved.iter().map(|piece| piece.0)), spaced(solved_twists));
        for (name, (from, more)) in ["A", "B", "C"].iter().zip(&turns) {
            text += &format!("Move {name}\nP\n{}\n{}\nEnd\n", spaced(from.iter()), spaced(more.iter()));
        }
        let (used, metric) = (2 + random.below(2), if is_quarter { Metric::Quarter } else { Metric::Half });
        let definition = Definition::read(&text, &["A", "B", "C"][..used], metric).unwrap();
        let steps = |row: &Row| -> Vec<(Row, u32)> {
            let powers = |turn| std::iter::successors(Some(row.clone()), move |row| Some(turned(row, turn, twists)));
            // Every order here divides 120.
            let wanted = |(power, _): &(usize, Row)| !is_quarter || [1, 119].contains(power);
            turns[..used].iter().flat_map(|turn| powers(turn).enumerate().take(if is_quarter { 120 } else { 11 }).filter(wanted)).map(|(_, row)| (row, 1)).collect()
        };
        let known = pathfinding::prelude::dijkstra_all(&solved, steps);
        let mut truth: HashMap<String, u32> = known.iter().map(|(row, found)| (shown(row), found.1)).collect();
        truth.insert(shown(&solved), 0);

        let puzzle = Permutation::new(&definition, "solved").unwrap();
        let table = Distances::from_starts(&puzzle, &Budget::new()).unwrap();
        let databases = Builder::new().memory(1000).build(&puzzle, &Budget::new()).unwrap();
        prop_assert_eq!(table.len(), truth.len() as u64);
        for (state, distance) in table.iter() {
            prop_assert_eq!(truth.get(&puzzle.show_state(&state)), Some(&distance));
            prop_assert!(databases.estimate(&puzzle, &state).is_some_and(|h| h <= distance));
        }
        let options = format!("--moves {} --metric {metric:?}", ["A", "B", "C"][..used].join(","));
        prop_assert_eq!(&explored(&text, "solved", &options), &truth);
        prop_assert_eq!(statewalk::lab::check(&puzzle, &Budget::new().expansions(8)).findings, []);
        for _ in 0..10 {
            let mut row: Row = solved.iter().map(|piece| (piece.0, piece.1.map(|_| random.below(twists)))).collect();
            random.shuffle(&mut row);
            let other = Permutation::new(&definition, &shown(&row)).unwrap();
            let (is_refused, is_unsolvable) = (other.why_unsolvable(&other.start()).is_some(), !truth.contains_key(&shown(&row)));
            prop_assert!(is_refused == is_unsolvable || (is_unsolvable && (labels < 5 || wild < 5)), "{}", shown(&row));
        }
    }
}

#[test]
fn a_large_table_that_is_cut_short_is_admissible_and_nearly_exact() {
    // Reversing any run of nine pieces: 36 moves, and 362,880 states.
    let mut text = "Set P 9 1\nSolved\nP\n1 2 3 4 5 6 7 8 9\nEnd\n".to_owned();
    for (first, last) in (0..9).flat_map(|last| (0..last).map(move |first| (first, last))) {
        let mut row: Vec<u8> = (1..=9).collect();
        row[first..=last].reverse();
        text += &format!("Move R{first}_{last}_\nP\n{}\nEnd\n", spaced(row.iter()));
    }
    let definition = Definition::read(&text, &[], Metric::Half).unwrap();
    let puzzle = Permutation::new(&definition, "solved").unwrap();
    let databases = Builder::new().build(&puzzle, &Budget::new()).unwrap();
    let (mut lost, mut total) = (0, 0);
    for (state, distance) in Distances::from_starts(&puzzle, &Budget::new()).unwrap().iter() {
        let estimate = databases.estimate(&puzzle, &state).unwrap();
        assert!(estimate <= distance);
        (lost, total) = (lost + distance - estimate, total + 1);
    }
    assert!(0 < lost && lost < total / 25, "{lost} moves lost over {total} states");
}

#[test]
fn a_definition_reads_the_same_however_it_was_saved() {
    let depths = |text: &[u8]| {
        Desk::new()
            .with("p.tws", text)
            .json("explore permutation solved --definition p.tws")
            .exits(0)
            .column("depths")
    };
    let new_style = "Set P 5 2\nStartState\nP\n0 1 2 3 4\nEnd\nMoveTransformation L\nP\n1 2 0 3 4\n0 0 1 0 0\nEnd\n\
        MoveAlias Left L\nMoveSequence R Turn\nMoveAlias Turn Back'\nMoveAlias Back S S\nMove S\nP\n1 2 4 5 3\nEnd\n";
    for text in [
        format!("\u{feff}# two wheels\r\n{}", WHEELS.replace('\n', "\r\n")),
        WHEELS.to_lowercase().replace(' ', "\t"),
        WHEELS.replace(' ', ",").replace('\n', ",,\n"),
        WHEELS.replace("End", "  END # done"),
        new_style.to_owned(),
    ] {
        assert_eq!(depths(text.as_bytes()), depths(WHEELS.as_bytes()), "{text}");
    }
    let latin = [b"# caf\xe9\nName caf\xe9\n", WHEELS.as_bytes()].concat();
    assert_eq!(depths(&latin), depths(WHEELS.as_bytes()));
}

#[test]
fn a_bad_definition_is_refused_with_its_line() {
    for (old, new, message) in [
        (
            "2 3 1 4 5",
            "2 3 2 4 5",
            "line 11: a move must list each piece of P once, and 1 is missing",
        ),
        ("2 3 1 4 5", "2 3 1 4", "line 11: set P has 5 pieces, and this row has 4"),
        ("1 0 0 0 0", "1 2 0 0 0", "line 12: a twist of P is a number from 0 to 1"),
        ("0 0 0\nEnd", "0 0 0", "line 9: `Move L` has no `End`"),
        ("Move R\nP", "Move R\nQ", "line 16: unknown set `Q`"),
        ("Move R", "Move L'", "line 15: `L'` would be the name of two moves"),
        ("Move R", "Illegal P 1 2\nMove R", "line 15: the keyword `Illegal` is not supported"),
        ("Move R", "MoveSequence M L Z\nMove R", "line 15: unknown move `Z`"),
        ("Move R", "QTM\nMove R", "line 15: ksolve's `QTM` is not read from a file"),
        ("Move R", "MoveAlias A B\nMoveAlias B A\nMove R", "line 15: unknown move `B`"),
        ("Move R", "AnyGrip\nMove R", "line 15: `AnyGrip` needs a rotation"),
        ("Move R", "Move R\u{fffd}", "line 15: `R\u{fffd}` is not UTF-8"),
        ("Name", "Nmae", "line 1: unknown keyword `Nmae`"),
        ("P 5 2", "P 200 2", "line 2: a set's pieces times its twists are at most 255"),
    ] {
        Desk::new()
            .with("p.tws", WHEELS.replace(old, new))
            .run("solve permutation L --definition p.tws")
            .refuses(&format!("p.tws: {message}"));
    }
    wheels().run("solve permutation L").refuses("--definition");
    wheels()
        .run("solve permutation L --definition puzzle.tws --moves L,U")
        .refuses("unknown move `U`");
}

#[test]
fn scrambles_come_as_lines_positions_and_blocks() {
    let file = "# some\n1. L R’\nsolved\nScrambleAlg TWO\n L\n R L2\nEnd\nL Q\nScramble SWAP\nP\n2 1 3 4 5\nEnd\nP 1 2 5 3 4\n";
    let ran = wheels()
        .with("s.scr", file)
        .json("solve permutation --file s.scr --strategy ida-star")
        .exits(2)
        .complains("s.scr: line 8: unknown move `Q`");
    assert_eq!(ran.column("instance"), json!(["L R’", "solved", "TWO", "SWAP", "P 1 2 5 3 4"]));
    assert_eq!(ran.column("actions"), json!([["R", "L'"], [], ["L2'", "R'", "L'"], null, ["R"]]));
    assert_eq!(
        (&ran.records()[3]["status"], &ran.records()[3]["expanded"]),
        (&json!("unsolvable"), &json!(0))
    );
    assert_eq!(ran.err.matches("derived the").count(), 1, "{ran:?}");
    wheels()
        .json("solve permutation R --definition puzzle.tws --moves L")
        .exits(1)
        .prints("no moves can solve spot");
}

#[test]
fn a_byte_that_is_not_utf_8_spoils_only_the_scramble_that_holds_it() {
    let file = b"L # caf\xe9\nL \xe9\nScrambleAlg caf\xe9\nL\nEnd\nR\n";
    let ran = wheels().with("s.scr", file).json("solve permutation --file s.scr").exits(2);
    assert_eq!(ran.column("instance"), json!(["L", "R"]));
    ran.complains("line 2: `\u{fffd}` is not UTF-8")
        .complains("line 3: `caf\u{fffd}` is not UTF-8");
}

#[test]
fn ksolve_settings_that_are_not_in_force_are_refused_before_anything_is_solved() {
    let solve = |setting: &str, options: &str| {
        let desk = wheels().with("s.scr", format!("L\n{setting}\nScrambleAlg A\nL2\nEnd\n"));
        desk.json(&format!("solve permutation --file s.scr {options}"))
    };
    for (setting, options, instead) in [
        ("QTM", "", "--metric quarter"),
        ("HTM", "--metric quarter", "--metric half"),
        ("MaxDepth 1", "", "--max-depth"),
        ("Slack 2", "", "--paths"),
        ("RandomScramble A", "", "generate"),
    ] {
        let name = setting.split(' ').next().unwrap();
        solve(setting, options)
            .refuses(&format!("s.scr: line 2: ksolve's `{name}`"))
            .complains(instead);
    }
    assert_eq!(solve("QTM", "--metric quarter").exits(0).column("cost"), json!([1, 2]));
    assert_eq!(solve("HTM\nSlack 0", "").exits(0).column("cost"), json!([1, 1]));
}

#[test]
fn a_chain_of_aliases_is_followed_up_to_the_limit_on_moves() {
    let chain = |length: usize| {
        let link = |index| format!("MoveAlias A{index}_ A{}_\n", index + 1);
        let links: String = (1..length).map(link).collect();
        Definition::read(&format!("{WHEELS}{links}MoveAlias A{length}_ L"), &[], Metric::Half)
    };
    assert_eq!(solution(&chain(254).unwrap(), "A1_").unwrap(), "L'");
    let refusal = chain(2000).unwrap_err().to_string();
    assert_eq!(refusal, "line 273: a puzzle has at most 256 moves, aliases included");
}

#[test]
fn powers_as_moves_give_the_distances_of_their_sums() {
    let ring = format!("Set P 12 1\nSolved\nEnd\nMove T\nP\n{} 1\nEnd", spaced(2..=12));
    for (allowed, metric, steps) in [
        (&["T3"][..], Metric::Half, &[3, 6, 9][..]),
        (&["T3"], Metric::Quarter, &[3, 9]),
        (&["T5'"], Metric::Quarter, &[5, 7]),
        (&["T4", "T3"], Metric::Half, &[3, 4, 6, 8, 9]),
        (&["T2", "T3"], Metric::Quarter, &[2, 3, 9, 10]),
    ] {
        let definition = Definition::read(&ring, allowed, metric).unwrap();
        for turns in 0..12 {
            let next = |&at: &usize| steps.iter().map(move |step| (at + step) % 12);
            let fewest = pathfinding::prelude::bfs(&turns, next, |&at| at == 0);
            let found = solution(&definition, &format!("T{turns}"));
            assert_eq!(
                found.map(|moves| moves.split_whitespace().count()),
                fewest.map(|path| path.len() - 1),
                "T{turns} with {allowed:?}"
            );
        }
    }
}

#[test]
fn every_subcommand_works_and_tables_are_cached() {
    let (desk, puzzle) = (wheels(), "permutation --definition puzzle.tws");
    let made = desk.run(&format!("generate {puzzle} --count 4")).exits(0).out
        + &desk.run(&format!("generate {puzzle} 6")).exits(0).out;
    let desk = desk.with("made.txt", made);
    let costs = |options: &str| {
        desk.json(&format!("solve {puzzle} --file made.txt {options}")).exits(0).column("cost")
    };
    for options in
        ["--heuristic derived:0.001", "--strategy astar", "--strategy bidirectional", "--threads 2"]
    {
        assert_eq!(costs(options), costs("--strategy bfs"), "{options}");
    }
    desk.run(&format!("solve {puzzle} L --strategy astar"))
        .exits(0)
        .complains("found in the cache");
    desk.run(&format!("solve {puzzle} L --heuristic derived:lots")).refuses("number of MiB");
    desk.json(&format!("check {puzzle} L"))
        .exits(0)
        .has(json!({"admissible": true, "states": 60 * 32, "findings": []}));
    desk.run(&format!("compare {puzzle} \"L R\"")).exits(0).prints("derived");
    desk.run(&format!("trace {puzzle} \"L R\" --format html")).exits(0).prints("P 1 2 3 4 5");
}

fn published(name: &str) -> Desk {
    Desk::new().with_data("puzzle.tws", &format!("permutation/{name}.tws"))
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn published_distance_tables_are_reproduced() {
    for (name, options, counts) in [
        (
            "2x2x2",
            // Only coordinates fit, since they number no impossible twists.
            "--moves U,R,F --memory-limit 2",
            &[1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644][..],
        ),
        (
            "2x2x2",
            "--moves U,R,F --metric quarter",
            &[
                1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536,
                90280, 276,
            ],
        ),
        ("2x2x2", "--max-depth 5", &[1, 18, 243, 2874, 28000, 205416]),
        ("3x3x3", "--max-depth 5", &[1, 18, 243, 3240, 43239, 574908]),
        ("dino", "--max-depth 5", &[1, 16, 160, 1408, 11712, 90912]),
        ("pyraminx", "--max-depth 6", &[1, 16, 136, 896, 5456, 32528, 190260]),
        ("lo33", "", &[1, 12, 96, 736, 5208, 28674, 89497, 54741, 2475]),
    ] {
        published(name)
            .json(&format!("explore permutation solved --definition puzzle.tws {options}"))
            .has(json!({"depths": counts}));
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn rubiks_cube_has_the_published_sequences_and_solves_the_t_permutation() {
    let definition = Definition::read(&data("permutation/3x3x3.tws"), &[], Metric::Half).unwrap();
    let cube = Permutation::new(&definition, "solved").unwrap();
    let mut ending_in = [1; 18];
    for sequences in [18, 243, 3240, 43254] {
        assert_eq!(ending_in.iter().sum::<u64>(), sequences);
        ending_in = std::array::from_fn(|next| {
            (0..18)
                .filter(|last| !cube.is_redundant(last, &(next as u16)))
                .map(|last| ending_in[usize::from(last)])
                .sum()
        });
    }

    let desk = published("3x3x3").with_data("tperm.scr", "permutation/tperm.scr");
    let ran = desk
        .json("solve permutation --file tperm.scr")
        .exits(0)
        .has(json!({"cost": 11, "optimal": true}));
    let solution =
        spaced(ran.records()[0]["actions"].as_array().unwrap().iter().filter_map(Value::as_str));
    let replayed =
        Permutation::new(&definition, &format!("R U R' U' R' F R2 U' R' U' R U R' F' {solution}"))
            .unwrap();
    assert!(replayed.is_goal(&replayed.start()));
    for position in
        ["CORNER 1+1 2 3 4 5 6 7 8", "CORNER 2 1 3 4 5 6 7 8", "EDGE 1+1 2 3 4 5 6 7 8 9 10 11 12"]
    {
        desk.json(&format!("solve permutation \"{position}\" --definition puzzle.tws"))
            .exits(1)
            .has(json!({"expanded": 0}));
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn a_megaminx_stops_with_a_lower_bound() {
    let desk = published("megaminx");
    let scramble = desk.run("generate permutation --definition puzzle.tws").exits(0).out;
    let ran = desk
        .with("s.txt", scramble)
        .json("solve permutation --file s.txt --heuristic derived:1 --max-expanded 5000")
        .exits(3);
    assert!(ran.records()[0]["lower_bound"].as_u64() >= Some(6), "{ran:?}");
}
