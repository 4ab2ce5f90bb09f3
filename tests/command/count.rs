//! `count`, and the records of `compare --methods`.

use serde_json::json;

use crate::process::{assert_has, column, feed, kernels, record, run};

#[test]
fn a_count_needs_no_flag() {
    run("count queens 13").exits(0).prints("73712 solutions");
    let method = record("count queens 8", 0)["method"].take();
    assert_eq!(method.as_str(), kernels().pop(), "the widest kernel that this CPU has");
}

#[test]
fn a_record_has_every_documented_field() {
    let counted = record("count queens 12 --fundamental --method portable --threads 3", 0);
    let expected = json!({
        "problem": "queens", "instance": "12", "status": "counted", "solutions": 1787,
        "method": "portable", "threads": 3, "shard": null, "version": 1, "job": "queens 12 fundamental",
    });
    assert_has(&counted, expected);
    assert!(counted["seconds"].is_f64() && counted["split"].is_string());
}

#[test]
fn every_method_counts_many_boards_and_none_is_an_answer() {
    for method in [vec!["array", "bitmask", "generic"], kernels()].concat() {
        let line = format!("count queens --file - --method {method} --format json");
        let records = feed(&line, "0\n1\n2\n3\n8\n9\n").exits(0).records();
        assert_eq!(column(&records, "solutions"), json!([1, 1, 0, 0, 92, 352]));
        assert_eq!(records[0]["method"], method);
    }
}

#[test]
fn a_kernel_runs_only_where_the_cpu_has_it() {
    for kernel in ["avx2", "avx512"] {
        let ran = run(&format!("count queens 8 --method {kernel}"));
        if kernels().contains(&kernel) {
            ran.exits(0).prints("92 solutions");
        } else {
            ran.refuses("cannot run");
        }
    }
}

#[test]
fn placed_queens_are_counted_and_named_in_the_job() {
    for method in ["auto", "generic"] {
        let counted =
            record(&format!("count queens 8 --place 5,4 --place 0,3 --method {method}"), 0);
        let listed = run("solve queens 8 --all --place 0,3 --place 5,4").out.lines().count();
        assert_has(&counted, json!({"solutions": listed, "job": "queens 8 0,3 5,4"}));
    }
}

#[test]
fn a_limit_leaves_the_count_stopped() {
    assert_has(
        &record("count queens 8 --limit 2", 3),
        json!({"status": "stopped", "solutions": 2}),
    );
    assert_has(
        &record("count queens 1 --limit 2", 0),
        json!({"status": "counted", "solutions": 1}),
    );
    for limit in ["--time-limit 0.01", "--max-expanded 0", "--memory-limit 0"] {
        assert_eq!(record(&format!("count queens 20 {limit}"), 3)["status"], "stopped");
    }
    run("count queens 20 --max-expanded 100000").exits(3).prints("at least");
}

#[test]
fn a_race_runs_each_method_on_one_thread() {
    let line = "compare queens 9 --methods array,bitmask,portable --format json";
    let records = run(line).exits(0).records();
    assert_eq!(column(&records, "method"), json!(["array", "bitmask", "portable"]));
    records.iter().for_each(|record| assert_has(record, json!({"solutions": 352, "threads": 1})));
}
