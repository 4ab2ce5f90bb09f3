//! `check`.

use serde_json::json;

use super::walk;
use crate::StopReason;
use crate::cli::invocation::Invocation;
use crate::cli::output::Value;
use crate::cli::verdict::Verdict;
use crate::job::Failure;
use crate::lab::{Check, Finding};

pub(crate) fn run(invocation: Invocation<'_>) -> Result<Verdict, Failure> {
    let asked = invocation.heuristics("heuristic")?.pop();
    let (problem, mut output) = (&invocation.about.name, invocation.arguments.output());
    invocation.read()?.for_each(&mut |instance| {
        let (heuristic, check) = invocation.session.check(instance, asked)?;
        let findings = check.findings.iter().map(|finding| {
            json!({"kind": finding.kind.to_string(), "state": finding.state, "detail": finding.detail, "other": finding.other, "path": finding.path})
        });
        let in_a_cell = check.findings.iter().map(describe_finding).collect::<Vec<_>>().join("; ");
        let (mut record, text) = walk::heading(problem, &instance.name, check.states, check.stop_reason);
        record.extend([
            ("heuristic", heuristic.as_str().into()),
            ("admissible", check.admissible.into()),
            ("consistent", check.consistent.into()),
            ("informedness", check.informedness.into()),
            ("findings", Value::Nested(findings.collect(), in_a_cell)),
        ]);
        output.result(&record, || format!("{text}\n{}", describe_check(&check, &heuristic)))?;
        Ok(match check.stop_reason {
            _ if !check.findings.is_empty() => Verdict::Refuted,
            Some(StopReason::Cancelled) => Verdict::Stopped,
            _ => Verdict::Answered,
        })
    })
}

fn describe_finding(finding: &Finding<String, String>) -> String {
    let other =
        String::from_iter(finding.other.iter().map(|it| format!(" (the other state is {it})")));
    format!("{} at {}: {}{other}", finding.kind, finding.state, finding.detail)
}

fn describe_check(check: &Check<String, String>, heuristic: &str) -> String {
    let verdict = |known: Option<bool>| match known {
        Some(true) => "yes",
        Some(false) => "no",
        None => "not established, though no counterexample was seen",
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
    lines.extend(check.findings.is_empty().then(|| match check.stop_reason {
        None => "no faults".to_owned(),
        Some(_) => "no faults in the states seen; the rest are unchecked".to_owned(),
    }));
    lines.join("\n")
}
