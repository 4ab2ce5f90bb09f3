//! The rules of N-Queens, and listing its solutions.

use statewalk::constraint::{self, Solutions};
use statewalk::problems::queens::{Masks, Queens};
use statewalk::{AsProblem, Budget, ConstraintProblem, NamedStrategy, StopReason, Strategy, lab};

use crate::placements::{SOLUTIONS, brute_force, is_solution};

fn columns(choices: Vec<u8>) -> Vec<usize> {
    choices.into_iter().map(usize::from).collect()
}

#[test]
fn one_step_on_the_masks_matches_the_worked_example() {
    let mut steps = Vec::new();
    let masks = Masks { cols: 0b101010, ld: 0b100100, rd: 0b000111 };
    Queens::new(6).unwrap().choices(&masks, |column, next| steps.push((column, next)));
    assert_eq!(steps, [(4, Masks { cols: 0b111010, ld: 0b101000, rd: 0b001011 })]);
}

#[test]
fn the_widest_board_loses_no_column() {
    let (queens, mut states) = (Queens::new(64).unwrap(), Vec::new());
    queens.choices(&queens.start(), |_, next| states.push(next));
    let mut after_the_last = 0;
    queens.choices(&states[63], |_, _| after_the_last += 1);
    assert_eq!((states.len(), after_the_last, queens.remaining(&states[63])), (64, 62, 63));
    assert!(Queens::new(65).is_err());
}

#[test]
fn solutions_are_those_of_brute_force_in_its_order() {
    for (n, &count) in SOLUTIONS.iter().enumerate().take(9) {
        let (queens, expected) = (Queens::new(n).unwrap(), brute_force(n));
        assert_eq!(expected.len() as u128, count);
        let listed: Vec<_> = Solutions::new(&queens).map(|found| columns(found.choices)).collect();
        assert_eq!(listed, expected);
        let first = constraint::first(&queens).map(|found| columns(found.choices));
        assert_eq!(first.as_ref(), expected.first());
    }
}

#[test]
fn listing_is_lazy_and_holds_only_a_path() {
    let queens = Queens::new(18).unwrap();
    let mut solutions = Solutions::new(&queens);
    assert!(solutions.by_ref().take(20).all(|found| is_solution(18, columns(found.choices))));
    assert!(solutions.stats().peak_frontier <= 18 * 18);
}

#[test]
fn a_listing_in_slices_repeats_and_skips_nothing() {
    let queens = Queens::new(8).unwrap();
    let mut whole = Solutions::new(&queens);
    let expected: Vec<_> = whole.by_ref().collect();
    let (mut sliced, mut listed) =
        (Solutions::new(&queens).within(&Budget::new().memory(0)), vec![]);
    assert_eq!((sliced.next(), sliced.stop_reason()), (None, Some(StopReason::Memory)));
    while sliced.stop_reason().is_some() {
        sliced = sliced.within(&Budget::new().expansions(5));
        listed.extend(sliced.by_ref());
    }
    assert_eq!((listed, sliced.stats().expanded), (expected, whole.stats().expanded));
}

#[test]
fn every_path_strategy_places_queens_or_proves_that_it_cannot() {
    for strategy in NamedStrategy::all().filter(|strategy| !strategy.needs_reversible()) {
        for (n, &count) in SOLUTIONS.iter().enumerate().take(9) {
            let report = strategy.solve(&AsProblem(Queens::new(n).unwrap())).unwrap();
            assert_eq!(report.is_unsolvable(), count == 0, "{strategy}, {n}");
            let placed = report.solution().map(|path| columns(path.actions.clone()));
            assert_eq!(placed.is_some_and(|placed| is_solution(n, placed)), count > 0);
        }
    }
}

#[test]
fn the_adapter_passes_the_checker() {
    assert!(lab::check(&AsProblem(Queens::new(8).unwrap()), &Budget::new()).is_confirmed());
}

#[test]
fn placed_queens_that_cannot_stand_are_named() {
    let refusal = |squares| Queens::new(8).unwrap().with_placed(squares).unwrap_err().to_string();
    assert!(refusal(&[(1, 2), (1, 6)]).contains("1,2 and 1,6 attack each other along a row"));
    assert!(refusal(&[(5, 2), (1, 2)]).contains("1,2 and 5,2 attack each other along a column"));
    assert!(refusal(&[(0, 7), (7, 0)]).contains("0,7 and 7,0 attack each other along a diagonal"));
    assert!(refusal(&[(2, 1), (4, 3)]).contains("2,1 and 4,3 attack each other along a diagonal"));
    assert!(refusal(&[(8, 0)]).contains("8,0 is off"));
}
