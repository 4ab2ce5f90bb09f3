//! `compare`.

use std::time::Duration;

use super::choice::Choice;
use super::console::{self, Progress};
use super::destination::Destination;
use super::plugin::Instance;
use super::rows::Rows;
use super::session::{Batch, Entrant, Failure, Session, Verdict, refuse, warn_of_mismatch};
use super::{count, provenance};
use crate::lab::wording::{counted, one_line};
use crate::lab::{Limits, Run, Status, Summary};
use crate::{InputError, Stats};

pub(super) const TIME_FOR_EACH_RUN: Duration = Duration::from_secs(10);
const USUAL_STRATEGIES: [&str; 4] = ["dfs", "bfs", "best-first", "astar"];

fn strategies(session: &Session<'_>, threads: usize) -> Result<Vec<Choice>, InputError> {
    let names = session.arguments.texts("strategies");
    let mut choices = Vec::new();
    for name in if names.is_empty() { &USUAL_STRATEGIES[..] } else { &names } {
        match name.trim().eq_ignore_ascii_case("all") {
            true => choices.extend(Choice::all(session.about)),
            false => choices.push(Choice::parse(name, session.about)?),
        }
    }
    choices.into_iter().map(|choice| session.tailor(choice, threads)).collect()
}

/// Each informed strategy with each heuristic, and each uninformed one once.
pub(super) fn entrants(
    session: &Session<'_>,
    strategies: &[Choice],
    heuristics: &[String],
    instance: &Instance,
) -> Result<Vec<Entrant>, InputError> {
    let mut entrants = Vec::new();
    for &choice in strategies {
        let asked: Vec<Option<&str>> = match heuristics {
            [_, ..] if choice.is_informed() => {
                heuristics.iter().map(|name| Some(name.as_str())).collect()
            }
            _ => vec![None],
        };
        for name in asked {
            let entrant =
                Entrant { choice, heuristic: choice.heuristic(name, instance, session.about)? };
            if !entrants.contains(&entrant) {
                entrants.push(entrant);
            }
        }
    }
    Ok(entrants)
}

/// The heuristics that a list names.
pub(super) fn heuristics(session: &Session<'_>, option: &str) -> Result<Vec<String>, InputError> {
    session.arguments.texts(option).into_iter().map(|name| session.heuristic(name)).collect()
}

struct Comparison<'a> {
    session: &'a Session<'a>,
    batch: &'a Batch,
    limits: Limits,
    threads: usize,
    rows: Rows<'a>,
    summary: Summary,
    verdict: Verdict,
}

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let (arguments, problem) = (session.arguments, &session.about.name);
    if !arguments.texts("methods").is_empty() {
        return count::race(session);
    }
    let threads = arguments.get("threads").unwrap_or(1);
    let (strategies, heuristics) =
        (strategies(session, threads)?, heuristics(session, "heuristics")?);
    let destination = |option: &str| arguments.text(option).map(Destination::new).transpose();
    let (report, plot) = (destination("report")?, destination("plot")?);
    if report.is_some() && report == plot {
        return refuse("--report and --plot name the same file");
    }
    let batch = session.read()?;
    let fixture = |instance| Ok((instance, entrants(session, &strategies, &heuristics, instance)?));
    let fixtures = batch.instances.iter().map(fixture).collect::<Result<Vec<_>, InputError>>()?;

    let mut comparison = Comparison {
        session,
        batch: &batch,
        limits: session.limits(Some(TIME_FOR_EACH_RUN), 1),
        threads,
        rows: Rows::new(problem, arguments.output(), &fixtures),
        summary: Summary::new(),
        verdict: batch.verdict,
    };
    let interruption = comparison.run_all(&fixtures)?;
    let Comparison { limits, mut rows, summary, verdict, .. } = comparison;
    if let Some(report) = report {
        let mut facts = provenance::facts(session, &limits);
        facts.extend(interruption.map(|note| ("interrupted", note)));
        report.write(&summary.html(&format!("Strategies compared on {problem}"), &facts))?;
    }
    if let Some(plot) = plot {
        plot.write(&summary.svg())?;
    }
    rows.finish(&summary)?;
    for disagreement in summary.disagreements() {
        let advice = "Does a heuristic overestimate? `check` tests it.";
        console::say(&one_line(&format!("warning: {disagreement}. {advice}")));
    }
    Ok(verdict)
}

impl Comparison<'_> {
    /// Makes every run. If Ctrl-C comes first, says how far it got.
    fn run_all(
        &mut self,
        fixtures: &[(&Instance, Vec<Entrant>)],
    ) -> Result<Option<String>, Failure> {
        let pairs = fixtures.iter().flat_map(|(instance, entrants)| {
            entrants.iter().map(move |entrant| (*instance, entrant))
        });
        let (progress, total) = (Progress::new("comparing"), pairs.clone().count());
        for (done, (instance, entrant)) in pairs.enumerate() {
            progress.set(done as u64, total as u64);
            let run = self.measure(instance, entrant)?;
            self.rows.write(&run)?;
            // A run that Ctrl-C cut short says nothing about its strategy.
            if self.session.cancel().is_cancelled() && run.status == Status::Stopped {
                let note = format!("cancelled after {done} of {}", counted(total, "run"));
                console::say(&note);
                self.verdict = self.verdict.max(Verdict::Stopped);
                return Ok(Some(note));
            }
            warn_of_mismatch(&run, instance);
            self.summary.add(&run);
        }
        Ok(None)
    }

    fn measure(&mut self, instance: &Instance, entrant: &Entrant) -> Result<Run, Failure> {
        let run = self.attempt(instance, entrant)?;
        match self.session.arguments.get("repeat") {
            Some(repeats) => run.repeated(repeats, || self.attempt(instance, entrant)),
            None => Ok(run),
        }
    }

    /// A run that fails is reported, and stands as stopped.
    fn attempt(&mut self, instance: &Instance, entrant: &Entrant) -> Result<Run, Failure> {
        let failure = match self.session.run(instance, entrant, &self.limits, self.threads) {
            Ok((run, _)) => return Ok(run),
            Err(failure) => failure,
        };
        let (name, reason) = (entrant.choice.to_string(), format!("error: {failure}"));
        self.verdict = self.verdict.max(self.session.survive(failure, instance, self.batch)?);
        let failed = Run::unsolved(name, Status::Stopped, Some(reason), Stats::default());
        Ok(entrant.label(failed, instance))
    }
}
