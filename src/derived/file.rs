//! Derived tables on disk: a line of JSON, each table's entries at a byte each, and the CRC-32 of
//! all that, little-endian. A choice of patterns is a line of JSON alone.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use serde::{Deserialize, Serialize};

use super::Numbering;
use super::entries::zeroed;
use super::survey::stable_hash;
use super::table::Table;
use crate::Cache;

const FORMAT: &str = "statewalk-derived";
const CHOICE_FORMAT: &str = "statewalk-derived-choice";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    /// The puzzle's fingerprint and the settings, in full.
    key: String,
    edition: String,
    /// Each table's pieces and scale.
    tables: Vec<(Vec<usize>, u32)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Choice {
    format: String,
    version: u32,
    key: String,
    edition: String,
    patterns: Vec<Vec<usize>>,
}

impl Choice {
    fn new(key: &str, edition: &str, patterns: Vec<Vec<usize>>) -> Self {
        let [format, key, edition] = [CHOICE_FORMAT, key, edition].map(str::to_owned);
        Self { format, version: VERSION, key, edition, patterns }
    }
}

/// The edition is not in the name, so that a new one replaces the old. The version is, so that
/// releases with different formats can share a cache.
pub(super) fn name(key: &str, ending: &str) -> String {
    format!("derived-{:016x}.v{VERSION}.{ending}", stable_hash(key.bytes().map(u64::from)))
}

pub(super) fn write_choice(
    cache: &Cache,
    key: &str,
    edition: &str,
    patterns: Vec<Vec<usize>>,
) -> io::Result<()> {
    cache.write(&name(key, "json"), &[&serde_json::to_vec(&Choice::new(key, edition, patterns))?])
}

pub(super) fn read_choice(cache: &Cache, key: &str, edition: &str) -> Option<Vec<Vec<usize>>> {
    let file = BufReader::new(cache.open(&name(key, "json")).ok()?);
    let found: Choice = serde_json::from_reader(file).ok()?;
    (found == Choice::new(key, edition, found.patterns.clone())).then_some(found.patterns)
}

pub(super) fn write(cache: &Cache, key: &str, edition: &str, table: &Table) -> io::Result<()> {
    let header = Header {
        format: FORMAT.to_owned(),
        version: VERSION,
        key: key.to_owned(),
        edition: edition.to_owned(),
        tables: vec![(table.pattern.clone(), table.scale)],
    };
    let line = serde_json::to_string(&header)? + "\n";
    let checksum = checksum(line.as_bytes(), std::slice::from_ref(table));
    cache.write(&name(key, "pdb"), &[line.as_bytes(), &table.entries, &checksum])
}

/// The file's tables, once every byte is found right.
pub(super) fn read(
    file: File,
    key: &str,
    edition: &str,
    numbering: &dyn Fn(&[usize]) -> Option<Numbering>,
) -> io::Result<Vec<Table>> {
    let damaged = || io::Error::other("it is damaged");
    let (mut file, mut line) = (BufReader::new(file), Vec::new());
    let mut bytes_left = file.get_ref().metadata()?.len();
    file.read_until(b'\n', &mut line)?;
    let header: Header = serde_json::from_slice(&line).map_err(|_| damaged())?;
    if (header.format.as_str(), header.version, header.key.as_str()) != (FORMAT, VERSION, key) {
        return Err(io::Error::other("it holds other tables"));
    } else if header.edition != edition {
        return Err(io::Error::other("the program has changed"));
    }
    let mut tables = Vec::new();
    for (pattern, scale) in header.tables {
        let numbering = numbering(&pattern).ok_or_else(damaged)?;
        bytes_left = bytes_left.checked_sub(numbering.count() as u64).ok_or_else(damaged)?;
        let mut entries = zeroed(numbering.count()).or(Err(io::ErrorKind::OutOfMemory))?;
        file.read_exact(&mut entries).map_err(|_| damaged())?;
        tables.push(Table { pattern, numbering, scale, entries });
    }
    let mut rest = Vec::new();
    file.take(5).read_to_end(&mut rest)?;
    (rest == checksum(&line, &tables)).then_some(tables).ok_or_else(damaged)
}

fn checksum(line: &[u8], tables: &[Table]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(line);
    tables.iter().for_each(|table| hasher.update(&table.entries));
    hasher.finalize().to_le_bytes()
}
