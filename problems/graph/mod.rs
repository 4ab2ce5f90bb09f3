//! Routes in an explicit graph, read from CSV or DIMACS files or built in code.
//!
//! An [`EdgeList`] is what was read. A [`Graph`] packs it for search, with whole or fractional
//! costs. A [`Route`] is one query on it.
//!
//! ```
//! use std::sync::Arc;
//! use statewalk::problems::graph::{EdgeList, Graph, Route};
//! use statewalk::{Strategy, UniformCost};
//!
//! let mut edges = EdgeList::new();
//! for (from, to, cost) in [("S", "A", "1"), ("A", "G", "2"), ("S", "G", "4")] {
//!     edges.add(from, to, cost.parse()?, None)?;
//! }
//! let graph = Arc::new(Graph::<u64>::new(edges)?);
//! let route = Route::new(graph.clone(), &[graph.node("S")?], &[graph.node("G")?])?;
//! assert_eq!(UniformCost::new().solve(&route)?.cost(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod edges;
mod names;
mod plugin;
mod rules;
mod store;
mod text;

pub use edges::{Amount, EdgeList};
pub use plugin::GraphPlugin;
pub use rules::Route;
pub use store::{Graph, Weight};
