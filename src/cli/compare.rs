//! `compare`.

use std::time::Duration;

use super::choice::Choice;
use super::count;
use super::output::{self, Format, duration, grouped, memory, text_table};
use super::plugin::Instance;
use super::session::{Entrant, Failure, Session, Verdict, warn_of_mismatch};
use crate::InputError;
use crate::lab::Run;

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
fn entrants(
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

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let (arguments, mut output) = (session.arguments, session.arguments.output());
    if !arguments.texts("methods").is_empty() {
        return count::race(session);
    }
    let threads = arguments.get("threads").unwrap_or(1);
    let strategies = strategies(session, threads)?;
    let heuristics = arguments
        .texts("heuristics")
        .into_iter()
        .map(|name| session.heuristic(name))
        .collect::<Result<Vec<_>, _>>()?;
    let batch = session.read()?;
    let limits = session.limits(Some(TIME_FOR_EACH_RUN), 1);
    session.for_each(&batch, |instance| {
        let mut rows = Vec::new();
        for entrant in entrants(session, &strategies, &heuristics, instance)? {
            let (run, _) = session.run(instance, &entrant, &limits, threads)?;
            warn_of_mismatch(&run, instance);
            if output.format != Format::Text {
                output.result(&output::run_record(&session.about.name, &run), String::new)?;
            }
            rows.push(row(&run));
        }
        if output.format == Format::Text {
            let header = [
                "strategy",
                "heuristic",
                "status",
                "cost",
                "optimal",
                "expanded",
                "generated",
                "memory",
                "time",
            ];
            output.line(&format!(
                "{} {}\n{}",
                session.about.name,
                instance.name,
                text_table(&header, rows, 3)
            ))?;
        }
        Ok(Verdict::Answered)
    })
}

fn row(run: &Run) -> Vec<String> {
    vec![
        run.strategy.clone(),
        run.heuristic.clone(),
        run.status.to_string(),
        run.cost.map_or("-".to_owned(), |cost| cost.to_string()),
        if run.optimal { "yes" } else { "-" }.to_owned(),
        grouped(run.stats.expanded),
        grouped(run.stats.generated),
        memory(run.stats.bytes),
        duration(run.stats.elapsed.as_secs_f64()),
    ]
}
