//! Questions about a whole space: the distance to every state, all cheapest paths, and the k best.

mod all_cheapest;
mod cheapest_paths;
mod detour;
mod distances;
mod explicit;
mod loopless_paths;
mod path_graph;
mod survey;
mod yen;

pub use all_cheapest::AllCheapest;
pub use cheapest_paths::{CheapestPaths, PathsError};
pub use distances::{Distances, Tabulation};
pub use loopless_paths::LooplessPaths;

pub(crate) use distances::Threads;
pub(crate) use distances::{Layers, Rooted, Walk};
