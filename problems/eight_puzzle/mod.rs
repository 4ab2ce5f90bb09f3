//! The 8-puzzle, on a packed decimal code.
//!
//! The **code** is the eight tiles in reading order, skipping the blank, then the blank's position
//! from 1 to 9: `2 3 1/5 _ 8/4 6 7` is 231584675. The **key** is `eval × 10⁹ + code`, where eval is
//! the heuristic, so sorting keys sorts by eval. A state is its key.

mod plugin;
mod rules;
mod text;

pub use plugin::EightPuzzlePlugin;
pub use rules::{EightPuzzle, Heuristic};
