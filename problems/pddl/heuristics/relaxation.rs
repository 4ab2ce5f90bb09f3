//! The task without its deletes, as flat arrays.
//!
//! Two facts are added, so that nothing is a special case. One always holds, and is the precondition
//! of operators that have none. The other is the only goal, and a free operator adds it once all
//! the real goals hold.
//!
//! A conditional effect is an operator of its own, with its action's cost, and a rule is a free one. The
//! negation of a derived fact is taken to hold.

use std::ops::Range;

use super::super::ground::{Fact, Part, Propositional};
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
    /// The same if each action costs 1.
    pub(super) unexplored_steps: Vec<Progress>,
    /// The real operator of which each is a part, or `NONE`. Those of one are neighbours.
    pub(super) owners: Vec<u32>,
    pub(super) has_siblings: bool,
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
        let (mut unexplored, mut owners) = (Vec::new(), Vec::new());
        let is_free = task.marks(task.rules.iter().map(|rule| &rule.effect.deletes[..]));
        let last = Part { operator: None, needs: [&task.goal, &[]], adds: &[goal], deletes: &[] };
        for part in task.parts().chain([last]).filter(|part| !part.adds.is_empty()) {
            let needed = || part.needs().filter(|&fact| !is_free[fact as usize]);
            let operator =
                preconditions.push(needed().chain(needed().next().is_none().then_some(always)));
            adds.push(part.adds.iter().copied());
            let cost = part.operator.map_or(0, |real| task.operators[real as usize].cost);
            unexplored.push(Progress {
                unmet: preconditions[operator].len() as u32,
                supporter: NONE,
                cost,
            });
            owners.push(part.operator.unwrap_or(NONE));
        }
        let as_step = |(progress, &owner): (&Progress, &u32)| Progress {
            cost: (owner != NONE).into(),
            ..*progress
        };
        Self {
            consumers: preconditions.inverted(facts),
            achievers: adds.inverted(facts),
            unexplored_steps: unexplored.iter().zip(&owners).map(as_step).collect(),
            has_siblings: owners.windows(2).any(|pair| pair[0] == pair[1] && pair[0] != NONE),
            goals: task.goal.to_vec(),
            preconditions,
            adds,
            unexplored,
            owners,
            always,
            goal,
            unit,
        }
    }

    /// All the parts of an operator's action.
    pub(super) fn siblings(&self, operator: u32) -> Range<u32> {
        let owner = self.owners[operator as usize];
        self.owners.partition_point(|&it| it < owner) as u32
            ..self.owners.partition_point(|&it| it <= owner) as u32
    }

    pub(super) fn facts(&self) -> usize {
        self.consumers.len() as usize
    }
}
