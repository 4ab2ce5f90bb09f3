//! Recursive best-first search, with the recursion held in a stack of frames.

use std::cmp::Reverse;

use super::cycles::Cycles;
use super::path_set::PathSet;
use crate::cost::{Arithmetic, Ordered};
use crate::search::{Algorithm, Child, Driver, EventIds, EventKind, Halt, PathNode, least};
use crate::{Cost, Guarantees, Problem, Promise};

/// Recursive best-first search (Korf 1993) follows A*'s order in almost no memory.
///
/// It goes down while the best child is no worse than the best alternative above. Then it forgets
/// the subtree, and remembers only the least `f` in it. It is complete, and optimal if the
/// heuristic is admissible. Choose it over IDA* when `f` takes many values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rbfs {
    pub(super) cycles: Option<Cycles>,
}

impl Rbfs {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        memory: "the path",
        choice: "its backed-up f is no worse than any alternative on the way down",
    };

    /// Recursive best-first search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the cycle check: by path or by undo.
    #[must_use]
    pub fn cycles(self, cycles: Cycles) -> Self {
        Self { cycles: Some(cycles) }
    }
}

strategy!(Rbfs, for Problem, |self, problem|
    name: "rbfs",
    begin: Recursion {
        siblings: Vec::new(),
        frames: vec![Frame { first: 0, chosen: 0, limit: P::Cost::GREATEST }],
        on_path: Cycles::needs_path(self.cycles, problem.shape())?.then(PathSet::new),
        shared_with_closest: 0,
        inherited: P::Cost::ZERO,
        proved: P::Cost::ZERO,
    }
);

struct Sibling<P: Problem> {
    node: PathNode<P>,
    /// The least `f` known below it. `None` once nothing is left there.
    backed_up: Option<P::Cost>,
}

/// One call of the recursion: a family of siblings, which starts at `first`.
struct Frame<C> {
    first: usize,
    chosen: usize,
    /// The best alternative above.
    limit: C,
}

struct Recursion<P: Problem> {
    siblings: Vec<Sibling<P>>,
    frames: Vec<Frame<P::Cost>>,
    on_path: Option<PathSet<P::Code>>,
    shared_with_closest: usize,
    /// The backed-up `f` of the node that is being expanded.
    inherited: P::Cost,
    proved: P::Cost,
}

impl<P: Problem> Recursion<P> {
    fn waiting(
        &self,
        first: usize,
    ) -> impl Iterator<Item = (Ordered<P::Cost>, Ordered<P::Cost>, usize)> {
        let family = self.siblings.iter().enumerate().skip(first);
        family.filter_map(|(index, sibling)| {
            Some((Ordered(sibling.backed_up?), Ordered(sibling.node.h), index))
        })
    }

    fn chosen(&self, depth: usize) -> &PathNode<P> {
        &self.siblings[self.frames[depth].chosen].node
    }

    /// Forgets the deepest family, and leaves its least `f` with the parent.
    fn back_up(&mut self, least_f: Option<P::Cost>, driver: &mut Driver<'_, P>) {
        let depth = self.frames.len() - 1;
        let first = self.frames[depth].first;
        for sibling in self.siblings.drain(first..).filter(|sibling| sibling.backed_up.is_some()) {
            driver.tell(EventKind::Defer, &sibling.node);
        }
        self.frames.pop();
        if let Some(frame) = self.frames.last() {
            self.siblings[frame.chosen].backed_up = least_f;
            driver.tell_backed_up(self.chosen(depth - 1), least_f);
            self.shared_with_closest = self.shared_with_closest.min(depth - 1);
            self.on_path.iter_mut().for_each(|path| path.truncate(depth - 1));
        }
    }

    fn bytes(&self, heap_bytes: usize) -> usize {
        // The path is also held as the closest, and in the report.
        self.siblings.len() * (size_of::<Sibling<P>>() + heap_bytes)
            + self.frames.len()
                * (size_of::<Frame<P::Cost>>() + 3 * (size_of::<P::State>() + heap_bytes))
            + self.on_path.as_ref().map_or(0, PathSet::bytes)
    }
}

impl<P: Problem> Algorithm<P> for Recursion<P> {
    /// A child joins its family just as a start does.
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let (depth, inherited) = (self.frames.len() as u32 - 1, self.inherited);
        let code = || driver.problem().borrow_code(child.state());
        if self.on_path.as_ref().is_some_and(|path| path.contains(&code())) {
            driver.drop_cycle(child);
        } else if let Some(node) = driver.evaluate(child, depth)?
            && !driver.cuts(&node)
        {
            if node.f().is_cheaper_than(inherited) {
                driver.tell_backed_up(&node, Some(inherited));
            }
            self.siblings.push(Sibling { backed_up: Some(node.f().greater(inherited)), node });
        }
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let problem = driver.problem();
        while let Some(&Frame { first, limit, .. }) = self.frames.last() {
            let best = self.waiting(first).min();
            let Some((Ordered(f), _, chosen)) = best.filter(|(f, ..)| !limit.is_cheaper_than(f.0))
            else {
                self.back_up(best.map(|(f, ..)| f.0), driver);
                continue;
            };
            let depth = self.frames.len() - 1;
            self.frames[depth].chosen = chosen;
            self.proved = self.proved.greater(f);
            let node = self.chosen(depth).clone();

            if driver.is_closest(node.h) {
                let shared = std::mem::replace(&mut self.shared_with_closest, depth);
                driver.closest_along(shared, &mut (shared..=depth).map(|at| self.chosen(at)));
            }
            if problem.is_goal(&node.state) {
                return Err(driver.solved_along(&mut (0..=depth).map(|at| self.chosen(at)), true));
            }

            let bytes = self.bytes(problem.heap_bytes(&node.state));
            driver.check_memory(self.siblings.len() - depth, bytes)?;
            driver.spend_expansion()?;
            let alternatives = self.waiting(first).filter(|&(.., index)| index != chosen);
            let limit = alternatives.fold(limit, |limit, (f, ..)| limit.lesser(f.0));
            self.frames.push(Frame { first: self.siblings.len(), chosen: 0, limit });
            self.on_path.iter_mut().for_each(|path| path.push(problem.encode(&node.state)));
            driver.generate(&node, false);
            self.inherited = f;
            while let Some(child) = driver.next_child_or_pause()? {
                self.start(child, driver)?;
            }
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        let is_ancestor = |node: &PathNode<P>, index: usize| {
            self.frames.len() > node.depth as usize + 1
                && self.frames[node.depth as usize].chosen == index
        };
        let mut keys = self.siblings.iter().enumerate().filter_map(|(index, sibling)| {
            let Sibling { node, backed_up } = sibling;
            let f = backed_up.filter(|_| !is_ancestor(node, index))?;
            Some((f.rank(), Reverse(node.depth), node.h.rank(), node.tag.id))
        });
        first_ids(&mut keys, most)
    }
}

/// By least `f`, then the deepest, then least `h`, then the oldest.
fn first_ids(
    keys: &mut dyn Iterator<Item = (u128, Reverse<u32>, u128, u64)>,
    most: usize,
) -> Vec<u64> {
    least(keys, most).into_iter().map(|(.., id)| id).collect()
}
