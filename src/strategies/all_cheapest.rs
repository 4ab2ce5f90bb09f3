//! Every cheapest path.
//!
//! First A* runs to the end of the last `f` layer, and notes each edge that ties with the best path
//! to its state. Those edges, followed back from the goals, mark the states on some cheapest path.
//! Then a depth-first walk lists the paths through marked states, one at a time.

use hashbrown::HashSet;

use super::Cycles;
use super::depth_first_loop::{DepthFirstLoop, Rule};
use super::stack::Entry;
use crate::cost::Arithmetic;
use crate::search::{Algorithm, Child, Driver, Halt, Lookup, NodeId, OpenList, Watch};
use crate::{Cost, Guarantees, Problem, Promise};

/// Lists every cheapest path that repeats no state, lazily, given an admissible heuristic.
///
/// It keeps the states that A* would with the worst tie-breaking, however many paths there are. A
/// path ends at its first goal.
///
/// ```
/// use statewalk::{AllCheapest, Budget, FnProblem, Search};
///
/// let moves = |&(x, y): &(u8, u8)| [('e', (x + 1, y), 1), ('s', (x, y + 1), 1)];
/// let blocks = FnProblem::new((0, 0), moves, |&corner| corner == (2, 2));
/// assert_eq!(Search::new(AllCheapest::new(), &blocks).solutions(&Budget::new()).count(), 6);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AllCheapest;

impl AllCheapest {
    const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        choice: "it may lie on a cheapest path",
        ..Guarantees::NONE
    };

    /// A search for every cheapest path. Take them from [`Search::solutions`](crate::Search::solutions).
    pub fn new() -> Self {
        Self
    }
}

strategy!(AllCheapest, for Problem, |self, _|
    name: "all-cheapest",
    begin: Survey { open: OpenList::new(), starts: Vec::new(), ties: Vec::new(), goals: Vec::new(), proved: P::Cost::ZERO, walk: None }
);

struct Survey<P: Problem> {
    open: OpenList<P::Cost>,
    starts: Vec<P::State>,
    /// `(to, from)` for each edge on a best path to `to`.
    ties: Vec<(NodeId, NodeId)>,
    goals: Vec<NodeId>,
    proved: P::Cost,
    walk: Option<DepthFirstLoop<P, Marked>>,
}

/// The first node that reached this node's state at this node's cost.
fn twin<P: Problem>(node: NodeId, driver: &Driver<'_, P, impl Watch>) -> NodeId {
    driver.ledger.tree.twin(driver.problem(), driver.state(node), driver.g(node)).unwrap_or(node)
}

impl<P: Problem> Survey<P> {
    fn reach(
        &mut self,
        child: Child<P>,
        from: Option<NodeId>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        let known_twin = driver.ledger.tree.twin(driver.problem(), &child.state, child.g);
        let added = driver.add(child, Lookup::Cheaper)?;
        if let Some(node) = added {
            self.open.push(node.g.saturating_sum(node.h), node.h, node.id);
        }
        self.ties.extend(known_twin.or(added.map(|node| node.id)).zip(from));
        Ok(())
    }

    fn survey(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        while let Some((f, node)) = self.open.peek() {
            if self.goals.first().is_some_and(|&goal| driver.g(goal).is_cheaper_than(f)) {
                break;
            }
            self.proved = self.proved.greater(f);
            if driver.is_superseded(node) {
                self.open.pop();
            } else if driver.is_goal(node) {
                self.goals.push(twin(node, driver));
                self.open.pop();
            } else {
                // Twice the ties, for the set of marked nodes that is made from them.
                driver.permit(self.open.len(), || {
                    self.open.bytes() + 2 * size_of_val(&self.ties[..])
                })?;
                self.open.pop();
                driver.close_node(node);
                // With free steps, a move that undoes one path's last may continue another's.
                let (state, from) = (driver.state(node).clone(), twin(node, driver));
                let view = crate::search::NodeView {
                    state: &state,
                    action: None,
                    g: driver.g(node),
                    tag: driver.ledger.tree.tag(node),
                };
                driver
                    .generate(view, node, |driver, child| self.reach(child, Some(from), driver))?;
            }
        }
        Ok(())
    }

    fn mark(&mut self) -> Marked {
        let mut ties = std::mem::take(&mut self.ties);
        ties.sort_unstable();
        let mut marked = HashSet::new();
        while let Some(node) = self.goals.pop() {
            if marked.insert(node) {
                let into_node = ties[ties.partition_point(|&(to, _)| to < node)..]
                    .iter()
                    .take_while(|&&(to, _)| to == node);
                self.goals.extend(into_node.map(|&(_, from)| from));
            }
        }
        Marked(marked)
    }
}

impl<P: Problem> Algorithm<P> for Survey<P> {
    fn start(
        &mut self,
        start: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        // The walk finds marked states through the table, so even a tree needs one.
        driver.ledger.shape.is_tree = false;
        if driver.ledger.tree.nodes_for(driver.problem(), &start.state).next().is_none() {
            self.starts.push(start.state.clone());
        }
        self.reach(start, None, driver)
    }

    fn resume(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        if self.walk.is_none() {
            self.survey(driver)?;
            let mut walk = DepthFirstLoop::new(self.mark(), Cycles::Path);
            for start in self.starts.drain(..) {
                walk.start(driver.root(start), driver)?;
            }
            self.walk = Some(walk);
        }
        self.walk.as_mut().map_or(Ok(()), |walk| walk.resume(driver))
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }
}

/// The nodes that lie on some cheapest path.
struct Marked(HashSet<NodeId>);

impl<P: Problem> Rule<P> for Marked {
    type Measure = u8;
    const INFORMED: bool = true;
    const GOES_ON: bool = true;

    fn is_optimal(&self) -> bool {
        true
    }

    fn wants(&self, node: &Entry<P>, driver: &Driver<'_, P, impl Watch>) -> bool {
        driver
            .ledger
            .tree
            .twin(driver.problem(), &node.state, node.g)
            .is_some_and(|twin| self.0.contains(&twin))
    }
}
