//! Instruments for any problem: check it, explore it, compare strategies on it, and trace a search.

mod check;
mod explore;
mod run;

pub use check::{Check, Fault, Finding, check, check_reversible};
pub use explore::{Exploration, explore};
pub use run::{Limits, Number, Run, Status, Words};

#[cfg(feature = "cli")]
pub(crate) use check::{Backward, check_with};
