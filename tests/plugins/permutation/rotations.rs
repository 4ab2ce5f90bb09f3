//! Which moves turn the whole puzzle, and how the goal turns with it.

use statewalk::problems::permutation::{Definition, Metric, Permutation};
use statewalk::{Problem, Show};

use super::solution;

const LOOPOVER: &str = include_str!("../../../examples/permutation/loopover.tws");

/// Four pieces in a ring, with a swap of each two neighbours and a rotation.
fn ring(solved: &str, rotation: &str) -> String {
    let rows = ["2 1 3 4", "1 3 2 4", "1 2 4 3", "4 2 3 1", "2 3 4 1"];
    let blocks = ["A", "B", "C", "D", rotation].into_iter().zip(rows);
    let moves: String = blocks.map(|(name, row)| format!("Move {name}\nP\n{row}\nEnd\n")).collect();
    format!("Set P 4 1\nSolved\nP\n{solved}\nEnd\n{moves}")
}

fn solved_by(text: &str, allowed: &[&str], scramble: &str) -> String {
    solution(&Definition::read(text, allowed, Metric::Half).unwrap(), scramble).unwrap()
}

#[test]
fn a_name_alone_does_not_make_a_rotation() {
    for name in ["x", "x'", "x2", "Xv"] {
        let text = LOOPOVER.replace("Move X", &format!("Move {name}"));
        assert_eq!(solved_by(&text, &[], name), format!("{name}'"));
    }
    let all = LOOPOVER.replace("e X", "e x").replace("e Y", "e y").replace("e Z", "e z");
    assert_eq!(solved_by(&all, &[], "x' A z"), "z' A' x");
    // It maps the other move onto itself only because they never meet.
    let apart = "Set P 4 1\nSolved\nEnd\nMove A\nP\n2 1 3 4\nEnd\nMove x\nP\n1 2 4 3\nEnd";
    assert_eq!(solved_by(apart, &[], "x"), "x");
}

#[test]
fn the_goal_turns_with_the_puzzle() {
    for name in ["x", "x'", "Fv"] {
        let text = ring("1 2 3 4", name) + &format!("MoveAlias Wide A {name}\n");
        assert_eq!(solved_by(&text, &[], name), "");
        assert_eq!(solved_by(&text, &[], &format!("{name} A")), "A");
        assert_eq!(solved_by(&text, &[], &format!("B {name}")), "A");
        assert_eq!(solved_by(&text, &[], "Wide"), "D");
    }
}

#[test]
fn a_rotation_that_is_a_step_is_undone_like_any_other() {
    assert_eq!(solved_by(&ring("1 2 3 4", "x"), &["A", "x"], "x A"), "A x'");
}

#[test]
fn a_goal_that_is_not_symmetric_turns_too() {
    let text = ring("1 1 2 3", "x");
    assert_eq!(solved_by(&text, &[], "x A"), "A");
    assert_eq!(solved_by(&text, &[], "x D"), "");
}

#[test]
fn a_start_that_is_shown_reads_back_with_the_same_solution() {
    let cube = Definition::bundled("3x3x3", &[], Metric::Half).unwrap();
    let puzzle = Permutation::new(&cube, "x R y Fw").unwrap();
    assert_eq!(solution(&cube, &puzzle.show_state(&puzzle.start())).unwrap(), "F' B'");
}

#[test]
fn a_cube_with_no_centres_is_solved_in_the_grip_that_its_rotations_lead_to() {
    let cube = include_str!("../../../problems/permutation/bundled/3x3x3.tws").replace('\r', "");
    let centreless = cube
        .replace("AnyGrip", "")
        .replace("Set CENTRE 6 1", "")
        .replace("CENTRE\n3 2 4 6 5 1", "")
        .replace("CENTRE\n1 6 2 4 3 5", "")
        + "MoveSequence Dv y'";
    for (scramble, expected) in [("Dv R", "R'"), ("Dv2 R", "R'"), ("R Dv", "B'"), ("Rw U", "U' L'")]
    {
        assert_eq!(solved_by(&centreless, &[], scramble), expected, "{scramble}");
    }
}
