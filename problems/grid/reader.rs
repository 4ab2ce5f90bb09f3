//! Maps and mazes as people save them.

use std::str::FromStr;

use statewalk::{InputError, numbered_lines};

use super::map::Terrain;
use super::{Cell, Map};

/// Reads a Moving AI map if there is a header with its size, and otherwise a text maze: `#` is a wall,
/// `.` or a space is open, `S` is the start and `G` the goal.
impl FromStr for Map {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let has_header = numbered_lines(text).any(|(_, line)| {
            size_line(line).is_some() || line.trim().eq_ignore_ascii_case("type octile")
        });
        if has_header { moving_ai(text) } else { maze(text) }
    }
}

/// Which side a header line gives, width first, and its value.
fn size_line(line: &str) -> Option<(usize, &str)> {
    let (key, value) = line.trim().split_once([' ', '\t', ':', '='])?;
    let side = ["width", "height"].iter().position(|name| key.eq_ignore_ascii_case(name))?;
    Some((side, value.split('#').next().unwrap_or(value).trim_matches([' ', '\t', ':', '='])))
}

fn ragged(found: usize, wanted: usize) -> InputError {
    InputError::new(format!("the map is ragged: this row has {found} cells, not {wanted}"))
}

fn moving_ai(text: &str) -> Result<Map, InputError> {
    let mut lines = numbered_lines(text)
        .map(|(number, line)| (number, line.trim()))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (mut sides, mut last) = ([None, None], 1);
    let [width, height] = loop {
        let (number, line) = lines.next().ok_or_else(|| {
            InputError::new("the header does not end with the line `map`").at(last)
        })?;
        last = number;
        if let Some((side, value)) = size_line(line) {
            sides[side] = Some(value.parse::<u64>().map_err(|_| {
                InputError::new(format!("`{value}` is not a number of cells")).at(number)
            })?);
        }
        if let [Some(width), Some(height)] = sides {
            Map::check_size(width, height).map_err(|error| error.at(number))?;
        }
        match sides {
            _ if !line.eq_ignore_ascii_case("map") => {}
            [Some(width), Some(height)] => break [width as usize, height as usize],
            _ => {
                return Err(InputError::new(
                    "the header must give `height` and `width` before `map`",
                )
                .at(number));
            }
        }
    };
    // It grows with the rows that are there, not with those that the header promises.
    let mut terrain = Vec::new();
    for (number, line) in lines {
        last = number;
        if terrain.len() == width * height {
            return Err(InputError::new(format!(
                "there are more rows than the height of {height}"
            ))
            .at(number));
        }
        for letter in line.chars() {
            terrain.push(match letter.to_ascii_uppercase() {
                '.' | 'G' | 'S' => Terrain::Land,
                '@' | 'O' | 'T' => Terrain::Wall,
                'W' => Terrain::Water,
                _ => {
                    return Err(InputError::new(format!(
                        "`{letter}` is no terrain: a map has . G S W @ O T"
                    ))
                    .at(number));
                }
            });
        }
        if line.len() != width {
            return Err(ragged(line.len(), width).at(number));
        }
    }
    if terrain.len() < width * height {
        return Err(InputError::new(format!(
            "the map ends after {} rows, and its height is {height}",
            terrain.len() / width
        ))
        .at(last));
    }
    Ok(Map::new(width, terrain, None))
}

/// A title or a comment is mostly letters that no maze has.
fn is_prose(line: &str) -> bool {
    let foreign =
        line.chars().filter(|letter| letter.is_alphanumeric() && !"SsGg".contains(*letter)).count();
    foreign >= 2 && 2 * foreign >= line.chars().filter(|letter| !letter.is_whitespace()).count()
}

fn maze(text: &str) -> Result<Map, InputError> {
    let is_comment = |line: &str| line.starts_with(['#', ';', '/']) && is_prose(line);
    let lines =
        numbered_lines(text).skip_while(|(_, line)| line.trim().is_empty() || is_prose(line));
    let mut rows: Vec<(usize, &str)> =
        lines.filter(|(_, line)| !line.is_empty() && !is_comment(line)).collect();
    while rows.pop_if(|(_, row)| row.trim().is_empty()).is_some() {}
    let length = |row: &str| row.chars().count();
    let width = rows
        .iter()
        .map(|(_, row)| length(row.trim_end()))
        .max()
        .ok_or_else(|| InputError::new("there is no map here").at(1))?;
    // Spaces at the end of a row are floor only in a maze that is drawn with spaces, and only up to its width.
    let is_dotted = rows.iter().any(|(_, row)| row.contains('.'));
    rows.retain(|(_, row)| !row.trim().is_empty() || (!is_dotted && length(row) >= width));
    Map::check_size(width as u64, rows.len() as u64).map_err(|error| error.at(rows[0].0))?;

    let (mut terrain, mut marks) = (Vec::new(), [None, None]);
    for (y, &(number, row)) in rows.iter().enumerate() {
        let row = if is_dotted { row.trim_end() } else { row };
        for (x, letter) in row.chars().take(width).enumerate() {
            if !"#. SsGg".contains(letter) {
                return Err(InputError::new(format!(
                    "{letter:?} is not part of a maze: write # for a wall, . or a space, S and G"
                ))
                .at(number));
            }
            if let Some(mark) = "SG".find(letter.to_ascii_uppercase())
                && let Some(first) = marks[mark].replace(Cell::new(x as u16, y as u16))
            {
                return Err(InputError::new(format!(
                    "there is a second {letter}; the first is at {first}"
                ))
                .at(number));
            }
            terrain.push(if letter == '#' { Terrain::Wall } else { Terrain::Land });
        }
        if length(row) < width {
            // If only one row is as long as the longest, that one is the odd one out.
            let mut longest = rows.iter().filter(|(_, row)| length(row.trim_end()) == width);
            return Err(match (longest.next(), longest.next()) {
                (Some(&(odd, _)), None) if rows.len() > 2 => ragged(width, length(row)).at(odd),
                _ => ragged(length(row), width).at(number),
            });
        }
    }
    Ok(Map::new(width, terrain, Some(marks)))
}
