//! Preparing a batch on several threads: first its portions, and then its estimates, which may each
//! take longer than all the rest.

use std::hint::black_box;
use std::time::Duration;

use hashbrown::HashSet;

use super::algorithm::{Algorithm, Begun, SendBegun};
use super::batch::{Batch, Sizes, Team};
use super::calls::heuristic;
use super::guarantees::Guarantees;
use super::portion::{Portion, Pruning};
use super::report::SearchError;
use super::strategy::{SendStrategy, Strategy};
use super::threads::Crew;
use crate::Problem;
use crate::clock::Instant;

/// About the time that a batch takes, and the least work that is worth handing to a thread.
const BATCH: Duration = Duration::from_micros(400);
const PORTION: Duration = Duration::from_micros(8);
/// A batch of less than this share of the usual nodes does not repay calling the others.
const SMALLEST_SHARE: usize = 25;
/// A quicker estimate is left until its child's turn.
const SLOW_ESTIMATE: Duration = Duration::from_nanos(100);
/// Estimates are timed again after this many batches.
const BATCHES_UNTIMED: u32 = 64;

/// A problem that threads can share, with its states.
pub trait Shared:
    Problem<State: Send + Sync, Code: Send + Sync, Action: Send + Sync> + Sync
{
}

impl<P: Problem<State: Send + Sync, Code: Send + Sync, Action: Send + Sync> + Sync> Shared for P {}

/// A strategy whose children are made, looked up and evaluated on several threads, for a problem that
/// is `Sync`. The answer and the counts are the same on any number. An observed search uses one.
///
/// [`Bfs::threads`](crate::Bfs::threads) and its like make one. A strategy of your own gains once it
/// calls [`look_ahead`](super::Driver::look_ahead).
#[derive(Clone, Copy, Debug)]
pub struct OnThreads<S> {
    serial: S,
    threads: usize,
}

impl<S> OnThreads<S> {
    /// The strategy on this many threads.
    pub fn new(serial: S, threads: usize) -> Self {
        Self { serial, threads }
    }

    fn with_team<'a, P: Shared, A: Algorithm<P> + ?Sized>(
        &self,
        mut begun: Begun<'a, P, A>,
    ) -> Result<Begun<'a, P, A>, SearchError> {
        if self.threads != 1 {
            begun.team = Some(Box::new(Threads::new(self.threads)?));
        }
        Ok(begun)
    }
}

impl<P: Shared, S: Strategy<P>> Strategy<P> for OnThreads<S> {
    fn name(&self) -> String {
        self.serial.name()
    }

    fn guarantees(&self) -> Guarantees {
        self.serial.guarantees()
    }

    fn begin<'a>(&self, problem: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        self.with_team(self.serial.begin(problem)?)
    }
}

impl<P: Shared, S: SendStrategy<P>> SendStrategy<P> for OnThreads<S> {
    fn begin_sendable<'a>(&self, problem: &P) -> Result<SendBegun<'a, P>, SearchError>
    where
        P: 'a,
    {
        self.with_team(self.serial.begin_sendable(problem)?)
    }
}

/// Times decide only how the work is divided, and never what the search does.
struct Threads {
    crew: Crew,
    sizes: Sizes,
    estimate_time: Duration,
    batches_untimed: u32,
    hashes: HashSet<u32>,
}

impl Threads {
    fn new(threads: usize) -> Result<Self, SearchError> {
        Ok(Self {
            crew: Crew::new(threads)?,
            sizes: Sizes { least: 1, batch: 1, portion: 1 },
            estimate_time: Duration::ZERO,
            batches_untimed: BATCHES_UNTIMED,
            hashes: HashSet::new(),
        })
    }

    /// Sizes the next batch by one of these many nodes: the time for its portions, and for it all.
    fn adapt(&mut self, nodes: usize, for_portions: Duration, whole: Duration) {
        let busy = nodes.div_ceil(self.sizes.portion).min(self.crew.len());
        let batch = (nodes as f64 * BATCH.div_duration_f64(whole)) as usize;
        let portion = (nodes as f64 * PORTION.div_duration_f64(for_portions)) as usize / busy;
        // A few nodes say little, and one slow batch may be the system's fault.
        let near = |wanted: usize, last: usize| wanted.clamp(last.div_ceil(2), 2 * last);
        self.sizes.batch = near(batch, self.sizes.batch).max(2 * self.crew.len()).min(1 << 16);
        self.sizes.portion = near(portion, self.sizes.portion).min(128);
        self.sizes.least = (self.sizes.batch / SMALLEST_SHARE).clamp(1, 16);
    }

    fn evaluate<P: Shared>(&mut self, batch: &mut Batch<'_, P>) {
        let (problem, limiter, Some(guide)) = (batch.problem, batch.limiter, batch.guide) else {
            return;
        };
        let children = batch.portions.iter_mut().flat_map(|portion| {
            portion.children.iter().map(|(_, state, _)| state).zip(&mut portion.hints)
        });
        let mut children = children.peekable();
        self.batches_untimed += 1;
        if let Some((state, _)) = children.peek().filter(|_| self.batches_untimed > BATCHES_UNTIMED)
        {
            // The first call may wait for memory, or for the clock itself.
            let times =
                [0, 1].map(|_| time(|| _ = black_box(heuristic(problem, guide, black_box(state)))));
            (self.estimate_time, self.batches_untimed) = (times[1], 0);
        }
        if self.estimate_time < SLOW_ESTIMATE {
            return;
        }
        // Of the children with one state, only the first is likely to be evaluated in its turn.
        self.hashes.clear();
        let mut is_first = |hash: u32| P::HAS_DOMINANCE || self.hashes.insert(hash);
        let mut distinct: Vec<_> = children
            .filter(|(_, hint)| hint.encoded.as_ref().is_none_or(|it| is_first(it.hash)))
            .collect();
        let together = (PORTION.div_duration_f64(self.estimate_time) as usize).max(1);
        self.crew.for_each(distinct.chunks_mut(together), |children| {
            if limiter.read_clock().is_ok() && !problem.has_failed() {
                for (state, hint) in children {
                    hint.estimate = Some(heuristic(problem, guide, state));
                }
            }
        });
    }
}

impl<P: Shared> Team<P> for Threads {
    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn prepare(&mut self, mut batch: Batch<'_, P>) {
        let Batch { problem, tree, preparation, .. } = batch;
        let nodes = batch.portions.iter().map(|portion| portion.families.len()).sum();
        let began = Instant::now();
        self.crew.for_each(batch.portions.iter_mut(), |it| it.prepare(problem, tree, preparation));
        let for_portions = began.elapsed();
        self.evaluate(&mut batch);
        self.adapt(nodes, for_portions, began.elapsed());
    }

    fn prune_during(
        &mut self,
        rule: &Pruning<'_, P>,
        portions: &mut [Portion<P>],
        first: &mut dyn FnMut(),
    ) {
        if P::HAS_DOMINANCE {
            let nodes = portions.iter().map(|portion| portion.families.len()).sum::<usize>();
            let taken =
                time(|| self.crew.for_each_after(first, portions.iter_mut(), |it| it.prune(rule)));
            self.adapt(nodes.max(1), taken, taken);
        }
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}
