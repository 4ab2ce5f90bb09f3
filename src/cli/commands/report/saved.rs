//! Reading the JSON rows that `compare` wrote.

use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::cli::commands::experiment::Pair;
use crate::cli::commands::experiment::manifest::{Manifest, VERSION};
use crate::cli::invocation::ShortNames;
use crate::cli::output::{check_version, console};
use crate::constraint::Shard;
use crate::job::file_name;
use crate::lab::page::held_file;
use crate::lab::{Number, Run, Spread, Status};
use crate::{InputError, Stats, numbered_lines};

pub(crate) struct SavedRow {
    pub problem: String,
    pub run: Run,
    pub fingerprint: Option<String>,
    pub shard: Option<Shard>,
    /// In the first row of a shard.
    pub manifest: Option<Manifest>,
    /// Its file, by the name that a page may show, and its line there.
    pub file: String,
    line: usize,
}

impl SavedRow {
    pub fn origin(&self) -> String {
        format!("{}, line {}", self.file, self.line)
    }

    pub fn names(&self) -> Pair {
        (self.run.strategy.clone(), self.run.heuristic.clone())
    }
}

/// The fields of a row. Those that a release added, or that a summary can do without, may be absent.
#[derive(Deserialize)]
struct Fields {
    problem: String,
    instance: String,
    strategy: String,
    heuristic: String,
    status: String,
    reason: Option<String>,
    cost: Option<serde_json::Number>,
    actions: Option<Vec<IgnoredAny>>,
    steps: Option<usize>,
    lower_bound: Option<serde_json::Number>,
    optimal: bool,
    expanded: u64,
    generated: u64,
    #[serde(default)]
    duplicates: u64,
    #[serde(default)]
    reopened: u64,
    #[serde(default)]
    peak_frontier: u64,
    bytes: u64,
    seconds: f64,
    expanded_before_last_layer: Option<u64>,
    repeats: Option<usize>,
    seconds_min: Option<f64>,
    seconds_max: Option<f64>,
    #[serde(default)]
    evaluated: u64,
    objective: Option<serde_json::Number>,
    bound: Option<serde_json::Number>,
    #[serde(default)]
    dominated: u64,
    #[serde(default)]
    improvements: Vec<(f64, f64)>,
    line: Option<usize>,
    title: Option<String>,
    folder: Option<String>,
    fingerprint: Option<String>,
    shard: Option<String>,
    comparison: Option<serde_json::Value>,
}

pub(crate) fn read_rows(path: &str, names: &ShortNames) -> Result<Vec<SavedRow>, InputError> {
    let (text, file, mut rows) = (console::read_text(path)?, file_name(path), Vec::new());
    let text = match held_file(&text, "rows.json") {
        Some(rows) if rows.is_empty() => {
            let advice = "this page holds no rows; `compare --format json` saves them";
            return Err(InputError::new(advice).in_file(file));
        }
        held => held.unwrap_or(text),
    };
    let mut lines = numbered_lines(&text).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let short_name = names.shorten(file);
    while let Some((number, line)) = lines.next() {
        let row = match serde_json::from_str::<Fields>(line) {
            // A job that is killed can leave half a row. Its run is then named as missing.
            Err(error) if error.is_eof() && lines.peek().is_none() && !text.ends_with('\n') => {
                console::say(&format!(
                    "warning: {file}, line {number} is cut short, and is left out"
                ));
                break;
            }
            Err(error) => Err(unreadable(line, &error)),
            Ok(fields) => fields.into_row(short_name.clone(), number),
        };
        rows.push(row.map_err(|error| error.at(number).in_file(file))?);
    }
    Ok(rows)
}

fn unreadable(line: &str, error: &serde_json::Error) -> InputError {
    let cause = match line.trim() {
        "{" => "each row must be on one line".to_owned(),
        line if line.starts_with('[') => "the rows must be one a line, not in an array".to_owned(),
        line if line.starts_with("problem,") => "it is CSV".to_owned(),
        line if !line.starts_with('{') => "it is not JSON".to_owned(),
        // The place that the error gives is within this one line.
        _ => error.to_string().replace("line 1 ", ""),
    };
    InputError::new(format!("this is not a row of `compare --format json`: {cause}"))
}

fn cost(number: serde_json::Number) -> Result<Number, InputError> {
    let real = number.as_f64().filter(|&real| real >= 0.0).map(Number::Real);
    let cost = number.as_u64().map(Number::Whole).or(real);
    cost.ok_or_else(|| InputError::new(format!("{number} is not a cost")))
}

fn objective(number: serde_json::Number) -> Option<Number> {
    number.as_i64().map(Number::signed).or(number.as_f64().map(Number::Real))
}

fn time(seconds: f64) -> Result<Duration, InputError> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| InputError::new(format!("{seconds} is not a time in seconds")))
}

fn manifest(value: serde_json::Value) -> Result<Manifest, InputError> {
    check_version(&value["version"], VERSION)?;
    let damaged =
        |why: String| InputError::new(format!("its field `comparison` is damaged: {why}"));
    let manifest: Manifest =
        serde_json::from_value(value).map_err(|why| damaged(why.to_string()))?;
    match manifest.instances.iter().all(|listed| listed.plan < manifest.plans.len()) {
        true => Ok(manifest),
        false => Err(damaged("an instance has no plan".to_owned())),
    }
}

impl Fields {
    fn into_row(self, file: String, line: usize) -> Result<SavedRow, InputError> {
        let statuses = [Status::Solved, Status::Unsolvable, Status::Stopped];
        let status = statuses.into_iter().find(|status| status.to_string() == self.status);
        let status = status.ok_or_else(|| {
            InputError::unknown("status", &self.status, statuses.map(|status| status.to_string()))
        })?;
        let steps = self.steps.or(self.actions.map(|actions| actions.len()));
        if status == Status::Solved
            && (self.cost.as_ref().or(self.objective.as_ref()).is_none() || steps.is_none())
        {
            return Err(InputError::new("a solved row needs `cost`, and `actions` or `steps`"));
        }
        let stats = Stats {
            expanded: self.expanded,
            generated: self.generated,
            evaluated: self.evaluated,
            duplicates: self.duplicates,
            dominated: self.dominated,
            reopened: self.reopened,
            expanded_before_last_layer: self.expanded_before_last_layer,
            peak_frontier: self.peak_frontier,
            bytes: self.bytes,
            elapsed: time(self.seconds)?,
        };
        let spread = match (self.repeats, self.seconds_min, self.seconds_max) {
            (Some(repeats), Some(least), Some(most)) => {
                Some(Spread { repeats, fastest: time(least)?, slowest: time(most)? })
            }
            _ => None,
        };
        let [value, bound] = [self.objective, self.bound].map(|it| it.and_then(objective));
        let run = Run {
            instance: self.instance,
            heuristic: self.heuristic,
            line: self.line,
            title: self.title,
            folder: self.folder,
            cost: self.cost.map(cost).transpose()?,
            lower_bound: self.lower_bound.map(cost).transpose()?,
            optimal: self.optimal,
            objective: value.or(bound).map(|_| (value, bound)),
            improvements: self.improvements,
            strategy: self.strategy,
            steps: steps.unwrap_or(0),
            spread,
            ..Run::new(status, self.reason, stats)
        };
        Ok(SavedRow {
            problem: self.problem,
            run,
            fingerprint: self.fingerprint,
            shard: self.shard.as_deref().map(str::parse).transpose()?,
            manifest: self.comparison.map(manifest).transpose()?,
            file,
            line,
        })
    }
}
