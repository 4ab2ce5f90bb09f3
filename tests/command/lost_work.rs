//! No output destroys another file, and none that was asked for goes unwritten.

use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::Value;
use tempfile::TempDir;

use crate::process::{Ran, finish, send};
use crate::ran::shell;

const ROADS: &str = "S,A,1\nA,G,2\n";
const ROUTE: &str = "graph --from S --to G";

struct Folder(TempDir);

impl Folder {
    fn with_roads() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("in.csv"), ROADS).unwrap();
        Self(folder)
    }

    fn start(&self, script: &str) -> std::process::Child {
        shell(script).current_dir(&self.0).spawn().unwrap()
    }

    fn run(&self, script: &str) -> Ran {
        finish(self.start(script))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn an_output_that_is_an_input_by_any_name_is_refused() {
    let folder = Folder::with_roads();
    folder.run("ln -s in.csv soft && ln in.csv hard && mkdir below").exits(0);
    for name in ["in.csv", "./in.csv", "below/../in.csv", "soft", "hard"] {
        for line in [
            format!("trace {ROUTE} --file in.csv --output {name}"),
            format!("trace {ROUTE} --file - --output {name} < in.csv"),
            format!("trace {ROUTE} S,G,1 --estimates in.csv --output {name}"),
            format!("compare {ROUTE} --file in.csv --report {name}"),
            format!("compare {ROUTE} --file in.csv --plot {name}"),
            format!("count queens --file in.csv --checkpoint {name}"),
        ] {
            folder.run(&format!("statewalk {line}")).refuses("name the same file");
            assert_eq!(folder.read("in.csv"), ROADS, "{line}");
        }
    }
}

#[test]
fn two_outputs_in_one_file_are_refused() {
    let folder = Folder::with_roads();
    folder.run("ln -s x.html dangling && echo earlier > log").exits(0);
    for options in [
        "--report x.html --plot ./x.html",
        "--report dangling --plot x.html",
        "--report log >> log",
    ] {
        folder.run(&format!("statewalk compare queens 4 {options}")).refuses("name the same file");
    }
    assert_eq!(folder.read("log"), "earlier\n");
    folder
        .run("statewalk compare queens 4 --report /dev/null --plot /dev/null")
        .exits(0)
        .keeps_quiet();
}

#[test]
fn a_stream_that_goes_to_a_file_is_added_to() {
    for (stream, descriptor) in
        [("/dev/stdout", 1), ("/dev/fd/1", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3)]
    {
        let folder = Folder::with_roads();
        let trace = format!("statewalk trace grid SG --output {stream} {descriptor}>> log");
        folder.run(&format!("echo earlier > log; {trace}; echo later >> log")).exits(0);
        let log = folder.read("log");
        assert!(
            log.starts_with("earlier\n") && log.contains("Solved") && log.ends_with("\nlater\n"),
            "{log}"
        );
    }
}

#[test]
fn a_dangling_link_stays_a_link_and_its_file_is_made() {
    for (line, holds) in
        [("count queens 8 --checkpoint", "\"solutions\":92"), ("trace grid SG --output", "Solved")]
    {
        let folder = Folder::with_roads();
        folder.run("mkdir below && ln -s made below/link").exits(0);
        folder.run(&format!("statewalk {line} below/link && test -L below/link")).exits(0);
        assert!(folder.read("below/made").contains(holds), "{line}");
    }
    Folder::with_roads()
        .run("ln -s a b; ln -s b a; statewalk trace grid SG --output a")
        .refuses("circle");
}

#[test]
fn a_report_is_written_in_full_though_nobody_reads_the_rows() {
    let folder = Folder::with_roads();
    // The input is held back until the rows' reader is gone.
    let mut child =
        shell("statewalk compare queens --file - --strategies dfs --report r.html --plot p.svg");
    let mut child =
        child.current_dir(&folder.0).stdin(std::process::Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"4\n5\n6\n").unwrap();
    finish(child).exits(0).keeps_quiet();
    assert!(folder.read("r.html").contains("3 of 3") && folder.read("p.svg").contains("</svg>"));
}

#[test]
fn a_name_that_promises_another_format_gets_a_warning() {
    let folder = Folder::with_roads();
    folder
        .run("statewalk compare queens 4 --plot fig.png")
        .exits(0)
        .complains("fig.png will hold SVG");
    assert!(folder.read("fig.png").contains("<svg"));
    folder.run("statewalk compare queens 4 --report r.pdf").exits(0).complains("will hold HTML");
    folder
        .run("statewalk trace queens 4 --output t.svg")
        .exits(0)
        .complains("will hold plain text");
    folder.run("statewalk compare queens 4 --plot fig.SVG --report r").exits(0).keeps_quiet();
}

#[test]
fn a_signal_keeps_the_finished_rows_and_writes_the_report() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let folder = Folder::with_roads();
        // Iterative deepening never finishes 40 queens, so the signal cannot come too late.
        let mut child = folder.start(
            "exec statewalk compare queens 40 --strategies min-conflicts,iddfs,dfs --time-limit 600 --format json --report r.html",
        );
        let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(rows.next().unwrap().contains("\"solved\""));
        send(&child, signal);
        assert!(rows.next().unwrap().contains("\"reason\":\"cancelled\""));
        finish(child).exits(crate::ran::code_after(signal));
        let report = folder.read("r.html");
        assert!(
            report.contains("cancelled after 1 of 3 runs")
                && report.contains("<td>min-conflicts</td>")
        );
    }
}

#[test]
fn no_output_passes_on_a_terminal_escape() {
    const LABEL: &str = "a\u{1b}[2J\u{9b}31m\u{7f}\u{7}b";
    let folder = Folder::with_roads();
    fs::write(folder.0.path().join(LABEL), format!("S,{LABEL},1\n{LABEL},G,1\n")).unwrap();
    let output = |line: &str| {
        let (subcommand, options) = line.split_once(' ').unwrap();
        folder.run(&format!("statewalk {subcommand} {ROUTE} --file '{LABEL}' {options}")).exits(0)
    };
    let results =
        ["text", "json", "csv", "markdown"].map(|format| format!("solve --format {format}"));
    let traces =
        ["text", "html", "dot", "posthoc"].map(|format| format!("trace --format {format}"));
    let report = "compare --report /dev/stdout --plot /dev/stdout".to_owned();
    for line in results.into_iter().chain(traces).chain([report]) {
        let Ran { out, err, .. } = output(&line);
        assert!(out.contains("31m"), "{line}");
        assert!(
            !(out + &err).contains(|letter: char| letter.is_control() && letter != '\n'),
            "{line}"
        );
    }
    let record: Value = output("solve --format json").records().remove(0);
    assert!(record["actions"][0].as_str().unwrap().contains(LABEL), "{record}");
}
