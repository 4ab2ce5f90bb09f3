//! Counting the cheapest paths and listing the loopless ones, against brute force.

use std::collections::BTreeSet;

use statewalk::{AllCheapest, Budget, CheapestPaths, Cost, FnProblem, LooplessPaths, PathsError};
use statewalk::{Search, SearchError, Shape, StopReason};

use crate::cases::{for_all, free_cases, tenths};
use crate::distances::failing::assert_failure_is_reported;
use crate::graph::Graph;
use crate::oracle::{Route, simple_paths};

fn assert_counted<C: Cost>(ticks: &Graph<i64>, price: fn(i64) -> C) {
    let (graph, all) = (ticks.priced(price), simple_paths(ticks));
    let cheapest: Vec<&Route> =
        all.iter().filter(|path| path.0 == all[0].0).map(|path| &path.1).collect();
    let paths = CheapestPaths::find(&graph, &Budget::new()).unwrap();
    assert_eq!(
        (paths.count(), paths.is_unique()),
        (Ok(cheapest.len() as u128), cheapest.len() == 1)
    );
    let in_ticks = |cost: C| (cost.to_f64() / price(1).to_f64()).round() as i64;
    assert_eq!(paths.cost().map(in_ticks), all.first().map(|path| path.0));

    let edges: BTreeSet<usize> = cheapest.iter().flat_map(|route| route.1.clone()).collect();
    let nodes =
        cheapest.iter().map(|route| route.0).chain(edges.iter().map(|&edge| ticks.edges[edge].1));
    let sorted = |mut list: Vec<usize>| {
        list.sort_unstable();
        list
    };
    assert_eq!(
        sorted(paths.states().map(|place| place.node).collect()),
        Vec::from_iter(BTreeSet::from_iter(nodes))
    );
    assert_eq!(sorted(paths.moves().map(|(_, edge, _)| edge).collect()), Vec::from_iter(edges));
}

#[test]
fn the_graph_of_cheapest_paths_matches_brute_force() {
    for_all(free_cases(), 2000, |case| {
        assert_counted(&case.graph, |ticks| ticks);
        assert_counted(&case.graph, tenths);
    });
}

fn assert_listed<C: Cost>(ticks: &Graph<i64>, price: fn(i64) -> C) {
    const MOST: usize = 25;
    let (graph, all) = (ticks.priced(price), simple_paths(ticks));
    let mut seen = BTreeSet::new();
    for (path, expected) in LooplessPaths::new(&graph, &Budget::new()).take(MOST).zip(0..) {
        let path = path.unwrap();
        graph.replay_to_goal(&path);
        let found = (all[expected].0, (path.start().node, path.actions));
        assert!(all.contains(&found) && seen.insert(found), "path {expected}");
    }
    assert_eq!(seen.len(), all.len().min(MOST));
}

#[test]
fn the_first_loopless_paths_match_brute_force() {
    for_all(free_cases(), 1000, |case| {
        assert_listed(&case.graph, |ticks| ticks);
        assert_listed(&case.graph, tenths);
    });
}

fn count_open_square(side: u8) -> Result<u128, PathsError> {
    let moves = |&(x, y): &(u8, u8)| {
        [(x + 1, y), (x, y + 1)]
            .into_iter()
            .filter(|&(x, y)| x.max(y) < side)
            .map(|cell| ((), cell, 1))
    };
    CheapestPaths::find(
        &FnProblem::new((0, 0), moves, |&cell| cell == (side - 1, side - 1)),
        &Budget::new(),
    )?
    .count()
}

#[test]
fn a_count_is_exact_or_an_overflow() {
    assert_eq!(count_open_square(31), Ok(118_264_581_564_861_424));
    assert_eq!(count_open_square(70), Err(PathsError::Overflow));
}

/// S reaches G directly, and through one node of a clique of free edges.
fn free_clique(size: usize) -> Graph<i64> {
    let clique = (1..=size)
        .flat_map(|from| (1..=size).filter(move |&to| to != from).map(move |to| (from, to, 0)));
    Graph::new(size + 2, clique.chain([(0, 1, 1), (0, size + 1, 1), (1, size + 1, 0)]).collect())
}

#[test]
fn listing_never_wanders_in_free_cycles() {
    let graph = free_clique(30);
    let mut search = Search::new(AllCheapest::new(), &graph);
    assert_eq!(search.solutions(&Budget::new().expansions(100)).count(), 2);
    assert_eq!(search.report().stop_reason(), None);
}

#[test]
fn a_tangle_of_free_cycles_has_no_count_but_is_known_not_to_be_unique() {
    assert_eq!(CheapestPaths::find(&free_clique(6), &Budget::new()).unwrap().count(), Ok(2));
    let mut graph = free_clique(14).edges;
    graph.push((2, 15, 0));
    let graph = Graph::new(16, graph);
    let paths = CheapestPaths::find(&graph, &Budget::new()).unwrap();
    assert_eq!(
        (paths.count(), paths.is_unique(), paths.cost()),
        (Err(PathsError::FreeCycles), false, Some(1))
    );
}

#[test]
fn a_spent_budget_is_an_error_and_the_last_item() {
    let (graph, budget) = (Graph::grid(6), Budget::new().expansions(15));
    let stopped = PathsError::Stopped(StopReason::Expansions);
    assert_eq!(CheapestPaths::find(&graph, &budget).err(), Some(stopped));
    let costs: Vec<_> =
        LooplessPaths::new(&graph, &budget).map(|path| path.map(|path| path.cost)).collect();
    assert_eq!(costs, [Ok(10), Err(stopped)]);
}

#[test]
fn a_wrong_heuristic_misleads_neither() {
    let wrong = Graph::lettered(&[("SA", 1_i64), ("AG", 1), ("SG", 9)])
        .estimating('S', 100)
        .estimating('A', 100);
    assert_eq!(CheapestPaths::find(&wrong, &Budget::new()).unwrap().cost(), Some(2));
    let refusal = LooplessPaths::new(&wrong, &Budget::new()).next().unwrap();
    assert!(matches!(refusal, Err(PathsError::Search(SearchError::BrokenContract(_)))));
    let declared = wrong.shaped(Shape::new().may_overestimate());
    assert!(
        LooplessPaths::new(&declared, &Budget::new()).map(|path| path.unwrap().cost).eq([2, 9])
    );
}

#[test]
fn a_problem_that_fails_ends_its_paths_with_that_error() {
    let methods = ["starts", "encode", "successors", "is_goal", "heuristic", "why_unsolvable"];
    let failed = PathsError::Search(SearchError::ProblemFailed);
    for graph in [Graph::grid(3), Graph::chain(3000), Graph::chain(3000).without_goals()] {
        assert_failure_is_reported(&graph, &methods, |graph| {
            let mut errors = Vec::new();
            for path in LooplessPaths::new(graph, &Budget::new()) {
                assert_eq!(path.is_err(), statewalk::Problem::has_failed(graph));
                errors.extend(path.err());
            }
            errors == [failed]
        });
    }
    assert_failure_is_reported(&Graph::grid(3), &methods, |graph| {
        CheapestPaths::find(graph, &Budget::new()).err() == Some(failed)
    });
}

#[test]
fn paths_whose_cost_overflows_come_as_an_error_after_the_rest() {
    let graph =
        Graph::lettered(&[("SG", 200_u8), ("SA", 200), ("AG", 200), ("SB", 1), ("BG", 254)]);
    let costs = LooplessPaths::new(&graph, &Budget::new()).map(|path| path.map(|path| path.cost));
    assert!(costs.eq([Ok(200), Ok(255), Err(SearchError::CostOverflow.into())]));
}

#[test]
fn listing_paths_keeps_to_a_memory_limit() {
    let endless = FnProblem::new(0_u64, |&n| [((), n + 1, 1_u32), ((), 2 * n, 3)], |_| false);
    let mut paths = LooplessPaths::new(&endless, &Budget::new().memory(1 << 20));
    assert_eq!(paths.next().unwrap().err(), Some(PathsError::Stopped(StopReason::Memory)));
    assert!(paths.next().is_none() && paths.stats().expanded > 1000);
}
