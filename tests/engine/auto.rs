//! What `Auto` chooses, and how it changes its mind. The random graphs test its answers.

use statewalk::{Auto, Budget, FnProblem, Problem, ReportOf, Search, Shape, Strategy, lab};

use crate::graph::Graph;
use crate::roster::{autos, repeatable};

fn strategies<P: Problem>(report: &ReportOf<P>) -> Vec<&'static str> {
    report.stages.iter().map(|stage| stage.strategy).collect()
}

#[test]
fn it_chooses_by_what_the_problem_offers() {
    let line = || Graph::lettered(&[("SA", 1), ("AG", 1)]);
    let (equal, guided) = (Shape::new().equal_steps(), || line().estimating('S', 2));
    for (graph, is_reversible, expected) in [
        (line(), false, "ucs"),
        (line().shaped(equal), false, "bfs"),
        (line().shaped(equal), true, "bidirectional"),
        (guided().shaped(equal), true, "astar"),
        (guided().shaped(equal.undo_suffices()), true, "ida-star"),
        (guided().shaped(Shape::new().undo_suffices()), false, "astar"),
    ] {
        let auto = if is_reversible { Auto::new().reversible() } else { Auto::new() };
        let report = auto.solve(&graph).unwrap();
        assert_eq!((strategies::<Graph<i32>>(&report), report.cost()), (vec![expected], Some(2)));
    }
}

#[test]
fn a_heuristic_that_may_overestimate_is_left_out() {
    let graph =
        Graph::lettered(&[("SA", 1), ("AG", 1), ("SG", 3)]).estimating('A', 9).estimating('S', 9);
    let graph = graph.shaped(Shape::new().may_overestimate());
    for (name, auto) in autos() {
        let report = auto.solve(&graph).unwrap();
        assert_eq!((report.cost(), report.optimal, report.caveat), (Some(2), true, None), "{name}");
        assert!(!report.stages[0].uses_heuristic, "{name}");
    }
}

#[test]
fn it_keeps_every_promise_of_a_strategy() {
    lab::check_strategy(Auto::new()).unwrap();
}

#[test]
fn it_goes_on_in_linear_memory_and_keeps_its_bound() {
    let moves = |&n: &u64| [0, 1].map(|bit| (bit, 2 * n + bit, 1_u32));
    let halves = |&n: &u64| (n > 1).then_some((n / 2, 1));
    let tree = FnProblem::new(1, moves, |&n| n == 50_000).with_predecessors([50_000], halves);
    let budget = Budget::new().memory(100_000);
    let unbroken = Search::new(Auto::new(), &tree).run(&budget).unwrap();
    assert_eq!((unbroken.cost(), unbroken.optimal), (Some(15), true));
    assert_eq!(unbroken.stages[1].to_string(), "ida-star once memory ran out");
    assert!(unbroken.stats.bytes <= 125_000, "{:?}", unbroken.stats);

    let (mut search, mut proved) = (Search::sendable(Auto::new(), &tree), Some(0));
    while search.report().stop_reason().is_some() {
        let bound = search.run(&budget.clone().expansions(97)).unwrap().lower_bound;
        assert!(proved <= bound && bound <= Some(15), "{proved:?}, then {bound:?}");
        proved = bound;
    }
    assert_eq!(repeatable(search.report()), repeatable(unbroken));

    #[cfg(feature = "threads")]
    for threads in [2, 5] {
        let report = Search::new(Auto::new().threads(threads), &tree).run(&budget).unwrap();
        assert_eq!((report.cost(), report.optimal, report.stages.len()), (Some(15), true, 2));
    }
}
