//! The command, as a kit for any puzzle.
//!
//! [`Puzzle`] turns one problem into a whole command in a few lines. A puzzle with options of its
//! own, or files that hold more than an instance a line, implements [`Plugin`], as the bundled ones
//! do. [`Kit`] gathers several into one command. The work itself is done in [`job`](crate::job).

mod commands;
mod grammar;
mod invocation;
mod kit;
mod output;
mod signals;
mod verdict;

pub use invocation::Machine;
pub use kit::Kit;

pub use crate::job::{About, ConstraintAbilities, CountRequest, GenerateRequest, Guided, Input};
pub use crate::job::{Instance, Instances, Job, Method, PathAbilities, Plugin, Puzzle};
pub use crate::job::{Request, Setup, ShowLocal};
