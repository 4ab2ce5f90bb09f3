//! The grounded task and its heuristics, held against the interpreter in every state.

use std::collections::{HashMap, HashSet};

use statewalk::problems::pddl::Heuristic::{
    self, Add, Ff, FfLandmarks, GoalCount, Landmarks, LmCut, LmCutScp, Max, Scp,
};
use statewalk::problems::pddl::{State, Strips, Task};
use statewalk::{AStar, Advice, Lazy, Novelty, Problem, Show, Strategy};

use super::interpreter::Facts;
use super::{EXAMPLES, Interpreter, ground, optimal_cost};

/// Returns the optimal cost, or `None` without a check if there are too many states.
pub fn check_every_state(domain: &str, problem: &str, most_states: usize) -> Option<f64> {
    let interpreter = Interpreter::new(domain, problem);
    let true_costs = interpreter.true_costs(most_states)?;
    let (pruned, is_strips) =
        (ground(domain, problem), !domain.contains("(when") && !domain.contains("(:derived"));
    check_grounding(&pruned, &interpreter, &true_costs, is_strips);

    // Unpruned, it has one state for each set of facts, and one move for each step that applies.
    let whole = Strips::new(&Task::new(domain, problem).unwrap()).unwrap();
    let states = check_grounding(&whole, &interpreter, &true_costs, is_strips);
    assert_eq!(states.values().collect::<HashSet<_>>().len(), true_costs.len());
    let steps = interpreter.all_steps();
    for (facts, state) in &states {
        let mut moves = Vec::new();
        whole.successors(state, |action, _, _| moves.push(whole.show_action(&action)));
        let mut applicable =
            Vec::from_iter(interpreter.moves(facts, &steps).into_iter().map(|it| it.0.clone()));
        moves.sort();
        applicable.sort();
        assert_eq!(moves, applicable, "at {facts:?}");
    }

    let optimum = true_costs[&interpreter.init];
    assert_eq!(optimal_cost(domain, problem).unwrap_or(f64::INFINITY), optimum);
    check_quick_searches(&pruned, &interpreter, optimum);
    Some(optimum)
}

fn check_quick_searches(task: &Strips, interpreter: &Interpreter, optimum: f64) {
    for task in [Ff, Landmarks, FfLandmarks].map(|chosen| task.guided_by(chosen)) {
        for strategy in
            [Lazy::new().advised(), Lazy::new().weight(2.0).advised(), Novelty::new().advised()]
        {
            let report = strategy.solve(&task).unwrap();
            assert_eq!(report.is_unsolvable(), optimum.is_infinite());
            let Some(plan) = report.solution() else { continue };
            let [long, short] = [plan.clone(), task.without_needless_actions(plan)].map(|plan| {
                let cost =
                    interpreter.replay(plan.actions.iter().map(|action| task.show_action(action)));
                assert_eq!(cost, f64::from(plan.cost) / task.cost_unit());
                assert!(task.is_goal(plan.end()) && plan.states.len() == plan.actions.len() + 1);
                cost
            });
            assert!(optimum <= short && short <= long);
        }
    }
}

/// Returns the task's state for each set of facts that its moves reach.
fn check_grounding(
    task: &Strips,
    interpreter: &Interpreter,
    true_costs: &HashMap<Facts, f64>,
    is_strips: bool,
) -> HashMap<Facts, State> {
    let shown = |cost: u32| f64::from(cost) / task.cost_unit();
    let guided = [Max, LmCut, Ff, Add, Scp, LmCutScp].map(|chosen| task.guided_by(chosen));
    let estimate =
        |task: &Strips, state: &State| task.heuristic(state).map_or(f64::INFINITY, shown);
    let (mut seen, mut open) = (HashMap::new(), vec![(task.start(), interpreter.init.clone())]);
    while let Some((state, facts)) = open.pop() {
        if let Some(known) = seen.insert(facts.clone(), state.clone()) {
            assert_eq!(known, state, "at {facts:?}");
            continue;
        }
        let [hmax, lmcut, ff, hadd, scp, both] =
            guided.each_ref().map(|task| estimate(task, &state));
        let truth = true_costs[&facts];
        assert!(hmax <= lmcut && lmcut <= truth, "{hmax} {lmcut} {truth} at {facts:?}");
        assert!((lmcut <= ff || !is_strips) && ff <= hadd, "{lmcut} {ff} {hadd} at {facts:?}");
        assert!(scp <= truth && both == scp.max(lmcut), "{scp} {both} {truth} at {facts:?}");
        assert_eq!(hmax.is_finite(), hadd.is_finite());
        let unmet = task.guided_by(GoalCount).heuristic(&state);
        assert_eq!([task.is_goal(&state), unmet == Some(0)], [interpreter.is_goal(&facts); 2]);

        // Whatever grounding left out, a cheapest plan can still go on from here.
        let mut best = if task.is_goal(&state) { 0.0 } else { f64::INFINITY };
        let mut helpful = Vec::new();
        guided[2].preferred(&state, |action| helpful.push(action));
        task.successors(&state, |action, next, cost| {
            helpful.retain(|it| *it != action);
            assert!(
                scp <= shown(cost) + estimate(&guided[4], &next),
                "scp is not consistent at {facts:?}"
            );
            let (after, true_cost) = interpreter.apply(&facts, &task.show_action(&action)).unwrap();
            assert_eq!(shown(cost), true_cost);
            best = best.min(true_cost + true_costs[&after]);
            open.push((next, after));
        });
        assert_eq!(best, truth, "at {facts:?}");
        assert!(helpful.is_empty() || !is_strips, "a helpful action does not apply at {facts:?}");
    }
    seen
}

#[test]
fn in_every_state_of_the_examples_the_heuristics_are_in_order() {
    let optima = EXAMPLES.map(|(domain, problem)| check_every_state(domain, problem, 5000));
    assert_eq!(optima, [Some(5.0), Some(11.0), Some(42.0), Some(4.0)]);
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

fn estimates(preparation: u32, pair: u32) -> [u32; 8] {
    let (domain, problem) = triangle(preparation, pair);
    let task = ground(&domain, problem);
    [Heuristic::None, GoalCount, Max, LmCut, Ff, Add, Landmarks, FfLandmarks]
        .map(|chosen| task.guided_by(chosen).heuristic(&task.start()).unwrap())
}

#[test]
fn each_heuristic_has_its_textbook_value_with_small_costs_and_large() {
    assert_eq!(estimates(10, 4), [0, 3, 14, 14, 18, 42, 4, 3]);
    assert_eq!(estimates(1000, 400_000), [0, 3, 401_000, 401_000, 801_000, 1_203_000, 4, 3]);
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
    let claims =
        [Heuristic::None, Max, LmCut, Scp, LmCutScp, GoalCount, Ff, Add, Landmarks, FfLandmarks]
            .map(|chosen| AStar::new().solve(&task.guided_by(chosen)).unwrap().optimal);
    assert_eq!(claims, [true, true, true, true, true, false, false, false, false, false]);
}

#[test]
fn pattern_databases_see_what_the_relaxation_cannot() {
    // Each lamp uses up the one match, so it must be fetched again and again.
    let domain = "(define (domain d) (:predicates (match) (lit ?lamp))
        (:action fetch :effect (match))
        (:action light :parameters (?lamp) :precondition (match) :effect (and (lit ?lamp) (not (match)))))";
    let task = ground(
        domain,
        "(define (problem p) (:objects a b c) (:goal (and (lit a) (lit b) (lit c))))",
    );
    let [lmcut, scp] =
        [LmCut, Scp].map(|chosen| task.guided_by(chosen).heuristic(&task.start()).unwrap());
    assert!(lmcut == 4 && (5..=6).contains(&scp), "{lmcut} {scp}");
}

#[test]
fn the_helpful_actions_are_the_first_steps_of_the_relaxed_plan() {
    let task = ground(super::HOUSE, super::GARDEN).guided_by(Ff);
    let mut helpful = Vec::new();
    task.preferred(&task.start(), |action| helpful.push(task.show_action(&action)));
    assert_eq!(helpful, ["(walk hall kitchen arch)"]);
}
