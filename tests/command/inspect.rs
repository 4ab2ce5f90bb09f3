//! `list`, `check` and `explore`.

use serde_json::json;

use crate::process::{assert_has, record, run};

#[test]
fn list_names_the_problems_and_each_strategys_guarantees() {
    run("list").exits(0).prints("eight-puzzle").prints("manhattan").prints("min-conflicts");
    let records = run("list --format json").exits(0).records();
    let strategies: Vec<_> = records.iter().filter(|it| it["strategy"].is_string()).collect();
    assert_eq!(strategies.len(), 17);
    let astar = strategies.iter().find(|record| record["strategy"] == "astar").unwrap();
    assert_has(
        astar,
        json!({"aliases": ["a*"], "complete": "yes", "optimal": "if h is admissible"}),
    );
}

#[test]
fn check_confirms_manhattan_distance_on_every_board() {
    let check = record("check eight-puzzle 123456780 --heuristic manhattan", 0);
    let confirmed = json!({"states": 181_440, "complete": true, "admissible": true, "consistent": true, "findings": []});
    assert_has(&check, confirmed);
}

#[test]
fn a_partial_check_says_what_it_could_not_establish() {
    let line = "check eight-puzzle 123456780 --max-expanded 100";
    assert_has(
        &record(line, 0),
        json!({"complete": false, "admissible": null, "consistent": null}),
    );
    run(line).prints("not established");
}

#[test]
fn explore_counts_states_by_depth() {
    let whole = record("explore eight-puzzle 123546780", 0);
    assert_has(&whole, json!({"states": 181_440, "complete": true}));
    assert_eq!(whole["depths"][31], 2);
    let near = record("explore eight-puzzle 123456780 --max-depth 4", 3);
    assert_has(&near, json!({"states": 31, "complete": false, "depths": [1, 2, 4, 8, 16]}));
}
