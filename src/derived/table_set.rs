//! Getting the tables of one puzzle in turn, each from the cache or by building it.

use super::DeriveError;
use super::choice::Chooser;
use super::pieces::Group;
use super::table::{Table, TableMaker};
use crate::StopReason;

/// Each look-up waits for memory, and a maximum gains little from more tables than this.
const MOST_IN_A_MAXIMUM: usize = 4;

/// The tables of a second sum have at most this share of the entries of the first's largest.
const SECOND_SUM: usize = 8;

/// Gives the stored table of these groups, as the first of its puzzle or as a later one.
type Load<'a> = &'a dyn Fn(&[&Group], bool) -> Option<Table>;

pub(super) struct TableSet<'a> {
    pub maker: &'a TableMaker<'a>,
    /// What is left for the tables to come.
    pub memory: usize,
    pub on_progress: &'a dyn Fn(u64, u64),
    pub tables: Vec<Table>,
}

impl TableSet<'_> {
    /// Adds the tables of these patterns, or of some that it chooses.
    pub fn fill(&mut self, named: Option<&[Vec<usize>]>, load: Load) -> Result<(), DeriveError> {
        let (maker, is_additive) = (self.maker, self.maker.puzzle.is_additive);
        if let Some(patterns) = named {
            self.memory = maker.limiter.memory;
            return patterns
                .iter()
                .try_for_each(|it| self.add(&maker.puzzle.named_groups(it)?, load));
        }
        let mut chooser = Chooser::new(maker, self.memory);
        if !is_additive {
            let equal_share = self.memory / (maker.bytes_to_build() + MOST_IN_A_MAXIMUM - 1);
            return self.choose(&mut chooser, equal_share, load);
        }
        self.choose(&mut chooser, usize::MAX, load)?;
        // Larger patterns part the pieces elsewhere, and so are not better in every state. With
        // the sum that less memory would have had beside them, more memory does no harm.
        if self.tables.len() > 1 && maker.puzzle.is_from_goals() {
            let largest = self.tables.iter().map(|table| table.entries.len()).max().unwrap_or(0);
            chooser.begin_another_sum();
            self.choose(&mut chooser, largest / SECOND_SUM, load)?;
        }
        Ok(())
    }

    /// Adds the tables of one sum, or of the maximum.
    fn choose(
        &mut self,
        chooser: &mut Chooser<'_>,
        most_entries: usize,
        load: Load,
    ) -> Result<(), DeriveError> {
        while self.maker.puzzle.is_additive || self.tables.len() < MOST_IN_A_MAXIMUM {
            let all_the_rest = self.memory / self.maker.bytes_to_build();
            let mut groups = chooser.next_pattern(most_entries.min(all_the_rest))?;
            if groups.is_empty() && !self.tables.is_empty() {
                break;
            }
            // A pattern may have more moves than foreseen, or the machine less memory.
            while let Err(error) = self.add(&groups, load) {
                if error != DeriveError::Stopped(StopReason::Memory) {
                    return Err(error);
                } else if groups.pop().is_none() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, groups: &[&Group], load: Load) -> Result<(), DeriveError> {
        let (memory, is_first) = (self.memory, self.tables.is_empty());
        let total = self.maker.puzzle.numbering(groups).map_or(0, |numbering| numbering.count());
        let report = &|reached: usize| (self.on_progress)(reached as u64, total as u64);
        let table = match (total <= memory).then(|| load(groups, is_first)).flatten() {
            Some(table) => table,
            None => self.maker.build(groups, is_first, memory, report)?.0,
        };
        self.memory -= total;
        self.tables.push(table);
        Ok(())
    }
}
