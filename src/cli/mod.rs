//! The command, as a kit for any puzzle.
//!
//! [`Puzzle`] turns one problem into a whole command in a few lines. A puzzle with options of its
//! own, or files that hold more than an instance a line, implements [`Plugin`], as the bundled ones
//! do. [`Kit`] gathers several into one command.

mod arguments;
mod choice;
mod compare;
mod console;
mod count;
mod destination;
mod draw;
mod generate;
mod inspect;
mod job;
mod kit;
mod list;
mod local;
mod merge;
mod output;
mod plugin;
mod provenance;
mod puzzle;
mod rows;
mod session;
mod solve;
mod trace;

pub use console::Progress;
pub use job::{Job, Setup};
pub use kit::Kit;
pub use local::ShowLocal;
pub use plugin::{About, GenerateRequest, Input, Instance, Instances, Method, Plugin, Request};
pub use puzzle::Puzzle;
