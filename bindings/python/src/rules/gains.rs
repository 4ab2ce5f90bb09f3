//! A puzzle in Python that has rewards.

use statewalk::Shape;
use statewalk::rewards::{Maximise, Rewards, ShowRewards};

use super::{Action, Code, Rules, State};
use crate::callbacks::{self, apply, call};
use crate::faults::quoted;
use crate::numbers;
use pyo3::prelude::*;

type Key = Box<dyn Fn(&State) -> Code + Send + Sync>;
type Dominates = Box<dyn Fn(&State, &State) -> bool + Send + Sync>;
pub type Maximised = Maximise<Gains, (Key, Dominates)>;

/// Its `successors` are its moves, its goals are where it may stop, and its heuristic is its bound.
pub struct Gains(Rules);

impl Gains {
    pub fn maximised(rules: Rules) -> Maximised {
        let (for_keys, for_states) = (rules.calls.clone(), rules.calls.clone());
        let key: Key = Box::new(move |state| for_keys.dominance_key(state));
        let dominates: Dominates = Box::new(move |state, other| for_states.dominates(state, other));
        Maximise::new(Self(rules)).with_dominance(key, dominates)
    }
}

impl Rewards for Gains {
    type State = State;
    type Code = Code;
    type Action = Action;
    type Gain = f64;

    fn start(&self) -> State {
        self.0.calls.starts.first().cloned().unwrap_or_default()
    }

    fn encode(&self, state: &State) -> Code {
        state.code.clone()
    }

    fn moves(&self, state: &State, mut emit: impl FnMut(Action, State, f64)) {
        self.0.calls.each_move(state, |action: Action, next, gain: &Bound<'_, PyAny>| {
            let subject = || format!("the gain of {}", quoted(&action.0.object(gain.py())));
            let gain = numbers::gain(gain, &subject)?;
            if gain > f64::NEG_INFINITY {
                emit(action, next, gain);
            }
            Ok(())
        });
    }

    fn may_stop(&self, state: &State) -> bool {
        self.0.calls.is_goal(state)
    }

    fn bound(&self, state: &State) -> Option<f64> {
        let bound = Some(&self.0.heuristic).filter(|it| !it.is_empty())?;
        call(|py| {
            let state = state.object(py);
            let subject = || format!("the bound for {}", quoted(&state));
            numbers::gain(&apply(&bound.object(py), &state)?, &subject)
        })
    }

    fn shape(&self) -> Shape {
        self.0.calls.shape
    }

    fn heap_bytes(&self, _: &State) -> usize {
        self.0.calls.weights.usual_bytes()
    }

    fn has_failed(&self) -> bool {
        callbacks::has_raised()
    }
}

impl ShowRewards for Gains {
    fn show_state(&self, state: &State) -> String {
        self.0.calls.show_state(state)
    }

    fn show_action(&self, action: &Action) -> String {
        self.0.calls.show_action(action)
    }
}
