//! Positions to solve: sequences of moves, positions on one line, and the blocks of a `.scr` file.

use statewalk::InputError;

use super::blocks::{Block, find_set};
use super::definition::{Definition, Metric};
use super::effect::Effect;
use super::lines::{Line, check_line, extent, fault, is_end, ksolve_setting, lines, unclosed};
use super::mapping::Mapping;
use super::notation;
use super::position::{Position, points};

const OPENERS: [&str; 3] = ["ScrambleAlg", "Scramble", "ScrambleState"];

#[derive(Clone, Debug)]
pub(super) struct Scramble {
    pub name: String,
    pub position: Position,
    /// How it leaves the whole puzzle turned.
    pub grip: Mapping,
    /// Whether it uses only moves that a solution may use too.
    pub is_made_of_steps: bool,
}

/// A scramble or its fault, with its first line.
type Entry = (usize, Result<Scramble, InputError>);

pub(super) fn read_one(definition: &Definition, text: &str) -> Result<Scramble, InputError> {
    let all = read_all(definition, text)?.into_iter().map(|(_, scramble)| scramble);
    match <[Scramble; 1]>::try_from(all.collect::<Result<Vec<_>, _>>()?) {
        Ok([only]) => Ok(only),
        Err(_) => Err(InputError::new("give one scramble, or the word `solved`")),
    }
}

/// A bad scramble does not stop the rest. A setting that is not in force stops them all.
pub(super) fn read_all(definition: &Definition, text: &str) -> Result<Vec<Entry>, InputError> {
    let lines: Vec<Line<'_>> = lines(text).collect();
    if let Some((number, words)) = lines.first()
        && ["Name", "Set"].contains(&words[0])
        && !definition.moves.has(words[0])
    {
        return fault(*number, "this is a definition, where scrambles are wanted");
    }
    let (mut below, mut all, mut after_block) = (&lines[..], Vec::<Entry>::new(), 0);
    while let Some(line @ (number, words)) = below.split_off_first() {
        let is_move = definition.moves.has(words[0]);
        if let Some(opener) = OPENERS.iter().find(|opener| opener.eq_ignore_ascii_case(words[0])) {
            all.push((*number, take_block(definition, opener, line, &mut below)));
            after_block = all.len();
        } else if is_end(line) && !is_move {
            // The first bad line since the last block was the opener, and the rest are its body.
            let opener = all[after_block..].iter().position(|(_, scramble)| scramble.is_err());
            let first = all.drain(opener.map_or(all.len(), |it| after_block + it)..).next();
            let first = first.map_or(*number, |(first, _)| first);
            let message = format!("the `End` on line {number} needs one of {}", OPENERS.join(", "));
            all.push((first, fault(first, message + " to open its block")));
            after_block = all.len();
        } else if let Some(refusal) = ksolve_setting(words[0]).filter(|_| !is_move) {
            match (words.join(" ").to_ascii_uppercase().as_str(), definition.metric) {
                ("HTM", Metric::Half) | ("QTM", Metric::Quarter) | ("SLACK 0", _) => {}
                _ => return fault(*number, refusal),
            }
        } else {
            all.push((*number, check_line(line).and_then(|()| from_line(definition, line))));
        }
    }
    Ok(all)
}

/// Reads a block, and takes its lines from those below its opener.
fn take_block(
    definition: &Definition,
    opener: &str,
    line @ (_, words): &Line<'_>,
    below: &mut &[Line<'_>],
) -> Result<Scramble, InputError> {
    let (length, is_closed) = extent(below, &OPENERS);
    let body = &below[..length];
    if !is_closed {
        // The first line that cannot be in the block was its `End`, and other scrambles may follow.
        let is_foreign = |line @ (_, words): &Line<'_>| match opener {
            "ScrambleAlg" => notation::read(definition, std::slice::from_ref(line)).is_err(),
            _ => {
                find_set(&definition.sets, &words.join(" ")).is_none()
                    && words.iter().any(|&word| word != "?" && word.parse::<u32>().is_err())
            }
        };
        *below = &below[body.iter().position(is_foreign).map_or(length, |end| end + 1)..];
        return unclosed(line);
    }
    *below = &below[length + 1..];
    [line].into_iter().chain(body).try_for_each(check_line)?;
    let name = if words.len() > 1 { words[1..].join(" ") } else { opener.to_owned() };
    match opener {
        "ScrambleAlg" => from_moves(definition, name, body),
        _ => from_rows(definition, name, body, u32::from(opener == "Scramble")),
    }
}

fn from_line(definition: &Definition, (line, words): &Line<'_>) -> Result<Scramble, InputError> {
    let is_move = |word: &str| definition.moves.has(word);
    let is_piece = |word: &str| {
        word.starts_with(|letter: char| letter.is_ascii_digit() || letter == '?') && !is_move(word)
    };
    let is_numbering = |word: &str| {
        word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let words = &words[usize::from(words.len() > 1 && is_numbering(words[0]))..];
    let name = words.join(" ");
    match words {
        [word] if word.eq_ignore_ascii_case("solved") && !is_move(word) => {
            from_moves(definition, name, &[])
        }
        [set, piece, ..]
            if find_set(&definition.sets, set).is_some() && (!is_move(set) || is_piece(piece)) =>
        {
            let mut body = Vec::new();
            for part in words.split(|&word| word == "/").filter(|part| !part.is_empty()) {
                let cells =
                    part[1..].iter().map(|word| word.split_once('+').unwrap_or((word, "0")));
                let (pieces, twists) = cells.unzip();
                let rows = [vec![part[0]], pieces, twists].into_iter();
                body.extend(rows.filter(|row| !row.is_empty()).map(|row| (*line, row)));
            }
            from_rows(definition, name, &body, 1)
        }
        _ => from_moves(definition, name, &[(*line, words.to_vec())]),
    }
}

fn from_rows(
    definition: &Definition,
    name: String,
    body: &[Line<'_>],
    first: u32,
) -> Result<Scramble, InputError> {
    let position = Block::read(body, &definition.sets, first)?
        .scrambled(&definition.sets, &definition.solved)?;
    let grip = Mapping::identity(points(&definition.sets));
    Ok(Scramble { name, position, grip, is_made_of_steps: false })
}

fn from_moves(
    definition: &Definition,
    name: String,
    body: &[Line<'_>],
) -> Result<Scramble, InputError> {
    let Effect { pieces, grip, is_made_of_steps } = notation::read(definition, body)?;
    let position = definition.solved.after(&pieces, &definition.sets);
    Ok(Scramble { name, position, grip, is_made_of_steps })
}
