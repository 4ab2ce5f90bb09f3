//! What all strategies share: the driver, budgets, reports, events, the node store and frontiers.

mod buckets;
mod budget;
mod calendar;
mod driver;
mod duplicates;
mod event;
mod graph_search;
mod growth;
mod hashed;
mod node;
mod open_list;
mod outside;
mod progress;
mod report;
mod run;
mod strategy;
mod table;
mod tree;

pub use budget::{Budget, CancelToken};
pub use calendar::Key;
pub use driver::{Driver, Halt};
pub use event::{Event, EventKind, EventOf};
pub use node::{Child, NodeId};
pub use open_list::OpenList;
pub use report::{
    Caveat, Found, Outcome, Report, ReportOf, SearchError, Solution, SolutionOf, Stats, StopReason,
};
pub use run::{Search, Workspace};
pub use strategy::{Algorithm, Begun, Guarantees, Promise, Strategy};

pub(crate) use budget::Limiter;
pub(crate) use driver::{Ending, collect, follows, with_driver};
pub(crate) use duplicates::{Known, Lookup};
pub(crate) use event::{NodeView, Tag};
pub(crate) use graph_search::{Added, Keep};
pub(crate) use open_list::least;
pub(crate) use progress::{Progress, Successor};
pub(crate) use strategy::EventIds;
pub(crate) use tree::Tree;
