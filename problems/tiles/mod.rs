//! Sliding tiles on any rectangle from 2×2 to 16×16.

mod board;
#[cfg(feature = "cli")]
pub(super) mod command;
mod reader;

pub use board::{Board, Slide};
pub use reader::{NamedBoard, read_boards};
