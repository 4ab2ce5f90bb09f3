//! What the files mean.

use statewalk::problems::pddl::{Heuristic, Strips, Task};
use statewalk::{AStar, CancelToken, Problem, Show, StopReason, Strategy};

use super::{CELLAR, COURIER, GARDEN, HOUSE, MORNING, edited, ground, numbered, optimal_cost};

fn notes(domain: &str, problem: &str) -> String {
    ground(domain, problem).notes().collect()
}

fn cost(domain: &str, problem: &str) -> Option<u32> {
    AStar::new().solve(&ground(domain, problem)).unwrap().cost()
}

#[test]
fn files_as_people_save_them_give_the_same_plan() {
    let forms: [fn(&str) -> String; 9] = [
        |text| text.to_uppercase(),
        |text| format!("\u{feff}{}\u{1a}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| text.replace(' ', "\t"),
        |text| text.replace(' ', "\u{a0}"),
        |text| text.replace('\n', " ; (unbalanced é\n\n"),
        |text| text.replace(" ?", "?").replace(" - ", " -").replace(") (", ")("),
        |text| text.replace('(', "( ").replace(')', " )"),
        |text| format!("(in-package \"PDDL\")\n{text}"),
    ];
    for (number, form) in forms.iter().enumerate() {
        assert_eq!(cost(&form(HOUSE), &form(CELLAR)), Some(11), "form {number}");
        assert_eq!(cost(&form(COURIER), MORNING), Some(42), "form {number}");
    }
}

#[test]
fn what_a_file_uses_counts_and_not_what_it_requires() {
    let declared = "(:requirements :strips :typing :negative-preconditions)";
    for requirements in
        ["", "(:requirements :strips)", "(:requirements :adl :fluents :durative-actions)"]
    {
        assert_eq!(optimal_cost(&edited(HOUSE, declared, requirements), GARDEN), Some(5.0));
    }
    assert_eq!(optimal_cost(&edited(COURIER, "(total-cost) - number", ""), MORNING), Some(42.0));
}

#[test]
fn a_domain_may_name_an_object_that_only_the_problem_declares() {
    let domain = edited(COURIER, "(:constants depot - place)", "");
    let problem = edited(MORNING, "market farm - place", "depot market farm - place");
    assert_eq!([optimal_cost(&domain, &problem), optimal_cost(COURIER, &problem)], [Some(42.0); 2]);
}

#[test]
fn a_predicate_may_have_the_name_of_an_unsupported_word() {
    assert_eq!(
        cost(&HOUSE.replace("(fits", "(assign"), &GARDEN.replace("(fits", "(assign")),
        Some(5)
    );
}

#[test]
fn without_a_metric_each_action_costs_one_and_a_note_says_so() {
    let problem = edited(MORNING, "(:metric minimize (total-cost))", "");
    assert_eq!(optimal_cost(COURIER, &problem), Some(10.0));
    assert!(notes(COURIER, &problem).contains("each action costs 1"));
    assert_eq!(notes(COURIER, MORNING), "");
}

#[test]
fn with_a_metric_an_action_that_does_not_increase_the_cost_is_free() {
    let problem = edited(GARDEN, "(:goal", "(:metric minimize (total-cost)) (:goal");
    assert_eq!(optimal_cost(HOUSE, &problem), Some(0.0));
    assert!(notes(HOUSE, &problem).contains("each is free"));
}

#[test]
fn decimal_costs_are_exact() {
    let problem = edited(MORNING, "depot market) 4)", "depot market) 3.125)");
    assert_eq!(optimal_cost(COURIER, &problem), Some(41.125));
    assert_eq!(ground(COURIER, &MORNING.replace(") 4)", ") 4.0)")).cost_unit(), 1.0);
}

#[test]
fn an_action_whose_cost_has_no_value_never_applies_and_a_note_says_so() {
    let problem = edited(MORNING, "(= (driving-time depot farm) 12)", "");
    assert_eq!(optimal_cost(COURIER, &problem), Some(48.0));
    let note =
        "`(driving-time depot farm)` has no value, so `(drive white depot farm)` never applies";
    assert!(notes(COURIER, &problem).starts_with(note));
}

#[test]
fn object_is_a_type_like_any_other_once_it_has_a_supertype() {
    let can_mark = |parameter: &str, object: &str| {
        let domain = format!(
            "(define (domain d) (:types robot object - thing place) (:predicates (marked ?x))
               (:action mark :parameters ({parameter}) :effect (marked ?x)))"
        );
        let objects = "cup - object arm - robot hall - place untyped";
        cost(
            &domain,
            &format!("(define (problem p) (:objects {objects}) (:goal (marked {object})))"),
        )
        .is_some()
    };
    let marked =
        |parameter| ["cup", "untyped", "arm", "hall"].map(|object| can_mark(parameter, object));
    assert_eq!(marked("?x - thing"), [true, true, true, false]);
    assert_eq!(marked("?x - object"), [true, true, false, false]);
    assert_eq!(marked("?x"), [true; 4]);
}

#[test]
fn actions_of_one_name_all_apply_and_a_note_says_so() {
    let domain = edited(HOUSE, "(:action drop", "(:action take");
    assert_eq!(optimal_cost(&domain, CELLAR), Some(11.0));
    assert!(notes(&domain, CELLAR).contains("several actions are named `take`"));
}

#[test]
fn a_function_with_no_arguments_needs_no_brackets() {
    let domain = "(define (domain d) (:predicates (p)) (:functions (total-cost) (fee) - number)
        (:action a :effect (and (p) (increase (total-cost) (fee)))))";
    let problem = "(define (problem x) (:init (= (fee) 3) (= (total-cost) 0)) (:goal (p))
        (:metric minimize (total-cost)))";
    let bare = |text: &str| text.replace("(fee)", "fee").replace("(total-cost)", "total-cost");
    assert_eq!(optimal_cost(domain, problem), Some(3.0));
    assert_eq!([cost(&bare(domain), problem), cost(domain, &bare(problem))], [Some(3); 2]);
}

#[test]
fn a_total_cost_that_begins_above_zero_is_left_out_and_a_note_says_so() {
    let problem = edited(MORNING, "(total-cost) 0)", "(total-cost) 7)");
    assert_eq!(optimal_cost(COURIER, &problem), Some(42.0));
    assert!(notes(COURIER, &problem).contains("begins at 7"));
}

#[test]
fn deletes_apply_before_adds() {
    let domain =
        "(define (domain d) (:predicates (p) (q)) (:action a :effect (and (p) (not (p)) (q))))";
    let problem = |goal| format!("(define (problem x) (:init (p)) (:goal (and (q) {goal})))");
    assert_eq!(optimal_cost(domain, &problem("(p)")), Some(1.0));
    assert_eq!(optimal_cost(domain, &problem("(not (p))")), None);
}

#[test]
fn a_goal_that_can_never_hold_is_named_before_any_search() {
    for (goal, reason) in [
        ("(fits brass arch)", "the goal (fits brass arch) can never hold"),
        ("(locked arch)", "the goal (locked arch) can never hold"),
        (
            "(not (joins arch hall kitchen))",
            "the goal (not (joins arch hall kitchen)) can never hold",
        ),
        ("(= hall garden)", "the goal (= hall garden) can never hold"),
        (
            "(and (robot-in hall) (robot-in garden))",
            "the goals (robot-in hall) and (robot-in garden) can never hold together",
        ),
    ] {
        let task = ground(HOUSE, &edited(GARDEN, "(robot-in garden)", goal));
        assert_eq!(task.why_unsolvable(&task.start()).as_deref(), Some(reason));
    }
    let task = ground(HOUSE, &edited(GARDEN, "(lies-in brass kitchen)", "(lies-in brass garden)"));
    assert_eq!(
        task.why_unsolvable(&task.start()).unwrap(),
        "the goal (robot-in garden) can never hold"
    );
}

#[test]
fn a_fact_that_cannot_matter_is_not_searched_but_is_shown() {
    let domain = edited(HOUSE, "(hand-full))", "(hand-full) (seen ?room))");
    let domain = edited(&domain, "(and (robot-in ?to)", "(and (seen ?to) (robot-in ?to)");
    let task = ground(&domain, GARDEN);
    let report = AStar::new().solve(&task).unwrap();
    let solution = report.solution().unwrap();
    assert!(!task.show_state(solution.end()).contains("seen"));
    assert_eq!(
        task.show_traced(solution.end(), &|| solution.actions.clone()),
        "+(robot-in garden) +(seen garden) -(robot-in hall)"
    );
}

/// The second size is beyond the search for mutexes.
#[test]
fn wide_states_are_searched_like_narrow_ones() {
    let domain = "(define (domain d) (:predicates (next ?a ?b) (lit ?a))
        (:action spread :parameters (?a ?b) :precondition (and (lit ?a) (next ?a ?b) (not (lit ?b)))
                        :effect (lit ?b)))";
    for lamps in [150, 4200] {
        let objects = numbered(lamps + 1, |n| format!("o{n}"));
        let chain = numbered(lamps, |n| format!("(next o{n} o{})", n + 1));
        let problem = format!(
            "(define (problem p) (:objects {objects}) (:init (lit o0) {chain}) (:goal (lit o{lamps})))"
        );
        let task = ground(domain, &problem).guided_by(Heuristic::None);
        assert!(task.heap_bytes(&task.start()) > 0);
        assert_eq!(AStar::new().solve(&task).unwrap().cost(), Some(lamps as u32));
    }
}

/// One action with eight parameters over fifty objects: 4 × 10¹³ tuples.
pub fn huge(precondition: &str) -> String {
    let objects = numbered(50, |n| format!("o{n}"));
    let chain = numbered(49, |n| format!("(next o{n} o{})", n + 1));
    format!(
        "(define (domain d) (:predicates (next ?a ?b) (done ?a))
           (:action go :parameters (?a ?b ?c ?d ?e ?f ?g ?h) :precondition {precondition} :effect (done ?h)))
         (define (problem p) (:objects {objects}) (:init {chain}) (:goal (done o49)))"
    )
}

fn huge_task(precondition: &str) -> Task {
    let both = huge(precondition);
    let (domain, problem) = both.split_at(both.rfind("(define").unwrap());
    Task::new(domain, problem).unwrap()
}

#[test]
fn grounding_joins_facts_and_does_not_try_every_tuple() {
    let scattered = "(and (next ?a ?b) (next ?c ?d) (next ?e ?f) (next ?g ?h) (next ?b ?c) (next ?d ?e) (next ?f ?g))";
    let task = Strips::within(&huge_task(scattered), &CancelToken::new(), 1 << 20).unwrap();
    assert_eq!(AStar::new().solve(&task).unwrap().cost(), Some(1));
}

#[test]
fn grounding_stops_at_its_limits() {
    let cancel = CancelToken::new();
    assert_eq!(Strips::within(&huge_task("()"), &cancel, 1 << 20).unwrap_err(), StopReason::Memory);
    cancel.cancel();
    let fruitless = huge_task("(not (= ?h ?h))");
    assert_eq!(Strips::within(&fruitless, &cancel, usize::MAX).unwrap_err(), StopReason::Cancelled);
}
