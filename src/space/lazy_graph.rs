//! A problem as a graph of numbered nodes, built as far as it is asked for.
//!
//! Work on it is compiled once for a type of cost, not for each problem.

use std::ops::Range;

use super::error::unless_failed;
use super::graph::{Graph, Vertex};
use crate::cost::{Arithmetic, is_valid};
use crate::problem::moves;
use crate::search::{Limiter, NodeId, Solution, SolutionOf, Tree};
use crate::{Budget, Cost, Problem, SearchError};

pub(super) struct Node<C> {
    /// `None` for a dead end.
    pub h: Option<C>,
    pub is_goal: bool,
    /// Its place in the order of expansion, under which its edges are stored.
    row: Option<Vertex>,
}

/// Node 0 stands for no state. Its edges are free, and lead to the starts.
pub(super) struct LazyGraph<C> {
    pub nodes: Vec<Node<C>>,
    pub rows: Graph<C>,
}

/// Makes the nodes and edges of a [`LazyGraph`].
pub(super) trait Source<C> {
    /// Appends a node's edges, and the nodes that they are the first to reach.
    fn expand(&mut self, node: Vertex, graph: &mut LazyGraph<C>) -> Result<(), SearchError>;
    fn bytes(&self) -> usize;
}

impl<C: Cost> LazyGraph<C> {
    pub fn new() -> Self {
        let root = Node { h: Some(C::ZERO), is_goal: false, row: None };
        Self { nodes: vec![root], rows: Graph::default() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + self.rows.bytes()
    }

    /// Each node is expanded once, however many searches pass through it.
    pub fn expand(&mut self, node: Vertex, source: &mut dyn Source<C>) -> Result<(), SearchError> {
        if self.nodes[node as usize].row.is_none() {
            source.expand(node, self)?;
            self.nodes[node as usize].row = Some(self.rows.len() as Vertex);
            self.rows.end_vertex();
        }
        Ok(())
    }

    pub fn edges_of(&self, node: Vertex) -> Range<usize> {
        self.nodes[node as usize].row.map_or(0..0, |row| self.rows.edges_of(row))
    }

    /// Raises each estimate to the cheapest way, through the graph so far, to a node that is not
    /// expanded plus that node's estimate (as in Koenig and Sun 2009). That keeps it admissible.
    pub fn learn(&mut self, clock: &mut Limiter) {
        let mut graph = Graph::default();
        for node in &self.nodes {
            match node.row {
                Some(row) => self.rows.leaving(row).for_each(|(to, cost)| graph.add_edge(to, cost)),
                // No move leads to node 0, so here it can stand for the goals.
                None => node.h.into_iter().for_each(|h| graph.add_edge(0, h)),
            }
            graph.end_vertex();
        }
        if let (distances, None) = graph.reversed(graph.len()).distances_from(vec![0], clock) {
            for (node, distance) in self.nodes.iter_mut().zip(distances) {
                node.h = node.h.zip(distance).map(|(h, distance)| h.greater(distance));
            }
        }
    }
}

pub(super) struct States<'a, P: Problem> {
    pub problem: &'a P,
    /// Node `n + 1` of the graph is node `n` here.
    tree: Tree<P>,
    /// The calls of the heuristic.
    pub evaluated: u64,
    /// Once it has stopped, so will the search, and the last expansion's estimates are not worth making.
    clock: Limiter,
}

impl<P: Problem> Source<P::Cost> for States<'_, P> {
    fn expand(&mut self, node: Vertex, graph: &mut LazyGraph<P::Cost>) -> Result<(), SearchError> {
        let problem = self.problem;
        if node == 0 {
            for start in problem.starts() {
                if problem.why_unsolvable(&start).is_none()
                    && self.tree.node_for(problem, &start).is_none()
                {
                    self.add_edge(start, P::Cost::ZERO, graph)?;
                }
            }
        } else {
            for (_, next, cost) in moves(problem, self.state(node)) {
                self.add_edge(next, cost, graph)?;
            }
        }
        unless_failed(problem)
    }

    fn bytes(&self) -> usize {
        self.tree.bytes()
    }
}

impl<'a, P: Problem> States<'a, P> {
    pub fn new(problem: &'a P, budget: &Budget) -> Self {
        Self { problem, tree: Tree::default(), evaluated: 0, clock: Limiter::new(budget).clock() }
    }

    fn state(&self, node: Vertex) -> &P::State {
        &self.tree[NodeId(node - 1)].state
    }

    #[inline(never)]
    fn add_edge(
        &mut self,
        to: P::State,
        cost: P::Cost,
        graph: &mut LazyGraph<P::Cost>,
    ) -> Result<(), SearchError> {
        if !is_valid(cost) {
            return Err(SearchError::InvalidCost);
        }
        let (node, is_new) = self.tree.intern(self.problem, to, None, NodeId::NONE);
        if is_new {
            let state = &self.tree[node].state;
            let is_informed = !self.problem.shape().can_overestimate && self.clock.tick().is_ok();
            self.evaluated += u64::from(is_informed);
            let h = if is_informed { self.problem.heuristic(state) } else { Some(P::Cost::ZERO) };
            if h.is_some_and(|h| !is_valid(h)) {
                return Err(SearchError::InvalidHeuristic);
            }
            graph.nodes.push(Node { h, is_goal: self.problem.is_goal(state), row: None });
        }
        graph.rows.add_edge(node.0 + 1, cost);
        Ok(())
    }

    /// The concrete path along these edges from node 0. A symmetric state may list its moves in
    /// another order, so each edge is told by its target, its cost, and how many like it come first.
    pub fn replay(
        &self,
        graph: &LazyGraph<P::Cost>,
        path: &[usize],
    ) -> Result<SolutionOf<P>, SearchError> {
        let (problem, rows) = (self.problem, &graph.rows);
        let mut solution = Solution::with_capacity(path.len(), P::Cost::ZERO);
        solution.push(self.state(rows.targets[path[0]]), None);
        for (&before, &edge) in path.iter().zip(&path[1..]) {
            let (to, cost) = rows.edge(edge);
            let up_to_it = graph.edges_of(rows.targets[before]).start..=edge;
            let alike = up_to_it.filter(|&other| rows.edge(other) == (to, cost)).count();
            let code = problem.borrow_code(self.state(to));
            let moves = moves(problem, solution.end());
            let like_it =
                moves.iter().filter(|it| it.2 == cost && problem.borrow_code(&it.1) == code);
            let (action, next, _) = like_it.take(alike).last().ok_or(
                SearchError::BrokenContract("states with one code have different successors"),
            )?;
            solution.cost = solution.cost.saturating_sum(cost);
            solution.push(next, Some(action));
        }
        Ok(solution)
    }
}
