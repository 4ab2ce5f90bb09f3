//! The N-Queens counters against plain bitmask recursion, and min-conflicts as the board grows.
//!
//! Parts: `kernels`, `generic`, `threads`, `odd`, `extras`, `shards`, `memory`, `local`.

mod support;

use std::hint::black_box;
use std::time::Duration;

use statewalk::Budget;
use statewalk::constraint::local::{LocalStrategy, MinConflicts};
use statewalk::constraint::{Backtracking, Count, Shard};
use statewalk::problems::queens::{Kernel, LocalQueens, Queens, TunedCounter, plain};
use support::{
    at_least, at_most, in_fresh_process, named, note, peak_megabytes, race, timed, wanted,
};

fn counter(n: usize, kernel: Kernel) -> TunedCounter {
    TunedCounter::new(&Queens::new(n).unwrap(), kernel).unwrap()
}

fn tuned(n: usize, kernel: Kernel, threads: usize) -> u128 {
    Count::new().run_parallel(&counter(n, kernel), threads).unwrap().solutions
}

fn generic(n: usize, threads: usize) -> u128 {
    Count::new()
        .run_parallel(&Backtracking::new(&Queens::new(n).unwrap()), threads)
        .unwrap()
        .solutions
}

fn recursion(n: usize) -> u128 {
    plain::count_on_masks(black_box((1 << n) - 1), 0, 0, 0).into()
}

fn min_conflicts(n: usize) -> bool {
    MinConflicts::new().solve(&LocalQueens::new(n).unwrap(), 1, &Budget::new()).is_solved()
}

fn kernels() {
    let (baseline, expected) = timed(|| recursion(16));
    note("plain recursion, n = 16: seconds", baseline);
    for (kernel, target) in [(Kernel::Portable, 14.0), (Kernel::Avx2, 55.0), (Kernel::Avx512, 90.0)]
    {
        if kernel.is_available() {
            let [seconds] = race(5, [&mut || assert_eq!(tuned(16, kernel, 1), expected)]);
            at_least(
                &format!("{}, one thread: times plain recursion", kernel.name()),
                baseline / seconds,
                target,
            );
        } else {
            println!("{}: this CPU cannot run it", kernel.name());
        }
    }
}

fn odd_and_even() {
    let nanoseconds_per_node = |n: usize| {
        let (counter, mut nodes) = (counter(n, Kernel::auto()), 0);
        let [seconds] = race(2, [&mut || nodes = Count::new().run(&counter).unwrap().expanded]);
        note(&format!("n = {n}, one thread: seconds"), seconds);
        seconds * 1e9 / nodes as f64
    };
    let [below, odd, above] = [16, 17, 18].map(nanoseconds_per_node);
    note("n = 17: nanoseconds a node", odd);
    at_most("time per node, n = 17 against the better of 16 and 18", odd / below.min(above), 1.25);
}

fn extras() {
    let (all, folder) = (counter(18, Kernel::auto()), tempfile::tempdir().unwrap());
    let (classes, file) = (all.clone().fundamental().unwrap(), folder.path().join("checkpoint"));
    let [bare, saved, fundamental] = race(
        3,
        [
            &mut || _ = Count::new().run_parallel(&all, 2).unwrap(),
            &mut || {
                Count::new().checkpoint(&file, "benchmark").run_parallel(&all, 2).unwrap();
                std::fs::remove_file(&file).unwrap();
            },
            &mut || _ = Count::new().run_parallel(&classes, 2).unwrap(),
        ],
    );
    at_most("checkpoints, n = 18: per cent more time", 100.0 * (saved / bare - 1.0), 2.0);
    at_most("fundamental, n = 18: times the full count", fundamental / bare, 2.0);
}

fn shards() {
    let counter = counter(18, Kernel::auto());
    let nodes = |index: u64| {
        Count::new()
            .shard(Shard::new(index, 64).unwrap())
            .run_parallel(&counter, 2)
            .unwrap()
            .expanded as f64
    };
    let sizes: Vec<f64> = (0..64).map(nodes).collect();
    let mean = sizes.iter().sum::<f64>() / 64.0;
    let worst = sizes.iter().map(|size| (size / mean - 1.0).abs()).fold(0.0, f64::max);
    at_most("64 shards, n = 18: per cent from even, in nodes, at worst", 100.0 * worst, 20.0);
}

/// Times a few thousandths of each count, for the estimates in the docs.
fn core_hours() {
    for (n, shards) in
        [(20, 100), (21, 700), (22, 5_000), (23, 40_000), (24, 350_000), (25, 1_500_000)]
    {
        let tally = Count::new()
            .shard(Shard::new(1, shards).unwrap())
            .run(&counter(n, Kernel::auto()))
            .unwrap();
        note(
            &format!("n = {n}, from shard 1/{shards}: core-hours"),
            tally.elapsed.as_secs_f64() * shards as f64 / 3600.0,
        );
    }
}

fn main() {
    if named("peak-of-count") {
        let moment = Budget::new().time(Duration::from_millis(200));
        Count::new()
            .within(&moment)
            .run_parallel(&counter(TunedCounter::MOST, Kernel::auto()), 2)
            .unwrap();
        return println!("{}", peak_megabytes());
    }
    if named("peak-of-local") {
        assert!(min_conflicts(1_000_000));
        return println!("{}", peak_megabytes());
    }
    if wanted("kernels") {
        kernels();
    }
    if wanted("generic") {
        let [baseline, one, two] =
            race(1, [&mut || recursion(16), &mut || generic(16, 1), &mut || generic(16, 2)]);
        at_least("generic, one thread: times plain recursion", baseline / one, 0.85);
        at_least("generic: two threads against one", one / two, 1.8);
    }
    if wanted("threads") {
        let [one, two] =
            race(5, [&mut || tuned(17, Kernel::auto(), 1), &mut || tuned(17, Kernel::auto(), 2)]);
        at_least("tuned, n = 17: two threads against one", one / two, 1.8);
    }
    if wanted("odd") {
        odd_and_even();
    }
    if wanted("extras") {
        extras();
    }
    if wanted("shards") {
        shards();
    }
    if wanted("memory") {
        at_most("counting at n = 32: peak MB", in_fresh_process("peak-of-count"), 50.0);
        at_most(
            "min-conflicts on a million queens: peak bytes a queen",
            in_fresh_process("peak-of-local"),
            100.0,
        );
    }
    if wanted("local") {
        let [million, ten_million] =
            race(3, [&mut || min_conflicts(1_000_000), &mut || min_conflicts(10_000_000)]);
        note("min-conflicts, a million queens: seconds", million);
        at_most("min-conflicts: ten million against one million", ten_million / million, 25.0);
    }
    if named("core-hours") {
        core_hours();
    }
}
