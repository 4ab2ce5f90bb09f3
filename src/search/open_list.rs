//! The frontier of A* and its relatives: least `f`, then least `h`, then newest.
//!
//! Among equal `f`, the least `h` is the greatest `g`. Small whole costs go in [`Buckets`]. The first
//! cost that does not fit moves everything to a [`Calendar`].

use super::NodeId;
use super::buckets::Buckets;
use super::calendar::{Calendar, Key};
use crate::Cost;

pub struct OpenList<C> {
    buckets: Buckets,
    calendar: Option<Box<Calendar<C>>>,
    len: usize,
}

impl<C: Cost> OpenList<C> {
    pub fn new() -> Self {
        Self { buckets: Buckets::default(), calendar: None, len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        // A bucket's spare capacity is at most its length.
        self.calendar
            .as_ref()
            .map_or(self.len * 2 * size_of::<NodeId>(), |calendar| calendar.bytes())
    }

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
        self.keys().chain([misfit]).for_each(|key| calendar.push(key));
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

    /// The next node and its `f`.
    #[inline]
    pub fn peek(&mut self) -> Option<(C, NodeId)> {
        let Some(calendar) = &mut self.calendar else {
            return self.buckets.peek().map(|(f, _, id)| (C::from_index(f), id));
        };
        let Key { f, h, id } = (self.len > 0).then(|| calendar.pop())?;
        calendar.put_back(f, h, id);
        Some((f, id))
    }

    /// The calendar, if costs have come to need one, and the count of its nodes.
    pub(super) fn calendar(&mut self) -> Option<(&mut Calendar<C>, &mut usize)> {
        Some((self.calendar.as_mut()?, &mut self.len))
    }

    /// Forgets every node, and keeps the calendar with its length of day.
    pub fn clear(&mut self) {
        (self.buckets, self.len) = (Buckets::default(), 0);
        self.calendar.iter_mut().for_each(|calendar| calendar.clear());
    }

    fn keys(&self) -> impl Iterator<Item = Key<C>> {
        let bucketed = self.buckets.entries().map(|(f, h, id)| Key {
            f: C::from_index(f),
            h: C::from_index(h),
            id,
        });
        bucketed.chain(self.calendar.iter().flat_map(|calendar| calendar.keys()))
    }

    /// Every waiting node, in no order.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.keys().map(|key| key.id)
    }

    /// The next `most` nodes, in order.
    pub fn first(&self, most: usize) -> Vec<NodeId> {
        super::least(self.keys(), most).into_iter().map(|key| key.id).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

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
