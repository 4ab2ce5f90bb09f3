//! Linear conflicts.
//!
//! Tiles that are in their goal row, but in the wrong order, cannot pass each other there. All but a
//! longest rightly ordered subsequence must step out and back, which Manhattan distance does not
//! count. The same goes for columns.

use super::{Board, Cells};

const ROW: usize = 0;
const COLUMN: usize = 1;

#[derive(Clone, Debug)]
pub(super) struct Conflicts {
    /// The rows, and the columns.
    lines: [u8; 2],
    /// The row and the column of each cell, and of each tile's goal cell.
    place: Vec<[u8; 2]>,
    home: Vec<[u8; 2]>,
}

impl Conflicts {
    pub fn new(goal: &Board) -> Self {
        let place = |cell: usize| [(cell / goal.width()) as u8, (cell % goal.width()) as u8];
        let mut home: Vec<[u8; 2]> = goal.cells().into_iter().map(place).collect();
        // The blank belongs to no line.
        home[0] = [u8::MAX; 2];
        Self {
            lines: [goal.height() as u8, goal.width() as u8],
            place: (0..home.len()).map(place).collect(),
            home,
        }
    }

    /// The extra moves in one line, whose tiles `tile_in` gives by cell.
    #[inline]
    fn in_line(&self, axis: usize, line: u8, tile_in: impl Fn(u8) -> u8) -> u16 {
        // Patience sorting, with the least tail of each length of subsequence as one bit.
        let (mut tails, mut out_of_order) = (0_u32, 0);
        for along in 0..self.lines[1 - axis] {
            let (row, column) = if axis == ROW { (line, along) } else { (along, line) };
            let home = self.home[usize::from(tile_in(row * self.lines[COLUMN] + column))];
            if home[axis] == line {
                let bit = 1 << home[1 - axis];
                let greater = tails & !(bit - 1);
                out_of_order += u16::from(greater != 0);
                tails = (tails ^ (greater & greater.wrapping_neg())) | bit;
            }
        }
        2 * out_of_order
    }

    pub fn total(&self, cells: &impl Cells) -> u16 {
        let in_line = |axis, line| self.in_line(axis, line, |cell| cells.tile(cell));
        let in_lines = |axis| (0..self.lines[axis]).map(|line| in_line(axis, line)).sum::<u16>();
        in_lines(ROW) + in_lines(COLUMN)
    }

    /// The change when the tile in `from` slides to `blank`. Only its own goal line can change, and
    /// only if the tile enters or leaves it.
    #[inline(never)]
    pub fn change(&self, cells: &impl Cells, from: u8, blank: u8) -> i16 {
        let (tile, old, new) =
            (cells.tile(from), self.place[usize::from(from)], self.place[usize::from(blank)]);
        let axis = if old[ROW] == new[ROW] { COLUMN } else { ROW };
        let line = self.home[usize::from(tile)][axis];
        if line != old[axis] && line != new[axis] {
            return 0;
        }
        let after = |cell: u8| match cell {
            _ if cell == blank => tile,
            _ if cell == from => 0,
            _ => cells.tile(cell),
        };
        self.in_line(axis, line, after) as i16
            - self.in_line(axis, line, |cell| cells.tile(cell)) as i16
    }
}
