//! Constraint problems: build a solution one consistent choice at a time.
//!
//! One [`ConstraintProblem`] gives the [`first`] solution, all [`Solutions`] lazily, and a [`Count`]
//! on one core or many. [`AsProblem`] lets every path strategy run on it. [`local`] repairs complete
//! states instead.

mod adapter;
mod backtracking;
#[cfg(feature = "files")]
mod checkpoint;
mod count;
pub mod local;
mod problem;
mod schedule;
mod solutions;

pub use adapter::AsProblem;
pub use backtracking::Backtracking;
pub use count::{Count, CountError, Counter, Tally, UnitCounter, Work};
pub use problem::{ConstraintProblem, ShowChoices};
pub use schedule::Shard;
pub use solutions::{Assignment, Solutions, first};
