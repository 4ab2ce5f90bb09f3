//! Heuristics that you did not have to invent: the exact distances of a simpler puzzle.
//!
//! | you give | you get |
//! |---|---|
//! | the puzzle's [`Pieces`] | pattern [`Databases`], chosen and built for you |
//! | a simpler problem, and a map to its states | an [`Abstraction`] |
//!
//! Both are admissible if every move has an *image* in the simpler puzzle that costs no more, or
//! changes nothing there. That is tested on samples before each build, and at length by [`check()`].

mod abstraction;
mod builder;
mod check;
mod choice;
mod databases;
mod error;
mod features;
mod ladder;
mod lookups;
mod numbering;
mod pieces;
mod puzzle;
mod rules;
mod samples;
#[cfg(feature = "files")]
mod store;
mod sweep;
mod symmetries;
mod table;
mod table_set;

pub use abstraction::Abstraction;
pub use builder::Builder;
pub use check::check;
pub use databases::Databases;
pub use error::DeriveError;
pub use numbering::Numbering;
pub use pieces::{Piece, Pieces};

pub(crate) use check::{Tests, check_shown, observe};
pub(crate) use ladder::{Climb, Ladder};
pub(crate) use puzzle::Puzzle;
pub(crate) use samples::sample;
