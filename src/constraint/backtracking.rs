//! The counter that works for any constraint problem.

use std::collections::VecDeque;

use super::{ConstraintProblem, Counter, UnitCounter};

/// The top of the tree is expanded until it has this many subtrees, or this many expansions.
/// Stored checkpoints and shards depend on it: another number needs another `split` name.
const SUBTREES: usize = 1 << 13;

/// States are taken this many at a time, so that none waits for the one before it to be expanded.
const BATCH: usize = 16;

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
        let (mut pending, mut batch) = (Vec::new(), Vec::new());
        Box::new(move |unit, work| {
            let Some(subtree) =
                (unit as usize).checked_sub(1).and_then(|index| self.subtrees.get(index))
            else {
                return (0..self.expanded_above).try_for_each(|_| work.expand(1));
            };
            pending.clear();
            pending.push(subtree.clone());
            while !pending.is_empty() {
                batch.extend(pending.drain(pending.len().saturating_sub(BATCH)..));
                for state in batch.drain(..) {
                    if self.problem.remaining(&state) == 0 {
                        work.found(1)?;
                    } else {
                        work.expand(1)?;
                        self.problem.choices(&state, |_, next| pending.push(next));
                    }
                }
            }
            Ok(())
        })
    }
}
