//! Getting a puzzle's databases: those at hand, those in the cache, or new ones.

use super::check::sampled_if_sound;
use super::choice::Chooser;
use super::pieces::{Group, Pieces};
use super::puzzle::Puzzle;
use super::table::{Load, Request, Table, TableMaker};
use super::{Databases, DeriveError};
use crate::search::Limiter;
use crate::space::unless_failed;
use crate::{Budget, Cache, StopReason};

/// Each look-up waits for memory, and a maximum gains little from more tables than this.
const MOST_IN_A_MAXIMUM: usize = 4;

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
        let puzzle = sampled_if_sound(problem, &mut limiter);
        let databases = puzzle.and_then(|puzzle| self.databases(&puzzle, limiter));
        unless_failed(problem)?;
        databases
    }

    fn databases(&self, puzzle: &Puzzle<'_>, limiter: Limiter) -> Result<Databases, DeriveError> {
        puzzle.rules.unless_failed()?;
        let memory = self.memory.min(limiter.memory / 2);
        let key = match &self.patterns {
            Some(named) => format!("{}patterns {named:?}", puzzle.fingerprint()),
            None => format!("{}memory {memory}", puzzle.fingerprint()),
        };
        let is_right = |found: &Databases| {
            *found.key == key && found.tables.iter().all(|table| table.agrees_with(puzzle))
        };
        if let Some(at_hand) = self.earlier.clone().filter(is_right) {
            return Ok(at_hand);
        }
        let tables =
            self.tables(&TableMaker { puzzle, threads: self.threads, limiter }, &key, memory)?;
        let is_cached = !tables.is_empty() && !tables.iter().any(|table| table.is_new);
        let (pieces, is_additive, unit) = (puzzle.pieces.len(), puzzle.is_additive, puzzle.unit);
        let databases =
            Databases { tables: tables.into(), pieces, is_additive, unit, key: key.into() };
        let source = if is_cached { "found in the cache:" } else { "derived" };
        (self.on_message)(&format!("{source} {databases}"));
        Ok(databases)
    }

    #[cfg_attr(not(feature = "files"), allow(unused_variables))]
    fn tables(
        &self,
        maker: &TableMaker<'_>,
        key: &str,
        memory: usize,
    ) -> Result<Vec<Table>, DeriveError> {
        let get = |patterns: Option<&[Vec<usize>]>, load: Load<'_>, tables: &mut Vec<Table>| {
            let add =
                &mut |groups: &[&Group], memory| self.add(maker, load, groups, memory, tables);
            match patterns {
                Some(patterns) => add_named(maker, patterns, add),
                None => add_chosen(maker, memory, add),
            }
        };
        let (puzzle, named, mut tables) = (maker.puzzle, self.patterns.as_deref(), Vec::new());
        // Only tables that serve every start are worth keeping.
        if let Some((cache, edition)) = self.cache.as_ref().filter(|_| puzzle.is_from_goals()) {
            #[cfg(feature = "files")]
            return super::store::Store { cache, edition, puzzle, say: self.on_message }
                .tables(key, named, &get);
        }
        get(named, &|_, _| None, &mut tables).map(|()| tables)
    }

    /// Loads or builds one more table, and gives its size.
    fn add(
        &self,
        maker: &TableMaker<'_>,
        load: Load<'_>,
        groups: &[&Group],
        memory: usize,
        tables: &mut Vec<Table>,
    ) -> Result<usize, DeriveError> {
        let total = maker.puzzle.numbering(groups).map_or(0, |numbering| numbering.count());
        let report = &|reached: usize| (self.on_progress)(reached as u64, total as u64);
        let request = Request { groups, owns_context: tables.is_empty(), memory, report };
        tables.push(match (total <= memory).then(|| load(groups, tables.is_empty())).flatten() {
            Some(table) => table,
            None => maker.build(&request)?.0,
        });
        Ok(total)
    }
}

/// Adds the table of these groups within this memory, and gives its size.
type Add<'a> = &'a mut dyn FnMut(&[&Group], usize) -> Result<usize, DeriveError>;

fn add_named(
    maker: &TableMaker<'_>,
    patterns: &[Vec<usize>],
    add: Add<'_>,
) -> Result<(), DeriveError> {
    let mut memory = maker.limiter.memory;
    for groups in maker.puzzle.named_groups(patterns)? {
        memory -= add(&groups, memory)?;
    }
    Ok(())
}

fn add_chosen(maker: &TableMaker<'_>, mut memory: usize, add: Add<'_>) -> Result<(), DeriveError> {
    let (mut chooser, is_additive) = (Chooser::new(maker, memory), maker.puzzle.is_additive);
    let equal_share = memory / (maker.bytes_to_build() + MOST_IN_A_MAXIMUM - 1);
    for index in 0..if is_additive { usize::MAX } else { MOST_IN_A_MAXIMUM } {
        let most_entries = if is_additive { memory / maker.bytes_to_build() } else { equal_share };
        let mut groups = chooser.next_pattern(most_entries)?;
        if groups.is_empty() && index > 0 {
            break;
        }
        // A pattern may have more moves than foreseen, or the machine less memory.
        memory -= loop {
            match add(&groups, memory) {
                Err(DeriveError::Stopped(StopReason::Memory)) if groups.pop().is_some() => {}
                Err(DeriveError::Stopped(StopReason::Memory)) => return Ok(()),
                added => break added?,
            }
        };
    }
    Ok(())
}
