//! What can be wrong with a model's statement.

/// No value and no sum's size passes this, which leaves room to add a few of them unchecked.
pub(super) const GREATEST: i64 = 1 << 60;
const WIDEST_DOMAIN: u64 = 1 << 16;

/// A variable or a constraint that a [`Model`](super::Model) refuses. A model with no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// A domain spans more than 65,536 values.
    #[error("`{variable}` is too wide: a domain may span at most {WIDEST_DOMAIN} values")]
    #[non_exhaustive]
    DomainTooLarge {
        /// The variable, or the expression that needs a variable of its own.
        variable: String,
    },
    /// A value, or the sum of the sizes of an expression's terms, can pass 2⁶⁰.
    #[error("`{expression}` can overflow: values must stay within ±2^60")]
    #[non_exhaustive]
    Overflow {
        /// The expression, or the variable.
        expression: String,
    },
    /// A variable was made by another model.
    #[error("a variable belongs to another model")]
    ForeignVariable,
    /// A tuple has more or fewer values than there are variables.
    #[error("a tuple has {values} values for {variables} variables")]
    #[non_exhaustive]
    TupleLength {
        /// How many values the tuple has.
        values: usize,
        /// How many it should have.
        variables: usize,
    },
}

/// The values, distinct and ascending. A huge range is refused without being walked.
pub(super) fn domain(
    name: &str,
    values: &mut dyn Iterator<Item = i64>,
) -> Result<Vec<i64>, ModelError> {
    let (mut kept, mut least, mut greatest) = (Vec::new(), i64::MAX, i64::MIN);
    for value in values {
        (least, greatest) = (least.min(value), greatest.max(value));
        if greatest.abs_diff(least) >= WIDEST_DOMAIN {
            return Err(ModelError::DomainTooLarge { variable: name.to_owned() });
        }
        kept.push(value);
    }
    if least < -GREATEST || greatest > GREATEST {
        return Err(ModelError::Overflow { expression: name.to_owned() });
    }
    kept.sort_unstable();
    kept.dedup();
    Ok(kept)
}
