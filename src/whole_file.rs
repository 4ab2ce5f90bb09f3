//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;
pub(crate) const DRAFT_PREFIX: &str = ".statewalk-";

/// What writes a file's contents.
pub(crate) type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes `parts` beside `path`, then renames them into place. A crash or a full disk leaves
/// whatever was there before, and two writers never mix.
///
/// A link keeps pointing at the file, even at one that is yet to be made. A pipe, a device and a
/// name such as `/dev/stdout` are added to, never replaced.
#[doc(hidden)]
pub fn write_whole(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    Target::of(path)?.write(&|out| parts.iter().try_for_each(|part| out.write_all(part)))
}

/// Where a path leads, once its links are followed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    /// A file that need not exist yet, by a name with no link or `..` in it.
    File(PathBuf),
    /// A pipe, a device, or a file that the process was handed already open.
    Stream(PathBuf),
    StandardOutput,
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let is_folder =
                path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
            let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder)
            else {
                return Err(io::ErrorKind::IsADirectory.into());
            };
            let folder = folder.canonicalize()?;
            let here = folder.join(name);
            if folder == Path::new("/dev/fd")
                || (folder.starts_with("/proc") && folder.ends_with("fd"))
            {
                return Ok(if name == "1" { Self::StandardOutput } else { Self::Stream(here) });
            }
            match here.read_link() {
                Ok(next) => path = folder.join(next),
                Err(_) if here.exists() && !here.is_file() => return Ok(Self::Stream(here)),
                Err(_) => return Ok(Self::File(here)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    pub fn write(&self, contents: Contents<'_>) -> io::Result<()> {
        let write_to = |out: &mut dyn Write| write_buffered(out, contents);
        match self {
            Self::StandardOutput => write_to(&mut io::stdout()),
            Self::Stream(path) => write_to(&mut File::options().append(true).open(path)?),
            Self::File(path) => {
                let mut draft = draft_beside(path)?;
                write_to(&mut draft)?;
                if let Ok(existing) = fs::metadata(path) {
                    draft.as_file().set_permissions(existing.permissions())?;
                }
                draft.as_file().sync_all()?;
                draft.persist(path).map(drop).map_err(|failure| failure.error)
            }
        }
    }
}

pub(crate) fn write_buffered(out: &mut dyn Write, contents: Contents<'_>) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    contents(&mut out).and_then(|()| out.flush())
}

/// An empty file in the same folder, which is deleted when it is dropped.
pub(crate) fn draft_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // The lock tells a cache that the draft's writer lives. A file system may have no locks.
    let create = |name: &Path| File::create_new(name).inspect(|file| drop(file.lock()));
    tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(path.with_file_name(""), create)
}
