//! Running the binary, and reading what it wrote.

use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Starts `statewalk` with these words. Double quotes keep spaces in one.
pub fn start(line: &str) -> Child {
    let words = line.split('"').enumerate().flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
    command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

pub fn finish(child: Child) -> Ran {
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: status.code(), out: text(stdout), err: text(stderr) }
}

pub fn start_fed(line: &str, input: impl AsRef<[u8]>) -> Child {
    let mut child = start(line);
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    child
}

pub fn run(line: &str) -> Ran {
    finish(start(line))
}

pub fn feed(line: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(start_fed(line, input))
}

/// The one record of a command that ends with this exit code.
#[track_caller]
pub fn record(line: &str, code: i32) -> Value {
    let mut records = run(&format!("{line} --format json")).exits(code).records();
    assert_eq!(records.len(), 1, "{line}");
    records.remove(0)
}

/// Sends what Ctrl-C sends.
#[cfg(unix)]
pub fn interrupt(child: &Child) {
    let kill = Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(kill.unwrap().success());
}

/// The counting kernels that this CPU can run.
pub fn kernels() -> Vec<&'static str> {
    use statewalk::problems::queens::Kernel::{Avx2, Avx512, Portable};
    [Portable, Avx2, Avx512]
        .into_iter()
        .filter(|it| it.is_available())
        .map(|it| it.name())
        .collect()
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

    /// Asserts exit 2, no results, and a message that holds `cause`.
    #[track_caller]
    pub fn refuses(self, cause: &str) -> Self {
        assert_eq!(self.out, "", "{self:?}");
        self.exits(2).complains(cause)
    }
}
