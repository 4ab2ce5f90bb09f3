//! What follows from counting the values that the members of an all-different constraint share.

use std::sync::Arc;

use hashbrown::HashSet;
use smallvec::{SmallVec, smallvec};

use super::{Conflict, Constraint, Domains, Variable};
use crate::model::domains::ones;

/// With many more values than this for each member, counting seldom finds anything.
const MOST_VALUES_EACH: usize = 4;

/// If `k` members have only `k` values between them, a *Hall set*, no other member can have those.
/// It looks for such sets among the smallest domains only, which is far cheaper than a matching.
/// `None` where even that would not pay.
pub fn hall_sets(members: &[(Variable, i64)], declared: &Domains) -> Option<Constraint> {
    let mut values = HashSet::<i64>::new();
    for &(variable, offset) in members {
        values.extend(declared.values(variable).map(|value| value + offset));
        if values.len() > MOST_VALUES_EACH * members.len() {
            return None;
        }
    }
    let mut windows = Vec::from_iter(values);
    windows.sort_unstable();
    windows.dedup_by(|value, from| *value < *from + 64);
    let (scope, own) = (members.iter().map(|it| it.0).collect(), members.to_vec());
    let constraint = Constraint::new(scope, Arc::new(move |it| propagate(&own, &windows, it)));
    (members.len() > 2).then_some(Constraint { is_implied: true, ..constraint })
}

/// `windows` are where those that cover the values begin.
fn propagate(
    members: &[(Variable, i64)],
    windows: &[i64],
    domains: &mut Domains,
) -> Result<(), Conflict> {
    let mut open = SmallVec::<[(u32, u32); 64]>::new();
    for (place, &(variable, _)) in (0..).zip(members) {
        if domains.value(variable).is_none() {
            open.push((domains.size(variable) as u32, place));
        }
    }
    open.sort_unstable();
    // For each window, the values of the members so far, and those of them that only one has.
    let mut shared: SmallVec<[(u64, u64); 4]> = smallvec![(0, 0); windows.len()];
    let mut values = 0;
    for (earlier, &(_, place)) in open.iter().enumerate() {
        let (variable, offset) = members[place as usize];
        if values == earlier && earlier > 0 {
            let mut has_changed = false;
            for &(_, place) in &open[earlier..] {
                let (variable, offset) = members[place as usize];
                for (&from, &(taken, _)) in windows.iter().zip(&shared) {
                    for value in
                        ones(domains.window(variable, from - offset) & taken, from - offset)
                    {
                        domains.remove(variable, value)?;
                        has_changed = true;
                    }
                }
            }
            if has_changed {
                return Ok(());
            }
        }
        for (&from, (all, lone)) in windows.iter().zip(shared.iter_mut()) {
            let own = domains.window(variable, from - offset);
            values += (own & !*all).count_ones() as usize;
            (*all, *lone) = (*all | own, (*lone & !own) | (own & !*all));
        }
        if values <= earlier {
            return Err(Conflict);
        }
    }
    if values > open.len() {
        return Ok(());
    }
    // No value is to spare, so one that only a single member has is that member's.
    for (&from, &(_, lone)) in windows.iter().zip(&shared).filter(|(_, it)| it.1 != 0) {
        for &(_, place) in &open {
            let (variable, offset) = members[place as usize];
            for value in ones(domains.window(variable, from - offset) & lone, from - offset) {
                domains.restrict(variable, value..=value)?;
            }
        }
    }
    Ok(())
}
