//! Gains of any type as `u64`s in the same order, so that differences between them are exact costs.

use crate::Cost;

const SIGN: u64 = 1 << 63;
const GREATEST_WHOLE: i128 = 1 << 62;
/// Above every gain's level. The levels from here up stand for "no bound".
pub(super) const UNBOUNDED: u64 = SIGN | f64::INFINITY.to_bits();
pub(super) const HIGHEST: u64 = u64::MAX - 1;

/// `None` if the gain is too great or too small, or NaN.
#[inline(always)]
pub(super) fn level<G: Cost>(gain: G) -> Option<u64> {
    if G::WHOLE {
        let whole = gain.rank() as i128;
        let fits =
            (-GREATEST_WHOLE..=GREATEST_WHOLE).contains(&whole) && (whole < 0) == (gain < G::ZERO);
        return fits.then_some(whole as u64 ^ SIGN);
    }
    // Adding 0 makes −0 into 0.
    let bits = Some(gain.to_f64() + 0.0).filter(|real| real.is_finite())?.to_bits();
    Some(if bits & SIGN == 0 { bits | SIGN } else { !bits })
}

/// The gain at a level, unless that stands for no bound.
pub(super) fn gain_at<G: Cost>(level: u64) -> Option<G> {
    (level < UNBOUNDED).then(|| match G::WHOLE {
        true => G::from_rank(i128::from((level ^ SIGN) as i64) as u128),
        false => G::from_f64(f64::from_bits(if level & SIGN == 0 { !level } else { level ^ SIGN })),
    })
}

/// Whether one gain is above another by more than the rounding of floats can explain.
#[inline(always)]
pub(super) fn clearly_exceeds<G: Cost>(gain: G, other: G) -> bool {
    let (real, other_real) = (gain.to_f64(), other.to_f64());
    gain > other
        && (G::WHOLE || real - other_real > 1e-9 * real.abs().max(other_real.abs()).max(1e-3))
}
