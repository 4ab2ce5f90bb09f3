//! An array of small numbers, packed into words that threads can share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::StopReason;

/// Every cell begins as 0, and is set at most once.
pub(crate) struct Cells {
    words: Vec<AtomicU64>,
    /// A cell has `1 << log_bits` bits.
    log_bits: u32,
    /// The greatest value of a cell.
    pub greatest: u64,
}

impl Cells {
    /// No cells yet, of 1, 2, 4, 8, 16 or 32 bits.
    pub fn new(bits: u32) -> Self {
        Self { words: Vec::new(), log_bits: bits.ilog2(), greatest: (1 << bits) - 1 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.len() << (6 - self.log_bits)
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Makes room for `len` cells in all, in at most `allowed` bytes.
    pub fn lengthen(&mut self, len: usize, allowed: usize) -> Result<(), StopReason> {
        let len = len.checked_next_multiple_of(64 >> self.log_bits).ok_or(StopReason::Memory)?;
        let words = (len >> (6 - self.log_bits)).max(self.words.len());
        if words > allowed / 8 || self.words.try_reserve_exact(words - self.words.len()).is_err() {
            return Err(StopReason::Memory);
        }
        self.words.resize_with(words, AtomicU64::default);
        Ok(())
    }

    /// Doubles the bits of each cell. The old cells and the new take at most `allowed` bytes.
    pub fn widen(&mut self, allowed: usize) -> Result<(), StopReason> {
        let mut wider = Self::new(32.min(2 << self.log_bits));
        wider.lengthen(self.len(), allowed.saturating_sub(self.bytes()))?;
        (0..self.len()).for_each(|index| wider.set(index, self.get(index).unwrap_or(0)));
        *self = wider;
        Ok(())
    }

    /// A cell's word, and its lowest bit in that.
    #[inline(always)]
    fn locate(&self, index: usize) -> (usize, u32) {
        (index >> (6 - self.log_bits), (index << self.log_bits) as u32 & 63)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<u64> {
        let (word, shift) = self.locate(index);
        Some(self.words.get(word)?.load(Relaxed) >> shift & self.greatest)
    }

    /// Whether a cell of one bit is set. Knowing the width makes it faster than [`get`](Self::get).
    #[inline(always)]
    pub fn has_bit(&self, index: usize) -> bool {
        self.words.get(index / 64).is_some_and(|word| word.load(Relaxed) >> (index % 64) & 1 == 1)
    }

    /// Reads these cells' words, so that they wait on memory together and not each in turn.
    pub fn fetch_ahead(&self, indices: &[usize]) {
        let words = indices.iter().filter_map(|&index| self.words.get(self.locate(index).0));
        std::hint::black_box(words.fold(0, |all, word| all ^ word.load(Relaxed)));
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: u64) {
        let (word, shift) = self.locate(index);
        *self.words[word].get_mut() |= value << shift;
    }

    /// Sets a cell that is 0, and says whether this call did. Threads that race for a cell must
    /// bring the same value.
    #[inline]
    pub fn claim(&self, index: usize, value: u64) -> bool {
        let (word, shift) = self.locate(index);
        self.get(index) == Some(0)
            && self.words[word].fetch_or(value << shift, Relaxed) >> shift & self.greatest == 0
    }

    /// Appends the cells of these words that hold a value. It compares a word's cells all at once.
    pub fn find(&self, value: u64, words: std::ops::Range<usize>, found: &mut Vec<usize>) {
        let ones = u64::MAX / self.greatest;
        let low_bits = ones * (self.greatest >> 1);
        for word in words {
            let differences = self.words[word].load(Relaxed) ^ (ones * value);
            let mut matches = !(((differences & low_bits) + low_bits) | differences | low_bits);
            while matches != 0 {
                let cell = (matches.trailing_zeros() >> self.log_bits) as usize;
                found.push((word << (6 - self.log_bits)) + cell);
                matches &= matches - 1;
            }
        }
    }
}
