//! Which domain goes with a problem.

use std::fs;

use serde_json::json;

use crate::desk::Desk;

/// A plan costs the fee, which shows what domain was used.
fn domain(name: &str, fee: u32) -> String {
    format!(
        "(define (domain {name}) (:predicates (paid))
           (:action pay :effect (and (paid) (increase (total-cost) {fee}))))"
    )
}

fn problem(domain: &str) -> String {
    format!(
        "(define (problem p) (:domain {domain}) (:goal (paid)) (:metric minimize (total-cost)))"
    )
}

/// Each domain is a path, a name and a fee. The problems are all for `toll`.
fn desk(domains: &[(&str, &str, u32)], problems: &[&str]) -> Desk {
    let domains = domains.iter().map(|&(path, name, fee)| (path, domain(name, fee)));
    let files = domains.chain(problems.iter().map(|&path| (path, problem("toll"))));
    files.fold(Desk::new(), |desk, (path, text)| {
        fs::create_dir_all(desk.path(path).parent().unwrap()).unwrap();
        desk.with(path, text)
    })
}

#[track_caller]
fn assert_costs(desk: &Desk, files: &str, costs: &[u32]) {
    assert_eq!(desk.json(&format!("solve pddl {files}")).exits(0).column("cost"), json!(costs));
}

#[test]
fn a_given_domain_is_used_whatever_lies_beside_the_problem() {
    let domains = [("domain.pddl", "toll", 1), ("domain2.pddl", "toll", 2), ("x.txt", "other", 3)];
    let desk = desk(&domains, &["p.pddl"]);
    for files in ["--file domain2.pddl p.pddl", "domain2.pddl p.pddl", "p.pddl domain2.pddl"] {
        let ran = desk.json(&format!("solve pddl {files}")).exits(0).keeps_quiet();
        ran.has(json!({"instance": "p.pddl", "cost": 2}));
    }
    assert_costs(&desk, "p.pddl", &[1]);
    desk.json("solve pddl x.txt p.pddl").has(json!({"cost": 3})).complains("not `other`");
    let ran = desk.json("solve pddl domain.pddl p.pddl --domain domain2.pddl");
    ran.has(json!({"cost": 2})).complains("domain.pddl holds no instance, and none uses it");
    desk.run("solve pddl --file domain.pddl domain2.pddl p.pddl")
        .refuses("could be domain.pddl or domain2.pddl, which differ; name one with --domain");
}

#[test]
fn every_command_takes_the_two_files_in_either_order() {
    let desk = desk(&[("d.txt", "toll", 2)], &["p.txt"]);
    for command in ["solve", "compare", "trace", "count", "check", "explore"] {
        for files in ["d.txt p.txt", "p.txt d.txt"] {
            desk.run(&format!("{command} pddl {files}")).exits(0).prints("p.txt");
        }
    }
    assert_costs(&desk, "d.txt p.txt --shard 0/2 --threads 2", &[2]);
}

#[test]
fn a_found_domain_has_the_name_that_the_problem_asks_for() {
    let desk = desk(&[("in/domain.pddl", "other", 1)], &["in/p.pddl"]);
    desk.run("solve pddl in/p.pddl").refuses("domain.pddl is `other`); name one with --domain");
    let desk = desk.with("rules.pddl", domain("TOLL", 2));
    assert_costs(&desk, "in/p.pddl", &[2]);
    let desk = desk.with("in/copy.pddl", format!("; a copy\n{}", domain("toll", 2)));
    assert_costs(&desk, "in/p.pddl", &[2]);
    let desk = desk.with("in/copy.pddl", domain("toll", 3));
    desk.run("solve pddl in/p.pddl").refuses("or rules.pddl, which differ; name one with --domain");
}

#[test]
fn each_problem_may_have_a_domain_of_its_own() {
    let domains = [
        ("a/p1-domain.pddl", "toll", 1),
        ("a/domain_p10.pddl", "toll", 2),
        ("a/domain-p2_1.pddl", "toll", 3),
        ("b/domain.pddl", "toll", 4),
    ];
    let problems = ["a/p1-small.pddl", "a/p10.pddl", "a/p2_1.pddl", "b/p1.pddl"];
    let desk = desk(&domains, &problems);
    let (found, given) = (problems.join(" "), domains.map(|(path, ..)| path).join(" "));
    assert_costs(&desk, &found, &[1, 2, 3, 4]);
    assert_costs(&desk, &format!("--file {given} {found}"), &[1, 2, 3, 4]);
    let desk = desk.with("b/p1-domain.pddl", domain("toll", 5));
    desk.run("solve pddl b/p1.pddl").refuses("which differ");
}

#[test]
fn given_domains_are_told_apart_by_their_names() {
    let desk = desk(&[("a.pddl", "other", 1), ("b.pddl", "toll", 2)], &["p.pddl"]);
    let desk = desk.with("q.pddl", problem("other"));
    assert_costs(&desk, "--file a.pddl b.pddl p.pddl q.pddl", &[2, 1]);
    assert_costs(&desk, "--file a.pddl p.pddl q.pddl", &[2, 1]);
}

#[test]
fn a_found_domain_is_refused_for_its_own_fault() {
    let desk = desk(&[], &["p.pddl"]).with("rules.pddl", domain("toll", 1) + ")");
    desk.run("solve pddl p.pddl").refuses("rules.pddl: line 2: this `)` closes nothing");
}

#[test]
fn no_output_replaces_a_given_or_a_found_file() {
    let desk = desk(&[("rules.pddl", "toll", 1)], &["in/p.pddl"]);
    for output in [
        "solve pddl --plan",
        "trace pddl --output",
        "explore pddl --output",
        "compare pddl --report",
    ] {
        for input in ["rules.pddl", "in/p.pddl"] {
            desk.run(&format!("{output} {input} in/p.pddl")).refuses("name the same file");
        }
    }
    assert_costs(&desk, "in/p.pddl", &[1]);
}

#[test]
fn a_report_records_only_the_domain_that_was_used() {
    let desk = desk(&[("used.pddl", "toll", 1), ("passed-over.pddl", "other", 2)], &["p.pddl"]);
    desk.run("compare pddl p.pddl --strategies astar --report page.html").exits(0);
    let page = fs::read_to_string(desk.path("page.html")).unwrap();
    assert!(page.contains("used.pddl") && !page.contains("passed-over"));
}

#[cfg(unix)]
#[test]
fn either_file_may_come_through_a_pipe() {
    use crate::ran::{finish, shell};

    let desk = desk(&[("d.pddl", "toll", 2)], &["p.pddl"]);
    for (piped, files) in [("p.pddl", "d.pddl -"), ("d.pddl", "- p.pddl")] {
        let script = format!("cat {piped} | statewalk solve pddl {files} --format json");
        let child = shell(&script).current_dir(desk.path("")).spawn();
        finish(child.unwrap()).exits(0).has(json!({"cost": 2}));
    }
}
