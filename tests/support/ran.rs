//! Running the binary, and reading what it wrote.

// Each test program uses its own share of this.
#![allow(dead_code)]

use std::process::{Child, Command, ExitStatus, Output, Stdio};

use serde_json::Value;

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// `statewalk` with these words. Double quotes keep spaces in one.
pub fn command(line: &str) -> Command {
    let words = line.split('"').enumerate().flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    let mut command = piped(env!("CARGO_BIN_EXE_statewalk"));
    command.args(words);
    command
}

/// A shell script, with the binary on its `PATH`.
#[cfg(unix)]
pub fn shell(script: &str) -> Command {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_statewalk")).parent().unwrap();
    let mut shell = piped("sh");
    shell.args(["-c", script]).env("PATH", format!("{}:{}", folder.display(), env!("PATH")));
    shell
}

#[allow(unsafe_code)]
fn piped(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    // Tests that run in the background or under `nohup` would pass on the signals that they ignore.
    #[cfg(unix)]
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        });
    }
    command
}

pub fn finish(child: Child) -> Ran {
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: code(status), out: text(stdout), err: text(stderr) }
}

/// The exit code, or the negative of the signal that ended the process.
pub fn code(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(-signal);
    }
    status.code()
}

/// The [`code`] of a run that a signal stopped.
#[cfg(unix)]
pub fn code_after(signal: i32) -> i32 {
    if signal == libc::SIGINT { -signal } else { 3 }
}

/// Asserts that a record has at least these fields with these values.
#[track_caller]
pub fn assert_has(record: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(record.get(field), Some(value), "`{field}` of {record}");
    }
}

/// One field of each record.
pub fn column(records: &[Value], field: &str) -> Value {
    records.iter().map(|record| record[field].clone()).collect()
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:?}");
        self
    }

    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each record.
    pub fn column(&self, field: &str) -> Value {
        column(&self.records(), field)
    }

    /// Asserts that there is one record, with at least these fields and values.
    #[track_caller]
    pub fn has(self, expected: Value) -> Self {
        let records = self.records();
        assert_eq!(records.len(), 1, "{self:?}");
        assert_has(&records[0], expected);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no `{text}` in {self:?}");
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no `{text}` in {self:?}");
        self
    }

    #[track_caller]
    pub fn keeps_quiet(self) -> Self {
        assert_eq!(self.err, "");
        self
    }

    /// Asserts exit 2, no results, and a message that holds `cause`.
    #[track_caller]
    pub fn refuses(self, cause: &str) -> Self {
        assert_eq!(self.out, "", "{self:?}");
        self.exits(2).complains(cause)
    }
}
