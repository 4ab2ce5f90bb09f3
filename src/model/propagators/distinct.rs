//! All-different for many members: the values that are taken leave the others a word at a time.

use smallvec::{SmallVec, smallvec};

use super::{Change, Conflict, Constraint, Domains, Propagator, Variable};
use crate::model::bits::word_at;

/// In a smaller group it is quicker to remove each value as soon as it is taken.
const FEWEST_MEMBERS: usize = 24;
const MOST_WINDOWS: usize = 4;

/// Removes the values of the fixed members from the open ones.
pub struct Distinct {
    members: Vec<(Variable, i64)>,
    /// The least value of any member, and how many windows from there cover them all.
    least: i64,
    windows: usize,
}

impl Distinct {
    /// `None` where it would not pay.
    pub fn of(members: &[(Variable, i64)], declared: &Domains) -> Option<Self> {
        let least = members.iter().map(|&(it, offset)| declared.min(it) + offset).min()?;
        let greatest = members.iter().map(|&(it, offset)| declared.max(it) + offset).max()?;
        let windows = usize::try_from((greatest - least) / 64 + 1).ok()?;
        (members.len() >= FEWEST_MEMBERS && windows <= MOST_WINDOWS).then(|| Self {
            members: members.to_vec(),
            least,
            windows,
        })
    }
}

impl Propagator for Distinct {
    fn variables(&self) -> Vec<Variable> {
        self.members.iter().map(|&(variable, _)| variable).collect()
    }

    fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict> {
        // One word more than is needed, so that a window can always read two.
        let mut taken: SmallVec<[u64; MOST_WINDOWS + 1]> = smallvec![0; self.windows + 1];
        let mut open = SmallVec::<[(Variable, i64); 64]>::new();
        for &(variable, offset) in &self.members {
            let Some(value) = domains.value(variable) else {
                open.push((variable, offset));
                continue;
            };
            let bit = (value + offset - self.least) as usize;
            if taken[bit / 64] >> (bit % 64) & 1 == 1 {
                return Err(Conflict);
            }
            taken[bit / 64] |= 1 << (bit % 64);
        }
        open.into_iter().try_for_each(|(variable, offset)| {
            domains.retain_windows(variable, |_, from| !word_at(&taken, from + offset - self.least))
        })
    }
}

impl Constraint for Distinct {
    fn wakes_on(&self) -> Change {
        Change::Fixed
    }

    fn is_implied(&self) -> bool {
        true
    }
}
