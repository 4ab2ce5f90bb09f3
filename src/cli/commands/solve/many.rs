//! `solve --all` and `solve --paths`.

use std::ops::ControlFlow;

use super::text::{describe, one_of_many};
use crate::cli::invocation::{Batch, Invocation};
use crate::cli::output::{Format, console, run_record};
use crate::cli::verdict::Verdict;
use crate::job::{Failure, Many};
use crate::lab::Status;
use crate::lab::wording::counted;

pub(super) fn run(invocation: &Invocation<'_>, batch: &Batch) -> Result<Verdict, Failure> {
    let Invocation { session, arguments, about, .. } = invocation;
    let (many, noun, most) = match arguments.get::<u64>("paths") {
        Some(paths) => (Many::Paths, "path", paths),
        None => (Many::All, "solution", arguments.get("limit").unwrap_or(u64::MAX)),
    };
    let strategy =
        arguments.text("strategy").or(Some(if about.is_constraint { "dfs" } else { "astar" }));
    let mut output = arguments.output();
    batch.for_each(&mut |instance| {
        let configuration =
            session.configuration(instance, strategy, arguments.text("heuristic"))?;
        let configuration = configuration.on_threads(arguments.get("threads").unwrap_or(1))?;
        if most == 0 {
            return Ok(Verdict::Answered);
        }
        let (mut given, mut written) = (0, Ok(()));
        let ending = session.solve_many(instance, &configuration, many, &mut |run| {
            let text = || one_of_many(about, &run, many == Many::Paths);
            written = output.result(&run_record(&about.name, &run, Vec::new()), text);
            given += 1;
            if written.is_err() || given == most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        written?;
        if given == 0 || (given < most && ending.status == Status::Stopped) {
            let text = || describe(about, &ending, instance);
            output.result(&run_record(&about.name, &ending, Vec::new()), text)?;
            return Ok(Verdict::of(ending.status));
        }
        if output.format == Format::Text {
            console::say(&format!("{}: {}", instance.name, counted(given as usize, noun)));
        }
        if let (Status::Solved, Some(caveat)) = (ending.status, &ending.reason) {
            console::say(&format!("warning: these may not be the cheapest: {caveat}"));
        }
        Ok(Verdict::Answered)
    })
}
