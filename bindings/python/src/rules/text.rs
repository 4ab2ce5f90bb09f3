//! How Python's states and actions are shown.

use pyo3::prelude::*;
use pyo3::types::PyString;
use statewalk::Picture;

use super::{Action, Calls, State};
use crate::callbacks::call;
use crate::results::number_object;

impl Calls {
    pub fn show_state(&self, state: &State) -> String {
        call(|py| self.show("line", &state.object(py))).unwrap_or_default()
    }

    pub fn show_action(&self, action: &Action) -> String {
        call(|py| self.show("word", &action.0.object(py))).unwrap_or_default()
    }

    fn show(&self, method: &str, object: &Bound<'_, PyAny>) -> PyResult<String> {
        match self.objects.get(object.py()) {
            Some(objects) => number_object(objects.cast()?, object),
            None => Ok(self.rules.object(object.py()).call_method1(method, (object,))?.to_string()),
        }
    }

    pub fn picture(&self, state: &State) -> Picture {
        let picture = call(|py| {
            let drawn = self.rules.object(py).call_method1("picture", (state.object(py),))?;
            Ok(match drawn.is_instance_of::<PyString>() {
                true => Picture::Text(drawn.to_string()),
                false => Picture::Board(drawn.extract()?),
            })
        });
        picture.unwrap_or(Picture::Text(String::new()))
    }
}
