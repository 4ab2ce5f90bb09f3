//! Depth-first search over batches of nodes.
//!
//! Each depth has a level of waiting nodes. A step places one queen on each node of a batch, and
//! adds the children to the next level. The search goes down whenever that level holds a whole
//! batch, and otherwise back up for more, so nearly every step is a full one.

use statewalk::StopReason;

use super::super::board::{Square, open_rows, open_squares};

pub(super) const BATCH: usize = 256;
/// The widest kernel's lanes. A kernel may read and write this far past a level's nodes.
pub(super) const LANES: usize = 16;
/// A level takes children only while it holds less than a batch.
pub(super) const CAPACITY: usize = 2 * BATCH + LANES;

/// The waiting nodes of one depth. `free` is the squares of that row still to be tried.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Level {
    pub cols: [u32; CAPACITY],
    pub ld: [u32; CAPACITY],
    pub rd: [u32; CAPACITY],
    pub free: [u32; CAPACITY],
    pub len: usize,
}

/// The next open rows below a level. A child is kept only if each has a free square.
#[derive(Clone, Copy, Default)]
pub(super) struct Rows {
    /// The squares that the start leaves open.
    pub open: [u32; LOOK_AHEAD],
    /// How far each is below the level's row.
    pub distance: [u32; LOOK_AHEAD],
}

pub(super) const LOOK_AHEAD: usize = 3;

/// Places one queen on each node of `level` from `first` on. Nodes with squares left stay, and
/// children that can go on are added to `next`.
pub(super) type Step = fn(level: &mut Level, first: usize, next: &mut Level, rows: &Rows);

pub(super) struct Batches {
    levels: Vec<Level>,
}

impl Batches {
    pub fn new(n: usize) -> Self {
        let zeros = [0; CAPACITY];
        Self { levels: vec![Level { cols: zeros, ld: zeros, rd: zeros, free: zeros, len: 0 }; n] }
    }

    /// Counts the ways to complete `queens`, calling `report(nodes, solutions)` after each step.
    pub fn count(
        &mut self,
        queens: &[Square],
        step: Step,
        mut report: impl FnMut(u64, u64) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        let n = self.levels.len();
        let rows: Vec<(usize, u32)> =
            open_rows(n, queens).map(|row| (row, open_squares(n, queens, row) as u32)).collect();
        let last = match rows[..] {
            [] => return report(0, 1),
            [(_, open)] => return report(0, u64::from(open.count_ones())),
            _ => rows.len() - 1,
        };
        let below = |depth: usize| {
            let ahead: [(usize, u32); LOOK_AHEAD] =
                std::array::from_fn(|offset| rows[last.min(depth + 1 + offset)]);
            Rows {
                open: ahead.map(|(_, open)| open),
                distance: ahead.map(|(row, _)| (row - rows[depth].0) as u32),
            }
        };
        let below: Vec<Rows> = (0..last).map(below).collect();

        self.levels.iter_mut().for_each(|level| level.len = 0);
        let root = &mut self.levels[0];
        (root.cols[0], root.ld[0], root.rd[0], root.free[0], root.len) =
            (0, 0, 0, rows[0].1, usize::from(rows[0].1 != 0));

        // `top` is the shallowest level that is not spent; only it may run short batches.
        let (mut top, mut depth) = (0, 0);
        while top < last {
            let (above, beneath) = self.levels.split_at_mut(depth + 1);
            let (level, next) = (&mut above[depth], &mut beneath[0]);
            let first = level.len.saturating_sub(BATCH);
            let nodes = level.len - first;
            step(level, first, next, &below[depth]);
            // One column is left for the last row, so a node that has a free square there is a solution.
            let solutions = if depth + 1 == last { std::mem::take(&mut next.len) } else { 0 };
            report(nodes as u64, solutions as u64)?;

            if next.len >= BATCH {
                depth += 1;
                continue;
            }
            while depth > top && self.levels[depth].len < BATCH {
                depth -= 1;
            }
            if depth == top && self.levels[top].len == 0 {
                top += 1;
                depth = top;
            }
        }
        Ok(())
    }
}
