//! A folder of tables that are slow to build, which several processes may share.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::whole_file::{DRAFT_PREFIX, write_whole};

/// The folder may hold other files too, and only those whose names begin so are ever removed.
const PREFIXES: [&str; 2] = ["tiles-", "derived-"];
const ENDINGS: [&str; 2] = [".v1.pdb", ".v1.json"];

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

    /// Where a file of it is.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Opens a file, which counts as a use of it.
    pub fn open(&self, name: &str) -> io::Result<File> {
        let file = File::open(self.path(name))?;
        // A cache that may only be read still serves.
        let _ = file.set_modified(SystemTime::now());
        Ok(file)
    }

    /// Makes room for a file, and writes it whole.
    pub fn write(&self, name: &str, parts: &[&[u8]]) -> io::Result<()> {
        let bytes: u64 = parts.iter().map(|part| part.len() as u64).sum();
        let too_large = || io::Error::other("the file is larger than the cache's limit");
        self.trim_to(self.limit.checked_sub(bytes).ok_or_else(too_large)?);
        fs::create_dir_all(&self.folder)?;
        write_whole(&self.path(name), parts)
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

/// A writer locks its draft before it writes a byte, and the lock ends with the writer.
fn is_abandoned(draft: &DirEntry) -> io::Result<bool> {
    const TIME_TO_LOCK: Duration = Duration::from_secs(60);
    let facts = draft.metadata()?;
    let is_old = facts.modified()?.elapsed().is_ok_and(|age| age > TIME_TO_LOCK);
    Ok(facts.is_file()
        && (facts.len() > 0 || is_old)
        && File::open(draft.path())?.try_lock().is_ok())
}
