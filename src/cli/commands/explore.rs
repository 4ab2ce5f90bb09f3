//! `explore`.

use std::io;

use serde_json::json;

use super::walk;
use crate::StopReason;
use crate::cli::invocation::Invocation;
use crate::cli::output::console::{self, Bar};
use crate::cli::output::{Destination, Value, csv_cell};
use crate::cli::signals;
use crate::cli::verdict::Verdict;
use crate::job::{Failure, Listing, Progress, refuse};
use crate::lab::Exploration;
use crate::lab::wording::{grouped, text_table};

pub(crate) fn run(invocation: Invocation<'_>) -> Result<Verdict, Failure> {
    let path = invocation.arguments.text("output");
    let file = match path {
        None => None,
        Some("-") => Some(Destination::STANDARD_OUTPUT),
        Some(path) => Some(Destination::new("output", path, &mut invocation.files_in_use())?),
    };
    file.iter().for_each(|file| file.expect_ending("CSV", &["csv", "txt"]));
    let (batch, mut output) = (invocation.read()?, invocation.arguments.output());
    if file.is_some() && batch.instances.len() > 1 {
        return refuse("--output lists the states of one instance, and the input has several");
    }
    batch.for_each(&mut |instance| {
        // The file comes first, so that a closed pipe does not lose it.
        let mut saved = Ok(true);
        let seen = invocation.session.explore(instance, &mut |seen, listing| {
            saved = file.as_ref().map_or(Ok(true), |file| save(file, seen, listing));
        })?;
        let problem = &invocation.about.name;
        let (mut record, text) =
            walk::heading(problem, &instance.name, seen.states, seen.stop_reason);
        let in_a_cell = seen.depths.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        record.push(("depths", Value::Nested(json!(seen.depths), in_a_cell)));
        let row = |(depth, &states): (usize, _)| vec![depth.to_string(), grouped(states)];
        let table = || {
            text_table(&["depth", "states"], seen.depths.iter().enumerate().map(row).collect(), 0)
        };
        if path != Some("-") {
            output.result(&record, || format!("{text}\n{}", table()))?;
        }
        Ok(Verdict::answered_if(saved? && seen.stop_reason.is_none()))
    })
}

/// Writes each state and its distance, unless the user is waiting for the command to end.
fn save(file: &Destination<'_>, seen: &Exploration, listing: Listing<'_>) -> Result<bool, Failure> {
    let is_out_of_time = seen.stop_reason == Some(StopReason::Time);
    let is_stopped = || is_out_of_time || signals::is_cancelled();
    let progress = Bar::new("writing");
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
