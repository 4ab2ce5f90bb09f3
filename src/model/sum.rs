//! A linear expression in the form that propagators use.

use super::{Domains, Variable};

/// `constant + Σ coefficient × variable`, with each variable once and no coefficient of zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sum {
    pub terms: Vec<(i64, Variable)>,
    pub constant: i64,
}

impl Sum {
    /// Gathers like terms.
    pub fn new(mut terms: Vec<(i64, Variable)>, constant: i64) -> Self {
        terms.sort_unstable_by_key(|&(_, variable)| variable);
        let gathered = terms
            .chunk_by(|one, other| one.1 == other.1)
            .map(|alike| (alike.iter().map(|term| term.0).sum(), alike[0].1));
        Self { terms: gathered.filter(|term| term.0 != 0).collect(), constant }
    }

    pub fn variables(&self) -> Vec<Variable> {
        self.terms.iter().map(|&(_, variable)| variable).collect()
    }

    /// Its least and greatest values.
    #[inline]
    pub fn bounds(&self, domains: &Domains) -> (i64, i64) {
        let (mut low, mut high) = (self.constant, self.constant);
        for &(factor, variable) in &self.terms {
            let ends = (factor * domains.min(variable), factor * domains.max(variable));
            (low, high) = (low + ends.0.min(ends.1), high + ends.0.max(ends.1));
        }
        (low, high)
    }
}

/// What is to be made least or greatest.
#[derive(Clone)]
pub(super) struct Objective {
    /// The expression times `sign`, so that less is always better.
    pub cost: Sum,
    pub sign: i64,
}

impl Objective {
    pub fn least_cost(&self, domains: &Domains) -> i64 {
        self.cost.bounds(domains).0
    }

    pub fn prefers_greater(&self, variable: Variable) -> bool {
        let terms = &self.cost.terms;
        terms.binary_search_by_key(&variable, |term| term.1).is_ok_and(|found| terms[found].0 < 0)
    }
}
