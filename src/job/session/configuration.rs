//! A strategy with a heuristic, checked against the problem and the session's settings.

use super::Session;
use crate::InputError;
use crate::job::Instance;
use crate::job::erased::Choice;
use crate::lab::{Number, Run};

/// What a comparison runs when no strategy is named.
const USUAL_STRATEGIES: [&str; 4] = ["dfs", "bfs", "best-first", "astar"];
const USUAL_FOR_REWARDS: [&str; 3] = ["astar", "branch-and-bound", "anytime-beam"];

/// The heuristic whose tables `auto` derives for itself.
pub(super) const DERIVED: &str = "derived";

/// One strategy with one heuristic. [`Session::configuration`] makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Configuration {
    pub(crate) choice: Choice,
    pub(super) heuristic: String,
    pub(super) threads: usize,
    pub(super) sequel: Sequel,
    /// Not in a comparison, which shows what each strategy found.
    pub(super) shortens: bool,
}

/// The searches that may follow a configuration's own.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sequel {
    None,
    /// The same strategy with the instance's rival heuristics.
    Rivals,
    /// With its own they make a list. So many get a short trial, the next goes on until it has a solution, and the
    /// rest seek better ones.
    Quickest {
        trials: usize,
        later: Vec<Configuration>,
    },
}

impl Configuration {
    /// The names of its strategy and its heuristic, as rows give them.
    pub fn names(&self) -> (String, String) {
        (self.choice.to_string(), self.heuristic.clone())
    }

    /// The same on this many threads, which BFS, uniform cost, A*, IDA*, the anytime beam and `auto` can use.
    pub fn on_threads(&self, threads: usize) -> Result<Self, InputError> {
        let choice = &self.choice;
        let can =
            *choice == Choice::Auto || matches!(choice, Choice::Path(it) if it.takes_threads());
        if threads > 1 && !can {
            return Err(InputError::new(format!(
                "{choice} cannot honour --threads: only bfs, ucs, astar, ida-star, anytime-beam and auto search one instance on several"
            )));
        }
        Ok(Self { threads, ..self.clone() })
    }

    /// The names of what finished a run. They differ from its own for `auto`, and where other searches followed.
    pub fn finishers(&self, run: &Run) -> (String, String) {
        let Some(stage) = run.stages.last() else {
            return (run.strategy.clone(), run.heuristic.clone());
        };
        let is_own = stage.uses_heuristic && !["none", DERIVED].contains(&&*run.heuristic);
        let own = is_own.then(|| run.heuristic.clone());
        let heuristic = match (own, stage.table_mebibytes().map(|it| format!("{DERIVED}:{it}"))) {
            (Some(own), Some(derived)) => format!("max({own}, {derived})"),
            (own, derived) => own.or(derived).unwrap_or_else(|| "none".to_owned()),
        };
        (stage.strategy.to_owned(), heuristic)
    }

    /// Gives a run its names.
    pub fn label(&self, mut run: Run, instance: &Instance) -> Run {
        (run.strategy, run.heuristic) = self.names();
        (run.instance, run.line, run.title) =
            (instance.name.clone(), instance.line, instance.title.clone());
        run.folder.clone_from(&instance.folder);
        // How many decisions a model needs depends on its settings, and says nothing of a solution.
        if let Some(variables) = instance.model_variables {
            run.cost = run.end.as_ref().map(|_| Number::Whole(variables));
            run.lower_bound = None;
            run.optimal &= run.objective.is_some();
            run.objective.get_or_insert_default();
        }
        run
    }
}

impl Session<'_> {
    /// The strategy and the heuristic with these names. `None` is the instance's usual one.
    pub fn configuration(
        &self,
        instance: &Instance,
        strategy: Option<&str>,
        heuristic: Option<&str>,
    ) -> Result<Configuration, InputError> {
        let asked = self.about.heuristic_for(instance, heuristic)?;
        let is_sized = matches!(self.about.split_heuristic(&asked), (DERIVED, Some(_)));
        let usual = match instance.prefers_auto && !is_sized && self.cycles.is_none() {
            true => "auto",
            false => self.about.usual_strategy(instance),
        };
        let choice = self.about.strategy(strategy.unwrap_or(usual))?;
        let is_open = heuristic.is_none() && ["astar", "auto"].contains(&choice.plain_name());
        let sequel =
            if is_open && !instance.rivals.is_empty() { Sequel::Rivals } else { Sequel::None };
        let plain = self.configure(self.adjusted(choice)?, instance, heuristic)?;
        Ok(Configuration { sequel, shortens: true, ..plain })
    }

    /// The instance's quickest way to some solution. Under a limit on time, the time that is left goes to
    /// better ones. A heuristic that is named replaces those of every search.
    pub fn quickest(
        &self,
        instance: &Instance,
        heuristic: Option<&str>,
    ) -> Result<Configuration, InputError> {
        let usual = match self.about.usual_strategy(instance) {
            usual if self.about.is_constraint || usual == "anytime-beam" => vec![usual],
            _ if self.about.has_rewards => vec!["anytime-beam"],
            _ => vec!["novelty", "anytime-beam"],
        };
        let each = |searches: &[(String, String)]| {
            let named = searches
                .iter()
                .map(|it| self.configuration(instance, Some(&it.0), heuristic.or(Some(&it.1))));
            named.collect::<Result<Vec<_>, _>>()
        };
        let mut later = each(&instance.trials)?;
        later.dedup();
        let trials = later.len();
        later.extend(each(&instance.quickest)?);
        for strategy in usual.into_iter().filter(|_| instance.quickest.is_empty()) {
            later.push(self.configuration(instance, Some(strategy), heuristic)?);
        }
        let first = later.remove(0);
        Ok(Configuration { sequel: Sequel::Quickest { trials, later }, ..first })
    }

    /// The runs of a comparison: each informed strategy with each heuristic, and each uninformed one
    /// once. `all` names every strategy but `auto`, and an empty list means the usual ones.
    pub fn comparison(
        &self,
        instance: &Instance,
        strategies: &[&str],
        heuristics: &[&str],
    ) -> Result<Vec<Configuration>, InputError> {
        let mut all = Vec::new();
        for choice in self.compared(strategies)? {
            let asked = if choice.is_informed() { heuristics } else { &[] };
            for name in asked.iter().copied().map(Some).chain(asked.is_empty().then_some(None)) {
                let configuration = self.configure(choice.clone(), instance, name)?;
                all.extend((!all.contains(&configuration)).then_some(configuration));
            }
        }
        Ok(all)
    }

    pub(crate) fn compared(&self, names: &[&str]) -> Result<Vec<Choice>, InputError> {
        let (about, mut choices) = (self.about, Vec::new());
        let usual = match (about.is_model, about.has_rewards) {
            (true, _) => &about.solvers[..],
            (_, true) => &USUAL_FOR_REWARDS,
            _ => &USUAL_STRATEGIES,
        };
        for name in if names.is_empty() { usual } else { names } {
            match name.trim().eq_ignore_ascii_case("all") {
                true => {
                    choices.extend(about.strategies().into_iter().filter(|it| *it != Choice::Auto))
                }
                false => choices.push(about.strategy(name)?),
            }
        }
        if names.is_empty() {
            choices.extend(about.own_choices());
        }
        choices.into_iter().map(|choice| self.adjusted(choice)).collect()
    }

    pub(super) fn has_bound(&self) -> bool {
        self.limits.max_depth.is_some() || self.limits.max_cost.is_some()
    }

    /// Applies the check of cycles, and refuses settings that the strategy cannot honour.
    fn adjusted(&self, choice: Choice) -> Result<Choice, InputError> {
        let refusal = |why: &str| InputError::new(format!("{choice} {why}"));
        if self.has_bound() && choice.guarantees().is_none() {
            return Err(refusal("follows no path, so it cannot honour --max-depth or --max-cost"));
        }
        if self.limits.max_cost.is_some() {
            self.refuse_rewards("--max-cost")?;
        }
        let changed = match (&choice, self.cycles) {
            (_, None) => Some(choice.clone()),
            (Choice::Path(strategy), Some(cycles)) => {
                strategy.with_cycles(cycles).map(Choice::Path)
            }
            (_, Some(_)) => None,
        };
        changed.ok_or_else(|| refusal("cannot check cycles as --cycles asks"))
    }

    fn configure(
        &self,
        choice: Choice,
        instance: &Instance,
        asked: Option<&str>,
    ) -> Result<Configuration, InputError> {
        // A constraint problem's solutions all cost the same, and its usual strategy finds one soonest.
        if choice == Choice::Auto && self.about.is_constraint {
            return self.configure(
                self.adjusted(self.about.usual_choice(instance)?)?,
                instance,
                asked,
            );
        }
        let name = self.about.heuristic_for(instance, asked)?;
        let refuse = |why: &str| Err(InputError::new(why));
        let heuristic = match (choice.is_informed(), name.as_str()) {
            (true, "none") if self.about.is_constraint => {
                refuse("a constraint problem's only heuristic is `remaining`")
            }
            (true, _) | (false, "none") => Ok(name),
            (false, _) if asked.is_none() => Ok("none".to_owned()),
            (false, _) => refuse(&format!("{choice} uses no heuristic, so it cannot use `{name}`")),
        }?;
        Ok(Configuration { choice, heuristic, threads: 1, sequel: Sequel::None, shortens: false })
    }

    /// The path strategy that lists and traces a search, and what to prepare the problem with.
    /// A model's settings are passed as its heuristic, which it has no other use for.
    pub(super) fn as_path<'c>(
        &self,
        configuration: &'c Configuration,
    ) -> Option<(Choice, &'c str)> {
        match &configuration.choice {
            Choice::Solver(settings) if self.about.is_model => {
                Some((Choice::Path("dfs".parse().ok()?), settings))
            }
            Choice::Local(_) | Choice::Solver(_) => None,
            path => Some((path.clone(), &configuration.heuristic)),
        }
    }
}
