//! `circuit` and `regular` against published counts, and how much they and `element` infer.

use statewalk::ConstraintProblem;
use statewalk::constraint::{Count, Solutions};
use statewalk::model::Model;

#[path = "../../examples/nonogram/model.rs"]
mod example;

/// An open tour is a round trip through one more place, which joins every cell.
fn knights_tours(side: i64, is_open: bool) -> u128 {
    let (mut model, cells) = (Model::new(), side * side);
    let is_jump = |from: i64, to: i64| match from.max(to) == cells {
        true => from != to,
        false => ((from / side - to / side) * (from % side - to % side)).abs() == 2,
    };
    let places = 0..cells + i64::from(is_open);
    let next = places
        .clone()
        .map(|from| model.variable("next", places.clone().filter(|&to| is_jump(from, to))));
    let next = next.collect::<Result<Vec<_>, _>>().unwrap();
    model.circuit(next).unwrap();
    Count::new().solutions_of(&model).unwrap().solutions
}

#[test]
fn knights_make_the_published_numbers_of_tours() {
    assert_eq!(knights_tours(5, true), 1_728);
    assert_eq!(knights_tours(6, false), 2 * 9_862);
}

#[test]
fn a_nonogram_with_one_cell_in_each_line_has_a_solution_for_each_permutation() {
    let clues = vec![vec![1]; 6];
    assert_eq!(Solutions::new(&example::nonogram(&clues, &clues).unwrap().0).count(), 720);
}

#[test]
fn values_with_no_support_go_before_any_decision() {
    let mut model = Model::new();
    let cells = model.array("cell", 4, 0..=1).unwrap();
    // A run of three.
    let run = [(0, 0, 0), (0, 1, 1), (1, 1, 2), (2, 1, 3), (3, 0, 3)];
    model.regular(&cells, run, [3]).unwrap();
    let [index, value] = model.variables(["index", "value"], -5..=20).unwrap();
    model.element(index, [7, 30, 9, 7], value).unwrap();
    let start = model.start();
    assert_eq!(Vec::from_iter(cells.iter().map(|&it| start.size(it))), [2, 1, 1, 2]);
    assert_eq!(
        [index, value].map(|it| Vec::from_iter(start.values(it))),
        [vec![0, 2, 3], vec![7, 9]]
    );
}
