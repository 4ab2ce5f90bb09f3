//! What `check` and `explore` both say of the states that they walked.

use crate::StopReason;
use crate::cli::output::Record;
use crate::lab::wording::grouped;

/// The first fields of their records, and the first lines of their texts.
pub(super) fn heading<'a>(
    problem: &'a str,
    instance: &'a str,
    states: u64,
    stop_reason: Option<StopReason>,
) -> (Record<'a>, String) {
    let record = vec![
        ("problem", problem.into()),
        ("instance", instance.into()),
        ("states", states.into()),
        ("complete", stop_reason.is_none().into()),
        ("reason", stop_reason.map(|reason| reason.to_string()).into()),
    ];
    let states = grouped(states);
    let extent = match stop_reason {
        None => format!("all {states} reachable states were seen"),
        Some(StopReason::DepthBound) => {
            format!("only {states} states were seen: more lie past the depth limit")
        }
        Some(reason) => format!("only {states} states were seen: {reason}"),
    };
    (record, format!("{problem} {instance}\n{extent}"))
}
