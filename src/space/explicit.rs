//! A problem as a graph of numbered nodes, built as far as it is asked for.
//!
//! Work on it is compiled once in the library, not for each problem. A cost is held as its rank.

use std::ops::Range;

use super::distances::{Rooted, Settled};
use crate::cost::{Arithmetic, is_valid};
use crate::problem::{moves, moves_into};
use crate::search::{Limiter, NodeId, Solution, SolutionOf, Tree};
use crate::{Budget, Cost, FnProblem, Problem, SearchError};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub to: u32,
    pub cost: u128,
}

pub(super) struct Node {
    /// `None` for a dead end.
    pub h: Option<u128>,
    pub is_goal: bool,
    /// `None` until it is expanded.
    edges: Option<Range<usize>>,
    /// Whether the search at hand must keep away from it.
    pub is_avoided: bool,
}

/// Node 0 stands for no state. Its edges are free, and lead to the starts.
pub(super) struct Explicit {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

impl Explicit {
    pub fn new() -> Self {
        Self {
            nodes: vec![Node { h: Some(0), is_goal: false, edges: None, is_avoided: false }],
            edges: Vec::new(),
        }
    }

    /// With room for both lists to double, which they do unasked.
    pub fn bytes(&self) -> usize {
        2 * (size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]))
    }

    /// Each node is expanded once, however many searches pass through it.
    pub fn edges_of(
        &mut self,
        node: u32,
        source: &mut dyn Source,
    ) -> Result<Range<usize>, SearchError> {
        if let Some(edges) = &self.nodes[node as usize].edges {
            return Ok(edges.clone());
        }
        let first = self.edges.len();
        source.expand(node, self)?;
        Ok(self.nodes[node as usize].edges.insert(first..self.edges.len()).clone())
    }

    /// Raises each estimate to the cheapest way, through the graph so far, to a node that is not
    /// expanded plus that node's estimate (as in Koenig and Sun 2009). That keeps it admissible.
    pub fn learn<C: Cost>(&mut self, limiter: Limiter) {
        let mut into = vec![Vec::new(); self.nodes.len()];
        for (from, node) in (0..).zip(&self.nodes).skip(1) {
            match node.edges.clone() {
                Some(edges) => self.edges[edges].iter().for_each(|edge| {
                    into[edge.to as usize].push(((), from, C::from_rank(edge.cost)))
                }),
                None => into[0].extend(node.h.map(|h| ((), from, C::from_rank(h)))),
            }
        }
        let earlier = |&node: &u32| into[node as usize].iter().copied();
        let space = Rooted::at_starts(FnProblem::new(0, earlier, |_| false));
        // Estimates that stay as they are only slow the search.
        let Ok(table) = Settled::build(&space, limiter, &mut |_| {}) else { return };
        for (index, node) in (0..).zip(&mut self.nodes).skip(1) {
            node.h = match table.get(&space, &index) {
                Some(distance) => node.h.map(|h| h.max(distance.rank())),
                None => node.h.filter(|_| table.stop_reason.is_some()),
            };
        }
    }

    /// The edges of a path from node 0, each with the number of like ones that its node has before it.
    pub fn describe(&self, path: &[usize]) -> Vec<(Edge, usize)> {
        let mut from = 0;
        let describe = |&index: &usize| {
            let (edge, first) =
                (self.edges[index], self.nodes[from].edges.as_ref().map_or(0, |all| all.start));
            from = edge.to as usize;
            (edge, self.edges[first..index].iter().filter(|&&other| other == edge).count())
        };
        path.iter().map(describe).collect()
    }
}

/// Makes the nodes and edges of an [`Explicit`] graph.
pub(super) trait Source {
    /// Appends a node's edges, and the nodes that they are the first to reach.
    fn expand(&mut self, node: u32, graph: &mut Explicit) -> Result<(), SearchError>;
    fn bytes(&self) -> usize;
}

pub(super) struct States<'a, P: Problem> {
    problem: &'a P,
    /// Node `n + 1` of the graph is node `n` here.
    tree: Tree<P>,
    /// The calls of the heuristic.
    pub evaluated: u64,
    /// Once it has stopped, so will the search, and the last expansion's estimates are not worth making.
    clock: Limiter,
}

impl<P: Problem> Source for States<'_, P> {
    fn expand(&mut self, node: u32, graph: &mut Explicit) -> Result<(), SearchError> {
        let Some(node) = node.checked_sub(1) else {
            for start in self.problem.starts() {
                if self.problem.why_unsolvable(&start).is_none()
                    && self.tree.node_for(self.problem, &start).is_none()
                {
                    let to = self.intern(start, graph)?;
                    graph.edges.push(Edge { to, cost: 0 });
                }
            }
            return Ok(());
        };
        for (_, next, cost) in moves(self.problem, &self.tree[NodeId(node)].state) {
            if !is_valid(cost) {
                return Err(SearchError::InvalidCost);
            }
            let to = self.intern(next, graph)?;
            graph.edges.push(Edge { to, cost: cost.rank() });
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        // Its nodes and its table double unasked.
        2 * self.tree.bytes()
    }
}

impl<'a, P: Problem> States<'a, P> {
    pub fn new(problem: &'a P, budget: &Budget) -> Self {
        Self { problem, tree: Tree::default(), evaluated: 0, clock: Limiter::new(budget).clock() }
    }

    #[inline(never)]
    fn intern(&mut self, state: P::State, graph: &mut Explicit) -> Result<u32, SearchError> {
        let (node, is_new) = self.tree.intern(self.problem, state, None, NodeId::NONE);
        if is_new {
            let state = &self.tree[node].state;
            let is_informed = !self.problem.shape().can_overestimate && self.clock.tick().is_ok();
            self.evaluated += u64::from(is_informed);
            let h = if is_informed { self.problem.heuristic(state) } else { Some(P::Cost::ZERO) };
            if h.is_some_and(|h| !is_valid(h)) {
                return Err(SearchError::InvalidHeuristic);
            }
            graph.nodes.push(Node {
                h: h.map(Arithmetic::rank),
                is_goal: self.problem.is_goal(state),
                edges: None,
                is_avoided: false,
            });
        }
        Ok(node.0 + 1)
    }

    /// The concrete path along these edges from node 0. A symmetric state may list its moves in
    /// another order, so each edge is told by its target, its cost, and how many like it come first.
    pub fn replay(&self, path: &[(Edge, usize)]) -> Result<SolutionOf<P>, SearchError> {
        let (problem, mut moves) = (self.problem, Vec::new());
        let state = |edge: Edge| &self.tree[NodeId(edge.to - 1)].state;
        let mut solution = Solution::with_capacity(path.len(), P::Cost::ZERO);
        solution.push(state(path[0].0), None);
        for &(edge, earlier) in &path[1..] {
            moves.clear();
            moves_into(problem, solution.end(), &mut moves);
            let is_like = |(_, next, cost): &&(P::Action, P::State, P::Cost)| {
                cost.rank() == edge.cost
                    && problem.borrow_code(next) == problem.borrow_code(state(edge))
            };
            let (action, next, cost) =
                moves.iter().filter(is_like).take(earlier + 1).last().ok_or(
                    SearchError::BrokenContract("states with one code have different successors"),
                )?;
            solution.cost = solution.cost.checked_sum(*cost).ok_or(SearchError::CostOverflow)?;
            solution.push(next, Some(action));
        }
        Ok(solution)
    }
}
