//! Getting a partition's databases: from the cache, or by building them.

use std::fmt;
use std::sync::Arc;

use statewalk::{Cache, CancelToken, Entries};

use super::{BuildError, Partition, file, sweep};

/// A partition's tables, ready for any number of puzzles with its goal.
pub struct Databases {
    pub(super) partition: Partition,
    /// Each pattern's value for each rank.
    pub(super) tables: Vec<Arc<Entries>>,
}

impl fmt::Debug for Databases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Databases").field(&self.partition).finish()
    }
}

impl Databases {
    /// The memory that the tables take.
    pub fn bytes(&self) -> usize {
        self.tables.iter().map(|table| table.len()).sum()
    }
}

/// How to get databases. By default they are built in memory, on all cores, in silence.
#[derive(Default)]
pub struct Builder<'a> {
    threads: Option<usize>,
    memory: Option<usize>,
    cancel: CancelToken,
    cache: Option<Cache>,
    on_message: Option<&'a dyn Fn(&str)>,
    on_progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
}

impl<'a> Builder<'a> {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Builds on this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Refuses tables that take more than this many bytes, with the work of building those that are not cached.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops building once the token is cancelled.
    #[must_use]
    pub fn cancel(self, token: &CancelToken) -> Self {
        Self { cancel: token.clone(), ..self }
    }

    /// Keeps each table as a file in this folder or [`Cache`], and reads it next time. A file that is
    /// damaged or foreign is rebuilt. Several processes may share the folder.
    #[must_use]
    pub fn cache(self, cache: impl Into<Cache>) -> Self {
        Self { cache: Some(cache.into()), ..self }
    }

    /// Calls `say` with the size of a build before it begins, and with warnings about the cache.
    #[must_use]
    pub fn on_message(self, say: &'a dyn Fn(&str)) -> Self {
        Self { on_message: Some(say), ..self }
    }

    /// Calls `report(done, total)` as placements are valued.
    #[must_use]
    pub fn on_progress(self, report: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        Self { on_progress: Some(report), ..self }
    }

    /// Gets every table of the partition.
    pub fn build(&self, partition: &Partition) -> Result<Databases, BuildError> {
        let fit = |bytes: u64| match self.memory {
            Some(limit) if bytes > limit as u64 => Err(BuildError::OverLimit { bytes }),
            _ => Ok(()),
        };
        fit(partition.bytes())?;
        let say = self.on_message.unwrap_or(&|_| {});
        let load =
            |pattern| (pattern, self.cache.as_ref().and_then(|it| file::load(it, pattern, say)));
        let cached: Vec<_> = partition.patterns.iter().map(load).collect();
        let missing = cached.iter().filter(|(_, table)| table.is_none());
        let sizes = missing.map(|(pattern, _)| pattern.placements());
        let (total, mut done) = (sizes.clone().sum::<u64>(), 0);
        if let Some(largest) = sizes.max() {
            let peak = partition.bytes() + 4 * largest;
            fit(peak)?;
            let (size, peak) = (total.div_ceil(1_000_000), peak.div_ceil(1_000_000));
            say(&format!(
                "building {size} MB of pattern databases, which needs up to {peak} MB of memory"
            ));
        }
        let threads = self
            .threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let (cancel, on_progress, mut tables) = (&self.cancel, self.on_progress, Vec::new());
        for (pattern, table) in cached {
            if let Some(table) = table {
                tables.push(Arc::new(table));
                continue;
            }
            let table = sweep::build(pattern, threads, &|valued| {
                on_progress.inspect(|report| report(done + valued, total));
                !cancel.is_cancelled()
            })?;
            done += pattern.placements();
            self.cache.iter().for_each(|cache| file::save(cache, pattern, &table, say));
            tables.push(Arc::new(table));
        }
        self.cache.iter().for_each(Cache::trim);
        Ok(Databases { partition: partition.clone(), tables })
    }
}
