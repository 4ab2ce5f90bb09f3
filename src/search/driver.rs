//! The driver: limits, counters, cost checks and events, so that a strategy is only its algorithm.

use std::mem;

use super::budget::Limiter;
use super::calls::heuristic;
use super::event::{Event, EventKind, EventOf, NodeView, Tag};
use super::node::{Child, NodeId};
use super::progress::Progress;
use super::report::{SearchError, SolutionOf, StopReason};
use crate::cost::{Arithmetic, is_valid};
use crate::{Cost, Problem};

/// The driver's order to leave the loop: solved, out of budget, or failed. Pass it up with `?`.
#[derive(Clone, Copy, Debug)]
#[must_use]
// A whole word, or a `Result` that holds a state would copy that state's words in slow pieces.
#[repr(align(8))]
pub struct Halt(pub(crate) Ending);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The search can go on.
    Paused(StopReason),
    /// The answer is in the search's [`Progress`].
    Solved { optimal: bool },
    /// So is the error.
    Failed,
    /// Nothing is left to search.
    Exhausted,
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self(Ending::Paused(reason))
    }
}

pub(crate) type Observer<'a, P> = &'a mut dyn FnMut(EventOf<P>);

/// An [`Algorithm`](super::Algorithm)'s view of its search: the problem, the stored nodes, and the
/// limits.
pub struct Driver<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) progress: Progress<P>,
    pub(super) limiter: Limiter,
    /// Whether it is working from the goals, where there is no heuristic.
    pub(super) backward: bool,
    pub(super) observer: Option<Observer<'a, P>>,
    pub(super) pauses_at_solutions: bool,
}

pub(crate) type Run<'r, 'a, P> = &'r mut dyn FnMut(&mut Driver<'a, P>) -> Result<(), Halt>;

/// Lends a search's progress and limiter to a driver for one run. The driver holds them by value, which saves
/// a load at each use.
pub(crate) fn with_driver<'a, P: Problem>(
    problem: &'a P,
    progress: &mut Progress<P>,
    limiter: &mut Limiter,
    run: Run<'_, 'a, P>,
) -> Ending {
    let mut driver = Driver {
        problem,
        progress: mem::take(progress),
        limiter: limiter.clone(),
        backward: false,
        observer: None,
        pauses_at_solutions: false,
    };
    if driver.is_memory_limit_lowered() {
        driver.progress.next_weighing = 0;
    }
    driver.progress.pace.next_poll = 0;
    let result = run(&mut driver).and_then(|()| driver.refuse_overflow());
    driver.progress.stats.expanded = driver.expanded();
    (*progress, *limiter) = (driver.progress, driver.limiter);
    result.map_or_else(|halt| halt.0, |()| Ending::Exhausted)
}

impl<'a, P: Problem> Driver<'a, P> {
    /// The problem being searched.
    #[inline]
    pub fn problem(&self) -> &'a P {
        self.problem
    }

    /// A start, as a new root of the tree that observers see.
    pub(crate) fn root(&mut self, state: P::State) -> Child<P> {
        let mut root = Child::new(state, None, P::Cost::ZERO, NodeId::NONE);
        self.progress.starts_given += 1;
        if self.is_watched() {
            root.tag = self.announce(EventKind::Start, root.view());
        }
        root
    }

    /// Counts one expansion against the budget, or pauses the search with nothing changed.
    /// [`open`](Self::open) and [`expand`](Self::expand) do this themselves.
    #[inline(always)]
    pub fn spend_expansion(&mut self) -> Result<(), Halt> {
        if self.problem.has_failed() {
            return Err(self.fail(SearchError::ProblemFailed));
        }
        Ok(self.limiter.tick()?)
    }

    /// A wide expansion may have been slow, so the clock is read after it.
    #[inline(always)]
    pub(super) fn note_width(&mut self) {
        if self.progress.successors.len() > 256 {
            self.limiter.poll_next();
        }
    }

    /// The next successor of the node that was last [opened](Self::open).
    #[inline(always)]
    pub fn next_child(&mut self) -> Result<Option<Child<P>>, Halt> {
        let (parent, parent_g, parent_id) = self.progress.parent;
        let g = loop {
            let Some(&(.., step)) = self.progress.successors.front() else { return Ok(None) };
            match self.extend(parent_g, step)? {
                Some(g) => break g,
                None => _ = self.children_left(),
            }
        };
        self.progress.stats.generated += 1;
        let mut tag = Tag { id: 0, parent: parent_id };
        if self.is_watched() {
            tag = self.announce_successor(g, tag);
        }
        let next = self.progress.successors.pop_front();
        let later_siblings = self.progress.successors.len() as u32;
        Ok(next.map(|(action, state, _)| Child { state, action, g, parent, later_siblings, tag }))
    }

    /// [`next_child`](Self::next_child), which may also pause between two slow estimates. The rest
    /// of the children then go to [`start`](super::Algorithm::start) before the next `resume`, and
    /// until then a [lower bound](super::Algorithm::lower_bound) must cover their parent.
    #[inline(always)]
    pub fn next_child_or_pause(&mut self) -> Result<Option<Child<P>>, Halt> {
        if !self.progress.successors.is_empty() {
            self.check_clock().inspect_err(|_| self.progress.is_expansion_paused = true)?;
        }
        self.next_child()
    }

    /// Pauses the search if the estimates have used up its time, or it has been cancelled.
    #[inline(always)]
    pub(crate) fn check_clock(&mut self) -> Result<(), Halt> {
        let estimates = self.progress.stats.evaluated;
        if estimates >= self.progress.pace.next_poll {
            self.progress.pace.poll(&self.limiter, estimates)?;
        }
        Ok(())
    }

    /// It is announced where it waits. A child that had been lent out would be copied more slowly.
    #[cold]
    fn announce_successor(&mut self, g: P::Cost, tag: Tag) -> Tag {
        let successors = mem::take(&mut self.progress.successors);
        let (action, state, _) = &successors[0];
        let tag =
            self.announce(EventKind::Generate, NodeView { state, action: action.as_ref(), g, tag });
        self.progress.successors = successors;
        tag
    }

    /// The cost of a path after one more step. `None` if it overflows: such a path is dearer than
    /// any solution that can be given, so it is left out.
    #[inline(always)]
    pub(super) fn extend(&mut self, g: P::Cost, step: P::Cost) -> Result<Option<P::Cost>, Halt> {
        match g.checked_sum(step).filter(|_| is_valid(step)) {
            None => self.refuse(step),
            sum => Ok(sum),
        }
    }

    /// A sum too great for the cost type is an ordinary cut if there is a cost bound.
    #[cold]
    fn refuse(&mut self, step: P::Cost) -> Result<Option<P::Cost>, Halt> {
        match is_valid(step) {
            true if self.progress.has_cost_bound() => Ok(Some(P::Cost::GREATEST)),
            true => {
                self.progress.has_overflowed = true;
                Ok(None)
            }
            false => Err(self.fail(SearchError::InvalidCost)),
        }
    }

    /// How many more children [`next_child`](Self::next_child) will give. It gives none whose cost
    /// overflows.
    #[inline(never)]
    pub fn children_left(&mut self) -> usize {
        let (progress, width) = (&self.progress, self.progress.successors.len());
        let (g, is_bounded) = (progress.parent.1, progress.has_cost_bound());
        let is_kept = |step| is_bounded || !is_valid(step) || g.checked_sum(step).is_some();
        self.progress.successors.retain(|&(.., step)| is_kept(step));
        if self.progress.successors.len() < width {
            self.progress.has_overflowed = true;
            self.progress.ahead.drop_hints();
        }
        self.progress.successors.len()
    }

    /// Fails a search that has run dry with no solution, if one may lie past an overflow.
    fn refuse_overflow(&mut self) -> Result<(), Halt> {
        match self.progress.has_overflowed && self.progress.best.is_none() {
            true => Err(self.fail(SearchError::CostOverflow)),
            false => Ok(()),
        }
    }

    /// Calls the problem's own heuristic, and counts and checks the call. `None` is a dead end.
    #[inline(always)]
    pub(super) fn estimate(&mut self, state: &P::State) -> Result<Option<P::Cost>, Halt> {
        self.count_estimate(self.problem.heuristic(state))
    }

    #[inline(always)]
    fn count_estimate(&mut self, estimate: Option<P::Cost>) -> Result<Option<P::Cost>, Halt> {
        self.progress.stats.evaluated += 1;
        match estimate {
            Some(h) if !is_valid(h) => Err(self.fail(SearchError::InvalidHeuristic)),
            estimate => Ok(estimate),
        }
    }

    /// How far a child seems from a goal, or `None` if an informed search drops it as a dead end.
    /// The heuristic may have been called `early`.
    #[inline(always)]
    pub(super) fn estimate_child(
        &mut self,
        child: &Child<P>,
        early: Option<Option<P::Cost>>,
    ) -> Result<Option<P::Cost>, Halt> {
        if self.progress.skips_heuristic || self.backward {
            return Ok(Some(P::Cost::GREATEST));
        }
        let estimate =
            early.unwrap_or_else(|| heuristic(self.problem, &self.progress.guide, &child.state));
        let estimate = self.count_estimate(estimate)?;
        match (self.progress.informed, estimate) {
            (false, _) => return Ok(estimate.or(Some(P::Cost::GREATEST))),
            (true, None) => self.emit(EventKind::DeadEnd, child.view()),
            (true, Some(h)) if child.action.is_none() => {
                self.progress.least_start_h =
                    Some(self.progress.least_start_h.unwrap_or(h).lesser(h));
            }
            (true, Some(_)) => {}
        }
        Ok(estimate)
    }

    /// An estimate as far as it may guide this search.
    #[inline(always)]
    pub(super) fn trusted(&self, h: P::Cost) -> P::Cost {
        if self.progress.informed && !self.backward { h } else { P::Cost::ZERO }
    }

    /// Whether `h` is the least estimate so far. If so, it is remembered as that.
    #[inline]
    pub fn is_closest(&mut self, h: P::Cost) -> bool {
        let is_closest = h < self.progress.closest_h;
        if is_closest {
            self.progress.closest_h = h;
        }
        is_closest
    }

    /// Whether a node with this `f` could lead to a cheaper solution than the best so far.
    #[inline]
    pub fn could_improve(&self, f: P::Cost) -> bool {
        self.progress.best.as_ref().is_none_or(|best| f.is_cheaper_than(best.cost))
    }

    /// Drops a child on the strategy's word that the nodes it keeps lead to a solution as good as
    /// any through this one. Unlike a child that is simply dropped, it leaves "unsolvable" possible.
    pub fn prune(&mut self, child: Child<P>) {
        self.progress.children_back += 1;
        self.emit(EventKind::Prune, child.view());
    }

    /// The bounds on depth and on cost, or the greatest values if there are none.
    pub(crate) fn bounds(&self) -> (u32, P::Cost) {
        (self.progress.max_depth, self.progress.max_cost)
    }

    /// Notes the `f` of a node that is taken in order of `f`. An inconsistent heuristic can dip.
    /// This gives [`Stats::expanded_before_last_layer`](crate::Stats::expanded_before_last_layer).
    #[inline]
    pub fn reach_layer(&mut self, f: P::Cost) {
        if self.progress.layer.is_none_or(|layer| layer.is_cheaper_than(f)) {
            self.progress.layer = Some(f);
            self.progress.stats.expanded_before_last_layer = Some(self.expanded());
        }
    }

    /// The states expanded since the search began.
    #[inline]
    pub(crate) fn expanded(&self) -> u64 {
        self.progress.stats.expanded + self.limiter.spent()
    }

    /// Records the solution that ends the search, and the greatest `g + h` on the way to it.
    pub(super) fn finish(
        &mut self,
        path: SolutionOf<P>,
        greatest_f: P::Cost,
        optimal: bool,
    ) -> Halt {
        self.progress.record_solution(path, greatest_f);
        Halt(Ending::Solved { optimal })
    }

    /// Records a solution after which the search goes on. It pauses if the caller wants each one.
    pub(super) fn go_on_after(
        &mut self,
        path: SolutionOf<P>,
        greatest_f: P::Cost,
    ) -> Result<(), Halt> {
        self.progress.note_improvement(path.cost);
        self.progress.record_solution(path, greatest_f);
        if self.pauses_at_solutions { Err(StopReason::Solutions.into()) } else { Ok(()) }
    }

    /// Ends the search with an error.
    #[cold]
    pub fn fail(&mut self, error: SearchError) -> Halt {
        self.progress.error.get_or_insert(error);
        Halt(Ending::Failed)
    }

    /// Whether this run's memory limit is below what an earlier one allowed.
    pub(crate) fn is_memory_limit_lowered(&self) -> bool {
        self.progress.stats.bytes > self.limiter.memory as u64
    }

    /// Records the nodes that wait and all the memory held, and pauses the search if that is too
    /// much. [`open`](Self::open) and [`expand`](Self::expand) do this themselves.
    #[inline]
    pub fn check_memory(&mut self, waiting: usize, bytes: usize) -> Result<(), Halt> {
        self.progress.stats.weigh(waiting, bytes, self.limiter.memory)?;
        Ok(self.limiter.probe_memory(bytes, self.progress.tree.reserved_bytes())?)
    }

    #[inline(always)]
    pub(crate) fn is_watched(&self) -> bool {
        self.observer.is_some()
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, kind: EventKind, node: NodeView<'_, P>) {
        if self.is_watched() {
            self.send(self.event(kind, node));
        }
    }

    /// Sends a node's first event, and returns its name in later ones.
    #[cold]
    fn announce(&mut self, kind: EventKind, node: NodeView<'_, P>) -> Tag {
        self.progress.last_id += 1;
        let tag = Tag { id: self.progress.last_id, ..node.tag };
        self.send(self.event(kind, NodeView { tag, ..node }));
        tag
    }

    #[cold]
    #[inline(never)]
    pub(super) fn event(&self, kind: EventKind, node: NodeView<'_, P>) -> EventOf<P> {
        Event {
            kind,
            id: node.tag.id,
            parent: (node.action.is_some() || node.tag.parent != 0).then_some(node.tag.parent),
            state: node.state.clone(),
            action: node.action.cloned(),
            g: node.g,
            h: match self.progress.skips_heuristic {
                true => Some(P::Cost::ZERO),
                false => heuristic(self.problem, &self.progress.guide, node.state),
            },
            threshold: None,
            beaten_by: None,
            backward: self.backward,
        }
    }

    #[inline(never)]
    pub(super) fn send(&mut self, event: EventOf<P>) {
        if let Some(observer) = &mut self.observer {
            observer(event);
        }
    }
}
