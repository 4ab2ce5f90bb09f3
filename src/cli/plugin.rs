//! What a puzzle tells the kit, and what the kit asks of it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::console::{self, Progress};
use super::job::Job;
use super::local::{LocalJob, ShowLocal};
use super::own::{OwnListing, OwnStrategy};
use super::solver::{Solver, backtrack};
use super::sources::Sources;
use crate::constraint::{Counter, Shard};
use crate::lab::{Label, Run};
use crate::{Budget, Cache, CancelToken, InputError, Problem, Random, ShowChoices};

/// The instances in an input. A bad one does not stop the rest.
pub type Instances = Vec<Result<Instance, InputError>>;

/// A counting method's name and its counter.
pub type Method = (&'static str, Box<dyn Counter + Sync>);

/// For each file of instances, the file that goes with it, or `None` if it needs no other.
pub(super) type Partners = HashMap<String, Result<Option<String>, InputError>>;

/// A puzzle on the command line. [`Puzzle`](super::Puzzle) is one for simple cases.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a plug-in of the kit",
    note = "wrap the problem in `statewalk::cli::Puzzle::new(name, summary, parse)`, or implement `Plugin`"
)]
pub trait Plugin: Sync {
    /// Its name, its help, its heuristics and its options.
    fn about(&self) -> About;

    /// Reads a typed instance or a whole file. An error here refuses the whole input.
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError>;

    /// Makes one solvable instance, on one line, if [`About::generates`] says that it can.
    fn generate(
        &self,
        _request: &GenerateRequest<'_>,
        _random: &mut Random,
    ) -> Result<String, InputError> {
        Err(InputError::new("this problem cannot generate instances"))
    }
}

/// A plug-in's description, from which come its `--help` and its row in `list`.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub(super) name: String,
    pub(super) summary: String,
    pub(super) instance: String,
    pub(super) heuristics: Vec<String>,
    /// The heuristics that take a parameter, each with what that is called.
    parameters: Vec<(String, String)>,
    pub(super) methods: Vec<String>,
    pub(super) options: Vec<OptionSpec>,
    pub(super) is_reversible: bool,
    pub(super) is_constraint: bool,
    pub(super) is_model: bool,
    /// The strategies that it brings itself.
    pub(super) solvers: Vec<&'static str>,
    /// The path strategies that its author wrote.
    pub(super) own_strategies: Vec<OwnListing>,
    pub(super) comment: Option<char>,
    pub(super) has_local_search: bool,
    pub(super) generates: bool,
}

#[derive(Clone, Debug)]
pub(super) struct OptionSpec {
    pub name: String,
    /// `None` for a flag.
    pub value_name: Option<String>,
    pub help: String,
    pub repeats: bool,
    /// The file beside the input that stands in for it.
    pub default_file: Option<String>,
    /// Finds the file that stands in for it, for each input.
    pub pair: Option<fn(&Input<'_>) -> Partners>,
    /// What `solve` writes into the file that it names.
    pub solution_text: Option<fn(&Run) -> String>,
}

impl OptionSpec {
    /// Its key among the parsed arguments, which none of the kit's own can have.
    pub fn id(&self) -> String {
        format!("problem:{}", self.name)
    }

    pub fn names_a_path(&self) -> bool {
        let kinds = ["FILE", "PATH", "DIR", "FOLDER"];
        self.value_name.as_ref().is_some_and(|name| kinds.iter().any(|&it| name.starts_with(it)))
    }

    /// Its default file, if there is one beside this input.
    pub fn file_beside(&self, input: &str) -> Option<String> {
        let path = Path::new(input).with_file_name(self.default_file.as_ref()?);
        (Path::new(input).is_file() && path.exists()).then(|| path.display().to_string())
    }
}

impl About {
    /// A path problem with this name on the command line, and this line of help.
    pub fn new(name: &str, summary: &str) -> Self {
        Self { name: name.to_owned(), summary: summary.to_owned(), ..Self::default() }
    }

    /// Says how an instance is written.
    #[must_use]
    pub fn instance(self, help: &str) -> Self {
        Self { instance: help.to_owned(), ..self }
    }

    /// Names its heuristics. The plug-in must also take `none`, which uninformed strategies ask for.
    /// One that is written like `table[:MIB]` may be given a [parameter](Request::parameter).
    #[must_use]
    pub fn heuristics(mut self, names: &[&str]) -> Self {
        for &written in names {
            let parts = written.strip_suffix(']').and_then(|rest| rest.split_once("[:"));
            self.heuristics.push(parts.map_or(written, |(name, _)| name).to_owned());
            self.parameters.extend(parts.map(|(name, what)| (name.to_owned(), what.to_owned())));
        }
        self
    }

    /// What a heuristic's parameter is called, if it takes one.
    pub(super) fn parameter_of(&self, heuristic: &str) -> Option<&str> {
        self.parameters.iter().find(|(name, _)| name == heuristic).map(|(_, what)| what.as_str())
    }

    /// Adds `--name VALUE`. An option of the kit's with the same name becomes `--kit-name`.
    #[must_use]
    pub fn option(self, name: &str, value_name: &str, help: &str) -> Self {
        self.with_option(name, Some(value_name), help, false)
    }

    /// Adds `--name VALUE`, which may be given many times.
    #[must_use]
    pub fn repeated_option(self, name: &str, value_name: &str, help: &str) -> Self {
        self.with_option(name, Some(value_name), help, true)
    }

    /// Adds `--name`.
    #[must_use]
    pub fn flag(self, name: &str, help: &str) -> Self {
        self.with_option(name, None, help, false)
    }

    /// Adds `--name FILE`, which defaults to the file called `default` beside the input's file.
    #[must_use]
    pub fn file_option(self, name: &str, default: &str, help: &str) -> Self {
        let mut about = self.option(name, "FILE", help);
        if let Some(option) = about.options.last_mut() {
            option.default_file = Some(default.to_owned());
        }
        about
    }

    /// Adds `--name FILE` for a file that may also be given among the inputs, or found near them.
    /// The words after the problem's name are then paths, as after `--file`.
    ///
    /// `pair` is called once. It maps each of the [`files`](Input::files) that holds instances to
    /// its [`path`](Input::path) for this option, or to `None` if it needs none or the option is
    /// given. Those that it leaves out are not instances. No output may replace a file that it names.
    #[must_use]
    pub fn paired_file_option(
        self,
        name: &str,
        help: &str,
        pair: fn(&Input<'_>) -> Partners,
    ) -> Self {
        let mut about = self.option(name, "FILE", help);
        if let Some(option) = about.options.last_mut() {
            option.pair = Some(pair);
        }
        about
    }

    /// Adds `--name FILE` to `solve`, which writes there the `text` of a run that has a solution.
    #[must_use]
    pub fn solution_file(self, name: &str, help: &str, text: fn(&Run) -> String) -> Self {
        let mut about = self.option(name, "FILE", help);
        if let Some(option) = about.options.last_mut() {
            option.solution_text = Some(text);
        }
        about
    }

    fn with_option(
        mut self,
        name: &str,
        value_name: Option<&str>,
        help: &str,
        repeats: bool,
    ) -> Self {
        self.options.push(OptionSpec {
            name: name.to_owned(),
            value_name: value_name.map(str::to_owned),
            help: help.to_owned(),
            repeats,
            default_file: None,
            pair: None,
            solution_text: None,
        });
        self
    }

    /// Says that its jobs are [`reversible`](super::Setup::reversible).
    #[must_use]
    pub fn reversible(self) -> Self {
        Self { is_reversible: true, ..self }
    }

    /// Says that its jobs are [constraint problems](Job::constraint), and names the counting methods
    /// that it has beside `generic` and `auto`.
    #[must_use]
    pub fn constraint(self, methods: &[&str]) -> Self {
        let methods =
            methods.iter().chain(&["generic", "auto"]).map(|&name| name.to_owned()).collect();
        Self { is_constraint: true, methods, heuristics: vec!["remaining".to_owned()], ..self }
    }

    /// Names a strategy of its own for `solve` and `compare`, which its instances [offer](Instance::solver).
    #[must_use]
    pub fn solver(self, name: &'static str) -> Self {
        Self { solvers: vec![name], ..self }
    }

    /// The first of its own strategies that has this name, whole or before a colon.
    pub(super) fn solver_named(&self, name: &str) -> Option<&'static str> {
        let is_meant = |known: &str| known.eq_ignore_ascii_case(name.trim());
        let mut solvers = self.solvers.iter().copied();
        solvers
            .find(|known| is_meant(known) || known.split_once(':').is_some_and(|it| is_meant(it.0)))
    }

    /// Names a path strategy that its jobs [offer](super::Setup::own_strategy). It takes the place
    /// of a bundled one with the same name.
    #[must_use]
    pub fn own_strategy<P: Problem + 'static>(mut self, strategy: &OwnStrategy<P>) -> Self {
        self.own_strategies.push(strategy.listing());
        self
    }

    /// Says what starts a comment line in its files. The comment just above an instance's
    /// [line](Instance::line) is then its title.
    #[must_use]
    pub fn comments(self, start: char) -> Self {
        Self { comment: Some(start), ..self }
    }

    /// Says that its instances offer [local search](Instance::local).
    #[must_use]
    pub fn local_search(self) -> Self {
        Self { has_local_search: true, ..self }
    }

    /// Says that it implements [`Plugin::generate`].
    #[must_use]
    pub fn generates(self) -> Self {
        Self { generates: true, ..self }
    }
}

/// What the user gave a plug-in: a text, and the plug-in's own options.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Input<'a> {
    /// The typed instance, or the file's contents.
    pub text: &'a str,
    /// The file's name, unless the text was typed.
    pub file: Option<&'a str>,
    /// Whether `--shard` or `--checkpoint` was given. A counter must then divide its work as the
    /// stored counts were divided.
    pub is_stored: bool,
    /// Whether the command counts, lists or checks states or paths. The problem must then keep even
    /// those that no cheapest solution needs.
    pub is_exhaustive: bool,
    pub(super) options: &'a HashMap<String, Vec<String>>,
    pub(super) about: &'a About,
    pub(super) sources: &'a Sources,
    /// The paths and texts that were read for pairing. A pipe cannot be read again.
    pub(super) files: &'a [(String, String)],
    pub(super) partner: Option<&'a str>,
}

impl<'a> Input<'a> {
    /// Every value given for an option.
    pub fn values(&self, option: &str) -> &'a [String] {
        self.options.get(option).map_or(&[], Vec::as_slice)
    }

    /// The value given for an option.
    pub fn value(&self, option: &str) -> Option<&'a str> {
        self.values(option).first().map(String::as_str)
    }

    /// Whether an option or a flag was given.
    pub fn has(&self, option: &str) -> bool {
        self.options.contains_key(option)
    }

    /// The file that an option names, or else the one [paired](About::paired_file_option) with this
    /// input, or its [default](About::file_option) if that exists.
    pub fn path(&self, option: &str) -> Option<String> {
        let spec = self.about.options.iter().find(|spec| spec.name == option)?;
        let known = self.value(option).or(spec.pair.and(self.partner));
        known.map(str::to_owned).or_else(|| spec.file_beside(self.file?))
    }

    /// The path and the text of each file that is to be [paired](About::paired_file_option).
    pub fn files(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.files.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// The text of a file that may be of no use. It is not recorded as an input.
    pub fn peek(&self, path: &str) -> Result<String, InputError> {
        console::read_text(path)
    }

    pub(super) fn read(&self, path: &str) -> Result<String, InputError> {
        let known = self.files().find(|&(given, _)| given == path);
        known.map_or_else(|| self.sources.read(path), |(_, text)| Ok(text.to_owned()))
    }

    /// Reads the file that an option names. Errors from `parse` get the file's name.
    pub fn read_file<T>(
        &self,
        option: &str,
        parse: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        let read = |path: &str| parse(&self.read(path)?).map_err(|error| error.in_file(path));
        self.path(option).as_deref().map(read).transpose()
    }

    /// Tells the user, on standard error, what was chosen or skipped in reading.
    pub fn say(&self, message: &str) {
        console::say(message);
    }

    /// Places a fault in the main text, as opposed to an option.
    pub fn locate(&self, error: InputError) -> InputError {
        match self.file {
            Some(file) => error.in_file(file),
            None if error.file.is_none() && !self.text.trim_end().contains('\n') => {
                InputError::new(error.message)
            }
            None => error,
        }
    }
}

/// What `generate` asks for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GenerateRequest<'a> {
    /// `SIZE` as the text, empty if none was given, and the plug-in's options.
    pub input: Input<'a>,
    /// How many random moves from a goal the instance should be, if not uniformly random.
    pub moves: Option<u64>,
}

/// What the kit needs a [`Job`] for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// One of the plug-in's heuristics, or `none`.
    pub heuristic: &'a str,
    /// What followed a colon after that name, if it [takes a parameter](About::heuristics).
    pub parameter: Option<&'a str>,
    /// `--seed`, for preparation that makes random choices.
    pub seed: u64,
    /// The threads that slow preparation may use.
    pub threads: usize,
    /// Cancelled by Ctrl-C, and when the preparation has taken as long as `--time-limit`.
    pub cancel: &'a CancelToken,
    /// The bytes that this run may hold, by `--memory-limit`.
    pub memory: usize,
    /// The whole of `--memory-limit`, which runs at once divide. Tables that they share may take it.
    pub shared_memory: usize,
    pub(super) held: &'a AtomicUsize,
    pub(super) is_out_of_memory: &'a AtomicBool,
    pub(super) derived: &'a Latest,
}

impl Request<'_> {
    /// [`cancel`](Self::cancel) and [`memory`](Self::memory), for a search or a table.
    pub fn budget(&self) -> Budget {
        Budget::new().cancel(self.cancel).memory(self.memory)
    }

    /// The error with which to give up for want of [`memory`](Self::memory). The run then counts as
    /// stopped by a limit, not as bad input.
    pub fn out_of_memory(&self, message: &str) -> InputError {
        self.is_out_of_memory.store(true, Ordering::Relaxed);
        InputError::new(message)
    }

    /// Counts tables that all the runs share against the memory of their searches.
    pub fn hold(&self, bytes: usize) {
        self.held
            .fetch_add(bytes / (self.shared_memory / self.memory.max(1)).max(1), Ordering::Relaxed);
    }

    /// Tells the user something, on standard error.
    pub fn say(&self, message: &str) {
        console::say(message);
    }

    /// A progress bar, which shows only on a terminal and only for slow work.
    pub fn progress(&self, label: &str) -> Progress {
        Progress::new(label)
    }

    /// Where slow tables are kept: `STATEWALK_CACHE`, or else the user's cache folder.
    pub fn cache_folder(&self) -> Option<PathBuf> {
        let chosen = std::env::var_os("STATEWALK_CACHE").filter(|folder| !folder.is_empty());
        chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("statewalk")))
    }

    /// The cache in that folder, of at most `STATEWALK_CACHE_LIMIT` MiB if that is set.
    pub fn cache(&self) -> Result<Option<Cache>, InputError> {
        let cache = self.cache_folder().map(Cache::new);
        let limit = std::env::var("STATEWALK_CACHE_LIMIT").ok().filter(|limit| !limit.is_empty());
        let Some(limit) = limit else { return Ok(cache) };
        let mebibytes =
            limit.trim().parse::<f64>().ok().filter(|&it| it >= 0.0).ok_or_else(|| {
                InputError::new(format!("STATEWALK_CACHE_LIMIT is a number of MiB, not `{limit}`"))
            })?;
        Ok(cache.map(|cache| cache.limit((mebibytes * f64::from(1 << 20)) as u64)))
    }
}

/// The latest derived tables for each parameter, which the next instance may share.
pub(super) type Latest = std::sync::Mutex<Vec<(Option<String>, crate::derived::Databases)>>;

type Prepare = Box<dyn Fn(&Request<'_>) -> Result<Job, InputError> + Send + Sync>;
type PrepareLocal = Box<dyn Fn() -> Result<Box<dyn LocalJob>, InputError> + Send + Sync>;
type PrepareCounter = Box<dyn Fn(&str, bool) -> Result<Method, InputError> + Send + Sync>;

/// One instance, read and found valid. Its problem is made later, on the thread that runs it.
pub struct Instance {
    pub(super) name: String,
    pub(super) identity: String,
    /// Its place in the input, from 0, bad instances included.
    pub(super) place: u64,
    pub(super) line: Option<usize>,
    pub(super) title: Option<String>,
    pub(super) strategy: Option<String>,
    pub(super) heuristic: Option<String>,
    pub(super) hint: Option<String>,
    pub(super) detail: Option<String>,
    pub(super) expected_cost: Option<(f64, f64)>,
    pub(super) prepare: Prepare,
    pub(super) local: Option<PrepareLocal>,
    pub(super) counter: Option<PrepareCounter>,
    pub(super) solver: Option<Solver>,
    /// How many variables it has, if it is a model.
    pub(super) model_variables: Option<u64>,
}

impl Instance {
    /// An instance with this name in the output. `prepare` makes its problem with a given heuristic.
    pub fn new(
        name: impl Into<String>,
        prepare: impl Fn(&Request<'_>) -> Result<Job, InputError> + Send + Sync + 'static,
    ) -> Self {
        let (name, prepare) = (name.into(), Box::new(prepare));
        Self {
            identity: name.clone(),
            name,
            place: 0,
            line: None,
            title: None,
            strategy: None,
            heuristic: None,
            hint: None,
            detail: None,
            expected_cost: None,
            prepare,
            local: None,
            counter: None,
            solver: None,
            model_variables: None,
        }
    }

    /// The line, from 1, on which it begins in its file. A file's only instance otherwise begins at 1.
    #[must_use]
    pub fn line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The title that its file gives it, if that is not simply [the comment above](About::comments).
    #[must_use]
    pub fn title(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }

    pub(super) fn label(&self) -> Label {
        Label { name: self.name.clone(), line: self.line, title: self.title.clone() }
    }

    pub(super) fn is_in(&self, shard: Shard) -> bool {
        shard.has(self.place)
    }

    /// The strategy when none is asked for. Otherwise it is `astar`, or `dfs` for a constraint problem.
    #[must_use]
    pub fn strategy(self, name: &str) -> Self {
        Self { strategy: Some(name.to_owned()), ..self }
    }

    /// The heuristic when none is asked for. Otherwise it is the first that the plug-in names.
    #[must_use]
    pub fn heuristic(self, name: &str) -> Self {
        Self { heuristic: Some(name.to_owned()), ..self }
    }

    /// All that affects its count, if its name is not that. Checkpoints and shards record it.
    #[must_use]
    pub fn identity(self, identity: impl Into<String>) -> Self {
        Self { identity: identity.into(), ..self }
    }

    /// A line for people about what its name leaves out, such as its goal. `solve` prints it.
    #[must_use]
    pub fn detail(self, line: impl Into<String>) -> Self {
        Self { detail: Some(line.into()), ..self }
    }

    /// Advice to give if an optimal search of it is slow or stops.
    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Its published optimal cost. A result that contradicts it by more than `tolerance` is reported.
    #[must_use]
    pub fn expected_cost(self, cost: f64, tolerance: f64) -> Self {
        Self { expected_cost: Some((cost, tolerance)), ..self }
    }

    /// Offers the local strategies, on the problem that `prepare` makes.
    #[must_use]
    pub fn local<L: ShowLocal + 'static>(
        self,
        prepare: impl Fn() -> Result<L, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self { local: Some(Box::new(move || Ok(Box::new(prepare()?)))), ..self }
    }

    /// Offers the strategy that [`About::solver`] names: backtracking on another form of the instance.
    #[must_use]
    pub fn solver(self, problem: impl ShowChoices + Send + Sync + 'static) -> Self {
        let solve =
            move |name: &str, budget: &Budget, draws| backtrack(&problem, name, budget, draws);
        Self { solver: Some(Box::new(solve)), ..self }
    }

    /// Offers counters of its own. `prepare(method, fundamental)` is asked for every method but `generic`.
    #[must_use]
    pub fn counter(
        self,
        prepare: impl Fn(&str, bool) -> Result<Method, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self { counter: Some(Box::new(prepare)), ..self }
    }
}
