//! What a plug-in is told when it prepares a problem.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::derived::Databases;
use crate::job::{Host, Progress};
use crate::{Budget, CancelToken, InputError};

/// The latest derived tables for each parameter, which the next instance may share.
pub(in crate::job) type LatestTables = Mutex<Vec<(Option<String>, Databases)>>;

/// What a [`Job`](crate::job::Job) is needed for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// One of the plug-in's heuristics, or `none`.
    pub heuristic: &'a str,
    /// What followed a colon after that name, if it [takes a parameter](super::About::heuristics).
    pub parameter: Option<&'a str>,
    /// `--seed`, for preparation that makes random choices.
    pub seed: u64,
    /// The threads that slow preparation may use.
    pub threads: usize,
    /// Cancelled by Ctrl-C, and when the preparation has taken as long as `--time-limit`.
    pub cancel: &'a CancelToken,
    /// The bytes that this run may hold, by `--memory-limit`.
    pub memory: usize,
    /// The whole of `--memory-limit`, which runs at once divide. Tables that they share may take it.
    pub shared_memory: usize,
    /// Whether states or paths are to be counted, listed or checked. The problem must then keep
    /// even those that no cheapest solution needs.
    pub is_exhaustive: bool,
    pub(in crate::job) host: &'a dyn Host,
    pub(in crate::job) held: &'a AtomicUsize,
    pub(in crate::job) is_out_of_memory: &'a AtomicBool,
    pub(in crate::job) derived: &'a LatestTables,
}

impl Request<'_> {
    /// [`cancel`](Self::cancel) and [`memory`](Self::memory), for a search or a table.
    pub fn budget(&self) -> Budget {
        Budget::new().cancel(self.cancel).memory(self.memory)
    }

    /// The error with which to give up for want of [`memory`](Self::memory). The run then counts as
    /// stopped by a limit, not as bad input.
    pub fn out_of_memory(&self, message: &str) -> InputError {
        self.is_out_of_memory.store(true, Ordering::Relaxed);
        InputError::new(message)
    }

    /// Counts tables that all the runs share against the memory of their searches.
    pub fn hold(&self, bytes: usize) {
        self.held
            .fetch_add(bytes / (self.shared_memory / self.memory.max(1)).max(1), Ordering::Relaxed);
    }

    /// Tells the user something.
    pub fn say(&self, message: &str) {
        self.host.say(message);
    }

    /// A progress bar, which the command shows only on a terminal and only for slow work.
    pub fn progress(&self, label: &str) -> Box<dyn Progress> {
        self.host.progress(label)
    }

    /// Where slow tables are kept. The command has `STATEWALK_CACHE`, or the user's cache folder.
    pub fn cache_folder(&self) -> Option<std::path::PathBuf> {
        self.host.cache_folder()
    }

    /// The cache in that folder, with its limit.
    #[cfg(feature = "files")]
    pub fn cache(&self) -> Result<Option<crate::Cache>, InputError> {
        crate::job::host::cache(self.host)
    }
}
