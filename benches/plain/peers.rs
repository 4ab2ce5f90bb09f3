//! What a user would write without statewalk, on the same rules.

use std::hash::{Hash, Hasher};

use hashbrown::HashMap;
use statewalk::Problem;

/// A state with its code, so that `pathfinding` encodes each once.
struct Cached<P: Problem>(P::Code, P::State);

impl<P: Problem> Clone for Cached<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1.clone())
    }
}

impl<P: Problem> PartialEq for Cached<P> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<P: Problem> Eq for Cached<P> {}

impl<P: Problem> Hash for Cached<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

fn cached<P: Problem>(problem: &P, state: P::State) -> Cached<P> {
    Cached(problem.encode(&state), state)
}

pub fn bfs<P: Problem>(problem: &P) -> Option<u32> {
    let successors = |node: &Cached<P>| {
        let mut children = Vec::with_capacity(16);
        problem.successors(&node.1, |_, next, _| children.push(cached(problem, next)));
        children
    };
    let start = cached(problem, problem.start());
    let path = pathfinding::prelude::bfs(&start, successors, |node| problem.is_goal(&node.1))?;
    Some(path.len() as u32 - 1)
}

pub fn astar<P: Problem<Cost = u32>>(problem: &P) -> Option<u32> {
    let successors = |node: &Cached<P>| {
        let mut children = Vec::with_capacity(16);
        problem.successors(&node.1, |_, next, cost| children.push((cached(problem, next), cost)));
        children
    };
    let (start, h) =
        (cached(problem, problem.start()), |node: &Cached<P>| problem.heuristic(&node.1).unwrap());
    Some(pathfinding::prelude::astar(&start, successors, h, |node| problem.is_goal(&node.1))?.1)
}

/// Counts the solutions with a map for this layer and one for the next. A code is itself a state.
pub fn count<P: Problem<State = u64, Code = u64>>(problem: &P) -> u128 {
    let (mut layer, mut solutions) = (HashMap::from([(problem.start(), 1_u64)]), 0);
    while !layer.is_empty() {
        let mut next = HashMap::new();
        for (state, paths) in &layer {
            solutions += if problem.is_goal(state) { *paths } else { 0 };
            problem.successors(state, |_, child, _| {
                let known: &mut u64 = next.entry(problem.encode(&child)).or_default();
                *known = known.wrapping_add(*paths);
            });
        }
        layer = next;
    }
    solutions.into()
}
