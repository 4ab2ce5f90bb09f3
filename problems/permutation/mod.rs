//! Twisty puzzles and their relatives, from a definition in the `.tws` format of ksolve and twsearch.
//!
//! ```
//! use statewalk::problems::permutation::{Definition, Metric, Permutation};
//! use statewalk::{Budget, IdaStar, Strategy, derived};
//!
//! let ring = "Set RING 6 1\nSolved\nEnd\n\
//!     Move Turn\nRING\n2 3 4 5 6 1\nEnd\nMove Swap\nRING\n2 1 3 4 5 6\nEnd";
//! let definition = Definition::read(ring, &[], Metric::Half)?;
//! let puzzle = Permutation::new(&definition, "Swap Turn Turn Swap Swap")?;
//! let databases = derived::Builder::new().build(&puzzle, &Budget::new())?;
//! assert_eq!(IdaStar::new().solve(&puzzle.guided_by(databases))?.cost(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod coordinates;
mod definition;
mod effect;
mod goals;
mod group;
mod invariants;
mod layout;
mod lines;
mod mapping;
mod notation;
mod plugin;
mod position;
mod reader;
mod rotations;
mod rules;
mod scrambles;
mod solvability;
mod symmetries;
mod text;
mod turns;

pub use definition::{Definition, Metric};
pub use plugin::PermutationPlugin;
pub use rules::{Permutation, Places};
