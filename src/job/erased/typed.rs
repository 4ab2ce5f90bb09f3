//! A problem with its abilities, and what any problem can be asked.

use std::hash::Hash;

use super::choices::Choices;
use super::draw::{self, MarkedMap};
use super::explore::{ExploreRequest, Explored};
use super::paths::Paths;
use super::resumable::{Paused, Resumable};
use super::row::Terms;
use super::{Aim, Choice, PathAbilities, Plan, own};
use crate::lab::{self, Check, Finding, Number, Run, Trace};
use crate::problem::{Backward, each_move};
use crate::{AsProblem, Auto, Budget, EventKind, EventOf, Outcome, Problem, Search, SearchError};
use crate::{Show, ShowChoices, Stats, Strategy};

/// About the nanoseconds that a child takes without its estimate.
const CHILD: u64 = 100;
const NOT_OFFERED: SearchError = SearchError::Unsupported("this job does not offer the strategy");

/// A problem that is ready for any request. [`path`](Self::path) or
/// [`constraint`](Self::constraint) makes one.
pub struct Job(pub(in crate::job) Box<dyn Runnable>);

impl Job {
    /// Begins the job of a path problem.
    pub fn path<P: Show + 'static>(problem: P) -> Setup<P> {
        Setup { explore: Setup::walk, ..Self::informed(problem) }
    }

    /// The same for a type that is made only for heuristics other than `none`. `explore` asks for
    /// that one, so it is not compiled for this type.
    pub fn informed<P: Show + 'static>(problem: P) -> Setup<P> {
        let explore = |_: &_, _: &mut ExploreRequest<'_>| {
            Err(SearchError::Unsupported("this job cannot be explored"))
        };
        Setup { problem, abilities: PathAbilities::NONE, kind: |it| Kind::Path(it), explore }
    }

    /// The job of a constraint problem.
    pub fn constraint<C>(problem: C) -> Self
    where
        C: ShowChoices<State: Eq + Hash + Sync> + Sync + 'static,
    {
        let (problem, abilities) = (AsProblem(problem), PathAbilities::NONE);
        Setup { problem, abilities, kind: |it| Kind::Constraint(&it.0), explore: Setup::walk }.job()
    }
}

/// What only one kind of problem can be asked. The other kind compiles none of it.
pub(in crate::job) enum Kind<'a> {
    Path(&'a dyn Paths),
    Constraint(&'a dyn Choices),
}

pub(in crate::job) trait Runnable {
    fn kind(&self) -> Kind<'_>;
    fn failure(&self) -> Option<SearchError>;
    fn solve(&self, plan: &Plan<'_>) -> Result<Run, SearchError>;
    /// `held` is the memory of its heuristic's tables.
    fn begin(&self, plan: &Plan<'_>, held: usize) -> Result<Box<dyn Resumable + '_>, SearchError>;
    /// What every step costs, if they all cost the same.
    fn step_cost(&self) -> Option<Number>;
    fn check(&self, budget: &Budget) -> Check<String, String>;
    fn trace(&self, plan: &Plan<'_>, max_events: usize) -> Result<Trace, SearchError>;
    fn explore(&self, request: &mut ExploreRequest<'_>) -> Explored;
}

/// A problem with its abilities, before its type is erased.
#[must_use]
pub struct Setup<P: Problem> {
    problem: P,
    abilities: PathAbilities<P>,
    kind: fn(&P) -> Kind<'_>,
    explore: fn(&Self, &mut ExploreRequest<'_>) -> Explored,
}

impl<P: Show + 'static> Setup<P> {
    /// Gives it the abilities that the plug-in [offers](crate::job::About::path).
    pub fn with(self, abilities: &PathAbilities<P>) -> Self {
        Self { abilities: abilities.clone(), ..self }
    }

    /// The finished job.
    pub fn job(self) -> Job {
        Job(Box::new(self))
    }

    fn walk(&self, request: &mut ExploreRequest<'_>) -> Explored {
        let (problem, PathAbilities { other_form, walkers, .. }) = (&self.problem, &self.abilities);
        let threads = walkers.map(|walkers| walkers(problem, request.threads));
        let of_other = other_form.as_ref().and_then(|explore| explore(problem, request));
        of_other.unwrap_or_else(|| request.walk(problem, threads))
    }

    fn strategy(&self, plan: &Plan<'_>) -> Result<Box<dyn Strategy<P>>, SearchError> {
        let PathAbilities { parallel, own_strategies, .. } = &self.abilities;
        let named = match plan.strategy {
            Choice::Path(named) => Some(*named),
            Choice::Auto => None,
            other => return own::find(own_strategies, other).ok_or(NOT_OFFERED),
        };
        match (named, parallel) {
            (_, Some(parallel)) if plan.threads > 1 => {
                Ok(parallel(named, self.auto(plan), plan.threads))
            }
            (_, None) if plan.threads > 1 => Err(SearchError::Unsupported(
                "this problem is not set up for threads: a path problem's author adds `.parallel()`",
            )),
            (Some(named), _) if named.needs_reversible() => Ok(Box::new(self.backward()?)),
            (Some(named), _) => Ok(match named.advised(self.abilities.advisor) {
                Some(advised) => Box::new(advised),
                None => Box::new(named),
            }),
            (None, _) => Ok(Box::new(self.auto(plan))),
        }
    }

    fn backward(&self) -> Result<Backward<P>, SearchError> {
        let PathAbilities { backward, pieces, .. } = &self.abilities;
        let by_pieces = || pieces.map_or(Ok(None), |it| it.1.backward(&self.problem));
        backward.map_or_else(by_pieces, |it| Ok(Some(it)))?.ok_or(SearchError::Unsupported(
            "bidirectional search needs predecessors, or an undirected shape and listed goals",
        ))
    }

    fn terms(&self, lists_states: bool) -> Terms<P> {
        Terms { rewards: self.abilities.rewards, lists_states }
    }

    pub(in crate::job) fn begin_sendable(
        self,
        plan: &Plan<'_>,
    ) -> Result<Box<dyn Resumable + Send>, SearchError>
    where
        P: Problem<State: Send, Code: Send, Action: Send> + Send,
    {
        let terms = self.terms(plan.lists_states);
        let search = match *plan.strategy {
            Choice::Auto => Search::sendable(self.auto(plan), self.problem),
            Choice::Path(named) if named.needs_reversible() => {
                Search::sendable(self.backward()?, self.problem)
            }
            Choice::Path(named) => match named.advised(self.abilities.advisor) {
                Some(advised) => Search::sendable(advised, self.problem),
                None => Search::sendable(named, self.problem),
            },
            _ => return Err(NOT_OFFERED),
        };
        let search = plan.limits.bound(search, plan.strategy.is_informed())?;
        Ok(Box::new(Paused { search, terms, held: 0 }))
    }

    fn auto(&self, plan: &Plan<'_>) -> Auto<P> {
        let (PathAbilities { backward, pieces, edition, .. }, mut auto) =
            (&self.abilities, Auto::new());
        auto.backward = *backward;
        if let Some(((_, deriving), tables)) = pieces.zip(plan.tables.as_ref()) {
            (auto.deriving, auto.ladder) = (Some(deriving), tables.ladder(*edition));
        }
        auto
    }
}

impl<P: Show + 'static> Runnable for Setup<P> {
    fn kind(&self) -> Kind<'_> {
        (self.kind)(&self.problem)
    }

    fn failure(&self) -> Option<SearchError> {
        self.terms(false).failure(&self.problem)
    }

    fn solve(&self, plan: &Plan<'_>) -> Result<Run, SearchError> {
        let (problem, strategy, budget) =
            (&self.problem, self.strategy(plan)?, &plan.limits.budget);
        let mut search = plan.limits.search(&*strategy, problem)?;
        let mut map = plan.draws.then(|| problem.map()).flatten().map(MarkedMap::new);
        let mut is_cut_short = false;
        let mut report = match plan.aim {
            Aim::Trial(enough) => {
                let effort = self.abilities.effort.map_or(0, |effort| effort(problem));
                let work = |it: &Stats| {
                    it.evaluated.saturating_mul(effort).saturating_add(it.generated * CHILD)
                };
                is_cut_short = search.run_until(budget, &|stats| work(stats) >= enough)?;
                search.report()
            }
            Aim::First => search.run_to_first(budget).map(|()| search.report())?,
            Aim::Verdict => match &mut map {
                Some(map) => search.observe(budget, |event: EventOf<P>| {
                    if event.kind == EventKind::Expand {
                        map.mark(problem.picture(&event.state), '+');
                    }
                })?,
                None => search.run(budget)?,
            },
        };
        drop(search);
        if let Some(shorten) = self.abilities.shorten.filter(|_| plan.shortens)
            && let Outcome::Solved(best) | Outcome::Stopped { best: Some(best), .. } =
                &mut report.outcome
        {
            *best = shorten(problem, best);
        }
        let drawing = plan.draws.then(|| draw::solution(problem, map, report.solution())).flatten();
        Ok(Run { drawing, is_cut_short, ..self.terms(plan.lists_states).run(problem, &report) })
    }

    fn begin(&self, plan: &Plan<'_>, held: usize) -> Result<Box<dyn Resumable + '_>, SearchError> {
        let search = plan.limits.search(&*self.strategy(plan)?, &self.problem)?;
        Ok(Box::new(Paused { search, terms: self.terms(plan.lists_states), held }))
    }

    fn step_cost(&self) -> Option<Number> {
        let (problem, mut step) = (&self.problem, Number::Whole(1));
        for start in &problem.starts() {
            each_move(problem, start, &mut |_, _, cost| {
                step = Number::of(cost, problem.cost_unit())
            });
        }
        problem.shape().has_equal_steps.then_some(step)
    }

    fn check(&self, budget: &Budget) -> Check<String, String> {
        let (problem, backward) = (&self.problem, self.abilities.backward);
        if let Some(terms) = self.abilities.rewards {
            return (terms.check)(problem, budget);
        }
        let check = lab::check_with(problem, budget, backward, problem.cost_unit());
        // Pieces that make no sense are refused when their heuristic is prepared.
        let of_pieces = self.abilities.pieces.and_then(|(check, _)| check(problem, budget).ok());
        let mut shown: Vec<Finding<String, String>> = Vec::new();
        for finding in check.findings.iter().chain(of_pieces.iter().flatten()) {
            if shown.iter().all(|known| known.kind != finding.kind) {
                shown.push(Finding {
                    kind: finding.kind,
                    state: problem.show_reached(&finding.state, &|| finding.path.clone()),
                    path: finding.path.iter().map(|action| problem.show_action(action)).collect(),
                    other: finding.other.as_ref().map(|other| problem.show_state(other)),
                    detail: finding.detail.clone(),
                });
            }
        }
        check.with(shown)
    }

    fn trace(&self, plan: &Plan<'_>, max_events: usize) -> Result<Trace, SearchError> {
        let (problem, strategy) = (&self.problem, self.strategy(plan)?);
        let goals = self.abilities.backward.map(|backward| (backward.goals)(problem));
        let mut trace = Trace::of(&*strategy, problem, &plan.limits, max_events)?;
        if let Some(terms) = self.abilities.rewards {
            trace = (terms.trace)(problem, trace);
        }
        Ok(trace.with_goals(problem, &goals.unwrap_or_default()))
    }

    fn explore(&self, request: &mut ExploreRequest<'_>) -> Explored {
        (self.explore)(self, request)
    }
}
