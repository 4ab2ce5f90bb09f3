//! Which features, and which pairs of them, have been seen at each level of progress.

use hashbrown::HashMap;

/// A state with more features, times the words in a set of features, is judged without its pairs.
const MOST_WORK_FOR_PAIRS: usize = 1 << 14;
/// A table that has grown to this is emptied.
const MOST_BYTES: usize = 1 << 27;

type Set = Vec<u64>;

#[derive(Default)]
pub(super) struct NoveltyTable {
    /// Features are numbered as they are first seen.
    numbers: HashMap<usize, usize>,
    /// For each level, the features seen there. For each level and feature, those seen with it.
    seen: HashMap<(u64, Option<usize>), Set>,
    state: Set,
    pub bytes: usize,
}

impl NoveltyTable {
    /// 1 if one of the features is new at this level, 2 if a pair of them is, and else 3. They are then seen.
    pub fn judge(&mut self, level: u64, features: &mut [usize]) -> u64 {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        let known = self.numbers.len();
        for feature in &mut *features {
            let next = self.numbers.len();
            *feature = *self.numbers.entry(*feature).or_insert(next);
        }
        self.bytes += 4 * size_of::<usize>() * (self.numbers.len() - known);
        self.state.clear();
        self.state.resize(self.numbers.len().div_ceil(64), 0);
        features.iter().for_each(|feature| self.state[feature / 64] |= 1 << (feature % 64));
        let has_new_feature = self.see(level, None);
        let paired =
            if features.len() * self.state.len() <= MOST_WORK_FOR_PAIRS { &*features } else { &[] };
        let has_new_pair =
            paired.iter().fold(false, |is_new, &it| self.see(level, Some(it)) | is_new);
        if has_new_feature { 1 } else { 3 - u64::from(has_new_pair) }
    }

    /// Adds the state's features to a set. Returns whether any was not in it.
    fn see(&mut self, level: u64, companion: Option<usize>) -> bool {
        let set = self.seen.entry((level, companion)).or_default();
        if set.len() < self.state.len() {
            self.bytes +=
                16 * (self.state.len() - set.len()) + if set.is_empty() { 128 } else { 0 };
            set.resize(self.state.len(), 0);
        }
        let new = set
            .iter_mut()
            .zip(&self.state)
            .map(|(seen, &now)| now & !std::mem::replace(seen, *seen | now));
        new.fold(0, |all, word| all | word) != 0
    }
}
