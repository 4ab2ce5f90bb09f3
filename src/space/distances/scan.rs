//! Breadth-first search with no frontier (Korf 2008): each layer is found by its mark in the cells.
//!
//! Threads take batches of a layer in turn. Nothing here depends on the problem's type.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::thread;

use super::cells::Cells;
use super::layers::mark;
use super::step::Interruption;
use crate::search::Limiter;
use crate::{CancelToken, SearchError, StopReason};

/// Appends the numbers of the neighbours of the states with these numbers.
type Expand<'a> = dyn Fn(&[usize], &mut Vec<usize>) -> Result<(), Interruption> + 'a;
pub(super) type SharedExpand<'a> =
    dyn Fn(&[usize], &mut Vec<usize>) -> Result<(), Interruption> + Sync + 'a;

/// The states that are expanded together, so that their look-ups wait on memory together.
const BATCH: usize = 64;
/// The words of cells, or the numbers of a list, that a thread takes at a time.
const PORTION: usize = 1 << 10;
/// A layer with fewer states than the cells have words, divided by this, is kept as a list too. A
/// long, thin space then costs no scan for each of its layers.
const THIN: usize = 64;

pub(super) struct Scan<'a> {
    pub cells: &'a mut Cells,
    pub ends: &'a mut Vec<u64>,
    pub max_depth: u64,
    pub limiter: &'a mut Limiter,
    pub on_progress: &'a mut dyn FnMut(u64),
}

impl Scan<'_> {
    pub fn run(
        &mut self,
        mut roots: Vec<usize>,
        expand: &Expand<'_>,
        helpers: &[&SharedExpand<'_>],
    ) -> Result<(), Interruption> {
        roots.iter().try_for_each(|&root| within(self.cells, root).map(drop))?;
        roots.retain(|&root| self.cells.claim(root, mark(0, self.cells)));
        self.ends.push(roots.len() as u64);
        // Two bits give every third layer the same mark, so a third tells the expanded states.
        let mut expanded = (self.cells.greatest == 3).then(|| Cells::new(1));
        let list_bytes = self.cells.bytes().div_ceil(THIN) * 3;
        let allowed = self.limiter.memory.saturating_sub(list_bytes);
        if let Some(expanded) = &mut expanded {
            expanded.lengthen(self.cells.len(), allowed.saturating_sub(self.cells.bytes()))?;
        }
        let (mut list, mut size) = (Some(roots), self.ends[0]);
        let allowance = AtomicU64::new(self.limiter.remaining());
        while size > 0 {
            let (depth, states) = (self.ends.len() - 1, self.ends[self.ends.len() - 1]);
            if mark(depth + 1, self.cells) > self.cells.greatest {
                self.cells.widen(allowed)?;
            }
            let layer = Layer {
                cells: self.cells,
                expanded: expanded.as_ref(),
                depth,
                is_last: depth as u64 >= self.max_depth,
                list: list.as_deref(),
                next_portion: AtomicUsize::new(0),
                allowance: &allowance,
                found: AtomicU64::new(0),
                next_list: Mutex::new(Some(Vec::new())),
                interruption: OnceLock::new(),
                halt: CancelToken::new(),
            };
            let clock = self.limiter.clock().also_stopped_by(&layer.halt);
            thread::scope(|scope| {
                let (layer, clock) = (&layer, &clock);
                for &helper in helpers.iter().take(size as usize / PORTION) {
                    // The others do the work of a thread that the system refuses.
                    _ = thread::Builder::new().spawn_scoped(scope, move || {
                        layer.work(helper, clock.clone(), &mut |_| {})
                    });
                }
                layer.work(expand, clock.clone(), &mut |found| (self.on_progress)(states + found));
            });
            size = layer.found.into_inner();
            self.ends.push(states + size);
            layer.interruption.into_inner().map_or(Ok(()), Err)?;
            list = layer.next_list.into_inner().ok().flatten();
        }
        Ok(())
    }
}

/// The expansion of one layer.
struct Layer<'a> {
    cells: &'a Cells,
    expanded: Option<&'a Cells>,
    depth: usize,
    /// Whether the next layer lies beyond the depth bound.
    is_last: bool,
    list: Option<&'a [usize]>,
    next_portion: AtomicUsize,
    /// The expansions that the budget has left.
    allowance: &'a AtomicU64,
    found: AtomicU64,
    next_list: Mutex<Option<Vec<usize>>>,
    interruption: OnceLock<Interruption>,
    halt: CancelToken,
}

impl Layer<'_> {
    fn work(&self, expand: &Expand<'_>, mut clock: Limiter, on_progress: &mut dyn FnMut(u64)) {
        let (mut portion, mut batch, mut found) = (Vec::new(), Vec::new(), Vec::new());
        while self.take_portion(&mut portion) {
            let wanted = portion.len() as u64;
            let draw = |left: u64| Some(left.saturating_sub(wanted));
            let left = self.allowance.fetch_update(Relaxed, Relaxed, draw).unwrap_or(0);
            portion.truncate(left.min(wanted) as usize);
            let mut result = portion.chunks(BATCH).try_for_each(|states| {
                clock.spend(states.len() as u64)?;
                batch.clear();
                expand(states, &mut batch)?;
                self.claim(&batch, &mut found)
            });
            if portion.len() < wanted as usize {
                result = result.and(Err(StopReason::Expansions.into()));
            }
            on_progress(self.record(&mut found));
            if let Err(interruption) = result {
                _ = self.interruption.set(interruption);
                return self.halt.cancel();
            }
        }
    }

    /// Fills `portion` with states of this layer that no other thread takes. False if none is left.
    fn take_portion(&self, portion: &mut Vec<usize>) -> bool {
        let first = self.next_portion.fetch_add(PORTION, Relaxed);
        let all = self.list.map_or(self.cells.words(), <[usize]>::len);
        let range = first.min(all)..all.min(first + PORTION);
        portion.clear();
        match self.list {
            Some(list) => portion.extend(&list[range]),
            None => self.cells.find(mark(self.depth, self.cells), range, portion),
        }
        if let Some(expanded) = self.expanded {
            portion.retain(|&number| expanded.claim(number, 1));
        }
        first < all
    }

    /// Marks the neighbours that are new, and appends them to `found`.
    fn claim(&self, batch: &[usize], found: &mut Vec<usize>) -> Result<(), Interruption> {
        let mark = mark(self.depth + 1, self.cells);
        self.cells.fetch_ahead(batch);
        for &number in batch {
            if within(self.cells, number)? != 0 {
                continue;
            } else if self.is_last {
                return Err(StopReason::DepthBound.into());
            } else if self.cells.claim(number, mark) {
                found.push(number);
            }
        }
        Ok(())
    }

    /// Adds new states to the next layer, and returns its size so far.
    fn record(&self, found: &mut Vec<usize>) -> u64 {
        let size = self.found.fetch_add(found.len() as u64, Relaxed) + found.len() as u64;
        if let Ok(mut list) = self.next_list.lock() {
            list.take_if(|_| size as usize > self.cells.words() / THIN);
            list.iter_mut().for_each(|list| list.extend(&*found));
        }
        found.clear();
        size
    }
}

#[inline]
fn within(cells: &Cells, number: usize) -> Result<u64, Interruption> {
    let beyond = SearchError::BrokenContract("a state's `number` is not below `numbers`");
    cells.get(number).ok_or(Interruption::Failed(beyond))
}
