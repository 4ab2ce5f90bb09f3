//! The loop of the vector kernels, written once over each one's few primitives.

/// Defines `detect` and `step` in a module that has `Vector`, `WIDTH`, `nonzero` and `store_chosen`,
/// and that imports its intrinsics under the plain names used here.
macro_rules! vector_kernel {
    ($features:literal, $($feature:tt),+) => {
        use super::batches::{BATCH, CAPACITY, LANES, LOOK_AHEAD, Level, Rows, Step};

        /// The kernel, if this CPU can run it.
        pub(super) fn detect() -> Option<Step> {
            let is_supported = $(is_x86_feature_detected!($feature))&&+;
            // SAFETY: the closure is handed out only on a CPU with every feature that `step` enables.
            is_supported.then_some(|level, first, next, rows| unsafe { step(level, first, next, rows) })
        }

        #[target_feature(enable = $features)]
        fn step(level: &mut Level, first: usize, next: &mut Level, rows: &Rows) {
            const { assert!(WIDTH <= LANES) };
            let end = level.len;
            assert!(first <= end && end - first <= BATCH && end <= CAPACITY - LANES && next.len <= BATCH);
            // The last vector is padded with nodes that have no square and so no child.
            level.free[end..end + WIDTH].fill(0);
            level.cols[end..end + WIDTH].fill(u32::MAX);

            let open: [Vector; LOOK_AHEAD] = std::array::from_fn(|row| splat(rows.open[row] as i32));
            let distance: [Vector; LOOK_AHEAD] = std::array::from_fn(|row| splat(rows.distance[row] as i32));
            let (mut kept, mut children) = (first, next.len);
            let (here, there) = (
                [level.cols.as_mut_ptr(), level.ld.as_mut_ptr(), level.rd.as_mut_ptr(), level.free.as_mut_ptr()],
                [next.cols.as_mut_ptr(), next.ld.as_mut_ptr(), next.rd.as_mut_ptr(), next.free.as_mut_ptr()],
            );
            let mut at = first;
            while at < end {
                // SAFETY: `at < end <= CAPACITY - LANES`, so a whole vector lies inside each array.
                let [cols, ld, rd, free] = unsafe { [load(here[0].add(at).cast()), load(here[1].add(at).cast()), load(here[2].add(at).cast()), load(here[3].add(at).cast())] };
                let rest = and(free, subtract(free, splat(1)));
                let queen = and_not(rest, free);
                let (taken, left, right) = (or(cols, queen), or(ld, queen), or(rd, queen));
                let free_on = |row: usize| {
                    and_not(or(taken, or(shift_left(left, distance[row]), shift_right(right, distance[row]))), open[row])
                };
                let mut least = free_on(0);
                for row in 1..LOOK_AHEAD {
                    least = minimum(least, free_on(row));
                }
                let child = [taken, shift_left(left, distance[0]), shift_right(right, distance[0]), free_on(0)];
                // SAFETY: `kept <= at`, so those stores end inside the vectors just loaded. `children`
                // began at most `BATCH` and has grown by less than `BATCH`, so these end within
                // `2 * BATCH + LANES`, the capacity.
                unsafe {
                    kept += store_chosen(here, kept, [cols, ld, rd, rest], nonzero(rest));
                    children += store_chosen(there, children, child, nonzero(least));
                }
                at += WIDTH;
            }
            (level.len, next.len) = (kept, children);
        }
    };
}
