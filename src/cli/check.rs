//! `check`.

use serde_json::json;

use super::choice::default_heuristic;
use super::output::Value;
use super::session::Session;
use super::verdict::{Failure, Verdict};
use super::walk::{describe_walk, walk_record};
use crate::StopReason;
use crate::lab::{Check, Finding};

/// `check` holds every edge that it sees, so it stops here unless it is given a limit.
const USUAL_CHECK_STATES: u64 = 2_000_000;

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let asked =
        session.arguments.text("heuristic").map(|name| session.heuristic(name)).transpose()?;
    let (batch, mut output) = (session.read()?, session.arguments.output());
    let mut budget = session.limits(None, 1).budget;
    if budget.time.is_none() {
        budget.expansions.get_or_insert(USUAL_CHECK_STATES);
    }
    session.for_each(&batch, |instance| {
        let heuristic = asked.clone().unwrap_or_else(|| default_heuristic(instance, session.about));
        let (heuristic, check) = match session.job(instance, &heuristic) {
            Ok(job) => (heuristic, job.runnable.check(&job.budget(&budget))),
            Err(failure) if failure.limit().is_some() => return Err(failure),
            // A heuristic may have been refused for a fault of the problem's, which is what is sought.
            Err(failure) => match session.job(instance, "none").map(|job| job.runnable.check(&budget)) {
                Ok(check) if !check.findings.is_empty() => ("none".to_owned(), check),
                _ => return Err(failure),
            },
        };
        let findings = check.findings.iter().map(|finding| {
            json!({"kind": finding.kind.to_string(), "state": finding.state, "detail": finding.detail, "other": finding.other, "path": finding.path})
        });
        let in_a_cell = check.findings.iter().map(describe_finding).collect::<Vec<_>>().join("; ");
        let mut record = walk_record(session, instance, check.states, check.stop_reason);
        record.extend([
            ("heuristic", heuristic.as_str().into()),
            ("admissible", check.admissible.into()),
            ("consistent", check.consistent.into()),
            ("informedness", check.informedness.into()),
            ("findings", Value::Nested(findings.collect(), in_a_cell)),
        ]);
        output.result(&record, || format!("{}\n{}", describe_walk(session, instance, check.states, check.stop_reason), describe_check(&check, &heuristic)))?;
        Ok(match check.stop_reason {
            _ if !check.findings.is_empty() => Verdict::Refuted,
            Some(StopReason::Cancelled) => Verdict::Stopped,
            _ => Verdict::Answered,
        })
    })
}

fn describe_finding(finding: &Finding<String, String>) -> String {
    let other = finding
        .other
        .as_ref()
        .map_or(String::new(), |other| format!(" (the other state is {other})"));
    format!("{} at {}: {}{other}", finding.kind, finding.state, finding.detail)
}

fn describe_check(check: &Check<String, String>, heuristic: &str) -> String {
    let verdict = |known: Option<bool>| {
        known.map_or("not established, though no counterexample was seen", |holds| {
            if holds { "yes" } else { "no" }
        })
    };
    let mut lines = vec![
        format!("heuristic: {heuristic}"),
        format!("admissible: {}", verdict(check.admissible)),
        format!("consistent: {}", verdict(check.consistent)),
        match check.informedness {
            Some(ratio) => {
                format!("informed: h is {:.0}% of the true cost on average", 100.0 * ratio)
            }
            None => "informed: unknown, since no state seen has a path of some cost to a goal"
                .to_owned(),
        },
    ];
    lines.extend(
        check.findings.iter().map(|finding| format!("fault: {}", describe_finding(finding))),
    );
    match (check.findings.is_empty(), check.stop_reason) {
        (true, None) => lines.push("no faults".to_owned()),
        (true, Some(_)) => {
            lines.push("no faults in the states seen; the rest are unchecked".to_owned())
        }
        (false, _) => {}
    }
    lines.join("\n")
}
