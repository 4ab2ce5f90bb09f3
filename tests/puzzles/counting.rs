//! Every way to count N-Queens, whole, in shards and under limits.

use std::sync::Mutex;
use std::time::Duration;

use statewalk::constraint::{Backtracking, Count, Counter, Shard, Solutions, UnitCounter};
use statewalk::problems::queens::plain::PlainCounter;
use statewalk::problems::queens::{Kernel, Queens, TunedCounter};
use statewalk::{Budget, CancelToken, ConstraintProblem, Random, StopReason};

use crate::placements::{FUNDAMENTAL, SOLUTIONS, brute_force};

/// The kernels that this CPU can run.
pub fn kernels() -> impl Iterator<Item = Kernel> {
    [Kernel::Portable, Kernel::Avx2, Kernel::Avx512].into_iter().filter(|it| it.is_available())
}

pub fn tuned(n: usize, kernel: Kernel) -> TunedCounter {
    TunedCounter::new(&Queens::new(n).unwrap(), kernel).unwrap()
}

#[track_caller]
pub fn total(count: Count<'_>, counter: &dyn Counter) -> u128 {
    let tally = count.run(counter).unwrap();
    assert_eq!(tally.stop_reason, None);
    tally.solutions
}

fn methods(queens: &Queens) -> Vec<Box<dyn Counter + Sync + '_>> {
    let n = queens.remaining(&queens.start()) as usize;
    let mut all: Vec<Box<dyn Counter + Sync>> = vec![
        Box::new(PlainCounter::array(n).unwrap()),
        Box::new(PlainCounter::bitmask(n).unwrap()),
        Box::new(Backtracking::new(queens)),
    ];
    all.extend(kernels().map(|kernel| Box::new(tuned(n, kernel)) as _));
    all
}

fn part(index: u64, count: u64) -> Count<'static> {
    Count::new().shard(Shard::new(index, count).unwrap())
}

#[test]
fn every_method_matches_the_published_counts() {
    for (n, &expected) in SOLUTIONS.iter().enumerate().take(13) {
        for (index, method) in methods(&Queens::new(n).unwrap()).iter().enumerate() {
            assert_eq!(total(Count::new(), &**method), expected, "method {index}, n = {n}");
        }
    }
}

#[test]
fn every_kernel_matches_the_published_counts_and_fundamental_counts() {
    for kernel in kernels() {
        for n in 0..SOLUTIONS.len() {
            let all = tuned(n, kernel);
            let counts =
                [&all, &all.clone().fundamental().unwrap()].map(|it| total(Count::new(), it));
            assert_eq!(counts, [SOLUTIONS[n], FUNDAMENTAL[n]], "{kernel:?}, n = {n}");
        }
    }
}

#[test]
fn the_automatic_kernel_is_the_widest_that_the_cpu_has() {
    assert_eq!(Some(Kernel::auto()), kernels().last());
}

/// One unit of another counter.
struct OneUnit<'a>(&'a dyn Counter, u64);

impl Counter for OneUnit<'_> {
    fn split(&self) -> String {
        self.0.split()
    }

    fn units(&self) -> u64 {
        1
    }

    fn worker(&self) -> UnitCounter<'_> {
        let mut count = self.0.worker();
        Box::new(move |_, work| count(self.1, work))
    }
}

#[test]
fn vector_kernels_match_the_portable_one_unit_by_unit() {
    for n in [7, 12, 13] {
        let twin = tuned(n, Kernel::Portable);
        for kernel in kernels() {
            let counter = tuned(n, kernel);
            assert_eq!((counter.split(), counter.units()), (twin.split(), twin.units()));
            for unit in 0..twin.units() {
                let [one, other] = [&counter, &twin].map(|counter| {
                    let tally = Count::new().run(&OneUnit(counter, unit)).unwrap();
                    (tally.solutions, tally.expanded)
                });
                assert_eq!(one, other, "{kernel:?}, n = {n}, unit {unit}");
            }
        }
    }
}

fn assert_completions(queens: &Queens, expected: usize) {
    assert_eq!(Solutions::new(queens).count(), expected, "{queens:?}");
    assert_eq!(total(Count::new(), &Backtracking::new(queens)), expected as u128, "{queens:?}");
    for kernel in kernels() {
        let counter = TunedCounter::new(queens, kernel).unwrap();
        assert_eq!(total(Count::new(), &counter), expected as u128, "{kernel:?}, {queens:?}");
    }
}

#[test]
fn placed_queens_leave_the_solutions_that_contain_them() {
    let mut random = Random::new(1);
    for n in 1..=8 {
        let all = brute_force(n);
        for trial in 0..300 {
            let mut squares: Vec<_> =
                (0..=random.below(n)).map(|_| (random.below(n), random.below(n))).collect();
            // Queens at random seldom stand together, so half are taken from a solution.
            if let Some(solution) = all.get(random.below(all.len())).filter(|_| trial % 2 == 0) {
                squares.iter_mut().for_each(|(row, column)| *column = solution[*row]);
            }
            let has_all = |columns: &&Vec<_>| squares.iter().all(|&(row, at)| columns[row] == at);
            match (
                Queens::new(n).unwrap().with_placed(&squares),
                all.iter().filter(has_all).count(),
            ) {
                (Ok(queens), expected) => assert_completions(&queens, expected),
                (Err(error), expected) => assert_eq!(expected, 0, "{error}"),
            }
        }
    }
}

#[test]
fn the_counts_for_each_square_of_a_row_add_up() {
    for kernel in kernels() {
        let through = |column| {
            let queens = Queens::new(13).unwrap().with_placed(&[(5, column)]).unwrap();
            total(Count::new(), &TunedCounter::new(&queens, kernel).unwrap())
        };
        assert_eq!((0..13).map(through).sum::<u128>(), SOLUTIONS[13]);
    }
}

#[test]
fn kernels_are_right_at_the_edge_of_their_lanes() {
    // The textbook's construction of one solution for n = 32.
    let mut columns: Vec<usize> =
        (1..32).step_by(2).chain([2, 0]).chain((6..32).step_by(2)).collect();
    columns.push(4);
    let mut squares: Vec<_> = columns.into_iter().enumerate().collect();
    for seed in 0..8 {
        Random::new(seed).shuffle(&mut squares);
        let queens = Queens::new(32).unwrap().with_placed(&squares[..19]).unwrap();
        let expected = Solutions::new(&queens).count();
        assert!(expected > 0);
        assert_completions(&queens, expected);
    }
    assert!(TunedCounter::new(&Queens::new(33).unwrap(), Kernel::Portable).is_err());
}

#[test]
fn shards_add_up_however_many_there_are() {
    for n in [0, 1, 3, 6, 9] {
        let queens = Queens::new(n).unwrap();
        let mut counters: Vec<_> =
            methods(&queens).into_iter().map(|it| (it, SOLUTIONS[n])).collect();
        counters.push((Box::new(tuned(n, Kernel::auto()).fundamental().unwrap()), FUNDAMENTAL[n]));
        for (counter, expected) in counters {
            for count in [1, 2, 3, 7, 64, 1000] {
                let sum: u128 = (0..count).map(|index| total(part(index, count), &*counter)).sum();
                assert_eq!(sum, expected, "{} in {count} shards, n = {n}", counter.split());
            }
        }
    }
    assert!(total(part(u64::MAX - 1, u64::MAX), &tuned(8, Kernel::auto())) <= 92);
}

#[test]
fn shards_are_within_a_fifth_of_even() {
    let counter = tuned(16, Kernel::auto());
    let work: Vec<u64> = (0..64).map(|at| part(at, 64).run(&counter).unwrap().expanded).collect();
    let mean = work.iter().sum::<u64>() / 64;
    assert!(work.iter().all(|nodes| nodes.abs_diff(mean) <= mean / 5), "{work:?}");
}

#[cfg(feature = "threads")]
#[test]
fn a_shard_is_the_same_on_every_kernel_and_number_of_threads() {
    for index in 0..5 {
        let expected = total(part(index, 5), &tuned(12, Kernel::Portable));
        for (kernel, threads) in
            kernels().flat_map(|kernel| [(kernel, 1), (kernel, 2), (kernel, 7)])
        {
            let tally = part(index, 5).run_parallel(&tuned(12, kernel), threads).unwrap();
            assert_eq!((tally.solutions, tally.stop_reason), (expected, None));
        }
    }
}

#[cfg(feature = "threads")]
#[test]
fn every_method_counts_and_stops_on_several_threads() {
    for method in methods(&Queens::new(10).unwrap()) {
        let run = |count: Count<'_>| {
            count.run_parallel(&*method, 3).map(|it| (it.solutions, it.stop_reason)).unwrap()
        };
        assert_eq!(run(Count::new()), (724, None));
        assert_eq!(run(Count::new().limit(100)), (100, Some(StopReason::Solutions)));
        let (_, reason) = run(Count::new().within(&Budget::new().expansions(20)));
        assert_eq!(reason, Some(StopReason::Expansions));
    }
}

#[cfg(feature = "threads")]
#[test]
fn a_count_that_needs_no_more_than_its_expansions_finishes_on_any_number_of_threads() {
    let queens = Queens::new(10).unwrap();
    let counter = Backtracking::new(&queens);
    let budget = Budget::new().expansions(2 * Count::new().run(&counter).unwrap().expanded);
    for threads in [2, 64] {
        let tally = Count::new().within(&budget).run_parallel(&counter, threads).unwrap();
        assert_eq!((tally.solutions, tally.stop_reason), (724, None), "{threads} threads");
    }
}

#[test]
fn only_a_count_that_stays_under_its_limit_is_complete() {
    for method in methods(&Queens::new(8).unwrap()) {
        for limit in [0, 1, 2, 91, 92, 93] {
            let tally = Count::new().limit(limit).run(&*method).unwrap();
            let reason = (limit <= 92).then_some(StopReason::Solutions);
            assert_eq!((tally.solutions, tally.stop_reason), (limit.min(92).into(), reason));
        }
    }
}

#[test]
fn every_limit_stops_every_method() {
    let token = CancelToken::new();
    token.cancel();
    let budgets = [
        (Budget::new().time(Duration::ZERO), StopReason::Time),
        (Budget::new().time(Duration::from_millis(5)), StopReason::Time),
        (Budget::new().expansions(0), StopReason::Expansions),
        (Budget::new().expansions(3), StopReason::Expansions),
        (Budget::new().memory(0), StopReason::Memory),
        (Budget::new().cancel(&token), StopReason::Cancelled),
    ];
    for method in methods(&Queens::new(20).unwrap()) {
        for (budget, reason) in &budgets {
            let tally = Count::new().within(budget).run(&*method).unwrap();
            assert_eq!(tally.stop_reason, Some(*reason), "{}", method.split());
        }
    }
}

#[test]
fn progress_climbs_from_nothing_to_the_whole() {
    let reports = Mutex::new(Vec::new());
    let report = |done, all| reports.lock().unwrap().push((done, all));
    total(Count::new().on_progress(&report), &tuned(9, Kernel::auto()));
    let reports = reports.into_inner().unwrap();
    let all = reports[0].1;
    assert_eq!(reports, (0..=all).map(|done| (done, all)).collect::<Vec<_>>());
}
