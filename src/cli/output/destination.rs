//! The files that a command is asked to write.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::console;
use super::pipe::Pipe;
use crate::InputError;
use crate::job::Failure;
use crate::whole_file::{Contents, Target, draft_beside, write_buffered};

/// The files that a command uses, each with the words by which a refusal names it.
#[derive(Default)]
pub(crate) struct FilesInUse(Vec<(String, Identity)>);

/// Equal for two names of one file.
#[derive(PartialEq)]
enum Identity {
    /// The device and the inode of an ordinary file that exists.
    #[cfg(unix)]
    Inode(u64, u64),
    Name(std::path::PathBuf),
}

impl Identity {
    /// `None` for a pipe or a device, which holds nothing that could be lost.
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        if let Some(file) = path.metadata().ok().filter(|file| file.is_file()) {
            use std::os::unix::fs::MetadataExt;
            return Some(Self::Inode(file.dev(), file.ino()));
        }
        match Target::of(path) {
            Ok(Target::File(name)) => Some(Self::Name(name)),
            _ => None,
        }
    }
}

impl FilesInUse {
    /// Adds a file that an option may name; `-` is standard input. An argument has an empty option.
    pub fn add_input(&mut self, option: &str, path: &str) {
        let (user, path) = match (option, path) {
            (_, "-") => ("standard input".to_owned(), "/dev/stdin"),
            ("", _) => ("an input".to_owned(), path),
            _ => (format!("--{option}"), path),
        };
        self.0.extend(Identity::of(Path::new(path)).map(|identity| (user, identity)));
    }

    /// Adds an output, unless writing it would destroy an input or another output.
    pub fn add_output(&mut self, option: &str, path: &str) -> Result<(), InputError> {
        let Some(identity) = Identity::of(Path::new(path)) else { return Ok(()) };
        let is_replaced = matches!(Target::of(Path::new(path)), Ok(Target::File(_)));
        let is_redirected =
            is_replaced && Identity::of(Path::new("/dev/stdout")).as_ref() == Some(&identity);
        let user = self.0.iter().find(|(_, other)| *other == identity).map(|(user, _)| &user[..]);
        if let Some(user) = user.or(is_redirected.then_some("standard output")) {
            return Err(InputError::new(format!(
                "{user} and --{option} name the same file, {path}"
            )));
        }
        self.0.extend(is_replaced.then(|| (format!("--{option}"), identity)));
        Ok(())
    }
}

pub(crate) struct Destination<'a> {
    pub path: &'a str,
    target: Target,
}

impl<'a> Destination<'a> {
    pub const STANDARD_OUTPUT: Self =
        Self { path: "standard output", target: Target::StandardOutput };

    /// The file that an option names. One that cannot be written is refused now, rather than after
    /// an hour of runs.
    pub fn new(option: &str, path: &'a str, in_use: &mut FilesInUse) -> Result<Self, InputError> {
        in_use.add_output(option, path)?;
        let target = Target::of(Path::new(path)).and_then(writable);
        Ok(Self { path, target: target.map_err(|error| refusal(path, &error))? })
    }

    /// Warns if the file's name promises another format than the one with these endings.
    pub fn expect_ending(&self, format: &str, endings: &[&str]) {
        if let Some(ending) = Path::new(self.path).extension()
            && !endings.iter().any(|usual| ending.eq_ignore_ascii_case(usual))
        {
            let (path, usual) = (self.path, endings[0]);
            console::say(&format!(
                "warning: {path} will hold {format}, whatever its name; the usual ending is .{usual}"
            ));
        }
    }

    /// Writes the contents, and ends their last line.
    pub fn write(&self, contents: Contents<'_>) -> Result<(), Failure> {
        let ended: Contents<'_> = &|out| contents(out).and_then(|()| writeln!(out));
        let open = |path| File::options().append(true).open(path);
        let written = match &self.target {
            Target::File(_) => self.target.write(ended),
            Target::Stream(path) => open(path).and_then(|it| write_buffered(&mut Pipe(it), ended)),
            Target::StandardOutput => write_buffered(&mut Pipe(io::stdout()), ended),
        };
        written.map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => Failure::Output(error),
            _ => refusal(self.path, &error).into(),
        })
    }
}

fn writable(target: Target) -> io::Result<Target> {
    // Opening a pipe or a device would already be a use of it.
    if let Target::File(path) = &target {
        match File::options().append(true).open(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => drop(draft_beside(path)?),
        }
    }
    Ok(target)
}

fn refusal(path: &str, error: &io::Error) -> InputError {
    InputError::new(format!("cannot be written: {error}")).in_file(path)
}
