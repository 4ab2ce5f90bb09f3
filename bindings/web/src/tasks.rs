//! What each request does.

use std::time::Duration;

use serde_json::{Value, json};
use statewalk::job::{Catalogue, Configuration, Failure};
use statewalk::lab::{Finding, Summary, Trace};

use crate::host::Fault;
use crate::instances::{Opened, catalogue};
use crate::request::{Request, Side, Task};
use crate::sketch::sketch;

/// The browser compiles a strategy as it first runs, so a run that is shorter than this is timed again.
const MOSTLY_COMPILING: Duration = Duration::from_millis(50);
const REPEATS: usize = 3;

pub fn answer(request: &Request) -> Result<Value, Fault> {
    let task = match request.task {
        Task::Watch => watch,
        Task::Solve => solve,
        Task::Compare => compare,
        Task::Check => check,
    };
    let mut answer = task(&catalogue(request), request)?;
    answer["warnings"] = json!(request.warnings());
    answer["sketch"] = json!(sketch(&request.statement));
    Ok(answer)
}

fn each_side<T>(
    catalogue: &Catalogue,
    request: &Request,
    run: &dyn Fn(&Opened<'_>, &Configuration) -> Result<T, Failure>,
) -> Result<Vec<T>, Failure> {
    let of_side = |Side { strategy, heuristic }: &Side| {
        let opened = Opened::new(catalogue, request, heuristic)?;
        let Opened { session, instance } = &opened;
        run(&opened, &session.configuration(instance, Some(strategy), Some(heuristic))?)
    };
    request.sides.iter().map(of_side).collect()
}

/// Those of the sides, less `none` if there is another.
fn heuristics(request: &Request) -> Vec<&str> {
    let mut names = Vec::from_iter(request.sides.iter().map(|side| side.heuristic.as_str()));
    names.dedup();
    if names.len() > 1 {
        names.retain(|&name| name != "none");
    }
    names
}

fn watch(catalogue: &Catalogue, request: &Request) -> Result<Value, Failure> {
    let traces = each_side(catalogue, request, &|Opened { session, instance }, configuration| {
        let trace = session.trace(instance, configuration, request.limits.events)?;
        // The editor shows the instance.
        Ok(trace.named("", configuration.names().1))
    })?;
    Ok(json!({ "page": Trace::side_by_side(&traces), "isCut": traces.iter().any(Trace::is_cut) }))
}

fn solve(catalogue: &Catalogue, request: &Request) -> Result<Value, Failure> {
    let runs = each_side(catalogue, request, &|Opened { session, instance }, configuration| {
        let run = session.solve(instance, configuration)?;
        Ok(json!({
            "strategy": run.strategy,
            "heuristic": run.heuristic,
            "status": run.status.to_string(),
            "reason": run.reason,
            "cost": run.cost.map(|cost| cost.to_string()),
            "optimal": run.optimal,
            "actions": run.actions.as_ref().map(|actions| Vec::from_iter(actions.iter())),
            "expanded": run.stats.expanded,
            "generated": run.stats.generated,
            "seconds": run.stats.elapsed.as_secs_f64(),
        }))
    })?;
    Ok(json!({ "runs": runs }))
}

fn compare(catalogue: &Catalogue, request: &Request) -> Result<Value, Failure> {
    let (mut summary, mut made) = (Summary::new(), Vec::new());
    for heuristic in heuristics(request) {
        let Opened { session, instance } = Opened::new(catalogue, request, heuristic)?;
        for configuration in session.comparison(&instance, &["all"], &[heuristic])? {
            // A strategy that uses no heuristic runs once.
            if !made.contains(&configuration) {
                let solve = || session.solve(&instance, &configuration);
                let first = solve()?;
                let repeats = if first.stats.elapsed < MOSTLY_COMPILING { REPEATS } else { 1 };
                let run = first.repeated(repeats, solve)?;
                summary.add(&run.named(&request.statement.problem, configuration.names().1));
                made.push(configuration);
            }
        }
    }
    let limits = format!("{} s and {} MiB", request.limits.seconds, request.limits.mebibytes);
    let version = format!("statewalk {}, as WebAssembly", env!("CARGO_PKG_VERSION"));
    let clock = "the browser's, which ticks every 0.1 to 1 ms".to_owned();
    let facts = [("version", version), ("limits of each run", limits), ("clock", clock)];
    Ok(json!({ "page": summary.html("Every strategy on this puzzle", &facts) }))
}

fn check(catalogue: &Catalogue, request: &Request) -> Result<Value, Failure> {
    let finding = |Finding { kind, state, detail, other, path, .. }: &Finding<String, String>| {
        let kind = kind.to_string();
        json!({ "kind": kind, "state": state, "detail": detail, "other": other, "path": path })
    };
    let of_heuristic = |heuristic: &str| {
        let Opened { session, instance } = Opened::new(catalogue, request, heuristic)?;
        let (heuristic, check) = session.check(&instance, Some(heuristic))?;
        Ok(json!({
            "heuristic": heuristic,
            "states": check.states,
            "reason": check.stop_reason.map(|reason| reason.to_string()),
            "admissible": check.admissible,
            "consistent": check.consistent,
            "informedness": check.informedness,
            "findings": Vec::from_iter(check.findings.iter().map(finding)),
        }))
    };
    let checks: Result<Vec<_>, Failure> =
        heuristics(request).into_iter().map(of_heuristic).collect();
    Ok(json!({ "checks": checks? }))
}
