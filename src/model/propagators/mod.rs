//! One propagator for each kind of constraint.

mod circuit;
mod distance;
mod distinct;
mod element;
mod hall_sets;
mod linear;
mod regular;
mod tuples;

use std::sync::Arc;

pub(super) use circuit::circuit;
pub(super) use distance::Distance;
pub(super) use distinct::distinct;
pub(super) use element::element;
pub(super) use hall_sets::hall_sets;
pub(super) use linear::{compare_with_zero, keep_at_most};
pub(super) use regular::regular;
pub(super) use tuples::{predicate, table};

use super::domains::Change;
use super::{Conflict, Domains, Variable};

/// A constraint of your own, with its way to narrow domains.
///
/// ```
/// use statewalk::model::{Conflict, Domains, Model, Propagator, Variable};
///
/// /// At most one of the variables is zero.
/// struct OneZero(Vec<Variable>);
///
/// impl Propagator for OneZero {
///     fn variables(&self) -> Vec<Variable> {
///         self.0.clone()
///     }
///
///     fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict> {
///         let Some(&zero) = self.0.iter().find(|&&it| domains.get(it) == Ok(Some(0))) else {
///             return Ok(());
///         };
///         self.0.iter().filter(|&&it| it != zero).try_for_each(|&it| domains.remove(it, 0))
///     }
/// }
///
/// let mut model = Model::new();
/// let bits = model.array("bit", 5, 0..=1)?;
/// model.add_propagator(OneZero(bits))?;
/// assert_eq!(statewalk::constraint::Solutions::new(&model).count(), 6);
/// # Ok::<(), statewalk::model::ModelError>(())
/// ```
pub trait Propagator: Send + Sync {
    /// Every variable that it reads or narrows.
    fn variables(&self) -> Vec<Variable>;

    /// Removes values that are in no solution of this constraint. It may leave some, and it is
    /// called again after any change, its own included. But when each of its variables has one
    /// value, it must return [`Conflict`] exactly if they break the constraint.
    fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict>;
}

/// As [`Propagator::propagate`].
type Propagate = dyn Fn(&mut Domains) -> Result<(), Conflict> + Send + Sync;

/// A way to narrow domains, and what lets the agenda call it less often.
#[derive(Clone)]
pub(super) struct Constraint {
    /// Its variables, in order and each once.
    pub scope: Vec<Variable>,
    pub propagate: Arc<Propagate>,
    /// The least change to one of its variables that may let it narrow another.
    pub wakes_on: Change,
    /// Whether a second call in a row never narrows anything.
    pub is_idempotent: bool,
    /// Whether it only restates other constraints, for arc consistency to infer more.
    pub is_implied: bool,
}

impl Constraint {
    /// One that is called again after any change.
    pub fn new(mut scope: Vec<Variable>, propagate: Arc<Propagate>) -> Self {
        scope.sort_unstable();
        scope.dedup();
        Self { scope, propagate, wakes_on: Change::Values, is_idempotent: false, is_implied: false }
    }
}
