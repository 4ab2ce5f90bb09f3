//! The driver: limits, counters, cost checks and events, so that a strategy is only its algorithm.

use std::marker::PhantomData;

use super::{Algorithm, Child, Event, EventKind, EventOf, Ledger, Meter, NodeId, NodeView};
use super::{SearchError, SolutionOf, StopReason, Tag};
use crate::cost::{Arithmetic, is_valid};
use crate::{Cost, Problem};

/// Whether a [`Driver`] has an observer. It is a type, so that events cost nothing without one.
pub trait Watch: sealed::Flag {}

mod sealed {
    pub trait Flag {
        const ON: bool;
    }
}

pub(crate) struct Watched;
pub(crate) struct Unwatched;

impl Watch for Watched {}
impl Watch for Unwatched {}

impl sealed::Flag for Watched {
    const ON: bool = true;
}

impl sealed::Flag for Unwatched {
    const ON: bool = false;
}

/// The driver's order to leave the loop: solved, out of budget, or failed. Pass it up with `?`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Halt(pub(crate) Ending);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The search can go on.
    Paused(StopReason),
    /// The ledger holds the answer.
    Solved { optimal: bool },
    /// The ledger holds the error.
    Failed,
    /// Nothing is left to search.
    Exhausted,
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self(Ending::Paused(reason))
    }
}

pub(super) type Observer<'a, P> = &'a mut dyn FnMut(EventOf<P>);

/// An [`Algorithm`]'s view of its search: the problem, the stored nodes, and the limits.
pub struct Driver<'a, P: Problem, W: Watch> {
    pub(crate) problem: &'a P,
    pub(crate) ledger: Ledger<P>,
    pub(crate) meter: Meter,
    pub(crate) backward: bool,
    pub(super) observer: Option<Observer<'a, P>>,
    pub(super) pauses_at_solutions: bool,
    watch: PhantomData<W>,
}

impl<'a, P: Problem, W: Watch> Driver<'a, P, W> {
    pub(crate) fn new(problem: &'a P, ledger: Ledger<P>, meter: Meter) -> Self {
        Self {
            problem,
            ledger,
            meter,
            backward: false,
            observer: None,
            pauses_at_solutions: false,
            watch: PhantomData,
        }
    }

    /// The problem being searched.
    #[inline]
    pub fn problem(&self) -> &'a P {
        self.problem
    }

    #[inline(always)]
    pub(crate) fn is_watched(&self) -> bool {
        W::ON
    }

    /// Whether this run's memory limit is below what an earlier one allowed.
    pub(crate) fn is_limit_lowered(&self) -> bool {
        self.ledger.stats.bytes > self.meter.memory as u64
    }

    /// Hands over any starts, then runs the loop.
    pub(super) fn drive(&mut self, algorithm: &mut impl Algorithm<P>) -> Result<(), Halt> {
        if self.is_limit_lowered() {
            self.ledger.next_audit = 0;
        }
        while let Some(state) = self.ledger.starts.pop() {
            let start = self.root(state);
            algorithm.start(start, self)?;
        }
        algorithm.resume(self)
    }

    pub(crate) fn root(&mut self, state: P::State) -> Child<P> {
        let tag = self.new_tag(0);
        let root = Child { state, action: None, g: P::Cost::ZERO, parent: NodeId::NONE, tag };
        self.emit(EventKind::Start, root.view());
        root
    }

    #[inline]
    pub(crate) fn new_tag(&mut self, parent: u64) -> Tag {
        if !W::ON {
            return Tag::default();
        }
        self.ledger.last_id += 1;
        Tag { id: self.ledger.last_id, parent }
    }

    #[inline]
    pub(crate) fn emit(&mut self, kind: EventKind, node: NodeView<'_, P>) {
        if W::ON {
            self.send(self.event(kind, node));
        }
    }

    pub(crate) fn event(&self, kind: EventKind, node: NodeView<'_, P>) -> EventOf<P> {
        Event {
            kind,
            id: node.tag.id,
            parent: (node.action.is_some() || node.tag.parent != 0).then_some(node.tag.parent),
            state: node.state.clone(),
            action: node.action.cloned(),
            g: node.g,
            h: self.problem.heuristic(node.state),
            threshold: None,
            backward: self.backward,
        }
    }

    pub(crate) fn send(&mut self, event: EventOf<P>) {
        if let Some(observer) = &mut self.observer {
            observer(event);
        }
    }

    #[cold]
    #[inline]
    pub(crate) fn fail(&mut self, error: SearchError) -> Halt {
        self.ledger.error = Some(error);
        Halt(Ending::Failed)
    }

    /// Halts if the search has failed.
    #[inline]
    pub(crate) fn check_failure(&self) -> Result<(), Halt> {
        self.ledger.error.map_or(Ok(()), |_| Err(Halt(Ending::Failed)))
    }

    /// Records the search's size, and pauses it if that is over the memory limit.
    #[inline]
    pub(crate) fn weigh(&mut self, waiting: usize, bytes: usize) -> Result<(), Halt> {
        Ok(self.ledger.stats.weigh(waiting, bytes, &self.meter)?)
    }

    /// The cost of a path after one more step.
    #[inline]
    pub(crate) fn extend(&mut self, g: P::Cost, step: P::Cost) -> Result<P::Cost, Halt> {
        let sum = g.checked_sum(step).filter(|_| is_valid(step));
        sum.ok_or_else(|| self.fail(SearchError::of_step(step)))
    }

    /// The problem's estimate, checked.
    #[inline(always)]
    pub(crate) fn estimate(&mut self, state: &P::State) -> Result<Option<P::Cost>, Halt> {
        self.checked(self.problem.heuristic(state))
    }

    #[inline]
    pub(crate) fn checked(&mut self, estimate: Option<P::Cost>) -> Result<Option<P::Cost>, Halt> {
        match estimate {
            Some(h) if !is_valid(h) => Err(self.fail(SearchError::InvalidHeuristic)),
            estimate => Ok(estimate),
        }
    }

    /// The estimate as far as this strategy trusts it. `None` is a dead end.
    #[inline]
    pub(crate) fn trusted(&self, estimate: Option<P::Cost>) -> Option<P::Cost> {
        if self.ledger.informed { estimate } else { Some(P::Cost::ZERO) }
    }

    /// Expands a node whose expansion the meter has allowed, and visits each child until a halt.
    #[inline(always)]
    pub(crate) fn generate(
        &mut self,
        node: NodeView<'_, P>,
        id: NodeId,
        mut visit: impl FnMut(&mut Self, Child<P>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.emit(EventKind::Expand, node);
        let problem = self.problem;
        let mut result = Ok(());
        problem.successors_where(
            node.state,
            follows(problem, node.action),
            #[inline(always)]
            |action, state, step| {
                if result.is_err() {
                    return;
                }
                result = match self.child((node.g, node.tag.id), id, Some(action), state, step) {
                    Ok(child) => visit(self, child),
                    Err(halt) => Err(halt),
                };
            },
        );
        result
    }

    /// Counts and announces one successor of the node with this `g` and event id.
    #[inline(always)]
    pub(crate) fn child(
        &mut self,
        (g, event_id): (P::Cost, u64),
        id: NodeId,
        action: Option<P::Action>,
        state: P::State,
        step: P::Cost,
    ) -> Result<Child<P>, Halt> {
        self.ledger.stats.generated += 1;
        let g = self.extend(g, step)?;
        let child = Child { state, action, g, parent: id, tag: self.new_tag(event_id) };
        self.emit(EventKind::Generate, child.view());
        Ok(child)
    }

    /// Whether a node is past the depth or cost bound. If so, the cut is recorded.
    #[inline]
    pub(crate) fn cuts(&mut self, node: NodeView<'_, P>, f: P::Cost, depth: u32) -> bool {
        let Some(bound) = self.ledger.broken_bound(f, depth) else { return false };
        self.ledger.record_cut(f, bound);
        self.emit(EventKind::Cut, node);
        true
    }

    /// The `h` of a node that is neither a dead end nor past a bound.
    #[inline]
    pub(crate) fn screen(
        &mut self,
        node: NodeView<'_, P>,
        depth: u32,
    ) -> Result<Option<P::Cost>, Halt> {
        let estimate = self.estimate(node.state)?;
        let Some(h) = self.trusted(estimate) else {
            self.emit(EventKind::DeadEnd, node);
            return Ok(None);
        };
        Ok((!self.cuts(node, node.g.saturating_sum(h), depth)).then_some(h))
    }

    /// Records a solution after which the search goes on. It pauses if the caller wants each one.
    pub(crate) fn improved(&mut self, solution: SolutionOf<P>) -> Result<(), Halt> {
        self.ledger.best = Some(solution);
        self.ledger.solutions += 1;
        if self.pauses_at_solutions { Err(StopReason::Solutions.into()) } else { Ok(()) }
    }

    /// Records the solution that ends the search.
    pub(crate) fn finish(&mut self, solution: SolutionOf<P>, optimal: bool) -> Halt {
        self.ledger.best = Some(solution);
        self.ledger.solutions += 1;
        Halt(Ending::Solved { optimal })
    }

    /// The states expanded since the search began.
    #[inline]
    pub(crate) fn expanded(&self) -> u64 {
        self.ledger.stats.expanded + self.meter.spent()
    }

    /// Marks the start of a new `f` layer or pass.
    pub(crate) fn begin_layer(&mut self) {
        self.ledger.stats.expanded_before_last_layer = Some(self.expanded());
    }

    /// Ends a run: moves the meter's count into the ledger, and returns the ledger.
    pub(crate) fn close(mut self) -> (Ledger<P>, Meter) {
        self.ledger.stats.expanded = self.expanded();
        (self.ledger, self.meter)
    }
}

/// Whether a move may follow the last one.
#[inline(always)]
pub(crate) fn follows<P: Problem>(
    problem: &P,
    last: Option<&P::Action>,
) -> impl Fn(&P::Action) -> bool {
    #[inline(always)]
    move |next| !last.is_some_and(|last| problem.undoes(last, next))
}
