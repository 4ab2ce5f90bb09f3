//! A grounded task as a search problem.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;
use statewalk::{CancelToken, Problem, Shape, StopReason};

use super::ground::{self, Grounded, Limits};
use super::heuristics::{Heuristic, Relaxation};
use super::operators::{Action, Operators};
use super::state::{Bits, Layout, State};
use super::task::Task;
use super::wording::Wording;

/// A grounded task: a state is the facts that hold, and an action deletes some and adds others.
///
/// Clones share their tables. Costs are whole multiples of one over
/// [`cost_unit`](statewalk::Show::cost_unit), which is 1 unless the files have decimal costs.
#[derive(Clone, Debug)]
pub struct Strips {
    pub(super) tables: Arc<Tables>,
    heuristic: Heuristic,
}

#[derive(Debug)]
pub(super) struct Tables {
    pub layout: Layout,
    operators: Operators,
    start: State,
    goal: Vec<Bits>,
    impossibility: Option<String>,
    costs: Vec<u32>,
    has_equal_costs: bool,
    relaxation: Relaxation,
    pub wording: Wording,
}

impl Problem for Strips {
    type State = State;
    type Code = State;
    type Action = Action;
    type Cost = u32;

    fn start(&self) -> State {
        self.tables.start.clone()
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
    fn successors(&self, state: &State, mut emit: impl FnMut(Action, State, u32)) {
        let Tables { layout, operators, costs, .. } = &*self.tables;
        let mut applicable = SmallVec::<[u32; 64]>::new();
        operators.applicable(layout, state, |operator| applicable.push(operator));
        for &operator in &applicable {
            emit(Action::new(operator), operators.apply(operator, state), costs[operator as usize]);
        }
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        self.tables.goal.iter().all(|fact| fact.holds(state.words()))
    }

    #[inline]
    fn heuristic(&self, state: &State) -> Option<u32> {
        match self.heuristic {
            Heuristic::None => Some(0),
            chosen => chosen.estimate(&self.tables.relaxation, &self.tables.layout, state),
        }
    }

    fn why_unsolvable(&self, _: &State) -> Option<String> {
        self.tables.impossibility.clone()
    }

    fn shape(&self) -> Shape {
        let shape =
            if self.tables.has_equal_costs { Shape::new().equal_steps() } else { Shape::new() };
        if self.heuristic.is_admissible() { shape } else { shape.may_overestimate() }
    }

    #[inline]
    fn heap_bytes(&self, state: &State) -> usize {
        state.heap_bytes()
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

    /// [`within`](Self::within), less the facts and actions that cannot matter to the goal. It has
    /// the same optimal cost and is quicker to solve, but has fewer states and plans to count.
    pub fn pruned(task: &Task, cancel: &CancelToken, bytes: usize) -> Result<Self, StopReason> {
        Self::ground(task, true, Limits::new(cancel, bytes))
    }

    fn ground(lifted: &Task, prunes: bool, mut limits: Limits<'_>) -> Result<Self, StopReason> {
        let Grounded { reachable, task, groups, conflict } =
            ground::ground(lifted, prunes, &mut limits)?;
        limits.check()?;
        let layout = Layout::new(&task, groups);
        let costs: Vec<_> = task.operators.iter().map(|operator| operator.cost).collect();
        let wording = Wording::new(lifted, reachable, &task);
        let operators = Operators::new(&task, &layout);
        limits.check()?;
        let tables = Tables {
            operators,
            start: layout.state(&task.init),
            goal: task.goal.iter().map(|&fact| layout.bits(fact)).collect(),
            impossibility: conflict.map(|conflict| wording.impossibility(conflict)),
            has_equal_costs: costs.iter().all(|&cost| cost == costs[0] && cost > 0),
            costs,
            relaxation: Relaxation::new(&task, wording.cost_unit()),
            wording,
            layout,
        };
        Ok(Self { tables: Arc::new(tables), heuristic: Heuristic::LmCut })
    }

    /// The same task with another heuristic.
    #[must_use]
    pub fn guided_by(&self, heuristic: Heuristic) -> Self {
        Self { tables: self.tables.clone(), heuristic }
    }

    /// What reading and grounding found that is allowed, but may not be what the author meant.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.tables.wording.notes()
    }
}
