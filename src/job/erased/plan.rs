//! How to search.

use std::ops::ControlFlow;

use super::Choice;
use crate::Cache;
use crate::derived::Ladder;
use crate::job::Host;
use crate::lab::{Limits, Run};

pub(in crate::job) struct Plan<'a> {
    pub strategy: &'a Choice,
    pub limits: Limits,
    pub threads: usize,
    pub seed: u64,
    pub draws: bool,
    pub lists_states: bool,
    /// `None` if `auto` may derive no tables.
    pub tables: Option<Tables<'a>>,
    pub aim: Aim,
    /// Whether the problem may shorten the solution.
    pub shortens: bool,
}

/// How far a search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::job) enum Aim {
    /// To its end.
    Verdict,
    /// For the work of about these nanoseconds, to see how far its heuristic gets.
    Trial(u64),
    /// To its first solution.
    First,
}

/// Where `auto` gets its tables.
pub(in crate::job) struct Tables<'a> {
    pub ladder: &'a Ladder,
    pub threads: usize,
    pub cache: Option<Cache>,
    pub host: &'a dyn Host,
}

impl Tables<'_> {
    /// `edition` is that of the rules, if they have one of their own.
    pub fn ladder(&self, edition: Option<&str>) -> Ladder {
        let (mut ladder, edition) = (self.ladder.clone(), edition.or_else(|| self.host.edition()));
        ladder.cache = self.cache.clone().zip(edition.map(str::to_owned));
        ladder.threads = Some(self.threads);
        ladder
    }
}

/// Takes each solution of a list until it breaks. The list then returns how its search stood; if
/// that is not "stopped" and it did not break, every solution was given.
pub(super) type Each<'a> = &'a mut dyn FnMut(Run) -> ControlFlow<()>;
