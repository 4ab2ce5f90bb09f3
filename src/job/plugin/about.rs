//! A plug-in's description.

use std::sync::Arc;

use super::{ConstraintAbilities, GenerateRequest, Input, Partners, ProblemOption};
use crate::job::erased::{OwnListing, PathAbilities};
use crate::lab::Run;
use crate::{InputError, Random, Show};

type Generator =
    dyn Fn(&GenerateRequest<'_>, &mut Random) -> Result<String, InputError> + Send + Sync;

/// A plug-in's description, from which come its `--help` and its row in `list`.
#[derive(Clone, Default)]
#[must_use]
pub struct About {
    /// What the problem is called.
    pub name: String,
    /// A line of help.
    pub summary: String,
    /// How an instance is written.
    pub instance: String,
    /// Its own options.
    pub options: Vec<ProblemOption>,
    /// Its counting methods. A path problem has none.
    pub methods: Vec<&'static str>,
    /// Whether it is a constraint problem, and not a path problem.
    pub is_constraint: bool,
    /// Whether it has rewards, so that its rows have an objective and no cost.
    pub has_rewards: bool,
    /// Each name, with what its parameter is called if it takes one.
    pub(crate) heuristics: Vec<(String, Option<String>)>,
    pub(crate) comment: Option<char>,
    pub(crate) generator: Option<Arc<Generator>>,
    pub(in crate::job) is_reversible: bool,
    pub(in crate::job) has_pieces: bool,
    pub(in crate::job) is_model: bool,
    pub(in crate::job) has_local_search: bool,
    /// A tuned solver, or a model's settings.
    pub(in crate::job) solvers: Vec<&'static str>,
    pub(in crate::job) own_strategies: Vec<OwnListing>,
}

impl About {
    /// A path problem with this name on the command line, and this line of help.
    pub fn new(name: &str, summary: &str) -> Self {
        Self { name: name.to_owned(), summary: summary.to_owned(), ..Self::default() }
    }

    /// Says how an instance is written.
    pub fn instance(self, help: &str) -> Self {
        Self { instance: help.to_owned(), ..self }
    }

    /// Offers the abilities with which its [jobs](crate::job::Setup::with) are made.
    pub fn path<P: Show + 'static>(self, abilities: &PathAbilities<P>) -> Self {
        let (is_reversible, has_pieces, own_strategies) = abilities.listing();
        let has_rewards = abilities.has_rewards();
        Self { is_reversible, has_pieces, has_rewards, own_strategies, ..self }
    }

    /// Says that it is a constraint problem, with the abilities with which its
    /// [instances](ConstraintAbilities::instance) are made.
    pub fn constraint<T>(self, abilities: &ConstraintAbilities<T>) -> Self {
        Self {
            is_constraint: true,
            is_model: abilities.is_model,
            has_local_search: abilities.has_local_search,
            solvers: abilities.solvers.clone(),
            methods: [&abilities.methods, &["generic", "auto"][..]].concat(),
            heuristics: vec![("remaining".to_owned(), None)],
            ..self
        }
    }

    /// Adds `generate`, from a function that writes one solvable instance.
    pub fn generator(
        self,
        generate: impl Fn(&GenerateRequest<'_>, &mut Random) -> Result<String, InputError>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { generator: Some(Arc::new(generate)), ..self }
    }

    /// Names its heuristics. The plug-in must also take `none`, which uninformed strategies ask for.
    /// One that is written like `table[:MIB]` may be given a [parameter](super::Request::parameter).
    pub fn heuristics(mut self, names: &[&str]) -> Self {
        self.heuristics.extend(names.iter().map(|&written| {
            match written.strip_suffix(']').and_then(|rest| rest.split_once("[:")) {
                Some((name, parameter)) => (name.to_owned(), Some(parameter.to_owned())),
                None => (written.to_owned(), None),
            }
        }));
        self
    }

    /// Says what starts a comment line in its files. The comment just above an instance's
    /// [line](super::Instance::line()) is then its title.
    pub fn comments(self, start: char) -> Self {
        Self { comment: Some(start), ..self }
    }

    /// Adds `--name VALUE`. An option of the kit's with the same name becomes `--kit-name`.
    pub fn option(self, name: &str, value_name: &str, help: &str) -> Self {
        self.with(ProblemOption::new(name, value_name, help))
    }

    /// Adds `--name VALUE`, which may be given many times.
    pub fn repeated_option(self, name: &str, value_name: &str, help: &str) -> Self {
        self.with(ProblemOption { repeats: true, ..ProblemOption::new(name, value_name, help) })
    }

    /// Adds `--name`.
    pub fn flag(self, name: &str, help: &str) -> Self {
        self.with(ProblemOption { value_name: None, ..ProblemOption::new(name, "", help) })
    }

    /// Adds `--name FILE`, which defaults to the file called `default` beside the input's file.
    pub fn file_option(self, name: &str, default: &str, help: &str) -> Self {
        let default_file = Some(default.to_owned());
        self.with(ProblemOption { default_file, ..ProblemOption::new(name, "FILE", help) })
    }

    /// Adds `--name FILE` for a file that may also be given among the inputs, or found near them.
    /// The words after the problem's name are then paths, as after `--file`.
    ///
    /// `pair` is called once. It maps each of the [`files`](Input::files) that holds instances to
    /// its [`path`](Input::path) for this option, or to `None` if it needs none or the option is
    /// given. Those that it leaves out are not instances. No output may replace a file that it names.
    pub fn paired_file_option(
        self,
        name: &str,
        help: &str,
        pair: fn(&Input<'_>) -> Partners,
    ) -> Self {
        self.with(ProblemOption { pair: Some(pair), ..ProblemOption::new(name, "FILE", help) })
    }

    /// Adds `--name FILE` to `solve`, which writes there the `text` of a run that has a solution.
    pub fn solution_file(self, name: &str, help: &str, text: fn(&Run) -> String) -> Self {
        let solution_text = Some(text);
        self.with(ProblemOption { solution_text, ..ProblemOption::new(name, "FILE", help) })
    }

    fn with(mut self, option: ProblemOption) -> Self {
        self.options.push(option);
        self
    }
}
