//! Searching a problem with rewards, and its answer in its own terms.

use std::hash::Hash;
use std::sync::OnceLock;
use std::time::Duration;

use super::Rewards;
use super::levels::gain_at;
use crate::dominance::Rule;
use crate::{Budget, Problem, ReportOf, Search, SearchError, Stats, StopReason, Strategy};

/// A problem with [`Rewards`], ready for any strategy.
///
/// It is a [`Problem`] whose cheapest path gains the most, so a [`Search`] on it can pause and
/// go on. [`best_of`](Self::best_of) then puts each report in your terms.
#[derive(Clone, Debug)]
pub struct Maximise<R, D = SameCode> {
    /// The problem as it was given.
    pub rewards: R,
    pub(super) rule: D,
    pub(super) fault: OnceLock<SearchError>,
}

/// The dominance that every problem has: a state is as good as any with its code.
#[derive(Clone, Copy, Debug)]
pub struct SameCode;

impl<R: Rewards> Rule<R, R::State> for SameCode {
    type Key = R::Code;

    #[inline(always)]
    fn key(&self, rewards: &R, state: &R::State) -> R::Code {
        rewards.encode(state)
    }

    #[inline(always)]
    fn dominates(&self, _: &R, _: &R::State, _: &R::State) -> bool {
        true
    }
}

/// The best solution that a search has found, and how good any could be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Best<S, A, G> {
    /// What it gains. With no [`stop_reason`](Self::stop_reason), `None` proves that no path leads to a stop.
    pub value: Option<G>,
    /// No solution gains more than this, given a true bound. `None` if nothing is known.
    pub bound: Option<G>,
    /// Whether this run proves that no solution gains more.
    pub optimal: bool,
    /// Its moves.
    pub actions: Vec<A>,
    /// Its states, the start first.
    pub states: Vec<S>,
    /// Why the search has no verdict, if it has none.
    pub stop_reason: Option<StopReason>,
    /// When an anytime strategy found each better solution, and what that gained.
    pub improvements: Vec<(Duration, G)>,
    /// The work done.
    pub stats: Stats,
}

/// The [`Best`] of `R`.
pub type BestOf<R> = Best<<R as Rewards>::State, <R as Rewards>::Action, <R as Rewards>::Gain>;

impl<R: Rewards> Maximise<R> {
    /// Prepares a problem.
    pub fn new(rewards: R) -> Self {
        Self { rewards, rule: SameCode, fault: OnceLock::new() }
    }

    /// Says which states are at least as good as others. Only states with one `key` are compared, and
    /// `dominates(state, other)` means that as much can be gained from `state` as from `other`.
    pub fn with_dominance<Key: Eq + Hash, K, D>(self, key: K, dominates: D) -> Maximise<R, (K, D)>
    where
        K: Fn(&R::State) -> Key,
        D: Fn(&R::State, &R::State) -> bool,
    {
        let Self { rewards, fault, .. } = self;
        Maximise { rewards, rule: (key, dominates), fault }
    }
}

impl<R: Rewards, D: Rule<R, R::State>> Maximise<R, D> {
    /// Searches within a budget. [`AnytimeBeam`](crate::AnytimeBeam) has an answer whenever it stops, and
    /// [`AStar`](crate::AStar) is usually the quickest to a proof.
    pub fn solve(
        &self,
        strategy: impl Strategy<Self>,
        budget: &Budget,
    ) -> Result<BestOf<R>, SearchError> {
        let report = Search::new(strategy, self).run(budget);
        report.map(|report| self.best_of(&report)).map_err(|error| self.fault().unwrap_or(error))
    }

    /// Why a search on it ended with [`ProblemFailed`](SearchError::ProblemFailed), unless the
    /// [problem itself](Rewards::has_failed) did.
    pub fn fault(&self) -> Option<SearchError> {
        self.fault.get().copied().filter(|_| !self.rewards.has_failed())
    }

    /// The most that can be gained in all, through a path of this cost. `None` while there is no bound.
    pub(crate) fn ceilings(&self) -> impl Fn(u64) -> Option<R::Gain> + use<R, D> {
        let first = self.start().ceiling;
        move |cost| gain_at(first.checked_sub(cost)?)
    }

    /// A report of a search on it, in the problem's own terms.
    pub fn best_of(&self, report: &ReportOf<Self>) -> BestOf<R> {
        let gain_for = &self.ceilings();
        let (solution, mut states, mut actions) = (report.solution(), Vec::new(), Vec::new());
        if let Some(solution) = solution {
            actions.extend(solution.actions.iter().flatten().cloned());
            states
                .extend(solution.states[..=actions.len()].iter().map(|tally| tally.state.clone()));
        }
        let value = solution.map(|solution| solution.end().gain);
        let improvements =
            report.improvements.iter().filter_map(|&(time, cost)| Some((time, gain_for(cost)?)));
        Best {
            value,
            bound: if report.optimal { value } else { report.lower_bound.and_then(gain_for) },
            optimal: report.optimal,
            actions,
            states,
            stop_reason: report.stop_reason(),
            improvements: improvements.collect(),
            stats: report.stats,
        }
    }
}
