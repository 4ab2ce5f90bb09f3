//! Lazy search: take the node with the least `h`, and evaluate only its next child.

use super::one_by_one::{OneByOne, Order};
use crate::advice::Advisor;
use crate::{Guarantees, Problem, Promise};

/// Lazy greedy search (Richter and Helmert 2009) lets a node's children wait under their parent's estimate,
/// and evaluates each only when its turn comes. Once one is better, its siblings may never be evaluated.
///
/// It is complete in a finite space, and not optimal. A node is expanded again for each child that is
/// evaluated. Once it is [`advised`](Self::advised), preferred moves have a second queue, which gets the next
/// 2,000 turns whenever the estimate is lower than ever. Choose it when any solution will do, the heuristic
/// is slow and there are many moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lazy {
    pub(super) order: Order,
}

impl Lazy {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::IfFinite,
        choice: "it has the least h of the nodes that have a child, or a preferred one, left to try",
        ..Guarantees::NONE
    };

    /// Lazy search by `h` alone.
    pub const fn new() -> Self {
        Self { order: Order { weight: None, seeks_novelty: false } }
    }

    /// Sorts by `g + W × h`, for a weight of 1 or more. That finds cheaper solutions, and later.
    #[must_use]
    pub fn weight(self, weight: f64) -> Self {
        Self { order: Order { weight: Some(weight), ..self.order } }
    }
}

strategy!(Lazy, for Problem, |self, _|
    name: self.order.weight.map_or("lazy".to_owned(), |weight| format!("lazy:{weight}")),
    begin: OneByOne::new(self.order, Advisor::SILENT)?
);
