//! What a puzzle tells the layer, and what the layer asks of it.

mod about;
mod constraint;
mod derived;
mod input;
mod instance;
mod model;
mod request;

pub use about::About;
pub use constraint::ConstraintAbilities;
pub use input::{GenerateRequest, Input, ProblemOption};
pub use instance::{CountRequest, Instance, Method};
pub use request::Request;

pub(crate) use input::Options;
pub(super) use input::Partners;
pub(super) use request::LatestTables;

use crate::InputError;

/// The instances in an input. A bad one does not stop the rest.
pub type Instances = Vec<Result<Instance, InputError>>;

/// A puzzle that is offered by name. [`Puzzle`](super::Puzzle) is one for simple cases.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a plug-in of the kit",
    note = "wrap the problem in `statewalk::cli::Puzzle::new(name, summary, parse)`, or implement `Plugin`"
)]
pub trait Plugin: Send + Sync {
    /// Its name, its help, its heuristics, its options and its abilities.
    fn about(&self) -> About;

    /// Reads a typed instance or a whole file. An error here refuses the whole input.
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError>;
}
