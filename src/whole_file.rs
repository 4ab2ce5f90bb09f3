//! Files that are written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes `parts` beside `path`, then renames them into place. A crash or a full disk leaves
/// whatever was there before, and two writers never mix.
pub fn write_whole(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    // A link keeps pointing at the file, and a device such as /dev/stdout is not replaced.
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return fs::write(path, parts.concat());
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |name: &Path| fs::File::create_new(name);
    let mut draft = tempfile::Builder::new().prefix(".statewalk-").make_in(folder, create)?;
    for part in parts {
        draft.write_all(part)?;
    }
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
