//! A database on disk: a 64-byte header, then one byte for each rank.
//!
//! | bytes | holds |
//! |---|---|
//! | 0..16 | `statewalk-pdb`, padded with zeros |
//! | 16..20 | the format version, little-endian |
//! | 20..24 | width, cells, the blank's goal cell, tiles in the pattern |
//! | 24..32 | those tiles' goal cells |
//! | 60..64 | the CRC-32 of the values, little-endian |

use statewalk::{Cache, Entries, FileLayout};

use super::pattern::Pattern;

const MAGIC: &[u8] = b"statewalk-pdb";
const VERSION: u32 = 1;
const HEADER: usize = 60;
const LAYOUT: FileLayout = FileLayout::FixedHeader(HEADER);

/// The version is in the name too, so that releases with different formats can share a cache.
fn name(Pattern { width, cells, blank_home, homes }: &Pattern) -> String {
    let homes: Vec<String> = homes.iter().map(usize::to_string).collect();
    format!("tiles-{width}x{}-blank{blank_home}-{}.v{VERSION}.pdb", cells / width, homes.join("_"))
}

fn header(Pattern { width, cells, blank_home, homes }: &Pattern) -> Vec<u8> {
    let mut header = MAGIC.to_vec();
    header.resize(16, 0);
    header.extend(VERSION.to_le_bytes());
    header
        .extend([*width, *cells, *blank_home, homes.len()].iter().chain(homes).map(|&it| it as u8));
    header.resize(HEADER, 0);
    header
}

pub(super) fn save(cache: &Cache, pattern: &Pattern, values: &[u8], say: &dyn Fn(&str)) {
    cache.save(&name(pattern), LAYOUT, &header(pattern), values, say);
}

pub(super) fn load(cache: &Cache, pattern: &Pattern, say: &dyn Fn(&str)) -> Option<Entries> {
    let lengths = &mut |found: &[u8]| match found == header(pattern) {
        true => Ok(vec![pattern.placements() as usize]),
        false => Err("it is not this pattern's database"),
    };
    cache.load(&name(pattern), LAYOUT, lengths, say)?.pop()
}
