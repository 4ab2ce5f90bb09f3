//! What follows from a decision: a test, a forward check, or arc consistency.

use super::agenda::Agenda;
use super::domains::{Change, ones};
use super::learning::Failure;
use super::network::{Group, Network};
use super::propagators::{Constraint, keep_at_most};
use super::{Domains, Model, Propagation, Variable};

/// A step of the search: a variable gets one value, or half of its domain if that is large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The variable.
    pub variable: Variable,
    /// Its least value from now on.
    pub least: i64,
    /// Its greatest value from now on.
    pub greatest: i64,
}

/// Propagates in one state after another, and keeps its memory between them.
pub(super) struct Inference<'a> {
    model: &'a Model,
    network: &'a Network,
    agenda: Agenda<'a>,
    changes: Vec<(Variable, Change)>,
}

impl<'a> Inference<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (network, changes) = (&model.network, Vec::with_capacity(64));
        Self { model, network, agenda: Agenda::new(&network.implied), changes }
    }

    /// What follows from the declared domains, before any decision.
    pub fn begin(&mut self, domains: &mut Domains) -> Result<(), Failure> {
        if self.network.empty.is_some() {
            return Err(Failure::Other);
        }
        self.recording(domains, |this, domains| {
            let Network { declared, constraints, .. } = this.network;
            if this.model.propagation == Propagation::ArcConsistency {
                (0..constraints.len()).for_each(|it| this.agenda.add(it / 64, 1 << (it % 64)));
                let fixed = declared.variables().filter(|&it| declared.value(it).is_some());
                domains.changes.extend(fixed.map(|variable| (variable, Change::Fixed)));
                return this.make_arc_consistent(domains);
            }
            // No assignment would ever revise a constraint on no variable, and forward checking
            // expects those on one to be done.
            let widest = usize::from(this.model.propagation == Propagation::ForwardChecking);
            for (number, constraint) in constraints.iter().enumerate() {
                if constraint.scope.len() <= widest && !constraint.is_implied {
                    this.revise(number, domains)?;
                }
            }
            declared.variables().try_for_each(|it| this.assign_if_determined(it, domains))
        })
    }

    pub fn decide(&mut self, decision: Decision, domains: &mut Domains) -> Result<(), Failure> {
        let Decision { variable, least, greatest } = decision;
        self.recording(domains, |this, domains| {
            domains.restrict(variable, least..=greatest).or(Err(Failure::Other))?;
            match this.model.propagation {
                Propagation::ArcConsistency => this.make_arc_consistent(domains),
                _ if least == greatest => this.assign(variable, least, domains),
                _ => Ok(()),
            }?;
            this.bound(domains)
        })
    }

    /// What follows from a lower ceiling on the objective.
    pub fn tighten(&mut self, domains: &mut Domains) -> Result<(), Failure> {
        self.recording(domains, Self::bound)
    }

    /// Lends the domains a list for their changes, so that stored states need not own one.
    fn recording(
        &mut self,
        domains: &mut Domains,
        work: impl FnOnce(&mut Self, &mut Domains) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        std::mem::swap(&mut self.changes, &mut domains.changes);
        let result = work(self, domains);
        std::mem::swap(&mut self.changes, &mut domains.changes);
        self.changes.clear();
        self.agenda.clear();
        result
    }

    /// AC-3: revises the constraints on each changed variable, until none changes.
    fn make_arc_consistent(&mut self, domains: &mut Domains) -> Result<(), Failure> {
        self.notify(domains, None)?;
        while let Some(constraint) = self.agenda.take() {
            self.revise(constraint, domains)?;
            if !domains.changes.is_empty() {
                let is_done = self.network.constraints[constraint].is_idempotent;
                self.notify(domains, is_done.then_some(constraint))?;
            }
        }
        Ok(())
    }

    /// Wakes the constraints that the changes concern, except the one that made them and is `done`.
    /// A small all-different is too cheap to wait its turn.
    fn notify(&mut self, domains: &mut Domains, done: Option<usize>) -> Result<(), Failure> {
        let (made_by_done, mut next) = (domains.changes.len(), 0);
        while let Some(&(variable, change)) = domains.changes.get(next) {
            for (word, woken) in &self.network.node(variable).wakes {
                self.agenda.add(*word, woken[change as usize]);
            }
            next += 1;
            if let Some(done) = done.filter(|_| next == made_by_done) {
                self.agenda.remove(done);
            }
            if change == Change::Fixed {
                self.exclude(variable, domains, |_, _| true)?;
            }
        }
        domains.changes.clear();
        Ok(())
    }

    /// Assigns a variable, and tests or forward checks each constraint on it.
    fn assign(&self, variable: Variable, value: i64, domains: &mut Domains) -> Result<(), Failure> {
        let looks_ahead = self.model.propagation == Propagation::ForwardChecking;
        let node = self.network.node(variable);
        domains.assign(variable, value);
        self.exclude(variable, domains, |domains, other| {
            looks_ahead || domains.is_assigned(other)
        })?;
        for &constraint in &node.constraints {
            let Constraint { scope, is_implied, .. } = &self.network.constraints[constraint];
            let is_due = looks_ahead || scope.iter().all(|&other| domains.is_assigned(other));
            if is_due && !is_implied {
                self.revise(constraint, domains)?;
            }
        }
        node.dependants.iter().try_for_each(|&defined| self.assign_if_determined(defined, domains))
    }

    /// Assigns a defined variable, once all that it depends on is assigned.
    fn assign_if_determined(
        &self,
        variable: Variable,
        domains: &mut Domains,
    ) -> Result<(), Failure> {
        let Some(definition) = &self.network.node(variable).definition else { return Ok(()) };
        let mut sources = definition.sum.terms.iter().map(|&(_, source)| source);
        if domains.is_assigned(variable) || !sources.all(|source| domains.is_assigned(source)) {
            return Ok(());
        }
        let (value, _) = definition.bounds(domains);
        if !domains.contains(variable, value) {
            return Err(Failure::Other);
        }
        self.assign(variable, value, domains)
    }

    /// Takes a fixed variable's value from those other members of its groups that are `concerned`.
    #[inline]
    fn exclude(
        &self,
        variable: Variable,
        domains: &mut Domains,
        is_concerned: impl Fn(&Domains, Variable) -> bool,
    ) -> Result<(), Failure> {
        for &(group, own_place) in &self.network.node(variable).memberships {
            let Group { members, is_eager } = &self.network.groups[group];
            if !is_eager && self.model.propagation == Propagation::ArcConsistency {
                continue;
            }
            let taken = domains.min(variable) + members[own_place].1;
            for (index, batch) in members.chunks(64).enumerate() {
                let own = u64::from(own_place / 64 == index) << (own_place % 64);
                for place in ones(domains.holders(batch, taken) & !own, 0) {
                    let (other, offset) = batch[place as usize];
                    if is_concerned(domains, other) {
                        domains.remove(other, taken - offset).or(Err(Failure::Group(group)))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Keeps the objective under its ceiling, if branch and bound has set one.
    fn bound(&mut self, domains: &mut Domains) -> Result<(), Failure> {
        let (Some(objective), Some(ceiling)) = (&self.model.objective, domains.ceiling) else {
            return Ok(());
        };
        if self.model.propagation == Propagation::None {
            let is_hopeful = objective.least_cost(domains) <= ceiling;
            return if is_hopeful { Ok(()) } else { Err(Failure::Other) };
        }
        loop {
            keep_at_most(&objective.cost, ceiling, domains).or(Err(Failure::Other))?;
            if domains.changes.is_empty() || self.model.propagation != Propagation::ArcConsistency {
                return Ok(());
            }
            self.make_arc_consistent(domains)?;
        }
    }

    #[inline]
    fn revise(&self, constraint: usize, domains: &mut Domains) -> Result<(), Failure> {
        let Constraint { propagate, .. } = &self.network.constraints[constraint];
        propagate(domains).or(Err(Failure::Constraint(constraint)))
    }
}
