//! Thread pools.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::SearchError;

/// More threads than this is a typing error, and would only exhaust the machine.
pub(crate) const MOST_THREADS: usize = 1024;

pub(crate) fn pool(threads: usize) -> Result<ThreadPool, SearchError> {
    if !(1..=MOST_THREADS).contains(&threads) {
        return Err(SearchError::Unsupported("the number of threads must be from 1 to 1024"));
    }
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|_| SearchError::Unsupported("the system refused to start the threads"))
}
