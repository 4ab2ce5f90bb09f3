//! How often a heuristic is called, and what a run claims when it knows the heuristic to be wrong.

use std::cell::Cell;

use statewalk::{AStar, Budget, Caveat, EventKind, FnProblem, Problem};
use statewalk::{Search, SearchError, Shape, Strategy};

use crate::graph::Graph;
use crate::roster::{everyone, optimal_ones};

#[test]
fn astar_estimates_each_node_that_it_stores_once() {
    let (hills, calls) = (Graph::terrain(8, |cell| 1 + (cell * cell % 7) as i64), Cell::new(0));
    let counted = (&hills).with_heuristic(|place| {
        calls.set(calls.get() + 1);
        hills.h[place.node]
    });
    let stats = AStar::new().solve(&counted).unwrap().stats;
    let mut stored = 0;
    let tally = |event: statewalk::EventOf<Graph<i64>>| match event.kind {
        EventKind::Start | EventKind::Generate => stored += 1,
        EventKind::Duplicate => stored -= 1,
        _ => {}
    };
    Search::new(AStar::new(), &hills).observe(&Budget::new(), tally).unwrap();
    assert!(
        stats.evaluated == calls.get() && stats.evaluated == stored && stored < stats.generated
    );
}

#[test]
fn an_uninformed_strategy_can_do_without_the_heuristic() {
    let mut graph = Graph::grid(3);
    // Any call would be an error.
    graph.h.fill(Some(-1));
    for (name, strategy) in everyone() {
        let result = Search::new(&strategy, &graph).without_heuristic().run(&Budget::new());
        match strategy.guarantees().informed {
            true => assert!(matches!(result, Err(SearchError::Unsupported(_))), "{name}"),
            false => assert_eq!(
                result.map(|report| (report.cost().is_some(), report.stats.evaluated)),
                Ok((true, 0)),
                "{name}"
            ),
        }
    }
}

#[test]
fn a_solution_below_an_estimate_on_its_own_path_is_not_called_optimal() {
    let wrong = Graph::lettered(&[("SA", 1_i64), ("AG", 1), ("SG", 9)])
        .estimating('S', 100)
        .estimating('A', 100);
    for (name, strategy) in optimal_ones().filter(|(_, strategy)| strategy.guarantees().informed) {
        let report = strategy.solve(&wrong).unwrap();
        assert_eq!(
            (report.optimal, report.caveat, report.lower_bound),
            (false, Some(Caveat::Overestimates), Some(0)),
            "{name}"
        );
    }
}

#[test]
fn a_heuristic_that_may_overestimate_proves_nothing_unless_it_is_unused_or_replaced() {
    let graph = Graph::grid(3).shaped(Shape::new().may_overestimate());
    for (name, strategy) in optimal_ones() {
        let (report, informed) = (strategy.solve(&graph).unwrap(), strategy.guarantees().informed);
        assert_eq!(
            (report.optimal, report.caveat),
            (!informed, informed.then_some(Caveat::MayOverestimate)),
            "{name}"
        );
    }
    assert!(AStar::new().solve(&(&graph).with_heuristic(|_| Some(0))).unwrap().optimal);
}

#[test]
fn a_swapped_or_added_heuristic_can_be_declared_to_overestimate() {
    // The estimate at 1 hides the cheaper path, and nothing on the dearer one gives it away.
    let steps = |&n: &u8| {
        [vec![('a', 1, 1), ('b', 2, 5)], vec![('c', 2, 1)], vec![]][usize::from(n)].clone()
    };
    let roads = FnProblem::new(0, steps, |&n| n == 2);
    let eager = |&n: &u8| Some(if n == 1 { 10_u32 } else { 0 });
    let swapped = roads.with_heuristic(eager).may_overestimate();
    let astar = AStar::new();
    for report in [
        astar.solve(&swapped),
        astar.solve(&Box::new(&swapped)),
        astar.solve(&swapped.with_max_heuristic(|_| Some(0))),
        astar.solve(&roads.with_max_heuristic(eager).may_overestimate()),
    ] {
        let report = report.unwrap();
        let claim = (report.cost(), report.optimal, report.caveat);
        assert_eq!(claim, (Some(5), false, Some(Caveat::MayOverestimate)));
    }
    let replaced = astar.solve(&swapped.with_heuristic(|_| Some(0))).unwrap();
    assert_eq!((replaced.cost(), replaced.optimal), (Some(2), true));
}
