//! Looking at a problem or at a search: `check`, `explore` and `trace`.

use super::{Configuration, Need, Session};

use crate::job::erased::{Choice, ExploreRequest};
use crate::job::failure::refuse;
use crate::job::{Failure, Instance, Listing};
use crate::lab::{Check, Exploration, Number, Trace};

/// `check` holds every edge that it sees, so it stops here unless it is given a limit.
const USUAL_CHECK_STATES: u64 = 2_000_000;

impl Session<'_> {
    /// Tests the problem's contracts and a heuristic, by default the usual one. Returns the name of
    /// the one that was tested, and what was found.
    pub fn check(
        &self,
        instance: &Instance,
        heuristic: Option<&str>,
    ) -> Result<(String, Check<String, String>), Failure> {
        let check = |heuristic: String| {
            let check = self.with_job(instance, &heuristic, Need::Everything, |job, mut limits| {
                if limits.budget.time.is_none() {
                    limits.budget.expansions.get_or_insert(USUAL_CHECK_STATES);
                }
                Ok(job.check(&limits.budget))
            });
            Ok((heuristic, check?))
        };
        match check(self.about.heuristic_for(instance, heuristic)?) {
            // A heuristic may have been refused for a fault of the problem's, which is what is sought.
            Err(refusal @ Failure::Input(_)) => {
                check("none".to_owned()).ok().filter(|it| !it.1.findings.is_empty()).ok_or(refusal)
            }
            result => result,
        }
    }

    /// Counts the reachable states by depth. `then` is called at the end, and may list them.
    pub fn explore(
        &self,
        instance: &Instance,
        then: &mut dyn FnMut(&Exploration, Listing<'_>),
    ) -> Result<Exploration, Failure> {
        self.refuse_rewards("explore")?;
        let conversion = self.preparation_token();
        self.with_job(instance, "none", Need::Everything, |job, limits| {
            let (limits, threads, progress) =
                (&limits, self.threads, self.host.progress("exploring"));
            Ok(job.explore(&mut ExploreRequest { limits, conversion, threads, progress, then })?)
        })
    }

    /// What every step costs, if they all cost the same. The depths of [`explore`](Self::explore) are then distances.
    pub fn step_cost(&self, instance: &Instance) -> Result<Option<Number>, Failure> {
        self.with_job(instance, "none", Need::Everything, |job, _| Ok(job.step_cost()))
    }

    /// Records a search, of at most this many events.
    pub fn trace(
        &self,
        instance: &Instance,
        configuration: &Configuration,
        max_events: usize,
    ) -> Result<Trace, Failure> {
        if configuration.choice == Choice::Auto {
            let choice = self.about.usual_choice(instance)?;
            self.host.say(&format!("auto has no search of its own to trace, so this is {choice}"));
            return self.trace(
                instance,
                &Configuration { choice, ..configuration.clone() },
                max_events,
            );
        }
        let Some((strategy, heuristic)) = self.as_path(configuration) else {
            let name = &configuration.choice;
            let kind = match name {
                Choice::Local(_) => "local search",
                _ => "a solver of its own",
            };
            return refuse(format!("{name} is {kind}, with no tree to trace; try --strategy dfs"));
        };
        let mut trace = self.with_job(instance, heuristic, Need::Cheapest, |job, limits| {
            Ok(job.trace(&self.plan(&strategy, limits), max_events)?)
        })?;
        trace.run.strategy = strategy.to_string();
        Ok(trace.named(&instance.name, heuristic))
    }
}
