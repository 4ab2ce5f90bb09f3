//! Moving AI scenario files.

use statewalk::InputError;

use super::super::reading::{
    LINES_SAMPLED, Line, Notes, Read, Splitter, data_lines, each, is_title, refuse, words,
};
use super::{Cell, Map};

/// A query with its published answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The optimal length with eight moves.
    pub length: f64,
    /// How far the true length may be from that, given how it was rounded.
    pub tolerance: f64,
}

/// Reads a scenario file for a map. Its rows are bucket, map, width, height, start x and y, goal x
/// and y, and length.
pub fn read_scenarios(text: &str, map: &Map) -> Vec<Result<Scenario, InputError>> {
    each(read_scenarios_by_line(text, map, &mut Notes::default()), |(_, scenario)| scenario)
}

type ByLine = Vec<(usize, Read<Scenario>)>;

/// [`read_scenarios`], with the line of each.
pub fn read_scenarios_by_line(text: &str, map: &Map, notes: &mut Notes) -> Read<ByLine> {
    let mut lines = data_lines(text, |text| words(text).count() == 9 && !is_title(text))?;
    lines.retain(|line| words(line.text).next().is_some());
    // A row that is cut short still begins with its bucket.
    let is_heading = |line: &&Line| is_title(line.text) && !line.text.starts_with(char::is_numeric);
    let (headings, rows) = lines.split_at(lines.iter().take_while(is_heading).count());
    let is_version = |line: &&Line| line.text.to_ascii_lowercase().starts_with("version");
    headings.iter().filter(|line| !is_version(line)).for_each(|line| notes.skip(line.number));
    let top = Vec::from_iter(rows.iter().take(LINES_SAMPLED).map(|line| line.text));
    let mut splitter = Splitter::for_lines(&top, &[';', ',']);
    let mut read = |text: &str| scenario(&splitter.split(text.trim_matches([' ', ',', ';']))?, map);
    Ok(rows.iter().map(|it| (it.number, read(it.text).map_err(|why| why.at(it.number)))).collect())
}

fn scenario(fields: &[&str], map: &Map) -> Read<Scenario> {
    // The map's name may hold spaces, so the numbers are counted from the end.
    let [_, _, .., width, height, from_x, from_y, to_x, to_y, length] = *fields else {
        return refuse(format!("a scenario has 9 fields, and this one has {}", fields.len()));
    };
    let [wide, high] = [map.width(), map.height()].map(|side| side.to_string());
    if [width, height] != [&wide, &high] {
        return refuse(format!("its map is {width} wide and {height} high, not {wide} by {high}"));
    }
    let (from, to) = (format!("{from_x},{from_y}").parse()?, format!("{to_x},{to_y}").parse()?);
    map.check_open("start", from)?;
    map.check_open("goal", to)?;
    let value = length.parse::<f64>().ok().filter(|value| *value >= 0.0 && value.is_finite());
    let fault = || InputError::new(format!("`{length}` is not a length, or has a decimal comma"));
    let value = value.ok_or_else(fault)?;
    // Published files round to two decimals, or to six significant digits, or keep more.
    let is_coarse = length.split_once('.').is_some_and(|(_, decimals)| decimals.len() <= 2);
    let tolerance = if is_coarse { 0.01 } else { 1e-4 } + 5e-6 * value;
    Ok(Scenario { from, to, length: value, tolerance })
}
