//! One instance, and the ways in which it can be run.

use super::Request;
use crate::InputError;
use crate::constraint::{Counter, Shard};
use crate::job::erased::{Job, LocalKind, Plan};
use crate::lab::{Run, Status};

/// A counting method's name and its counter.
pub type Method = (&'static str, Box<dyn Counter + Sync>);

/// How to count a constraint problem's solutions. The default is all of them, by `auto`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CountRequest<'a> {
    /// One of the problem's [methods](super::About::methods).
    pub method: Option<&'a str>,
    /// Stops at this many solutions.
    pub limit: Option<u64>,
    /// Counts solutions that are turns or reflections of each other as one.
    pub is_fundamental: bool,
    /// Counts only this part.
    pub shard: Option<Shard>,
    /// The file that saves progress, and from which the count resumes. It needs the feature `files`.
    pub checkpoint: Option<&'a str>,
}

type Prepare = dyn Fn(&Request<'_>) -> Result<Job, InputError> + Send + Sync;
type LocalSearch = dyn Fn(LocalKind, &Plan<'_>) -> Result<Run, InputError> + Send + Sync;
type PrepareCounter = dyn Fn(&CountRequest<'_>) -> Result<Method, InputError> + Send + Sync;
type Solver = dyn Fn(&Plan<'_>) -> Run + Send + Sync;

/// One instance, read and found valid. Its problem is made later, on the thread that runs it.
#[must_use]
pub struct Instance {
    /// What rows call it.
    pub name: String,
    /// See [`line`](Self::line()).
    pub line: Option<usize>,
    /// See [`title`](Self::title()).
    pub title: Option<String>,
    /// See [`detail`](Self::detail()).
    pub detail: Option<String>,
    /// See [`hint`](Self::hint()).
    pub hint: Option<String>,
    pub(crate) folder: Option<String>,
    pub(crate) identity: String,
    pub(in crate::job) strategy: Option<String>,
    pub(in crate::job) prefers_auto: bool,
    pub(in crate::job) heuristic: Option<String>,
    pub(in crate::job) trials: Vec<(String, String)>,
    pub(in crate::job) quickest: Vec<(String, String)>,
    pub(in crate::job) rivals: Vec<String>,
    expected_cost: Option<(f64, f64)>,
    pub(in crate::job) prepare: Box<Prepare>,
    pub(in crate::job) local: Option<Box<LocalSearch>>,
    pub(in crate::job) counter: Option<Box<PrepareCounter>>,
    pub(in crate::job) solver: Option<Box<Solver>>,
    /// How many variables it has, if it is a model.
    pub(in crate::job) model_variables: Option<u64>,
}

impl Instance {
    /// An instance of a path problem with this name in the output. `prepare` makes its job
    /// with a given heuristic.
    pub fn new(
        name: impl Into<String>,
        prepare: impl Fn(&Request<'_>) -> Result<Job, InputError> + Send + Sync + 'static,
    ) -> Self {
        let (name, prepare) = (name.into(), Box::new(prepare));
        Self {
            identity: name.clone(),
            name,
            line: None,
            title: None,
            folder: None,
            strategy: None,
            prefers_auto: false,
            heuristic: None,
            trials: Vec::new(),
            quickest: Vec::new(),
            rivals: Vec::new(),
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
    pub fn line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The title that its file gives it, if that is not simply [the comment above](super::About::comments).
    pub fn title(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }

    /// The strategy when none is asked for. Otherwise it is `astar`, or `dfs` for a constraint problem.
    pub fn strategy(self, name: &str) -> Self {
        Self { strategy: Some(name.to_owned()), ..self }
    }

    /// Makes `auto` come before that, unless a size of tables or a check of cycles is asked for.
    pub fn auto(self) -> Self {
        Self { prefers_auto: true, ..self }
    }

    /// The heuristic when none is asked for. Otherwise it is the first that the plug-in names.
    pub fn heuristic(self, name: &str) -> Self {
        Self { heuristic: Some(name.to_owned()), ..self }
    }

    /// Other admissible heuristics, which are stronger and slower to prepare. If none is asked for and A* does not end
    /// soon, each of these gets a short trial. The search is then made with the first that proved the most.
    pub fn rivals(self, heuristics: &[&str]) -> Self {
        Self { rivals: heuristics.iter().map(|&name| name.to_owned()).collect(), ..self }
    }

    /// The strategy and the heuristic with which `--any` finds a solution, and then those with which it seeks better
    /// ones. Otherwise a path problem has `novelty` and then `anytime-beam`, with its usual heuristic.
    pub fn quickest(self, searches: &[(&str, &str)]) -> Self {
        Self { quickest: owned(searches), ..self }
    }

    /// The searches that `--any` tries before those, each for about half a second of work. A greedy search tends to
    /// end soon or to be lost for long, so a few short ones that are unlike solve more than one long one.
    pub fn trials(self, searches: &[(&str, &str)]) -> Self {
        Self { trials: owned(searches), ..self }
    }

    /// All that affects its count, if its name is not that. Checkpoints and shards record it.
    pub fn identity(self, identity: impl Into<String>) -> Self {
        Self { identity: identity.into(), ..self }
    }

    /// A line for people about what its name leaves out, such as its goal. `solve` prints it.
    pub fn detail(self, line: impl Into<String>) -> Self {
        Self { detail: Some(line.into()), ..self }
    }

    /// Advice to give if an optimal search of it is slow or stops.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Its published optimal cost. A result that contradicts it by more than `tolerance` is reported.
    pub fn expected_cost(self, cost: f64, tolerance: f64) -> Self {
        Self { expected_cost: Some((cost, tolerance)), ..self }
    }

    /// A warning, if a run contradicts its [expected cost](Self::expected_cost).
    pub fn mismatch(&self, run: &Run) -> Option<String> {
        let (expected, tolerance) = self.expected_cost?;
        let is_wrong =
            |cost: f64| cost < expected - tolerance || (run.optimal && cost > expected + tolerance);
        let found = match run.cost {
            Some(cost) if is_wrong(cost.to_f64()) => format!("cost {cost}"),
            None if run.status == Status::Unsolvable => "no path".to_owned(),
            _ => return None,
        };
        let Run { instance, strategy, .. } = run;
        Some(format!(
            "warning: mismatch on {instance}: {strategy} found {found}, and the published length is {expected}"
        ))
    }
}

fn owned(searches: &[(&str, &str)]) -> Vec<(String, String)> {
    searches
        .iter()
        .map(|&(strategy, heuristic)| (strategy.to_owned(), heuristic.to_owned()))
        .collect()
}
