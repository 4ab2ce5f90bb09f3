//! A grounded task as a search problem.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;
use statewalk::{Advice, CancelToken, Problem, Shape, StopReason};

use super::ground::Limits;
use super::heuristics::{Estimators, Heuristic};
use super::operators::Action;
use super::state::State;
use super::tables::Tables;
use super::task::Task;

/// A grounded task: a state is the facts that hold, and an action deletes some and adds others.
///
/// Clones share their tables. Costs are whole multiples of one over
/// [`cost_unit`](statewalk::Show::cost_unit), which is 1 unless the files have decimal costs.
#[derive(Clone, Debug)]
pub struct Strips {
    pub(super) tables: Arc<Tables>,
    pub(super) estimators: Estimators,
}

impl Problem for Strips {
    type State = State;
    type Code = State;
    type Action = Action;
    type Cost = u32;

    fn start(&self) -> State {
        State::new(&self.tables.start, self.estimators.landmarks().map_or(0, |it| it.words()))
    }

    #[inline]
    fn encode(&self, state: &State) -> State {
        state.clone()
    }

    #[inline]
    fn borrow_code<'s>(&self, state: &'s State) -> Cow<'s, State> {
        Cow::Borrowed(state)
    }

    #[inline]
    fn successors(&self, state: &State, emit: impl FnMut(Action, State, u32)) {
        self.successors_where(state, |_| true, emit);
    }

    #[inline]
    fn successors_where(
        &self,
        state: &State,
        is_wanted: impl Fn(&Action) -> bool,
        mut emit: impl FnMut(Action, State, u32),
    ) {
        let (tables, mut applicable) = (&*self.tables, SmallVec::new());
        tables.derivation.with(state, |words| {
            let remembering = self.estimators.landmarks().map(|it| it.remember(state, words));
            tables.applicable(words, &mut applicable);
            for &operator in applicable.iter().filter(|&&it| is_wanted(&Action::new(it))) {
                let next =
                    tables.operators.apply(operator, remembering.as_ref().unwrap_or(state), words);
                emit(Action::new(operator), next, tables.costs[operator as usize]);
            }
        });
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        self.tables.is_goal(state)
    }

    #[inline]
    fn heuristic(&self, state: &State) -> Option<u32> {
        match self.estimators.chosen {
            Heuristic::None => Some(0),
            _ => self.estimators.estimate(&self.tables, state),
        }
    }

    fn why_unsolvable(&self, _: &State) -> Option<String> {
        self.tables.impossibility.clone()
    }

    fn shape(&self) -> Shape {
        let shape =
            if self.tables.has_equal_costs { Shape::new().equal_steps() } else { Shape::new() };
        if self.estimators.chosen.is_admissible() { shape } else { shape.may_overestimate() }
    }

    #[inline]
    fn heap_bytes(&self, state: &State) -> usize {
        state.heap_bytes()
    }
}

impl Advice for Strips {
    /// FF's helpful actions, if it guides the task.
    fn preferred(&self, state: &State, mut mark: impl FnMut(Action)) {
        self.estimators.helpful(&self.tables, state, &mut |operator| mark(Action::new(operator)));
    }

    fn features(&self, state: &State, name: impl FnMut(usize)) {
        let Tables { derivation, layout, .. } = &*self.tables;
        derivation
            .with(state, |words| layout.facts(words).map(|fact| fact as usize).for_each(name));
    }

    /// Landmarks if the heuristic has them, and else goals.
    fn subgoals_left(&self, state: &State) -> Option<usize> {
        Some(self.estimators.subgoals_left(&self.tables, state) as usize)
    }
}

impl Strips {
    /// Grounds a task with all its states and plans, and gives it [`Heuristic::LmCut`]. It stops if
    /// it would need over 16 GiB.
    pub fn new(task: &Task) -> Result<Self, StopReason> {
        Self::within(task, &CancelToken::new(), usize::MAX)
    }

    /// The same, but it stops once `cancel` is cancelled, or if it would need more than `bytes`.
    pub fn within(task: &Task, cancel: &CancelToken, bytes: usize) -> Result<Self, StopReason> {
        Self::ground(task, false, Limits::new(cancel, bytes))
    }

    /// [`within`](Self::within), less the facts and actions that cannot help to reach the goal. It has
    /// the same optimal cost and is quicker to solve, but has fewer states and plans to count.
    pub fn pruned(task: &Task, cancel: &CancelToken, bytes: usize) -> Result<Self, StopReason> {
        Self::ground(task, true, Limits::new(cancel, bytes))
    }

    fn ground(lifted: &Task, prunes: bool, mut limits: Limits<'_>) -> Result<Self, StopReason> {
        let tables = Arc::new(Tables::new(lifted, prunes, &mut limits)?);
        Ok(Self { estimators: Estimators::new(&tables), tables })
    }

    /// The same task with another heuristic. [`Heuristic::Scp`] takes up to a few seconds to prepare.
    #[must_use]
    pub fn guided_by(&self, heuristic: Heuristic) -> Self {
        self.guided_within(heuristic, &CancelToken::new(), usize::MAX)
            .unwrap_or_else(|_| self.clone())
    }

    /// The same, but it stops once `cancel` is cancelled, or if it would need more than `bytes`.
    pub fn guided_within(
        &self,
        heuristic: Heuristic,
        cancel: &CancelToken,
        bytes: usize,
    ) -> Result<Self, StopReason> {
        let estimators =
            self.estimators.with(heuristic, &self.tables, &mut Limits::new(cancel, bytes))?;
        Ok(Self { tables: self.tables.clone(), estimators })
    }

    /// What reading and grounding found that is allowed, but may not be what the author meant.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.tables.wording.notes()
    }
}
