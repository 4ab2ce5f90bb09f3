//! How a search calls its problem: for the moves from a state, and for an estimate.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::Problem;

/// A move from the node being expanded, and its cost.
pub(crate) type Successor<P> =
    (Option<<P as Problem>::Action>, <P as Problem>::State, <P as Problem>::Cost);

/// The one call of `successors` that nearly every strategy shares, so that it is compiled once,
/// and its frame is off the stack before a search goes deeper.
#[inline(never)]
pub(crate) fn collect<P: Problem>(
    problem: &P,
    state: &P::State,
    last: Option<&P::Action>,
    keeps_table: bool,
    successors: &mut VecDeque<Successor<P>>,
) {
    problem.successors_where(
        state,
        follows(problem, last, keeps_table),
        #[inline(always)]
        |action, next, step| successors.push_back((Some(action), next, step)),
    );
}

/// Whether a move may follow the last one.
#[inline(always)]
pub(super) fn follows<P: Problem>(
    problem: &P,
    last: Option<&P::Action>,
    keeps_table: bool,
) -> impl Fn(&P::Action) -> bool {
    #[inline(always)]
    move |next| {
        !last.is_some_and(|last| {
            problem.undoes(last, next) || (problem.is_redundant(last, next) && !keeps_table)
        })
    }
}

/// A heuristic in place of the problem's own.
pub(crate) trait Guide<P: Problem>: Send + Sync {
    fn estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost>;
}

#[inline(always)]
pub(crate) fn heuristic<P: Problem>(
    problem: &P,
    guide: &Option<Arc<dyn Guide<P>>>,
    state: &P::State,
) -> Option<P::Cost> {
    match guide {
        None => problem.heuristic(state),
        Some(guide) => guide.estimate(problem, state),
    }
}
