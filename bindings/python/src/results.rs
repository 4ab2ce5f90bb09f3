//! The layer's results as dictionaries, with the command's names for their fields.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use statewalk::job::{Counted, PathCount, ShownEvent};
use statewalk::lab::{Check, Finding, Number, Run, Words};

use crate::numbers::to_python;

macro_rules! dictionary {
    ($py:expr, { $($name:literal: $value:expr),* $(,)? }) => {{
        let dictionary = PyDict::new($py);
        $(dictionary.set_item(pyo3::intern!($py, $name), $value)?;)*
        dictionary
    }};
}

type Row<'py> = PyResult<Bound<'py, PyDict>>;

/// The layer speaks only text. So an object passes through it as a number, which [`Results`] looks up.
pub fn number_object(objects: &Bound<'_, PyDict>, object: &Bound<'_, PyAny>) -> PyResult<String> {
    let number = objects.len().to_string();
    objects.set_item(&number, object)?;
    Ok(number)
}

/// It holds the objects that texts stand for. Any other text stays one.
pub struct Results<'py>(pub Bound<'py, PyDict>);

impl<'py> Results<'py> {
    fn object(&self, text: &str) -> Bound<'py, PyAny> {
        let text = PyString::new(self.0.py(), text);
        self.0.get_item(&text).ok().flatten().unwrap_or(text.into_any())
    }

    fn list(&self, words: Option<&Words>) -> PyResult<Option<Bound<'py, PyList>>> {
        words
            .map(|words| PyList::new(self.0.py(), words.iter().map(|it| self.object(it))))
            .transpose()
    }

    fn number(&self, number: Option<Number>) -> Option<Bound<'py, PyAny>> {
        number.map(|number| to_python(self.0.py(), number))
    }

    /// The fields of `solve` and of `compare`.
    pub fn row(&self, problem: &str, run: &Run) -> Row<'py> {
        let (stats, (objective, bound)) = (run.stats, run.objective.unwrap_or_default());
        let row = dictionary!(self.0.py(), {
            "problem": problem,
            "instance": &run.instance,
            "strategy": &run.strategy,
            "heuristic": &run.heuristic,
            "status": run.status.to_string(),
            "reason": &run.reason,
            "cost": self.number(run.cost),
            "actions": self.list(run.actions.as_ref())?,
            "end": run.end.as_ref().map(|end| self.object(end)),
            "lower_bound": self.number(run.lower_bound),
            "optimal": run.optimal,
            "expanded": stats.expanded,
            "generated": stats.generated,
            "duplicates": stats.duplicates,
            "reopened": stats.reopened,
            "peak_frontier": stats.peak_frontier,
            "bytes": stats.bytes,
            "seconds": stats.elapsed.as_secs_f64(),
            "expanded_before_last_layer": stats.expanded_before_last_layer,
            "evaluated": stats.evaluated,
            "objective": self.number(objective),
            "bound": self.number(bound),
            "line": run.line,
            "title": &run.title,
            "dominated": stats.dominated,
        });
        if let Some(spread) = run.spread {
            row.set_item("repeats", spread.repeats)?;
            row.set_item("seconds_min", spread.fastest.as_secs_f64())?;
            row.set_item("seconds_max", spread.slowest.as_secs_f64())?;
        }
        Ok(row)
    }

    /// A [`row`](Self::row), with the rest of a `Report`.
    pub fn report(&self, problem: &str, run: &Run) -> Row<'py> {
        let path = |run: &Run| -> PyResult<_> {
            let (states, actions) =
                (self.list(run.states.as_ref())?, self.list(run.actions.as_ref())?);
            Ok((states, actions, self.number(run.cost)))
        };
        let improvements =
            run.improvements.iter().map(|&(time, it)| (time, self.number(Some(Number::Real(it)))));
        let report = self.row(problem, run)?;
        report.set_item("states", self.list(run.states.as_ref())?)?;
        report.set_item("closest", run.closest.as_deref().map(path).transpose()?)?;
        report.set_item("improvements", Vec::from_iter(improvements))?;
        report.set_item("drawing", &run.drawing)?;
        Ok(report)
    }

    pub fn event(&self, event: &ShownEvent) -> PyResult<Bound<'py, PyTuple>> {
        let ShownEvent { kind, id, parent, threshold, beaten_by, backward, .. } = *event;
        let (state, action) =
            (self.object(&event.state), event.action.as_ref().map(|it| self.object(it)));
        let (kind, g, h) = (format!("{kind:?}"), self.number(Some(event.g)), self.number(event.h));
        (kind, state, action, g, h, id, parent, threshold, beaten_by, backward)
            .into_pyobject(self.0.py())
    }

    pub fn check(&self, heuristic: &str, check: &Check<String, String>) -> Row<'py> {
        let finding = |finding: &Finding<String, String>| {
            let path = Vec::from_iter(finding.path.iter().map(|action| self.object(action)));
            let other = finding.other.as_ref().map(|other| self.object(other));
            (
                finding.kind.to_string(),
                self.object(&finding.state),
                finding.detail.clone(),
                other,
                path,
            )
        };
        Ok(dictionary!(self.0.py(), {
            "heuristic": heuristic,
            "states": check.states,
            "reason": check.stop_reason.map(|reason| reason.to_string()),
            "admissible": check.admissible,
            "consistent": check.consistent,
            "informedness": check.informedness,
            "findings": Vec::from_iter(check.findings.iter().map(finding)),
        }))
    }

    pub fn paths(&self, count: PathCount) -> Row<'py> {
        Ok(dictionary!(self.0.py(), {
            "solutions": count.solutions,
            "reason": count.reason,
            "seconds": count.seconds,
            "cost": self.number(count.cost),
            "states": count.states,
            "heuristic": count.heuristic,
        }))
    }

    pub fn solutions(&self, count: Counted) -> Row<'py> {
        Ok(dictionary!(self.0.py(), {
            "solutions": count.solutions,
            "reason": count.reason,
            "seconds": count.seconds,
            "method": count.method,
        }))
    }
}
