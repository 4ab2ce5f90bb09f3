//! What every strategy owes its caller. A new one is tested here by being in `NamedStrategy::all`.

use std::time::Duration;

use statewalk::{
    AStar, Beam, Budget, CancelToken, Cycles, EventKind, Rbfs, Search, SearchError, Shape, SmaStar,
    StopReason, Strategy, WeightedAStar,
};

use crate::endless::Endless;
use crate::graph::Graph;
use crate::oracle::cheapest;
use crate::roster::{PARALLEL, audit, everyone, is_optimal, observed, repeatable};

/// Rough enough for thousands of expansions from the strategies that keep no table.
fn hills() -> Graph<i64> {
    Graph::terrain(6, |cell| 1 + (cell * cell % 7) as i64)
}

fn cancelled() -> Budget {
    let token = CancelToken::new();
    token.cancel();
    Budget::new().cancel(&token)
}

fn empty_budgets() -> [(Budget, StopReason); 4] {
    [
        (Budget::new().time(Duration::ZERO), StopReason::Time),
        (Budget::new().expansions(0), StopReason::Expansions),
        (Budget::new().memory(0), StopReason::Memory),
        (cancelled(), StopReason::Cancelled),
    ]
}

#[test]
fn an_empty_budget_allows_no_expansion_and_loses_nothing() {
    let hills = hills();
    for (name, strategy) in everyone() {
        let unbroken = repeatable(strategy.solve(&hills).unwrap());
        for (budget, reason) in empty_budgets() {
            let mut search = Search::new(&strategy, &hills);
            for expanded in [0, 3] {
                search.run(&Budget::new().expansions(expanded)).unwrap();
                let report = search.run(&budget).unwrap();
                assert_eq!(report.stats.expanded, expanded, "{name}, {reason}");
                assert_eq!(report.stop_reason(), Some(reason), "{name}");
            }
            let resumed = repeatable(search.run(&Budget::new()).unwrap());
            assert_eq!(resumed, unbroken, "{name}, {reason}");
        }
    }
}

#[test]
fn a_time_limit_stops_an_endless_search() {
    let budget = Budget::new().time(Duration::from_millis(5));
    for (name, strategy) in everyone() {
        let report = Search::new(strategy, &Endless::BUSH).run(&budget).unwrap();
        assert_eq!(report.stop_reason(), Some(StopReason::Time), "{name}");
    }
}

#[test]
fn a_memory_limit_stops_an_endless_search_and_a_larger_one_continues_it() {
    for (name, strategy) in everyone() {
        let mut search = Search::new(strategy, &Endless::LINE);
        let [small, large] = [50_000, 200_000].map(|bytes| {
            let report = search.run(&Budget::new().memory(bytes)).unwrap();
            assert_eq!(report.stop_reason(), Some(StopReason::Memory), "{name}");
            assert!(report.stats.bytes <= bytes as u64 * 5 / 4, "{name}: {:?}", report.stats);
            report.stats.expanded
        });
        assert!(0 < small && small < large, "{name}: {small}, then {large}");
    }
}

#[test]
fn another_thread_cancels_a_search_in_full_flight() {
    for (name, strategy) in everyone() {
        let token = CancelToken::new();
        let report = std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(5));
                token.cancel();
            });
            Search::new(strategy, &Endless::BUSH).run(&Budget::new().cancel(&token)).unwrap()
        });
        assert_eq!(report.stop_reason(), Some(StopReason::Cancelled), "{name}");
    }
}

#[test]
fn a_bound_ends_an_endless_search() {
    for (name, strategy) in everyone() {
        let search = || Search::new(&strategy, &Endless::BUSH);
        let bounded = [
            (search().max_depth(4), StopReason::DepthBound),
            (search().max_cost(4), StopReason::CostBound),
        ];
        for (mut search, reason) in bounded {
            let report = search.run(&Budget::new()).unwrap();
            assert_eq!(report.stop_reason(), Some(reason), "{name}");
            if is_optimal(&strategy) {
                assert_eq!(report.lower_bound, Some(5), "{name}");
            }
        }
    }
}

#[test]
fn limits_that_are_not_reached_change_nothing() {
    let (hills, token) = (hills(), CancelToken::new());
    for (name, strategy) in everyone() {
        let unlimited = strategy.solve(&hills).unwrap();
        let budget = Budget::new().time(Duration::MAX).memory(1 << 30).cancel(&token);
        let budget = budget.expansions(unlimited.stats.expanded);
        let limited = Search::new(&strategy, &hills).run(&budget).unwrap();
        assert_eq!(repeatable(limited), repeatable(unlimited), "{name}");
    }
}

#[test]
fn a_search_made_in_slices_ends_as_an_unbroken_one() {
    let hills = hills();
    let optimum = cheapest(&hills, usize::MAX);
    let slices = [Budget::new().expansions(7), Budget::new().time(Duration::from_micros(300))];
    for (name, strategy) in everyone() {
        let unbroken = repeatable(strategy.solve(&hills).unwrap());
        assert!(unbroken.cost() == optimum || !is_optimal(&strategy), "{name}");
        for slice in &slices {
            let (mut search, mut proved) = (Search::new(&strategy, &hills), Some(0));
            while search.report().stop_reason().is_some() {
                let before = search.stats().expanded;
                let report = search.run(slice).unwrap();
                if report.stop_reason() == Some(StopReason::Expansions) {
                    assert_eq!(report.stats.expanded, before + 7, "{name} stops early or late");
                }
                assert!(proved <= report.lower_bound && report.lower_bound <= optimum, "{name}");
                proved = report.lower_bound;
            }
            assert_eq!(repeatable(search.report()), unbroken, "{name}");
        }
    }
}

#[test]
fn a_search_starved_of_memory_then_fed_ends_as_an_unbroken_one() {
    let hills = hills();
    for (name, strategy) in everyone() {
        let (mut search, mut bytes) = (Search::new(&strategy, &hills), 100);
        while search.run(&Budget::new().memory(bytes)).unwrap().stop_reason().is_some() {
            bytes += bytes / 8;
        }
        let unbroken = strategy.solve(&hills).unwrap();
        assert_eq!(repeatable(search.report()), repeatable(unbroken), "{name}");
    }
}

#[test]
fn a_finished_search_does_no_more_work() {
    let hills = hills();
    for (name, strategy) in everyone() {
        let mut search = Search::new(strategy, &hills);
        let first = search.run(&Budget::new()).unwrap();
        assert_eq!(search.run(&cancelled()).unwrap(), first, "{name}");
        assert_eq!(search.events().count(), 0, "{name}");
    }
}

#[test]
fn events_add_up_to_the_counters_and_name_the_goal() {
    let hills = hills();
    for (name, strategy) in everyone() {
        let (report, events) = observed(Search::new(&strategy, &hills));
        audit::<Graph<i64>>(&name, &events, report.stats);
        assert!(events.iter().all(|event| event.h == hills.h[event.state.node]), "{name}");
        let goal = events.iter().rfind(|event| event.kind == EventKind::Goal).unwrap();
        // A bidirectional search names the node where its sides meet.
        assert!(Some(goal.g) == report.cost() || name == "bidirectional", "{name}");
    }
}

#[test]
fn running_and_stepping_can_alternate() {
    let hills = hills();
    for (name, strategy) in everyone() {
        let mut search = Search::new(&strategy, &hills);
        while search.run(&Budget::new().expansions(90)).unwrap().stop_reason().is_some() {
            assert!(search.events().take(20).all(|event| event.is_ok()));
        }
        let (mixed, unbroken) = (search.report(), strategy.solve(&hills).unwrap());
        hills.replay_to_goal(mixed.solution().unwrap());
        if name == PARALLEL {
            assert_eq!((mixed.cost(), mixed.optimal), (unbroken.cost(), true));
        } else {
            assert_eq!(repeatable(mixed), repeatable(unbroken), "{name}");
        }
    }
}

#[cfg(feature = "threads")]
#[test]
fn parallel_ida_star_is_optimal_and_repeats_on_any_number_of_threads() {
    for seed in 0..6 {
        let hills = Graph::terrain(6, |cell| 1 + ((cell + seed) * (cell + 3) % 5) as i64);
        for threads in [1, 2, 5] {
            let solve = || statewalk::IdaStar::new().threads(threads).solve(&hills).unwrap();
            let report = repeatable(solve());
            hills.replay_to_goal(report.solution().unwrap());
            assert_eq!((report.cost(), report.optimal), (cheapest(&hills, usize::MAX), true));
            assert_eq!(repeatable(solve()), report);
        }
    }
}

#[test]
fn pauses_do_not_decide_which_bound_is_blamed() {
    // On threads, the cost bound cuts P at once, and the depth bound cuts G after an expansion.
    let graph = Graph::lettered(&[("SG", 5_i64), ("PS", 5)]).estimating('P', 6).starting_at("SP");
    for (name, strategy) in everyone() {
        let search = || Search::new(&strategy, &graph).max_depth(0).max_cost(5);
        let mut paused = search();
        for expansions in [0, 1, 1, 1, 1, 1] {
            paused.run(&Budget::new().expansions(expansions)).unwrap();
        }
        let unbroken = search().run(&Budget::new()).unwrap();
        assert_eq!(repeatable(paused.report()), repeatable(unbroken), "{name}");
    }
}

#[test]
fn long_passes_with_no_cycle_check_are_the_same_observed_or_in_slices() {
    for seed in 0..4 {
        let mut hills = Graph::terrain(5, |cell| 2 + ((cell + seed) * cell % 3) as i64);
        (hills.shape, hills.has_undo) = (Shape::new().undo_suffices(), true);
        let optimum = cheapest(&hills, usize::MAX).unwrap();
        let bounds = [(99, 999), (7, 999), (8, optimum), (99, optimum - 1)];
        for (name, strategy) in everyone().into_iter().filter(|(name, _)| name.starts_with("id")) {
            for (steps, cost) in bounds {
                let search = || Search::new(&strategy, &hills).max_depth(steps).max_cost(cost);
                let unbroken = repeatable(search().run(&Budget::new()).unwrap());
                assert_eq!(unbroken.cost().is_some(), steps >= 8 && cost >= optimum, "{name}");
                assert!(!unbroken.optimal || unbroken.cost() == Some(optimum), "{name}");
                unbroken.solution().inspect(|path| hills.replay_to_goal(path));
                for slice in [1, 5, 37].map(|expansions| Budget::new().expansions(expansions)) {
                    let mut sliced = search();
                    while sliced.run(&slice).unwrap().stop_reason() == Some(StopReason::Expansions)
                    {
                    }
                    assert_eq!(repeatable(sliced.report()), unbroken, "{name}");
                }
                if name != PARALLEL {
                    assert_eq!(repeatable(observed(search()).0), unbroken, "{name}");
                }
            }
        }
    }
}

#[test]
fn settings_that_make_no_sense_are_errors() {
    let hills = hills();
    let is_refused = |mut search: Search<'_, Graph<i64>>| {
        matches!(search.run(&Budget::new()), Err(SearchError::Unsupported(_)))
    };
    assert!(is_refused(Search::new(Beam::new(0), &hills)));
    assert!(is_refused(Search::new(SmaStar::new(0), &hills)));
    assert!(is_refused(Search::new(WeightedAStar::new(f64::NAN), &hills)));
    assert!(is_refused(Search::new(Rbfs::new().cycles(Cycles::Table), &hills)));
    assert!(is_refused(Search::new(AStar::new(), &hills).max_cost(-1)));
    let mut begun = Search::new(AStar::new(), &hills);
    begun.run(&Budget::new().expansions(1)).unwrap();
    assert!(is_refused(begun.max_depth(3)));
}
