//! Instruments for any problem: check it, explore it, compare strategies on it, and trace a search.

mod check;
mod explore;
#[cfg(feature = "reports")]
mod page;
mod run;
mod summary;
mod trace;
pub(crate) mod wording;

pub use check::{Check, Fault, Finding, check, check_reversible};
pub use explore::{Exploration, explore};
pub use run::{Limits, Number, Run, Spread, Status, Words};
pub use summary::{Disagreement, Means, Standing, Summary, branching_factor};
pub use trace::Trace;

#[cfg(feature = "cli")]
pub(crate) use check::{Backward, check_with};
