//! `trace`.

use std::io::{self, Write};

use super::choice::Choice;
use super::compare::{entrants, heuristics};
use super::console;
use super::destination::Destination;
use super::job::Plan;
use super::plugin::Instance;
use super::session::{Entrant, Failure, Session, Verdict, refuse};
use crate::lab::Trace;
use crate::lab::wording::counted;

/// Each format's name, and the ending of its files' names.
const ENDINGS: [(&str, &str); 3] =
    [("html", ".html"), ("dot", ".dot"), ("posthoc", POSTHOC_ENDING)];
const POSTHOC_ENDING: &str = ".trace.json";

pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    let path = session.arguments.text("output").filter(|&path| path != "-");
    let suggested =
        ENDINGS.iter().find(|(_, ending)| path.is_some_and(|path| path.ends_with(ending)));
    let format = session.arguments.text("format").or(suggested.map(|(format, _)| *format));
    let format = format.unwrap_or("text").to_ascii_lowercase();
    if format == "posthoc" && path.is_some_and(|path| !path.ends_with(POSTHOC_ENDING)) {
        return refuse(format!("Posthoc opens only files whose names end in {POSTHOC_ENDING}"));
    }
    let destination = path.map(Destination::new).transpose()?;
    let batch = session.read()?;
    let instance = match &batch.instances[..] {
        [only] => only,
        [] => return Ok(batch.verdict),
        many => {
            return refuse(format!(
                "a trace follows one instance, and the input has {}",
                many.len()
            ));
        }
    };
    let entrants = contestants(session, instance)?;
    match (entrants.len(), format.as_str()) {
        (1, _) | (2, "text" | "html") => {}
        (2, _) => {
            return refuse(format!("a {format} file holds one search; two need html or text"));
        }
        (many, _) => return refuse(format!("at most two searches play side by side, not {many}")),
    }

    let traces = entrants.iter().map(|entrant| record(session, instance, entrant));
    let traces = traces.collect::<Result<Vec<_>, _>>()?;
    let text = match format.as_str() {
        "html" => Trace::side_by_side(&traces),
        "dot" => traces[0].dot(),
        "posthoc" => traces[0].posthoc(),
        _ => traces.iter().map(Trace::text).collect::<Vec<_>>().join("\n\n"),
    };
    match destination {
        Some(destination) => destination.write(&text)?,
        None => writeln!(io::stdout(), "{text}")?,
    }
    let verdicts = traces.iter().map(|trace| Verdict::of(trace.run().status));
    Ok(verdicts.fold(batch.verdict, Verdict::max))
}

fn contestants(session: &Session<'_>, instance: &Instance) -> Result<Vec<Entrant>, Failure> {
    let (about, heuristics) = (session.about, heuristics(session, "heuristic")?);
    let mut strategies = Vec::new();
    for name in session.arguments.texts("strategy") {
        strategies.push(session.tailor(Choice::parse(name, about)?, 1)?);
    }
    if strategies.is_empty() {
        strategies.push(session.tailor(Choice::default_for(instance, about)?, 1)?);
    }
    if !strategies.iter().any(|choice| choice.is_informed()) {
        // No strategy would use the heuristics, and the first says so.
        for name in &heuristics {
            strategies[0].heuristic(Some(name), instance, about)?;
        }
    }
    Ok(entrants(session, &strategies, &heuristics, instance)?)
}

fn record(session: &Session<'_>, instance: &Instance, entrant: &Entrant) -> Result<Trace, Failure> {
    let Choice::Path(strategy) = entrant.choice else {
        let name = entrant.choice;
        return refuse(format!(
            "{name} is local search, with no tree to trace; try --strategy dfs"
        ));
    };
    let max_events = session.arguments.get("max-events").unwrap_or(Trace::MAX_EVENTS);
    let job = session.job(instance, &entrant.heuristic)?;
    let plan = Plan { strategy, limits: &session.limits(None, 1), threads: 1, draws: false };
    let trace = job.0.trace(plan, max_events)?;
    if trace.is_cut() {
        let events = counted(max_events, "event");
        console::say(&format!(
            "the trace of {strategy} was cut at {events}; --max-events allows more"
        ));
    }
    Ok(trace.named(format!("{} {}", session.about.name, instance.name), &entrant.heuristic))
}
