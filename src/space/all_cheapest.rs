//! Every cheapest path, one at a time: a depth-first walk that keeps to the graph of them.

use super::path_graph::Vertex;
use super::survey::Survey;
use crate::search::{Algorithm, Child, Driver, Halt};
use crate::strategies::{DepthFirstSearch, Entry, Rule, strategy};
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
    begin: Listing { survey: Some(Survey::new()), walk: None, proved: None }
);

struct Listing<P: Problem> {
    /// Until it ends, and the walk takes it over.
    survey: Option<Survey<P>>,
    walk: Option<DepthFirstSearch<P, OnGraph<P>>>,
    proved: Option<P::Cost>,
}

impl<P: Problem> Algorithm<P> for Listing<P> {
    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        self.survey.as_mut().map_or(Ok(()), |survey| survey.start(start, driver))
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        self.survey.as_mut().map_or(Ok(()), |survey| survey.resume(driver))?;
        if let Some(mut survey) = self.survey.take() {
            self.proved = survey.lower_bound();
            let starts = if survey.cost().is_some() {
                std::mem::take(&mut survey.starts)
            } else {
                Vec::new()
            };
            let walk = self
                .walk
                .insert(DepthFirstSearch::new(OnGraph { survey, path: Vec::new() }, Cycles::Path));
            driver.progress.starts = starts;
            driver.progress.starts.reverse();
            while let Some(start) = driver.progress.starts.pop() {
                walk.start(driver.root(start), driver)?;
            }
        }
        self.walk.as_mut().map_or(Ok(()), |walk| walk.resume(driver))
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.survey.as_ref().map_or(self.proved, Survey::lower_bound)
    }
}

/// Takes only a node from which a cheapest path goes on without coming back to a state, so the
/// walk never wanders.
struct OnGraph<P: Problem> {
    survey: Survey<P>,
    path: Vec<Vertex>,
}

impl<P: Problem> Rule<P> for OnGraph<P> {
    const GOES_ON: bool = true;

    fn wants(&mut self, node: &Entry<P>, driver: &Driver<'_, P>) -> bool {
        self.path.truncate(node.depth as usize);
        let Some(vertex) = self.survey.vertex(&node.state, node.g, driver) else { return false };
        let Some(steps) = self.survey.graph.steps_avoiding(&self.path, vertex) else {
            return false;
        };
        self.path.push(vertex);
        node.depth.saturating_add(steps) <= driver.progress.max_depth
    }
}
