//! PDDL on the command line.

use std::collections::HashSet;
use std::fs;

use serde_json::json;
use statewalk::NamedStrategy;

use super::language::huge;
use super::{CELLAR, COURIER, GARDEN, HOUSE, Interpreter, MORNING, SOLO, STAGE, edited};
use crate::desk::Desk;

fn house() -> Desk {
    Desk::new().with("domain.pddl", HOUSE).with("garden.pddl", GARDEN).with("cellar.pddl", CELLAR)
}

#[test]
fn by_default_it_is_astar_with_lmcut_and_the_domain_beside_the_problem() {
    house().json("solve pddl --file cellar.pddl").exits(0).keeps_quiet().has(json!({
        "instance": "cellar.pddl", "strategy": "astar", "heuristic": "lmcut", "cost": 11, "optimal": true,
        "end": "(lies-in brass hall) (lies-in iron hall) (robot-in garden)",
    }));
}

#[test]
fn every_strategy_that_searches_forwards_finds_a_valid_plan_with_every_heuristic() {
    let forwards = NamedStrategy::all().filter(|strategy| !strategy.needs_reversible());
    let strategies: Vec<_> = forwards.map(|strategy| strategy.to_string()).collect();
    let (admissible, others) =
        ("none,hmax,lmcut,scp,lmcut-scp", "goal-count,hadd,ff,landmarks,ff-landmarks");
    let line = format!(
        "compare pddl --file p.pddl --strategies {} --heuristics {admissible},{others}",
        strategies.join(",")
    );
    for (domain, problem, optimum) in [(HOUSE, GARDEN, 5), (STAGE, SOLO, 4)] {
        let runs = Desk::new()
            .with("domain.pddl", domain)
            .with("p.pddl", problem)
            .json(&line)
            .exits(0)
            .records();
        let interpreter = Interpreter::new(domain, problem);
        assert!(runs.len() > 5 * strategies.len());
        for run in runs {
            let plan = run["actions"].as_array().unwrap().iter().map(|step| step.as_str().unwrap());
            assert_eq!(run["cost"].as_f64(), Some(interpreter.replay(plan)), "{run}");
            let may_overestimate = others.split(',').any(|name| run["heuristic"] == name);
            assert!(
                run["optimal"] == false || (run["cost"] == optimum && !may_overestimate),
                "{run}"
            );
        }
    }
    house()
        .json("solve pddl --file cellar.pddl --strategy ida-star --threads 2")
        .has(json!({"cost": 11}));
}

#[test]
fn a_plan_file_has_one_action_a_line_and_then_its_cost() {
    let desk = house().with("courier.pddl", COURIER).with("morning.pddl", MORNING);
    desk.run("solve pddl --file morning.pddl --domain courier.pddl --plan plan.txt").exits(0);
    let plan = fs::read_to_string(desk.path("plan.txt")).unwrap();
    let steps = plan.strip_suffix("; cost = 42\n").unwrap();
    assert_eq!(Interpreter::new(COURIER, MORNING).replay(steps.lines()), 42.0);
}

#[test]
fn a_plan_file_never_replaces_an_input_or_holds_less_than_one_whole_plan() {
    let desk = house();
    desk.run("solve pddl --file garden.pddl --plan domain.pddl").refuses("name the same file");
    desk.run("solve pddl --file garden.pddl --plan garden.pddl").refuses("name the same file");
    desk.run("solve pddl --file garden.pddl cellar.pddl --plan plan")
        .refuses("one solution of one");
    desk.run("solve pddl --file garden.pddl --all --plan plan").refuses("one solution of one");
    desk.run("solve pddl --file garden.pddl --paths 2 --plan plan").refuses("one solution of one");
    desk.run("compare pddl --file garden.pddl --plan plan").refuses("--plan");
    desk.run("solve pddl --file cellar.pddl --max-expanded 2 --plan plan")
        .exits(3)
        .complains("no solution");
    assert!(!desk.path("plan").exists());
}

#[test]
fn several_files_are_several_instances_and_a_bad_one_spares_the_rest() {
    let desk = house().with("bad.pddl", edited(GARDEN, "(robot-in hall)", "(robot hall)"));
    let ran = desk
        .json("compare pddl --file cellar.pddl domain.pddl --file garden.pddl --strategies astar");
    assert_eq!(ran.column("instance"), json!(["cellar.pddl", "garden.pddl"]));
    ran.exits(0);
    let ran = desk.json("solve pddl --file bad.pddl missing.pddl garden.pddl");
    let ran = ran.exits(2).has(json!({"cost": 5})).complains("missing.pddl: cannot be read");
    ran.complains("bad.pddl: line 7: unknown predicate `robot`");
}

#[test]
fn one_file_may_hold_a_domain_and_its_problems() {
    let ran = Desk::new()
        .with("all.pddl", [CELLAR, HOUSE, GARDEN].concat())
        .json("solve pddl --file all.pddl");
    assert_eq!(
        [ran.column("instance"), ran.column("cost")],
        [json!(["cellar", "garden"]), json!([11, 5])]
    );
}

#[test]
fn a_wrong_or_missing_file_is_named() {
    let desk = house();
    desk.run("solve pddl --file domain.pddl --domain garden.pddl").refuses("are swapped");
    desk.run("solve pddl --file domain.pddl")
        .refuses("this is a domain, where a problem is wanted");
    let desk = desk.with("domain.pddl", edited(HOUSE, "(robot-in ?to)", "(robot-in ?t)"));
    desk.run("solve pddl --file garden.pddl").refuses("domain.pddl: line 17: unknown parameter");
    Desk::new()
        .with("p.pddl", GARDEN)
        .run("solve pddl --file p.pddl")
        .refuses("p.pddl: there is no domain `house` beside it");
}

#[test]
fn a_latin_1_letter_is_harmless_in_a_comment_and_refused_in_a_name() {
    let desk = house().with("p.pddl", [b"; caf\xe9\n", GARDEN.as_bytes()].concat());
    desk.json("solve pddl --file p.pddl").exits(0).has(json!({"cost": 5}));
    let desk = desk.with("p.pddl", b"(define (problem p)\n(:objects caf\xe9 - room) (:goal ()))");
    desk.run("solve pddl --file p.pddl").refuses("p.pddl: line 2: `caf\u{fffd}` is not UTF-8");
}

#[test]
fn a_dearer_plan_that_overflows_does_not_hide_the_optimum() {
    let domain = "(define (domain d) (:predicates (halfway) (done))
        (:action direct :effect (and (done) (increase (total-cost) 4000000000)))
        (:action set-out :effect (and (halfway) (increase (total-cost) 3000000000)))
        (:action arrive :precondition (halfway) :effect (and (done) (increase (total-cost) 3000000000))))";
    let problem = "(define (problem p) (:goal (done)) (:metric minimize (total-cost)))";
    let optimum = Interpreter::new(domain, problem).loopless_costs(f64::MAX)[0] as u64;
    let desk = Desk::new().with("domain.pddl", domain).with("p.pddl", problem);
    for command in ["solve pddl", "solve pddl --all", "solve pddl --paths 1", "count pddl"] {
        let ran = desk.json(&format!("{command} --file p.pddl --heuristic none"));
        ran.exits(0).has(json!({"cost": optimum}));
    }
    let desk = desk.with("p.pddl", edited(problem, "(done)", "(and (done) (halfway))"));
    desk.run("solve pddl --file p.pddl --heuristic none").refuses("overflows");
}

#[test]
fn an_impossible_goal_is_unsolvable_at_once_and_its_space_can_still_be_explored() {
    let desk = house().with("p.pddl", edited(GARDEN, "(lies-in brass kitchen)", ""));
    desk.json("solve pddl --file p.pddl --strategy bfs").exits(1).has(json!({
        "status": "unsolvable", "reason": "the goal (robot-in garden) can never hold", "expanded": 0,
    }));
    desk.json("explore pddl --file p.pddl").has(json!({"states": 2}));
}

#[test]
fn a_trace_shows_the_facts_that_a_step_changed() {
    let desk = house();
    let change = "+(hand-full) +(holding brass) -(lies-in brass kitchen)";
    for format in ["text", "dot", "posthoc"] {
        desk.run(&format!("trace pddl --file garden.pddl --format {format}"))
            .exits(0)
            .prints(change);
    }
    desk.run("solve pddl --file garden.pddl --show").prints(&change.replace(") ", ")\n"));
}

#[test]
fn check_and_explore_come_with_the_trait() {
    let desk = house();
    let states = Interpreter::new(HOUSE, CELLAR).true_costs(1000).unwrap().len();
    desk.json("explore pddl --file cellar.pddl").exits(0).has(json!({"states": states}));
    desk.json("check pddl --file cellar.pddl --heuristic hmax")
        .exits(0)
        .has(json!({"admissible": true}));
    desk.json("check pddl --file cellar.pddl --heuristic hadd").has(json!({"admissible": false}));
}

#[test]
fn the_cheapest_plans_are_counted_and_listed_whatever_the_heuristic() {
    let (desk, interpreter) = (house(), Interpreter::new(HOUSE, CELLAR));
    let costs = interpreter.loopless_costs(15.0);
    let cheapest = costs.iter().filter(|&&cost| cost == 11.0).count();
    assert!(0 < cheapest && cheapest < costs.len());
    for heuristic in ["none", "lmcut", "hadd"] {
        let task = format!("pddl --file cellar.pddl --heuristic {heuristic}");
        desk.json(&format!("count {task}"))
            .exits(0)
            .has(json!({"solutions": cheapest, "cost": 11}));
        let ran = desk.json(&format!("solve {task} --paths {}", costs.len() + 1)).exits(0);
        let plans: Vec<Vec<String>> = serde_json::from_value(ran.column("actions")).unwrap();
        let found: Vec<_> = plans.iter().map(|plan| interpreter.replay(plan)).collect();
        assert_eq!(found[..costs.len()], costs, "{heuristic}");
        assert!(found[costs.len()..].iter().all(|&cost| cost > 15.0));
        assert_eq!(plans.iter().collect::<HashSet<_>>().len(), plans.len());
    }
}

#[test]
fn an_action_that_cannot_matter_is_counted_listed_and_explored() {
    let domain = "(define (domain d) (:predicates (done) (whistled))
        (:action finish :effect (and (done) (increase (total-cost) 1))) (:action whistle :effect (whistled)))";
    let problem = "(define (problem p) (:goal (done)) (:metric minimize (total-cost)))";
    let interpreter = Interpreter::new(domain, problem);
    let (costs, states) =
        (interpreter.loopless_costs(9.0), interpreter.true_costs(9).unwrap().len());
    assert_eq!((&costs[..], states), (&[1.0; 2][..], 4));
    let desk = Desk::new().with("domain.pddl", domain).with("p.pddl", problem);
    desk.json("count pddl --file p.pddl --limit 2").has(json!({"solutions": 2}));
    for option in ["--all", "--paths 9"] {
        let ran = desk.json(&format!("solve pddl --file p.pddl {option}"));
        assert_eq!(ran.column("actions"), json!([["(finish)"], ["(whistle)", "(finish)"]]));
    }
    for command in ["explore", "check"] {
        desk.json(&format!("{command} pddl --file p.pddl")).has(json!({"states": states}));
    }
    desk.json("solve pddl --file p.pddl --strategy ucs").has(json!({"generated": 1}));
}

#[test]
fn grounding_honours_the_limits() {
    let desk = Desk::new().with("many.pddl", huge("()")).with("slow.pddl", huge("(not (= ?h ?h))"));
    for (options, reason) in [
        ("many.pddl --memory-limit 2", "the memory limit was reached"),
        ("slow.pddl --time-limit 0.05", "the time limit was reached"),
    ] {
        let ran = desk.json(&format!("solve pddl --file {options}"));
        ran.exits(3).has(json!({"status": "stopped", "reason": reason}));
        desk.run(&format!("explore pddl --file {options}")).exits(3);
    }
}

#[cfg(unix)]
#[test]
fn grounding_stops_at_ctrl_c() {
    use std::io::{BufRead, BufReader};

    let desk = house().with("slow.pddl", huge("(not (= ?h ?h))"));
    let mut child = desk.start("solve pddl --file garden.pddl slow.pddl --threads 1 --format json");
    // Once the first result is out, the signal is caught.
    let mut results = BufReader::new(child.stdout.take().unwrap());
    results.read_line(&mut String::new()).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(100));
    let mut kill = std::process::Command::new("kill");
    assert!(kill.args(["-INT", &child.id().to_string()]).status().unwrap().success());
    crate::desk::finish(child).exits(-libc::SIGINT);
}
