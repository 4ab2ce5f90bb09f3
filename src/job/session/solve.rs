//! Finding one solution, or many.

use std::ops::ControlFlow;

use super::configuration::DERIVED;
use super::{Configuration, Need, Session};
use crate::auto::UNSOUND;
use crate::job::erased::{Aim, Choice, Kind, Plan, Runnable, Tables};
use crate::job::failure::refuse;
use crate::job::host::cache;
use crate::job::{Failure, Instance};
use crate::lab::{Limits, Run};
use crate::{SearchError, Stats};

/// Which solutions [`Session::solve_many`] lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Many {
    /// Every solution of a constraint problem, or every cheapest one of a path problem.
    All,
    /// The paths that repeat no state, cheapest first.
    Paths,
}

impl Session<'_> {
    /// Makes one search, within the limits that `narrow` leaves once the problem is prepared.
    pub(super) fn solve_once(
        &self,
        instance: &Instance,
        configuration: &Configuration,
        aim: Aim,
        narrow: &dyn Fn(Limits) -> Limits,
    ) -> Result<Run, Failure> {
        let Configuration { ref choice, ref heuristic, threads, shortens, .. } = *configuration;
        let plan = |limits| Plan { threads, aim, shortens, ..self.plan(choice, narrow(limits)) };
        let search = |job: &dyn Runnable, limits| Ok(job.solve(&plan(limits))?);
        let run = match (choice, &instance.local, &instance.solver) {
            (Choice::Local(kind), Some(search), _) => search(*kind, &plan(self.run_limits()))?,
            (Choice::Solver(_), _, Some(solve)) => solve(&plan(self.run_limits())),
            (Choice::Local(_), ..) => refuse("this instance offers no local search")?,
            (Choice::Solver(name), ..) => refuse(format!("{name} cannot solve this instance"))?,
            (Choice::Auto, ..) => {
                self.or_stopped(self.solve_by_auto(instance, heuristic, &plan))?
            }
            _ => self.or_stopped(self.with_job(instance, heuristic, Need::Cheapest, search))?,
        };
        Ok(configuration.label(run, instance))
    }

    /// It derives tables beside the named heuristic, unless that is `none` or tables of a given size.
    fn solve_by_auto<'s>(
        &'s self,
        instance: &Instance,
        heuristic: &str,
        plan: &dyn Fn(Limits) -> Plan<'s>,
    ) -> Result<Run, Failure> {
        let is_fixed =
            matches!(self.about.split_heuristic(heuristic), ("none", _) | (DERIVED, Some(_)));
        let grows = self.about.has_pieces && !is_fixed;
        let (ladder, threads, host) = (&self.ladder, self.threads, self.host);
        let tables =
            grows.then(|| cache(host).map(|cache| Tables { ladder, threads, cache, host }));
        let (tables, own) =
            (tables.transpose()?, if grows && heuristic == DERIVED { "none" } else { heuristic });
        let run = self.with_job(instance, own, Need::Cheapest, |job, limits| {
            Ok(job.solve(&Plan { tables, ..plan(limits) })?)
        });
        if matches!(run, Err(Failure::Search(UNSOUND))) && heuristic == DERIVED {
            // The refusal of the heuristic itself shows the states.
            self.with_job(instance, &format!("{DERIVED}:0.01"), Need::Cheapest, |_, _| Ok(()))?;
        }
        run
    }

    /// Gives `each` a row for each solution until it breaks, and returns how the search stood then.
    /// Unless that is "stopped" or `each` broke, there are no others. The strategy is `dfs` for a
    /// constraint problem, and otherwise `astar` or `ucs`.
    pub fn solve_many(
        &self,
        instance: &Instance,
        configuration: &Configuration,
        many: Many,
        each: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<Run, Failure> {
        let option = if many == Many::Paths { "--paths" } else { "--all" };
        self.refuse_rewards(option)?;
        let able: &[&str] = if self.about.is_constraint { &["dfs"] } else { &["astar", "ucs"] };
        let is_able =
            |it: &(Choice, _)| matches!(it.0, Choice::Path(_)) && able.contains(&it.0.plain_name());
        let Some((strategy, heuristic)) = self.as_path(configuration).filter(is_able) else {
            let (choice, able) = (&configuration.choice, able.join(" or "));
            return refuse(format!("{choice} cannot honour {option}; use {able}"));
        };
        if configuration.threads > 1 {
            return refuse(format!("{option} cannot honour --threads"));
        }
        if self.cycles.is_some() || (self.about.is_constraint && self.has_bound()) {
            return refuse(format!(
                "{option} cannot honour --cycles, nor --max-depth or --max-cost on a constraint problem",
            ));
        }
        let ending = self.with_job(instance, heuristic, Need::Everything, |job, limits| {
            let plan = &self.plan(&strategy, limits);
            let each = &mut |run| match job.failure().is_some() {
                true => ControlFlow::Break(()),
                false => each(configuration.label(run, instance)),
            };
            Ok(match (job.kind(), many) {
                (Kind::Path(problem), Many::All) => problem.cheapest(plan, each),
                (Kind::Path(problem), Many::Paths) => problem.loopless(plan, each),
                (Kind::Constraint(problem), Many::All) => Ok(problem.all(plan, each)),
                (Kind::Constraint(_), Many::Paths) => Err(NO_PATHS),
            }?)
        });
        // The solutions have had their own rows.
        let ending = Run { cost: None, optimal: false, ..self.or_stopped(ending)?.without_path() };
        Ok(configuration.label(ending, instance))
    }

    fn or_stopped(&self, run: Result<Run, Failure>) -> Result<Run, Failure> {
        run.or_else(|failure| Ok(Run::stopped(self.limit_reached(failure)?, Stats::default())))
    }
}

pub(super) const NO_PATHS: SearchError =
    SearchError::Unsupported("a constraint problem has no paths to rank or count");
