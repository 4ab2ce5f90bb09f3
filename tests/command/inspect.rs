//! `list`, `check` and `explore`.

use serde_json::json;

use crate::process::{assert_has, feed, record, run};

#[test]
fn list_names_the_problems_and_each_strategys_guarantees() {
    run("list").exits(0).prints("eight-puzzle").prints("manhattan").prints("min-conflicts");
    let records = run("list --format json").exits(0).records();
    let strategies: Vec<_> = records.iter().filter(|it| it["strategy"].is_string()).collect();
    assert_eq!(strategies.len(), 21);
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
    run("explore eight-puzzle 123456780 --max-depth 4")
        .exits(3)
        .prints("only 31 states were seen: more lie past the depth limit");
}

#[test]
fn explore_lists_each_state_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("states.csv");
    let listed = |line: &str, code| {
        let seen = record(&format!("explore {line} --output \"{}\"", file.display()), code);
        let text = std::fs::read_to_string(&file).unwrap();
        let mut rows: Vec<_> = text.lines().map(str::to_owned).collect();
        assert_eq!(
            (rows.remove(0), json!(rows.len())),
            ("state,distance".into(), seen["states"].clone())
        );
        rows.sort();
        rows
    };
    let tiles = "tiles \"1 2 3/4 5 _\"";
    assert_eq!(
        listed(&format!("{tiles} --threads 1"), 0),
        listed(&format!("{tiles} --threads 3"), 0)
    );
    assert_eq!(listed("grid S.#/#.G --max-depth 2", 3), ["\"0,0\",0", "\"1,0\",1", "\"1,1\",2"]);
    assert_eq!(listed("graph S,=1+1,7 --from S --to S", 0), ["'=1+1,1", "S,0"]);
    assert_eq!(
        run("explore graph S,G --from S --to G --output -").out,
        "state,distance\nS,0\nG,1\n"
    );
}

#[test]
fn explore_loses_no_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (path, boards) = (file.path().display(), "123456780\n123456708\n");
    std::fs::write(&file, boards).unwrap();
    run(&format!("explore eight-puzzle --file \"{path}\" --output \"{path}\""))
        .refuses("same file");
    feed(&format!("explore eight-puzzle --file - --output \"{path}\""), boards).refuses("several");
    run(&format!("explore eight-puzzle 123456780 --time-limit 0 --output \"{path}\""))
        .exits(3)
        .complains("left as it was");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), boards);
}

#[test]
fn explore_lists_each_state_of_a_constraint_problem_as_itself() {
    for (problem, end) in [
        ("queens 4", "1 3 0 2,4"),
        ("cover a b c / a / b / c / a b", "\"c, a b\",2"),
        ("sudoku 1..4..1..1..4..1", "1234341221434321,10"),
    ] {
        let listed = run(&format!("explore {problem} --output -")).exits(0).out;
        let states = listed.lines().map(|row| row.rsplit_once(',').unwrap().0);
        assert_eq!(std::collections::BTreeSet::from_iter(states).len(), listed.lines().count());
        let sorted = |text: &str| {
            let mut letters = Vec::from_iter(text.chars());
            letters.sort_unstable();
            letters
        };
        assert!(listed.lines().any(|row| sorted(row) == sorted(end)), "{listed}");
    }
}
