//! The states by their number of steps from the roots, and the questions that can be put to them.

use super::cells::Cells;
use super::rooted::Rooted;
use super::step::{Steps, number};
use crate::search::{NodeId, Tree};
use crate::{Problem, StopReason};

pub(crate) struct Layers<P: Problem> {
    pub(super) store: Store<P>,
    /// How many states lie in each layer or an earlier one.
    pub(super) ends: Vec<u64>,
    pub stop_reason: Option<StopReason>,
}

#[allow(clippy::large_enum_variant, reason = "a table has only one")]
pub(super) enum Store<P: Problem> {
    /// In the order in which they were reached.
    Nodes(Tree<P>),
    /// By number: 0 for a state that is not reached, else its [`mark`].
    Cells(Cells),
}

/// What a cell holds for a depth. Two bits tell only a layer from the ones beside it.
#[inline]
pub(super) fn mark(depth: usize, cells: &Cells) -> u64 {
    if cells.greatest == 3 { depth as u64 % 3 + 1 } else { depth as u64 + 1 }
}

impl<P: Problem> Layers<P> {
    pub fn len(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn sizes(&self) -> impl ExactSizeIterator<Item = u64> {
        let mut nearer = 0;
        self.ends.iter().map(move |&end| end - std::mem::replace(&mut nearer, end))
    }

    pub fn bytes(&self) -> usize {
        let states = match &self.store {
            Store::Nodes(tree) => tree.bytes(),
            Store::Cells(cells) => cells.bytes(),
        };
        states + size_of_val(&self.ends[..])
    }

    #[inline]
    pub fn depth(&self, problem: &P, state: &P::State) -> Option<usize> {
        match &self.store {
            Store::Nodes(tree) => self.depth_of(tree.node_for(problem, state)?),
            Store::Cells(cells) if cells.greatest == 3 => {
                Some(self.descend(problem, cells, state)?.len() - 1)
            }
            Store::Cells(cells) => (cells.get(number(problem, state)?)? as usize).checked_sub(1),
        }
    }

    /// `None` for the node by which a depth bound found that more lie beyond it.
    fn depth_of(&self, node: NodeId) -> Option<usize> {
        Some(self.ends.partition_point(|&end| end <= node.0.into()))
            .filter(|&depth| depth < self.ends.len())
    }

    /// The state, one a step nearer, and so on to a root.
    pub fn way_to_root(&self, space: &Rooted<P>, state: &P::State) -> Option<Vec<P::State>> {
        let problem = &space.problem;
        match &self.store {
            Store::Nodes(tree) => Some(way_to_root(tree, tree.node_for(problem, state)?)),
            Store::Cells(cells) if space.backward.is_some() || problem.shape().is_undirected => {
                self.descend(problem, cells, state)
            }
            Store::Cells(cells) => {
                let (wanted, depth) = (problem.borrow_code(state), self.depth(problem, state)?);
                let mut way = Vec::new();
                for (reached, steps) in walk_again(space, cells, depth) {
                    way.truncate(steps);
                    let is_wanted = problem.borrow_code(&reached) == wanted;
                    way.push(reached);
                    if is_wanted {
                        way.reverse();
                        return Some(way);
                    }
                }
                None
            }
        }
    }

    /// Follows successors that are a step nearer. Only a root has none.
    #[inline(never)]
    fn descend(&self, problem: &P, cells: &Cells, state: &P::State) -> Option<Vec<P::State>> {
        let cell = |state: &P::State| cells.get(number(problem, state)?);
        let mut depth = (cell(state)? as usize).checked_sub(1)?;
        let (mut way, mut steps) = (vec![state.clone()], Vec::new());
        while way.len() < self.ends.len() {
            depth = match depth {
                _ if cells.greatest == 3 => depth + 2,
                0 => break,
                _ => depth - 1,
            };
            Steps { problem, backward: None, cost: None }.append(way.last()?, &mut steps);
            let nearer = steps.drain(..).find(|(next, _)| cell(next) == Some(mark(depth, cells)));
            let Some((next, _)) = nearer else { break };
            way.push(next);
        }
        Some(way)
    }

    pub fn iter<'s>(
        &'s self,
        space: &'s Rooted<P>,
    ) -> Box<dyn Iterator<Item = (P::State, usize)> + 's> {
        match &self.store {
            Store::Nodes(tree) => Box::new((0..tree.len() as u32).map_while(|node| {
                Some((tree[NodeId(node)].state.clone(), self.depth_of(NodeId(node))?))
            })),
            Store::Cells(cells) => Box::new(walk_again(space, cells, usize::MAX)),
        }
    }
}

pub(super) fn way_to_root<P: Problem>(tree: &Tree<P>, node: NodeId) -> Vec<P::State> {
    tree.ancestry(node).map(|node| tree[node].state.clone()).collect()
}

/// Cells hold no states, so they are made again: depth first, each from one a step nearer.
fn walk_again<P: Problem>(
    space: &Rooted<P>,
    cells: &Cells,
    max_depth: usize,
) -> impl Iterator<Item = (P::State, usize)> {
    let (mut is_listed, mut steps) = (vec![0_u64; cells.len().div_ceil(64)], Vec::new());
    let mut is_new = move |state: &P::State, depth: usize| {
        let in_layer = number(&space.problem, state)
            .filter(|&number| cells.get(number) == Some(mark(depth, cells)));
        in_layer.is_some_and(|number| {
            let (word, bit) = (&mut is_listed[number / 64], 1 << (number % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        })
    };
    let mut stack: Vec<(P::State, usize)> = Vec::new();
    stack.extend(space.roots.iter().filter(|root| is_new(root, 0)).map(|root| (root.clone(), 0)));
    std::iter::from_fn(move || {
        let (state, depth) = stack.pop()?;
        if depth < max_depth {
            space.steps().append(&state, &mut steps);
        }
        for (next, _) in steps.drain(..) {
            if is_new(&next, depth + 1) {
                stack.push((next, depth + 1));
            }
        }
        Some((state, depth))
    })
}
