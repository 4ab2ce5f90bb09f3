//! Calling a puzzle's methods, and checking what they give.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use statewalk::{Picture, Shape};

use super::{Action, Code, State};
use crate::faults::quoted;
use crate::held::{Held, Holder, call};
use crate::results::number_object;

/// A generator that never ends would otherwise fill the memory within one expansion.
const MOST_MOVES: usize = 2_000_000;
/// The states of one expansion in so many are weighed, and those of the first few.
const WEIGHING_PERIOD: usize = 1 << 10;

const HASHABLE_STATE: &str = "make each state a tuple, a frozenset, a string or a number; \
    or give the puzzle a method `key(self, state)` that returns one, such as `tuple(state)`";
const HASHABLE_KEY: &str =
    "a key must be a tuple, a frozenset, a string or a number, and hold only those";

/// Takes an action, the state that it leads to, and its cost or its gain.
type Emit<'a> = &'a mut dyn FnMut(Action, State, &Bound<'_, PyAny>) -> PyResult<()>;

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
    rules: Held,
    successors: Held,
    is_goal: Held,
    key: Held,
    pub predecessors: Held,
    dominance_key: Held,
    pub dominates: Held,
    expansions: AtomicUsize,
    usual_bytes: AtomicUsize,
}

impl Calls {
    pub fn new(
        rules: &Bound<'_, PyAny>,
        holder: Holder,
        objects: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let method = |name: &str| -> PyResult<Held> {
            let method = rules.getattr(name)?;
            Ok(if method.is_none() { Held::default() } else { holder.hold(method) })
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
            heuristics: heuristics.into_iter().map(|(name, it)| (name, holder.hold(it))).collect(),
            shape,
            has_rewards: flag("has_rewards")?,
            objects: objects.map(|it| holder.hold(it.clone().into_any())).unwrap_or_default(),
            rules: holder.hold(rules.clone()),
            successors: method("successors")?,
            is_goal: method("is_goal")?,
            key: method("key")?,
            predecessors: method("predecessors")?,
            dominance_key: method("dominance_key")?,
            dominates: method("dominates")?,
            holder,
            expansions: AtomicUsize::new(0),
            usual_bytes: AtomicUsize::new(0),
        };
        let states = |name: &str| -> PyResult<Vec<State>> {
            rules.getattr(name)?.try_iter()?.map(|state| calls.state(state?)).collect()
        };
        (calls.starts, calls.goals) = (states("starts")?, states("goals")?);
        Ok(calls)
    }

    #[inline]
    pub fn state(&self, object: Bound<'_, PyAny>) -> PyResult<State> {
        let holder = &self.holder;
        Ok(match self.key.get(object.py()) {
            None => {
                State { code: Code::new(object, holder, HASHABLE_STATE)?, own: Held::default() }
            }
            Some(key) => State {
                code: Code::new(key.call1((&object,))?, holder, HASHABLE_KEY)?,
                own: holder.hold(object),
            },
        })
    }

    #[inline]
    pub fn is_goal(&self, state: &State) -> bool {
        call(|py| self.is_goal.object(py).call1((state.object(py),))?.is_truthy()) == Some(true)
    }

    pub fn each_move(&self, state: &State, emit: Emit<'_>) {
        let wanted = match self.has_rewards {
            true => "`moves` must yield tuples (action, next state, gain)",
            false => "`successors` must yield tuples (action, next state, cost)",
        };
        call(|py| self.expand(py, &self.successors, state, (3, wanted), emit));
    }

    pub fn each_predecessor(&self, state: &State, emit: Emit<'_>) {
        let wanted = "`predecessors` must yield tuples (earlier state, cost)";
        call(|py| self.expand(py, &self.predecessors, state, (2, wanted), emit));
    }

    /// Now and then, the new states are weighed before the engine has them.
    fn expand(
        &self,
        py: Python<'_>,
        method: &Held,
        state: &State,
        form: (usize, &str),
        emit: Emit<'_>,
    ) -> PyResult<()> {
        // Built-in functions would neither notice Ctrl-C nor let another thread run.
        py.check_signals()?;
        let expansions = self.expansions.load(Relaxed) + 1;
        self.expansions.store(expansions, Relaxed);
        if !(expansions.is_multiple_of(WEIGHING_PERIOD) || expansions.is_power_of_two()) {
            return self.read_moves(py, method, state, form, emit);
        }
        let (mut moves, parts) = (Vec::new(), PyList::empty(py));
        self.read_moves(py, method, state, form, &mut |action, next, amount| {
            moves.push((action, next, amount.clone().unbind()));
            Ok(())
        })?;
        for (action, next, _) in &moves {
            let held = [&action.0, &next.code.key, &next.own];
            held.into_iter().filter_map(|it| it.get(py)).try_for_each(|it| parts.append(it))?;
        }
        if let Some((action, next, _)) = moves.first() {
            let rules = self.rules.object(py);
            if expansions == 1 && form.0 == 3 {
                let first = (state.object(py), action.0.object(py), next.object(py));
                rules.call_method1("question_order", first)?;
            }
            let bytes: usize = rules.call_method1("weigh", (&parts,))?.extract()?;
            let each = (bytes + parts.len() * self.holder.overhead()) / moves.len();
            let before = Some(self.usual_bytes()).filter(|&it| it > 0).unwrap_or(each);
            self.usual_bytes.store((3 * before + each) / 4, Relaxed);
        }
        moves.into_iter().try_for_each(|(action, next, amount)| emit(action, next, amount.bind(py)))
    }

    /// Each move is a tuple of this length, and a message says so.
    fn read_moves(
        &self,
        py: Python<'_>,
        method: &Held,
        from: &State,
        (length, wanted): (usize, &str),
        emit: Emit<'_>,
    ) -> PyResult<()> {
        let state = from.object(py);
        let refusal = |found: &Bound<'_, PyAny>| {
            let (state, found) = (quoted(&state), quoted(found));
            PyTypeError::new_err(format!("{wanted}, but for {state} it gave {found}"))
        };
        let moves = method.object(py).call1((state,))?;
        let moves = moves.try_iter().map_err(|error| match error.traceback(py) {
            None => refusal(&moves),
            Some(_) => error,
        })?;
        for (count, given) in (1..).zip(moves) {
            let given = given?;
            let parts = match given.cast::<PyTuple>() {
                Ok(tuple) => tuple,
                Err(_) => &given.cast::<PyList>().map_err(|_| refusal(&given))?.to_tuple(),
            };
            if parts.len() != length {
                return Err(refusal(&given));
            }
            let next = self.state(parts.get_item(length - 2)?)?;
            if !next.code.has_hash_of(&from.code) && next.object(py).is(state) {
                let message = "a move changed its state in place: change a copy, and yield that";
                return Err(PyValueError::new_err(message));
            }
            let action =
                if length == 3 { self.holder.hold(parts.get_item(0)?) } else { Held::default() };
            emit(Action(action), next, &*parts.get_borrowed_item(length - 1)?)?;
            if count % WEIGHING_PERIOD == 0 {
                py.check_signals()?;
            }
            if count > MOST_MOVES {
                let state = quoted(&state);
                let message =
                    format!("{state} has over {MOST_MOVES} moves: split a move into steps");
                return Err(PyValueError::new_err(message));
            }
        }
        Ok(())
    }

    /// What a recent state weighed, with its key and its action.
    #[inline]
    pub fn usual_bytes(&self) -> usize {
        self.usual_bytes.load(Relaxed)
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
