//! Lines on two axes, as SVG. It is written here so that the page can hide and highlight each line.

use std::fmt::Write;

use super::look::Look;
use crate::lab::page::escaped;

pub(super) type Point = (f64, f64);

/// The room left for labels: left, top, right and bottom.
const MARGINS: [f64; 4] = [62.0, 12.0, 30.0, 46.0];
/// A chart narrower than this has few labels and no titles.
const LEAST_FULL_WIDTH: f64 = 300.0;
const SMALL_MARGINS: [f64; 4] = [40.0, 8.0, 22.0, 22.0];
/// The pixels along a line from one marker to the next. More markers would hide it.
const MARKER_SPACING: f64 = 56.0;

pub(super) struct Axis {
    title: &'static str,
    /// On a logarithmic axis, these are powers of ten.
    ends: (f64, f64),
    is_logarithmic: bool,
    label: fn(f64) -> String,
}

impl Axis {
    pub fn whole(title: &'static str, ends: (f64, f64), label: fn(f64) -> String) -> Self {
        Self { title, ends, is_logarithmic: false, label }
    }

    /// Runs between the powers of ten that enclose `least` and `most`.
    pub fn logarithmic(
        title: &'static str,
        (least, most): (f64, f64),
        label: fn(f64) -> String,
    ) -> Self {
        let ends = (least.log10().floor(), most.log10().floor() + 1.0);
        Self { title, ends, is_logarithmic: true, label }
    }

    /// How far along the axis a value lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let value = if self.is_logarithmic { value.log10() } else { value };
        (value - self.ends.0) / (self.ends.1 - self.ends.0)
    }

    /// Round values, with at most this many gaps between them. If that leaves only one, they are the two ends.
    fn ticks(&self, most_gaps: f64) -> impl Iterator<Item = f64> {
        let (low, high) = self.ends;
        let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
        let step = { steps }.find(|step| step * most_gaps >= high - low).unwrap_or(1.0);
        let ticks = ((low / step).ceil() as i64..=(high / step).floor() as i64)
            .map(move |index| index as f64 * step);
        let ticks = if ticks.clone().count() < 2 { vec![low, high] } else { ticks.collect() };
        ticks.into_iter().map(|tick| if self.is_logarithmic { 10_f64.powf(tick) } else { tick })
    }
}

pub(super) struct Chart {
    /// Unique in its file.
    pub id: &'static str,
    pub x: Axis,
    pub y: Axis,
    pub lines: Vec<Vec<Point>>,
    pub joint: Joint,
    /// What it says if there is no point at all.
    pub why_empty: [&'static str; 2],
}

/// How a line gets from one point to the next.
pub(super) enum Joint {
    /// It is straight between neighbours among these places on the x axis, and breaks where it lacks one.
    Straight(Vec<f64>),
    /// It is level, and rises by one at each point.
    Rising,
    /// It keeps each point's height until the next.
    Held,
}

/// A chart at one size.
pub(super) struct Frame<'a> {
    chart: &'a Chart,
    size: Point,
}

impl Chart {
    pub fn at_size(&self, size: Point) -> Frame<'_> {
        Frame { chart: self, size }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.iter().all(Vec::is_empty)
    }
}

impl Frame<'_> {
    /// Every line.
    pub fn all(&self) -> String {
        if self.chart.is_empty() {
            let (x, y) = (self.size.0 / 2.0, self.size.1 / 2.0);
            let [first, second] = self.chart.why_empty;
            return text((x, y - 10.0), "middle", first) + &text((x, y + 10.0), "middle", second);
        }
        self.axes() + &(0..self.chart.lines.len()).map(|index| self.line(index)).collect::<String>()
    }

    /// The axes and every line in pale grey, defined once for each [`alone`](Self::alone) to use.
    pub fn backdrop(&self) -> String {
        let paths: String = self.chart.lines.iter().map(|line| self.path(line)).collect();
        let (id, axes) = (self.chart.id, self.axes());
        format!(
            r##"<defs><g id="{id}">{axes}<path d="{paths}" fill="none" stroke="#c8c8c8"/></g></defs>"##
        )
    }

    /// One line before the backdrop of the rest.
    pub fn alone(&self, index: usize) -> String {
        let line = match self.chart.lines[index][..] {
            [] => text((self.size.0 / 2.0 + 8.0, self.size.1 / 2.0), "middle", "no points"),
            _ => self.line(index),
        };
        format!(r##"<use href="#{}"/>{line}"##, self.chart.id)
    }

    fn is_small(&self) -> bool {
        self.size.0 < LEAST_FULL_WIDTH
    }

    /// The left, top, right and bottom of the area within the axes.
    fn edges(&self) -> [f64; 4] {
        let [left, top, right, bottom] = if self.is_small() { SMALL_MARGINS } else { MARGINS };
        [left, top, self.size.0 - right, self.size.1 - bottom]
    }

    fn place(&self, (x, y): Point) -> Point {
        let [left, top, right, bottom] = self.edges();
        (
            (left + self.chart.x.share(x) * (right - left)).round(),
            (bottom - self.chart.y.share(y) * (bottom - top)).round(),
        )
    }

    fn axes(&self) -> String {
        let (Chart { x, y, .. }, [left, top, right, bottom]) = (self.chart, self.edges());
        let (mut grid, mut labels) = (String::new(), String::new());
        for tick in x.ticks((right - left) / if x.is_logarithmic { 52.0 } else { 30.0 }) {
            let across = self.place((tick, 1.0)).0;
            let _ = write!(grid, "M{across} {top}V{bottom}");
            labels += &text((across, bottom + 17.0), "middle", &(x.label)(tick));
        }
        for tick in y.ticks((bottom - top) / 28.0) {
            let up = self.place((1.0, tick)).1;
            let _ = write!(grid, "M{left} {up}H{right}");
            labels += &text((left - 6.0, up + 4.0), "end", &(y.label)(tick));
        }
        if !self.is_small() {
            labels += &text(((left + right) / 2.0, bottom + 38.0), "middle", x.title);
            let title = text((-(top + bottom) / 2.0, 13.0), "middle", y.title);
            let _ = write!(labels, r#"<g transform="rotate(-90)">{title}</g>"#);
        }
        let size = if self.is_small() { 11 } else { 14 };
        format!(
            r##"<path d="{grid}" stroke="#e8e8e8"/><path d="M{left} {top}V{bottom}H{right}" fill="none" stroke="#000000"/><g font-size="{size}">{labels}</g>"##
        )
    }

    /// A line's unbroken stretches.
    fn stretches<'l>(&self, line: &'l [Point]) -> impl Iterator<Item = &'l [Point]> {
        line.chunk_by(|one, next| match &self.chart.joint {
            Joint::Straight(places) => {
                places.get(places.partition_point(|&x| x <= one.0)) == Some(&next.0)
            }
            _ => true,
        })
    }

    fn path(&self, line: &[Point]) -> String {
        self.stretches(line).map(|stretch| self.unbroken_path(stretch)).collect()
    }

    /// Points that fall on one pixel are written once.
    fn unbroken_path(&self, line: &[Point]) -> String {
        let foot = |index: usize| match self.chart.joint {
            Joint::Straight(_) => None,
            Joint::Rising => Some((line[index].0, line[index].1 - 1.0)),
            Joint::Held => Some((line[index].0, line[index.checked_sub(1)?].1)),
        };
        let corners =
            (0..line.len()).flat_map(|index| foot(index).into_iter().chain([line[index]]));
        let mut corners: Vec<Point> = corners.map(|corner| self.place(corner)).collect();
        corners.dedup();
        let step = |(index, (x, y))| format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' });
        corners.into_iter().enumerate().map(step).collect()
    }

    fn line(&self, index: usize) -> String {
        let (look, line) = (Look(index), &self.chart.lines[index]);
        let marked = self.stretches(line).flat_map(|stretch| self.marked(index, stretch));
        let markers: String = marked.map(|at| look.marker(at)).collect();
        format!(r#"<g data-line="{index}">{}{markers}</g>"#, look.line(&self.path(line)))
    }

    /// A stretch's last point, and others at even distances. Each line begins its count elsewhere, so
    /// that lines which run together do not cover each other's markers.
    fn marked(&self, index: usize, stretch: &[Point]) -> Vec<Point> {
        let mut places = stretch.iter().rev().map(|&point| self.place(point));
        let Some(mut last) = places.next() else { return Vec::new() };
        let golden_ratio = 0.5 + 1.25_f64.sqrt();
        let mut way_to_go = MARKER_SPACING * (0.3 + (index as f64 * golden_ratio).fract());
        let mut marked = vec![last];
        for place in places {
            way_to_go -= (place.0 - last.0).hypot(place.1 - last.1);
            if way_to_go <= 0.0 {
                marked.push(place);
                way_to_go = way_to_go.max(-MARKER_SPACING / 2.0) + MARKER_SPACING;
            }
            last = place;
        }
        marked
    }
}

pub(super) fn text((x, y): Point, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{}</text>"#, escaped(words))
}

/// A whole drawing.
pub(super) fn svg((width, height): Point, label: &str, contents: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" role="img" aria-label="{}">{contents}</svg>"#,
        escaped(label)
    )
}
