//! Numbered lines, and which of them are comments, rules and titles.

use std::collections::{BTreeMap, BTreeSet};

use super::Read;
use statewalk::{InputError, numbered_lines};

/// A file's form is decided from this many lines of data.
pub const LINES_SAMPLED: usize = 50;
const SPREADSHEET_ERRORS: [&str; 7] = ["N/A", "DIV/0!", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn fault(self, cause: impl ToString) -> InputError {
        InputError::new(cause).at(self.number)
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    numbered_lines(text).map(|(number, text)| Line { number, text })
}

/// Refuses a text with a line of over `limit` bytes, before anything splits that.
pub fn check_lengths(text: &str, limit: usize) -> Read<()> {
    let Some(long) = lines(text).find(|line| line.text.len() > limit) else { return Ok(()) };
    Err(long.fault(format!("the line has {} bytes, and the limit is {limit}", long.text.len())))
}

/// The lines, each up to its comment. One that is all comment is left out, and blank ones stay.
/// `needs_hash` says whether a line lacks a cell unless its `#` is that.
pub fn data_lines(text: &str, needs_hash: fn(&str) -> bool) -> Read<Vec<Line<'_>>> {
    check_lengths(text, 1 << 16)?;
    let lines = lines(text).filter_map(|line| match uncommented(line.text) {
        text if text == line.text || needs_hash(line.text) => Some(line),
        // What a stray `#` leaves of a board, as `easy 4`, is no title.
        text if is_title(text) && !is_title(line.text) && line.text.contains('/') => Some(line),
        text => (!text.trim().is_empty()).then_some(Line { text, ..line }),
    });
    Ok(lines.collect())
}

/// The text up to its comment. A `#` that is a field, opens one as `#N/A` does, or is part of a name
/// such as `Puzzle #1` or `set#a`, starts none.
fn uncommented(text: &str) -> &str {
    let Some((before, after)) = text.split_once('#') else { return text };
    let is_field = after.starts_with([',', ';']) && words(after).next().is_some();
    let is_error = SPREADSHEET_ERRORS.iter().any(|error| after.starts_with(error));
    let is_in_name = after.starts_with(char::is_numeric) || before.ends_with(char::is_alphabetic);
    let has_name = before.contains(char::is_alphabetic) && !before.contains(char::is_numeric);
    if is_field || is_error || (has_name && is_in_name) { text } else { before }
}

/// What stands between spaces, separators, brackets and quotes.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_between = |letter: char| letter.is_whitespace() || ",;:|!│║┃[](){}\"'".contains(letter);
    text.split(is_between).filter(|word| !word.is_empty())
}

/// Whether a line is only drawn, as a frame, an underline or a code fence is.
pub fn is_rule(text: &str) -> bool {
    let is_stroke = |letter: char| "-=+~`".contains(letter) || ('─'..='╿').contains(&letter);
    let is_joint = |letter: char| letter.is_whitespace() || "*.:'|!,;/\\\"[]".contains(letter);
    let is_drawn = text.chars().all(|letter| is_stroke(letter) || is_joint(letter));
    (is_drawn && text.matches(is_stroke).count() >= 3) || text.starts_with("```")
}

/// Whether a line is a title or a header: it has no more cells than words, so it is no mistyped row.
pub fn is_title(text: &str) -> bool {
    let is_letter = |letter: char| letter.is_alphabetic() && !"xX".contains(letter);
    let is_word = |word: &&str| 2 * word.matches(is_letter).count() >= word.chars().count();
    let is_cell =
        |word: &&str| word.split('/').all(|it| matches!(it, "." | "_") || it.parse::<u8>().is_ok());
    // A date has few different digits, and a board or a Sudoku has many digits or dots.
    let is_run_together = |word: &str| {
        BTreeSet::from_iter(word.matches(char::is_numeric)).len() > 6
            || word.matches(|letter: char| letter.is_numeric() || letter == '.').count() > 11
    };
    let cells = words(text).filter(is_cell).count();
    cells < text.matches(is_letter).count()
        && cells.max(1) <= BTreeSet::from_iter(words(text).filter(is_word)).len()
        && !words(text).any(is_run_together)
}

/// The sides that a text like `4`, `3x4` or `3 4` gives.
pub fn sides(text: &str) -> Option<[usize; 2]> {
    let parts = words(text).flat_map(|word| word.split(['x', 'X', '×']));
    let mut numbers = parts.filter(|part| !part.is_empty()).map(|part| part.parse().ok());
    let first = numbers.next()??;
    Some([first, numbers.next().unwrap_or(Some(first))?]).filter(|_| numbers.next().is_none())
}

/// The commonest value, and the greatest of those that tie.
pub fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0_usize) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}
