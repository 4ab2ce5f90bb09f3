//! What a run may spend, and how far it may look.

use std::borrow::Borrow;
use std::fmt;
use std::str::FromStr;

use crate::cost::is_valid;
use crate::search::Algorithm;
use crate::{Budget, Cost, Search, SearchError, Show, Strategy};

/// A budget and bounds that suit any problem. Costs are in the units in which they are shown.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// What each run may spend.
    pub budget: Budget,
    /// The most steps in a path.
    pub max_depth: Option<u64>,
    /// The greatest cost of a path.
    pub max_cost: Option<CostBound>,
}

/// The greatest cost of a path, for costs of any type. `parse` keeps a whole number exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CostBound {
    /// A bound that a float might round.
    Whole(u128),
    /// Any other.
    Real(f64),
}

impl FromStr for CostBound {
    type Err = std::num::ParseFloatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let real: f64 = text.parse()?;
        // So large a float holds no fraction, and could be rounded up past the bound.
        let is_large = real * f64::EPSILON >= 1.0 && !text.contains(['e', 'E']);
        let whole = text.split_once('.').filter(|_| is_large).map_or(text, |(whole, _)| whole);
        Ok(whole.parse().map_or(Self::Real(real), Self::Whole))
    }
}

impl fmt::Display for CostBound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(formatter),
            Self::Real(real) => real.fmt(formatter),
        }
    }
}

impl From<Budget> for Limits {
    fn from(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }
}

impl Limits {
    pub(crate) fn search<'a, P: Show>(
        &self,
        strategy: &dyn Strategy<P>,
        problem: &'a P,
    ) -> Result<Search<'a, P>, SearchError> {
        self.bound(Search::of(strategy, problem), strategy.guarantees().informed)
    }

    pub(crate) fn bound<'a, P: Show, A: Algorithm<P> + ?Sized, H: Borrow<P>>(
        &self,
        search: Search<'a, P, A, H>,
        is_informed: bool,
    ) -> Result<Search<'a, P, A, H>, SearchError> {
        let mut search = search.max_depth(self.max_depth.unwrap_or(u64::MAX));
        // Such a strategy would want estimates only to remember the closest state.
        if !is_informed {
            search = search.without_heuristic();
        }
        Ok(match self.cost_bound(search.problem().cost_unit())? {
            Some(cost) => search.max_cost(cost),
            None => search,
        })
    }

    /// The bound on cost, for a problem that shows `unit` as 1.
    pub(crate) fn cost_bound<C: Cost>(&self, unit: f64) -> Result<Option<C>, SearchError> {
        let cost = match self.max_cost {
            None => return Ok(None),
            Some(CostBound::Whole(whole)) if unit == 1.0 => return Ok(Some(C::from_whole(whole))),
            Some(CostBound::Whole(whole)) => whole as f64,
            Some(CostBound::Real(real)) if is_valid(real) => real,
            Some(CostBound::Real(_)) => return Err(SearchError::BAD_COST_BOUND),
        };
        // 0.29 × 100 is just under 29, which must not be rounded down to 28.
        let slack = if unit == 1.0 { 1.0 } else { 1.0 + 4.0 * f64::EPSILON };
        Ok(Some(C::from_f64(cost * unit * slack)))
    }
}
