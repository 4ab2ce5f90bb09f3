//! `compare`.

mod methods;
mod provenance;

use std::io;
use std::time::Duration;

use super::experiment::fingerprint::{Fingerprinted, problem_options};
use super::experiment::manifest::{Manifest, withhold_causes};
use super::experiment::recipe::Recipe;
use super::experiment::rows::Rows;
use super::experiment::{Experiment, Files, Planned, warn_of_disagreements};
use crate::cli::invocation::{Batch, Invocation, ShortNames};
use crate::cli::output::console::{self, Bar};
use crate::cli::signals;
use crate::cli::verdict::Verdict;
use crate::job::{Choice, Configuration, Failure, Instance, Progress};
use crate::lab::wording::counted;
use crate::lab::{Run, Status};
use crate::{InputError, Stats, StopReason};

/// What each run is allowed, unless there is a time limit.
const TIME_FOR_EACH_RUN: Duration = Duration::from_secs(10);

struct Comparison<'a> {
    invocation: &'a Invocation<'a>,
    batch: &'a Batch,
    names: &'a ShortNames,
    verdict: Verdict,
}

pub(crate) fn run(invocation: Invocation<'_>) -> Result<Verdict, Failure> {
    let Invocation { arguments, about, sources, .. } = invocation;
    let plugin =
        Fingerprinted { plugin: invocation.session.plugin, sources, comment: about.comment };
    let mut invocation = invocation;
    invocation.session.usual_time = Some(TIME_FOR_EACH_RUN);
    if arguments.is_given("methods") {
        return methods::run(invocation);
    }
    invocation.session.plugin = &plugin;
    let invocation = &invocation;
    let strategies = invocation.session.compared(&arguments.texts("strategies"))?;
    invocation.heuristics("heuristics")?;
    let is_random = strategies.iter().any(|choice| matches!(choice, Choice::Local(_)));
    let (files, shard) = (Files::new(arguments, invocation.files_in_use())?, invocation.shard()?);

    let mut read = invocation.read_all()?;
    let (names, mut rejections) = (invocation.short_names(), Vec::new());
    for instance in &mut read {
        match instance {
            Ok(it) => {
                (it.name, it.identity) = (names.shorten(&it.name), names.shorten(&it.identity))
            }
            Err(error) => rejections.push(names.shorten(&error.to_string())),
        }
    }
    if !arguments.flag("with-inputs") {
        withhold_causes(&mut rejections);
    }
    let mut folders = Vec::from_iter(read.iter().flatten().filter_map(|it| it.folder.clone()));
    folders.dedup();
    let mut manifest = None;
    if let Some(shard) = shard {
        let whole = plan(invocation, &mut read.iter().flatten())?;
        let places = (0..).zip(&read).filter(|it| it.1.is_ok()).map(|it| it.0);
        let recipe = Recipe::new(invocation, &["shard"], &folders);
        let options = names.shorten_all(&problem_options(&invocation.session.options, sources));
        let facts = provenance::facts(invocation, is_random);
        let manifest = manifest.insert(Manifest::new(recipe, options, facts, &rejections));
        manifest.list(&Vec::from_iter(places.zip(whole)), shard);
    }
    let batch = Batch::new(read, shard);
    let planned = plan(invocation, &mut batch.instances.iter())?;
    let mut rows = Rows::new(&about.name, arguments.output(), &planned, shard, manifest);

    // The runs go on for the files when the rows can no longer be written, as behind `| head`.
    let mut written = Ok(());
    let mut write_row = |run: &Run, instance: &Instance| {
        if written.is_ok() {
            written = rows.write(run, &instance.identity);
        }
        if files.are_wanted() { Ok(()) } else { std::mem::replace(&mut written, Ok(())) }
    };
    let mut comparison =
        Comparison { invocation, batch: &batch, names: &names, verdict: batch.verdict };
    let mut experiment = Experiment::new(&about.name, &names);
    let interruption = comparison.run_all(&planned, &mut experiment, &mut write_row)?;
    let summary = experiment.summary();
    if files.are_wanted() {
        experiment.facts.extend(provenance::facts(invocation, is_random));
        experiment.facts.extend(interruption.map(|note| ("interrupted".to_owned(), note)));
        experiment.recipes.push(Recipe::new(invocation, &[], &folders));
        experiment.warn_of_rejections(rejections);
        files.write(&experiment, &summary)?;
    }
    match written.and_then(|()| rows.finish(&summary)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => warn_of_disagreements(&summary),
    }
    Ok(comparison.verdict)
}

fn plan<'a>(
    Invocation { session, arguments, .. }: &Invocation<'_>,
    instances: &mut dyn Iterator<Item = &'a Instance>,
) -> Result<Vec<Planned<'a>>, InputError> {
    let (strategies, heuristics) = (arguments.texts("strategies"), arguments.texts("heuristics"));
    let on_threads = |it: &Configuration| it.on_threads(arguments.get("threads").unwrap_or(1));
    let plan = |instance| {
        let serial = session.comparison(instance, &strategies, &heuristics)?;
        Ok((instance, serial.iter().map(on_threads).collect::<Result<_, _>>()?))
    };
    instances.map(plan).collect()
}

impl Comparison<'_> {
    /// Makes every run. If Ctrl-C comes first, says how far it got.
    fn run_all(
        &mut self,
        planned: &[Planned<'_>],
        experiment: &mut Experiment,
        write_row: &mut dyn FnMut(&Run, &Instance) -> io::Result<()>,
    ) -> Result<Option<String>, Failure> {
        let mut runs = Vec::new();
        for (instance, configurations) in planned {
            let index = experiment.add_instance(instance.label(), Some(instance.identity.clone()));
            for configuration in configurations {
                experiment.plan(index, configuration.names());
                runs.push((index, *instance, configuration));
            }
        }
        let (progress, total) = (Bar::new("comparing"), runs.len());
        for (done, (index, instance, configuration)) in runs.into_iter().enumerate() {
            progress.set(done as u64, total as u64);
            let mut run = self.attempt(instance, configuration)?;
            if let Some(repeats) = self.invocation.arguments.get("repeat") {
                run = run.repeated(repeats, || self.attempt(instance, configuration))?;
            }
            write_row(&run, instance)?;
            // A run that Ctrl-C cut short says nothing about its strategy.
            if signals::is_cancelled() && run.status == Status::Stopped {
                let note = format!("cancelled after {done} of {}", counted(total, "run"));
                console::say(&note);
                self.verdict = self.verdict.max(Verdict::Stopped);
                return Ok(Some(note));
            }
            instance.mismatch(&run).inspect(|warning| console::say(warning));
            *experiment.plan(index, configuration.names()) = Some(run.without_path());
        }
        Ok(None)
    }

    /// A run that fails is reported, and stands as stopped.
    fn attempt(
        &mut self,
        instance: &Instance,
        configuration: &Configuration,
    ) -> Result<Run, Failure> {
        self.invocation.session.solve(instance, configuration).or_else(|failure| {
            let reason = match signals::is_cancelled() {
                true => StopReason::Cancelled.to_string(),
                false => format!("{}{}", Run::FAILURE, self.names.shorten(&failure.to_string())),
            };
            self.verdict = self.verdict.max(self.batch.report(failure, instance)?);
            Ok(configuration.label(Run::stopped(reason, Stats::default()), instance))
        })
    }
}
