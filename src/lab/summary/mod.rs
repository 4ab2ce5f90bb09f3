//! What many runs add up to.

#[cfg(feature = "reports")]
mod plot;
#[cfg(feature = "reports")]
mod report;
mod standing;
mod table;

use std::fmt;

use hashbrown::HashMap;

pub use self::standing::{Means, Standing, branching_factor};
use super::wording::entrant;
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
    entrants: Vec<(String, String)>,
    instances: Vec<Contest>,
    /// The instances that have each name.
    by_name: HashMap<String, Vec<usize>>,
}

/// The runs on one instance.
#[derive(Clone, Debug, Default)]
struct Contest(Vec<Entry>);

/// A run without its path, which can be long.
#[derive(Clone, Debug)]
struct Entry {
    entrant: usize,
    steps: usize,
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
        let names = (run.strategy.clone(), run.heuristic.clone());
        let entrant = self.entrants.iter().position(|known| *known == names).unwrap_or_else(|| {
            self.entrants.push(names);
            self.entrants.len() - 1
        });
        let namesakes = self.by_name.entry_ref(&run.instance).or_default();
        let met = namesakes.partition_point(|&index| self.instances[index].of(entrant).is_some());
        if met == namesakes.len() {
            namesakes.push(self.instances.len());
            self.instances.push(Contest::default());
        }
        let steps = run.actions.as_ref().map_or(0, |actions| actions.iter().len());
        let run = Run { actions: None, end: None, ..run.clone() };
        self.instances[namesakes[met]].0.push(Entry { entrant, steps, run });
    }

    /// How many instances have a run.
    pub fn instances(&self) -> usize {
        self.instances.len()
    }

    /// How many instances every strategy solved. All means are over these.
    pub fn solved_by_all(&self) -> usize {
        self.common().count()
    }

    /// One row for each strategy and heuristic, in the order first added.
    pub fn standings(&self) -> Vec<Standing> {
        (0..self.entrants.len()).map(|entrant| Standing::of(self, entrant)).collect()
    }

    /// Every claim of "optimal" or "unsolvable" that another run refutes.
    pub fn disagreements(&self) -> Vec<Disagreement> {
        self.instances.iter().flat_map(Contest::disagreements).collect()
    }

    fn common(&self) -> impl Iterator<Item = &Contest> {
        let is_common = |contest: &&Contest| {
            contest.0.iter().filter(|entry| entry.is_solved()).count() == self.entrants.len()
        };
        self.instances.iter().filter(is_common)
    }

    fn entries(&self, entrant: usize) -> impl Iterator<Item = &Entry> {
        self.instances.iter().filter_map(move |contest| contest.of(entrant))
    }
}

impl<'a> FromIterator<&'a Run> for Summary {
    fn from_iter<I: IntoIterator<Item = &'a Run>>(runs: I) -> Self {
        let mut summary = Self::new();
        runs.into_iter().for_each(|run| summary.add(run));
        summary
    }
}

impl Entry {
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

impl Contest {
    fn of(&self, entrant: usize) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.entrant == entrant)
    }

    /// The cheapest solution that any run found, and of those the shortest.
    fn best(&self) -> Option<&Entry> {
        self.0.iter().filter(|entry| entry.run.cost.is_some()).reduce(|best, entry| {
            let is_shorter = entry.steps < best.steps && !best.is_cheaper_than(entry);
            if is_shorter || entry.is_cheaper_than(best) { entry } else { best }
        })
    }

    fn disagreements(&self) -> impl Iterator<Item = Disagreement> {
        let best = self.best();
        let claims = self
            .0
            .iter()
            .filter(|entry| entry.run.optimal || entry.run.status == Status::Unsolvable);
        claims.filter_map(move |claim| {
            let cheaper = best.filter(|best| best.is_cheaper_than(claim))?;
            Some(Disagreement { claim: claim.run.clone(), cheaper: cheaper.run.clone() })
        })
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |run: &Run| entrant(&run.strategy, &run.heuristic);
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
