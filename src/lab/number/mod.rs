//! A cost with its type gone.

mod arithmetic;

use std::fmt;

use crate::Cost;

/// A cost of any type. Whole costs stay exact.
///
/// It is a [`Cost`] too, for rules in a language whose numbers may be of either kind. A sum is whole if both its
/// terms are.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Number {
    /// An integer cost.
    Whole(u64),
    /// An objective below zero.
    Negative(i64),
    /// A float, or a scaled integer.
    Real(f64),
}

impl Number {
    /// A problem's cost, given its [unit](crate::Show::cost_unit).
    pub fn of(cost: impl Cost, unit: f64) -> Self {
        cost.to_whole()
            .filter(|_| unit == 1.0)
            .map_or(Self::Real(cost.to_f64() / unit), Self::Whole)
    }

    /// An objective, which may be below zero.
    pub(crate) fn signed<C: Cost>(value: C) -> Self {
        match C::WHOLE && value < C::ZERO {
            true => Self::Negative(value.rank() as i64),
            false => Self::of(value, 1.0),
        }
    }

    /// At most three decimals, for tables and drawings.
    pub(crate) fn brief(self) -> String {
        match self {
            Self::Real(f64::INFINITY) => "∞".to_owned(),
            Self::Real(real) if real >= 0.1 => Self::Real((real * 1e3).round() / 1e3).to_string(),
            _ => self.to_string(),
        }
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Negative(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }
}

/// Floats are shown to twelve significant digits, which hides the rounding of their sums.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(formatter),
            Self::Negative(whole) => whole.fmt(formatter),
            Self::Real(real) => format!("{real:.11e}").parse().unwrap_or(real).fmt(formatter),
        }
    }
}
