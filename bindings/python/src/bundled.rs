//! The bundled problems, and the command.

use std::ffi::OsString;

use pyo3::prelude::*;
use statewalk::cli::Machine;
use statewalk::job::{Failure, Host, Instances, Session};
use statewalk::{InputError, Random, problems};

use crate::problem::Problem;
use crate::request::CATALOGUE;
use crate::worker;

/// Each option's name with a value. A flag's is empty.
type Options = Vec<(String, String)>;

fn open<'a>(name: &str, options: &Options, host: &'a dyn Host) -> Result<Session<'a>, Failure> {
    let mut session = CATALOGUE.open(name, host)?;
    for (name, value) in options {
        let offered = session.about.options.iter().find(|option| option.name == *name);
        if offered.is_some_and(|option| option.solution_text.is_some()) {
            let refusal = format!("only the command writes a {name}; the report's actions are one");
            return Err(InputError::new(refusal).into());
        }
        session.set_option(name, value)?;
    }
    Ok(session)
}

/// The instances in these files, or with none, in the text.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    name: String,
    text: String,
    files: Vec<String>,
    options: Options,
) -> PyResult<Vec<Problem>> {
    worker::run(py, move |host, _| {
        let session = open(&name, &options, host)?;
        let paths = Vec::from_iter(files.iter().map(String::as_str));
        let read = if paths.is_empty() { session.read(&text) } else { session.read_files(&paths) };
        problems(&name, read?)
    })
}

fn problems(name: &str, read: Instances) -> Result<Vec<Problem>, Failure> {
    read.into_iter().map(|instance| Ok(Problem::bundled(name, instance?, None))).collect()
}

/// Generated instances are read as one file, so that they share their tables.
struct Piped<'a>(&'a Machine, String);

impl Host for Piped<'_> {
    fn read(&self, path: &str) -> Result<String, InputError> {
        if path == "-" { Ok(self.1.clone()) } else { self.0.read(path) }
    }
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    name: String,
    size: String,
    count: usize,
    moves: Option<u64>,
    seed: u64,
    options: Options,
) -> PyResult<Vec<Problem>> {
    worker::run(py, move |host, cancel| {
        let (session, mut random) = (open(&name, &options, host)?, Random::new(seed));
        let wanted = (0..count).take_while(|_| !cancel.is_cancelled());
        let lines = wanted.map(|_| session.generate(&size, moves, &mut random).map(|it| it + "\n"));
        let piped = Piped(host, lines.collect::<Result<_, _>>()?);
        problems(&name, open(&name, &options, &piped)?.read_files(&["-"])?)
    })
}

#[pyfunction]
pub fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| problems::command().main_with(arguments))
}
