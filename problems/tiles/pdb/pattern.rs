//! One pattern, and the numbering of its placements.
//!
//! A placement's rank is a mixed-radix number. Digit `i` is the cell of the pattern's tile `i`, less
//! the cells below it that earlier tiles hold. So ranks are dense, and a move changes a rank by a
//! sum that depends only on the tiles that it passes in reading order.

use super::super::Board;

pub(super) const MOST_TILES: usize = 8;
pub(super) const MOST_CELLS: usize = 25;

/// A pattern's database depends only on this, not on what the tiles are called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub width: usize,
    pub cells: usize,
    /// The goal cells of the blank, and of the pattern's tiles in ascending order.
    pub blank_home: usize,
    pub homes: Vec<usize>,
}

impl Pattern {
    pub fn new(goal: &Board, mut homes: Vec<usize>) -> Self {
        homes.sort_unstable();
        Self { width: goal.width(), cells: goal.tiles().len(), blank_home: goal.cells()[0], homes }
    }

    pub fn placements(&self) -> u64 {
        placements(self.cells, self.homes.len())
    }

    /// The place value of each tile's digit.
    pub fn weights(&self) -> [u32; MOST_TILES] {
        let (tiles, mut weights) = (self.homes.len(), [0; MOST_TILES]);
        for (tile, weight) in weights[..tiles].iter_mut().enumerate() {
            *weight = placements(self.cells - tile - 1, tiles - tile - 1) as u32;
        }
        weights
    }

    /// What a rank gains, modulo 2³², when tile `mover` passes tile `other` towards higher cells.
    pub fn passing(weights: &[u32; MOST_TILES], mover: usize, other: usize) -> u32 {
        if other < mover { weights[mover].wrapping_neg() } else { weights[other] }
    }

    pub fn rank(&self, places: &[usize]) -> u32 {
        let digit = |tile: usize| {
            places[tile] - places[..tile].iter().filter(|&&earlier| earlier < places[tile]).count()
        };
        (0..places.len())
            .zip(self.weights())
            .map(|(tile, weight)| digit(tile) as u32 * weight)
            .sum()
    }
}

/// The ways to put distinct tiles in cells.
pub(super) fn placements(cells: usize, tiles: usize) -> u64 {
    (cells - tiles + 1..=cells).map(|choices| choices as u64).product()
}
