//! The starts: one way of filling the middle cross from each class of mirror images.
//!
//! Two rows and the two columns with the same numbers map onto themselves under all eight
//! symmetries of the board. For even `n` they are the middle two. For odd `n` they lie on either side
//! of the middle, which gives as many starts as for even `n`, and no special case for the centre.
//!
//! Stored checkpoints and shards depend on the starts and their order.

use std::cmp::Reverse;

use statewalk::StopReason;
use statewalk::constraint::Work;

use super::super::board::{Square, is_open, open_rows, open_squares};

/// Smaller boards have no cross.
pub(super) const SMALLEST: usize = 4;

/// Some queens, and how many of the eight symmetries leave them as they are.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub queens: Vec<Square>,
    pub symmetries: u64,
}

/// A quarter turn.
fn turn(n: usize, (row, column): Square) -> Square {
    (column, n - 1 - row)
}

pub(super) fn starts(n: usize) -> Vec<Start> {
    let cross = [n / 2 - 1, n - n / 2];
    let mut starts = Vec::new();
    fill(n, cross, &mut Vec::new(), &mut |queens| starts.extend(representative(n, queens)));
    // Shards are most even when neighbours are alike in size, and the last few, which only some
    // shards get, are the smallest.
    starts.sort_by_cached_key(|start| Reverse(early_choices(n, &start.queens)));
    starts
}

/// Puts a queen on each line of the cross that has none, in every way.
fn fill(n: usize, cross: [usize; 2], queens: &mut Vec<Square>, emit: &mut impl FnMut(&[Square])) {
    let empty_row = cross.into_iter().find(|&row| queens.iter().all(|queen| queen.0 != row));
    let empty_column =
        cross.into_iter().find(|&column| queens.iter().all(|queen| queen.1 != column));
    let mut squares: Vec<Square> = match (empty_row, empty_column) {
        (Some(row), _) => (0..n).map(|column| (row, column)).collect(),
        (None, Some(column)) => (0..n).map(|row| (row, column)).collect(),
        (None, None) => return emit(queens),
    };
    squares.retain(|&square| is_open(n, queens, square));
    for square in squares {
        queens.push(square);
        fill(n, cross, queens, emit);
        queens.pop();
    }
}

/// If these queens come first among their images, the image that is quickest to search.
fn representative(n: usize, queens: &[Square]) -> Option<Start> {
    let sorted = |mut image: Vec<Square>| {
        image.sort_unstable();
        image
    };
    let mut images = vec![sorted(queens.to_vec())];
    for index in 1..8 {
        let transform =
            |&square: &Square| if index == 4 { (square.1, square.0) } else { turn(n, square) };
        let image = sorted(images[index - 1].iter().map(transform).collect());
        if image < images[0] {
            return None;
        }
        images.push(image);
    }
    let symmetries = images.iter().filter(|&image| *image == images[0]).count() as u64;
    let queens = images.into_iter().min_by_key(|image| early_choices(n, image))?;
    Some(Start { queens, symmetries })
}

/// Most nodes lie about two thirds of the way down, so the fewer ways there are to get that far,
/// the smaller the search.
fn early_choices(n: usize, queens: &[Square]) -> u128 {
    let early = open_rows(n, queens).take((n - queens.len()) * 2 / 3);
    early.map(|row| u128::from(open_squares(n, queens, row).count_ones())).product()
}

/// Counts the ways to complete `queens` that a turn by `quarters` leaves as they are. They place
/// two or four queens at a time, so there are few.
pub(super) fn count_symmetric(
    n: usize,
    queens: &mut Vec<Square>,
    quarters: usize,
    work: &mut Work<'_>,
) -> Result<u64, StopReason> {
    let Some(row) = open_rows(n, queens).next() else { return Ok(1) };
    work.expand(1)?;
    let (mut count, before, open) = (0, queens.len(), open_squares(n, queens, row));
    for column in (0..n).filter(|column| open >> column & 1 == 1) {
        let mut square = (row, column);
        while !queens[before..].contains(&square) && is_open(n, queens, square) {
            queens.push(square);
            square = (0..quarters).fold(square, |square, _| turn(n, square));
        }
        if square == (row, column) {
            count += count_symmetric(n, queens, quarters, work)?;
        }
        queens.truncate(before);
    }
    Ok(count)
}
