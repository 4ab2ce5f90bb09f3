//! Disjoint additive pattern databases (Korf and Felner 2002).
//!
//! A [`Partition`] divides the tiles into patterns. For every placement of a pattern, its database
//! holds the fewest moves *of those tiles* that bring them home, so the patterns' values add up to
//! an admissible estimate. It is not always consistent, since each value is the least over the
//! blank's positions.
//!
//! ```
//! use statewalk::problems::tiles::pdb::{Builder, Partition, PatternTiles};
//! use statewalk::problems::tiles::{Board, Packed16};
//! use statewalk::{IdaStar, Strategy};
//!
//! let board: Board = "8 6 7/2 5 4/3 _ 1".parse()?;
//! let partition = Partition::new(&board.goal("last")?, &[&[1, 2, 3, 4], &[5, 6, 7, 8]])?;
//! let puzzle = PatternTiles::<Packed16>::new(&board, Builder::new().build(&partition)?)?;
//! assert_eq!(IdaStar::new().solve(&puzzle)?.cost(), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod file;
mod partition;
mod pattern;
mod rules;
mod sweep;
mod view;

pub use builder::{Builder, Databases};
pub use partition::Partition;
pub use rules::{PatternPosition, PatternTiles};
pub use sweep::BuildError;
