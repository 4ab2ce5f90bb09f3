//! Some plan soon, and the choice of a heuristic for a proof.

use serde_json::{Value, json};
use statewalk::problems::pddl::{Strips, Task};
use statewalk::{Bfs, Problem, Show, Strategy};

use super::{CELLAR, GARDEN, HOUSE, Interpreter, edited, ground, numbered};
use crate::desk::Desk;

const GRIPPER: &str = "(define (domain gripper) (:types ball room hand)
    (:predicates (robot ?r - room) (at ?b - ball ?r - room) (free ?h - hand) (holds ?h - hand ?b - ball))
    (:action move :parameters (?from ?to - room) :precondition (robot ?from) :effect (and (not (robot ?from)) (robot ?to)))
    (:action pick :parameters (?b - ball ?r - room ?h - hand) :precondition (and (at ?b ?r) (robot ?r) (free ?h))
      :effect (and (holds ?h ?b) (not (at ?b ?r)) (not (free ?h))))
    (:action drop :parameters (?b - ball ?r - room ?h - hand) :precondition (and (holds ?h ?b) (robot ?r))
      :effect (and (not (holds ?h ?b)) (at ?b ?r) (free ?h))))";

/// An even number of balls takes three steps each, less one.
fn balls(count: usize) -> String {
    let [all, here, there] = ["bN", "(at bN a)", "(at bN b)"]
        .map(|it| numbered(count, |n| it.replace('N', &n.to_string())));
    format!(
        "(define (problem p) (:domain gripper) (:objects {all} - ball a b - room left right - hand)
           (:init (robot a) (free left) (free right) {here}) (:goal (and {there})))"
    )
}

#[track_caller]
fn solve(domain: &str, problem: &str, options: &str) -> Value {
    let desk = Desk::new().with("domain.pddl", domain).with("p.pddl", problem);
    let run = desk.json(&format!("solve pddl p.pddl {options}")).exits(0).records().remove(0);
    let plan = run["actions"].as_array().unwrap().iter().map(|step| step.as_str().unwrap());
    assert_eq!(run["cost"].as_f64(), Some(Interpreter::new(domain, problem).replay(plan)));
    run
}

#[test]
fn any_finds_a_plan_where_a_proof_is_out_of_reach() {
    let run = solve(GRIPPER, &balls(100), "--any");
    assert!(run["optimal"] == false && run["expanded"].as_u64() < Some(20_000), "{run}");
}

#[test]
fn with_time_left_it_improves_the_plan_and_claims_the_optimum_only_with_a_proof() {
    let run = solve(GRIPPER, &balls(6), "--any --time-limit 600");
    assert_eq!(
        [&run["cost"], &run["optimal"], &run["heuristic"]],
        [&json!(17), &json!(true), &json!("lmcut")]
    );
    let run = solve(GRIPPER, &balls(40), "--any --time-limit 600 --max-expanded 5000");
    assert!(run["status"] == "solved" && run["optimal"] == false, "{run}");
    assert!(
        run["lower_bound"].as_u64() <= Some(119) && run["expanded"].as_u64() <= Some(5000),
        "{run}"
    );
}

#[test]
fn any_proves_a_task_unsolvable_too() {
    let goal = "(and (robot a) (forall (?h - hand) (exists (?b - ball) (holds ?h ?b))) (at b0 b))";
    let problem = edited(&balls(2), "(and (at b0 b) (at b1 b))", goal);
    let desk = Desk::new().with("domain.pddl", GRIPPER).with("p.pddl", problem);
    desk.json("solve pddl p.pddl --any").exits(1).has(json!({"status": "unsolvable"}));
    desk.run("solve pddl p.pddl --any --strategy bfs").refuses("--any");
}

#[test]
fn a_detour_and_an_idle_action_are_dropped() {
    let task = ground(HOUSE, GARDEN);
    let (there, back) = ("(walk hall kitchen arch)", "(walk kitchen hall arch)");
    let (take, drop) = ("(take brass kitchen)", "(drop brass kitchen)");
    let (unlock, leave) =
        ("(unlock front-door brass hall garden)", "(walk hall garden front-door)");
    let mut plan = Bfs::new().solve(&task).unwrap().solution().unwrap().clone();
    plan.states.truncate(1);
    plan.actions.clear();
    for step in [there, back, there, take, drop, take, back, unlock, leave] {
        task.successors(&plan.end().clone(), |action, next, _| {
            if task.show_action(&action) == step {
                plan.actions.push(action);
                plan.states.push(next);
            }
        });
    }
    assert!(plan.actions.len() == 9 && task.is_goal(plan.end()));
    let short = task.without_needless_actions(&plan);
    let steps = Vec::from_iter(short.actions.iter().map(|action| task.show_action(action)));
    assert_eq!(
        (short.cost, steps),
        (5, [there, take, back, unlock, leave].map(String::from).to_vec())
    );
}

#[test]
fn solve_drops_them_for_any_strategy_and_compare_shows_what_was_found() {
    let desk = Desk::new().with("domain.pddl", GRIPPER).with("p.pddl", balls(4));
    let found = desk.json("compare pddl p.pddl --strategies dfs").exits(0).records().remove(0);
    let printed = solve(GRIPPER, &balls(4), "--strategy dfs");
    assert!(printed["cost"].as_u64() < found["cost"].as_u64(), "{printed} against {found}");
}

#[test]
fn a_small_task_keeps_lmcut_and_one_that_it_is_slow_on_gets_pattern_databases() {
    assert_eq!(solve(HOUSE, CELLAR, "")["heuristic"], "lmcut");
    let run = solve(GRIPPER, &balls(12), "");
    assert_eq!(
        [&run["cost"], &run["optimal"], &run["heuristic"]],
        [&json!(35), &json!(true), &json!("scp")]
    );
}

/// A painter walks on unpainted tiles, and paints a neighbour.
const CORRIDOR: &str =
    "(define (domain corridor) (:predicates (on ?t) (clear ?t) (painted ?t) (beside ?t ?u))
    (:action walk :parameters (?t ?u) :precondition (and (on ?t) (beside ?t ?u) (clear ?u))
      :effect (and (not (on ?t)) (on ?u) (clear ?t) (not (clear ?u))))
    (:action paint :parameters (?t ?u) :precondition (and (on ?t) (beside ?t ?u) (clear ?u))
      :effect (and (painted ?u) (not (clear ?u)))))";

const FLOOR: &str = "(define (problem p) (:domain corridor) (:objects door a b c)
    (:init (on b) (clear door) (clear a) (clear c)
           (beside door a) (beside a door) (beside a b) (beside b a) (beside b c) (beside c b))
    (:goal (and (on door) (painted a) (painted b) (painted c))))";

#[test]
fn an_action_that_only_leads_to_dead_ends_is_left_out() {
    let first_moves = |task: &Strips| {
        let mut moves = Vec::new();
        task.successors(&task.start(), |action, _, _| moves.push(task.show_action(&action)));
        moves.sort();
        moves
    };
    let whole = Strips::new(&Task::new(CORRIDOR, FLOOR).unwrap()).unwrap();
    assert_eq!(first_moves(&whole), ["(paint b a)", "(paint b c)", "(walk b a)", "(walk b c)"]);
    assert_eq!(first_moves(&ground(CORRIDOR, FLOOR)), ["(paint b c)", "(walk b a)", "(walk b c)"]);
    assert_eq!(solve(CORRIDOR, FLOOR, "")["cost"], 5);
}

#[test]
fn a_painter_with_nowhere_to_stand_is_unsolvable_before_any_search() {
    let problem = edited(FLOOR, "(on door)", "(painted door)");
    Desk::new().with("domain.pddl", CORRIDOR).with("p.pddl", problem).json("solve pddl p.pddl").exits(1).has(
        json!({"status": "unsolvable", "reason": "every way towards the goal leads to a dead end", "expanded": 0}),
    );
}
