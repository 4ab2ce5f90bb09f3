//! All that is made of a task before any search, and that its heuristics share.

use smallvec::SmallVec;
use statewalk::StopReason;

use super::derivation::Derivation;
use super::ground::{self, Grounded, Limits, Mutexes, Propositional};
use super::layout::Layout;
use super::operators::Operators;
use super::state::{Bits, State};
use super::task::Task;
use super::wording::Wording;

#[derive(Debug)]
pub(super) struct Tables {
    pub task: Propositional,
    pub mutexes: Option<Mutexes>,
    pub layout: Layout,
    pub derivation: Derivation,
    pub operators: Operators,
    /// The words that the start stores.
    pub start: Vec<u32>,
    /// Its tests of stored facts, and those of derived ones.
    goal: [Vec<Bits>; 2],
    pub impossibility: Option<String>,
    pub costs: Vec<u32>,
    pub has_equal_costs: bool,
    pub wording: Wording,
}

impl Tables {
    pub fn new(lifted: &Task, prunes: bool, limits: &mut Limits<'_>) -> Result<Self, StopReason> {
        let Grounded { whole, task, mutexes, conflict } = ground::ground(lifted, prunes, limits)?;
        limits.check()?;
        let layout = Layout::new(&task, mutexes.as_ref());
        let costs: Vec<_> = task.operators.iter().map(|operator| operator.cost).collect();
        let wording = Wording::new(lifted, whole, &task);
        let operators = Operators::new(&task, &layout);
        limits.check()?;
        let goal = task.goal.iter().map(|&fact| layout.bits(fact));
        Ok(Self {
            operators,
            derivation: Derivation::new(&task, &layout),
            start: layout.words(&task.init)[..layout.stored_words].to_vec(),
            goal: goal.partition(|test| (test.word as usize) < layout.stored_words).into(),
            impossibility: conflict.map(|conflict| wording.impossibility(conflict)),
            has_equal_costs: costs.iter().all(|&cost| cost == costs[0] && cost > 0),
            costs,
            wording,
            layout,
            task,
            mutexes,
        })
    }

    #[inline]
    pub fn is_goal(&self, state: &State) -> bool {
        let [stored, derived] = &self.goal;
        Bits::all_hold(stored, state.words())
            && (derived.is_empty()
                || self.derivation.with(state, |words| Bits::all_hold(derived, words)))
    }

    /// The operators whose preconditions hold in a state with its derived facts.
    #[inline(always)]
    pub fn applicable(&self, words: &[u32], operators: &mut SmallVec<[u32; 64]>) {
        self.operators.applicable(&self.layout, words, |operator| operators.push(operator));
    }
}
