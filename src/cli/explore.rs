//! `explore`.

use std::io;

use serde_json::json;

use super::console::{self, Progress};
use super::destination::Destination;
use super::output::{Output, Value, csv_cell, grouped, text_table};
use super::plugin::Instance;
use super::session::Session;
use super::space::{Listing, Tour};
use super::verdict::{Failure, Verdict, refuse};
use super::walk::{describe_walk, walk_record};
use crate::StopReason;
use crate::lab::Exploration;

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let path = session.arguments.text("output");
    let file = match path {
        None => None,
        Some("-") => Some(Destination::STANDARD_OUTPUT),
        Some(path) => Some(Destination::new("output", path, &mut session.files_in_use())?),
    };
    file.iter().for_each(|file| file.expect_ending("CSV", &["csv", "txt"]));
    let (batch, mut output) = (session.read()?, session.arguments.output());
    if file.is_some() && batch.instances.len() > 1 {
        return refuse("--output lists the states of one instance, and the input has several");
    }
    let (limits, threads) = (session.limits(None, 1), session.threads_or_all());
    session.for_each(&batch, |instance| {
        let (job, progress) = (session.job(instance, "none")?, Progress::of_states("exploring"));
        let on_progress = &mut |states| progress.set(states, u64::MAX);
        let then = &mut |seen: &Exploration, listing: Listing<'_>| {
            progress.finish();
            // The file comes first, so that a closed pipe does not lose it.
            let saved = file.as_ref().map_or(Ok(true), |file| save(session, file, seen, listing));
            if path != Some("-") {
                write_depths(session, instance, seen, &mut output)?;
            }
            let is_complete = saved? && seen.stop_reason.is_none();
            Ok(if is_complete { Verdict::Answered } else { Verdict::Stopped })
        };
        job.runnable.explore(Tour { limits: &limits, threads, on_progress, then })
    })
}

fn write_depths(
    session: &Session<'_>,
    instance: &Instance,
    seen: &Exploration,
    output: &mut Output,
) -> io::Result<()> {
    let mut record = walk_record(session, instance, seen.states, seen.stop_reason);
    let in_a_cell = seen.depths.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
    record.push(("depths", Value::Nested(json!(seen.depths), in_a_cell)));
    output.result(&record, || {
        let rows = (0..).zip(&seen.depths);
        let rows = rows.map(|(depth, &states)| vec![u64::to_string(&depth), grouped(states)]);
        let table = text_table(&["depth", "states"], rows.collect(), 0);
        format!("{}\n{table}", describe_walk(session, instance, seen.states, seen.stop_reason))
    })
}

/// Writes each state and its distance, unless the user is waiting for the command to end.
fn save(
    session: &Session<'_>,
    file: &Destination<'_>,
    seen: &Exploration,
    listing: Listing<'_>,
) -> Result<bool, Failure> {
    let is_out_of_time = seen.stop_reason == Some(StopReason::Time);
    let is_stopped = || is_out_of_time || session.cancel().is_cancelled();
    let progress = Progress::new("writing");
    let written = file.write(&|out| {
        let mut rows = 0;
        write!(out, "state,distance")?;
        listing(&mut |state, distance| {
            if rows % 1024 == 0 {
                if is_stopped() {
                    return Err(io::Error::other("stopped"));
                }
                progress.set(rows, seen.states);
            }
            rows += 1;
            write!(out, "\n{},{distance}", csv_cell(state))
        })
    });
    match (written, seen.stop_reason) {
        (Err(_), _) if is_stopped() => {
            console::say("the run was stopped, so --output is left as it was");
            Ok(false)
        }
        (Ok(()), Some(reason)) if reason != StopReason::DepthBound => {
            console::say(&format!("--output lists only the states seen: {reason}"));
            Ok(true)
        }
        (written, _) => written.map(|()| true),
    }
}
