//! A problem with its types erased, so that only this module is compiled for each problem.

mod abilities;
mod choice;
mod choices;
mod draw;
mod explore;
mod local;
mod own;
mod paths;
mod plan;
mod resumable;
mod rewards;
mod row;
mod typed;

pub use abilities::PathAbilities;
pub use explore::Listing;
pub use local::ShowLocal;
pub use paths::PathCount;
pub use resumable::{Resumable, ShownEvent};
pub use typed::{Job, Setup};

pub(crate) use choice::{Choice, LocalKind};
pub(super) use {
    choices::{backtrack, unsolved},
    explore::ExploreRequest,
    local::search_locally,
    own::OwnListing,
    plan::{Aim, Plan, Tables},
    typed::{Kind, Runnable},
};
