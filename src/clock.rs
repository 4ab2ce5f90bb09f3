//! The time, for limits and statistics.

pub(crate) use std::time::Instant;
