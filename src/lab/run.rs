//! One run as text and numbers, with the problem's types gone.

use std::fmt;
use std::time::Duration;

use super::wording::duration;
use super::{Limits, Number, Words};
use crate::{Cost, Outcome, ReportOf, SearchError, Show, SolutionOf, Stage, Stats, Strategy};

/// Which of the three outcomes a run had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// See [`Outcome::Solved`].
    Solved,
    /// See [`Outcome::Unsolvable`].
    Unsolvable,
    /// See [`Outcome::Stopped`].
    #[default]
    Stopped,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped => "stopped",
        })
    }
}

/// One strategy's result on one instance: a row of a comparison.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// The instance's name.
    pub instance: String,
    /// The line on which the instance begins in its file.
    pub line: Option<usize>,
    /// The title or comment just above it there.
    pub title: Option<String>,
    /// The folder of its file, by which a [`Summary`](super::Summary) counts if there are several.
    pub folder: Option<String>,
    /// The strategy's name.
    pub strategy: String,
    /// The heuristic's name.
    pub heuristic: String,
    /// How it ended.
    pub status: Status,
    /// Why it is not solved, or why its heuristic cannot prove its solution optimal.
    pub reason: Option<String>,
    /// The cost of the best solution found.
    pub cost: Option<Number>,
    /// That solution's actions.
    pub actions: Option<Words>,
    /// That solution's last state.
    pub end: Option<String>,
    /// All its states, the start first, if a [`Session`](crate::job::Session) was asked to list them.
    pub states: Option<Words>,
    /// Likewise, for a run that was stopped: the path to the state with the least estimate, as if that were a goal.
    pub closest: Option<Box<Run>>,
    /// How many actions there were, which is kept when they are dropped.
    pub(crate) steps: usize,
    /// That solution drawn for a terminal, if a [`Session`](crate::job::Session) was asked to draw.
    pub drawing: Option<String>,
    /// No solution is cheaper than this, given an admissible heuristic.
    pub lower_bound: Option<Number>,
    /// Whether this run guarantees that no solution is cheaper.
    pub optimal: bool,
    /// For a model or for rewards: the objective of the best solution, and the bound that none can beat.
    pub objective: Option<(Option<Number>, Option<Number>)>,
    /// The seconds at which an anytime strategy found each better solution, and its cost or objective.
    pub improvements: Vec<(f64, f64)>,
    /// The work done. After [`repeated`](Self::repeated), its time is the median.
    pub stats: Stats,
    /// The searches that `auto` made.
    pub stages: Vec<Stage>,
    /// Whether it was a trial that has ended before its search.
    pub(crate) is_cut_short: bool,
    /// How its times varied, if it was [`repeated`](Self::repeated).
    pub spread: Option<Spread>,
}

/// The times of a run that was made more than once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spread {
    /// How many times it was timed.
    pub repeats: usize,
    /// The shortest time.
    pub fastest: Duration,
    /// The longest time.
    pub slowest: Duration,
}

impl fmt::Display for Spread {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [fastest, slowest] =
            [self.fastest, self.slowest].map(|time| duration(time.as_secs_f64()));
        write!(formatter, "median of {}, from {fastest} to {slowest}", self.repeats)
    }
}

impl Run {
    /// Runs a strategy under limits. An uninformed one never calls the heuristic. Follow it with
    /// [`named`](Self::named).
    pub fn measure<P: Show>(
        strategy: &dyn Strategy<P>,
        problem: &P,
        limits: &Limits,
    ) -> Result<Self, SearchError> {
        let report = limits.search(strategy, problem)?.run(&limits.budget)?;
        Ok(Self { strategy: strategy.name(), ..Self::of_report(problem, &report) })
    }

    /// Names the instance and the heuristic, by which a [`Summary`](super::Summary) groups runs.
    #[must_use]
    pub fn named(self, instance: impl Into<String>, heuristic: impl Into<String>) -> Self {
        Self { instance: instance.into(), heuristic: heuristic.into(), ..self }
    }

    /// Makes the run `again` until it has been timed `repeats` times, and keeps the median time.
    /// A stopped run is not repeated, and a repeat that is stopped ends the series uncounted.
    pub fn repeated<E>(
        mut self,
        repeats: usize,
        mut again: impl FnMut() -> Result<Self, E>,
    ) -> Result<Self, E> {
        let mut times = vec![self.stats.elapsed];
        while times.len() < repeats && self.status != Status::Stopped {
            match again()? {
                repeat if repeat.status == self.status => times.push(repeat.stats.elapsed),
                _ => break,
            }
        }
        times.sort_unstable();
        let last = times.len() - 1;
        self.stats.elapsed = (times[last / 2] + times[last.div_ceil(2)]) / 2;
        self.spread =
            Some(Spread { repeats: times.len(), fastest: times[0], slowest: times[last] });
        Ok(self)
    }

    /// The spread of its times and why it is not solved, as far as it has them.
    #[cfg(feature = "reports")]
    pub(crate) fn remarks(&self) -> String {
        let spread =
            self.spread.filter(|spread| spread.repeats > 1).map(|spread| spread.to_string());
        spread.into_iter().chain(self.reason.clone()).collect::<Vec<_>>().join("; ")
    }

    /// What the reason begins with when a run stands as stopped because it failed.
    pub(crate) const FAILURE: &str = "error: ";

    pub(crate) fn has_failed(&self) -> bool {
        self.reason.as_ref().is_some_and(|reason| reason.starts_with(Self::FAILURE))
    }

    /// A run with no names and no solution yet.
    pub(crate) fn new(status: Status, reason: Option<String>, stats: Stats) -> Self {
        Self { status, reason, stats, ..Self::default() }
    }

    pub(crate) fn stopped(reason: impl ToString, stats: Stats) -> Self {
        Self::new(Status::Stopped, Some(reason.to_string()), stats)
    }

    pub(crate) fn with_path(self, cost: Number, actions: Words, end: String) -> Self {
        let steps = actions.iter().len();
        Self { cost: Some(cost), actions: Some(actions), end: Some(end), steps, ..self }
    }

    /// What stands for its solution in a table: the objective if it has one, and else the cost.
    pub(crate) fn figure(&self) -> Option<Number> {
        self.objective.map_or(self.cost, |objective| objective.0)
    }

    /// A path can be long, and a summary needs only its steps.
    pub(crate) fn without_path(self) -> Self {
        Self { actions: None, end: None, states: None, ..self }
    }

    pub(crate) fn with_solution<P: Show>(self, problem: &P, solution: &SolutionOf<P>) -> Self {
        let mut actions = Words::default();
        solution.actions.iter().for_each(|action| actions.push(&problem.show_action(action)));
        let end = problem.show_reached(solution.end(), &|| solution.actions.clone());
        self.with_path(Number::of(solution.cost, problem.cost_unit()), actions, end)
    }

    pub(crate) fn of_report<P: Show>(problem: &P, report: &ReportOf<P>) -> Self {
        let stats = report.stats;
        let mut run = match &report.outcome {
            Outcome::Solved(_) => {
                Self::new(Status::Solved, report.caveat.map(|why| why.to_string()), stats)
            }
            Outcome::Unsolvable { proof, .. } => {
                Self::new(Status::Unsolvable, Some(proof.clone()), stats)
            }
            Outcome::Stopped { reason, .. } => Self::stopped(reason, stats),
        };
        run.lower_bound = report.lower_bound.map(|bound| Number::of(bound, problem.cost_unit()));
        (run.optimal, run.stages) = (report.optimal, report.stages.clone());
        let shown = |&(time, cost): &(Duration, P::Cost)| {
            (time.as_secs_f64(), cost.to_f64() / problem.cost_unit())
        };
        run.improvements = report.improvements.iter().map(shown).collect();
        match report.solution() {
            Some(solution) => run.with_solution(problem, solution),
            None => run,
        }
    }
}
