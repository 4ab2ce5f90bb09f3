//! Each finding of the checker, on a problem broken in just that way.

use std::cell::Cell;

use statewalk::lab::{self, Check, Fault};
use statewalk::{Budget, Cost, Problem, Reversible, Shape, StopReason};

use crate::distances::failing::assert_failure_is_reported;
use crate::graph::{Graph, Place, letters, node};

/// The kind of each finding, with the letter of its state.
fn findings<C: Cost>(graph: &Graph<C>) -> Vec<(Fault, String)> {
    let check = lab::check_reversible(graph, &Budget::new());
    check.findings.iter().map(|found| (found.kind, letters([found.state.node]))).collect()
}

fn verdicts<S, A>(check: &Check<S, A>) -> [Option<bool>; 2] {
    [check.admissible, check.consistent]
}

#[test]
fn a_sound_problem_is_confirmed() {
    let check = lab::check_reversible(&Graph::grid(5), &Budget::new());
    assert!(check.is_confirmed());
    assert_eq!((check.states, verdicts(&check)), (25, [Some(true); 2]));
}

#[test]
fn informedness_is_the_mean_of_the_estimate_over_the_truth() {
    let rate = |graph: Graph<i64>| lab::check(&graph, &Budget::new()).informedness;
    assert_eq!(rate(Graph::grid(5)), Some(1.0));
    assert_eq!(rate(Graph::terrain(5, |_| 4)), Some(0.25));
    assert_eq!(rate(Graph::lettered(&[("SG", 1)])), Some(0.0));
    assert_eq!(rate(Graph::lettered(&[("SA", 1)])), None);
}

#[test]
fn an_overestimate_is_named_with_the_true_cost() {
    let graph = Graph::lettered(&[("SA", 1_i64), ("AG", 1), ("SG", 5)]).estimating('A', 10);
    let check = lab::check(&graph, &Budget::new());
    let found = &check.findings[0];
    assert_eq!((found.kind, found.state.node), (Fault::Overestimate, node('A')));
    assert_eq!((&found.path[..], &*found.detail), (&[0][..], "h is 10 against a true 1"));
    assert_eq!(verdicts(&check), [Some(false); 2]);
}

#[test]
fn the_overestimate_nearest_a_goal_is_the_example() {
    let graph = Graph::lettered(&[("SA", 1_i64), ("AB", 1), ("BG", 1)]);
    let graph = graph.estimating('S', 9).estimating('A', 9);
    assert_eq!(findings(&graph)[0], (Fault::Overestimate, "A".into()));
}

#[test]
fn an_inconsistency_leaves_a_heuristic_admissible() {
    let graph =
        Graph::lettered(&[("SA", 1_i64), ("SB", 4), ("AB", 1), ("BG", 5)]).estimating('A', 6);
    assert_eq!(findings(&graph), [(Fault::Inconsistency, "A".into())]);
    let check = lab::check(&graph, &Budget::new());
    assert_eq!(check.findings[0].other.map(|place: Place| place.node), Some(node('B')));
    assert_eq!(verdicts(&check), [Some(true), Some(false)]);
}

#[test]
fn an_estimate_at_a_goal_is_named() {
    let graph = Graph::lettered(&[("SG", 2_i64)]).estimating('G', 3);
    assert_eq!(findings(&graph), [(Fault::GoalEstimate, "G".into())]);
}

#[test]
fn a_false_dead_end_is_named_and_a_true_one_is_not() {
    let mut graph = Graph::lettered(&[("SB", 1_i64), ("SA", 1), ("AG", 1)]);
    graph.h[node('B')] = None;
    assert_eq!(findings(&graph), []);
    graph.h[node('A')] = None;
    assert_eq!(findings(&graph), [(Fault::FalseDeadEnd, "A".into())]);
    assert_eq!(lab::check(&graph, &Budget::new()).admissible, Some(false));
}

#[test]
fn a_false_reason_to_give_up_is_named() {
    let mut graph = Graph::lettered(&[("SG", 1_i64)]);
    graph.hopeless = vec![node('S')];
    assert_eq!(findings(&graph), [(Fault::FalseDeadEnd, "S".into())]);
    assert_eq!(lab::check(&graph, &Budget::new()).admissible, Some(true));
}

#[test]
fn bad_costs_are_named_and_leave_the_heuristic_in_doubt() {
    let at = |letter: &str| [(Fault::BadCost, letter.to_owned())];
    let negative = Graph::lettered(&[("SA", 1_i64), ("AG", -1)]);
    assert_eq!(findings(&negative), at("A"));
    assert_eq!(verdicts(&lab::check(&negative, &Budget::new())), [None; 2]);
    assert_eq!(findings(&Graph::lettered(&[("SA", -1.0), ("AG", 1.0)])), at("S"));
    assert_eq!(findings(&Graph::lettered(&[("SA", f64::NAN)])), at("S"));
    assert_eq!(findings(&Graph::lettered(&[("SA", 200_u8), ("AG", 100)])), at("A"));
    assert_eq!(findings(&Graph::lettered(&[("SG", 1.0)]).estimating('G', f64::NAN)), at("G"));
}

#[test]
fn unequal_steps_belie_a_promise_of_equal_ones() {
    let graph = Graph::lettered(&[("SA", 1_i64), ("AG", 2)]).shaped(Shape::new().equal_steps());
    assert_eq!(findings(&graph), [(Fault::FalseShape, "A".into())]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    CodeHidesTheGoal,
    CodeHidesMoves,
    SharedNumber,
    TooFewNumbers,
    WrongStateOfNumber,
    Fickle,
    SkipsAWantedMove,
    FalseUndo,
    MissingPredecessor,
    InventedPredecessor,
    MispricedPredecessor,
    UnlistedGoal,
    FalseGoal,
}

/// The numbers from 0 to 6, with a step up and a step down.
struct Ladder {
    flaw: Flaw,
    calls: Cell<u32>,
}

impl Problem for Ladder {
    type State = i8;
    type Code = i8;
    type Action = i8;
    type Cost = u32;

    fn start(&self) -> i8 {
        0
    }

    fn encode(&self, &rung: &i8) -> i8 {
        match (self.flaw, rung) {
            (Flaw::CodeHidesTheGoal, 6) => 5,
            (Flaw::CodeHidesMoves, 3) => 1,
            _ => rung,
        }
    }

    fn successors(&self, &rung: &i8, mut emit: impl FnMut(i8, i8, u32)) {
        let is_fickle = self.flaw == Flaw::Fickle && rung == 2;
        self.calls.set(self.calls.get() + u32::from(is_fickle));
        let steps = if is_fickle && self.calls.get().is_multiple_of(2) { [-1, 1] } else { [1, -1] };
        for step in steps.into_iter().filter(|step| (0..=6).contains(&(rung + step))) {
            emit(step, rung + step, 1);
        }
    }

    fn successors_where(
        &self,
        rung: &i8,
        is_wanted: impl Fn(&i8) -> bool,
        mut emit: impl FnMut(i8, i8, u32),
    ) {
        self.successors(rung, |step, next, cost| {
            if is_wanted(&step) && !(self.flaw == Flaw::SkipsAWantedMove && next == 4) {
                emit(step, next, cost);
            }
        });
    }

    fn is_goal(&self, &rung: &i8) -> bool {
        rung == 6
    }

    fn undoes(&self, last: &i8, next: &i8) -> bool {
        last + next == 0 || self.flaw == Flaw::FalseUndo && last + next == -2
    }

    fn number(&self, &code: &i8) -> Option<usize> {
        Some(if self.flaw == Flaw::SharedNumber { code % 4 } else { code } as usize)
    }

    fn numbers(&self) -> Option<usize> {
        match self.flaw {
            Flaw::TooFewNumbers => Some(5),
            Flaw::None | Flaw::WrongStateOfNumber => Some(7),
            _ => None,
        }
    }

    fn state_of(&self, number: usize) -> Option<i8> {
        Some(if self.flaw == Flaw::WrongStateOfNumber { number.min(2) } else { number } as i8)
    }
}

impl Reversible for Ladder {
    fn goals(&self) -> Vec<i8> {
        match self.flaw {
            Flaw::UnlistedGoal => vec![],
            Flaw::FalseGoal => vec![6, 4],
            _ => vec![6],
        }
    }

    fn predecessors(&self, &rung: &i8, mut emit: impl FnMut(i8, u32)) {
        match (self.flaw, rung) {
            (Flaw::MissingPredecessor, 3) => emit(4, 1),
            (Flaw::InventedPredecessor, 3) => [2, 4, 5].into_iter().for_each(|at| emit(at, 1)),
            (Flaw::MispricedPredecessor, 3) => [2, 4].into_iter().for_each(|at| emit(at, 2)),
            _ => self.successors(&rung, |_, earlier, cost| emit(earlier, cost)),
        }
    }
}

fn check_ladder(flaw: Flaw) -> Check<i8, i8> {
    lab::check_reversible(&Ladder { flaw, calls: Cell::new(0) }, &Budget::new())
}

#[test]
fn each_broken_contract_is_the_only_finding_and_has_its_smallest_example() {
    assert!(check_ladder(Flaw::None).is_confirmed());
    let expected = [
        (Flaw::CodeHidesTheGoal, Fault::CodeCollision, 5, Some(6)),
        (Flaw::CodeHidesMoves, Fault::CodeCollision, 1, Some(3)),
        (Flaw::SharedNumber, Fault::CodeCollision, 4, Some(0)),
        (Flaw::TooFewNumbers, Fault::CodeCollision, 5, None),
        (Flaw::WrongStateOfNumber, Fault::CodeCollision, 3, Some(2)),
        (Flaw::Fickle, Fault::UnstableSuccessors, 2, None),
        (Flaw::SkipsAWantedMove, Fault::UnstableSuccessors, 2, Some(3)),
        (Flaw::FalseUndo, Fault::FalseUndo, 2, Some(0)),
        (Flaw::MissingPredecessor, Fault::PredecessorMismatch, 2, Some(3)),
        (Flaw::InventedPredecessor, Fault::PredecessorMismatch, 3, Some(5)),
        (Flaw::MispricedPredecessor, Fault::PredecessorMismatch, 2, Some(3)),
        (Flaw::UnlistedGoal, Fault::PredecessorMismatch, 6, None),
        (Flaw::FalseGoal, Fault::PredecessorMismatch, 0, Some(4)),
    ];
    for (flaw, kind, state, other) in expected {
        let check = check_ladder(flaw);
        let found: Vec<_> = check.findings.iter().map(|it| (it.kind, it.state, it.other)).collect();
        assert_eq!(found, [(kind, state, other)], "{flaw:?}");
        assert_eq!(check.findings[0].path, vec![1; state as usize], "{flaw:?}");
    }
}

#[test]
fn a_heuristic_is_not_vouched_for_where_states_are_in_doubt() {
    for flaw in [Flaw::CodeHidesTheGoal, Flaw::Fickle] {
        assert_eq!(verdicts(&check_ladder(flaw)), [None; 2], "{flaw:?}");
    }
}

#[test]
fn a_partial_walk_confirms_nothing() {
    let budgets = [
        (Budget::new().expansions(10), StopReason::Expansions),
        (Budget::new().expansions(0), StopReason::Expansions),
        (Budget::new().memory(0), StopReason::Memory),
    ];
    for (budget, reason) in budgets {
        let check = lab::check(&Graph::grid(6), &budget);
        assert_eq!((check.stop_reason, verdicts(&check)), (Some(reason), [None; 2]));
        assert!(check.findings.is_empty() && !check.is_confirmed() && check.states < 36);
    }
}

#[test]
fn a_partial_walk_still_refutes_but_never_accuses_falsely() {
    let edges = [("SG", 9_i64), ("SA", 1), ("AB", 1), ("BC", 1), ("CG", 1)];
    let check =
        |h| lab::check(&Graph::lettered(&edges).estimating('S', h), &Budget::new().expansions(2));
    // The true cost is 4, by a path that the walk has not seen.
    assert_eq!(check(5).admissible, None);
    assert_eq!(check(10).admissible, Some(false));
    assert_eq!(check(10).findings[0].detail, "h is 10 against a true cost of at most 9");
}

#[test]
fn a_move_with_no_way_back_belies_a_promise_of_undirected_ones() {
    let graph = |back| {
        Graph::lettered(&[("SA", 1_i64), ("AS", 1), ("AG", 2), ("GA", back)])
            .shaped(Shape::new().undirected())
    };
    assert_eq!(findings(&graph(2)), []);
    assert_eq!(findings(&graph(3)), [(Fault::FalseShape, "A".into())]);
}

#[test]
fn a_problem_that_fails_has_that_finding_alone_and_no_verdict() {
    let methods = "starts encode successors is_goal heuristic why_unsolvable number state_of goals predecessors";
    let [.., (line, _)] = crate::distances::long_lines();
    assert_failure_is_reported(&line, &Vec::from_iter(methods.split(' ')), |line| {
        let check = lab::check_reversible(line, &Budget::new());
        if !check.is_confirmed() {
            let kinds = Vec::from_iter(check.findings.iter().map(|it| it.kind.to_string()));
            assert_eq!(kinds, ["problem-failed"]);
            assert_eq!((check.states, check.stop_reason), (0, Some(StopReason::Failed)));
            assert_eq!(
                (check.admissible, check.consistent, check.informedness),
                (None, None, None)
            );
        }
        !check.is_confirmed()
    });
}
