//! The grounded task and its heuristics, held against the interpreter in every state.

use std::collections::{HashMap, HashSet};

use statewalk::problems::pddl::Heuristic::{self, Add, Ff, GoalCount, LmCut, Max};
use statewalk::problems::pddl::{State, Strips, Task};
use statewalk::{AStar, Problem, Show, Strategy};

use super::interpreter::Facts;
use super::{EXAMPLES, Interpreter, ground, optimal_cost};

/// Returns the optimal cost, or `None` without a check if there are too many states.
pub fn check_every_state(domain: &str, problem: &str, most_states: usize) -> Option<f64> {
    let interpreter = Interpreter::new(domain, problem);
    let true_costs = interpreter.true_costs(most_states)?;
    check_grounding(&ground(domain, problem), &interpreter, &true_costs);

    // Unpruned, it has one state for each set of facts, and one move for each step that applies.
    let whole = Strips::new(&Task::new(domain, problem).unwrap()).unwrap();
    let states = check_grounding(&whole, &interpreter, &true_costs);
    assert_eq!(states.values().collect::<HashSet<_>>().len(), true_costs.len());
    let steps = interpreter.all_steps();
    for (facts, state) in &states {
        let mut moves = Vec::new();
        whole.successors(state, |action, _, _| moves.push(whole.show_action(&action)));
        let mut applicable = steps.clone();
        applicable.retain(|step| interpreter.apply(facts, step).is_some());
        moves.sort();
        applicable.sort();
        assert_eq!(moves, applicable, "at {facts:?}");
    }

    let optimum = true_costs[&interpreter.init];
    assert_eq!(optimal_cost(domain, problem).unwrap_or(f64::INFINITY), optimum);
    Some(optimum)
}

/// Returns the task's state for each set of facts that its moves reach.
fn check_grounding(
    task: &Strips,
    interpreter: &Interpreter,
    true_costs: &HashMap<Facts, f64>,
) -> HashMap<Facts, State> {
    let shown = |cost: u32| f64::from(cost) / task.cost_unit();
    let (mut seen, mut open) = (HashMap::new(), vec![(task.start(), interpreter.init.clone())]);
    while let Some((state, facts)) = open.pop() {
        if let Some(known) = seen.insert(facts.clone(), state.clone()) {
            assert_eq!(known, state, "at {facts:?}");
            continue;
        }
        let [hmax, lmcut, ff, hadd] = [Max, LmCut, Ff, Add]
            .map(|chosen| task.guided_by(chosen).heuristic(&state).map_or(f64::INFINITY, shown));
        let truth = true_costs[&facts];
        assert!(hmax <= lmcut && lmcut <= truth, "{hmax} {lmcut} {truth} at {facts:?}");
        assert!(lmcut <= ff && ff <= hadd, "{lmcut} {ff} {hadd} at {facts:?}");
        assert_eq!(hmax.is_finite(), hadd.is_finite());
        let unmet = task.guided_by(GoalCount).heuristic(&state);
        assert_eq!([task.is_goal(&state), unmet == Some(0)], [interpreter.is_goal(&facts); 2]);

        // Whatever grounding left out, a cheapest plan can still go on from here.
        let mut best = if task.is_goal(&state) { 0.0 } else { f64::INFINITY };
        task.successors(&state, |action, next, cost| {
            let (after, true_cost) = interpreter.apply(&facts, &task.show_action(&action)).unwrap();
            assert_eq!(shown(cost), true_cost);
            best = best.min(true_cost + true_costs[&after]);
            open.push((next, after));
        });
        assert_eq!(best, truth, "at {facts:?}");
    }
    seen
}

#[test]
fn in_every_state_of_the_examples_the_heuristics_are_in_order() {
    let optima = EXAMPLES.map(|(domain, problem)| check_every_state(domain, problem, 5000));
    assert_eq!(optima, [Some(5.0), Some(11.0), Some(42.0)]);
}

/// Three goals share one preparation, and each of three actions achieves two of them.
fn triangle(preparation: u32, pair: u32) -> (String, &'static str) {
    let action = |(a, b)| {
        format!(
            "(:action {a}{b} :precondition (ready) :effect (and ({a}) ({b}) (increase (total-cost) {pair})))"
        )
    };
    let domain = format!(
        "(define (domain triangle) (:predicates (ready) (a) (b) (c))
           (:action prepare :effect (and (ready) (increase (total-cost) {preparation}))) {})",
        [("a", "b"), ("b", "c"), ("a", "c")].map(action).join(" ")
    );
    (domain, "(define (problem p) (:goal (and (a) (b) (c))) (:metric minimize (total-cost)))")
}

fn estimates(preparation: u32, pair: u32) -> [u32; 6] {
    let (domain, problem) = triangle(preparation, pair);
    let task = ground(&domain, problem);
    [Heuristic::None, GoalCount, Max, LmCut, Ff, Add]
        .map(|chosen| task.guided_by(chosen).heuristic(&task.start()).unwrap())
}

#[test]
fn each_heuristic_has_its_textbook_value_with_small_costs_and_large() {
    assert_eq!(estimates(10, 4), [0, 3, 14, 14, 18, 42]);
    assert_eq!(estimates(1000, 400_000), [0, 3, 401_000, 401_000, 801_000, 1_203_000]);
}

#[test]
fn an_estimate_that_overflows_is_not_a_dead_end() {
    let (domain, problem) = triangle(2_000_000_000, 1);
    assert_eq!(optimal_cost(&domain, problem), Some(2_000_000_002.0));
    assert_eq!(estimates(2_000_000_000, 1)[5], u32::MAX - 1);
}

#[test]
fn only_admissible_heuristics_claim_an_optimum() {
    let task = ground(super::HOUSE, super::CELLAR);
    let claims = [Heuristic::None, Max, LmCut, GoalCount, Ff, Add]
        .map(|chosen| AStar::new().solve(&task.guided_by(chosen)).unwrap().optimal);
    assert_eq!(claims, [true, true, true, false, false, false]);
}
