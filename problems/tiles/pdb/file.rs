//! A database on disk: a 64-byte header, then one byte for each rank.
//!
//! | bytes | holds |
//! |---|---|
//! | 0..16 | `statewalk-pdb`, padded with zeros |
//! | 16..20 | the format version, little-endian |
//! | 20..24 | width, cells, the blank's goal cell, tiles in the pattern |
//! | 24..32 | those tiles' goal cells |
//! | 60..64 | the CRC-32 of the values, little-endian |

use std::fs::File;
use std::io::{self, Read};

use statewalk::Cache;

use super::pattern::Pattern;

const MAGIC: &[u8] = b"statewalk-pdb";
const VERSION: u32 = 1;
const HEADER: usize = 64;
const CHECKSUM_AT: usize = 60;

/// The version is in the name too, so that releases with different formats can share a cache.
pub(super) fn name(pattern: &Pattern) -> String {
    let homes: Vec<String> = pattern.homes.iter().map(usize::to_string).collect();
    format!(
        "tiles-{}x{}-blank{}-{}.v{VERSION}.pdb",
        pattern.width,
        pattern.cells / pattern.width,
        pattern.blank_home,
        homes.join("_")
    )
}

fn header(pattern: &Pattern, checksum: u32) -> [u8; HEADER] {
    let mut header = [0; HEADER];
    header[..MAGIC.len()].copy_from_slice(MAGIC);
    header[16..20].copy_from_slice(&VERSION.to_le_bytes());
    let facts = [pattern.width, pattern.cells, pattern.blank_home, pattern.homes.len()];
    header[20..]
        .iter_mut()
        .zip(facts.iter().chain(&pattern.homes))
        .for_each(|(byte, &fact)| *byte = fact as u8);
    header[CHECKSUM_AT..].copy_from_slice(&checksum.to_le_bytes());
    header
}

pub(super) fn write(cache: &Cache, pattern: &Pattern, values: &[u8]) -> io::Result<()> {
    cache.write(&name(pattern), &[&header(pattern, crc32fast::hash(values)), values])
}

/// Reads the values, and checks every byte. They are a copy, so no change to the file can reach them.
pub(super) fn read(mut file: File, pattern: &Pattern, values: &mut [u8]) -> io::Result<()> {
    if file.metadata()?.len() != (HEADER + values.len()) as u64 {
        return Err(io::Error::other("it has the wrong length"));
    }
    let mut found = [0; HEADER];
    file.read_exact(&mut found).and_then(|()| file.read_exact(values))?;
    let expected = header(pattern, crc32fast::hash(values));
    if found[..CHECKSUM_AT] != expected[..CHECKSUM_AT] {
        return Err(io::Error::other("it is not this pattern's database"));
    }
    if found != expected {
        return Err(io::Error::other("its checksum is wrong"));
    }
    Ok(())
}
