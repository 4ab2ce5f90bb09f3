//! The order in which tiles can be brought home, so that none need move again.

use std::ops::Range;

use super::Board;

/// The goal cells of the tiles that go home together. The last two of a line must, and any other is named twice.
pub(super) type Stage = [u8; 2];

/// Lines are peeled off the longer side, away from the blank's goal cell, until 2×2 cells are left.
pub(super) fn stages(goal: &Board) -> Vec<Stage> {
    let (width, blank) = (goal.width(), goal.cells()[0]);
    let (mut rows, mut columns, mut stages) = (0..goal.height(), 0..width, Vec::new());
    let peel = |lines: &mut Range<usize>, kept: usize| {
        if lines.start == kept { lines.next_back() } else { lines.next() }.unwrap_or(0)
    };
    while rows.len().max(columns.len()) > 2 {
        let (first, step, length) = match rows.len() >= columns.len() {
            true => (peel(&mut rows, blank / width) * width + columns.start, 1, columns.len()),
            false => (rows.start * width + peel(&mut columns, blank % width), width, rows.len()),
        };
        let cell = |place: usize| (first + place * step) as u8;
        stages.extend((0..length - 2).map(|place| [cell(place); 2]));
        stages.push([cell(length - 2), cell(length - 1)]);
    }
    let last = rows.flat_map(|row| columns.clone().map(move |column| row * width + column));
    stages.extend(last.filter(|&cell| cell != blank).map(|cell| [cell as u8; 2]));
    stages
}
