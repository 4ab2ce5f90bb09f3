//! Branch and bound: after each solution, look only for better ones.

use super::propagation::Inference;
use super::sum::{Objective, Sum};
use super::{Domains, Model};
use crate::clock::Instant;
use crate::search::Limiter;
use crate::{Budget, ConstraintProblem, Stats, StopReason};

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
    pending: Vec<Domains>,
    /// The best solution, and its cost.
    best: Option<(Domains, i64)>,
    limiter: Limiter,
    stats: Stats,
    stop_reason: Option<StopReason>,
}

impl Model {
    /// Runs [`Improvements`] to its end, or to the end of the budget.
    pub fn optimise(&self, budget: &Budget) -> Optimum {
        let mut search = Improvements::new(self).within(budget);
        search.by_ref().for_each(drop);
        search.optimum()
    }

    /// The objective's value in a solution, if the model has an objective.
    pub fn objective(&self, solution: &Domains) -> Option<i64> {
        self.objective.as_ref().map(|objective| objective.sign * objective.cost.bounds(solution).0)
    }
}

impl<'a> Improvements<'a> {
    /// Begins the search, with no limits.
    pub fn new(model: &'a Model) -> Self {
        let indifferent = || Objective { cost: Sum::new(Vec::new(), 0), sign: 1 };
        Self {
            model,
            objective: model.objective.clone().unwrap_or_else(indifferent),
            pending: Vec::from_iter(Some(model.start()).filter(|start| start.remaining.is_some())),
            best: None,
            limiter: Limiter::new(&Budget::new()),
            stats: Stats::default(),
            stop_reason: None,
        }
    }

    /// Limits the work from now on. Once a budget has ended the iterator, another continues it.
    #[must_use]
    pub fn within(self, budget: &Budget) -> Self {
        Self { limiter: Limiter::new(budget), stop_reason: None, ..self }
    }

    /// The best solution so far, and what is proved about it.
    pub fn optimum(&self) -> Optimum {
        let best = self.best.as_ref().map(|&(_, cost)| cost);
        let bound = self.pending.iter().map(|state| self.least_cost(state)).chain(best).min();
        Optimum {
            solution: self.best.as_ref().map(|(solution, _)| solution.clone()),
            value: best.map(|cost| self.objective.sign * cost),
            bound: bound.map(|cost| self.objective.sign * cost),
            optimal: best.is_some() && best == bound,
            stop_reason: self.stop_reason.filter(|_| best != bound),
            stats: self.stats,
        }
    }

    fn least_cost(&self, state: &Domains) -> i64 {
        self.objective.cost.bounds(state).0
    }

    /// Holds a state to beating the best solution, which may be newer than it. False if it cannot.
    fn can_improve(&self, state: &mut Domains) -> bool {
        let ceiling = self.best.as_ref().map(|(_, cost)| cost - 1);
        if state.ceiling == ceiling {
            return true;
        }
        state.ceiling = ceiling;
        let is_hopeful = Some(self.least_cost(state)) <= ceiling
            && Inference::new(self.model).tighten(state).is_ok();
        state.remaining = is_hopeful.then(|| self.model.decisions_left(state));
        is_hopeful
    }

    fn search(&mut self) -> Result<Option<Domains>, StopReason> {
        while let Some(mut state) = self.pending.pop() {
            if !self.can_improve(&mut state) {
                continue;
            }
            if self.model.remaining(&state) == 0 {
                return Ok(Some(state));
            }
            let first_child = self.pending.len();
            let bytes = (first_child + 1) * (size_of::<Domains>() + state.heap_bytes());
            let paid = self.stats.weigh(first_child + 1, bytes, self.limiter.memory);
            if let Err(reason) = paid.and_then(|()| self.limiter.tick()) {
                self.pending.push(state);
                return Err(reason);
            }
            self.model.choices(&state, |_, child| self.pending.push(child));
            self.pending[first_child..].reverse();
            self.stats.expanded += 1;
            self.stats.generated += (self.pending.len() - first_child) as u64;
        }
        Ok(None)
    }
}

impl Iterator for Improvements<'_> {
    type Item = (Domains, i64);

    fn next(&mut self) -> Option<(Domains, i64)> {
        let began = Instant::now();
        let found = self.search();
        self.stats.elapsed += began.elapsed();
        self.stop_reason = found.as_ref().err().copied();
        let solution = found.ok()??;
        let cost = self.least_cost(&solution);
        self.best = Some((solution.clone(), cost));
        Some((solution, self.objective.sign * cost))
    }
}
