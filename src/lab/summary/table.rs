//! The summary's table, the same in text, in Markdown and in the report.

use std::fmt;

use super::cell::Cell;
use super::folders::BY_FOLDER;
use super::{Ending, Means, Standing, Summary};
use crate::lab::wording::{counted, duration, grouped, one_line, text_table};

pub(super) const KEY: &str = "cost/best: against the cheapest solution that any run found, unless that costs 0. \
    before last f: expansions before the last f layer or pass, which ties cannot change. \
    b*: the effective branching factor, where an optimal run proved the depth.";

const FIRST_COLUMNS: [&str; 4] = ["strategy", "heuristic", "solved", "optimal"];
const LAST_COLUMNS: [&str; 8] =
    ["cost", "cost/best", "expanded", "generated", "before last f", "b*", "peak memory", "time"];

impl Standing {
    /// `endings` are the counts of those that have a column.
    fn cells(&self, endings: impl Iterator<Item = usize>) -> Vec<Cell> {
        let mean = |field: fn(Means) -> Option<f64>| self.means.and_then(field);
        let mut cells = vec![
            Cell::words(&self.strategy),
            Cell::words(&self.heuristic),
            Cell::number(Some(self.solved as f64), |solved| format!("{solved} of {}", self.runs)),
            Cell::count(Some(self.optimal as f64)),
        ];
        cells.extend(endings.map(|count| Cell::count(Some(count as f64))));
        cells.extend([
            Cell::decimal(mean(|means| Some(means.cost))),
            Cell::decimal(mean(|means| Some(means.cost_over_best).filter(|it| !it.is_nan()))),
            Cell::count(mean(|means| Some(means.expanded))),
            Cell::count(mean(|means| Some(means.generated))),
            Cell::count(mean(|means| means.expanded_before_last_layer)),
            Cell::decimal(mean(|means| means.branching_factor)),
            Cell::bytes(self.peak_bytes),
            Cell::number(mean(|means| Some(means.seconds)), duration),
        ]);
        cells
    }
}

impl Summary {
    /// The header, and a row for each standing. An ending has a column if some run had it.
    pub(crate) fn table(&self) -> (Vec<&'static str>, Vec<Vec<Cell>>) {
        let lines = 0..self.configurations.len();
        let mut endings =
            vec![Ending::Unsolvable, Ending::Stopped, Ending::Rejected, Ending::NotRun];
        endings.retain(|&ending| lines.clone().any(|line| self.count(line, ending) > 0));
        let words = endings.iter().map(|ending| ending.word());
        let header = FIRST_COLUMNS.into_iter().chain(words).chain(LAST_COLUMNS).collect();
        let counts = |line| endings.iter().map(move |&ending| self.count(line, ending));
        (header, lines.map(|line| Standing::of(self, line).cells(counts(line))).collect())
    }

    /// Says that the comparison is partial, if it is.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let all = self.instances() * self.configurations.len();
        let made: usize = self.instances.iter().map(|instance| instance.entries.len()).sum();
        let missing = match all - made {
            _ if self.lacks_unknown_runs => "an unknown number of runs are".to_owned(),
            0 => return None,
            1 => format!("1 of {} is", counted(all, "run")),
            missing => format!("{} of {} are", grouped(missing as u64), counted(all, "run")),
        };
        Some(format!("This comparison is partial: {missing} missing."))
    }

    /// Says what the means are taken over.
    pub(crate) fn caption(&self) -> String {
        let all = counted(self.instances(), "instance");
        match self.solved_by_all() {
            _ if self.instances() == 1 => {
                format!("{all}. Each strategy that solved it has its figures.")
            }
            0 => format!("{all}. None was solved by every strategy, so there are no means."),
            common => format!(
                "{all}. Costs, nodes, b* and times are means over the {} that every strategy solved.",
                grouped(common as u64)
            ),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (header, standings) = self.table();
        let texts = |row: Vec<Cell>| row.into_iter().map(|cell| cell.text).collect();
        let table = text_table(&header, standings.into_iter().map(texts).collect(), 2);
        let mut lines = Vec::from_iter(self.shortfall().into_iter().chain([self.caption(), table]));
        lines.push(format!("\n{}", KEY.replace(". ", ".\n")));
        lines.extend(self.by_folder().map(|(header, rows)| {
            let header = Vec::from_iter(header.iter().map(String::as_str));
            format!(
                "\n{BY_FOLDER}:\n{}",
                text_table(&header, rows.into_iter().map(texts).collect(), 1)
            )
        }));
        lines.extend(self.disagreements().iter().map(|found| one_line(&found.to_string())));
        formatter.write_str(&lines.join("\n"))
    }
}
