//! `report`: the summary, the page and the figure of saved rows.

mod gathering;
mod shards;
mod upgrade;

use self::gathering::Gathering;
use self::shards::Shards;
use super::arguments::Arguments;
use super::destination::FilesInUse;
use super::experiment::{Files, warn_of_disagreements};
use super::manifest::withhold_causes;
use super::recipe::{command_line, typed_words};
use super::saved::read_rows;
use super::sources::ShortNames;
use super::verdict::{Failure, Verdict, refuse};
use super::{console, rows};
use crate::lab::wording::{abridged, one_line};

/// Standard error names at most this many of each kind, and the page more.
const MOST_SAID: usize = 20;

pub(super) fn run(arguments: Arguments<'_>) -> Result<Verdict, Failure> {
    let paths = arguments.texts("rows");
    let named = Vec::from_iter(paths.iter().map(|&path| ("", path)));
    let files = Files::new(arguments, FilesInUse::named_by(&named))?;
    let names = ShortNames::new(["rows", "report", "plot"].map(|id| arguments.texts(id)).concat());
    let mut rows = Vec::new();
    for path in paths {
        rows.extend(read_rows(path, &names)?);
    }
    let Some(first) = rows.first() else { return refuse("there are no rows to report") };
    if let Some(other) = rows.iter().find(|row| row.problem != first.problem) {
        return refuse(format!(
            "a report is of one problem, but {} is of {}, and {} is of {}",
            first.origin(),
            first.problem,
            other.origin(),
            other.problem
        ));
    }

    let mut gathering = Gathering::new(&first.problem);
    let command = command_line(&names.shorten_all(&typed_words()));
    gathering.experiment.facts.push(("command".to_owned(), command));
    upgrade::upgrade(&mut rows);
    let keeps_inputs = arguments.flag("with-inputs");
    for manifest in rows.iter_mut().flat_map(|row| &mut row.manifest).filter(|_| !keeps_inputs) {
        manifest.recipe.withhold_inputs();
        withhold_causes(&mut manifest.rejections);
    }
    let shards = Shards::taken_from(&mut rows);
    shards.refuse_mismatch()?;
    gathering.plan(shards.manifests());
    let has_lost_plans = gathering.fill(rows);
    let mut experiment = gathering.experiment;
    let mut inputs = experiment.recipes.iter().flat_map(|recipe| &recipe.inputs);
    if keeps_inputs && inputs.any(|source| source.held().is_none()) {
        console::say("warning: these rows lack some inputs; `compare --with-inputs` saves them");
    }
    let mut summary = experiment.summary();
    summary.lacks_unknown_runs = has_lost_plans || shards.have_unlisted_instances();
    let shortfall = summary.shortfall();
    if shortfall.is_some() {
        experiment.warn("These shards, or their first rows, are missing", shards.missing());
    }

    files.write(&experiment, &summary)?;
    if let Some(shortfall) = &shortfall {
        say(shortfall, summary.missing_runs());
    }
    for notice in &experiment.notices {
        say(&format!("{}:", notice.heading), notice.items.iter().cloned());
    }
    warn_of_disagreements(&summary);
    rows::write_summary(&mut arguments.output(), &summary, "")?;
    Ok(if shortfall.is_some() { Verdict::Stopped } else { Verdict::Answered })
}

fn say(heading: &str, items: impl Iterator<Item = String>) {
    let items =
        abridged(items, MOST_SAID).into_iter().map(|item| format!("\n  {}", one_line(&item)));
    console::say(&format!("warning: {heading}{}", items.collect::<String>()));
}
