//! A task of numbered facts and operators, with no negation.
//!
//! The negation of an atom becomes a fact of its own, which is added when the atom is deleted and
//! deleted when it is added. So neither the search nor a heuristic needs to know of negation.

use smallvec::SmallVec;

pub type Fact = u32;
pub type Facts = SmallVec<[Fact; 4]>;

/// Every list of facts is in ascending order.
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
    /// They follow in this order, and their conditions are read in the state before.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub condition: Facts,
    pub adds: Facts,
    pub deletes: Facts,
}

/// It adds a derived fact, and deletes that fact's negation.
#[derive(Clone, Debug)]
pub struct Rule {
    pub stratum: u32,
    pub effect: Effect,
}

#[derive(Debug)]
pub struct Propositional {
    /// Each fact's atom, and whether the fact says that it is true.
    pub facts: Vec<(u32, bool)>,
    pub operators: Vec<Operator>,
    /// In order of stratum.
    pub rules: Vec<Rule>,
    /// It has the negations of the derived facts, as every state does before the rules apply.
    pub init: Facts,
    pub goal: Facts,
}

/// An operator's plain part, one of its conditional effects, or a rule.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// `None` for a rule.
    pub operator: Option<u32>,
    /// A precondition and a condition.
    pub needs: [&'a [Fact]; 2],
    pub adds: &'a [Fact],
    pub deletes: &'a [Fact],
}

impl Part<'_> {
    pub fn needs(self) -> impl Iterator<Item = Fact> {
        self.needs[0].iter().chain(self.needs[1]).copied()
    }
}

/// A fact's number before any is left out.
pub fn fact(atom: u32, is_positive: bool) -> Fact {
    2 * atom + u32::from(!is_positive)
}

pub fn sorted_set(facts: impl Iterator<Item = Fact>) -> Facts {
    let mut facts: Facts = facts.collect();
    facts.sort_unstable();
    facts.dedup();
    facts
}

impl Effect {
    fn as_part<'a>(&'a self, operator: Option<u32>, precondition: &'a [Fact]) -> Part<'a> {
        Part {
            operator,
            needs: [precondition, &self.condition],
            adds: &self.adds,
            deletes: &self.deletes,
        }
    }
}

impl Propositional {
    /// Each operator's parts, the plain one first, and then the rules.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> + Clone {
        let of_operators = (0..).zip(&self.operators).flat_map(|(number, operator)| {
            let Operator { precondition, adds, deletes, effects, .. } = operator;
            let plain = Part { operator: Some(number), needs: [precondition, &[]], adds, deletes };
            [plain]
                .into_iter()
                .chain(effects.iter().map(move |it| it.as_part(Some(number), precondition)))
        });
        of_operators.chain(self.rules.iter().map(|rule| rule.effect.as_part(None, &[])))
    }

    pub fn conditional_effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.operators.iter().flat_map(|operator| &operator.effects)
    }

    /// For each fact, whether it is in any of the lists.
    pub fn marks<'a>(&self, lists: impl IntoIterator<Item = &'a [Fact]>) -> Vec<bool> {
        let mut is_marked = vec![false; self.facts.len()];
        lists.into_iter().flatten().for_each(|&fact| is_marked[fact as usize] = true);
        is_marked
    }

    /// For each fact, whether rules decide it.
    pub fn derived(&self) -> Vec<bool> {
        self.marks(self.rules.iter().flat_map(|rule| [&rule.effect.adds[..], &rule.effect.deletes]))
    }
}
