//! The tables by which a step moves a state, which is a byte for each piece that can move.
//!
//! The steps divide the spots into orbits that no piece leaves. A piece's byte is its place within
//! its orbit, so pattern databases have no entry for a place that it cannot reach.

use std::ops::Range;

use statewalk::derived::Piece;

use super::Definition;
use super::position::{Placed, Position};

/// The byte of a piece that a pattern forgets. Every step leaves it so.
pub(super) const FORGOTTEN: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    orbits: Vec<Orbit>,
    /// The pieces that can move, in the order of their bytes, each with its orbit.
    movable: Vec<(usize, Placed)>,
    fixed: Vec<Placed>,
    /// The pieces that share a table: those of one orbit whose twists matter, or do not.
    pub runs: Vec<Range<usize>>,
    /// For each step and then each run, the place that each place leads to.
    pub tables: Vec<[u8; 256]>,
    /// The pieces of each kind that has several. Their bytes are kept sorted.
    pub alike: Vec<Range<usize>>,
}

#[derive(Clone, Debug)]
struct Orbit {
    /// The point of each place.
    points: Vec<usize>,
    /// 1 if no twist in it matters.
    twists: usize,
}

impl Orbit {
    fn place(&self, point: usize) -> Option<u8> {
        self.points.binary_search(&point).ok().map(|place| place as u8)
    }
}

impl Layout {
    pub fn new(definition: &Definition, start: &Position) -> Self {
        let (sets, mut waiting) = (&definition.sets, start.0.clone());
        let (mut orbits, mut movable, mut fixed) = (Vec::new(), Vec::new(), Vec::new());
        let generators = Vec::from_iter(definition.generators().cloned());
        waiting.sort_unstable_by_key(|piece| piece.point);
        while let Some(&first) = waiting.first() {
            let set = &sets[first.set];
            let spot = |point: usize| set.spot_and_twist(point).0;
            let (reached, spots) = set.orbit(&generators, first.point);
            let is_inside =
                |piece: &mut Placed| piece.set == first.set && spots.contains(&spot(piece.point));
            let inside: Vec<Placed> = waiting.extract_if(.., is_inside).collect();
            if reached.len() == 1 {
                fixed.push(first);
                continue;
            }
            let twists =
                if inside.iter().all(|piece| piece.ignores_twist) { 1 } else { set.twists };
            let points =
                spots.iter().flat_map(|&spot| (0..twists).map(move |twist| set.point(spot, twist)));
            movable.extend(inside.into_iter().map(|piece| (orbits.len(), piece)));
            orbits.push(Orbit { points: points.collect(), twists });
        }
        movable.sort_unstable();
        let runs = ranges(&movable, &|one, other| one.ignores_twist == other.ignores_twist);
        let mut alike = ranges(&movable, &Placed::is_like);
        alike.retain(|kind| kind.len() > 1);
        let mut tables = Vec::new();
        for &step in &definition.steps {
            for (orbit, piece) in runs.iter().map(|run| movable[run.start]) {
                let orbit = &orbits[orbit];
                let next = |&point: &usize| {
                    orbit.place(piece.moved_to(definition.mapping(step).of(point), sets).point)
                };
                tables.push(std::array::from_fn(|place| {
                    orbit.points.get(place).and_then(next).unwrap_or(FORGOTTEN)
                }));
            }
        }
        Self { orbits, movable, fixed, runs, tables, alike }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.movable.len()
    }

    /// The place that each place of a run's pieces leads to by a step.
    pub fn table(&self, step: usize, run: usize) -> &[u8; 256] {
        &self.tables[step * self.runs.len() + run]
    }

    /// Whether these bytes put each piece in a spot of its own.
    pub fn is_arrangement(&self, bytes: &[u8]) -> bool {
        let spot = |(&(orbit, _), &place): (&(usize, Placed), &u8)| {
            (orbit, usize::from(place) / self.orbits[orbit].twists)
        };
        let mut spots: Vec<_> = self.movable.iter().zip(bytes).map(spot).collect();
        spots.sort_unstable();
        !bytes.contains(&FORGOTTEN) && spots.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// In how many ways a piece can lie in a spot, as far as that matters.
    pub fn twists(&self, piece: usize) -> u8 {
        let (orbit, placed) = self.movable[piece];
        if placed.ignores_twist { 1 } else { self.orbits[orbit].twists as u8 }
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |&(orbit, placed): &(usize, Placed)| {
            let Orbit { points, twists } = &self.orbits[orbit];
            let piece = Piece::new(points.len() / twists).twists(*twists);
            piece.in_set(orbit).alike(placed.label as usize)
        };
        self.movable.iter().map(piece).collect()
    }

    /// A position's bytes, or else a piece of it that no steps could bring there from the start.
    pub fn bytes(&self, position: &Position) -> Result<Vec<u8>, Placed> {
        let mut bytes = vec![FORGOTTEN; self.len()];
        for piece in position.0.iter().filter(|piece| !self.fixed.contains(piece)) {
            let mut waiting = self.movable.iter().zip(&mut bytes);
            let found = waiting.find_map(|((orbit, known), byte)| {
                let is_free = *byte == FORGOTTEN && known.is_like(piece);
                is_free.then(|| Some((byte, self.orbits[*orbit].place(piece.point)?)))?
            });
            let (byte, place) = found.ok_or(*piece)?;
            *byte = place;
        }
        Ok(bytes)
    }

    /// The pieces that these bytes place.
    pub fn position(&self, bytes: &[u8]) -> Position {
        let placed = self.movable.iter().zip(bytes).filter_map(|(&(orbit, piece), &place)| {
            Some(Placed { point: *self.orbits[orbit].points.get(usize::from(place))?, ..piece })
        });
        Position::new(placed.chain(self.fixed.iter().copied()).collect())
    }
}

/// Divides the pieces wherever the orbit changes or two neighbours do not belong together.
fn ranges(
    movable: &[(usize, Placed)],
    belong: &dyn Fn(&Placed, &Placed) -> bool,
) -> Vec<Range<usize>> {
    let (chunks, mut end) =
        (movable.chunk_by(|one, other| one.0 == other.0 && belong(&one.1, &other.1)), 0);
    let range = |chunk: &[_]| {
        end += chunk.len();
        end - chunk.len()..end
    };
    chunks.map(range).collect()
}
