//! Paths on a grid: Moving AI maps and scenarios, and text mazes.

mod goals;
mod legend;
mod lines;
mod map;
mod maze;
mod plugin;
mod reader;
mod rules;
mod scenarios;
mod text;

pub use legend::Legend;
pub use map::{Cell, Compass, Map};
pub use plugin::GridPlugin;
pub use rules::{Grid, Heuristic, Moves};
pub use scenarios::{Scenario, read_scenarios};
