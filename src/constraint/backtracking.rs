//! The counter that works for any constraint problem.

use std::collections::VecDeque;

use super::{ConstraintProblem, Counter, UnitCounter, Work};
use crate::StopReason;

/// The top of the tree is expanded until it has this many subtrees, or this many expansions.
/// Stored checkpoints and shards depend on it: another number needs another `split` name.
const SUBTREES: usize = 1 << 13;

/// Counts any [`ConstraintProblem`] by depth-first search. There is no table: two sequences of
/// choices that reach equal states both count.
pub struct Backtracking<'a, C: ConstraintProblem> {
    problem: &'a C,
    subtrees: Vec<C::State>,
    expanded_above: u64,
}

impl<'a, C: ConstraintProblem> Backtracking<'a, C> {
    /// Splits the problem into subtrees, breadth first.
    pub fn new(problem: &'a C) -> Self {
        let (mut queue, mut subtrees, mut expanded) =
            (VecDeque::from([problem.start()]), Vec::new(), 0);
        while queue.len() + subtrees.len() < SUBTREES
            && expanded < SUBTREES
            && let Some(state) = queue.pop_front()
        {
            if problem.remaining(&state) == 0 {
                subtrees.push(state);
            } else {
                expanded += 1;
                problem.choices(&state, |_, next| queue.push_back(next));
            }
        }
        subtrees.extend(queue);
        Self { problem, subtrees, expanded_above: expanded as u64 }
    }
}

impl<C: ConstraintProblem> Counter for Backtracking<'_, C> {
    fn split(&self) -> String {
        "breadth-first-1".to_owned()
    }

    /// Unit 0 stands for the top of the tree, and pays for it.
    fn units(&self) -> u64 {
        1 + self.subtrees.len() as u64
    }

    fn worker(&self) -> UnitCounter<'_> {
        let mut pending = Vec::new();
        Box::new(move |unit, work| {
            let Some(subtree) =
                (unit as usize).checked_sub(1).and_then(|index| self.subtrees.get(index))
            else {
                return (0..self.expanded_above).try_for_each(|_| work.expand(1));
            };
            let mut walk = Walk { pending: &mut pending, work, result: Ok(()) };
            walk.visit(self.problem, subtree, Walk::<C>::LEVELS);
            walk.result
        })
    }
}

/// Recursion to a small fixed depth. Below it `pending` is the stack, so a tree of any depth is safe.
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
            self.take(problem, &state, |walk, child| walk.pending.push(child));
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
