//! `solve`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::choice::Choice;
use super::console::{self, Progress};
use super::job::{Drawn, Plan};
use super::output::{self, Format, Output, duration, grouped, memory};
use super::plugin::Instance;
use super::session::{Batch, Entrant, Failure, Session, Verdict, refuse, warn_of_mismatch};
use crate::constraint::Shard;
use crate::lab::{Number, Run, Status};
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
}

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let (arguments, mut output) = (session.arguments, session.arguments.output());
    let (wants_all, shard) = (arguments.flag("all"), arguments.get::<Shard>("shard"));
    if arguments.flag("show") && output.format != Format::Text {
        return refuse("--show draws for people, so it needs --format text");
    }
    if !wants_all && arguments.get::<u64>("limit").is_some() {
        return refuse("--limit counts solutions, so it needs --all");
    }
    if shard.is_some() && arguments.text("file").is_none() {
        return refuse("--shard divides a file's instances, so it needs --file");
    }
    let strategy =
        arguments.text("strategy").map(|name| Choice::parse(name, session.about)).transpose()?;
    let heuristic = arguments.text("heuristic").map(|name| session.heuristic(name)).transpose()?;
    let batch = session
        .read_some(|place| shard.is_none_or(|shard| place % shard.count() == shard.index()))?;

    let is_one_at_a_time = wants_all || (batch.instances.len() == 1 && shard.is_none());
    let threads = if is_one_at_a_time { arguments.get("threads").unwrap_or(1) } else { 1 };
    let solver = Solver { session, strategy, heuristic, threads, hinted: Once::new() };
    if wants_all {
        return session.for_each(&batch, |instance| solver.solve_all(instance, &mut output));
    }
    // A misuse is reported once, not for each instance.
    batch.instances.first().map(|first| solver.entrant(first)).transpose()?;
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
    fn entrant_for(&self, choice: Choice, instance: &Instance) -> Result<Entrant, InputError> {
        let heuristic =
            choice.heuristic(self.heuristic.as_deref(), instance, self.session.about)?;
        Ok(Entrant { choice: self.session.tailor(choice, self.threads_for(choice))?, heuristic })
    }

    /// With a file, `--threads` is for its instances, and must not fail because there is only one.
    fn threads_for(&self, choice: Choice) -> usize {
        let arguments = self.session.arguments;
        let is_for_instances = arguments.text("file").is_some() && !arguments.flag("all");
        if is_for_instances && choice.plain_name() != "ida-star" { 1 } else { self.threads }
    }

    fn entrant(&self, instance: &Instance) -> Result<Entrant, InputError> {
        self.entrant_for(
            self.strategy.map_or_else(|| Choice::default_for(instance, self.session.about), Ok)?,
            instance,
        )
    }

    fn give_hint(&self, instance: &Instance) {
        let is_exact = |entrant: Entrant| matches!(entrant.choice, Choice::Path(strategy) if !matches!(strategy.guarantees().optimal, Promise::No | Promise::WithinWeight));
        if let Some(hint) =
            instance.hint.as_ref().filter(|_| self.entrant(instance).is_ok_and(is_exact))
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
                let entrant = self.entrant(instance).map_err(Failure::from);
                let _ = sender.send((
                    index,
                    entrant.and_then(|entrant| {
                        session.run(instance, &entrant, &limits, self.threads_for(entrant.choice))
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
                Err(failure) => self.session.survive(failure, instance, batch)?,
                Ok((run, drawing)) => {
                    output.result(&output::run_record(&self.session.about.name, &run), || {
                        self.describe(&run, drawing, all > 1)
                    })?;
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

    fn solve_all(&self, instance: &Instance, output: &mut Output) -> Result<Verdict, Failure> {
        let (session, about) = (self.session, self.session.about);
        let able: &[&str] = if about.is_constraint { &["dfs"] } else { &["astar", "ucs"] };
        let choice = self.strategy.map_or_else(|| Choice::parse(able[0], about), Ok)?;
        let entrant = self.entrant_for(choice, instance)?;
        let (Choice::Path(strategy), true) = (entrant.choice, able.contains(&choice.plain_name()))
        else {
            return refuse(format!("{choice} cannot honour --all; use {}", able.join(" or ")));
        };
        let limits = session.limits(None, 1);
        if session.arguments.text("cycles").is_some()
            || (about.is_constraint && (limits.max_depth.is_some() || limits.max_cost.is_some()))
        {
            return refuse(
                "--all cannot honour --cycles, nor --max-depth or --max-cost on a constraint problem",
            );
        }
        let (most, mut given, mut failure) =
            (session.arguments.get("limit").unwrap_or(u64::MAX), 0, None);
        if most == 0 {
            return Ok(Verdict::Answered);
        }
        let plan =
            Plan { strategy, limits: &limits, threads: 1, draws: session.arguments.flag("show") };
        let ending = session.job(instance, &entrant.heuristic)?.0.solve_all(
            plan,
            &mut |(run, drawing)| {
                let run = entrant.label(run, instance);
                let text = || match about.is_constraint {
                true => run.end.clone().unwrap_or_default(),
                false => run.actions.as_ref().map(ToString::to_string).unwrap_or_default(),
            } + &drawing.map_or(String::new(), |drawing| format!("\n{drawing}\n"));
                failure = output.result(&output::run_record(&about.name, &run), text).err();
                given += 1;
                if failure.is_some() || given == most {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        )?;
        failure.map_or(Ok(()), Err)?;
        if given > 0 && (given == most || ending.status != Status::Stopped) {
            if output.format == Format::Text {
                console::say(&format!(
                    "{}: {} solution{}",
                    instance.name,
                    grouped(given),
                    if given == 1 { "" } else { "s" }
                ));
            }
            return Ok(Verdict::Answered);
        }
        // The solutions have had their own lines.
        let ending = Run {
            cost: None,
            actions: None,
            end: None,
            optimal: false,
            ..entrant.label(ending, instance)
        };
        output.result(&output::run_record(&about.name, &ending), || {
            self.describe(&ending, None, false)
        })?;
        Ok(Verdict::of(ending.status))
    }

    fn describe(&self, run: &Run, drawing: Option<String>, has_company: bool) -> String {
        let about = self.session.about;
        let guide = if run.heuristic == "none" {
            String::new()
        } else {
            format!(" with {}", run.heuristic)
        };
        let mut lines = vec![format!("{} {}", about.name, run.instance)];
        lines.push(format!(
            "{}{guide}: {}{}",
            run.strategy,
            run.status,
            run.reason.as_ref().map_or(String::new(), |why| format!(": {why}"))
        ));
        let bound = run.lower_bound.filter(|bound| bound.to_f64() > 0.0 && !about.is_constraint);
        match (run.cost.zip(run.actions.as_ref()).filter(|_| !about.is_constraint), bound) {
            (Some((cost, actions)), _) => {
                let doubt = bound
                    .map_or(String::new(), |bound| format!("; the optimum is at least {bound}"));
                let claim = if run.optimal {
                    match run.heuristic.as_str() {
                        "none" => "optimal".to_owned(),
                        name => format!("optimal, if {name} is admissible"),
                    }
                } else {
                    format!("not guaranteed optimal{doubt}")
                };
                lines.push(format!("cost: {cost} ({claim})"));
                lines.push(format!(
                    "actions: {}",
                    if actions.iter().len() == 0 { "none".to_owned() } else { actions.to_string() }
                ));
            }
            (None, Some(bound)) => lines.push(format!("any solution costs at least {bound}")),
            (None, None) => {}
        }
        lines.extend(run.end.iter().map(|end| format!("end: {end}")));
        let stats = run.stats;
        let counts = [
            ("expanded", stats.expanded),
            ("generated", stats.generated),
            ("duplicates", stats.duplicates),
            ("reopened", stats.reopened),
        ];
        let counts: String =
            counts.iter().map(|(name, count)| format!("{name} {}, ", grouped(*count))).collect();
        lines.push(format!(
            "{counts}peak frontier {}, {}, {}",
            grouped(stats.peak_frontier),
            memory(stats.bytes),
            duration(stats.elapsed.as_secs_f64())
        ));
        lines.extend(drawing.map(|drawing| format!("\n{drawing}")));
        lines.extend(has_company.then(String::new));
        lines.join("\n")
    }
}

#[derive(Default)]
struct Totals {
    solved: u64,
    optimal: u64,
    unsolvable: u64,
    stopped: u64,
    cost: f64,
    generated: u64,
    seconds: f64,
}

impl Totals {
    fn add(&mut self, run: &Run) {
        *match run.status {
            Status::Solved => &mut self.solved,
            Status::Unsolvable => &mut self.unsolvable,
            Status::Stopped => &mut self.stopped,
        } += 1;
        if run.status == Status::Solved {
            self.optimal += u64::from(run.optimal);
            self.cost += run.cost.map_or(0.0, Number::to_f64);
        }
        self.generated += run.stats.generated;
        self.seconds += run.stats.elapsed.as_secs_f64();
    }

    fn describe(&self, instances: usize, is_constraint: bool) -> String {
        let quality = if is_constraint {
            String::new()
        } else {
            format!(" ({} optimal, total cost {})", self.optimal, Number::Real(self.cost))
        };
        let outcomes = format!(
            "{} solved{quality}, {} unsolvable, {} stopped",
            self.solved, self.unsolvable, self.stopped
        );
        format!(
            "{instances} instances: {outcomes}; generated {} in {} of search",
            grouped(self.generated),
            duration(self.seconds)
        )
    }
}
