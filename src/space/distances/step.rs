//! One step of a walk through a space, and what may interrupt the walk.

use super::cells::Cells;
use crate::cost::{is_same, is_valid};
use crate::problem::Predecessors;
use crate::space::error::unless_failed;
use crate::{Problem, SearchError, StopReason};

const UNEQUAL: SearchError =
    SearchError::BrokenContract("its shape says that all steps cost the same, and they do not");
pub(super) const MISNUMBERED: SearchError =
    SearchError::BrokenContract("`number`, `numbers` and `state_of` disagree");

/// The steps that lead away from the roots. It holds no state, so threads can share it.
pub(super) struct Steps<'p, P: Problem> {
    pub problem: &'p P,
    /// `None` to go forwards.
    pub backward: Option<Predecessors<P>>,
    /// What every step must cost, unless steps are only counted.
    pub cost: Option<P::Cost>,
}

impl<P: Problem> Steps<'_, P> {
    #[inline(always)]
    pub fn each(&self, state: &P::State, mut emit: impl FnMut(P::State, P::Cost)) {
        match self.backward {
            None => self.problem.successors(state, |_, next, cost| emit(next, cost)),
            Some(predecessors) => predecessors(self.problem, state, &mut emit),
        }
    }

    /// Appends the states one step on, with the steps' costs.
    #[inline(never)]
    pub fn append(&self, state: &P::State, steps: &mut Vec<(P::State, P::Cost)>) {
        self.each(state, |next, cost| steps.push((next, cost)));
    }

    /// Most neighbours have been seen before, and are dropped as they are made.
    #[inline(never)]
    pub fn append_unseen(
        &self,
        state: &P::State,
        seen: &Cells,
        unseen: &mut Vec<P::State>,
    ) -> Result<(), Interruption> {
        let mut verdict = Ok(());
        self.each(state, |next, cost| {
            if let Err(unequal) = self.verify(cost) {
                verdict = Err(unequal);
            }
            if !number(self.problem, &next).is_some_and(|number| seen.has_bit(number)) {
                unseen.push(next);
            }
        });
        Ok(unless_failed(self.problem).and(verdict)?)
    }

    /// Appends the numbers of the neighbours of the states with these numbers.
    #[inline(never)]
    pub fn append_numbers(&self, from: &[usize], to: &mut Vec<usize>) -> Result<(), Interruption> {
        let mut steps = Vec::new();
        for &from in from {
            self.append(&self.problem.state_of(from).ok_or(MISNUMBERED)?, &mut steps);
            unless_failed(self.problem)?;
            for (next, cost) in steps.drain(..) {
                self.verify(cost)?;
                to.push(number(self.problem, &next).ok_or(MISNUMBERED)?);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn verify(&self, cost: P::Cost) -> Result<(), SearchError> {
        match self.cost {
            Some(step) if step != cost && !(is_valid(cost) && is_same(step, cost)) => Err(UNEQUAL),
            _ => Ok(()),
        }
    }
}

#[inline(always)]
pub(super) fn number<P: Problem>(problem: &P, state: &P::State) -> Option<usize> {
    problem.number(&problem.borrow_code(state))
}

/// Why a walk ends before its last layer.
#[derive(Clone, Copy)]
pub(super) enum Interruption {
    Stopped(StopReason),
    Failed(SearchError),
    /// Cells for this many states would pay.
    Dense(usize),
    /// A state has no number, or one far beyond the rest.
    Sparse,
}

impl From<StopReason> for Interruption {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl From<SearchError> for Interruption {
    fn from(error: SearchError) -> Self {
        Self::Failed(error)
    }
}
