//! N-Queens: put `n` queens on an `n` × `n` board so that none attacks another.

mod board;
mod local;
pub mod plain;
mod plugin;
mod rules;
mod text;
mod tuned;

pub use local::{LocalQueens, Placement, Shift};
pub use plugin::QueensPlugin;
pub use rules::{Masks, Queens};
pub use tuned::{Kernel, TunedCounter};
