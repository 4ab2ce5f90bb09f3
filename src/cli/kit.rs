//! From the process's arguments to its exit code.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::invocation::{self, Arguments, Invocation, Terminal};
use super::output::{console, pipe};
use super::verdict::Verdict;
use super::{commands, grammar, signals};
use crate::Show;
use crate::job::{Catalogue, Failure, Plugin, Puzzle, refuse};

/// A command made of plug-ins. With only one, its name is left off the command line.
///
/// ```no_run
/// use statewalk::cli::Kit;
/// use statewalk::problems::{eight_puzzle::EightPuzzlePlugin, queens::QueensPlugin};
///
/// fn main() -> std::process::ExitCode {
///     Kit::new("puzzles", "Two puzzles").with(EightPuzzlePlugin).with(QueensPlugin).main()
/// }
/// ```
pub struct Kit {
    name: String,
    summary: String,
    version: Option<String>,
    catalogue: Catalogue,
}

impl Kit {
    /// A command with this name and this line of help.
    pub fn new(name: &str, summary: &str) -> Self {
        Self::of(name, summary, Catalogue::new())
    }

    /// The same for all the problems of a catalogue.
    pub fn of(name: &str, summary: &str, catalogue: Catalogue) -> Self {
        Self { name: name.to_owned(), summary: summary.to_owned(), version: None, catalogue }
    }

    /// Adds `--version`.
    #[must_use]
    pub fn version(self, version: &str) -> Self {
        Self { version: Some(version.to_owned()), ..self }
    }

    /// Adds a puzzle.
    #[must_use]
    pub fn with(self, plugin: impl Plugin + 'static) -> Self {
        Self { catalogue: self.catalogue.with(plugin), ..self }
    }

    /// Runs the command on the process's arguments. Return this from `main`. Unlike the rest of the
    /// library it prints, and it catches Ctrl-C, SIGTERM and SIGHUP unless the program already does.
    pub fn main(self) -> ExitCode {
        ExitCode::from(self.main_with(std::env::args_os().collect()))
    }

    /// [`main`](Self::main) in a process that an interpreter started. The arguments begin with the command's own
    /// name. Returns the exit code.
    pub fn main_with(self, arguments: Vec<OsString>) -> u8 {
        invocation::remember_typed(&arguments);
        let mut command = grammar::command(&self.name, &self.summary, &self.catalogue.problems());
        if let Some(version) = &self.version {
            command = command.version(version.clone());
        }
        let result = match command.try_get_matches_from_mut(arguments) {
            Ok(matches) => self.dispatch(&mut command, &matches),
            Err(usage) => {
                let verdict = if usage.use_stderr() { Verdict::Bad } else { Verdict::Answered };
                usage.print().map(|()| verdict).map_err(Failure::from)
            }
        };
        let verdict = match result {
            Ok(verdict) => verdict,
            Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
                Verdict::Answered
            }
            Err(failure) => {
                console::say(&format!("error: {failure}"));
                Verdict::Bad
            }
        };
        signals::pass_on_ctrl_c();
        verdict.max(Verdict::answered_if(!pipe::has_dropped_output())).exit_code()
    }

    fn dispatch(&self, command: &mut Command, matches: &ArgMatches) -> Result<Verdict, Failure> {
        let Some((name, matches)) = matches.subcommand() else { return Ok(Verdict::Bad) };
        let (problems, arguments) = (self.catalogue.problems(), Arguments(matches));
        let run = match name {
            "list" => return commands::list::run(&problems, arguments),
            "merge" => return commands::merge::run(arguments),
            "report" => return commands::report::run(arguments),
            "completions" => return self.completions(command, matches),
            "solve" => commands::solve::run,
            "compare" => commands::compare::run,
            "count" => commands::count::run,
            "check" => commands::check::run,
            "explore" => commands::explore::run,
            "trace" => commands::trace::run,
            _ => commands::generate::run,
        };
        let (problem, matches) = match (&problems[..], matches.subcommand()) {
            ([only], _) => (only.name.as_str(), matches),
            (_, Some(named)) => named,
            _ => return refuse("name a problem; `list` shows them"),
        };
        let terminal = Terminal::default();
        let session = self.catalogue.open(problem, &terminal)?;
        run(Invocation::new(session, Arguments(matches), &terminal.sources)?)
    }

    fn completions(&self, command: &mut Command, matches: &ArgMatches) -> Result<Verdict, Failure> {
        let mut script = Vec::new();
        if let Some(&shell) = matches.get_one::<clap_complete::Shell>("shell") {
            clap_complete::generate(shell, command, &self.name, &mut script);
        }
        std::io::stdout().write_all(&script)?;
        Ok(Verdict::Answered)
    }
}

impl<T: 'static, P: Show + 'static> Puzzle<T, P> {
    /// Adds `--version` to [`main`](Self::main).
    pub fn version(mut self, version: &str) -> Self {
        self.version = Some(version.to_owned());
        self
    }

    /// Runs the command on the process's arguments. Return this from `main`.
    pub fn main(self) -> ExitCode {
        let kit = Kit::new(&self.about.name, &self.about.summary);
        Kit { version: self.version.clone(), ..kit }.with(self).main()
    }
}
