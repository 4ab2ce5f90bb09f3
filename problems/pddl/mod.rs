//! Planning tasks written in PDDL, with heuristics that are derived from them.
//!
//! A [`Task`] is what a domain and a problem say. Grounding it gives [`Strips`], a problem for any
//! strategy.
//!
//! ```
//! use statewalk::problems::pddl::{Heuristic, Strips, Task};
//! use statewalk::{AStar, Show, Strategy};
//!
//! let domain = "(define (domain lamps) (:predicates (lit ?lamp))
//!     (:action light :parameters (?lamp) :precondition (not (lit ?lamp)) :effect (lit ?lamp)))";
//! let problem = "(define (problem dusk) (:domain lamps) (:objects hall porch)
//!     (:init (lit hall)) (:goal (and (lit hall) (lit porch))))";
//! let task = Task::new(domain, problem)?;
//! let lamps = Strips::new(&task).expect("it is small").guided_by(Heuristic::Max);
//! let report = AStar::new().solve(&lamps)?;
//! assert_eq!(lamps.show_action(&report.solution().unwrap().actions[0]), "(light porch)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod derivation;
mod files;
mod ground;
mod heuristics;
mod layout;
mod lists;
mod operators;
mod plugin;
mod reader;
mod rules;
mod shortening;
mod state;
mod tables;
mod task;
mod text;
mod wording;

pub use heuristics::Heuristic;
pub use operators::Action;
pub use plugin::PddlPlugin;
pub use rules::Strips;
pub use state::State;
pub use task::Task;
