//! Instances from several folders are counted by folder too.

use crate::pages::{report, rows_in};
use crate::support::{PROBLEM, Ran, domain, statewalk_among};

/// The first folder has two tasks, and the second one that is too dear.
fn compare(files: &str, options: &str) -> Ran {
    let (cheap, dear) = (domain(1), domain(9));
    let second = PROBLEM.replace("(define", "; another\n(define");
    let desk = [
        ("ipc/cheap/domain.pddl", &*cheap),
        ("ipc/cheap/p01.pddl", PROBLEM),
        ("ipc/cheap/p02.pddl", &second),
        ("ipc/dear/domain.pddl", &dear),
        ("ipc/dear/p01.pddl", PROBLEM),
    ];
    statewalk_among(
        &desk,
        &format!("compare pddl {files} --strategies astar,ucs --max-cost 5 {options}"),
        "",
    )
}

const ALL: &str = "ipc/cheap/p01.pddl ipc/dear/p01.pddl ipc/cheap/p02.pddl";

fn counts(text: &str) -> Vec<String> {
    let table = text.split_once("Solved in each folder").unwrap().1.replace('|', " ");
    let rows = table.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    rows.filter(|row| row.ends_with(char::is_numeric)).collect()
}

#[test]
fn the_summary_the_page_and_a_later_report_count_alike() {
    let expected = ["cheap 2 2 2", "dear 1 0 0", "all 3 2 2"];
    let ran = compare(ALL, "--report r.html");
    assert_eq!(counts(&ran.stdout), expected);
    assert_eq!(counts(&compare(ALL, "--format markdown").stdout), expected);
    assert!(ran.file("r.html").contains("Solved in each folder"));
    for rows in [compare(ALL, "--format json").stdout, rows_in(&ran.file("r.html"))] {
        assert_eq!(counts(&report(&rows).stdout), expected);
    }
}

#[test]
fn one_folder_needs_no_such_table_and_two_commands_get_one() {
    assert!(!compare("ipc/cheap/p01.pddl ipc/cheap/p02.pddl", "").stdout.contains("each folder"));
    let rows =
        ["cheap", "dear"].map(|it| compare(&format!("ipc/{it}/p01.pddl"), "--format json").stdout);
    assert_eq!(counts(&report(&rows.concat()).stdout), ["cheap 1 1 1", "dear 1 0 0", "all 2 1 1"]);
}
