//! Making a report, and reading its page.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{Ran, json_lines, statewalk};

pub fn report(rows: &str) -> Ran {
    statewalk("report - --report r.html --plot p.svg", rows)
}

/// What a run must give again, whatever the machine.
pub fn counts(rows: &str) -> Vec<String> {
    let fields = ["line", "strategy", "heuristic", "status", "cost", "expanded", "generated"];
    let row = |row: &Value| fields.map(|field| row[field].to_string()).join(" ");
    let mut counts: Vec<String> = json_lines(rows).iter().map(row).collect();
    counts.sort();
    counts
}

/// The text of the first `pre` after `mark`.
fn text_after(page: &str, mark: &str) -> String {
    let rest = page.split_once(mark).unwrap().1.split_once(">\n").unwrap().1;
    [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")]
        .into_iter()
        .fold(rest.split_once("</pre>").unwrap().0.to_owned(), |text, (entity, letter)| {
            text.replace(entity, letter)
        })
}

/// Runs a page's script in an empty folder, and returns the page that it writes.
pub fn repeated(page: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_statewalk")).parent().unwrap();
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &text_after(page, "id=\"script\"")]).current_dir(&folder);
    let output = shell.env("PATH", format!("{}:/usr/bin:/bin", binaries.display())).output();
    fs::read_to_string(folder.path().join("repeated.html")).unwrap_or_else(|_| panic!("{output:?}"))
}

pub fn rows_in(page: &str) -> String {
    text_after(page, "<summary>rows.json</summary>")
}
