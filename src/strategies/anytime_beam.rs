//! Complete anytime beam search: a beam that begins again twice as wide, until it drops nothing.

use crate::search::{Algorithm, Child, Driver, EventKind, Halt, NodeId};
use crate::{Cost, Guarantees, Problem, Promise};

/// A pass ends at this depth for each node of its width, since a narrow beam may wander for ever.
const DEPTH_FOR_A_NODE: usize = 1 << 10;

/// Complete anytime beam search (Zhang 1998; Kuroiwa and Beck 2023) finds a good solution at once, then
/// better ones, and at last a proof.
///
/// Each pass keeps the best 1, 2, 4, … nodes of each depth by `g + h`, and prunes whatever cannot beat the
/// best solution so far. A pass that drops nothing better proves that one optimal, given an admissible
/// heuristic. It keeps width times depth nodes, or in a [layered](crate::Shape::layered) problem two layers
/// and the paths to them. Choose it for tours, schedules and loads, above all with a deadline.
///
/// ```
/// use statewalk::problems::eight_puzzle::EightPuzzle;
/// use statewalk::{AnytimeBeam, Strategy};
///
/// let report = AnytimeBeam::new().solve(&"8 6 7/2 5 4/3 _ 1".parse::<EightPuzzle>()?)?;
/// assert_eq!((report.cost(), report.optimal), (Some(31), true));
/// assert!(report.improvements[0].1 > 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AnytimeBeam;

impl<P: Problem> Algorithm<P> for Passes<P::Cost> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        loop {
            if let Some(goal) = self.goal.take() {
                driver.improved(goal)?;
            }
            if !driver.could_improve(self.proved) {
                return Ok(());
            }
            if self.next < self.layer.len() {
                let (ready, batch) = (self.ready, driver.next_batch(&self.layer[self.ready..]));
                self.ready += batch.nodes;
                driver.prepare_during(batch, &mut |driver| self.expand_up_to(ready, driver))?;
                continue;
            }
            self.keep_the_best(driver);
            match (self.layer.is_empty(), self.least_dropped) {
                (false, _) => {}
                (true, None) => return Ok(()),
                (true, Some(_)) => self.widen(driver)?,
            }
        }
    }

    /// A child joins the next layer just as a start does.
    #[inline(always)]
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let Some(node) = driver.add_if_promising(child)? else { return Ok(()) };
        if !driver.is_goal(node) {
            let tie_break = driver.problem().tie_break(driver.state(node));
            self.candidates.push(Candidate {
                f: driver.f(node),
                h: driver.h(node),
                tie_break,
                node,
            });
        } else if self.goal.is_none_or(|other| driver.g(node) < driver.g(other)) {
            self.goal.replace(node).inspect(|&dearer| driver.set_aside(dearer, EventKind::Prune));
        } else {
            driver.set_aside(node, EventKind::Prune);
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved)
    }

    fn frontier(&self, most: usize) -> Vec<NodeId> {
        let next_layer = self.candidates.iter().map(|candidate| candidate.node);
        self.layer[self.next..].iter().copied().chain(next_layer).take(most).collect()
    }

    fn frontier_entry_bytes(&self) -> usize {
        size_of::<Candidate<P::Cost>>()
    }

    fn uses_dominance(&self) -> bool {
        true
    }
}

struct Passes<C> {
    width: usize,
    depth: usize,
    layer: Vec<NodeId>,
    /// How many of the layer's nodes have been taken, and how many any threads have made ready.
    next: usize,
    ready: usize,
    candidates: Vec<Candidate<C>>,
    /// A better solution, which the last expansion found.
    goal: Option<NodeId>,
    /// The least `f` that this pass has had no room for.
    least_dropped: Option<C>,
    proved: C,
    nodes_kept: usize,
}

struct Candidate<C> {
    f: C,
    h: C,
    tie_break: u64,
    node: NodeId,
}

impl<C: Cost> Passes<C> {
    fn new(width: usize, proved: C) -> Self {
        let (depth, layer, next, ready, candidates, goal, least_dropped, nodes_kept) =
            Default::default();
        Self {
            width,
            depth,
            layer,
            next,
            ready,
            candidates,
            goal,
            least_dropped,
            proved,
            nodes_kept,
        }
    }

    /// Stops early at a better solution.
    fn expand_up_to<P: Problem<Cost = C>>(
        &mut self,
        end: usize,
        driver: &mut Driver<'_, P>,
    ) -> Result<(), Halt> {
        while self.next < end && self.goal.is_none() {
            let node = self.layer[self.next];
            if !driver.could_improve(driver.f(node)) {
                driver.set_aside(node, EventKind::Prune);
            }
            if driver.is_superseded(node) {
                self.next += 1;
                continue;
            }
            driver.look_ahead(node, || self.layer[self.next + 1..].iter().copied());
            driver.open(node, self.layer.len() - self.next + self.candidates.len())?;
            self.next += 1;
            while let Some(child) = driver.next_child_or_pause()? {
                self.start(child, driver)?;
            }
        }
        Ok(())
    }

    /// Makes the best candidates the next layer.
    fn keep_the_best<P: Problem<Cost = C>>(&mut self, driver: &mut Driver<'_, P>) {
        self.candidates.retain(|it| !driver.is_superseded(it.node));
        // Any better solution passes through a candidate, or a node that was dropped.
        let least =
            self.candidates.iter().map(|it| it.f).chain(self.least_dropped).reduce(C::lesser);
        self.proved = self.proved.greater(least.unwrap_or(self.proved));
        self.depth += 1;
        let room = if self.depth / DEPTH_FOR_A_NODE < self.width { self.width } else { 0 };
        for Candidate { f, node, .. } in take_the_worst(&mut self.candidates, room) {
            self.least_dropped = Some(self.least_dropped.unwrap_or(f).lesser(f));
            driver.set_aside(node, EventKind::Defer);
        }
        self.layer.clear();
        self.layer.extend(self.candidates.drain(..).map(|candidate| candidate.node));
        (self.next, self.ready) = (0, 0);
        driver.forget_all_but(&mut self.layer, &mut self.nodes_kept);
    }

    fn widen<P: Problem<Cost = C>>(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        *self = Self::new(self.width.saturating_mul(2), self.proved);
        if driver.could_improve(self.proved) { driver.begin_again(self) } else { Ok(()) }
    }
}

/// Leaves the best in the order in which they came, which is that of their memory.
fn take_the_worst<C: Cost>(candidates: &mut Vec<Candidate<C>>, room: usize) -> Vec<Candidate<C>> {
    if candidates.len() <= room {
        return Vec::new();
    }
    candidates.select_nth_unstable_by(room, |one, other| {
        let by_rest = || (one.tie_break, one.node).cmp(&(other.tie_break, other.node));
        one.f.order(other.f).then(one.h.order(other.h)).then_with(by_rest)
    });
    candidates[..room].sort_unstable_by_key(|candidate| candidate.node);
    candidates.split_off(room)
}

impl AnytimeBeam {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::Yes,
        optimal: Promise::IfAdmissible,
        memory: "the last width × depth",
        choice: "it is next among the best of its layer, of which each pass keeps twice as many",
    };

    /// Complete anytime beam search.
    pub fn new() -> Self {
        Self
    }

    /// The same on this many threads, with the same answers and counts.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> crate::OnThreads<Self> {
        crate::OnThreads::new(self, threads)
    }
}

strategy!(AnytimeBeam, for Problem, |self, _|
    name: "anytime-beam",
    begin: Passes::new(1, P::Cost::ZERO)
);
