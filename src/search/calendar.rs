//! A queue for wide or fractional costs: a calendar queue (Brown 1988).
//!
//! Costs are cut into days. A node waits, unsorted, in the list of its day, and only today's few are
//! sorted. Days grow longer until the ring of them spans every waiting node. Whatever comes late
//! for today goes in a heap, so the worst case is a heap's.

use std::cmp::{Ordering, Reverse};
use std::collections::binary_heap::{BinaryHeap, PeekMut};
use std::iter::{from_fn, successors};

use smallvec::SmallVec;

use super::node::NodeId;
use crate::Cost;
use crate::cost::rarely;

/// Enough that most nodes of a road map have a day to themselves, and need no sorting.
const DAYS: usize = 1 << 14;
const WORDS: usize = DAYS / 64;
/// Past this, costs are too far apart for any calendar, and every day is today.
const LONGEST_DAY: u32 = 96;
/// A node is inserted among today's only this far from the front.
const MOST_SHIFTED: usize = 8;
const NONE: u32 = u32::MAX;

/// A node in an [`OpenList`](super::OpenList). Keys are ordered by least `f`, then least `h`, then newest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key<C> {
    /// Its priority.
    pub f: C,
    /// What breaks a tie.
    pub h: C,
    /// The node.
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
    /// Nodes of today or earlier, the first last. It is empty only if `late` is.
    sorted: Vec<Key<C>>,
    late: BinaryHeap<Reverse<Key<C>>>,
    today: u64,
    /// A day's length, as a power of two.
    shift: u32,
    /// Which days have any nodes.
    busy: [u64; WORDS],
    /// Each day's list.
    heads: [u32; DAYS],
    links: Vec<Link<C>>,
    vacant: u32,
}

impl<C: Cost> Calendar<C> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            sorted: Vec::with_capacity(32),
            late: BinaryHeap::new(),
            today: 0,
            shift: 0,
            busy: [0; WORDS],
            heads: [NONE; DAYS],
            links: Vec::with_capacity(128),
            vacant: NONE,
        })
    }

    pub fn clear(&mut self) {
        for link in &self.links {
            self.heads[link.f.coarse(self.shift) as usize % DAYS] = NONE;
        }
        (self.busy, self.vacant, self.today) = ([0; WORDS], NONE, 0);
        self.sorted.clear();
        self.late.clear();
        self.links.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key<C>) {
        let day = key.f.coarse(self.shift);
        if day <= self.today {
            self.push_today(key);
        } else if day - self.today < DAYS as u64 {
            self.push_later(key, day as usize % DAYS);
        } else {
            self.lengthen_days(key.f, key.h, key.id);
        }
    }

    #[inline(always)]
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
        self.busy[day / 64] |= 1 << (day % 64);
        let head = &mut self.heads[day];
        let link = Link { f, h, id, next: *head };
        *head = match self.links.get_mut(self.vacant as usize) {
            Some(vacancy) => {
                std::mem::replace(&mut self.vacant, std::mem::replace(vacancy, link).next)
            }
            None => {
                rarely();
                self.links.push(link);
                self.links.len() as u32 - 1
            }
        };
    }

    /// Files every node again, with days long enough for this one too.
    #[cold]
    #[inline(never)]
    fn lengthen_days(&mut self, f: C, h: C, id: NodeId) {
        if self.links.is_empty() && self.sorted.is_empty() && f.coarse(self.shift) < u64::MAX {
            self.today = f.coarse(self.shift);
            return self.sorted.push(Key { f, h, id });
        }
        self.refile(self.keys(), Key { f, h, id });
    }

    /// Empties the calendar and files these nodes, in days that are long enough for them all.
    pub fn refile(&mut self, mut keys: Vec<Key<C>>, newest: Key<C>) {
        keys.push(newest);
        let (least, greatest) = keys.iter().fold((newest.f, newest.f), |(least, greatest), key| {
            (key.f.lesser(least), key.f.greater(greatest))
        });
        // Half the ring is left free, so that this is not soon needed again.
        let fits = |&shift: &u32| {
            greatest.coarse(shift) < u64::MAX
                && greatest.coarse(shift) - least.coarse(shift) < DAYS as u64 / 2
        };
        let shift = (self.shift + u32::from(!self.links.is_empty())..LONGEST_DAY).find(fits);
        self.clear();
        (self.shift, self.today) =
            shift.map_or((LONGEST_DAY, u64::MAX), |shift| (shift, least.coarse(shift)));
        keys.into_iter().for_each(|key| self.push(key));
    }

    /// Takes the next node. There must be one.
    #[inline(always)]
    pub fn pop(&mut self) -> Key<C> {
        if self.sorted.is_empty() {
            self.today = self.next_busy_day(self.today);
            let day = self.today as usize % DAYS;
            let first = self.heads[day];
            if self.links[first as usize].next == NONE {
                self.heads[day] = NONE;
                self.busy[day / 64] ^= 1 << (day % 64);
                return self.unlink(first).0;
            }
            self.settle();
        }
        self.pop_sorted()
    }

    #[inline(always)]
    fn pop_sorted(&mut self) -> Key<C> {
        if !self.late.is_empty() {
            self.bring_forward();
        }
        let last = self.sorted.len() - 1;
        let Key { f, h, id } = self.sorted[last];
        self.sorted.truncate(last);
        Key { f, h, id }
    }

    /// Moves late nodes among the sorted ones, until the next node is there and is not alone.
    #[inline(never)]
    fn bring_forward(&mut self) {
        while let Some(late) = self.late.peek_mut()
            && self
                .sorted
                .last()
                .is_some_and(|first| self.sorted.len() == 1 || late.0.precedes(first))
        {
            insert(&mut self.sorted, PeekMut::pop(late).0);
        }
    }

    /// The first day that has a list, from this one on.
    #[inline(always)]
    fn next_busy_day(&self, mut day: u64) -> u64 {
        let mut busy = self.busy[(day / 64) as usize % WORDS] >> (day % 64);
        while busy == 0 {
            day = (day | 63) + 1;
            busy = self.busy[(day / 64) as usize % WORDS];
        }
        day + u64::from(busy.trailing_zeros())
    }

    /// Frees a link. Returns its node, and the next link of its list.
    #[inline(always)]
    fn unlink(&mut self, index: u32) -> (Key<C>, u32) {
        let link = &mut self.links[index as usize];
        let next = std::mem::replace(&mut link.next, std::mem::replace(&mut self.vacant, index));
        (Key { f: link.f, h: link.h, id: link.id }, next)
    }

    /// Sorts today's list.
    #[inline(never)]
    fn settle(&mut self) {
        let day = self.today as usize % DAYS;
        self.busy[day / 64] &= !(1 << (day % 64));
        let mut next = std::mem::replace(&mut self.heads[day], NONE);
        while next != NONE {
            let key;
            (key, next) = self.unlink(next);
            self.sorted.push(key);
        }
        // The newest nodes tend to have the least `h`, so this is nearly the order.
        self.sorted.reverse();
        // No two keys are equal, so one comparison tells their order.
        self.sorted.sort_unstable_by(|a, b| {
            if b.precedes(a) { Ordering::Less } else { Ordering::Greater }
        });
    }

    /// The next of its `len` nodes, as far as their order is quickly known.
    pub fn upcoming(&self, len: usize) -> impl Iterator<Item = NodeId> {
        const MOST_SORTED: usize = 64;
        let is_in_turn = |key: &&Key<C>| self.late.peek().is_none_or(|late| key.precedes(&late.0));
        let today = self.sorted.iter().rev().take_while(is_in_turn).copied();
        let (mut day, mut left) = (self.today, len - self.sorted.len());
        let later = from_fn(move || {
            (left > 0 && self.late.is_empty()).then_some(())?;
            day = self.next_busy_day(day + 1);
            let list = self.list(self.heads[day as usize % DAYS]).take(MOST_SORTED);
            let mut keys: SmallVec<[Key<C>; 4]> = list.collect();
            left -= keys.len();
            keys.sort_unstable();
            (keys.len() < MOST_SORTED).then_some(keys)
        });
        today.chain(later.flatten()).map(|key| key.id)
    }

    /// Every waiting node, in no order.
    pub fn keys(&self) -> Vec<Key<C>> {
        let mut keys = self.sorted.clone();
        keys.extend(self.late.iter().map(|late| late.0));
        keys.extend(
            busy_heads(&self.busy, &self.heads).into_iter().flat_map(|head| self.list(head)),
        );
        keys
    }

    fn list(&self, head: u32) -> impl Iterator<Item = Key<C>> {
        let link = |index: u32| self.links.get(index as usize);
        successors(link(head), move |last| link(last.next)).map(|&Link { f, h, id, .. }| Key {
            f,
            h,
            id,
        })
    }
}

fn busy_heads(busy: &[u64; WORDS], heads: &[u32; DAYS]) -> Vec<u32> {
    let words = busy.iter().zip(heads.chunks(64)).filter(|&(&bits, _)| bits != 0);
    words.flat_map(|(_, heads)| heads).copied().filter(|&head| head != NONE).collect()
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
