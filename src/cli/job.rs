//! A problem with its types erased, so that the commands need not be generic.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::draw::Drawing;
use super::own::{OwnStrategy, PathStrategy};
use super::space::{Space, Tour};
use super::verdict::{Failure, Verdict};
use crate::constraint::{Backtracking, Counter, Solutions};
use crate::cost::is_same;
use crate::derived::{self, DeriveError, Pieces};
use crate::lab::{self, Backward, Check, Finding, Limits, Number, Run, Status, Trace};
use crate::space::Threads;
use crate::{AllCheapest, AsProblem, Budget, Caveat, CheapestPaths, EventKind, IdaStar};
use crate::{LooplessPaths, PathsError, Problem, Reversible, Search, SearchError};
use crate::{Show, ShowChoices, Solution, SolutionOf, StopReason, Strategy};

/// A problem that is ready for any command.
pub struct Job {
    pub(super) runnable: Box<dyn Runnable>,
    /// This run's share of the memory that its tables take.
    pub(super) held: usize,
}

/// A problem, and the further traits that the kit may use on it.
pub struct Setup<P: Problem> {
    problem: P,
    abilities: Abilities<P>,
    /// `None` for a constraint problem, so that none of that is compiled for it.
    as_paths: Option<fn(&Self) -> &dyn Paths>,
    other_form: Option<Convert<P>>,
}

/// Rust cannot detect that a type has a further trait, so each is recorded where its bound is known.
pub(super) struct Abilities<P: Problem> {
    pub backward: Option<fn() -> BothWays<P>>,
    pub parallel: Option<OnThreads<P>>,
    walkers: Option<for<'p> fn(&'p P, usize) -> Threads<&'p P>>,
    pub constraint: Option<Constraint<P>>,
    pub check_pieces: Option<CheckPieces<P>>,
    pub own_strategies: Vec<OwnStrategy<P>>,
}

pub(super) struct Constraint<P: Problem> {
    enumerate: fn(&P, &Budget, EachPath<'_, P>) -> Run,
    counter: for<'p> fn(&'p P, &Budget) -> Split<'p>,
}

/// The generic counter, unless the budget ran out while its work was divided.
type Split<'p> = Result<Box<dyn Counter + Sync + 'p>, StopReason>;
type CheckPieces<P> = fn(&P, &Budget) -> Result<Vec<FindingOf<P>>, DeriveError>;
type FindingOf<P> = Finding<<P as Problem>::State, <P as Problem>::Action>;
type Convert<P> = Box<dyn Fn(&P) -> Option<Box<dyn Space>>>;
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
        Self {
            constraint: self.constraint.clone(),
            own_strategies: self.own_strategies.clone(),
            ..*self
        }
    }
}

impl<P: Show + 'static> Abilities<P> {
    pub const NONE: Self = Self {
        backward: None,
        parallel: None,
        walkers: None,
        constraint: None,
        check_pieces: None,
        own_strategies: Vec::new(),
    };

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
        Self {
            parallel: Some(|serial, threads| Box::new(serial.threads(threads))),
            walkers: Some(|_, threads| Threads::new(threads)),
            ..self
        }
    }

    pub fn job(&self, problem: P) -> Job {
        Setup { abilities: self.clone(), ..Job::path(problem) }.job()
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

    /// Adds IDA* on several threads, and lets `explore` use them.
    #[must_use]
    pub fn parallel(self) -> Self
    where
        P: Problem<State: Send, Code: Send, Action: Send> + Sync,
    {
        Self { abilities: self.abilities.parallel(), ..self }
    }

    /// Lets `check` test its [`Pieces`] too.
    #[must_use]
    pub fn pieces(mut self) -> Self
    where
        P: Pieces + Sync,
    {
        self.abilities.check_pieces = Some(derived::check);
        self
    }

    /// Lets `explore` walk a faster form of the same space, such as one with move tables, whenever
    /// `convert` gives one. Its states must be shown as this problem's are.
    #[must_use]
    pub fn explored_as<Q: Show + Sync + 'static>(
        self,
        convert: impl Fn(&P) -> Option<Q> + 'static,
    ) -> Self {
        let erased = move |problem: &P| Some(Box::new(convert(problem)?) as Box<dyn Space>);
        Self { other_form: Some(Box::new(erased)), ..self }
    }

    /// Offers a strategy that [`About::own_strategy`](super::About::own_strategy) names.
    #[must_use]
    pub fn own_strategy(mut self, strategy: &OwnStrategy<P>) -> Self {
        self.abilities.own_strategies.push(strategy.clone());
        self
    }

    /// The finished job.
    pub fn job(self) -> Job {
        Job { runnable: Box::new(self), held: 0 }
    }
}

impl Job {
    /// A budget, less the memory that the job holds already.
    pub(super) fn budget(&self, whole: &Budget) -> Budget {
        Budget {
            memory: whole.memory.map(|bytes| bytes.saturating_sub(self.held)),
            ..whole.clone()
        }
    }

    pub(super) fn limits(&self, whole: &Limits) -> Limits {
        Limits { budget: self.budget(&whole.budget), ..whole.clone() }
    }

    /// Begins the job of a path problem.
    pub fn path<P: Show + 'static>(problem: P) -> Setup<P> {
        Setup {
            problem,
            abilities: Abilities::NONE,
            as_paths: Some(|setup| setup),
            other_form: None,
        }
    }

    /// The job of a constraint problem. Counting shares it between threads.
    pub fn constraint<C>(problem: C) -> Self
    where
        C: ShowChoices<State: Eq + Hash + Sync> + Sync + 'static,
    {
        let constraint = Constraint {
            enumerate: enumerate::<C>,
            counter: |problem, budget| Ok(Box::new(Backtracking::within(&problem.0, budget)?)),
        };
        let abilities = Abilities { constraint: Some(constraint), ..Abilities::NONE };
        Setup { problem: AsProblem(problem), abilities, as_paths: None, other_form: None }.job()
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
    pub strategy: PathStrategy<'a>,
    pub limits: &'a Limits,
    pub threads: usize,
    pub draws: bool,
}

/// A run, and its drawing if one was asked for.
pub(super) type Drawn = (Run, Option<String>);

/// The cheapest paths of a problem, in figures.
pub(super) struct PathCount {
    pub cost: Option<Number>,
    pub paths: Result<u128, PathsError>,
    pub is_unique: bool,
    pub states: u64,
}

type Each<'a> = &'a mut dyn FnMut(Drawn) -> ControlFlow<()>;

/// What only a path problem can be asked. The lists end as [`Runnable::solve_all`] does.
pub(super) trait Paths {
    fn cheapest(&self, plan: Plan<'_>, each: Each<'_>) -> Result<Run, SearchError>;
    /// The paths that repeat no state, cheapest first.
    fn loopless(&self, plan: Plan<'_>, each: Each<'_>) -> Result<Run, SearchError>;
    fn count(&self, budget: &Budget) -> Result<PathCount, PathsError>;
}

pub(super) trait Runnable {
    fn solve(&self, plan: Plan<'_>) -> Result<Drawn, SearchError>;
    /// Gives `each` every cheapest solution until it breaks. Returns how the search stood then; if
    /// that is not "stopped" and there were solutions, they were all given.
    fn solve_all(&self, plan: Plan<'_>, each: Each<'_>) -> Result<Run, SearchError>;
    fn paths(&self) -> Result<&dyn Paths, SearchError>;
    fn counter(&self, budget: &Budget) -> Option<Split<'_>>;
    fn check(&self, budget: &Budget) -> Check<String, String>;
    fn explore(&self, tour: Tour<'_>) -> Result<Verdict, Failure>;
    fn trace(&self, plan: Plan<'_>, max_events: usize) -> Result<Trace, SearchError>;
}

impl<P: Show> Setup<P> {
    fn drawn(&self, solution: &SolutionOf<P>, run: Run, plan: Plan<'_>) -> Drawn {
        let drawing = plan.draws.then(|| Drawing::new(&self.problem).finish(Some(solution)));
        (run.with_solution(&self.problem, solution), drawing.flatten())
    }

    fn strategy(&self, plan: Plan<'_>) -> Result<Box<dyn Strategy<P>>, SearchError> {
        let named = match plan.strategy {
            PathStrategy::Bundled(named) => named,
            PathStrategy::Own(choice) => {
                let own = self.abilities.own_strategies.iter().find_map(|own| own.made_for(choice));
                return own.ok_or(SearchError::Unsupported(
                    "this job does not offer the strategy: its author adds `.own_strategy(…)`",
                ));
            }
        };
        match (plan.threads, named.as_ida_star(), self.abilities.parallel, self.abilities.backward)
        {
            (1, .., Some(backward)) if named.needs_reversible() => Ok(backward().0),
            (1, ..) => Ok(Box::new(named)),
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

    fn solve_all(&self, plan: Plan<'_>, each: Each<'_>) -> Result<Run, SearchError> {
        let Some(constraint) = &self.abilities.constraint else {
            return self.paths()?.cheapest(plan, each);
        };
        let mut give = |solution: &SolutionOf<P>, run| each(self.drawn(solution, run, plan));
        Ok((constraint.enumerate)(&self.problem, &plan.limits.budget, &mut give))
    }

    fn paths(&self) -> Result<&dyn Paths, SearchError> {
        let paths = self.as_paths.map(|as_paths| as_paths(self));
        paths.ok_or(SearchError::Unsupported("a constraint problem has no paths to rank or count"))
    }

    fn counter(&self, budget: &Budget) -> Option<Split<'_>> {
        self.abilities
            .constraint
            .as_ref()
            .map(|constraint| (constraint.counter)(&self.problem, budget))
    }

    fn check(&self, budget: &Budget) -> Check<String, String> {
        let problem = &self.problem;
        let mut check = lab::check_with(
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
        let mut findings = std::mem::take(&mut check.findings);
        // Pieces that make no sense are refused when their heuristic is prepared.
        let of_pieces = self.abilities.check_pieces.and_then(|check| check(problem, budget).ok());
        for finding in of_pieces.into_iter().flatten() {
            if findings.iter().all(|known| known.kind != finding.kind) {
                findings.push(finding);
            }
        }
        check.with(findings.into_iter().map(show).collect())
    }

    fn trace(&self, plan: Plan<'_>, max_events: usize) -> Result<Trace, SearchError> {
        let (problem, strategy) = (&self.problem, self.strategy(plan)?);
        let goals = self.abilities.backward.map(|backward| (backward().1.goals)(problem));
        let trace = Trace::record_at_most(max_events, strategy, problem, plan.limits.clone())?;
        Ok(trace.with_goals(problem, &goals.unwrap_or_default()))
    }

    fn explore(&self, tour: Tour<'_>) -> Result<Verdict, Failure> {
        if let Some(space) = self.other_form.as_ref().and_then(|convert| convert(&self.problem)) {
            return space.explore(tour);
        }
        let threads = self.abilities.walkers.map(|walkers| walkers(&self.problem, tour.threads));
        tour.through(&self.problem, threads)
    }
}

impl<P: Show> Paths for Setup<P> {
    fn cheapest(&self, plan: Plan<'_>, each: Each<'_>) -> Result<Run, SearchError> {
        let (problem, name) = (&self.problem, plan.strategy.to_string());
        let mut search: Search<'_, P> = plan.limits.search(&AllCheapest, problem)?;
        let caveat = problem.shape().can_overestimate.then(|| Caveat::MayOverestimate.to_string());
        for found in search.solutions(&plan.limits.budget) {
            let found = found?;
            let lower_bound = Some(Number::of(found.lower_bound, problem.cost_unit()));
            let run = Run {
                lower_bound,
                optimal: found.optimal,
                ..Run::unsolved(name.clone(), Status::Solved, caveat.clone(), found.stats)
            };
            if each(self.drawn(&found.solution, run, plan)).is_break() {
                break;
            }
        }
        Ok(Run::of_report(name, problem, &search.report()))
    }

    fn loopless(&self, plan: Plan<'_>, each: Each<'_>) -> Result<Run, SearchError> {
        let (problem, limits, unit) = (&self.problem, plan.limits, self.problem.cost_unit());
        let mut paths = LooplessPaths::new(problem, &limits.budget)
            .within(limits.max_depth, limits.cost_bound(unit)?);
        let run =
            |status, reason, stats| Run::unsolved(plan.strategy.to_string(), status, reason, stats);
        let mut cheapest = None;
        loop {
            let path = match paths.next() {
                Some(Ok(path)) => path,
                Some(Err(PathsError::Search(fault))) => return Err(fault),
                Some(Err(PathsError::Stopped(StopReason::DepthBound | StopReason::CostBound)))
                | None
                    if cheapest.is_some() =>
                {
                    break;
                }
                Some(Err(stop)) => {
                    return Ok(run(Status::Stopped, Some(stop.to_string()), paths.stats()));
                }
                None => {
                    let proof = problem.why_unsolvable(&problem.start());
                    let proof = proof.unwrap_or_else(|| "no goal can be reached".to_owned());
                    return Ok(run(Status::Unsolvable, Some(proof), paths.stats()));
                }
            };
            // A bound on depth may hide a cheaper path.
            let least =
                Some(*cheapest.get_or_insert(path.cost)).filter(|_| limits.max_depth.is_none());
            let found = Run {
                lower_bound: least.map(|least| Number::of(least, unit)),
                optimal: least.is_some_and(|least| is_same(least, path.cost)),
                ..run(Status::Solved, None, paths.stats())
            };
            if each(self.drawn(&path, found, plan)).is_break() {
                break;
            }
        }
        Ok(run(Status::Solved, None, paths.stats()))
    }

    fn count(&self, budget: &Budget) -> Result<PathCount, PathsError> {
        let paths = CheapestPaths::find(&self.problem, budget)?;
        Ok(PathCount {
            cost: paths.cost().map(|cost| Number::of(cost, self.problem.cost_unit())),
            paths: paths.count(),
            is_unique: paths.is_unique(),
            states: paths.states().count() as u64,
        })
    }
}
