//! The rules: from any start to any goal, along the edges in the order in which they were given.

use std::sync::Arc;

use statewalk::{InputError, Picture, Problem, Reversible, Shape, Show};

use super::{Amount, Graph, Weight};

/// One query on a graph. A state is a node's number, and an action an edge's.
#[derive(Clone, Debug)]
pub struct Route<C> {
    graph: Arc<Graph<C>>,
    starts: Vec<u32>,
    /// In order, for binary search.
    goals: Vec<u32>,
    /// The least goal, and how far above it the greatest is: a quick test that most nodes fail.
    goal_range: (u32, u32),
    /// 0 past its end.
    estimates: Arc<[C]>,
}

impl<C: Weight> Problem for Route<C> {
    type State = u32;
    type Code = u32;
    type Action = u32;
    type Cost = C;

    fn start(&self) -> u32 {
        self.starts[0]
    }

    fn starts(&self) -> Vec<u32> {
        self.starts.clone()
    }

    #[inline]
    fn encode(&self, node: &u32) -> u32 {
        *node
    }

    #[inline(always)]
    fn successors(&self, node: &u32, mut emit: impl FnMut(u32, u32, C)) {
        for (edge, to, cost) in self.graph.forward.from(*node) {
            emit(edge, to, cost);
        }
    }

    #[inline]
    fn is_goal(&self, node: &u32) -> bool {
        let (least, spread) = self.goal_range;
        node.wrapping_sub(least) <= spread && self.goals.binary_search(node).is_ok()
    }

    #[inline]
    fn heuristic(&self, node: &u32) -> Option<C> {
        Some(self.estimates.get(*node as usize).copied().unwrap_or(C::ZERO))
    }

    /// Among equal estimates, best-first search takes the node that the file names first.
    fn tie_break(&self, node: &u32) -> u64 {
        (*node).into()
    }

    fn shape(&self) -> Shape {
        if self.graph.has_equal_steps { Shape::new().equal_steps() } else { Shape::new() }
    }

    #[inline]
    fn number(&self, node: &u32) -> Option<usize> {
        Some(*node as usize)
    }
}

impl<C: Weight> Reversible for Route<C> {
    fn goals(&self) -> Vec<u32> {
        self.goals.clone()
    }

    fn predecessors(&self, node: &u32, mut emit: impl FnMut(u32, C)) {
        self.graph.backward().from(*node).for_each(|(_, earlier, cost)| emit(earlier, cost));
    }
}

impl<C: Weight> Route<C> {
    /// The cheapest way from any of some nodes to any of others, with no estimates.
    pub fn new(
        graph: impl Into<Arc<Graph<C>>>,
        from: &[u32],
        to: &[u32],
    ) -> Result<Self, InputError> {
        let graph = graph.into();
        if from.is_empty() || from.iter().chain(to).any(|&node| node as usize >= graph.nodes()) {
            return Err(InputError::new(
                "a route needs a start, and its starts and goals must be nodes of the graph",
            ));
        }
        let mut goals = to.to_vec();
        goals.sort_unstable();
        goals.dedup();
        let ends = goals.first().zip(goals.last());
        let goal_range = ends.map_or((0, 0), |(&least, greatest)| (least, greatest - least));
        Ok(Self { graph, starts: from.to_vec(), goals, goal_range, estimates: Arc::new([]) })
    }

    /// Sets each node's estimate of the cost to the nearest goal, by node number. The rest are 0.
    pub fn with_estimates(self, estimates: &[Amount]) -> Result<Self, InputError> {
        let estimates = estimates.iter().copied().map(C::of).collect::<Result<_, _>>()?;
        Ok(Self { estimates, ..self })
    }
}

impl<C: Weight> Show for Route<C> {
    fn show_state(&self, node: &u32) -> String {
        self.graph.name(*node)
    }

    fn show_action(&self, edge: &u32) -> String {
        self.graph.describe_edge(*edge)
    }

    fn picture(&self, node: &u32) -> Picture {
        Picture::Node(self.show_state(node))
    }
}
