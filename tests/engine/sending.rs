//! A search can move between threads if its problem can.

use std::cell::Cell;
use std::thread;

use statewalk::{Budget, FnProblem, NamedStrategy, Search, StopReason, Strategy};

use crate::roster::repeatable;

#[test]
fn a_search_that_changes_thread_at_each_pause_ends_as_an_unbroken_one() {
    // The cell makes the problem `Send` but not `Sync`.
    let problem = || {
        let calls = Cell::new(0);
        let moves = move |&n: &u32| {
            calls.set(calls.get() + 1);
            [('+', (n + 1).min(40), 1_u32), ('×', (n * 2).min(40), 1)]
        };
        FnProblem::new(1, moves, |&n| n == 23)
    };
    for strategy in NamedStrategy::all().filter(|strategy| !strategy.needs_reversible()) {
        let (mut search, mut moves) = (Search::sendable(strategy, problem()), 0);
        while search.run(&Budget::new().expansions(3)).unwrap().stop_reason()
            == Some(StopReason::Expansions)
        {
            let step = move || search.run(&Budget::new().expansions(1)).map(|_| search).unwrap();
            (search, moves) = (thread::spawn(step).join().unwrap(), moves + 1);
        }
        assert!(moves > 0, "{strategy}");
        assert_eq!(repeatable(search.report()), repeatable(strategy.solve(&problem()).unwrap()));
    }
}
