//! The command, as a kit for any puzzle.
//!
//! [`Puzzle`] turns one problem into a whole command in a few lines. A puzzle with options of its
//! own, or files that hold more than an instance a line, implements [`Plugin`], as the bundled ones
//! do. [`Kit`] gathers several into one command.

mod arguments;
mod batch;
mod check;
mod choice;
mod compare;
mod compare_methods;
mod configuration;
mod console;
mod count;
mod count_paths;
mod derived;
mod destination;
mod draw;
mod experiment;
mod explore;
mod generate;
mod grammar;
mod heuristics;
mod job;
mod kit;
mod list;
mod local;
mod manifest;
mod merge;
mod model;
mod output;
mod own;
mod pipe;
mod plugin;
mod provenance;
mod puzzle;
mod recipe;
mod report;
mod rows;
mod saved;
mod session;
mod signals;
mod solution_file;
mod solve;
mod solve_text;
mod solver;
mod sources;
mod space;
mod titles;
mod trace;
mod verdict;
mod walk;

pub use console::Progress;
pub use job::{Job, Setup};
pub use kit::Kit;
pub use local::ShowLocal;
pub use own::OwnStrategy;
pub use plugin::{About, GenerateRequest, Input, Instance, Instances, Method, Plugin, Request};
pub use puzzle::Puzzle;

pub use crate::wrappers::Guided;
