//! A problem with its types erased, so that the commands need not be generic.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::draw::Drawing;
use crate::constraint::{Backtracking, Counter, Solutions};
use crate::lab::{self, Backward, Check, Exploration, Finding, Limits, Number, Run, Status, Trace};
use crate::{
    AllCheapest, AsProblem, Budget, EventKind, IdaStar, NamedStrategy, Problem, Reversible, Search,
};
use crate::{SearchError, Show, ShowChoices, Solution, SolutionOf, Strategy};

/// A problem that is ready for any command.
pub struct Job(pub(super) Box<dyn Runnable>);

/// A problem, and the further traits that the kit may use on it.
pub struct Setup<P: Problem> {
    problem: P,
    abilities: Abilities<P>,
}

/// Rust cannot detect that a type has a further trait, so each is recorded where its bound is known.
pub(super) struct Abilities<P: Problem> {
    pub backward: Option<fn() -> BothWays<P>>,
    pub parallel: Option<OnThreads<P>>,
    pub constraint: Option<Constraint<P>>,
}

pub(super) struct Constraint<P: Problem> {
    enumerate: fn(&P, &Budget, EachPath<'_, P>) -> Run,
    counter: for<'p> fn(&'p P) -> Box<dyn Counter + Sync + 'p>,
}

type BothWays<P> = (Box<dyn Strategy<P>>, Backward<P>);
type OnThreads<P> = fn(IdaStar, usize) -> Box<dyn Strategy<P>>;
type EachPath<'a, P> = &'a mut dyn FnMut(&SolutionOf<P>, Run) -> ControlFlow<()>;

impl<P: Problem> Clone for Constraint<P> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<P: Problem> Clone for Abilities<P> {
    fn clone(&self) -> Self {
        Self { constraint: self.constraint.clone(), ..*self }
    }
}

impl<P: Show + 'static> Abilities<P> {
    pub const NONE: Self = Self { backward: None, parallel: None, constraint: None };

    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { backward: Some(|| (Box::new(crate::Bidirectional), Backward::new())), ..self }
    }

    pub fn parallel(self) -> Self
    where
        P: Problem<State: Send, Code: Send, Action: Send> + Sync,
    {
        Self { parallel: Some(|serial, threads| Box::new(serial.threads(threads))), ..self }
    }

    pub fn job(&self, problem: P) -> Job {
        Job(Box::new(Setup { problem, abilities: self.clone() }))
    }
}

impl<P: Show + 'static> Setup<P> {
    /// Adds bidirectional search, and the check of predecessors.
    #[must_use]
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { abilities: self.abilities.reversible(), ..self }
    }

    /// Adds IDA* on several threads.
    #[must_use]
    pub fn parallel(self) -> Self
    where
        P: Problem<State: Send, Code: Send, Action: Send> + Sync,
    {
        Self { abilities: self.abilities.parallel(), ..self }
    }

    /// The finished job.
    pub fn job(self) -> Job {
        Job(Box::new(self))
    }
}

impl Job {
    /// Begins the job of a path problem.
    pub fn path<P: Show + 'static>(problem: P) -> Setup<P> {
        Setup { problem, abilities: Abilities::NONE }
    }

    /// The job of a constraint problem. Counting shares it between threads.
    pub fn constraint<C>(problem: C) -> Self
    where
        C: ShowChoices<State: Eq + Hash + Sync> + Sync + 'static,
    {
        let constraint = Constraint {
            enumerate: enumerate::<C>,
            counter: |problem| Box::new(Backtracking::new(&problem.0)),
        };
        Abilities { constraint: Some(constraint), ..Abilities::NONE }.job(AsProblem(problem))
    }
}

fn enumerate<C: ShowChoices<State: Eq + Hash>>(
    problem: &AsProblem<C>,
    budget: &Budget,
    each: EachPath<'_, AsProblem<C>>,
) -> Run {
    let (mut solutions, cost) =
        (Solutions::new(&problem.0).within(budget), problem.0.remaining(&problem.0.start()));
    let run = |status: Status, reason: Option<String>, stats| {
        Run::unsolved("dfs".to_owned(), status, reason, stats)
    };
    while let Some(found) = solutions.next() {
        // Only the end is kept, and only the end is shown.
        let solution = Solution { states: vec![found.state], actions: found.choices, cost };
        if each(&solution, run(Status::Solved, None, solutions.stats())).is_break() {
            break;
        }
    }
    match solutions.stop_reason() {
        Some(reason) => run(Status::Stopped, Some(reason.to_string()), solutions.stats()),
        None => run(
            Status::Unsolvable,
            Some("no choices complete it: the search ran out of them".to_owned()),
            solutions.stats(),
        ),
    }
}

/// How to search.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub strategy: NamedStrategy,
    pub limits: &'a Limits,
    pub threads: usize,
    pub draws: bool,
}

/// A run, and its drawing if one was asked for.
pub(super) type Drawn = (Run, Option<String>);

pub(super) trait Runnable {
    fn solve(&self, plan: Plan<'_>) -> Result<Drawn, SearchError>;
    /// Gives `each` every cheapest solution until it breaks. Returns how the search stood then; if
    /// that is not "stopped" and there were solutions, they were all given.
    fn solve_all(
        &self,
        plan: Plan<'_>,
        each: &mut dyn FnMut(Drawn) -> ControlFlow<()>,
    ) -> Result<Run, SearchError>;
    fn counter(&self) -> Option<Box<dyn Counter + Sync + '_>>;
    fn check(&self, budget: &Budget) -> Check<String, String>;
    fn explore(&self, limits: &Limits) -> Result<Exploration, SearchError>;
    fn trace(&self, plan: Plan<'_>, max_events: usize) -> Result<Trace, SearchError>;
}

impl<P: Show> Setup<P> {
    fn strategy(&self, plan: Plan<'_>) -> Result<Box<dyn Strategy<P>>, SearchError> {
        match (
            plan.threads,
            plan.strategy.as_ida_star(),
            self.abilities.parallel,
            self.abilities.backward,
        ) {
            (1, .., Some(backward)) if plan.strategy.needs_reversible() => Ok(backward().0),
            (1, ..) => Ok(Box::new(plan.strategy)),
            (threads, Some(serial), Some(parallel), _) => Ok(parallel(serial, threads)),
            (_, Some(_), None, _) => Err(SearchError::Unsupported(
                "this problem is not set up for threads: a path problem's author adds `.parallel()`",
            )),
            (_, None, ..) => Err(SearchError::Unsupported(
                "only ida-star can search one instance on several threads",
            )),
        }
    }
}

impl<P: Show> Runnable for Setup<P> {
    fn solve(&self, plan: Plan<'_>) -> Result<Drawn, SearchError> {
        let (problem, strategy) = (&self.problem, self.strategy(plan)?);
        let mut search = plan.limits.search(&strategy, problem)?;
        let mut drawing = plan.draws.then(|| Drawing::new(problem));
        let report = match drawing.as_mut().filter(|drawing| drawing.has_map()) {
            Some(drawing) => search.observe(&plan.limits.budget, |event| {
                if event.kind == EventKind::Expand {
                    drawing.mark_expanded(&event.state);
                }
            }),
            None => search.run(&plan.limits.budget),
        }?;
        drop(search);
        Ok((
            Run::of_report(strategy.name(), problem, &report),
            drawing.and_then(|drawing| drawing.finish(report.solution())),
        ))
    }

    fn solve_all(
        &self,
        plan: Plan<'_>,
        each: &mut dyn FnMut(Drawn) -> ControlFlow<()>,
    ) -> Result<Run, SearchError> {
        let (problem, name) = (&self.problem, plan.strategy.to_string());
        let mut give = |solution: &SolutionOf<P>, run: Run| {
            let drawing =
                plan.draws.then(|| Drawing::new(problem).finish(Some(solution))).flatten();
            each((run.with_solution(problem, solution), drawing))
        };
        if let Some(constraint) = &self.abilities.constraint {
            return Ok((constraint.enumerate)(problem, &plan.limits.budget, &mut give));
        }
        let mut search: Search<'_, P> = plan.limits.search(&AllCheapest, problem)?;
        for found in search.solutions(&plan.limits.budget) {
            let found = found?;
            let lower_bound = Some(Number::of(found.lower_bound, problem.cost_unit()));
            let run = Run {
                lower_bound,
                optimal: found.optimal,
                ..Run::unsolved(name.clone(), Status::Solved, None, found.stats)
            };
            if give(&found.solution, run).is_break() {
                break;
            }
        }
        Ok(Run::of_report(name, problem, &search.report()))
    }

    fn counter(&self) -> Option<Box<dyn Counter + Sync + '_>> {
        self.abilities.constraint.as_ref().map(|constraint| (constraint.counter)(&self.problem))
    }

    fn check(&self, budget: &Budget) -> Check<String, String> {
        let problem = &self.problem;
        let check = lab::check_with(
            problem,
            budget,
            self.abilities.backward.map(|backward| backward().1),
            problem.cost_unit(),
        );
        let show = |finding: Finding<P::State, P::Action>| Finding {
            kind: finding.kind,
            state: problem.show_reached(&finding.state, &|| finding.path.clone()),
            path: finding.path.iter().map(|action| problem.show_action(action)).collect(),
            other: finding.other.map(|other| problem.show_state(&other)),
            detail: finding.detail,
        };
        let Check { states, stop_reason, admissible, consistent, informedness, findings } = check;
        Check {
            states,
            stop_reason,
            admissible,
            consistent,
            informedness,
            findings: findings.into_iter().map(show).collect(),
        }
    }

    fn trace(&self, plan: Plan<'_>, max_events: usize) -> Result<Trace, SearchError> {
        Trace::record_at_most(max_events, self.strategy(plan)?, &self.problem, plan.limits.clone())
    }

    fn explore(&self, limits: &Limits) -> Result<Exploration, SearchError> {
        lab::explore(&self.problem, limits.clone())
    }
}
