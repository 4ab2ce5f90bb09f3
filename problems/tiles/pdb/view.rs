//! One way to look at a board, as it is or reflected: its patterns' ranks, and what a move adds.

use std::sync::Arc;

use statewalk::Entries;

use super::super::{Board, Packed};
use super::Databases;
use super::pattern::Pattern;
use statewalk::search::prefetch;

/// Room for every cell or tile number, and a power of two, so that a mask spares the bounds check.
const SLOTS: usize = 32;
/// A move passes fewer cells than a board of 25 cells or less is wide.
const MOST_PASSED: usize = 16;

#[inline(always)]
fn slot(number: u8) -> usize {
    usize::from(number) % SLOTS
}

#[derive(Clone, Debug)]
pub(super) struct View<C> {
    /// The cell in which each cell is seen. Empty for a view that sees nothing.
    image: Vec<usize>,
    /// For each tile, the database of the pattern in which it is seen.
    lookups: [Lookup; SLOTS],
    /// For a move along a row of the board, and along a column.
    pub gains: [Gains<C>; 2],
}

/// A database, and where its rank is in a word of ranks. They take no more bits than the cells do.
#[derive(Clone, Debug)]
pub(super) struct Lookup {
    table: Arc<Entries>,
    shift: u32,
    mask: u32,
}

/// What the ranks gain from a move along one axis, towards later cells.
#[derive(Clone, Debug)]
pub(super) struct Gains<C> {
    moving: [C; SLOTS],
    /// For each other tile that it passes in the view's reading order; 0 unless they share a pattern.
    passing: [[C; SLOTS]; SLOTS],
    /// The cells passed, by the earlier cell of the move, and how many they are.
    passed: [[u8; MOST_PASSED]; SLOTS],
    passes: usize,
}

impl<C: Packed> View<C> {
    pub fn plain(databases: &Databases) -> Self {
        Self::new(databases, (0..databases.partition.goal.tiles().len()).collect())
    }

    /// The reflection in a diagonal through the blank's goal cell, or else a view whose sum is always 0.
    pub fn reflected(databases: &Databases) -> Self {
        let goal = &databases.partition.goal;
        let (side, blank) = (goal.width(), goal.cells()[0]);
        let transposed = (0..side * side).map(|cell| cell % side * side + cell / side);
        let images: [Vec<usize>; 2] = [transposed.clone().collect(), transposed.rev().collect()];
        let image = images.into_iter().find(|image| side == goal.height() && image[blank] == blank);
        Self::new(databases, image.unwrap_or_default())
    }

    fn new(databases: &Databases, image: Vec<usize>) -> Self {
        let unseen = Lookup { table: databases.tables[0].clone(), shift: 0, mask: 0 };
        let mut lookups = std::array::from_fn(|_| unseen.clone());
        let mut gains = [Gains::none(), Gains::none()];
        let strides = [1, databases.partition.goal.width()];
        for (pattern, lookup, tiles) in patterns(databases, &image) {
            tiles.iter().for_each(|&tile| lookups[slot(tile)] = lookup.clone());
            for (gains, stride) in gains.iter_mut().zip(strides) {
                let distance = image[stride] as i32 - image[0] as i32;
                gains.add_pattern(pattern, lookup.shift, &tiles, distance);
            }
        }
        gains.iter_mut().zip(strides).for_each(|(gains, stride)| gains.list_passed(&image, stride));
        Self { image, lookups, gains }
    }

    /// A board's ranks, and the sum of their values.
    pub fn rank(&self, databases: &Databases, board: &Board) -> (C, u16) {
        let (cell_of, mut ranks, mut sum) = (board.cells(), C::ZERO, 0);
        for (pattern, lookup, tiles) in patterns(databases, &self.image) {
            let places: Vec<usize> =
                tiles.iter().map(|&tile| self.image[cell_of[usize::from(tile)]]).collect();
            ranks = ranks.plus(C::shifted(pattern.rank(&places) as i32, lookup.shift));
            sum += lookup.value(ranks);
        }
        (ranks, sum)
    }

    #[inline(always)]
    pub fn lookup(&self, tile: u8) -> &Lookup {
        &self.lookups[slot(tile)]
    }
}

/// Each pattern and its database, with the tiles that are seen as its own: those whose goal cells
/// are the images of its tiles'.
fn patterns<'a>(
    databases: &'a Databases,
    image: &'a [usize],
) -> impl Iterator<Item = (&'a Pattern, Lookup, Vec<u8>)> {
    let (goal, mut used) = (databases.partition.goal.tiles(), 0);
    let seen =
        databases.partition.patterns.iter().zip(&databases.tables).filter(|_| !image.is_empty());
    seen.map(move |(pattern, table)| {
        let bits = pattern.placements().next_power_of_two().ilog2();
        let lookup = Lookup { table: table.clone(), shift: used, mask: (1 << bits) - 1 };
        used += bits;
        (pattern, lookup, pattern.homes.iter().map(|&home| goal[image[home]]).collect())
    })
}

impl Lookup {
    #[inline(always)]
    pub fn value(&self, ranks: impl Packed) -> u16 {
        self.table[ranks.field(self.shift, self.mask) as usize].into()
    }

    #[inline(always)]
    pub fn prefetch(&self, ranks: impl Packed) {
        prefetch(&self.table, ranks.field(self.shift, self.mask) as usize);
    }
}

impl<C: Packed> Gains<C> {
    fn none() -> Self {
        Self {
            moving: [C::ZERO; SLOTS],
            passing: [[C::ZERO; SLOTS]; SLOTS],
            passed: [[0; MOST_PASSED]; SLOTS],
            passes: 0,
        }
    }

    /// `distance` is how many cells later the view sees a tile after the move.
    fn add_pattern(&mut self, pattern: &Pattern, shift: u32, tiles: &[u8], distance: i32) {
        let weights = pattern.weights();
        for (mover, &tile) in tiles.iter().enumerate() {
            self.moving[slot(tile)] = C::shifted(distance * weights[mover] as i32, shift);
            for (other, &passed) in tiles.iter().enumerate().filter(|&(other, _)| other != mover) {
                let gain = distance.signum() * Pattern::passing(&weights, mover, other) as i32;
                self.passing[slot(tile)][slot(passed)] = C::shifted(gain, shift);
            }
        }
    }

    /// A reflection is its own inverse, so `image` also tells which cell is seen in each.
    fn list_passed(&mut self, image: &[usize], stride: usize) {
        for (cell, (&one, &other)) in image.iter().zip(image.iter().skip(stride)).enumerate() {
            let between = &image[one.min(other) + 1..one.max(other)];
            if cell == 0 {
                self.passes = between.len();
            }
            // The list is filled up with the move's own cell, whose tile adds nothing.
            self.passed[cell].fill(cell as u8);
            for (passed, &seen) in self.passed[cell].iter_mut().zip(between) {
                *passed = seen as u8;
            }
        }
    }

    /// The gain where the view sees the tile move along a row, and so pass nothing.
    #[inline(always)]
    pub fn along_row(&self, tile: u8) -> C {
        self.moving[slot(tile)]
    }

    /// The gain where the view sees the tile move along a column.
    #[inline(always)]
    pub fn along_column(&self, tile: u8, earlier_cell: u8, cells: C) -> C {
        let passing = &self.passing[slot(tile)];
        let add = |gain: C, passed: &[u8]| {
            passed.iter().fold(gain, |gain, &cell| gain.plus(passing[slot(cells.tile(cell))]))
        };
        // As many as the largest square board passes are unrolled, and most boards have no more.
        let (usual, more) = self.passed[slot(earlier_cell)].split_at(const { C::MOST.isqrt() - 1 });
        let mut gain = self.along_row(tile);
        if self.passes > usual.len() {
            gain = add(gain, &more[..self.passes - usual.len()]);
        }
        add(gain, usual)
    }
}
