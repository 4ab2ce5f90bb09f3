//! How IDA*'s recursion pauses, and keeps within the thread's stack.
//!
//! For both it *unwinds*: every call returns, and leaves its untried children on a stack on the
//! heap, from which the recursion begins again.

use std::mem;

use smallvec::SmallVec;

use super::{IterativeDeepening, Measure};
use crate::cost::Arithmetic;
use crate::search::{Driver, EventKind, Expansion, Halt, PathNode};
use crate::strategies::cycles::Cycles;
use crate::strategies::path::Path;
use crate::{Cost, Problem};

/// One call of the recursion. Its ancestors are on the thread's stack already, so they are copied
/// to the [`Path`] only in the rare cases that need it.
pub(super) struct Call<'a, P: Problem> {
    pub node: PathNode<P>,
    pub caller: Option<&'a Call<'a, P>>,
}

type Children<P> = SmallVec<[PathNode<P>; 4]>;

/// What is left of a pass.
pub(super) struct Pending<P: Problem> {
    pub path: Path<P>,
    /// The nodes that wait between recursions, the next one last.
    pub stack: Vec<PathNode<P>>,
    /// The nodes that the recursion has left as it unwinds, the next one first.
    untried: Vec<PathNode<P>>,
    /// After a pause between two slow estimates, the children of the path's last node: those that
    /// were within the threshold, and the rest.
    pub interrupted: Option<(Children<P>, Expansion<P>)>,
    /// The recursion unwinds at this depth, which is 0 once it has begun to.
    unwind_depth: u32,
    halt: Option<Halt>,
    /// Memory has been checked for the depths above this one.
    checked_depth: u32,
    /// Whether a child is searched as soon as the problem makes it, or once it has made them all.
    reenters: bool,
}

impl<P: Problem> Pending<P> {
    /// The levels of one recursion, which takes about 64 KiB of the thread's stack at most.
    const LEVELS: u32 = 1 + (65_536 / (512 + 8 * size_of::<PathNode<P>>())) as u32;

    pub fn new(cycles: Cycles) -> Self {
        Self {
            path: Path::new(cycles),
            stack: Vec::new(),
            untried: Vec::new(),
            interrupted: None,
            unwind_depth: 0,
            halt: None,
            checked_depth: 0,
            reenters: false,
        }
    }

    /// Makes the path that of a call's ancestors.
    #[cold]
    fn retrace(&mut self, call: &Call<'_, P>) -> &mut Path<P> {
        match call.caller {
            Some(caller) => self.retrace(caller).nodes.push(caller.node.clone()),
            None => self.path.backtrack_to(call.node.depth),
        }
        &mut self.path
    }

    /// Leaves a node for a later recursion. The path to the first such node leads to the others too.
    #[cold]
    #[inline(never)]
    fn postpone(&mut self, call: &Call<'_, P>, pause: Option<Halt>) {
        if self.unwind_depth > 0 {
            self.retrace(call);
        }
        self.untried.push(call.node.clone());
        self.unwind(pause);
    }

    #[cold]
    fn unwind(&mut self, halt: Option<Halt>) {
        (self.unwind_depth, self.halt) = (0, self.halt.or(halt));
    }
}

impl<P: Problem, M: Measure<P>> IterativeDeepening<P, M> {
    /// Puts the starts on the stack.
    pub(super) fn begin_pass(&mut self, driver: &mut Driver<'_, P>) {
        let mut starts = mem::take(&mut self.starts);
        driver.begin_pass(&mut starts, self.threshold.to_f64());
        self.bound = Some(self.next_bound);
        // Once the cost bound cuts whatever the threshold would pass over, this is the last pass.
        if M::IS_F && !self.next_bound.is_cheaper_than(driver.bounds().1) {
            self.threshold = M::Value::GREATEST;
        }
        if self.pending.path.keeps_table() {
            driver.forget_states(!M::IS_F);
        }
        let mut kept = Children::new();
        starts.iter().for_each(|start| self.keep_or_defer(start.clone(), &mut kept, driver));
        self.pending.stack.extend(kept.into_iter().rev());
        self.starts = starts;
    }

    /// Searches below each node on the stack, until nothing within the threshold is left.
    pub(super) fn search_waiting_nodes(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if driver.is_memory_limit_lowered() {
            self.pending.checked_depth = 0;
        }
        self.finish_expansion(driver)?;
        while let Some(depth) = self.pending.stack.last().map(|next| next.depth) {
            let pending = &mut self.pending;
            // The recursion unwinds at each new depth too, so that all that it holds is counted.
            if let Some(next) = pending.stack.last().filter(|_| depth >= pending.checked_depth) {
                let waiting = pending.stack.len();
                let bytes = pending.path.bytes(next, 2 * waiting, driver.problem());
                driver.check_memory(waiting, bytes)?;
                pending.checked_depth = depth + 1;
            }
            let deepest = depth.saturating_add(Pending::<P>::LEVELS);
            pending.unwind_depth = pending.checked_depth.min(deepest);
            pending.reenters = driver.may_reenter();
            if let Some(node) = pending.stack.pop() {
                self.search(&Call { node, caller: None }, driver);
            }
            while let Some(node) = self.pending.untried.pop() {
                self.pending.stack.push(node);
            }
            self.pending.halt.take().map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Whether a node is searched now. It may be left for later, repeat a state, or be past a bound.
    #[inline(always)]
    pub(super) fn enter(&mut self, call: &Call<'_, P>, driver: &mut Driver<'_, P>) -> bool {
        let (pending, node) = (&mut self.pending, &call.node);
        if node.depth >= pending.unwind_depth {
            pending.postpone(call, None);
            return false;
        }
        if pending.path.repeats(node, driver) || driver.cuts(node) {
            return false;
        }
        if driver.is_closest(node.h) {
            pending.retrace(call).record_closest(node, driver);
        }
        true
    }

    #[cold]
    pub(super) fn solved(&mut self, goal: &Call<'_, P>, driver: &mut Driver<'_, P>) {
        let (bound, optimal) = (self.bound.unwrap_or(P::Cost::ZERO), self.measure.is_optimal());
        let ancestors = self.pending.retrace(goal).nodes.iter();
        let halt = driver.solved_at(bound, &mut ancestors.chain([&goal.node]), optimal);
        self.pending.unwind(Some(halt));
    }

    /// Expands a node, unless the budget is spent.
    #[inline(always)]
    pub(super) fn for_each_child_within_threshold(
        &mut self,
        call: &Call<'_, P>,
        driver: &mut Driver<'_, P>,
        visit: impl Fn(&mut Self, PathNode<P>, &mut Driver<'_, P>),
    ) {
        let (pending, problem) = (&mut self.pending, driver.problem());
        if let Err(pause) = pending.path.spend_expansion(&call.node, pending.stack.len(), driver) {
            return pending.postpone(call, Some(pause));
        }
        if !(M::IS_F && problem.shape().is_reentrant && pending.reenters) {
            return self.gather_and_visit(call, driver, visit);
        }
        driver.each_child(
            &call.node,
            pending.path.keeps_table(),
            #[inline(always)]
            move |child, driver| match child {
                Ok(Some(child)) if self.is_within_threshold(&child, problem) => {
                    visit(self, child, driver)
                }
                Ok(_) => {}
                Err(failure) => self.pending.unwind(Some(failure)),
            },
        );
    }

    #[inline(never)]
    fn gather_and_visit(
        &mut self,
        call: &Call<'_, P>,
        driver: &mut Driver<'_, P>,
        visit: impl Fn(&mut Self, PathNode<P>, &mut Driver<'_, P>),
    ) {
        driver.generate(&call.node, self.pending.path.keeps_table());
        let mut children = Children::new();
        match self.gather(&mut children, call.node.depth + 1, driver) {
            Ok(()) => children.drain(..).for_each(|child| visit(self, child, driver)),
            Err(halt) => self.interrupt(call, children, halt, driver),
        }
    }

    #[inline(always)]
    fn gather(
        &mut self,
        children: &mut Children<P>,
        depth: u32,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        while let Some(child) = driver.next_child_or_pause()? {
            if let Some(child) = driver.evaluate(child, depth)? {
                self.keep_or_defer(child, children, driver);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn keep_or_defer(
        &mut self,
        node: PathNode<P>,
        kept: &mut Children<P>,
        driver: &mut Driver<'_, P>,
    ) {
        match self.is_within_threshold(&node, driver.problem()) {
            true => kept.push(node),
            false => driver.tell(EventKind::Defer, &node),
        }
    }

    /// Takes the rest of the children from the driver, since a worker may go on with another.
    #[cold]
    fn interrupt(
        &mut self,
        call: &Call<'_, P>,
        children: Children<P>,
        halt: Halt,
        driver: &mut Driver<'_, P>,
    ) {
        self.pending.retrace(call).nodes.push(call.node.clone());
        self.pending.interrupted = Some((children, driver.take_expansion()));
        self.pending.unwind(Some(halt));
    }

    /// Puts the children of an interrupted expansion on the stack.
    #[cold]
    fn finish_expansion(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let Some((mut children, rest)) = self.pending.interrupted.take() else { return Ok(()) };
        driver.restore_expansion(rest);
        if let Err(halt) = self.gather(&mut children, self.pending.path.nodes.len() as u32, driver)
        {
            self.pending.interrupted = Some((children, driver.take_expansion()));
            return Err(halt);
        }
        self.pending.stack.extend(children.into_iter().rev());
        Ok(())
    }
}
