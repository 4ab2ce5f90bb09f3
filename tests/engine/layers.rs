//! Counting by layers, against the list of all paths.

use statewalk::lab::{self, Fault};
use statewalk::{Budget, PathsError, Random, Shape, StopReason, count_paths};

use crate::graph::Graph;
use crate::oracle::simple_paths;

/// Each edge leads from one layer of `width` nodes to the next.
fn layered(layers: usize, width: usize, edges: usize, random: &mut Random) -> Graph<i64> {
    let mut edge = |layer: usize| {
        let [from, to] = [layer, layer + 1].map(|layer| layer * width + random.below(width));
        (from, to, random.below(3) as i64)
    };
    let edges = (0..edges).map(|index| edge(index % (layers - 1))).collect();
    Graph::new(layers * width, edges).shaped(Shape::new().layered())
}

#[test]
fn counts_are_those_of_brute_force() {
    let mut solvable = 0;
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let mut graph = layered(5, 3, 10 + random.below(20), &mut random);
        graph.starts = (0..1 + random.below(3)).map(|_| random.below(3)).collect();
        graph.goals = (0..1 + random.below(3)).map(|_| 2 + random.below(13)).collect();
        let paths = simple_paths(&graph);
        let cheapest =
            |cost: i64| (cost, paths.iter().filter(|path| path.0 == cost).count() as u128);
        let expected = paths.first().map(|path| cheapest(path.0));
        solvable += usize::from(expected.is_some());
        assert_eq!(count_paths(&graph, &Budget::new()), Ok(expected), "{graph:?}");
        assert!(lab::check(&graph, &Budget::new()).findings.is_empty(), "{graph:?}");
        assert_eq!(count_paths(&graph.shaped(Shape::new()), &Budget::new()), Ok(expected));
    }
    assert!((300..600).contains(&solvable), "{solvable}");
}

#[test]
fn only_two_layers_are_held() {
    let doubled = |steps: usize| {
        let edges = (0..2 * steps).map(|edge| (edge / 2, edge / 2 + 1, 1)).collect();
        Graph::new(steps + 1, edges).shaped(Shape::new().layered())
    };
    assert_eq!(count_paths(&doubled(127), &Budget::new()), Ok(Some((127, 1 << 127))));
    assert_eq!(count_paths(&doubled(128), &Budget::new()), Err(PathsError::Overflow));

    let (long, budget) =
        (layered(400, 50, 200_000, &mut Random::new(0)), Budget::new().memory(50_000));
    let whole = long.clone().shaped(Shape::new());
    assert_eq!(count_paths(&whole, &budget), Err(PathsError::Stopped(StopReason::Memory)));
    assert_eq!(count_paths(&long, &budget), count_paths(&whole, &Budget::new()));
    for (budget, reason) in [
        (Budget::new().memory(100), StopReason::Memory),
        (budget.expansions(99), StopReason::Expansions),
    ] {
        assert_eq!(count_paths(&long, &budget), Err(PathsError::Stopped(reason)));
    }
}

#[test]
fn a_false_promise_of_layers_is_found_and_changes_no_count() {
    let graph = Graph::lettered(&[("SA", 1), ("AB", 1), ("SB", 2), ("BA", 1), ("BG", 1)]);
    let graph = graph.shaped(Shape::new().layered());
    assert_eq!(lab::check(&graph, &Budget::new()).findings[0].kind, Fault::FalseShape);
    assert_eq!(count_paths(&graph, &Budget::new()), Ok(Some((3, 2))));
}
