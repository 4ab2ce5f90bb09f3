//! The summary's plots, as SVG. Each series has a marker of its own, so none relies on colour.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;

use super::standing::mean;
use super::{Contest, Summary};
use crate::lab::wording::{entrant, grouped, one_line};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Series = Vec<(f64, f64)>;

const WIDTH: u32 = 520;
const HEIGHT: u32 = 380;
const LEGEND_LINE: u32 = 22;
const FONT: (&str, u32) = ("sans-serif", 18);
/// More markers on a line would hide it.
const MOST_MARKERS: usize = 16;
/// A shorter time is drawn as this, since a log scale has no zero.
const LEAST_SECONDS: f64 = 1e-6;
/// The darker colours of Okabe and Ito's palette.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(0, 0, 0),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
];

#[derive(Clone, Copy)]
pub(super) enum Plot {
    SolvedByTime,
    NodesByDepth,
}

impl Summary {
    /// A figure for a paper: instances solved against time, and nodes against solution depth.
    pub fn svg(&self) -> String {
        self.figure(&[Plot::SolvedByTime, Plot::NodesByDepth])
    }

    /// Plots side by side, over one legend.
    pub(super) fn figure(&self, plots: &[Plot]) -> String {
        let names: Vec<String> =
            self.entrants.iter().map(|names| one_line(&entrant(&names.0, &names.1))).collect();
        let width = WIDTH * plots.len() as u32;
        let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let entry_width = 36 + 8 * longest.min(200) as u32;
        let across = ((width - 30) / entry_width).max(1);
        let height = HEIGHT + LEGEND_LINE * (names.len() as u32).div_ceil(across) + 6;

        let mut svg = String::new();
        let draw = |page: Area<'_>| -> Drawn {
            page.fill(&WHITE)?;
            let (top, legend) = page.split_vertically(HEIGHT);
            for (area, &plot) in top.split_evenly((1, plots.len())).iter().zip(plots) {
                self.draw(plot, area)?;
            }
            for (index, name) in (0..).zip(&names) {
                let (x, y) = (40 + index % across * entry_width, 12 + index / across * LEGEND_LINE);
                let label = Text::new(name.clone(), (14, -6), FONT);
                let at = EmptyElement::at((x as i32, y as i32));
                legend.draw(&(at + marker(index as usize) + label))?;
            }
            page.present()
        };
        draw(SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area())
            .expect("drawing into a string cannot fail");
        svg
    }

    fn draw(&self, plot: Plot, area: &Area<'_>) -> Drawn {
        let series = |of: fn(&Self, usize) -> Series| {
            (0..self.entrants.len()).map(|entrant| of(self, entrant)).collect::<Vec<_>>()
        };
        let mut chart = ChartBuilder::on(area);
        chart.margin(16).margin_right(28).x_label_area_size(46).y_label_area_size(66);
        match plot {
            Plot::SolvedByTime => {
                let series = series(Self::solved_by_time);
                let times = decades(series.iter().flatten().map(|point| point.0));
                let solved = 0.0..self.instances().max(1) as f64;
                let axes = [
                    Axis::logarithmic("time allowed for each instance", &times, round_time),
                    Axis::whole("instances solved", &solved),
                ];
                lines(chart.build_cartesian_2d(times.log_scale(), solved)?, axes, &series, true)
            }
            Plot::NodesByDepth => {
                let series = series(Self::nodes_by_depth);
                let nodes = decades(series.iter().flatten().map(|point| point.1));
                let (least, most) = extent(series.iter().flatten().map(|point| point.0));
                let depths = (least - 1.0).max(0.0)..most + 1.0;
                let axes = [
                    Axis::whole("solution depth", &depths),
                    Axis::logarithmic("nodes generated (mean)", &nodes, round_count),
                ];
                lines(chart.build_cartesian_2d(depths, nodes.log_scale())?, axes, &series, false)
            }
        }
    }

    /// How many instances it solves if each is allowed a given time.
    fn solved_by_time(&self, entrant: usize) -> Series {
        let solved = self.entries(entrant).filter(|entry| entry.is_solved());
        let mut times: Vec<_> = solved.map(|entry| entry.run.stats.elapsed).collect();
        times.sort_unstable();
        let seconds = times.iter().map(|time| time.as_secs_f64().max(LEAST_SECONDS));
        seconds.zip((1..).map(f64::from)).collect()
    }

    /// A depth has a point only if all its instances were solved, so every mean there is over the same ones.
    fn nodes_by_depth(&self, entrant: usize) -> Series {
        let mut by_depth: BTreeMap<usize, Vec<&Contest>> = BTreeMap::new();
        for contest in &self.instances {
            if let Some(best) = contest.best() {
                by_depth.entry(best.steps).or_default().push(contest);
            }
        }
        let generated = |contest: &&Contest| {
            let entry = contest.of(entrant).filter(|entry| entry.is_solved())?;
            Some(entry.run.stats.generated as f64)
        };
        let point = |(depth, contests): (usize, Vec<&Contest>)| {
            let counts: Vec<f64> = contests.iter().map(generated).collect::<Option<_>>()?;
            Some((depth as f64, mean(counts.into_iter())?.max(1.0)))
        };
        by_depth.into_iter().filter_map(point).collect()
    }
}

struct Axis {
    title: &'static str,
    most_labels: usize,
    label: fn(&f64) -> String,
}

impl Axis {
    fn whole(title: &'static str, range: &std::ops::Range<f64>) -> Self {
        let most_labels = ((range.end - range.start) as usize + 1).min(9);
        Self { title, most_labels, label: |value| grouped(value.round() as u64) }
    }

    fn logarithmic(
        title: &'static str,
        range: &std::ops::Range<f64>,
        label: fn(&f64) -> String,
    ) -> Self {
        Self { title, most_labels: (range.end / range.start).log10().round() as usize + 1, label }
    }
}

fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let spans = values.map(|value| (value, value));
    spans.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or((1.0, 1.0))
}

/// The powers of ten that enclose the values, and a hair more, lest rounding lose an end's label.
fn decades(values: impl Iterator<Item = f64>) -> std::ops::Range<f64> {
    let (least, most) = extent(values);
    10_f64.powf(least.log10().floor() - 1e-6)..10_f64.powf(most.log10().floor() + 1.0 + 1e-6)
}

fn round_time(seconds: &f64) -> String {
    match *seconds {
        ..0.0009 => format!("{:.0} µs", seconds * 1e6),
        ..0.9 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.0} s"),
    }
}

fn round_count(count: &f64) -> String {
    let thousands = ((count * 1.01).log10() as usize / 3).min(4);
    format!("{:.0}{}", count / 1e3_f64.powi(thousands as i32), ["", "k", "M", "G", "T"][thousands])
}

fn lines<X, Y>(
    mut chart: ChartContext<'_, SVGBackend<'_>, Cartesian2d<X, Y>>,
    [x, y]: [Axis; 2],
    all: &[Series],
    is_staircase: bool,
) -> Drawn
where
    X: Ranged<ValueType = f64> + ValueFormatter<f64>,
    Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
{
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(x.title).x_labels(x.most_labels).x_label_formatter(&x.label);
    mesh.y_desc(y.title).y_labels(y.most_labels).y_label_formatter(&y.label);
    mesh.label_style(FONT).max_light_lines(0).light_line_style(TRANSPARENT);
    mesh.bold_line_style(BLACK.mix(0.1)).draw()?;
    for (index, series) in all.iter().enumerate() {
        let rise =
            |&(x, y): &(f64, f64)| is_staircase.then_some((x, y - 1.0)).into_iter().chain([(x, y)]);
        let stroke = COLOURS[index % COLOURS.len()].stroke_width(2);
        chart.draw_series(LineSeries::new(series.iter().flat_map(rise), stroke))?;
        let marked = series.iter().rev().step_by(series.len().div_ceil(MOST_MARKERS).max(1));
        chart.draw_series(marked.map(|&point| EmptyElement::at(point) + marker(index)))?;
    }
    Ok(())
}

/// Seven shapes and six colours give 42 series a look of their own.
fn marker(series: usize) -> Polygon<(i32, i32)> {
    // Corners, the turn of the first, and the radii of even and odd ones.
    let (corners, turn, radii) = [
        (12, 0.0, [5.0, 5.0]),
        (4, 0.125, [6.0, 6.0]),
        (3, 0.0, [7.0, 7.0]),
        (4, 0.0, [6.5, 6.5]),
        (8, 0.125, [8.0, 2.4]),
        (3, 0.5, [7.0, 7.0]),
        (10, 0.0, [8.0, 3.4]),
    ][series % 7];
    let corner = |index: u32| {
        let (sin, cos) = (TAU * (turn + f64::from(index) / f64::from(corners))).sin_cos();
        let radius: f64 = radii[index as usize % 2];
        ((radius * sin).round() as i32, (-radius * cos).round() as i32)
    };
    Polygon::new((0..corners).map(corner).collect::<Vec<_>>(), COLOURS[series % COLOURS.len()])
}
