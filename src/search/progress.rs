//! What the driver remembers between runs.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::batch::Ahead;
use super::budget::EstimatePace;
use super::calls::{Guide, Successor};
use super::node::{Child, NodeId};
use super::report::{Caveat, SearchError, SolutionOf, Stage, Stats, StopReason};
use super::tree::Tree;
use crate::clock::Instant;
use crate::cost::Arithmetic;
use crate::{Cost, Problem, Shape};

pub(crate) struct Progress<P: Problem> {
    pub stats: Stats,
    pub tree: Tree<P>,
    pub ahead: Ahead<P>,
    pub forgets_expanded: bool,
    pub shape: Shape,
    /// Whether estimates may prune and bound.
    pub informed: bool,
    /// Whether an uninformed search makes no estimates, and so knows no closest state.
    pub skips_heuristic: bool,
    pub guide: Option<Arc<dyn Guide<P>>>,
    pub stages: Vec<Stage>,
    pub max_depth: u32,
    pub max_cost: P::Cost,
    /// Starts that the algorithm has not been given yet, the last first.
    pub starts: Vec<P::State>,
    pub starts_given: u64,
    /// The starts and successors that an algorithm has stored, evaluated or pruned.
    pub children_back: u64,
    pub least_start_h: Option<P::Cost>,
    /// The node being expanded, with its `g` and its event id.
    pub parent: (NodeId, P::Cost, u64),
    /// Its successors that have not been taken yet.
    pub successors: VecDeque<Successor<P>>,
    /// Its children that a pause has kept from [`Algorithm::start`](super::Algorithm::start).
    pub postponed: Vec<Child<P>>,
    /// Whether a pause has left successors that must go there too.
    pub is_expansion_paused: bool,
    pub frontier_entry_bytes: usize,
    pub pace: EstimatePace,
    /// The greatest `f` taken so far, in a search that takes nodes in order of `f`.
    pub layer: Option<P::Cost>,
    /// The least `f` of any node that might lead to a goal and will never be searched, and the
    /// reason for the first such cut.
    pub cut: Option<(P::Cost, StopReason)>,
    /// Whether a path was left out because its cost does not fit the cost type.
    pub has_overflowed: bool,
    pub best: Option<SolutionOf<P>>,
    pub solutions: u64,
    pub improvements: Vec<(Duration, P::Cost)>,
    pub run_began: Option<Instant>,
    /// No solution is cheaper than this, by an earlier pass.
    pub proved: P::Cost,
    /// Why the heuristic proves nothing.
    pub caveat: Option<Caveat>,
    pub closest_h: P::Cost,
    /// The path to the least `h`, for algorithms that do not keep their nodes in the tree.
    pub closest: Option<SolutionOf<P>>,
    pub error: Option<SearchError>,
    pub last_id: u64,
    /// The amount of work at which the tree is next grown and weighed.
    pub next_weighing: u64,
}

impl<P: Problem> Default for Progress<P> {
    fn default() -> Self {
        Self {
            stats: Stats::default(),
            tree: Tree::default(),
            ahead: Ahead::default(),
            forgets_expanded: false,
            shape: Shape::new(),
            informed: false,
            skips_heuristic: false,
            guide: None,
            stages: Vec::new(),
            max_depth: u32::MAX,
            max_cost: P::Cost::GREATEST,
            starts: Vec::new(),
            starts_given: 0,
            children_back: 0,
            least_start_h: None,
            parent: (NodeId::NONE, P::Cost::ZERO, 0),
            successors: VecDeque::new(),
            postponed: Vec::new(),
            is_expansion_paused: false,
            frontier_entry_bytes: 0,
            pace: EstimatePace::UNKNOWN,
            layer: None,
            cut: None,
            has_overflowed: false,
            best: None,
            solutions: 0,
            improvements: Vec::new(),
            run_began: None,
            proved: P::Cost::ZERO,
            caveat: None,
            closest_h: P::Cost::GREATEST,
            closest: None,
            error: None,
            last_id: 0,
            next_weighing: 0,
        }
    }
}

impl<P: Problem> Progress<P> {
    /// Sets aside the starts that are not known to be hopeless. If there is none, it says why.
    pub fn set_starts_aside(&mut self, problem: &P) -> Option<String> {
        self.tree.tracks_depth = self.max_depth < u32::MAX;
        self.tree.keeps_estimates = self.informed;
        let mut hopeless = Some("there is no start".to_owned());
        for start in problem.starts().into_iter().rev() {
            match problem.why_unsolvable(&start) {
                Some(reason) => hopeless = Some(reason),
                None => self.starts.push(start),
            }
        }
        hopeless.filter(|_| self.starts.is_empty())
    }

    #[inline]
    pub fn has_cost_bound(&self) -> bool {
        self.max_cost < P::Cost::GREATEST
    }

    /// The bound that a node is past, if any.
    #[inline]
    pub fn broken_bound(&self, f: P::Cost, depth: u32) -> Option<StopReason> {
        if self.max_cost.is_cheaper_than(f) {
            Some(StopReason::CostBound)
        } else {
            (depth > self.max_depth).then_some(StopReason::DepthBound)
        }
    }

    pub fn record_cut(&mut self, f: P::Cost, reason: StopReason) {
        let (least, _) = self.cut.get_or_insert((f, reason));
        *least = least.lesser(f);
    }

    /// Keeps a solution. An admissible heuristic never puts `g + h` above the cost of a path to a
    /// goal, so a `greatest_f` on the way that is above it proves the heuristic wrong.
    pub fn record_solution(&mut self, solution: SolutionOf<P>, greatest_f: P::Cost) {
        if self.informed && solution.cost.is_clearly_below(greatest_f) {
            self.caveat = Some(Caveat::Overestimates);
        }
        self.best = Some(solution);
        self.solutions += 1;
    }

    /// Notes the time of a solution that is cheaper than all before it.
    pub fn note_improvement(&mut self, cost: P::Cost) {
        if self.improvements.last().is_none_or(|last| cost.is_cheaper_than(last.1)) {
            let in_this_run = self.run_began.map_or(Duration::ZERO, |began| began.elapsed());
            self.improvements.push((self.stats.elapsed + in_this_run, cost));
        }
    }

    /// Lets the tree prune by the problem's dominance. That says nothing of how many steps a path has, so it
    /// cannot be used where depth matters. It needs every node looked up.
    pub fn use_dominance(&mut self) {
        self.tree.uses_dominance = !self.tree.tracks_depth;
        if self.tree.uses_dominance {
            self.tree.fronts.is_layered = self.shape.is_layered;
            (self.shape.is_tree, self.shape.has_rare_duplicates) = (false, false);
        }
    }

    /// A problem that has failed may have said anything, so not even its paths are kept.
    pub fn withdraw_everything(&mut self) {
        (self.best, self.closest, self.tree.closest) = (None, None, NodeId::NONE);
        self.improvements.clear();
        self.error = Some(SearchError::ProblemFailed);
    }

    /// Combines what the algorithm has proved of the nodes that it keeps with what was cut.
    pub fn lower_bound(&self, of_algorithm: Option<P::Cost>) -> P::Cost {
        if self.caveat.is_some() {
            return P::Cost::ZERO;
        }
        // Nothing is known of a start that still waits.
        if !self.starts.is_empty() {
            return self.proved;
        }
        let mut bound = of_algorithm.unwrap_or(P::Cost::ZERO);
        if let Some((least_cut, _)) = self.cut {
            bound = bound.lesser(least_cut);
        }
        if !self.postponed.is_empty() {
            bound = bound.lesser(self.parent.1);
        }
        bound = bound.greater(self.least_start_h.unwrap_or(P::Cost::ZERO)).greater(self.proved);
        self.best.as_ref().map_or(bound, |best| bound.lesser(best.cost))
    }
}
