//! A puzzle's tables in the cache. Each pattern is stored once, whichever settings chose it, and
//! so is what each amount of memory chose.

use std::io;

use super::choice::named_groups;
use super::file;
use super::pieces::Group;
use super::table::{Table, Workshop};
use crate::Cache;

pub(super) struct Store<'a> {
    pub cache: &'a Cache,
    pub edition: &'a str,
    pub workshop: &'a Workshop<'a>,
    pub say: &'a dyn Fn(&str),
}

impl Store<'_> {
    /// The tables in the file for this key, if they are sound.
    pub fn tables(&self, key: &str) -> Option<Vec<Table>> {
        let Self { cache, workshop, .. } = self;
        let numbering = |pattern: &[usize]| {
            workshop.numbering(&named_groups(workshop, &[pattern.to_vec()]).ok()?[0])
        };
        let name = file::name(key, "pdb");
        let file = cache.open(&name).ok()?;
        let loaded = file::read(file, key, self.edition, &numbering).and_then(|tables| {
            let agree =
                tables.iter().all(|table| table.agrees_with(workshop.survey, workshop.unit));
            agree.then_some(tables).ok_or(io::Error::other("it disagrees with the puzzle's moves"))
        });
        let path = cache.path(&name);
        loaded
            .inspect_err(|why| (self.say)(&format!("{} is rebuilt, since {why}", path.display())))
            .ok()
    }

    pub fn table(&self, groups: &[&Group], is_first: bool) -> Option<Table> {
        let table = self.tables(&self.key(groups, is_first))?.pop()?;
        Some(Table { pattern: groups.iter().copied().flatten().copied().collect(), ..table })
    }

    pub fn keep_table(&self, groups: &[&Group], is_first: bool, table: &Table) {
        let kept = file::write(self.cache, &self.key(groups, is_first), self.edition, table);
        if let Err(why) = kept {
            let folder = self.cache.path("").display().to_string();
            (self.say)(&format!(
                "warning: the cache {folder} cannot be written ({why}), so a table will be built again next time"
            ));
        }
    }

    pub fn choice(&self, key: &str) -> Option<Vec<Vec<usize>>> {
        let patterns = file::read_choice(self.cache, key, self.edition)?;
        named_groups(self.workshop, &patterns).ok().map(|_| patterns)
    }

    /// A cache that cannot be written has been reported with the tables.
    pub fn keep_choice(&self, key: &str, patterns: Vec<Vec<usize>>) {
        let _ = file::write_choice(self.cache, key, self.edition, patterns);
    }

    /// The first table of a sum pays for the moves of the context too.
    fn key(&self, groups: &[&Group], is_first: bool) -> String {
        let Workshop { survey, is_additive, .. } = self.workshop;
        let mut pieces: Vec<usize> = groups.iter().copied().flatten().copied().collect();
        pieces.sort_unstable();
        let pays = is_first && *is_additive && !survey.context.is_empty();
        format!(
            "{}table {pieces:?}{}",
            survey.fingerprint(),
            if pays { " and context" } else { "" }
        )
    }
}
