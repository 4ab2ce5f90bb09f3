//! The summary's table, the same in text, in Markdown and in the report.

use std::fmt;

use super::{Means, Standing, Summary};
use crate::lab::wording::{Columns, counted, duration, grouped, memory, one_line};

pub(super) const KEY: &str = "cost/best: against the cheapest solution that any run found. \
    before last f: expansions before the last f layer or pass, which ties cannot change. \
    b*: the effective branching factor.";

/// A cell's text, and the number by which it sorts.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "reports", derive(serde::Serialize))]
pub(crate) struct Cell {
    pub text: String,
    #[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only the report sorts"))]
    value: Option<f64>,
}

impl Cell {
    pub(super) fn words(text: impl ToString) -> Self {
        Self { text: text.to_string(), value: None }
    }

    pub(super) fn number(value: Option<f64>, show: impl Fn(f64) -> String) -> Self {
        Self { text: value.map_or("-".to_owned(), show), value }
    }

    pub(super) fn count(value: Option<f64>) -> Self {
        Self::number(value, |count| match count {
            ..100.0 if count.fract() != 0.0 => format!("{count:.1}"),
            _ => grouped(count.round() as u64),
        })
    }

    pub(super) fn ratio(value: Option<f64>) -> Self {
        Self::number(value, |ratio| format!("{ratio:.2}"))
    }

    pub(super) fn bytes(bytes: u64) -> Self {
        Self::number(Some(bytes as f64), |_| memory(bytes))
    }
}

impl Standing {
    /// The names of [`cells`](Self::cells).
    pub(crate) const HEADER: [&str; 12] = [
        "strategy",
        "heuristic",
        "solved",
        "optimal",
        "cost",
        "cost/best",
        "expanded",
        "generated",
        "before last f",
        "b*",
        "peak memory",
        "time",
    ];

    pub(crate) fn cells(&self) -> Vec<Cell> {
        let mean = |field: fn(Means) -> Option<f64>| self.means.and_then(field);
        vec![
            Cell::words(&self.strategy),
            Cell::words(&self.heuristic),
            Cell::number(Some(self.solved as f64), |solved| format!("{solved} of {}", self.runs)),
            Cell::count(Some(self.optimal as f64)),
            Cell::ratio(mean(|means| Some(means.cost))),
            Cell::ratio(mean(|means| Some(means.cost_over_best))),
            Cell::count(mean(|means| Some(means.expanded))),
            Cell::count(mean(|means| Some(means.generated))),
            Cell::count(mean(|means| means.expanded_before_last_layer)),
            Cell::ratio(mean(|means| means.branching_factor)),
            Cell::bytes(self.peak_bytes),
            Cell::number(mean(|means| Some(means.seconds)), duration),
        ]
    }
}

impl Summary {
    /// Says what the means are taken over.
    pub(crate) fn caption(&self) -> String {
        let all = counted(self.instances(), "instance");
        match self.solved_by_all() {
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
        let mut rows = vec![Standing::HEADER.map(str::to_owned).to_vec()];
        for standing in self.standings() {
            rows.push(standing.cells().into_iter().map(|cell| cell.text).collect());
        }
        let columns = Columns::fitting(&rows, 2..Standing::HEADER.len());
        let mut lines = vec![self.caption()];
        lines.extend(rows.iter().map(|row| columns.line(row)));
        lines.push(format!("\n{}", KEY.replace(". ", ".\n")));
        lines.extend(self.disagreements().iter().map(|found| one_line(&found.to_string())));
        formatter.write_str(&lines.join("\n"))
    }
}
