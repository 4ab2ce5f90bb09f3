//! Constraint models by name. Each pair of settings is a strategy and a counting method.

use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use super::ConstraintAbilities;
use crate::job::erased::{Aim, Job, Plan, ShowLocal, unsolved};
use crate::lab::{Number, Run, Status};
use crate::model::{Candidate, Improvements, Model, Order, Propagation};
use crate::{Picture, ShowChoices};

/// Each pair with its name. The default order comes first, so that a name without one means that.
static SETTINGS: LazyLock<Vec<(String, Propagation, Order)>> = LazyLock::new(|| {
    let mut orders = Order::ALL.to_vec();
    orders.sort_by_key(|&order| order != Order::default());
    let pairs =
        Propagation::ALL.iter().flat_map(|&kind| orders.iter().map(move |&order| (kind, order)));
    pairs.map(|(kind, order)| (format!("{kind}:{order}"), kind, order)).collect()
});

impl ConstraintAbilities<Model> {
    /// Those of a [`Model`]: local search, and its settings as strategies and counting methods. An
    /// instance's own settings are its default strategy.
    // Inlined so that only a program with a model compiles every strategy for one.
    #[inline]
    pub fn model() -> Self {
        let mut abilities = Self::of(Arc::new(|model, name| Ok(Job::constraint(set(model, name)))));
        abilities.solvers = SETTINGS.iter().map(|(name, ..)| name.as_str()).collect();
        (abilities.methods, abilities.is_model) = (abilities.solvers.clone(), true);
        abilities.local_search(|model| Ok(model.clone())).with(|instance, model| {
            let (propagation, order) = model.settings();
            instance.strategy = Some(format!("{propagation}:{order}"));
            instance.model_variables = Some(model.variable_count() as u64);
            instance.solver = Some(Box::new(move |plan| solve(&model, plan)));
        })
    }
}

/// The model with the settings of this name, or with its own if no settings have it.
fn set(model: &Model, name: &str) -> Model {
    match SETTINGS.iter().find(|setting| setting.0 == name) {
        Some(&(_, propagation, order)) => {
            model.clone().with_propagation(propagation).with_order(order)
        }
        None => model.clone(),
    }
}

/// Finds the best solution, which with no objective is the first.
fn solve(model: &Model, plan: &Plan<'_>) -> Run {
    let model = &set(model, plan.strategy.plain_name());
    let mut search = Improvements::new(model).within(&plan.limits.budget);
    search.by_ref().take(if plan.aim == Aim::First { 1 } else { usize::MAX }).for_each(drop);
    let optimum = search.optimum();
    let proof = crate::ConstraintProblem::why_unsolvable(model);
    let mut run = unsolved(optimum.stop_reason, proof, optimum.stats);
    if optimum.optimal {
        (run.status, run.reason) = (Status::Solved, None);
    }
    if model.has_objective() {
        let [value, bound] = [optimum.value, optimum.bound].map(|it| it.map(Number::signed));
        (run.objective, run.optimal) = (Some((value, bound)), optimum.optimal);
    }
    let Some(solution) = &optimum.solution else { return run };
    run.drawing = plan.draws.then(|| model.picture(solution, &[]).to_string());
    let cost = Number::Whole(model.variable_count() as u64);
    run.with_path(cost, model.show_variables(solution).collect(), model.show_state(solution, &[]))
}

impl ShowLocal for Model {
    fn show_assignment(&self, state: &Candidate) -> String {
        self.show_state(&state.values(), &[])
    }

    fn show_choices(&self, state: &Candidate) -> impl Iterator<Item = impl Display> {
        self.show_variables(&state.values()).collect::<Vec<_>>().into_iter()
    }

    fn picture_assignment(&self, state: &Candidate) -> Picture {
        self.picture(&state.values(), &[])
    }
}
