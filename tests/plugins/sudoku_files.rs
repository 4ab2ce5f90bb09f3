//! Sudoku files as people have them.

use proptest::prelude::*;
use statewalk::problems::sudoku::Sudoku;

use crate::damage::damages;
use crate::desk::Desk;
use crate::parsers::seeded;
use crate::saved_files::{assert_alike, assert_fault, each_line, sudokus};
use crate::sudoku::{PUZZLE, SOLUTION};

/// Its fifth row is empty.
const HOLLOW: &str =
    "530070000600195000098000060800060003000000000700020006060000280000419005000080079";

/// A puzzle on nine lines.
fn rows(puzzle: &str, separator: &str, empty: &str) -> String {
    let cells: Vec<String> =
        puzzle.chars().map(|cell| cell.to_string().replace('0', empty)).collect();
    cells.chunks(9).map(|row| row.join(separator) + "\n").collect()
}

/// The rows, with a line between the bands.
fn in_bands(rows: &str, between: &str) -> String {
    let lines: Vec<&str> = rows.lines().collect();
    let bands: Vec<String> = lines.chunks(3).map(|band| band.join("\n") + "\n").collect();
    bands.join(&format!("{between}\n"))
}

fn framed(edge: &str, between: &str) -> String {
    let barred = |row: &str| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]);
    format!("{edge}\n{}{edge}\n", in_bands(&each_line(&rows(PUZZLE, "", "."), barred), between))
}

fn only(puzzle: &str) -> Vec<Sudoku> {
    let clues = std::array::from_fn(|cell| puzzle.as_bytes()[cell] - b'0');
    vec![Sudoku::new(&clues).unwrap()]
}

#[test]
fn sudokus_read_alike_however_saved() {
    assert_eq!(sudokus(PUZZLE), Ok(only(PUZZLE)));
    assert_alike(
        sudokus,
        &[
            &format!("{PUZZLE}\n"),
            &format!("{}\n", PUZZLE.replace('0', "?")),
            &format!("Name,PUZZLE\n\"the first\",{PUZZLE}\n"),
            &format!("quizzes,solutions\n{PUZZLE},{SOLUTION}\n"),
            &format!("solution,puzzle,rating\n{SOLUTION},{PUZZLE},1.2\n"),
            &rows(PUZZLE, "", "."),
            &rows(PUZZLE, "", "-"),
            &rows(PUZZLE, " ", "0"),
            &rows(PUZZLE, " ", "?"),
            &rows(PUZZLE, ",", ""),
            &rows(PUZZLE, ";", ""),
            &rows(PUZZLE, "\t", ""),
            &each_line(&rows(PUZZLE, ",", ""), |line| format!("{line},")),
            &each_line(&rows(PUZZLE, ", ", "0"), |line| format!("[{line}],")),
            &each_line(&rows(PUZZLE, "\",\"", "."), |line| format!("[\"{line}\"],")),
            &framed("*-----------*", "|---+---+---|"),
            &framed(".---.---.---.", ":---+---+---:"),
            &framed("---------", "---------"),
        ],
    );
}

#[test]
fn an_empty_row_is_told_from_a_spacer() {
    let sheet = rows(HOLLOW, ",", "");
    let spaced = in_bands(&sheet, ",,,,,,,,");
    for text in [&sheet, &spaced, &in_bands(&sheet, ""), &rows(HOLLOW, "", "-")] {
        assert_eq!(sudokus(text), Ok(only(HOLLOW)), "{text}");
    }
    let both = format!("{spaced},,,,,,,,\n{}", in_bands(&rows(PUZZLE, ",", ""), ",,,,,,,,"));
    assert_eq!(sudokus(&both), Ok([only(HOLLOW), only(PUZZLE)].concat()));
}

#[test]
fn empty_columns_between_the_stacks_are_spacers() {
    let spaced = each_line(&rows(PUZZLE, ",", "_"), |row| {
        format!("{},{},{}", &row[..6], &row[6..12], &row[12..]).replace('_', "")
    });
    assert_eq!(sudokus(&spaced), Ok(only(PUZZLE)));
}

#[test]
fn an_empty_row_that_could_be_first_or_last_is_refused() {
    let topless = rows(&format!("000000000{}", &PUZZLE[9..]), ",", "");
    assert_fault(sudokus(&format!("{topless},,,,,,,,\n")), 1, "part of the grid or a spacer");
}

#[test]
fn a_puzzle_that_lost_its_leading_zeros_is_not_replaced_by_its_solution() {
    let file = |puzzle: &str| format!("quizzes,solutions\n{puzzle},{SOLUTION}\n");
    assert_fault(sudokus(&file(&PUZZLE[2..])), 2, "this one has 79");
    assert_fault(sudokus(&file("")), 2, "no puzzle");
    assert_fault(sudokus(&file("5.3007E+80")), 2, "a spreadsheet has rounded");
}

#[test]
fn a_players_progress_is_not_a_second_puzzle() {
    let (puzzle, state) = (rows(PUZZLE, "", "."), rows(SOLUTION, "", "."));
    let file = format!("#Aanon\n[Puzzle]\n{puzzle}[State]\n{state}");
    assert_eq!(sudokus(&file), Ok(only(PUZZLE)));
    let ran = Desk::new().with("in.sdk", file).json("solve sudoku --file in.sdk").exits(0);
    ran.complains("read 1 puzzle; skipped the [State] part");
}

#[test]
fn a_faulty_sudoku_row_is_blamed_on_its_own_line() {
    let rows = rows(PUZZLE, ",", "");
    assert_fault(sudokus(&rows.replace(",9,8,", ",NaN,8,")), 3, "`NaN` is not a cell");
    assert_fault(sudokus(&rows.replace(",,6,\n", ",,6,#N/A\n")), 3, "`#N/A` is not a cell");
    assert_fault(sudokus(&rows.replace(",9,8,", ",9,,8,")), 3, "this one has 10");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_sudoku_is_never_dropped(form in 0..6_usize, damage in damages()) {
        let text = match form {
            0 => format!("{PUZZLE}\n{HOLLOW}\n"),
            1 => format!("quizzes,solutions\n{PUZZLE},{SOLUTION}\n{HOLLOW},{SOLUTION}\n"),
            2 => format!("Grid 01\n{}Grid 02\n{}", rows(PUZZLE, "", "0"), rows(HOLLOW, "", "0")),
            3 => rows(PUZZLE, " ", ".") + &rows(HOLLOW, " ", "."),
            4 => rows(PUZZLE, ",", "") + &rows(HOLLOW, ",", ""),
            _ => framed("*-----------*", "|---+---+---|").repeat(2),
        };
        let cells = |read: &[Sudoku]| read.iter().flat_map(|it| it.to_string().into_bytes()).collect::<Vec<_>>();
        let clean = sudokus(&text)?;
        if let Some(damaged) = damage.apply(&text) && let Ok(read) = sudokus(&damaged) {
            prop_assert_eq!(read.len(), 2, "{}", damaged);
            // A separator in the place of a digit, or the reverse, moves the rest of its row.
            let changed = cells(&clean).into_iter().zip(cells(&read)).enumerate().filter(|(_, (a, b))| a != b);
            let rows: std::collections::BTreeSet<_> = changed.map(|(cell, _)| cell / 9).collect();
            prop_assert!(rows.len() <= 1, "{}", damaged);
        }
    }
}
