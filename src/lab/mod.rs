//! Instruments for any problem: check it, explore it, compare strategies on it, and trace a search.
//! And for any strategy: [`check_strategy`].

mod conformance;
mod explore;
#[cfg(feature = "reports")]
pub(crate) mod json;
mod limits;
mod number;
#[cfg(feature = "reports")]
pub(crate) mod page;
mod run;
mod summary;
mod trace;
mod trial;
pub(crate) mod wording;
mod words;

use crate::space::check;
pub use check::{Check, Fault, Finding, check, check_reversible};
pub use conformance::{Breach, check_strategy, check_strategy_on};
pub use explore::{Exploration, explore};
pub use limits::{CostBound, Limits};
pub use number::Number;
pub use run::{Run, Spread, Status};
pub use summary::{Disagreement, Means, Standing, Summary, branching_factor};
pub use trace::Trace;
pub use trial::Trial;
pub use words::Words;

pub(crate) use check::check_with;
pub(crate) use explore::layers;
#[cfg(feature = "kit")]
pub(crate) use summary::{Appendix, BY_FOLDER, Cell, Label, Notice};
