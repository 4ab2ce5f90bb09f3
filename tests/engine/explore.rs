//! Counting states by depth.

use statewalk::lab::{self, Limits};
use statewalk::{Budget, Shape, StopReason};

use crate::distances::failing::assert_failure_is_reported;
use crate::endless::Endless;
use crate::graph::{Graph, node};

#[test]
fn a_grid_is_counted_by_its_diagonals() {
    let seen = lab::explore(&Graph::grid(4), Budget::new()).unwrap();
    assert_eq!((seen.states, seen.stop_reason), (16, None));
    assert_eq!(seen.depths, [1, 2, 3, 4, 3, 2, 1]);
}

#[test]
fn goals_dead_ends_and_hopeless_starts_are_walked_through_and_counted_once() {
    let edges = [("SG", 1_i64), ("GA", 1), ("AB", 1), ("PB", 1), ("BC", 1)];
    let mut graph = Graph::lettered(&edges).starting_at("SPS").shaped(Shape::new().tree());
    (graph.h[node('B')], graph.hopeless) = (None, vec![node('P')]);
    assert_eq!(lab::explore(&graph, Budget::new()).unwrap().depths, [2, 2, 2]);
}

#[test]
fn steps_are_counted_even_where_their_costs_would_overflow() {
    let graph = Graph::lettered(&[("SA", 200_u8), ("AG", 100)]);
    assert_eq!(lab::explore(&graph, Budget::new()).unwrap().depths, [1, 1, 1]);
}

#[test]
fn a_depth_bound_stops_the_walk_only_if_states_lie_beyond_it() {
    let within = |steps| {
        let mut limits = Limits::from(Budget::new());
        limits.max_depth = Some(steps);
        let seen = lab::explore(&Graph::grid(3), limits).unwrap();
        (seen.depths, seen.stop_reason)
    };
    assert_eq!(within(0), (vec![1], Some(StopReason::DepthBound)));
    assert_eq!(within(3), (vec![1, 2, 3, 2], Some(StopReason::DepthBound)));
    assert_eq!(within(4), (vec![1, 2, 3, 2, 1], None));
}

#[test]
fn a_budget_leaves_the_last_depth_short() {
    let seen = lab::explore(&Endless::BUSH, Budget::new().expansions(6)).unwrap();
    assert_eq!((seen.depths, seen.stop_reason), (vec![1, 3, 9, 6], Some(StopReason::Expansions)));
}

#[test]
fn a_problem_that_fails_gets_no_count() {
    for (line, methods) in crate::distances::long_lines() {
        assert_failure_is_reported(&line, &[methods, &["starts", "successors"]].concat(), |it| {
            lab::explore(it, Budget::new()) == Err(statewalk::SearchError::ProblemFailed)
        });
    }
}
