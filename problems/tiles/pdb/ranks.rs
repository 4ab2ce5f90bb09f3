//! Every pattern's rank in one word, and what a move adds to it.

use super::super::{Board, Packed};
use super::Partition;
use super::pattern::Pattern;

/// Room for every cell or tile number, and a power of two, so that a mask spares the bounds check.
const SLOTS: usize = 32;
/// A move passes fewer cells than a board of 25 cells or less is wide.
const MOST_PASSED: usize = 12;

#[inline(always)]
fn slot(number: u8) -> usize {
    usize::from(number) % SLOTS
}

/// Where one pattern's rank is in the word. The ranks take no more bits than the cells do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub shift: u32,
    pub mask: u32,
}

pub(super) fn fields(partition: &Partition) -> impl Iterator<Item = Field> {
    partition.patterns.iter().scan(0, |next, pattern| {
        let (shift, bits) = (*next, pattern.placements().next_power_of_two().ilog2());
        *next += bits;
        Some(Field { shift, mask: (1 << bits) - 1 })
    })
}

/// A way to look at a board: as it is, or reflected in a diagonal.
pub(super) struct View<'a> {
    partition: &'a Partition,
    /// The cell in which each cell is seen. A tile is seen as the one whose goal cell is the image of its own.
    image: Vec<usize>,
}

impl<'a> View<'a> {
    pub fn plain(partition: &'a Partition) -> Self {
        Self { partition, image: (0..partition.goal.tiles().len()).collect() }
    }

    /// The reflection in a diagonal that passes through the blank's goal cell.
    pub fn reflected(partition: &'a Partition) -> Option<Self> {
        let (side, blank) = (partition.goal.width(), partition.goal.cells()[0]);
        let transposed = (0..side * side).map(|cell| cell % side * side + cell / side);
        let images: [Vec<usize>; 2] = [transposed.clone().collect(), transposed.rev().collect()];
        let image = images
            .into_iter()
            .find(|image| side == partition.goal.height() && image[blank] == blank)?;
        Some(Self { partition, image })
    }

    /// Each pattern, with its field and the tiles that are seen as its own.
    fn patterns(&self) -> impl Iterator<Item = (&Pattern, Field, Vec<u8>)> {
        let goal = self.partition.goal.tiles();
        self.partition.patterns.iter().zip(fields(self.partition)).map(|(pattern, field)| {
            (pattern, field, pattern.homes.iter().map(|&home| goal[self.image[home]]).collect())
        })
    }

    pub fn ranks<C: Packed>(&self, board: &Board) -> C {
        let cell_of = board.cells();
        self.patterns().fold(C::ZERO, |ranks, (pattern, field, tiles)| {
            let places: Vec<usize> =
                tiles.iter().map(|&tile| self.image[cell_of[usize::from(tile)]]).collect();
            ranks.plus(C::shifted(pattern.rank(&places) as i32, field.shift))
        })
    }

    /// What the ranks gain when a tile moves to the cell `stride` later on the board.
    pub fn gains<C: Packed>(&self, stride: usize) -> Gains<C> {
        let (mut gains, image) = (Gains::none(), &self.image);
        let distance = image[stride] as i32 - image[0] as i32;
        for (index, (pattern, field, tiles)) in (0..).zip(self.patterns()) {
            let (weights, gain) = (pattern.weights(), |gain: i32| C::shifted(gain, field.shift));
            for (mover, &tile) in tiles.iter().enumerate() {
                gains.pattern[slot(tile)] = index;
                gains.moving[slot(tile)] = gain(distance.wrapping_mul(weights[mover] as i32));
                for (other, &passed) in
                    tiles.iter().enumerate().filter(|&(other, _)| other != mover)
                {
                    gains.passing[slot(tile)][slot(passed)] =
                        gain(distance.signum() * Pattern::passing(&weights, mover, other) as i32);
                }
            }
        }
        gains.passes = distance.unsigned_abs() as usize - 1;
        for (cell, passed) in gains.passed.iter_mut().enumerate().take(image.len() - stride) {
            let low = image[cell].min(image[cell + stride]);
            // The list is filled up with the cell left, whose tile is the mover or the blank.
            passed.fill(cell as u8);
            for (passed, &seen) in passed.iter_mut().zip(&image[low + 1..]).take(gains.passes) {
                *passed = seen as u8;
            }
        }
        gains
    }
}

/// What one view's ranks gain from a move along one axis, towards later cells.
#[derive(Clone, Debug)]
pub(super) struct Gains<C> {
    pattern: [u8; SLOTS],
    moving: [C; SLOTS],
    /// For each other tile that it passes in the view's reading order; 0 unless they share a pattern.
    passing: [[C; SLOTS]; SLOTS],
    /// The cells passed, by the earlier cell of the move, and how many they are.
    passed: [[u8; MOST_PASSED]; SLOTS],
    passes: usize,
}

impl<C: Packed> Gains<C> {
    pub fn none() -> Self {
        Self {
            pattern: [0; SLOTS],
            moving: [C::ZERO; SLOTS],
            passing: [[C::ZERO; SLOTS]; SLOTS],
            passed: [[0; MOST_PASSED]; SLOTS],
            passes: 0,
        }
    }

    /// The pattern whose rank a tile's moves change.
    #[inline(always)]
    pub fn pattern(&self, tile: u8) -> usize {
        self.pattern[slot(tile)].into()
    }

    /// The gain where the view sees the tile move along a row, and so pass nothing.
    #[inline(always)]
    pub fn along_row(&self, tile: u8) -> C {
        self.moving[slot(tile)]
    }

    /// The gain where the view sees the tile move along a column. `earlier` is one of its two cells.
    #[inline(always)]
    pub fn along_column(&self, tile: u8, earlier: u8, cells: C) -> C {
        let passing = &self.passing[slot(tile)];
        let add = |gain: C, cells_passed: &[u8]| {
            cells_passed.iter().fold(gain, |gain, &cell| gain.plus(passing[slot(cells.tile(cell))]))
        };
        // As many as the largest square board passes are unrolled, and most boards have no more.
        let (usual, more) = self.passed[slot(earlier)].split_at(const { C::MOST.isqrt() - 1 });
        let mut gain = self.along_row(tile);
        if self.passes > usual.len() {
            gain = add(gain, &more[..self.passes - usual.len()]);
        }
        add(gain, usual)
    }
}
