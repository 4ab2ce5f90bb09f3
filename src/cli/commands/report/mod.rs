//! `report`: the summary, the page and the figure of saved rows.

mod gathering;
mod saved;
mod shards;
mod upgrade;

use self::gathering::Gathering;
use self::saved::read_rows;
use self::shards::Shards;
use super::experiment::manifest::withhold_causes;
use super::experiment::{Experiment, Files, rows, warn_of_disagreements};
use crate::cli::invocation::{Arguments, ShortNames};
use crate::cli::output::{FilesInUse, console};
use crate::cli::verdict::Verdict;
use crate::job::{Failure, refuse};
use crate::lab::wording::{abridged, one_line};

/// Standard error names at most this many of each kind, and the page more.
const MOST_SAID: usize = 20;

pub(crate) fn run(arguments: Arguments<'_>) -> Result<Verdict, Failure> {
    let (paths, mut in_use) = (arguments.texts("rows"), FilesInUse::default());
    paths.iter().for_each(|path| in_use.add_input("", path));
    let files = Files::new(arguments, in_use)?;
    let names = ShortNames::new(["rows", "report", "plot"].map(|id| arguments.texts(id)).concat());
    let mut rows = Vec::new();
    for path in paths {
        rows.extend(read_rows(path, &names)?);
    }
    let Some(first) = rows.first() else { return refuse("there are no rows to report") };
    if let Some(other) = rows.iter().find(|row| row.problem != first.problem) {
        let [first, other] =
            [first, other].map(|row| format!("{} is of {}", row.origin(), row.problem));
        return refuse(format!("a report is of one problem, but {first}, and {other}"));
    }

    let mut gathering = Gathering::new(Experiment::new(&first.problem, &names));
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
    Ok(Verdict::answered_if(shortfall.is_none()))
}

fn say(heading: &str, items: impl Iterator<Item = String>) {
    let items =
        abridged(items, MOST_SAID).into_iter().map(|item| format!("\n  {}", one_line(&item)));
    console::say(&format!("warning: {heading}{}", items.collect::<String>()));
}
