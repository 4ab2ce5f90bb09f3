//! A problem as it is seen from the states that distances are measured from.

use std::borrow::Cow;

use super::step::Steps;
use crate::cost::Arithmetic;
use crate::problem::{Predecessors, cheapest_move};
use crate::search::Solution;
use crate::{Cost, Problem, Reversible, SolutionOf};

/// A problem, the states at distance 0, and the way in which to go from them.
pub(crate) struct Rooted<P: Problem> {
    pub problem: P,
    pub roots: Vec<P::State>,
    /// `None` to go forwards.
    pub(super) backward: Option<Predecessors<P>>,
}

impl<P: Problem> Rooted<P> {
    pub fn at_starts(problem: P) -> Self {
        Self { roots: problem.starts(), problem, backward: None }
    }

    pub(super) fn at_goals(problem: P) -> Self
    where
        P: Reversible,
    {
        let backward: Predecessors<P> = |problem, state, emit| problem.predecessors(state, emit);
        Self { roots: problem.goals(), problem, backward: Some(backward) }
    }

    pub(super) fn steps(&self) -> Steps<'_, P> {
        Steps { problem: &self.problem, backward: self.backward, cost: None }
    }

    /// The path along a way from a state to a root, in the direction of its moves.
    pub(crate) fn replay(&self, state: &P::State, mut way: Vec<P::State>) -> Option<SolutionOf<P>> {
        let Self { problem, roots, backward } = self;
        // Symmetric states share a code, so the path is replayed from the very state it begins at.
        let first = match backward {
            Some(_) => state,
            None => {
                way.reverse();
                roots.iter().find(|it| problem.borrow_code(it) == problem.borrow_code(&way[0]))?
            }
        };
        let mut path = Solution::with_capacity(way.len(), P::Cost::ZERO);
        path.push(first, None);
        for next in &way[1..] {
            let (action, next, step) = cheapest_move(problem, path.end(), next)?;
            path.cost = path.cost.saturating_sum(step);
            path.push(&next, Some(&action));
        }
        Some(path).filter(|_| !problem.has_failed())
    }
}

impl<P: Problem> Problem for Rooted<P> {
    type State = P::State;
    type Code = P::Code;
    /// Paths are replayed, so no node spends memory on one.
    type Action = ();
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn starts(&self) -> Vec<P::State> {
        self.roots.clone()
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, mut emit: impl FnMut((), P::State, P::Cost)) {
        if !self.has_failed() {
            self.steps().each(state, |next, cost| emit((), next, cost));
        }
    }

    fn encode(&self, state: &P::State) -> P::Code {
        self.problem.encode(state)
    }

    #[inline(always)]
    fn borrow_code<'s>(&self, state: &'s P::State) -> Cow<'s, P::Code> {
        self.problem.borrow_code(state)
    }

    #[inline(always)]
    fn number(&self, code: &P::Code) -> Option<usize> {
        self.problem.number(code)
    }

    #[inline(always)]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }

    #[inline(always)]
    fn has_failed(&self) -> bool {
        self.problem.has_failed()
    }
}
