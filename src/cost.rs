//! What a step costs.

use std::cmp::Ordering;
use std::fmt::{Debug, Display};
use std::ops::Add;

/// A float is cheaper only by more than this fraction, so that rounding reopens no state and
/// starts no extra pass.
const FLOAT_TOLERANCE: f64 = 1e-12;

/// The cost of a step or a path: any integer type, or `f64`; or a [`Number`](crate::lab::Number), which is either.
///
/// NaN and a negative step end a search with a [`SearchError`](crate::SearchError), in release builds
/// too. So does overflow, if no solution is found without it. Prefer integers, scaled if need be: ties stay exact and frontiers are faster.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a cost",
    note = "use an integer type or `f64`, such as `type Cost = u32;`"
)]
pub trait Cost:
    Copy + PartialOrd + Add<Output = Self> + Debug + Display + Send + Sync + 'static + Arithmetic
{
    /// The cost of the empty path.
    const ZERO: Self;

    /// Whether `self` is less than `other`; for floats, by more than a relative 10⁻¹².
    fn is_cheaper_than(self, other: Self) -> bool;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

/// The engine's own operations. No other crate can name this trait, which seals [`Cost`].
#[doc(hidden)]
pub trait Arithmetic: Copy + PartialOrd {
    const GREATEST: Self;
    const WHOLE: bool;
    fn checked_sum(self, other: Self) -> Option<Self>;
    fn saturating_sum(self, other: Self) -> Self;
    /// As much of it as can be added to `other`.
    fn addable_to(self, other: Self) -> Self;
    /// Rounds towards zero and saturates.
    fn from_f64(value: f64) -> Self;
    /// The value itself, if it is a whole number that fits.
    fn to_whole(self) -> Option<u64>;

    /// Whether it is held as an integer, which floats may not be able to tell from its neighbours.
    #[inline(always)]
    fn is_whole(self) -> bool {
        Self::WHOLE
    }

    /// Saturates.
    fn from_whole(whole: u128) -> Self {
        match Self::WHOLE {
            true => Self::from_rank(whole.min(Self::GREATEST.rank())),
            false => Self::from_f64(whole as f64),
        }
    }

    /// For a value known to fit.
    fn from_index(index: usize) -> Self;
    /// Divides by a power of two that grows with `shift`, rounds down and saturates. For integers,
    /// `shift` must be less than their bits.
    fn coarse(self, shift: u32) -> u64;

    /// A whole number that orders valid costs as they are ordered, so that a queue or a sort need
    /// not be compiled for each cost type.
    fn rank(self) -> u128;
    fn from_rank(rank: u128) -> Self;

    /// Whether it is less by more than even a very long sum of floats could owe to rounding.
    fn is_clearly_below(self, other: Self) -> bool {
        self < other
    }

    /// The driver refuses NaN, so the order is total.
    #[inline]
    fn order(self, other: Self) -> Ordering {
        self.partial_cmp(&other).unwrap_or(Ordering::Equal)
    }

    #[inline]
    fn lesser(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    #[inline]
    fn greater(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;

            #[inline]
            fn is_cheaper_than(self, other: Self) -> bool {
                self < other
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Arithmetic for $integer {
            const GREATEST: Self = Self::MAX;
            const WHOLE: bool = true;

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn saturating_sum(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline]
            fn addable_to(self, other: Self) -> Self {
                self.min(Self::MAX - other)
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline]
            fn to_whole(self) -> Option<u64> {
                u64::try_from(self).ok()
            }

            #[inline]
            fn from_index(index: usize) -> Self {
                index as Self
            }

            #[inline]
            fn rank(self) -> u128 {
                self as u128
            }

            #[inline]
            fn from_rank(rank: u128) -> Self {
                rank as Self
            }

            #[inline]
            fn coarse(self, shift: u32) -> u64 {
                self.wrapping_shr(shift).to_whole().unwrap_or(u64::MAX)
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Cost for f64 {
    const ZERO: Self = 0.0;

    #[inline]
    fn is_cheaper_than(self, other: Self) -> bool {
        self < other * (1.0 - FLOAT_TOLERANCE)
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self
    }
}

impl Arithmetic for f64 {
    const GREATEST: Self = f64::INFINITY;
    const WHOLE: bool = false;

    #[inline]
    fn checked_sum(self, other: Self) -> Option<Self> {
        Some(self + other).filter(|sum| sum.is_finite())
    }

    #[inline]
    fn saturating_sum(self, other: Self) -> Self {
        self + other
    }

    #[inline]
    fn addable_to(self, _: Self) -> Self {
        self
    }

    #[inline]
    fn from_f64(value: f64) -> Self {
        value
    }

    #[inline]
    fn to_whole(self) -> Option<u64> {
        None
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        index as Self
    }

    /// Without its sign, since −0 is a valid cost.
    #[inline]
    fn rank(self) -> u128 {
        self.abs().to_bits().into()
    }

    #[inline]
    fn from_rank(rank: u128) -> Self {
        Self::from_bits(rank as u64)
    }

    fn is_clearly_below(self, other: Self) -> bool {
        self < other * (1.0 - 1e-9)
    }

    /// The finest step is 2⁻³².
    #[inline]
    fn coarse(self, shift: u32) -> u64 {
        (self * f64::from_bits(u64::from(1023 + 32 - shift) << 52)) as u64
    }
}

/// Whether a step or an estimate may have this value: it is neither negative nor NaN.
#[inline]
pub(crate) fn is_valid<C: Cost>(cost: C) -> bool {
    cost >= C::ZERO
}

/// Whether two costs are equal, up to the rounding of floats.
#[inline]
pub(crate) fn is_same<C: Cost>(a: C, b: C) -> bool {
    !a.is_cheaper_than(b) && !b.is_cheaper_than(a)
}

/// A cost as a key for sorting and for priority queues.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ordered<C>(pub C);

impl<C: Cost> Eq for Ordered<C> {}

impl<C: Cost> Ord for Ordered<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.order(other.0)
    }
}

impl<C: Cost> PartialOrd for Ordered<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Tells the compiler to keep a branch out of the hot path.
#[cold]
#[inline]
pub(crate) fn rarely() {}
