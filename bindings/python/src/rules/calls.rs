//! A puzzle's methods.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use statewalk::Shape;

use super::moves::Weights;
use super::{Code, State};
use crate::callbacks::{apply, call};
use crate::held::{Held, Holder};

const HASHABLE_STATE: &str = "make each state a tuple, a frozenset, a string or a number; \
    or give the puzzle a method `key(self, state)` that returns one, such as `tuple(state)`";
const HASHABLE_KEY: &str =
    "a key must be a tuple, a frozenset, a string or a number, and hold only those";

/// The callables of a `statewalk._rules.Rules`. One that the puzzle lacks holds nothing.
pub struct Calls {
    pub name: String,
    pub starts: Vec<State>,
    pub goals: Vec<State>,
    pub heuristics: Vec<(String, Held)>,
    pub shape: Shape,
    pub has_rewards: bool,
    pub holder: Holder,
    /// If the results are to hold objects, and not their texts, those that have been numbered.
    pub objects: Held,
    pub rules: Held,
    pub successors: Held,
    is_goal: Held,
    key: Held,
    pub predecessors: Held,
    dominance_key: Held,
    pub dominates: Held,
    pub weights: Weights,
}

impl Calls {
    pub fn new(
        rules: &Bound<'_, PyAny>,
        holder: Holder,
        objects: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let method = |name: &str| -> PyResult<Held> {
            let method = rules.getattr(name)?;
            if method.is_none() { Ok(Held::default()) } else { holder.hold(method) }
        };
        let flag = |name: &str| rules.getattr(name)?.is_truthy();
        let mut shape = Shape::new();
        (shape.has_equal_steps, shape.is_layered, shape.can_overestimate) =
            (flag("equal_steps")?, flag("layered")?, flag("may_overestimate")?);
        let heuristics: Vec<(String, Bound<'_, PyAny>)> = rules.getattr("heuristics")?.extract()?;
        let mut calls = Self {
            name: rules.getattr("name")?.to_string(),
            starts: Vec::new(),
            goals: Vec::new(),
            heuristics: heuristics
                .into_iter()
                .map(|(name, it)| Ok((name, holder.hold(it)?)))
                .collect::<PyResult<_>>()?,
            shape,
            has_rewards: flag("has_rewards")?,
            objects: objects
                .map_or(Ok(Held::default()), |it| holder.hold(it.clone().into_any()))?,
            rules: holder.hold(rules.clone())?,
            successors: method("successors")?,
            is_goal: method("is_goal")?,
            key: method("key")?,
            predecessors: method("predecessors")?,
            dominance_key: method("dominance_key")?,
            dominates: method("dominates")?,
            holder,
            weights: Weights::default(),
        };
        let states = |name: &str| -> PyResult<Vec<State>> {
            rules.getattr(name)?.try_iter()?.map(|state| calls.state(state?)).collect()
        };
        (calls.starts, calls.goals) = (states("starts")?, states("goals")?);
        Ok(calls)
    }

    #[inline(always)]
    pub fn state(&self, object: Bound<'_, PyAny>) -> PyResult<State> {
        let holder = &self.holder;
        Ok(match self.key.get(object.py()) {
            None => {
                State { code: Code::new(object, holder, HASHABLE_STATE)?, own: Held::default() }
            }
            Some(key) => {
                let key = apply(key, &object)?;
                if key.is_none() {
                    return Err(PyTypeError::new_err(
                        "`key` gave None: return the state's identity",
                    ));
                }
                State { code: Code::new(key, holder, HASHABLE_KEY)?, own: holder.hold(object)? }
            }
        })
    }

    #[inline]
    pub fn is_goal(&self, state: &State) -> bool {
        let ask = |py: Python<'_>| apply(&self.is_goal.object(py), &state.object(py))?.is_truthy();
        state.code.is_goal(|| call(ask))
    }

    /// With no dominance, it is the state's own key.
    pub fn dominance_key(&self, state: &State) -> Code {
        let key = call(|py| match self.dominance_key.get(py) {
            Some(key) => {
                Code::new(key.call1((state.object(py),))?, &Holder::default(), HASHABLE_KEY)
            }
            None => Ok(state.code.clone()),
        });
        key.unwrap_or_default()
    }

    pub fn dominates(&self, state: &State, other: &State) -> bool {
        let dominates = call(|py| match self.dominates.get(py) {
            Some(dominates) => dominates.call1((state.object(py), other.object(py)))?.is_truthy(),
            None => Ok(true),
        });
        dominates == Some(true)
    }

    pub fn features(&self, state: &State) -> Vec<isize> {
        let of_key = |py: Python<'_>| {
            self.rules.object(py).call_method1("features", (state.code.key.object(py),))?.extract()
        };
        call(of_key).unwrap_or_default()
    }
}
