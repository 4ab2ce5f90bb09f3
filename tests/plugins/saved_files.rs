//! Files as people save them: each gives the clean file's result, or a message that names the cause.

use std::fmt::Debug;

use statewalk::InputError;
use statewalk::problems::grid::{Map, Scenario, read_scenarios};
use statewalk::problems::sudoku::{Sudoku, read_sudokus};
use statewalk::problems::tiles::{Board, read_boards};

use crate::desk::Desk;
use crate::sudoku::PUZZLE;

pub type Read<T> = Result<T, InputError>;

pub const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";

pub fn boards(text: &str) -> Read<Vec<Board>> {
    read_boards(text).into_iter().map(|named| Ok(named?.1)).collect()
}

pub fn sudokus(text: &str) -> Read<Vec<Sudoku>> {
    read_sudokus(text).into_iter().map(|named| Ok(named?.1)).collect()
}

pub fn map(text: &str) -> Read<Map> {
    text.parse()
}

pub fn scenarios(text: &str) -> Read<Vec<Scenario>> {
    read_scenarios(text, &map(MAP)?).into_iter().collect()
}

pub fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

/// Each form, however it is saved, reads as the first does.
#[track_caller]
pub fn assert_alike<T: PartialEq + Debug>(read: fn(&str) -> Read<T>, forms: &[&str]) {
    let clean = read(forms[0]).unwrap();
    assert_ne!(Ok(&clean), read("").as_ref());
    for form in forms {
        for saved in [
            (*form).to_owned(),
            form.trim_end_matches('\n').to_owned(),
            form.replace('\n', "\r\n"),
            form.replace('\n', "\r"),
            format!("\u{feff}{form}"),
            each_line(form, |line| format!("{line}  ")),
            format!("\n{}\n", form.replace('\n', "\n\n")),
            format!("# made by hand\n{}# the end\n", form.replacen('\n', "\n# a remark\n", 1)),
            format!("Homework for Monday\n\n{form}"),
        ] {
            assert_eq!(read(&saved).as_ref(), Ok(&clean), "{saved:?}");
        }
    }
}

#[track_caller]
pub fn assert_fault<T: Debug>(read: Read<T>, line: usize, cause: &str) {
    let error = read.unwrap_err();
    assert!(error.line == Some(line) && error.message.contains(cause), "{error}");
}

#[test]
fn a_bad_instance_is_reported_with_its_line_and_the_rest_run() {
    for (problem, good) in [("tiles", "123456708"), ("sudoku", PUZZLE)] {
        let desk =
            Desk::new().with("in.txt", format!("{good}\n{}\n{good}\n", good.replace('5', "6")));
        let ran = desk.json(&format!("solve {problem} --file in.txt")).exits(2);
        assert_eq!(ran.complains("in.txt: line 2: ").records().len(), 2);
    }
}

#[test]
fn a_line_of_ten_megabytes_gets_a_short_refusal() {
    for line in [",", "1 ", "#é.", "x"]
        .map(|piece| "1".to_owned() + &piece.repeat(10_000_000 / piece.len()))
    {
        let faults =
            [boards(&line).err(), sudokus(&line).err(), map(&line).err(), scenarios(&line).err()];
        for fault in faults.map(Option::unwrap) {
            assert!(fault.line == Some(1) && fault.message.contains("the line has"), "{fault}");
        }
    }
}

#[test]
fn a_huge_header_is_refused_at_once() {
    assert_fault(
        map("type octile\nheight 40000\nwidth 40000\nmap\n.\n"),
        3,
        "at most 268435456 cells",
    );
    assert_fault(map("height 18446744073709551615\nwidth 2\nmap\n"), 2, "each side");
    assert_fault(boards(&format!("20\n{}", ("7 ".repeat(20) + "\n").repeat(20))), 1, "2 to 16");
}

/// A file for each reader, and the options that go with it.
const FILES: [(&str, &str); 7] = [
    ("tiles", "1 2 3\n4 5 6\n7 0 8\n"),
    ("sudoku", "1..4..1..1..4..1\n"),
    ("grid", "S.#\n..G\n"),
    ("graph --from S --to G", "from,to,cost\nS,G,1\n"),
    ("graph --from 1 --to 2", "p sp 2 1\na 1 2 4\n"),
    ("queens", "6\n"),
    ("cover", "a b\na\nb\n"),
];

fn actions(problem: &str, file: &[u8]) -> serde_json::Value {
    let ran = Desk::new().with("in", file).json(&format!("solve {problem} --file in"));
    ran.exits(0).column("actions")
}

#[test]
fn utf_16_and_a_latin_1_comment_read_as_the_clean_file_does() {
    for (problem, text) in FILES {
        let units =
            || format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().collect::<Vec<_>>();
        let comment = if problem == "cover" { b'|' } else { b'#' };
        for saved in [
            units().into_iter().flat_map(u16::to_le_bytes).collect(),
            units().into_iter().flat_map(u16::to_be_bytes).collect(),
            [&[comment][..], b" by Ren\xe9 M\xfcller\n", text.as_bytes()].concat(),
        ] {
            assert_eq!(actions(problem, &saved), actions(problem, text.as_bytes()), "{problem}");
        }
    }
}

#[test]
fn a_latin_1_letter_in_data_is_an_error_on_its_line() {
    for (problem, file) in [
        ("tiles", &b"\n\xe9t\xe9 1 2 3 4 5 6 7 0 8"[..]),
        ("grid --legend goal=E", b"S..\n.\xe9E"),
        ("graph --from S --to G", b"S,M\xe4,1\nS,M\xe4,1"),
        ("graph --from S --to G", b"S,G,1\nM\xe4"),
        ("queens", b"6\n\xb2"),
        ("cover", b"\nm\xe4 m\xf6\nm\xe4"),
    ] {
        let ran = Desk::new().with("in", file).json(&format!("solve {problem} --file in"));
        let line = if file.starts_with(b"S,M") { 1 } else { 2 };
        ran.exits(2).complains(&format!("line {line}: ")).complains("UTF-8");
    }
}
