//! The graph of tight moves, in which every path from a start to a goal is a cheapest one.
//!
//! Only free moves can form a cycle here. Counting the loopless paths through cycles is #P-hard
//! (Valiant 1979), so they are walked one by one, but only inside each strongly connected component.

use std::collections::VecDeque;

use super::PathsError;
use super::graph::{Graph, Vertex};
use crate::Budget;
use crate::search::Limiter;

const NONE: u32 = u32::MAX;
/// The steps allowed for walking through cycles: a small fraction of a second.
const MOST_STEPS_IN_CYCLES: u64 = 10_000_000;

#[derive(Default)]
pub(super) struct PathGraph {
    /// Every edge costs 1.
    pub moves: Graph<u32>,
    /// Each edge's place among its state's successors.
    pub places: Vec<u32>,
    pub goals: Vec<Vertex>,
    /// The starts are the first vertices.
    starts: Vertex,
    /// The fewest steps from each vertex to a goal.
    steps: Vec<Option<u32>>,
    /// Each vertex's strongly connected component, if it leads to a goal.
    component: Vec<u32>,
    /// Those vertices by component. No edge leads to an earlier component.
    order: Vec<Vertex>,
}

/// The number of loopless paths, and what lies on them.
pub(super) struct PathCount {
    pub paths: Result<u128, PathsError>,
    pub has_vertex: Vec<bool>,
    pub has_edge: Vec<bool>,
}

impl PathGraph {
    /// What it would take at twice its size, with all that is worked out from it.
    pub fn bytes_at_most(&self) -> usize {
        self.moves.len().saturating_mul(160).saturating_add(self.places.len().saturating_mul(26))
    }

    /// Finds the steps to the goals, and then the components by Kosaraju's algorithm.
    pub fn finish(&mut self, starts: usize) {
        let reversed = self.moves.reversed(self.moves.len());
        self.starts = starts as Vertex;
        self.steps =
            reversed.distances_from(self.goals.clone(), &mut Limiter::new(&Budget::new())).0;
        self.component = vec![NONE; self.moves.len()];
        let mut members = Vec::new();
        for leader in self.postorder().into_iter().rev() {
            members.push(leader);
            while let Some(member) = members.pop() {
                if self.component[member as usize] == NONE {
                    self.component[member as usize] = leader;
                    self.order.push(member);
                    let earlier = reversed.neighbours(member).iter();
                    members.extend(earlier.filter(|&&it| self.component[it as usize] == NONE));
                }
            }
        }
    }

    /// The vertices that lead to a goal, as a depth-first search from the starts leaves them.
    fn postorder(&self) -> Vec<Vertex> {
        let mut is_new: Vec<bool> = self.steps.iter().map(Option::is_some).collect();
        let (starts, mut left) = (Vec::from_iter(0..self.starts), Vec::new());
        let mut path = vec![(None, starts.iter())];
        while let Some((vertex, onward)) = path.last_mut() {
            if let Some(&next) = onward.find(|&&next| std::mem::take(&mut is_new[next as usize])) {
                path.push((Some(next), self.moves.neighbours(next).iter()));
            } else {
                left.extend(*vertex);
                path.pop();
            }
        }
        left
    }

    fn is_goal(&self, vertex: Vertex) -> bool {
        self.steps[vertex as usize] == Some(0)
    }

    /// Whether an edge leaves its component for one that leads to a goal.
    fn is_exit(&self, from: Vertex, to: Vertex) -> bool {
        ![NONE, self.component[from as usize]].contains(&self.component[to as usize])
    }

    /// The fewest steps from a vertex to a goal that avoid a path. Only the part of the path in
    /// the vertex's own component can be in the way.
    pub fn steps_avoiding(&self, path: &[Vertex], from: Vertex) -> Option<u32> {
        let is_near =
            |vertex: &Vertex| self.component[*vertex as usize] == self.component[from as usize];
        if !path.last().is_some_and(is_near) {
            return self.steps[from as usize];
        }
        let mut seen: hashbrown::HashSet<Vertex> =
            path.iter().rev().copied().take_while(is_near).collect();
        let (mut queue, mut fewest) = (VecDeque::from([(from, 0)]), NONE);
        while let Some((vertex, steps)) = queue.pop_front().filter(|&(_, steps)| steps < fewest) {
            if !is_near(&vertex) {
                fewest = fewest.min(self.steps[vertex as usize].map_or(NONE, |rest| steps + rest));
            } else if seen.insert(vertex) {
                queue.extend(self.moves.neighbours(vertex).iter().map(|&next| (next, steps + 1)));
            }
        }
        (fewest != NONE).then_some(fewest)
    }

    /// Follows one path, and looks for a second way on at each step.
    pub fn has_one_path(&self) -> bool {
        let (mut path, mut choices) = (Vec::new(), Vec::from_iter(0..self.starts));
        loop {
            choices.retain(|&next| self.steps_avoiding(&path, next).is_some());
            let [only] = choices[..] else { return false };
            if self.is_goal(only) {
                return true;
            }
            path.push(only);
            choices = self.moves.neighbours(only).to_vec();
        }
    }

    /// Passes the number of paths into each vertex on to those after it.
    pub fn count(&self) -> PathCount {
        let Self { moves, places, .. } = self;
        let (mut has_vertex, mut has_edge) = (vec![false; moves.len()], vec![false; places.len()]);
        // The paths that enter a component at each vertex. `None` is an overflow.
        let mut entering = vec![Some(0_u128); moves.len()];
        entering[..self.starts as usize].fill(Some(1));
        let add = |sum: Option<u128>, more: Option<u128>| sum?.checked_add(more?);
        let (mut total, mut steps_left) = (Some(0), MOST_STEPS_IN_CYCLES);
        let (mut is_on_path, mut path) = (vec![false; moves.len()], Vec::new());
        for &entry in &self.order {
            let paths = entering[entry as usize];
            if paths == Some(0) {
                continue;
            }
            if self.is_goal(entry) {
                (total, has_vertex[entry as usize]) = (add(total, paths), true);
            }
            is_on_path[entry as usize] = true;
            path.push((entry, moves.edges_of(entry)));
            while let Some((from, edges)) = path.last_mut() {
                let (from, Some(edge)) = (*from, edges.next()) else {
                    is_on_path[*from as usize] = false;
                    path.pop();
                    continue;
                };
                let to = moves.targets[edge];
                if self.is_exit(from, to) {
                    entering[to as usize] = add(entering[to as usize], paths);
                    for (vertex, edges) in &path {
                        (has_vertex[*vertex as usize], has_edge[edges.start - 1]) = (true, true);
                    }
                } else if self.component[to as usize] != NONE && !is_on_path[to as usize] {
                    is_on_path[to as usize] = true;
                    path.push((to, moves.edges_of(to)));
                }
                match steps_left.checked_sub(path.len() as u64 - 1) {
                    Some(left) => steps_left = left,
                    None => return self.uncounted(),
                }
            }
        }
        PathCount { paths: total.ok_or(PathsError::Overflow), has_vertex, has_edge }
    }

    /// Everything that leads to a goal, if only by coming back to a state.
    fn uncounted(&self) -> PathCount {
        let has_vertex: Vec<bool> = self.steps.iter().map(Option::is_some).collect();
        let has_edge = self.moves.targets.iter().map(|&to| has_vertex[to as usize]).collect();
        PathCount { paths: Err(PathsError::FreeCycles), has_vertex, has_edge }
    }
}
