//! Several queues of one search's nodes, which take turns (Röger and Helmert 2010).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::search::{NodeId, least};

pub(super) const QUEUES: usize = 4;
/// It has every node with all its moves, so the search ends when it is empty.
pub(super) const ALL: usize = 0;
pub(super) const PREFERRED: usize = 1;
pub(super) const NOVEL: usize = 2;
pub(super) const PREFERRED_BY_SUBGOALS: usize = 3;

/// The turns by which the preferred moves may lead, whenever the search gets nearer than ever. Leads do not add up,
/// or early progress would starve the other queues for long after the advice had failed.
const LEAD: i64 = 2000;

/// Less is better, and then older.
pub(super) type Key = [u64; 3];

#[derive(Default)]
pub(super) struct Alternation {
    queues: [BinaryHeap<Reverse<(Key, NodeId)>>; QUEUES],
    turns: [i64; QUEUES],
    /// The least estimate and the fewest subgoals so far.
    records: [Option<u64>; 2],
}

pub(super) fn takes_only_preferred(queue: usize) -> bool {
    matches!(queue, PREFERRED | PREFERRED_BY_SUBGOALS)
}

impl Alternation {
    pub fn push(&mut self, queue: usize, key: Key, node: NodeId) {
        self.queues[queue].push(Reverse((key, node)));
    }

    /// The queue that has had the fewest turns, and its first node.
    pub fn next(&self) -> Option<(usize, NodeId)> {
        self.queues[ALL].peek()?;
        let firsts = (0..QUEUES).filter_map(|queue| Some((queue, self.queues[queue].peek()?.0.1)));
        firsts.min_by_key(|&(queue, _)| self.turns[queue])
    }

    pub fn count_turn(&mut self, queue: usize) {
        self.turns[queue] += 1;
    }

    pub fn remove_first(&mut self, queue: usize) {
        self.queues[queue].pop();
    }

    pub fn note_progress(&mut self, measures: [u64; 2]) {
        if self.records.iter().zip(measures).any(|(record, now)| record.is_none_or(|it| now < it)) {
            self.records =
                [0, 1].map(|it| Some(self.records[it].unwrap_or(u64::MAX).min(measures[it])));
            [PREFERRED, PREFERRED_BY_SUBGOALS]
                .into_iter()
                .for_each(|queue| self.turns[queue] = self.turns[ALL] - LEAD);
        }
    }

    pub fn nodes(&self) -> usize {
        self.queues[ALL].len()
    }

    pub fn first(&self, most: usize) -> Vec<NodeId> {
        least(self.queues[ALL].iter().map(|entry| entry.0), most)
            .into_iter()
            .map(|it| it.1)
            .collect()
    }

    /// A heap doubles unasked.
    pub fn bytes(&self) -> usize {
        2 * size_of::<(Key, NodeId)>() * self.queues.iter().map(BinaryHeap::len).sum::<usize>()
    }
}
