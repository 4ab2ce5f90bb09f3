//! What `compare` writes on standard output: a row as each run ends, then the summary.

use std::io;

use super::Planned;
use super::manifest::Manifest;
use crate::cli::output::{self, Format, Output, Record, Value};
use crate::constraint::Shard;
use crate::lab::wording::{Columns, duration, grouped, memory, one_line};
use crate::lab::{BY_FOLDER, Cell, Number, Run, Summary};

const HEADER: [&str; 10] = [
    "instance",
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
/// Room for the values of a ten-second run. The names' columns are measured.
const LEAST_WIDTHS: [usize; 10] = [0, 0, 0, 10, 6, 7, 11, 11, 10, 8];
/// A longer name pushes its own row along, and not every row.
const WIDEST_NAME: usize = 44;

pub(crate) struct Rows<'a> {
    problem: &'a str,
    output: Output,
    columns: Columns,
    /// What the text table begins with, until it is written.
    heading: Option<String>,
    /// A lone instance is named once, above the table.
    first_column: usize,
    shard: Option<Shard>,
    /// What the first row of JSON says of the whole comparison, until that is written.
    manifest: Option<Manifest>,
}

impl<'a> Rows<'a> {
    /// Fixes the columns' widths, so that a row need not wait for those after it.
    pub fn new(
        problem: &'a str,
        output: Output,
        planned: &[Planned<'_>],
        shard: Option<Shard>,
        manifest: Option<Manifest>,
    ) -> Self {
        let mut names = vec![HEADER.map(str::to_owned).to_vec()];
        for (instance, configurations) in planned {
            let pairs = configurations.iter().map(|configuration| configuration.names());
            names.extend(pairs.map(|pair| vec![instance.label().titled(), pair.0, pair.1]));
        }
        let first_column = usize::from(planned.len() == 1);
        let widths = Columns::fitting(&names, 0..0).widths.into_iter().zip(LEAST_WIDTHS);
        let widths = widths.map(|(width, least)| width.clamp(least, WIDEST_NAME));
        // One more column, with no heading, holds the remarks.
        let widths = widths.chain([0]).skip(first_column).collect();
        let columns = Columns { widths, numbers: 4 - first_column..HEADER.len() - first_column };
        let title = match planned {
            [(only, _)] => one_line(&format!("{problem} {}", only.label().titled())),
            _ => problem.to_owned(),
        };
        let heading = Some(format!("{title}\n{}", columns.line(&names[0][first_column..])));
        Self { problem, output, columns, heading, first_column, shard, manifest }
    }

    pub fn write(&mut self, run: &Run, fingerprint: &str) -> io::Result<()> {
        if let Some(heading) = self.heading.take().filter(|_| self.output.format == Format::Text) {
            self.output.line(&heading)?;
        }
        let mut record = match self.output.format {
            Format::Markdown => brief_record(self.problem, run),
            _ => record(self.problem, run),
        };
        if let Some(shard) = self.shard {
            // The last column is newer than this one, which must not move.
            record.insert(record.len() - 1, ("shard", shard.to_string().into()));
        }
        // The fingerprint, the folder, the improvements and the manifest are for `report`, which reads only JSON.
        let is_json = self.output.format == Format::Json;
        record.extend(is_json.then(|| ("fingerprint", fingerprint.into())));
        record.extend(
            run.folder.as_deref().filter(|_| is_json).map(|folder| ("folder", folder.into())),
        );
        if is_json && !run.improvements.is_empty() {
            let improvements = serde_json::to_value(&run.improvements)?;
            record.push(("improvements", Value::Nested(improvements, String::new())));
        }
        if let Some(manifest) = self.manifest.take().filter(|_| is_json) {
            let manifest = serde_json::to_value(manifest)?;
            record.push(("comparison", Value::Nested(manifest, String::new())));
        }
        self.output.result(&record, || self.columns.line(&cells(run)[self.first_column..]))
    }

    /// JSON and CSV stay one line a run, and one instance's rows are their own summary.
    pub fn finish(&mut self, summary: &Summary) -> io::Result<()> {
        match summary.instances() {
            ..2 => Ok(()),
            _ => write_summary(&mut self.output, summary, "\n"),
        }
    }
}

/// Writes the summary after `gap`, in a format for people.
pub(crate) fn write_summary(output: &mut Output, summary: &Summary, gap: &str) -> io::Result<()> {
    match output.format {
        Format::Json | Format::Csv => Ok(()),
        Format::Text => output.line(&format!("{gap}{summary}")),
        Format::Markdown => {
            let shortfall = summary.shortfall().map_or(String::new(), |it| format!("**{it}** "));
            output.line(&format!("{gap}{shortfall}{}", summary.caption()))?;
            output.end_table()?;
            let (header, rows) = summary.table();
            write_table(output, &header, rows)?;
            if let Some((header, rows)) = summary.by_folder() {
                output.line(&format!("\n{BY_FOLDER}:"))?;
                output.end_table()?;
                write_table(output, &Vec::from_iter(header.iter().map(String::as_str)), rows)?;
            }
            summary.disagreements().iter().try_for_each(|found| {
                output.line(&format!("\n**{}**", output::escape_markdown(&found.to_string())))
            })
        }
    }
}

fn write_table(output: &mut Output, header: &[&str], rows: Vec<Vec<Cell>>) -> io::Result<()> {
    let names = Vec::from_iter(header.iter().copied().map(output::escape_markdown));
    output.line(&output::markdown_header(&names))?;
    rows.iter().try_for_each(|row| {
        let cells = Vec::from_iter(row.iter().map(|cell| output::escape_markdown(&cell.text)));
        output.line(&output::markdown_row(&cells))
    })
}

fn record<'a>(problem: &'a str, run: &'a Run) -> Record<'a> {
    let mut more =
        vec![("expanded_before_last_layer", run.stats.expanded_before_last_layer.into())];
    if let Some(spread) = run.spread {
        more.extend([
            ("repeats", spread.repeats.into()),
            ("seconds_min", spread.fastest.as_secs_f64().into()),
            ("seconds_max", spread.slowest.as_secs_f64().into()),
        ]);
    }
    output::run_record(problem, run, more)
}

/// A path of thousands of moves has no place in a table for reading, or in a page.
pub(crate) fn brief_record<'a>(problem: &'a str, run: &'a Run) -> Record<'a> {
    let mut record = record(problem, run);
    record.retain(|(name, _)| !["actions", "end"].contains(name));
    record
}

fn cells(run: &Run) -> [String; 11] {
    [
        run.label().titled(),
        run.strategy.clone(),
        run.heuristic.clone(),
        run.status.to_string(),
        run.figure().map_or("-".to_owned(), Number::brief),
        if run.optimal { "yes" } else { "-" }.to_owned(),
        grouped(run.stats.expanded),
        grouped(run.stats.generated),
        memory(run.stats.bytes),
        duration(run.stats.elapsed.as_secs_f64()),
        run.remarks(),
    ]
}
