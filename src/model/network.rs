//! The constraint network: which constraints each variable takes part in.

use super::propagators::Constraint;
use super::sum::Sum;
use super::{Domains, Variable};

/// Variables and constraints, both numbered in the order of their making.
#[derive(Clone, Default)]
pub(super) struct Network {
    /// The domains as declared.
    pub declared: Domains,
    pub nodes: Vec<Node>,
    /// The user's variables. The others are defined by these, so no search decides them.
    pub decided: Vec<Variable>,
    pub constraints: Vec<Constraint>,
    /// A bit for each constraint, which is set if it only restates others.
    pub implied: Vec<u64>,
    /// The members of each all-different constraint, with their offsets.
    pub groups: Vec<Group>,
    /// The first variable that was declared with no value.
    pub empty: Option<Variable>,
}

/// A variable's place in the network.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub name: String,
    pub definition: Option<Definition>,
    /// The defined variables that depend directly on this one.
    pub dependants: Vec<Variable>,
    pub constraints: Vec<usize>,
    /// For the constraints from number `64 × word`, those that each kind of change wakes.
    pub wakes: Vec<(usize, [u64; 3])>,
    /// Its groups, each with its place there.
    pub memberships: Vec<(usize, usize)>,
}

/// What a variable that stands for an expression equals.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Definition {
    pub sum: Sum,
    pub is_absolute: bool,
}

/// Every `variable + offset` differs from every other.
#[derive(Clone)]
pub(super) struct Group {
    pub members: Vec<(Variable, i64)>,
    /// Whether arc consistency removes a value as soon as it is taken. If not, a constraint does it.
    pub is_eager: bool,
}

impl Definition {
    pub fn bounds(&self, domains: &Domains) -> (i64, i64) {
        let (low, high) = self.sum.bounds(domains);
        if self.is_absolute { (low.max(-high).max(0), high.max(-low)) } else { (low, high) }
    }
}

impl Network {
    #[inline]
    pub fn node(&self, variable: Variable) -> &Node {
        &self.nodes[variable.index()]
    }

    /// `values` are distinct and ascending.
    pub fn add_variable(
        &mut self,
        name: String,
        values: &[i64],
        definition: Option<Definition>,
    ) -> Variable {
        // A model with an empty domain is never searched, so any value can hold the place.
        let variable = self.declared.push(if values.is_empty() { &[0] } else { values });
        self.empty = self.empty.or(values.is_empty().then_some(variable));
        match &definition {
            Some(definition) => {
                for source in definition.sum.variables() {
                    self.nodes[source.index()].dependants.push(variable);
                }
            }
            None => self.decided.push(variable),
        }
        self.nodes.push(Node { name, definition, ..Node::default() });
        variable
    }

    pub fn add_constraint(&mut self, constraint: Constraint) {
        let number = self.constraints.len();
        let (word, bit) = (number / 64, 1 << (number % 64));
        for variable in &constraint.scope {
            let Node { constraints, wakes, .. } = &mut self.nodes[variable.index()];
            constraints.push(number);
            let mut woken = wakes.pop_if(|last| last.0 == word).map_or([0; 3], |last| last.1);
            woken[constraint.wakes_on as usize..].iter_mut().for_each(|bits| *bits |= bit);
            wakes.push((word, woken));
        }
        self.implied.resize(word + 1, 0);
        self.implied[word] |= if constraint.is_implied { bit } else { 0 };
        self.constraints.push(constraint);
    }

    pub fn add_group(&mut self, group: Group) {
        for (place, (variable, _)) in group.members.iter().enumerate() {
            self.nodes[variable.index()].memberships.push((self.groups.len(), place));
        }
        self.groups.push(group);
    }
}
