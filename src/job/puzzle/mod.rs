//! The short way to offer a problem by name.

mod constraint;
mod heuristics;
mod layout;
mod path;
mod rewards;

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use self::heuristics::Source;
use self::layout::{Extent, Layout};
use super::{About, ConstraintAbilities, GenerateRequest, Guided, Input, Instance, Instances};
use super::{PathAbilities, Plugin};
use crate::{InputError, Problem, Random, Show};

type Parse<T> = Arc<dyn Fn(&str) -> Result<T, InputError> + Send + Sync>;
/// Makes one instance's problem anew for each run, so that it need not be `Send` or `Clone`.
type Make<T> = Arc<dyn Fn() -> Result<T, InputError> + Send + Sync>;
/// An option's value, ready to be stored in a problem.
type Setting<T> = Arc<dyn Fn(&mut T) -> Result<(), InputError> + Send + Sync>;
/// Makes the instance that has this text.
type MakeInstance<T, P> = fn(&Puzzle<T, P>, &str, Make<T>) -> Result<Instance, InputError>;

/// One problem as a whole command: `solve`, `compare`, `check`, `trace` and the rest, with their
/// formats, limits, exit codes and help. A file holds one instance a line, and `#` starts a comment
/// line, unless [`lines`](Self::lines), [`paragraphs`](Self::paragraphs) or [`whole_files`](Self::whole_files) says otherwise.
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
    pub(crate) about: About,
    #[cfg(feature = "kit")]
    pub(crate) version: Option<String>,
    layout: Layout,
    parse: Parse<T>,
    options: Vec<(String, Parse<Setting<T>>)>,
    strategy: Option<String>,
    make_instance: MakeInstance<T, P>,
    /// Each with its name, and whether it may overestimate.
    heuristics: Vec<(String, Source<P>, bool)>,
    all_overestimate: bool,
    paths: PathAbilities<Guided<P>>,
    /// A constraint problem's, if it has more than every one has.
    constraints: Option<ConstraintAbilities<Make<T>>>,
}

impl<T: 'static, P: Show + 'static> Puzzle<T, P> {
    fn of<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<T, E> + Send + Sync + 'static,
        make_instance: MakeInstance<T, P>,
    ) -> Self {
        Self {
            about: About::new(name, summary),
            #[cfg(feature = "kit")]
            version: None,
            layout: Layout { extent: Extent::Line, comment: '#' },
            parse: Arc::new(move |text| parse(text).map_err(InputError::new)),
            options: Vec::new(),
            strategy: None,
            make_instance,
            heuristics: Vec::new(),
            all_overestimate: false,
            paths: PathAbilities::NONE,
            constraints: None,
        }
    }

    /// Says in `--help` how an instance is written.
    pub fn instance(self, help: &str) -> Self {
        Self { about: self.about.instance(help), ..self }
    }

    /// Keeps to one instance a line, with another character than `#` to start a comment line.
    pub fn lines(self, comment: char) -> Self {
        Self { layout: Layout { extent: Extent::Line, comment }, ..self }
    }

    /// Lets an instance take several lines, with blank lines between instances. A line that starts
    /// with `comment` is skipped. The others keep their indentation, and are joined by `\n`.
    pub fn paragraphs(self, comment: char) -> Self {
        Self { layout: Layout { extent: Extent::Paragraph, comment }, ..self }
    }

    /// Lets an instance be a whole file, which names it. A line that starts with `comment` is left empty, so
    /// that the others keep their numbers.
    pub fn whole_files(self, comment: char) -> Self {
        Self { layout: Layout { extent: Extent::File, comment }, ..self }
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
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { about: self.about.generator(generate), ..self }
    }

    fn read_one(&self, text: &str, settings: &[Setting<T>]) -> Result<Instance, InputError> {
        crate::check_decoded(text)?;
        let (parse, parsed, settings) = (self.parse.clone(), text.to_owned(), settings.to_vec());
        let make: Make<T> = Arc::new(move || {
            let mut problem = parse(&parsed)?;
            settings.iter().try_for_each(|set| set(&mut problem))?;
            Ok(problem)
        });
        make()?;
        let mut instance = (self.make_instance)(self, text, make)?;
        instance.name = text.replace('\n', "/");
        instance.prefers_auto = self.strategy.is_none() && self.paths.listing().1;
        instance.strategy = self.strategy.clone().or(instance.strategy);
        Ok(instance)
    }
}

impl<T: 'static, P: Show + 'static> Plugin for Puzzle<T, P> {
    fn about(&self) -> About {
        let mut about = self.about.clone().comments(self.layout.comment).path(&self.paths);
        if let Some(generate) =
            about.generator.clone().filter(|_| self.layout.extent == Extent::Paragraph)
        {
            // A blank line keeps one paragraph from the next.
            about = about.generator(move |request, random| Ok(generate(request, random)? + "\n"));
        }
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
        let read = |(line, text): (usize, String)| {
            let file = input.file.filter(|_| self.layout.extent == Extent::File);
            let placed = |error: InputError| if file.is_some() { error } else { error.at(line) };
            let mut instance = self.read_one(&text, &settings).map_err(placed)?;
            instance.identity = format!("{}{given}", instance.name);
            let Some(file) = file else { return Ok(instance.line(line)) };
            instance.name = super::host::file_name(file).to_owned();
            Ok(instance)
        };
        Ok(self.layout.instances(input).into_iter().map(read).collect())
    }
}
