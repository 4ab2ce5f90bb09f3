//! Problems that keep their contracts, and that a shortcut in a strategy would break.

use std::cell::RefCell;
use std::sync::Mutex;
use std::time::Duration;

use statewalk::{Budget, CheapestPaths, NamedStrategy, Problem, Search, SearchError, Shape};
use statewalk::{CancelToken, EventOf, Reversible, SmaStar, StopReason, Strategy};

use crate::cases::{for_all, free_cases};
use crate::graph::{Graph, Place};
use crate::oracle::{cheapest, distances};
use crate::roster::{PARALLEL, everyone, observed, optimal_ones, repeatable};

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

/// A graph whose heuristic takes longer than the search waits between two looks at its token.
struct SlowEstimates {
    graph: Graph<i64>,
    /// The token to cancel, and the estimates left until then, which go on below 0.
    countdown: Mutex<(CancelToken, i64)>,
}

impl SlowEstimates {
    /// Two wide layers, with the cheapest path among the last.
    fn layers(shape: Shape) -> Self {
        const WIDTH: usize = 10;
        let edges = (1..=WIDTH).flat_map(|near| {
            let onward =
                (1..=WIDTH).map(move |far| (near, WIDTH + far, 3 * (WIDTH - far) as i64 + 1));
            onward.chain([(0, near, (WIDTH - near) as i64 + 1), (WIDTH + near, 2 * WIDTH + 1, 1)])
        });
        let mut graph = Graph::new(2 * WIDTH + 2, edges.collect()).shaped(shape);
        graph.h = distances(&graph, usize::MAX).into_iter().map(|h| Some(h? - h? / 3)).collect();
        Self { graph, countdown: Mutex::default() }
    }

    fn cancelled_after(&self, estimates: i64) -> Budget {
        let token = CancelToken::new();
        *self.countdown.lock().unwrap() = (token.clone(), estimates);
        Budget::new().cancel(&token)
    }

    fn estimates_since_cancel(&self) -> i64 {
        -self.countdown.lock().unwrap().1
    }
}

impl Problem for SlowEstimates {
    type State = Place;
    type Code = usize;
    type Action = usize;
    type Cost = i64;

    fn start(&self) -> Place {
        self.graph.start()
    }

    fn starts(&self) -> Vec<Place> {
        self.graph.starts()
    }

    fn encode(&self, place: &Place) -> usize {
        place.node
    }

    fn successors(&self, place: &Place, emit: impl FnMut(usize, Place, i64)) {
        self.graph.successors(place, emit);
    }

    fn is_goal(&self, place: &Place) -> bool {
        self.graph.is_goal(place)
    }

    fn heuristic(&self, place: &Place) -> Option<i64> {
        std::thread::sleep(Duration::from_micros(200));
        let (token, left) = &mut *self.countdown.lock().unwrap();
        *left -= 1;
        if *left == 0 {
            token.cancel();
        }
        self.graph.heuristic(place)
    }

    fn shape(&self) -> Shape {
        self.graph.shape
    }
}

impl Reversible for SlowEstimates {
    fn goals(&self) -> Vec<Place> {
        self.graph.goals()
    }

    fn predecessors(&self, place: &Place, emit: impl FnMut(Place, i64)) {
        self.graph.predecessors(place, emit);
    }
}

#[test]
fn a_cancel_is_noticed_between_slow_estimates_and_loses_nothing() {
    let [plain, reentrant, mut many_starts] =
        [Shape::new(), Shape::new().reentrant(), Shape::new()].map(SlowEstimates::layers);
    many_starts.graph.starts = (0..10).collect();
    // The start that is estimated first must not set the lower bound.
    many_starts.graph.h[0] = distances(&many_starts.graph, usize::MAX)[0];
    for problem in [plain, reentrant, many_starts] {
        let optimum = cheapest(&problem.graph, usize::MAX);
        for (name, strategy) in everyone() {
            let unbroken = repeatable(strategy.solve(&problem).unwrap());
            // Another thread's estimate may be under way, and a meeting's path is estimated whole.
            let allowed = match &*name {
                PARALLEL | "bidirectional" => 3,
                name if name.ends_with("threads") => 6,
                _ => 1,
            };
            for estimates in [1, 3] {
                let mut search = Search::new(&strategy, &problem);
                let last = loop {
                    let report = search.run(&problem.cancelled_after(estimates)).unwrap();
                    assert!(problem.estimates_since_cancel() <= allowed, "{name}");
                    assert!(report.lower_bound <= optimum, "{name}");
                    assert!(!report.optimal || report.cost() == optimum, "{name}");
                    if report.stop_reason() != Some(StopReason::Cancelled) {
                        break report;
                    }
                };
                assert_eq!(repeatable(last), unbroken, "{name}");
            }
        }
    }
}

#[test]
fn a_pause_between_estimates_changes_no_event() {
    let problem = SlowEstimates::layers(Shape::new());
    for (name, strategy) in everyone().into_iter().filter(|(name, _)| name != PARALLEL) {
        let (mut search, mut events) = (Search::new(&strategy, &problem), Vec::new());
        let mut record = |event: EventOf<SlowEstimates>| events.push(event);
        while search.report().stop_reason().is_some() {
            search.observe(&problem.cancelled_after(7), &mut record).unwrap();
        }
        assert_eq!(events, observed(Search::new(&strategy, &problem)).1, "{name}");
    }
}
