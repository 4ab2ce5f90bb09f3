//! IDA*: depth-first passes under a rising limit on `f = g + h`.

use std::collections::VecDeque;
use std::mem;

use smallvec::SmallVec;

use super::cycles::Cycles;
use super::entry::Entry;
use super::path::{Path, Trail};
use crate::cost::{Arithmetic, rarely};
use crate::search::{Algorithm, Child, Driver, Event, EventIds, EventKind, Halt, follows};
use crate::search::{NodeId, Successor};
use crate::{Cost, Guarantees, Problem, Promise};

/// IDA* (Korf 1985) finds the cheapest path in almost no memory.
///
/// Each pass raises the threshold to the least `f` that the last one passed over. It is complete,
/// and optimal if the heuristic is admissible. Choose it when A* runs out of memory, costs take few
/// values, and few paths lead to the same state: sliding tiles, not maps.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar {
    pub(super) cycles: Option<Cycles>,
}

/// The loop of IDA*, and of iterative deepening.
///
/// To pause, or before it goes too deep for the thread's stack, the recursion *unwinds*: it leaves
/// every untried node on a stack on the heap, from which it begins again.
pub(super) struct IterativeDeepening<P: Problem, M: Measure<P>> {
    measure: M,
    starts: Vec<Entry<P>>,
    pub threshold: M::Value,
    /// The least measure above the threshold so far, and that node's `f`.
    pub next_threshold: Option<(M::Value, P::Cost)>,
    /// What earlier passes have proved; `None` before the first.
    proved: Option<P::Cost>,
    pub path: Path<P>,
    /// The nodes that wait between recursions, the next one last.
    pub stack: Vec<Entry<P>>,
    /// The nodes that the recursion has left as it unwinds, the next one first.
    untried: Vec<Entry<P>>,
    pub interrupted: Option<Expansion<P>>,
    /// The recursion unwinds at this depth, which is 0 once it has begun to.
    unwind_depth: u32,
    halt: Option<Halt>,
    /// Memory has been weighed for the depths above this one.
    weighed_depth: u32,
}

type Children<P> = SmallVec<[Entry<P>; 4]>;

/// The expansion of the path's last node, after a pause between two of its children.
pub(super) struct Expansion<P: Problem> {
    within_threshold: Children<P>,
    /// Taken out of the progress, since a worker may go on with another progress.
    unestimated: VecDeque<Successor<P>>,
}

impl<P: Problem, M: Measure<P>> IterativeDeepening<P, M> {
    /// Searches below a node, as far as the threshold allows.
    #[inline(never)]
    fn search<const REENTERS: bool>(&mut self, trail: &Trail<'_, P>, driver: &mut Driver<'_, P>) {
        let node = &trail.node;
        if node.depth >= self.unwind_depth {
            return self.postpone(trail, None);
        }
        if self.path.repeats(node, driver) || driver.cuts(|| node.view(), M::f(node), node.depth) {
            return;
        }
        if driver.progress.is_closest(node.h) {
            self.path.retrace(trail).record_closest(node, driver);
        }
        if driver.problem().is_goal(&node.state) {
            return self.solved(trail, driver);
        }
        if let Err(pause) = self.path.permit(node, self.stack.len(), driver) {
            return self.postpone(trail, Some(pause));
        }
        self.for_each_child_within_threshold::<REENTERS>(trail, driver, |this, child, driver| {
            this.search::<REENTERS>(&Trail { node: child, parent: Some(trail) }, driver);
        });
    }

    /// Whether this pass takes a node. The least of those that it does not sets the next threshold.
    #[inline(always)]
    fn is_within_threshold(&mut self, node: &Entry<P>, problem: &P) -> bool {
        let value = M::of(problem, node);
        if !self.threshold.is_cheaper_than(value) {
            return true;
        }
        self.defer(value, M::f(node));
        false
    }

    #[inline(always)]
    pub fn defer(&mut self, value: M::Value, f: P::Cost) {
        if self.next_threshold.is_none_or(|(least, _)| value < least) {
            rarely();
            self.next_threshold = Some((value, f));
        }
    }

    /// With `REENTERS`, a child is visited as soon as the problem makes it; otherwise, once the
    /// problem has made them all.
    #[inline(always)]
    fn for_each_child_within_threshold<const REENTERS: bool>(
        &mut self,
        trail: &Trail<'_, P>,
        driver: &mut Driver<'_, P>,
        visit: impl Fn(&mut Self, Entry<P>, &mut Driver<'_, P>),
    ) {
        let (problem, node) = (driver.problem(), &trail.node);
        if REENTERS {
            return problem.successors_where(
                &node.state,
                follows(problem, node.action.as_ref(), self.path.keeps_table()),
                #[inline(always)]
                move |action, state, step| match node.child(action, state, step, driver) {
                    Ok(Some(child)) if self.is_within_threshold(&child, problem) => {
                        visit(self, child, driver)
                    }
                    Ok(_) => {}
                    Err(failure) => self.unwind(Some(failure)),
                },
            );
        }
        driver.generate(node.view(), self.path.keeps_table());
        let mut children = Children::new();
        match self.collect(&mut children, node.depth + 1, driver) {
            Ok(()) => children.drain(..).for_each(|child| visit(self, child, driver)),
            Err(halt) => {
                self.path.retrace(trail).nodes.push(node.clone());
                self.interrupt(children, driver);
                self.unwind(Some(halt));
            }
        }
    }

    /// Estimates the successors that are left, and keeps those within the threshold.
    #[inline(always)]
    fn collect(
        &mut self,
        children: &mut Children<P>,
        depth: u32,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        while let Some(child) = driver.next_child_or_pause()? {
            let Some(child) = Entry::evaluate(child, depth, driver)? else { continue };
            match self.is_within_threshold(&child, driver.problem()) {
                true => children.push(child),
                false => driver.emit(EventKind::Defer, child.view()),
            }
        }
        Ok(())
    }

    #[cold]
    fn interrupt(&mut self, within_threshold: Children<P>, driver: &mut Driver<'_, P>) {
        let unestimated = mem::take(&mut driver.progress.successors);
        self.interrupted = Some(Expansion { within_threshold, unestimated });
    }

    /// Puts the children of an interrupted expansion on the stack.
    #[cold]
    fn finish_expansion(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let Some((expansion, node)) = self.interrupted.take().zip(self.path.nodes.last()) else {
            return Ok(());
        };
        driver.progress.parent = (NodeId::NONE, node.g, node.tag.id);
        driver.progress.successors = expansion.unestimated;
        let mut children = expansion.within_threshold;
        if let Err(halt) = self.collect(&mut children, node.depth + 1, driver) {
            self.interrupt(children, driver);
            return Err(halt);
        }
        self.stack.extend(children.into_iter().rev());
        Ok(())
    }

    #[cold]
    fn solved(&mut self, goal: &Trail<'_, P>, driver: &mut Driver<'_, P>) {
        let (solution, greatest_f) = self.path.retrace(goal).to_goal(&goal.node, driver);
        // A threshold is an `f` that every cheapest path must reach.
        let greatest_f = greatest_f.greater(self.proved.unwrap_or(greatest_f));
        self.unwind(Some(driver.finish(solution, greatest_f, self.measure.is_optimal())));
    }

    /// Leaves a node for a later recursion. The path to the first such node leads to the others too.
    #[cold]
    #[inline(never)]
    fn postpone(&mut self, trail: &Trail<'_, P>, pause: Option<Halt>) {
        if self.unwind_depth > 0 {
            self.path.retrace(trail);
        }
        self.untried.push(trail.node.clone());
        self.unwind(pause);
    }

    #[cold]
    fn unwind(&mut self, halt: Option<Halt>) {
        (self.unwind_depth, self.halt) = (0, self.halt.or(halt));
    }

    /// The levels of one recursion, which takes about 64 KiB of the thread's stack at most.
    const LEVELS: u32 = 1 + (65_536 / (512 + 8 * size_of::<Entry<P>>())) as u32;

    /// Searches until nothing within the threshold is left.
    pub fn finish_pass(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if driver.is_limit_lowered() {
            self.weighed_depth = 0;
        }
        self.finish_expansion(driver)?;
        while let Some(next) = self.stack.last() {
            // The recursion unwinds at each new depth too, so that all that it holds is weighed.
            if next.depth >= self.weighed_depth {
                let waiting = self.stack.len();
                driver.weigh(waiting, self.path.bytes(next, 2 * waiting, driver.problem()))?;
                self.weighed_depth = next.depth + 1;
            }
            let Some(node) = self.stack.pop() else { break };
            self.unwind_depth = self.weighed_depth.min(node.depth.saturating_add(Self::LEVELS));
            let node = Trail { node, parent: None };
            // Events list a whole family before its first child's, and `successors` cannot pause.
            let may_reenter = !driver.is_watched() && !driver.may_have_slow_estimates();
            match M::IS_F && driver.problem().shape().is_reentrant && may_reenter {
                true => self.search::<true>(&node, driver),
                false => self.search::<false>(&node, driver),
            }
            while let Some(node) = self.untried.pop() {
                self.stack.push(node);
            }
            self.halt.take().map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Raises the threshold, and puts the starts on the stack. False if no pass is left.
    pub fn begin_pass(&mut self, driver: &mut Driver<'_, P>) -> bool {
        let Some((threshold, least_f)) = self.next_threshold.take() else { return false };
        let mut starts = mem::take(&mut self.starts);
        if driver.is_watched() {
            for start in starts.iter_mut().filter(|_| self.proved.is_some()) {
                start.tag = driver.root(start.state.clone()).tag;
            }
            let pass = driver.event(EventKind::Pass, starts[0].view());
            driver.send(Event { threshold: Some(threshold.to_f64()), ..pass });
        }
        // Once the cost bound cuts whatever the threshold would defer, this is the last pass.
        let is_last = M::IS_F && !least_f.is_cheaper_than(driver.progress.max_cost);
        self.threshold = if is_last { M::Value::GREATEST } else { threshold };
        self.proved = Some(least_f);
        driver.progress.stats.expanded_before_last_layer = Some(driver.expanded());
        if self.path.cycles == Cycles::Table {
            driver.progress.tree.clear();
            driver.progress.tree.tracks_depth |= !M::IS_F;
            driver.progress.next_weighing = 0;
        }
        for start in &starts {
            match self.is_within_threshold(start, driver.problem()) {
                true => self.stack.push(start.clone()),
                false => driver.emit(EventKind::Defer, start.view()),
            }
        }
        self.stack.reverse();
        self.starts = starts;
        true
    }

    pub fn new(measure: M, cycles: Cycles) -> Self {
        Self {
            measure,
            starts: Vec::new(),
            threshold: M::Value::ZERO,
            next_threshold: None,
            proved: None,
            path: Path::new(cycles),
            stack: Vec::new(),
            untried: Vec::new(),
            interrupted: None,
            unwind_depth: 0,
            halt: None,
            weighed_depth: 0,
        }
    }
}

impl<P: Problem, M: Measure<P>> Algorithm<P> for IterativeDeepening<P, M> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        loop {
            self.finish_pass(driver)?;
            if !self.begin_pass(driver) {
                return Ok(());
            }
        }
    }

    fn start(&mut self, start: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if let Some(start) = Entry::evaluate(start, 0, driver)? {
            self.defer(M::of(driver.problem(), &start), driver.trusted(start.h));
            self.starts.push(start);
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.measure.is_optimal().then(|| self.proved.unwrap_or(P::Cost::GREATEST))
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        self.stack.iter().rev().take(most).map(|node| node.tag.id).collect()
    }
}

/// What a pass's threshold limits.
pub(super) trait Measure<P: Problem> {
    type Value: Cost;
    /// Whether that is `g + h`.
    const IS_F: bool;

    /// The least threshold under which a node is taken.
    fn of(problem: &P, node: &Entry<P>) -> Self::Value;

    /// `g + h`, if the heuristic guides this search, else `g`.
    #[inline(always)]
    fn f(node: &Entry<P>) -> P::Cost {
        if Self::IS_F { node.f() } else { node.g }
    }

    /// Whether the first solution is the cheapest.
    fn is_optimal(&self) -> bool;
}

impl IdaStar {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        memory: "the path",
        choice: "it is the deepest untried node with f within this pass's threshold",
    };

    /// IDA* on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the cycle check.
    #[must_use]
    pub fn cycles(self, cycles: Cycles) -> Self {
        Self { cycles: Some(cycles) }
    }

    pub(super) fn passes<P: Problem>(&self, problem: &P) -> IterativeDeepening<P, ByF> {
        IterativeDeepening::new(ByF, self.cycles.unwrap_or(Cycles::linear(problem.shape())))
    }
}

strategy!(IdaStar, for Problem, |self, problem| name: "ida-star", begin: self.passes(problem));

pub(super) struct ByF;

impl<P: Problem> Measure<P> for ByF {
    type Value = P::Cost;
    const IS_F: bool = true;

    fn is_optimal(&self) -> bool {
        true
    }

    #[inline(always)]
    fn of(_: &P, node: &Entry<P>) -> P::Cost {
        node.f()
    }
}
