//! How good each anytime strategy's solution was at each moment.

use super::chart::{Axis, Chart, Joint, Point, svg};
use super::plot::{FULL_SIZE, LEAST_SECONDS, extent, round_time};
use crate::lab::page::element;
use crate::lab::summary::{InstanceRuns, Summary};
use crate::lab::wording::grouped;

/// More plots than this would bury the rest of the page.
const MOST_INSTANCES: usize = 12;

impl Summary {
    /// A figure for each instance on which a run found solutions as it went.
    pub(super) fn anytime_figures(&self) -> String {
        let has_any =
            |it: &&InstanceRuns| it.entries.iter().any(|it| !it.run.improvements.is_empty());
        let plotted = Vec::from_iter(self.instances.iter().filter(has_any));
        let figure = |instance: &&InstanceRuns| {
            let (what, chart) = self.best_by_time(instance);
            let heading = element("h2", &format!("Best {what} against time"));
            let plot =
                svg(FULL_SIZE, "The best solution against time", &chart.at_size(FULL_SIZE).all());
            format!(
                "<figure>{heading}{plot}{}</figure>\n",
                element("p", &instance.label.to_string())
            )
        };
        let figures: String = plotted.iter().take(MOST_INSTANCES).map(figure).collect();
        match plotted.len().saturating_sub(MOST_INSTANCES) {
            0 => figures,
            rest => {
                figures
                    + &element(
                        "p",
                        &format!("{} later instances are not plotted.", grouped(rest as u64)),
                    )
            }
        }
    }

    /// A line ends where its run did.
    fn best_by_time(&self, instance: &InstanceRuns) -> (&'static str, Chart) {
        let line = |configuration: usize| -> Vec<Point> {
            let Some(run) = instance.of(configuration).map(|entry| &entry.run) else {
                return Vec::new();
            };
            let end = run
                .improvements
                .last()
                .map(|&(time, best)| (time.max(run.stats.elapsed.as_secs_f64()), best));
            let points = run.improvements.iter().copied().chain(end);
            points.map(|(time, best)| (time.max(LEAST_SECONDS), best)).collect()
        };
        let lines = Vec::from_iter((0..self.configurations.len()).map(line));
        let times = extent(lines.iter().flatten().map(|point| point.0));
        let (least, most) = extent(lines.iter().flatten().map(|point| point.1));
        let has_objective = instance.entries.iter().any(|entry| entry.run.objective.is_some());
        let what = if has_objective { "objective" } else { "cost" };
        let y = Axis::whole(what, (least.ceil() - 1.0, most.floor() + 1.0), |value| {
            format!("{value:.0}")
        });
        let x = Axis::logarithmic("time", times, round_time);
        (what, Chart { id: "anytime", x, y, lines, joint: Joint::Held, why_empty: ["", ""] })
    }
}
