//! Getting a puzzle's databases: those at hand, those in the cache, or new ones.

use std::cell::Cell;

use super::check::survey_if_sound;
use super::choice::{Chooser, named_groups};
use super::pieces::{Group, Pieces};
#[cfg(feature = "files")]
use super::store::Store;
use super::survey::Survey;
use super::table::{Order, Table, Workshop};
use super::{Databases, DeriveError};
#[cfg(feature = "files")]
use crate::Cache;
use crate::search::Limiter;
use crate::{Budget, StopReason};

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
    #[cfg(feature = "files")]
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
            #[cfg(feature = "files")]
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
    #[cfg(feature = "files")]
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
        self.databases(&survey_if_sound(problem, &mut limiter)?, limiter)
    }

    fn databases(&self, survey: &Survey<'_>, limiter: Limiter) -> Result<Databases, DeriveError> {
        let memory = self.memory.min(limiter.memory / 2);
        let settings = self
            .patterns
            .as_ref()
            .map_or(format!("memory {memory}"), |named| format!("patterns {named:?}"));
        let (is_additive, unit) = (survey.is_additive(), survey.unit());
        let workshop = Workshop { survey, is_additive, unit, threads: self.threads, limiter };
        let key = survey.fingerprint() + &settings;
        let is_right = |found: &Databases| {
            *found.key == key && found.tables.iter().all(|table| table.agrees_with(survey, unit))
        };
        if let Some(at_hand) = self.earlier.clone().filter(is_right) {
            return Ok(at_hand);
        }
        let supply = Supply { builder: self, workshop: &workshop, has_built: Cell::new(false) };
        let tables = supply.tables(&key, memory)?.into();
        let databases =
            Databases { tables, pieces: survey.pieces.len(), is_additive, unit, key: key.into() };
        let source = if supply.has_built.get() { "derived" } else { "found in the cache:" };
        (self.on_message)(&format!("{source} {databases}"));
        Ok(databases)
    }
}

/// Gets one puzzle's tables, each from the cache or by building it.
struct Supply<'a> {
    builder: &'a Builder<'a>,
    workshop: &'a Workshop<'a>,
    has_built: Cell<bool>,
}

impl Supply<'_> {
    /// Only tables that serve every start are worth keeping.
    #[cfg(feature = "files")]
    fn store(&self) -> Option<Store<'_>> {
        let Self { builder, workshop, .. } = self;
        let (cache, edition) =
            builder.cache.as_ref().filter(|_| workshop.survey.is_from_goals())?;
        Some(Store { cache, edition, workshop, say: builder.on_message })
    }

    #[cfg_attr(not(feature = "files"), allow(unused_variables))]
    fn tables(&self, key: &str, memory: usize) -> Result<Vec<Table>, DeriveError> {
        let build = |patterns: Option<&Vec<Vec<usize>>>| match patterns {
            Some(patterns) => self.named(patterns),
            None => self.chosen(memory),
        };
        let named = self.builder.patterns.as_ref();
        #[cfg(feature = "files")]
        if let Some(store) = self.store() {
            // A file may hold all the tables of one setting.
            let choice = store.choice(key);
            let tables = store.tables(key).map_or_else(|| build(named.or(choice.as_ref())), Ok)?;
            if named.or(choice.as_ref()).is_none() {
                store.keep_choice(key, tables.iter().map(|table| table.pattern.clone()).collect());
            }
            store.cache.trim();
            return Ok(tables);
        }
        build(named)
    }

    fn chosen(&self, mut memory: usize) -> Result<Vec<Table>, DeriveError> {
        let workshop = self.workshop;
        self.has_built.set(true);
        let (mut chooser, mut tables) = (Chooser::new(workshop, memory), Vec::new());
        let equal_share = memory / (workshop.bytes_to_build() + MOST_IN_A_MAXIMUM - 1);
        while workshop.is_additive || tables.len() < MOST_IN_A_MAXIMUM {
            let most_entries =
                if workshop.is_additive { memory / workshop.bytes_to_build() } else { equal_share };
            let mut groups = chooser.next_pattern(most_entries)?;
            if groups.is_empty() && !tables.is_empty() {
                break;
            }
            // A pattern may have more moves than foreseen, or the machine less memory.
            let table = loop {
                match self.one(&groups, tables.is_empty(), memory) {
                    Err(DeriveError::Stopped(StopReason::Memory)) if groups.pop().is_some() => {}
                    Err(DeriveError::Stopped(StopReason::Memory)) => return Ok(tables),
                    built => break built?,
                }
            };
            memory -= table.entries.len();
            tables.push(table);
        }
        Ok(tables)
    }

    fn named(&self, patterns: &[Vec<usize>]) -> Result<Vec<Table>, DeriveError> {
        let workshop = self.workshop;
        let (mut memory, mut tables) = (workshop.limiter.memory, Vec::new());
        for groups in named_groups(workshop, patterns)? {
            let table = self.one(&groups, tables.is_empty(), memory)?;
            memory -= table.entries.len();
            tables.push(table);
        }
        Ok(tables)
    }

    fn one(&self, groups: &[&Group], is_first: bool, memory: usize) -> Result<Table, DeriveError> {
        let total = self.workshop.numbering(groups).map_or(0, |numbering| numbering.count());
        #[cfg(feature = "files")]
        if total <= memory
            && let Some(table) = self.store().and_then(|it| it.table(groups, is_first))
        {
            return Ok(table);
        }
        let report = &|reached: usize| (self.builder.on_progress)(reached as u64, total as u64);
        let (table, _) =
            self.workshop.build(&Order { groups, owns_context: is_first, memory, report })?;
        self.has_built.set(true);
        #[cfg(feature = "files")]
        self.store().inspect(|store| store.keep_table(groups, is_first, &table));
        Ok(table)
    }
}
