//! Rows that say where their instances stand, shards of a comparison, and reports of saved rows.

use std::fs;

use serde_json::{Value, json};

use crate::pages::{counts, repeated, report, rows_in};
use crate::support::{json_lines, statewalk};

const BOARDS: &str = "# easy\n123405786\n112345678\n413726580\n\n# twin\n413726580\n152483760\n";
const COMPARE: &str = "compare eight-puzzle --file input --strategies bfs,astar --format json";

fn places(arguments: &str, input: &str) -> Value {
    let ran = statewalk(&format!("{arguments} --format json"), input);
    json_lines(&ran.stdout).iter().map(|row| json!([row["line"], row["title"]])).collect()
}

fn shard(shard: &str) -> String {
    statewalk(&format!("{COMPARE} --shard {shard}"), BOARDS).stdout
}

#[test]
fn a_page_gives_the_summary_of_its_rows() {
    let compared = statewalk(
        "compare graph S,<A&amp;>,1/<A&amp;>,G,1 --from S --to <A&amp;> --format json --report r.html",
        "",
    );
    let (of_rows, of_page) = (report(&compared.stdout), report(&compared.file("r.html")));
    assert_eq!((of_page.code, &of_page.stdout), (0, &of_rows.stdout));
    assert_eq!(json_lines(&rows_in(&of_page.file("r.html")))[0]["instance"], "S to <A&amp;>");

    let replay = report(&statewalk("trace queens 4 --format html", "").stdout);
    assert!(replay.code == 2 && replay.stderr.contains("holds no rows"), "{}", replay.stderr);
}

#[test]
fn rows_carry_their_line_and_their_title() {
    let expected = json!([[2, "easy"], [4, null], [7, "twin"], [8, null]]);
    for input in [BOARDS.to_owned(), format!("\u{feff}{}", BOARDS.replace('\n', "\r\n"))] {
        assert_eq!(places("solve eight-puzzle --file -", &input), expected);
    }
    assert_eq!(places("compare eight-puzzle --file input --strategies bfs", BOARDS), expected);
    assert_eq!(places("solve eight-puzzle 123405786", ""), json!([[null, null]]));
    assert_eq!(
        places("solve tiles --file -", "My boards\n\n1 2\n0 3\n"),
        json!([[3, "My boards"]])
    );
    assert_eq!(places("solve grid --file -", "S.G\n"), json!([[1, null]]));
    let sizes = "4\n# about the four\n\n5\n\n# six\n# ---\n\n6\n";
    assert_eq!(places("solve queens --file -", sizes), json!([[1, null], [4, null], [9, "six"]]));
    let grid = format!("Grid 01\n{}", "000000000\n".repeat(9));
    let sudokus = format!("{grid}# empty\n{}\n", "0".repeat(81));
    assert_eq!(places("solve sudoku --file -", &sudokus), json!([[2, "Grid 01"], [12, "empty"]]));
    let csv =
        statewalk("compare queens --file - --strategies dfs --format csv", "# =1+1\n4\n").stdout;
    assert!(
        csv.contains(",evaluated,line,title,dominated\n") && csv.ends_with(",2,'=1+1,0\n"),
        "{csv}"
    );
}

#[test]
fn shards_add_up_to_the_whole_comparison() {
    let whole = statewalk(COMPARE, BOARDS).stdout;
    // With seven, some shards are empty, and one holds only the bad board.
    for count in [1, 2, 7] {
        let rows: String =
            (0..count).rev().map(|index| shard(&format!("{index}/{count}"))).collect();
        assert_eq!(counts(&rows), counts(&whole));
        let ran = report(&rows);
        assert!(ran.code == 0 && ran.stdout.starts_with("4 instances."), "{}", ran.stderr);
        assert!(ran.stderr.contains("rejected") && ran.stderr.contains("line 3"), "{}", ran.stderr);
        assert!(ran.stderr.matches("warning").count() == 1, "{}", ran.stderr);
        assert_eq!(counts(&rows_in(&ran.file("r.html"))), counts(&whole));
    }
}

#[test]
fn saved_rows_give_the_summary_again_and_so_do_those_in_the_page() {
    let first = report(&statewalk(&format!("{COMPARE} --repeat 2"), BOARDS).stdout);
    assert!(first.stdout.contains("4 of 4") && first.file("r.html").contains("median of 2"));
    assert_eq!(report(&rows_in(&first.file("r.html"))).stdout, first.stdout);
    assert!(first.file("p.svg").contains("astar with manhattan"));
}

#[test]
fn missing_runs_and_shards_are_named() {
    let ran = report(&shard("0/2"));
    assert_eq!(ran.code, 3);
    for part in ["2 of 8 runs are missing", "every run on twin: 4 1 3/7 2 6/5 8 0 (line 7)", "1/2"]
    {
        assert!(ran.stderr.contains(part), "{}", ran.stderr);
        assert!(ran.file("r.html").split("<h2>Summary").next().unwrap().contains(part), "{part}");
    }
    let (rows, last_run) = (shard("0/1"), "astar with manhattan on 1 5 2/4 8 3/7 6 0 (line 8)");
    let mut cancelled = json_lines(&rows);
    (cancelled[7]["status"], cancelled[7]["reason"]) = (json!("stopped"), json!("cancelled"));
    let cancelled: String = cancelled.iter().map(|row| format!("{row}\n")).collect();
    for rows in [&rows[..rows.len() - 40], &cancelled] {
        let ran = report(rows);
        assert!(ran.code == 3 && ran.stderr.contains(last_run), "{}", ran.stderr);
        assert!(
            ran.stdout.contains("not run") && !ran.stdout.contains("stopped"),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn a_shard_that_lost_any_row_is_partial() {
    for shards in [&["0/1"][..], &["0/2", "1/2"]] {
        // With one strategy, nothing else hints at the instance of a lost row.
        let compare = "compare eight-puzzle --file input --strategies bfs --format json --shard";
        let rows =
            shards.iter().map(|shard| statewalk(&format!("{compare} {shard}"), BOARDS).stdout);
        let rows = String::from_iter(rows);
        assert_eq!(report(&rows).code, 0);
        for lost in rows.split_inclusive('\n') {
            let ran = report(&rows.replace(lost, ""));
            assert_eq!(ran.code, 3, "without {lost}");
            for form in [&ran.stdout, &ran.stderr, &ran.file("r.html")] {
                assert!(form.contains("This comparison is partial"), "{form}");
            }
        }
    }
    let stored = include_str!("fixtures/shard-0-of-2.v1.jsonl");
    let ran = report(&String::from_iter(stored.split_inclusive('\n').skip(2)));
    assert!(ran.code == 3 && ran.stderr.contains("lost their first row"), "{}", ran.stderr);
}

#[test]
fn shards_of_other_instances_make_no_whole() {
    let edited = BOARDS.replace("152483760", "123456708");
    let of_edited = statewalk(&format!("{COMPARE} --shard 1/2"), &edited).stdout;
    for (rows, says) in [
        (shard("0/2") + &shard("1/2 --goal first"), "--goal first"),
        (shard("0/2") + &shard("1/2") + &shard("1/2 --goal first"), "--goal first"),
        (shard("0/2") + &of_edited, "1/2 (standard input, line 7)"),
    ] {
        let ran = report(&rows);
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""));
        assert!(ran.stderr.contains("mismatched") && ran.stderr.contains(says), "{}", ran.stderr);
    }
    // Beside a whole comparison, one of another file has only lost a shard.
    assert_eq!(report(&(shard("0/2") + &shard("1/2") + &of_edited)).code, 3);
    let spelt_otherwise = shard("0/2 --goal=first") + &shard("1/2 --goal first");
    assert_eq!(report(&spelt_otherwise).code, 0);
}

#[test]
fn a_repeated_run_is_named_and_counts_once() {
    let ran = report(&[shard("0/2"), shard("1/2"), shard("1/2")].concat());
    assert!(ran.code == 0 && ran.stdout.starts_with("4 instances."), "{}", ran.stdout);
    let named = "(line 7): standard input, line 7 and standard input, line 9";
    assert!(ran.stderr.contains("2 runs repeated") && ran.stderr.contains(named), "{}", ran.stderr);
}

#[test]
fn shards_of_unlike_commands_are_flagged() {
    let ran = report(&(shard("0/2") + &shard("1/2 --max-expanded 3")));
    assert!(ran.stderr.contains("different commands") && ran.stderr.contains("--max-expanded 3"));
}

#[test]
fn what_is_no_row_is_refused_with_its_line_and_its_cause() {
    let rows = shard("0/1");
    let queens = statewalk("compare queens 4 --format json", "").stdout;
    for (input, says) in [
        (String::new(), "no rows"),
        (
            statewalk("compare queens 4 --format csv", "").stdout,
            "line 1: this is not a row of `compare --format json`: it is CSV",
        ),
        (format!("{rows}{{\"a\":1}}\n"), "line 9: this is not a row"),
        (format!("[{}]", rows.trim().replace('\n', ",")), "not in an array"),
        (format!("{rows}{queens}"), "one problem"),
        (rows.replace("\"version\":1", "\"version\":2"), "format version 2"),
        (rows.replace("\"plan\":0", "\"plan\":5"), "damaged"),
        (rows.replace("\"seconds\":", "\"seconds\":-"), "not a time"),
        (rows.replace("\"solved\"", "\"solvd\""), "unknown status"),
    ] {
        let ran = report(&input);
        assert!(ran.code == 2 && ran.stderr.contains(says), "{says}: {}", ran.stderr);
    }
    assert!(statewalk("report input --report input", &rows).stderr.contains("the same file"));
    assert!(statewalk("compare queens 4 --shard 0/2", "").stderr.contains("needs --file"));
}

#[test]
fn a_stored_shard_of_version_1_still_opens() {
    let stored = include_str!("fixtures/shard-0-of-2.v1.jsonl");
    let ran = statewalk("report - --report r.html --with-inputs", stored);
    assert!(ran.stderr.contains("2 of 8 runs are missing"), "{}", ran.stderr);
    assert!(ran.file("r.html").contains("152483760"));

    let ran = report(&(shard("1/2") + stored));
    assert!(ran.code == 0 && ran.stdout.starts_with("4 instances."), "{}", ran.stderr);
    assert_eq!(report(&(shard("1/2 --goal first") + stored)).code, 2);
}

#[test]
fn a_default_heuristic_that_varies_does_not_split_a_strategy() {
    // The time limit spares the test the building of the larger board's databases.
    let boards = "1 2 3/4 5 6/7 0 8\n1 2 3 4/5 6 7 8/9 0 10 11\n";
    let text = statewalk("compare tiles --file - --time-limit 0", boards).stdout;
    assert_eq!(text.matches("linear-conflict or pdb").count(), 2, "{text}");

    let text = report(&statewalk(COMPARE, BOARDS).stdout.replacen("manhattan", "other", 1)).stdout;
    assert!(
        text.contains("means over the 4 that") && text.contains("other or manhattan"),
        "{text}"
    );
}

#[cfg(unix)]
#[test]
fn a_page_s_own_script_gives_the_same_counts_in_an_empty_folder() {
    let piped = statewalk(
        "compare eight-puzzle --file - --strategies greedy,astar --with-inputs --report=r.html",
        BOARDS,
    );
    assert!(!piped.file("r.html").contains("seed"), "a seed that was not used is not shown");

    // Two folders with one name for two files, and lines that would end the script's text or run.
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("roads", "END,it's $(exit) <b>,1\nit's $(exit) <b>,G,1\nEND,G,5"),
        ("h", "# h\r\nEND,2\r\n"),
    ];
    let [roads, estimates] = files.map(|(name, text)| {
        fs::create_dir(folder.path().join(name)).unwrap();
        let path = folder.path().join(name).join("data.csv");
        fs::write(&path, text).unwrap();
        path.display().to_string()
    });
    let route = format!("compare graph --file {roads} --estimates={estimates} --from END --to G");
    let from_files = statewalk(&format!("{route} --report r.html --with-inputs"), "");
    drop(folder);

    let typed =
        statewalk("compare queens 8 --strategies min-conflicts --seed 5 --report r.html", "");
    let shards = shard("1/2") + &shard("0/2 --with-inputs");
    let gathered = statewalk("report - --report r.html --with-inputs", &shards);
    for ran in [piped, from_files, typed, gathered] {
        let page = ran.file("r.html");
        let rows = counts(&rows_in(&page));
        assert!(!rows.is_empty() && rows == counts(&rows_in(&repeated(&page))), "{rows:?}");
    }
}

#[test]
fn an_input_too_large_for_the_page_is_named() {
    let input = format!("{}123405786\n", "# padding\n".repeat(110_000));
    let compare =
        "compare eight-puzzle --file input --strategies astar --with-inputs --report r.html";
    let page = statewalk(compare, &input).file("r.html");
    assert!(page.contains("It also needs input (1,100,010 bytes") && page.len() < 100_000);
}
