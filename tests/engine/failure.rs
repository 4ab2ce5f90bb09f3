//! A run in which the problem failed claims nothing, whichever call it failed in and however late.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use statewalk::{AllCheapest, Budget, CheapestPaths, Outcome, PathsError, Problem, Reversible};
use statewalk::{Search, SearchError, StopReason, Strategy};

use crate::roster::everyone;

/// From 1 to 12 by adding one or doubling, until a number of calls have been made.
struct Fragile {
    calls_left: AtomicU64,
    /// Whether a failed problem calls every state a goal, or ends every path.
    sees_goals: bool,
}

impl Fragile {
    fn new(calls: u64, sees_goals: bool) -> Self {
        Self { calls_left: calls.into(), sees_goals }
    }

    fn works(&self) -> bool {
        self.calls_left
            .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1))
            .is_ok_and(|left| left > 1)
    }
}

impl Problem for Fragile {
    type State = u32;
    type Code = u32;
    type Action = char;
    type Cost = u32;

    fn start(&self) -> u32 {
        1
    }

    fn encode(&self, n: &u32) -> u32 {
        *n
    }

    fn successors(&self, &n: &u32, mut emit: impl FnMut(char, u32, u32)) {
        if self.works() && n < 12 {
            emit('+', n + 1, 1);
            emit('×', n * 2, 1);
        }
    }

    fn is_goal(&self, &n: &u32) -> bool {
        if self.works() { n == 12 } else { self.sees_goals }
    }

    fn heuristic(&self, _: &u32) -> Option<u32> {
        (self.works() || self.sees_goals).then_some(0)
    }

    fn why_unsolvable(&self, _: &u32) -> Option<String> {
        (!self.works()).then(|| "nonsense".to_owned())
    }

    fn has_failed(&self) -> bool {
        self.calls_left.load(Relaxed) == 0
    }
}

impl Reversible for Fragile {
    fn goals(&self) -> Vec<u32> {
        if self.works() { vec![12] } else { Vec::new() }
    }

    fn predecessors(&self, &n: &u32, mut emit: impl FnMut(u32, u32)) {
        if self.works() && n > 1 {
            emit(n - 1, 1);
            if n % 2 == 0 {
                emit(n / 2, 1);
            }
        }
    }
}

#[test]
fn every_strategy_withdraws_every_claim_at_whichever_call_the_problem_fails() {
    let listing = ("all-cheapest".to_owned(), Box::new(AllCheapest::new()) as Box<dyn Strategy<_>>);
    for (name, strategy) in everyone().into_iter().chain([listing]) {
        for sees_goals in [false, true] {
            for calls in 1.. {
                let problem = Fragile::new(calls, sees_goals);
                let mut search = Search::new(&strategy, &problem);
                let result = search.run(&Budget::new());
                if !problem.has_failed() {
                    assert!(calls > 10 && result.unwrap().solution().is_some(), "{name}");
                    break;
                }
                assert_eq!(result, Err(SearchError::ProblemFailed), "{name}, call {calls}");
                let report = search.report();
                assert!(matches!(
                    report.outcome,
                    Outcome::Stopped { best: None, closest: None, .. }
                ));
                assert_eq!(
                    (report.stop_reason(), report.optimal, report.lower_bound),
                    (Some(StopReason::Failed), false, Some(0)),
                    "{name}, call {calls}"
                );
                assert_eq!(search.run(&Budget::new()), result, "{name} goes on after a failure");
            }
        }
    }
}

#[test]
fn solutions_and_counts_end_in_the_failure_too() {
    for calls in 1.. {
        let problem = Fragile::new(calls, true);
        let found = CheapestPaths::find(&problem, &Budget::new()).and_then(|paths| paths.count());
        if !problem.has_failed() {
            assert_eq!(found, Ok(2));
            break;
        }
        assert_eq!(found, Err(PathsError::Search(SearchError::ProblemFailed)), "call {calls}");

        let problem = Fragile::new(calls, true);
        let mut search = Search::new(AllCheapest::new(), &problem);
        let last = search.solutions(&Budget::new()).last().unwrap();
        assert_eq!(last.map(drop), Err(SearchError::ProblemFailed), "call {calls}");
    }
}

/// It has failed from the first, and goes on making moves for ever.
struct Endless;

impl Problem for Endless {
    type State = u64;
    type Code = u64;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u64 {
        0
    }

    fn encode(&self, n: &u64) -> u64 {
        *n
    }

    fn successors(&self, n: &u64, mut emit: impl FnMut((), u64, u32)) {
        emit((), n + 1, 1);
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn has_failed(&self) -> bool {
        true
    }
}

#[test]
fn a_failure_is_seen_before_the_next_expansion_and_through_a_wrapper() {
    let wrapped = Endless.with_heuristic(|_| Some(0));
    for strategy in [&statewalk::AStar::new() as &dyn Strategy<_>, &statewalk::IdaStar::new()] {
        let mut search = Search::new(strategy, &wrapped);
        assert_eq!(search.run(&Budget::new().expansions(50)), Err(SearchError::ProblemFailed));
        assert_eq!(search.stats().expanded, 0);
    }
}
