//! Pages and rows can be shared: they hold what they show, and no more unless they are asked to.

use crate::pages::{counts, repeated, report, rows_in};
use crate::support::{PROBLEM, domain, statewalk, statewalk_among};

const ROADS: &str = "from,to,cost,label,owner_email\nS,G,1,A1,ann@example.org\n";
const ROUTE: &str = "compare graph --from S --to G --strategies ucs --format json";

#[test]
fn an_input_is_only_named_unless_both_commands_are_asked_to_keep_it() {
    for (file, name) in [("input", "input"), ("-", "standard-input.txt")] {
        for (compare, gather) in [(false, false), (false, true), (true, false), (true, true)] {
            let flag = |is_given| if is_given { " --with-inputs" } else { "" };
            let options = format!("--file {file} --shard 0/1 --report r.html{}", flag(compare));
            let ran = statewalk(&format!("{ROUTE} {options}"), ROADS);
            let gathered =
                statewalk(&format!("report - --report r.html{}", flag(gather)), &ran.stdout);
            let pages = [ran.file("r.html"), gathered.file("r.html")];
            let holds = [&ran.stdout, &pages[0], &pages[1]].map(|it| it.contains("ann@example"));
            assert_eq!(holds, [compare, compare, compare && gather]);
            assert_eq!(gathered.stderr.contains("lack some inputs"), gather && !compare);
            let named =
                format!("{name} (56 bytes, CRC-32 {:08x})", crc32fast::hash(ROADS.as_bytes()));
            assert!(pages.iter().all(|page| page.contains(&named)), "{named}");
        }
    }
}

#[test]
fn a_row_that_is_commented_out_is_no_title() {
    let boards = "id,board,owner_email\n# 1,123456708,ann@example.org\n2,123456078,bo@example.org\n# Easy, too\n3,123456708,";
    let ran =
        statewalk("compare tiles --file - --strategies astar --format json --shard 0/1", boards);
    assert!(ran.stdout.contains("Easy, too") && !ran.stdout.contains("@example"), "{}", ran.stdout);
}

#[test]
fn a_rejection_does_not_quote_its_line() {
    let sizes = "4\nann@example.org\n";
    let compare =
        "compare queens --file - --strategies dfs --format json --shard 0/1 --report r.html";
    let (ran, whole) =
        (statewalk(compare, sizes), statewalk(&format!("{compare} --with-inputs"), sizes));
    for text in [&ran.stdout, &ran.file("r.html"), &report(&whole.stdout).file("r.html")] {
        assert!(text.contains("standard input: line 2") && !text.contains("ann@example"), "{text}");
    }
    assert!(
        ran.stderr.contains("is not a number") && whole.file("r.html").contains("is not a number")
    );
}

#[test]
fn no_page_and_no_row_has_an_absolute_path() {
    let domain = domain(1);
    let files = [
        ("a/p01.pddl", PROBLEM),
        ("a/domain.pddl", &domain),
        ("b/p01.pddl", PROBLEM),
        ("b/domain.pddl", &domain),
        ("bad.pddl", "(define"),
    ];
    let tasks = "--file $PWD/a/p01.pddl $PWD/b/p01.pddl $PWD/bad.pddl $PWD/absent.pddl";
    let outputs = "--format json --shard 0/1 --report $PWD/r.html --plot=$PWD/p.svg";
    for flag in ["", " --with-inputs"] {
        let ran = statewalk_among(&files, &format!("compare pddl {tasks} {outputs}{flag}"), "");
        assert!(ran.stdout.contains(r#""instance":"b/p01.pddl""#), "{}", ran.stderr);
        let twice = format!("report $PWD/input $PWD/input --report $PWD/r.html{flag}");
        let gathered = statewalk(&twice, &ran.stdout);
        assert!(gathered.file("r.html").contains("input, line 1 and input, line 1"));
        for text in [&ran.stdout, &ran.file("r.html"), &gathered.file("r.html")] {
            for secret in
                [ran.folder_name(), gathered.folder_name(), env!("CARGO_BIN_EXE_statewalk")]
            {
                assert!(!text.contains(secret), "{secret} is in {text}");
            }
        }
    }
    for format in ["html", "text", "dot", "posthoc"] {
        let trace = format!("trace pddl --file $PWD/a/p01.pddl --format {format}");
        let ran = statewalk_among(&files, &trace, "");
        assert!(ran.code == 0 && !ran.stdout.contains(ran.folder_name()), "{}", ran.stdout);
    }
    let ran =
        statewalk("compare cover --file $PWD/input --methods generic --format json", "a\na\n");
    assert!(ran.stdout.contains(r#""instance":"input""#), "{}", ran.stdout);
}

#[cfg(unix)]
#[test]
fn generated_instances_repeat_from_the_page_alone_without_their_comments() {
    for (problem, size, strategy) in [
        ("eight-puzzle", "3", "astar"),
        ("tiles", "2x3", "astar"),
        ("sudoku", "9", "dfs"),
        ("sudoku", "4", "dfs"),
    ] {
        let generated = statewalk(&format!("generate {problem} {size} --count 3"), "").stdout;
        let compare = format!("compare {problem} --file - --strategies {strategy} --format json");
        for input in [format!("{generated}\n# by ann@example.org\n"), generated] {
            let shard = |index| statewalk(&format!("{compare} --shard {index}/2"), &input).stdout;
            let whole = statewalk(&format!("{compare} --report r.html"), &input);
            for page in [whole.file("r.html"), report(&(shard(0) + &shard(1))).file("r.html")] {
                assert!(
                    !page.contains("ann@example") && !page.contains("It also needs"),
                    "{problem}"
                );
                let rows = counts(&rows_in(&repeated(&page)));
                assert!(rows.len() == 3 && rows == counts(&whole.stdout), "{rows:?}");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn a_stored_shard_s_files_and_paths_are_left_out_too() {
    let stored = include_str!("fixtures/absolute-paths.v1.jsonl");
    assert!(stored.contains("/home/ann/") && stored.contains("ann@example"));
    let page = report(stored).file("r.html");
    assert!(page.contains("roads.csv: S to G") && page.contains("roads.csv (56 bytes"));
    assert!(!page.contains("/home") && !page.contains("ann@example"));

    let page = statewalk("report - --report r.html --with-inputs", stored).file("r.html");
    assert!(!page.contains("/home") && page.contains("ann@example"));
    assert_eq!(counts(&rows_in(&repeated(&page))), counts(stored));

    let plain = include_str!("fixtures/three-domains.plain.jsonl").replace("task/", "/home/ann/");
    let page = report(&plain).file("r.html");
    assert!(page.contains("p01.pddl [3]") && !page.contains("/home"));
}
