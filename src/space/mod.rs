//! Questions about a whole space: the distance to every state, all cheapest paths, and the k best.

mod all_cheapest;
mod cheapest_paths;
pub(crate) mod check;
mod count;
mod distances;
mod error;
mod graph;
mod lazy_graph;
mod loopless_paths;
mod path_graph;
mod path_search;
mod spur_search;
mod yen;

pub use all_cheapest::AllCheapest;
pub use cheapest_paths::CheapestPaths;
pub use count::count_paths;
pub use distances::{Distances, Tabulation};
pub use error::PathsError;
pub use loopless_paths::LooplessPaths;

pub(crate) use distances::{Layers, Rooted, Threads, Walk};
pub(crate) use error::unless_failed;
pub(crate) use graph::{Graph, Vertex};
