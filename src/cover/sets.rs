//! Any number of items: each has a sparse set of the options that still fit.
//!
//! Copying the sets for every state would cost far more than a step does. So a state is only the
//! path that led to it, and each thread has one working copy of the sets, which it moves from state
//! to state by undoing and choosing options. In a depth-first search that is about one of each.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use smallvec::SmallVec;

use super::entry::Entry;
use crate::constraint::digest;

/// Threads beyond this many share working copies, which is slower and still right.
const WORKING_COPIES: usize = 256;
/// Stands for the size of a covered item, which is thus never the scarcest.
const COVERED: i32 = i32::MAX;
pub(super) const STEP_BYTES: usize = size_of::<Step>() + 2 * size_of::<usize>();

pub(super) struct Sets {
    primary: usize,
    /// The options' entries, end to end, each with its option.
    entries: Vec<(Entry, u32)>,
    /// Where each option's entries begin, and where the last one's end.
    option_starts: Vec<usize>,
    /// Where each item's set begins among the members.
    item_starts: Vec<usize>,
    copies: Vec<Mutex<Option<Box<WorkingCopy>>>>,
}

struct WorkingCopy {
    /// Each item's entries. The first `sizes[item]` belong to options that still fit.
    members: Vec<u32>,
    sizes: Vec<i32>,
    /// Where each entry is among the members.
    places: Vec<u32>,
    /// The options that no longer fit, in the order of their removal.
    removed: Vec<u32>,
    /// The steps taken, each with the length of `removed` before it.
    path: Vec<(Arc<Step>, usize)>,
}

#[derive(Clone)]
pub(super) struct State {
    pub uncovered: u32,
    last: Option<Arc<Step>>,
}

struct Step {
    option: u32,
    /// How many steps came before.
    depth: usize,
    /// Of the whole path.
    digest: u64,
    earlier: Option<Arc<Step>>,
}

impl Sets {
    pub fn new(primary: usize, items: usize, options: &[Vec<Entry>]) -> Self {
        let (mut entries, mut option_starts) = (Vec::new(), vec![0]);
        let mut item_starts = vec![0; items + 1];
        for (number, option) in (0..).zip(options) {
            entries.extend(option.iter().map(|&entry| (entry, number)));
            option_starts.push(entries.len());
            option.iter().for_each(|entry| item_starts[entry.item as usize + 1] += 1);
        }
        (1..item_starts.len()).for_each(|item| item_starts[item] += item_starts[item - 1]);
        let copies = (0..WORKING_COPIES).map(|_| Mutex::new(None)).collect();
        Self { primary, entries, option_starts, item_starts, copies }
    }

    pub fn start(&self) -> State {
        State { uncovered: self.primary as u32, last: None }
    }

    pub fn choices(&self, state: &State, emit: &mut dyn FnMut(usize, State)) {
        let depth = state.last.as_ref().map_or(0, |last| last.depth + 1);
        for option in self.scarcest(state).1 {
            let digest = digest([state.digest(), option.into()]);
            let step = Step { option, depth, digest, earlier: state.last.clone() };
            let uncovered = state.uncovered - self.primary_items(option).count() as u32;
            emit(option as usize, State { uncovered, last: Some(Arc::new(step)) });
        }
    }

    /// The item on which [`choices`](Self::choices) branches, and its options.
    pub fn scarcest(&self, state: &State) -> (Option<usize>, SmallVec<[u32; 16]>) {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        thread_local!(static THREAD: usize = THREADS.fetch_add(1, Ordering::Relaxed));
        let lock = self.copies[THREAD.with(|thread| thread % WORKING_COPIES)].lock();
        let mut slot = lock.unwrap_or_else(std::sync::PoisonError::into_inner);
        let copy = slot.get_or_insert_with(|| Box::new(WorkingCopy::new(self)));
        copy.move_to(self, state);
        let sizes = &copy.sizes[..self.primary];
        let fewest = sizes.iter().fold(COVERED, |fewest, &size| fewest.min(size));
        let item = sizes.iter().position(|&size| size == fewest).filter(|_| fewest < COVERED);
        let members =
            item.map_or(&[][..], |it| &copy.members[self.item_starts[it]..][..fewest as usize]);
        let mut options: SmallVec<_> =
            members.iter().map(|&it| self.entries[it as usize].1).collect();
        // A set's order depends on where the working copy has been.
        options.sort_unstable();
        (item, options)
    }

    fn entries_of(&self, option: u32) -> impl Iterator<Item = (usize, Entry)> {
        let range = self.option_starts[option as usize]..self.option_starts[option as usize + 1];
        range.clone().zip(self.entries[range].iter().map(|&(entry, _)| entry))
    }

    fn primary_items(&self, option: u32) -> impl Iterator<Item = usize> {
        self.entries_of(option)
            .map(|(_, entry)| entry.item as usize)
            .filter(|&item| item < self.primary)
    }
}

impl WorkingCopy {
    fn new(sets: &Sets) -> Self {
        let (mut members, mut places) = (vec![0; sets.entries.len()], Vec::new());
        let mut sizes = vec![0; sets.item_starts.len() - 1];
        for (number, (entry, _)) in (0..).zip(&sets.entries) {
            let item = entry.item as usize;
            let place = sets.item_starts[item] + sizes[item] as usize;
            members[place] = number;
            places.push(place as u32);
            sizes[item] += 1;
        }
        Self { members, sizes, places, removed: Vec::new(), path: Vec::new() }
    }

    fn move_to(&mut self, sets: &Sets, state: &State) {
        let is_taken = |step: &Arc<Step>| {
            self.path.get(step.depth).is_some_and(|(it, _)| Arc::ptr_eq(it, step))
        };
        let to_take: SmallVec<[_; 8]> = state.steps().take_while(|step| !is_taken(step)).collect();
        let shared = state.last.as_ref().map_or(0, |last| last.depth + 1) - to_take.len();
        while self.path.len() > shared {
            self.undo(sets);
        }
        to_take.into_iter().rev().for_each(|step| self.take(sets, step));
    }

    /// Removes every option that clashes with the step's, and that one too.
    fn take(&mut self, sets: &Sets, step: &Arc<Step>) {
        self.path.push((step.clone(), self.removed.len()));
        for (_, entry) in sets.entries_of(step.option) {
            let start = sets.item_starts[entry.item as usize];
            for place in (start..start + self.sizes[entry.item as usize] as usize).rev() {
                let (other, option) = sets.entries[self.members[place] as usize];
                if entry.colour.is_none() || entry.colour != other.colour {
                    self.remove(sets, option);
                }
            }
        }
        sets.primary_items(step.option).for_each(|item| self.sizes[item] = COVERED);
    }

    /// Swaps each of the option's entries to just past the end of its set.
    fn remove(&mut self, sets: &Sets, option: u32) {
        self.removed.push(option);
        for (number, entry) in sets.entries_of(option) {
            let size = &mut self.sizes[entry.item as usize];
            *size -= 1;
            let end = sets.item_starts[entry.item as usize] + *size as usize;
            let place = self.places[number];
            let moved = std::mem::replace(&mut self.members[end], number as u32);
            self.members[place as usize] = moved;
            self.places[moved as usize] = place;
            self.places[number] = end as u32;
        }
    }

    /// The latest removals lie just past the ends of their sets, so growing those restores them.
    fn undo(&mut self, sets: &Sets) {
        let Some((step, removed_before)) = self.path.pop() else { return };
        sets.primary_items(step.option).for_each(|item| self.sizes[item] = 0);
        for option in self.removed.drain(removed_before..) {
            sets.entries_of(option).for_each(|(_, entry)| self.sizes[entry.item as usize] += 1);
        }
    }
}

impl State {
    pub fn digest(&self) -> u64 {
        self.last.as_ref().map_or(0, |last| last.digest)
    }

    /// The last first.
    fn steps(&self) -> impl Iterator<Item = &Arc<Step>> {
        std::iter::successors(self.last.as_ref(), |step| step.earlier.as_ref())
    }

    fn options(&self) -> impl Iterator<Item = u32> {
        self.steps().map(|step| step.option)
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.options().eq(other.options())
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest().hash(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.options()).finish()
    }
}

/// In a loop, since recursion would overflow the stack on a long path.
impl Drop for Step {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}
