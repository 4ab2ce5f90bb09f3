//! State-space search: describe a puzzle once, and every strategy solves it.

extern crate self as statewalk;

#[cfg(feature = "cli")]
pub mod cli;
mod closures;
pub mod constraint;
mod cost;
mod input;
pub mod lab;
mod problem;
#[path = "../problems/mod.rs"]
pub mod problems;
mod random;
pub mod search;
mod show;
mod strategies;
#[cfg(feature = "threads")]
mod threads;
#[cfg(feature = "files")]
mod whole_file;
mod wrappers;

pub use closures::FnProblem;
pub use constraint::{AsProblem, ConstraintProblem, ShowChoices};
pub use cost::Cost;
pub use input::{InputError, numbered_lines};
pub use problem::{Problem, Reversible, Shape};
pub use random::Random;
pub use search::{
    Budget, CancelToken, Event, EventKind, EventOf, Found, Guarantees, Outcome, Promise, Report,
    ReportOf,
};
pub use search::{
    Search, SearchError, Solution, SolutionOf, Stats, StopReason, Strategy, Workspace,
};
pub use show::{Picture, Show};
pub use strategies::*;
#[cfg(feature = "files")]
pub use whole_file::write_whole;
pub use wrappers::{MaxHeuristic, WithHeuristic};
