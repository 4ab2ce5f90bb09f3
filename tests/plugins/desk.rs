//! Running the binary in a folder of its own, which holds its cache too.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use tempfile::TempDir;

use crate::ran::command;
pub use crate::ran::{Ran, finish};

pub struct Desk(TempDir);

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

    pub fn start(&self, line: &str) -> Child {
        let mut command = command(line);
        command.current_dir(&self.0).env("STATEWALK_CACHE", self.path("cache"));
        command.stdin(Stdio::null()).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        finish(self.start(line))
    }

    pub fn json(&self, line: &str) -> Ran {
        self.run(&format!("{line} --format json"))
    }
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
