//! Heuristics that need nothing but the task.
//!
//! Most solve an easier task, the *delete relaxation*, in which a fact that
//! has become true stays true. Its cheapest plan, h⁺, is still NP-hard to find, and they
//! approximate it: `hmax ≤ lmcut ≤ h⁺ ≤ ff ≤ hadd`.

mod exploration;
mod ff;
mod goal_count;
mod hadd;
mod hmax;
mod landmarks;
mod lmcut;
mod queue;
mod relaxation;
mod scp;

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use statewalk::StopReason;

use super::ground::Limits;
use super::state::State;
use super::tables::Tables;
use exploration::Exploration;
use landmarks::Landmarks;
use relaxation::Relaxation;
use scp::Scp;

/// A heuristic that is derived from the task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// 0 everywhere.
    None,
    /// The number of goals that do not hold. It can overestimate.
    GoalCount,
    /// The cost of the dearest goal, if nothing were deleted. Admissible and consistent.
    Max,
    /// The sum of the goals' costs, if nothing were deleted. It can overestimate.
    Add,
    /// The cost of one plan that ignores deletes. It can overestimate.
    Ff,
    /// A sum over sets of actions of which every plan needs one. Admissible, but not consistent.
    LmCut,
    /// The number of facts that every plan needs and this path has not achieved. It can overestimate.
    Landmarks,
    /// The steps of one plan that ignores deletes, with landmarks as [subgoals](statewalk::Advice::subgoals_left).
    FfLandmarks,
    /// Pattern databases that share the actions' costs. Admissible and consistent.
    Scp,
    /// The greater of LM-cut and those. Admissible.
    LmCutScp,
}

impl Heuristic {
    pub(super) fn is_admissible(self) -> bool {
        matches!(self, Self::None | Self::Max | Self::LmCut | Self::Scp | Self::LmCutScp)
    }

    fn has_landmarks(self) -> bool {
        matches!(self, Self::Landmarks | Self::FfLandmarks)
    }

    fn has_patterns(self) -> bool {
        matches!(self, Self::Scp | Self::LmCutScp)
    }
}

/// Working memory. Each thread keeps one, so that an estimate allocates nothing.
#[derive(Default)]
struct Scratch {
    exploration: Exploration,
    plan: ff::RelaxedPlan,
    /// What `plan` is for, so that its helpful actions need no second exploration.
    planned: Option<(Weak<Relaxation>, Heuristic, State)>,
    cut: lmcut::Cut,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// The chosen heuristic, with what has been prepared for it and for earlier ones.
#[derive(Clone, Debug)]
pub(super) struct Estimators {
    pub chosen: Heuristic,
    relaxation: Arc<Relaxation>,
    landmarks: Option<Arc<Landmarks>>,
    scp: Option<Arc<Scp>>,
}

impl Estimators {
    pub fn new(tables: &Tables) -> Self {
        let relaxation = Arc::new(Relaxation::new(&tables.task, tables.wording.cost_unit()));
        Self { chosen: Heuristic::LmCut, relaxation, landmarks: None, scp: None }
    }

    pub fn with(
        &self,
        chosen: Heuristic,
        tables: &Tables,
        limits: &mut Limits<'_>,
    ) -> Result<Self, StopReason> {
        let mut next = Self { chosen, ..self.clone() };
        if chosen.has_landmarks() && next.landmarks.is_none() {
            next.landmarks = Some(Arc::new(Landmarks::new(tables, &self.relaxation, limits)?));
        }
        if chosen.has_patterns() && next.scp.is_none() {
            next.scp = Some(Arc::new(Scp::new(tables, limits)?));
        }
        Ok(next)
    }

    #[inline]
    pub fn landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.as_deref().filter(|_| self.chosen.has_landmarks())
    }

    fn scp(&self) -> Option<&Scp> {
        self.scp.as_deref().filter(|_| self.chosen.has_patterns())
    }

    pub fn table_bytes(&self) -> usize {
        self.scp().map_or(0, |scp| scp.bytes())
    }

    pub fn estimate(&self, tables: &Tables, state: &State) -> Option<u32> {
        let by_patterns = match self.scp() {
            Some(scp) => scp.estimate(state.words())?,
            None => 0,
        };
        let task = &*self.relaxation;
        match self.chosen {
            Heuristic::None | Heuristic::Scp => Some(by_patterns),
            Heuristic::GoalCount | Heuristic::Landmarks => {
                Some(self.subgoals_left(tables, state).saturating_mul(task.unit))
            }
            chosen => SCRATCH.with_borrow_mut(|Scratch { exploration, plan, planned, cut }| {
                let by_steps = chosen == Heuristic::FfLandmarks;
                let operators = if by_steps { &task.unexplored_steps } else { &task.unexplored };
                tables
                    .derivation
                    .with(state, |it| exploration.begin(task, operators, tables.layout.facts(it)));
                match chosen {
                    Heuristic::Max => hmax::estimate(task, exploration),
                    Heuristic::Add => hadd::estimate(task, exploration),
                    Heuristic::Ff | Heuristic::FfLandmarks => {
                        *planned = Some((Arc::downgrade(&self.relaxation), chosen, state.clone()));
                        ff::estimate(task, operators, exploration, plan)
                    }
                    _ => Some(lmcut::estimate(task, exploration, cut)?.max(by_patterns)),
                }
            }),
        }
    }

    pub fn subgoals_left(&self, tables: &Tables, state: &State) -> u32 {
        tables.derivation.with(state, |words| match self.landmarks() {
            Some(landmarks) => landmarks.estimate(state, words),
            None => goal_count::estimate(&self.relaxation, tables.layout.facts(words)),
        })
    }

    pub fn helpful(&self, tables: &Tables, state: &State, mark: &mut dyn FnMut(u32)) {
        if !matches!(self.chosen, Heuristic::Ff | Heuristic::FfLandmarks) {
            return;
        }
        let is_it = |(task, chosen, last): &(Weak<Relaxation>, Heuristic, State)| {
            task.as_ptr() == Arc::as_ptr(&self.relaxation)
                && *chosen == self.chosen
                && last == state
        };
        if !SCRATCH.with_borrow(|scratch| scratch.planned.as_ref().is_some_and(is_it)) {
            self.estimate(tables, state);
        }
        SCRATCH.with_borrow(|scratch| scratch.plan.helpful.clone()).into_iter().for_each(mark);
    }

    /// About the nanoseconds that an estimate takes. On the competitions' tasks it is right within a factor of three.
    pub fn effort(&self, tables: &Tables, start: &State) -> u64 {
        let by_patterns = self.scp().map_or(0, |it| it.effort());
        let size = self.relaxation.preconditions.items().len() + self.relaxation.adds.items().len();
        // The greedy searches spend this on each state's advice and queues.
        let advice = 2000 + 15 * tables.layout.variables.len();
        let own = match self.chosen {
            Heuristic::None | Heuristic::Scp => 0,
            Heuristic::GoalCount | Heuristic::Landmarks => advice,
            Heuristic::Max | Heuristic::Add | Heuristic::Ff | Heuristic::FfLandmarks => {
                advice + 2 * size
            }
            Heuristic::LmCut | Heuristic::LmCutScp => {
                self.estimate(tables, start);
                SCRATCH.with_borrow(|it| 3 * size + 16 * it.exploration.updates)
            }
        };
        by_patterns + own as u64
    }
}
