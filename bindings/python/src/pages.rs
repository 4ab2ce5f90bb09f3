//! Comparisons and traces, and their pages.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use statewalk::lab::{self, Trace};

use crate::faults::{self, InputError};
use crate::problem::Problem;
use crate::settings::Settings;

/// What each run of a comparison is allowed, unless there is a time limit.
const TIME_FOR_EACH_RUN: Duration = Duration::from_secs(10);

/// The names of the strategies and of the heuristics.
type Names = (Vec<String>, Vec<String>);

#[pyclass]
pub struct Summary(lab::Summary);

#[pymethods]
impl Summary {
    #[new]
    fn new() -> Self {
        Self(lab::Summary::new())
    }

    /// Makes the runs on one instance, and gives their rows.
    fn compare<'py>(
        &mut self,
        py: Python<'py>,
        problem: &Problem,
        name: &str,
        names: Names,
        repeats: Option<usize>,
        settings: Settings,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (runs, mismatches) = problem.request(py, settings, None, move |mut request| {
            request.session.usual_time =
                request.settings.time_limit.is_none().then_some(TIME_FOR_EACH_RUN);
            let mut runs = Vec::new();
            for configuration in request.comparison(&names.0, &names.1)? {
                let solve = || request.solve(&configuration);
                runs.push(
                    repeats.into_iter().try_fold(solve()?, |run, all| run.repeated(all, solve))?,
                );
            }
            let mismatches = runs.iter().filter_map(|run| request.instance.mismatch(run)).collect();
            Ok((runs, mismatches))
        })?;
        faults::say(py, mismatches)?;
        let row = |mut run: lab::Run| {
            name.clone_into(&mut run.instance);
            self.0.add(&run);
            problem.results(py).row(&problem.name, &run)
        };
        runs.into_iter().map(row).collect()
    }

    fn disagreements(&self) -> Vec<String> {
        self.0.disagreements().iter().map(ToString::to_string).collect()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn html(&self, title: &str, facts: Vec<(String, String)>) -> String {
        self.0
            .html(title, &Vec::from_iter(facts.iter().map(|(label, it)| (&label[..], it.clone()))))
    }

    fn svg(&self) -> String {
        self.0.svg()
    }
}

/// One recorded search, or two.
#[pyclass(frozen)]
pub struct Traces(Vec<Trace>);

#[pymethods]
impl Traces {
    #[new]
    fn new(
        py: Python<'_>,
        problem: &Problem,
        mut names: Names,
        max_events: usize,
        settings: Settings,
    ) -> PyResult<Self> {
        problem.request(py, settings, None, move |mut request| {
            let (session, instance) = (&request.session, request.instance);
            if names.0.is_empty() {
                names.0.push(session.configuration(instance, None, None)?.names().0);
            }
            let chosen = request.comparison(&names.0, &names.1)?;
            if chosen.len() > 2 {
                let refusal =
                    format!("at most two searches play side by side, not {}", chosen.len());
                return Err(statewalk::InputError::new(refusal).into());
            }
            request.session.runs_at_once = chosen.len();
            let traces = chosen.iter().map(|it| request.session.trace(instance, it, max_events));
            traces.collect::<Result<_, _>>().map(Self)
        })
    }

    #[getter]
    fn is_cut(&self) -> bool {
        self.0.iter().any(Trace::is_cut)
    }

    fn verdicts(&self) -> Vec<String> {
        self.0.iter().map(|trace| format!("{}: {}", trace.title(), trace.verdict())).collect()
    }

    fn render(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        py.detach(|| match (format, &self.0[..]) {
            ("html", all) => Ok(Trace::side_by_side(all)),
            ("text", all) => Ok(Vec::from_iter(all.iter().map(Trace::text)).join("\n\n")),
            ("dot", [only]) => Ok(only.dot()),
            ("posthoc", [only]) => Ok(only.posthoc()),
            _ => Err(InputError::new_err(format!(
                "a {format} file holds one search; two need html or text"
            ))),
        })
    }
}

/// Writes a file whole or not at all.
#[pyfunction]
pub fn save(py: Python<'_>, path: PathBuf, text: &str) -> PyResult<()> {
    let saved = py.detach(|| statewalk::write_whole(&path, &[text.as_bytes()]));
    let named = |error: std::io::Error| {
        std::io::Error::new(error.kind(), format!("{} cannot be written: {error}", path.display()))
    };
    Ok(saved.map_err(named)?)
}
