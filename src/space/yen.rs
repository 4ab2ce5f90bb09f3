//! Yen's algorithm (1971) for loopless paths in order of cost, with Lawler's shortcut (1972).
//!
//! Each path that is found splits the remaining ones by the step at which they first leave it. The
//! cheapest of each part is one A* search, which avoids the path so far and the steps already taken.
//! A part is searched only once its lower bound is the least, and the searches sharpen the
//! heuristic that gives those bounds, so most parts never are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::PathsError;
use super::lazy_graph::Source;
use super::spur_search::SpurSearch;
use crate::cost::Ordered;
use crate::search::Limiter;
use crate::{Budget, Cost, StopReason};

/// The paths that begin with the edges of `prefix`, and go on by none of the `banned` ones.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    prefix: Vec<usize>,
    banned: Vec<usize>,
}

/// What is known of a part's cheapest path.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cheapest {
    Found(Vec<usize>),
    Bounded,
}

pub(super) struct Yen<C> {
    pub search: SpurSearch<C>,
    limiter: Limiter,
    /// Each part, after its cheapest path's cost or a lower bound on that.
    candidates: BinaryHeap<Reverse<(Ordered<C>, Cheapest, Part)>>,
    candidate_bytes: usize,
    /// The last path that was given, and its part, which is still to be split.
    last: (Vec<usize>, Part),
    /// The expansions when the heuristic was last sharpened.
    learnt_at: u64,
}

impl<C: Cost> Yen<C> {
    pub fn new(budget: &Budget) -> Self {
        let all_paths = Reverse((Ordered(C::ZERO), Cheapest::Bounded, Part::default()));
        let (candidate_bytes, last, learnt_at) = Default::default();
        let (search, limiter) = (SpurSearch::new(), Limiter::new(budget));
        Self { search, limiter, candidates: [all_paths].into(), candidate_bytes, last, learnt_at }
    }

    /// The next path's edges.
    pub fn next(&mut self, source: &mut dyn Source<C>) -> Result<Option<Vec<usize>>, PathsError> {
        self.split_last().map_err(PathsError::Stopped)?;
        while let Some(Reverse((_, cheapest, part))) = self.candidates.pop() {
            if let Cheapest::Found(path) = cheapest {
                self.last = (path.clone(), part);
                return Ok(Some(path));
            }
            self.learn_if_due();
            self.search.set_prefix(0, &part.prefix);
            let (limiter, held) = (&mut self.limiter, self.candidate_bytes);
            if let Some((cost, path)) = self.search.run(&part.banned, source, limiter, held)? {
                self.candidate_bytes = held.saturating_add(size_of_val(&path[..]));
                self.candidates.push(Reverse((Ordered(cost), Cheapest::Found(path), part)));
            }
        }
        self.search.cut.map_or(Ok(None), Err)
    }

    /// Bounds each part that is left of the last one without its cheapest path.
    fn split_last(&mut self) -> Result<(), StopReason> {
        let ((path, Part { prefix, mut banned }), mut kept) = (std::mem::take(&mut self.last), 0);
        for step in prefix.len()..path.len() {
            self.search.set_prefix(kept, &path[kept..step]);
            kept = step;
            banned.push(path[step]);
            let banned = std::mem::take(&mut banned);
            if let Some(bound) = self.search.lower_bound(&banned) {
                let bytes = 200 + size_of::<usize>() * (step + banned.len());
                self.candidate_bytes = self.candidate_bytes.saturating_add(bytes);
                let part = Part { prefix: path[..step].to_vec(), banned };
                self.candidates.push(Reverse((Ordered(bound), Cheapest::Bounded, part)));
                self.limiter.read_clock()?;
                if self.candidate_bytes > self.limiter.memory {
                    return Err(StopReason::Memory);
                }
            }
        }
        Ok(())
    }

    /// Learning takes about as long as expanding the whole graph, so it waits until the searches
    /// have done as much. It takes two more copies of the graph, too.
    fn learn_if_due(&mut self) {
        let SpurSearch { graph, stats, .. } = &mut self.search;
        let is_due = stats.expanded - self.learnt_at > graph.nodes.len() as u64;
        if is_due && graph.bytes() < self.limiter.memory.saturating_sub(self.candidate_bytes) / 8 {
            graph.learn(&mut self.limiter.clock());
            self.learnt_at = stats.expanded;
        }
    }
}
