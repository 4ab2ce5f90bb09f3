//! The facts that hold, packed into a few words.

use std::hash::{Hash, Hasher};

const INLINE_WORDS: usize = 3;

/// The facts that hold. Up to 96 bits need no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State(Words);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Words {
    Inline([u32; INLINE_WORDS]),
    /// Boxed twice, because a thin pointer keeps every state at 16 bytes.
    Heap(Box<Wide>),
}

#[derive(Clone, Debug)]
struct Wide {
    words: Box<[u32]>,
    /// The words after this many remember something of the path, and are no part of the identity.
    own: usize,
}

impl PartialEq for Wide {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.words[..self.own] == other.words[..other.own]
    }
}

impl Eq for Wide {}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match &self.0 {
            Words::Inline(words) => words.iter().for_each(|&word| hasher.write_u32(word)),
            Words::Heap(wide) => wide.words[..wide.own].hash(hasher),
        }
    }
}

impl State {
    /// These words, and so many more of zeros for its [`memory`](Self::memory).
    pub(super) fn new(own: &[u32], memory: usize) -> Self {
        let words = [own, &vec![0; memory]].concat();
        Self(match words.len() <= INLINE_WORDS && memory == 0 {
            true => {
                Words::Inline(std::array::from_fn(|word| words.get(word).copied().unwrap_or(0)))
            }
            false => Words::Heap(Box::new(Wide { words: words.into(), own: own.len() })),
        })
    }

    /// What it remembers of its path.
    pub(super) fn memory(&self) -> &[u32] {
        match &self.0 {
            Words::Inline(_) => &[],
            Words::Heap(wide) => &wide.words[wide.own..],
        }
    }

    pub(super) fn memory_mut(&mut self) -> &mut [u32] {
        let own = self.words().len() - self.memory().len();
        &mut self.words_mut()[own..]
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[u32] {
        match &self.0 {
            Words::Inline(words) => words,
            Words::Heap(wide) => &wide.words,
        }
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> &mut [u32] {
        match &mut self.0 {
            Words::Inline(words) => words,
            Words::Heap(wide) => &mut wide.words,
        }
    }

    #[inline]
    pub(super) fn heap_bytes(&self) -> usize {
        /// The inner box, and what an allocator adds to both.
        const OVERHEAD: usize = 48;
        match &self.0 {
            Words::Inline(_) => 0,
            Words::Heap(wide) => OVERHEAD + size_of_val(&wide.words[..]),
        }
    }
}

/// Values for some bits of one word: a fact, or several.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bits {
    pub word: u32,
    pub mask: u32,
    pub value: u32,
}

impl Bits {
    #[inline(always)]
    pub fn holds(self, words: &[u32]) -> bool {
        words[self.word as usize] & self.mask == self.value
    }

    #[inline(always)]
    pub fn all_hold(tests: &[Self], words: &[u32]) -> bool {
        tests.iter().all(|test| test.holds(words))
    }

    #[inline(always)]
    pub fn set(self, words: &mut [u32]) {
        let word = &mut words[self.word as usize];
        *word = *word & !self.mask | self.value;
    }

    /// Joins those in one word. They must be of different variables, or equal.
    pub fn merged(all: impl Iterator<Item = Self>) -> impl Iterator<Item = Self> {
        let mut all: smallvec::SmallVec<[Self; 8]> = all.collect();
        all.sort_unstable_by_key(|bits| bits.word);
        all.dedup_by(|next, kept| {
            let is_same_word = next.word == kept.word;
            if is_same_word {
                (kept.mask, kept.value) = (kept.mask | next.mask, kept.value | next.value);
            }
            is_same_word
        });
        all.into_iter()
    }
}
