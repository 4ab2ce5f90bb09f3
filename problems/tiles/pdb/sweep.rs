//! Building one database: breadth-first search from the goal, over placements and blank regions.
//!
//! Only moves of the pattern's tiles count, so the blank roams its region for free. Each placement
//! has one word: the cells that the blank has reached there, and a flag for being on the frontier.
//! A layer is one sweep over all words. Every move changes the parity of a placement, so no
//! placement is both expanded and reached in one layer, and threads need no more than an atomic OR.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use statewalk::Entries;

use super::pattern::{MOST_TILES, Pattern};

/// The value of a placement that no moves reach.
const UNREACHED: u8 = u8::MAX;
/// The frontier flags of even and odd layers, above the cells.
const FRONTIER: [u32; 2] = [1 << 30, 1 << 31];
const CHUNK: usize = 1 << 16;

/// Why there are no databases. Trouble with the cache is only a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The token was cancelled.
    #[error("cancelled while building the pattern databases")]
    Cancelled,
    /// The machine refused the five bytes a placement that building takes.
    #[error("there is not enough memory to build the pattern databases")]
    OutOfMemory,
    /// They would pass the builder's [`memory`](super::Builder::memory).
    #[error("the pattern databases need {} MiB", bytes.div_ceil(1 << 20))]
    OverLimit {
        /// What they need.
        bytes: u64,
    },
}

struct Sweep<'a> {
    pattern: &'a Pattern,
    weights: [u32; MOST_TILES],
    /// [`Pattern::passing`] for each mover and other tile; the last column is for an empty cell.
    passing: [[u32; MOST_TILES + 1]; MOST_TILES],
    all: u32,
    /// The cells that have a neighbour on their left, and on their right.
    inner: [u32; 2],
    words: Vec<AtomicU32>,
}

/// The value of each placement. `report` gets the placements valued so far, and says whether to go on.
pub(super) fn build(
    pattern: &Pattern,
    threads: usize,
    report: &(dyn Fn(u64) -> bool + Sync),
) -> Result<Entries, BuildError> {
    let (mut words, placements) = (Vec::new(), pattern.placements() as usize);
    words.try_reserve_exact(placements).or(Err(BuildError::OutOfMemory))?;
    let mut values = Entries::zeroed(placements).ok_or(BuildError::OutOfMemory)?;
    // Gigabytes take seconds to write, so that can be stopped too.
    for chunk in values.chunks_mut(CHUNK) {
        if !report(0) {
            return Err(BuildError::Cancelled);
        }
        chunk.fill(UNREACHED);
        words.resize_with(words.len() + chunk.len(), AtomicU32::default);
    }
    let sweep = Sweep::new(pattern, words);
    sweep.words[pattern.rank(&pattern.homes) as usize]
        .store(FRONTIER[0] | 1 << pattern.blank_home, Relaxed);
    let valued = AtomicU64::new(0);
    for depth in 0..UNREACHED {
        let (chunks, expanded) =
            (Mutex::new(values.chunks_mut(CHUNK).enumerate()), AtomicU64::new(0));
        let next_chunk = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while report(valued.load(Relaxed))
                && let Some((index, chunk)) = next_chunk()
            {
                let (in_chunk, new) = sweep.expand_chunk(index * CHUNK, chunk, depth);
                expanded.fetch_add(in_chunk, Relaxed);
                valued.fetch_add(new, Relaxed);
            }
        };
        std::thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            (1..threads.min(sweep.words.len().div_ceil(CHUNK)))
                .for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        if !report(valued.load(Relaxed)) {
            return Err(BuildError::Cancelled);
        }
        if expanded.into_inner() == 0 {
            break;
        }
    }
    Ok(values)
}

impl<'a> Sweep<'a> {
    fn new(pattern: &'a Pattern, words: Vec<AtomicU32>) -> Self {
        let weights = pattern.weights();
        let passing = std::array::from_fn(|mover| {
            std::array::from_fn(|other| {
                if other < MOST_TILES { Pattern::passing(&weights, mover, other) } else { 0 }
            })
        });
        let without_column = |column: usize| {
            let cells = (0..pattern.cells).filter(|cell| cell % pattern.width != column);
            cells.map(|cell| 1 << cell).sum()
        };
        let inner = [without_column(0), without_column(pattern.width - 1)];
        Self { pattern, weights, passing, all: (1 << pattern.cells) - 1, inner, words }
    }

    /// Expands a chunk's part of the frontier. Returns its size, and how many placements are new.
    fn expand_chunk(&self, first: usize, values: &mut [u8], depth: u8) -> (u64, u64) {
        let (now, next) = (FRONTIER[usize::from(depth % 2)], FRONTIER[usize::from(1 - depth % 2)]);
        let (mut expanded, mut new, mut reached) = (0, 0, Vec::new());
        for (offset, (word, value)) in self.words[first..].iter().zip(values).enumerate() {
            let marks = word.load(Relaxed);
            if marks & now != 0 {
                expanded += 1;
                new += u64::from(*value == UNREACHED);
                *value = depth.min(*value);
                let region = self.expand((first + offset) as u32, marks & self.all, &mut reached);
                word.store(region, Relaxed);
            }
        }
        // Reading first, with no branch on the result, lets the cache misses overlap.
        let mut kept = 0;
        for index in 0..reached.len() {
            let (rank, blank) = reached[index];
            reached[kept] = (rank, blank);
            kept += usize::from(self.words[rank as usize].load(Relaxed) & blank == 0);
        }
        for &(rank, blank) in &reached[..kept] {
            self.words[rank as usize].fetch_or(next | blank, Relaxed);
        }
        (expanded, new)
    }

    /// Lists each move as the new rank and the blank's bit. Returns the blank's whole regions.
    #[inline]
    fn expand(&self, rank: u32, blanks: u32, reached: &mut Vec<(u32, u32)>) -> u32 {
        let (width, [has_left, has_right]) = (self.pattern.width, self.inner);
        let (occupied, tile_in) = self.unrank(rank);
        let (mut region, mut grown) = (0, blanks);
        while grown != region {
            region = grown;
            let beside = (region << 1 & has_left) | (region >> 1 & has_right);
            grown |= (beside | region << width | region >> width) & self.all & !occupied;
        }
        // The tiles that can move to a lower cell and to a higher one, by one column and by one row.
        let movers = [
            (region << 1 & has_left, 1, false),
            (region >> 1 & has_right, 1, true),
            (region << width, width, false),
            (region >> width, width, true),
        ];
        for (cells, stride, is_forward) in movers {
            let mut cells = cells & occupied;
            while cells != 0 {
                let from = cells.trailing_zeros() as usize;
                cells &= cells - 1;
                let (tile, low) =
                    (usize::from(tile_in[from]), if is_forward { from } else { from - stride });
                let passed = tile_in[low + 1..low + stride]
                    .iter()
                    .map(|&other| self.passing[tile][usize::from(other)]);
                let change = passed.fold(stride as u32 * self.weights[tile], u32::wrapping_add);
                reached.push((
                    if is_forward { rank.wrapping_add(change) } else { rank.wrapping_sub(change) },
                    1 << from,
                ));
            }
        }
        region
    }

    /// The cells that a placement occupies, and the pattern's tile in each.
    #[inline]
    fn unrank(&self, mut rank: u32) -> (u32, [u8; 32]) {
        let tiles = self.pattern.homes.len();
        let mut places = [0_u8; MOST_TILES];
        for (place, &weight) in places.iter_mut().zip(&self.weights[..tiles]) {
            (*place, rank) = ((rank / weight) as u8, rank % weight);
        }
        // Each tile pushes up the later ones that are at or above it: all eight bytes at once.
        const ONES: u64 = u64::MAX / 255;
        let mut packed = u64::from_le_bytes(places);
        for tile in (0..tiles - 1).rev() {
            let at_or_above = ((packed | ONES << 7) - u64::from(places[tile]) * ONES) >> 7 & ONES;
            packed += at_or_above & (u64::MAX << (8 * (tile + 1)));
        }
        let (mut occupied, mut tile_in) = (0, [MOST_TILES as u8; 32]);
        for (tile, cell) in packed.to_le_bytes().into_iter().enumerate().take(tiles) {
            occupied |= 1 << cell;
            tile_in[usize::from(cell)] = tile as u8;
        }
        (occupied, tile_in)
    }
}
