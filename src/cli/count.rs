//! `count`, and `compare --methods`.

use serde::Deserialize;

use super::choice::known_name;
use super::compare::TIME_FOR_EACH_RUN;
use super::console::Progress;
use super::output::{Format, Record, duration, text_table};
use super::plugin::{About, Instance};
use super::session::{Failure, Session, Verdict, refuse};
use crate::constraint::{Count, Counter, Shard};
use crate::{Budget, InputError};

/// The format version of a count's JSON, which `merge` reads.
pub(super) const VERSION: u64 = 1;

/// The result of a count, or of one shard of it.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Counted {
    pub problem: String,
    pub instance: String,
    pub status: String,
    #[serde(default)]
    pub reason: Option<String>,
    pub solutions: u128,
    pub method: String,
    pub threads: u64,
    pub shard: Option<String>,
    pub seconds: f64,
    pub version: u64,
    pub split: String,
    pub job: String,
}

impl Counted {
    pub fn is_complete(&self) -> bool {
        self.status == "counted"
    }

    pub fn record(&self) -> Record<'_> {
        vec![
            ("problem", self.problem.as_str().into()),
            ("instance", self.instance.as_str().into()),
            ("status", self.status.as_str().into()),
            ("reason", self.reason.as_deref().into()),
            ("solutions", self.solutions.into()),
            ("method", self.method.as_str().into()),
            ("threads", self.threads.into()),
            ("shard", self.shard.as_deref().into()),
            ("seconds", self.seconds.into()),
            ("version", self.version.into()),
            ("split", self.split.as_str().into()),
            ("job", self.job.as_str().into()),
        ]
    }

    pub fn describe(&self) -> String {
        let plural = |count: u128| if count == 1 { "" } else { "s" };
        let shard = self.shard.as_ref().map_or(String::new(), |shard| format!(", shard {shard}"));
        let kind = if self.job.ends_with(FUNDAMENTAL) { FUNDAMENTAL } else { "" };
        let found = format!("{}{kind} solution{}", self.solutions, plural(self.solutions));
        let result = self
            .reason
            .as_ref()
            .map_or(found.clone(), |reason| format!("stopped ({reason}) with at least {found}"));
        let means = format!(
            "{}, {} thread{}, {}",
            self.method,
            self.threads,
            plural(self.threads.into()),
            duration(self.seconds)
        );
        format!("{} {}{shard}: {result} ({means})", self.problem, self.instance)
    }
}

const FUNDAMENTAL: &str = " fundamental";

pub(super) fn not_a_constraint_problem(about: &About) -> InputError {
    InputError::new(format!(
        "{} is a path problem, with no solutions to count; `solve --all` lists its cheapest paths",
        about.name
    ))
}

fn method(name: &str, about: &About) -> Result<String, InputError> {
    known_name("method", name, about.methods.iter().map(String::as_str))
}

fn count(
    session: &Session<'_>,
    instance: &Instance,
    method: &str,
    budget: &Budget,
    threads: usize,
) -> Result<Counted, Failure> {
    let (arguments, problem) = (session.arguments, &session.about.name);
    let (is_fundamental, shard) = (arguments.flag("fundamental"), arguments.get::<Shard>("shard"));
    let generic_job;
    let (method, counter): (&str, Box<dyn Counter + Sync>) = match &instance.counter {
        Some(prepare) if method != "generic" => prepare(method, is_fundamental)?,
        _ if is_fundamental => {
            return refuse(
                "the generic counter knows no symmetries, so it cannot honour --fundamental",
            );
        }
        _ => {
            generic_job = session.job(instance, "none")?;
            (
                "generic",
                generic_job.0.counter().ok_or_else(|| not_a_constraint_problem(session.about))?,
            )
        }
    };

    let job =
        format!("{problem} {}{}", instance.identity, if is_fundamental { FUNDAMENTAL } else { "" });
    let progress = Progress::new("counting");
    let report = |done: u64, total: u64| progress.set(done, total);
    let mut settings = Count::new().within(budget).on_progress(&report);
    if let Some(limit) = arguments.get("limit") {
        settings = settings.limit(limit);
    }
    if let Some(shard) = shard {
        settings = settings.shard(shard);
    }
    if let Some(path) = arguments.text("checkpoint") {
        settings = settings.checkpoint(path, &job);
    }
    let tally = settings.run_parallel(&*counter, threads)?;
    Ok(Counted {
        problem: problem.clone(),
        instance: instance.name.clone(),
        status: if tally.stop_reason.is_none() { "counted" } else { "stopped" }.to_owned(),
        reason: tally.stop_reason.map(|reason| reason.to_string()),
        solutions: tally.solutions,
        method: method.to_owned(),
        threads: threads as u64,
        shard: shard.map(|shard| shard.to_string()),
        seconds: tally.elapsed.as_secs_f64(),
        version: VERSION,
        split: format!("{}:{}", counter.split(), counter.units()),
        job,
    })
}

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let method = method(session.arguments.text("method").unwrap_or("auto"), session.about)?;
    let (batch, mut output) = (session.read()?, session.arguments.output());
    if batch.instances.len() > 1 && session.arguments.text("checkpoint").is_some() {
        return refuse("a checkpoint holds one count, and the input has several instances");
    }
    let budget = session.limits(None, 1).budget;
    session.for_each(&batch, |instance| {
        let counted = count(session, instance, &method, &budget, session.threads_or_all())?;
        output.result(&counted.record(), || counted.describe())?;
        Ok(if counted.is_complete() { Verdict::Answered } else { Verdict::Stopped })
    })
}

/// Runs each of `--methods` on each instance.
pub(super) fn race(session: &Session<'_>) -> Result<Verdict, Failure> {
    if !session.about.is_constraint {
        return Err(not_a_constraint_problem(session.about).into());
    }
    let methods = session
        .arguments
        .texts("methods")
        .into_iter()
        .map(|name| method(name, session.about))
        .collect::<Result<Vec<_>, _>>()?;
    let (batch, mut output) = (session.read()?, session.arguments.output());
    let (budget, threads) = (
        session.limits(Some(TIME_FOR_EACH_RUN), 1).budget,
        session.arguments.get("threads").unwrap_or(1),
    );
    session.for_each(&batch, |instance| {
        let (mut results, mut verdict) = (Vec::new(), Verdict::Answered);
        for method in methods.iter().take_while(|_| !session.cancel().is_cancelled()) {
            match count(session, instance, method, &budget, threads) {
                Ok(counted) if output.format == Format::Text => results.push(counted),
                Ok(counted) => output.result(&counted.record(), String::new)?,
                Err(failure) => verdict = session.survive(failure, instance, &batch)?,
            }
        }
        if !results.is_empty() {
            output.line(&format!(
                "{} {}\n{}",
                session.about.name,
                instance.name,
                table(&results)
            ))?;
        }
        Ok(verdict.max(if session.cancel().is_cancelled() {
            Verdict::Stopped
        } else {
            Verdict::Answered
        }))
    })
}

fn table(results: &[Counted]) -> String {
    let slowest = results
        .iter()
        .filter(|result| result.is_complete())
        .map(|result| result.seconds)
        .fold(0.0, f64::max);
    let row = |result: &Counted| {
        let speed = if result.is_complete() {
            format!("{:.1}×", slowest / result.seconds)
        } else {
            "-".to_owned()
        };
        vec![
            result.method.clone(),
            result.status.clone(),
            result.solutions.to_string(),
            duration(result.seconds),
            speed,
        ]
    };
    text_table(
        &["method", "status", "solutions", "time", "speed"],
        results.iter().map(row).collect(),
        2,
    )
}
