//! One subcommand on one problem: its arguments as a session's settings, and its input.

mod arguments;
mod batch;
mod machine;
mod short_names;
mod sources;
mod terminal;

use std::sync::OnceLock;

pub(crate) use self::arguments::{Arguments, remember_typed, typed_words};
pub(crate) use self::batch::Batch;
pub use self::machine::Machine;
pub(crate) use self::short_names::ShortNames;
pub(crate) use self::sources::{MOST_BYTES_KEPT, Source, Sources};
pub(crate) use self::terminal::Terminal;
use super::grammar::option_id;
use super::output::FilesInUse;
use super::signals;
use crate::constraint::Shard;
use crate::job::{About, Files, Instances, ProblemOption, Session};
use crate::{Budget, Cycles, InputError};

pub(crate) struct Invocation<'a> {
    pub session: Session<'a>,
    pub about: &'a About,
    pub arguments: Arguments<'a>,
    pub sources: &'a Sources,
    /// Pairing reads the files, and a pipe cannot be read again.
    paired: OnceLock<Files>,
}

pub(crate) fn names_a_path(option: &ProblemOption) -> bool {
    let kinds = ["FILE", "PATH", "DIR", "FOLDER"];
    option.value_name.as_ref().is_some_and(|name| kinds.iter().any(|&it| name.starts_with(it)))
}

impl<'a> Invocation<'a> {
    pub fn new(
        mut session: Session<'a>,
        arguments: Arguments<'a>,
        sources: &'a Sources,
    ) -> Result<Self, InputError> {
        let about = session.about;
        for ProblemOption { name, .. } in &about.options {
            for value in arguments.texts(&option_id(name)) {
                session.set_option(name, value)?;
            }
        }
        session.limits.budget = Budget {
            time: arguments.get("time-limit"),
            expansions: arguments.get("max-expanded"),
            memory: arguments.get("memory-limit").map(|it: f64| (it * f64::from(1 << 20)) as usize),
            cancel: Some(signals::token().clone()),
        };
        session.limits.max_depth = arguments.get("max-depth");
        session.limits.max_cost = arguments.get("max-cost");
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        session.threads = arguments.get("threads").unwrap_or_else(cores);
        session.seed = arguments.get("seed").unwrap_or(0);
        session.draws = arguments.flag("show");
        session.cycles = arguments.text("cycles").map(|name| match name {
            "table" => Cycles::Table,
            "path" => Cycles::Path,
            _ => Cycles::Undo,
        });
        Ok(Self { session, about, arguments, sources, paired: OnceLock::new() })
    }

    /// The heuristics that an option names. One that is unknown is refused before any input is read.
    pub fn heuristics(&self, option: &str) -> Result<Vec<&'a str>, InputError> {
        let names = self.arguments.texts(option);
        names.iter().try_for_each(|name| self.about.heuristic(name).map(drop))?;
        Ok(names)
    }

    /// The words after the problem's name.
    pub fn typed(&self) -> String {
        self.arguments.texts("input").join(" ")
    }

    /// The paths that are given as the input.
    pub fn files(&self) -> Vec<&'a str> {
        let typed =
            self.about.options.iter().find_map(|it| it.pair).map(|_| self.arguments.texts("input"));
        [self.arguments.texts("file"), typed.unwrap_or_default()].concat()
    }

    fn paired(&self) -> &Files {
        self.paired.get_or_init(|| self.session.pair(&self.files()))
    }

    /// Every instance of the input, good or bad.
    pub fn read_all(&self) -> Result<Instances, InputError> {
        match self.files()[..] {
            [] => self.session.read(&self.typed()),
            _ => self.session.read_paired(self.paired()),
        }
    }

    pub fn read(&self) -> Result<Batch, InputError> {
        Ok(Batch::new(self.read_all()?, None))
    }

    /// The shard that `--shard` asks for, where that divides a file's instances.
    pub fn shard(&self) -> Result<Option<Shard>, InputError> {
        match self.arguments.get("shard") {
            Some(_) if self.files().is_empty() => {
                Err(InputError::new("--shard divides a file's instances, so it needs --file"))
            }
            shard => Ok(shard),
        }
    }

    /// The input's files, and any that one of the problem's own options may name for reading.
    pub fn files_in_use(&self) -> FilesInUse {
        let (files, mut in_use) = (self.files(), FilesInUse::default());
        let given_as = if self.arguments.is_given("file") { "file" } else { "" };
        files.iter().for_each(|path| in_use.add_input(given_as, path));
        for option in self.about.options.iter().filter(|option| option.solution_text.is_none()) {
            let beside = |file: &&str| machine::file_beside(file, option.default_file.as_ref()?);
            let given = self.session.options.get(&option.name).cloned();
            let given = given.unwrap_or_else(|| files.iter().filter_map(beside).collect());
            let partners = self.paired().partners.iter().filter(|_| option.pair.is_some());
            let found = partners.flat_map(|partners| partners.values().flatten().flatten());
            found.chain(&given).for_each(|path| in_use.add_input(&option.name, path));
        }
        in_use
    }

    /// For every file that has been read, or that the command names.
    pub fn short_names(&self) -> ShortNames {
        let own =
            self.about.options.iter().filter(|it| names_a_path(it)).map(|it| option_id(&it.name));
        let options = own.chain(["report", "plot"].map(String::from));
        let read = self.sources.known();
        let named = options.flat_map(|id| self.arguments.texts(&id)).chain(self.files());
        ShortNames::new(named.map(|path| path as &str).chain(read.iter().map(|it| &it.path[..])))
    }
}
