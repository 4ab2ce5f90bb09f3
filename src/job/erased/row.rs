//! A problem's reports and states, as text and numbers.

use crate::lab::{Check, Number, Run, Trace, Words};
use crate::{Budget, Outcome, Problem, ReportOf, SearchError, Show, SolutionOf};

/// How a search's results are put.
pub(super) struct Terms<P: Show> {
    pub rewards: Option<OwnTerms<P>>,
    pub lists_states: bool,
}

impl<P: Show> Terms<P> {
    pub fn run(&self, problem: &P, report: &ReportOf<P>) -> Run {
        let of_report = self.rewards.map_or(Run::of_report as fn(&_, &_) -> _, |terms| terms.run);
        let mut run = of_report(problem, report);
        run.states = report.solution().and_then(|path| self.states(problem, path));
        if let Outcome::Stopped { closest: Some(path), .. } = &report.outcome
            && self.rewards.is_none()
            && let states @ Some(_) = self.states(problem, path)
        {
            let closest = Run::default().with_solution(problem, path);
            run.closest = Some(Box::new(Run { states, ..closest }));
        }
        run
    }

    #[inline(never)]
    pub fn states(&self, problem: &P, path: &SolutionOf<P>) -> Option<Words> {
        let mut shown = self.lists_states.then(Words::default)?;
        // With rewards, the last move only stops.
        for step in 0..path.states.len() - usize::from(self.rewards.is_some()) {
            let state = &path.states[step];
            shown.push(&match self.rewards {
                Some(terms) => (terms.state)(problem, state).0,
                None => problem.show_reached(state, &|| path.actions[..step].to_vec()),
            });
        }
        Some(shown)
    }

    pub fn failure(&self, problem: &P) -> Option<SearchError> {
        let own = self.rewards.and_then(|terms| (terms.fault)(problem));
        own.or(problem.has_failed().then_some(SearchError::ProblemFailed))
    }
}

/// What a problem with rewards says in its own terms.
pub(in crate::job) struct OwnTerms<P: Problem> {
    pub run: fn(&P, &ReportOf<P>) -> Run,
    pub check: fn(&P, &Budget) -> Check<String, String>,
    pub trace: fn(&P, Trace) -> Trace,
    /// The problem's own state, and what was gained on the way to it.
    pub state: fn(&P, &P::State) -> (String, Number),
    pub fault: fn(&P) -> Option<SearchError>,
}

impl<P: Problem> Clone for OwnTerms<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for OwnTerms<P> {}
