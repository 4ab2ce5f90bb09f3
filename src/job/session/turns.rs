//! A run that may be several searches: trials of rival heuristics, or some solution and then better ones.

use super::configuration::Sequel;
use super::{Configuration, Session};
use crate::clock::Instant;
use crate::job::erased::Aim;
use crate::job::{Failure, Instance};
use crate::lab::{CostBound, Limits, Number, Run, Status};
use crate::{CancelToken, Stats};

/// A better solution must be cheaper by this fraction, which is more than floats round by.
const LEAST_GAIN: f64 = 1e-9;
/// The usual heuristic goes on for about as long as its rivals take to prepare, so that no task loses much by them.
const FIRST_TRIAL: Aim = Aim::Trial(700_000_000);
const SHORT_TRIAL: Aim = Aim::Trial(200_000_000);
const QUICK_TRIAL: Aim = Aim::Trial(600_000_000);

impl Session<'_> {
    /// Makes one run, which is a row of a comparison.
    pub fn solve(
        &self,
        instance: &Instance,
        configuration: &Configuration,
    ) -> Result<Run, Failure> {
        let mut turns = Turns { session: self, instance, began: Instant::now(), spent: None };
        let run = match &configuration.sequel {
            Sequel::None => {
                return self.solve_once(instance, configuration, Aim::Verdict, &|limits| limits);
            }
            Sequel::Rivals => turns.contest(configuration)?,
            Sequel::Quickest { trials, later } => {
                let searches = Vec::from_iter([configuration].into_iter().chain(later));
                let first = turns.find_any(
                    &searches[..*trials],
                    searches[*trials],
                    later.len() == *trials,
                )?;
                turns.improve(first, &later[*trials..])?
            }
        };
        Ok(Run { stats: turns.spent.unwrap_or_default(), ..run })
    }
}

struct Turns<'a> {
    session: &'a Session<'a>,
    instance: &'a Instance,
    began: Instant,
    /// The work of the searches so far.
    spent: Option<Stats>,
}

impl Turns<'_> {
    /// Makes a search with a share of the time that is left. It looks only for a solution that beats `best`.
    fn take(
        &mut self,
        search: &Configuration,
        aim: Aim,
        share: f64,
        best: Option<Number>,
    ) -> Result<Run, Failure> {
        let narrow = |mut limits: Limits| {
            if let Some(spent) = self.spent {
                let budget = &mut limits.budget;
                budget.time =
                    budget.time.map(|all| all.saturating_sub(self.began.elapsed()).mul_f64(share));
                budget.expansions = budget.expansions.map(|all| all.saturating_sub(spent.expanded));
            }
            let below = best.map(|best| CostBound::Real(best.to_f64() * (1.0 - LEAST_GAIN)));
            limits.max_cost = below.or(limits.max_cost);
            limits
        };
        let run = self.session.solve_once(self.instance, search, aim, &narrow)?;
        self.spent = Some(run.stats.after(self.spent.unwrap_or_default()));
        Ok(run)
    }

    /// The winner is the first of the rivals with the highest bound.
    fn contest(&mut self, usual: &Configuration) -> Result<Run, Failure> {
        let first = self.take(usual, FIRST_TRIAL, 1.0, None)?;
        if !first.is_cut_short {
            return Ok(first);
        }
        let (mut winner, mut proved) = (None, first.lower_bound);
        for heuristic in &self.instance.rivals {
            if !self.has_time() {
                break;
            }
            let search = Configuration { heuristic: heuristic.clone(), ..usual.clone() };
            let trial = self.take(&search, SHORT_TRIAL, 1.0, None)?;
            if trial.status != Status::Stopped {
                return Ok(trial);
            }
            proved = greater(proved, trial.lower_bound);
            let score = trial.lower_bound.map(Number::to_f64);
            if trial.is_cut_short && winner.as_ref().is_none_or(|(best, _)| score > *best) {
                winner = Some((score, search));
            }
        }
        let run = self.take(winner.as_ref().map_or(usual, |it| &it.1), Aim::Verdict, 1.0, None)?;
        Ok(Run { lower_bound: run.lower_bound.and_then(|own| greater(Some(own), proved)), ..run })
    }

    /// The run of the first trial that ends, or else of `search`. If that `is_last`, it may use all of a time limit.
    fn find_any(
        &mut self,
        trials: &[&Configuration],
        search: &Configuration,
        is_last: bool,
    ) -> Result<Run, Failure> {
        for trial in trials {
            let run = self.take(trial, QUICK_TRIAL, 1.0, None)?;
            if !run.is_cut_short {
                return Ok(run);
            }
        }
        self.take(
            search,
            if is_last && self.improves() { Aim::Verdict } else { Aim::First },
            1.0,
            None,
        )
    }

    /// Each later search but the last may take half of the time that is left.
    fn improve(&mut self, mut best: Run, later: &[Configuration]) -> Result<Run, Failure> {
        for (place, search) in (1..).zip(later) {
            let Some(cost) =
                best.cost.filter(|_| self.improves() && !best.optimal && self.has_time())
            else {
                break;
            };
            let run = self.take(
                search,
                Aim::Verdict,
                if place == later.len() { 1.0 } else { 0.5 },
                Some(cost),
            )?;
            let proved = greater(best.lower_bound, run.lower_bound);
            let is_proof = greater(run.lower_bound, Some(cost)) == run.lower_bound;
            // The row names the search that its claim rests on.
            if run.cost.is_some() {
                best = run;
            } else if is_proof {
                (best.strategy, best.heuristic, best.optimal) = (run.strategy, run.heuristic, true);
            }
            best.lower_bound = if best.optimal { best.cost } else { proved };
        }
        if best.end.is_some() {
            (best.status, best.reason) = (Status::Solved, None);
        }
        Ok(best)
    }

    fn improves(&self) -> bool {
        self.session.improves && self.session.limits.budget.time.is_some()
    }

    fn has_time(&self) -> bool {
        let budget = &self.session.limits.budget;
        budget.time.is_none_or(|all| self.began.elapsed() < all)
            && !budget.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }
}

/// The first, if they are equal.
fn greater(one: Option<Number>, other: Option<Number>) -> Option<Number> {
    if one < other { other } else { one }
}
