//! A queue for wide or fractional costs: a calendar queue (Brown 1988).
//!
//! Costs are cut into days. A node waits, unsorted, in the list of its day, and only today's few are
//! sorted. Days grow longer until the ring of them spans every waiting node. Whatever comes late
//! for today goes in a heap, so the worst case is a heap's.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::iter::successors;

use super::NodeId;
use crate::Cost;

const DAYS: usize = 1024;
/// Past this, costs are too far apart for any calendar, and every day is today.
const LONGEST_DAY: u32 = 96;
/// A node is inserted among today's only this far from the front.
const MOST_SHIFTED: usize = 8;
const NONE: u32 = u32::MAX;

/// Ordered by least `f`, then least `h`, then newest.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key<C> {
    pub f: C,
    pub h: C,
    pub id: NodeId,
}

impl<C: Cost> Key<C> {
    /// With no branch, since the answer cannot be predicted.
    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        (self.f < other.f)
            | ((self.f == other.f)
                & ((self.h < other.h) | ((self.h == other.h) & (self.id > other.id))))
    }
}

impl<C: Cost> Eq for Key<C> {}

impl<C: Cost> Ord for Key<C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        other.precedes(self).cmp(&self.precedes(other))
    }
}

impl<C: Cost> PartialOrd for Key<C> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Clone, Copy)]
struct Link<C> {
    f: C,
    h: C,
    id: NodeId,
    next: u32,
}

pub(super) struct Calendar<C> {
    /// Nodes of today or earlier, the first last.
    sorted: Vec<Key<C>>,
    late: BinaryHeap<Reverse<Key<C>>>,
    today: u64,
    /// A day's length, as a power of two.
    shift: u32,
    /// Each day's list, where its bit in `busy` is set.
    heads: Box<[u32; DAYS]>,
    busy: [u64; DAYS / 64],
    links: Vec<Link<C>>,
    vacant: u32,
    in_ring: usize,
}

impl<C: Cost> Calendar<C> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            sorted: Vec::with_capacity(32),
            late: BinaryHeap::new(),
            today: 0,
            shift: 0,
            heads: Box::new([NONE; DAYS]),
            busy: [0; DAYS / 64],
            links: Vec::with_capacity(128),
            vacant: NONE,
            in_ring: 0,
        })
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        (self.links.len() + self.sorted.capacity() + self.late.len()) * size_of::<Key<C>>()
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key<C>) {
        let day = key.f.coarse(self.shift);
        if day <= self.today {
            self.push_today(key);
        } else if day - self.today < DAYS as u64 {
            self.push_later(key, day as usize % DAYS);
        } else {
            self.lengthen_days(key);
        }
    }

    #[inline]
    fn push_today(&mut self, key: Key<C>) {
        if self
            .sorted
            .len()
            .checked_sub(MOST_SHIFTED)
            .is_some_and(|deepest| self.sorted[deepest].precedes(&key))
        {
            return self.late.push(Reverse(key));
        }
        insert(&mut self.sorted, key);
    }

    #[inline(always)]
    fn push_later(&mut self, Key { f, h, id }: Key<C>, day: usize) {
        let link = Link { f, h, id, next: self.heads[day] };
        self.heads[day] = match self.links.get_mut(self.vacant as usize) {
            Some(vacancy) => {
                std::mem::replace(&mut self.vacant, std::mem::replace(vacancy, link).next)
            }
            None => {
                self.links.push(link);
                self.links.len() as u32 - 1
            }
        };
        self.busy[day / 64] |= 1 << (day % 64);
        self.in_ring += 1;
    }

    /// Files every node again, with days long enough for this one too.
    #[cold]
    #[inline(never)]
    fn lengthen_days(&mut self, key: Key<C>) {
        let keys: Vec<Key<C>> = self.keys().chain([key]).collect();
        let (least, greatest) = keys.iter().fold((key.f, key.f), |(least, greatest), key| {
            (key.f.lesser(least), key.f.greater(greatest))
        });
        // Half the ring is left free, so that this is not soon needed again.
        let fits = |&shift: &u32| {
            greatest.coarse(shift) < u64::MAX
                && greatest.coarse(shift) - least.coarse(shift) < DAYS as u64 / 2
        };
        let shift = (self.shift + u32::from(keys.len() > 1)..LONGEST_DAY).find(fits);
        (self.shift, self.today) =
            shift.map_or((LONGEST_DAY, u64::MAX), |shift| (shift, least.coarse(shift)));
        for day in busy_days(self.busy) {
            self.heads[day] = NONE;
        }
        (self.busy, self.vacant, self.in_ring) = ([0; DAYS / 64], NONE, 0);
        self.sorted.clear();
        self.late.clear();
        self.links.clear();
        keys.into_iter().for_each(|key| self.push(key));
    }

    /// Sorts the next day that has any nodes.
    #[inline]
    fn turn_page(&mut self) {
        let tomorrow = (self.today as usize % DAYS + 1) % DAYS;
        let (mut word, mut bits) =
            (tomorrow / 64, self.busy[tomorrow / 64] & (u64::MAX << (tomorrow % 64)));
        while bits == 0 {
            word = (word + 1) % (DAYS / 64);
            bits = self.busy[word];
        }
        let day = (word * 64 + bits.trailing_zeros() as usize) % DAYS;
        self.today += ((day + DAYS - tomorrow) % DAYS) as u64 + 1;
        self.busy[word] &= !(1 << (day % 64));
        let mut index = std::mem::replace(&mut self.heads[day], NONE);
        while let Some(link) = self.links.get_mut(index as usize) {
            let key = Key { f: link.f, h: link.h, id: link.id };
            index = std::mem::replace(&mut link.next, std::mem::replace(&mut self.vacant, index));
            if self.sorted.len() < MOST_SHIFTED {
                insert(&mut self.sorted, key)
            } else {
                self.sorted.push(key)
            }
        }
        self.in_ring -= self.sorted.len();
        if self.sorted.len() > MOST_SHIFTED {
            self.sorted.sort_unstable_by(|a, b| b.cmp(a));
        }
    }

    #[inline(always)]
    fn is_late_first(&self) -> bool {
        self.late
            .peek()
            .is_some_and(|late| self.sorted.last().is_none_or(|first| late.0.precedes(first)))
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Option<(C, NodeId)> {
        if self.is_late_first() {
            return self.late.peek().map(|late| (late.0.f, late.0.id));
        }
        if self.sorted.is_empty() && self.in_ring > 0 {
            self.turn_page();
        }
        self.sorted.last().map(|key| (key.f, key.id))
    }

    /// Removes the node that [`peek`](Self::peek) gave.
    #[inline(always)]
    pub fn pop(&mut self) {
        if self.is_late_first() {
            self.late.pop();
        } else {
            self.sorted.pop();
        }
    }

    /// Every waiting node, in no order.
    pub fn keys(&self) -> impl Iterator<Item = Key<C>> {
        let link = |index: u32| self.links.get(index as usize);
        let later = busy_days(self.busy).flat_map(move |day| {
            successors(link(self.heads[day]), move |earlier| link(earlier.next))
        });
        let today = self.sorted.iter().copied().chain(self.late.iter().map(|late| late.0));
        today.chain(later.map(|&Link { f, h, id, .. }| Key { f, h, id }))
    }
}

fn busy_days(busy: [u64; DAYS / 64]) -> impl Iterator<Item = usize> {
    busy.into_iter().enumerate().flat_map(|(word, bits)| {
        let remaining = successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)))
            .take_while(|&bits| bits != 0);
        remaining.map(move |bits| word * 64 + bits.trailing_zeros() as usize)
    })
}

/// One step of insertion sort, from the end that is taken first.
#[inline(always)]
fn insert<C: Cost>(sorted: &mut Vec<Key<C>>, key: Key<C>) {
    let mut place = sorted.len();
    sorted.push(key);
    while place > 0 && sorted[place - 1].precedes(&key) {
        sorted[place] = sorted[place - 1];
        place -= 1;
        sorted[place] = key;
    }
}
