//! The blocks that definitions and scramble files share: for each set, its name, a row of piece
//! numbers, and perhaps a row of twists.

use std::ops::RangeInclusive;

use statewalk::InputError;

use super::lines::{Line, fault};
use super::mapping::Mapping;
use super::position::{Placed, Position, Set, UNNAMED, points};

pub(super) fn find_set(sets: &[Set], name: &str) -> Option<usize> {
    sets.iter().position(|set| set.name.eq_ignore_ascii_case(name))
}

/// What a block says of one set. `None` stands for `?`.
#[derive(Clone)]
pub(super) struct Rows {
    pub line: usize,
    /// Numbered from 1.
    pub pieces: Vec<Option<u32>>,
    pub twists: Vec<Option<u32>>,
}

/// The rows of each set, if the block has any.
pub(super) struct Block(pub Vec<Option<Rows>>);

impl Block {
    /// Pieces are numbered from `first` in the text.
    pub fn read(body: &[Line<'_>], sets: &[Set], first: u32) -> Result<Self, InputError> {
        let is_row = |(_, words): &Line<'_>| {
            words[0].starts_with(|letter: char| letter.is_ascii_digit() || "?-+".contains(letter))
                && find_set(sets, words[0]).is_none()
        };
        let mut block = vec![None; sets.len()];
        for part in body.chunk_by(|_, below| is_row(below)) {
            let (line, name) = (part[0].0, part[0].1.join(" "));
            let Some(index) = find_set(sets, &name) else {
                if is_row(&part[0]) {
                    return fault(line, "a set's name must come before its rows");
                }
                let known = sets.iter().map(|set| &set.name);
                return Err(InputError::unknown("set", &name, known).at(line));
            };
            let set = &sets[index];
            let refuse = |line, cause: &str| fault(line, format!("set {name} {cause}"));
            let (pieces, twists) = match &part[1..] {
                _ if block[index].is_some() => return refuse(line, "is in this block twice"),
                [] => return refuse(line, "has no row of pieces"),
                [pieces] => (pieces, vec![Some(0); set.spots]),
                [pieces, twists] => (pieces, row(twists, set, "twist", 0..=set.twists as u32 - 1)?),
                [_, _, extra, ..] => {
                    return refuse(extra.0, "already has its pieces and its twists");
                }
            };
            let numbers = row(pieces, set, "piece", first..=u16::MAX.into())?;
            let from_one = numbers.into_iter().map(|number| Some(number? + 1 - first)).collect();
            block[index] = Some(Rows { line: pieces.0, pieces: from_one, twists });
        }
        Ok(Self(block))
    }

    /// The block as a move. Its twists go with the spots that pieces leave, or else with those that
    /// they reach.
    pub fn mapping(&self, sets: &[Set], twists_by_source: bool) -> Result<Mapping, InputError> {
        let mut mapping = Mapping::identity(points(sets));
        for (set, rows) in sets.iter().zip(&self.0) {
            let Some(Rows { line, pieces, twists }) = rows else { continue };
            let is_missing = |&piece: &u32| !pieces.contains(&Some(piece));
            if let Some(missing) = (1..=set.spots as u32).find(is_missing) {
                let rule = format!("a move must list each piece of {} once", set.name);
                let number = missing - u32::from(!twists_by_source);
                return fault(*line, format!("{rule}, and {number} is missing"));
            }
            for (to, from) in pieces.iter().flatten().map(|&piece| piece as usize - 1).enumerate() {
                let Some(more) = twists[if twists_by_source { from } else { to }] else {
                    return fault(*line, "a move's twists cannot be `?`");
                };
                for twist in 0..set.twists {
                    mapping.0[set.point(from, twist)] = set.point(to, twist + more as usize) as u16;
                }
            }
        }
        Ok(mapping)
    }

    /// The block as the solved position. A set that it leaves out is in order.
    pub fn solved(&self, sets: &[Set]) -> Result<Position, InputError> {
        let mut pieces: Vec<Placed> = Vec::new();
        for (index, (set, rows)) in sets.iter().zip(&self.0).enumerate() {
            let in_order = (1..=set.spots as u32).map(Some).collect();
            let usual = Rows { line: 0, pieces: in_order, twists: vec![Some(0); set.spots] };
            let rows = rows.as_ref().unwrap_or(&usual);
            for piece in (0..set.spots).map(|spot| rows.placed(spot, index, set)) {
                let mut alike = pieces.iter().filter(|other| other.is_like(&piece));
                if alike.any(|other| other.ignores_twist != piece.ignores_twist) {
                    let rule = "alike pieces must all have `?` for a twist, or none of them";
                    return fault(rows.line, rule);
                }
                pieces.push(piece);
            }
        }
        Ok(Position::new(pieces))
    }

    /// The block as a position with the pieces of `solved`. A set that it leaves out is solved.
    pub fn scrambled(&self, sets: &[Set], solved: &Position) -> Result<Position, InputError> {
        let (mut unused, mut pieces) = (solved.0.clone(), Vec::new());
        for (index, (set, rows)) in sets.iter().zip(&self.0).enumerate() {
            let Some(rows) = rows else { continue };
            for piece in (0..set.spots).map(|spot| rows.placed(spot, index, set)) {
                let Some(found) = unused.iter().position(|other| other.is_like(&piece)) else {
                    let cause = "is not one that the solved position has left";
                    return fault(rows.line, format!("the piece in {} {cause}", piece.spot(sets)));
                };
                let known = unused.swap_remove(found);
                if piece.ignores_twist && !known.ignores_twist {
                    let cause = "matters, so it cannot be `?`";
                    return fault(rows.line, format!("the twist in {} {cause}", piece.spot(sets)));
                }
                pieces.push(known.moved_to(piece.point, sets));
            }
        }
        Ok(Position::new([pieces, unused].concat()))
    }
}

impl Rows {
    fn placed(&self, spot: usize, index: usize, set: &Set) -> Placed {
        let (label, twist) = (self.pieces[spot].unwrap_or(UNNAMED), self.twists[spot]);
        let ignores_twist = twist.is_none() && set.twists > 1;
        let point = set.point(spot, twist.unwrap_or(0) as usize);
        Placed { set: index, ignores_twist, label, point }
    }
}

fn row(
    (line, words): &Line<'_>,
    Set { name, spots, .. }: &Set,
    what: &str,
    range: RangeInclusive<u32>,
) -> Result<Vec<Option<u32>>, InputError> {
    let (found, least, most) = (words.len(), range.start(), range.end());
    if found != *spots {
        let cause = format!("set {name} has {spots} pieces, and this row has {found} {what}s");
        return fault(*line, cause);
    }
    let rule = || format!("a {what} of {name} is a number from {least} to {most}");
    let number = |&word: &&str| match word.parse() {
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ if word == "?" => Ok(None),
        _ => fault(*line, format!("{}, not `{word}`", rule())),
    };
    words.iter().map(number).collect()
}
