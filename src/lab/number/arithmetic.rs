//! A [`Number`] as the cost of a search.

use std::cmp::Ordering;
use std::ops::Add;

use super::Number::{self, Negative, Real, Whole};
use crate::Cost;
use crate::cost::Arithmetic;

/// Floats hold every whole number up to this.
const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

impl Number {
    /// Exact for a whole number, even where a float is not.
    fn truncated(self) -> i128 {
        match self {
            Whole(whole) => whole.into(),
            Negative(whole) => whole.into(),
            Real(real) => real as i128,
        }
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (*self, *other) {
            (Whole(one), Whole(other)) => one.partial_cmp(&other),
            (Real(one), Real(other)) => one.partial_cmp(&other),
            (one, other) => {
                let of_floats = one.to_f64().partial_cmp(&other.to_f64())?;
                Some(of_floats.then_with(|| one.truncated().cmp(&other.truncated())))
            }
        }
    }
}

impl Add for Number {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.checked_sum(other).unwrap_or_else(|| Real(self.to_f64() + other.to_f64()))
    }
}

impl Cost for Number {
    const ZERO: Self = Whole(0);

    /// A float's tolerance never hides a whole unit from an integer.
    #[inline]
    fn is_cheaper_than(self, other: Self) -> bool {
        match (self, other) {
            (Whole(one), Whole(other)) => one < other,
            (Real(one), Real(other)) => one.is_cheaper_than(other),
            _ => {
                let (one, other) = (self.to_f64(), other.to_f64());
                one.is_cheaper_than(other) || other - one >= 0.5
            }
        }
    }

    #[inline]
    fn to_f64(self) -> f64 {
        Number::to_f64(self)
    }
}

impl Arithmetic for Number {
    const GREATEST: Self = Real(f64::INFINITY);
    const WHOLE: bool = false;

    #[inline]
    fn checked_sum(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Whole(one), Whole(other)) => one.checked_add(other).map(Whole),
            _ => self.to_f64().checked_sum(other.to_f64()).map(Real),
        }
    }

    #[inline]
    fn saturating_sum(self, other: Self) -> Self {
        self + other
    }

    #[inline]
    fn addable_to(self, _: Self) -> Self {
        self
    }

    /// A bound that was moved by a few ulps, to be safe, is whole again.
    fn from_f64(value: f64) -> Self {
        let whole = value.round();
        let is_whole = whole < EXACT && (whole - value).abs() <= 8.0 * f64::EPSILON * value;
        if is_whole && (whole - value).abs() < 0.25 { Whole(whole as u64) } else { Real(value) }
    }

    #[inline]
    fn to_whole(self) -> Option<u64> {
        if let Whole(whole) = self { Some(whole) } else { None }
    }

    #[inline]
    fn is_whole(self) -> bool {
        matches!(self, Whole(_))
    }

    fn from_whole(whole: u128) -> Self {
        whole.try_into().map_or(Real(whole as f64), Whole)
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Whole(index as u64)
    }

    #[inline]
    fn coarse(self, shift: u32) -> u64 {
        self.to_f64().coarse(shift)
    }

    /// The rank of the nearest float below, and then the bits that this float lacks.
    #[inline]
    fn rank(self) -> u128 {
        let Whole(whole) = self else { return self.to_f64().rank() << 64 };
        let lacking = (u64::BITS - whole.leading_zeros()).saturating_sub(f64::MANTISSA_DIGITS);
        let rest = whole & ((1 << lacking) - 1);
        ((whole - rest) as f64).rank() << 64 | u128::from(rest)
    }

    fn from_rank(rank: u128) -> Self {
        match f64::from_rank(rank >> 64) {
            real if real.fract() == 0.0 && real < u64::MAX as f64 => {
                Whole(real as u64 + rank as u64)
            }
            real => Real(real),
        }
    }

    fn is_clearly_below(self, other: Self) -> bool {
        match (self, other) {
            (Whole(one), Whole(other)) => one < other,
            _ => self.to_f64().is_clearly_below(other.to_f64()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comparisons_and_ranks_order_wholes_and_floats_exactly() {
        let large = 1 << 60;
        let rising = [
            Whole(0),
            Real(1e-300),
            Real(0.5),
            Whole(1),
            Real(1.5),
            Whole(large - 1),
            Real(large as f64),
            Whole(large + 1),
            Whole(large + 2),
            Whole(u64::MAX),
            Real(u64::MAX as f64),
            Number::GREATEST,
        ];
        for (place, &one) in rising.iter().enumerate() {
            assert_eq!(Number::from_rank(one.rank()), one);
            for (other_place, &other) in rising.iter().enumerate() {
                assert_eq!(one.partial_cmp(&other), Some(place.cmp(&other_place)));
                assert_eq!(one.rank().cmp(&other.rank()), place.cmp(&other_place));
            }
        }
    }

    #[test]
    fn only_floats_have_a_tolerance() {
        let large = 10_000_000_000_000;
        assert!(Whole(large).is_cheaper_than(Whole(large + 1)));
        assert!(Real(large as f64).is_cheaper_than(Whole(large + 1)));
        assert!(!Whole(3).is_cheaper_than(Real(0.1) + Real(2.900000000000001)));
        assert_eq!(Whole(u64::MAX).checked_sum(Whole(1)), None);
    }
}
