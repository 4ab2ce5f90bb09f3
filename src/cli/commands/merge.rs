//! `merge`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::count::VERSION;
use crate::cli::invocation::Arguments;
use crate::cli::output::{check_version, console};
use crate::cli::verdict::Verdict;
use crate::constraint::Shard;
use crate::job::{Counted, Failure, file_name, refuse};
use crate::{InputError, numbered_lines};

/// A refusal names at most this many parts of each kind.
const MOST_NAMED: usize = 20;

struct Part {
    counted: Counted,
    shard: Shard,
    /// Its file and line.
    origin: String,
}

impl Part {
    /// Such a part is unfinished, and says nothing of how the work is divided.
    fn is_unsplit(&self) -> bool {
        self.counted.split == Counted::NOT_SPLIT && !self.counted.is_complete()
    }
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

fn read_part(line: &str, origin: String) -> Result<Part, InputError> {
    let unreadable = |error: serde_json::Error| {
        InputError::new(format!("this is not a result of `count --format json` ({error})"))
    };
    let Versioned { version } = serde_json::from_str(line).map_err(unreadable)?;
    check_version(&version.into(), VERSION)?;
    let counted: Counted = serde_json::from_str(line).map_err(unreadable)?;
    let shard = counted.shard.as_deref().map_or(Ok(Shard::WHOLE), str::parse)?;
    Ok(Part { counted, shard, origin })
}

fn read_parts(paths: &[&str]) -> Result<Vec<Part>, InputError> {
    let mut parts = Vec::new();
    for path in paths {
        let (text, file) = (console::read_text(path)?, file_name(path));
        for (number, line) in numbered_lines(&text).filter(|(_, line)| !line.trim().is_empty()) {
            let part = read_part(line, format!("{file}, line {number}"));
            parts.push(part.map_err(|error| error.at(number).in_file(file))?);
        }
    }
    Ok(parts)
}

/// One line of a refusal, if any part deserves it. `count` may exceed the names given.
fn complaint(what: &str, count: u64, mut names: Vec<String>) -> String {
    let more = count.saturating_sub(MOST_NAMED as u64);
    names.truncate(MOST_NAMED);
    names.extend((more > 0).then(|| format!("and {more} more")));
    if count > 0 { format!("\n  {what}: {}", names.join(", ")) } else { String::new() }
}

fn complaints(first: &Part, parts: &[Part]) -> String {
    let job = |Part { counted, shard, .. }: &Part| {
        format!("`{}` split {} into {} shards", counted.job, counted.split, shard.count())
    };
    let (mut by_index, count) = (BTreeMap::<u64, Vec<&str>>::new(), first.shard.count());
    let (mut foreign, mut unfinished) = (Vec::new(), Vec::new());
    for part @ Part { counted, shard, origin } in parts {
        if job(part) != job(first) && !part.is_unsplit() {
            foreign.push(format!("{shard} ({origin}) is {}", job(part)));
            continue;
        }
        by_index.entry(shard.index()).or_default().push(origin);
        unfinished.extend((!counted.is_complete()).then(|| format!("{shard} ({origin})")));
    }
    let repeated = by_index.iter().filter(|(_, origins)| origins.len() > 1);
    let repeated =
        repeated.map(|(index, origins)| format!("{index}/{count} ({})", origins.join(" and ")));
    let missing = (0..count).filter(|index| !by_index.contains_key(index));
    let missing = missing.take(MOST_NAMED).map(|index| format!("{index}/{count}")).collect();
    let of_all = |what: &str, names: Vec<String>| complaint(what, names.len() as u64, names);
    of_all(&format!("mismatched with {}", job(first)), foreign)
        + &of_all("repeated", repeated.collect())
        + &of_all("unfinished", unfinished)
        + &complaint("missing", count - by_index.range(..count).count() as u64, missing)
}

pub(crate) fn run(arguments: Arguments<'_>) -> Result<Verdict, Failure> {
    let parts = read_parts(&arguments.texts("parts"))?;
    let Some(first) = parts.iter().find(|part| !part.is_unsplit()).or(parts.first()) else {
        return refuse("there are no results to merge");
    };
    let complaints = complaints(first, &parts);
    if !complaints.is_empty() {
        return refuse(format!("these shards do not make a whole count{complaints}"));
    }
    let results = || parts.iter().map(|part| &part.counted);
    let sum = results().try_fold(0_u128, |sum, result| sum.checked_add(result.solutions));
    let Some(solutions) = sum else {
        return refuse("the shards' counts are too large to be real");
    };
    let methods: BTreeSet<&str> = results().map(|result| result.method.as_str()).collect();
    let whole = Counted {
        solutions,
        method: Vec::from_iter(methods).join("+"),
        threads: results().map(|result| result.threads).max().unwrap_or(1),
        shard: None,
        seconds: results().map(|result| result.seconds).sum(),
        ..first.counted.clone()
    };
    arguments.output().result(&whole.record(), || whole.describe())?;
    Ok(Verdict::Answered)
}
