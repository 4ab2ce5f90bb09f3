//! N-Queens: put `n` queens on an `n` × `n` board so that none attacks another.

mod board;
mod local;
mod placement;
pub mod plain;
mod plugin;
mod rules;
mod text;
mod tuned;

pub use local::{LocalQueens, Shift};
pub use placement::Placement;
pub use plugin::QueensPlugin;
pub use rules::{Masks, Queens};
pub use tuned::{Kernel, TunedCounter};
