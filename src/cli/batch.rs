//! A command's instances: reading them, and running each although others fail.

use std::path::Path;

use super::console;
use super::plugin::{Input, Instance, Instances, OptionSpec};
use super::session::Session;
use super::titles::Titles;
use super::verdict::{Failure, Verdict};
use crate::InputError;
use crate::constraint::Shard;

/// The good instances of the input. The bad ones have been reported.
pub(super) struct Batch {
    pub instances: Vec<Instance>,
    pub verdict: Verdict,
}

impl Batch {
    /// Keeps one shard's instances, and reports its bad ones.
    pub fn new(read: Instances, shard: Shard) -> Self {
        let mut batch = Self { instances: Vec::new(), verdict: Verdict::Answered };
        for (_, instance) in (0..).zip(read).filter(|&(place, _)| shard.has(place)) {
            match instance {
                Ok(instance) => batch.instances.push(instance),
                Err(error) => {
                    console::say(&format!("error: {error}"));
                    batch.verdict = Verdict::Bad;
                }
            }
        }
        batch
    }
}

impl Session<'_> {
    /// The instances of one file, or else of what was typed.
    fn read_one(&self, path: Option<&str>) -> Result<Instances, InputError> {
        let partner =
            path.and_then(|path| self.partners()?.get(path)).cloned().unwrap_or(Ok(None))?;
        let text = path.map_or_else(|| Ok(self.typed()), |path| self.input("", None).read(path))?;
        if path.is_none() && text.trim().is_empty() {
            let form = if self.about.instance.is_empty() {
                String::new()
            } else {
                format!("\n{}", self.about.instance)
            };
            return Err(InputError::new(format!("give an instance, or --file PATH{form}")));
        }
        let input = Input {
            partner: partner.as_deref(),
            ..self.input(&text, path.map(console::file_name))
        };
        let mut read = self.plugin.read(&input).map_err(|error| match error.line {
            Some(_) => input.locate(error),
            None => error,
        })?;
        if read.is_empty() {
            return Err(input.locate(InputError::new("there is no instance in it")));
        }
        let titles = self.about.comment.map(|comment| Titles::new(&text, comment));
        let only_line = (read.len() == 1).then_some(1);
        for (index, instance) in read.iter_mut().enumerate() {
            let Ok(instance) = instance else { continue };
            instance.line = path.and(instance.line.or(only_line));
            let above = || titles.as_ref()?.above(instance.line?, index == 0);
            instance.title = path.and(instance.title.clone().or_else(above));
        }
        Ok(read.into_iter().map(|each| each.map_err(|error| input.locate(error))).collect())
    }

    /// The instances of one file among several, each with the file in its name.
    fn read_among_several(&self, path: &str) -> Instances {
        let file = console::file_name(path);
        // A pattern such as `*.pddl` also matches the file that the instances share.
        let is_shared = |option: &&OptionSpec| {
            let shared = self.input("", Some(path)).path(&option.name);
            option.default_file.is_some()
                && shared.is_some_and(|shared| Path::new(&shared) == Path::new(path))
        };
        if let Some(option) = self.about.options.iter().find(is_shared) {
            console::say(&format!("{file} is read as --{}, not as an instance", option.name));
            return Vec::new();
        }
        let mut read = self.read_one(Some(path)).unwrap_or_else(|error| vec![Err(error)]);
        for instance in read.iter_mut().flatten().filter(|instance| instance.name != file) {
            instance.name = format!("{file}: {}", instance.name);
        }
        read
    }

    /// The input's files, less those that only go with others.
    fn files_of_instances(&self) -> Vec<&str> {
        let Some(partners) = self.partners() else { return self.files() };
        let (of_instances, others): (Vec<_>, Vec<_>) =
            self.files().into_iter().partition(|&path| partners.contains_key(path));
        let paired = partners.values().flatten().flatten().map(String::as_str);
        let named = self.about.options.iter().filter_map(|it| self.arguments.text(&it.id()));
        let used: Vec<_> = paired.chain(named).map(Path::new).collect();
        for path in others.into_iter().filter(|path| !used.contains(&Path::new(path))) {
            let file = console::file_name(path);
            console::say(&format!("warning: {file} holds no instance, and none uses it"));
        }
        of_instances
    }

    /// Every instance of the input, good or bad.
    pub fn read_all(&self) -> Result<Instances, InputError> {
        let mut read = match &self.files_of_instances()[..] {
            paths @ ([] | [_]) => self.read_one(paths.first().copied())?,
            paths => paths.iter().flat_map(|path| self.read_among_several(path)).collect(),
        };
        for (place, instance) in (0..).zip(&mut read) {
            instance.iter_mut().for_each(|instance| instance.place = place);
        }
        Ok(read)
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

    pub fn read(&self) -> Result<Batch, Failure> {
        Ok(Batch::new(self.read_all()?, Shard::WHOLE))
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
            verdict = verdict.max(
                each(instance).or_else(|failure| self.report_failure(failure, instance, batch))?,
            );
        }
        Ok(verdict)
    }

    /// Reports one instance's failure. Only a failure to write ends the command.
    pub fn report_failure(
        &self,
        failure: Failure,
        instance: &Instance,
        batch: &Batch,
    ) -> Result<Verdict, Failure> {
        let place =
            if batch.instances.len() > 1 { format!("{}: ", instance.name) } else { String::new() };
        match failure {
            Failure::Output(_) => return Err(failure),
            _ if failure.limit().is_some() => {}
            Failure::Input(_) if self.cancel().is_cancelled() => {}
            _ => {
                console::say(&format!("error: {place}{failure}"));
                return Ok(Verdict::Bad);
            }
        }
        console::say(&format!("{place}{failure}"));
        Ok(Verdict::Stopped)
    }
}
