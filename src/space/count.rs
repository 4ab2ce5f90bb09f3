//! Counting the cheapest paths without keeping them.

use std::mem;

use super::CheapestPaths;
use super::error::{PathsError, unless_failed};
use crate::cost::{Arithmetic, is_valid};
use crate::problem::moves_into;
use crate::search::{Child, Limiter, NodeId, Tree};
use crate::{Budget, Cost, Problem, SearchError, StopReason};

/// The states that are expanded together, so that their children's look-ups wait on memory together.
const BATCH: usize = 32;

/// The cost of the cheapest paths and their number, or `None` if there is no path.
///
/// It counts what [`CheapestPaths`] does. In a [layered](crate::Shape::layered) problem it keeps only
/// two layers, and uses the heuristic only to find dead ends.
///
/// ```
/// use statewalk::{Budget, FnProblem, count_paths};
///
/// let moves = |&(x, y): &(u8, u8)| [('e', (x + 1, y), 1), ('s', (x, y + 1), 1)];
/// let blocks = FnProblem::new((0, 0), moves, |&corner| corner == (2, 2));
/// assert_eq!(count_paths(&blocks, &Budget::new())?, Some((4, 6)));
/// # Ok::<(), statewalk::PathsError>(())
/// ```
pub fn count_paths<P: Problem>(
    problem: &P,
    budget: &Budget,
) -> Result<Option<(P::Cost, u128)>, PathsError> {
    if !problem.shape().is_layered {
        let paths = CheapestPaths::find(problem, budget)?;
        return paths.cost().map(|cost| Ok((cost, paths.count()?))).transpose();
    }
    let counted = by_layers(problem, Limiter::new(budget));
    unless_failed(problem)?;
    let Some(Paths { cost, count }) = counted? else { return Ok(None) };
    if count == u128::MAX { Err(PathsError::Overflow) } else { Ok(Some((cost, count))) }
}

/// The cheapest paths to a state. Their count stops at the greatest.
#[derive(Clone, Copy)]
// A layer has one for each state, and a `u128` alone would pad it to 32 bytes.
#[repr(Rust, packed(4))]
struct Paths<C> {
    cost: C,
    count: u128,
}

impl<C: Cost> Paths<C> {
    #[inline(always)]
    fn joined(self, other: Self) -> Self {
        match (self.cost, other.cost) {
            (own, others) if own.is_cheaper_than(others) => self,
            (own, others) if others.is_cheaper_than(own) => other,
            (cost, _) => Self { cost, count: self.count.saturating_add(other.count) },
        }
    }
}

/// The states that one number of steps leads to.
struct Layer<P: Problem> {
    tree: Tree<P>,
    paths: Vec<Paths<P::Cost>>,
}

impl<P: Problem> Layer<P> {
    #[inline(always)]
    fn add(&mut self, problem: &P, children: &mut Vec<(P::State, Paths<P::Cost>)>) {
        let mut encoded = Vec::new();
        self.tree.encode_ahead(problem, children.iter().map(|child| &child.0), &mut encoded);
        let mut encoded = encoded.into_iter();
        for (state, paths) in children.drain(..) {
            let child = Child::new(state, None, P::Cost::ZERO, NodeId::NONE);
            match self.tree.intern_encoded(problem, child, encoded.next()) {
                (_, true) => self.paths.push(paths),
                (known, false) => {
                    self.paths[known.index()] = self.paths[known.index()].joined(paths)
                }
            }
        }
    }

    /// Makes room for a batch's children, beside the `held` bytes of the last layer.
    fn make_room(
        &mut self,
        problem: &P,
        held: usize,
        limiter: &mut Limiter,
    ) -> Result<(), StopReason> {
        let held = held + size_of_val(&self.paths[..]);
        let bytes = held + self.tree.grow(problem, 0, limiter.memory.saturating_sub(held))?;
        limiter.probe_memory(bytes, self.tree.reserved_bytes())?;
        if bytes > limiter.memory { Err(StopReason::Memory) } else { Ok(()) }
    }
}

fn by_layers<P: Problem>(
    problem: &P,
    mut limiter: Limiter,
) -> Result<Option<Paths<P::Cost>>, PathsError> {
    let empty = || Layer { tree: Tree::default(), paths: Vec::new() };
    let (mut next, start) = (empty(), Paths { cost: P::Cost::ZERO, count: 1 });
    let starts = problem.starts().into_iter().filter(|it| problem.why_unsolvable(it).is_none());
    let mut children: Vec<_> = starts.map(|state| (state, start)).collect();
    next.add(problem, &mut children);
    // Starts with one code are one start.
    next.paths.fill(start);
    let (mut cheapest, mut has_overflowed, mut moves) = (None::<Paths<P::Cost>>, false, Vec::new());
    while !next.paths.is_empty() {
        let Layer { tree, paths } = mem::replace(&mut next, empty());
        let (states, bytes) = tree.into_states();
        let held = bytes + size_of_val(&paths[..]);
        for (states, paths) in states.chunks(BATCH).zip(paths.chunks(BATCH)) {
            next.make_room(problem, held, &mut limiter).map_err(PathsError::Stopped)?;
            for (state, &paths) in states.iter().zip(paths) {
                if cheapest.is_some_and(|best| { best.cost }.is_cheaper_than(paths.cost)) {
                    continue;
                } else if problem.is_goal(state) {
                    cheapest = Some(cheapest.map_or(paths, |best| best.joined(paths)));
                } else if problem.heuristic(state).is_some() {
                    limiter.tick().map_err(PathsError::Stopped)?;
                    unless_failed(problem)?;
                    moves_into(problem, state, &mut moves);
                }
                for (_, child, step) in moves.drain(..) {
                    match { paths.cost }.checked_sum(step) {
                        _ if !is_valid(step) => return Err(SearchError::InvalidCost.into()),
                        Some(cost) => children.push((child, Paths { cost, ..paths })),
                        None => has_overflowed = true,
                    }
                }
            }
            next.add(problem, &mut children);
        }
    }
    if has_overflowed && cheapest.is_none() {
        Err(SearchError::CostOverflow.into())
    } else {
        Ok(cheapest)
    }
}
