//! The sets of a puzzle, and where all their pieces are.

use super::mapping::Mapping;

/// One kind of piece. Its points are numbered by spot and then by twist.
#[derive(Clone, Debug)]
pub(super) struct Set {
    pub name: String,
    pub spots: usize,
    pub twists: usize,
    pub first_point: usize,
}

impl Set {
    pub fn point(&self, spot: usize, twist: usize) -> usize {
        self.first_point + spot * self.twists + twist % self.twists
    }

    pub fn spot_and_twist(&self, point: usize) -> (usize, usize) {
        ((point - self.first_point) / self.twists, (point - self.first_point) % self.twists)
    }

    /// The points to which these mappings, in any sequence, can send a piece, and their spots in order.
    pub fn orbit(&self, generators: &[Mapping], first: usize) -> (Vec<usize>, Vec<usize>) {
        let (mut points, mut expanded) = (vec![first], 0);
        let mut is_seen = vec![false; self.point(self.spots, 0)];
        is_seen[first] = true;
        while let Some(&point) = points.get(expanded) {
            let next = generators.iter().map(|generator| generator.of(point));
            points.extend(next.filter(|&next| !std::mem::replace(&mut is_seen[next], true)));
            expanded += 1;
        }
        let is_reached =
            |&spot: &usize| (0..self.twists).any(|twist| is_seen[self.point(spot, twist)]);
        (points, (0..self.spots).filter(is_reached).collect())
    }
}

pub(super) fn points(sets: &[Set]) -> usize {
    sets.last().map_or(0, |set| set.point(set.spots, 0))
}

/// The label of a piece that is written as `?`.
pub(super) const UNNAMED: u32 = u32::MAX;

/// A piece in a position. Pieces of a set with one label are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placed {
    pub set: usize,
    /// Whether its twist does not matter. Its point then has twist 0.
    pub ignores_twist: bool,
    pub label: u32,
    pub point: usize,
}

impl Placed {
    pub fn is_like(&self, other: &Self) -> bool {
        (self.set, self.label) == (other.set, other.label)
    }

    /// Its spot, as a message names it.
    pub fn spot(&self, sets: &[Set]) -> String {
        let set = &sets[self.set];
        format!("spot {} of {}", set.spot_and_twist(self.point).0 + 1, set.name)
    }

    pub fn moved_to(self, point: usize, sets: &[Set]) -> Self {
        let twist = if self.ignores_twist { sets[self.set].spot_and_twist(point).1 } else { 0 };
        Self { point: point - twist, ..self }
    }
}

/// Every piece, sorted, so that equal positions are equal lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position(pub Vec<Placed>);

impl Position {
    pub fn new(mut pieces: Vec<Placed>) -> Self {
        pieces.sort_unstable();
        Self(pieces)
    }

    pub fn after(&self, mapping: &Mapping, sets: &[Set]) -> Self {
        let moved = |piece: &Placed| piece.moved_to(mapping.of(piece.point), sets);
        Self::new(self.0.iter().map(moved).collect())
    }

    /// Gives each piece the label and the twist that would make `from` look like `to`.
    pub fn renamed(&self, from: &Self, to: &Self, sets: &[Set]) -> Self {
        let rename = |piece: &Placed| {
            let set = &sets[piece.set];
            let place = |piece: &Placed| set.spot_and_twist(piece.point);
            let (home, old) = place(from.0.iter().find(|other| other.is_like(piece))?);
            let new = to.0.iter().find(|other| other.set == piece.set && place(other).0 == home)?;
            let (spot, twist) = place(piece);
            let point = set.point(spot, twist + place(new).1 + set.twists - old);
            Some(Placed { label: new.label, ..*piece }.moved_to(point, sets))
        };
        Self::new(self.0.iter().filter_map(rename).collect())
    }
}
