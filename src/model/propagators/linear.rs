//! A sum compared with zero.

use std::sync::Arc;

use super::{Change, Conflict, Constraint, Domains, Propagate, Variable};
use crate::model::expression::Comparison;
use crate::model::sum::Sum;

/// A coefficient and its variable.
type Term = (i64, Variable);

pub fn compare_with_zero(sum: Sum, comparison: Comparison) -> Constraint {
    let scope = sum.variables();
    let (wakes_on, propagate): (_, Arc<Propagate>) = match comparison {
        Comparison::AtMost => (Change::Bounds, Arc::new(move |it| keep_at_most(&sum, 0, it))),
        Comparison::Equal => (Change::Values, Arc::new(move |it| keep_zero(&sum, it))),
        Comparison::Unequal => (Change::Fixed, Arc::new(move |it| keep_nonzero(&sum, it))),
    };
    Constraint { wakes_on, is_idempotent: true, ..Constraint::new(scope, propagate) }
}

/// Narrows the variables so that the sum is at most `ceiling`.
pub fn keep_at_most(sum: &Sum, ceiling: i64, domains: &mut Domains) -> Result<(), Conflict> {
    let slack = ceiling - sum.bounds(domains).0;
    if slack < 0 {
        return Err(Conflict);
    }
    sum.terms.iter().try_for_each(|&term| keep_near_ends(term, slack, i64::MAX, domains).map(drop))
}

/// Keeps a term within `rise` of its least value and `fall` of its greatest. True if that is news.
#[inline]
fn keep_near_ends(
    (factor, variable): Term,
    rise: i64,
    fall: i64,
    domains: &mut Domains,
) -> Result<bool, Conflict> {
    let (min, max, step) = (domains.min(variable), domains.max(variable), factor.abs());
    let span = step * (max - min);
    if span <= rise.min(fall) {
        return Ok(false);
    }
    let (up, down) = if factor > 0 { (rise, fall) } else { (fall, rise) };
    let steps = |slack: i64| if step == 1 { slack.min(span) } else { slack.min(span) / step };
    domains.restrict(variable, max - steps(down)..=min + steps(up)).map(|()| true)
}

/// The sum of the terms that have one value, and the other terms, unless there are more than two.
#[inline]
fn open_terms(sum: &Sum, domains: &Domains) -> Option<(i64, [Option<Term>; 2])> {
    let (mut fixed, mut open) = (sum.constant, [None; 2]);
    for &(factor, variable) in &sum.terms {
        match domains.value(variable) {
            Some(value) => fixed += factor * value,
            None if open[1].is_some() => return None,
            None => open = [Some((factor, variable)), open[0]],
        }
    }
    Some((fixed, open))
}

/// Keeps the values of `x` for which some `y` makes `a × x + b × y + constant` zero.
#[inline]
fn keep_supported(
    (a, x): Term,
    (b, y): Term,
    constant: i64,
    domains: &mut Domains,
) -> Result<(), Conflict> {
    if a.abs() != 1 || b.abs() != 1 {
        return domains.retain_supported(x, |domains, value| {
            let rest = -constant - a * value;
            rest % b == 0 && domains.contains(y, rest / b)
        });
    }
    // One domain is the other one shifted, or shifted and reflected.
    domains.retain_windows(x, |domains, from| {
        let partner = (-constant - a * from) * b;
        if a == b {
            domains.window(y, partner - 63).reverse_bits()
        } else {
            domains.window(y, partner)
        }
    })
}

/// Arc consistent once at most two variables are open, and until then on the bounds.
fn keep_zero(sum: &Sum, domains: &mut Domains) -> Result<(), Conflict> {
    loop {
        if let Some((fixed, [Some(one), Some(other)])) = open_terms(sum, domains) {
            keep_supported(one, other, fixed, domains)?;
            return keep_supported(other, one, fixed, domains);
        }
        let (low, high) = sum.bounds(domains);
        if low > 0 || high < 0 {
            return Err(Conflict);
        }
        let mut has_changed = false;
        for &term in &sum.terms {
            has_changed |= keep_near_ends(term, -low, high, domains)?;
        }
        if !has_changed {
            return Ok(());
        }
    }
}

fn keep_nonzero(sum: &Sum, domains: &mut Domains) -> Result<(), Conflict> {
    match open_terms(sum, domains) {
        Some((0, [None, _])) => Err(Conflict),
        Some((fixed, [Some((factor, variable)), None])) if fixed % factor == 0 => {
            domains.remove(variable, -fixed / factor)
        }
        _ => Ok(()),
    }
}
