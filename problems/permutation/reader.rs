//! The `.tws` format.

use statewalk::InputError;

use super::blocks::{Block, find_set};
use super::lines::{Line, check_line, extent, fault, ksolve_setting, lines, unclosed};
use super::mapping::Mapping;
use super::position::{Position, Set, points};
use super::turns::{Moves, Turn};

/// A place is a byte, whose greatest value marks a forgotten piece.
const MOST_PLACES: usize = 255;
const MOST_PIECES: usize = 512;
const MOST_MOVES: usize = 256;

const KEYWORDS: [&str; 9] = [
    "Name",
    "Set",
    "Solved",
    "StartState",
    "Move",
    "MoveTransformation",
    "MoveAlias",
    "MoveSequence",
    "AnyGrip",
];
/// Other programs' keywords, which change the rules in ways that a search here would ignore.
const UNSUPPORTED: [&str; 6] =
    ["Illegal", "Ignore", "Block", "ForbiddenPairs", "ForbiddenGroups", "MoveLimits"];

/// What a definition says.
pub(super) struct File {
    pub sets: Vec<Set>,
    pub solved: Position,
    pub moves: Moves,
    /// Where it says that the puzzle is solved however it is held, if it does.
    pub any_grip_line: Option<usize>,
}

pub(super) fn read(text: &str) -> Result<File, InputError> {
    let lines: Vec<Line<'_>> = lines(text).collect();
    let is_read = |(_, words): &&Line<'_>| !words[0].eq_ignore_ascii_case("Name");
    lines.iter().filter(is_read).try_for_each(check_line)?;
    let (mut sets, mut solved, mut moves) = (Vec::new(), None, Moves::default());
    let (mut below, mut sequences, mut any_grip_line) = (&lines[..], Vec::new(), None);
    while let Some(line) = below.split_off_first() {
        let (number, word) = (line.0, line.1[0]);
        let keyword =
            KEYWORDS.iter().chain(&UNSUPPORTED).find(|keyword| keyword.eq_ignore_ascii_case(word));
        let mut block = |sets: &[Set], first: u32| {
            let (length, true) = extent(below, &KEYWORDS) else { return unclosed(line) };
            let block = Block::read(&below[..length], sets, first);
            below = &below[length + 1..];
            block
        };
        match (keyword.copied(), &line.1[1..]) {
            (Some("Name"), _) => {}
            (Some("Set"), _) if solved.is_some() => {
                return fault(number, "every `Set` must come before `Solved`");
            }
            (Some("Set"), words) => {
                sets.push(read_set(words, &sets).map_err(|error| error.at(number))?)
            }
            (Some("Solved" | "StartState"), _) if solved.is_some() => {
                return fault(number, "the solved position is given twice");
            }
            (Some("Solved" | "StartState"), _) if sets.is_empty() => {
                return fault(number, "a `Set` must come before `Solved`");
            }
            (Some(style @ ("Solved" | "StartState")), []) => {
                solved = Some(block(&sets, u32::from(style == "Solved"))?.solved(&sets)?)
            }
            (Some("Move" | "MoveTransformation"), _) if solved.is_none() => {
                return fault(number, "`Solved` must come before the moves");
            }
            (Some(style @ ("Move" | "MoveTransformation")), [name]) => {
                let mapping =
                    block(&sets, u32::from(style == "Move"))?.mapping(&sets, style == "Move")?;
                moves.add(name, &mapping, Vec::new(), false).map_err(|error| error.at(number))?;
            }
            (Some("MoveAlias" | "MoveSequence"), [_, _, ..]) => sequences.push((line, Vec::new())),
            (Some("AnyGrip"), []) => any_grip_line = Some(number),
            (Some(keyword), _) => return fault(number, misuse(keyword)),
            (None, _) if word.to_ascii_lowercase().starts_with("scramble") => {
                return fault(number, "this is a file of scrambles, where a definition is wanted");
            }
            (None, _) => {
                let error = ksolve_setting(word).map(InputError::new);
                let error = error.unwrap_or_else(|| InputError::unknown("keyword", word, KEYWORDS));
                return Err(error.at(number));
            }
        }
        if moves.0.len() + sequences.len() > MOST_MOVES {
            let limit = format!("a puzzle has at most {MOST_MOVES} moves, aliases included");
            return fault(number, limit);
        }
    }
    let solved = solved.ok_or_else(|| InputError::new("there is no `Solved` block"))?;
    add_sequences(&mut moves, sequences, points(&sets))?;
    Ok(File { sets, solved, moves, any_grip_line })
}

fn misuse(keyword: &str) -> String {
    match keyword {
        "Solved" | "StartState" | "AnyGrip" => format!("`{keyword}` stands alone on its line"),
        "Move" | "MoveTransformation" => format!("write `{keyword} NAME`"),
        "MoveAlias" | "MoveSequence" => format!("write `{keyword} NAME MOVE...`"),
        _ => format!("the keyword `{keyword}` is not supported"),
    }
}

fn read_set(words: &[&str], earlier: &[Set]) -> Result<Set, InputError> {
    let usage = || InputError::new("write `Set NAME PIECES TWISTS`, with numbers from 1");
    let &[name, spots, twists] = words else { return Err(usage()) };
    let number =
        |word: &str| word.parse().ok().filter(|&number: &usize| number > 0).ok_or_else(usage);
    let (spots, twists) = (number(spots)?, number(twists)?);
    let why = if find_set(earlier, name).is_some() {
        format!("there is already a set {name}")
    } else if spots.saturating_mul(twists) > MOST_PLACES {
        format!("a set's pieces times its twists are at most {MOST_PLACES}")
    } else if earlier.iter().map(|set| set.spots).sum::<usize>() + spots > MOST_PIECES {
        format!("a puzzle has at most {MOST_PIECES} pieces")
    } else if points(earlier) + spots * twists > 4 * MOST_PIECES {
        format!("the pieces times the twists of all sets are at most {}", 4 * MOST_PIECES)
    } else {
        return Ok(Set { name: name.to_owned(), spots, twists, first_point: points(earlier) });
    };
    Err(InputError::new(why))
}

/// A sequence may use one that is defined below it, so each pass adds those that it can. Each line
/// waits with the turns that are known so far.
fn add_sequences(
    moves: &mut Moves,
    mut waiting: Vec<(&Line<'_>, Vec<Turn>)>,
    points: usize,
) -> Result<(), InputError> {
    while !waiting.is_empty() {
        let known = moves.0.len();
        for (line @ (number, words), mut parts) in std::mem::take(&mut waiting) {
            let unread = &words[2 + parts.len()..];
            parts.extend(unread.iter().map_while(|word| moves.find(word).ok()?));
            if 2 + parts.len() < words.len() {
                waiting.push((line, parts));
                continue;
            }
            let follow = |whole: Mapping, &part: &Turn| whole.then(moves.mapping(part));
            let mapping = parts.iter().fold(Mapping::identity(points), follow);
            let is_alias = words[0].eq_ignore_ascii_case("MoveAlias");
            moves.add(words[1], &mapping, parts, is_alias).map_err(|error| error.at(*number))?;
        }
        if let Some(((number, words), parts)) = waiting.first().filter(|_| moves.0.len() == known) {
            moves.spelt(words[2 + parts.len()]).map_err(|error| error.at(*number))?;
        }
    }
    Ok(())
}
