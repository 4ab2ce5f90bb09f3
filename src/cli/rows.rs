//! What `compare` writes on standard output: a row as each run ends, then the summary.

use std::io;

use super::output::{self, Format, Output, Record, duration, grouped, memory};
use super::plugin::Instance;
use super::session::Entrant;
use crate::lab::wording::{Columns, one_line};
use crate::lab::{Number, Run, Standing, Summary};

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

pub(super) struct Rows<'a> {
    problem: &'a str,
    output: Output,
    columns: Columns,
    /// What the text table begins with, until it is written.
    heading: Option<String>,
    /// A lone instance is named once, above the table.
    first_column: usize,
}

impl<'a> Rows<'a> {
    /// Fixes the columns' widths, so that a row need not wait for those after it.
    pub fn new(problem: &'a str, output: Output, fixtures: &[(&Instance, Vec<Entrant>)]) -> Self {
        let mut names = vec![HEADER.map(str::to_owned).to_vec()];
        for (instance, entrants) in fixtures {
            names.extend(entrants.iter().map(|entrant| {
                vec![instance.name.clone(), entrant.choice.to_string(), entrant.heuristic.clone()]
            }));
        }
        let first_column = usize::from(fixtures.len() == 1);
        let widths = Columns::fitting(&names, 0..0).widths.into_iter().zip(LEAST_WIDTHS);
        let widths = widths.map(|(width, least)| width.clamp(least, WIDEST_NAME));
        // One more column, with no heading, holds the remarks.
        let widths = widths.chain([0]).skip(first_column).collect();
        let columns = Columns { widths, numbers: 4 - first_column..HEADER.len() - first_column };
        let title = match fixtures {
            [(only, _)] => one_line(&format!("{problem} {}", only.name)),
            _ => problem.to_owned(),
        };
        let heading = Some(format!("{title}\n{}", columns.line(&names[0][first_column..])));
        Self { problem, output, columns, heading, first_column }
    }

    pub fn write(&mut self, run: &Run) -> io::Result<()> {
        if let Some(heading) = self.heading.take().filter(|_| self.output.format == Format::Text) {
            self.output.line(&heading)?;
        }
        let record = record(self.problem, run, self.output.format);
        self.output.result(&record, || self.columns.line(&cells(run)[self.first_column..]))
    }

    /// JSON and CSV stay one line a run, and one instance's rows are their own summary.
    pub fn finish(&mut self, summary: &Summary) -> io::Result<()> {
        match self.output.format {
            _ if summary.instances() < 2 => Ok(()),
            Format::Json | Format::Csv => Ok(()),
            Format::Text => self.output.line(&format!("\n{summary}")),
            Format::Markdown => {
                self.output.line(&format!("\n{}", summary.caption()))?;
                self.output.end_table()?;
                for standing in summary.standings() {
                    let cells = standing.cells().into_iter().map(|cell| cell.text.into());
                    self.output
                        .result(&Standing::HEADER.into_iter().zip(cells).collect(), String::new)?;
                }
                summary.disagreements().iter().try_for_each(|found| {
                    self.output
                        .line(&format!("\n**{}**", output::escape_markdown(&found.to_string())))
                })
            }
        }
    }
}

fn record<'a>(problem: &'a str, run: &'a Run, format: Format) -> Record<'a> {
    let mut record = output::run_record(problem, run);
    record.push(("expanded_before_last_layer", run.stats.expanded_before_last_layer.into()));
    if let Some(spread) = run.spread {
        record.extend([
            ("repeats", (spread.repeats as u64).into()),
            ("seconds_min", spread.fastest.as_secs_f64().into()),
            ("seconds_max", spread.slowest.as_secs_f64().into()),
        ]);
    }
    // A path of thousands of moves has no place in a table for reading.
    record.retain(|(name, _)| format != Format::Markdown || !["actions", "end"].contains(name));
    record
}

fn cells(run: &Run) -> [String; 11] {
    [
        run.instance.clone(),
        run.strategy.clone(),
        run.heuristic.clone(),
        run.status.to_string(),
        run.cost.map_or("-".to_owned(), Number::brief),
        if run.optimal { "yes" } else { "-" }.to_owned(),
        grouped(run.stats.expanded),
        grouped(run.stats.generated),
        memory(run.stats.bytes),
        duration(run.stats.elapsed.as_secs_f64()),
        run.remarks(),
    ]
}
