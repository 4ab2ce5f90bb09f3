//! Strategies by name: the one list from which the command, the docs and the tests draw.

use std::fmt;
use std::str::FromStr;

use super::one_by_one::Order;
use super::weighted_astar::check_weight;
use super::{
    AStar, AnytimeAStar, AnytimeBeam, Beam, BestFirst, Bfs, Bidirectional, BranchAndBound, Cycles,
    Dfs,
};
use super::{Advised, Lazy, Novelty};
use super::{IdaStar, Iddfs, Rbfs, SmaStar, UniformCost, WeightedAStar};
use crate::advice::Advisor;
use crate::search::{Begun, SendBegun};
use crate::{Guarantees, Problem, Reversible, SearchError, SendStrategy, Strategy};

/// A strategy chosen at run time, by its name on the command line.
///
/// ```
/// use statewalk::problems::eight_puzzle::EightPuzzle;
/// use statewalk::{NamedStrategy, Strategy};
///
/// let strategy: NamedStrategy = "weighted-astar:1.5".parse()?;
/// let report = strategy.solve(&"8 6 7/2 5 4/3 _ 1".parse::<EightPuzzle>()?)?;
/// assert!(report.cost().unwrap() <= 46);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedStrategy {
    kind: Kind,
    cycles: Option<Cycles>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Dfs,
    Bfs,
    BestFirst,
    Lazy(Lazy),
    Novelty,
    AStar,
    UniformCost,
    WeightedAStar(f64),
    AnytimeAStar(f64),
    Iddfs,
    IdaStar,
    Rbfs,
    SmaStar(usize),
    BranchAndBound,
    Beam(usize),
    AnytimeBeam,
    Bidirectional,
}

/// Each strategy's names, the usual one first, with its default parameter and its guarantees.
const CATALOGUE: [(&[&str], Kind, Guarantees); 17] = [
    (&["dfs"], Kind::Dfs, Dfs::GUARANTEES),
    (&["bfs"], Kind::Bfs, Bfs::GUARANTEES),
    (&["best-first", "greedy"], Kind::BestFirst, BestFirst::GUARANTEES),
    (&["lazy"], Kind::Lazy(Lazy::new()), Lazy::GUARANTEES),
    (&["novelty"], Kind::Novelty, Novelty::GUARANTEES),
    (&["astar", "a*"], Kind::AStar, AStar::GUARANTEES),
    (&["ucs", "dijkstra"], Kind::UniformCost, UniformCost::GUARANTEES),
    (&["weighted-astar"], Kind::WeightedAStar(2.0), WeightedAStar::GUARANTEES),
    (
        &["anytime-astar"],
        Kind::AnytimeAStar(AnytimeAStar::DEFAULT_WEIGHT),
        AnytimeAStar::GUARANTEES,
    ),
    (&["iddfs"], Kind::Iddfs, Iddfs::GUARANTEES),
    (&["ida-star", "ida*"], Kind::IdaStar, IdaStar::GUARANTEES),
    (&["rbfs"], Kind::Rbfs, Rbfs::GUARANTEES),
    (&["sma-star", "sma*"], Kind::SmaStar(100_000), SmaStar::GUARANTEES),
    (&["branch-and-bound"], Kind::BranchAndBound, BranchAndBound::GUARANTEES),
    (&["beam"], Kind::Beam(1000), Beam::GUARANTEES),
    (&["anytime-beam"], Kind::AnytimeBeam, AnytimeBeam::GUARANTEES),
    (&["bidirectional"], Kind::Bidirectional, Bidirectional::GUARANTEES),
];

/// Why a text does not name a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// No strategy has this name.
    #[error("unknown strategy `{0}`")]
    Unknown(String),
    /// What follows the colon does not suit the strategy.
    #[error("in `{0}`, {1}")]
    Parameter(String, &'static str),
}

impl NamedStrategy {
    /// Every path strategy, each with its default parameter.
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGUE.iter().map(|&(_, kind, _)| Self { kind, cycles: None })
    }

    fn entry(&self) -> &'static (&'static [&'static str], Kind, Guarantees) {
        let is_mine = |entry: &&(_, Kind, _)| {
            std::mem::discriminant(&entry.1) == std::mem::discriminant(&self.kind)
        };
        CATALOGUE.iter().find(is_mine).unwrap_or(&CATALOGUE[0])
    }

    /// The name without its parameter, then its aliases.
    pub fn names(&self) -> &'static [&'static str] {
        self.entry().0
    }

    /// What the strategy promises.
    pub fn guarantees(&self) -> Guarantees {
        self.entry().2
    }

    /// The `W` of a strategy that sorts by `g + W × h`.
    pub(crate) fn weight(self) -> Option<f64> {
        match self.kind {
            Kind::WeightedAStar(weight) | Kind::AnytimeAStar(weight) => Some(weight),
            Kind::Lazy(lazy) => lazy.order.weight,
            _ => None,
        }
    }

    /// Whether it runs only through [`reversible`](Self::reversible).
    pub fn needs_reversible(&self) -> bool {
        self.kind == Kind::Bidirectional
    }

    /// The strategy with another cycle check, or `None` if it cannot use that one.
    pub fn with_cycles(self, cycles: Cycles) -> Option<Self> {
        let is_possible = match self.kind {
            Kind::Dfs | Kind::Iddfs | Kind::IdaStar | Kind::BranchAndBound => true,
            Kind::Rbfs | Kind::SmaStar(_) => cycles != Cycles::Table,
            _ => cycles == Cycles::Table,
        };
        is_possible.then_some(Self { cycles: Some(cycles), ..self })
    }

    /// The strategy for a problem that can be searched backwards, which bidirectional search needs.
    pub fn reversible<P: Reversible>(self) -> Box<dyn Strategy<P>> {
        if self.needs_reversible() { Box::new(Bidirectional) } else { Box::new(self) }
    }

    /// The strategy with a problem's advice, if it takes any.
    pub(crate) fn advised<P: Problem>(&self, advisor: Advisor<P>) -> Option<Advised<P>> {
        match self.kind {
            Kind::Lazy(lazy) => Some(Advised { order: lazy.order, advisor }),
            Kind::Novelty => Some(Advised { order: Novelty::ORDER, advisor }),
            _ => None,
        }
    }

    /// Whether it gains from threads.
    pub(crate) fn takes_threads(&self) -> bool {
        matches!(
            self.kind,
            Kind::Bfs | Kind::UniformCost | Kind::AStar | Kind::IdaStar | Kind::AnytimeBeam
        )
    }

    /// The strategy as IDA*, if it is that.
    #[cfg(feature = "threads")]
    pub(crate) fn as_ida_star(&self) -> Option<IdaStar> {
        (self.kind == Kind::IdaStar).then_some(IdaStar { cycles: self.cycles })
    }
}

impl FromStr for NamedStrategy {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let (name, parameter) = text
            .split_once(':')
            .map_or((text, None), |(name, parameter)| (name, Some(parameter.trim())));
        let entry = CATALOGUE
            .iter()
            .find(|entry| entry.0.iter().any(|known| known.eq_ignore_ascii_case(name.trim())));
        let usual = entry.ok_or_else(|| NameError::Unknown(name.to_owned()))?.1;
        let Some(parameter) = parameter else { return Ok(Self { kind: usual, cycles: None }) };

        let weight = check_weight(parameter.parse().unwrap_or(f64::NAN));
        let count = parameter
            .parse::<usize>()
            .ok()
            .filter(|&count| count > 0)
            .ok_or("the number of nodes must be 1 or more");
        let kind = match usual {
            Kind::WeightedAStar(_) => weight.map(Kind::WeightedAStar),
            Kind::Lazy(lazy) => weight.map(|weight| Kind::Lazy(lazy.weight(weight))),
            Kind::AnytimeAStar(_) => weight.map(Kind::AnytimeAStar),
            Kind::SmaStar(_) => count.map(Kind::SmaStar),
            Kind::Beam(_) => count.map(Kind::Beam),
            _ => Err("the strategy takes no parameter"),
        };
        kind.map(|kind| Self { kind, cycles: None })
            .map_err(|why| NameError::Parameter(text.to_owned(), why))
    }
}

impl fmt::Display for NamedStrategy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.names()[0];
        formatter.pad(&match self.kind {
            Kind::AnytimeAStar(AnytimeAStar::DEFAULT_WEIGHT) => name.to_owned(),
            Kind::WeightedAStar(weight) | Kind::AnytimeAStar(weight) => format!("{name}:{weight}"),
            Kind::Lazy(Lazy { order: Order { weight: Some(weight), .. } }) => {
                format!("{name}:{weight}")
            }
            Kind::SmaStar(count) | Kind::Beam(count) => format!("{name}:{count}"),
            _ => name.to_owned(),
        })
    }
}

/// Calls `$begin` on the strategy that is named.
macro_rules! begin {
    ($named:ident, $begin:ident, $problem:ident) => {{
        let cycles = $named.cycles;
        match $named.kind {
            Kind::Dfs => Dfs { cycles }.$begin($problem),
            Kind::Bfs => Bfs::new().$begin($problem),
            Kind::BestFirst => BestFirst::new().$begin($problem),
            Kind::Lazy(lazy) => lazy.$begin($problem),
            Kind::Novelty => Novelty.$begin($problem),
            Kind::AStar => AStar.$begin($problem),
            Kind::UniformCost => UniformCost.$begin($problem),
            Kind::WeightedAStar(weight) => WeightedAStar::new(weight).$begin($problem),
            Kind::AnytimeAStar(weight) => AnytimeAStar::new().weight(weight).$begin($problem),
            Kind::Iddfs => Iddfs { cycles }.$begin($problem),
            Kind::IdaStar => IdaStar { cycles }.$begin($problem),
            Kind::Rbfs => Rbfs { cycles }.$begin($problem),
            Kind::SmaStar(nodes) => SmaStar { nodes, cycles }.$begin($problem),
            Kind::BranchAndBound => BranchAndBound { cycles }.$begin($problem),
            Kind::Beam(width) => Beam::new(width).$begin($problem),
            Kind::AnytimeBeam => AnytimeBeam.$begin($problem),
            Kind::Bidirectional => Err(SearchError::Unsupported(
                "bidirectional search needs a problem that gives its predecessors",
            )),
        }
    }};
}

impl<P: Problem> Strategy<P> for NamedStrategy {
    fn name(&self) -> String {
        self.to_string()
    }

    fn guarantees(&self) -> Guarantees {
        Self::guarantees(self)
    }

    fn begin<'a>(&self, problem: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        begin!(self, begin, problem)
    }
}

impl<P: Problem<State: Send, Code: Send, Action: Send>> SendStrategy<P> for NamedStrategy {
    fn begin_sendable<'a>(&self, problem: &P) -> Result<SendBegun<'a, P>, SearchError>
    where
        P: 'a,
    {
        begin!(self, begin_sendable, problem)
    }
}
