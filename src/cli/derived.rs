//! `--heuristic derived[:MIB]`: pattern databases within a command's limits, cache and messages.

use std::sync::{Arc, OnceLock, PoisonError};

use super::heuristics::Source;
use super::plugin::Request;
use crate::derived::{Builder, Databases, DeriveError, Pieces};
use crate::wrappers::Estimator;
use crate::{InputError, StopReason};

impl Request<'_> {
    /// Tables for a heuristic that is named like `derived[:MIB]`. They are kept in the
    /// [cache](Builder::cache) if the rules' code has an `edition`.
    pub fn derive<P: Pieces + Sync>(
        &self,
        problem: &P,
        edition: Option<&str>,
    ) -> Result<Databases, InputError> {
        self.derive_with(&|builder| builder.build(problem, &self.budget()), edition)
    }

    fn derive_with(
        &self,
        build: &dyn Fn(&Builder<'_>) -> Result<Databases, DeriveError>,
        edition: Option<&str>,
    ) -> Result<Databases, InputError> {
        let progress = self.progress("deriving a heuristic");
        let (say, report) = (
            |message: &str| {
                progress.finish();
                self.say(message)
            },
            |done, total| progress.set(done, total),
        );
        let mut builder =
            Builder::new().threads(self.threads).on_message(&say).on_progress(&report);
        if let Some(mebibytes) = self.parameter {
            builder = builder.memory(bytes(mebibytes)?);
        }
        if let Some((cache, edition)) = self.cache()?.zip(edition) {
            builder = builder.cache(cache, edition);
        }
        // The lock makes other instances wait for tables that they can share.
        let mut latest = self.derived.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = latest.iter().position(|(asked, _)| asked.as_deref() == self.parameter)
        {
            builder = builder.reusing(&latest.swap_remove(index).1);
        }
        let databases = build(&builder).map_err(|error| match error {
            DeriveError::Stopped(StopReason::Memory) => self.out_of_memory(&error.to_string()),
            DeriveError::Stopped(_) => InputError::new("the heuristic's tables were not finished"),
            DeriveError::Unsound { .. } => {
                InputError::new(format!("{error}; `check` gives an example"))
            }
            _ => InputError::new(error),
        })?;
        self.hold(databases.bytes());
        latest.push((self.parameter.map(str::to_owned), databases.clone()));
        Ok(databases)
    }
}

fn bytes(mebibytes: &str) -> Result<usize, InputError> {
    match mebibytes.parse::<f64>() {
        Ok(number) if number > 0.0 => Ok((number * f64::from(1 << 20)) as usize),
        _ => Err(InputError::new(format!(
            "the tables' memory is a number of MiB, not `{mebibytes}`"
        ))),
    }
}

pub(super) fn source<P: Pieces + Sync + 'static>() -> Source<P> {
    Arc::new(|problem, _, request| {
        let databases = request.derive(problem, this_program())?;
        Ok(Arc::new(move |problem: &P, state: &P::State| databases.estimate(problem, state))
            as Estimator<P>)
    })
}

/// A user's rules are code, so any change to the program may have changed them.
fn this_program() -> Option<&'static str> {
    static CHECKSUM: OnceLock<Option<String>> = OnceLock::new();
    let checksum = || {
        let program = std::fs::read(std::env::current_exe().ok()?).ok()?;
        Some(format!("{} bytes, CRC {:08x}", program.len(), crc32fast::hash(&program)))
    };
    CHECKSUM.get_or_init(checksum).as_deref()
}
