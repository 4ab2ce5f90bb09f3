//! `trace`.

use super::choice::Choice;
use super::configuration::{Configuration, configurations, heuristics};
use super::console;
use super::destination::Destination;
use super::job::Plan;
use super::plugin::Instance;
use super::session::Session;
use super::verdict::{Failure, Verdict, refuse};
use crate::lab::wording::counted;
use crate::lab::{Limits, Status, Trace};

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
    let destination = match path {
        Some(path) => Destination::new("output", path, &mut session.files_in_use())?,
        None => Destination::STANDARD_OUTPUT,
    };
    match format.as_str() {
        "html" => destination.expect_ending("HTML", &["html", "htm"]),
        "dot" => destination.expect_ending("DOT", &["dot", "gv"]),
        "text" => destination.expect_ending("plain text", &["txt", "log", "out"]),
        _ => {}
    }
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
    let configurations = chosen(session, instance)?;
    match (configurations.len(), format.as_str()) {
        (1, _) | (2, "text" | "html") => {}
        (2, _) => {
            return refuse(format!("a {format} file holds one search; two need html or text"));
        }
        (many, _) => return refuse(format!("at most two searches play side by side, not {many}")),
    }

    // The traces are held together, so they share the memory.
    let (limits, mut traces) = (session.limits(None, configurations.len()), Vec::new());
    for configuration in &configurations {
        match record(session, instance, configuration, &limits) {
            Ok(trace) => traces.push(trace),
            Err(failure) => return session.report_failure(failure, instance, &batch),
        }
    }
    destination.write(&|out| match format.as_str() {
        "html" => Trace::write_page(out, &Vec::from_iter(&traces)),
        "dot" => traces[0].write_dot(out),
        "posthoc" => traces[0].write_posthoc(out),
        _ => traces.iter().enumerate().try_for_each(|(index, trace)| {
            write!(out, "{}", if index == 0 { "" } else { "\n\n" })?;
            trace.write_text(out)
        }),
    })?;
    let verdicts = traces.iter().map(|trace| Verdict::of(trace.run().status));
    Ok(verdicts.fold(batch.verdict, Verdict::max))
}

fn chosen(session: &Session<'_>, instance: &Instance) -> Result<Vec<Configuration>, Failure> {
    let (about, heuristics) = (session.about, heuristics(session, "heuristic")?);
    let mut strategies = Vec::new();
    for name in session.arguments.texts("strategy") {
        strategies.push(session.apply_options(Choice::parse(name, about)?, 1)?);
    }
    if strategies.is_empty() {
        strategies.push(session.apply_options(Choice::default_for(instance, about)?, 1)?);
    }
    if !strategies.iter().any(|choice| choice.is_informed()) {
        // No strategy would use the heuristics, and the first says so.
        for name in &heuristics {
            strategies[0].heuristic(Some(name), instance, about)?;
        }
    }
    Ok(configurations(session, &strategies, &heuristics, instance)?)
}

fn record(
    session: &Session<'_>,
    instance: &Instance,
    configuration: &Configuration,
    limits: &Limits,
) -> Result<Trace, Failure> {
    let name = &configuration.choice;
    let Some((strategy, heuristic)) = name.as_path(&configuration.heuristic, session.about) else {
        let kind =
            if matches!(name, Choice::Local(_)) { "local search" } else { "a solver of its own" };
        return refuse(format!("{name} is {kind}, with no tree to trace; try --strategy dfs"));
    };
    let max_events = session.arguments.get("max-events").unwrap_or(Trace::MAX_EVENTS);
    let job = session.job(instance, heuristic)?;
    let plan = Plan { strategy, limits: &job.limits(limits), threads: 1, draws: false };
    let trace = job.runnable.trace(plan, max_events)?;
    if trace.is_cut() {
        let events = counted(max_events, "event");
        console::say(&format!(
            "the trace of {strategy} was cut at {events}; --max-events allows more"
        ));
    } else if let (Status::Stopped, Some(reason)) = (trace.run().status, &trace.run().reason) {
        console::say(&format!("the trace of {strategy} ends early: {reason}"));
    }
    let name = session.short_names().shorten(&instance.label().titled());
    let title = format!("{} {name}", session.about.name);
    Ok(trace.of_strategy(strategy.to_string()).named(title, heuristic))
}
