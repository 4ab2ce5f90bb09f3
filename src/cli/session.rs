//! What the commands share: their arguments, their instances, their limits and their verdicts.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Duration;

use clap::ArgMatches;

use super::choice::{self, Choice};
use super::console;
use super::job::{Drawn, Job, Plan};
use super::output::{Format, Output};
use super::plugin::{About, Input, Instance, OptionSpec, Plugin, Request};
use crate::constraint::CountError;
use crate::lab::{Limits, Run, Status};
use crate::{Budget, CancelToken, Cycles, InputError, SearchError};

/// How a command went. With many instances, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Answered,
    /// Proved unsolvable, or a fault was found.
    Refuted,
    Stopped,
    Bad,
}

impl Verdict {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Refuted => 1,
            Self::Bad => 2,
            Self::Stopped => 3,
        }
    }

    pub fn of(status: Status) -> Self {
        match status {
            Status::Solved => Self::Answered,
            Status::Unsolvable => Self::Refuted,
            Status::Stopped => Self::Stopped,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Count(#[from] CountError),
    #[error("cannot write the results: {0}")]
    Output(#[from] std::io::Error),
}

/// Refuses a use of the command.
pub(super) fn refuse<T>(message: impl ToString) -> Result<T, Failure> {
    Err(InputError::new(message).into())
}

/// A command's arguments. One that the command does not define reads as absent.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a>(pub &'a ArgMatches);

impl<'a> Arguments<'a> {
    pub fn get<T: Clone + Send + Sync + 'static>(self, name: &str) -> Option<T> {
        self.0.try_get_one(name).ok().flatten().cloned()
    }

    pub fn text(self, name: &str) -> Option<&'a str> {
        self.texts(name).first().copied()
    }

    pub fn texts(self, name: &str) -> Vec<&'a str> {
        self.0
            .try_get_many::<String>(name)
            .ok()
            .flatten()
            .into_iter()
            .flatten()
            .map(String::as_str)
            .collect()
    }

    pub fn flag(self, name: &str) -> bool {
        self.get(name).unwrap_or(false)
    }

    pub fn output(self) -> Output {
        Output::new(match self.text("format").map(str::to_ascii_lowercase).as_deref() {
            Some("json") => Format::Json,
            Some("csv") => Format::Csv,
            Some("markdown") => Format::Markdown,
            _ => Format::Text,
        })
    }
}

/// One command on one problem.
pub(super) struct Session<'a> {
    pub plugin: &'a dyn Plugin,
    pub about: &'a About,
    pub arguments: Arguments<'a>,
    options: HashMap<String, Vec<String>>,
    cancel: OnceLock<CancelToken>,
}

/// The good instances of the input. The bad ones have been reported.
pub(super) struct Batch {
    pub instances: Vec<Instance>,
    pub verdict: Verdict,
}

/// One strategy with one heuristic.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entrant {
    pub choice: Choice,
    pub heuristic: String,
}

impl<'a> Session<'a> {
    pub fn new(plugin: &'a dyn Plugin, about: &'a About, arguments: Arguments<'a>) -> Self {
        let values = |option: &OptionSpec| -> (String, Vec<String>) {
            (
                option.name.clone(),
                arguments.texts(&option.id()).into_iter().map(str::to_owned).collect(),
            )
        };
        let options =
            about.options.iter().map(values).filter(|(_, values)| !values.is_empty()).collect();
        Self { plugin, about, arguments, options, cancel: OnceLock::new() }
    }

    /// Ctrl-C is caught from the first call on. Before that, as while reading, it ends the process.
    pub fn cancel(&self) -> &CancelToken {
        self.cancel.get_or_init(console::cancel_on_interrupt)
    }

    /// The words after the problem's name.
    pub fn typed(&self) -> String {
        self.arguments.texts("input").join(" ")
    }

    pub fn input<'t>(&'t self, text: &'t str, file: Option<&'t str>) -> Input<'t> {
        Input { text, file, options: &self.options }
    }

    /// Reads the input, and keeps the instances whose place in it, from 0, is wanted.
    pub fn read_some(&self, is_wanted: impl Fn(u64) -> bool) -> Result<Batch, Failure> {
        let path = self.arguments.text("file");
        let text = path.map_or_else(|| Ok(self.typed()), console::read_text)?;
        if path.is_none() && text.trim().is_empty() {
            let form = if self.about.instance.is_empty() {
                String::new()
            } else {
                format!("\n{}", self.about.instance)
            };
            return refuse(format!("give an instance, or --file PATH{form}"));
        }
        let input = self.input(&text, path.map(console::file_name));
        let read = self.plugin.read(&input).map_err(|error| match error.line {
            Some(_) => input.locate(error),
            None => error,
        })?;
        if read.is_empty() {
            return Err(input.locate(InputError::new("there is no instance in it")).into());
        }
        let mut batch = Batch { instances: Vec::new(), verdict: Verdict::Answered };
        for (_, instance) in (0..).zip(read).filter(|&(place, _)| is_wanted(place)) {
            match instance {
                Ok(instance) => batch.instances.push(instance),
                Err(error) => {
                    console::say(&format!("error: {}", input.locate(error)));
                    batch.verdict = Verdict::Bad;
                }
            }
        }
        Ok(batch)
    }

    pub fn read(&self) -> Result<Batch, Failure> {
        self.read_some(|_| true)
    }

    /// Runs `each` on every instance until Ctrl-C. One that fails is reported, and the rest still run.
    pub fn for_each(
        &self,
        batch: &Batch,
        mut each: impl FnMut(&Instance) -> Result<Verdict, Failure>,
    ) -> Result<Verdict, Failure> {
        let mut verdict = batch.verdict;
        for (done, instance) in batch.instances.iter().enumerate() {
            if self.cancel().is_cancelled() {
                console::say(&format!(
                    "cancelled with {} of {} instances not run",
                    batch.instances.len() - done,
                    batch.instances.len()
                ));
                return Ok(verdict.max(Verdict::Stopped));
            }
            verdict = verdict
                .max(each(instance).or_else(|failure| self.survive(failure, instance, batch))?);
        }
        Ok(verdict)
    }

    /// Reports one instance's failure. Only a failure to write ends the command.
    pub fn survive(
        &self,
        failure: Failure,
        instance: &Instance,
        batch: &Batch,
    ) -> Result<Verdict, Failure> {
        let place =
            if batch.instances.len() > 1 { format!("{}: ", instance.name) } else { String::new() };
        match failure {
            Failure::Output(_) => return Err(failure),
            Failure::Input(_) if self.cancel().is_cancelled() => {
                console::say(&format!("{place}{failure}"));
                return Ok(Verdict::Stopped);
            }
            _ => console::say(&format!("error: {place}{failure}")),
        }
        Ok(Verdict::Bad)
    }

    /// The limits of one run, when `runs_at_once` share the memory.
    pub fn limits(&self, usual_time: Option<Duration>, runs_at_once: usize) -> Limits {
        let mebibytes: Option<f64> = self.arguments.get("memory-limit");
        let budget = Budget {
            time: self.arguments.get("time-limit").or(usual_time),
            expansions: self.arguments.get("max-expanded"),
            memory: mebibytes
                .map(|mebibytes| (mebibytes * f64::from(1 << 20)) as usize / runs_at_once),
            cancel: Some(self.cancel().clone()),
        };
        Limits {
            budget,
            max_depth: self.arguments.get("max-depth"),
            max_cost: self.arguments.get("max-cost"),
        }
    }

    /// The threads asked for, or else all cores.
    pub fn threads_or_all(&self) -> usize {
        self.arguments
            .get("threads")
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    pub fn seed(&self) -> u64 {
        self.arguments.get("seed").unwrap_or(0)
    }

    pub fn heuristic(&self, name: &str) -> Result<String, InputError> {
        choice::known_name("heuristic", name, choice::heuristic_names(self.about))
    }

    /// Applies `--cycles`, and refuses options that the strategy cannot honour.
    pub fn tailor(&self, choice: Choice, threads: usize) -> Result<Choice, InputError> {
        let has_bound = self.arguments.get::<u64>("max-depth").is_some()
            || self.arguments.get::<f64>("max-cost").is_some();
        if has_bound && matches!(choice, Choice::Local(_)) {
            return Err(InputError::new(format!(
                "{choice} follows no path, so it cannot honour --max-depth or --max-cost"
            )));
        }
        if threads > 1 && choice.plain_name() != "ida-star" {
            return Err(InputError::new(format!(
                "{choice} cannot honour --threads: only ida-star searches one instance on several"
            )));
        }
        choice.with_cycles(self.arguments.text("cycles").map(|name| match name {
            "table" => Cycles::Table,
            "path" => Cycles::Path,
            _ => Cycles::Undo,
        }))
    }

    pub fn job(&self, instance: &Instance, heuristic: &str) -> Result<Job, InputError> {
        (instance.prepare)(&Request {
            heuristic,
            threads: self.threads_or_all(),
            cancel: self.cancel(),
        })
    }

    /// Runs one entrant on one instance.
    pub fn run(
        &self,
        instance: &Instance,
        entrant: &Entrant,
        limits: &Limits,
        threads: usize,
    ) -> Result<Drawn, Failure> {
        let draws = self.arguments.flag("show");
        let (run, drawing) = match (entrant.choice, &instance.local) {
            (Choice::Path(strategy), _) => self
                .job(instance, &entrant.heuristic)?
                .0
                .solve(Plan { strategy, limits, threads, draws })?,
            (Choice::Local(kind), Some(prepare)) => {
                prepare()?.solve(kind, self.seed(), &limits.budget, draws)
            }
            (Choice::Local(_), None) => return refuse("this instance offers no local search"),
        };
        Ok((entrant.label(run, instance), drawing))
    }
}

impl Entrant {
    pub fn label(&self, run: Run, instance: &Instance) -> Run {
        Run { instance: instance.name.clone(), heuristic: self.heuristic.clone(), ..run }
    }
}

/// Warns if a run contradicts the cost that was published for its instance.
pub(super) fn warn_of_mismatch(run: &Run, instance: &Instance) {
    let Some((expected, tolerance)) = instance.expected_cost else { return };
    let found = match run.cost {
        Some(cost)
            if cost.to_f64() < expected - tolerance
                || (run.optimal && cost.to_f64() > expected + tolerance) =>
        {
            format!("cost {cost}")
        }
        None if run.status == Status::Unsolvable => "no path".to_owned(),
        _ => return,
    };
    console::say(&format!(
        "warning: mismatch on {}: {} found {found}, and the published length is {expected}",
        run.instance, run.strategy
    ));
}
