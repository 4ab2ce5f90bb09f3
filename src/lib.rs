//! State-space search: describe a puzzle once, and every strategy solves it.
//!
//! ```
//! use statewalk::{AStar, Bfs, FnProblem, Strategy};
//!
//! let doubling = FnProblem::new(1, |&n| [("+1", n + 1, 1), ("×2", n * 2, 1)], |&n| n == 100);
//! assert_eq!(Bfs::new().solve(&doubling)?.cost(), Some(8));
//! assert!(AStar::new().solve(&doubling)?.optimal);
//! # Ok::<(), statewalk::SearchError>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | describe a puzzle | [`Problem`], or [`FnProblem`] for closures |
//! | search in one call | [`bfs`], [`dijkstra`], [`astar`], [`distances`] |
//! | get a cheapest solution with no choice to make | [`Auto`] |
//! | search symmetric states once | [`symmetry`] |
//! | prune states that others beat | [`Dominance`] |
//! | gain the most, or do as well as time allows | [`rewards`], [`AnytimeBeam`] |
//! | choose a strategy | [`Strategy`], [`AStar`], [`NamedStrategy`] |
//! | set limits, pause, observe | [`Search`], [`Budget`] |
//! | ask about the whole space | [`Distances`], [`CheapestPaths`], [`count_paths`], [`LooplessPaths`] |
//! | get a heuristic without inventing one | [`derived`] |
//! | place things under constraints, and count the ways | [`constraint`] |
//! | state constraints and leave the solving, or optimise | [`model`], [`cover`] |
//! | test a heuristic, compare strategies, trace a search | [`lab`] |
//! | get a whole command line | `cli::Puzzle` |
//! | write a strategy | [`search::Algorithm`] |
//! | run problems and strategies by name, from any front | [`job`] |
//! | use a bundled puzzle | `problems` |
//!
//! The default feature `cli` is `kit` and `problems`. `kit` is the module `cli`, and implies `threads`,
//! `files` and `reports`. Each of them also works alone.

// The bundled puzzles name the crate as a user's own would.
extern crate self as statewalk;

mod advice;
mod auto;
mod cache;
#[cfg(feature = "kit")]
pub mod cli;
mod clock;
mod closures;
pub mod constraint;
mod cost;
pub mod cover;
pub mod derived;
mod dominance;
mod input;
pub mod job;
pub mod lab;
pub mod model;
mod one_call;
mod problem;
#[cfg(feature = "problems")]
#[path = "../problems/mod.rs"]
pub mod problems;
mod random;
pub mod rewards;
pub mod search;
mod show;
mod space;
mod strategies;
pub mod symmetry;
#[cfg(feature = "files")]
mod whole_file;
mod wrappers;

pub use advice::Advice;
pub use auto::Auto;
pub use cache::*;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use clock::set_clock;
pub use closures::FnProblem;
pub use constraint::{AsProblem, ConstraintProblem, ShowChoices};
pub use cost::Cost;
pub use dominance::{Dominance, OwnRule, WithDominance};
pub use input::{InputError, check_decoded, numbered_lines};
pub use one_call::{astar, bfs, dijkstra, distances};
pub use problem::{Problem, Reversible, Shape};
pub use random::Random;
#[cfg(feature = "threads")]
pub use search::OnThreads;
pub use search::{
    Budget, CancelToken, Caveat, Event, EventKind, EventOf, Found, Guarantees, Outcome, Promise,
    Report, ReportOf,
};
pub use search::{
    Search, SearchError, SendSearch, SendStrategy, Solution, SolutionOf, Stage, Stats, StopReason,
    Strategy, Workspace,
};
pub use show::{Picture, Show};
pub use space::*;
#[cfg(feature = "threads")]
pub use strategies::ParallelIdaStar;
pub use strategies::{
    AStar, AnytimeAStar, AnytimeBeam, Beam, BestFirst, Bfs, Bidirectional, BranchAndBound, Cycles,
    Dfs,
};
pub use strategies::{Advised, Lazy, Novelty};
pub use strategies::{
    IdaStar, Iddfs, NameError, NamedStrategy, Rbfs, SmaStar, UniformCost, WeightedAStar,
};
#[cfg(feature = "files")]
pub use whole_file::write_whole;
pub use wrappers::{MaxHeuristic, Undirected, WithHeuristic};

/// Compiles and runs the code in the README and the manual. `.ci/tutorial` builds the tutorial's.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal),*) => {$(#[doc = include_str!($path)] mod $name {})*};
    }
    pages!(
        readme: "../README.md", derived: "../docs/derived.md", kit: "../docs/kit.md",
        library: "../docs/library.md", models: "../docs/models.md", space: "../docs/space.md",
        own_strategy: "../docs/own-strategy.md", problems: "../docs/problems.md",
        fronts: "../docs/fronts.md", symmetry: "../docs/symmetry.md", optimising: "../docs/optimising.md"
    );
}
