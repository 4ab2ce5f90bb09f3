//! Weighted A*: take the node with the least `g + W × h`.

use super::astar::{AStarSearch, Variant};
use crate::cost::Arithmetic;
use crate::search::{Driver, Halt, NodeId, OpenList};
use crate::{Cost, Guarantees, Problem, Promise, SearchError};

/// Weighted A* (Pohl 1970) trusts the heuristic more than A* does, and expands far less.
///
/// It is complete. With an admissible heuristic, its solution costs at most the weight times the
/// cheapest. It keeps every state that it sees. Choose it when A* is too slow and near-optimal will do.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar {
    weight: f64,
}

impl WeightedAStar {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::WithinWeight,
        choice: "it has the least g + W × h on the frontier",
        ..Guarantees::NONE
    };

    /// Weighted A* with a weight of 1 or more.
    pub fn new(weight: f64) -> Self {
        Self { weight }
    }
}

strategy!(WeightedAStar, for Problem, |self, _|
    name: format!("weighted-astar:{}", self.weight),
    begin: AStarSearch::new(Weighted::new(self.weight, false)?)
);

pub(super) struct Weighted<C> {
    weight: f64,
    is_anytime: bool,
    /// The best lower bound so far.
    proved: C,
    /// Floats order integers exactly only below 2⁵³.
    is_exact: bool,
}

pub(super) fn check_weight(weight: f64) -> Result<f64, &'static str> {
    let is_valid = weight >= 1.0 && weight.is_finite();
    is_valid.then_some(weight).ok_or("the weight must be a number of 1 or more")
}

impl<C: Cost> Weighted<C> {
    pub fn new(weight: f64, is_anytime: bool) -> Result<Self, SearchError> {
        check_weight(weight).map_err(SearchError::Unsupported)?;
        Ok(Self { weight, is_anytime, proved: C::ZERO, is_exact: true })
    }
}

impl<P: Problem> Variant<P> for Weighted<P::Cost> {
    type Priority = f64;
    const REREADS_ESTIMATES: bool = true;
    const USES_DOMINANCE: bool = true;

    #[inline]
    fn weigh(&mut self, g: P::Cost, h: P::Cost) -> (f64, f64) {
        let (is_whole, g, h) = (g.is_whole(), g.to_f64(), self.weight * h.to_f64());
        self.is_exact &= !is_whole || g + h < (1_u64 << f64::MANTISSA_DIGITS) as f64;
        (g, h)
    }

    #[inline]
    fn prunes(&self, _: f64, node: NodeId, driver: &mut Driver<'_, P>) -> bool {
        self.is_anytime && driver.prunes(node)
    }

    /// Every waiting node has `g + h ≥ (g + W × h) / W`.
    #[inline]
    fn note_least_f(&mut self, f: f64, _: &mut Driver<'_, P>) {
        if f.is_finite() {
            let bound = f / self.weight * (1.0 - 4.0 * f64::EPSILON);
            let bound = if P::Cost::WHOLE { bound.ceil() } else { bound };
            self.proved = self.proved.greater(P::Cost::from_f64(bound));
        }
    }

    fn accept_goal(
        &mut self,
        goal: NodeId,
        open: &OpenList<f64>,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        if !self.is_anytime {
            return Err(driver.solved(goal, self.weight == 1.0 && self.is_exact));
        }
        // The exact least `g + h` takes a scan, which is worth it once for each solution.
        let least_f = open.keys().iter().map(|key| driver.f(key.id)).reduce(Arithmetic::lesser);
        self.proved = self.proved.greater(least_f.unwrap_or(self.proved));
        driver.improved(goal)
    }

    fn lower_bound(&self) -> P::Cost {
        self.proved
    }
}
