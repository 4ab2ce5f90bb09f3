//! What the summary plots, and the figure that holds it all.

use std::collections::BTreeMap;

use super::chart::{Axis, Chart, Joint, Point, svg, text};
use super::look::Look;
use crate::lab::summary::standing::mean;
use crate::lab::summary::{InstanceRuns, Summary};
use crate::lab::wording::grouped;

pub(super) const FULL_SIZE: Point = (460.0, 350.0);
pub(super) const SMALL_SIZE: Point = (176.0, 130.0);
/// With more lines than this, some are likely to run together, so each is also drawn alone.
pub(super) const MOST_LINES_TOGETHER: usize = 6;
const LEGEND_LINE: f64 = 24.0;
const LETTER_WIDTH: f64 = 8.0;
/// A shorter time is drawn as this, since a log scale has no zero.
pub(super) const LEAST_SECONDS: f64 = 1e-6;

impl Summary {
    /// A figure for a paper: instances solved against time, and nodes against solution depth. With
    /// more than six lines, the legend shows each of them alone.
    pub fn svg(&self) -> String {
        let (charts, names) = (self.charts(), self.names());
        let is_crowded = names.len() > MOST_LINES_TOGETHER;
        let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let name_width = Look::SWATCH_WIDTH + 24.0 + LETTER_WIDTH * longest.min(100) as f64;
        let (entry_width, entry_height) = match is_crowded {
            true => (name_width.max(2.0 * SMALL_SIZE.0), LEGEND_LINE + SMALL_SIZE.1 + 6.0),
            false => (name_width, LEGEND_LINE),
        };
        let width = 2.0 * FULL_SIZE.0 + if is_crowded { 180.0 } else { 0.0 };
        let across = (((width - 20.0) / entry_width) as usize).max(1);

        let mut figure = r##"<rect width="100%" height="100%" fill="#ffffff"/>"##.to_owned();
        for (side, chart) in [0.0, 0.5].into_iter().zip(&charts) {
            let plot = chart.at_size((width / 2.0, FULL_SIZE.1)).all();
            figure += &moved((side * width, 0.0), &plot);
            figure.extend(is_crowded.then(|| chart.at_size(SMALL_SIZE).backdrop()));
        }
        for (index, name) in names.iter().enumerate() {
            let mut entry = Look(index).swatch(0.0, 12.0);
            entry += &text((Look::SWATCH_WIDTH + 8.0, 17.0), "start", name);
            let shown_alone = charts.iter().filter(|chart| is_crowded && !chart.is_empty());
            for (left, chart) in [0.0, SMALL_SIZE.0].into_iter().zip(shown_alone) {
                entry += &moved((left, LEGEND_LINE), &chart.at_size(SMALL_SIZE).alone(index));
            }
            let (column, row) = ((index % across) as f64, (index / across) as f64);
            let corner = (20.0 + column * entry_width, FULL_SIZE.1 + row * entry_height);
            figure += &moved(corner, &entry);
        }
        let height = FULL_SIZE.1 + entry_height * names.len().div_ceil(across) as f64 + 8.0;
        svg((width, height), "Instances solved against time, and nodes against depth", &figure)
    }

    pub(super) fn charts(&self) -> [Chart; 2] {
        [self.solved_by_time(), self.nodes_by_depth()]
    }

    /// How many instances each configuration solves if each is allowed a given time.
    fn solved_by_time(&self) -> Chart {
        let line = |configuration: usize| {
            let solved = self.entries(configuration).filter(|entry| entry.is_solved());
            let mut times: Vec<_> = solved.map(|entry| entry.run.stats.elapsed).collect();
            times.sort_unstable();
            let seconds = times.iter().map(|time| time.as_secs_f64().max(LEAST_SECONDS));
            seconds.zip((1..).map(f64::from)).collect()
        };
        let lines: Vec<Vec<Point>> = (0..self.configurations.len()).map(line).collect();
        let times = extent(lines.iter().flatten().map(|point| point.0));
        Chart {
            id: "by-time",
            x: Axis::logarithmic("time allowed for each instance", times, round_time),
            y: Axis::whole("instances solved", (0.0, self.instances().max(1) as f64), whole),
            lines,
            joint: Joint::Rising,
            why_empty: ["There is nothing to plot:", "no run solved its instance."],
        }
    }

    /// A depth has a point only if all its instances were solved, so every mean there is over the same ones.
    /// The line breaks at a depth that has none, as it does at a mean of 0, which a log scale lacks.
    fn nodes_by_depth(&self) -> Chart {
        let mut by_depth: BTreeMap<usize, Vec<&InstanceRuns>> = BTreeMap::new();
        for instance in &self.instances {
            if let Some(depth) = instance.proved_depth() {
                by_depth.entry(depth).or_default().push(instance);
            }
        }
        let line = |configuration: usize| {
            let generated = |instance: &&InstanceRuns| {
                let entry = instance.of(configuration).filter(|entry| entry.is_solved())?;
                Some(entry.run.stats.generated as f64)
            };
            let point = |(&depth, instances): (&usize, &Vec<&InstanceRuns>)| {
                let counts: Vec<f64> = instances.iter().map(generated).collect::<Option<_>>()?;
                Some((depth as f64, mean(counts.into_iter()).filter(|&mean| mean > 0.0)?))
            };
            by_depth.iter().filter_map(point).collect()
        };
        let lines: Vec<Vec<Point>> = (0..self.configurations.len()).map(line).collect();
        let nodes = extent(lines.iter().flatten().map(|point| point.1));
        let (least, most) = extent(lines.iter().flatten().map(|point| point.0));
        let why_empty = match by_depth.is_empty() {
            true => [
                "There is nothing to plot: no depth is proved,",
                "since no run guarantees an optimal solution.",
            ],
            false => {
                ["There is nothing to plot: no strategy", "solved every instance of any one depth."]
            }
        };
        Chart {
            id: "by-depth",
            x: Axis::whole("proved solution depth", ((least - 1.0).max(0.0), most + 1.0), whole),
            y: Axis::logarithmic("nodes generated (mean)", nodes, round_count),
            lines,
            joint: Joint::Straight(by_depth.keys().map(|&depth| depth as f64).collect()),
            why_empty,
        }
    }
}

fn moved((x, y): Point, contents: &str) -> String {
    format!(r#"<g transform="translate({x} {y})">{contents}</g>"#)
}

pub(super) fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let spans = values.map(|value| (value, value));
    spans.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or((1.0, 1.0))
}

fn whole(value: f64) -> String {
    grouped(value as u64)
}

pub(super) fn round_time(seconds: f64) -> String {
    match seconds {
        ..0.0009 => format!("{:.0} µs", seconds * 1e6),
        ..0.9 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.0} s"),
    }
}

fn round_count(count: f64) -> String {
    if count < 0.9 {
        return format!("{count:.*}", -count.log10().round() as usize);
    }
    let thousands = ((count * 1.01).log10() as usize / 3).min(4);
    format!("{:.0}{}", count / 1e3_f64.powi(thousands as i32), ["", "k", "M", "G", "T"][thousands])
}
