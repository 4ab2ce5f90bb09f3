//! The order in which a count's units are done, and which shard does each.
//!
//! Neighbouring units are alike in size. So each of K shards takes one unit from every block of K,
//! at a place that varies from block to block, which makes shards even. Blocks are visited in a
//! scattered order, which makes the estimate of time left honest. Stored checkpoints and shard
//! results depend on both, so neither may ever change.

use std::fmt;
use std::str::FromStr;

use crate::InputError;

/// Part `I` of `K` of a job, written `I/K` and counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    /// Part `index` of `count`.
    pub fn new(index: u64, count: u64) -> Result<Self, InputError> {
        let missing = || {
            format!("there is no shard {index}/{count}: in I/K, I counts from 0 and is less than K")
        };
        if index < count { Ok(Self { index, count }) } else { Err(InputError::new(missing())) }
    }

    /// `I`.
    pub fn index(self) -> u64 {
        self.index
    }

    /// Whether it has the item in this place of a list, from 0.
    #[cfg(feature = "kit")]
    pub(crate) fn has(self, place: u64) -> bool {
        place % self.count == self.index
    }

    /// `K`.
    pub fn count(self) -> u64 {
        self.count
    }
}

impl FromStr for Shard {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let malformed =
            || InputError::new(format!("`{text}` is not a shard: write I/K, such as 0/16"));
        let number = |digits: &str| digits.trim().parse().map_err(|_| malformed());
        let (index, count) = text.split_once('/').ok_or_else(malformed)?;
        Self::new(number(index)?, number(count)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

/// One shard's turns, each a unit or nothing.
pub(super) struct Schedule {
    units: u64,
    /// At least one for each block, and prime, so that the stride visits them all.
    pub turns: u64,
    stride: u64,
    shard: Shard,
}

impl Schedule {
    pub fn new(units: u64, shard: Shard) -> Self {
        let is_prime = |&number: &u64| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
        let turns =
            (units.div_ceil(shard.count).max(2)..=u64::MAX).find(is_prime).unwrap_or(u64::MAX);
        // The golden ratio spreads any run of turns most evenly.
        let stride = (u128::from(turns) * 618_034 / 1_000_000) as u64;
        Self { units, turns, stride, shard }
    }

    pub fn unit(&self, turn: u64) -> Option<u64> {
        let block = u128::from(turn) * u128::from(self.stride) % u128::from(self.turns);
        let count = u128::from(self.shard.count);
        let rotation =
            (u128::from((block as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)) * count) >> 64;
        let unit = block * count + (u128::from(self.shard.index) + rotation) % count;
        u64::try_from(unit).ok().filter(|&unit| unit < self.units)
    }
}

/// How far a count has come. Every turn before `next` is finished, except those in `unfinished`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Progress {
    pub next: u64,
    pub unfinished: Vec<u64>,
    /// The solutions in the finished turns.
    pub solutions: u128,
}

impl Progress {
    pub fn finished(&self) -> u64 {
        self.next - self.unfinished.len() as u64
    }
}
