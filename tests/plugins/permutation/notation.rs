//! Scrambles as cubers write them.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use statewalk::problems::permutation::{Definition, Metric, Permutation};
use statewalk::{Problem, Show};

use super::WHEELS;
use crate::desk::Desk;

fn cube() -> Arc<Definition> {
    Definition::bundled("3x3x3", &[], Metric::Half).unwrap()
}

/// The position, or the error.
fn read(definition: &Arc<Definition>, scramble: &str) -> Result<String, String> {
    let puzzle = Permutation::new(definition, scramble).map_err(|error| error.to_string())?;
    Ok(puzzle.show_state(&puzzle.start()))
}

#[test]
fn groups_commutators_and_conjugates_mean_their_moves() {
    let cube = cube();
    for (written, plain) in [
        ("(R U)2", "R U R U"),
        ("(R U)'", "U' R'"),
        ("(R U)2’ F", "U' R' U' R' F"),
        ("(R U)0 F", "F"),
        ("[R, U]", "R U R' U'"),
        ("[R,U]'", "U R U' R'"),
        ("[F: R]", "F R F'"),
        ("[F : [R , U]2]", "F R U R' U' R U R' U' F'"),
        ("[x: (R U)']", "x U' R' x'"),
        ("(R y)3", "R y R y R y"),
        ("RUR'U2F2'", "R U R' U2 F2"),
        ("RwU(RU)2M'[R,U]x", "Rw U R U R U M' R U R' U' x"),
        ("(R U) x2", "R U x2"),
        ("3. R,U;\"[F, D]\" // done", "R U F D F' D'"),
        ("ScrambleAlg A\n[R U,\nF] (D\nL)2\nEnd", "R U F U' R' F' D L D L"),
        // `R U` undoes itself in 105 turns.
        ("((R U)105000000000000001)106", "R U"),
    ] {
        assert_eq!(read(&cube, written), Ok(read(&cube, plain).unwrap()), "{written}");
    }
}

#[test]
fn bad_notation_is_refused_with_its_cause() {
    let cube = cube();
    for (written, message) in [
        ("(R U", "line 1: `(` needs moves and then `)`"),
        ("(R U]", "`(` needs moves and then `)`"),
        ("R U)", "`)` is outside any brackets"),
        ("F: R", "`:` is outside any brackets"),
        ("[R U]", "write `[A, B]` for a commutator"),
        ("[R, U, F]", "write `[A, B]` for a commutator"),
        ("(R U)x2", "write `2` after it"),
        ("(R U) 2", "unknown move `2`"),
        ("(R)9999999999999999999999", "is no count"),
        ("RUQ", "unknown move `RUQ`"),
        ("ScrambleAlg A\nR\n(U\nF\nEnd", "line 3: `(` needs"),
        (&"(".repeat(100_000), "nest at most 100 deep"),
        (&"[R:".repeat(100_000), "nest at most 100 deep"),
    ] {
        let error = read(&cube, written).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn joined_moves_with_two_readings_are_refused() {
    let text = format!("{WHEELS}MoveAlias 2L R\nMoveAlias LR R\n");
    let wheels = Definition::read(&text, &[], Metric::Half).unwrap();
    for (written, message) in [
        ("R2L", "`R2L` could be `R 2L` or `R2 L`"),
        ("RLR", "`RLR` could be `RL R` or `RLR`"),
        ("(R)2L", "two readings"),
    ] {
        let error = read(&wheels, written).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(read(&wheels, "R'2L LR"), Ok(read(&wheels, "R").unwrap()));
}

#[test]
fn no_other_move_is_suggested_for_an_unknown_one() {
    let desk = Desk::new().with("p.tws", WHEELS);
    for (arguments, word) in [("Rw", "Rw"), ("r", "r"), ("2R", "2R"), ("L --moves Rw", "Rw")] {
        desk.run(&format!("solve permutation {arguments} --definition p.tws"))
            .refuses(&format!("unknown move `{word}`; the moves are L R\n"));
    }
}

#[test]
fn a_scramble_is_named_as_it_is_typed() {
    crate::desk::json("solve permutation \"[R, U]\" --definition 3x3x3 --heuristic none")
        .has(json!({"instance": "[R, U]", "actions": ["U", "R", "U'", "R'"]}));
}

const FRAGMENTS: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    ",",
    ":",
    " ",
    "\n",
    "R",
    "w",
    "x",
    "2",
    "'",
    "’",
    "é",
    "End",
    "Scramble",
    "ScrambleAlg",
    "CENTRE",
    "+",
    "/",
    "#",
    "99999999999999999999",
];

#[test]
fn any_text_is_read_or_refused_on_one_of_its_lines() {
    let cube = cube();
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(20), None);
    let config = Config { cases: 2000, rng_seed, failure_persistence, ..Config::default() };
    proptest!(config, |(fragments in vec(select(FRAGMENTS), 0..10))| {
        let text = fragments.concat();
        if let Err(error) = Permutation::new(&cube, &text) {
            let is_placed = error.line.is_some_and(|line| line <= text.lines().count());
            prop_assert!(is_placed || error.message.starts_with("give one"), "{error}");
        }
    });
}
