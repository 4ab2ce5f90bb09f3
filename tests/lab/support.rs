//! What the tests of traces and of comparisons share.

use std::fs::{self, File};
use std::process::Command;

use statewalk::{Problem, Show};
use tempfile::TempDir;

pub const HOSTILE: &str = "</script><b>\"x";

/// One-way roads from S to G.
pub struct Roads {
    pub roads: &'static [(&'static str, &'static str, u32)],
    pub estimates: &'static [(&'static str, u32)],
}

impl Problem for Roads {
    type State = &'static str;
    type Code = &'static str;
    type Action = &'static str;
    type Cost = u32;

    fn start(&self) -> &'static str {
        "S"
    }

    fn encode(&self, town: &&'static str) -> &'static str {
        town
    }

    fn successors(
        &self,
        town: &&'static str,
        mut emit: impl FnMut(Self::Action, Self::State, u32),
    ) {
        for &(_, to, cost) in self.roads.iter().filter(|road| road.0 == *town) {
            emit(to, to, cost);
        }
    }

    fn is_goal(&self, town: &&'static str) -> bool {
        *town == "G"
    }

    fn heuristic(&self, town: &&'static str) -> Option<u32> {
        Some(self.estimates.iter().find(|known| known.0 == *town).map_or(0, |known| known.1))
    }
}

impl Show for Roads {
    fn show_state(&self, town: &&'static str) -> String {
        (*town).to_owned()
    }

    fn show_action(&self, to: &&'static str) -> String {
        (*to).to_owned()
    }
}

/// A finished command, and the folder in which it ran.
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    folder: TempDir,
}

impl Ran {
    /// The folder's own name, which is in every absolute path to it.
    pub fn folder_name(&self) -> &str {
        self.folder.path().file_name().unwrap().to_str().unwrap()
    }

    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

/// Runs the command in a folder of its own. `input` is both its standard input and the file `input`.
pub fn statewalk(arguments: &str, input: &str) -> Ran {
    statewalk_among(&[], arguments, input)
}

/// The same, in a folder that also has these files, each a path and a text. In the arguments,
/// `$PWD` is that folder.
pub fn statewalk_among(files: &[(&str, &str)], arguments: &str, input: &str) -> Ran {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let words =
        arguments.split(' ').map(|word| word.replace("$PWD", folder.path().to_str().unwrap()));
    let path = folder.path().join("input");
    fs::write(&path, input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
    command.args(words).current_dir(&folder).stdin(File::open(path).unwrap());
    let output = command.env("STATEWALK_CACHE", folder.path()).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Ran { code: output.status.code().unwrap(), stdout, stderr, folder }
}

pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A task whose plan has one step, in any [`domain`].
pub const PROBLEM: &str = "(define (problem p) (:domain d) (:init (= (total-cost) 0)) (:goal (done)) (:metric minimize (total-cost)))";

pub fn domain(cost: u32) -> String {
    format!(
        "; by ann@example.org\n(define (domain d) (:requirements :action-costs) (:predicates (done))
         (:functions (total-cost)) (:action go :effect (and (done) (increase (total-cost) {cost}))))"
    )
}
