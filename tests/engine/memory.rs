//! The memory limit against the kernel's own account of a process's peak.

use std::process::Command;

use statewalk::{AllCheapest, Budget, Search, StopReason, lab};

use crate::endless::Endless;
use crate::roster::{Entry, everyone, named};

const LIMIT: usize = 64 << 20;
const ALLOWED_PEAK: usize = LIMIT + LIMIT / 4 + 20_000_000;
/// Names the one job that a child process is to run.
const JOB: &str = "STATEWALK_MEMORY_TEST_JOB";

fn peak_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmHWM:")).unwrap();
    1024 * line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap()
}

fn strategies() -> Vec<Entry<Endless>> {
    let mut all = everyone();
    all.extend(["sma-star:1000000000", "beam:1000000000"].map(named));
    all.push(("all-cheapest".to_owned(), Box::new(AllCheapest::new())));
    all
}

fn run(job: &str, space: &Endless) {
    // Strategies that hold little never reach the limit, so expansions end their runs.
    let may_hold_little =
        ["iddfs", "ida-star", "rbfs", "sma-star:100000"].iter().any(|name| job.starts_with(name));
    let budget =
        Budget::new().memory(LIMIT).expansions(if may_hold_little { 200_000 } else { u64::MAX });
    let reason = match job {
        "check" => lab::check(space, &budget).stop_reason,
        "explore" => lab::explore(space, budget).unwrap().stop_reason,
        _ => {
            let (_, strategy) = strategies().into_iter().find(|entry| entry.0 == job).unwrap();
            Search::new(strategy, space).run(&budget).unwrap().stop_reason()
        }
    };
    assert!(reason == Some(StopReason::Memory) || may_hold_little, "stopped by {reason:?}");
    assert!(peak_bytes() <= ALLOWED_PEAK, "the peak is {} MiB", peak_bytes() >> 20);
}

/// Runs the calling test again for each job, in a process of its own.
fn assert_limit_holds(test: &str, space: Endless) {
    if let Ok(job) = std::env::var(JOB) {
        return run(&job, &space);
    }
    let mut jobs: Vec<String> = strategies().into_iter().map(|(name, _)| name).collect();
    jobs.extend(["check", "explore"].map(String::from));
    let failures = jobs.iter().filter_map(|job| {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["--exact", &format!("memory::{test}"), "--nocapture"]).env(JOB, job);
        let output = child.env("RUST_BACKTRACE", "0").output().unwrap();
        let has_passed = String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed");
        (!has_passed).then(|| format!("{job}: {}", String::from_utf8_lossy(&output.stderr)))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn the_limit_holds_in_a_wide_space() {
    assert_limit_holds("the_limit_holds_in_a_wide_space", Endless::BUSH);
}

#[test]
fn the_limit_holds_when_one_path_is_the_whole_search() {
    assert_limit_holds("the_limit_holds_when_one_path_is_the_whole_search", Endless::LINE);
}

#[test]
fn the_limit_holds_for_states_that_report_their_heap() {
    let space = Endless { branching: 2, is_alluring: true, heap_bytes: 1000 };
    assert_limit_holds("the_limit_holds_for_states_that_report_their_heap", space);
}
