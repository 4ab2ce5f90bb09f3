//! Formulas with objects for their variables, as conjunctions of facts.
//!
//! A quantifier becomes an `and` or an `or` over objects, and what is known to be true or false is left out.
//! An `or` that remains becomes a derived fact with a rule for each alternative, so nothing is multiplied out.

use statewalk::StopReason;

use super::super::task::{Formula, Kind, Literal, MOST_PARAMETERS, Object, Task, Term};
use super::Limits;
use super::atoms::Atoms;
use super::index::Index;
use super::propositional::{Effect, Fact, Facts, Rule, fact, sorted_set};

type Arguments = [Object; MOST_PARAMETERS];

pub struct Conditions<'a> {
    task: &'a Task,
    atoms: &'a Atoms,
    index: &'a Index,
    /// How many atoms can be reached. While that is unknown, every fluent literal is taken to hold.
    reached: Option<u32>,
    /// The alternatives of each `or`, end to end. As atoms, they are numbered after all the others.
    disjunctions: Atoms,
    pub strata: Vec<u32>,
    pub rules: Vec<Rule>,
}

impl<'a> Conditions<'a> {
    pub fn new(task: &'a Task, atoms: &'a Atoms, index: &'a Index, reached: Option<u32>) -> Self {
        let (disjunctions, strata, rules) = Default::default();
        Self { task, atoms, index, reached, disjunctions, strata, rules }
    }

    /// Adds the facts that make all the formulas true. False if none can.
    pub fn add_all(
        &mut self,
        formulas: &[Formula],
        arguments: &[Object],
        facts: &mut Facts,
        limits: &mut Limits<'_>,
    ) -> Result<bool, StopReason> {
        for formula in formulas {
            let mut all = [0; MOST_PARAMETERS];
            all[..arguments.len()].copy_from_slice(arguments);
            if !self.add(formula, &mut all, facts, limits)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn add(
        &mut self,
        formula: &Formula,
        arguments: &mut Arguments,
        facts: &mut Facts,
        limits: &mut Limits<'_>,
    ) -> Result<bool, StopReason> {
        limits.tick()?;
        match formula {
            Formula::Literal(literal) if !self.is_decided(literal) => Ok(true),
            Formula::Literal(literal) => {
                let atom = self.atoms.find(&literal.atom.ground(arguments));
                match atom.filter(|&atom| self.reached.is_none_or(|reached| atom < reached)) {
                    Some(atom) if self.task.kind(literal) != Kind::Static => {
                        facts.push(fact(atom, literal.is_positive));
                        limits.pay_for_literal().map(|()| true)
                    }
                    atom => Ok(atom.is_some() == literal.is_positive),
                }
            }
            Formula::Junction { needs_all, parts } => self.combine(
                *needs_all,
                parts.len(),
                facts,
                limits,
                &mut |this, part, facts, limits| this.add(&parts[part], arguments, facts, limits),
            ),
            &Formula::Quantified { needs_all, variable, ref objects, ref body } => {
                let mut few = self.witnesses(body, !needs_all, variable, arguments);
                few.iter_mut()
                    .for_each(|few| few.retain(|object| objects.binary_search(object).is_ok()));
                let objects = few.as_ref().unwrap_or(objects);
                self.combine(
                    needs_all,
                    objects.len(),
                    facts,
                    limits,
                    &mut |this, place, facts, limits| {
                        let outer = std::mem::replace(&mut arguments[variable], objects[place]);
                        let can_hold = this.add(body, arguments, facts, limits);
                        arguments[variable] = outer;
                        can_hold
                    },
                )
            }
        }
    }

    /// Whether it is known which of its atoms can be true.
    fn is_decided(&self, literal: &Literal) -> bool {
        self.reached.is_some() || self.task.kind(literal) == Kind::Static
    }

    fn combine(
        &mut self,
        needs_all: bool,
        parts: usize,
        facts: &mut Facts,
        limits: &mut Limits<'_>,
        add: &mut impl FnMut(&mut Self, usize, &mut Facts, &mut Limits<'_>) -> Result<bool, StopReason>,
    ) -> Result<bool, StopReason> {
        let mut alternatives = Vec::new();
        for part in 0..parts {
            let mut own = Facts::new();
            match (needs_all, add(self, part, if needs_all { facts } else { &mut own }, limits)?) {
                (true, false) => return Ok(false),
                (false, true) if own.is_empty() => return Ok(true),
                (false, true) => alternatives.push(sorted_set(own.into_iter())),
                _ => {}
            }
        }
        alternatives.sort_unstable();
        alternatives.dedup();
        match &alternatives[..] {
            [] => return Ok(needs_all),
            [only] => facts.extend_from_slice(only),
            several => facts.push(self.disjunction(several, limits)?),
        }
        Ok(true)
    }

    /// The derived fact that holds if one of these does. Equal disjunctions share one.
    pub fn disjunction(
        &mut self,
        alternatives: &[Facts],
        limits: &mut Limits<'_>,
    ) -> Result<Fact, StopReason> {
        let key = alternatives.iter().flat_map(|facts| facts.iter().copied().chain([Fact::MAX]));
        let number = self.disjunctions.add(&Vec::from_iter(key));
        let head = fact(self.atoms.list.len() + number, true);
        if number as usize == self.strata.len() {
            limits.pay_for_disjunction(alternatives.len())?;
            let stratum =
                alternatives.iter().flatten().map(|&it| self.stratum_for(it)).max().unwrap_or(0);
            self.strata.push(stratum);
            self.rules.extend(alternatives.iter().map(|condition| Rule {
                stratum,
                effect: Effect {
                    condition: condition.clone(),
                    adds: [head][..].into(),
                    deletes: Facts::new(),
                },
            }));
        }
        Ok(head)
    }

    /// The first stratum whose rules may read a fact.
    fn stratum_for(&self, fact: Fact) -> u32 {
        match (fact / 2).checked_sub(self.atoms.list.len()) {
            Some(disjunction) => self.strata[disjunction as usize],
            None => match self.task.kinds[self.atoms.list[fact / 2][0] as usize] {
                Kind::Derived { stratum } => stratum + fact % 2,
                _ => 0,
            },
        }
    }

    /// The only objects for a variable that can give a formula this truth, if the atoms narrow them down.
    fn witnesses(
        &self,
        formula: &Formula,
        truth: bool,
        variable: usize,
        arguments: &Arguments,
    ) -> Option<Vec<Object>> {
        let of = |part| self.witnesses(part, truth, variable, arguments);
        let mut objects = match formula {
            Formula::Literal(literal)
                if literal.is_positive == truth && self.is_decided(literal) =>
            {
                let is_it = |term: &Term| matches!(*term, Term::Parameter(it) if it == variable);
                let place = 1 + literal.atom.terms.iter().position(is_it)?;
                let atoms = self.index.candidates(&literal.atom, (1 << variable) - 1, arguments);
                let is_short = atoms.len() <= self.task.objects.len();
                is_short
                    .then(|| atoms.iter().map(|&atom| self.atoms.list[atom][place]).collect())?
            }
            Formula::Junction { needs_all, parts } if *needs_all == truth => {
                parts.iter().filter_map(of).min_by_key(Vec::len)?
            }
            Formula::Junction { parts, .. } => {
                parts.iter().map(of).collect::<Option<Vec<_>>>()?.concat()
            }
            Formula::Quantified { objects, body, .. } if !objects.is_empty() => of(body)?,
            _ => return None,
        };
        objects.sort_unstable();
        objects.dedup();
        Some(objects)
    }
}
