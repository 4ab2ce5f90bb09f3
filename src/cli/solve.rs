//! `solve`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::batch::Batch;
use super::choice::Choice;
use super::configuration::{Configuration, warn_of_mismatch};
use super::console::{self, Progress};
use super::job::{Drawn, Plan};
use super::output::{self, Format, Output};
use super::own::PathStrategy;
use super::plugin::Instance;
use super::session::Session;
use super::solution_file::SolutionFile;
use super::solve_text::{Totals, describe, one_of_many};
use super::verdict::{Failure, Verdict, refuse};
use crate::constraint::Shard;
use crate::lab::wording::counted;
use crate::lab::{Run, Status};
use crate::{InputError, Promise};

/// An instance's hint is given once its search has taken this long.
const HINT_DELAY: Duration = Duration::from_secs(3);

struct Solver<'a> {
    session: &'a Session<'a>,
    strategy: Option<Choice>,
    heuristic: Option<String>,
    /// Threads for one search.
    threads: usize,
    hinted: Once,
    solution_file: Option<SolutionFile<'a>>,
}

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let (arguments, mut output) = (session.arguments, session.arguments.output());
    let (paths, shard) = (arguments.get::<u64>("paths"), session.shard()?);
    let wants_many = arguments.flag("all") || paths.is_some();
    if paths.is_some() && session.about.is_constraint {
        return refuse("a constraint problem has no paths to rank; --all lists its solutions");
    }
    if arguments.flag("show") && output.format != Format::Text {
        return refuse("--show draws for people, so it needs --format text");
    }
    if !wants_many && arguments.get::<u64>("limit").is_some() {
        return refuse("--limit counts solutions, so it needs --all");
    }
    let strategy =
        arguments.text("strategy").map(|name| Choice::parse(name, session.about)).transpose()?;
    let heuristic = arguments.text("heuristic").map(|name| session.heuristic(name)).transpose()?;
    let batch = Batch::new(session.read_all()?, shard.unwrap_or(Shard::WHOLE));

    let is_one_at_a_time = wants_many || (batch.instances.len() == 1 && shard.is_none());
    let threads = if is_one_at_a_time { arguments.get("threads").unwrap_or(1) } else { 1 };
    let solution_file = SolutionFile::new(session, &batch, wants_many)?;
    let solver =
        Solver { session, strategy, heuristic, threads, hinted: Once::new(), solution_file };
    if wants_many {
        return session
            .for_each(&batch, |instance| solver.solve_many(instance, paths, &mut output));
    }
    // A misuse is reported once, not for each instance.
    batch.instances.first().map(|first| solver.configuration(first)).transpose()?;
    solver.solve_each(
        &batch,
        if is_one_at_a_time {
            1
        } else {
            session.threads_or_all().min(batch.instances.len()).max(1)
        },
        &mut output,
    )
}

impl Solver<'_> {
    fn configuration_for(
        &self,
        choice: Choice,
        instance: &Instance,
    ) -> Result<Configuration, InputError> {
        let heuristic =
            choice.heuristic(self.heuristic.as_deref(), instance, self.session.about)?;
        let threads = self.threads_for(&choice);
        Ok(Configuration { choice: self.session.apply_options(choice, threads)?, heuristic })
    }

    /// With a file, `--threads` is for its instances, and must not fail because there is only one.
    fn threads_for(&self, choice: &Choice) -> usize {
        let arguments = self.session.arguments;
        let is_for_instances = !self.session.files().is_empty()
            && !arguments.flag("all")
            && !arguments.is_given("paths");
        if is_for_instances && !choice.takes_threads() { 1 } else { self.threads }
    }

    fn configuration(&self, instance: &Instance) -> Result<Configuration, InputError> {
        self.configuration_for(
            self.strategy
                .clone()
                .map_or_else(|| Choice::default_for(instance, self.session.about), Ok)?,
            instance,
        )
    }

    fn give_hint(&self, instance: &Instance) {
        let is_exact = |configuration: Configuration| {
            let optimal = configuration.choice.guarantees().map_or(Promise::No, |it| it.optimal);
            !matches!(optimal, Promise::No | Promise::WithinWeight)
        };
        if let Some(hint) =
            instance.hint.as_ref().filter(|_| self.configuration(instance).is_ok_and(is_exact))
        {
            self.hinted.call_once(|| console::say(&format!("hint: {hint}")));
        }
    }

    /// Solves the instances on `workers` threads, and writes each result as soon as those before it are.
    fn solve_each(
        &self,
        batch: &Batch,
        workers: usize,
        output: &mut Output,
    ) -> Result<Verdict, Failure> {
        let (session, instances) = (self.session, &batch.instances);
        let (limits, next) = (session.limits(None, workers), AtomicUsize::new(0));
        let (sender, results) = mpsc::sync_channel(workers);
        let work = |sender: mpsc::SyncSender<(usize, Result<Drawn, Failure>)>| {
            while !session.cancel().is_cancelled()
                && let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(instance) = instances.get(index)
            {
                let configuration = self.configuration(instance).map_err(Failure::from);
                let _ = sender.send((
                    index,
                    configuration.and_then(|configuration| {
                        session.run(
                            instance,
                            &configuration,
                            &limits,
                            self.threads_for(&configuration.choice),
                        )
                    }),
                ));
            }
        };
        std::thread::scope(|scope| {
            for sender in vec![sender; workers] {
                scope.spawn(|| work(sender));
            }
            let verdict = self.write_in_order(batch, results, output);
            if verdict.is_err() {
                session.cancel().cancel();
            }
            verdict
        })
    }

    fn write_in_order(
        &self,
        batch: &Batch,
        results: mpsc::Receiver<(usize, Result<Drawn, Failure>)>,
        output: &mut Output,
    ) -> Result<Verdict, Failure> {
        let (mut verdict, mut totals, mut early, mut written) =
            (batch.verdict, Totals::default(), BTreeMap::new(), 0);
        let (progress, all) = (Progress::new("solving"), batch.instances.len());
        while let Some(instance) = batch.instances.get(written) {
            let Some(result) = early.remove(&written) else {
                match results.recv_timeout(HINT_DELAY) {
                    Ok((index, result)) => drop(early.insert(index, result)),
                    Err(RecvTimeoutError::Timeout) => self.give_hint(instance),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                continue;
            };
            written += 1;
            verdict = verdict.max(match result {
                Err(failure) => self.session.report_failure(failure, instance, batch)?,
                Ok((run, drawing)) => {
                    output.result(&output::run_record(&self.session.about.name, &run), || {
                        describe(self.session.about, &run, instance, drawing, all > 1)
                    })?;
                    self.solution_file.as_ref().map_or(Ok(()), |file| file.write(&run))?;
                    warn_of_mismatch(&run, instance);
                    if run.status == Status::Stopped {
                        self.give_hint(instance);
                    }
                    totals.add(&run);
                    Verdict::of(run.status)
                }
            });
            if all > 1 {
                progress.set(written as u64, all as u64);
            }
        }
        // Otherwise a worker has panicked, and that is reported when the threads are joined.
        if written < all && self.session.cancel().is_cancelled() {
            console::say(&format!("cancelled with {} of {all} instances not run", all - written));
            verdict = verdict.max(Verdict::Stopped);
        }
        if all > 1 && output.format == Format::Text {
            output.line(&totals.describe(all, self.session.about.is_constraint))?;
        }
        Ok(verdict)
    }

    /// Lists this many `paths` in order of cost, or else what `--all` asks for.
    fn solve_many(
        &self,
        instance: &Instance,
        paths: Option<u64>,
        output: &mut Output,
    ) -> Result<Verdict, Failure> {
        let option = if paths.is_some() { "--paths" } else { "--all" };
        let (session, about) = (self.session, self.session.about);
        let able: &[&str] = if about.is_constraint { &["dfs"] } else { &["astar", "ucs"] };
        let choice = self.strategy.clone().map_or_else(|| Choice::parse(able[0], about), Ok)?;
        let configuration = self.configuration_for(choice.clone(), instance)?;
        let path = choice.as_path(&configuration.heuristic, about);
        let Some((strategy, heuristic)) = path.filter(
            |path| matches!(path.0, PathStrategy::Bundled(it) if able.contains(&it.names()[0])),
        ) else {
            return refuse(format!("{choice} cannot honour {option}; use {}", able.join(" or ")));
        };
        let limits = session.limits(None, 1);
        if session.arguments.text("cycles").is_some()
            || (about.is_constraint && (limits.max_depth.is_some() || limits.max_cost.is_some()))
        {
            return refuse(format!(
                "{option} cannot honour --cycles, nor --max-depth or --max-cost on a constraint problem",
            ));
        }
        let (most, mut given, mut failure) =
            (paths.or(session.arguments.get("limit")).unwrap_or(u64::MAX), 0, None);
        if most == 0 {
            return Ok(Verdict::Answered);
        }
        let mut each = |(run, drawing): Drawn| {
            let run = configuration.label(run, instance);
            let text = || one_of_many(about, &run, drawing, paths.is_some());
            failure = output.result(&output::run_record(&about.name, &run), text).err();
            given += 1;
            if failure.is_some() || given == most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let ending = match session.job_or_limit(instance, heuristic, &limits.budget)? {
            Ok(job) => {
                let (limits, draws) = (&job.limits(&limits), session.arguments.flag("show"));
                let plan = Plan { strategy, limits, threads: 1, draws };
                match paths {
                    Some(_) => job.runnable.paths()?.loopless(plan, &mut each)?,
                    None => job.runnable.solve_all(plan, &mut each)?,
                }
            }
            Err(limit) => Run::stopped(strategy.to_string(), limit),
        };
        failure.map_or(Ok(()), Err)?;
        if given > 0 && (given == most || ending.status != Status::Stopped) {
            if output.format == Format::Text {
                let noun = if paths.is_some() { "path" } else { "solution" };
                console::say(&format!("{}: {}", instance.name, counted(given as usize, noun)));
            }
            if let (Status::Solved, Some(caveat)) = (ending.status, &ending.reason) {
                console::say(&format!("warning: these may not be the cheapest: {caveat}"));
            }
            return Ok(Verdict::Answered);
        }
        // The solutions have had their own lines.
        let ending = Run {
            cost: None,
            actions: None,
            end: None,
            optimal: false,
            ..configuration.label(ending, instance)
        };
        output.result(&output::run_record(&about.name, &ending), || {
            describe(about, &ending, instance, None, false)
        })?;
        Ok(Verdict::of(ending.status))
    }
}
