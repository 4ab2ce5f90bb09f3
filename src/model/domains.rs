//! The values that each variable may still take.
//!
//! A domain is two bounds and a run of bits, one for each value. A value is in the domain if it lies
//! within the bounds and its bit is set, so moving a bound clears no bit. Both bounds are always in
//! the domain. Work on many values goes through *windows*: 64 neighbouring values as one word.

use std::hash::{Hash, Hasher};
use std::ops::{Index, RangeInclusive};

use super::bits::Bits;
use super::learning::Learning;
use super::{ModelError, Variable};

const MOST_WORDS_COPIED: usize = 512;
const MOST_WORDS_A_VARIABLE: usize = 16;

/// Propagation has found that no solution lies within the domains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

/// A model's state: the values that each variable may still take. In a solution each has one, and
/// `solution[variable]` is that value.
///
/// The methods that narrow a domain are for a [`Propagator`](super::Propagator). Where none of its
/// values would be left, they return [`Conflict`].
///
/// # Panics
///
/// Like an index out of range, a variable of another model is a panic, except in [`get`](Self::get).
#[derive(Clone, Debug, Default)]
pub struct Domains {
    slots: Vec<Slot>,
    pub(super) bits: Bits,
    /// What has been narrowed, and not yet propagated.
    pub(super) changes: Vec<(Variable, Change)>,
    /// The most decisions that can still be needed; `None` once propagation has failed.
    pub(super) remaining: Option<u32>,
    /// What branch and bound still allows the objective to be.
    pub(super) ceiling: Option<i64>,
    pub(super) learning: Option<Learning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Slot {
    min: i64,
    max: i64,
    /// A value plus this is the number of its bit.
    shift: i64,
    serial: u32,
    /// Without arc consistency, one value left does not mean that its constraints have seen it.
    is_assigned: bool,
}

impl Slot {
    /// It has no branch, since no processor could predict one.
    #[inline]
    fn contains(&self, value: i64, bits: &Bits) -> bool {
        let is_within = value.wrapping_sub(self.min) as u64 <= (self.max - self.min) as u64;
        let bit =
            std::hint::select_unpredictable(is_within, value.wrapping_add(self.shift) as usize, 0);
        is_within & (bits.word(bit / 64) >> (bit % 64) & 1 == 1)
    }
}

/// How a domain was narrowed. Each kind implies those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    Values,
    Bounds,
    Fixed,
}

impl Domains {
    /// The variable's value, if only one is left.
    pub fn get(&self, variable: Variable) -> Result<Option<i64>, ModelError> {
        if self.has(variable) { Ok(self.value(variable)) } else { Err(ModelError::ForeignVariable) }
    }

    /// The least value left.
    #[inline]
    pub fn min(&self, variable: Variable) -> i64 {
        self.slot(variable).min
    }

    /// The greatest value left.
    #[inline]
    pub fn max(&self, variable: Variable) -> i64 {
        self.slot(variable).max
    }

    /// Whether the variable may still take this value.
    #[inline]
    pub fn contains(&self, variable: Variable, value: i64) -> bool {
        self.slot(variable).contains(value, &self.bits)
    }

    /// How many values are left.
    #[inline]
    pub fn size(&self, variable: Variable) -> usize {
        let &Slot { min, max, shift, .. } = self.slot(variable);
        let (first, last) = ((min + shift) as usize, (max + shift) as usize);
        if last - first < 64 {
            return (self.bits.window(min + shift) << (63 - (last - first))).count_ones() as usize;
        }
        let in_first = (self.bits.word(first / 64) >> (first % 64)).count_ones();
        let in_last = (self.bits.word(last / 64) << (63 - last % 64)).count_ones();
        (self.bits.count(first / 64 + 1..last / 64) + u64::from(in_first + in_last)) as usize
    }

    /// The values left, in ascending order.
    #[inline]
    pub fn values(&self, variable: Variable) -> impl Iterator<Item = i64> {
        self.window_starts(variable).flat_map(move |from| ones(self.window(variable, from), from))
    }

    /// Removes one value.
    #[inline]
    pub fn remove(&mut self, variable: Variable, value: i64) -> Result<(), Conflict> {
        if !self.contains(variable, value) {
            return Ok(());
        }
        let &Slot { min, max, shift, .. } = self.slot(variable);
        if value == min || value == max {
            let (low, high) = (min + i64::from(value == min), max - i64::from(value == max));
            return self.shrink(variable, low, high);
        }
        let bit = (value + shift) as usize;
        self.bits.clear(bit / 64, 1 << (bit % 64));
        self.changes.push((variable, Change::Values));
        Ok(())
    }

    /// Removes the values outside a range.
    #[inline]
    pub fn restrict(
        &mut self,
        variable: Variable,
        range: RangeInclusive<i64>,
    ) -> Result<(), Conflict> {
        let (&Slot { min, max, .. }, (low, high)) = (self.slot(variable), range.into_inner());
        if low <= min && max <= high {
            return Ok(());
        }
        self.shrink(variable, low.max(min), high.min(max))
    }

    /// Removes the values that fail a test.
    pub fn retain(
        &mut self,
        variable: Variable,
        mut keeps: impl FnMut(i64) -> bool,
    ) -> Result<(), Conflict> {
        self.retain_supported(variable, |_, value| keeps(value))
    }

    /// Adds a variable. `values` are distinct and ascending, and there is at least one.
    pub(super) fn push(&mut self, values: &[i64]) -> Variable {
        let variable = Variable::new(self.slots.len());
        let (min, max) = (values[0], values[values.len() - 1]);
        let shift = self.slots.last().map_or(0, |last| last.max + last.shift + 1) - min;
        self.bits.set(values.iter().map(|value| (value + shift) as usize), (max + shift) as usize);
        self.slots.push(Slot { min, max, shift, serial: variable.serial, is_assigned: false });
        variable
    }

    /// Every variable, in the order of their making.
    pub(super) fn variables(&self) -> impl Iterator<Item = Variable> {
        (0..).zip(&self.slots).map(|(index, slot)| Variable { index, serial: slot.serial })
    }

    pub(super) fn has(&self, variable: Variable) -> bool {
        self.slots.get(variable.index()).is_some_and(|slot| slot.serial == variable.serial)
    }

    #[inline]
    fn slot(&self, variable: Variable) -> &Slot {
        match self.slots.get(variable.index()) {
            Some(slot) if slot.serial == variable.serial => slot,
            _ => panic!("a variable belongs to another model"),
        }
    }

    #[inline]
    pub(super) fn value(&self, variable: Variable) -> Option<i64> {
        Some(self.min(variable)).filter(|&min| min == self.max(variable))
    }

    /// Bit `i` says whether member `i`, of at most 64, can equal the value once its offset is added.
    #[inline]
    pub(super) fn holders(&self, members: &[(Variable, i64)], value: i64) -> u64 {
        members.iter().rev().fold(0, |holders, &(variable, offset)| {
            2 * holders
                + u64::from(self.slots[variable.index()].contains(value - offset, &self.bits))
        })
    }

    pub(super) fn is_assigned(&self, variable: Variable) -> bool {
        self.slot(variable).is_assigned
    }

    /// Gives the variable one of its declared values, whatever was left, and tells no constraint.
    #[inline]
    pub(super) fn assign(&mut self, variable: Variable, value: i64) {
        let slot = &mut self.slots[variable.index()];
        (slot.min, slot.max, slot.is_assigned) = (value, value, true);
    }

    /// Becomes a copy of another state of the same model, without allocating.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.slots.copy_from_slice(&other.slots);
        self.bits.copy_from(&other.bits);
    }

    /// Lets copies share the bits, if those are many, and far more than the bounds.
    pub(super) fn share_if_wide(&mut self) {
        if self.bits.len() > MOST_WORDS_COPIED.max(MOST_WORDS_A_VARIABLE * self.slots.len()) {
            self.bits.share();
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&self.slots[..]) + self.bits.heap_bytes()
    }

    /// The domains as numbers that are the same in every process.
    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        let bounds = |slot: &Slot| [slot.min as u64, slot.max as u64, slot.is_assigned.into()];
        self.slots.iter().flat_map(bounds).chain((0..self.bits.len()).map(|it| self.bits.word(it)))
    }

    /// Where the windows that cover the domain begin.
    #[inline]
    pub(super) fn window_starts(&self, variable: Variable) -> impl Iterator<Item = i64> + use<> {
        let &Slot { min, max, .. } = self.slot(variable);
        (0..((max - min) >> 6) + 1).map(move |window| min + 64 * window)
    }

    /// Bit `i` says whether the domain has `from + i`.
    #[inline]
    pub(super) fn window(&self, variable: Variable, from: i64) -> u64 {
        let slot = self.slot(variable);
        let (low, high) = (slot.min.max(from), slot.max.min(from + 63));
        if low > high {
            return 0;
        }
        (self.bits.window(low + slot.shift) & (u64::MAX >> (63 - (high - low)))) << (low - from)
    }

    /// Keeps, of each window, what `kept(domains, from)` has too.
    #[inline]
    pub(super) fn retain_windows(
        &mut self,
        variable: Variable,
        mut kept: impl FnMut(&Self, i64) -> u64,
    ) -> Result<(), Conflict> {
        let mut has_changed = false;
        for from in self.window_starts(variable) {
            let lost = self.window(variable, from) & !kept(self, from);
            if lost != 0 {
                self.clear(variable, from, lost)?;
                has_changed = true;
            }
        }
        if has_changed {
            self.shrink(variable, self.min(variable), self.max(variable))
        } else {
            Ok(())
        }
    }

    /// [`retain`](Self::retain), for a test that reads the other variables' domains.
    pub(super) fn retain_supported(
        &mut self,
        variable: Variable,
        mut is_supported: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        self.retain_windows(variable, |domains, from| {
            ones(domains.window(variable, from), from)
                .filter(|&value| is_supported(domains, value))
                .fold(0, |kept, value| kept | 1 << (value - from))
        })
    }

    /// A fixed variable is left as it is, so that local search can test constraints on its values.
    #[inline]
    fn clear(&mut self, variable: Variable, from: i64, window: u64) -> Result<(), Conflict> {
        if self.value(variable).is_some() {
            return Err(Conflict);
        }
        let bit = (from + self.slot(variable).shift) as usize;
        let lost = u128::from(window) << (bit % 64);
        self.bits.clear(bit / 64, lost as u64);
        self.bits.clear(bit / 64 + 1, (lost >> 64) as u64);
        Ok(())
    }

    /// Moves the bounds to the outermost values left in `low..=high`, and records the change.
    #[inline]
    fn shrink(&mut self, variable: Variable, mut low: i64, mut high: i64) -> Result<(), Conflict> {
        let old = *self.slot(variable);
        while low <= high {
            let gap = self.bits.window(low + old.shift).trailing_zeros();
            low += i64::from(gap);
            if gap < 64 {
                break;
            }
        }
        if low > high {
            return Err(Conflict);
        }
        loop {
            let bit = (high + old.shift) as usize;
            let at_or_below = self.bits.word(bit / 64) << (63 - bit % 64);
            if at_or_below != 0 {
                high -= i64::from(at_or_below.leading_zeros());
                break;
            }
            high -= bit as i64 % 64 + 1;
        }
        let change = if low == high {
            Change::Fixed
        } else if (low, high) != (old.min, old.max) {
            Change::Bounds
        } else {
            Change::Values
        };
        self.slots[variable.index()] = Slot { min: low, max: high, ..old };
        self.changes.push((variable, change));
        Ok(())
    }
}

/// The values in a window.
#[inline]
pub(super) fn ones(mut window: u64, from: i64) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let value = (window != 0).then(|| from + i64::from(window.trailing_zeros()));
        window &= window.wrapping_sub(1);
        value
    })
}

/// The variable's value in a solution; in any other state, its least value.
impl Index<Variable> for Domains {
    type Output = i64;

    fn index(&self, variable: Variable) -> &i64 {
        &self.slot(variable).min
    }
}

impl PartialEq for Domains {
    fn eq(&self, other: &Self) -> bool {
        (&self.slots, &self.bits) == (&other.slots, &other.bits)
    }
}

impl Eq for Domains {}

impl Hash for Domains {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.slots, &self.bits).hash(hasher);
    }
}
