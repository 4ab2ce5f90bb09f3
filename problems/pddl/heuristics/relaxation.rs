//! The task without its deletes, as flat arrays.
//!
//! Two facts are added, so that nothing is a special case. One always holds, and is the precondition
//! of operators that have none. The other is the only goal, and a free operator adds it once all
//! the real goals hold.

use super::super::ground::{Fact, Propositional};
use super::super::lists::Lists;

/// No fact, or no operator.
pub const NONE: u32 = u32::MAX;

/// An operator during an exploration.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// How many of its preconditions are still to be reached.
    pub unmet: u32,
    /// Its dearest precondition, once all are reached.
    pub supporter: Fact,
    pub cost: u32,
}

#[derive(Debug)]
pub struct Relaxation {
    pub(super) preconditions: Lists<Fact>,
    pub(super) adds: Lists<Fact>,
    /// For each fact, the operators that need it.
    pub(super) consumers: Lists<u32>,
    /// For each fact, the operators that add it.
    pub(super) achievers: Lists<u32>,
    /// Each operator as an exploration finds it.
    pub(super) unexplored: Vec<Progress>,
    pub(super) always: Fact,
    pub(super) goal: Fact,
    /// The real goals, in ascending order.
    pub(super) goals: Vec<Fact>,
    /// The cost that is shown as 1.
    pub(super) unit: u32,
}

impl Relaxation {
    pub fn new(task: &Propositional, unit: u32) -> Self {
        let always = task.facts.len() as Fact;
        let (goal, facts) = (always + 1, task.facts.len() + 2);
        let (mut preconditions, mut adds) = (Lists::default(), Lists::default());
        let mut unexplored = Vec::new();
        let real =
            task.operators.iter().map(|each| (&each.precondition, &each.adds[..], each.cost));
        for (needed, added, cost) in real.chain([(&task.goal, &[goal][..], 0)]) {
            let needed = if needed.is_empty() { &[always][..] } else { needed };
            preconditions.push(needed.iter().copied());
            adds.push(added.iter().copied());
            unexplored.push(Progress { unmet: needed.len() as u32, supporter: NONE, cost });
        }
        let (consumers, achievers) = (preconditions.inverted(facts), adds.inverted(facts));
        let goals = task.goal.to_vec();
        Self { preconditions, adds, consumers, achievers, unexplored, always, goal, goals, unit }
    }

    pub(super) fn facts(&self) -> usize {
        self.consumers.len() as usize
    }
}
