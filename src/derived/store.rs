//! A puzzle's tables in the cache. Each pattern is stored once, whichever settings chose it, and
//! so is what each amount of memory chose.
//!
//! Both files begin with a line of JSON, and a choice is that line alone.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::DeriveError;
use super::pieces::{Group, members};
use super::puzzle::{Puzzle, stable_hash};
use super::table::Table;
use super::table_set::TableSet;
use crate::Cache;
use crate::FileLayout::HeaderLine;

const VERSION: u32 = 1;
const DAMAGED: &str = "its header is damaged";

struct Format {
    name: &'static str,
    ending: &'static str,
    /// The field that says what the file holds.
    contents: &'static str,
}

/// Each table's pieces and scale.
const TABLES: Format = Format { name: "statewalk-derived", ending: "pdb", contents: "tables" };
const CHOICE: Format =
    Format { name: "statewalk-derived-choice", ending: "json", contents: "patterns" };

impl Format {
    /// The edition is not in the name, so that a new one replaces the old. The version is, so that
    /// releases with different formats can share a cache.
    fn file(&self, key: &str) -> String {
        let hash = stable_hash(key.bytes().map(u64::from));
        format!("derived-{hash:016x}.v{VERSION}.{}", self.ending)
    }

    fn header(&self, key: &str, edition: &str, contents: Value) -> Vec<u8> {
        let mut header =
            json!({"format": self.name, "version": VERSION, "key": key, "edition": edition});
        header[self.contents] = contents;
        format!("{header}\n").into_bytes()
    }

    fn contents<T: DeserializeOwned>(
        &self,
        key: &str,
        edition: &str,
        header: &[u8],
    ) -> Result<T, &'static str> {
        let header: Value = serde_json::from_slice(header).or(Err(DAMAGED))?;
        if header["format"] != self.name || header["version"] != VERSION || header["key"] != key {
            return Err("it holds other tables");
        } else if header["edition"] != edition {
            return Err("the program has changed");
        }
        T::deserialize(&header[self.contents]).or(Err(DAMAGED))
    }
}

pub(super) struct Store<'a> {
    pub cache: &'a Cache,
    pub edition: &'a str,
    pub puzzle: &'a Puzzle<'a>,
    pub say: &'a dyn Fn(&str),
}

impl Store<'_> {
    /// The tables for the puzzle and settings that `key` describes. Those that are built are kept,
    /// even if the budget is spent before the rest are.
    pub fn tables(
        &self,
        key: &str,
        named: Option<&[Vec<usize>]>,
        mut set: TableSet<'_>,
    ) -> Result<Vec<Table>, DeriveError> {
        // A file may hold all the tables of one setting.
        if let Some(tables) = self.load(key) {
            self.cache.trim();
            return Ok(tables);
        }
        let known = named.map(<[_]>::to_vec).or_else(|| self.choice(key));
        let ending = set.fill(known.as_deref(), &|groups, is_first| self.table(groups, is_first));
        self.puzzle.rules.unless_failed()?;
        for (index, table) in set.tables.iter().enumerate().filter(|(_, table)| table.is_new) {
            let key = self.key(table.pattern.clone(), index == 0);
            let header = TABLES.header(&key, self.edition, json!([[table.pattern, table.scale]]));
            self.cache.save(&TABLES.file(&key), HeaderLine, &header, &table.entries, self.say);
        }
        if known.is_none() && ending.is_ok() {
            let patterns = set.tables.iter().map(|table| json!(table.pattern)).collect();
            // A cache that cannot be written has been reported with the tables.
            _ = self.cache.write(&CHOICE.file(key), &[&CHOICE.header(key, self.edition, patterns)]);
        }
        self.cache.trim();
        ending.map(|()| set.tables)
    }

    /// Whether the files for a key are there. They are not read yet.
    pub fn has(&self, key: &str) -> bool {
        let is_there = |key: &str| self.cache.open(&TABLES.file(key)).is_ok();
        let has_all = |patterns: Vec<Vec<usize>>| {
            patterns.into_iter().enumerate().all(|(index, it)| is_there(&self.key(it, index == 0)))
        };
        self.choice(key).map_or_else(|| is_there(key), has_all)
    }

    fn choice(&self, key: &str) -> Option<Vec<Vec<usize>>> {
        let line = std::io::read_to_string(self.cache.open(&CHOICE.file(key)).ok()?).ok()?;
        let patterns: Vec<Vec<usize>> = CHOICE.contents(key, self.edition, line.as_bytes()).ok()?;
        patterns.iter().all(|it| self.puzzle.named_groups(it).is_ok()).then_some(patterns)
    }

    fn table(&self, groups: &[&Group], is_first: bool) -> Option<Table> {
        let table = self.load(&self.key(members(groups), is_first))?.pop()?;
        Some(Table { pattern: members(groups), ..table })
    }

    /// The tables in the file for this key, if they are sound.
    fn load(&self, key: &str) -> Option<Vec<Table>> {
        let (puzzle, file, mut listed) = (self.puzzle, TABLES.file(key), Vec::new());
        let lengths = &mut |header: &[u8]| {
            for (pattern, scale) in
                TABLES.contents::<Vec<(Vec<usize>, u8)>>(key, self.edition, header)?
            {
                let groups = puzzle.named_groups(&pattern).or(Err(DAMAGED))?;
                listed.push((puzzle.numbering(&groups).ok_or(DAMAGED)?, pattern, scale.into()));
            }
            Ok(listed.iter().map(|(numbering, ..)| numbering.count()).collect())
        };
        let entries = self.cache.load(&file, HeaderLine, lengths, self.say)?;
        let mut tables = Vec::new();
        for ((numbering, pattern, scale), entries) in listed.into_iter().zip(entries) {
            tables.push(Table { pattern, numbering, scale, entries, is_new: false });
        }
        if !tables.iter().all(|table| table.agrees_with(puzzle)) {
            self.cache.reject(&file, &"it disagrees with the puzzle's moves", self.say);
            return None;
        }
        Some(tables)
    }

    /// The first table of a sum pays for the moves of the context too.
    fn key(&self, mut pieces: Vec<usize>, is_first: bool) -> String {
        pieces.sort_unstable();
        let pays = is_first && self.puzzle.is_additive && !self.puzzle.context.is_empty();
        let context = if pays { " and context" } else { "" };
        format!("{}table {pieces:?}{context}", self.puzzle.fingerprint())
    }
}
