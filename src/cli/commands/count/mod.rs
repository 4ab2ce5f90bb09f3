//! `count`.

mod paths;

use crate::cli::invocation::Invocation;
use crate::cli::output::Record;
use crate::cli::verdict::Verdict;
use crate::job::{CountRequest, Counted, Failure, refuse};
use crate::lab::wording::duration;

/// The format version of a count's JSON, which `merge` reads.
pub(super) const VERSION: u64 = 1;

pub(crate) fn run(invocation: Invocation<'_>) -> Result<Verdict, Failure> {
    let Invocation { session, arguments, about, .. } = &invocation;
    if !about.is_constraint {
        return paths::run(&invocation);
    }
    if arguments.is_given("heuristic") {
        return refuse("a constraint problem's count uses no heuristic");
    }
    let request = CountRequest {
        method: Some(about.method(arguments.text("method").unwrap_or("auto"))?),
        limit: arguments.get("limit"),
        is_fundamental: arguments.flag("fundamental"),
        shard: arguments.get("shard"),
        checkpoint: arguments.text("checkpoint"),
    };
    if let Some(path) = request.checkpoint {
        invocation.files_in_use().add_output("checkpoint", path)?;
    }
    let (batch, mut output) = (invocation.read()?, arguments.output());
    if batch.instances.len() > 1 && request.checkpoint.is_some() {
        return refuse("a checkpoint holds one count, and the input has several instances");
    }
    batch.for_each(&mut |instance| {
        let counted = session.count(instance, &request)?;
        output.result(&counted.record(), || counted.describe())?;
        Ok(Verdict::answered_if(counted.is_complete()))
    })
}

/// A count, ungrouped so that it can be copied, and its noun.
fn amount(count: u128, noun: &str) -> String {
    format!("{count}{noun}{}", if count == 1 { "" } else { "s" })
}

impl Counted {
    pub(super) fn is_complete(&self) -> bool {
        self.status == "counted"
    }

    pub(super) fn record(&self) -> Record<'_> {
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
            ("version", VERSION.into()),
            ("split", self.split.as_str().into()),
            ("job", self.job.as_str().into()),
        ]
    }

    pub(super) fn describe(&self) -> String {
        let Self { problem, instance, method, .. } = self;
        let shard = self.shard.as_ref().map_or(String::new(), |shard| format!(", shard {shard}"));
        let kind = if self.job.ends_with(Self::FUNDAMENTAL) { Self::FUNDAMENTAL } else { "" };
        let stop = String::from_iter(
            self.reason.iter().map(|why| format!("stopped ({why}) with at least ")),
        );
        let found = amount(self.solutions, &format!("{kind} solution"));
        let (threads, time) = (amount(self.threads.into(), " thread"), duration(self.seconds));
        format!("{problem} {instance}{shard}: {stop}{found} ({method}, {threads}, {time})")
    }
}
