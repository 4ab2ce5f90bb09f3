//! Formats, and readers that go away.

use std::io::Read;

use crate::process::{feed, finish, run, start, start_fed};

#[test]
fn csv_has_one_header_and_the_fields_of_json() {
    for command in ["solve", "count"] {
        let write =
            |format| feed(&format!("{command} queens --file - --format {format}"), "4\n5\n");
        let (csv, json) = (write("csv").exits(0), write("json").records());
        let rows: Vec<Vec<&str>> = csv.out.lines().map(|line| line.split(',').collect()).collect();
        let (mut names, fields) = (rows[0].clone(), json[0].as_object().unwrap());
        names.retain(|&name| fields.contains_key(name));
        assert_eq!(rows.iter().map(Vec::len).collect::<Vec<_>>(), [fields.len(); 3]);
        assert_eq!((names.len(), &rows[2][..2]), (fields.len(), &["queens", "5"][..]));
    }
}

#[test]
fn markdown_is_a_table() {
    let table = run("solve eight-puzzle 123456708 --format markdown").exits(0).out;
    let bars: Vec<_> = table.lines().map(|line| line.matches('|').count()).collect();
    assert_eq!(bars, [bars[0]; 3]);
    assert!(table.starts_with("| problem | instance |") && table.contains("\n|---|"));
}

#[test]
fn a_pipe_gets_neither_colour_nor_progress() {
    for line in ["count queens 20 --time-limit 0.5", "solve queens 6 --show", "list"] {
        let ran = run(line);
        assert!(!ran.out.is_empty() && !ran.out.contains('\x1b') && ran.err.is_empty(), "{ran:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for format in ["text", "json", "csv", "markdown"] {
        let endless = start(&format!("solve queens 20 --all --format {format}"));
        let many =
            start_fed(&format!("solve queens --file - --format {format}"), "2000\n".repeat(2000));
        for mut child in [endless, many] {
            child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
            assert_eq!(finish(child).exits(0).err, "", "{format}");
        }
    }
}

#[test]
fn help_and_completions_go_to_standard_output() {
    run("--help").exits(0).prints("Exit codes");
    run("solve queens --help").exits(0).prints("--place");
    run("completions bash").exits(0).prints("eight-puzzle");
}
