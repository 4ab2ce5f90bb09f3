//! The loop behind DFS, iterative deepening, IDA* and branch and bound. Each is only a [`Rule`].
//!
//! Nodes wait on a [`Stack`], so a search can pause, and go to any depth. A pass that is unobserved
//! and checks no cycles also *dives*: it expands an ordinary child on the spot, by recursion to a
//! small fixed depth, which halves the time. At any child that needs more (a goal, a bound, a spent
//! budget), the dive surfaces and leaves the stack just as if every node had waited there.

use super::Cycles;
use super::stack::{Entry, Stack};
use crate::cost::{Arithmetic, rarely};
use crate::search::{
    Algorithm, Child, Driver, Event, EventIds, EventKind, Halt, NodeId, NodeView, PathSet, Watch,
};
use crate::search::{Known, Solution, follows};
use crate::{Cost, Problem};

/// What tells one depth-first strategy from another.
pub(super) trait Rule<P: Problem> {
    /// What a pass's threshold limits.
    type Measure: Cost;
    const INFORMED: bool;
    /// Whether it runs passes under a rising threshold.
    const DEEPENS: bool = false;
    /// Whether it goes on after a solution.
    const GOES_ON: bool = false;

    /// Whether its first solution is the cheapest, or, if it goes on, its last.
    fn is_optimal(&self) -> bool;

    /// The least threshold under which a node is taken.
    fn measure(_problem: &P, _node: &Entry<P>) -> Self::Measure {
        Self::Measure::ZERO
    }

    /// Puts siblings in the order in which they are taken, if that is not the order emitted.
    #[inline(always)]
    fn arrange(_problem: &P, _siblings: &mut [Entry<P>]) {}

    /// Whether a node is still worth taking.
    #[inline(always)]
    fn wants(&self, _node: &Entry<P>, _driver: &Driver<'_, P, impl Watch>) -> bool {
        true
    }
}

pub(super) struct DepthFirstLoop<P: Problem, R: Rule<P>> {
    rule: R,
    cycles: Cycles,
    starts: Vec<Entry<P>>,
    stack: Stack<P>,
    on_path: PathSet<P::Code>,
    threshold: R::Measure,
    deferred: Deferred<R::Measure, P::Cost>,
    /// What earlier passes have proved; `None` before the first.
    proved: Option<P::Cost>,
    /// Memory is weighed only when the stack is taller than ever, or where dives hide that, deeper.
    tallest: usize,
    /// A dive expands children above this depth. 0 when there is none, or it is surfacing.
    floor: u32,
    /// The ledger's least `h`, at hand for a dive.
    closest_h: P::Cost,
}

impl<P: Problem, R: Rule<P>> DepthFirstLoop<P, R> {
    pub fn new(rule: R, cycles: Cycles) -> Self {
        Self {
            rule,
            cycles,
            starts: Vec::new(),
            stack: Stack::default(),
            on_path: PathSet::new(),
            threshold: R::Measure::ZERO,
            deferred: Deferred::NONE,
            proved: None,
            tallest: 0,
            floor: 0,
            closest_h: P::Cost::ZERO,
        }
    }

    #[inline(always)]
    fn f(node: &Entry<P>) -> P::Cost {
        if R::INFORMED { node.f() } else { node.g }
    }

    /// Gives a child its estimate, unless it is a dead end.
    #[inline(always)]
    fn enter(
        child: Child<P>,
        depth: u32,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<Option<Entry<P>>, Halt> {
        match driver.estimate(&child.state)? {
            None if R::INFORMED => {
                driver.emit(EventKind::DeadEnd, child.view());
                Ok(None)
            }
            h => Ok(Some(Entry::new(child, h.unwrap_or(P::Cost::GREATEST), depth))),
        }
    }

    /// Searches until the stack is empty.
    pub fn finish_pass(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        if driver.is_limit_lowered() {
            self.tallest = 0;
        }
        if self.cycles == Cycles::Undo {
            self.search::<false>(driver)
        } else {
            self.search::<true>(driver)
        }
    }

    #[inline(never)]
    fn search<const CHECKS_CYCLES: bool>(
        &mut self,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        let problem = driver.problem();
        while self.stack.advance() {
            // The children are pushed on the stack that holds their parent, so it is copied out.
            let node = self.stack.top().clone();
            let view = node.view(if driver.is_watched() { self.stack.parent_id() } else { 0 });

            if CHECKS_CYCLES
                && Self::is_repeated(&node, view, self.cycles, &mut self.on_path, driver)
            {
                self.stack.skip();
                continue;
            }
            if !self.rule.wants(&node, driver) {
                driver.emit(EventKind::Prune, view);
                self.stack.skip();
                continue;
            }
            if driver.cuts(view, Self::f(&node), node.depth) {
                self.stack.skip();
                continue;
            }
            if driver.ledger.is_closest(node.h) {
                self.record_closest(driver);
            }
            if problem.is_goal(&node.state) {
                driver.emit(EventKind::Goal, view);
                self.record_solution(driver)?;
                continue;
            }

            let can_dive = R::DEEPENS && !CHECKS_CYCLES;
            let height = if can_dive { node.depth as usize + 1 } else { self.stack.nodes.len() };
            if height > self.tallest || (CHECKS_CYCLES && self.cycles == Cycles::Table) {
                self.weigh(driver)?;
                self.tallest = height;
            }
            driver.meter.tick()?;
            if CHECKS_CYCLES {
                Self::remember(&node, view, self.cycles, &mut self.on_path, driver);
            }

            let first_child = self.stack.nodes.len();
            driver.emit(EventKind::Expand, view);
            // Until the last pass under a cost bound, the threshold on `f` keeps children within it.
            if can_dive
                && !driver.is_watched()
                && (!R::INFORMED || self.threshold < R::Measure::GREATEST)
            {
                self.closest_h = driver.ledger.closest_h.unwrap_or(node.h);
                self.floor = node
                    .depth
                    .saturating_add(Self::DIVE)
                    .min(self.tallest as u32)
                    .min(driver.ledger.max_depth);
            }
            self.expand(problem, &node, driver);
            self.floor = 0;
            driver.check_failure()?;
            R::arrange(problem, &mut self.stack.nodes[first_child..]);
            self.stack.descend(first_child);
        }
        Ok(())
    }

    /// The levels of one dive, which takes about 64 KiB of the thread's stack at most.
    const DIVE: u32 = (65_536 / (512 + 8 * size_of::<Entry<P>>())) as u32;

    /// Pushes a node's children, but for those that a dive has dealt with.
    #[inline(never)]
    fn expand<W: Watch>(&mut self, problem: &P, node: &Entry<P>, driver: &mut Driver<'_, P, W>) {
        // Knowing that `g` is far from overflow, the compiler drops the checks on small steps and estimates.
        if const { Self::is_hot::<W>() } && node.g > P::Cost::HALF {
            return self.expand_near_overflow(problem, node, driver);
        }
        self.expand_level::<true>(problem, node, driver);
    }

    #[cold]
    #[inline(never)]
    fn expand_near_overflow(
        &mut self,
        problem: &P,
        node: &Entry<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) {
        self.expand_level::<false>(problem, node, driver);
    }

    /// Whether this is IDA* at full speed. Not in debug builds, whose stack frames would be huge.
    const fn is_hot<W: Watch>() -> bool {
        R::DEEPENS && R::INFORMED && !W::ON && !cfg!(debug_assertions)
    }

    /// One call covers two levels, so that the second knows its last move when it is compiled.
    #[inline(always)]
    fn expand_level<const IS_FIRST: bool>(
        &mut self,
        problem: &P,
        node: &Entry<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) {
        problem.successors_where(
            &node.state,
            follows(problem, node.action.as_ref()),
            #[inline(always)]
            move |action, next, step| {
                let child = driver.child((node.g, node.id), NodeId::NONE, Some(action), next, step);
                let child = match child.and_then(|child| Self::enter(child, node.depth + 1, driver))
                {
                    Ok(Some(child)) => child,
                    Ok(None) => return,
                    Err(_) => return self.floor = 0,
                };
                let measure = R::measure(problem, &child);
                if R::DEEPENS && self.threshold.is_cheaper_than(measure) {
                    driver.emit(EventKind::Defer, child.view(node.id));
                    self.deferred.add(measure, Self::f(&child));
                } else {
                    // Rebuilt, so that a deferred child is never written to memory.
                    self.place::<_, IS_FIRST>(problem, Entry { ..child }, driver);
                }
            },
        );
    }

    /// Dives into a child, or leaves it on the stack.
    #[inline(always)]
    fn place<W: Watch, const IS_FIRST: bool>(
        &mut self,
        problem: &P,
        child: Entry<P>,
        driver: &mut Driver<'_, P, W>,
    ) {
        let is_ordinary = R::DEEPENS
            && child.depth < self.floor
            && (R::INFORMED || child.g <= driver.ledger.max_cost)
            && child.h >= self.closest_h
            && !problem.is_goal(&child.state);
        if is_ordinary && driver.meter.tick().is_ok() {
            if const { IS_FIRST && Self::is_hot::<W>() } {
                self.expand_level::<false>(problem, &child, driver);
            } else {
                self.expand(problem, &child, driver);
            }
            if self.floor > 0 {
                return;
            }
        }
        if R::DEEPENS {
            rarely();
        }
        self.floor = 0;
        self.stack.nodes.push(child);
    }

    #[cold]
    fn record_closest(&mut self, driver: &mut Driver<'_, P, impl Watch>) {
        let (node, shared) = (self.stack.top(), self.stack.unchanged);
        driver.ledger.replace_closest(shared, self.stack.path_from(shared), node.g);
        self.stack.unchanged = node.depth as usize;
    }

    #[cold]
    fn record_solution(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        let solution = Solution::along(self.stack.path_from(0), self.stack.top().g);
        if !R::GOES_ON {
            return Err(driver.finish(solution, self.rule.is_optimal()));
        }
        self.stack.skip();
        driver.improved(solution)
    }

    /// Whether a cheaper path to a state in the table must be searched again.
    fn compares_costs(driver: &Driver<'_, P, impl Watch>) -> bool {
        R::INFORMED || driver.ledger.has_cost_bound()
    }

    #[inline]
    fn is_repeated(
        node: &Entry<P>,
        view: NodeView<'_, P>,
        cycles: Cycles,
        on_path: &mut PathSet<P::Code>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> bool {
        let problem = driver.problem();
        if cycles == Cycles::Table {
            let by_cost = Self::compares_costs(driver);
            let tree = &driver.ledger.tree;
            let depth = tree.tracks_depth.then_some(node.depth);
            let known = tree.look_up(problem, &node.state, node.g, depth, by_cost).known;
            return known == Known::AsGood && !driver.is_worth_keeping(known, view);
        }
        on_path.truncate(node.depth as usize);
        let is_cycle = on_path.contains(&problem.encode(&node.state));
        if is_cycle {
            driver.emit(EventKind::Cycle, view);
        }
        is_cycle
    }

    /// Puts a node that is about to be expanded in the table, or in the set of its path.
    #[inline]
    fn remember(
        node: &Entry<P>,
        view: NodeView<'_, P>,
        cycles: Cycles,
        on_path: &mut PathSet<P::Code>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) {
        let problem = driver.problem();
        if cycles != Cycles::Table {
            return on_path.push(problem.encode(&node.state));
        }
        let by_cost = Self::compares_costs(driver);
        let tree = &mut driver.ledger.tree;
        let depth = tree.tracks_depth.then_some(node.depth);
        let sighting = tree.look_up(problem, &node.state, node.g, depth, by_cost);
        let record = Child {
            state: node.state.clone(),
            action: None,
            g: node.g,
            parent: NodeId::NONE,
            tag: view.tag,
        };
        let id = tree.push(problem, record, depth, false);
        tree.index(id, sighting);
        if sighting.known != Known::No {
            driver.is_worth_keeping(sighting.known, view);
            driver.ledger.stats.reopened += 1;
            driver.emit(EventKind::Reopen, view);
        }
    }

    #[inline(never)]
    fn weigh(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        let (waiting, depth) = (self.stack.len(), self.stack.top().depth as usize);
        // Siblings that are done stay on the stack too, except in a dive.
        let height = if R::DEEPENS { 2 * (waiting + depth) } else { self.stack.nodes.len() };
        let heap = driver.problem().heap_bytes(&self.stack.top().state);
        // The path is also held as the closest, as the best, and in the report.
        let step =
            2 * size_of::<usize>() + 3 * (size_of::<P::State>() + size_of::<P::Action>() + heap);
        let bytes = height * (size_of::<Entry<P>>() + heap)
            + depth * step
            + if self.cycles == Cycles::Path { self.on_path.bytes() + depth * heap } else { 0 };
        if self.cycles == Cycles::Table {
            driver.make_room(waiting, bytes)
        } else {
            driver.weigh(waiting, bytes)
        }
    }

    /// Puts the starts on the stack for the next pass. False if there is none.
    pub fn begin_pass(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> bool {
        let (problem, is_first) = (driver.problem(), self.proved.is_none());
        if is_first {
            for start in &self.starts {
                self.deferred.add(R::measure(problem, start), Self::f(start));
            }
        }
        let Some((threshold, least_f)) = self.deferred.take() else { return false };
        (self.threshold, self.proved) = (threshold, Some(least_f));
        if R::DEEPENS {
            driver.begin_layer();
            self.announce_pass(is_first, driver);
        }
        if R::DEEPENS && R::INFORMED && !least_f.is_cheaper_than(driver.ledger.max_cost) {
            // The cost bound now cuts whatever the threshold would defer, so this is the last pass.
            self.threshold = R::Measure::GREATEST;
        }
        if self.cycles == Cycles::Table {
            driver.ledger.tree.clear();
            driver.ledger.tree.tracks_depth |= R::DEEPENS && !R::INFORMED;
        }
        for start in &self.starts {
            let measure = R::measure(problem, start);
            if self.threshold.is_cheaper_than(measure) {
                driver.emit(EventKind::Defer, start.view(0));
                self.deferred.add(measure, Self::f(start));
            } else {
                self.stack.nodes.push(start.clone());
            }
        }
        R::arrange(problem, &mut self.stack.nodes);
        self.stack.begin();
        true
    }

    fn announce_pass(&mut self, is_first: bool, driver: &mut Driver<'_, P, impl Watch>) {
        if !driver.is_watched() {
            return;
        }
        if !is_first {
            for start in &mut self.starts {
                start.id = driver.root(start.state.clone()).tag.id;
            }
        }
        let pass = driver.event(EventKind::Pass, self.starts[0].view(0));
        driver.send(Event { threshold: Some(self.threshold.to_f64()), ..pass });
    }
}

#[cfg(feature = "threads")]
impl<P: Problem, R: Rule<P>> DepthFirstLoop<P, R> {
    pub fn waiting(&self) -> usize {
        self.stack.len()
    }

    /// Hands every other waiting node to an idle loop, which gets about half of the work at each depth.
    pub fn share_with(&mut self, idle: &mut Self) {
        (idle.on_path, idle.threshold) = (self.on_path.clone(), self.threshold);
        (idle.stack, self.stack) = (self.stack.half(true), self.stack.half(false));
    }

    /// Drops the path that a loop with nothing left waiting may still hold.
    pub fn clear(&mut self) {
        self.stack = Stack::default();
    }

    pub fn forget_closest(&mut self) {
        self.stack.unchanged = 0;
    }

    /// Takes over what another loop deferred in this pass.
    pub fn gather(&mut self, other: &mut Self) {
        if let Some((measure, f)) = other.deferred.take() {
            self.deferred.add(measure, f);
        }
    }
}

/// The least measure over a pass's threshold, and that node's `f`.
struct Deferred<M, C> {
    measure: M,
    f: C,
    is_any: bool,
}

impl<M: Cost, C: Cost> Deferred<M, C> {
    const NONE: Self = Self { measure: M::GREATEST, f: C::GREATEST, is_any: false };

    #[inline(always)]
    fn add(&mut self, measure: M, f: C) {
        if measure < self.measure || (measure == M::GREATEST && !self.is_any) {
            rarely();
            *self = Self { measure, f, is_any: true };
        }
    }

    fn take(&mut self) -> Option<(M, C)> {
        let Self { measure, f, is_any } = std::mem::replace(self, Self::NONE);
        is_any.then_some((measure, f))
    }
}

impl<P: Problem, R: Rule<P>> Algorithm<P> for DepthFirstLoop<P, R> {
    fn start(
        &mut self,
        start: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        self.starts.extend(Self::enter(start, 0, driver)?);
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        loop {
            self.finish_pass(driver)?;
            if !self.begin_pass(driver) {
                return Ok(());
            }
        }
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        let bound = if R::DEEPENS {
            self.proved
        } else {
            self.stack.waiting().map(Self::f).reduce(Arithmetic::lesser)
        };
        self.rule.is_optimal().then(|| bound.unwrap_or(P::Cost::GREATEST))
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        self.stack.waiting().take(most).map(|node| node.id).collect()
    }
}
