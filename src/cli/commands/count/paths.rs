//! `count` on a path problem: how many paths are the cheapest.

use super::amount;
use crate::cli::invocation::Invocation;
use crate::cli::verdict::Verdict;
use crate::job::{Failure, PathCount, refuse};
use crate::lab::wording::{counted, duration};

pub(super) fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    let (arguments, problem) = (invocation.arguments, invocation.about.name.as_str());
    let for_constraints = ["method", "shard", "checkpoint", "fundamental"];
    if let Some(option) = for_constraints.into_iter().find(|option| arguments.is_given(option)) {
        return refuse(format!(
            "{problem} is a path problem, so its count cannot honour --{option}"
        ));
    }
    let (asked, mut output) = (invocation.heuristics("heuristic")?.pop(), arguments.output());
    invocation.read()?.for_each(&mut |instance| {
        let count = invocation.session.count_paths(instance, asked, arguments.get("limit"))?;
        let record = vec![
            ("problem", problem.into()),
            ("instance", instance.name.as_str().into()),
            ("status", if count.reason.is_none() { "counted" } else { "stopped" }.into()),
            ("reason", count.reason.as_deref().into()),
            ("solutions", count.solutions.into()),
            ("cost", count.cost.into()),
            ("states", count.states.into()),
            ("heuristic", count.heuristic.as_str().into()),
            ("seconds", count.seconds.into()),
        ];
        output.result(&record, || {
            let (name, heuristic, time) =
                (&instance.name, &count.heuristic, duration(count.seconds));
            format!("{problem} {name}: {} (heuristic {heuristic}, {time})", describe(&count))
        })?;
        Ok(Verdict::answered_if(count.reason.is_none()))
    })
}

fn describe(count: &PathCount) -> String {
    let paths = |count| amount(count, " cheapest path");
    let mut parts = vec![match (&count.reason, count.solutions) {
        (None, Some(0) | None) => return "no path".to_owned(),
        (None, Some(count)) => paths(count),
        (Some(why), Some(count)) => format!("stopped ({why}) with at least {}", paths(count)),
        (Some(why), None) => format!("stopped ({why})"),
    }];
    parts.extend(count.cost.map(|cost| format!("cost {cost}")));
    parts.extend(count.states.map(|it| format!("through {}", counted(it as usize, "state"))));
    parts.join(", ")
}
