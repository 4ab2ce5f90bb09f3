//! `solve`, and the records of `compare`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::process::{assert_has, column, feed, record, run};

fn assert_places_queens(n: usize, end: &str) {
    let columns: Vec<usize> = end.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let squares = columns.iter().enumerate().filter(|&(_, &column)| column < n);
    let lines = squares.flat_map(|(row, &at)| [(0, at), (1, row + at), (2, n + row - at)]);
    assert_eq!((columns.len(), lines.collect::<HashSet<_>>().len()), (n, 3 * n), "{end}");
}

#[test]
fn a_record_has_every_documented_field() {
    let solved = record(
        r#"solve eight-puzzle "2 8 3/1 6 4/7 _ 5" --goal 123804765 --strategy greedy --heuristic misplaced"#,
        0,
    );
    let expected = json!({
        "problem": "eight-puzzle", "strategy": "best-first", "heuristic": "misplaced",
        "status": "solved", "reason": null, "cost": 5, "actions": ["u", "u", "l", "d", "r"],
        "end": "1 2 3/8 0 4/7 6 5", "lower_bound": 4, "optimal": false,
        "expanded": 5, "generated": 10, "duplicates": 0, "reopened": 0,
    });
    assert_has(&solved, expected);
    assert!(solved["instance"].is_string() && solved["seconds"].is_f64());
    assert!(solved["peak_frontier"].as_u64() > Some(0) && solved["bytes"].as_u64() > Some(0));
}

#[test]
fn every_form_of_a_board_means_the_same() {
    let forms = [
        "231508467",
        "231584675",
        r#""2 3 1/5 _ 8/4 6 7""#,
        "2 3 1 5 x 8 4 6 7",
        "2,3,1,5,0,8,4,6,7",
    ];
    for form in forms {
        let solved = record(&format!("solve eight-puzzle {form}"), 0);
        assert_has(&solved, json!({"cost": 22, "optimal": true, "end": "1 2 3/4 5 6/7 8 0"}));
    }
}

#[test]
fn show_draws_every_step_and_every_queen() {
    let line = r#"solve eight-puzzle "2 8 3/1 6 4/7 _ 5" --goal snail --strategy best-first --heuristic misplaced"#;
    let sevens =
        |line: &str| run(line).exits(0).out.split_whitespace().filter(|it| *it == "7").count();
    assert!(sevens(&format!("{line} --show")) >= sevens(line) + 6);
    let queens = run("solve queens 8 --strategy dfs --show").exits(0).prints("0 4 7 5 2 6 1 3");
    assert!(queens.out.matches('Q').count() >= 8);
}

#[test]
fn compare_runs_the_four_classic_strategies_by_default() {
    let records = run("compare eight-puzzle 231584675 --format json").exits(0).records();
    assert_eq!(column(&records, "strategy"), json!(["dfs", "bfs", "best-first", "astar"]));
    assert_eq!(column(&records, "heuristic"), json!(["none", "none", "manhattan", "manhattan"]));
    assert_eq!(column(&records, "optimal"), json!([false, true, false, true]));
    assert_eq!([&records[1]["cost"], &records[3]["cost"]], [22, 22]);
}

#[test]
fn every_optimal_strategy_that_finishes_the_hardest_board_answers_31() {
    let line =
        "compare eight-puzzle 867254301 --strategies all --max-expanded 2000000 --time-limit 600";
    let records = run(&format!("{line} --format json")).exits(0).records();
    let optimal: Vec<&Value> = records.iter().filter(|record| record["optimal"] == true).collect();
    assert_eq!((records.len(), optimal.len()), (17, 10));
    assert!(optimal.iter().all(|record| record["cost"] == 31));
    assert!(records.iter().all(|record| record["lower_bound"].as_u64().unwrap() <= 31));
}

#[test]
fn compare_exits_0_whatever_its_runs_find() {
    for (instance, status) in [("queens 3", "unsolvable"), ("queens 8 --max-expanded 1", "stopped")]
    {
        let records = run(&format!("compare {instance} --format json")).exits(0).records();
        assert_eq!(column(&records, "status"), json!([status; 4].to_vec()));
    }
}

#[test]
fn no_solution_is_an_answer_with_exit_1() {
    let nothing = json!({"status": "unsolvable", "cost": null, "actions": null, "end": null, "optimal": false});
    for instance in ["queens 2", "queens 3", "queens 4 --place 0,0", "queens 3 --all"] {
        assert_has(&record(&format!("solve {instance}"), 1), nothing.clone());
    }
    run("solve eight-puzzle 283164705").exits(1).prints("parity").prints("snail");
}

#[test]
fn every_limit_stops_with_exit_3_and_zero_means_zero() {
    let limits = [
        ("--time-limit 0", "time"),
        ("--max-expanded 0", "expansions"),
        ("--memory-limit 0", "memory"),
        ("--max-cost 0", "cost"),
        ("--max-cost 21.9", "cost"),
        ("--max-depth 0", "depth"),
        ("--max-depth 21", "depth"),
        ("--strategy beam:1 --max-depth 99", "threw"),
    ];
    for (limit, cause) in limits {
        let stopped = record(&format!("solve eight-puzzle 231584675 {limit}"), 3);
        assert_has(&stopped, json!({"status": "stopped", "cost": null, "optimal": false}));
        assert!(stopped["reason"].as_str().unwrap().contains(cause), "{stopped}");
    }
    assert_eq!(record("solve eight-puzzle 231584675 --max-expanded 17", 3)["expanded"], 17);
    for roomy in
        ["--max-cost 22 --max-depth 22", "--max-cost 1e300 --time-limit inf --memory-limit 1e30"]
    {
        assert_has(
            &record(&format!("solve eight-puzzle 231584675 {roomy}"), 0),
            json!({"cost": 22, "optimal": true}),
        );
    }
}

#[test]
fn a_stopped_anytime_search_gives_its_best_and_its_bound() {
    let stopped =
        record("solve eight-puzzle 867254301 --strategy anytime-astar --max-expanded 2000", 3);
    assert_has(
        &stopped,
        json!({"status": "stopped", "optimal": false, "end": "1 2 3/4 5 6/7 8 0"}),
    );
    assert!(stopped["cost"].as_u64() >= Some(31) && stopped["lower_bound"].as_u64() >= Some(21));
}

#[test]
fn ida_star_takes_threads_and_every_cycle_check() {
    for option in ["--threads 3", "--cycles table", "--cycles path", "--cycles undo"] {
        let solved =
            record(&format!("solve eight-puzzle 867254301 --strategy ida-star {option}"), 0);
        assert_has(&solved, json!({"cost": 31, "optimal": true}));
    }
}

#[test]
fn queens_are_placed_with_no_flags_at_any_size() {
    for n in [0, 1, 4, 24, 25, 64, 65, 100_000] {
        assert_places_queens(n, record(&format!("solve queens {n}"), 0)["end"].as_str().unwrap());
    }
}

#[test]
fn local_search_repeats_for_a_seed_and_never_says_unsolvable() {
    for strategy in ["hill-climbing", "annealing", "min-conflicts"] {
        let end = |seed| {
            record(&format!("solve queens 20 --strategy {strategy} --seed {seed}"), 0)["end"].take()
        };
        assert_places_queens(20, end(1).as_str().unwrap());
        assert!(end(1) == end(1) && end(1) != end(2), "{strategy}");
        assert_eq!(
            record(&format!("solve queens 3 --strategy {strategy}"), 3)["status"],
            "stopped"
        );
    }
}

#[test]
fn placed_queens_stay_on_small_and_large_boards() {
    for n in [8, 300] {
        let solved = record(&format!("solve queens {n} --place 0,3 --place 5,4"), 0);
        assert_places_queens(n, solved["end"].as_str().unwrap());
        assert_eq!([&solved["actions"][0], &solved["actions"][5]], ["3", "4"]);
    }
}

#[test]
fn all_lists_each_placement_once() {
    let listed = run("solve queens 8 --all").exits(0);
    listed.out.lines().for_each(|end| assert_places_queens(8, end));
    assert_eq!(
        [listed.out.lines().count(), listed.out.lines().collect::<HashSet<_>>().len()],
        [92; 2]
    );
    let lines = |options: &str| {
        run(&format!("solve queens 8 --all {options}")).exits(0).out.lines().count()
    };
    assert_eq!(["--limit 0", "--limit 5", "--limit 500", "--place 0,3"].map(lines), [0, 5, 92, 18]);
}

#[test]
fn all_lists_each_cheapest_path_once() {
    let records = run("solve eight-puzzle 867254301 --all --format json").exits(0).records();
    let paths: HashSet<_> = records.iter().map(|record| record["actions"].to_string()).collect();
    assert_eq!([records.len(), paths.len()], [40; 2]);
    records.iter().for_each(|record| assert_has(record, json!({"cost": 31, "optimal": true})));
}

#[test]
fn a_listing_that_is_cut_short_ends_with_a_stopped_record() {
    let mut records =
        run("solve queens 8 --all --max-expanded 500 --format json").exits(3).records();
    assert_has(&records.pop().unwrap(), json!({"status": "stopped", "end": null, "expanded": 500}));
    assert!(!records.is_empty() && records.iter().all(|record| record["status"] == "solved"));
}

#[test]
fn many_instances_are_written_in_input_order() {
    let boards = "# hard first\n867254301\n123456708\n\n231508467\n123456780\n".repeat(5);
    let solved = feed("solve eight-puzzle --file - --threads 4 --format json", boards).exits(0);
    assert_eq!(column(&solved.records(), "cost"), json!([31, 1, 22, 0].repeat(5)));
}

#[test]
fn threads_suit_a_file_of_any_length() {
    for boards in ["231508467\n", "231508467\n123456708\n"] {
        let line = "solve eight-puzzle --file - --strategy astar --threads 4 --format json";
        assert_eq!(feed(line, boards).exits(0).records()[0]["cost"], 22);
    }
}

#[test]
fn a_board_that_does_not_suit_the_problem_is_named_by_its_line() {
    let ran = feed("solve eight-puzzle --file -", "231508467\n\n1 2/3 0\n").exits(2);
    ran.prints("cost: 22").complains("line 3");
}

#[test]
fn the_worst_of_many_instances_sets_the_exit_code() {
    let solve = |sizes| feed("solve queens --file - --max-expanded 50 --format json", sizes);
    solve("4\n5\n").exits(0);
    solve("4\n3\n5\n").exits(1);
    solve("3\n20\n4\n").exits(3);
    let mixed = solve("3\n20\nfour\n4\n").exits(2).complains("line 3");
    assert_eq!(column(&mixed.records(), "status"), json!(["unsolvable", "stopped", "solved"]));
}

#[test]
fn a_shard_of_a_file_is_every_kth_instance() {
    let shard = feed("solve queens --file - --shard 1/3 --format json", "4\n5\n6\n7\n8\n").exits(0);
    assert_eq!(column(&shard.records(), "instance"), json!(["5", "8"]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known_so_far() {
    use std::io::{BufRead, BufReader};

    use crate::process::{finish, send, start_fed};

    let mut child =
        start_fed("solve queens --file - --strategy dfs --threads 1 --format json", "4\n64\n5\n");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    // The first result shows that the handler is in place.
    assert!(lines.next().unwrap().contains("solved"));
    std::thread::sleep(std::time::Duration::from_millis(300));
    send(&child, libc::SIGINT);
    let stopped: Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
    assert_has(&stopped, json!({"instance": "64", "status": "stopped", "reason": "cancelled"}));
    finish(child).exits(-libc::SIGINT).complains("1 of 3 instances not run");
}

#[test]
fn threads_change_no_answer_and_no_count() {
    for strategy in ["bfs", "ucs", "astar", "auto --heuristic none"] {
        let [one, two, five] = [1, 2, 5].map(|threads| {
            let options = format!("--strategy {strategy} --threads {threads}");
            let row = record(&format!("solve eight-puzzle 231584675 {options}"), 0);
            ["cost", "actions", "expanded", "generated", "duplicates"].map(|it| row[it].clone())
        });
        assert_eq!((&one[0], &two, &five), (&json!(22), &one, &one), "{strategy}");
    }
}

#[test]
fn auto_goes_on_when_memory_runs_out_and_names_what_finished() {
    let line = "solve eight-puzzle 867254301 --strategy auto";
    assert_has(&record(line, 0), json!({"cost": 31, "optimal": true, "heuristic": "manhattan"}));
    let blind = "solve eight-puzzle 231584675 --strategy auto --heuristic none";
    assert_has(&record(blind, 0), json!({"cost": 22, "strategy": "bidirectional"}));
    let tight = format!("{blind} --memory-limit 0.05");
    assert_has(&record(&tight, 0), json!({"cost": 22, "optimal": true, "strategy": "ida-star"}));
    run(&tight).prints("ida-star once memory ran out");
}
