//! The lines and keywords that definitions and scramble files share.

use statewalk::{InputError, check_decoded, numbered_lines};

/// A line's number and its words, of which it has at least one.
pub(super) type Line<'a> = (usize, Vec<&'a str>);

/// The lines that are neither empty nor comments. A spreadsheet's separators count as spaces, except
/// for the comma of a commutator.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = numbered_lines(text).map(|(number, line)| {
        let mut brackets = 0_isize;
        let words = line.split(move |letter: char| {
            brackets += isize::from(letter == '[') - isize::from(letter == ']');
            letter.is_whitespace() || ";\"".contains(letter) || (letter == ',' && brackets == 0)
        });
        let is_comment = |word: &&str| word.starts_with('#') || word.starts_with("//");
        let words = words.filter(|word| !word.is_empty()).take_while(|word| !is_comment(word));
        (number, Vec::from_iter(words))
    });
    lines.filter(|(_, words)| !words.is_empty())
}

/// Refuses a line with bytes that were not UTF-8.
pub(super) fn check_line((number, words): &Line<'_>) -> Result<(), InputError> {
    words.iter().try_for_each(|word| check_decoded(word)).map_err(|error| error.at(*number))
}

pub(super) fn is_end((_, words): &Line<'_>) -> bool {
    matches!(words[..], [word] if word.eq_ignore_ascii_case("End"))
}

pub(super) fn unclosed<T>((number, words): &Line<'_>) -> Result<T, InputError> {
    fault(*number, format!("`{}` has no `End`", words.join(" ")))
}

pub(super) fn fault<T>(line: usize, message: impl ToString) -> Result<T, InputError> {
    Err(InputError::new(message).at(line))
}

/// How many of the lines below an opener are in its block, and whether `End` follows them. The
/// keywords in `openers` begin other blocks.
pub(super) fn extent(below: &[Line<'_>], openers: &[&str]) -> (usize, bool) {
    let is_opener = |word: &str| openers.iter().any(|opener| opener.eq_ignore_ascii_case(word));
    let length = below.iter().take_while(|line| !is_end(line) && !is_opener(line.1[0])).count();
    (length, below.get(length).is_some_and(is_end))
}

/// What to do in place of one of ksolve's settings, if this word is one.
pub(super) fn ksolve_setting(word: &str) -> Option<String> {
    let instead = match word.to_ascii_uppercase().as_str() {
        "QTM" => "--metric quarter",
        "HTM" => "--metric half",
        "MAXDEPTH" => "--max-depth",
        "SLACK" => "--strategy astar --paths K",
        "RANDOMSCRAMBLE" => "`generate`",
        _ => return None,
    };
    Some(format!("ksolve's `{word}` is not read from a file; remove it, and use {instead}"))
}
