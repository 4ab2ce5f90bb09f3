//! The short way from a problem to a command.

use std::fmt::Display;
use std::hash::Hash;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::Arc;

use super::job::Abilities;
use super::{About, GenerateRequest, Input, Instance, Instances, Job, Kit, Plugin, ShowLocal};
use crate::wrappers::{Estimator, Guided};
use crate::{
    AsProblem, Cost, InputError, Problem, Random, Reversible, Show, ShowChoices, numbered_lines,
};

type Parse<T> = Arc<dyn Fn(&str) -> Result<T, InputError> + Send + Sync>;
/// Makes one instance's problem anew for each run, so that it need not be `Send` or `Clone`.
type Make<T> = Arc<dyn Fn() -> Result<T, InputError> + Send + Sync>;
/// An option's value, ready to be stored in a problem.
type Setting<T> = Arc<dyn Fn(&mut T) -> Result<(), InputError> + Send + Sync>;
type MakeJob<T, P> = fn(T, Estimator<P>, &Abilities<Guided<P>>) -> Job;
type Generate = Box<dyn Fn(&GenerateRequest<'_>, &mut Random) -> Result<String, InputError> + Sync>;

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
    heuristics: Vec<(String, Estimator<P>)>,
    abilities: Abilities<Guided<P>>,
    make_job: MakeJob<T, P>,
    add_local: Option<fn(Instance, Make<T>) -> Instance>,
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
        Self::of(About::new(name, summary), parse, |problem, heuristic, abilities| {
            abilities.job(Guided(problem, heuristic))
        })
    }

    /// Names a heuristic; the first one named is the default. Named ones replace
    /// [`Problem::heuristic`], which is otherwise offered as `default`. `none` is always there.
    pub fn heuristic(
        mut self,
        name: &str,
        heuristic: fn(&P, &P::State) -> Option<P::Cost>,
    ) -> Self {
        self.heuristics.push((name.to_owned(), heuristic));
        Self { about: self.about.heuristics(&[name]), ..self }
    }

    /// Adds bidirectional search, and the check of predecessors.
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { about: self.about.reversible(), abilities: self.abilities.reversible(), ..self }
    }

    /// Adds IDA* on several threads.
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
        Self::of(about, parse, |problem, _, _| Job::constraint(problem))
    }

    /// Adds the local strategies.
    pub fn local_search(self) -> Self
    where
        C: ShowLocal,
    {
        let add = |instance: Instance, make: Make<C>| instance.local(move || make());
        Self { about: self.about.local_search(), add_local: Some(add), ..self }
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
            abilities: Abilities::NONE,
            make_job,
            add_local: None,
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
        let (name, parse, settings) =
            (text.replace('\n', "/"), self.parse.clone(), settings.to_vec());
        let make: Make<T> = Arc::new(move || {
            let mut problem = parse(&text)?;
            settings.iter().try_for_each(|set| set(&mut problem))?;
            Ok(problem)
        });
        make()?;
        let (heuristics, abilities) = (self.heuristics.clone(), self.abilities.clone());
        let (make_job, make_local) = (self.make_job, make.clone());
        let mut instance = Instance::new(name, move |request| {
            let heuristic = match heuristics.iter().find(|(name, _)| name == request.heuristic) {
                Some(&(_, named)) => named,
                None if request.heuristic == "none" => |_: &P, _: &P::State| Some(P::Cost::ZERO),
                None => P::heuristic,
            };
            Ok(make_job(make()?, heuristic, &abilities))
        });
        instance.strategy.clone_from(&self.strategy);
        Ok(match self.add_local {
            Some(add) => add(instance, make_local),
            None => instance,
        })
    }
}

impl<T: 'static, P: Show + 'static> Plugin for Puzzle<T, P> {
    fn about(&self) -> About {
        let about = self.about.clone();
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
        let texts = if input.file.is_some() || self.layout.in_paragraphs {
            self.layout.split(input.text)
        } else {
            vec![(1, input.text.trim().to_owned())]
        };
        let read = |(line, text)| {
            let mut instance = self.read_one(text, &settings).map_err(|error| error.at(line))?;
            instance.identity += &given;
            Ok(instance)
        };
        Ok(texts.into_iter().map(read).collect())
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
    fn split(&self, text: &str) -> Vec<(usize, String)> {
        let lines: Vec<(usize, &str)> = numbered_lines(text)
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
