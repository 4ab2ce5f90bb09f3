//! Finding the graph of cheapest paths.
//!
//! A* runs to the end of its last `f` layer. Then one pass from the starts keeps the *tight* moves:
//! those that reach a state at the very cost that A* found for it.

use super::graph::Vertex;
use super::path_graph::PathGraph;
use crate::cost::Arithmetic;
use crate::problem::moves_into;
use crate::search::{Algorithm, Child, Driver, Halt, NodeId, OpenList};
use crate::strategies::{AStarSearch, Variant};
use crate::{Cost, Problem};

const UNSEEN: Vertex = Vertex::MAX;

pub(super) struct PathSearch<P: Problem> {
    astar: AStarSearch<P, ThroughTies<P::Cost>>,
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
        let astar = AStarSearch::new(ThroughTies { proved: P::Cost::ZERO, cheapest: None });
        let (starts, nodes, vertices, graph) = Default::default();
        Self { astar, starts, nodes, vertices, graph }
    }

    /// The cost of the cheapest paths, once one is known.
    pub fn cost(&self) -> Option<P::Cost> {
        self.astar.variant.cheapest
    }

    /// The vertex for a state that is reached at this cost, if that is on a tight path.
    pub fn vertex(&self, state: &P::State, g: P::Cost, driver: &Driver<'_, P>) -> Option<Vertex> {
        let node = driver.tree().node_at_cost(driver.problem(), state, g)?;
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
        let (problem, mut moves, mut clock) = (driver.problem(), Vec::new(), driver.clock());
        while let Some(&node) = self.nodes.get(self.graph.moves.len()) {
            clock.tick()?;
            if self.graph.moves.len().is_power_of_two() {
                let tree_bytes = driver.tree().bytes() + size_of_val(&self.vertices[..]);
                driver.check_memory(0, tree_bytes.saturating_add(self.graph.bytes_at_most()))?;
            }
            let g = driver.g(node);
            match driver.is_goal(node) {
                true => self.graph.goals.push(self.graph.moves.len() as Vertex),
                false => moves_into(problem, driver.state(node), &mut moves),
            }
            for (place, (_, next, step)) in moves.drain(..).enumerate() {
                let g = g.saturating_sum(step);
                if !cost.is_cheaper_than(g)
                    && let Some(next) = driver.tree().node_at_cost(problem, &next, g)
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
        driver.index_every_state();
        let (state, stored) = (start.state.clone(), driver.tree().len());
        self.astar.start(start, driver)?;
        if driver.tree().len() > stored {
            self.starts.push(state);
        }
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if self.vertices.is_empty() {
            self.astar.resume(driver)?;
            // No path that overflowed ties with a goal below the greatest cost.
            if self.cost().is_some_and(|cost| cost < P::Cost::GREATEST) {
                driver.ignore_overflows();
            }
            self.vertices.resize(driver.tree().len(), UNSEEN);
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
        self.astar.lower_bound()
    }
}

/// A* that goes on past its first goal, through every node that ties with it.
struct ThroughTies<C> {
    proved: C,
    cheapest: Option<C>,
}

impl<P: Problem> Variant<P> for ThroughTies<P::Cost> {
    type Priority = P::Cost;

    fn weigh(&mut self, g: P::Cost, h: P::Cost) -> (P::Cost, P::Cost) {
        (g, h)
    }

    fn prunes(&self, f: P::Cost, _: NodeId, _: &mut Driver<'_, P>) -> bool {
        self.cheapest.is_some_and(|cost| cost.is_cheaper_than(f))
    }

    fn note_least_f(&mut self, f: P::Cost, driver: &mut Driver<'_, P>) {
        self.proved = self.proved.greater(f);
        driver.reach_layer(f);
    }

    fn accept_goal(
        &mut self,
        goal: NodeId,
        _: &OpenList<P::Cost>,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        self.cheapest = Some(self.cheapest.unwrap_or(driver.g(goal)).lesser(driver.g(goal)));
        Ok(())
    }

    fn lower_bound(&self) -> P::Cost {
        self.proved
    }
}
