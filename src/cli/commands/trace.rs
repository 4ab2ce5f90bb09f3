//! `trace`.

use crate::cli::invocation::Invocation;
use crate::cli::output::{Destination, console};
use crate::cli::verdict::Verdict;
use crate::job::{Configuration, Failure, Instance, refuse};
use crate::lab::wording::counted;
use crate::lab::{Run, Status, Trace};

const POSTHOC_ENDING: &str = ".trace.json";
/// Each format's name, and the ending of its files' names.
const ENDINGS: [(&str, &str); 3] =
    [("html", ".html"), ("dot", ".dot"), ("posthoc", POSTHOC_ENDING)];

pub(crate) fn run(mut invocation: Invocation<'_>) -> Result<Verdict, Failure> {
    let path = invocation.arguments.text("output").filter(|&path| path != "-");
    let suggested =
        ENDINGS.iter().find(|(_, ending)| path.is_some_and(|path| path.ends_with(ending)));
    let format = invocation.arguments.text("format").or(suggested.map(|(format, _)| *format));
    let format = format.unwrap_or("text").to_ascii_lowercase();
    if format == "posthoc" && path.is_some_and(|path| !path.ends_with(POSTHOC_ENDING)) {
        return refuse(format!("Posthoc opens only files whose names end in {POSTHOC_ENDING}"));
    }
    let destination = match path {
        Some(path) => Destination::new("output", path, &mut invocation.files_in_use())?,
        None => Destination::STANDARD_OUTPUT,
    };
    match format.as_str() {
        "html" => destination.expect_ending("HTML", &["html", "htm"]),
        "dot" => destination.expect_ending("DOT", &["dot", "gv"]),
        "text" => destination.expect_ending("plain text", &["txt", "log", "out"]),
        _ => {}
    }
    let batch = invocation.read()?;
    let instance = match (&batch.instances[..], batch.instances.len()) {
        ([only], _) => only,
        ([], _) => return Ok(batch.verdict),
        (_, many) => refuse(format!("a trace follows one instance, and the input has {many}"))?,
    };
    let configurations = chosen(&invocation, instance)?;
    match (configurations.len(), format.as_str()) {
        (1, _) | (2, "text" | "html") => {}
        (2, _) => refuse(format!("a {format} file holds one search; two need html or text"))?,
        (many, _) => refuse(format!("at most two searches play side by side, not {many}"))?,
    }

    // The traces are held together, so they share the memory.
    invocation.session.runs_at_once = configurations.len();
    let mut traces = Vec::new();
    for configuration in &configurations {
        match record(&invocation, instance, configuration) {
            Ok(trace) => traces.push(trace),
            Err(failure) => return batch.report(failure, instance),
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

fn chosen(invocation: &Invocation<'_>, instance: &Instance) -> Result<Vec<Configuration>, Failure> {
    let (session, heuristics) = (&invocation.session, invocation.heuristics("heuristic")?);
    let mut strategies = invocation.arguments.texts("strategy");
    strategies.extend(strategies.is_empty().then(|| session.about.usual_strategy(instance)));
    let configurations = session.comparison(instance, &strategies, &heuristics)?;
    if !configurations.iter().any(|it| it.choice.is_informed()) {
        // No strategy would use the heuristics, and the first says so.
        for name in heuristics {
            session.configuration(instance, Some(strategies[0]), Some(name))?;
        }
    }
    Ok(configurations)
}

fn record(
    invocation: &Invocation<'_>,
    instance: &Instance,
    configuration: &Configuration,
) -> Result<Trace, Failure> {
    let max_events = invocation.arguments.get("max-events").unwrap_or(Trace::MAX_EVENTS);
    let mut trace = invocation.session.trace(instance, configuration, max_events)?;
    let Run { strategy, status, reason, .. } = trace.run();
    if trace.is_cut() {
        let events = counted(max_events, "event");
        console::say(&format!(
            "the trace of {strategy} was cut at {events}; --max-events allows more"
        ));
    } else if let (Status::Stopped, Some(reason)) = (status, reason) {
        console::say(&format!("the trace of {strategy} ends early: {reason}"));
    }
    let name = invocation.short_names().shorten(&instance.label().titled());
    trace.run.instance = format!("{} {name}", invocation.about.name);
    Ok(trace)
}
