//! From the process's arguments to its exit code.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::arguments::Arguments;
use super::plugin::{About, Plugin};
use super::session::Session;
use super::verdict::{Failure, Verdict};
use super::{check, compare, console, count, count_paths, explore, generate, grammar};
use super::{list, merge, report, solve, trace};
use super::{pipe, signals};
use crate::InputError;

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
    plugins: Vec<Box<dyn Plugin>>,
}

impl Kit {
    /// A command with this name and this line of help.
    pub fn new(name: &str, summary: &str) -> Self {
        Self {
            name: name.to_owned(),
            summary: summary.to_owned(),
            version: None,
            plugins: Vec::new(),
        }
    }

    /// Adds `--version`.
    #[must_use]
    pub fn version(self, version: &str) -> Self {
        Self { version: Some(version.to_owned()), ..self }
    }

    /// Adds a puzzle.
    #[must_use]
    pub fn with(mut self, plugin: impl Plugin + 'static) -> Self {
        self.plugins.push(Box::new(plugin));
        self
    }

    /// Runs the command on the process's arguments. Return this from `main`. Unlike the rest of the
    /// library it prints, and it catches Ctrl-C, SIGTERM and SIGHUP unless the program already does.
    pub fn main(self) -> ExitCode {
        let problems: Vec<About> = self.plugins.iter().map(|plugin| plugin.about()).collect();
        let mut command = grammar::command(&self.name, &self.summary, &problems);
        if let Some(version) = &self.version {
            command = command.version(version.clone());
        }
        let result = match command.try_get_matches_from_mut(std::env::args_os()) {
            Ok(matches) => self.dispatch(&mut command, &matches, &problems),
            Err(usage) => usage
                .print()
                .map(|()| if usage.use_stderr() { Verdict::Bad } else { Verdict::Answered })
                .map_err(Failure::from),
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
        let is_cut_short = pipe::has_dropped_output();
        ExitCode::from(
            if is_cut_short { verdict.max(Verdict::Stopped) } else { verdict }.exit_code(),
        )
    }

    fn dispatch(
        &self,
        command: &mut Command,
        matches: &ArgMatches,
        problems: &[About],
    ) -> Result<Verdict, Failure> {
        let Some((name, matches)) = matches.subcommand() else { return Ok(Verdict::Bad) };
        let run = match name {
            "list" => return list::run(problems, Arguments(matches)),
            "merge" => return merge::run(Arguments(matches)),
            "report" => return report::run(Arguments(matches)),
            "completions" => return self.completions(command, Arguments(matches)),
            "solve" => solve::run,
            "compare" => compare::run,
            "count" => count::run,
            "check" => check::run,
            "explore" => explore::run,
            "trace" => trace::run,
            _ => generate::run,
        };
        let (index, matches) = match (problems, matches.subcommand()) {
            ([_], _) => (0, matches),
            (_, Some((problem, matches))) => {
                let index = problems.iter().position(|about| about.name == problem);
                (
                    index.ok_or_else(|| {
                        InputError::unknown(
                            "problem",
                            problem,
                            problems.iter().map(|about| &about.name),
                        )
                    })?,
                    matches,
                )
            }
            _ => return Err(InputError::new("name a problem; `list` shows them").into()),
        };
        let about = &problems[index];
        let session = Session::new(name, &*self.plugins[index], about, Arguments(matches));
        match name {
            "count" if !about.is_constraint => count_paths::run(&session),
            "generate" if !about.generates => Err(InputError::new(format!(
                "{} cannot generate instances; for a puzzle of your own, see `Puzzle::generator`",
                about.name
            ))
            .into()),
            _ => run(&session),
        }
    }

    fn completions(
        &self,
        command: &mut Command,
        arguments: Arguments<'_>,
    ) -> Result<Verdict, Failure> {
        let mut script = Vec::new();
        if let Some(shell) = arguments.get::<clap_complete::Shell>("shell") {
            clap_complete::generate(shell, command, &self.name, &mut script);
        }
        std::io::stdout().write_all(&script)?;
        Ok(Verdict::Answered)
    }
}
