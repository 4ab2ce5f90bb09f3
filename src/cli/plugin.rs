//! What a puzzle tells the kit, and what the kit asks of it.

use std::collections::HashMap;
use std::path::PathBuf;

use super::console::{self, Progress};
use super::job::Job;
use super::local::{LocalJob, ShowLocal};
use crate::constraint::Counter;
use crate::{CancelToken, InputError, Random};

/// The instances in an input. A bad one does not stop the rest.
pub type Instances = Vec<Result<Instance, InputError>>;

/// A counting method's name and its counter.
pub type Method = (&'static str, Box<dyn Counter + Sync>);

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
    pub(super) methods: Vec<String>,
    pub(super) options: Vec<OptionSpec>,
    pub(super) is_reversible: bool,
    pub(super) is_constraint: bool,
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
}

impl OptionSpec {
    /// Its key among the parsed arguments, which none of the kit's own can have.
    pub fn id(&self) -> String {
        format!("problem:{}", self.name)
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
    #[must_use]
    pub fn heuristics(mut self, names: &[&str]) -> Self {
        self.heuristics.extend(names.iter().map(|&name| name.to_owned()));
        self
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
    pub(super) options: &'a HashMap<String, Vec<String>>,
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

    /// Reads the file that an option names. Errors from `parse` get the file's name.
    pub fn read_file<T>(
        &self,
        option: &str,
        parse: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        let read =
            |path: &str| parse(&console::read_text(path)?).map_err(|error| error.in_file(path));
        self.value(option).map(read).transpose()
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
    /// The threads that slow preparation may use.
    pub threads: usize,
    /// Cancelled by Ctrl-C.
    pub cancel: &'a CancelToken,
}

impl Request<'_> {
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
}

type Prepare = Box<dyn Fn(&Request<'_>) -> Result<Job, InputError> + Send + Sync>;
type PrepareLocal = Box<dyn Fn() -> Result<Box<dyn LocalJob>, InputError> + Send + Sync>;
type PrepareCounter = Box<dyn Fn(&str, bool) -> Result<Method, InputError> + Send + Sync>;

/// One instance, read and found valid. Its problem is made later, on the thread that runs it.
pub struct Instance {
    pub(super) name: String,
    pub(super) identity: String,
    pub(super) strategy: Option<String>,
    pub(super) heuristic: Option<String>,
    pub(super) hint: Option<String>,
    pub(super) expected_cost: Option<(f64, f64)>,
    pub(super) prepare: Prepare,
    pub(super) local: Option<PrepareLocal>,
    pub(super) counter: Option<PrepareCounter>,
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
            strategy: None,
            heuristic: None,
            hint: None,
            expected_cost: None,
            prepare,
            local: None,
            counter: None,
        }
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

    /// Offers counters of its own. `prepare(method, fundamental)` is asked for every method but `generic`.
    #[must_use]
    pub fn counter(
        self,
        prepare: impl Fn(&str, bool) -> Result<Method, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self { counter: Some(Box::new(prepare)), ..self }
    }
}
