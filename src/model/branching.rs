//! A model as a constraint problem: pick a variable, try each of its values, and propagate.

use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::learning::{Learning, Weights};
use super::propagation::Inference;
use super::{Decision, Domains, Model, Order, Propagation, Variable};
use crate::constraint::digest;
use crate::{ConstraintProblem, Shape};

/// A larger domain is halved instead, since a state's children are all held at once.
const MOST_VALUES_TRIED: usize = 64;

impl ConstraintProblem for Model {
    type State = Domains;
    type Choice = Decision;

    fn start(&self) -> Domains {
        let mut domains = self.network.declared.clone();
        let outcome = Inference::new(self).begin(&mut domains);
        domains.share_if_wide();
        domains.remaining = outcome.ok().map(|()| self.decisions_left(&domains));
        domains.learning = (self.order == Order::WeightedDegree)
            .then(|| Learning::new(self.network.constraints.len(), self.network.groups.len()));
        domains
    }

    fn choices(&self, domains: &Domains, mut emit: impl FnMut(Decision, Domains)) {
        self.branch(domains, &mut emit);
    }

    #[inline]
    fn remaining(&self, domains: &Domains) -> u32 {
        domains.remaining.unwrap_or(1)
    }

    fn shape(&self) -> Shape {
        Shape::new().tree().reentrant()
    }

    fn heap_bytes(&self, domains: &Domains) -> usize {
        domains.heap_bytes()
    }

    fn why_unsolvable(&self) -> Option<String> {
        self.network.empty.map(|it| format!("`{}` has an empty domain", self.network.node(it).name))
    }

    fn fingerprint(&self, domains: &Domains) -> Option<u64> {
        Some(digest(domains.words()))
    }
}

impl Model {
    fn branch(&self, parent: &Domains, emit: &mut dyn FnMut(Decision, Domains)) {
        let Some(variable) = parent.remaining.and_then(|_| self.next_variable(parent)) else {
            return;
        };
        let (mut inference, mut spare) = (Inference::new(self), None::<Domains>);
        for decision in self.decisions(variable, parent) {
            let mut child = match spare.take() {
                Some(mut failed) => {
                    failed.copy_from(parent);
                    failed
                }
                None => parent.clone(),
            };
            match inference.decide(decision, &mut child) {
                Ok(()) => {
                    child.remaining = Some(self.decisions_left(&child));
                    child.bits.leave_start();
                    child.learning = parent.learning.as_ref().map(Learning::for_child);
                    emit(decision, child);
                }
                Err(failure) => {
                    parent.learning.iter().for_each(|learning| learning.blame(failure));
                    spare = Some(child);
                }
            }
        }
    }

    /// The ways to decide a variable: ascending, unless greater values improve the objective.
    fn decisions(&self, variable: Variable, domains: &Domains) -> SmallVec<[Decision; 8]> {
        let between = |least, greatest| Decision { variable, least, greatest };
        let values: SmallVec<[i64; 16]> = domains.values(variable).collect();
        let part = if values.len() > MOST_VALUES_TRIED { values.len().div_ceil(2) } else { 1 };
        let mut decisions: SmallVec<_> =
            values.chunks(part).map(|part| between(part[0], part[part.len() - 1])).collect();
        if self.objective.as_ref().is_some_and(|objective| objective.prefers_greater(variable)) {
            decisions.reverse();
        }
        decisions
    }

    #[inline]
    fn is_open(&self, variable: Variable, domains: &Domains) -> bool {
        match self.propagation {
            Propagation::ArcConsistency => domains.value(variable).is_none(),
            _ => !domains.is_assigned(variable),
        }
    }

    /// One for each open variable, and one for each halving that it needs first.
    pub(super) fn decisions_left(&self, domains: &Domains) -> u32 {
        let halvings = |variable| match domains.max(variable) - domains.min(variable) {
            span if span < MOST_VALUES_TRIED as i64 => 0,
            _ => domains.size(variable).div_ceil(MOST_VALUES_TRIED).next_power_of_two().ilog2(),
        };
        let open = self.network.decided.iter().filter(|&&it| self.is_open(it, domains));
        open.map(|&variable| 1 + halvings(variable)).sum()
    }

    fn next_variable(&self, domains: &Domains) -> Option<Variable> {
        let mut open = self.network.decided.iter().copied().filter(|&it| self.is_open(it, domains));
        match (self.order, &domains.learning) {
            (Order::InOrder, _) => open.next(),
            (Order::WeightedDegree, Some(learning)) => *learning.chosen.get_or_init(|| {
                let weight = |variable| self.weighted_degree(variable, domains, &learning.weights);
                let scored = open.map(|it| (domains.size(it) as f64 / weight(it) as f64, it));
                scored.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, variable)| variable)
            }),
            _ => open.min_by_key(|&variable| domains.size(variable)),
        }
    }

    /// The weight of the constraints that join a variable, or one defined by it, to an open one.
    fn weighted_degree(&self, variable: Variable, domains: &Domains, weights: &Weights) -> u64 {
        let (network, node) = (&self.network, self.network.node(variable));
        let is_open_other = |other: Variable| other != variable && self.is_open(other, domains);
        let mut degree = 0;
        for &constraint in &node.constraints {
            if network.constraints[constraint].scope.iter().any(|&it| is_open_other(it)) {
                degree += weights.constraints[constraint].load(Relaxed);
            }
        }
        for &(group, _) in &node.memberships {
            if network.groups[group].members.iter().any(|&(it, _)| is_open_other(it)) {
                degree += weights.groups[group].load(Relaxed);
            }
        }
        let defined = node.dependants.iter().filter(|&&defined| self.is_open(defined, domains));
        degree + defined.map(|&it| self.weighted_degree(it, domains, weights)).sum::<u64>()
    }
}
