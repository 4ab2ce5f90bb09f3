//! A problem with its types erased, so that only this module is compiled for each problem.

mod choice;
mod choices;
mod draw;
mod explore;
mod local;
mod own;
mod paths;
mod plan;
mod typed;

pub use explore::Listing;
pub use local::ShowLocal;
pub use paths::PathCount;
pub use typed::{Job, PathAbilities, Setup};

pub(crate) use choice::{Choice, LocalKind};
pub(super) use {
    choices::{backtrack, unsolved},
    explore::ExploreRequest,
    local::search_locally,
    own::OwnListing,
    plan::{Aim, Plan, Tables},
    typed::{Kind, OwnTerms, Runnable},
};
