//! `compare`.

pub(super) mod fingerprint;

use std::io;

use self::fingerprint::{Fingerprinted, problem_options};
use super::batch::Batch;
use super::choice::Choice;
use super::configuration::{Configuration, configurations, heuristics, warn_of_mismatch};
use super::console::{self, Progress};
use super::experiment::{Experiment, Files, warn_of_disagreements};
use super::manifest::{Manifest, withhold_causes};
use super::plugin::Instance;
use super::recipe::{Recipe, command_line, typed_words};
use super::rows::Rows;
use super::session::{Session, TIME_FOR_EACH_RUN};
use super::sources::ShortNames;
use super::verdict::{Failure, Verdict};
use super::{compare_methods, provenance};
use crate::constraint::Shard;
use crate::lab::wording::counted;
use crate::lab::{Limits, Run, Status};
use crate::{InputError, Stats, StopReason};

const USUAL_STRATEGIES: [&str; 4] = ["dfs", "bfs", "best-first", "astar"];

fn strategies(session: &Session<'_>, threads: usize) -> Result<Vec<Choice>, InputError> {
    let names = session.arguments.texts("strategies");
    let mut choices = Vec::new();
    let usual = if session.about.is_model { &session.about.solvers[..] } else { &USUAL_STRATEGIES };
    for name in if names.is_empty() { usual } else { &names } {
        match name.trim().eq_ignore_ascii_case("all") {
            true => choices.extend(Choice::all(session.about)),
            false => choices.push(Choice::parse(name, session.about)?),
        }
    }
    choices.extend(Choice::own(session.about).filter(|_| names.is_empty()));
    choices.into_iter().map(|choice| session.apply_options(choice, threads)).collect()
}

struct Comparison<'a> {
    session: &'a Session<'a>,
    batch: &'a Batch,
    names: &'a ShortNames,
    limits: Limits,
    threads: usize,
    rows: Rows<'a>,
    experiment: Experiment,
    verdict: Verdict,
    /// If so, the runs go on when the rows can no longer be written, as behind `| head`.
    writes_files: bool,
    lost_rows: Option<io::Error>,
}

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let (arguments, problem) = (session.arguments, &session.about.name);
    if !arguments.texts("methods").is_empty() {
        return compare_methods::run(session);
    }
    let plugin = Fingerprinted(session.plugin);
    let session = &Session::new("compare", &plugin, session.about, arguments);
    let threads = arguments.get("threads").unwrap_or(1);
    let (strategies, heuristics) =
        (strategies(session, threads)?, heuristics(session, "heuristics")?);
    let (files, shard) = (Files::new(arguments, session.files_in_use())?, session.shard()?);
    let limits_of_a_run = || session.limits(Some(TIME_FOR_EACH_RUN), 1);
    let is_random = strategies.iter().any(|choice| matches!(choice, Choice::Local(_)));
    let facts = || provenance::facts(session, &limits_of_a_run(), is_random);

    let mut read = session.read_all()?;
    let (names, mut rejections) = (session.short_names(), Vec::new());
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
    let manifest = |shard: Shard| {
        let whole = plan(session, &strategies, &heuristics, read.iter().flatten())?;
        let recipe = Recipe::new(session, &["shard"]);
        let options = names.shorten_all(&problem_options(&session.input("", None)));
        let manifest = Manifest::new(recipe, options, facts(), &whole, shard, &rejections);
        Ok::<_, InputError>((shard, manifest))
    };
    let manifest = shard.map(manifest).transpose()?;
    let batch = Batch::new(read, shard.unwrap_or(Shard::WHOLE));
    let planned = plan(session, &strategies, &heuristics, batch.instances.iter())?;
    let rows = Rows::new(problem, arguments.output(), &planned);

    let mut comparison = Comparison {
        session,
        batch: &batch,
        names: &names,
        limits: limits_of_a_run(),
        threads,
        rows: manifest.into_iter().fold(rows, |rows, (shard, it)| rows.of_shard(shard, it)),
        experiment: Experiment::new(problem),
        verdict: batch.verdict,
        writes_files: files.are_wanted(),
        lost_rows: None,
    };
    let interruption = comparison.run_all(&planned)?;
    let Comparison { mut rows, mut experiment, verdict, lost_rows, .. } = comparison;
    let summary = experiment.summary();
    if files.are_wanted() {
        let command = command_line(&names.shorten_all(&typed_words()));
        experiment.facts.push(("command".to_owned(), command));
        experiment.facts.extend(facts());
        experiment.facts.extend(interruption.map(|note| ("interrupted".to_owned(), note)));
        experiment.recipes.push(Recipe::new(session, &[]));
        experiment.warn_of_rejections(rejections);
        files.write(&experiment, &summary)?;
    }
    match lost_rows.map_or_else(|| rows.finish(&summary), Err) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => {}
    }
    warn_of_disagreements(&summary);
    Ok(verdict)
}

/// Each instance with the configurations that it gets.
fn plan<'a>(
    session: &Session<'_>,
    strategies: &[Choice],
    heuristics: &[String],
    instances: impl Iterator<Item = &'a Instance>,
) -> Result<Vec<(&'a Instance, Vec<Configuration>)>, InputError> {
    let plan =
        |instance| Ok((instance, configurations(session, strategies, heuristics, instance)?));
    instances.map(plan).collect()
}

impl Comparison<'_> {
    /// Makes every run. If Ctrl-C comes first, says how far it got.
    fn run_all(
        &mut self,
        planned: &[(&Instance, Vec<Configuration>)],
    ) -> Result<Option<String>, Failure> {
        let mut runs = Vec::new();
        for (instance, configurations) in planned {
            let index =
                self.experiment.add_instance(instance.label(), Some(instance.identity.clone()));
            for configuration in configurations {
                self.experiment.plan(index, configuration.names());
                runs.push((index, *instance, configuration));
            }
        }
        let (progress, total) = (Progress::new("comparing"), runs.len());
        for (done, (index, instance, configuration)) in runs.into_iter().enumerate() {
            progress.set(done as u64, total as u64);
            let run = self.measure(instance, configuration)?;
            self.write_row(&run, instance)?;
            // A run that Ctrl-C cut short says nothing about its strategy.
            if self.session.cancel().is_cancelled() && run.status == Status::Stopped {
                let note = format!("cancelled after {done} of {}", counted(total, "run"));
                console::say(&note);
                self.verdict = self.verdict.max(Verdict::Stopped);
                return Ok(Some(note));
            }
            warn_of_mismatch(&run, instance);
            let (steps, brief) = (run.steps(), Run { actions: None, end: None, ..run });
            *self.experiment.plan(index, configuration.names()) = Some((brief, steps));
        }
        Ok(None)
    }

    fn write_row(&mut self, run: &Run, instance: &Instance) -> io::Result<()> {
        if self.lost_rows.is_none() {
            match self.rows.write(run, &instance.identity) {
                Err(error) if self.writes_files => self.lost_rows = Some(error),
                written => written?,
            }
        }
        Ok(())
    }

    fn measure(
        &mut self,
        instance: &Instance,
        configuration: &Configuration,
    ) -> Result<Run, Failure> {
        let run = self.attempt(instance, configuration)?;
        match self.session.arguments.get("repeat") {
            Some(repeats) => run.repeated(repeats, || self.attempt(instance, configuration)),
            None => Ok(run),
        }
    }

    /// A run that fails is reported, and stands as stopped.
    fn attempt(
        &mut self,
        instance: &Instance,
        configuration: &Configuration,
    ) -> Result<Run, Failure> {
        let failure = match self.session.run(instance, configuration, &self.limits, self.threads) {
            Ok((run, _)) => return Ok(run),
            Err(failure) => failure,
        };
        let reason = match self.session.cancel().is_cancelled() {
            true => StopReason::Cancelled.to_string(),
            false => format!("{}{}", Run::FAILURE, self.names.shorten(&failure.to_string())),
        };
        self.verdict =
            self.verdict.max(self.session.report_failure(failure, instance, self.batch)?);
        let failed = Run::unsolved(String::new(), Status::Stopped, Some(reason), Stats::default());
        Ok(configuration.label(failed, instance))
    }
}
