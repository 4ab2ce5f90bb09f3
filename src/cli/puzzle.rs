//! The short way from a problem to a command.

use std::fmt::Display;
use std::hash::Hash;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::Arc;

use super::heuristics::{self, Source};
use super::job::Abilities;
use super::{About, GenerateRequest, Input, Instance, Instances, Job, Kit, Plugin};
use super::{OwnStrategy, Request, ShowLocal};
use crate::derived::Pieces;
use crate::model::Model;
use crate::wrappers::{Estimator, Guided};
use crate::{
    AsProblem, Cost, InputError, Problem, Random, Reversible, Show, ShowChoices, Strategy,
    numbered_lines,
};

type Parse<T> = Arc<dyn Fn(&str) -> Result<T, InputError> + Send + Sync>;
/// Makes one instance's problem anew for each run, so that it need not be `Send` or `Clone`.
type Make<T> = Arc<dyn Fn() -> Result<T, InputError> + Send + Sync>;
/// An option's value, ready to be stored in a problem.
type Setting<T> = Arc<dyn Fn(&mut T) -> Result<(), InputError> + Send + Sync>;
/// Takes the problem, its text, and the heuristic that was chosen.
type MakeJob<T, P> =
    fn(T, &str, Chosen<'_, P>, &Request<'_>, &Abilities<Guided<P>>) -> Result<Job, InputError>;
/// Gives an instance what only some kinds of problem have.
type Extend<T> = fn(Instance, Make<T>) -> Result<Instance, InputError>;
type Generate = Box<dyn Fn(&GenerateRequest<'_>, &mut Random) -> Result<String, InputError> + Sync>;

struct Chosen<'a, P: Problem> {
    /// `None` for the problem's own heuristic, and for `none`.
    source: Option<&'a Source<P>>,
    can_overestimate: bool,
}

/// One problem as a whole command: `solve`, `compare`, `check`, `trace` and the rest, with their
/// formats, limits, exit codes and help. A file holds one instance a line, and `#` starts a comment
/// line, unless [`lines`](Self::lines) or [`paragraphs`](Self::paragraphs) says otherwise.
///
/// `T` is your type, and `P` is the problem that is searched: `T` itself, or `AsProblem<T>`.
///
/// ```no_run
/// use statewalk::cli::Puzzle;
/// use statewalk::problems::eight_puzzle::EightPuzzle;
///
/// fn main() -> std::process::ExitCode {
///     Puzzle::new("slide", "The 8-puzzle", str::parse::<EightPuzzle>).reversible().main()
/// }
/// ```
#[must_use = "return `.main()` from `main`, or add the puzzle to a `Kit`"]
pub struct Puzzle<T, P: Problem = T> {
    about: About,
    version: Option<String>,
    layout: Layout,
    parse: Parse<T>,
    options: Vec<(String, Parse<Setting<T>>)>,
    heuristics: Vec<(String, Source<P>)>,
    /// The heuristics that may overestimate. `None` stands for all.
    overestimating: Vec<Option<String>>,
    abilities: Abilities<Guided<P>>,
    make_job: MakeJob<T, P>,
    extend: Option<Extend<T>>,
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
        Self::of(About::new(name, summary), parse, |problem, text, chosen, request, abilities| {
            let is_blind = chosen.source.is_none() && request.heuristic == "none";
            let can_overestimate =
                !is_blind && (chosen.can_overestimate || problem.shape().can_overestimate);
            let heuristic: Estimator<P> = match chosen.source {
                Some(source) => source(&problem, text, request)?,
                None if is_blind => Arc::new(|_, _| Some(P::Cost::ZERO)),
                None => Arc::new(P::heuristic),
            };
            Ok(abilities.job(Guided { problem, heuristic, can_overestimate }))
        })
    }

    /// Names a heuristic, a function or a closure; the first one named is the default. Named ones
    /// replace [`Problem::heuristic`], which is otherwise offered as `default`. `none` is always there.
    pub fn heuristic(
        self,
        name: &str,
        heuristic: impl Fn(&P, &P::State) -> Option<P::Cost> + Send + Sync + 'static,
    ) -> Self {
        let heuristic: Estimator<P> = Arc::new(heuristic);
        self.with_heuristic(name, Arc::new(move |_, _, _| Ok(heuristic.clone())))
    }

    /// Names a heuristic that `prepare` makes once for each instance, if it is chosen. That is no
    /// part of any run's time. A name like `table[:MIB]` takes a [parameter](Request::parameter).
    ///
    /// An error from `prepare` counts as a stop if [`Request::cancel`] is cancelled or it came from
    /// [`Request::out_of_memory`], and as bad input otherwise.
    ///
    /// ```no_run
    /// use statewalk::cli::Puzzle;
    /// use statewalk::problems::eight_puzzle::EightPuzzle;
    /// use statewalk::{Distances, InputError};
    ///
    /// Puzzle::new("slide", "The 8-puzzle", str::parse::<EightPuzzle>)
    ///     .prepared_heuristic("table", |puzzle, request| {
    ///         let table = Distances::to_goals(puzzle.clone(), &request.budget());
    ///         let table = table.map_err(InputError::new)?;
    ///         Ok(move |_: &EightPuzzle, board: &_| table.estimate(board))
    ///     })
    ///     .main();
    /// ```
    pub fn prepared_heuristic<H>(
        self,
        name: &str,
        prepare: impl Fn(&P, &Request<'_>) -> Result<H, InputError> + Send + Sync + 'static,
    ) -> Self
    where
        H: Fn(&P, &P::State) -> Option<P::Cost> + Send + Sync + 'static,
    {
        let source = heuristics::for_each_instance(move |problem: &P, request: &Request<'_>| {
            Ok(Arc::new(prepare(problem, request)?) as Estimator<P>)
        });
        self.with_heuristic(name, source)
    }

    /// Like [`prepared_heuristic`](Self::prepared_heuristic), but made once for all instances.
    pub fn shared_heuristic<H>(
        self,
        name: &str,
        prepare: impl Fn(&Request<'_>) -> Result<H, InputError> + Send + Sync + 'static,
    ) -> Self
    where
        H: Fn(&P, &P::State) -> Option<P::Cost> + Send + Sync + 'static,
    {
        let source = heuristics::for_all_instances(move |request: &Request<'_>| {
            Ok(Arc::new(prepare(request)?) as Estimator<P>)
        });
        self.with_heuristic(name, source)
    }

    /// Offers `--heuristic derived[:MIB]`: pattern databases that are chosen from the puzzle's
    /// [`Pieces`] within that memory, 64 MiB by default. They are cached until the program changes.
    pub fn derived(mut self) -> Self
    where
        P: Pieces + Sync,
    {
        self.abilities.check_pieces =
            Some(|guided, budget| crate::derived::check(&guided.problem, budget));
        self.with_heuristic("derived[:MIB]", super::derived::source())
    }

    /// Says that the heuristic named last may be above the true cost, so that it proves no solution
    /// optimal. Before any is named, it says so of them all.
    pub fn may_overestimate(mut self) -> Self {
        self.overestimating.push(self.heuristics.last().map(|(name, _)| name.clone()));
        self
    }

    fn with_heuristic(mut self, name: &str, source: Source<P>) -> Self {
        self.about = self.about.heuristics(&[name]);
        self.heuristics.extend(self.about.heuristics.last().map(|name| (name.clone(), source)));
        self
    }

    /// Adds a strategy of your own under its [name](Strategy::name). It is then in `list`, `solve`,
    /// `trace` and `compare`, which runs it by default. It takes the place of a bundled namesake.
    ///
    /// What it searches is a [`Guided`] problem, so implement [`Strategy`] for any problem or for that.
    pub fn own_strategy(
        self,
        strategy: impl Strategy<Guided<P>> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.with_own(OwnStrategy::new(strategy))
    }

    /// Like [`own_strategy`](Self::own_strategy), with a parameter: `NAME:VALUE` is `make(VALUE)`,
    /// and `NAME` is `make(default)`. To refuse a value, return an error from [`Strategy::begin`].
    pub fn own_strategy_with<V, S>(
        self,
        default: V,
        make: impl Fn(V) -> S + Send + Sync + 'static,
    ) -> Self
    where
        V: FromStr<Err: Display> + Display + Clone + Send + Sync + 'static,
        S: Strategy<Guided<P>> + 'static,
    {
        self.with_own(OwnStrategy::with_parameter(default, make))
    }

    fn with_own(mut self, strategy: OwnStrategy<Guided<P>>) -> Self {
        self.about = self.about.own_strategy(&strategy);
        self.abilities.own_strategies.push(strategy);
        self
    }

    /// Adds bidirectional search, and the check of predecessors.
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { about: self.about.reversible(), abilities: self.abilities.reversible(), ..self }
    }

    /// Adds IDA* on several threads, and lets `explore` use them.
    pub fn parallel(self) -> Self
    where
        P: Problem<State: Send, Code: Send, Action: Send> + Sync,
    {
        Self { abilities: self.abilities.parallel(), ..self }
    }
}

impl<C> Puzzle<C, AsProblem<C>>
where
    C: ShowChoices<State: Eq + Hash + Sync> + Sync + 'static,
{
    /// A constraint problem, which also gets `count` and `merge`.
    pub fn constraint<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<C, E> + Send + Sync + 'static,
    ) -> Self {
        let about = About::new(name, summary).constraint(&[]);
        Self::of(about, parse, |problem, _, _, _, _| Ok(Job::constraint(problem)))
    }

    /// Adds the local strategies.
    pub fn local_search(self) -> Self
    where
        C: ShowLocal,
    {
        let add = |instance: Instance, make: Make<C>| Ok(instance.local(move || make()));
        Self { about: self.about.local_search(), extend: Some(add), ..self }
    }
}

impl<T: TryInto<Model, Error: Display> + 'static> Puzzle<T, AsProblem<Model>> {
    /// A [`Model`], which gets `count`, `merge` and the local strategies, and whose settings are
    /// strategies too. `parse` gives the model, or a type that [options](Self::option) can change
    /// before it becomes one.
    pub fn model<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<T, E> + Send + Sync + 'static,
    ) -> Self {
        let puzzle = Self::of(About::new(name, summary).model(), parse, |problem, _, _, _, _| {
            Ok(Job::constraint(problem.try_into().map_err(InputError::new)?))
        });
        let extend = |instance: Instance, make: Make<T>| {
            Ok(Instance::model(instance.name, make()?.try_into().map_err(InputError::new)?))
        };
        Self { extend: Some(extend), ..puzzle }
    }
}

impl<T: 'static, P: Show + 'static> Puzzle<T, P> {
    fn of<E: Display>(
        about: About,
        parse: impl Fn(&str) -> Result<T, E> + Send + Sync + 'static,
        make_job: MakeJob<T, P>,
    ) -> Self {
        Self {
            about,
            version: None,
            layout: Layout { in_paragraphs: false, comment: '#' },
            parse: Arc::new(move |text| parse(text).map_err(InputError::new)),
            options: Vec::new(),
            heuristics: Vec::new(),
            overestimating: Vec::new(),
            abilities: Abilities::NONE,
            make_job,
            extend: None,
            strategy: None,
            generate: None,
        }
    }

    /// Says in `--help` how an instance is written.
    pub fn instance(self, help: &str) -> Self {
        Self { about: self.about.instance(help), ..self }
    }

    /// Keeps to one instance a line, with another character than `#` to start a comment line.
    pub fn lines(self, comment: char) -> Self {
        Self { layout: Layout { in_paragraphs: false, comment }, ..self }
    }

    /// Lets an instance take several lines, with blank lines between instances. A line that starts
    /// with `comment` is skipped. The others keep their indentation, and are joined by `\n`.
    pub fn paragraphs(self, comment: char) -> Self {
        Self { layout: Layout { in_paragraphs: true, comment }, ..self }
    }

    /// Adds `--name VALUE`. If it is given, `set` stores the value in each instance once that is
    /// read, or says why it does not suit that instance.
    pub fn option<V>(
        mut self,
        name: &str,
        value_name: &str,
        help: &str,
        set: fn(&mut T, V) -> Result<(), String>,
    ) -> Self
    where
        V: FromStr<Err: Display> + Clone + Send + Sync + 'static,
    {
        let option = name.to_owned();
        let parse = move |text: &str| -> Result<Setting<T>, InputError> {
            let refusal = format!("--{option} cannot be `{text}`");
            let refuse = move |why: String| InputError::new(format!("{refusal}: {why}"));
            let value: V = text.parse().map_err(|why: V::Err| refuse(why.to_string()))?;
            Ok(Arc::new(move |problem| set(problem, value.clone()).map_err(&refuse)))
        };
        self.options.push((name.to_owned(), Arc::new(parse)));
        Self { about: self.about.option(name, value_name, help), ..self }
    }

    /// Sets the strategy that `solve` uses when none is asked for.
    pub fn strategy(self, name: &str) -> Self {
        Self { strategy: Some(name.to_owned()), ..self }
    }

    /// Adds `generate`, from a function that writes one solvable instance.
    pub fn generator(
        self,
        generate: impl Fn(&GenerateRequest<'_>, &mut Random) -> Result<String, InputError>
        + Sync
        + 'static,
    ) -> Self {
        Self { about: self.about.generates(), generate: Some(Box::new(generate)), ..self }
    }

    /// Adds `--version` to [`main`](Self::main).
    pub fn version(self, version: &str) -> Self {
        Self { version: Some(version.to_owned()), ..self }
    }

    /// Runs the command on the process's arguments. Return this from `main`.
    pub fn main(self) -> ExitCode {
        let kit = Kit::new(&self.about.name, &self.about.summary);
        match &self.version {
            Some(version) => kit.version(version),
            None => kit,
        }
        .with(self)
        .main()
    }

    fn read_one(&self, text: String, settings: &[Setting<T>]) -> Result<Instance, InputError> {
        crate::check_decoded(&text)?;
        let (name, parse, settings) =
            (text.replace('\n', "/"), self.parse.clone(), settings.to_vec());
        let parsed = text.clone();
        let make: Make<T> = Arc::new(move || {
            let mut problem = parse(&parsed)?;
            settings.iter().try_for_each(|set| set(&mut problem))?;
            Ok(problem)
        });
        make()?;
        let (heuristics, abilities) = (self.heuristics.clone(), self.abilities.clone());
        let (make_job, make_local) = (self.make_job, make.clone());
        let overestimating = self.overestimating.clone();
        let mut instance = Instance::new(name, move |request| {
            let named = heuristics.iter().find(|(name, _)| name == request.heuristic);
            let is_it =
                |name: &Option<String>| name.as_ref().is_none_or(|name| name == request.heuristic);
            let chosen = Chosen {
                source: named.map(|(_, source)| source),
                can_overestimate: overestimating.iter().any(is_it),
            };
            make_job(make()?, &text, chosen, request, &abilities)
        });
        if let Some(extend) = self.extend {
            instance = extend(instance, make_local)?;
        }
        instance.strategy = self.strategy.clone().or(instance.strategy);
        Ok(instance)
    }
}

impl<T: 'static, P: Show + 'static> Plugin for Puzzle<T, P> {
    fn about(&self) -> About {
        let about = self.about.clone().comments(self.layout.comment);
        if about.heuristics.is_empty() { about.heuristics(&["default"]) } else { about }
    }

    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        // The options are part of an instance's identity, or `merge` would add up unlike counts.
        let (mut settings, mut given) = (Vec::new(), String::new());
        for (name, parse) in &self.options {
            let Some(value) = input.value(name) else { continue };
            settings.push(parse(value)?);
            given += &format!(" --{name} {value}");
        }
        let read = |(line, text)| {
            let mut instance = self.read_one(text, &settings).map_err(|error| error.at(line))?;
            instance.identity += &given;
            Ok(instance.line(line))
        };
        Ok(self.layout.instances(input).into_iter().map(read).collect())
    }

    fn generate(
        &self,
        request: &GenerateRequest<'_>,
        random: &mut Random,
    ) -> Result<String, InputError> {
        let generate = self
            .generate
            .as_ref()
            .ok_or_else(|| InputError::new("this puzzle has no generator"))?;
        // A blank line keeps one paragraph from the next.
        Ok(generate(request, random)? + if self.layout.in_paragraphs { "\n" } else { "" })
    }
}

/// How a file holds its instances.
struct Layout {
    in_paragraphs: bool,
    comment: char,
}

impl Layout {
    /// Each instance's first line number and its text.
    fn instances(&self, input: &Input<'_>) -> Vec<(usize, String)> {
        if input.file.is_none() && !self.in_paragraphs {
            return vec![(1, input.text.trim().to_owned())];
        }
        let lines: Vec<(usize, &str)> = numbered_lines(input.text)
            .map(|(number, line)| {
                (number, if self.in_paragraphs { line.trim_end() } else { line.trim() })
            })
            .filter(|(_, line)| !line.trim_start().starts_with(self.comment))
            .collect();
        lines
            .chunk_by(|above, below| {
                self.in_paragraphs && !above.1.is_empty() && !below.1.is_empty()
            })
            .filter(|rows| !rows[0].1.is_empty())
            .map(|rows| (rows[0].0, rows.iter().map(|row| row.1).collect::<Vec<_>>().join("\n")))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::super::job::Plan;
    use super::super::own::PathStrategy;
    use super::*;
    use crate::lab::Limits;
    use crate::{CancelToken, FnProblem};

    fn line() -> impl Show<State = u32, Cost = u32> {
        FnProblem::new(0, |&n| [('>', n + 1, 1)], |&n| n == 3)
    }

    /// Whether A* with this heuristic calls its solution optimal.
    fn proves<P: Show + 'static>(puzzle: &Puzzle<P>, heuristic: &str) -> bool {
        let request = Request {
            heuristic,
            parameter: None,
            seed: 0,
            threads: 1,
            cancel: &CancelToken::new(),
            memory: usize::MAX,
            shared_memory: usize::MAX,
            held: &Default::default(),
            is_out_of_memory: &AtomicBool::new(false),
            derived: &Default::default(),
        };
        let job = (puzzle.read_one(String::new(), &[]).unwrap().prepare)(&request).unwrap();
        let strategy = PathStrategy::Bundled("astar".parse().unwrap());
        let plan = Plan { strategy, limits: &Limits::default(), threads: 1, draws: false };
        job.runnable.solve(plan).unwrap().0.optimal
    }

    #[test]
    fn only_a_heuristic_that_is_declared_to_overestimate_proves_nothing() {
        let puzzle = || Puzzle::new("", "", |_| Ok::<_, String>(line()));
        let named = puzzle()
            .heuristic("before", |_, _| Some(0))
            .prepared_heuristic("eager[:N]", |_, _| Ok(|_: &_, _: &_| Some(0)))
            .may_overestimate()
            .heuristic("after", |_, _| Some(0));
        let names = ["before", "eager", "after", "none"];
        assert_eq!(names.map(|name| proves(&named, name)), [true, false, true, true]);

        let all = puzzle().may_overestimate();
        assert_eq!(["default", "none"].map(|name| proves(&all, name)), [false, true]);
        let declared =
            |_: &str| Ok::<_, String>(line().with_heuristic(|_| Some(0)).may_overestimate());
        let own = Puzzle::new("", "", declared);
        assert_eq!(["default", "none"].map(|name| proves(&own, name)), [false, true]);
    }
}
