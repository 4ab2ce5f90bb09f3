//! Getting a puzzle's databases: those at hand, those in the cache, or new ones.

use super::check::{Tests, observe};
use super::lookups;
use super::pieces::Pieces;
use super::puzzle::Puzzle;
#[cfg(feature = "files")]
use super::store::Store;
use super::symmetries::Symmetry;
use super::table::{Table, TableMaker};
use super::table_set::TableSet;
use super::{Databases, DeriveError};
use crate::search::Limiter;
use crate::space::unless_failed;
use crate::{Budget, Cache};

/// How to get [`Databases`]. By default the patterns are chosen within 64 MiB, and built on all
/// cores, in silence. The same puzzle and settings always give the same tables.
#[must_use = "call `build` to get the databases"]
pub struct Builder<'a> {
    memory: usize,
    patterns: Option<Vec<Vec<usize>>>,
    threads: usize,
    earlier: Option<Databases>,
    cache: Option<(Cache, String)>,
    on_message: &'a dyn Fn(&str),
    on_progress: &'a dyn Fn(u64, u64),
}

impl Default for Builder<'_> {
    fn default() -> Self {
        Self {
            memory: 64 << 20,
            patterns: None,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            earlier: None,
            cache: None,
            on_message: &|_| {},
            on_progress: &|_, _| {},
        }
    }
}

impl<'a> Builder<'a> {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses patterns whose tables, and the work of building them, fit in this many bytes.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Names the pieces of each pattern, whatever memory they need. The context joins them all.
    pub fn patterns(self, patterns: &[&[usize]]) -> Self {
        Self { patterns: Some(patterns.iter().map(|pattern| pattern.to_vec()).collect()), ..self }
    }

    /// Builds on this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Shares the tables of an earlier instance, if they are what would be built.
    pub fn reusing(self, earlier: &Databases) -> Self {
        Self { earlier: Some(earlier.clone()), ..self }
    }

    /// Keeps tables that serve every start in this folder or [`Cache`].
    /// `edition` must change whenever the code of the rules does. A file that is damaged, or of
    /// another edition, is rebuilt.
    pub fn cache(self, cache: impl Into<Cache>, edition: &str) -> Self {
        Self { cache: Some((cache.into(), edition.to_owned())), ..self }
    }

    /// Tells `say` what was chosen, and of trouble with the cache.
    pub fn on_message(self, say: &'a dyn Fn(&str)) -> Self {
        Self { on_message: say, ..self }
    }

    /// Calls `report(done, total)` as the entries of each table are valued.
    pub fn on_progress(self, report: &'a dyn Fn(u64, u64)) -> Self {
        Self { on_progress: report, ..self }
    }

    /// Tests the puzzle on a few samples, and gets its tables. It keeps to the budget's time and
    /// token, and chooses tables that take at most half of its memory.
    pub fn build<P: Pieces + Sync>(
        &self,
        problem: &P,
        budget: &Budget,
    ) -> Result<Databases, DeriveError> {
        let mut limiter = Limiter::new(budget).clock();
        let puzzle = observe(problem, Tests::All, &mut limiter);
        let databases = puzzle.and_then(|puzzle| self.databases(&puzzle, limiter));
        unless_failed(problem)?;
        databases
    }

    /// Those of these amounts of memory whose tables are in the cache.
    #[cfg_attr(not(feature = "files"), allow(unused_variables))]
    pub(super) fn cached_sizes(&self, puzzle: &Puzzle<'_>, sizes: &[usize]) -> Vec<usize> {
        #[cfg(feature = "files")]
        if let Some((cache, edition)) = &self.cache {
            let (store, fingerprint) =
                (Store { cache, edition, puzzle, say: &|_| {} }, puzzle.fingerprint());
            return sizes
                .iter()
                .copied()
                .filter(|&size| store.has(&key(&fingerprint, size)))
                .collect();
        }
        Vec::new()
    }

    pub(super) fn databases(
        &self,
        puzzle: &Puzzle<'_>,
        limiter: Limiter,
    ) -> Result<Databases, DeriveError> {
        puzzle.rules.unless_failed()?;
        puzzle.check_named(self.patterns.as_deref().unwrap_or_default())?;
        let memory = self.memory.min(limiter.memory / 2);
        let key = match &self.patterns {
            Some(named) => format!("{}patterns {named:?}", puzzle.fingerprint()),
            None => key(&puzzle.fingerprint(), memory),
        };
        let is_right = |found: &Databases| {
            *found.key == key && found.tables.iter().all(|table| table.agrees_with(puzzle))
        };
        if let Some(at_hand) = self.earlier.clone().filter(is_right) {
            return Ok(at_hand);
        }
        let maker = &TableMaker { puzzle, threads: self.threads, limiter };
        let set = TableSet { maker, memory, on_progress: self.on_progress, tables: Vec::new() };
        let mut tables = self.tables(set, &key)?;
        let is_cached = !tables.is_empty() && !tables.iter().any(|table| table.is_new);
        let (pieces, is_additive, unit) = (puzzle.pieces.len(), puzzle.is_additive, puzzle.unit);
        let symmetries = Symmetry::sound(&puzzle.symmetries)?;
        let lookups = lookups::choose(puzzle, &mut tables, &symmetries).into();
        let is_exact = tables.iter().any(|it| it.pattern.len() == puzzle.groups.concat().len());
        let (tables, key) = (tables.into(), key.into());
        let databases = Databases { tables, lookups, is_exact, pieces, is_additive, unit, key };
        let source = if is_cached { "found in the cache:" } else { "derived" };
        (self.on_message)(&format!("{source} {databases}"));
        Ok(databases)
    }

    #[cfg_attr(not(feature = "files"), allow(unused_variables))]
    fn tables(&self, mut set: TableSet<'_>, key: &str) -> Result<Vec<Table>, DeriveError> {
        let (puzzle, named, say) = (set.maker.puzzle, self.patterns.as_deref(), self.on_message);
        // Only tables that serve every start are worth keeping.
        if let Some((cache, edition)) = self.cache.as_ref().filter(|_| puzzle.is_from_goals()) {
            #[cfg(feature = "files")]
            return Store { cache, edition, puzzle, say }.tables(key, named, set);
        }
        set.fill(named, &|_, _| None).map(|()| set.tables)
    }
}

fn key(fingerprint: &str, memory: usize) -> String {
    format!("{fingerprint}memory {memory}")
}
