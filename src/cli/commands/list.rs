//! `list`.

use serde_json::json;

use crate::cli::invocation::Arguments;
use crate::cli::output::{Format, Record, Value};
use crate::cli::verdict::Verdict;
use crate::job::{About, Choice, Failure};
use crate::lab::wording::text_table;
use crate::{Guarantees, NamedStrategy};

const STRATEGY_FIELDS: [&str; 6] =
    ["strategy", "aliases", "informed", "complete", "optimal", "memory"];

pub(crate) fn run(problems: &[&About], arguments: Arguments<'_>) -> Result<Verdict, Failure> {
    let mut output = arguments.output();
    for about in problems {
        output.result(&problem_record(about), || describe_problem(about))?;
    }
    output.end_table()?;
    let offered = Vec::from_iter(problems.iter().flat_map(|about| about.strategies()));
    let bundled = NamedStrategy::all().map(Choice::Path).chain([Choice::Auto]).chain(Choice::LOCAL);
    let mut listed = Vec::from_iter(bundled.filter(|choice| offered.contains(choice)));
    for own in offered.into_iter().filter(|choice| matches!(choice, Choice::Own(_))) {
        listed.extend((!listed.contains(&own)).then_some(own));
    }
    let mut records = listed.iter().map(strategy_record);
    if output.format == Format::Text {
        let cells = |record: Record<'_>| record.iter().map(|it| it.1.cell(str::to_owned)).collect();
        let rows = records.map(cells).collect();
        output.line(&text_table(&STRATEGY_FIELDS, rows, STRATEGY_FIELDS.len()))?;
    } else {
        records.try_for_each(|record| output.result(&record, String::new))?;
    }
    Ok(Verdict::Answered)
}

fn names(names: &[&str]) -> Value<'static> {
    Value::Nested(json!(names), names.join(", "))
}

fn problem_record(about: &About) -> Record<'_> {
    vec![
        ("problem", about.name.as_str().into()),
        ("summary", about.summary.as_str().into()),
        ("heuristics", names(&about.heuristic_names())),
        ("strategies", names(&Vec::from_iter(about.strategies().iter().map(Choice::plain_name)))),
        ("methods", names(&about.methods)),
    ]
}

fn describe_problem(about: &About) -> String {
    let mut further = about.strategies();
    further.retain(|choice| {
        *choice != Choice::Auto && !matches!(choice, Choice::Path(it) if !it.needs_reversible())
    });
    let written = |name: &str| match about.heuristics.iter().find(|it| it.0 == name) {
        Some((_, Some(parameter))) => format!("{name}[:{parameter}]"),
        _ => name.to_owned(),
    };
    let details = [
        ("heuristics", Vec::from_iter(about.heuristic_names().into_iter().map(written)).join(", ")),
        ("further strategies", Vec::from_iter(further.iter().map(Choice::plain_name)).join(", ")),
        ("counting methods", about.methods.join(", ")),
    ];
    let details = details.iter().filter(|(_, names)| !names.is_empty());
    let details = details.map(|(what, names)| format!("\n    {what}: {names}"));
    format!("{}: {}{}", about.name, about.summary, String::from_iter(details))
}

fn strategy_record(choice: &Choice) -> Record<'static> {
    let local = Guarantees { memory: "one state", ..Guarantees::NONE };
    let Guarantees { informed, complete, optimal, memory, .. } =
        choice.guarantees().unwrap_or(local);
    let values = [
        choice.to_string().into(),
        names(if let Choice::Path(strategy) = choice { &strategy.names()[1..] } else { &[] }),
        informed.into(),
        complete.to_string().into(),
        optimal.to_string().into(),
        memory.into(),
    ];
    STRATEGY_FIELDS.into_iter().zip(values).collect()
}
