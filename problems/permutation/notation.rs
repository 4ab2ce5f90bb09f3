//! Scrambles as cubers write them: `R U2'`, `RUR'`, `(R U)2`, `[R, U]` and `[F: R]`.

use std::iter::Peekable;
use std::vec::IntoIter;

use statewalk::InputError;

use super::definition::Definition;
use super::effect::Effect;
use super::lines::{Line, fault};
use super::turns::{Moves, Turn, counts};

const DEEPEST_NESTING: usize = 100;
const PUNCTUATION: [char; 6] = ['(', ')', '[', ']', ',', ':'];

/// A mark of punctuation, or the text between two marks or spaces.
#[derive(Clone, Copy)]
struct Token<'a> {
    line: usize,
    text: &'a str,
    follows_space: bool,
}

struct Parser<'a> {
    definition: &'a Definition,
    tokens: Peekable<IntoIter<Token<'a>>>,
}

/// What the moves on these lines do in turn.
pub(super) fn read(definition: &Definition, lines: &[Line<'_>]) -> Result<Effect, InputError> {
    let mut tokens = Vec::new();
    for (line, words) in lines {
        for &word in words {
            // A definition may have punctuation in its names.
            let parts = if definition.moves.has(word) { vec![word] } else { punctuated(word) };
            let token = |(index, text)| Token { line: *line, text, follows_space: index == 0 };
            tokens.extend(parts.into_iter().enumerate().map(token));
        }
    }
    let mut parser = Parser { definition, tokens: tokens.into_iter().peekable() };
    let effect = parser.sequence(0)?;
    match parser.tokens.next() {
        None => Ok(effect),
        Some(Token { line, text, .. }) => fault(line, format!("`{text}` is outside any brackets")),
    }
}

fn punctuated(word: &str) -> Vec<&str> {
    let parts = word.split_inclusive(PUNCTUATION).flat_map(|part| {
        let (text, mark) = part.split_at(part.trim_end_matches(PUNCTUATION).len());
        [text, mark]
    });
    parts.filter(|part| !part.is_empty()).collect()
}

impl<'a> Parser<'a> {
    /// Moves and groups, up to a mark that ends them.
    fn sequence(&mut self, depth: usize) -> Result<Effect, InputError> {
        let (moves, mut effect) = (&self.definition.moves, self.definition.no_effect());
        let is_inside = |token: &Token<'_>| ![")", "]", ",", ":"].contains(&token.text);
        while let Some(mut token) = self.tokens.next_if(is_inside) {
            if matches!(token.text, "(" | "[") {
                let (group, mut times) = (self.group(token, depth + 1)?, 1);
                token.text = "";
                let is_suffix =
                    |it: &Token<'_>| !it.follows_space && !it.text.contains(PUNCTUATION);
                if let Some(Token { line, text, .. }) = self.tokens.next_if(is_suffix) {
                    token.line = line;
                    (times, token.text) = count(moves, text).map_err(|error| error.at(line))?;
                }
                effect = effect.then(&group.power(times));
            }
            for turn in turns(moves, token.text).map_err(|error| error.at(token.line))? {
                effect = effect.then(&self.definition.effect(turn));
            }
        }
        Ok(effect)
    }

    /// What stands between an opening bracket and its closing one.
    fn group(&mut self, opener: Token<'a>, depth: usize) -> Result<Effect, InputError> {
        if depth > DEEPEST_NESTING {
            return fault(opener.line, format!("brackets nest at most {DEEPEST_NESTING} deep"));
        }
        let first = self.sequence(depth)?;
        match (opener.text, self.next_text()) {
            ("(", ")") => return Ok(first),
            ("(", _) => return fault(opener.line, "`(` needs moves and then `)`"),
            (_, mark @ ("," | ":")) => {
                let second = self.sequence(depth)?;
                let conjugate = first.then(&second).then(&first.power(-1));
                match (mark, self.next_text()) {
                    (":", "]") => return Ok(conjugate),
                    (_, "]") => return Ok(conjugate.then(&second.power(-1))),
                    _ => {}
                }
            }
            _ => {}
        }
        fault(opener.line, "write `[A, B]` for a commutator, or `[A: B]` for a conjugate")
    }

    fn next_text(&mut self) -> &'a str {
        self.tokens.next().map_or("", |token| token.text)
    }
}

/// The count that begins the text after a closing bracket, and the rest.
fn count<'t>(moves: &Moves, text: &'t str) -> Result<(i64, &'t str), InputError> {
    let is_number = |text: &str| text.starts_with(|letter: char| letter.is_ascii_digit());
    if let Some(times) = text.strip_prefix(['x', '×', '*']).filter(|times| is_number(times)) {
        return Err(InputError::new(format!(
            "to repeat a group, write `{times}` after it, not `{text}`; put a space before a move"
        )));
    }
    let is_possible = |(_, rest): &(i64, &str)| rest.is_empty() || !moves.leading(rest).is_empty();
    match counts(text).filter(is_possible).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(InputError::new(format!("`{text}` after a bracket is no count and no move"))),
        _ => Err(InputError::new(format!(
            "`{text}` after a bracket has two readings; put a space before the move"
        ))),
    }
}

/// The turn that a word names, or else the turns that it joins, if they split in only one way.
fn turns(moves: &Moves, word: &str) -> Result<Vec<Turn>, InputError> {
    if let Some(turn) = moves.find(word)? {
        return Ok(vec![turn]);
    }
    // For each place, whether the rest of the word splits into turns.
    let mut splits = vec![true; word.len() + 1];
    let ways = |text, splits: &[bool]| {
        let mut ways = moves.leading(text);
        ways.retain(|(_, rest)| splits[word.len() - rest.len()]);
        ways
    };
    for (place, _) in word.char_indices().rev() {
        splits[place] = !ways(&word[place..], &splits).is_empty();
    }
    let (mut turns, mut text) = (Vec::new(), word);
    while !text.is_empty() {
        match ways(text, &splits)[..] {
            [] => return Err(moves.unknown(word)),
            [(turn, rest)] => {
                turns.push(turn);
                text = rest;
            }
            [(_, one), (_, other), ..] => {
                let cut = |rest: &str| format!("{} {rest}", &word[..word.len() - rest.len()]);
                let [one, other] = [one, other].map(|rest| format!("`{}`", cut(rest).trim_end()));
                return Err(InputError::new(format!(
                    "`{word}` could be {one} or {other}; put spaces between its moves"
                )));
            }
        }
    }
    Ok(turns)
}
