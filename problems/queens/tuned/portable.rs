//! The kernel for any CPU, and the safe twin with which tests compare the vector kernels.

use super::batches::{BATCH, LOOK_AHEAD, Level, Rows};

pub(super) fn step(level: &mut Level, first: usize, next: &mut Level, rows: &Rows) {
    let count = (level.len - first).min(BATCH);
    let nodes = first..first + count;
    let (cols, ld, rd) = (
        &mut level.cols[nodes.clone()],
        &mut level.ld[nodes.clone()],
        &mut level.rd[nodes.clone()],
    );
    let free = &mut level.free[nodes];
    let children = next.len..next.len + count;
    let (next_cols, next_ld) = (&mut next.cols[children.clone()], &mut next.ld[children.clone()]);
    let (next_rd, next_free) = (&mut next.rd[children.clone()], &mut next.free[children]);

    // No node depends on another here, so the compiler uses whatever vectors the target has.
    for node in 0..count {
        let queen = free[node] & free[node].wrapping_neg();
        free[node] ^= queen;
        let (taken, left, right) = (cols[node] | queen, ld[node] | queen, rd[node] | queen);
        let free_on = |row: usize| {
            rows.open[row] & !(taken | (left << rows.distance[row]) | (right >> rows.distance[row]))
        };
        let can_go_on = (1..LOOK_AHEAD).fold(true, |so_far, row| so_far & (free_on(row) != 0));
        (next_cols[node], next_ld[node], next_rd[node]) =
            (taken, left << rows.distance[0], right >> rows.distance[0]);
        next_free[node] = if can_go_on { free_on(0) } else { 0 };
    }
    level.len = first + compact([cols, ld, rd, free]);
    next.len += compact([next_cols, next_ld, next_rd, next_free]);
}

/// Moves the nodes that have a free square to the front, and counts them. Every node is stored, and
/// the index advances by 0 or 1, so there is no branch to mispredict.
#[inline(always)]
fn compact([cols, ld, rd, free]: [&mut [u32]; 4]) -> usize {
    let mut kept = 0;
    for node in 0..free.len() {
        let squares = free[node];
        (cols[kept], ld[kept], rd[kept], free[kept]) = (cols[node], ld[node], rd[node], squares);
        kept += usize::from(squares != 0);
    }
    kept
}
