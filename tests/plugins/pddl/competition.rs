//! Tasks of the International Planning Competitions, against their published costs.

use std::fs;
use std::process::Command;

use serde_json::json;

use super::Interpreter;
use super::heuristics::check_every_state;
use crate::desk::{Desk, data, data_path};

/// A folder is given from the root of the data.
fn texts(folder: &str, problem: &str) -> (String, String) {
    let own = format!("{folder}/domain_{problem}");
    let domain = if data_path(&own).exists() { own } else { format!("{folder}/domain.pddl") };
    (data(&domain), data(&format!("{folder}/{problem}")))
}

fn path(domain: &str, file: &str) -> String {
    data_path(&format!("pddl/{domain}/{file}")).display().to_string()
}

/// Solves all tasks of a set, and replays the plans. Returns each one's optimal cost, cost and claim.
fn solve_all(set: &str, options: &str) -> Vec<(f64, f64, bool)> {
    let table = data(&format!("{set}/answers.csv"));
    let rows = Vec::from_iter(table.lines().skip(1).map(|line| Vec::from_iter(line.split(','))));
    // One command, so that all cores share the work.
    let files = rows.iter().map(|row| data_path(&format!("{set}/{}/{}", row[0], row[1])));
    let files = String::from_iter(files.map(|path| format!(" \"{}\"", path.display())));
    let runs = Desk::new().json(&format!("solve pddl {options} --file{files}")).exits(0).records();
    assert_eq!(runs.len(), rows.len());
    let column = table.lines().next().unwrap().split(',').position(|name| name == "cost").unwrap();
    let replay = |(row, run): (&Vec<&str>, serde_json::Value)| {
        let (domain, problem) = texts(&format!("{set}/{}", row[0]), row[1]);
        let plan = run["actions"].as_array().unwrap().iter().map(|step| step.as_str().unwrap());
        let replayed = Interpreter::new(&domain, &problem).replay(plan);
        assert_eq!(run["cost"].as_f64(), Some(replayed), "{row:?}");
        (row[column].parse().unwrap(), replayed, run["optimal"] == true)
    };
    rows.iter().zip(runs).map(replay).collect()
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn all_48_tasks_have_their_published_costs_and_their_plans_replay() {
    let runs = solve_all("pddl", "");
    assert!(runs.len() == 48 && runs.iter().all(|run| run.0 == run.1 && run.2), "{runs:?}");
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn so_have_the_24_that_need_the_whole_language() {
    for options in ["", "--heuristic none", "--heuristic scp"] {
        let runs = solve_all("pddl-adl", options);
        assert!(runs.len() == 24 && runs.iter().all(|run| run.0 == run.1 && run.2), "{runs:?}");
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn any_gives_each_a_valid_plan_and_no_false_claim() {
    for (optimum, cost, is_claimed) in
        ["pddl", "pddl-adl"].map(|set| solve_all(set, "--any")).concat()
    {
        assert!(cost == optimum || (cost > optimum && !is_claimed));
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn in_every_state_of_small_tasks_the_heuristics_are_in_order() {
    for (folder, file, cost) in [
        ("pddl/blocks", "probBLOCKS-4-1.pddl", 10.0),
        ("pddl/gripper", "prob01.pddl", 11.0),
        ("pddl/storage", "p02.pddl", 3.0),
        ("pddl/visitall-opt11-strips", "problem02-half.pddl", 1.0),
        ("pddl-adl/miconic-fulladl", "f3-0.pddl", 8.0),
        ("pddl-adl/miconic-simpleadl", "s3-0.pddl", 8.0),
    ] {
        let (domain, problem) = texts(folder, file);
        assert_eq!(check_every_state(&domain, &problem, 1000), Some(cost), "{folder}");
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn the_command_solves_and_compares_them() {
    let desk = Desk::new();
    let ran =
        desk.json(&format!("solve pddl --file \"{}\"", path("blocks", "probBLOCKS-9-0.pddl")));
    ran.exits(0).has(json!({"cost": 30, "optimal": true}));
    let ran = desk.json(&format!(
        "compare pddl --file \"{}\" --strategies astar,best-first --heuristics hmax,ff,lmcut",
        path("gripper", "prob01.pddl")
    ));
    assert_eq!(ran.column("optimal"), json!([true, false, true, false, false, false]));
}

/// `PDDL_VALIDATOR` names a command that takes a domain, a problem and a plan, such as `pyval` of
/// PyPI's `pddl-pyvalidator`.
#[test]
#[ignore = "needs STATEWALK_DATA and PDDL_VALIDATOR"]
fn an_outside_validator_accepts_plan_files() {
    let validator = std::env::var_os("PDDL_VALIDATOR").expect("PDDL_VALIDATOR is not set");
    let desk = Desk::new();
    let accepts = |folder, file| {
        let files = [path(folder, "domain.pddl"), path(folder, file)];
        let verdict = Command::new(&validator).args(files).arg(desk.path("plan")).output();
        verdict.unwrap().status.success()
    };
    let greedy = "--strategy best-first --heuristic ff";
    for (folder, file, options) in [
        ("transport-opt08-strips", "p21.pddl", ""),
        ("hiking-opt14-strips", "ptesting-1-2-3.pddl", greedy),
        ("gripper", "prob01.pddl", ""),
    ] {
        let line = format!("solve pddl --file \"{}\" {options} --plan plan", path(folder, file));
        desk.run(&line).exits(0);
        assert!(accepts(folder, file), "{folder}");
    }
    let plan = fs::read_to_string(desk.path("plan")).unwrap();
    fs::write(desk.path("plan"), plan.split_once('\n').unwrap().1).unwrap();
    assert!(!accepts("gripper", "prob01.pddl"), "a plan without its first step was accepted");
}
