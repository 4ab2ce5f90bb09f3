//! Problems, heuristics and strategies by name: text in; rows, traces and messages out.
//!
//! The command is one front on this layer, and a binding or a web page can be another. It needs no
//! feature, and reaches the outside only through a [`Host`].
//!
//! | to | start at |
//! |---|---|
//! | offer a puzzle by name | [`Puzzle`], or [`Plugin`] for a file format of your own |
//! | run what is offered | [`Catalogue::open`], which gives a [`Session`] |
//!
//! ```
//! use statewalk::job::{Catalogue, Silent};
//! use statewalk::problems::eight_puzzle::EightPuzzlePlugin;
//!
//! let catalogue = Catalogue::new().with(EightPuzzlePlugin);
//! let session = catalogue.open("eight-puzzle", &Silent)?;
//! let board = session.read("231584675")?.remove(0)?;
//! let astar = session.configuration(&board, Some("astar"), Some("manhattan"))?;
//! assert_eq!(session.solve(&board, &astar)?.cost.unwrap().to_f64(), 22.0);
//! # Ok::<(), statewalk::job::Failure>(())
//! ```

mod catalogue;
mod erased;
mod failure;
mod host;
mod plugin;
mod puzzle;
mod session;

pub use catalogue::Catalogue;
pub use erased::{Job, Listing, PathAbilities, PathCount, Resumable, Setup, ShowLocal, ShownEvent};
pub use failure::Failure;
pub use host::{Host, Progress, Silent};
pub use plugin::{About, ConstraintAbilities, CountRequest, GenerateRequest, Input, Instance};
pub use plugin::{Instances, Method, Plugin, ProblemOption, Request};
pub use puzzle::Puzzle;
pub use session::{Configuration, Counted, Many, Session};

pub use crate::wrappers::Guided;

#[cfg(feature = "kit")]
pub(crate) use {
    erased::Choice, failure::refuse, host::file_name, plugin::Options, session::Files,
};
