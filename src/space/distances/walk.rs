//! Breadth-first search through a whole space, a layer at a time.
//!
//! It begins with nodes in a hash table. Once numbered states prove dense enough to pay for an
//! array, it begins again with [`Cells`], so a small space among large numbers stays cheap.

use super::cells::Cells;
use super::layers::{Layers, Store, mark};
use super::rooted::Rooted;
use super::scan::{Scan, SharedExpand};
use super::step::{Interruption, MISNUMBERED, Steps, number};
use crate::search::{Child, Limiter, NodeId, Tree};
use crate::space::error::unless_failed;
use crate::{Budget, Cost, Problem, SearchError, StopReason};

/// Cells pay once they take at most this many times the memory of the nodes so far.
const SPARSEST: usize = 4;
/// An undirected space with more states than this gets two bits for each.
const MOST_BYTES: usize = 32 << 20;
/// Memory is weighed and progress is reported after this many expansions.
const SLICE: usize = 1 << 10;
/// The states that are expanded together, so that their look-ups wait on memory together.
const BATCH: usize = 64;

pub(crate) struct Walk<'a, P: Problem> {
    space: &'a Rooted<P>,
    pub max_depth: u64,
    pub threads: Option<Threads<P>>,
    pub(super) steps: Steps<'a, P>,
    on_progress: &'a mut dyn FnMut(u64),
    ends: Vec<u64>,
}

impl<'a, P: Problem> Walk<'a, P> {
    pub fn new(space: &'a Rooted<P>, on_progress: &'a mut dyn FnMut(u64)) -> Self {
        let steps = space.steps();
        Self { space, max_depth: u64::MAX, threads: None, steps, on_progress, ends: Vec::new() }
    }

    pub fn run(mut self, budget: &Budget) -> Result<Layers<P>, SearchError> {
        if self.threads.as_ref().is_some_and(|threads| !(1..=1024).contains(&threads.count)) {
            return Err(SearchError::Unsupported("the number of threads must be from 1 to 1024"));
        }
        let (limiter, mut cells, mut least_to_number) = (Limiter::new(budget), None, 0);
        let mut hashed = 0;
        loop {
            self.ends.clear();
            // Work that is begun again is not counted twice.
            let mut limiter = limiter.clone();
            let mut store =
                cells.take().map_or_else(|| Store::Nodes(Tree::default()), Store::Cells);
            let ending = match &mut store {
                Store::Nodes(tree) => self.through_nodes(tree, least_to_number, &mut limiter),
                Store::Cells(cells) if self.space.problem.numbers().is_some() => {
                    self.by_scans(cells, &mut limiter)
                }
                Store::Cells(cells) => self.through_cells(cells, &mut limiter),
            };
            unless_failed(&self.space.problem)?;
            let states = self.ends.last().map_or(0, |&end| end as usize);
            let is_array = matches!(store, Store::Cells(_));
            let stop_reason = match ending {
                Ok(()) => None,
                // An array that barely fits leaves no room to walk it, so hashing sees more.
                Err(Interruption::Stopped(StopReason::Memory)) if is_array && states <= hashed => {
                    continue;
                }
                Err(Interruption::Stopped(reason)) => Some(reason),
                Err(Interruption::Failed(error)) => return Err(error),
                Err(Interruption::Dense(numbers)) => {
                    hashed = states;
                    drop(store);
                    let mut array = Cells::new(self.bits(limiter.memory));
                    cells = array.lengthen(numbers, limiter.memory).is_ok().then_some(array);
                    least_to_number = usize::MAX;
                    continue;
                }
                Err(Interruption::Sparse) => {
                    // The first numbers may mislead. Doubling keeps the work that is lost linear.
                    least_to_number = (states + 1).max(hashed).saturating_mul(2);
                    continue;
                }
            };
            self.ends.dedup();
            self.ends.retain(|&end| end > 0);
            return Ok(Layers { store, ends: self.ends, stop_reason });
        }
    }

    fn bits(&self, memory: usize) -> u32 {
        let problem = &self.space.problem;
        let is_large =
            problem.numbers().is_some_and(|states| states > MOST_BYTES.min(memory / 4 * 3));
        if is_large && problem.shape().is_undirected { 2 } else { 8 }
    }

    /// Nodes are stored in the order in which they are reached, so the tree is its own queue.
    fn through_nodes(
        &mut self,
        tree: &mut Tree<P>,
        least_to_number: usize,
        limiter: &mut Limiter,
    ) -> Result<(), Interruption> {
        let (Rooted { problem, roots, .. }, mut steps) = (self.space, Vec::new());
        roots.iter().for_each(|root| _ = tree.intern(problem, root.clone(), None, NodeId::NONE));
        self.ends.extend([tree.len() as u64; 2]);
        let (mut next, mut next_weighing, mut encoded) = (0, 0, Vec::new());
        while next < tree.len() {
            if next as u64 == self.ends[self.ends.len() - 2] {
                self.ends.push(tree.len() as u64);
            }
            if next + tree.len() >= next_weighing {
                next_weighing =
                    next + tree.len() + self.make_room(tree, least_to_number, limiter)?;
            }
            limiter.tick()?;
            let (node, depth) = (NodeId(next as u32), self.ends.len() - 1);
            self.steps.append(&tree[node].state, &mut steps);
            unless_failed(problem)?;
            tree.encode_ahead(problem, steps.iter().map(|(state, _)| state), &mut encoded);
            let mut encoded = encoded.drain(..);
            for (state, cost) in steps.drain(..) {
                self.steps.verify(cost)?;
                let child = Child::new(state, None, P::Cost::ZERO, node);
                if tree.intern_encoded(problem, child, encoded.next()).1 {
                    count(&mut self.ends[depth], depth, self.max_depth)?;
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// Returns how much work may be done before the next call.
    #[inline(never)]
    fn make_room(
        &mut self,
        tree: &mut Tree<P>,
        least_to_number: usize,
        limiter: &mut Limiter,
    ) -> Result<usize, Interruption> {
        let problem = &self.space.problem;
        let allowed = limiter.memory.saturating_sub(2 * size_of_val(&self.ends[..]));
        let growth = tree.grow(problem, 0, allowed);
        let seen = tree.numbers_seen().filter(|_| tree.len() >= least_to_number);
        let states = seen.map(|seen| problem.numbers().unwrap_or(seen));
        // Two bits come with a third while the table is built.
        let bits = self.bits(limiter.memory) as usize;
        if let Some(states) = states.filter(|states| states / 8 * bits.max(3) <= limiter.memory)
            && (growth.is_err() || states / 8 * bits / SPARSEST <= tree.bytes())
        {
            return Err(Interruption::Dense(states));
        }
        let peak = growth.ok().filter(|&peak| peak <= allowed).ok_or(StopReason::Memory)?;
        limiter.probe_memory(peak, tree.reserved_bytes())?;
        (self.on_progress)(tree.len() as u64);
        Ok(tree.slack(allowed - peak))
    }

    /// Cells mark the states, and two lists hold the last layer and the next.
    fn through_cells(
        &mut self,
        cells: &mut Cells,
        limiter: &mut Limiter,
    ) -> Result<(), Interruption> {
        let Rooted { problem, roots, .. } = self.space;
        let (mut layer, mut next_layer) = (Vec::new(), Vec::new());
        let (mut unseen, mut spare_bytes) = (Vec::new(), limiter.memory);
        // Most look-ups find a known state, and a bit for each stays in a nearer cache than a cell.
        let mut seen = Cells::new(1);
        self.ends.push(0);
        self.mark_new(roots.iter().cloned(), cells, &mut seen, &mut next_layer, spare_bytes)?;
        while let Some(&states) = self.ends.last().filter(|_| !next_layer.is_empty()) {
            layer.clear();
            std::mem::swap(&mut layer, &mut next_layer);
            if mark(self.ends.len(), cells) > cells.greatest {
                cells.widen(spare_bytes)?;
            }
            self.ends.push(states);
            for (index, batch) in layer.chunks(BATCH).enumerate() {
                if index % (SLICE / BATCH) == 0 {
                    // A list that doubles holds its old self too.
                    let held = layer.capacity() + next_layer.capacity().max(2 * next_layer.len());
                    let each = size_of::<P::State>() + problem.heap_bytes(&batch[0]);
                    let rest = 2 * size_of_val(&self.ends[..]) + seen.bytes();
                    let bytes = held.saturating_mul(each).saturating_add(rest);
                    spare_bytes = limiter.memory.saturating_sub(bytes);
                    if spare_bytes < cells.bytes() {
                        return Err(StopReason::Memory.into());
                    }
                    limiter.probe_memory(bytes + cells.bytes(), cells.bytes())?;
                    (self.on_progress)(self.ends[self.ends.len() - 1]);
                }
                let paid = batch.iter().try_for_each(|state| {
                    limiter.tick()?;
                    self.steps.append_unseen(state, &seen, &mut unseen)
                });
                self.mark_new(unseen.drain(..), cells, &mut seen, &mut next_layer, spare_bytes)?;
                paid?;
            }
        }
        Ok(())
    }

    /// Marks and counts those states that are new, and appends them to the last layer.
    #[inline(always)]
    fn mark_new(
        &mut self,
        mut states: impl Iterator<Item = P::State>,
        cells: &mut Cells,
        seen: &mut Cells,
        layer: &mut Vec<P::State>,
        spare_bytes: usize,
    ) -> Result<(), Interruption> {
        let (problem, depth, first_new) = (&self.space.problem, self.ends.len() - 1, layer.len());
        let result = states.try_for_each(|state| {
            let number = number(problem, &state).ok_or(Interruption::Sparse)?;
            if number >= cells.len() {
                lengthen(cells, number, &self.ends, spare_bytes)?;
            }
            if number >= seen.len() {
                seen.lengthen(cells.len(), spare_bytes.saturating_sub(cells.bytes()))?;
            }
            if !seen.has_bit(number) {
                count(&mut self.ends[depth], depth, self.max_depth)?;
                seen.set(number, 1);
                layer.push(state);
            }
            Ok(())
        });
        // Marked together, so that they wait on memory together.
        let numbers = layer[first_new..].iter().filter_map(|state| number(problem, state));
        numbers.for_each(|number| cells.set(number, depth as u64 + 1));
        result
    }

    /// Cells are all there is: a layer's states are made from the numbers that hold its mark.
    fn by_scans(&mut self, cells: &mut Cells, limiter: &mut Limiter) -> Result<(), Interruption> {
        let Self { space, max_depth, threads, steps, on_progress, ends } = self;
        let roots = space.roots.iter().map(|root| number(&space.problem, root));
        let roots = roots.collect::<Option<_>>().ok_or(MISNUMBERED)?;
        let shared = threads.as_ref().map(|threads| ((threads.share)(steps), threads.count - 1));
        let helpers = shared.as_ref().map_or(Vec::new(), |(expand, count)| vec![&**expand; *count]);
        let mut scan = Scan { cells, ends, max_depth: *max_depth, limiter, on_progress };
        scan.run(roots, &|from, to| steps.append_numbers(from, to), &helpers)
    }
}

/// Proof that a problem may be shared, recorded where that bound is known.
pub(crate) struct Threads<P: Problem> {
    count: usize,
    share: for<'s> fn(&'s Steps<'s, P>) -> Box<SharedExpand<'s>>,
}

impl<P: Problem + Sync> Threads<P> {
    pub fn new(count: usize) -> Self {
        Self { count, share: |steps| Box::new(|from, to| steps.append_numbers(from, to)) }
    }
}

/// Counts a new state, unless it lies beyond the depth bound.
#[inline(always)]
fn count(states: &mut u64, depth: usize, max_depth: u64) -> Result<(), StopReason> {
    if depth as u64 > max_depth {
        return Err(StopReason::DepthBound);
    }
    *states += 1;
    Ok(())
}

/// Makes room for a number beyond the cells so far, and a quarter more.
#[cold]
fn lengthen(
    cells: &mut Cells,
    number: usize,
    ends: &[u64],
    allowed: usize,
) -> Result<(), Interruption> {
    // What a node in a hash table takes at least.
    const NODE_BYTES: usize = 24;
    let states = ends.last().map_or(0, |&states| states as usize);
    if number / SPARSEST > states.saturating_mul(NODE_BYTES).max(cells.len()) {
        return Err(Interruption::Sparse);
    }
    let least = number.checked_add(1).ok_or(Interruption::Sparse)?;
    let ample = cells.lengthen(least.saturating_add(number / 4), allowed);
    Ok(ample.or_else(|_| cells.lengthen(least, allowed))?)
}
