//! A strategy with a heuristic: choosing such pairs, and running one on an instance.

use super::choice::Choice;
use super::console;
use super::job::{Drawn, Plan};
use super::own::PathStrategy;
use super::plugin::Instance;
use super::session::Session;
use super::verdict::{Failure, refuse};
use crate::lab::{Limits, Number, Run, Status};
use crate::{Cycles, InputError};

/// A strategy and a heuristic.
pub(super) type Pair = (String, String);

/// One strategy with one heuristic.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Configuration {
    pub choice: Choice,
    pub heuristic: String,
}

/// Each informed strategy with each heuristic, and each uninformed one once.
pub(super) fn configurations(
    session: &Session<'_>,
    strategies: &[Choice],
    heuristics: &[String],
    instance: &Instance,
) -> Result<Vec<Configuration>, InputError> {
    let mut configurations = Vec::new();
    for choice in strategies {
        let asked: Vec<Option<&str>> = match heuristics {
            [_, ..] if choice.is_informed() => {
                heuristics.iter().map(|name| Some(name.as_str())).collect()
            }
            _ => vec![None],
        };
        for name in asked {
            let configuration = Configuration {
                choice: choice.clone(),
                heuristic: choice.heuristic(name, instance, session.about)?,
            };
            if !configurations.contains(&configuration) {
                configurations.push(configuration);
            }
        }
    }
    Ok(configurations)
}

/// The heuristics that a list names.
pub(super) fn heuristics(session: &Session<'_>, option: &str) -> Result<Vec<String>, InputError> {
    session.arguments.texts(option).into_iter().map(|name| session.heuristic(name)).collect()
}

impl Session<'_> {
    /// Applies `--cycles`, and refuses options that the strategy cannot honour.
    pub fn apply_options(&self, choice: Choice, threads: usize) -> Result<Choice, InputError> {
        let has_bound = self.arguments.is_given("max-depth") || self.arguments.is_given("max-cost");
        if has_bound && choice.guarantees().is_none() {
            return Err(InputError::new(format!(
                "{choice} follows no path, so it cannot honour --max-depth or --max-cost"
            )));
        }
        if threads > 1 && !choice.takes_threads() {
            return Err(InputError::new(format!(
                "{choice} cannot honour --threads: only ida-star searches one instance on several"
            )));
        }
        choice.with_cycles(self.arguments.text("cycles").map(|name| match name {
            "table" => Cycles::Table,
            "path" => Cycles::Path,
            _ => Cycles::Undo,
        }))
    }

    /// Runs one configuration on one instance.
    pub fn run(
        &self,
        instance: &Instance,
        configuration: &Configuration,
        limits: &Limits,
        threads: usize,
    ) -> Result<Drawn, Failure> {
        let draws = self.arguments.flag("show");
        let search = |strategy: PathStrategy<'_>| -> Result<Drawn, Failure> {
            Ok(match self.job_or_limit(instance, &configuration.heuristic, &limits.budget)? {
                Ok(job) => {
                    let limits = &job.limits(limits);
                    job.runnable.solve(Plan { strategy, limits, threads, draws })?
                }
                Err(limit) => (Run::stopped(strategy.to_string(), limit), None),
            })
        };
        let (run, drawing) = match (&configuration.choice, &instance.local) {
            (Choice::Path(strategy), _) => search(PathStrategy::Bundled(*strategy))?,
            (Choice::Own(strategy), _) => search(PathStrategy::Own(strategy))?,
            (Choice::Local(kind), Some(prepare)) => {
                prepare()?.solve(*kind, self.seed(), &limits.budget, draws)
            }
            (Choice::Local(_), None) => return refuse("this instance offers no local search"),
            (Choice::Solver(name), _) => match &instance.solver {
                Some(solve) => solve(name, &limits.budget, draws),
                None => return refuse(format!("{name} cannot solve this instance")),
            },
        };
        Ok((configuration.label(run, instance), drawing))
    }
}

impl Configuration {
    pub fn names(&self) -> Pair {
        (self.choice.to_string(), self.heuristic.clone())
    }

    pub fn label(&self, mut run: Run, instance: &Instance) -> Run {
        (run.strategy, run.heuristic) = self.names();
        // How many decisions a model needs depends on its settings, and says nothing of a solution.
        if let Some(variables) = instance.model_variables {
            run.cost = run.end.as_ref().map(|_| Number::Whole(variables));
            run.lower_bound = None;
            run.optimal &= run.objective.is_some();
            run.objective.get_or_insert_default();
        }
        Run {
            instance: instance.name.clone(),
            line: instance.line,
            title: instance.title.clone(),
            ..run
        }
    }
}

/// Warns if a run contradicts the cost that was published for its instance.
pub(super) fn warn_of_mismatch(run: &Run, instance: &Instance) {
    let Some((expected, tolerance)) = instance.expected_cost else { return };
    let found = match run.cost {
        Some(cost)
            if cost.to_f64() < expected - tolerance
                || (run.optimal && cost.to_f64() > expected + tolerance) =>
        {
            format!("cost {cost}")
        }
        None if run.status == Status::Unsolvable => "no path".to_owned(),
        _ => return,
    };
    console::say(&format!(
        "warning: mismatch on {}: {} found {found}, and the published length is {expected}",
        run.instance, run.strategy
    ));
}
