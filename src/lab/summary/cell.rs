//! A cell of a summary's tables.

use crate::lab::wording::{grouped, memory};

/// A cell's text, and the number by which it sorts.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub text: String,
    #[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only the report sorts"))]
    pub(super) value: Option<f64>,
}

impl Cell {
    pub(super) fn words(text: impl ToString) -> Self {
        Self { text: text.to_string(), value: None }
    }

    pub(super) fn number(value: Option<f64>, show: impl Fn(f64) -> String) -> Self {
        Self { text: value.map_or("-".to_owned(), show), value }
    }

    pub(super) fn count(value: Option<f64>) -> Self {
        Self::number(value, |count| match count {
            ..100.0 if count.fract() != 0.0 => with_decimals(count, 1),
            _ => grouped(count.round() as u64),
        })
    }

    /// A ratio to 0 has no value.
    pub(super) fn decimal(value: Option<f64>) -> Self {
        Self::number(value.filter(|value| value.is_finite()), |value| with_decimals(value, 2))
    }

    pub(super) fn bytes(bytes: u64) -> Self {
        Self::number(Some(bytes as f64), |_| memory(bytes))
    }
}

/// This many decimals, or more if a small number needs them to show two digits.
fn with_decimals(value: f64, decimals: usize) -> String {
    match value {
        1e-6..0.1 => format!("{value:.*}", (1.0 - value.log10().floor()) as usize),
        f64::MIN_POSITIVE..1e-6 => format!("{value:.1e}"),
        _ => format!("{value:.decimals$}"),
    }
}
