//! Damage one instance of a valid file, and all the others still come out, unchanged.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::sample::Index;
use statewalk::Random;
use statewalk::problems::grid::read_scenarios;
use statewalk::problems::tiles::{Board, read_boards};

use crate::damage::{Damage, damages};
use crate::desk::Desk;
use crate::parsers::seeded;
use crate::saved_files::{MAP, map};
use crate::sudoku_sizes::patterned;

/// `read` gives the good instances of a file.
fn assert_others_survive<T: PartialEq + Debug>(
    read: impl Fn(&str) -> Vec<T>,
    (heading, instances, between): (&str, &[String], &str),
    victim: Index,
    damage: &Damage,
) {
    let file = |instances: &[String]| format!("{heading}{}\n", instances.join(between));
    let (clean, victim) = (read(&file(instances)), victim.index(instances.len()));
    assert_eq!(clean.len(), instances.len(), "{}", file(instances));
    let Some(damaged) = damage.apply(&instances[victim]) else { return };
    let text = file(&[&instances[..victim], &[damaged], &instances[victim + 1..]].concat());
    let found = read(&text);
    let is_whole = found.starts_with(&clean[..victim]) && found.ends_with(&clean[victim + 1..]);
    assert!(is_whole && found.len() <= clean.len(), "{text}");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn boards(
        (width, height) in (3..=5_usize, 2..=4_usize),
        (form, between) in (0..8_usize, prop_oneof!["\n", "\n\n"]),
        seed: u64,
        victim: Index,
        damage in damages(),
    ) {
        let mut random = Random::new(seed);
        let write = |number: usize| {
            let height = if form == 1 { width } else { height };
            let board = Board::solved(width, height).unwrap().shuffled(&mut random).to_string();
            let rows = board.replace('/', "\n");
            match form {
                0 => board,
                1 => format!("{number} {}", board.replace('/', " ")),
                2 => format!("easy {board}"),
                3 => format!("easy,\"{board}\",{number}"),
                4 => format!("{width}x{height}\n{rows}"),
                5 => rows,
                6 => rows.replace(' ', ","),
                _ => rows.replace(' ', "\t"),
            }
        };
        let instances: Vec<String> = (1..=4).map(write).collect();
        let read = |text: &str| read_boards(text).into_iter().flatten().collect();
        assert_others_survive(read, ("", &instances, &between), victim, &damage);
    }

    #[test]
    fn scenarios(separator in "[ \t,;]", victim: Index, damage in damages()) {
        let row = |to: usize| format!("0 a.map 3 2 0 0 {to} 1 {}", to + 1).replace(' ', &separator);
        let (instances, map) = (Vec::from_iter((0..3).map(row)), map(MAP)?);
        let read = |text: &str| read_scenarios(text, &map).into_iter().flatten().collect();
        assert_others_survive(read, ("version 1\n", &instances, "\n"), victim, &damage);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn sudokus_of_every_size(
        side in prop::sample::select(&[4, 6, 8, 9, 12, 16_usize][..]),
        (form, between) in (0..5_usize, prop_oneof!["\n", "\n\n"]),
        victim: Index,
        damage in damages(),
    ) {
        let write = |shift: usize| {
            let number = |value: usize| ((value + shift) % side + 1).to_string();
            let letter = |value: usize| "123456789ABCDEFG"[(value + shift) % side..][..1].to_owned();
            let rows = match form {
                0 => patterned(side, letter, ".", "").replace('\n', ""),
                1 => format!("easy,{},1.5", patterned(side, letter, ".", "").replace('\n', "")),
                2 => patterned(side, letter, ".", ""),
                3 => patterned(side, number, "0", " "),
                _ => patterned(side, number, "", ","),
            };
            rows.trim_end().to_owned()
        };
        let read = |text: &str| {
            let desk = Desk::new().with("in", text);
            let rows = desk.json("solve sudoku --file in --max-expanded 0").records();
            rows.into_iter().map(|row| row["instance"].clone()).collect()
        };
        assert_others_survive(read, ("", &Vec::from_iter((0..3).map(write)), &between), victim, &damage);
    }
}
