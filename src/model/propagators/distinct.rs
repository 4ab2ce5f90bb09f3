//! All-different for many members: the values that are taken leave the others a word at a time.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::{Change, Conflict, Constraint, Domains, Variable};
use crate::model::bits::word_at;

/// In a smaller group it is quicker to remove each value as soon as it is taken.
const FEWEST_MEMBERS: usize = 24;
const MOST_WINDOWS: usize = 4;

/// Removes the values of the fixed members from the open ones. `None` where that would not pay.
pub fn distinct(members: &[(Variable, i64)], declared: &Domains) -> Option<Constraint> {
    let least = members.iter().map(|&(it, offset)| declared.min(it) + offset).min()?;
    let greatest = members.iter().map(|&(it, offset)| declared.max(it) + offset).max()?;
    let windows = usize::try_from((greatest - least) / 64 + 1).ok()?;
    if members.len() < FEWEST_MEMBERS || windows > MOST_WINDOWS {
        return None;
    }
    let (scope, members) = (members.iter().map(|it| it.0).collect(), members.to_vec());
    let propagate = Arc::new(move |domains: &mut Domains| {
        // One word more than is needed, so that a window can always read two.
        let mut taken: SmallVec<[u64; MOST_WINDOWS + 1]> = smallvec![0; windows + 1];
        let mut open = SmallVec::<[(Variable, i64); 64]>::new();
        for &(variable, offset) in &members {
            let Some(value) = domains.value(variable) else {
                open.push((variable, offset));
                continue;
            };
            let bit = (value + offset - least) as usize;
            if taken[bit / 64] >> (bit % 64) & 1 == 1 {
                return Err(Conflict);
            }
            taken[bit / 64] |= 1 << (bit % 64);
        }
        open.into_iter().try_for_each(|(variable, offset)| {
            domains.retain_windows(variable, |_, from| !word_at(&taken, from + offset - least))
        })
    });
    let constraint = Constraint::new(scope, propagate);
    Some(Constraint { wakes_on: Change::Fixed, is_implied: true, ..constraint })
}
