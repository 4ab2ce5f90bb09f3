//! The frontier of A* and its relatives: least `f`, then least `h`, then newest.
//!
//! Among equal `f`, the least `h` is the greatest `g`. Small whole costs go in [`Buckets`]. The first
//! cost that does not fit moves everything to a [`Calendar`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::buckets::Buckets;
use super::calendar::{Calendar, Key};
use super::node::NodeId;
use crate::Cost;

/// The frontier of A*: a priority queue of nodes that takes the least `f`, then the least `h`, then
/// the newest. It is fastest when the `f` taken seldom falls.
pub struct OpenList<C> {
    buckets: Buckets,
    calendar: Option<Box<Calendar<C>>>,
    len: usize,
}

impl<C: Cost> Default for OpenList<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Cost> OpenList<C> {
    /// An empty list.
    pub fn new() -> Self {
        Self { buckets: Buckets::default(), calendar: None, len: 0 }
    }

    /// How many nodes wait.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether none does.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a node. Neither `f` nor `h` may be negative or NaN.
    #[inline(always)]
    pub fn push(&mut self, f: C, h: C, id: NodeId) {
        self.len += 1;
        match &mut self.calendar {
            Some(calendar) => calendar.push(Key { f, h, id }),
            None if f
                .to_whole()
                .zip(h.to_whole())
                .is_some_and(|(f, h)| self.buckets.push(f, h, id)) => {}
            None => self.move_to_calendar(Key { f, h, id }),
        }
    }

    #[cold]
    #[inline(never)]
    fn move_to_calendar(&mut self, misfit: Key<C>) {
        let mut calendar = Calendar::new();
        calendar.refile(self.keys(), misfit);
        (self.buckets, self.calendar) = (Buckets::default(), Some(calendar));
    }

    /// Takes the next node. Pushing it again puts it back in its place.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Key<C>> {
        self.len = self.len.checked_sub(1)?;
        Some(match &mut self.calendar {
            Some(calendar) => calendar.pop(),
            None => {
                let (f, h, id) = self.buckets.pop()?;
                Key { f: C::from_index(f), h: C::from_index(h), id }
            }
        })
    }

    /// [`push`](Self::push), compiled once for the callers that a call does not slow.
    #[inline(never)]
    pub(crate) fn insert(&mut self, f: C, h: C, id: NodeId) {
        self.push(f, h, id);
    }

    /// [`pop`](Self::pop), likewise.
    #[inline(never)]
    pub(crate) fn remove(&mut self) -> Option<Key<C>> {
        self.pop()
    }

    /// The next node and its `f`.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<(C, NodeId)> {
        if self.calendar.is_none() {
            return self.buckets.peek().map(|(f, _, id)| (C::from_index(f), id));
        }
        let key = self.remove()?;
        self.insert(key.f, key.h, key.id);
        Some((key.f, key.id))
    }

    /// Forgets every node, and keeps the calendar with its length of day.
    pub(crate) fn clear(&mut self) {
        (self.buckets, self.len) = (Buckets::default(), 0);
        self.calendar.iter_mut().for_each(|calendar| calendar.clear());
    }

    /// Every waiting node, in no order.
    pub(crate) fn keys(&self) -> Vec<Key<C>> {
        let key = |(f, h, id)| Key { f: C::from_index(f), h: C::from_index(h), id };
        match &self.calendar {
            Some(calendar) => calendar.keys(),
            None => self.buckets.entries().into_iter().map(key).collect(),
        }
    }

    /// The next nodes, as far as their order is quickly known, for
    /// [`Driver::look_ahead`](super::Driver::look_ahead).
    pub fn upcoming(&self) -> impl Iterator<Item = NodeId> {
        let in_calendar = self.calendar.iter().flat_map(|calendar| calendar.upcoming(self.len));
        self.buckets.in_order().chain(in_calendar)
    }

    /// The next `most` nodes, in order.
    pub fn first(&self, most: usize) -> Vec<NodeId> {
        first_ids(
            &mut self.keys().iter().map(|key| (key.f.rank(), key.h.rank(), Reverse(key.id))),
            most,
        )
    }
}

fn first_ids(
    keys: &mut dyn Iterator<Item = (u128, u128, Reverse<NodeId>)>,
    most: usize,
) -> Vec<NodeId> {
    least(keys, most).into_iter().map(|(.., id)| id.0).collect()
}

/// The `most` least items, in order, without sorting them all.
pub(crate) fn least<T: Ord>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut kept = BinaryHeap::new();
    for item in items {
        if kept.len() < most {
            kept.push(item);
        } else if let Some(mut greatest) = kept.peek_mut().filter(|greatest| item < **greatest) {
            *greatest = item;
        }
    }
    kept.into_sorted_vec()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::cost::Ordered;

    /// Mostly rising costs with dips, ties and leaps, against a plain heap.
    fn agrees_with_a_heap<C: Cost>(seed: u64, step: usize, cost: impl Fn(u64) -> C) {
        let (mut random, mut open, mut heap, mut front) =
            (Random::new(seed), OpenList::new(), BinaryHeap::new(), 0);
        for id in (0..3000).map(NodeId) {
            let leap = if random.below(500) == 0 { 1 << random.below(40) } else { 1 };
            let f = (front + (random.below(step) * leap) as u64)
                .saturating_sub(random.below(8) as u64 / 7 * 50);
            let h = random.below(4) as u64 % (f + 1);
            open.push(cost(f), cost(h), id);
            heap.push(Reverse((Ordered(cost(f)), Ordered(cost(h)), Reverse(id), f)));
            while (id.0 == 2999 || random.below(100) < 45)
                && let Some(Reverse((least, _, Reverse(expected), f))) = heap.pop()
            {
                if id.0 % 3 == 0 {
                    assert!(open.peek() == Some((least.0, expected)), "seed {seed}, step {step}");
                }
                assert_eq!(
                    open.pop().map(|key| (key.f, key.id)),
                    Some((least.0, expected)),
                    "seed {seed}, step {step}"
                );
                front = f % (1 << 50);
            }
            assert_eq!(open.len(), heap.len());
            if id.0 % 64 == 0 {
                let upcoming: Vec<NodeId> = open.upcoming().collect();
                assert_eq!(upcoming, open.first(upcoming.len()), "seed {seed}, step {step}");
            }
        }
        assert!(open.peek().is_none());
    }

    #[test]
    fn nodes_come_out_in_a_heap_s_order_whatever_the_costs() {
        for (seed, step) in (0..8).flat_map(|seed| [2, 30, 1000, 100_000].map(|step| (seed, step)))
        {
            agrees_with_a_heap(seed, step, |cost| cost);
            agrees_with_a_heap(seed, step, |cost| u128::from(cost) << 60);
            agrees_with_a_heap(seed, step, |cost| cost as f64 / 7.0);
            agrees_with_a_heap(seed, step, |cost| cost as f64 * 1e280);
        }
    }
}
