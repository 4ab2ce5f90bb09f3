//! Sudoku of other sizes than 9×9, from the command line.

use serde_json::json;
use statewalk::problems::sudoku::SizedSudoku;
use statewalk::{ConstraintProblem, ShowChoices};

use crate::desk::{Desk, json, run};

const SMALL: &str = "1..4\n..1.\n.1..\n4..1\n";

/// A grid that is valid by construction, with every third cell empty.
pub fn patterned(
    side: usize,
    spell: impl Fn(usize) -> String,
    empty: &str,
    separator: &str,
) -> String {
    let (height, width) = (side.isqrt(), side / side.isqrt());
    let cell = |row: usize, column: usize| match (row * 2 + column) % 3 {
        0 => empty.to_owned(),
        _ => spell((row % height * width + row / height + column) % side),
    };
    let row = |row| (0..side).map(|column| cell(row, column)).collect::<Vec<_>>().join(separator);
    (0..side).map(|index| row(index) + "\n").collect()
}

/// Checks a solution without the solver's help.
#[track_caller]
fn assert_completes([height, width]: [usize; 2], clues: &[&str], end: &str) {
    let side = height * width;
    let cells: Vec<String> = match end.contains(' ') {
        true => end.split(' ').map(str::to_owned).collect(),
        false => end.chars().map(String::from).collect(),
    };
    assert_eq!((clues.len(), cells.len()), (side * side, side * side));
    assert_eq!(std::collections::BTreeSet::from_iter(&cells).len(), side);
    for (one, cell) in cells.iter().enumerate() {
        assert!(cell != "." && [".", cell].contains(&clues[one]), "{end}");
        for other in (0..one).filter(|&other| cells[other] == *cell) {
            let units = |at: usize| (at / side, at % side, (at / side / height, at % side / width));
            let (a, b) = (units(one), units(other));
            assert!(a.0 != b.0 && a.1 != b.1 && a.2 != b.2, "{end}");
        }
    }
}

#[test]
fn each_size_is_solved_in_the_alphabet_that_it_was_written_in() {
    let alphabets =
        ["", "ABCDEFGHIJKLMNOPQRSTUVWXY", "123456789ABCDEFGHIJKLMNOP", "0123456789ABCDEFGHIJKLMNO"];
    for side in [4, 6, 8, 12, 16, 25] {
        for alphabet in alphabets.iter().take(if side > 9 { 4 } else { 2 }) {
            let spell = |value: usize| {
                alphabet.get(value..=value).map_or((value + 1).to_string(), str::to_owned)
            };
            let text = patterned(side, spell, ".", " ");
            let ends =
                Desk::new().with("in", &text).json("solve sudoku --file in").exits(0).column("end");
            assert_completes(
                [side.isqrt(), side / side.isqrt()],
                &Vec::from_iter(text.split_whitespace()),
                ends[0].as_str().unwrap(),
            );
        }
    }
}

#[test]
fn a_grid_reads_alike_however_saved() {
    for side in [4, 6, 8, 12, 16, 25] {
        let number = |value: usize| (value + 1).to_string();
        let letter = |value: usize| char::from(b'a' + value as u8).to_string();
        let read = |text: &str| {
            text.parse::<SizedSudoku>().unwrap_or_else(|error| panic!("{error}\n{text}"))
        };
        let (numbers, letters) =
            (patterned(side, number, ".", " "), patterned(side, letter, ".", ""));
        for text in [
            patterned(side, number, "0", " "),
            patterned(side, number, "", ","),
            patterned(side, number, "", "\t"),
            patterned(side, number, "", ";").replace('\n', "\r\n"),
            patterned(side, number, "0", ", ").replace('\n', "],\n"),
            format!("\u{feff}Puzzle 1\n# a comment\n+-----+\n{numbers}+-----+\n\n"),
            format!("{}{}\n", patterned(side, number, "", ","), ",".repeat(side - 1)),
            patterned(side, number, "", ",").replace('\n', ",\n"),
            numbers.replacen('\n', "\n\n", 1),
            numbers.replace('\n', " "),
            read(&numbers).to_string(),
        ] {
            assert_eq!(read(&text), read(&numbers), "{text}");
        }
        for text in [letters.to_uppercase(), letters.replace('\n', "/"), letters.replace('.', "-")]
        {
            assert_eq!(read(&text), read(&letters), "{text}");
        }
    }
}

#[test]
fn a_drawing_is_read_back() {
    for side in [4, 6, 8, 12, 16, 25] {
        let puzzle: SizedSudoku =
            patterned(side, |value| (value + 1).to_string(), ".", " ").parse().unwrap();
        let cover = puzzle.cover().unwrap();
        assert_eq!(cover.picture(&cover.start(), &[]).to_string().parse(), Ok(puzzle));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, cause) in [
        (SMALL.replace(".1..", ".1z."), "line 3: `Z` is not a cell"),
        (SMALL.replace(".1..", ".15."), "line 3: `5` is not a cell"),
        (SMALL.replace(".1..", ".1."), "line 3: a row has 4 cells, and this one has 3"),
        (SMALL.replace(".1..\n", ""), "line 1: a 4×4 Sudoku has 4 rows, and here are 3"),
        ("1,,,4\n,,NaN,\n,1,,\n4,,,1".to_owned(), "line 2: a row has 4 cells"),
        (",1,,,\n,,,1,\n,,1,,\n,4,,,".to_owned(), "part of the grid or a spacer"),
        (SMALL.replace("..1.", "..4."), "r1c4=4 and r2c3=4 clash: they share a box"),
    ] {
        Desk::new().with("in", text).run("solve sudoku --file in").refuses(cause);
    }
    run(&format!("solve sudoku {} --strategy tuned", SMALL.replace('\n', "")))
        .refuses("cannot solve");
    run(&format!("count sudoku {} --method tuned", SMALL.replace('\n', "")))
        .refuses("cannot count");
}

#[test]
fn sixteen_lines_of_sixteen_that_could_be_either_size_need_the_option() {
    let desk = Desk::new()
        .with("in", format!("1{}\n{}", ".".repeat(15), format!("{:.<16}\n", "").repeat(15)));
    desk.run("solve sudoku --file in").refuses("4×4 or 16×16: choose with --size");
    assert_eq!(desk.json("solve sudoku --file in --size 4").records().len(), 16);
    assert_eq!(desk.json("solve sudoku --file in --size 16").records().len(), 1);
}

#[test]
fn generated_puzzles_have_one_solution() {
    for size in ["4", "6x6", "8", "12", "16"] {
        let puzzle = run(&format!("generate sudoku {size} --seed 3")).exits(0).out;
        assert!(puzzle.contains('.'));
        json(&format!("count sudoku {puzzle} --limit 2")).has(json!({"solutions": 1}));
    }
    run("generate sudoku 5").refuses("choose 4, 6, 8, 9, 12, 16 or 25");
}

#[test]
fn small_puzzles_with_a_clash_are_not_taken_for_one_large_one() {
    for count in [16, 20, 32] {
        let generated = run(&format!("generate sudoku 4 --count {count}")).out;
        let mut lines: Vec<&str> = generated.lines().collect();
        (lines[0], lines[6]) = ("11..............", "2...2...........");
        let ran = Desk::new().with("in", lines.join("\n")).json("solve sudoku --file in").exits(2);
        assert_eq!((ran.records().len(), ran.err.matches("clash").count()), (count - 2, 2));
    }
}

/// The rows of a puzzle with wide boxes, turned so that they are tall.
fn transposed(text: &str) -> Vec<Vec<&str>> {
    let rows: Vec<Vec<&str>> = text.lines().map(|row| row.split(' ').collect()).collect();
    (0..rows.len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

#[test]
fn tall_boxes_are_read_as_drawn_or_as_the_option_says() {
    for [height, width] in [[3, 2], [4, 2], [4, 3]] {
        let wide = patterned(height * width, |value| (value + 1).to_string(), ".", " ");
        let rows = transposed(&wide);
        let write = |between: &str| -> String {
            let row = |row: &Vec<&str>| Vec::from_iter(row.chunks(width).map(|it| it.join(" ")));
            rows.iter().map(|cells| row(cells).join(between) + "\n").collect()
        };
        let desk = Desk::new().with("plain", write(" ")).with("drawn", write(" | "));
        let option = format!("--box {height}x{width}");
        desk.run("solve sudoku --file plain").refuses(&option);
        assert!(write(" ").parse::<SizedSudoku>().unwrap_err().message.contains("tall"));
        for file in ["drawn".to_owned(), format!("plain {option}")] {
            let ends = desk.json(&format!("solve sudoku --file {file}")).exits(0).column("end");
            assert_completes([height, width], &rows.concat(), ends[0].as_str().unwrap());
        }
    }
    run("solve sudoku 1..4..1..1..4..1 --box 1x4").refuses("ROWSxCOLUMNS");
    run("solve sudoku 1..4..1..1..4..1 --box 3x2").refuses("36 cells");
}

#[test]
fn a_puzzle_with_tall_boxes_is_never_called_unsolvable() {
    let generated = run("generate sudoku --box 3x2 --count 40").exits(0).out;
    let desk = Desk::new().with("in", generated);
    let unique = desk.json("count sudoku --file in --box 3x2 --limit 2").column("solutions");
    assert_eq!(unique, json!(vec![1; 40]));
    let ran = desk.json("solve sudoku --file in").complains("--box 3x2");
    assert!(ran.records().iter().all(|row| row["status"] == "solved"));
}
