//! Finding the graph of cheapest paths.
//!
//! A* runs to the end of its last `f` layer. Then one pass from the starts keeps the *tight* moves:
//! those that reach a state at the very cost that A* found for it.

use super::graph::Vertex;
use super::path_graph::PathGraph;
use crate::cost::Arithmetic;
use crate::problem::moves_into;
use crate::search::{Algorithm, Child, Driver, Halt, Keep, NodeId};
use crate::strategies::{BestFirstSearch, LeastF};
use crate::{Cost, Problem};

const UNSEEN: Vertex = Vertex::MAX;

pub(super) struct PathSearch<P: Problem> {
    astar: BestFirstSearch<LeastF<P::Cost>>,
    /// One for each code.
    pub starts: Vec<P::State>,
    /// Each vertex's node in the driver's tree.
    pub nodes: Vec<NodeId>,
    /// Each node's vertex. Empty until A* has ended.
    vertices: Vec<Vertex>,
    pub graph: PathGraph,
}

impl<P: Problem> PathSearch<P> {
    pub fn new() -> Self {
        Self {
            astar: BestFirstSearch { frontier: LeastF::finishing_its_layer(), keep: Keep::Cheaper },
            starts: Vec::new(),
            nodes: Vec::new(),
            vertices: Vec::new(),
            graph: PathGraph::new(),
        }
    }

    /// The cost of the cheapest paths, once one is known.
    pub fn cost(&self) -> Option<P::Cost> {
        self.astar.frontier.cheapest_goal
    }

    /// The vertex for a state that is reached at this cost, if that is on a tight path.
    pub fn vertex(&self, state: &P::State, g: P::Cost, driver: &Driver<'_, P>) -> Option<Vertex> {
        let node = driver.progress.tree.twin(driver.problem(), state, g)?;
        self.vertices.get(node.index()).copied().filter(|&vertex| vertex != UNSEEN)
    }

    fn vertex_for(&mut self, node: NodeId) -> Vertex {
        let vertex = &mut self.vertices[node.index()];
        if *vertex == UNSEEN {
            *vertex = self.nodes.len() as Vertex;
            self.nodes.push(node);
        }
        *vertex
    }

    /// A pause leaves the graph as far as it is built.
    fn keep_tight_moves(&mut self, cost: P::Cost, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let (problem, mut moves, mut clock) =
            (driver.problem(), Vec::new(), driver.limiter.clock());
        while let Some(&node) = self.nodes.get(self.graph.moves.len()) {
            clock.tick()?;
            if self.graph.moves.len().is_power_of_two() {
                let tree_bytes = driver.progress.tree.bytes() + size_of_val(&self.vertices[..]);
                driver.weigh(0, tree_bytes.saturating_add(self.graph.bytes_at_most()))?;
            }
            let g = driver.g(node);
            match driver.is_goal(node) {
                true => self.graph.goals.push(self.graph.moves.len() as Vertex),
                false => moves_into(problem, driver.state(node), &mut moves),
            }
            for (place, (_, next, step)) in moves.drain(..).enumerate() {
                let g = g.saturating_sum(step);
                if !cost.is_cheaper_than(g)
                    && let Some(next) = driver.progress.tree.twin(problem, &next, g)
                {
                    let to = self.vertex_for(next);
                    self.graph.moves.add_edge(to, 1);
                    self.graph.places.push(place as u32);
                }
            }
            self.graph.moves.end_vertex();
        }
        Ok(())
    }
}

impl<P: Problem> Algorithm<P> for PathSearch<P> {
    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        // Tight moves are found through the table, so even a tree needs one.
        driver.progress.shape.is_tree = false;
        let (state, stored) = (start.state.clone(), driver.progress.tree.len());
        self.astar.start(start, driver)?;
        if driver.progress.tree.len() > stored {
            self.starts.push(state);
        }
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if self.vertices.is_empty() {
            self.astar.resume(driver)?;
            self.vertices.resize(driver.progress.tree.len(), UNSEEN);
            // The starts are the first nodes.
            (0..self.starts.len() as u32).for_each(|start| _ = self.vertex_for(NodeId(start)));
        }
        if let Some(cost) = self.cost() {
            self.keep_tight_moves(cost, driver)?;
            self.graph.finish(self.starts.len());
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Algorithm::<P>::lower_bound(&self.astar)
    }
}
