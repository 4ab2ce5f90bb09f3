//! Telling a Moving AI map from a maze, and reading the map.

use std::str::FromStr;

use statewalk::InputError;

use super::super::reading::{LINES_SAMPLED, Line, Notes, Read, data_lines, lines, words};
use super::map::{Terrain, ragged};
use super::{Legend, Map, maze};

/// Reads a Moving AI map if there is a header with its size, and otherwise a text maze: `#` is a wall,
/// `.` or a space is open, `S` is the start and `G` a goal.
impl FromStr for Map {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::with_legend(text, &Legend::default())
    }
}

impl Map {
    /// Reads a maze in another alphabet, or one with costs.
    pub fn with_legend(text: &str, legend: &Legend) -> Result<Self, InputError> {
        read_map(text, legend, &mut Notes::default())
    }
}

pub(super) fn read_map(text: &str, legend: &Legend, notes: &mut Notes) -> Read<Map> {
    let mut top = lines(text).filter(|line| !line.text.trim().is_empty()).take(LINES_SAMPLED);
    match top.find(|&line| side(line).is_some_and(|(_, value)| value.parse::<f64>().is_ok())) {
        None => maze::read(text, legend, notes),
        Some(_) if legend.is_default() => moving_ai(text, notes),
        Some(line) => Err(line.fault("a Moving AI map takes no --legend or --costs")),
    }
}

/// Which side a header line gives, width first, and its value.
fn side(line: Line<'_>) -> Option<(usize, &str)> {
    let mut words =
        words(line.text).flat_map(|word| word.split('=')).filter(|word| !word.is_empty());
    let (key, value) = words.next().zip(words.next())?;
    Some((["width", "height"].iter().position(|name| key.eq_ignore_ascii_case(name))?, value))
}

fn moving_ai(text: &str, notes: &mut Notes) -> Read<Map> {
    let mut lines = data_lines(text, |_| false)?;
    lines.retain(|line| !line.text.trim().is_empty());
    let last = lines.last().copied().unwrap_or(Line { number: 1, text });
    let end = lines.iter().position(|line| line.text.trim().eq_ignore_ascii_case("map"));
    let end = end.ok_or_else(|| last.fault("the header does not end with the line `map`"))?;
    let mut sides = [None, None];
    for &line in &lines[..end] {
        if let Some((side, value)) = side(line) {
            let fault = |_| line.fault(format!("`{value}` is not a number of cells"));
            sides[side] = Some(value.parse::<u64>().map_err(fault)?);
        } else if !line.text.to_ascii_lowercase().contains("octile") {
            notes.skip(line.number);
        }
        if let [Some(width), Some(height)] = sides {
            Map::check_size(width, height).map_err(|error| error.at(line.number))?;
        }
    }
    let [Some(width), Some(height)] = sides.map(|side| Some(side? as usize)) else {
        return Err(lines[end].fault("the header must give `height` and `width` before `map`"));
    };
    let (rows, mut terrain) = (&lines[end + 1..], Vec::new());
    for line in rows.iter().take(height) {
        for letter in line.text.trim().chars() {
            terrain.push(match letter.to_ascii_uppercase() {
                '.' | 'G' | 'S' => Terrain::Land,
                '@' | 'O' | 'T' => Terrain::Wall,
                'W' => Terrain::Water,
                _ => return Err(line.fault(format!("`{letter}` is not one of . G S W @ O T"))),
            });
        }
        if line.text.trim().len() != width {
            return Err(ragged(line.text.trim().len(), width).at(line.number));
        }
    }
    if rows.len() != height {
        let cause = format!("the map has {} rows, and its height is {height}", rows.len());
        return Err(rows.get(height).unwrap_or(&last).fault(cause));
    }
    Ok(Map::new(width, terrain, Vec::new(), None))
}
