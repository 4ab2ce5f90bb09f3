//! The short way from a problem to a command.

use std::fmt::Display;
use std::hash::Hash;
use std::process::ExitCode;
use std::sync::Arc;

use super::job::Abilities;
use super::{About, Input, Instance, Instances, Job, Kit, Order, Plugin, ShowLocal};
use crate::wrappers::{Estimator, Guided};
use crate::{
    AsProblem, Cost, InputError, Problem, Random, Reversible, Show, ShowChoices, numbered_lines,
};

type Parse<P> = Arc<dyn Fn(&str) -> Result<P, InputError> + Send + Sync>;
type Generate = Box<dyn Fn(&Order<'_>, &mut Random) -> Result<String, InputError> + Sync>;

/// One problem as a whole command: `solve`, `compare`, `check`, `trace` and the rest, with their
/// formats, limits, exit codes and help. A file holds one instance a line, and `#` starts a comment line.
///
/// ```no_run
/// use statewalk::cli::Puzzle;
/// use statewalk::problems::eight_puzzle::EightPuzzle;
///
/// fn main() -> std::process::ExitCode {
///     Puzzle::new("slide", "The 8-puzzle", str::parse::<EightPuzzle>).reversible().main()
/// }
/// ```
pub struct Puzzle<P: Problem> {
    about: About,
    parse: Parse<P>,
    heuristics: Vec<(String, Estimator<P>)>,
    abilities: Abilities<Guided<P>>,
    /// How a constraint problem, which takes no heuristic, becomes a job.
    constraint: Option<fn(P) -> Job>,
    add_local: Option<fn(Instance, Parse<P>, String) -> Instance>,
    strategy: Option<String>,
    generate: Option<Generate>,
}

impl<P: Show + 'static> Puzzle<P> {
    /// A path problem with a name, a line of help, and a function that reads one instance.
    pub fn new<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<P, E> + Send + Sync + 'static,
    ) -> Self {
        Self {
            about: About::new(name, summary),
            parse: Arc::new(move |text| parse(text).map_err(InputError::new)),
            heuristics: Vec::new(),
            abilities: Abilities::NONE,
            constraint: None,
            add_local: None,
            strategy: None,
            generate: None,
        }
    }

    /// Says in `--help` how an instance is written.
    #[must_use]
    pub fn instance(self, help: &str) -> Self {
        Self { about: self.about.instance(help), ..self }
    }

    /// Names a heuristic; the first one named is the default. If none is named, the problem's own
    /// is used, as `default`. `none` is always there.
    #[must_use]
    pub fn heuristic(
        mut self,
        name: &str,
        heuristic: fn(&P, &P::State) -> Option<P::Cost>,
    ) -> Self {
        self.heuristics.push((name.to_owned(), heuristic));
        self
    }

    /// Sets the strategy that `solve` uses when none is asked for.
    #[must_use]
    pub fn strategy(self, name: &str) -> Self {
        Self { strategy: Some(name.to_owned()), ..self }
    }

    /// Adds bidirectional search, and the check of predecessors.
    #[must_use]
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { about: self.about.reversible(), abilities: self.abilities.reversible(), ..self }
    }

    /// Adds IDA* on several threads.
    #[must_use]
    pub fn parallel(self) -> Self
    where
        P: Problem<State: Send, Code: Send, Action: Send> + Sync,
    {
        Self { abilities: self.abilities.parallel(), ..self }
    }

    /// Adds `generate`, from a function that writes one solvable instance.
    #[must_use]
    pub fn generator(
        self,
        generate: impl Fn(&Order<'_>, &mut Random) -> Result<String, InputError> + Sync + 'static,
    ) -> Self {
        Self { about: self.about.generates(), generate: Some(Box::new(generate)), ..self }
    }

    /// Runs the command on the process's arguments. Return this from `main`.
    pub fn main(self) -> ExitCode {
        Kit::new(&self.about.name, &self.about.summary).with(self).main()
    }

    fn read_one(&self, text: &str) -> Result<Instance, InputError> {
        (self.parse)(text)?;
        // The text is parsed again for each run, so the problem need not be `Send` or `Clone`.
        let (parse, kept) = (self.parse.clone(), text.to_owned());
        let (heuristics, abilities, constraint) =
            (self.heuristics.clone(), self.abilities.clone(), self.constraint);
        let mut instance = Instance::new(text, move |request| {
            let problem = parse(&kept)?;
            let heuristic: Estimator<P> =
                match (constraint, heuristics.iter().find(|(name, _)| name == request.heuristic)) {
                    (Some(job), _) => return Ok(job(problem)),
                    (None, Some(&(_, named))) => named,
                    (None, None) if request.heuristic == "none" => |_, _| Some(P::Cost::ZERO),
                    (None, None) => P::heuristic,
                };
            Ok(abilities.job(Guided(problem, heuristic)))
        });
        instance.strategy.clone_from(&self.strategy);
        Ok(self
            .add_local
            .into_iter()
            .fold(instance, |instance, add| add(instance, self.parse.clone(), text.to_owned())))
    }
}

impl<C> Puzzle<AsProblem<C>>
where
    C: ShowChoices<State: Eq + Hash + Sync> + Sync + 'static,
{
    /// A constraint problem, which also gets `count`, `merge` and `solve --all`.
    pub fn constraint<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<C, E> + Send + Sync + 'static,
    ) -> Self {
        let puzzle = Self::new(name, summary, move |text| parse(text).map(AsProblem));
        Self {
            about: puzzle.about.constraint(&[]),
            constraint: Some(|problem| Job::constraint(problem.0)),
            ..puzzle
        }
    }

    /// Adds the local strategies.
    #[must_use]
    pub fn local_search(self) -> Self
    where
        C: ShowLocal,
    {
        let add = |instance: Instance, parse: Parse<AsProblem<C>>, text: String| {
            instance.local(move || Ok(parse(&text)?.0))
        };
        Self { about: self.about.local_search(), add_local: Some(add), ..self }
    }
}

impl<P: Show + 'static> Plugin for Puzzle<P> {
    fn about(&self) -> About {
        let named: Vec<&str> = self.heuristics.iter().map(|(name, _)| name.as_str()).collect();
        match self.constraint {
            Some(_) => self.about.clone(),
            None => {
                self.about.clone().heuristics(if named.is_empty() { &["default"] } else { &named })
            }
        }
    }

    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        if input.file.is_none() {
            return Ok(vec![self.read_one(input.text.trim())]);
        }
        let lines = numbered_lines(input.text).map(|(number, line)| (number, line.trim()));
        let instances = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        Ok(instances
            .map(|(number, line)| self.read_one(line).map_err(|error| error.at(number)))
            .collect())
    }

    fn generate(&self, order: &Order<'_>, random: &mut Random) -> Result<String, InputError> {
        let generate = self
            .generate
            .as_ref()
            .ok_or_else(|| InputError::new("this puzzle has no generator"))?;
        generate(order, random)
    }
}
