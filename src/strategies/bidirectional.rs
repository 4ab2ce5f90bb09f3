//! Bidirectional uniform-cost search.
//!
//! The first meeting of the two sides need not be the best. The search stops only when the least
//! `g` of the two frontiers sum to at least the best meeting, since any other path must pass
//! through both.

use crate::cost::Arithmetic;
use crate::problem::Backward;
use crate::search::{
    Algorithm, Begun, Child, Driver, EventIds, Halt, NodeId, OpenList, OtherSide, SendBegun, Tree,
};
use crate::{Cost, Guarantees, Problem, Promise, Reversible, SearchError, SendStrategy, Strategy};

/// Bidirectional search (Pohl 1971) runs uniform cost from the starts and from the goals.
///
/// It needs a [`Reversible`] problem. It is complete, and optimal if the heuristic is admissible:
/// the heuristic only prunes the forward side. It keeps every state that it sees, often about the
/// square root of what one side would. Choose it when there is no good heuristic.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Bidirectional;

impl Bidirectional {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        choice: "it has the least g on the side with the smaller frontier",
        ..Guarantees::NONE
    };

    /// Bidirectional search.
    pub fn new() -> Self {
        Self
    }
}

strategy!(Bidirectional, for Reversible, |self, _|
    name: "bidirectional",
    begin: TwoSides::new(Backward::<P>::new())
);

/// Bidirectional search for a problem whose type does not say that it is reversible.
impl<P: Problem> Strategy<P> for Backward<P> {
    fn name(&self) -> String {
        "bidirectional".to_owned()
    }

    fn guarantees(&self) -> Guarantees {
        Bidirectional::GUARANTEES
    }

    fn begin<'a>(&self, _: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::new(TwoSides::new(*self)).unverified())
    }
}

impl<P: Problem<State: Send, Code: Send, Action: Send>> SendStrategy<P> for Backward<P> {
    fn begin_sendable<'a>(&self, _: &P) -> Result<SendBegun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::sendable(TwoSides::new(*self)).unverified())
    }
}

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// Between steps, the driver is on the forward side.
pub(crate) struct TwoSides<P: Problem> {
    open: [OpenList<P::Cost>; 2],
    other: OtherSide<P>,
    proved: P::Cost,
}

impl<P: Problem> Algorithm<P> for TwoSides<P> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some((forward_g, forward)) = next(&mut self.open[FORWARD], driver.tree())
            && let Some((backward_g, backward)) = next(&mut self.open[BACKWARD], &self.other.0)
        {
            self.proved = forward_g.saturating_sum(backward_g);
            if !driver.could_improve(self.proved) {
                break;
            }
            if driver.prunes(forward) {
                self.open[FORWARD].remove();
            } else if self.smaller_side() == FORWARD {
                self.expand(FORWARD, forward, driver)?;
            } else {
                self.other.turn(driver);
                let expansion = self.expand(BACKWARD, backward, driver);
                self.other.turn(driver);
                expansion?;
            }
        }
        self.other.finish(driver)
    }

    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if self.other.0.len() == 0 {
            // Meetings are found in the tables, so even a tree needs them.
            driver.index_every_state();
            self.other.turn(driver);
            let mut goals = (self.other.1.goals)(driver.problem()).into_iter();
            let added = goals.try_for_each(|goal| self.add(BACKWARD, driver.root(goal), driver));
            self.other.turn(driver);
            added?;
        }
        self.add(FORWARD, start, driver)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    fn frontier_ids(&self, most: usize, forward_ids: EventIds<'_>) -> Vec<u64> {
        let mut sides = [
            forward_ids(self.open[FORWARD].first(most)),
            self.other.0.event_ids_of(self.open[BACKWARD].first(most)),
        ];
        sides.swap(0, self.smaller_side());
        let mut ids = sides.concat();
        ids.truncate(most);
        ids
    }
}

/// The next node of one side, with its `g`.
fn next<P: Problem>(open: &mut OpenList<P::Cost>, tree: &Tree<P>) -> Option<(P::Cost, NodeId)> {
    loop {
        match open.peek() {
            Some((_, node)) if tree.is_superseded(node) => open.remove(),
            next => return next,
        };
    }
}

impl<P: Problem> TwoSides<P> {
    pub fn new(backward: Backward<P>) -> Self {
        let (open, other) = Default::default();
        Self { open, other: OtherSide(other, backward), proved: P::Cost::ZERO }
    }

    fn smaller_side(&self) -> usize {
        if self.open[FORWARD].len() <= self.open[BACKWARD].len() { FORWARD } else { BACKWARD }
    }

    fn expand(
        &mut self,
        side: usize,
        node: NodeId,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        self.other.open(node, self.open[FORWARD].len() + self.open[BACKWARD].len(), driver)?;
        self.open[side].remove();
        // Only the forward side makes estimates, so only it pauses in the middle of an expansion.
        while let Some(child) =
            if side == FORWARD { driver.next_child_or_pause()? } else { driver.next_child()? }
        {
            self.add(side, child, driver)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn add(
        &mut self,
        side: usize,
        child: Child<P>,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        let Some(node) = driver.add_if_cheaper(child)? else { return Ok(()) };
        self.open[side].insert(driver.g(node), P::Cost::ZERO, node);
        self.other.meet(node, driver)
    }
}
