//! A search that can pause, with the problem's types gone.

use std::borrow::Borrow;

use super::row::Terms;
use crate::lab::{Number, Run};
use crate::search::{Algorithm, Limiter};
use crate::{Budget, Event, EventOf, Search, SearchError, Show};

/// An [`Event`] as text and numbers. With rewards, `g` is what has been gained, and there is no `h`.
pub type ShownEvent = Event<String, String, Number>;

/// A search that keeps its frontier between runs. [`Session::with_search`](crate::job::Session::with_search) lends one.
pub trait Resumable {
    /// Goes on until there is a verdict or the budget is spent.
    fn run(&mut self, budget: &Budget) -> Result<(), SearchError>;

    /// Makes one expansion, and gives its events. There are none once it has ended or the budget is spent.
    fn step(&mut self, budget: &Budget) -> Result<Vec<ShownEvent>, SearchError>;

    /// How it stands. [`Configuration::label`](crate::job::Configuration::label) gives the run its names.
    fn report(&self) -> Result<Run, SearchError>;
}

pub(super) struct Paused<'a, P: Show, A: ?Sized, H> {
    pub search: Search<'a, P, A, H>,
    pub terms: Terms<P>,
    /// The memory of the heuristic's tables.
    pub held: usize,
}

impl<P: Show, A: Algorithm<P> + ?Sized, H: Borrow<P>> Resumable for Paused<'_, P, A, H> {
    fn run(&mut self, budget: &Budget) -> Result<(), SearchError> {
        let ran = self.search.advance(&mut limiter(budget, self.held), None, false);
        self.unless_failed(ran)
    }

    fn step(&mut self, budget: &Budget) -> Result<Vec<ShownEvent>, SearchError> {
        let (mut limiter, mut events, mut goes_on) =
            (limiter(budget, self.held), Vec::new(), Ok(true));
        while events.is_empty() && goes_on == Ok(true) {
            goes_on = self.search.step(&mut limiter, &mut |event| events.push(event));
        }
        let mut shown = Vec::new();
        for event in &events {
            shown.push(self.shown(event));
        }
        self.unless_failed(goes_on.map(drop)).map(|()| shown)
    }

    fn report(&self) -> Result<Run, SearchError> {
        let run = self.terms.run(self.search.problem(), &self.search.report());
        self.unless_failed(Ok(())).map(|()| run)
    }
}

fn limiter(budget: &Budget, held: usize) -> Limiter {
    let memory = budget.memory.map(|all| all.saturating_sub(held));
    Limiter::new(&Budget { memory, ..budget.clone() })
}

impl<P: Show, A: Algorithm<P> + ?Sized, H: Borrow<P>> Paused<'_, P, A, H> {
    fn unless_failed(&self, result: Result<(), SearchError>) -> Result<(), SearchError> {
        self.terms.failure(self.search.problem()).map_or(result, Err)
    }

    fn shown(&self, event: &EventOf<P>) -> ShownEvent {
        let problem = self.search.problem();
        let number = |cost| Number::of(cost, problem.cost_unit());
        let ((state, g), h) = match self.terms.rewards {
            Some(terms) => ((terms.state)(problem, &event.state), None),
            None => ((problem.show_state(&event.state), number(event.g)), event.h.map(number)),
        };
        let action = event.action.as_ref().map(|action| problem.show_action(action));
        let Event { kind, id, parent, threshold, beaten_by, backward, .. } = *event;
        Event { kind, id, parent, state, action, g, h, threshold, beaten_by, backward }
    }
}
