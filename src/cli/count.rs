//! `count`.

use serde::Deserialize;

use super::choice::known_name;
use super::console::Progress;
use super::output::{Record, duration};
use super::plugin::{About, Instance};
use super::session::Session;
use super::verdict::{Failure, Verdict, refuse};
use crate::clock::Instant;
use crate::constraint::{Count, Counter, Shard, Tally};
use crate::{Budget, InputError};

/// The format version of a count's JSON, which `merge` reads.
pub(super) const VERSION: u64 = 1;
/// The `split` of a count that was stopped before its work was divided.
pub(super) const NOT_SPLIT: &str = "none:0";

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
        "{} is a path problem, with no counting methods; `count` gives the number of its cheapest paths",
        about.name
    ))
}

pub(super) fn method(name: &str, about: &About) -> Result<String, InputError> {
    let name = about.solver_named(name).unwrap_or(name);
    known_name("method", name, about.methods.iter().map(String::as_str))
}

pub(super) fn count(
    session: &Session<'_>,
    instance: &Instance,
    method: &str,
    budget: &Budget,
    threads: usize,
) -> Result<Counted, Failure> {
    let (arguments, problem) = (session.arguments, &session.about.name);
    let (is_fundamental, shard) = (arguments.flag("fundamental"), arguments.get::<Shard>("shard"));
    let (generic_job, began);
    let (method, counter) = match &instance.counter {
        Some(prepare) if method != "generic" => {
            let (method, counter) = prepare(method, is_fundamental)?;
            began = Instant::now();
            (method, Ok(counter as Box<dyn Counter + Sync + '_>))
        }
        _ if is_fundamental => {
            return refuse(
                "the generic counter knows no symmetries, so it cannot honour --fundamental",
            );
        }
        _ if instance.solver.is_none() && session.about.solvers.contains(&method) => {
            return refuse(format!("{method} cannot count this instance"));
        }
        _ => {
            let settings = session.about.solver_named(method).filter(|_| session.about.is_model);
            generic_job = session.job(instance, settings.unwrap_or("none"))?;
            began = Instant::now();
            let counter = generic_job.runnable.counter(budget);
            (
                settings.unwrap_or("generic"),
                counter.ok_or_else(|| not_a_constraint_problem(session.about))?,
            )
        }
    };

    let job =
        format!("{problem} {}{}", instance.identity, if is_fundamental { FUNDAMENTAL } else { "" });
    let progress = Progress::new("counting");
    let report = |done: u64, total: u64| progress.set(done, total);
    let mut settings = Count::new().within(budget).since(began).on_progress(&report);
    if let Some(limit) = arguments.get("limit") {
        settings = settings.limit(limit);
    }
    if let Some(shard) = shard {
        settings = settings.shard(shard);
    }
    if let Some(path) = arguments.text("checkpoint") {
        settings = settings.checkpoint(path, &job);
    }
    let (tally, split) = match counter {
        Ok(counter) => (
            settings.run_parallel(&*counter, threads)?,
            format!("{}:{}", counter.split(), counter.units()),
        ),
        Err(reason) => (Tally::not_begun(reason, began), NOT_SPLIT.to_owned()),
    };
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
        split,
        job,
    })
}

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    if session.arguments.is_given("heuristic") {
        return refuse("a constraint problem's count uses no heuristic");
    }
    let method = method(session.arguments.text("method").unwrap_or("auto"), session.about)?;
    if let Some(path) = session.arguments.text("checkpoint") {
        session.files_in_use().add_output("checkpoint", path)?;
    }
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
