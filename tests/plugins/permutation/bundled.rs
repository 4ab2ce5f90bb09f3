//! The bundled puzzles, against published counts and stickers.

use serde_json::{Value, json};
use statewalk::Random;

use super::spaced;
use super::stickers::Stickers;
use crate::desk::{self, Desk};

const FACES: &str = "U R F D L B";
const LAYERS: &str = "U R F D L B x y z M E S Uw Rw Fw Dw Lw Bw u r f d l b";
const CORNERS: &str = "U L R B u l r b Uv Lv Rv Bv y";

fn scrambles(names: &str, length: usize, count: usize) -> Vec<String> {
    let (names, mut random): (Vec<&str>, _) = (names.split(' ').collect(), Random::new(20));
    let mut word = || names[random.below(names.len())].to_owned() + ["", "2", "'"][random.below(3)];
    (0..count).map(|_| spaced((0..length).map(|_| word()))).collect()
}

/// Solves them with one set of tables, replays each solution on stickers, and gives their lengths.
fn solve(puzzle: &str, scrambles: &[String], options: &str) -> Vec<usize> {
    let ran = Desk::new()
        .with("s.txt", scrambles.join("\n"))
        .json(&format!("solve permutation --definition {puzzle} --file s.txt {options}"))
        .exits(0);
    assert!(ran.err.matches("derived the").count() <= 1, "{}", ran.err);
    assert_eq!(ran.column("optimal"), json!(vec![true; scrambles.len()]));
    let solved = Stickers::solved(puzzle);
    let replay = |(scramble, record): (&String, Value)| {
        let actions = record["actions"].as_array().unwrap();
        let solution = spaced(actions.iter().filter_map(Value::as_str));
        assert!(solved.after(scramble).after(&solution).is_solved(), "{scramble}: {solution}");
        actions.len()
    };
    scrambles.iter().zip(ran.records()).map(replay).collect()
}

fn is_within(stickers: &Stickers, steps: &[String], depth: usize) -> bool {
    stickers.is_solved()
        || depth > 0 && steps.iter().any(|step| is_within(&stickers.after(step), steps, depth - 1))
}

#[test]
fn counts_by_distance_are_as_published() {
    for (options, counts) in [
        ("2x2x2 --max-depth 7", &[1, 9, 54, 321, 1847, 9992, 50136, 227536][..]),
        ("2x2x2 --metric quarter --max-depth 6", &[1, 6, 27, 120, 534, 2256, 8969]),
        ("2x2x2 --moves U,R,F,D,L,B --max-depth 4", &[1, 18, 243, 2874, 28000]),
        ("3x3x3 --max-depth 4", &[1, 18, 243, 3240, 43239]),
        ("pyraminx --moves U,L,R,B --max-depth 6", &[1, 8, 48, 288, 1728, 9896, 51808]),
        // Those, combined with the 1, 8, 24, 32 and 16 ways to turn none to four tips.
        ("pyraminx --max-depth 5", &[1, 16, 136, 896, 5456, 32296]),
    ] {
        desk::json(&format!("explore permutation solved --definition {options}"))
            .has(json!({"depths": counts}));
    }
}

#[test]
fn a_pyraminx_that_turns_its_faces_in_place_of_its_corners_has_the_counts_of_twsearch() {
    let face = |corner| format!("MoveAlias {corner}f {corner} {corner}v'\n");
    let text = include_str!("../../../problems/permutation/bundled/pyraminx.tws");
    Desk::new()
        .with("p.tws", text.to_owned() + &["U", "L", "R", "B"].map(face).concat())
        .json("explore permutation solved --definition p.tws --moves Uf,Lf,Rf,Bf,u,l,r,b --max-depth 5")
        .has(json!({"depths": [1, 16, 136, 896, 5456, 32528]}));
}

#[test]
fn long_scrambles_of_the_small_puzzles_are_solved_in_any_grip() {
    let lengths = solve("2x2x2", &scrambles("U R F D L B x y z", 40, 12), "--heuristic derived:1");
    assert!(lengths.iter().all(|&length| length <= 11), "{lengths:?}");

    // With all six faces, the cube can end in any of 24 grips.
    let options = "--moves U,R,F,D,L,B --heuristic derived:0.05";
    let cubes = scrambles("U R F D L B x y z", 7, 6);
    assert_eq!(solve("2x2x2", &cubes, options), solve("2x2x2", &cubes, "--heuristic none"));

    let mut pyraminxes = scrambles(CORNERS, 40, 6);
    pyraminxes.push("B' U L' B R' U B' L R U' L' u l' r b'".to_owned());
    let lengths = solve("pyraminx", &pyraminxes, "--heuristic derived:1");
    assert!(lengths.iter().all(|&length| length <= 15), "{lengths:?}");
}

#[test]
fn every_kind_of_move_is_solved_and_stickers_have_no_short_cut() {
    for (puzzle, names, steps, options) in [
        ("2x2x2", "U R F D L B x y z", FACES, ""),
        ("2x2x2", "U R F D L B x y z", FACES, "--moves U,R,F,D,L,B"),
        ("3x3x3", LAYERS, FACES, ""),
        ("3x3x3", LAYERS, "U R F D L B M E S", "--moves U,R,F,D,L,B,M,E,S"),
        ("pyraminx", CORNERS, "U L R B u l r b", ""),
    ] {
        let powers = |name| ["", "2", "'"].map(|suffix| format!("{name}{suffix}"));
        let steps: Vec<String> = steps.split(' ').flat_map(powers).collect();
        let mut all = scrambles(names, 3, 12);
        all.extend(names.split(' ').map(|name| format!("R {name} U")));
        let lengths =
            solve(puzzle, &all, &format!("{options} --strategy bidirectional --heuristic none"));
        let solved = Stickers::solved(puzzle);
        for (scramble, length) in all.iter().zip(lengths).filter(|(_, length)| *length > 0) {
            let shorter = (length - 1).min(2);
            assert!(!is_within(&solved.after(scramble), &steps, shorter), "{puzzle}: {scramble}");
        }
    }
}

#[test]
fn a_solution_keeps_to_the_moves_and_powers_that_are_named() {
    let solve = |scramble: &str, moves: &str| {
        let options = format!("--definition 3x3x3 --moves {moves} --heuristic none");
        desk::json(&format!("solve permutation \"{scramble}\" {options}"))
    };
    solve("R2 U' R2", "U,R2").exits(0).has(json!({"actions": ["R2", "U", "R2"]}));
    solve("R U", "U,R2").exits(1).has(json!({"status": "unsolvable", "expanded": 0}));
    solve("M2 U M", "M,U").exits(0).has(json!({"actions": ["M'", "U'", "M2"]}));
    solve("Rw", "M,R").exits(0).has(json!({"cost": 2}));
    solve("Lw", "U,R").exits(0).has(json!({"actions": ["R'"]}));
}

#[test]
fn a_position_may_be_typed_in_any_grip_and_an_impossible_one_is_refused() {
    let solve = |position: &str, puzzle: &str| {
        desk::json(&format!(
            "solve permutation \"{position}\" --definition {puzzle} --heuristic none"
        ))
    };
    solve("CORNER 1 2 3 4 8 5 6 7", "2x2x2").exits(0).has(json!({"actions": ["U"]}));
    for (position, puzzle) in [
        ("CORNER 1+1 2 3 4 5 6 7 8", "2x2x2"),
        ("CORNER 2 1 3 4 5 6 7 8", "3x3x3"),
        ("CENTRE 1 6 2 4 3 5", "3x3x3"),
        ("EDGE 1+1 2 3 4 5 6", "pyraminx"),
    ] {
        solve(position, puzzle).exits(1).has(json!({"expanded": 0}));
    }
}

#[test]
fn auto_is_the_default_and_derives_tables_only_for_a_hard_scramble() {
    let (desk, cube) = (Desk::new(), "solve permutation --definition 3x3x3");
    let easy = desk.json(&format!("{cube} \"R U\"")).exits(0);
    assert_eq!(easy.err, "");
    easy.has(json!({"actions": ["U'", "R'"], "strategy": "bidirectional", "heuristic": "none"}));
    let hard = format!("{cube} \"R U F' L2 D B R2 U' F2\"");
    desk.run(&hard).exits(0).prints("auto: bidirectional").prints("ida-star with tables in");
    desk.json(&hard).has(json!({"cost": 9, "optimal": true, "strategy": "ida-star"}));
    desk.json(&format!("{cube} R --heuristic derived:0.1")).has(json!({"strategy": "ida-star"}));
}
