//! Every cheapest path, one at a time: a depth-first walk that keeps to the graph of them.

use super::graph::Vertex;
use super::path_search::PathSearch;
use crate::search::{Algorithm, Child, Driver, Halt, PathNode};
use crate::strategies::{DepthFirstSearch, Rule, strategy};
use crate::{Cycles, Guarantees, Problem, Promise};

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
    begin: Listing { search: Some(PathSearch::new()), walk: None, proved: None }
);

struct Listing<P: Problem> {
    /// Until it ends, and the walk takes it over.
    search: Option<PathSearch<P>>,
    walk: Option<DepthFirstSearch<P, OnGraph<P>>>,
    proved: Option<P::Cost>,
}

impl<P: Problem> Algorithm<P> for Listing<P> {
    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        match (&mut self.search, &mut self.walk) {
            (Some(search), _) => search.start(start, driver),
            (_, walk) => walk.as_mut().map_or(Ok(()), |walk| walk.start(start, driver)),
        }
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        self.search.as_mut().map_or(Ok(()), |search| search.resume(driver))?;
        if let Some(mut search) = self.search.take() {
            self.proved = search.lower_bound();
            let mut starts = std::mem::take(&mut search.starts);
            starts.retain(|_| search.cost().is_some());
            let rule = OnGraph { search, path: Vec::new() };
            let walk = self.walk.insert(DepthFirstSearch::new(rule, Cycles::Path));
            for start in starts {
                walk.start(driver.root(start), driver)?;
            }
        }
        self.walk.as_mut().map_or(Ok(()), |walk| walk.resume(driver))
    }

    fn rereads_estimates(&self) -> bool {
        false
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.search.as_ref().map_or(self.proved, PathSearch::lower_bound)
    }
}

/// Takes only a node from which a cheapest path goes on without coming back to a state, so the
/// walk never wanders.
struct OnGraph<P: Problem> {
    search: PathSearch<P>,
    path: Vec<Vertex>,
}

impl<P: Problem> Rule<P> for OnGraph<P> {
    const GOES_ON: bool = true;

    fn wants(&mut self, node: &PathNode<P>, driver: &Driver<'_, P>) -> bool {
        self.path.truncate(node.depth as usize);
        let Some(vertex) = self.search.vertex(&node.state, node.g, driver) else { return false };
        let Some(steps) = self.search.graph.steps_avoiding(&self.path, vertex) else {
            return false;
        };
        self.path.push(vertex);
        node.depth.saturating_add(steps) <= driver.bounds().0
    }
}
