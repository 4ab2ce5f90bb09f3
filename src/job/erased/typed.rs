//! A problem with its abilities, and what any problem can be asked.

use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;

use super::choices::Choices;
use super::draw::{self, MarkedMap};
use super::explore::ExploreRequest;
use super::own::{self, OwnListing, OwnStrategy};
use super::paths::Paths;
use super::{Aim, Choice, Plan};
use crate::advice::Advisor;
use crate::auto::Deriving;
use crate::derived::{self, DeriveError, Pieces};
use crate::lab::{self, Check, Exploration, Finding, Run, Trace};
use crate::problem::Backward;
use crate::space::Threads;
use crate::{Advice, Outcome, SolutionOf, Stats};
use crate::{AsProblem, Auto, Budget, EventKind, EventOf, NamedStrategy, Problem, Reversible};
use crate::{CancelToken, ReportOf, SearchError, Show, ShowChoices, Strategy};

/// A problem that is ready for any request. [`path`](Self::path) or
/// [`constraint`](Self::constraint) makes one.
pub struct Job(pub(in crate::job) Box<dyn Runnable>);

/// What may be done with a path problem of this type, beyond what every one allows. Rust cannot
/// detect that a type has a further trait, so each is recorded here, where its bound is known.
///
/// [`About::path`](crate::job::About::path) makes the help from it, and [`Setup::with`] gives it
/// to a job.
#[must_use]
pub struct PathAbilities<P: Problem> {
    backward: Option<Backward<P>>,
    parallel: Option<OnThreads<P>>,
    walkers: Option<for<'p> fn(&'p P, usize) -> Threads<&'p P>>,
    pieces: Option<(CheckPieces<P>, Deriving<P>)>,
    edition: Option<&'static str>,
    pub(in crate::job) rewards: Option<OwnTerms<P>>,
    own_strategies: Vec<OwnStrategy<P>>,
    other_form: Option<ExploreOther<P>>,
    advisor: Advisor<P>,
    shorten: Option<Shorten<P>>,
    effort: Option<fn(&P) -> u64>,
}

/// About the nanoseconds that a child takes without its estimate.
const CHILD: u64 = 100;

type Shorten<P> = fn(&P, &SolutionOf<P>) -> SolutionOf<P>;

/// What a problem with rewards says in its own terms.
pub(in crate::job) struct OwnTerms<P: Problem> {
    pub run: fn(&P, &ReportOf<P>) -> Run,
    pub check: fn(&P, &Budget) -> Check<String, String>,
    pub fault: fn(&P) -> Option<SearchError>,
}

impl<P: Problem> Clone for OwnTerms<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for OwnTerms<P> {}

/// Puts the named strategy on threads, or else `auto`.
type OnThreads<P> = fn(Option<NamedStrategy>, Auto<P>, usize) -> Box<dyn Strategy<P>>;
type CheckPieces<P> = fn(&P, &Budget) -> Result<Vec<FindingOf<P>>, DeriveError>;
type FindingOf<P> = Finding<<P as Problem>::State, <P as Problem>::Action>;
/// `None` if the other form cannot be made.
type ExploreOther<P> = Arc<dyn Fn(&P, &mut ExploreRequest<'_>) -> Option<Explored> + Send + Sync>;
type Explored = Result<Exploration, SearchError>;

impl<P: Problem> Clone for PathAbilities<P> {
    fn clone(&self) -> Self {
        let (own_strategies, other_form) = (self.own_strategies.clone(), self.other_form.clone());
        Self { own_strategies, other_form, ..*self }
    }
}

impl<P: Show + 'static> PathAbilities<P> {
    /// Nothing further.
    pub const NONE: Self = Self {
        backward: None,
        parallel: None,
        walkers: None,
        pieces: None,
        edition: None,
        rewards: None,
        own_strategies: Vec::new(),
        other_form: None,
        advisor: Advisor::SILENT,
        shorten: None,
        effort: None,
    };

    /// Adds bidirectional search, and the check of predecessors.
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { backward: Some(Backward::new()), ..self }
    }

    /// Lets `explore` use several threads, and with the feature `threads` BFS, uniform cost, A*, IDA*,
    /// the anytime beam and `auto` too.
    pub fn parallel(self) -> Self
    where
        P: Problem<State: Send + Sync, Code: Send + Sync, Action: Send + Sync> + Sync,
    {
        Self {
            #[cfg(feature = "threads")]
            parallel: Some(|named, auto, threads| match named.map(|it| (it, it.as_ida_star())) {
                Some((_, Some(serial))) => Box::new(serial.threads(threads)),
                Some((serial, None)) => Box::new(crate::OnThreads::new(serial, threads)),
                None => Box::new(auto.threads(threads)),
            }),
            walkers: Some(|_, threads| Threads::new(threads)),
            ..self
        }
    }

    /// Lets `auto` derive tables from its [`Pieces`], `novelty` take them as features, and `check` test them.
    /// An undirected puzzle with listed goals gets bidirectional search too.
    pub fn pieces(self) -> Self
    where
        P: Pieces + Sync,
    {
        Self {
            pieces: Some((derived::check, Deriving::new())),
            advisor: self.advisor.with_pieces(),
            ..self
        }
    }

    /// Lets `lazy` and `novelty` take its [`Advice`].
    pub fn advised(self) -> Self
    where
        P: Advice,
    {
        Self { advisor: self.advisor.advised(), ..self }
    }

    /// Lets `solve` pass each solution through a function that gives one no dearer. A comparison does not.
    pub fn shortened_by(self, shorten: Shorten<P>) -> Self {
        Self { shorten: Some(shorten), ..self }
    }

    /// Says about how many nanoseconds an estimate takes, so that [rival](crate::job::Instance::rivals)
    /// heuristics get equal trials. Work it out from the problem, not by a clock, or runs will not repeat.
    pub fn estimate_effort(self, effort: fn(&P) -> u64) -> Self {
        Self { effort: Some(effort), ..self }
    }

    /// Caches the tables of `auto` under this edition of the rules, and not the
    /// [host's](crate::job::Host::edition).
    pub fn edition(self, edition: &'static str) -> Self {
        Self { edition: Some(edition), ..self }
    }

    /// Lets `explore` walk a faster form of the same space, such as one with move tables, whenever
    /// `convert` gives one in so many bytes, before it is cancelled. Its states must be shown as
    /// this problem's are.
    pub fn explored_as<Q: Show + Sync + 'static>(
        self,
        convert: fn(&P, usize, &CancelToken) -> Option<Q>,
    ) -> Self {
        let explore: ExploreOther<P> = Arc::new(move |problem, request| {
            let memory = request.limits.budget.memory.unwrap_or(usize::MAX);
            let other = convert(problem, memory, &request.conversion)?;
            Some(request.walk(&other, Some(Threads::new(request.threads))))
        });
        Self { other_form: Some(explore), ..self }
    }

    /// Adds a strategy under its [name](Strategy::name), in place of a bundled one of that name.
    pub fn own_strategy(
        mut self,
        strategy: impl Strategy<P> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.own_strategies.push(own::plain(strategy));
        self
    }

    /// The same with a parameter: `NAME:VALUE` is `make(VALUE)`, and `NAME` is `make(default)`.
    pub fn own_strategy_with<V, S: Strategy<P> + 'static>(
        mut self,
        default: V,
        make: impl Fn(V) -> S + Send + Sync + 'static,
    ) -> Self
    where
        V: FromStr<Err: Display> + Display + Clone + Send + Sync + 'static,
    {
        self.own_strategies.push(own::with_parameter(default, make));
        self
    }

    /// Whether it is reversible, whether it has pieces, and its own strategies.
    pub(in crate::job) fn listing(&self) -> (bool, bool, Vec<OwnListing>) {
        let erased = |make: OwnStrategy<P>| Arc::new(move |it: Option<&str>| Ok(make(it)?.0)) as _;
        let own = self.own_strategies.iter().cloned().map(erased).collect();
        (self.backward.is_some(), self.pieces.is_some(), own)
    }
}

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
        let PathAbilities { parallel, backward, pieces, own_strategies, .. } = &self.abilities;
        let named = match plan.strategy {
            Choice::Path(named) => Some(*named),
            Choice::Auto => None,
            other => {
                let made = own::find(own_strategies, other);
                return made
                    .ok_or(SearchError::Unsupported("this job does not offer the strategy"));
            }
        };
        match (named, parallel) {
            (_, Some(parallel)) if plan.threads > 1 => {
                Ok(parallel(named, self.auto(plan), plan.threads))
            }
            (_, None) if plan.threads > 1 => Err(SearchError::Unsupported(
                "this problem is not set up for threads: a path problem's author adds `.parallel()`",
            )),
            (Some(named), _) if named.needs_reversible() => {
                let by_pieces = || pieces.map_or(Ok(None), |it| it.1.backward(&self.problem));
                let backward = backward.map_or_else(by_pieces, |it| Ok(Some(it)))?;
                Ok(Box::new(backward.ok_or(SearchError::Unsupported(
                    "bidirectional search needs predecessors, or an undirected shape and listed goals",
                ))?))
            }
            (Some(named), _) => Ok(match named.advised(self.abilities.advisor) {
                Some(advised) => Box::new(advised),
                None => Box::new(named),
            }),
            (None, _) => Ok(Box::new(self.auto(plan))),
        }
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
        let own = self.abilities.rewards.and_then(|terms| (terms.fault)(&self.problem));
        own.or(self.problem.has_failed().then_some(SearchError::ProblemFailed))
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
        let run =
            self.abilities.rewards.map_or(Run::of_report as fn(&_, &_) -> _, |terms| terms.run);
        Ok(Run { drawing, is_cut_short, ..run(problem, &report) })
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
        let trace = Trace::of(&*strategy, problem, &plan.limits, max_events)?;
        Ok(trace.with_goals(problem, &goals.unwrap_or_default()))
    }

    fn explore(&self, request: &mut ExploreRequest<'_>) -> Explored {
        (self.explore)(self, request)
    }
}
