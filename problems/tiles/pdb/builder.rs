//! Getting a partition's databases: from the cache, or by building them.

use std::fmt;
use std::sync::Arc;

#[cfg(feature = "files")]
use statewalk::Cache;
use statewalk::CancelToken;

#[cfg(feature = "files")]
use super::file;
use super::pattern::Pattern;
use super::{BuildError, Partition, sweep};

/// A partition's tables, ready for any number of puzzles with its goal.
pub struct Databases {
    pub(super) partition: Partition,
    pub(super) tables: Vec<Arc<Table>>,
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

/// One pattern's value for each rank.
#[cfg(feature = "files")]
pub(super) type Table = memmap2::MmapMut;
#[cfg(not(feature = "files"))]
pub(super) type Table = Vec<u8>;

/// Look-ups are scattered, and with small pages most of their time goes on finding the page.
#[cfg(feature = "files")]
fn in_huge_pages(pattern: &Pattern) -> Result<Table, BuildError> {
    let table = Table::map_anon(pattern.placements() as usize).or(Err(BuildError::OutOfMemory))?;
    #[cfg(target_os = "linux")]
    let _ = table.advise(memmap2::Advice::HugePage);
    Ok(table)
}

/// How to get databases. By default they are built in memory, on all cores, in silence.
#[derive(Default)]
pub struct Builder<'a> {
    threads: Option<usize>,
    memory: Option<usize>,
    cancel: CancelToken,
    #[cfg(feature = "files")]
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
    #[cfg(feature = "files")]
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
        let cached: Vec<Option<Table>> =
            partition.patterns.iter().map(|pattern| self.load(pattern)).collect();
        let missing = || {
            partition
                .patterns
                .iter()
                .zip(&cached)
                .filter(|(_, table)| table.is_none())
                .map(|(pattern, _)| pattern.placements())
        };
        let (total, mut done) = (missing().sum::<u64>(), 0);
        if let Some(largest) = missing().max() {
            let peak = partition.bytes() + 4 * largest;
            fit(peak)?;
            let (size, peak) = (total.div_ceil(1_000_000), peak.div_ceil(1_000_000));
            self.say(&format!(
                "building {size} MB of pattern databases, which needs up to {peak} MB of memory"
            ));
        }
        let threads = self
            .threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let (cancel, on_progress) = (&self.cancel, self.on_progress);
        let mut build = |pattern: &Pattern| {
            let values = sweep::build(pattern, threads, &|valued| {
                on_progress.inspect(|report| report(done + valued, total));
                !cancel.is_cancelled()
            })?;
            done += pattern.placements();
            self.store(pattern, values)
        };
        let tables = partition
            .patterns
            .iter()
            .zip(cached)
            .map(|(pattern, table)| table.map_or_else(|| build(pattern), Ok));
        let tables = tables.map(|table| table.map(Arc::new)).collect::<Result<_, _>>()?;
        #[cfg(feature = "files")]
        self.cache.iter().for_each(Cache::trim);
        Ok(Databases { partition: partition.clone(), tables })
    }

    fn say(&self, message: &str) {
        self.on_message.inspect(|say| say(message));
    }
}

#[cfg(feature = "files")]
impl Builder<'_> {
    fn load(&self, pattern: &Pattern) -> Option<Table> {
        let (cache, name) = (self.cache.as_ref()?, file::name(pattern));
        let (stored, mut table) = (cache.open(&name).ok()?, in_huge_pages(pattern).ok()?);
        let read = file::read(stored, pattern, &mut table).inspect_err(|why| {
            let path = cache.path(&name).display().to_string();
            self.say(&format!("warning: {path} cannot be used ({why}), so it is rebuilt"));
        });
        read.ok().map(|()| table)
    }

    fn store(&self, pattern: &Pattern, values: Vec<u8>) -> Result<Table, BuildError> {
        if let Some(cache) = &self.cache
            && let Err(why) = file::write(cache, pattern, &values)
        {
            let folder = cache.path("").display().to_string();
            self.say(&format!("warning: the cache {folder} cannot be written ({why}), so this database will be built again next time"));
        }
        let mut table = in_huge_pages(pattern)?;
        table.copy_from_slice(&values);
        Ok(table)
    }
}

#[cfg(not(feature = "files"))]
impl Builder<'_> {
    fn load(&self, _: &Pattern) -> Option<Table> {
        None
    }

    fn store(&self, _: &Pattern, values: Vec<u8>) -> Result<Table, BuildError> {
        Ok(values)
    }
}
