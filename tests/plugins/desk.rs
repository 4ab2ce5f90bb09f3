//! Running the binary in a folder of its own, which holds its cache too.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn with_data(self, name: &str, source: &str) -> Self {
        self.with(name, data(source))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Starts `statewalk` with these words. Double quotes keep spaces in one.
    pub fn start(&self, line: &str) -> Child {
        let words = line.split('"').enumerate().flat_map(|(index, piece)| match index % 2 {
            0 => piece.split_whitespace().collect(),
            _ => vec![piece],
        });
        let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
        command.args(words).current_dir(&self.0).env("STATEWALK_CACHE", self.path("cache"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        finish(self.start(line))
    }

    pub fn json(&self, line: &str) -> Ran {
        self.run(&format!("{line} --format json"))
    }
}

pub fn finish(child: Child) -> Ran {
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: status.code(), out: text(stdout), err: text(stderr) }
}

pub fn run(line: &str) -> Ran {
    Desk::new().run(line)
}

pub fn json(line: &str) -> Ran {
    Desk::new().json(line)
}

pub fn data_path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("STATEWALK_DATA").expect("STATEWALK_DATA is not set")).join(name)
}

pub fn data(name: &str) -> String {
    fs::read_to_string(data_path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The rows below the header of a table of whole numbers.
pub fn answers(name: &str) -> Vec<Vec<u64>> {
    let row = |line: &str| line.split(',').map(|field| field.parse().unwrap()).collect();
    data(name).lines().skip(1).map(row).collect()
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
        self.records().iter().map(|record| record[field].clone()).collect()
    }

    /// Asserts that there is one record, with at least these fields and values.
    #[track_caller]
    pub fn has(self, expected: Value) -> Self {
        let records = self.records();
        assert_eq!(records.len(), 1, "{self:?}");
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(records[0].get(field), Some(value), "`{field}` of {self:?}");
        }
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
