//! One search's memory, kept for the next.

use std::borrow::Borrow;
use std::mem;

use super::algorithm::Algorithm;
use super::budget::Budget;
use super::open_list::OpenList;
use super::report::{ReportOf, SearchError};
use super::run::Search;
use super::strategy::Strategy;
use super::tree::Tree;
use crate::Problem;

/// The memory of a finished search, for the next one. With [numbered](Problem::number) states it
/// is emptied in constant time, so a short query on a huge graph stays short.
///
/// ```
/// use statewalk::{FnProblem, UniformCost, Workspace};
///
/// let mut workspace = Workspace::new();
/// for goal in [5, 9, 7] {
///     let query = FnProblem::new(0, |&n| [((), n + 1, 2)], move |&n| n == goal);
///     assert_eq!(workspace.solve(UniformCost::new(), &query)?.cost(), Some(2 * goal));
/// }
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub struct Workspace<P: Problem> {
    tree: Tree<P>,
    queue: OpenList<P::Cost>,
}

impl<P: Problem> Workspace<P> {
    /// A workspace that holds no memory yet.
    pub fn new() -> Self {
        Self { tree: Tree::default(), queue: OpenList::new() }
    }

    /// [`Strategy::solve`] in this memory. For limits, see [`Search::reusing`].
    pub fn solve(
        &mut self,
        strategy: impl Strategy<P>,
        problem: &P,
    ) -> Result<ReportOf<P>, SearchError> {
        let mut search = Search::new(strategy, problem).reusing(mem::take(self));
        let report = search.run(&Budget::new());
        *self = search.into_workspace();
        report
    }
}

impl<P: Problem> Default for Workspace<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem, A: Algorithm<P> + ?Sized, H: Borrow<P>> Search<'_, P, A, H> {
    /// Uses the memory of an earlier search, which saves time over many small queries.
    #[must_use]
    pub fn reusing(mut self, workspace: Workspace<P>) -> Self {
        if let (None, Some(queue)) = (self.ending, self.queue()) {
            *queue = workspace.queue;
        }
        self.configure(|progress| progress.tree = workspace.tree)
    }

    /// Ends the search, and keeps its memory for [`reusing`](Self::reusing).
    pub fn into_workspace(mut self) -> Workspace<P> {
        let mut queue = self.queue().map_or_else(OpenList::new, mem::take);
        queue.clear();
        self.progress.tree.clear();
        self.progress.tree.uses_dominance = false;
        Workspace { tree: self.progress.tree, queue }
    }

    fn queue(&mut self) -> Option<&mut OpenList<P::Cost>> {
        self.begun.as_mut().ok()?.algorithm.open_list()
    }
}
