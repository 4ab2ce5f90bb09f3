//! One solution for each instance. They are found on several threads, and written in order.

use std::collections::BTreeMap;
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::solution_file::SolutionFile;
use super::text::{Totals, describe};
use crate::cli::invocation::{Batch, Invocation};
use crate::cli::output::console::{self, Bar};
use crate::cli::output::{Format, run_record};
use crate::cli::signals;
use crate::cli::verdict::Verdict;
use crate::job::{Configuration, Failure, Instance, Progress};
use crate::lab::{Run, Status};
use crate::{InputError, Promise};

/// An instance's hint is given once its search has taken this long.
const HINT_DELAY: Duration = Duration::from_secs(3);

pub(super) fn run(
    invocation: &Invocation<'_>,
    batch: &Batch,
    file: Option<SolutionFile<'_>>,
) -> Result<Verdict, Failure> {
    let Invocation { session, arguments, .. } = invocation;
    let is_alone = batch.instances.len() == 1 && !arguments.is_given("shard");
    let threads = arguments.get("threads").filter(|_| is_alone).unwrap_or(1);
    let (strategy, heuristic) = (arguments.text("strategy"), arguments.text("heuristic"));
    let configure = |instance: &Instance| {
        let serial = match arguments.flag("any") {
            true => session.quickest(instance, heuristic)?,
            false => session.configuration(instance, strategy, heuristic)?,
        };
        match serial.on_threads(threads) {
            // With a file, `--threads` is for its instances, and must not fail because there is only one.
            Err(_) if !invocation.files().is_empty() => Ok(serial),
            parallel => parallel,
        }
    };
    // A misuse is reported once, not for each instance.
    batch.instances.first().map(configure).transpose()?;

    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::sync_channel(session.runs_at_once));
    let work = |sender: mpsc::SyncSender<_>| {
        while !signals::is_cancelled()
            && let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(instance) = batch.instances.get(index)
        {
            let configuration = configure(instance).map_err(Failure::from);
            let run = configuration.and_then(|configuration| {
                let mut run = session.solve(instance, &configuration)?;
                (run.strategy, run.heuristic) = configuration.finishers(&run);
                Ok(run)
            });
            let _ = sender.send((index, run));
        }
    };
    std::thread::scope(|scope| {
        for sender in vec![sender; session.runs_at_once] {
            scope.spawn(|| work(sender));
        }
        let verdict = write_in_order(invocation, batch, results, &configure, file);
        verdict.inspect_err(|_| signals::token().cancel())
    })
}

/// Writes each result as soon as those before it are written.
fn write_in_order(
    Invocation { about, arguments, .. }: &Invocation<'_>,
    batch: &Batch,
    results: Receiver<(usize, Result<Run, Failure>)>,
    configure: &dyn Fn(&Instance) -> Result<Configuration, InputError>,
    file: Option<SolutionFile<'_>>,
) -> Result<Verdict, Failure> {
    let (mut output, mut totals, mut early) =
        (arguments.output(), Totals::default(), BTreeMap::new());
    let (progress, hinted, all, mut done) =
        (Bar::new("solving"), Once::new(), batch.instances.len(), 0);
    let give_hint = |instance: &Instance| {
        let promise = configure(instance).ok().and_then(|it| Some(it.choice.guarantees()?.optimal));
        let is_exact = !matches!(promise, None | Some(Promise::No | Promise::WithinWeight));
        if let Some(hint) = instance.hint.as_ref().filter(|_| is_exact && !arguments.flag("any")) {
            hinted.call_once(|| console::say(&format!("hint: {hint}")));
        }
    };
    let mut write = |run: Run, instance: &Instance| {
        let text = || describe(about, &run, instance) + if all > 1 { "\n" } else { "" };
        output.result(&run_record(&about.name, &run, Vec::new()), text)?;
        file.iter().try_for_each(|file| file.write(&run))?;
        instance.mismatch(&run).inspect(|warning| console::say(warning));
        if run.status == Status::Stopped {
            give_hint(instance);
        }
        totals.add(&run);
        Ok(Verdict::of(run.status))
    };
    let verdict = batch.until_cancelled(&mut |instance| {
        while !early.contains_key(&done) {
            match results.recv_timeout(HINT_DELAY) {
                Ok((index, result)) => drop(early.insert(index, result)),
                Err(RecvTimeoutError::Timeout) => give_hint(instance),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let result = early.remove(&done)?;
        done += 1;
        if all > 1 {
            progress.set(done as u64, all as u64);
        }
        Some(result.and_then(|run| write(run, instance)))
    })?;
    if all > 1 && output.format == Format::Text {
        output.line(&totals.describe(all, about))?;
    }
    Ok(verdict)
}
