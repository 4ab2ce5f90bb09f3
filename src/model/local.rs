//! A model as a local search problem. A move gives one variable another value.
//!
//! The conflicts are the broken constraints, where all-different counts each equal pair.

use std::cell::RefCell;

use hashbrown::HashMap;

use super::network::Network;
use super::propagators::Constraint;
use super::{Domains, Model, Variable};
use crate::constraint::local::{LocalProblem, Start};
use crate::{Random, StopReason};

/// The greedy start weighs at most this many values for each variable.
const MOST_VALUES_WEIGHED: usize = 64;

/// A variable, and its new value.
type Move = (Variable, i64);

/// A value for every variable of a model, which may break constraints.
#[derive(Clone, Debug)]
pub struct Candidate(
    /// A move is weighed by making it and taking it back.
    RefCell<Conflicts>,
);

impl Candidate {
    /// The values, to be read as `values[variable]`.
    pub fn values(&self) -> Domains {
        self.0.borrow().values.clone()
    }
}

/// The values, and what they break.
#[derive(Clone, Debug)]
struct Conflicts {
    values: Domains,
    is_broken: Vec<bool>,
    /// How many members of each group have each value.
    holders: HashMap<(usize, i64), u32>,
    total: u64,
}

impl Conflicts {
    fn new(network: &Network, values: Domains) -> Self {
        let is_broken = vec![false; network.constraints.len()];
        let total = network.empty.is_some().into();
        let mut conflicts = Self { values, is_broken, holders: HashMap::new(), total };
        network.declared.variables().for_each(|variable| conflicts.join_groups(network, variable));
        (0..network.constraints.len()).for_each(|constraint| conflicts.test(network, constraint));
        conflicts
    }

    fn set(&mut self, network: &Network, variable: Variable, value: i64) {
        let node = network.node(variable);
        self.leave_groups(network, variable);
        self.values.assign(variable, value);
        self.join_groups(network, variable);
        for &defined in &node.dependants {
            if let Some(definition) = &network.node(defined).definition {
                self.set(network, defined, definition.bounds(&self.values).0);
            }
        }
        node.constraints.iter().for_each(|&constraint| self.test(network, constraint));
    }

    fn test(&mut self, network: &Network, constraint: usize) {
        let Constraint { is_implied, propagate, .. } = &network.constraints[constraint];
        let is_broken = !is_implied && propagate(&mut self.values).is_err();
        self.total += u64::from(is_broken);
        self.total -= u64::from(std::mem::replace(&mut self.is_broken[constraint], is_broken));
    }

    /// The variable's groups, each with the value that the variable stands for there.
    fn places<'a>(
        &self,
        network: &'a Network,
        variable: Variable,
    ) -> impl Iterator<Item = (usize, i64)> + use<'a> {
        let (value, memberships) = (self.values[variable], &network.node(variable).memberships);
        memberships
            .iter()
            .map(move |&(group, place)| (group, value + network.groups[group].members[place].1))
    }

    fn join_groups(&mut self, network: &Network, variable: Variable) {
        for place in self.places(network, variable) {
            let holders = self.holders.entry(place).or_default();
            self.total += u64::from(*holders);
            *holders += 1;
        }
    }

    fn leave_groups(&mut self, network: &Network, variable: Variable) {
        for place in self.places(network, variable) {
            let holders = self.holders.entry(place).or_default();
            *holders -= 1;
            self.total -= u64::from(*holders);
        }
    }

    fn involve(&self, network: &Network, variable: Variable) -> bool {
        let node = network.node(variable);
        node.constraints.iter().any(|&constraint| self.is_broken[constraint])
            || self.places(network, variable).any(|place| self.holders[&place] > 1)
            || node.dependants.iter().any(|&defined| self.involve(network, defined))
    }
}

impl Model {
    fn random_value(&self, variable: Variable, random: &mut Random) -> i64 {
        let declared = &self.network.declared;
        let value = declared.values(variable).nth(random.below(declared.size(variable)));
        value.unwrap_or(declared[variable])
    }

    /// Gives the variable the best of a sample of its values, if that beats its own.
    fn improve(&self, state: &mut Candidate, variable: Variable, random: &mut Random) {
        let mut moves: Vec<_> = self.moves_of(state, variable).collect();
        random.shuffle(&mut moves);
        moves.truncate(MOST_VALUES_WEIGHED);
        let weighed = moves.into_iter().map(|step| (self.change(state, &step), step));
        if let Some((..0, step)) = weighed.min_by_key(|&(change, _)| change) {
            self.apply(state, step);
        }
    }

    fn moves_of(&self, state: &Candidate, variable: Variable) -> impl Iterator<Item = Move> {
        let current = state.0.borrow().values[variable];
        let others = self.network.declared.values(variable).filter(move |&value| value != current);
        others.map(move |value| (variable, value))
    }
}

impl LocalProblem for Model {
    type State = Candidate;
    type Move = Move;

    fn random_state(&self, random: &mut Random) -> Candidate {
        let mut values = self.network.declared.clone();
        for variable in self.network.declared.variables() {
            let value = match &self.network.node(variable).definition {
                Some(definition) => definition.bounds(&values).0,
                None => self.random_value(variable, random),
            };
            values.assign(variable, value);
        }
        Candidate(RefCell::new(Conflicts::new(&self.network, values)))
    }

    fn conflicts(&self, state: &Candidate) -> u64 {
        state.0.borrow().total
    }

    fn moves(&self, state: &Candidate) -> impl Iterator<Item = Move> {
        self.network.decided.iter().flat_map(move |&variable| self.moves_of(state, variable))
    }

    fn change(&self, state: &Candidate, &(variable, value): &Move) -> i64 {
        let conflicts = &mut *state.0.borrow_mut();
        let (before, old) = (conflicts.total, conflicts.values[variable]);
        conflicts.set(&self.network, variable, value);
        let after = conflicts.total;
        conflicts.set(&self.network, variable, old);
        after as i64 - before as i64
    }

    fn apply(&self, state: &mut Candidate, (variable, value): Move) {
        state.0.get_mut().set(&self.network, variable, value);
    }

    fn random_move(&self, _: &Candidate, random: &mut Random) -> Option<Move> {
        let &variable = self.network.decided.get(random.below(self.network.decided.len()))?;
        Some((variable, self.random_value(variable, random)))
    }

    fn try_start(
        &self,
        start: Start,
        random: &mut Random,
        poll: &mut dyn FnMut() -> Result<(), StopReason>,
    ) -> Result<Candidate, StopReason> {
        let mut state = poll().map(|()| self.random_state(random))?;
        for &variable in self.network.decided.iter().filter(|_| start == Start::Greedy) {
            poll()?;
            self.improve(&mut state, variable, random);
        }
        Ok(state)
    }

    fn repairs(&self, state: &Candidate, random: &mut Random) -> impl Iterator<Item = Move> {
        let is_conflicted = |it: &&Variable| state.0.borrow().involve(&self.network, **it);
        let conflicted: Vec<_> = self.network.decided.iter().filter(is_conflicted).collect();
        let chosen = conflicted.get(random.below(conflicted.len())).map(|&&variable| variable);
        chosen.into_iter().flat_map(move |variable| self.moves_of(state, variable))
    }

    fn state_bytes(&self) -> usize {
        size_of::<Candidate>() + self.network.declared.heap_bytes() + self.network.constraints.len()
    }
}
