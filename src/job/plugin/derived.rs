//! `--heuristic derived[:MIB]`: pattern databases within a request's limits, cache and messages.

use std::sync::PoisonError;

use super::Request;
use crate::derived::{Builder, Databases, DeriveError, Pieces, check_shown};
use crate::{InputError, Show, StopReason};

impl Request<'_> {
    /// Tables for a heuristic that is named like `derived[:MIB]`. They are kept in the
    /// cache if the rules' code has an `edition`.
    pub fn derive<P: Pieces + Show + Sync>(
        &self,
        problem: &P,
        edition: Option<&str>,
    ) -> Result<Databases, InputError> {
        let shown = |error: DeriveError| match error {
            DeriveError::Unsound { .. } => check_shown(problem).unwrap_or(error),
            _ => error,
        };
        self.derive_with(&|builder| builder.build(problem, &self.budget()).map_err(shown), edition)
    }

    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "there is no cache"))]
    fn derive_with(
        &self,
        build: &dyn Fn(&Builder<'_>) -> Result<Databases, DeriveError>,
        edition: Option<&str>,
    ) -> Result<Databases, InputError> {
        let progress = self.progress("deriving a heuristic");
        let report = |done, total| progress.set(done, total);
        let say = |message: &str| {
            progress.finish();
            self.say(message);
        };
        let mut builder =
            Builder::new().threads(self.threads).on_message(&say).on_progress(&report);
        if let Some(mebibytes) = self.parameter {
            let number = mebibytes.parse::<f64>().ok().filter(|&number| number > 0.0);
            let refusal = || format!("the tables' memory is a number of MiB, not `{mebibytes}`");
            let number = number.ok_or_else(|| InputError::new(refusal()))?;
            builder = builder.memory((number * f64::from(1 << 20)) as usize);
        }
        #[cfg(feature = "files")]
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
