//! What the page asks.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::Deserialize;
use statewalk::InputError;
use statewalk::job::Host;

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Watch,
    Solve,
    Compare,
    Check,
}

#[derive(Deserialize)]
pub struct Side {
    pub strategy: String,
    pub heuristic: String,
}

#[derive(Deserialize)]
pub struct Limits {
    pub seconds: f64,
    pub mebibytes: usize,
    pub events: usize,
    /// The most states on which a user's heuristic is tested before a search.
    pub states: u64,
}

/// A problem as the command would get it.
#[derive(Clone, Deserialize)]
pub struct Statement {
    pub problem: String,
    /// Each text by its name. Those that no option names hold the instance.
    pub files: BTreeMap<String, String>,
    /// A flag's value is empty.
    pub options: Vec<(String, String)>,
}

impl Statement {
    pub fn file(&self, name: &str) -> &str {
        self.files.get(name).map_or("", String::as_str)
    }

    /// What a reader makes of a file. Its fault names the file.
    pub fn parse<T>(
        &self,
        name: &str,
        reader: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        reader(self.file(name)).map_err(|error| error.in_file(name))
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    pub fn paths(&self) -> Vec<&str> {
        self.files.keys().map(String::as_str).filter(|name| self.option(name).is_none()).collect()
    }
}

#[derive(Deserialize)]
pub struct Request {
    pub task: Task,
    pub statement: Statement,
    pub sides: Vec<Side>,
    pub limits: Limits,
    #[serde(skip)]
    warnings: Mutex<Vec<String>>,
}

impl Request {
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Host for Request {
    /// The editor shows what was read, so other remarks are dropped.
    fn say(&self, message: &str) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if message.starts_with("warning") && warnings.iter().all(|known| known != message) {
            warnings.push(message.to_owned());
        }
    }

    fn read(&self, path: &str) -> Result<String, InputError> {
        let missing = || InputError::new("cannot be read: the page has no files").in_file(path);
        self.statement.files.get(path).cloned().ok_or_else(missing)
    }
}
