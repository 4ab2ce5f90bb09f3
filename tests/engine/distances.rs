//! Distance tables, against Bellman-Ford and published counts, in each kind of storage.

#[path = "../support/failing.rs"]
pub mod failing;

use statewalk::{
    Budget, CancelToken, Cost, Distances, Problem, SearchError, Shape, StopReason, Tabulation,
};

use self::failing::assert_failure_is_reported;
use crate::cases::{for_all, free_cases, tenths};
use crate::graph::{Graph, Place};
use crate::oracle::distances;

#[allow(dead_code)]
#[path = "../../benches/space/cube.rs"]
mod cube;
#[path = "../../benches/space/pancakes.rs"]
mod pancakes;

/// Bellman-Ford from the starts, by turning the graph round.
fn from_starts(graph: &Graph<i64>) -> Vec<Option<i64>> {
    let turned = graph.edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
    let mut turned = Graph::new(graph.h.len(), turned);
    turned.goals.clone_from(&graph.starts);
    distances(&turned, usize::MAX)
}

/// Everything that a table says must be true, and a complete one must say everything.
fn assert_true<C: Cost>(ticks: &Graph<i64>, price: fn(i64) -> C, budget: &Budget) {
    let graph = ticks.priced(price);
    let in_ticks = |cost: C| (cost.to_f64() / price(1).to_f64()).round() as i64;
    for is_forward in [true, false] {
        let (table, truth) = match is_forward {
            true => (Distances::from_starts(&graph, budget).unwrap(), from_starts(ticks)),
            false => (Distances::to_goals(&graph, budget).unwrap(), distances(ticks, usize::MAX)),
        };
        let mut known = Vec::new();
        for (node, &truth) in truth.iter().enumerate() {
            let place = Place { node, mirrored: node % 2 == 1 };
            let (distance, estimate) =
                (table.get(&place).map(in_ticks), table.estimate(&place).map(in_ticks));
            assert!(distance == truth || distance.is_none() && !table.is_complete(), "node {node}");
            assert!(truth.is_none() || estimate.is_some() && estimate <= truth, "node {node}");
            assert!(estimate == truth || !table.is_complete(), "node {node}");
            assert_eq!(table.path(&place).map(|path| in_ticks(path.cost)), distance);
            if let Some(path) = table.path(&place) {
                if is_forward {
                    graph.replay(&path);
                    assert_eq!(path.end().node, node);
                } else {
                    graph.replay_steps(&path);
                    assert!(*path.start() == place && graph.is_goal(path.end()));
                }
            }
            known.extend(distance.map(|distance| (distance, node)));
        }
        let mut listed: Vec<_> =
            table.iter().map(|(place, cost)| (in_ticks(cost), place.node)).collect();
        known.sort_unstable();
        listed.sort_unstable();
        assert_eq!((&listed, table.len()), (&known, known.len() as u64));
        let counts = known
            .chunk_by(|one, other| one.0 == other.0)
            .map(|same| (same[0].0, same.len() as u64));
        assert!(
            table.histogram().into_iter().map(|(cost, count)| (in_ticks(cost), count)).eq(counts)
        );
    }
}

#[test]
fn every_distance_on_a_random_graph_is_bellman_ford_s() {
    for_all(free_cases(), 600, |case| {
        let mut graph = case.graph.clone();
        for has_state_of in [false, true] {
            graph.has_state_of = has_state_of;
            for budget in [Budget::new(), Budget::new().expansions(graph.edges.len() as u64 % 5)] {
                assert_true(&graph, |ticks| ticks, &budget);
                assert_true(&graph, tenths, &budget);
            }
        }
    });
}

/// Two rings that are joined at every tenth node, so that distances pass 255.
fn rings(nodes: usize) -> Graph<i64> {
    let ring =
        (0..nodes).map(|node| (node, node / (nodes / 2) * (nodes / 2) + (node + 1) % (nodes / 2)));
    let rungs = (0..nodes / 2).step_by(10).map(|node| (node, node + nodes / 2));
    let edges = ring.chain(rungs).flat_map(|(one, other)| [(one, other, 3), (other, one, 3)]);
    Graph::new(nodes, edges.collect()).shaped(Shape::new().equal_steps().undirected())
}

#[test]
fn bytes_are_widened_for_a_deep_space() {
    let mut graph = rings(1200);
    for (is_numbered, has_state_of) in [(false, false), (true, false), (true, true)] {
        (graph.is_numbered, graph.has_state_of) = (is_numbered, has_state_of);
        let table = Distances::from_starts(&graph, &Budget::new()).unwrap();
        let found = (0..1200).map(|node| table.get(&Place { node, mirrored: false }));
        assert!(found.eq(from_starts(&graph)) && table.histogram().len() > 256);
        assert_eq!(table.bytes() < 10_000, is_numbered);
    }
}

/// Pancakes that offer less: 0 nothing, 1 equal steps, 2 numbers too, 3 their states too, 4 everything.
struct Offering(u8);

const EIGHT: pancakes::Pancakes<8> = pancakes::Pancakes;

impl Problem for Offering {
    type State = u64;
    type Code = u64;
    type Action = u8;
    type Cost = u8;

    fn start(&self) -> u64 {
        EIGHT.start()
    }
    fn encode(&self, &stack: &u64) -> u64 {
        stack
    }
    fn successors(&self, stack: &u64, emit: impl FnMut(u8, u64, u8)) {
        EIGHT.successors(stack, emit);
    }
    fn is_goal(&self, _: &u64) -> bool {
        false
    }
    fn shape(&self) -> Shape {
        match self.0 {
            0 => Shape::new(),
            4 => EIGHT.shape(),
            _ => Shape::new().equal_steps(),
        }
    }
    fn number(&self, stack: &u64) -> Option<usize> {
        EIGHT.number(stack).filter(|_| self.0 >= 2)
    }
    fn numbers(&self) -> Option<usize> {
        EIGHT.numbers().filter(|_| self.0 >= 3)
    }
    fn state_of(&self, number: usize) -> Option<u64> {
        EIGHT.state_of(number)
    }
}

#[test]
fn each_kind_of_storage_gives_the_same_table_on_any_number_of_threads() {
    let hashed = Distances::from_starts(Offering(0), &Budget::new()).unwrap();
    assert_eq!(hashed.len(), (1..=8).product::<u64>());
    let mut expected: Vec<_> = hashed.iter().collect();
    expected.sort_unstable();
    let roomy = usize::MAX;
    for (level, threads, memory, most_bytes) in [
        (1, 2, roomy, roomy),
        (2, 1, roomy, 51_000),
        (3, 1, roomy, 41_000),
        (3, 3, roomy, 41_000),
        (4, 1, 20_000, 10_200),
        (4, 5, 20_000, 10_200),
    ] {
        let mut reported = 0;
        let tabulation = Tabulation::from_starts(Offering(level)).threads(threads);
        let table = tabulation
            .on_progress(|states| reported = states)
            .run(&Budget::new().memory(memory))
            .unwrap();
        let mut listed: Vec<_> = table.iter().collect();
        listed.sort_unstable();
        assert!(listed == expected && table.histogram() == hashed.histogram(), "level {level}");
        assert!(
            table.is_complete() && table.bytes() <= most_bytes && reported > 30_000,
            "level {level}"
        );
        for &(stack, flips) in expected.iter().step_by(4001) {
            let path = table.path(&stack).unwrap();
            assert_eq!(
                (table.get(&stack), path.actions.len(), *path.end()),
                (Some(flips), flips.into(), stack)
            );
        }
    }
}

#[test]
fn every_budget_leaves_each_kind_of_storage_partial_and_true() {
    let (whole, token) =
        (Distances::from_starts(Offering(3), &Budget::new()).unwrap(), CancelToken::new());
    token.cancel();
    let budgets = [
        (Budget::new().expansions(3000), StopReason::Expansions),
        (Budget::new().memory(9000), StopReason::Memory),
        (Budget::new().time(std::time::Duration::ZERO), StopReason::Time),
        (Budget::new().cancel(&token), StopReason::Cancelled),
        (Budget::new().expansions(3000).memory(20_000), StopReason::Expansions),
    ];
    for (index, (budget, reason)) in budgets.iter().enumerate() {
        for level in if index == 4 { 4..5 } else { 0..5 } {
            let table = Tabulation::from_starts(Offering(level)).threads(2).run(budget).unwrap();
            assert_eq!(
                (table.stop_reason(), table.is_complete()),
                (Some(*reason), false),
                "level {level}"
            );
            assert_eq!(table.iter().count() as u64, table.len());
            assert!(table.iter().all(|(stack, flips)| whole.get(&stack) == Some(flips)
                && table.get(&stack) == Some(flips)));
        }
    }
}

#[test]
fn an_array_that_barely_fits_does_not_cost_the_states_that_hashing_saw() {
    for level in 2..5 {
        let mut most_seen = 0;
        for memory in (5_000..60_000).step_by(500) {
            let table = Distances::from_starts(Offering(level), &Budget::new().memory(memory));
            let seen = table.unwrap().len();
            // Hashing gives way once it holds a quarter of the array's bytes.
            assert!(seen >= most_seen / 4, "level {level}: {seen} in {memory} bytes");
            most_seen = most_seen.max(seen);
        }
        assert!(most_seen > 100, "level {level}");
    }
}

#[test]
fn the_pocket_cube_has_its_published_counts() {
    let tables = cube::Tables::new();
    let table = Distances::from_starts(
        cube::Cube { tables: &tables, start: (0, 0), is_numbered: true },
        &Budget::new(),
    );
    let counts: Vec<u64> = table.unwrap().histogram().into_iter().map(|(_, count)| count).collect();
    assert_eq!(counts, [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]);
}

#[test]
fn faults_in_costs_are_errors() {
    let error = |edges: &[(&str, i8)], shape| {
        Distances::from_starts(Graph::lettered(edges).shaped(shape), &Budget::new()).err()
    };
    for shape in [Shape::new(), Shape::new().equal_steps()] {
        assert_eq!(error(&[("SA", 100), ("AG", 100)], shape), Some(SearchError::CostOverflow));
        assert_eq!(error(&[("SA", -1)], shape), Some(SearchError::InvalidCost));
    }
    let unequal = error(&[("SA", 1), ("AG", 2)], Shape::new().equal_steps());
    assert!(matches!(unequal, Some(SearchError::BrokenContract(_))));
}

#[test]
fn a_stray_number_or_none_sends_the_table_back_to_hashing() {
    struct Line(Option<usize>);
    impl Problem for Line {
        type State = u32;
        type Code = u32;
        type Action = ();
        type Cost = u32;

        fn start(&self) -> u32 {
            0
        }
        fn encode(&self, &n: &u32) -> u32 {
            n
        }
        fn successors(&self, &n: &u32, mut emit: impl FnMut((), u32, u32)) {
            emit((), 999.min(n + 1), 1);
        }
        fn is_goal(&self, _: &u32) -> bool {
            false
        }
        fn shape(&self) -> Shape {
            Shape::new().equal_steps()
        }
        fn number(&self, &n: &u32) -> Option<usize> {
            if n == 900 { self.0 } else { Some(n as usize) }
        }
    }
    for stray in [None, Some(usize::MAX), Some(1 << 40)] {
        let table = Distances::from_starts(Line(stray), &Budget::new()).unwrap();
        assert_eq!(
            (table.len(), table.get(&900), table.bytes() < 100_000),
            (1000, Some(900), true)
        );
    }
}

#[test]
fn the_hardest_stacks_of_nine_pancakes_are_as_published() {
    let budget = Budget::new().memory(200_000);
    let table = Tabulation::from_starts(pancakes::Pancakes::<9>).threads(2).run(&budget).unwrap();
    assert_eq!((table.len(), table.histogram().pop()), (362_880, Some((10, 5804))));
}

/// A line of 3,000 states, as each kind of table holds it.
pub fn long_lines() -> [(Graph<i64>, &'static [&'static str]); 4] {
    let line = |shape, is_numbered, has_state_of| {
        let mut line = Graph::chain(3000).shaped(shape);
        (line.is_numbered, line.has_state_of) = (is_numbered, has_state_of);
        line
    };
    let equal = Shape::new().equal_steps();
    [
        (line(Shape::new(), false, false), &["encode"]),
        (line(equal, false, false), &["encode"]),
        (line(equal, true, false), &["encode", "number"]),
        (line(equal, true, true), &["encode", "number", "state_of"]),
    ]
}

#[test]
fn a_problem_that_fails_gets_no_table() {
    let (budget, failed) = (Budget::new(), Some(SearchError::ProblemFailed));
    for (line, methods) in long_lines() {
        assert_failure_is_reported(&line, &[methods, &["starts", "successors"]].concat(), |it| {
            Distances::from_starts(it, &budget).err() == failed
        });
        assert_failure_is_reported(&line, &[methods, &["goals", "predecessors"]].concat(), |it| {
            Tabulation::to_goals(it).threads(2).run(&budget).err() == failed
        });
    }
}

#[test]
fn a_table_gives_no_answer_once_its_problem_has_failed() {
    for (line, _) in long_lines() {
        let whole = Distances::from_starts(&line, &Budget::new()).unwrap();
        let (far, distance) = whole.iter().max_by_key(|&(_, distance)| distance).unwrap();
        // The last call is the look-up's.
        assert_failure_is_reported(&line, &["encode"], |it| {
            let Ok(table) = Distances::from_starts(it, &Budget::new()) else { return true };
            let found = table.get(&far);
            if it.has_failed() {
                assert_eq!((table.estimate(&far), table.iter().count()), (Some(0), 0));
            }
            found != Some(distance)
        });
    }
}
