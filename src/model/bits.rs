//! The bits of all a state's domains, end to end.
//!
//! A search holds thousands of states, and mostly moves only the bounds of a wide domain. So the
//! states of a model with wide domains share their bits, and each keeps the words that it changed.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// They end with a spare word, so that a window can always read two.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(super) struct Bits {
    /// Empty if they are shared.
    own: Vec<u64>,
    shared: Option<Box<Shared>>,
}

#[derive(Clone, Debug)]
struct Shared {
    /// Each word as it was at the start, and how many ones come before it.
    words: Arc<[(u64, u64)]>,
    /// The ones that words have lost since.
    lost: BTreeMap<usize, u64>,
    /// Whether this is the start, whose memory includes the words.
    is_start: bool,
}

impl Bits {
    pub fn len(&self) -> usize {
        self.shared.as_ref().map_or(self.own.len(), |shared| shared.words.len())
    }

    /// Sets some bits, the last of which is past all that are set.
    pub fn set(&mut self, bits: impl Iterator<Item = usize>, last: usize) {
        self.own.resize(last / 64 + 2, 0);
        bits.for_each(|bit| self.own[bit / 64] |= 1 << (bit % 64));
    }

    /// From now on, copies share the words.
    pub fn share(&mut self) {
        let counted =
            std::mem::take(&mut self.own).into_iter().scan(0, |before: &mut u64, word| {
                Some((word, std::mem::replace(before, *before + u64::from(word.count_ones()))))
            });
        let shared = Shared { words: counted.collect(), lost: BTreeMap::new(), is_start: true };
        self.shared = Some(Box::new(shared));
    }

    pub fn leave_start(&mut self) {
        self.shared.iter_mut().for_each(|shared| shared.is_start = false);
    }

    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.own.get(index).copied().unwrap_or_else(|| self.shared_word(index))
    }

    #[cold]
    fn shared_word(&self, index: usize) -> u64 {
        let word = |it: &Shared| it.words[index].0 & !it.lost.get(&index).unwrap_or(&0);
        self.shared.as_deref().map_or(0, word)
    }

    /// The 64 bits that begin with this one.
    #[inline]
    pub fn window(&self, bit: i64) -> u64 {
        let index = bit as usize / 64;
        let pair = match self.own.get(index..index + 2) {
            Some(pair) => [pair[0], pair[1]],
            None => [self.shared_word(index), self.shared_word(index + 1)],
        };
        word_at(&pair, bit & 63)
    }

    /// How many ones these words have.
    #[inline]
    pub fn count(&self, words: std::ops::Range<usize>) -> u64 {
        let ones = |word: &u64| u64::from(word.count_ones());
        let Some(Shared { words: all, lost, .. }) = self.shared.as_deref() else {
            return self.own[words].iter().map(ones).sum();
        };
        let at_start = all[words.end].1 - all[words.start].1;
        at_start - lost.range(words).map(|(_, word)| ones(word)).sum::<u64>()
    }

    #[inline]
    pub fn clear(&mut self, index: usize, bits: u64) {
        match self.own.get_mut(index) {
            Some(word) => *word &= !bits,
            None => self.clear_shared(index, bits),
        }
    }

    #[cold]
    fn clear_shared(&mut self, index: usize, bits: u64) {
        let bits = bits & self.shared_word(index);
        if let Some(shared) = self.shared.as_mut().filter(|_| bits != 0) {
            *shared.lost.entry(index).or_default() |= bits;
        }
    }

    /// Becomes a copy of another state's, without allocating unless they are shared.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.own.copy_from_slice(&other.own);
        self.shared.clone_from(&other.shared);
    }

    pub fn heap_bytes(&self) -> usize {
        const BYTES_A_LOST_WORD: usize = 32;
        match &self.shared {
            Some(shared) if !shared.is_start => BYTES_A_LOST_WORD * shared.lost.len(),
            _ => size_of::<u64>() * self.len(),
        }
    }
}

/// The 64 bits that begin with this one.
#[inline]
pub(super) fn word_at(bits: &[u64], bit: i64) -> u64 {
    let pair = &bits[bit as usize / 64..][..2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (bit & 63)) as u64
}

/// All the states of a model have the same start.
impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        self.lost == other.lost
    }
}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.lost.hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::Bits;
    use crate::Random;

    #[test]
    fn shared_bits_read_as_their_own_do() {
        let (mut random, mut own) = (Random::new(1), Bits::default());
        own.set((0..1280).filter(|_| random.below(4) > 0), 1279);
        let mut shared = own.clone();
        shared.share();
        // A count is divided by this figure, and stored checkpoints depend on that.
        assert_eq!(shared.heap_bytes(), own.heap_bytes());
        for _ in 0..500 {
            let (word, bits) = (random.below(20), 0b101 << random.below(60));
            own.clear(word, bits);
            shared.clear(word, bits);
            let (bit, words) = (random.below(1280) as i64, random.below(10)..10 + random.below(10));
            assert_eq!(shared.window(bit), own.window(bit));
            assert_eq!(shared.count(words.clone()), own.count(words));
        }
    }
}
