//! Thread pools.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder, Yield};

use super::report::SearchError;

/// More threads than this is a typing error, and would only exhaust the machine.
pub(crate) const MOST_THREADS: usize = 1024;
/// An idle thread looks for work in all the others, so a crowded pool wastes quadratic time.
const MOST_THREADS_FOR_A_CORE: usize = 8;

/// It may have fewer threads than were asked for, so they must take their work from a queue.
pub(crate) fn pool(threads: usize) -> Result<ThreadPool, SearchError> {
    pool_of(usable(threads)?)
}

fn usable(threads: usize) -> Result<usize, SearchError> {
    if !(1..=MOST_THREADS).contains(&threads) {
        return Err(SearchError::Unsupported("the number of threads must be from 1 to 1024"));
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    Ok(threads.min(MOST_THREADS_FOR_A_CORE * cores))
}

fn pool_of(threads: usize) -> Result<ThreadPool, SearchError> {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|_| SearchError::Unsupported("the system refused to start the threads"))
}

/// A helper that has had no work for this long goes to sleep.
const PATIENCE: Duration = Duration::from_millis(1);

/// The calling thread and some helpers, for rounds of work so short that waking a thread for each
/// would take as long. They wait for each other awake.
pub(crate) struct Crew {
    helpers: ThreadPool,
    awake: Arc<AtomicUsize>,
}

impl Crew {
    /// It has at least two threads.
    pub fn new(threads: usize) -> Result<Self, SearchError> {
        Ok(Self { helpers: pool_of(usable(threads)?.max(2) - 1)?, awake: Arc::default() })
    }

    pub fn len(&self) -> usize {
        1 + self.helpers.current_num_threads()
    }

    pub fn for_each<T>(
        &self,
        items: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        self.share(items.len().saturating_sub(1), &mut || (), items, work);
    }

    /// The same, but the calling thread has something else to do `first`.
    pub fn for_each_after<T>(
        &self,
        first: &mut dyn FnMut(),
        items: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        self.share(items.len(), first, items, work);
    }

    fn share<T>(
        &self,
        helpers: usize,
        first: &mut dyn FnMut(),
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        let items = Mutex::new(items);
        let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.run(helpers.min(self.len() - 1), first, &|| std::iter::from_fn(next).for_each(&work));
    }

    fn run(&self, helpers: usize, first: &mut dyn FnMut(), work: &(dyn Fn() + Sync)) {
        if helpers == 0 {
            first();
            return work();
        }
        self.keep_awake();
        // A count of references also falls when a helper panics.
        let busy = Arc::new(());
        self.helpers.in_place_scope(|scope| {
            for busy in vec![busy.clone(); helpers] {
                scope.spawn(move |_| {
                    work();
                    drop(busy);
                });
            }
            first();
            work();
            while Arc::strong_count(&busy) > 1 {
                std::thread::yield_now();
            }
        });
    }

    fn keep_awake(&self) {
        let all = self.helpers.current_num_threads();
        if self.awake.compare_exchange(0, all, SeqCst, SeqCst).is_err() {
            return;
        }
        let awake = self.awake.clone();
        self.helpers.spawn_broadcast(move |_| {
            let mut last_work = Instant::now();
            while last_work.elapsed() < PATIENCE {
                match rayon_core::yield_now() {
                    Some(Yield::Executed) => last_work = Instant::now(),
                    _ => std::thread::yield_now(),
                }
            }
            awake.fetch_sub(1, SeqCst);
        });
    }
}
