//! Which rows or columns of a spreadsheet belong to its grids.
//!
//! A row with nothing in it may be a row of a grid, a margin, a spacer after every band, or a spacer
//! between grids. Every regular layout is tried, and a reading is used only if there is no other.

use super::super::reading::{Notes, Read, refuse};
use super::sized::usual_box_rows;

const MOST_BETWEEN_GRIDS: usize = 3;

/// For each row of each grid: the index of a filled row, or `None` for an empty one.
pub(super) type Reading = Vec<Option<usize>>;

/// Each different way to make grids of all the filled rows and some of the others.
pub(super) fn readings(is_filled: &[bool], side: usize) -> Vec<Reading> {
    let filled: Vec<usize> = (0..is_filled.len()).filter(|&row| is_filled[row]).collect();
    let (Some(&first), Some(&last)) = (filled.first(), filled.last()) else { return Vec::new() };
    let all = filled.len().is_multiple_of(side).then(|| filled.iter().copied().map(Some).collect());
    let mut readings = Vec::from_iter(all);
    let layout = |top: usize, band: usize, between_grids: usize| {
        let period = side + (side - 1) / band + between_grids;
        let grids = (last - top) / period + 1;
        let place = |row: usize| top + row / side * period + row % side + row % side / band;
        let rows = (0..side * grids).map(place).map(|row| Some(is_filled.get(row)?.then_some(row)));
        rows.collect::<Option<Reading>>().filter(|reading| {
            // A puzzle with one solution has at most one empty row in each band.
            let is_puzzle = |grid: &[Option<usize>]| 3 * grid.iter().flatten().count() >= 2 * side;
            reading.iter().flatten().eq(&filled)
                && (grids == 1 || reading.chunks(side).all(is_puzzle))
        })
    };
    let bands = [side, usual_box_rows(side), side / usual_box_rows(side)];
    for top in (first.saturating_sub(side + 1)..=first).filter(|_| filled.len() < is_filled.len()) {
        for between_grids in 0..=MOST_BETWEEN_GRIDS {
            readings.extend(bands.iter().filter_map(|&band| layout(top, band, between_grids)));
        }
    }
    readings.sort_unstable();
    readings.dedup();
    readings
}

/// The reading of `count` rows or columns, if there is one and no other.
pub(super) fn only_reading(
    mut all: Vec<Reading>,
    count: usize,
    what: &str,
    notes: &mut Notes,
) -> Read<Option<Reading>> {
    if all.len() > 1 {
        let doubt = format!("an empty {what} here could be part of the grid or a spacer");
        return refuse(format!("{doubt}: write a 0 in each empty {what} of the grid"));
    }
    all.iter().filter(|it| it.len() < count).for_each(|_| notes.add("skipped empty spacers"));
    Ok(all.pop())
}
