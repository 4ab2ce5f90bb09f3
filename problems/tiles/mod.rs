//! Sliding tiles on any rectangle from 2×2 to 16×16.
//!
//! [`Tiles`] has the heuristics that need no tables, and [`pdb::PatternTiles`] uses pattern
//! databases. Both are generic over how a board is stored: choose the smallest [`Cells`] that fits.

mod board;
mod cells;
pub(super) mod command;
mod conflicts;
mod frame;
mod goals;
mod in_order;
mod notation;
pub mod pdb;
mod plugin;
mod reader;
mod rules;
mod stages;
mod text;

pub use board::{Board, Slide};
pub use cells::{Cells, Packed, Packed16, Packed25, Unpacked};
pub use plugin::TilesPlugin;
pub use reader::read_boards;
pub use rules::{Heuristic, Position, Tiles};
