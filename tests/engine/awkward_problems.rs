//! Problems that keep their contracts, and that a shortcut in a strategy would break.

use std::cell::RefCell;

use statewalk::{Budget, CheapestPaths, NamedStrategy, Problem, Search, SearchError, Shape};
use statewalk::{SmaStar, StopReason, Strategy};

use crate::cases::{for_all, free_cases};
use crate::graph::Graph;
use crate::oracle::cheapest;
use crate::roster::{everyone, optimal_ones};

/// A chain of 150 states, whose `successors` reuses a buffer and has a large local array.
struct Chain(RefCell<Vec<u32>>);

impl Problem for Chain {
    type State = u32;
    type Code = u32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn encode(&self, &link: &u32) -> u32 {
        link
    }

    fn successors(&self, &link: &u32, mut emit: impl FnMut((), u32, u32)) {
        let (mut buffer, mut scratch) = (self.0.borrow_mut(), [0_u8; 32 << 10]);
        buffer.clear();
        buffer.push(link + 1);
        std::hint::black_box(&mut scratch);
        buffer.iter().for_each(|&next| emit((), next, 1));
        std::hint::black_box(&mut scratch);
    }

    fn is_goal(&self, &link: &u32) -> bool {
        link == 150
    }

    fn shape(&self) -> Shape {
        Shape::new().tree()
    }
}

#[test]
fn no_strategy_reenters_successors_or_stacks_up_its_frames() {
    let solve_with_each = || {
        for strategy in NamedStrategy::all().filter(|strategy| !strategy.needs_reversible()) {
            assert_eq!(
                strategy.solve(&Chain(RefCell::default())).unwrap().cost(),
                Some(150),
                "{strategy}"
            );
        }
    };
    std::thread::Builder::new()
        .stack_size(512 << 10)
        .spawn(solve_with_each)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn a_bound_on_cost_cuts_a_sum_that_would_overflow() {
    let graph = Graph::lettered(&[("SA", 1), ("AB", i64::MAX), ("SG", 5)]);
    for (name, strategy) in everyone() {
        let report = Search::new(strategy, &graph).max_cost(10).run(&Budget::new());
        assert_eq!(report.unwrap().cost(), Some(5), "{name}");
    }
}

/// Each step costs 25 a tick, so a path of more than 10 ticks overflows.
#[test]
fn a_dearer_path_that_overflows_hides_no_optimum() {
    for_all(free_cases(), 400, |case| {
        let mut ticks = case.graph.clone();
        ticks.h.iter_mut().flatten().for_each(|h| *h = 10.min(*h));
        let (graph, optimum) =
            (ticks.priced(|ticks| 25 * ticks as u8), cheapest(&ticks, usize::MAX));
        let fitting = optimum.and_then(|ticks| u8::try_from(25 * ticks).ok());
        for (name, strategy) in optimal_ones() {
            match strategy.solve(&graph) {
                Ok(report) if optimum.is_none() => assert!(report.is_unsolvable(), "{name}"),
                Ok(report) => {
                    assert_eq!((report.cost(), report.optimal), (fitting, true), "{name}")
                }
                Err(error) => {
                    assert_eq!((error, fitting), (SearchError::CostOverflow, None), "{name}")
                }
            }
        }
        if fitting.is_some() {
            let count = CheapestPaths::find(&ticks, &Budget::new()).unwrap().count();
            assert_eq!(CheapestPaths::find(&graph, &Budget::new()).unwrap().count(), count);
        }
    });
}

/// Quadratic work in the number of successors would take minutes.
#[test]
fn sma_star_searches_a_star_of_200_000_arcs() {
    let star = Graph::new(200_002, (1..=200_000).map(|leaf| (0, leaf, 1_i64)).collect());
    let report =
        Search::new(SmaStar::new(100_000), &star).run(&Budget::new().expansions(150_000)).unwrap();
    assert_eq!(report.stop_reason(), Some(StopReason::Expansions));
}

#[test]
fn a_short_search_among_large_numbers_holds_little() {
    let mut far = Graph::new(400_000, vec![(399_998, 399_999, 1_i64)]);
    (far.starts, far.is_numbered) = (vec![399_998], true);
    for (name, strategy) in everyone() {
        let report = strategy.solve(&far).unwrap();
        assert!(report.cost() == Some(1) && report.stats.bytes < 100_000, "{name}");
    }
}
