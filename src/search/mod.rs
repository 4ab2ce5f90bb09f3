//! What all strategies share: the driver, budgets, reports, events, the node store and frontiers.

mod buckets;
mod budget;
mod calendar;
mod driver;
mod event;
mod graph_search;
mod hashed;
mod ledger;
mod open_list;
mod path_set;
mod report;
mod run;
mod sprint;
mod strategy;
mod table;
mod tree;

pub use budget::{Budget, CancelToken};
pub use driver::{Driver, Halt, Watch};
pub use event::{Event, EventKind, EventOf};
pub use graph_search::Child;
pub use report::{
    Found, Outcome, Report, ReportOf, SearchError, Solution, SolutionOf, Stats, StopReason,
};
pub use run::{Search, Workspace};
pub use strategy::{Algorithm, Begun, Guarantees, Promise, Strategy};
pub use tree::NodeId;

pub(crate) use budget::Meter;
pub(crate) use calendar::Key;
pub(crate) use driver::{Ending, Unwatched, follows};
pub(crate) use event::{NodeView, Tag};
pub(crate) use graph_search::{Added, Lookup};
pub(crate) use ledger::Ledger;
pub(crate) use open_list::OpenList;
pub(crate) use path_set::PathSet;
pub(crate) use strategy::EventIds;
pub(crate) use tree::{Known, Tree};

/// The `most` least items, in order, without sorting them all.
pub(crate) fn least<T: Ord>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut kept = std::collections::BinaryHeap::new();
    for item in items {
        if kept.len() < most {
            kept.push(item);
        } else if let Some(mut greatest) = kept.peek_mut().filter(|greatest| item < **greatest) {
            *greatest = item;
        }
    }
    kept.into_sorted_vec()
}
pub(crate) use run::with_driver;
