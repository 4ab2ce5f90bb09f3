//! Recursive best-first search, with the recursion held in a stack of frames.

use super::Cycles;
use super::stack::Entry;
use crate::cost::{Arithmetic, Ordered};
use crate::search::{
    Algorithm, Child, Driver, EventIds, EventKind, Halt, NodeId, PathSet, Solution, Watch, least,
};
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
        proved: P::Cost::ZERO,
    }
);

struct Sibling<P: Problem> {
    node: Entry<P>,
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

    fn chosen(&self, depth: usize) -> &Entry<P> {
        &self.siblings[self.frames[depth].chosen].node
    }

    fn parent_id(&self, depth: usize) -> u64 {
        depth.checked_sub(1).map_or(0, |above| self.chosen(above).id)
    }

    fn reach(
        &mut self,
        child: Child<P>,
        depth: u32,
        inherited: P::Cost,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        if self
            .on_path
            .as_ref()
            .is_some_and(|path| path.contains(&driver.problem().encode(&child.state)))
        {
            driver.emit(EventKind::Cycle, child.view());
        } else if let Some(h) = driver.screen(child.view(), depth)? {
            let node = Entry::new(child, h, depth);
            self.siblings.push(Sibling { backed_up: Some(node.f().greater(inherited)), node });
        }
        Ok(())
    }

    /// Forgets the deepest family, and leaves its least `f` with the parent.
    fn back_up(&mut self, least_f: Option<P::Cost>, driver: &mut Driver<'_, P, impl Watch>) {
        let depth = self.frames.len() - 1;
        let (first, parent) = (self.frames[depth].first, self.parent_id(depth));
        for sibling in self.siblings.drain(first..).filter(|sibling| sibling.backed_up.is_some()) {
            driver.emit(EventKind::Defer, sibling.node.view(parent));
        }
        self.frames.pop();
        if let Some(frame) = self.frames.last() {
            self.siblings[frame.chosen].backed_up = least_f;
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
    fn start(
        &mut self,
        start: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        self.reach(start, 0, P::Cost::ZERO, driver)
    }

    fn resume(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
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
            let (node, parent) = (self.chosen(depth).clone(), self.parent_id(depth));

            if driver.ledger.is_closest(node.h) {
                let new_part =
                    (self.shared_with_closest..=depth).map(|depth| self.chosen(depth).step());
                driver.ledger.replace_closest(self.shared_with_closest, new_part, node.g);
                self.shared_with_closest = depth;
            }
            if problem.is_goal(&node.state) {
                driver.emit(EventKind::Goal, node.view(parent));
                let steps = (0..=depth).map(|depth| self.chosen(depth).step());
                return Err(driver.finish(Solution::along(steps, node.g), true));
            }

            driver
                .weigh(self.siblings.len() - depth, self.bytes(problem.heap_bytes(&node.state)))?;
            driver.meter.tick()?;
            let alternatives = self.waiting(first).filter(|&(.., index)| index != chosen);
            let limit = alternatives.fold(limit, |limit, (f, ..)| limit.lesser(f.0));
            self.frames.push(Frame { first: self.siblings.len(), chosen: 0, limit });
            self.on_path.iter_mut().for_each(|path| path.push(problem.encode(&node.state)));
            driver.generate(node.view(parent), NodeId::NONE, |driver, child| {
                self.reach(child, node.depth + 1, f, driver)
            })?;
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        let ancestors: Vec<usize> =
            self.frames.iter().rev().skip(1).map(|frame| frame.chosen).collect();
        let leaves = self.waiting(0).filter(|(.., index)| {
            ancestors.binary_search_by(|ancestor| index.cmp(ancestor)).is_err()
        });
        let keys = leaves
            .map(|(f, h, index)| (f, std::cmp::Reverse(self.siblings[index].node.depth), h, index));
        least(keys, most).into_iter().map(|(.., index)| self.siblings[index].node.id).collect()
    }
}
