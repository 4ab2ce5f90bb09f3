//! What all strategies share: the driver, budgets, reports, events, the node store and frontiers.

mod ahead;
mod algorithm;
mod batch;
mod buckets;
mod budget;
mod calendar;
mod calls;
mod dominated;
mod driver;
mod duplicates;
mod event;
mod forgetting;
mod fronts;
mod growth;
mod guarantees;
mod hashed;
mod in_part;
mod lookup;
mod node;
mod nodes;
mod open_list;
mod overlap;
mod parents;
mod path_nodes;
mod portion;
mod prefetch;
mod progress;
mod report;
mod run;
#[cfg(feature = "threads")]
mod shares;
mod stages;
mod stored_nodes;
mod storing;
mod strategy;
mod table;
#[cfg(feature = "threads")]
mod team;
#[cfg(feature = "threads")]
pub(crate) mod threads;
mod tree;
mod two_sides;
mod workspace;

pub use algorithm::{Algorithm, Begun, SendBegun};
pub use budget::{Budget, CancelToken};
pub use calendar::Key;
pub use driver::{Driver, Halt};
pub use event::{Event, EventKind, EventOf};
pub use guarantees::{Guarantees, Promise};
pub use node::{Child, NodeId, PathNode};
pub use open_list::OpenList;
pub use prefetch::prefetch;
pub use report::{
    Caveat, Found, Outcome, Report, ReportOf, SearchError, Solution, SolutionOf, Stage, Stats,
    StopReason,
};
pub use run::{Search, SendSearch};
pub use strategy::{SendStrategy, Strategy};
#[cfg(feature = "threads")]
pub use team::OnThreads;
pub use workspace::Workspace;

pub(crate) use algorithm::EventIds;
pub(crate) use budget::Limiter;
pub(crate) use calls::{Guide, Successor, collect};
pub(crate) use driver::{Ending, with_driver};
pub(crate) use open_list::least;
pub(crate) use path_nodes::Expansion;
pub(crate) use progress::Progress;
#[cfg(feature = "threads")]
pub(crate) use shares::Share;
pub(crate) use tree::Tree;
pub(crate) use two_sides::OtherSide;
