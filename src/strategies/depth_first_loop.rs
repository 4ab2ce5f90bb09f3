//! The loop behind DFS, iterative deepening, IDA* and branch and bound. Each is only a [`Rule`].
//!
//! Nothing recurses. `pending` holds the nodes still to be taken, the next on top, and `path` the
//! ancestors of the last one taken. A node knows its depth, so backtracking is one `truncate`.

use super::Cycles;
use crate::cost::Arithmetic;
use crate::search::{
    Algorithm, Child, Driver, Event, EventIds, EventKind, Halt, NodeId, NodeView, PathSet, Tag,
    Watch,
};
use crate::search::{Known, Solution, SolutionOf};
use crate::{Cost, Problem};

/// A node on a stack.
pub(super) struct Entry<P: Problem> {
    pub state: P::State,
    pub action: Option<P::Action>,
    pub g: P::Cost,
    pub h: P::Cost,
    pub depth: u32,
    pub id: u64,
}

impl<P: Problem> Entry<P> {
    #[inline(always)]
    pub fn new(child: Child<P>, h: P::Cost, depth: u32) -> Self {
        Self { state: child.state, action: child.action, g: child.g, h, depth, id: child.tag.id }
    }

    #[inline(always)]
    pub fn f(&self) -> P::Cost {
        self.g.saturating_sum(self.h)
    }

    #[inline(always)]
    pub fn view(&self, parent: u64) -> NodeView<'_, P> {
        NodeView {
            state: &self.state,
            action: self.action.as_ref(),
            g: self.g,
            tag: Tag { id: self.id, parent },
        }
    }

    pub fn step(&self) -> (&P::State, Option<&P::Action>) {
        (&self.state, self.action.as_ref())
    }
}

impl<P: Problem> Clone for Entry<P> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), action: self.action.clone(), ..*self }
    }
}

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

    /// Orders siblings so that the first to be taken is last.
    #[inline(always)]
    fn arrange(_problem: &P, siblings: &mut [Entry<P>]) {
        siblings.reverse();
    }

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
    pending: Vec<Entry<P>>,
    path: Vec<Entry<P>>,
    on_path: PathSet<P::Code>,
    threshold: R::Measure,
    /// The least measure over the threshold in this pass, and that node's `f`.
    deferred: Option<(R::Measure, P::Cost)>,
    /// What earlier passes have proved; `None` before the first.
    proved: Option<P::Cost>,
    /// How much of `path` the ledger's closest path shares.
    shared_with_closest: usize,
    /// Memory is weighed only when the stacks are taller than ever.
    tallest: (usize, u32),
}

impl<P: Problem, R: Rule<P>> DepthFirstLoop<P, R> {
    pub fn new(rule: R, cycles: Cycles) -> Self {
        Self {
            rule,
            cycles,
            starts: Vec::new(),
            pending: Vec::new(),
            path: Vec::new(),
            on_path: PathSet::new(),
            threshold: R::Measure::ZERO,
            deferred: None,
            proved: None,
            shared_with_closest: 0,
            tallest: (0, 0),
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

    /// Searches until `pending` is empty.
    pub fn finish_pass(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        if self.cycles == Cycles::Undo {
            self.descend::<false>(driver)
        } else {
            self.descend::<true>(driver)
        }
    }

    fn descend<const CHECKS_CYCLES: bool>(
        &mut self,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        let problem = driver.problem();
        while let Some(node) = self.pending.last() {
            let depth = node.depth as usize;
            self.path.truncate(depth);
            self.shared_with_closest = self.shared_with_closest.min(depth);
            let view = node.view(self.path.last().map_or(0, |parent| parent.id));

            if CHECKS_CYCLES
                && Self::is_repeated(node, view, self.cycles, &mut self.on_path, driver)
            {
                self.pending.pop();
                continue;
            }
            if !self.rule.wants(node, driver) {
                driver.emit(EventKind::Prune, view);
                self.pending.pop();
                continue;
            }
            if driver.cuts(view, Self::f(node), node.depth) {
                self.pending.pop();
                continue;
            }
            if driver.ledger.is_closest(node.h) {
                let new_part = self.path[self.shared_with_closest..].iter().chain([node]);
                driver.ledger.replace_closest(
                    self.shared_with_closest,
                    new_part.map(Entry::step),
                    node.g,
                );
                self.shared_with_closest = depth;
            }
            if problem.is_goal(&node.state) {
                driver.emit(EventKind::Goal, view);
                let solution = self.solution(node);
                if !R::GOES_ON {
                    return Err(driver.finish(solution, self.rule.is_optimal()));
                }
                self.pending.pop();
                driver.improved(solution)?;
                continue;
            }

            let has_table = CHECKS_CYCLES && self.cycles == Cycles::Table;
            if self.pending.len() > self.tallest.0 || node.depth > self.tallest.1 || has_table {
                self.weigh(node, driver)?;
                self.tallest =
                    (self.tallest.0.max(self.pending.len()), self.tallest.1.max(node.depth));
            }
            driver.meter.tick()?;
            if CHECKS_CYCLES {
                Self::remember(node, view, self.cycles, &mut self.on_path, driver);
            }
            self.expand_top(driver)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn expand_top(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
        let Some(node) = self.pending.pop() else { return Ok(()) };
        let (problem, threshold, first_child) =
            (driver.problem(), self.threshold, self.pending.len());
        let (pending, deferred) = (&mut self.pending, &mut self.deferred);
        driver.generate(
            node.view(self.path.last().map_or(0, |parent| parent.id)),
            NodeId::NONE,
            #[inline(always)]
            |driver, child| {
                if let Some(child) = Self::enter(child, node.depth + 1, driver)? {
                    let measure = R::measure(problem, &child);
                    if R::DEEPENS && threshold.is_cheaper_than(measure) {
                        driver.emit(EventKind::Defer, child.view(node.id));
                        defer(deferred, measure, Self::f(&child));
                    } else {
                        pending.push(child);
                    }
                }
                Ok(())
            },
        )?;
        R::arrange(problem, &mut self.pending[first_child..]);
        self.path.push(node);
        Ok(())
    }

    fn solution(&self, goal: &Entry<P>) -> SolutionOf<P> {
        Solution::along(self.path.iter().chain([goal]).map(Entry::step), goal.g)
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
            let known =
                driver.ledger.tree.look_up(problem, &node.state, node.g, node.depth, by_cost).known;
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
        let sighting = tree.look_up(problem, &node.state, node.g, node.depth, by_cost);
        let record = Child {
            state: node.state.clone(),
            action: None,
            g: node.g,
            parent: NodeId::NONE,
            tag: view.tag,
        };
        let id = tree.push(problem, record, node.depth, false);
        tree.index(id, sighting);
        if sighting.known != Known::No {
            driver.is_worth_keeping(sighting.known, view);
            driver.ledger.stats.reopened += 1;
            driver.emit(EventKind::Reopen, view);
        }
    }

    fn weigh(
        &self,
        typical: &Entry<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        // A path is held up to four times: here, as the closest, as the best, and in the report.
        let heap = driver.problem().heap_bytes(&typical.state);
        let step = size_of::<P::State>() + size_of::<P::Action>() + heap;
        let bytes = (self.pending.len() + self.path.len()) * (size_of::<Entry<P>>() + heap)
            + self.path.len() * 3 * step
            + if self.cycles == Cycles::Path {
                self.on_path.bytes() + self.path.len() * heap
            } else {
                0
            };
        if self.cycles == Cycles::Table {
            driver.make_room(self.pending.len(), bytes)
        } else {
            driver.weigh(self.pending.len(), bytes)
        }
    }

    /// Puts the starts on the stack for the next pass. False if there is none.
    pub fn begin_pass(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> bool {
        let (problem, is_first) = (driver.problem(), self.proved.is_none());
        if is_first {
            for start in &self.starts {
                defer(&mut self.deferred, R::measure(problem, start), Self::f(start));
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
                defer(&mut self.deferred, measure, Self::f(start));
            } else {
                self.pending.push(start.clone());
            }
        }
        R::arrange(problem, &mut self.pending);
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
        self.pending.len()
    }

    /// Hands every other waiting node to an idle loop, which gets about half of the work at each depth.
    pub fn share_with(&mut self, idle: &mut Self) {
        (idle.path, idle.on_path) = (self.path.clone(), self.on_path.clone());
        (idle.threshold, idle.shared_with_closest) = (self.threshold, 0);
        for (index, node) in std::mem::take(&mut self.pending).into_iter().enumerate() {
            if index % 2 == 0 { &mut idle.pending } else { &mut self.pending }.push(node);
        }
    }

    pub fn forget_closest(&mut self) {
        self.shared_with_closest = 0;
    }

    /// Takes over what another loop deferred in this pass.
    pub fn gather(&mut self, other: &mut Self) {
        if let Some((measure, f)) = other.deferred.take() {
            defer(&mut self.deferred, measure, f);
        }
    }
}

#[inline(always)]
fn defer<M: Cost, C>(least: &mut Option<(M, C)>, measure: M, f: C) {
    if least.as_ref().is_none_or(|(least, _)| measure < *least) {
        *least = Some((measure, f));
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
            self.pending.iter().map(Self::f).reduce(Arithmetic::lesser)
        };
        self.rule.is_optimal().then(|| bound.unwrap_or(P::Cost::GREATEST))
    }

    fn frontier_ids(&self, most: usize, _: EventIds<'_>) -> Vec<u64> {
        self.pending.iter().rev().take(most).map(|node| node.id).collect()
    }
}
