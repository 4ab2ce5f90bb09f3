//! The driver's verbs for a search that goes layer by layer, and forgets what it has passed.

use super::algorithm::Algorithm;
use super::driver::{Driver, Halt};
use super::event::EventKind;
use super::lookup::Arrival;
use super::node::{Mark, NodeId};
use super::nodes::keep_only;
use super::tree::Tree;
use crate::Problem;

impl<P: Problem> Driver<'_, P> {
    /// Drops a waiting node that the algorithm accounts for itself.
    pub(crate) fn set_aside(&mut self, id: NodeId, why: EventKind) {
        self.emit_stored(why, id);
        self.progress.tree.nodes[id].mark = Mark::Superseded;
    }

    /// Forgets what a layer no longer needs, and gives its nodes their new ids. `kept` is how many nodes
    /// were left the last time, since they are moved only once they have doubled.
    pub(crate) fn forget_all_but(&mut self, layer: &mut [NodeId], kept: &mut usize) {
        const FEWEST: usize = 1 << 10;
        self.progress.ahead.clear();
        // No path leads back to an earlier layer of a layered problem.
        let is_layered = self.progress.shape.is_layered || self.progress.shape.is_tree;
        if is_layered {
            self.progress.tree.clear_table();
            self.progress.next_weighing = 0;
        }
        if self.progress.tree.len() >= FEWEST.max(2 * *kept) {
            self.save_closest();
            self.progress.tree.keep_only(self.problem, layer, !is_layered);
            (*kept, self.progress.next_weighing) = (self.progress.tree.len(), 0);
        }
    }

    /// Forgets every node, and gives the algorithm the starts again.
    #[inline(never)]
    pub(crate) fn begin_again(&mut self, algorithm: &mut dyn Algorithm<P>) -> Result<(), Halt> {
        self.save_closest();
        let progress = &mut self.progress;
        progress.proved = progress.lower_bound(algorithm.lower_bound());
        progress.ahead.clear();
        progress.tree.clear();
        progress.next_weighing = 0;
        progress.set_starts_aside(self.problem);
        self.give_starts(algorithm)
    }

    fn save_closest(&mut self) {
        let tree = &mut self.progress.tree;
        if let Some(closest) = std::mem::replace(&mut tree.closest, NodeId::NONE).some() {
            self.progress.closest = Some(tree.path_to(closest));
        }
    }
}

impl<P: Problem> Tree<P> {
    /// Keeps these nodes and their ancestors. If it `remembers`, the expanded ones stay too, and the table is
    /// made again.
    #[inline(never)]
    fn keep_only(&mut self, problem: &P, waiting: &mut [NodeId], remembers: bool) {
        let mut is_kept = vec![false; self.len()];
        waiting.iter().for_each(|id| is_kept[id.index()] = true);
        for (index, node) in self.nodes.whole.iter().enumerate().rev() {
            is_kept[index] |= remembers && node.mark == Mark::Closed;
            if let Some(parent) = node.parent.some().filter(|_| is_kept[index]) {
                is_kept[parent.index()] = true;
            }
        }
        let number = |next: &mut u32, &is_kept: &bool| {
            Some(NodeId(std::mem::replace(next, *next + u32::from(is_kept))))
        };
        let new_ids: Vec<NodeId> = is_kept.iter().scan(0, number).collect();
        self.clear_table();
        self.nodes.keep_only(problem, &is_kept);
        keep_only(&mut self.alternatives, &is_kept);
        keep_only(&mut self.estimates, &is_kept);
        keep_only(&mut self.depths, &is_kept);
        keep_only(&mut self.event_ids, &is_kept);
        let parents = self.nodes.whole.iter_mut().map(|node| &mut node.parent);
        for id in parents.chain(waiting) {
            *id = new_ids.get(id.index()).copied().unwrap_or(NodeId::NONE);
        }
        self.alternatives.iter_mut().for_each(|it| it.previous = NodeId::NONE);
        (self.newest.0, self.last_replacement.0) = (NodeId::NONE, NodeId::NONE);
        if remembers {
            self.index_all(problem);
        }
    }

    fn index_all(&mut self, problem: &P) {
        let marks: Vec<Mark> = self.nodes.whole.iter().map(|node| node.mark).collect();
        for id in (0..).zip(&marks).filter(|it| *it.1 != Mark::Superseded).map(|it| NodeId(it.0)) {
            let arrival = Arrival { g: self[id].g, depth: self.depth(id), parent: self[id].parent };
            let found = self.look_up(problem, &self[id].state, None, arrival, true);
            if !found.known.is_beaten() {
                self.index(problem, id, found);
            }
        }
        self.nodes.whole.iter_mut().zip(marks).for_each(|(node, mark)| node.mark = mark);
    }
}
