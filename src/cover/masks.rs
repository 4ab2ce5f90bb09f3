//! Up to 128 items: a matrix of bits, in which a state marks the options that still fit.
//!
//! Each item has a column, with a bit for each option. Choosing an option strikes out the columns of
//! its items, and an item's options are counted 256 at a time. Once most options are gone, the rest
//! are copied to a smaller matrix, which serves the whole subtree.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::entry::Entry;

/// Four words, which the compiler works on as vectors.
type Block = [u64; 4];
const BLOCK_BITS: usize = 256;
/// A matrix is copied when that makes it at least this many times smaller.
const WORTH_COPYING: usize = 4;
/// A state's children are held all at once. Past this many blocks in all, they hold no rows.
const MOST_BLOCKS_HELD: usize = 1 << 17;
/// Past this many, they are not tested either, since no limit could interrupt that.
const MOST_BLOCKS_TESTED: usize = 1 << 27;

pub(super) struct Masks {
    /// The columns that each option takes. A primary item's column is its number. A secondary item
    /// has a column for each of its colours, and one for none.
    takes: Vec<u128>,
    /// The columns that no other option may take beside it.
    forbids: Vec<u128>,
    primary: u128,
    whole: Matrix,
}

#[derive(Debug)]
struct Matrix {
    /// The option in each row.
    options: Vec<usize>,
    /// The columns, end to end.
    blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub uncovered: u128,
    /// The rows that still fit, or none if those are yet to be found from `forbidden`.
    rows: SmallVec<[Block; 2]>,
    /// `None` for the whole matrix, whose count of owners all threads would fight over.
    matrix: Option<Arc<Matrix>>,
    /// The columns that are struck out, which is all that tells states apart.
    pub forbidden: u128,
}

impl Masks {
    /// `None` if the columns are too few.
    pub fn new(primary: usize, items: usize, options: &[Vec<Entry>]) -> Option<Self> {
        let mut columns = HashMap::<Entry, u128>::new();
        let plain = (0..primary as u32).map(|item| Entry { item, colour: None });
        for entry in plain.chain(options.iter().flatten().copied()) {
            if !columns.contains_key(&entry) {
                columns.insert(entry, 1_u128.checked_shl(columns.len() as u32)?);
            }
        }
        let mut of_item = vec![0; items];
        columns.iter().for_each(|(entry, column)| of_item[entry.item as usize] |= column);
        let forbidden = |entry: &Entry| {
            of_item[entry.item as usize] & !entry.colour.map_or(0, |_| columns[entry])
        };
        let masks = |bits_of: &dyn Fn(&Entry) -> u128| -> Vec<u128> {
            options.iter().map(|option| option.iter().map(bits_of).sum()).collect()
        };
        let (takes, forbids) = (masks(&|entry| columns[entry]), masks(&forbidden));
        let whole = Matrix::new((0..takes.len()).collect(), &takes);
        Some(Self { takes, forbids, primary: (0..primary).map(|item| 1 << item).sum(), whole })
    }

    pub fn start(&self) -> State {
        State { uncovered: self.primary, rows: self.whole.all_rows(), matrix: None, forbidden: 0 }
    }

    /// The item on which [`choices`](Self::choices) branches.
    pub fn scarcest(&self, state: &State) -> Option<usize> {
        let matrix = state.matrix.as_deref().unwrap_or(&self.whole);
        matrix.scarcest(state.uncovered, &self.with_rows(state).rows)
    }

    /// Tries each option of the scarcest item, and passes on those that leave every item an option.
    #[allow(unsafe_code)]
    pub fn choices(&self, state: &State, emit: &mut dyn FnMut(usize, State)) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the function is safe code that needs only the features just detected.
            return unsafe { self.choices_with_avx2(state, emit) };
        }
        self.portable_choices(state, emit);
    }

    /// The same code, compiled to count bits in one instruction, which plain x86-64 cannot.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,popcnt")]
    fn choices_with_avx2(&self, state: &State, emit: &mut dyn FnMut(usize, State)) {
        self.portable_choices(state, emit);
    }

    #[inline(always)]
    fn portable_choices(&self, state: &State, emit: &mut dyn FnMut(usize, State)) {
        let restored = state.rows.is_empty().then(|| self.with_rows(state));
        let state = restored.as_ref().unwrap_or(state);
        let smaller = self.on_a_smaller_matrix(state);
        let state = smaller.as_ref().unwrap_or(state);
        match &state.rows[..] {
            [block] => self.branch(state, std::slice::from_ref(block), &mut [*block], emit),
            rows => self.branch(state, rows, &mut rows.to_vec(), emit),
        }
    }

    #[inline(always)]
    fn branch(
        &self,
        state: &State,
        rows: &[Block],
        fitting: &mut [Block],
        emit: &mut dyn FnMut(usize, State),
    ) {
        let matrix = state.matrix.as_deref().unwrap_or(&self.whole);
        let Some(item) = matrix.scarcest(state.uncovered, rows) else { return };
        let column = matrix.column(item, rows);
        let children = if rows.len() > 2 { count(rows, column) } else { 0 };
        let blocks = rows.len().saturating_mul(children);
        for_each_row(
            rows,
            column,
            #[inline(always)]
            |row| {
                let option = matrix.options[row];
                let struck = self.forbids[option];
                let (uncovered, forbidden) = (state.uncovered & !struck, state.forbidden | struck);
                if blocks > MOST_BLOCKS_TESTED || matrix.strike(rows, struck, uncovered, fitting) {
                    let held = if blocks > MOST_BLOCKS_HELD { &[] } else { &*fitting };
                    let (rows, matrix) = (SmallVec::from_slice(held), state.matrix.clone());
                    emit(option, State { uncovered, rows, matrix, forbidden });
                }
            },
        );
    }

    #[cold]
    fn with_rows(&self, state: &State) -> State {
        let matrix = state.matrix.as_deref().unwrap_or(&self.whole);
        let mut rows = matrix.all_rows();
        matrix.strike(&matrix.all_rows(), state.forbidden, 0, &mut rows);
        State { rows, ..state.clone() }
    }

    #[inline(always)]
    fn on_a_smaller_matrix(&self, state: &State) -> Option<State> {
        let rows = &state.rows[..];
        if rows.len() < WORTH_COPYING
            || count(rows, rows).div_ceil(BLOCK_BITS) * WORTH_COPYING > rows.len()
        {
            return None;
        }
        let (larger, mut options) = (state.matrix.as_deref().unwrap_or(&self.whole), Vec::new());
        for_each_row(rows, rows, |row| options.push(larger.options[row]));
        let matrix = Matrix::new(options, &self.takes);
        Some(State { rows: matrix.all_rows(), matrix: Some(Arc::new(matrix)), ..*state })
    }
}

impl Matrix {
    fn new(options: Vec<usize>, takes: &[u128]) -> Self {
        let height = options.len().div_ceil(BLOCK_BITS);
        let mut blocks = vec![Block::default(); u128::BITS as usize * height];
        for (word, options) in options.chunks(64).enumerate() {
            let mut rows = [[0; 2]; 64];
            for (row, &option) in rows.iter_mut().zip(options) {
                *row = [takes[option] as u64, (takes[option] >> 64) as u64];
            }
            transpose(&mut rows);
            for (column, blocks) in blocks.chunks_exact_mut(height).enumerate() {
                blocks.as_flattened_mut()[word] = rows[column % 64][column / 64];
            }
        }
        Self { options, blocks }
    }

    fn all_rows(&self) -> SmallVec<[Block; 2]> {
        let mut rows =
            SmallVec::from_elem(Block::default(), self.options.len().div_ceil(BLOCK_BITS));
        for (word, options) in rows.as_flattened_mut().iter_mut().zip(self.options.chunks(64)) {
            *word = u64::MAX >> (64 - options.len());
        }
        rows
    }

    #[inline]
    fn column(&self, column: usize, rows: &[Block]) -> &[Block] {
        &self.blocks[column * rows.len()..][..rows.len()]
    }

    /// The first item among those with the fewest options, or with one.
    #[inline(always)]
    fn scarcest(&self, uncovered: u128, rows: &[Block]) -> Option<usize> {
        let mut best = u64::MAX;
        for item in ones(uncovered) {
            best = best.min((count(rows, self.column(item, rows)) as u64) << 7 | item as u64);
            if best >> 7 <= 1 {
                break;
            }
        }
        Some(best as usize & 127)
    }

    /// Leaves in `fitting` the rows that take no forbidden column. False if an item then has none.
    #[inline(always)]
    fn strike(
        &self,
        rows: &[Block],
        forbidden: u128,
        uncovered: u128,
        fitting: &mut [Block],
    ) -> bool {
        fitting.copy_from_slice(rows);
        for column in ones(forbidden) {
            for (block, struck) in fitting.iter_mut().zip(self.column(column, rows)) {
                *block = std::array::from_fn(|word| block[word] & !struck[word]);
            }
        }
        ones(uncovered).all(|item| {
            let blocks = shared(fitting, self.column(item, rows));
            blocks.fold(0, |any, block| any | block[0] | block[1] | block[2] | block[3]) != 0
        })
    }
}

impl State {
    pub fn heap_bytes(&self) -> usize {
        if self.rows.spilled() { size_of_val(&self.rows[..]) } else { 0 }
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.forbidden == other.forbidden
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.forbidden.hash(hasher);
    }
}

/// Transposes two squares of bits side by side, by swapping ever smaller corners.
fn transpose(rows: &mut [[u64; 2]; 64]) {
    let mut left = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        left ^= left << side;
        for square in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut())
            {
                let swapped = ((*upper >> side) ^ *lower) & left;
                *upper ^= swapped << side;
                *lower ^= swapped;
            }
        }
    }
}

#[inline]
fn shared(one: &[Block], other: &[Block]) -> impl Iterator<Item = Block> {
    one.iter().zip(other).map(|(one, other)| std::array::from_fn(|word| one[word] & other[word]))
}

/// How many rows are in both sets.
#[inline(always)]
fn count(one: &[Block], other: &[Block]) -> usize {
    let mut rows = 0;
    for [a, b, c, d] in shared(one, other) {
        rows += a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones();
    }
    rows as usize
}

/// Visits the rows that are in both sets.
#[inline(always)]
fn for_each_row(one: &[Block], other: &[Block], mut visit: impl FnMut(usize)) {
    for (index, (one, other)) in one.iter().zip(other).enumerate() {
        for half in [0, 2] {
            let wide = |block: &Block| u128::from(block[half + 1]) << 64 | u128::from(block[half]);
            for bit in ones(wide(one) & wide(other)) {
                visit(BLOCK_BITS * index + 64 * half + bit);
            }
        }
    }
}

#[inline]
fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
