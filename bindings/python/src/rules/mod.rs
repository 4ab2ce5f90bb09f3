//! A puzzle whose rules are Python's, as the engine's traits.

mod calls;
mod gains;
mod moves;
mod state;
mod text;

use std::borrow::Cow;
use std::sync::Arc;

use pyo3::prelude::*;
use statewalk::lab::Number;
use statewalk::{Advice, Cost, Dominance, Picture, Problem, Reversible, Shape, Show};

pub use self::calls::Calls;
pub use self::gains::{Gains, Maximised};
pub use self::state::{Action, Code, State};
use crate::callbacks::{self, apply, call};
use crate::faults::quoted;
use crate::held::Held;
use crate::numbers;

#[derive(Clone)]
pub struct Rules {
    pub calls: Arc<Calls>,
    /// Holds nothing for the heuristic `none`.
    heuristic: Held,
    /// Whether the engine is told that a callback has raised. Its answer is never used in any case.
    pub tells_failure: bool,
}

impl Rules {
    pub fn new(calls: Arc<Calls>, heuristic: &str) -> Self {
        let named = calls.heuristics.iter().find(|(name, _)| name == heuristic);
        Self {
            heuristic: named.map(|(_, it)| it.clone()).unwrap_or_default(),
            calls,
            tells_failure: true,
        }
    }
}

impl Problem for Rules {
    type State = State;
    type Code = Code;
    type Action = Action;
    type Cost = Number;

    fn start(&self) -> State {
        self.calls.starts.first().cloned().unwrap_or_default()
    }

    fn starts(&self) -> Vec<State> {
        self.calls.starts.clone()
    }

    fn encode(&self, state: &State) -> Code {
        state.code.clone()
    }

    #[inline]
    fn borrow_code<'s>(&self, state: &'s State) -> Cow<'s, Code> {
        Cow::Borrowed(&state.code)
    }

    fn successors(&self, state: &State, mut emit: impl FnMut(Action, State, Number)) {
        self.calls.each_move(
            state,
            #[inline(always)]
            move |action: Action, next, cost: &Bound<'_, PyAny>| {
                let subject = || format!("the cost of {}", quoted(&action.0.object(cost.py())));
                if let Some(cost) = numbers::cost(cost, &subject)? {
                    emit(action, next, cost);
                }
                Ok(())
            },
        );
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        self.calls.is_goal(state)
    }

    fn heuristic(&self, state: &State) -> Option<Number> {
        let estimate = call(|py| {
            let Some(heuristic) = self.heuristic.get(py) else { return Ok(Some(Number::ZERO)) };
            let state = state.object(py);
            let subject = || format!("the estimate for {}", quoted(&state));
            numbers::estimate(&apply(heuristic, &state)?, &subject)
        });
        estimate.flatten()
    }

    fn shape(&self) -> Shape {
        let mut shape = self.calls.shape;
        shape.can_overestimate &= !self.heuristic.is_empty();
        shape
    }

    #[inline]
    fn heap_bytes(&self, _: &State) -> usize {
        self.calls.weights.usual_bytes()
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.tells_failure && callbacks::has_raised()
    }
}

impl Reversible for Rules {
    fn goals(&self) -> Vec<State> {
        self.calls.goals.clone()
    }

    fn predecessors(&self, state: &State, mut emit: impl FnMut(State, Number)) {
        self.calls.each_predecessor(state, |_, earlier: State, cost: &Bound<'_, PyAny>| {
            let subject = || format!("the cost from {}", quoted(&earlier.object(cost.py())));
            if let Some(cost) = numbers::cost(cost, &subject)? {
                emit(earlier, cost);
            }
            Ok(())
        });
    }
}

impl Dominance for Rules {
    type Key = Code;

    fn key(&self, state: &State) -> Code {
        self.calls.dominance_key(state)
    }

    fn dominates(&self, state: &State, other: &State) -> bool {
        self.calls.dominates(state, other)
    }
}

impl Advice for Rules {
    fn features(&self, state: &State, name: impl FnMut(usize)) {
        self.calls.features(state).into_iter().map(|it| it as usize).for_each(name);
    }
}

impl Show for Rules {
    fn show_state(&self, state: &State) -> String {
        self.calls.show_state(state)
    }

    fn show_action(&self, action: &Action) -> String {
        self.calls.show_action(action)
    }

    fn picture(&self, state: &State) -> Picture {
        self.calls.picture(state)
    }
}
