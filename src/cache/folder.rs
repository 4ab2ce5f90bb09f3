//! A folder of tables that are slow to build, which several processes may share.

use std::fmt::Display;
use std::fs::{self, DirEntry, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::entries::Entries;
use super::layout::{FileLayout, Lengths, Say};
use crate::whole_file::{DRAFT_PREFIX, write_whole};

/// The folder may hold other files too, and only those whose names begin so are ever removed.
const PREFIXES: [&str; 2] = ["tiles-", "derived-"];
const ENDINGS: [&str; 2] = [".v1.pdb", ".v1.json"];
const CHECKSUM_BYTES: u64 = 4;

/// Where pattern databases are kept. Past its limit, the files that were used longest ago go.
///
/// ```
/// use statewalk::{Cache, derived::Builder};
///
/// let builder = Builder::new().cache(Cache::new("tables").limit(100 << 20), "first edition");
/// ```
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    limit: u64,
}

impl<T: Into<PathBuf>> From<T> for Cache {
    fn from(folder: T) -> Self {
        Self::new(folder)
    }
}

impl Cache {
    /// A cache of up to 4 GiB. The folder is made when it is first written.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), limit: 4 << 30 }
    }

    /// Keeps its files to this many bytes in all.
    #[must_use]
    pub fn limit(self, bytes: u64) -> Self {
        Self { limit: bytes, ..self }
    }

    /// The tables in a file, if it is there and every byte is right. They are a copy, so no change
    /// to the file can reach them. `lengths` reads the header, and gives each table's length or why
    /// the file is of no use. `say` is told of a file that must be rebuilt.
    pub fn load(
        &self,
        name: &str,
        layout: FileLayout,
        lengths: Lengths<'_>,
        say: Say<'_>,
    ) -> Option<Vec<Entries>> {
        read(self.open(name).ok()?, layout, lengths)
            .map_err(|why| self.reject(name, &why, say))
            .ok()
    }

    /// Writes a table's file whole, with its checksum, or else tells `say` why not.
    pub fn save(&self, name: &str, layout: FileLayout, header: &[u8], table: &[u8], say: Say<'_>) {
        let checksum = checksum(layout, header, &[table]);
        let parts = match layout {
            FileLayout::FixedHeader(_) => [header, &checksum, table],
            FileLayout::HeaderLine => [header, table, &checksum],
        };
        if let Err(why) = self.write(name, &parts) {
            let folder = self.folder.display();
            say(&format!(
                "warning: the cache {folder} cannot be written ({why}), so a table will be built again next time"
            ));
        }
    }

    pub(crate) fn reject(&self, name: &str, why: &dyn Display, say: Say<'_>) {
        say(&format!("{} is rebuilt, since {why}", self.folder.join(name).display()));
    }

    /// Opens a file, which counts as a use of it.
    pub(crate) fn open(&self, name: &str) -> io::Result<File> {
        let file = File::open(self.folder.join(name))?;
        // A cache that may only be read still serves.
        let _ = file.set_modified(SystemTime::now());
        Ok(file)
    }

    /// Makes room for a file, and writes it whole.
    pub(crate) fn write(&self, name: &str, parts: &[&[u8]]) -> io::Result<()> {
        let bytes: u64 = parts.iter().map(|part| part.len() as u64).sum();
        let too_large = || io::Error::other("the file is larger than the cache's limit");
        self.trim_to(self.limit.checked_sub(bytes).ok_or_else(too_large)?);
        fs::create_dir_all(&self.folder)?;
        write_whole(&self.folder.join(name), parts)
    }

    /// Removes what is over the limit, and what killed runs left half written.
    pub fn trim(&self) {
        self.trim_to(self.limit);
    }

    fn trim_to(&self, limit: u64) {
        let mut tables = Vec::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let (name, Ok(facts)) = (entry.file_name(), entry.metadata()) else { continue };
            let name = name.to_string_lossy();
            let is_table = PREFIXES.iter().any(|prefix| name.starts_with(prefix))
                && ENDINGS.iter().any(|ending| name.ends_with(ending));
            if is_table {
                tables.push((facts.modified().ok(), facts.len(), entry.path()));
            } else if name.starts_with(DRAFT_PREFIX) && is_abandoned(&entry).unwrap_or(false) {
                let _ = fs::remove_file(entry.path());
            }
        }
        tables.sort_unstable();
        let mut total: u64 = tables.iter().map(|&(_, bytes, _)| bytes).sum();
        for (_, bytes, path) in tables {
            if total > limit && fs::remove_file(path).is_ok() {
                total -= bytes;
            }
        }
    }
}

fn read(file: File, layout: FileLayout, lengths: Lengths<'_>) -> io::Result<Vec<Entries>> {
    let (length, mut file) = (file.metadata()?.len(), BufReader::new(file));
    let (mut header, mut stored) = (Vec::new(), Vec::new());
    match layout {
        FileLayout::FixedHeader(bytes) => {
            file.by_ref().take(bytes as u64).read_to_end(&mut header)?;
            file.by_ref().take(CHECKSUM_BYTES).read_to_end(&mut stored)?
        }
        FileLayout::HeaderLine => file.read_until(b'\n', &mut header)?,
    };
    let wrong_length = || io::Error::other("it has the wrong length");
    let rest = length.checked_sub(header.len() as u64 + CHECKSUM_BYTES).ok_or_else(wrong_length)?;
    let (lengths, mut tables) = (lengths(&header).map_err(io::Error::other)?, Vec::new());
    if lengths.iter().map(|&length| length as u128).sum::<u128>() != rest.into() {
        return Err(wrong_length());
    }
    for length in lengths {
        let mut table = Entries::zeroed(length).ok_or(io::ErrorKind::OutOfMemory)?;
        file.read_exact(&mut table)?;
        tables.push(table);
    }
    file.read_to_end(&mut stored)?;
    let found = checksum(layout, &header, &Vec::from_iter(tables.iter().map(|table| &table[..])));
    if stored == found { Ok(tables) } else { Err(io::Error::other("its checksum is wrong")) }
}

fn checksum(layout: FileLayout, header: &[u8], tables: &[&[u8]]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    if layout == FileLayout::HeaderLine {
        hasher.update(header);
    }
    tables.iter().for_each(|table| hasher.update(table));
    hasher.finalize().to_le_bytes()
}

/// A writer locks its draft before it writes a byte, and the lock ends with the writer.
fn is_abandoned(draft: &DirEntry) -> io::Result<bool> {
    const TIME_TO_LOCK: Duration = Duration::from_secs(60);
    let facts = draft.metadata()?;
    let is_old = facts.modified()?.elapsed().is_ok_and(|age| age > TIME_TO_LOCK);
    Ok(facts.is_file()
        && (facts.len() > 0 || is_old)
        && File::open(draft.path())?.try_lock().is_ok())
}
