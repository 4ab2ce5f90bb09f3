//! Bidirectional uniform-cost search.
//!
//! The first meeting of the two sides need not be the best. The search stops only when the least
//! `g` of the two frontiers sum to at least the best meeting, since any other path must pass
//! through both.

use std::mem;

use crate::cost::{Arithmetic, Ordered};
use crate::search::{
    Algorithm, Child, Driver, EventIds, EventKind, Halt, Lookup, NodeId, NodeView, OpenList, Tree,
    Watch,
};
use crate::{Cost, Guarantees, Promise, Reversible, SearchError, SolutionOf};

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
    begin: TwoSides { forward: OpenList::new(), backward: OpenList::new(), backward_tree: None, proved: P::Cost::ZERO }
);

/// The other side's nodes for one state: more than one only under a depth bound.
type Meetings = smallvec::SmallVec<[NodeId; 2]>;

struct TwoSides<P: Reversible> {
    forward: OpenList<P::Cost>,
    backward: OpenList<P::Cost>,
    /// The driver holds the forward tree. `None` until the goals are planted.
    backward_tree: Option<Tree<P>>,
    proved: P::Cost,
}

/// The next node of one side, with its `g`.
fn next<P: Reversible>(open: &mut OpenList<P::Cost>, tree: &Tree<P>) -> Option<(P::Cost, NodeId)> {
    while open.peek().is_some_and(|(_, node)| tree.is_superseded(node)) {
        open.pop();
    }
    open.peek()
}

fn reach_forward<P: Reversible>(
    child: Child<P>,
    open: &mut OpenList<P::Cost>,
    backward: &Tree<P>,
    driver: &mut Driver<'_, P, impl Watch>,
) -> Result<(), Halt> {
    let Some(node) = driver.add(child, Lookup::Cheaper)? else { return Ok(()) };
    open.push(node.g, P::Cost::ZERO, node.id);
    let meetings: Meetings = backward.nodes_for(driver.problem(), driver.state(node.id)).collect();
    meetings.into_iter().try_for_each(|other| meet(node.id, other, backward, driver))
}

fn reach_backward<P: Reversible>(
    child: Child<P>,
    open: &mut OpenList<P::Cost>,
    tree: &mut Tree<P>,
    driver: &mut Driver<'_, P, impl Watch>,
) -> Result<(), Halt> {
    let (problem, g, depth) = (driver.problem(), child.g, tree.depth_below(child.parent));
    let sighting = tree.look_up(problem, &child.state, g, depth, true);
    if !driver.is_worth_keeping(sighting.known, child.view())
        || driver.cuts(child.view(), g, depth.unwrap_or(0))
    {
        return Ok(());
    }
    let node = tree.push(problem, child, depth, driver.is_watched());
    tree.index(node, sighting);
    open.push(g, P::Cost::ZERO, node);
    let meetings: Meetings = driver.ledger.tree.nodes_for(problem, &tree[node].state).collect();
    meetings.into_iter().try_for_each(|other| meet(other, node, tree, driver))
}

/// Records the path through two nodes for one state, if it is the best so far.
fn meet<P: Reversible>(
    forward: NodeId,
    backward: NodeId,
    tree: &Tree<P>,
    driver: &mut Driver<'_, P, impl Watch>,
) -> Result<(), Halt> {
    let cost = driver.extend(driver.g(forward), tree[backward].g)?;
    let depth = driver.ledger.tree.depth(forward).unwrap_or(0) + tree.depth(backward).unwrap_or(0);
    if let Some(bound) = driver.ledger.broken_bound(cost, depth) {
        driver.ledger.record_cut(cost, bound);
    } else if driver.ledger.could_improve(cost) {
        let was_backward = mem::replace(&mut driver.backward, false);
        driver.emit_stored(EventKind::Goal, forward);
        driver.backward = was_backward;
        driver.ledger.best = Some(join(forward, backward, tree, driver)?);
    }
    Ok(())
}

/// The backward side knows states but not actions, so its half is replayed forwards by matching codes.
fn join<P: Reversible>(
    forward: NodeId,
    backward: NodeId,
    tree: &Tree<P>,
    driver: &mut Driver<'_, P, impl Watch>,
) -> Result<SolutionOf<P>, Halt> {
    let problem = driver.problem();
    let mut path = driver.ledger.tree.path_to(forward);
    for next in tree.ancestry(backward).skip(1) {
        let wanted = problem.encode(&tree[next].state);
        let mut steps = Vec::new();
        problem.successors(path.end(), |action, state, cost| {
            if problem.encode(&state) == wanted {
                steps.push((action, state, cost));
            }
        });
        let Some((action, state, cost)) = steps.into_iter().min_by_key(|step| Ordered(step.2))
        else {
            return Err(
                driver.fail(SearchError::BrokenContract("a predecessor has no move to its state"))
            );
        };
        path.cost = driver.extend(path.cost, cost)?;
        path.actions.push(action);
        path.states.push(state);
    }
    Ok(path)
}

impl<P: Reversible> TwoSides<P> {
    /// Runs `work` on the backward tree, planting the goals first if it is new.
    fn with_backward_tree<W: Watch>(
        &mut self,
        driver: &mut Driver<'_, P, W>,
        work: impl FnOnce(&mut Self, &mut Tree<P>, &mut Driver<'_, P, W>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let is_new = self.backward_tree.is_none();
        let mut tree = self.backward_tree.take().unwrap_or_default();
        if is_new {
            // Meetings are found in the tables, so even a tree needs them.
            driver.ledger.shape.is_tree = false;
            tree.prepare(driver.ledger.tree.tracks_depth, driver.meter.memory / 2);
            driver.backward = true;
            for goal in driver.problem().goals() {
                reach_backward(driver.root(goal), &mut self.backward, &mut tree, driver)?;
            }
            driver.backward = false;
        }
        let result = work(self, &mut tree, driver);
        self.backward_tree = Some(tree);
        result
    }

    fn expand_backward(
        &mut self,
        id: NodeId,
        tree: &mut Tree<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        let (state, g, tag) = (tree[id].state.clone(), tree[id].g, tree.tag(id));
        let node = NodeView { state: &state, action: None, g, tag };
        driver.backward = true;
        driver.emit(EventKind::Expand, node);
        let mut result = Ok(());
        driver.problem().predecessors(&state, |earlier, step| {
            result = result.and_then(|()| {
                let child = driver.child((g, tag.id), id, None, earlier, step)?;
                reach_backward(child, &mut self.backward, tree, driver)
            });
        });
        driver.backward = false;
        result
    }

    fn search(
        &mut self,
        tree: &mut Tree<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        while let Some((forward_g, forward)) = next(&mut self.forward, &driver.ledger.tree)
            && let Some((backward_g, backward)) = next(&mut self.backward, tree)
        {
            self.proved = forward_g.saturating_sum(backward_g);
            if !driver.ledger.could_improve(self.proved) {
                break;
            }
            if !driver.ledger.could_improve(forward_g.saturating_sum(driver.h(forward))) {
                driver.emit_stored(EventKind::Prune, forward);
                self.forward.pop();
                continue;
            }
            let frontiers = self.forward.bytes() + self.backward.bytes();
            if tree.is_nearly_full(0) {
                let allowed =
                    driver.meter.memory.saturating_sub(driver.ledger.tree.bytes() + frontiers);
                tree.grow(0, allowed)?;
            }
            driver.permit(self.forward.len() + self.backward.len(), || frontiers + tree.bytes())?;
            if self.forward.len() <= self.backward.len() {
                self.forward.pop();
                driver.expand_with(forward, |driver, child| {
                    reach_forward(child, &mut self.forward, tree, driver)
                })?;
            } else {
                self.backward.pop();
                self.expand_backward(backward, tree, driver)?;
            }
        }
        driver.ledger.best.take().map_or(Ok(()), |best| Err(driver.finish(best, true)))
    }
}

impl<P: Reversible> Algorithm<P> for TwoSides<P> {
    fn start(
        &mut self,
        start: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        self.with_backward_tree(driver, |sides, tree, driver| {
            reach_forward(start, &mut sides.forward, tree, driver)
        })
    }

    fn resume(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        self.with_backward_tree(driver, Self::search)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    fn frontier_ids(&self, most: usize, forward_ids: EventIds<'_>) -> Vec<u64> {
        let forward = forward_ids(self.forward.first(most));
        let backward = self
            .backward_tree
            .as_ref()
            .map_or(Vec::new(), |tree| tree.event_ids_of(self.backward.first(most)));
        let sides = if self.forward.len() <= self.backward.len() {
            [forward, backward]
        } else {
            [backward, forward]
        };
        sides.into_iter().flatten().take(most).collect()
    }
}
