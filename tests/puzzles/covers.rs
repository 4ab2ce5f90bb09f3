//! Exact cover against brute force and published answers.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use statewalk::ConstraintProblem;
use statewalk::constraint::{self, Count, Shard, Solutions};
use statewalk::cover::{ExactCover, PENTOMINOES, polyominoes};

use crate::random_models::seeded;

fn count(cover: &ExactCover) -> u128 {
    Count::new().solutions_of(cover).unwrap().solutions
}

/// An option's primary items as bits, and its secondary items, each with a colour or 0.
type Offer = (u8, std::collections::BTreeMap<u8, u8>);

/// Each solution's options as bits, in ascending order.
fn brute_force(primary: u8, options: &[Offer]) -> Vec<u32> {
    let agree = |one: &Offer, other: &Offer| {
        one.0 & other.0 == 0
            && one
                .1
                .iter()
                .all(|(item, &colour)| other.1.get(item).is_none_or(|&it| it == colour && it != 0))
    };
    let is_solution = |&set: &u32| {
        let chosen: Vec<_> =
            (0..options.len()).filter(|bit| set >> bit & 1 == 1).map(|it| &options[it]).collect();
        chosen.iter().fold(0, |items, option| items | option.0) == (1 << primary) - 1
            && (0..chosen.len())
                .all(|one| chosen[..one].iter().all(|other| agree(chosen[one], other)))
    };
    (0..1 << options.len()).filter(is_solution).collect()
}

/// With `padding` more primary items, which one last option covers.
fn stated(primary: u8, options: &[Offer], padding: usize) -> ExactCover {
    let pads = || (0..padding).map(|item| format!("pad{item}"));
    let items = |bits: u8| {
        (0..primary).filter(move |item| bits >> item & 1 == 1).map(|item| format!("p{item}"))
    };
    let mut cover =
        ExactCover::new(pads().chain(items(!0)), (0..3).map(|item| format!("s{item}"))).unwrap();
    for (bits, secondary) in options {
        let word = |(item, colour): (&u8, &u8)| match colour {
            0 => format!("s{item}"),
            _ => format!("s{item}:{colour}"),
        };
        cover.add_option(items(*bits).chain(secondary.iter().map(word))).unwrap();
    }
    cover.add_option(pads()).unwrap();
    cover
}

fn covers() -> impl Strategy<Value = (u8, Vec<Offer>)> {
    (1..=5_u8).prop_flat_map(|primary| {
        let items = vec(0..primary, 1..=2)
            .prop_map(|items| items.iter().fold(0, |bits, item| bits | 1 << item));
        (Just(primary), vec((items, btree_map(0..3_u8, 0..3_u8, 0..=2)), 0..=10))
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The paddings put it in the low half of a mask, across both halves, at a mask's limit, and past it.
    #[test]
    fn a_cover_of_any_width_has_exactly_the_solutions_of_brute_force((primary, options) in covers()) {
        let expected = brute_force(primary, &options);
        for padding in [1, 61, 120, 200] {
            let cover = stated(primary, &options, padding);
            let bits = |choices: Vec<usize>| choices.iter().map(|option| 1 << option).sum::<u32>() - (1 << options.len());
            let mut found: Vec<u32> = Solutions::new(&cover).map(|found| bits(found.choices)).collect();
            found.sort_unstable();
            prop_assert_eq!(&found, &expected, "{}", cover);
            let part = |index| Count::new().shard(Shard::new(index, 2).unwrap()).solutions_of(&cover).unwrap();
            prop_assert_eq!(part(0).solutions + part(1).solutions, expected.len() as u128);
            prop_assert_eq!(cover.to_string().parse::<ExactCover>()?.to_string(), cover.to_string());
        }
    }
}

#[test]
fn pentominoes_fill_boards_in_the_published_numbers_of_ways() {
    let ways = |board: &str| count(&polyominoes(board, &PENTOMINOES).unwrap());
    assert_eq!(ways(&vec!["#".repeat(20); 3].join("/")), 2 * 4);
    let (full, holed) = ("########/".repeat(3), "###..###/".repeat(2));
    assert_eq!(ways(&format!("{full}{holed}{full}")), 65 * 8);
    assert!(polyominoes("#x", &PENTOMINOES).unwrap_err().message.contains("the board has `x`"));
}

fn dominoes(width: usize, height: usize) -> ExactCover {
    let cells = width * height;
    let mut cover = ExactCover::new((0..cells).map(|cell| cell.to_string()), []).unwrap();
    for cell in 0..cells {
        let right = Some(cell + 1).filter(|right| right % width != 0);
        for other in right.into_iter().chain(Some(cell + width).filter(|&below| below < cells)) {
            cover.add_option([cell, other].map(|it| it.to_string())).unwrap();
        }
    }
    cover
}

#[test]
fn a_cover_with_very_many_items_is_solved_and_dropped() {
    assert_eq!(constraint::first(&dominoes(20_000, 1)).unwrap().choices.len(), 10_000);
}

#[cfg(feature = "threads")]
#[test]
fn threads_count_a_wide_cover_exactly() {
    let tilings = dominoes(6, 6).to_string();
    let pads: String = (0..200).map(|item| format!("pad{item} ")).collect();
    let wide: ExactCover = format!("{pads}{tilings}{pads}").parse().unwrap();
    let tally = Count::new().run_parallel(&constraint::Backtracking::new(&wide), 3).unwrap();
    assert_eq!(tally.solutions, 6728);
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("a b\na\n\nb c", 4, "unknown item `c`"),
        ("| note\na b a", 2, "`a` is named twice"),
        ("a | a", 1, "`a` is named twice"),
        ("a b\na\nb a b", 3, "`b` is repeated"),
        ("a | x\na\na x:1 x:2", 3, "`x` is repeated"),
        ("a | x\na:red", 2, "colours a primary item"),
        ("a | x\na x:", 2, "lacks a colour"),
        ("a | x | y", 1, "cannot name an item"),
        ("My puzzle\na b\na", 2, "line 1 was read as the items"),
    ] {
        let error = text.parse::<ExactCover>().unwrap_err();
        assert!(error.line == Some(line) && error.message.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn an_item_that_no_option_covers_is_named() {
    let cover: ExactCover = "\u{feff}a\tb \r\n\r\n a\r\n".parse().unwrap();
    assert_eq!(
        (count(&cover), cover.why_unsolvable()),
        (0, Some("no option covers `b`".to_owned()))
    );
}

#[test]
fn an_option_that_is_added_needs_a_primary_item() {
    let error = ExactCover::new(["a"], ["x"]).unwrap().add_option(["x"]).unwrap_err();
    assert!(error.message.contains("no primary item"));
}

#[test]
fn states_that_hold_no_rows_find_the_same_solutions() {
    // With `a x`, only the last two options can cover `b`.
    let text = format!("a b | x\n{}{}b\nb\n", "a x\n".repeat(9_000), "b x\n".repeat(9_001));
    assert_eq!(count(&text.parse().unwrap()), 18_000);
}
