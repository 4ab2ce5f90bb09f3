//! Dijkstra's algorithm on numbered states with no queue: the states of each value are found by a
//! scan, which threads share.
//!
//! A cell holds twice its value, and one more until it is expanded. So lowering a value is one
//! atomic minimum. Each block of cells notes its least such odd cell, and most blocks are passed over.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU16, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};
use std::thread;

use super::DeriveError;
use crate::StopReason;
use crate::search::Limiter;

const UNREACHED: u16 = u16::MAX;
/// Greater distances count as this one.
pub(super) const GREATEST_VALUE: u16 = UNREACHED / 2 - 1;
const BLOCK: usize = 64;
/// The blocks that a thread takes at a time.
const PORTION: usize = 256;
/// The states that are expanded together, so that their look-ups wait on memory together.
const BATCH: usize = 64;

/// Appends the numbers of the states a step further from the goals, with the steps' costs.
pub(super) type Expand<'a> =
    dyn Fn(&[usize], &mut Vec<(usize, u16)>) -> Result<(), DeriveError> + Sync + 'a;

pub(super) struct Sweep {
    cells: Vec<AtomicU16>,
    least_waiting: Vec<AtomicU16>,
    reached: AtomicUsize,
}

impl Sweep {
    pub fn new(states: usize, goals: &[usize]) -> Result<Self, StopReason> {
        let unreached = |len: usize| filled(len, || AtomicU16::new(UNREACHED));
        let (cells, least_waiting) = (unreached(states)?, unreached(states.div_ceil(BLOCK))?);
        let sweep = Self { cells, least_waiting, reached: AtomicUsize::new(0) };
        let new_goals = goals.iter().filter(|&&goal| sweep.lower(goal, 1) == UNREACHED).count();
        sweep.reached.store(new_goals, Relaxed);
        Ok(sweep)
    }

    /// The states that have a value so far.
    pub fn reached(&self) -> usize {
        self.reached.load(Relaxed)
    }

    /// A state's value, if it has one. It is final unless it is above the next value.
    #[inline]
    pub fn value(&self, state: usize) -> Option<u16> {
        Some(self.cells[state].load(Relaxed)).filter(|&cell| cell != UNREACHED).map(|cell| cell / 2)
    }

    /// The least value of a state that may wait to be expanded.
    pub fn next_value(&self) -> Option<u16> {
        let least = self.least_waiting.iter().map(|least| least.load(Relaxed)).min()?;
        (least != UNREACHED).then_some(least / 2)
    }

    /// Expands every state of the next value. The calling thread reports the states reached.
    pub fn expand_all(
        &self,
        value: u16,
        expand: &Expand<'_>,
        threads: usize,
        limiter: &Limiter,
        report: &dyn Fn(usize),
    ) -> Result<(), DeriveError> {
        let next_block = AtomicUsize::new(0);
        let work = |report: &dyn Fn(usize)| {
            let (mut due, mut steps, mut limiter) = (Vec::new(), Vec::new(), limiter.clock());
            loop {
                let first = next_block.fetch_add(PORTION, Relaxed);
                if first >= self.least_waiting.len() {
                    return Ok(());
                }
                (first..self.least_waiting.len().min(first + PORTION))
                    .for_each(|block| self.take(block, value, &mut due));
                while !due.is_empty() {
                    let batch = due.len().saturating_sub(BATCH);
                    limiter.spend((due.len() - batch) as u64)?;
                    expand(&due[batch..], &mut steps)?;
                    due.truncate(batch);
                    self.relax(value, &mut steps, &mut due);
                }
                report(self.reached());
            }
        };
        thread::scope(|scope| {
            // The others do the work of a thread that the system refuses.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || work(&|_| {})).ok();
            let threads = threads.min(self.least_waiting.len() / (16 * PORTION));
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            let join = |helper: thread::ScopedJoinHandle<'_, _>| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            helpers.into_iter().map(join).fold(work(report), Result::and)
        })
    }

    /// Appends a block's waiting states of this value, and marks them as expanded.
    #[inline]
    fn take(&self, block: usize, value: u16, due: &mut Vec<usize>) {
        let (waiting, mut least) = (2 * value + 1, UNREACHED);
        if self.least_waiting[block].load(Relaxed) != waiting {
            return;
        }
        // Cleared before the scan, so that a cell which another thread lowers meanwhile is noted anew.
        self.least_waiting[block].store(UNREACHED, SeqCst);
        let (first, mut matches) = (block * BLOCK, 0_u64);
        for (index, cell) in self.cells[first..].iter().take(BLOCK).enumerate() {
            let cell = cell.load(SeqCst);
            matches |= u64::from(cell == waiting) << index;
            least = least.min(if cell > waiting { cell } else { UNREACHED });
        }
        self.least_waiting[block].fetch_min(least, SeqCst);
        while matches != 0 {
            let state = first + matches.trailing_zeros() as usize;
            self.cells[state].store(2 * value, Relaxed);
            due.push(state);
            matches &= matches - 1;
        }
    }

    /// Lowers the states that these steps improve. One that a free step reaches is due at once.
    fn relax(&self, value: u16, steps: &mut Vec<(usize, u16)>, due: &mut Vec<usize>) {
        // No branch or address depends on a cell here, so the processor fetches many at once.
        for (state, cost_then_cell) in steps.iter_mut() {
            let next = GREATEST_VALUE.min(value + *cost_then_cell);
            let cell = 2 * next + u16::from(next > value);
            *cost_then_cell =
                select_unpredictable(cell < self.cells[*state].load(Relaxed), cell, UNREACHED);
        }
        let mut improved = 0;
        for index in 0..steps.len() {
            steps[improved] = steps[index];
            improved += usize::from(steps[index].1 != UNREACHED);
        }
        let mut reached = 0;
        for &(state, cell) in &steps[..improved] {
            let before = self.lower(state, cell);
            reached += usize::from(before == UNREACHED);
            if cell == 2 * value && before > cell {
                due.push(state);
            }
        }
        self.reached.fetch_add(reached, Relaxed);
        steps.clear();
    }

    /// Returns what the cell held.
    #[inline]
    fn lower(&self, state: usize, cell: u16) -> u16 {
        let before = self.cells[state].fetch_min(cell, SeqCst);
        let least = &self.least_waiting[state / BLOCK];
        if cell % 2 == 1 && cell < least.load(SeqCst) {
            least.fetch_min(cell, SeqCst);
        }
        before
    }
}

/// A vector of this length, unless the machine refuses the memory.
pub(super) fn filled<T>(len: usize, item: impl FnMut() -> T) -> Result<Vec<T>, StopReason> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).or(Err(StopReason::Memory))?;
    items.resize_with(len, item);
    Ok(items)
}
