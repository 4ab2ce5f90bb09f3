//! What quantifiers, conditional effects and derived predicates mean, and how large they may grow.

use statewalk::problems::pddl::{Heuristic, Strips, Task};
use statewalk::{AStar, CancelToken, Problem, Show, StopReason, Strategy};

use super::{SOLO, STAGE, edited, ground, numbered, optimal_cost};

fn cost_of(sections: &str, init: &str, goal: &str) -> Option<f64> {
    optimal_cost(
        &format!(
            "(define (domain d) (:types thing none) (:predicates (p) (q) (r) (d) (e)) {sections})"
        ),
        &format!("(define (problem x) (:objects a - thing) (:init {init}) (:goal {goal}))"),
    )
}

#[test]
fn every_condition_is_read_before_any_effect() {
    let swap = "(:action swap :effect (and (when (p) (and (not (p)) (q))) (when (q) (and (not (q)) (r)))))";
    assert_eq!(cost_of(swap, "(p)", "(r)"), Some(2.0));
}

#[test]
fn of_effects_that_conflict_the_one_that_adds_wins() {
    for effects in [
        "(when (q) (p)) (when (q) (not (p)))",
        "(when (q) (not (p))) (when (q) (p))",
        "(p) (when (q) (not (p)))",
        "(not (p)) (when (q) (p))",
    ] {
        let actions = format!(
            "(:action a :effect (and (r) {effects})) (:action b :precondition (r) :effect (not (q)))"
        );
        assert_eq!(cost_of(&actions, "(q)", "(and (r) (p))"), Some(1.0), "{effects}");
        assert_eq!(cost_of(&actions, "(q)", "(and (r) (q) (not (p)))"), None, "{effects}");
    }
}

#[test]
fn over_no_objects_forall_holds_and_exists_does_not() {
    assert_eq!(cost_of("", "", "(forall (?x - none) (p))"), Some(0.0));
    assert_eq!(cost_of("", "(p)", "(exists (?x - none) (p))"), None);
    assert_eq!(cost_of("(:action a :effect (forall (?x - none) (p)))", "", "(p)"), None);
}

#[test]
fn derived_facts_that_only_support_each_other_are_false() {
    let rules = "(:derived (d) (or (e) (p))) (:derived (e) (d)) (:action a :effect (not (p)))";
    assert_eq!(cost_of(rules, "(p)", "(e)"), Some(0.0));
    assert_eq!(cost_of(rules, "(p)", "(not (e))"), Some(1.0));
}

#[test]
fn a_state_shows_neither_derived_facts_nor_those_that_stand_for_formulas() {
    let task = ground(STAGE, SOLO);
    let plan = AStar::new().solve(&task).unwrap().solution().unwrap().clone();
    assert_eq!(task.show_state(plan.end()), "(closed s3) (closed s4)");
    let second = task.show_traced(&plan.states[2], &|| plan.actions[..2].to_vec());
    assert_eq!(second, "+(closed s2) +(closed s3)");
}

#[test]
fn a_goal_that_no_object_fits_is_unsolvable_before_any_search() {
    let goal = "(exists (?s - switch) (feeds ?s spot mains))";
    let task = ground(STAGE, &edited(SOLO, "(live spot)", goal));
    assert!(task.why_unsolvable(&task.start()).unwrap().ends_with("in the goal can never hold"));
}

fn lamps(count: usize, formula: &str) -> Task {
    let domain = format!(
        "(define (domain d) (:predicates (red ?x) (blue ?x) (done))
           (:action paint :effect (forall (?x) (and (red ?x) (blue ?x))))
           (:action finish :precondition {formula} :effect (done)))"
    );
    let objects = numbered(count, |n| format!("o{n}"));
    Task::new(&domain, &format!("(define (problem p) (:objects {objects}) (:goal (done)))"))
        .unwrap()
}

#[test]
fn a_formula_with_two_to_the_thousand_ways_to_hold_stays_small() {
    let task = lamps(1000, "(forall (?x) (or (red ?x) (blue ?x)))");
    let task = Strips::within(&task, &CancelToken::new(), 1 << 23).unwrap();
    assert_eq!(AStar::new().solve(&task.guided_by(Heuristic::Max)).unwrap().cost(), Some(2));
}

#[test]
fn one_that_cannot_stay_small_stops_at_the_limits() {
    let (all, cancel) = ("(?a ?b ?c ?d ?e ?f ?g ?h)", CancelToken::new());
    let any = "(or (red ?a) (blue ?b) (red ?c) (blue ?d) (red ?e) (blue ?f) (red ?g) (blue ?h))";
    let large = lamps(50, &format!("(forall {all} {any})"));
    cancel.cancel();
    assert_eq!(Strips::within(&large, &cancel, usize::MAX).unwrap_err(), StopReason::Cancelled);
    let plain = lamps(50, &format!("(exists {all} {})", any.replace("(or", "(and")));
    assert_eq!(
        Strips::within(&plain, &CancelToken::new(), 1 << 20).unwrap_err(),
        StopReason::Memory
    );
}
