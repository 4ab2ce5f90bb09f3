//! Branch and bound: after each solution, look only for better ones.

use super::propagation::Inference;
use super::sum::{Objective, Sum};
use super::{Domains, Model};
use crate::constraint::Solutions;
use crate::{Budget, Stats, StopReason};

/// How an optimisation stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Optimum {
    /// The best solution so far.
    pub solution: Option<Domains>,
    /// Its objective.
    pub value: Option<i64>,
    /// No solution's objective is better than this. `None` if there is proved to be no solution.
    pub bound: Option<i64>,
    /// Whether it is proved that no solution is better than this one.
    pub optimal: bool,
    /// What ended the search before it had a proof.
    pub stop_reason: Option<StopReason>,
    /// The work done so far.
    pub stats: Stats,
}

/// A model's solutions, lazily, each better than the last. Each item is a solution and its
/// objective. In a model with no objective, that is 0 for every solution.
///
/// ```
/// use statewalk::model::{Improvements, Model};
///
/// let mut model = Model::new();
/// let [chairs, tables] = model.variables(["chairs", "tables"], 0..=10)?;
/// model.require((2 * chairs + 5 * tables).at_most(21))?;
/// model.maximise(3 * chairs + 8 * tables)?;
///
/// let mut search = Improvements::new(&model);
/// let values: Vec<i64> = search.by_ref().map(|(_, value)| value).collect();
/// assert!(values.is_sorted());
/// let optimum = search.optimum();
/// assert_eq!((optimum.value, optimum.optimal), (Some(33), true));
/// # Ok::<(), statewalk::model::ModelError>(())
/// ```
pub struct Improvements<'a> {
    model: &'a Model,
    objective: Objective,
    search: Solutions<'a, Model>,
    /// The best solution, and its cost.
    best: Option<(Domains, i64)>,
}

impl Model {
    /// Runs [`Improvements`] to its end, or to the end of the budget.
    pub fn optimise(&self, budget: &Budget) -> Optimum {
        let mut search = Improvements::new(self).within(budget);
        search.by_ref().for_each(drop);
        search.optimum()
    }
}

impl<'a> Improvements<'a> {
    /// Begins the search, with no limits.
    pub fn new(model: &'a Model) -> Self {
        let objective =
            model.objective.clone().unwrap_or(Objective { cost: Sum::default(), sign: 1 });
        Self { model, objective, search: Solutions::new(model), best: None }
    }

    /// Limits the work from now on. Once a budget has ended the iterator, another continues it.
    #[must_use]
    pub fn within(self, budget: &Budget) -> Self {
        Self { search: self.search.within(budget), ..self }
    }

    /// The best solution so far, and what is proved about it.
    pub fn optimum(&self) -> Optimum {
        let best = self.best.as_ref().map(|&(_, cost)| cost);
        let open = self.search.pending().filter(|state| state.remaining.is_some());
        let bound = open.map(|state| self.objective.least_cost(state)).chain(best).min();
        Optimum {
            solution: self.best.as_ref().map(|(solution, _)| solution.clone()),
            value: best.map(|cost| self.objective.sign * cost),
            bound: bound.map(|cost| self.objective.sign * cost),
            optimal: best.is_some() && best == bound,
            stop_reason: self.search.stop_reason().filter(|_| best != bound),
            stats: self.search.stats(),
        }
    }
}

impl Iterator for Improvements<'_> {
    type Item = (Domains, i64);

    fn next(&mut self) -> Option<(Domains, i64)> {
        let ceiling = self.best.as_ref().map(|(_, cost)| cost - 1);
        let solution = self.search.next_kept(|state| {
            // The best solution may be newer than the state, which must now beat it.
            if std::mem::replace(&mut state.ceiling, ceiling) != ceiling {
                let is_hopeful = Some(self.objective.least_cost(state)) <= ceiling
                    && Inference::new(self.model).tighten(state).is_ok();
                state.remaining = is_hopeful.then(|| self.model.decisions_left(state));
            }
            state.remaining.is_some()
        })?;
        let cost = self.objective.least_cost(&solution);
        self.best = Some((solution.clone(), cost));
        Some((solution, self.objective.sign * cost))
    }
}
