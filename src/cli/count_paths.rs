//! `count` on a path problem: how many paths are the cheapest.

use super::choice::default_heuristic;
use super::job::PathCount;
use super::output::{Record, duration};
use super::session::Session;
use super::verdict::{Failure, Verdict, refuse};
use crate::lab::Number;
use crate::lab::wording::counted;
use crate::{PathsError, StopReason};

/// What is known. Only a count that reached `--limit` has both solutions and a reason.
#[derive(Default)]
struct Row {
    reason: Option<String>,
    solutions: Option<u128>,
    cost: Option<Number>,
    states: Option<u64>,
}

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let (arguments, problem) = (session.arguments, session.about.name.as_str());
    let for_constraints = ["method", "shard", "checkpoint", "fundamental"];
    if let Some(option) = for_constraints.into_iter().find(|option| arguments.is_given(option)) {
        return refuse(format!(
            "{problem} is a path problem, so its count cannot honour --{option}"
        ));
    }
    let asked = arguments.text("heuristic").map(|name| session.heuristic(name)).transpose()?;
    let (batch, mut output) = (session.read()?, arguments.output());
    let budget = session.limits(None, 1).budget;
    session.for_each(&batch, |instance| {
        let heuristic = asked.clone().unwrap_or_else(|| default_heuristic(instance, session.about));
        let (found, seconds) = match session.job_or_limit(instance, &heuristic, &budget)? {
            Ok(job) => {
                let began = std::time::Instant::now();
                (job.runnable.paths()?.count(&job.budget(&budget)), began.elapsed().as_secs_f64())
            }
            Err(limit) => (Err(PathsError::Stopped(limit)), 0.0),
        };
        let row = match found {
            Ok(found) => Row::of(&found, arguments.get("limit")),
            Err(PathsError::Search(fault)) => return Err(fault.into()),
            Err(stop) => Row { reason: Some(stop.to_string()), ..Row::default() },
        };
        let record: Record<'_> = vec![
            ("problem", problem.into()),
            ("instance", instance.name.as_str().into()),
            ("status", if row.reason.is_none() { "counted" } else { "stopped" }.into()),
            ("reason", row.reason.as_deref().into()),
            ("solutions", row.solutions.into()),
            ("cost", row.cost.into()),
            ("states", row.states.into()),
            ("heuristic", heuristic.as_str().into()),
            ("seconds", seconds.into()),
        ];
        output.result(&record, || {
            let (name, time) = (&instance.name, duration(seconds));
            format!("{problem} {name}: {} (heuristic {heuristic}, {time})", row.describe())
        })?;
        Ok(if row.reason.is_none() { Verdict::Answered } else { Verdict::Stopped })
    })
}

impl Row {
    fn of(found: &PathCount, limit: Option<u64>) -> Self {
        let at_least = match found.paths {
            Ok(paths) => paths,
            Err(PathsError::Overflow) => u128::MAX,
            Err(_) => 1 + u128::from(!found.is_unique),
        };
        let (solutions, reason) = match (limit.map(u128::from), found.paths) {
            (Some(limit), _) if at_least >= limit => {
                (Some(limit), Some(StopReason::Solutions.to_string()))
            }
            (_, Ok(paths)) => (Some(paths), None),
            (_, Err(why)) => (None, Some(why.to_string())),
        };
        let states = (found.paths != Err(PathsError::FreeCycles)).then_some(found.states);
        Self { reason, solutions, cost: found.cost, states }
    }

    fn describe(&self) -> String {
        let paths = |count| format!("{count} cheapest path{}", if count == 1 { "" } else { "s" });
        let mut parts = vec![match (&self.reason, self.solutions) {
            (None, Some(0) | None) => return "no path".to_owned(),
            (None, Some(count)) => paths(count),
            (Some(why), Some(count)) => format!("stopped ({why}) with at least {}", paths(count)),
            (Some(why), None) => format!("stopped ({why})"),
        }];
        parts.extend(self.cost.map(|cost| format!("cost {cost}")));
        parts.extend(
            self.states.map(|states| format!("through {}", counted(states as usize, "state"))),
        );
        parts.join(", ")
    }
}
