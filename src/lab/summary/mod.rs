//! What many runs add up to.

mod cell;
mod folders;
#[cfg(feature = "reports")]
mod page;
mod standing;
mod table;

use std::fmt;

use hashbrown::HashMap;

#[cfg(feature = "kit")]
pub(crate) use self::page::{Appendix, Notice};
pub use self::standing::{Means, Standing, branching_factor};
#[cfg(feature = "kit")]
pub(crate) use self::{cell::Cell, folders::BY_FOLDER};
use super::wording::configuration_name;
use super::{Number, Run, Status};

/// Float costs that differ by less than this fraction are sums of the same steps.
const ROUNDING: f64 = 1e-9;

/// A comparison of strategies and heuristics over instances. `Display` writes its table.
///
/// Runs are grouped by their names. An instance whose name comes again is a new instance.
///
/// ```
/// use statewalk::lab::{Limits, Run, Summary};
/// use statewalk::problems::eight_puzzle::EightPuzzle;
/// use statewalk::{AStar, Bfs};
///
/// let (mut summary, limits) = (Summary::new(), Limits::default());
/// for board in ["4 1 3/7 2 6/5 8 _", "1 5 2/4 8 3/7 6 _"] {
///     let puzzle: EightPuzzle = board.parse()?;
///     summary.add(&Run::measure(&Bfs::new(), &puzzle, &limits)?.named(board, "none"));
///     summary.add(&Run::measure(&AStar::new(), &puzzle, &limits)?.named(board, "manhattan"));
/// }
/// assert_eq!(summary.solved_by_all(), 2);
/// assert!(summary.disagreements().is_empty());
/// println!("{summary}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Each strategy and heuristic, in the order first seen.
    configurations: Vec<(String, String)>,
    instances: Vec<InstanceRuns>,
    /// The instances that have each name.
    by_name: HashMap<String, Vec<usize>>,
    /// Whether runs are missing of which nothing is known, not even the instance.
    pub(crate) lacks_unknown_runs: bool,
}

/// The runs on one instance.
#[derive(Clone, Debug)]
struct InstanceRuns {
    label: Label,
    entries: Vec<Entry>,
}

/// What an instance is called, and where it stands in its file.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "kit", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Label {
    pub name: String,
    pub line: Option<usize>,
    pub title: Option<String>,
    #[cfg_attr(feature = "kit", serde(default, skip_serializing_if = "Option::is_none"))]
    pub folder: Option<String>,
}

/// What became of one configuration on one instance.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Solved,
    Unsolvable,
    Stopped,
    /// The run failed, as when the strategy cannot take the instance.
    Rejected,
    NotRun,
}

/// A run without its path, which can be long.
#[derive(Clone, Debug)]
struct Entry {
    configuration: usize,
    run: Run,
}

/// Two runs on one instance that cannot both be right: one claims that its cost is the least, or
/// that there is no solution, and the other found a cheaper one. Suspect the heuristic first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The run that claims too much. Its actions and its end are not kept.
    pub claim: Run,
    /// The run with the cheapest solution, likewise.
    pub cheaper: Run,
}

impl Summary {
    /// A summary of no runs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in one run.
    pub fn add(&mut self, run: &Run) {
        let configuration = self.configuration(&run.strategy, &run.heuristic);
        let namesakes = self.by_name.entry_ref(&run.instance).or_default();
        let met =
            namesakes.partition_point(|&index| self.instances[index].of(configuration).is_some());
        if met == namesakes.len() {
            namesakes.push(self.instances.len());
            self.instances.push(InstanceRuns { label: run.label(), entries: Vec::new() });
        }
        let entry = Entry { configuration, run: run.clone().without_path() };
        self.instances[namesakes[met]].entries.push(entry);
    }

    /// The index of a strategy with a heuristic, which is added if it is new.
    fn configuration(&mut self, strategy: &str, heuristic: &str) -> usize {
        let is_it = |known: &(String, String)| known.0 == strategy && known.1 == heuristic;
        self.configurations.iter().position(is_it).unwrap_or_else(|| {
            self.configurations.push((strategy.to_owned(), heuristic.to_owned()));
            self.configurations.len() - 1
        })
    }

    /// Adds an instance with each strategy and heuristic that is planned for it, and the run if it was made.
    #[cfg(feature = "kit")]
    pub(crate) fn add_instance(&mut self, label: Label, planned: Vec<(&str, &str, Option<&Run>)>) {
        let mut entries = Vec::new();
        for (strategy, heuristic, run) in planned {
            let configuration = self.configuration(strategy, heuristic);
            let run = run.map(|run| Run { instance: label.name.clone(), ..run.clone() });
            entries.extend(run.map(|run| Entry { configuration, run }));
        }
        self.instances.push(InstanceRuns { label, entries });
    }

    /// How many instances have a run.
    pub fn instances(&self) -> usize {
        self.instances.len()
    }

    /// How many instances every strategy solved. With several instances, all means are over these.
    pub fn solved_by_all(&self) -> usize {
        self.common().count()
    }

    /// One row for each strategy and heuristic, in the order first added.
    pub fn standings(&self) -> Vec<Standing> {
        (0..self.configurations.len()).map(|index| Standing::of(self, index)).collect()
    }

    /// Every claim of "optimal" or "unsolvable" that another run refutes.
    pub fn disagreements(&self) -> Vec<Disagreement> {
        self.instances.iter().flat_map(InstanceRuns::disagreements).collect()
    }

    fn count(&self, configuration: usize, ending: Ending) -> usize {
        self.instances.iter().filter(|instance| instance.ending(configuration) == ending).count()
    }

    fn common(&self) -> impl Iterator<Item = &InstanceRuns> {
        let solved =
            |instance: &InstanceRuns| instance.entries.iter().filter(|it| it.is_solved()).count();
        self.instances.iter().filter(move |instance| solved(instance) == self.configurations.len())
    }

    fn entries(&self, configuration: usize) -> impl Iterator<Item = &Entry> {
        self.instances.iter().filter_map(move |instance| instance.of(configuration))
    }
}

impl<'a> FromIterator<&'a Run> for Summary {
    fn from_iter<I: IntoIterator<Item = &'a Run>>(runs: I) -> Self {
        let mut summary = Self::new();
        runs.into_iter().for_each(|run| summary.add(run));
        summary
    }
}

impl Run {
    pub(crate) fn label(&self) -> Label {
        Label {
            name: self.instance.clone(),
            line: self.line,
            title: self.title.clone(),
            folder: self.folder.clone(),
        }
    }
}

impl Label {
    /// The name, after the title if that says more.
    pub fn titled(&self) -> String {
        match self.title.as_ref().filter(|&title| *title != self.name) {
            Some(title) => format!("{title}: {}", self.name),
            None => self.name.clone(),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.titled())?;
        self.line.map_or(Ok(()), |line| write!(formatter, " (line {line})"))
    }
}

impl Ending {
    fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped => "stopped",
            Self::Rejected => "rejected",
            Self::NotRun => "not run",
        }
    }
}

impl Entry {
    fn ending(&self) -> Ending {
        match self.run.status {
            Status::Solved => Ending::Solved,
            Status::Unsolvable => Ending::Unsolvable,
            Status::Stopped if self.run.has_failed() => Ending::Rejected,
            Status::Stopped => Ending::Stopped,
        }
    }

    fn is_solved(&self) -> bool {
        self.run.status == Status::Solved
    }

    fn cost(&self) -> f64 {
        self.run.cost.map_or(f64::INFINITY, Number::to_f64)
    }

    fn is_cheaper_than(&self, other: &Self) -> bool {
        match (self.run.cost, other.run.cost) {
            (Some(Number::Whole(mine)), Some(Number::Whole(theirs))) => mine < theirs,
            _ => self.cost() < other.cost() * (1.0 - ROUNDING),
        }
    }
}

impl InstanceRuns {
    fn of(&self, configuration: usize) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.configuration == configuration)
    }

    /// The cheapest solution that any run found, and of those the shortest.
    fn best(&self) -> Option<&Entry> {
        self.entries.iter().filter(|entry| entry.run.cost.is_some()).reduce(|best, entry| {
            let is_shorter = entry.run.steps < best.run.steps && !best.is_cheaper_than(entry);
            if is_shorter || entry.is_cheaper_than(best) { entry } else { best }
        })
    }

    fn ending(&self, configuration: usize) -> Ending {
        self.of(configuration).map_or(Ending::NotRun, Entry::ending)
    }

    /// The steps of the best solution, if some run guarantees that none is cheaper.
    fn proved_depth(&self) -> Option<usize> {
        let best = self.best()?;
        let proves = |entry: &Entry| entry.run.optimal && !best.is_cheaper_than(entry);
        self.entries.iter().any(proves).then_some(best.run.steps)
    }

    fn disagreements(&self) -> impl Iterator<Item = Disagreement> {
        let best = self.best();
        let is_claim = |run: &Run| run.optimal || run.status == Status::Unsolvable;
        self.entries.iter().filter(move |entry| is_claim(&entry.run)).filter_map(move |claim| {
            let cheaper = best.filter(|best| best.is_cheaper_than(claim))?;
            Some(Disagreement { claim: claim.run.clone(), cheaper: cheaper.run.clone() })
        })
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |run: &Run| configuration_name(&run.strategy, &run.heuristic);
        let cost = |run: &Run| run.cost.map(|cost| format!("cost {cost}"));
        let Self { claim, cheaper } = self;
        write!(
            formatter,
            "DISAGREEMENT on {}: {} claims that {}, but {} found {}",
            claim.instance,
            name(claim),
            cost(claim).map_or("there is no solution".to_owned(), |cost| cost + " is optimal"),
            name(cheaper),
            cost(cheaper).unwrap_or_default()
        )
    }
}
