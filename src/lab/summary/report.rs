//! The summary as one HTML page.

use minijinja::{Value, context};

use super::plot::Plot;
use super::table::{Cell, KEY};
use super::{Contest, Entry, Standing, Summary};
use crate::lab::wording::{duration, entrant, grouped};
use crate::lab::{Number, page};

/// A browser is slow to lay out a longer table.
const MOST_RUNS_LISTED: usize = 5_000;

const RUN_HEADER: [&str; 14] = [
    "instance",
    "strategy",
    "heuristic",
    "status",
    "cost",
    "optimal",
    "cost/best",
    "expanded",
    "generated",
    "before last f",
    "b*",
    "memory",
    "time",
    "note",
];

impl Summary {
    /// A self-contained page: sortable tables, the plots, and one strategy against another.
    /// `facts` are labelled lines on how to make the runs again, such as the command and the CPU.
    pub fn html(&self, title: &str, facts: &[(&str, String)]) -> String {
        let runs = self
            .instances
            .iter()
            .flat_map(|contest| contest.0.iter().map(|entry| entry.cells(contest.best())));
        let all_runs: usize = self.instances.iter().map(|contest| contest.0.len()).sum();
        let disagreements = self.disagreements();
        let values = context! {
            title,
            facts,
            caption => self.caption(),
            key => KEY,
            disagreements => Value::from_iter(disagreements.iter().map(ToString::to_string)),
            header => Standing::HEADER,
            standings => self.standings().iter().map(Standing::cells).collect::<Vec<_>>(),
            solved_by_time => self.figure(&[Plot::SolvedByTime]),
            nodes_by_depth => self.figure(&[Plot::NodesByDepth]),
            entrants => Value::from_iter(self.entrants.iter().map(|names| entrant(&names.0, &names.1))),
            duels => Value::from_iter(self.instances.iter().map(|contest| self.duel(contest))),
            run_header => RUN_HEADER,
            runs => runs.take(MOST_RUNS_LISTED).collect::<Vec<_>>(),
            unlisted => all_runs.checked_sub(MOST_RUNS_LISTED).filter(|&rest| rest > 0).map(|rest| grouped(rest as u64)),
            style => include_str!("page/report.css"),
            script => concat!(include_str!("page/sort.js"), include_str!("page/duel.js")),
        };
        page::render(include_str!("page/report.html"), values)
    }

    /// An instance's name, and the measures of each entrant that solved it.
    fn duel(&self, contest: &Contest) -> Value {
        let measures = |entrant: usize| {
            let entry = contest.of(entrant).filter(|entry| entry.is_solved())?;
            let stats = entry.run.stats;
            let microseconds = stats.elapsed.as_secs_f64() * 1e6;
            Some([stats.expanded as f64, stats.generated as f64, microseconds.ceil(), entry.cost()])
        };
        context! {
            name => contest.0.first().map(|entry| &entry.run.instance),
            results => (0..self.entrants.len()).map(measures).collect::<Vec<_>>(),
        }
    }
}

impl Entry {
    fn cells(&self, best: Option<&Self>) -> Vec<Cell> {
        let (run, stats) = (&self.run, self.run.stats);
        vec![
            Cell::words(&run.instance),
            Cell::words(&run.strategy),
            Cell::words(&run.heuristic),
            Cell::words(run.status),
            Cell::number(run.cost.map(Number::to_f64), |_| {
                run.cost.map(Number::brief).unwrap_or_default()
            }),
            Cell::words(if run.optimal { "yes" } else { "-" }),
            Cell::ratio(run.cost.and(best).map(|best| self.cost_over(best))),
            Cell::count(Some(stats.expanded as f64)),
            Cell::count(Some(stats.generated as f64)),
            Cell::count(stats.expanded_before_last_layer.map(|count| count as f64)),
            Cell::ratio(
                best.filter(|_| self.is_solved()).and_then(|best| self.branching_factor(best)),
            ),
            Cell::bytes(stats.bytes),
            Cell::number(Some(stats.elapsed.as_secs_f64()), duration),
            Cell::words(run.remarks()),
        ]
    }
}
