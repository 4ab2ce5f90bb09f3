//! A task of numbered facts and operators, with no negation, and what can be left out of it.
//!
//! The negation of an atom becomes a fact of its own, which is added when the atom is deleted and
//! deleted when it is added. So neither the search nor a heuristic needs to know of negation.

use smallvec::SmallVec;
use statewalk::StopReason;

use super::super::lists::Lists;
use super::super::task::{Literal, Task};
use super::Limits;
use super::reachability::Reachable;

pub type Fact = u32;
pub type Facts = SmallVec<[Fact; 4]>;

/// Its lists are in ascending order.
#[derive(Debug)]
pub struct Operator {
    /// Its number among the reachable actions.
    pub action: u32,
    pub cost: u32,
    pub precondition: Facts,
    /// None of these is in the precondition.
    pub adds: Facts,
    /// None of these is added.
    pub deletes: Facts,
}

#[derive(Debug)]
pub struct Propositional {
    /// Each fact's atom, and whether the fact says that it is true.
    pub facts: Vec<(u32, bool)>,
    pub operators: Vec<Operator>,
    pub init: Facts,
    pub goal: Facts,
}

/// A fact's number before any is left out.
fn fact(atom: u32, is_positive: bool) -> Fact {
    2 * atom + u32::from(!is_positive)
}

fn sorted_set(facts: impl Iterator<Item = Fact>) -> Facts {
    let mut facts: Facts = facts.collect();
    facts.sort_unstable();
    facts.dedup();
    facts
}

impl Propositional {
    pub fn new(
        task: &Task,
        reached: &mut Reachable,
        limits: &mut Limits<'_>,
    ) -> Result<Self, StopReason> {
        let atoms = &mut reached.atoms;
        let goal = sorted_set(
            task.goal.iter().map(|goal| fact(atoms.add(&goal.atom.ground(&[])), goal.is_positive)),
        );
        let is_fluent = task.fluents();
        let mut is_negated = vec![false; is_fluent.len()];
        let conditions =
            task.schemas.iter().flat_map(|schema| &schema.precondition).chain(&task.goal);
        for literal in conditions.filter(|literal| !literal.is_positive) {
            is_negated[literal.atom.symbol as usize] = true;
        }

        let mut operators = Vec::with_capacity(reached.costs.len());
        for ((number, action), &cost) in (0..).zip(reached.actions.iter()).zip(&reached.costs) {
            limits.tick()?;
            let schema = &task.schemas[action[0] as usize];
            // An atom that was never reached is always false, so it need not be denied or deleted.
            let find = |literal: &Literal| {
                Some(fact(atoms.find(&literal.atom.ground(&action[1..]))?, literal.is_positive))
            };
            let changeable = |literal: &&Literal| is_fluent[literal.atom.symbol as usize];
            let precondition =
                sorted_set(schema.precondition.iter().filter(changeable).filter_map(find));
            let mut effect = sorted_set(schema.effect.iter().filter_map(find));
            // Deletes apply before adds, so of an atom and its negation the atom stays.
            effect.dedup_by_key(|fact| *fact / 2);
            effect.retain(|fact| precondition.binary_search(fact).is_err());
            let is_kept = |fact: &Fact| {
                fact.is_multiple_of(2) || is_negated[atoms.list[fact / 2][0] as usize]
            };
            let adds = effect.iter().copied().filter(is_kept).collect();
            let deletes = effect.iter().map(|fact| fact ^ 1).filter(is_kept).collect();
            operators.push(Operator { action: number, cost, precondition, adds, deletes });
        }
        let numbers = 0..atoms.list.len();
        Ok(Self {
            facts: numbers.clone().flat_map(|atom| [(atom, true), (atom, false)]).collect(),
            operators,
            init: numbers.map(|atom| fact(atom, atom < reached.initial_atoms)).collect(),
            goal,
        })
    }

    /// For each fact, whether it is in any of the lists.
    fn marks<'a>(&self, lists: impl IntoIterator<Item = &'a Facts>) -> Vec<bool> {
        let mut is_marked = vec![false; self.facts.len()];
        lists.into_iter().flatten().for_each(|&fact| is_marked[fact as usize] = true);
        is_marked
    }

    /// For each fact, whether it holds at the start or is added.
    pub fn achievable(&self) -> Vec<bool> {
        self.marks(self.operators.iter().map(|operator| &operator.adds).chain([&self.init]))
    }

    /// Leaves out the facts that never change, except goals that never hold.
    pub fn drop_static_facts(&mut self) {
        let can_hold = self.achievable();
        let can_apply =
            |operator: &Operator| operator.precondition.iter().all(|&fact| can_hold[fact as usize]);
        self.operators.retain(can_apply);
        let (is_initial, is_goal) = (self.marks([&self.init]), self.marks([&self.goal]));
        let is_deleted = self.marks(self.operators.iter().map(|operator| &operator.deletes));
        self.keep_facts(|fact| match is_initial[fact] {
            true => is_deleted[fact],
            false => can_hold[fact] || is_goal[fact],
        });
    }

    /// Keeps the goal's facts, the operators that add a kept fact, and their preconditions.
    pub fn drop_irrelevant(&mut self) {
        let adds: Lists<Fact> =
            self.operators.iter().map(|each| each.adds.iter().copied()).collect();
        let achievers = adds.inverted(self.facts.len());
        let (mut is_relevant, mut open) = (self.marks([&self.goal]), self.goal.to_vec());
        while let Some(fact) = open.pop() {
            let operators = achievers[fact].iter().map(|&number| &self.operators[number as usize]);
            for &needed in operators.flat_map(|operator| &operator.precondition) {
                if !std::mem::replace(&mut is_relevant[needed as usize], true) {
                    open.push(needed);
                }
            }
        }
        self.operators
            .retain(|operator| operator.adds.iter().any(|&fact| is_relevant[fact as usize]));
        self.keep_facts(|fact| is_relevant[fact]);
    }

    /// Numbers the kept facts afresh, in the same order.
    fn keep_facts(&mut self, is_kept: impl Fn(usize) -> bool) {
        let mut numbers = vec![None; self.facts.len()];
        let kept = (0..self.facts.len()).filter(|&fact| is_kept(fact));
        (0..).zip(kept.clone()).for_each(|(new, old)| numbers[old] = Some(new));
        self.facts = kept.map(|fact| self.facts[fact]).collect();
        let of_operators = self.operators.iter_mut().flat_map(|operator| {
            [&mut operator.precondition, &mut operator.adds, &mut operator.deletes]
        });
        for list in of_operators.chain([&mut self.init, &mut self.goal]) {
            list.retain(|fact| numbers[*fact as usize].map(|new| *fact = new).is_some());
        }
    }
}
