//! The size of a file's grids, by the shape of its first lines. Whether clues clash plays no part.

use super::super::reading::{Read, commonest};
use super::line::Cells;
use super::sized::{Mark, SIDES};
use super::spacers::readings;

pub(super) fn side(top: &[Cells]) -> Read<usize> {
    let is_size = |count: &usize| SIDES.iter().any(|side| [*side, side * side].contains(count));
    let counts = top.iter().filter(|row| row.is_filled()).map(|row| row.marks.len());
    // Of a good line and a mistyped one, the good one decides.
    let Some(count) = commonest(counts.clone().chain(counts.filter(is_size))) else { return Ok(9) };
    let rows = Vec::from_iter(top.iter().filter(|row| row.marks.len() == count));
    let sides = match count {
        16 => small_or_large(&rows),
        ..36 if rows.iter().any(|row| row.marks.contains(&None)) => of_sheet(&rows, top),
        _ => Vec::new(),
    };
    let distance = |side: &usize| side.abs_diff(count).min((side * side).abs_diff(count));
    match sides[..] {
        [] => Ok(SIDES.into_iter().rev().min_by_key(distance).unwrap_or(9)),
        [side] => Ok(side),
        [small, large, ..] => {
            let both = format!("{small}×{small} or {large}×{large}");
            Err(rows[0].line.fault(format!("this could be {both}: choose with --size")))
        }
    }
}

fn clues<'a>(row: &'a Cells) -> impl Iterator<Item = Mark> + 'a {
    row.marks.iter().flatten().copied().filter(|mark| !mark.may_be_empty())
}

/// Sixteen cells are a 4×4 grid or a row of a 16×16 one, which has greater values and none twice.
fn small_or_large(rows: &[&Cells]) -> Vec<usize> {
    let largest = rows.iter().filter_map(|row| clues(row).map(Mark::rank).max());
    let (large, small): (Vec<usize>, Vec<usize>) = largest.partition(|&value| value > 4);
    let repeats = |row: &&Cells| clues(row).any(|a| clues(row).filter(|&b| a == b).count() > 1);
    match large.len() > small.len() {
        true => vec![16],
        false if rows.len() >= 16 && !rows.iter().any(repeats) => vec![4, 16],
        false => vec![4],
    }
}

/// The sides that have room for a spreadsheet's values, and that fit its empty columns and rows.
fn of_sheet(rows: &[&Cells], top: &[Cells]) -> Vec<usize> {
    let (width, values) = (rows[0].marks.len(), rows.iter().flat_map(|row| clues(row)));
    let largest = values.map(Mark::rank).filter(|&value| value <= width).max().unwrap_or(0);
    let columns = Vec::from_iter((0..width).map(|at| rows.iter().any(|it| it.marks[at].is_some())));
    let fits = |side: &usize| readings(&columns, *side).iter().any(|it| it.len() == *side);
    let sides = Vec::from_iter(SIDES.into_iter().filter(|&side| side >= largest).filter(fits));
    let is_filled = Vec::from_iter(top.iter().map(Cells::is_filled));
    let by_rows = sides.iter().copied().filter(|&side| !readings(&is_filled, side).is_empty());
    Some(Vec::from_iter(by_rows)).filter(|sides| !sides.is_empty()).unwrap_or(sides)
}
