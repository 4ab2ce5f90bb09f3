//! `check` and `explore`.

use serde_json::json;

use super::choice::default_heuristic;
use super::output::{Record, Value, grouped, text_table};
use super::plugin::Instance;
use super::session::{Failure, Session, Verdict};
use crate::StopReason;
use crate::lab::{Check, Finding};

/// `check` holds every edge that it sees, so it stops here unless it is given a limit.
const USUAL_CHECK_STATES: u64 = 2_000_000;

fn walk_record<'a>(
    session: &'a Session<'_>,
    instance: &'a Instance,
    states: u64,
    stop_reason: Option<StopReason>,
) -> Record<'a> {
    vec![
        ("problem", session.about.name.as_str().into()),
        ("instance", instance.name.as_str().into()),
        ("states", states.into()),
        ("complete", stop_reason.is_none().into()),
        ("reason", stop_reason.map(|reason| reason.to_string()).into()),
    ]
}

fn describe_walk(
    session: &Session<'_>,
    instance: &Instance,
    states: u64,
    stop_reason: Option<StopReason>,
) -> String {
    let extent = match stop_reason {
        None => format!("all {} reachable states were seen", grouped(states)),
        Some(reason) => format!("only {} states were seen: {reason}", grouped(states)),
    };
    format!("{} {}\n{extent}", session.about.name, instance.name)
}

pub(super) fn check(session: &Session<'_>) -> Result<Verdict, Failure> {
    let asked =
        session.arguments.text("heuristic").map(|name| session.heuristic(name)).transpose()?;
    let (batch, mut output) = (session.read()?, session.arguments.output());
    let mut budget = session.limits(None, 1).budget;
    if budget.time.is_none() {
        budget.expansions.get_or_insert(USUAL_CHECK_STATES);
    }
    session.for_each(&batch, |instance| {
        let heuristic = asked.clone().unwrap_or_else(|| default_heuristic(instance, session.about));
        let check = session.job(instance, &heuristic)?.0.check(&budget);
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

pub(super) fn explore(session: &Session<'_>) -> Result<Verdict, Failure> {
    let (batch, mut output) = (session.read()?, session.arguments.output());
    let limits = session.limits(None, 1);
    session.for_each(&batch, |instance| {
        let seen = session.job(instance, "none")?.0.explore(&limits)?;
        let mut record = walk_record(session, instance, seen.states, seen.stop_reason);
        record.push((
            "depths",
            Value::Nested(
                json!(seen.depths),
                seen.depths.iter().map(u64::to_string).collect::<Vec<_>>().join(" "),
            ),
        ));
        output.result(&record, || {
            let rows = seen
                .depths
                .iter()
                .enumerate()
                .map(|(depth, &states)| vec![depth.to_string(), grouped(states)]);
            format!(
                "{}\n{}",
                describe_walk(session, instance, seen.states, seen.stop_reason),
                text_table(&["depth", "states"], rows.collect(), 0)
            )
        })?;
        Ok(if seen.stop_reason.is_none() { Verdict::Answered } else { Verdict::Stopped })
    })
}
