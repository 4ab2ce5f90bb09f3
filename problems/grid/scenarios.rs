//! Moving AI scenario files.

use statewalk::{InputError, numbered_lines};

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
    let lines = numbered_lines(text)
        .map(|(number, line)| (number, line.trim_matches([' ', '\t', ',', ';'])));
    let rows = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    // Above the rows may stand the version, a title and column names.
    let rows = rows.skip_while(|(_, line)| {
        let (fields, is_number) = (fields(line), |field: &&str| field.parse::<f64>().is_ok());
        // A row that is cut short still begins with its bucket.
        let most = if fields.first().is_some_and(is_number) { 2 } else { 4 };
        fields.into_iter().filter(is_number).count() <= most
    });
    rows.map(|(number, line)| scenario(line, map).map_err(|error| error.at(number))).collect()
}

/// A comma separates only where nothing else does, so that a decimal comma is noticed.
fn fields(line: &str) -> Vec<&str> {
    let split = |separators: &[char]| {
        line.split(separators)
            .map(|field| field.trim_matches([' ', '"', ',']))
            .filter(|field| !field.is_empty())
            .collect()
    };
    let fields: Vec<&str> = split(&[' ', '\t', ';']);
    if fields.len() >= 8 { fields } else { split(&[' ', '\t', ';', ',']) }
}

fn scenario(line: &str, map: &Map) -> Result<Scenario, InputError> {
    // The map's name may hold spaces, so the numbers are counted from the end.
    let fields = fields(line);
    let [_, _, .., width, height, from_x, from_y, to_x, to_y, length] = fields[..] else {
        return Err(InputError::new(format!(
            "a scenario has 9 fields, and this one has {}",
            fields.len()
        )));
    };
    if length.contains(',') {
        return Err(InputError::new(format!(
            "the length `{length}` has a decimal comma: write it with a point"
        )));
    }
    if [width, height] != [map.width(), map.height()].map(|side| side.to_string()) {
        return Err(InputError::new(format!(
            "the scenario is for a map {width} wide and {height} high, and this one is {} by {}",
            map.width(),
            map.height()
        )));
    }
    let (from, to) = (format!("{from_x},{from_y}").parse()?, format!("{to_x},{to_y}").parse()?);
    map.check_open("start", from)?;
    map.check_open("goal", to)?;
    let value = length.parse::<f64>().ok().filter(|value| *value >= 0.0 && value.is_finite());
    let value = value.ok_or_else(|| InputError::new(format!("`{length}` is not a length")))?;
    // Published files round to two decimals, or to six significant digits, or keep more.
    let is_coarse = length.split_once('.').is_some_and(|(_, decimals)| decimals.len() <= 2);
    Ok(Scenario {
        from,
        to,
        length: value,
        tolerance: if is_coarse { 0.01 } else { 1e-4 } + 5e-6 * value,
    })
}
