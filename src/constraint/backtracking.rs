//! The counter that works for any constraint problem.

use std::collections::VecDeque;
use std::convert::Infallible;

use super::{ConstraintProblem, Counter, UnitCounter, Work};
use crate::search::Limiter;
use crate::{Budget, StopReason};

/// The top of the tree is expanded until it has this many subtrees, or this many expansions.
/// Stored checkpoints and shards depend on it: another number needs another `split` name.
const SUBTREES: usize = 1 << 13;
/// Large states are divided into fewer subtrees, which together hold about this much.
const MOST_BYTES: usize = 32 << 20;

/// Counts any [`ConstraintProblem`] by depth-first search. There is no table: two sequences of
/// choices that reach equal states both count.
pub struct Backtracking<'a, C: ConstraintProblem> {
    problem: &'a C,
    subtrees: Vec<C::State>,
    expanded_above: u64,
}

impl<'a, C: ConstraintProblem> Backtracking<'a, C> {
    /// Splits the problem into subtrees, breadth first. That takes up to 8,192 calls of `choices`.
    pub fn new(problem: &'a C) -> Self {
        let Ok(counter) = Self::split_while(problem, || Ok::<_, Infallible>(()));
        counter
    }

    /// [`new`](Self::new), unless the budget's time runs out or its token is cancelled first.
    pub fn within(problem: &'a C, budget: &Budget) -> Result<Self, StopReason> {
        // The expansions are paid for by unit 0, so that only one shard does.
        let mut limiter = Limiter::new(budget).clock();
        Self::split_while(problem, || limiter.tick())
    }

    /// The states at which the work is divided. Unit `i + 1` counts the solutions under state `i`.
    pub fn subtrees(&self) -> &[C::State] {
        &self.subtrees
    }

    fn split_while<E>(problem: &'a C, mut poll: impl FnMut() -> Result<(), E>) -> Result<Self, E> {
        let start = problem.start();
        // A fingerprint names the split, so that it is free to differ from the usual one.
        let most = match problem.fingerprint(&start) {
            Some(_) => (MOST_BYTES / problem.heap_bytes(&start).max(1)).clamp(2, SUBTREES),
            None => SUBTREES,
        };
        let (mut queue, mut subtrees, mut expanded) = (VecDeque::from([start]), Vec::new(), 0);
        while queue.len() + subtrees.len() < most
            && expanded < SUBTREES
            && let Some(state) = queue.pop_front()
        {
            if problem.remaining(&state) == 0 {
                subtrees.push(state);
            } else {
                poll()?;
                expanded += 1;
                problem.choices(&state, |_, next| queue.push_back(next));
            }
        }
        subtrees.extend(queue);
        Ok(Self { problem, subtrees, expanded_above: expanded as u64 })
    }
}

impl<C: ConstraintProblem> Counter for Backtracking<'_, C> {
    fn split(&self) -> String {
        let fingerprints = self.subtrees.iter().map(|state| self.problem.fingerprint(state));
        match fingerprints.collect::<Option<Vec<u64>>>().filter(|all| !all.is_empty()) {
            Some(all) => format!("breadth-first-1-{:016x}", super::digest(all)),
            None => "breadth-first-1".to_owned(),
        }
    }

    /// Unit 0 stands for the top of the tree, and pays for it.
    fn units(&self) -> u64 {
        1 + self.subtrees.len() as u64
    }

    fn worker(&self) -> UnitCounter<'_> {
        let (mut pending, is_reentrant) = (Vec::new(), self.problem.shape().is_reentrant);
        Box::new(move |unit, work| {
            let Some(subtree) = self.subtrees.get((unit as usize).wrapping_sub(1)) else {
                return (0..self.expanded_above).try_for_each(|_| work.expand(1));
            };
            let mut walk = Walk { pending: &mut pending, work, result: Ok(()) };
            match is_reentrant {
                true => walk.visit(self.problem, subtree, Walk::<C>::LEVELS),
                false => walk.visit_on_the_heap(self.problem, subtree.clone()),
            }
            walk.result
        })
    }
}

/// Depth-first search with `pending` as its stack, so a tree of any depth is safe. A problem that may
/// be re-entered is searched by recursion instead, which is faster, down to a small fixed depth.
struct Walk<'a, 'w, C: ConstraintProblem> {
    pending: &'a mut Vec<C::State>,
    work: &'a mut Work<'w>,
    result: Result<(), StopReason>,
}

impl<C: ConstraintProblem> Walk<'_, '_, C> {
    /// As many as take about 64 KiB of the thread's stack.
    const LEVELS: usize = 65_536 / (512 + 8 * size_of::<C::State>());

    /// Most nodes are dead ends, for which a call would be most of the cost. So each call covers
    /// two levels.
    #[inline(never)]
    fn visit(&mut self, problem: &C, state: &C::State, levels: usize) {
        self.take(problem, state, |walk, child| {
            walk.take(problem, &child, |walk, grandchild| match levels {
                ..2 => walk.visit_on_the_heap(problem, grandchild),
                _ => walk.visit(problem, &grandchild, levels - 2),
            });
        });
    }

    /// Finishes a subtree at once. Putting it off would hold a whole layer of the tree in memory.
    #[inline(never)]
    fn visit_on_the_heap(&mut self, problem: &C, state: C::State) {
        self.pending.push(state);
        while let Some(state) = self.pending.pop() {
            let first_child = self.pending.len();
            self.take(problem, &state, |walk, child| walk.pending.push(child));
            // The first choice is often the likeliest, which matters to a count with a limit.
            self.pending[first_child..].reverse();
        }
    }

    /// Counts a solution, or passes on each of a state's children.
    #[inline(always)]
    fn take(&mut self, problem: &C, state: &C::State, mut each: impl FnMut(&mut Self, C::State)) {
        if problem.remaining(state) == 0 {
            self.result = self.result.and_then(|()| self.work.found(1));
        } else if let Err(reason) = self.work.expand(1) {
            self.result = self.result.and(Err(reason));
        } else {
            problem.choices(state, |_, next| each(self, next));
        }
    }
}
