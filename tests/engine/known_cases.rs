//! Small cases that other search libraries have got wrong.

use statewalk::{
    AStar, AllCheapest, Budget, Cost, Cycles, Dfs, EventKind, NamedStrategy, Outcome, Search,
    SearchError, Shape, StopReason, Strategy,
};

use crate::endless::Endless;
use crate::graph::{Graph, letters, node};
use crate::roster::{everyone, is_optimal, named, observed, optimal_ones};

fn expansions(strategy: impl Strategy<Graph<i64>>, graph: &Graph<i64>) -> String {
    let (_, events) = observed(Search::new(strategy, graph));
    let expanded = events.iter().filter(|event| event.kind == EventKind::Expand);
    letters(expanded.map(|event| event.state.node))
}

/// Every strategy finds a real path, the optimal ones find this one, and no other claims to have.
#[track_caller]
fn assert_cheapest(graph: &Graph<i64>, cost: i64, route: &str) {
    for (name, strategy) in everyone() {
        let watched = observed(Search::new(&strategy, graph)).0;
        for report in [strategy.solve(graph).unwrap(), watched] {
            let Outcome::Solved(path) = &report.outcome else { panic!("{name}: {report:?}") };
            graph.replay_to_goal(path);
            assert!(report.optimal || !is_optimal(&strategy), "{name}");
            if report.optimal {
                let visited = letters(path.states.iter().map(|place| place.node));
                assert_eq!((path.cost, visited.as_str()), (cost, route), "{name}");
            }
        }
    }
}

#[test]
fn an_inconsistent_heuristic_makes_astar_reopen() {
    let edges = [("SA", 1), ("SB", 4), ("AB", 1), ("BG", 5), ("AS", 0)];
    for edges in [&edges[..4], &edges] {
        for shape in [Shape::new(), Shape::new().rare_duplicates()] {
            let graph = Graph::lettered(edges).estimating('A', 6).shaped(shape);
            assert_cheapest(&graph, 7, "SABG");
            assert_eq!(expansions(AStar::new(), &graph), "SBAB");
            assert_eq!(AStar::new().solve(&graph).unwrap().stats.reopened, 1);
        }
    }
}

#[test]
fn a_cheaper_path_replaces_a_queued_one() {
    let graph = Graph::lettered(&[("SA", 7), ("SB", 1), ("BA", 2), ("AG", 1), ("SG", 6)]);
    assert_cheapest(&graph, 4, "SBAG");
}

#[test]
fn uniform_cost_is_not_misled_by_an_overestimate() {
    let graph = Graph::lettered(&[("SA", 1_i64), ("AG", 1), ("SG", 5)]).estimating('A', 10);
    assert_eq!(named("ucs").1.solve(&graph).unwrap().cost(), Some(2));
    assert_eq!(named("astar").1.solve(&graph).unwrap().cost(), Some(5));
}

#[test]
fn uninformed_strategies_ignore_a_false_dead_end() {
    let mut graph = Graph::lettered(&[("SA", 1_i64), ("AG", 1)]);
    graph.h[node('A')] = None;
    for (name, strategy) in everyone() {
        let expected = (!strategy.guarantees().informed).then_some(2);
        // The backward side of a bidirectional search has no heuristic.
        if name != "bidirectional" {
            assert_eq!(strategy.solve(&graph).unwrap().cost(), expected, "{name}");
        }
    }
}

#[test]
fn the_cost_leaves_out_an_estimate_at_the_goal() {
    let graph = Graph::lettered(&[("SG", 2_i64)]).estimating('G', 3);
    for (name, strategy) in everyone() {
        let report = strategy.solve(&graph).unwrap();
        assert_eq!(report.cost(), Some(2), "{name}");
        assert!(report.lower_bound <= Some(2), "{name}");
    }
}

#[test]
fn free_cycles_end_every_search_and_add_no_path() {
    let graph = Graph::lettered(&[("SA", 0), ("AS", 0), ("AB", 2), ("BB", 0), ("BG", 1)]);
    assert_cheapest(&graph, 3, "SABG");
    assert_eq!(Search::new(AllCheapest::new(), &graph).solutions(&Budget::new()).count(), 1);
}

#[test]
fn a_cycle_that_reaches_no_goal_is_unsolvable() {
    let graph = Graph::lettered(&[("SA", 1_i64), ("AS", 1), ("GG", 1)]);
    for (name, strategy) in everyone() {
        let report = strategy.solve(&graph).unwrap();
        assert!(report.is_unsolvable() && !report.optimal, "{name}");
    }
}

#[test]
fn a_successor_dropped_as_a_cycle_is_no_cut() {
    for shape in [Shape::new(), Shape::new().rare_duplicates()] {
        let graph = Graph::lettered(&[("SA", 1_i64), ("AS", 1), ("GG", 1)]).shaped(shape);
        for (name, strategy) in everyone() {
            let mut search = Search::new(strategy, &graph).max_depth(1).max_cost(1);
            assert!(search.run(&Budget::new()).unwrap().is_unsolvable(), "{name}");
        }
    }
}

#[test]
fn a_deep_chain_is_solved_and_dropped_on_a_small_stack() {
    const STEPS: usize = 300_000;
    let solve_all = || {
        let graph = Graph::chain(STEPS);
        // Iterative deepening would take 300,000 passes. It shares its loop with IDA*.
        let quick = everyone().into_iter().filter(|(name, _)| name != "iddfs");
        for (name, strategy) in quick {
            let strategy =
                if name.starts_with("sma") { named("sma-star:300001").1 } else { strategy };
            let report = strategy.solve(&graph).unwrap();
            assert_eq!(report.cost(), Some(STEPS as i64), "{name}");
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(solve_all).unwrap().join().unwrap();
}

#[test]
fn dfs_expands_in_the_order_emitted() {
    let graph = Graph::lettered(&[("SA", 1), ("SC", 1), ("AC", 1), ("AB", 1), ("CD", 1)]);
    assert_eq!(expansions(Dfs::new(), &graph), "SACDB");
    assert_eq!(expansions(Dfs::new().cycles(Cycles::Path), &graph), "SACDBCD");
}

#[test]
fn a_cost_never_wraps_around() {
    let graph = Graph::lettered(&[("SA", 200_u8), ("AG", 100), ("SG", 250)]);
    let only_too_dear = Graph::lettered(&[("SA", 200_u8), ("AG", 100)]).estimating('A', 100);
    for (name, strategy) in everyone() {
        assert_eq!(strategy.solve(&graph).map(|report| report.cost()), Ok(Some(250)), "{name}");
        assert_eq!(strategy.solve(&only_too_dear), Err(SearchError::CostOverflow), "{name}");
    }
}

#[test]
fn the_greatest_cost_is_a_cost_like_any_other() {
    let graph = Graph::lettered(&[("SA", 200_u8), ("AG", 55)]).estimating('S', 255);
    for (name, strategy) in everyone() {
        assert_eq!(strategy.solve(&graph).unwrap().cost(), Some(255), "{name}");
    }
}

#[test]
fn costs_too_large_for_a_float_to_tell_apart_are_ordered_exactly() {
    const HUGE: i64 = 1 << 60;
    let graph = Graph::lettered(&[("SA", 1), ("SG", HUGE + 2), ("AB", HUGE), ("BG", 0)]);
    assert_cheapest(&graph, HUGE + 1, "SABG");
    let graph = Graph::lettered(&[("SB", HUGE + 1), ("SG", HUGE + 2), ("BG", 0)]);
    let report = named("weighted-astar:1").1.solve(&graph).unwrap();
    assert!(!report.optimal || report.cost() == Some(HUGE + 1));
    assert!(report.lower_bound <= Some(HUGE + 1));
}

#[track_caller]
fn assert_fails<C: Cost>(graph: &Graph<C>, error: SearchError) {
    for (name, strategy) in everyone() {
        let mut search = Search::new(strategy, graph);
        assert_eq!(search.run(&Budget::new()), Err(error), "{name}");
        assert_eq!(search.run(&Budget::new()), Err(error), "{name} forgets its error");
        assert!(!search.report().is_unsolvable() && !search.report().optimal, "{name}");
    }
}

#[test]
fn a_negative_or_nan_step_is_an_error() {
    assert_fails(&Graph::lettered(&[("SA", -1_i64), ("AG", 1)]), SearchError::InvalidCost);
    assert_fails(&Graph::lettered(&[("SA", -1.0), ("AG", 1.0)]), SearchError::InvalidCost);
    assert_fails(&Graph::lettered(&[("SA", f64::NAN)]), SearchError::InvalidCost);
    assert_fails(&Graph::lettered(&[("SG", f64::INFINITY)]), SearchError::CostOverflow);
}

#[test]
fn a_negative_or_nan_estimate_is_an_error() {
    for (letter, h) in [('S', f64::NAN), ('A', f64::NAN), ('A', -1.0)] {
        let graph = Graph::lettered(&[("SA", 1.0), ("AG", 1.0)]).estimating(letter, h);
        assert_fails(&graph, SearchError::InvalidHeuristic);
    }
}

#[test]
fn a_search_that_failed_claims_nothing() {
    let graph = Graph::lettered(&[("SG", 5_i64), ("SA", 6), ("SB", 1), ("BC", 4), ("BG", -1)]);
    let graph = graph.estimating('B', 3);
    for (name, strategy) in optimal_ones() {
        let mut search = Search::new(strategy, &graph);
        assert_eq!(search.run(&Budget::new()), Err(SearchError::InvalidCost), "{name}");
        assert!(!search.report().optimal, "{name}");
    }
}

#[test]
fn a_start_that_is_a_goal_needs_no_expansion() {
    let graph = Graph::lettered(&[("GA", 1_i64), ("AG", 1)]).starting_at("G");
    for (name, strategy) in everyone() {
        let report = Search::new(strategy, &graph).run(&Budget::new().expansions(0)).unwrap();
        let Outcome::Solved(path) = &report.outcome else { panic!("{name}: {report:?}") };
        assert_eq!((path.cost, path.actions.len(), report.optimal), (0, 0, true), "{name}");
    }
}

#[test]
fn a_bound_of_zero_means_zero() {
    let graph = Graph::lettered(&[("SG", 1_i64)]);
    for (name, strategy) in everyone() {
        let search = || Search::new(&strategy, &graph);
        let run = |mut search: Search<'_, _>| search.run(&Budget::new()).unwrap();
        assert_eq!(run(search().max_cost(0)).stop_reason(), Some(StopReason::CostBound), "{name}");
        assert_eq!(
            run(search().max_depth(0)).stop_reason(),
            Some(StopReason::DepthBound),
            "{name}"
        );
        assert_eq!(run(search().max_cost(1).max_depth(1)).cost(), Some(1), "{name}");
    }
}

#[test]
fn only_a_bound_that_cuts_nothing_proves_unsolvable() {
    let graph = Graph::lettered(&[("SA", 1_i64)]);
    for (name, strategy) in everyone() {
        let run = |graph, cost| Search::new(&strategy, graph).max_cost(cost).run(&Budget::new());
        assert!(run(&graph, 9).unwrap().is_unsolvable(), "{name}");
        assert_eq!(run(&graph, 0).unwrap().stop_reason(), Some(StopReason::CostBound), "{name}");
    }
}

#[test]
fn no_start_or_no_goal_is_unsolvable() {
    let graph = Graph::lettered(&[("SG", 1_i64)]);
    for (name, strategy) in everyone() {
        for graph in [graph.clone().starting_at(""), graph.clone().without_goals()] {
            assert!(strategy.solve(&graph).unwrap().is_unsolvable(), "{name}");
        }
    }
}

#[test]
fn a_known_reason_is_given_without_search_only_if_it_covers_every_start() {
    let mut graph = Graph::lettered(&[("PA", 1_i64), ("QG", 1)]);
    graph.hopeless = vec![node('P')];
    for (name, strategy) in everyone() {
        let report = strategy.solve(&graph.clone().starting_at("P")).unwrap();
        let Outcome::Unsolvable { proof, .. } = &report.outcome else { panic!("{name}") };
        assert_eq!(proof, "it is walled in", "{name}");
        assert_eq!(report.stats.expanded, 0, "{name}");
        assert_eq!(strategy.solve(&graph.clone().starting_at("PQ")).unwrap().cost(), Some(1));
    }
}

#[test]
fn an_endless_space_stops_after_exactly_the_expansions_allowed() {
    for space in [Endless::LINE, Endless::BUSH] {
        for (name, strategy) in everyone() {
            let report = Search::new(strategy, &space).run(&Budget::new().expansions(500)).unwrap();
            assert_eq!(report.stop_reason(), Some(StopReason::Expansions), "{name}");
            assert_eq!(report.stats.expanded, 500, "{name}");
        }
    }
}

#[test]
fn a_stopped_search_gives_the_path_to_its_least_estimate() {
    let line = Graph::chain(50);
    for (name, strategy) in everyone() {
        let report = Search::new(&strategy, &line).run(&Budget::new().expansions(10)).unwrap();
        let Outcome::Stopped { closest: Some(path), best: None, .. } = &report.outcome else {
            panic!("{name}: {report:?}")
        };
        line.replay(path);
        // Iterative deepening spends 1 + 2 + 3 + 4 expansions on its first four passes.
        assert_eq!(path.end().node, if name == "iddfs" { 3 } else { 10 }, "{name}");
        if strategy.guarantees().informed {
            assert_eq!(report.lower_bound, Some(50), "{name}");
        }
    }
}

#[test]
fn the_cheaper_of_two_parallel_edges_is_the_one_named() {
    let graph = Graph::lettered(&[("SG", 9), ("SG", 2)]);
    assert_cheapest(&graph, 2, "SG");
    for (name, strategy) in optimal_ones() {
        assert_eq!(strategy.solve(&graph).unwrap().solution().unwrap().actions, [1], "{name}");
    }
}

#[test]
fn the_best_of_several_starts_is_chosen() {
    let graph = Graph::lettered(&[("PG", 8), ("QA", 1), ("AG", 2)]).starting_at("PQ");
    assert_cheapest(&graph, 3, "QAG");
}

#[test]
fn ties_go_to_the_deeper_node() {
    let grid = Graph::grid(20);
    for (name, strategy) in everyone() {
        if strategy.guarantees().informed && !["beam:1000", "bidirectional"].contains(&&*name) {
            // The last two expand a node once for each child that they evaluate.
            let is_serial_and_ordered =
                !["ida-star", "lazy", "novelty"].iter().any(|it| name.starts_with(it));
            let report = Search::new(strategy, &grid).run(&Budget::new()).unwrap();
            assert_eq!(report.cost(), Some(38), "{name}");
            assert!(report.stats.expanded == 38 || !is_serial_and_ordered, "{name}: {report:?}");
        }
    }
    assert_eq!(named("ida-star").1.solve(&grid).unwrap().stats.expanded, 38);
}

#[test]
fn a_three_by_three_grid_has_six_cheapest_paths() {
    let grid = Graph::grid(3);
    let mut search = Search::new(AllCheapest::new(), &grid);
    let found: Vec<_> = search.solutions(&Budget::new()).map(Result::unwrap).collect();
    let routes: std::collections::HashSet<_> =
        found.iter().map(|it| &it.solution.actions).collect();
    assert_eq!((found.len(), routes.len()), (6, 6));
    assert!(found.iter().all(|found| found.optimal && found.solution.cost == 4));
}

#[test]
fn cheapest_paths_are_listed_lazily() {
    // There are 35 billion of them.
    let grid = Graph::grid(20);
    let mut search = Search::new(AllCheapest::new(), &grid);
    assert_eq!(search.solutions(&Budget::new().expansions(2000)).take(100).count(), 100);
}

#[test]
fn the_first_meeting_of_two_sides_need_not_be_the_best() {
    assert_cheapest(&Graph::lettered(&[("SM", 4), ("MG", 4), ("SG", 7)]), 7, "SG");
    let three_hops = [("SM", 4), ("MG", 4), ("SA", 3), ("AB", 1), ("BG", 3)];
    assert_cheapest(&Graph::lettered(&three_hops), 7, "SABG");
}

#[test]
fn every_name_and_alias_parses_back_to_its_strategy() {
    assert_eq!(NamedStrategy::all().count(), 17);
    for strategy in NamedStrategy::all() {
        assert_eq!(strategy.to_string().parse(), Ok(strategy));
        for name in strategy.names() {
            assert_eq!(name.parse(), Ok(strategy));
        }
    }
    for wrong in ["", "a-star", "bfs:2", "beam:0", "weighted-astar:0.5", "weighted-astar:nan"] {
        assert!(wrong.parse::<NamedStrategy>().is_err(), "{wrong}");
    }
}
