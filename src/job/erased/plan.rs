//! How to search.

use std::ops::ControlFlow;

use super::Choice;
use crate::lab::{Limits, Run};

pub(in crate::job) struct Plan<'a> {
    pub strategy: &'a Choice,
    pub limits: Limits,
    pub threads: usize,
    pub seed: u64,
    pub draws: bool,
}

/// Takes each solution of a list until it breaks. The list then returns how its search stood; if
/// that is not "stopped" and it did not break, every solution was given.
pub(super) type Each<'a> = &'a mut dyn FnMut(Run) -> ControlFlow<()>;
