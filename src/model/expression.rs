//! Expressions and relations, as users write them.

use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::atomic::{AtomicU32, Ordering};

/// An unknown integer of one [`Model`](super::Model), and of the clones made of it afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    pub(super) index: u32,
    /// Tells it from the variables that have the same index in other models.
    pub(super) serial: u32,
}

impl Variable {
    pub(super) fn new(index: usize) -> Self {
        static SERIALS: AtomicU32 = AtomicU32::new(0);
        Self { index: index as u32, serial: SERIALS.fetch_add(1, Ordering::Relaxed) }
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.index as usize
    }
}

/// Variables and integers joined by `+`, `-`, `*` with an integer, [`abs`](Self::abs) and
/// [`Iterator::sum`].
///
/// ```
/// use statewalk::model::{Expression, Model};
///
/// let mut model = Model::new();
/// let coins = model.variables(["ones", "twos", "fives"], 0..=9)?;
/// let worth: Expression = coins.iter().zip([1, 2, 5]).map(|(&count, coin)| coin * count).sum();
/// model.require(worth.equals(13))?;
/// # Ok::<(), statewalk::model::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Expression {
    /// Wide and saturating, so that the model can refuse what would overflow.
    pub(super) terms: Vec<(i128, Atom)>,
}

/// What a coefficient multiplies.
#[derive(Clone, Debug)]
pub(super) enum Atom {
    One,
    Variable(Variable),
    Abs(Expression),
}

/// A comparison of two expressions, for [`Model::require`](super::Model::require).
#[derive(Clone, Debug)]
#[must_use = "a relation does nothing until `Model::require` is given it"]
pub struct Relation {
    /// What is compared with zero.
    pub(super) difference: Expression,
    pub(super) comparison: Comparison,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    AtMost,
}

impl From<i64> for Expression {
    fn from(constant: i64) -> Self {
        Self { terms: vec![(constant.into(), Atom::One)] }
    }
}

impl From<Variable> for Expression {
    fn from(variable: Variable) -> Self {
        Self { terms: vec![(1, Atom::Variable(variable))] }
    }
}

impl<T: Clone + Into<Expression>> From<&T> for Expression {
    fn from(borrowed: &T) -> Self {
        borrowed.clone().into()
    }
}

impl<T: Into<Expression>> Sum<T> for Expression {
    fn sum<I: Iterator<Item = T>>(parts: I) -> Self {
        Self { terms: parts.flat_map(|part| part.into().terms).collect() }
    }
}

/// Gives variables and expressions the same operators and comparisons.
macro_rules! arithmetic {
    ($operand:ty) => {
        impl $operand {
            /// The absolute value.
            pub fn abs(self) -> Expression {
                Expression { terms: vec![(1, Atom::Abs(self.into()))] }
            }

            /// `self = other`
            pub fn equals(self, other: impl Into<Expression>) -> Relation {
                Relation { difference: self - other, comparison: Comparison::Equal }
            }

            /// `self ≠ other`
            pub fn differs_from(self, other: impl Into<Expression>) -> Relation {
                Relation { difference: self - other, comparison: Comparison::Unequal }
            }

            /// `self ≤ other`
            pub fn at_most(self, other: impl Into<Expression>) -> Relation {
                Relation { difference: self - other, comparison: Comparison::AtMost }
            }

            /// `self ≥ other`
            pub fn at_least(self, other: impl Into<Expression>) -> Relation {
                other.into().at_most(self)
            }

            /// `self < other`
            pub fn less_than(self, other: impl Into<Expression>) -> Relation {
                (self + 1).at_most(other)
            }

            /// `self > other`
            pub fn greater_than(self, other: impl Into<Expression>) -> Relation {
                other.into().less_than(self)
            }
        }

        impl<T: Into<Expression>> Add<T> for $operand {
            type Output = Expression;

            fn add(self, other: T) -> Expression {
                let mut sum = Expression::from(self);
                sum.terms.extend(other.into().terms);
                sum
            }
        }

        impl<T: Into<Expression>> Sub<T> for $operand {
            type Output = Expression;

            fn sub(self, other: T) -> Expression {
                self.add(-other.into())
            }
        }

        impl Mul<i64> for $operand {
            type Output = Expression;

            fn mul(self, factor: i64) -> Expression {
                let mut product = Expression::from(self);
                for (coefficient, _) in &mut product.terms {
                    *coefficient = coefficient.saturating_mul(factor.into());
                }
                product
            }
        }

        impl Neg for $operand {
            type Output = Expression;

            fn neg(self) -> Expression {
                self * -1
            }
        }

        impl Add<$operand> for i64 {
            type Output = Expression;

            fn add(self, other: $operand) -> Expression {
                Expression::from(self) + other
            }
        }

        impl Sub<$operand> for i64 {
            type Output = Expression;

            fn sub(self, other: $operand) -> Expression {
                Expression::from(self) - other
            }
        }

        impl Mul<$operand> for i64 {
            type Output = Expression;

            fn mul(self, other: $operand) -> Expression {
                other * self
            }
        }
    };
}

arithmetic!(Variable);
arithmetic!(Expression);
