//! Exact cover from the command line.

use serde_json::json;

use crate::desk::{Desk, json};

/// Knuth's example, with one solution.
const EXAMPLE: &str = "| a comment\na b c d e | f g\nc e\na d g\nb c f\na d f\nb g\nd e g\n";

#[test]
fn a_solution_lists_its_options_items() {
    let ran = Desk::new().with("in.dlx", EXAMPLE).json("solve cover --file in.dlx").exits(0);
    let mut options: Vec<String> =
        serde_json::from_value(ran.column("actions")[0].clone()).unwrap();
    options.sort_unstable();
    assert_eq!(options, ["a d f", "b g", "c e"]);
    json("count cover a b / a / b / a b").has(json!({"solutions": 2}));
    json("solve cover a b / a").exits(1).prints("no option covers `b`");
}

#[test]
fn a_fault_names_its_file_and_line() {
    let desk = Desk::new().with("in.dlx", EXAMPLE.replace("b g", "b h")).with("bare.dlx", "a b\n");
    desk.run("count cover --file in.dlx").refuses("in.dlx: line 7: unknown item `h`");
    desk.run("count cover --file bare.dlx").refuses("no option follows");
}

#[test]
fn multiplicities_and_matrices_are_refused_by_name() {
    for (text, cause) in [
        ("mon tue 2|ann\nmon ann\ntue ann", "`2|ann` is an item with a multiplicity"),
        ("0:2|ann mon | x\nmon ann", "multiplicity"),
        ("1 0 0\n0 1 1\n", "0/1 matrix"),
        ("1 0\n0 1\n", "0/1 matrix"),
        ("a,b,c\n1,0,0\n0,1,1\n", "0/1 matrix"),
        ("100\n011\n", "0/1 matrix"),
    ] {
        Desk::new().with("in", text).run("count cover --file in").refuses(cause);
    }
    json("count cover 0 1 / 0 / 1 / 0 1").has(json!({"solutions": 2}));
    json("count cover 10 11 / 10 / 11").has(json!({"solutions": 1}));
    json("count cover a|x / a x / a").has(json!({"solutions": 2}));
}

#[test]
fn an_option_with_no_primary_item_is_skipped_with_a_warning() {
    let desk = Desk::new().with("in", "a | x\nx\na x\na\n").with("none", "a | x\nx\n");
    let ran = desk.json("count cover --file in").has(json!({"solutions": 2}));
    ran.complains("warning: skipped the option on line 2, for lack of a primary item");
    desk.json("solve cover --file none").exits(1);
}

#[test]
fn shards_merge_only_if_their_files_said_the_same() {
    let shard = |text: &str, index: u8| {
        Desk::new().with("in", text).json(&format!("count cover --file in --shard {index}/2")).out
    };
    let merge = |other: &str| {
        Desk::new().with("parts", shard(EXAMPLE, 0) + &shard(other, 1)).json("merge parts")
    };
    merge(&EXAMPLE.replace('\n', "\r\n")).has(json!({"solutions": 1}));
    merge(&EXAMPLE.replace("d e g", "d e f")).refuses("mismatched");
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn the_three_puzzles_have_their_published_counts() {
    for (name, solutions) in [("soma", 11_520), ("langford-12", 216_288), ("pentomino-6x10", 9_356)]
    {
        let desk = Desk::new().with_data("in", &format!("cover/{name}.dlx"));
        desk.json("count cover --file in").has(json!({"solutions": solutions}));
    }
}
