//! One command on one problem: its arguments, its limits and its cancellation.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use super::arguments::Arguments;
use super::destination::FilesInUse;
use super::job::Job;
use super::plugin::{About, Input, Instance, Latest, OptionSpec, Partners, Plugin, Request};
use super::sources::{ShortNames, Sources};
use super::verdict::Failure;
use super::{choice, console, signals};
use crate::lab::Limits;
use crate::{Budget, CancelToken, InputError, StopReason};

/// What `compare` allows each run, unless it is given a time limit.
pub(super) const TIME_FOR_EACH_RUN: Duration = Duration::from_secs(10);

pub(super) struct Session<'a> {
    pub plugin: &'a dyn Plugin,
    pub about: &'a About,
    pub arguments: Arguments<'a>,
    pub sources: Sources,
    is_exhaustive: bool,
    options: HashMap<String, Vec<String>>,
    derived: Latest,
    pairing: OnceLock<Pairing>,
}

/// What a [paired option](About::paired_file_option) made of the input's files.
struct Pairing {
    /// The path and the text of each that could be read.
    files: Vec<(String, String)>,
    partners: Partners,
}

impl<'a> Session<'a> {
    pub fn new(
        command: &str,
        plugin: &'a dyn Plugin,
        about: &'a About,
        arguments: Arguments<'a>,
    ) -> Self {
        let values = |option: &OptionSpec| -> (String, Vec<String>) {
            (
                option.name.clone(),
                arguments.texts(&option.id()).into_iter().map(str::to_owned).collect(),
            )
        };
        let options =
            about.options.iter().map(values).filter(|(_, values)| !values.is_empty()).collect();
        Self {
            plugin,
            about,
            arguments,
            sources: Sources::default(),
            is_exhaustive: matches!(command, "count" | "explore" | "check")
                || arguments.flag("all")
                || arguments.is_given("paths"),
            options,
            derived: Latest::default(),
            pairing: OnceLock::new(),
        }
    }

    /// Signals are caught from the first call on. Before that, as while reading, one ends the process.
    pub fn cancel(&self) -> &CancelToken {
        signals::token()
    }

    /// The words after the problem's name.
    pub fn typed(&self) -> String {
        self.arguments.texts("input").join(" ")
    }

    fn paired_option(&self) -> Option<&'a OptionSpec> {
        self.about.options.iter().find(|option| option.pair.is_some())
    }

    /// The paths that are given as the input.
    pub fn files(&self) -> Vec<&'a str> {
        let typed = self.paired_option().map(|_| self.arguments.texts("input"));
        [self.arguments.texts("file"), typed.unwrap_or_default()].concat()
    }

    /// `None` unless the problem pairs its files. One that cannot be read is a bad instance.
    pub fn partners(&self) -> Option<&Partners> {
        let pair = self.paired_option()?.pair?;
        let read_and_pair = || {
            let (mut files, mut partners) = (Vec::new(), Partners::new());
            for path in self.files() {
                match self.sources.read(path) {
                    Ok(text) => files.push((path.to_owned(), text)),
                    Err(error) => drop(partners.insert(path.to_owned(), Err(error))),
                }
            }
            partners.extend(pair(&Input { files: &files, ..self.input("", None) }));
            Pairing { files, partners }
        };
        Some(&self.pairing.get_or_init(read_and_pair).partners)
    }

    pub fn input<'t>(&'t self, text: &'t str, file: Option<&'t str>) -> Input<'t> {
        let is_stored = self.arguments.is_given("shard") || self.arguments.is_given("checkpoint");
        Input {
            text,
            file,
            is_stored,
            is_exhaustive: self.is_exhaustive,
            options: &self.options,
            about: self.about,
            sources: &self.sources,
            files: self.pairing.get().map_or(&[], |pairing| &pairing.files),
            partner: None,
        }
    }

    /// The input's files, and any that one of the problem's own options may name for reading.
    pub fn files_in_use(&self) -> FilesInUse {
        let (files, given_as) =
            (self.files(), if self.arguments.is_given("file") { "file" } else { "" });
        let mut named: Vec<_> = files.iter().map(|&path| (given_as, path.to_owned())).collect();
        if let Some((option, partners)) = self.paired_option().zip(self.partners()) {
            let found = partners.values().flatten().flatten();
            named.extend(found.map(|path| (option.name.as_str(), path.clone())));
        }
        for option in self.about.options.iter().filter(|option| option.solution_text.is_none()) {
            let defaults = || files.iter().filter_map(|file| option.file_beside(file)).collect();
            let paths = self.options.get(&option.name).cloned().unwrap_or_else(defaults);
            named.extend(paths.into_iter().map(|path| (option.name.as_str(), path)));
        }
        FilesInUse::named_by(&Vec::from_iter(named.iter().map(|(name, path)| (*name, &path[..]))))
    }

    /// For every file that has been read, or that the command names.
    pub fn short_names(&self) -> ShortNames {
        let own = self.about.options.iter().filter(|option| option.names_a_path());
        let options = own.map(OptionSpec::id).chain(["file", "report", "plot"].map(String::from));
        let read = self.sources.paths();
        let mut paths = Vec::from_iter(options.flat_map(|id| self.arguments.texts(&id)));
        paths.extend(self.files());
        paths.extend(read.iter().map(String::as_str));
        ShortNames::new(paths)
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
            max_cost: self.arguments.text("max-cost").and_then(|cost| cost.parse().ok()),
            whole_max_cost: self.arguments.text("max-cost").and_then(whole_part),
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
        choice::known_heuristic(name, self.about)
    }

    /// Prepares a problem that has the memory to itself.
    pub fn job(&self, instance: &Instance, heuristic: &str) -> Result<Job, Failure> {
        self.job_within(instance, heuristic, &self.limits(None, 1).budget)
    }

    /// Prepares a problem, or says why a limit stopped that and returns the limit.
    pub fn job_or_limit(
        &self,
        instance: &Instance,
        heuristic: &str,
        budget: &Budget,
    ) -> Result<Result<Job, StopReason>, Failure> {
        match self.job_within(instance, heuristic, budget) {
            Ok(job) => Ok(Ok(job)),
            Err(failure) => {
                let Some(limit) = failure.limit() else { return Err(failure) };
                console::say(&failure.to_string());
                Ok(Err(limit))
            }
        }
    }

    /// Prepares a problem. The memory limit applies to that too, as does a time limit that was asked for.
    fn job_within(
        &self,
        instance: &Instance,
        heuristic: &str,
        budget: &Budget,
    ) -> Result<Job, Failure> {
        let cancel = self.cancel().expiring_after(self.arguments.get("time-limit"));
        let (is_out_of_memory, held) = (AtomicBool::new(false), AtomicUsize::new(0));
        let (heuristic, parameter) = choice::split_heuristic(heuristic, self.about);
        let job = (instance.prepare)(&Request {
            heuristic,
            parameter,
            seed: self.seed(),
            threads: self.threads_or_all(),
            cancel: &cancel,
            memory: budget.memory.unwrap_or(usize::MAX),
            shared_memory: self.limits(None, 1).budget.memory.unwrap_or(usize::MAX),
            held: &held,
            is_out_of_memory: &is_out_of_memory,
            derived: &self.derived,
        });
        let job = job.map(|job| Job { held: held.into_inner(), ..job });
        job.map_err(|error| match cancel.is_cancelled() && !self.cancel().is_cancelled() {
            _ if is_out_of_memory.into_inner() => Failure::OutOfMemory(error),
            true => Failure::OutOfTime(error),
            false => error.into(),
        })
    }
}

/// The whole part of a number that is written out in digits.
fn whole_part(number: &str) -> Option<u128> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit.is_ascii_digit()))
}
