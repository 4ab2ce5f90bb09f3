//! Which tiles go in which pattern.

use statewalk::InputError;

use super::super::Board;
use super::pattern::{MOST_CELLS, MOST_TILES, Pattern, placements};

/// Building takes five bytes a placement, so this is about 3 GB.
const MOST_PLACEMENTS: u64 = 600_000_000;
/// A pattern this small builds in about a second.
const SMALL_PLACEMENTS: u64 = 7_000_000;

/// Named partitions: the side of the board, and goal cells for a goal with the blank first.
const NAMED: [(&str, usize, &[&[usize]]); 4] = [
    ("6-6-3", 4, &[&[1, 4, 5, 8, 9, 12], &[2, 3, 6, 7, 10, 11], &[13, 14, 15]]),
    ("7-8", 4, &[&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]]),
    (
        "6-6-6-6",
        5,
        &[
            &[1, 2, 5, 6, 7, 12],
            &[3, 4, 8, 9, 13, 14],
            &[10, 11, 15, 16, 20, 21],
            &[17, 18, 19, 22, 23, 24],
        ],
    ),
    (
        "5-5-5-5-4",
        5,
        &[
            &[1, 2, 5, 6],
            &[3, 4, 7, 8, 9],
            &[10, 11, 15, 16, 20],
            &[12, 13, 14, 18, 19],
            &[17, 21, 22, 23, 24],
        ],
    ),
];

/// A goal, and its tiles divided into patterns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    pub(super) goal: Board,
    pub(super) patterns: Vec<Pattern>,
}

impl Partition {
    /// Your own patterns, as lists of tiles: each of at most 8 tiles and 600 million
    /// placements, on a board of at most 25 cells. Every tile must be in exactly one.
    pub fn new(goal: &Board, patterns: &[&[u8]]) -> Result<Self, InputError> {
        check_size(goal)?;
        let (homes, mut listed) = (goal.cells(), patterns.concat());
        listed.sort_unstable();
        if !listed.iter().map(|&tile| usize::from(tile)).eq(1..homes.len()) {
            let last = homes.len() - 1;
            return Err(InputError::new(format!(
                "the patterns must hold each tile from 1 to {last} exactly once"
            )));
        }
        let fits = |tiles: &&[u8]| {
            (1..=MOST_TILES).contains(&tiles.len())
                && placements(homes.len(), tiles.len()) <= MOST_PLACEMENTS
        };
        if !patterns.iter().all(fits) {
            let limits =
                format!("1 to {MOST_TILES} tiles and at most {MOST_PLACEMENTS} placements");
            return Err(InputError::new(format!("a pattern has {limits}")));
        }
        let pattern = |tiles: &&[u8]| {
            Pattern::new(goal, tiles.iter().map(|&tile| homes[usize::from(tile)]).collect())
        };
        Ok(Self { goal: goal.clone(), patterns: patterns.iter().map(pattern).collect() })
    }

    /// `6-6-3` or `7-8` for 4×4, or `6-6-6-6` or `5-5-5-5-4` for 5×5, fitted to the goal.
    pub fn named(goal: &Board, name: &str) -> Result<Self, InputError> {
        let found = NAMED.iter().find(|entry| entry.0 == name);
        let &(_, side, patterns) = found
            .ok_or_else(|| InputError::unknown("partition", name, NAMED.map(|entry| entry.0)))?;
        let (width, height) = (goal.width(), goal.height());
        if (width, height) != (side, side) {
            let fit = format!("the {name} databases are for {side}×{side} boards");
            return Err(InputError::new(format!("{fit}, and this one is {width}×{height}")));
        }
        Ok(Self::fitted(goal, patterns.iter().copied()))
    }

    /// The best partition that builds in a few seconds, for a board of at most 25 cells.
    pub fn small(goal: &Board) -> Result<Self, InputError> {
        check_size(goal)?;
        let (width, height) = (goal.width(), goal.height());
        let cells = match (width, height) {
            (4, 4) => return Self::named(goal, "6-6-3"),
            (5, 5) => return Self::named(goal, "5-5-5-5-4"),
            _ => width * height,
        };
        let largest = (1..=MOST_TILES.min(cells - 1))
            .rfind(|&tiles| placements(cells, tiles) <= SMALL_PLACEMENTS)
            .unwrap_or(1);
        // Slices across the short side keep each pattern's tiles close together.
        let mut order: Vec<usize> = (1..cells).collect();
        if width > height {
            order.sort_by_key(|cell| cell % width);
        }
        Ok(Self::fitted(goal, order.rchunks(largest)))
    }

    /// Flips a blank-first layout so that its empty corner is the nearest to the goal's blank. If
    /// the blank belongs elsewhere, the corner takes that cell's place in its pattern.
    fn fitted<'a>(goal: &Board, layout: impl Iterator<Item = &'a [usize]>) -> Self {
        let (width, height, blank) = (goal.width(), goal.height(), goal.cells()[0]);
        let flip = |index: usize, of_blank: usize, side: usize| {
            if 2 * of_blank >= side { side - 1 - index } else { index }
        };
        let flipped = |cell: usize| {
            flip(cell / width, blank / width, height) * width
                + flip(cell % width, blank % width, width)
        };
        let home = |&cell: &usize| flipped(if flipped(cell) == blank { 0 } else { cell });
        let patterns = layout.map(|cells| Pattern::new(goal, cells.iter().map(home).collect()));
        Self { goal: goal.clone(), patterns: patterns.collect() }
    }

    /// The size of its databases, in memory and on disk.
    pub fn bytes(&self) -> u64 {
        self.patterns.iter().map(Pattern::placements).sum()
    }
}

fn check_size(goal: &Board) -> Result<(), InputError> {
    match goal.tiles().len() {
        ..=MOST_CELLS => Ok(()),
        cells => Err(InputError::new(format!(
            "pattern databases are for boards of at most {MOST_CELLS} cells, and this one has {cells}"
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two of these are too large to build in a test, and their sums are admissible only if this holds.
    #[test]
    fn every_named_partition_holds_each_tile_once_wherever_the_blank_belongs() {
        for (name, side, _) in NAMED {
            for blank in 0..side * side {
                let mut tiles: Vec<u8> = (1..(side * side) as u8).collect();
                tiles.insert(blank, 0);
                let goal = Board::solved(side, side).unwrap().with_tiles(tiles);
                let patterns = Partition::named(&goal, name).unwrap().patterns;
                let mut homes: Vec<usize> = patterns.into_iter().flat_map(|it| it.homes).collect();
                homes.sort_unstable();
                assert!(homes.into_iter().eq((0..side * side).filter(|&cell| cell != blank)));
            }
        }
    }
}
