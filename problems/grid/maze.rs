//! Text mazes: which spaces are open ground, and what each cell is.

use std::collections::BTreeSet;
use std::ops::Range;

use statewalk::{InputError, check_decoded};

use super::super::reading::{Notes, Read, commonest};
use super::legend::Meaning;
use super::lines::{Row, has_visible_ground, rows, visible};
use super::map::{Marks, Terrain, ragged};
use super::{Cell, Legend, Map};

pub(super) fn read(text: &str, legend: &Legend, notes: &mut Notes) -> Read<Map> {
    let mut rows = rows(text, legend, notes)?;
    cut_overlong_wall(&mut rows, legend, notes);
    let indent = |row: &Row| row.text.chars().take_while(|it| it.is_whitespace()).count();
    let ends = visible(&rows).map(indent).min().zip(visible(&rows).map(Row::width).max());
    let (left, right) = ends.ok_or_else(|| InputError::new("there is no map here").at(1))?;
    let has_space = |row: &Row| row.cells(&(left..right)).any(|letter| letter == ' ');
    let is_dotted = has_visible_ground(&rows, legend) && !visible(&rows).any(has_space);
    if is_dotted && left > 0 {
        notes.add("the rows are indented");
    }
    let rows = without_empty_lines(rows, right, is_dotted, legend, notes)?;
    let map = map(&rows, if is_dotted { left..right } else { 0..right }, legend, notes)?;

    // Spaces beside all the rows must not lead round a wall.
    let is_padded = rows.iter().all(|row| row.length() > right);
    for (side, has_margin, edge) in [("begins", left > 0, left), ("ends", is_padded, right - 1)] {
        let column = rows.iter().filter_map(|row| row.text.chars().nth(edge));
        if !is_dotted && has_margin && is_divided(column, legend) {
            let doubt = format!("every row {side} with a space, which could be ground or a margin");
            return Err(rows[0].fault(format!("{doubt}: write . for ground, or no spaces")));
        }
    }
    Ok(map)
}

/// Cuts one solid wall to the width of the other rows, if each of those ends in a wall.
fn cut_overlong_wall(rows: &mut [Row], legend: &Legend, notes: &mut Notes) {
    let width = commonest(visible(rows).map(Row::width)).unwrap_or(0);
    let is_wall = |letter: char| legend.is_wall(letter);
    let is_open = |row: &Row| row.width() != width || !row.text.trim_end().ends_with(is_wall);
    if let [wall] =
        &mut Vec::from_iter(rows.iter_mut().filter(|it| !it.is_blank() && is_open(it)))[..]
        && wall.width() > width
        && wall.text.trim_end().chars().all(is_wall)
    {
        notes.add(&format!("cut the wall on line {} to that width", wall.line));
        wall.text = wall.text.chars().take(width).collect();
    }
}

/// A line of spaces is a row if it is as wide as the others. An empty line between rows is none,
/// unless it could be a row of spaces that an editor has trimmed.
fn without_empty_lines(
    mut rows: Vec<Row>,
    width: usize,
    is_dotted: bool,
    legend: &Legend,
    notes: &mut Notes,
) -> Read<Vec<Row>> {
    let longest = visible(&rows).map(Row::length).max().unwrap_or(width);
    let is_empty = |row: &Row| row.is_blank() && ![width, longest].contains(&row.length());
    let top = rows.iter().take_while(|row| is_empty(row)).count();
    let bottom = rows.len() - rows.iter().rev().take_while(|row| is_empty(row)).count();
    for (beyond, edge) in [(top.wrapping_sub(1), top), (bottom, bottom - 1)] {
        let spaces = rows.get(beyond).filter(|row| !is_dotted && row.length() > 0);
        if let Some(row) = spaces.filter(|_| is_divided(rows[edge].cells(&(0..width)), legend)) {
            return Err(ragged(row.length(), width).at(row.line));
        }
    }
    let inner = &rows[top..bottom];
    let is_double_spaced = inner.len() > 4 && inner.windows(2).all(|it| it.iter().any(is_empty));
    match inner.iter().find(|row| is_empty(row)) {
        Some(empty) if !is_dotted && !is_double_spaced => {
            return Err(empty.fault("this could be a row of open ground, or none: fill or cut it"));
        }
        Some(_) => notes.add("empty lines are no rows"),
        None => {}
    }
    rows.retain(|row| !is_empty(row));
    if rows.iter().any(Row::is_blank) {
        notes.add("a line of spaces is a row of open ground");
    }
    Ok(rows)
}

/// Whether a wall parts the open cells along an edge, so that ground beyond it would make a new way.
fn is_divided(edge: impl Iterator<Item = char>, legend: &Legend) -> bool {
    let walls = edge.map(|letter| legend.is_wall(letter));
    walls.skip_while(|&is_wall| is_wall).skip_while(|&is_wall| !is_wall).any(|is_wall| !is_wall)
}

fn map(rows: &[Row], columns: Range<usize>, legend: &Legend, notes: &mut Notes) -> Read<Map> {
    let (width, height) = (columns.len() as u64, rows.len() as u64);
    Map::check_size(width, height).map_err(|error| error.at(rows[0].line))?;
    let usual = commonest(rows.iter().map(|row| row.cells(&columns).count())).unwrap_or(0);
    let (mut terrain, mut costs, mut marks) = (Vec::new(), Vec::new(), Marks::default());
    let mut unnamed = BTreeSet::new();
    for (y, row) in (0..=u16::MAX).zip(rows) {
        check_decoded(&row.text).map_err(|error| error.at(row.line))?;
        for (x, letter) in (0..=u16::MAX).zip(row.cells(&columns)) {
            let meaning = legend.meaning(letter);
            match meaning {
                None if legend.allows_others && !letter.is_control() => _ = unnamed.insert(letter),
                None => {
                    let maze: String = rows.iter().map(|row| &*row.text).collect();
                    return Err(legend.unknown(letter, &maze).at(row.line));
                }
                Some(Meaning::Goal) => marks.goals.push(Cell::new(x, y)),
                Some(Meaning::Start) if marks.start.replace(Cell::new(x, y)).is_some() => {
                    return Err(row.fault(format!("there is a second {letter}")));
                }
                _ => {}
            }
            terrain.push(if legend.is_wall(letter) { Terrain::Wall } else { Terrain::Land });
            let cost = if let Some(Meaning::Ground(cost)) = meaning { cost } else { 1 };
            costs.extend(legend.has_costs.then_some(cost));
        }
        if row.cells(&columns).count() != usual {
            return Err(ragged(row.cells(&columns).count(), usual).at(row.line));
        }
    }
    if !unnamed.is_empty() {
        notes.add(&format!("took `{:.60}` for open ground", String::from_iter(unnamed)));
    }
    let costs = Some(costs).filter(|costs| costs.iter().any(|&cost| cost != 1));
    Ok(Map::new(columns.len(), terrain, costs.unwrap_or_default(), Some(marks)))
}
