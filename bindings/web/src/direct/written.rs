//! Rules that are written in JavaScript. A state is its JSON.

use std::rc::Rc;

use serde::Deserialize;
use statewalk::lab::Number;
use statewalk::{Picture, Problem, Show};

use crate::host::call;

pub struct Written;

#[derive(Deserialize)]
#[serde(untagged)]
enum Shown {
    Text(String),
    Rows(Vec<Vec<String>>),
}

/// What the user's heuristic gives for these arguments, which are in JSON.
pub fn estimate(arguments: &str) -> Option<Number> {
    call::<Option<f64>>("heuristic", arguments)?.map(number)
}

/// Whole numbers are added exactly.
fn number(value: f64) -> Number {
    let whole = value as u64;
    let is_exact = whole < 1 << f64::MANTISSA_DIGITS && whole as f64 == value;
    if is_exact { Number::Whole(whole) } else { Number::Real(value) }
}

impl Problem for Written {
    type State = Rc<str>;
    type Code = Rc<str>;
    type Action = String;
    type Cost = Number;

    fn start(&self) -> Rc<str> {
        call::<String>("start", "").unwrap_or_default().into()
    }

    fn encode(&self, state: &Rc<str>) -> Rc<str> {
        state.clone()
    }

    fn successors(&self, state: &Rc<str>, mut emit: impl FnMut(String, Rc<str>, Number)) {
        let moves: Option<Vec<(String, String, f64)>> = call("successors", state);
        for (action, next, cost) in moves.into_iter().flatten() {
            emit(action, next.into(), number(cost));
        }
    }

    fn is_goal(&self, state: &Rc<str>) -> bool {
        call("isGoal", state) == Some(true)
    }

    fn heuristic(&self, state: &Rc<str>) -> Option<Number> {
        estimate(state)
    }

    fn heap_bytes(&self, state: &Rc<str>) -> usize {
        const FOR_ITS_BOX_AND_ITS_ACTION: usize = 48;
        FOR_ITS_BOX_AND_ITS_ACTION + state.len()
    }
}

impl Show for Written {
    fn show_state(&self, state: &Rc<str>) -> String {
        self.picture(state).to_string().replace('\n', "/")
    }

    fn show_action(&self, action: &String) -> String {
        action.clone()
    }

    fn picture(&self, state: &Rc<str>) -> Picture {
        match call("show", state) {
            Some(Shown::Text(text)) => Picture::Text(text),
            Some(Shown::Rows(rows)) => Picture::Board(rows),
            None => Picture::Text(String::new()),
        }
    }
}
