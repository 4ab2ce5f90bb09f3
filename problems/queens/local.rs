//! N-Queens for local search: its starts and its moves.

use std::alloc::{Layout, handle_alloc_error};

use statewalk::constraint::local::{LocalProblem, Start};
use statewalk::{InputError, Random, StopReason};

use super::board::{Square, check_placed};
use super::placement::{Placement, lines};

/// A repair weighs swaps with at most this many other queens.
const SWAPS_WEIGHED: usize = 512;
/// The greedy start tries this many unused columns for a row before it accepts a conflict.
const COLUMNS_TRIED: usize = 256;
/// A start looks at the budget after this many rows, which take about a millisecond.
const ROWS_PER_POLL: usize = 1 << 12;

type Poll<'a> = &'a mut dyn FnMut() -> Result<(), StopReason>;

/// N-Queens as a local search problem. A conflict is a pair of queens on one line.
#[derive(Clone, Debug)]
pub struct LocalQueens {
    n: usize,
    placed: Vec<Square>,
}

/// A move of local search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shift {
    /// A row's queen goes to another column.
    Slide(usize, usize),
    /// Two rows exchange columns.
    Swap(usize, usize),
}

impl LocalQueens {
    /// The most queens: about 2.8 GB.
    pub const MOST: usize = 100_000_000;

    /// An empty board.
    pub fn new(n: usize) -> Result<Self, InputError> {
        if n > Self::MOST {
            return Err(InputError::new(format!(
                "{n} queens are too many: the limit is {}",
                Self::MOST
            )));
        }
        Ok(Self { n, placed: Vec::new() })
    }

    /// The board with queens fixed at these `(row, column)` squares, counted from 0.
    pub fn with_placed(self, squares: &[(usize, usize)]) -> Result<Self, InputError> {
        Ok(Self { placed: check_placed(self.n, squares)?, ..self })
    }

    fn is_movable(&self, row: usize) -> bool {
        self.placed.binary_search_by_key(&row, |square| square.0).is_err()
    }

    fn movable_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.n).filter(|&row| self.is_movable(row))
    }

    fn with_only_placed(&self, poll: Poll<'_>) -> Result<Placement, StopReason> {
        let (columns, on_line) = (zeros(self.n, poll)?, zeros(5 * self.n, poll)?);
        let mut board = Placement { columns, on_line, conflicts: 0, suspects: Vec::new() };
        self.placed.iter().for_each(|&square| board.put(square));
        Ok(board)
    }

    fn random_start(&self, random: &mut Random, poll: Poll<'_>) -> Result<Placement, StopReason> {
        let mut board = self.with_only_placed(poll)?;
        for_each(self.movable_rows(), poll, |_, row| board.put((row, random.below(self.n))))?;
        Ok(board)
    }

    /// Gives each row in turn an unused column that no diagonal attacks, while one can be found.
    /// Only the last few dozen rows fail, however many there are (Sosič and Gu 1994).
    fn greedy_start(&self, random: &mut Random, poll: Poll<'_>) -> Result<Placement, StopReason> {
        let mut board = self.with_only_placed(poll)?;
        let mut unused: Vec<u32> = zeros(self.n - self.placed.len(), poll)?;
        let columns = (0..self.n).filter(|&column| board.on_line[column] == 0);
        for_each(columns, poll, |next, column| unused[next] = column as u32)?;
        // Fisher and Yates's shuffle.
        let lasts = (1..unused.len()).rev();
        for_each(lasts, poll, |_, last| unused.swap(last, random.below(last + 1)))?;
        // One bit a line stays in the cache where the counts would not.
        let mut is_taken: Vec<u64> = zeros((5 * self.n).div_ceil(64), poll)?;
        let diagonals = |square: Square| {
            lines(self.n, square).into_iter().skip(1).map(|line| (line / 64, 1 << (line % 64)))
        };
        let placed = self.placed.iter().flat_map(|&square| diagonals(square));
        placed.for_each(|(word, bit)| is_taken[word] |= bit);
        for_each(self.movable_rows(), poll, |next, row| {
            let is_safe = |&column: &u32| {
                let bits = diagonals((row, column as usize));
                bits.fold(0, |any, (word, bit)| any | (is_taken[word] & bit)) == 0
            };
            match unused[next..].iter().take(COLUMNS_TRIED).position(is_safe) {
                Some(safe) => unused.swap(next, next + safe),
                None => board.suspects.push(row),
            }
            diagonals((row, unused[next] as usize)).for_each(|(word, bit)| is_taken[word] |= bit);
        })?;
        for_each(self.movable_rows(), poll, |next, row| board.put((row, unused[next] as usize)))?;
        Ok(board)
    }
}

/// Calls `each(index, row)`, and `poll` now and then.
fn for_each(
    rows: impl Iterator<Item = usize>,
    poll: Poll<'_>,
    mut each: impl FnMut(usize, usize),
) -> Result<(), StopReason> {
    for (index, row) in rows.enumerate() {
        if index.is_multiple_of(ROWS_PER_POLL) {
            poll()?;
        }
        each(index, row);
    }
    Ok(())
}

/// Gigabytes of zeros take a second to write, if the machine grants them at all.
fn zeros<T: Clone + Default>(length: usize, poll: Poll<'_>) -> Result<Vec<T>, StopReason> {
    let mut zeros = Vec::new();
    zeros.try_reserve_exact(length).or(Err(StopReason::Memory))?;
    while zeros.len() < length {
        poll()?;
        zeros.resize(length.min(zeros.len() + 64 * ROWS_PER_POLL), T::default());
    }
    Ok(zeros)
}

impl LocalProblem for LocalQueens {
    type State = Placement;
    type Move = Shift;

    fn random_state(&self, random: &mut Random) -> Placement {
        // With no budget, a start fails only where `Vec` itself would abort.
        let start = self.random_start(random, &mut || Ok(()));
        start.unwrap_or_else(|_| handle_alloc_error(Layout::new::<Placement>()))
    }

    fn try_start(
        &self,
        start: Start,
        random: &mut Random,
        poll: Poll<'_>,
    ) -> Result<Placement, StopReason> {
        match start {
            Start::Greedy => self.greedy_start(random, poll),
            _ => self.random_start(random, poll),
        }
    }

    fn conflicts(&self, board: &Placement) -> u64 {
        board.conflicts
    }

    fn moves(&self, board: &Placement) -> impl Iterator<Item = Shift> {
        let slides = move |row: usize| {
            let others = (0..self.n).filter(move |&to| to != board.square(row).1);
            others.map(move |to| Shift::Slide(row, to))
        };
        self.movable_rows().flat_map(slides)
    }

    fn change(&self, board: &Placement, shift: &Shift) -> i64 {
        match *shift {
            Shift::Slide(row, column) => board.change([(row, column)]),
            Shift::Swap(one, other) => {
                board.change([(one, board.square(other).1), (other, board.square(one).1)])
            }
        }
    }

    fn apply(&self, board: &mut Placement, shift: Shift) {
        match shift {
            Shift::Slide(row, column) => {
                board.lift(row);
                board.put((row, column));
                board.suspects.clear();
            }
            Shift::Swap(one, other) => {
                let (first, second) = (board.square(one).1, board.square(other).1);
                for square in [(one, second), (other, first)] {
                    board.lift(square.0);
                    board.put(square);
                }
                let mut suspects = std::mem::take(&mut board.suspects);
                suspects.retain(|&row| row != one && row != other);
                suspects.extend([one, other]);
                suspects.retain(|&row| board.is_attacked(row));
                board.suspects = suspects;
            }
        }
    }

    fn random_move(&self, _: &Placement, random: &mut Random) -> Option<Shift> {
        let mut rows = std::iter::repeat_with(|| random.below(self.n));
        let row =
            (self.placed.len() < self.n).then(|| rows.find(|&row| self.is_movable(row)))??;
        Some(Shift::Slide(row, random.below(self.n)))
    }

    /// Swaps keep the columns distinct, so one in a few dozen lands both queens on safe squares.
    fn repairs(&self, board: &Placement, random: &mut Random) -> impl Iterator<Item = Shift> {
        let attacked = match board.suspects.len() {
            0 => self.movable_rows().filter(|&row| board.is_attacked(row)).collect(),
            _ => board.suspects.clone(),
        };
        let (row, first) =
            (attacked.get(random.below(attacked.len())).copied(), random.below(self.n));
        let others = (0..self.n.min(SWAPS_WEIGHED)).map(move |offset| (first + offset) % self.n);
        others.filter_map(move |other| {
            row.filter(|&row| row != other && self.is_movable(other))
                .map(|row| Shift::Swap(row, other))
        })
    }

    fn state_bytes(&self) -> usize {
        7 * self.n * size_of::<u32>()
    }
}
