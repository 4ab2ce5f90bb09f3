//! One run as text and numbers, with the problem's types gone.

use std::fmt::{self, Write};
use std::time::Duration;

use super::wording::duration;
use crate::cost::is_valid;
use crate::{
    Budget, Cost, Outcome, ReportOf, Search, SearchError, Show, SolutionOf, Stats, Strategy,
};

/// A budget and bounds that suit any problem. Costs are in the units in which they are shown.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// What each run may spend.
    pub budget: Budget,
    /// The most steps in a path.
    pub max_depth: Option<u64>,
    /// The greatest cost of a path.
    pub max_cost: Option<f64>,
    /// The same bound, where it is a whole number that a float may have rounded.
    pub(crate) whole_max_cost: Option<u128>,
}

impl From<Budget> for Limits {
    fn from(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }
}

impl Limits {
    pub(crate) fn search<'a, P: Show>(
        &self,
        strategy: &dyn Strategy<P>,
        problem: &'a P,
    ) -> Result<Search<'a, P>, SearchError> {
        let mut search =
            Search::of(strategy, problem).max_depth(self.max_depth.unwrap_or(u64::MAX));
        // A row has no closest state, which is all that such a strategy would want estimates for.
        if !strategy.guarantees().informed {
            search = search.without_heuristic();
        }
        Ok(match self.cost_bound(problem.cost_unit())? {
            Some(cost) => search.max_cost(cost),
            None => search,
        })
    }

    /// The bound on cost, for a problem that shows `unit` as 1.
    pub(crate) fn cost_bound<C: Cost>(&self, unit: f64) -> Result<Option<C>, SearchError> {
        let Some(cost) = self.max_cost else { return Ok(None) };
        if !is_valid(cost) {
            return Err(SearchError::BAD_COST_BOUND);
        }
        Ok(Some(match self.whole_max_cost {
            Some(whole) if C::WHOLE && unit == 1.0 => C::from_rank(whole.min(C::GREATEST.rank())),
            _ if unit == 1.0 => C::from_f64(cost),
            // 0.29 × 100 is just under 29, which must not be rounded down to 28.
            _ => C::from_f64(cost * unit * (1.0 + 4.0 * f64::EPSILON)),
        }))
    }
}

/// A cost of any type. Whole costs stay exact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Number {
    /// An integer cost.
    Whole(u64),
    /// A float, or a scaled integer.
    Real(f64),
}

impl Number {
    pub(crate) fn of(cost: impl Cost, unit: f64) -> Self {
        cost.to_whole()
            .filter(|_| unit == 1.0)
            .map_or(Self::Real(cost.to_f64() / unit), Self::Whole)
    }

    /// At most three decimals, for tables and drawings.
    pub(crate) fn brief(self) -> String {
        match self {
            Self::Real(f64::INFINITY) => "∞".to_owned(),
            Self::Real(real) if real >= 0.1 => Self::Real((real * 1e3).round() / 1e3).to_string(),
            _ => self.to_string(),
        }
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }
}

/// Floats are shown to twelve significant digits, which hides the rounding of their sums.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(formatter),
            Self::Real(real) => format!("{real:.11e}").parse().unwrap_or(real).fmt(formatter),
        }
    }
}

/// A list of short texts in one buffer. Ten million queens would not fit in as many `String`s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    text: String,
    ends: Vec<usize>,
}

impl Words {
    /// The texts, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|index| {
            &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
        })
    }
}

impl<T: fmt::Display> FromIterator<T> for Words {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut words = Self::default();
        for item in items {
            let _ = write!(words.text, "{item}");
            words.ends.push(words.text.len());
        }
        words
    }
}

/// Spaces between the texts, or commas if one of them holds a space.
impl fmt::Display for Words {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.text.contains(' ') { ", " } else { " " };
        self.iter().enumerate().try_for_each(|(index, word)| {
            write!(formatter, "{}{word}", if index == 0 { "" } else { separator })
        })
    }
}

/// Which of the three outcomes a run had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// See [`Outcome::Solved`].
    Solved,
    /// See [`Outcome::Unsolvable`].
    Unsolvable,
    /// See [`Outcome::Stopped`].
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
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// The instance's name.
    pub instance: String,
    /// The line on which the instance begins in its file.
    pub line: Option<usize>,
    /// The title or comment just above it there.
    pub title: Option<String>,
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
    /// No solution is cheaper than this, given an admissible heuristic.
    pub lower_bound: Option<Number>,
    /// Whether this run guarantees that no solution is cheaper.
    pub optimal: bool,
    /// In a model's run: the objective of the best solution, and the bound that none can beat.
    pub(crate) objective: Option<(Option<i64>, Option<i64>)>,
    /// The work done. After [`repeated`](Self::repeated), its time is the median.
    pub stats: Stats,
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
        Ok(Self::of_report(strategy.name(), problem, &report))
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

    /// The steps of its solution, or 0.
    pub(crate) fn steps(&self) -> usize {
        self.actions.as_ref().map_or(0, |actions| actions.iter().len())
    }

    /// What the reason begins with when a run stands as stopped because it failed.
    pub(crate) const FAILURE: &str = "error: ";

    pub(crate) fn has_failed(&self) -> bool {
        self.reason.as_ref().is_some_and(|reason| reason.starts_with(Self::FAILURE))
    }

    /// A run that ended with no solution.
    pub(crate) fn unsolved(
        strategy: String,
        status: Status,
        reason: Option<String>,
        stats: Stats,
    ) -> Self {
        let (instance, heuristic) = (String::new(), String::new());
        Self {
            instance,
            line: None,
            title: None,
            strategy,
            heuristic,
            status,
            reason,
            cost: None,
            actions: None,
            end: None,
            lower_bound: None,
            optimal: false,
            objective: None,
            stats,
            spread: None,
        }
    }

    /// A run that was stopped before it began.
    #[cfg(feature = "kit")]
    pub(crate) fn stopped(strategy: String, reason: crate::StopReason) -> Self {
        Self::unsolved(strategy, Status::Stopped, Some(reason.to_string()), Stats::default())
    }

    pub(crate) fn with_solution<P: Show>(self, problem: &P, solution: &SolutionOf<P>) -> Self {
        Self {
            cost: Some(Number::of(solution.cost, problem.cost_unit())),
            actions: Some(
                solution.actions.iter().map(|action| problem.show_action(action)).collect(),
            ),
            end: Some(problem.show_reached(solution.end(), &|| solution.actions.clone())),
            ..self
        }
    }

    pub(crate) fn of_report<P: Show>(strategy: String, problem: &P, report: &ReportOf<P>) -> Self {
        let (status, reason) = match &report.outcome {
            Outcome::Solved(_) => (Status::Solved, report.caveat.map(|why| why.to_string())),
            Outcome::Unsolvable { proof, .. } => (Status::Unsolvable, Some(proof.clone())),
            Outcome::Stopped { reason, .. } => (Status::Stopped, Some(reason.to_string())),
        };
        let run = Self {
            lower_bound: report.lower_bound.map(|bound| Number::of(bound, problem.cost_unit())),
            optimal: report.optimal,
            ..Self::unsolved(strategy, status, reason, report.stats)
        };
        report
            .solution()
            .into_iter()
            .fold(run, |run, solution| run.with_solution(problem, solution))
    }
}
