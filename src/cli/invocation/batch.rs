//! A command's instances, and running each although others fail.

use crate::cli::output::console;
use crate::cli::signals;
use crate::cli::verdict::Verdict;
use crate::constraint::Shard;
use crate::job::{Failure, Instance, Instances};

/// The good instances of the input. The bad ones have been reported.
pub(crate) struct Batch {
    pub instances: Vec<Instance>,
    pub verdict: Verdict,
}

impl Batch {
    /// Keeps one shard's instances, and reports its bad ones. From here on there is work to lose.
    pub fn new(read: Instances, shard: Option<Shard>) -> Self {
        let mut batch = Self { instances: Vec::new(), verdict: Verdict::Answered };
        for (_, instance) in (0..).zip(read).filter(|it| shard.is_none_or(|shard| shard.has(it.0)))
        {
            match instance {
                Ok(instance) => batch.instances.push(instance),
                Err(error) => {
                    console::say(&format!("error: {error}"));
                    batch.verdict = Verdict::Bad;
                }
            }
        }
        signals::begin_catching();
        batch
    }

    /// Runs `each` on every instance until Ctrl-C. One that fails is reported, and the rest still run.
    pub fn for_each(
        &self,
        each: &mut dyn FnMut(&Instance) -> Result<Verdict, Failure>,
    ) -> Result<Verdict, Failure> {
        self.until_cancelled(&mut |instance| (!signals::is_cancelled()).then(|| each(instance)))
    }

    /// The same where `each` gives `None` for the first instance that Ctrl-C kept from running.
    pub fn until_cancelled(
        &self,
        each: &mut dyn FnMut(&Instance) -> Option<Result<Verdict, Failure>>,
    ) -> Result<Verdict, Failure> {
        let (mut verdict, all) = (self.verdict, self.instances.len());
        for (done, instance) in self.instances.iter().enumerate() {
            let Some(result) = each(instance) else {
                console::say(&format!("cancelled with {} of {all} instances not run", all - done));
                return Ok(verdict.max(Verdict::Stopped));
            };
            verdict = verdict.max(result.or_else(|failure| self.report(failure, instance))?);
        }
        Ok(verdict)
    }

    /// Reports one instance's failure. Only a failure to write ends the command.
    pub fn report(&self, failure: Failure, instance: &Instance) -> Result<Verdict, Failure> {
        let (label, verdict) = match failure {
            Failure::Output(_) => return Err(failure),
            Failure::OutOfTime(_) | Failure::OutOfMemory(_) => ("", Verdict::Stopped),
            Failure::Input(_) if signals::is_cancelled() => ("", Verdict::Stopped),
            _ => ("error: ", Verdict::Bad),
        };
        console::say(&match self.instances.len() {
            1 => format!("{label}{failure}"),
            _ => format!("{label}{}: {failure}", instance.name),
        });
        Ok(verdict)
    }
}
