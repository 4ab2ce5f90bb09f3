//! Constraint models: state the variables and the constraints, and leave the search to the library.
//!
//! ```
//! use statewalk::constraint::{self, Count};
//! use statewalk::model::Model;
//!
//! let mut model = Model::new();
//! let [x, y, z] = model.variables(["x", "y", "z"], 1..=9)?;
//! model.all_different([x, y, z])?;
//! model.require((x + y).equals(2 * z))?;
//! model.require((x - y).abs().at_least(8))?;
//!
//! let solution = constraint::first(&model).unwrap().state;
//! assert_eq!([solution[x], solution[y], solution[z]], [1, 9, 5]);
//! assert_eq!(Count::new().solutions_of(&model)?.solutions, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Model`] is a [`ConstraintProblem`](crate::ConstraintProblem) and a
//! [`LocalProblem`](crate::constraint::local::LocalProblem), so all of [`constraint`](crate::constraint)
//! works on it. [`Improvements`] optimises one.

mod agenda;
mod bits;
mod branching;
mod domains;
mod error;
mod expression;
mod learning;
mod linearise;
mod local;
mod network;
mod optimise;
mod propagation;
mod propagators;
mod sequences;
mod settings;
mod statement;
mod sum;
mod text;

pub use domains::{Conflict, Domains};
pub use error::ModelError;
pub use expression::{Expression, Relation, Variable};
pub use local::Candidate;
pub use optimise::{Improvements, Optimum};
pub use propagation::Decision;
pub use propagators::Propagator;
pub use settings::{Order, Propagation};
pub use statement::Model;
