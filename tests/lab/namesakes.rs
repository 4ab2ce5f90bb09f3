//! A report keeps apart unlike instances that share a name, and joins the runs of one instance.

use crate::pages::{report, rows_in};
use crate::support::{PROBLEM, Ran, domain, json_lines, statewalk, statewalk_among};

const KINDS: [&str; 2] = ["--format json", "--format json --shard 0/1"];

/// Asserts that the report is whole, and that its page names this many instances, each in its own way.
#[track_caller]
fn assert_has(rows: &str, instances: usize) -> Ran {
    let ran = report(rows);
    assert!(ran.code == 0 && !ran.stderr.contains("repeated,"), "{}", ran.stderr);
    let page = ran.file("r.html");
    let measures = page.split_once("application/json\">").unwrap().1.split_once("</script>");
    let measures = json_lines(measures.unwrap().0).remove(0);
    let names = measures.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let names = Vec::from_iter(names);
    let distinct = std::collections::BTreeSet::from_iter(&names).len();
    assert_eq!((names.len(), distinct), (instances, instances), "{names:?}");
    ran
}

fn plan(cost: u32, options: &str) -> String {
    let files = [("task/p01.pddl", PROBLEM), ("task/domain.pddl", &domain(cost))];
    statewalk_among(&files, &format!("compare pddl {options}"), "").stdout
}

#[test]
fn one_problem_in_three_domains_is_three_instances_whose_strategies_join() {
    for kind in KINDS {
        let rows = ["bfs", "astar"].map(|strategy| {
            let options = format!("--file task/p01.pddl --strategies {strategy} {kind}");
            [1, 2, 3].map(|cost| plan(cost, &options)).concat()
        });
        let ran = assert_has(&rows.concat(), 3);
        assert!(ran.stdout.contains("means over the 3 that") && !ran.stdout.contains("DISAGREE"));
        assert_eq!(assert_has(&rows_in(&ran.file("r.html")), 3).stdout, ran.stdout);
    }
}

#[test]
fn other_contents_or_options_make_another_instance() {
    for kind in KINDS {
        let rows = |words: &str, input| statewalk(&format!("compare {words} {kind}"), input).stdout;
        let route = "graph --from S --to G --strategies ucs --file -";
        let undirected = format!("{route} --undirected");
        let routes = [rows(route, "S,G,1\n"), rows(route, "S,G,2\n"), rows(&undirected, "S,G,1\n")];
        assert_has(&routes.concat(), 3);

        let board = "eight-puzzle --strategies astar --file input";
        let goals =
            rows(board, "123405786\n") + &rows(&format!("{board} --goal first"), "123405786\n");
        assert!(assert_has(&goals, 2).file("r.html").contains(" --goal=first] (line 1)"));
    }
    let typed = |edges| {
        statewalk(&format!("compare graph {edges} --from S --to G --format json"), "").stdout
    };
    assert_has(&(typed("S,G,1") + &typed("S,G,2")), 2);
}

#[test]
fn an_instance_is_the_same_by_another_path_or_in_a_longer_file() {
    let rows = [
        "--file task/p01.pddl --strategies bfs",
        "--file $PWD/task/p01.pddl --strategies dfs --shard 0/1",
        "--domain task/domain.pddl --file ./task/p01.pddl --strategies astar --time-limit 99",
    ];
    assert_has(&rows.map(|options| plan(1, &format!("{options} --format json"))).concat(), 1);

    let rows = |options: &str, boards| {
        statewalk(&format!("compare eight-puzzle --format json {options}"), boards).stdout
    };
    let longer = rows("--file - --strategies astar", "123405786\n# more\n413726580\n");
    let ran = report(&(rows("--file input --strategies bfs", "123405786\n") + &longer));
    assert!(
        ran.stdout.contains("2 instances.") && ran.stderr.contains("1 of 4 runs"),
        "{}",
        ran.stdout
    );
}

#[test]
fn two_copies_in_one_command_stay_two_instances() {
    let files = [("a/sizes", "4\n"), ("b/sizes", "4\n")];
    for kind in KINDS {
        let compare =
            format!("compare queens --file $PWD/a/sizes $PWD/b/sizes --strategies dfs {kind}");
        assert_has(&statewalk_among(&files, &compare, "").stdout, 2);
    }
}

#[test]
fn stored_rows_of_three_domains_are_three_instances() {
    assert_has(include_str!("fixtures/three-domains.v1.jsonl"), 3);
    let plain = include_str!("fixtures/three-domains.plain.jsonl");
    assert_has(plain, 3);

    let first = String::from_iter(plain.split_inclusive('\n').take(2));
    assert!(report(&first.repeat(2)).stderr.contains("2 runs repeated"));
    assert_has(&(first + &plan(1, "--file task/p01.pddl --strategies dfs --format json")), 1);
}
