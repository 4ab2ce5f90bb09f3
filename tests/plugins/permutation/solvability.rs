//! The test of solvability, on groups whose members are known.

use statewalk::problems::permutation::{Definition, Metric, Permutation};
use statewalk::{Problem, Random};

use super::spaced;
use crate::desk::Desk;

/// Pancakes with these flips, in each of the sets at once. Burnt ones have two twists.
fn pancakes(sets: &[&str], count: usize, twists: usize, flips: &[usize]) -> String {
    let declared = |set| format!("Set {set} {count} {twists}\n");
    let mut text = sets.iter().map(declared).collect::<String>() + "Solved\nEnd\n";
    for &flip in flips {
        let row = spaced((1..=flip).rev().chain(flip + 1..=count));
        let burnt = spaced((0..count).map(|spot| usize::from(spot < flip) % twists));
        let rows: String = sets.iter().map(|set| format!("{set}\n{row}\n{burnt}\n")).collect();
        text += &format!("Move F{flip}_\n{rows}End\n");
    }
    text
}

fn judge(text: &str) -> impl Fn(&str) -> bool + use<> {
    let definition = Definition::read(text, &[], Metric::Half).unwrap();
    move |position| {
        let puzzle = Permutation::new(&definition, position).unwrap();
        puzzle.why_unsolvable(&puzzle.start()).is_none()
    }
}

fn even_flips() -> Vec<usize> {
    (2..=200).filter(|flip| flip / 2 % 2 == 0).collect()
}

#[test]
fn two_hundred_pancakes_are_solvable_in_any_order_unless_every_flip_is_even() {
    let any = judge(&pancakes(&["P"], 200, 1, &Vec::from_iter(2..=200)));
    let even = judge(&pancakes(&["P"], 200, 1, &even_flips()));
    let (mut random, mut stack) = (Random::new(1), Vec::from_iter(1..=200));
    // Turning an odd number of pancakes in a ring is an even permutation.
    stack[..199].rotate_left(77);
    for swaps in 0..4 {
        let position = format!("P {}", spaced(stack.iter()));
        assert_eq!((any(&position), even(&position)), (true, swaps % 2 == 0), "{position}");
        stack.swap(random.below(100), 100 + random.below(100));
    }
}

#[test]
fn burnt_pancakes_that_flip_in_even_numbers_stay_in_pairs() {
    let flips: Vec<usize> = (2..=100).step_by(2).collect();
    let is_solvable = judge(&pancakes(&["P"], 100, 2, &flips));
    assert!(is_solvable(&format!("P 3 4 1 2 {}", spaced(5..=100))));
    assert!(!is_solvable(&format!("P 2 3 1 {}", spaced(4..=100))));
    assert!(is_solvable(&format!("P 2+1 1+1 {}", spaced(3..=100))));
    assert!(!is_solvable(&format!("P 1+1 {}", spaced(2..=100))));
    assert!(!is_solvable(&format!("P 1+1 2+1 {}", spaced(3..=100))));
}

#[test]
fn a_link_between_sets_that_is_no_parity_is_found() {
    let is_solvable = judge(&pancakes(&["P", "Q"], 30, 1, &Vec::from_iter(2..=30)));
    let cycled = format!("2 3 1 {}", spaced(4..=30));
    assert!(is_solvable(&format!("P {cycled} / Q {cycled}")));
    assert!(!is_solvable(&format!("P {cycled}")));
}

#[test]
fn a_group_that_does_not_fit_in_memory_proves_nothing() {
    let desk = Desk::new().with("p.tws", pancakes(&["P"], 200, 1, &even_flips()));
    let swapped = format!("P 2 1 {}", spaced(3..=200));
    let line = format!(
        "solve permutation \"{swapped}\" --definition p.tws --heuristic none --max-depth 1"
    );
    desk.run(&line).exits(1).prints("not in the group");
    desk.run(&format!("{line} --memory-limit 8")).exits(3);
}
