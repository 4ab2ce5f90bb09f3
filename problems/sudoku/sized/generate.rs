//! Making puzzles.

use statewalk::constraint::Solutions;
use statewalk::{Budget, InputError, Random};

use super::alphabet::Alphabet;
use super::rules::SizedSudoku;

/// A puzzle with one solution. A clue stays unless a short search proves it spare.
pub fn generate(
    side: usize,
    height: usize,
    random: &mut Random,
) -> Result<SizedSudoku, InputError> {
    let width = side / height;
    let (rows, columns) = (shuffled(width, height, random), shuffled(height, width, random));
    let values = shuffled(1, side, random);
    // Each row is the one above moved along by a box, and each band by one cell more.
    let value =
        |row: usize, column: usize| values[(row % height * width + row / height + column) % side];
    let mut clues: Vec<u8> = (0..side * side)
        .map(|cell| value(rows[cell / side], columns[cell % side]) as u8 + 1)
        .collect();
    let budget = Budget::new().expansions((side * side + 100) as u64);
    for cell in shuffled(1, side * side, random) {
        let value = std::mem::take(&mut clues[cell]);
        let cover = SizedSudoku::written_in(Alphabet::USUAL, &clues, Some(height))?.cover()?;
        let mut solutions = Solutions::new(&cover).within(&budget);
        if solutions.nth(1).is_some() || solutions.stop_reason().is_some() {
            clues[cell] = value;
        }
    }
    SizedSudoku::written_in(Alphabet::USUAL, &clues, Some(height))
}

/// The numbers from 0 in groups of `size`, shuffled within each group and as groups.
fn shuffled(groups: usize, size: usize, random: &mut Random) -> Vec<usize> {
    let mut groups: Vec<Vec<usize>> =
        (0..groups).map(|group| (group * size..).take(size).collect()).collect();
    random.shuffle(&mut groups);
    groups.iter_mut().for_each(|group| random.shuffle(group));
    groups.concat()
}
