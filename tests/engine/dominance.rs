//! Dominance against true distances, with partial orders, ties and free moves.

use statewalk::lab::{self, Fault, Trace};
use statewalk::{
    AStar, AllCheapest, AnytimeBeam, Budget, EventKind, FnProblem, Problem, Random, Search,
};
use statewalk::{Shape, Strategy, UniformCost, WithDominance, count_paths};

use crate::cases::{bounded_cases, for_all, free_cases};
use crate::graph::{Graph, Place, node};
use crate::oracle::{cheapest, distances};
use crate::roster::{audit, autos, everyone, is_optimal, named, observed, repeatable};

const ANY: usize = usize::MAX;

type Key = Box<dyn Fn(&Place) -> usize + Send + Sync>;
type Dominates = Box<dyn Fn(&Place, &Place) -> bool + Send + Sync>;
type Pruned = WithDominance<Graph<i64>, (Key, Dominates)>;

/// Claims that are true by distance: all of them, or a random part that is neither reflexive nor transitive.
fn pruned(graph: &Graph<i64>, seed: u64) -> Pruned {
    let (truth, mut random, nodes) = (distances(graph, ANY), Random::new(seed), graph.h.len());
    let is_claimed = Vec::from_iter((0..nodes * nodes).map(|_| seed == 0 || random.below(3) > 0));
    let distance = move |place: &Place| truth[place.node].unwrap_or(i64::MAX);
    let dominates = move |a: &Place, b: &Place| {
        distance(a) <= distance(b) && is_claimed[a.node * nodes + b.node]
    };
    let key = move |place: &Place| place.node % (1 + seed as usize / 2);
    WithDominance::new(graph.clone(), Box::new(key) as Key, Box::new(dominates) as Dominates)
}

/// Layers joined at random, with many ties. No move costs less than `least`.
fn layers(seed: u64, depth: usize, width: usize, least: i64) -> Graph<i64> {
    let mut random = Random::new(seed);
    let mut edge = |index: usize| {
        let from = index / 3;
        (from, (from / width + 1) * width + random.below(width), least + random.below(5) as i64 / 2)
    };
    let edges = (0..3 * width * depth).map(&mut edge).collect();
    let mut graph = Graph::new(width * (depth + 1), edges).shaped(Shape::new().layered());
    graph.goals = (0..width).step_by(3).map(|place| width * depth + place).collect();
    graph
}

fn assert_optimal(graph: &Graph<i64>, seed: u64) -> u64 {
    let (problem, optimum, mut dominated) = (pruned(graph, seed), cheapest(graph, ANY), 0);
    let names = [
        "astar",
        "ucs",
        "weighted-astar:1",
        "anytime-astar",
        "anytime-beam",
        "branch-and-bound",
        "beam",
    ];
    for (name, strategy) in names.map(named).into_iter().chain(autos().into_iter().take(1)) {
        let (report, events) = observed(Search::new(&strategy, &problem));
        audit::<Pruned>(&name, &events, report.stats);
        report.solution().inspect(|path| graph.replay_to_goal(path));
        assert_eq!(report.is_unsolvable(), optimum.is_none(), "{name}, seed {seed}");
        if name != "beam" {
            assert_eq!(
                (report.cost(), report.optimal),
                (optimum, optimum.is_some()),
                "{name}, seed {seed}"
            );
        }
        for event in events.iter().filter(|event| event.kind == EventKind::Dominated) {
            let winner = events.iter().find(|it| Some(it.id) == event.beaten_by).unwrap();
            assert!(winner.g <= event.g && winner.state.node != event.state.node, "{name}");
        }
        dominated += report.stats.dominated;
    }
    dominated
}

#[test]
fn optimal_stays_a_proof_under_any_true_claim() {
    let dominated = std::cell::Cell::new(0);
    for_all(free_cases(), 500, |case| {
        (0..4).for_each(|seed| dominated.set(dominated.get() + assert_optimal(&case.graph, seed)));
    });
    assert!(dominated.get() > 1000, "{dominated:?}");
}

#[test]
fn ties_in_layers_lose_no_solution() {
    let dominated: u64 =
        (0..300).map(|seed| assert_optimal(&layers(seed, 5, 4, 0), seed % 4)).sum();
    assert!(dominated > 1000, "{dominated}");
}

#[test]
fn bounds_on_depth_and_cost_hold_under_every_strategy() {
    for_all(bounded_cases(), 150, |case| {
        let problem = pruned(&case.graph, 0);
        let within = cheapest(&case.graph, case.max_depth.unwrap_or(ANY));
        let within = within.filter(|&cost| case.max_cost.is_none_or(|most| cost <= most));
        for (name, strategy) in everyone().into_iter().filter(|it| is_optimal(&it.1)) {
            let search =
                Search::new(&strategy, &problem).max_depth(case.max_depth.unwrap_or(ANY) as u64);
            let report =
                search.max_cost(case.max_cost.unwrap_or(i64::MAX)).run(&Budget::new()).unwrap();
            assert_eq!(report.cost(), within, "{name}");
        }
    });
}

#[test]
fn a_state_does_not_drop_the_child_that_it_needs() {
    let graph = Graph::lettered(&[("SA", 0), ("AB", 0), ("BS", 0), ("BG", 1)]);
    assert_optimal(&graph, 0);
}

#[test]
fn counting_and_listing_see_every_path() {
    let graph = Graph::lettered(&[("SA", 1), ("SB", 1), ("AG", 1), ("BG", 1)]);
    let problem = pruned(&graph, 0);
    assert_eq!(AStar::new().solve(&problem).unwrap().stats.dominated, 1);
    assert_eq!(count_paths(&problem, &Budget::new()), Ok(Some((2, 2))));
    assert_eq!(Search::new(AllCheapest::new(), &problem).solutions(&Budget::new()).count(), 2);
}

#[test]
fn the_checker_finds_the_false_claim_nearest_a_goal_and_no_true_one() {
    let graph = Graph::lettered(&[("SA", 1), ("AB", 1), ("BG", 1), ("SD", 1)]);
    assert!(lab::check(&pruned(&graph, 0), &Budget::new()).is_confirmed());
    let by_letter =
        WithDominance::new(&graph, |place| place.node == node('G'), |a, b| a.node <= b.node);
    let finding = &lab::check(&by_letter, &Budget::new()).findings[0];
    let pair = (finding.state.node, finding.other.unwrap().node);
    assert_eq!((finding.kind, pair), (Fault::FalseDominance, (node('A'), node('B'))));
    assert!(
        finding.detail.ends_with("a goal at cost 2, and the other a goal at cost 1"),
        "{finding:?}"
    );
}

#[test]
fn a_trace_names_what_beat_a_node() {
    let moves = |&(step, coins): &(u8, u8)| {
        [("keep", (step + 1, coins), 1), ("spend", (step + 1, coins - 1), 2)]
    };
    let walk = FnProblem::new((0, 9), moves, |state| state.0 == 2);
    let walk = WithDominance::new(walk, |state| state.0, |state, other| state.1 >= other.1);
    let text = Trace::record(UniformCost::new(), &walk, Budget::new()).unwrap().text();
    assert!(text.contains("[dominated: (1, 8) (2), by (1, 9) (1)]"), "{text}");
}

#[test]
fn a_long_beam_forgets_and_is_the_same_paused_and_on_threads() {
    for (seed, shape) in [(1, Shape::new().layered()), (2, Shape::new())] {
        let graph = layers(seed, 200, 300, 1).shaped(shape);
        let truth = distances(&graph, 300);
        let key = |place: &Place| place.node / 4;
        let far = |place: &Place| truth[place.node].unwrap_or(i64::MAX);
        let guided = (&graph).with_heuristic(|place| truth[place.node].map(|it| it / 2));
        assert_repeats(&guided, truth[0]);
        assert_repeats(&WithDominance::new(&guided, key, |a, b| far(a) <= far(b)), truth[0]);
        let [beam, astar] =
            [AnytimeBeam::new().solve(&graph), AStar::new().solve(&graph)].map(Result::unwrap);
        graph.replay_to_goal(beam.solution().unwrap());
        assert!(
            !shape.is_layered || 3 * beam.stats.bytes < astar.stats.bytes,
            "{:?}",
            [beam.stats, astar.stats]
        );
    }
}

fn assert_repeats<P>(problem: &P, optimum: Option<i64>)
where
    P: Problem<State = Place, Code = usize, Action = usize, Cost = i64> + Sync,
{
    let unbroken = repeatable(AnytimeBeam::new().solve(problem).unwrap());
    assert_eq!((unbroken.cost(), unbroken.optimal), (optimum, true));
    assert!(unbroken.improvements.is_sorted_by(|earlier, later| earlier.1 > later.1));
    assert_eq!(unbroken.improvements.last().map(|last| last.1), optimum);
    let (mut search, mut proved) = (Search::new(AnytimeBeam::new(), problem), Some(0));
    while search.report().stop_reason().is_some() {
        let bound = search.run(&Budget::new().expansions(997)).unwrap().lower_bound;
        assert!(proved <= bound && bound <= optimum, "{proved:?}, then {bound:?}");
        proved = bound;
    }
    assert_eq!(repeatable(search.report()), unbroken);
    #[cfg(feature = "threads")]
    for threads in [2, 5] {
        assert_eq!(
            repeatable(AnytimeBeam::new().threads(threads).solve(problem).unwrap()),
            unbroken
        );
        let [one, more] =
            [1, threads].map(|it| repeatable(AStar::new().threads(it).solve(problem).unwrap()));
        assert_eq!(one, more);
    }
}

#[test]
fn a_narrow_beam_does_not_wander_for_ever() {
    let line = FnProblem::new(0_i64, |&n| [('>', n + 1, 1_u32), ('<', n - 1, 1)], |&n| n == -3000);
    let report = AnytimeBeam::new().solve(&line).unwrap();
    assert_eq!((report.cost(), report.optimal), (Some(3000), true));
}
