//! A dominance against true distances.

use hashbrown::HashMap;

use super::checker::Checker;
use super::finding::Fault;
use super::states::Location;
use crate::search::{Limiter, NodeId};
use crate::{Cost, StopReason};

/// Every pair with one key is tried, and more than this would take minutes.
const MOST_PAIRS: usize = 1 << 31;

/// The first of `others` that a state with its key `is_false` about, after the first such state.
pub(crate) fn false_dominance(
    keys: &[u64],
    others: &mut dyn Iterator<Item = usize>,
    is_false: &dyn Fn(usize, usize) -> bool,
    clock: &mut Limiter,
) -> Result<Option<(usize, usize)>, StopReason> {
    let (mut with_key, mut pairs) = (HashMap::<u64, Vec<usize>>::new(), 0);
    keys.iter().enumerate().for_each(|(state, &key)| with_key.entry(key).or_default().push(state));
    for other in others {
        let rivals = &with_key[&keys[other]];
        if let Some(&state) = rivals.iter().find(|&&state| is_false(state, other)) {
            return Ok(Some((state, other)));
        }
        pairs += rivals.len();
        if pairs > MOST_PAIRS {
            return Err(StopReason::Expansions);
        }
        clock.tick()?;
    }
    Ok(None)
}

impl<C: Cost> Checker<'_, C> {
    /// The distances must be exact. The example is the dominated state that is nearest a goal.
    pub fn test_dominance(
        &mut self,
        distances: &[Option<C>],
        clock: &mut Limiter,
    ) -> Result<(), StopReason> {
        let node = |index: usize| NodeId(index as u32);
        let keys = (0..distances.len()).map(|index| self.states.key(node(index)));
        let Some(keys) = keys.collect::<Option<Vec<u64>>>() else { return Ok(()) };
        let mut solvable = Vec::from_iter(
            distances.iter().zip(0..).filter_map(|(it, index)| Some(((*it)?.rank(), index))),
        );
        solvable.sort_unstable();
        let is_false = |state: usize, other: usize| {
            let is_further = distances[state]
                .zip(distances[other])
                .is_none_or(|(own, its)| its.is_cheaper_than(own));
            is_further && self.states.dominates(node(state), node(other))
        };
        if let Some((state, other)) =
            false_dominance(&keys, &mut solvable.iter().map(|it| it.1), &is_false, clock)?
        {
            let [own, its] = [state, other]
                .map(|it| distances[it].map(|cost| format!("a goal at cost {}", self.show(cost))));
            let (own, its) = (own.unwrap_or_else(|| "no goal".to_owned()), its.unwrap_or_default());
            let detail = format!(
                "it is said to dominate the other state, but it reaches {own}, and the other {its}"
            );
            self.find(
                Fault::FalseDominance,
                node(state),
                Some(Location::Node(node(other))),
                detail,
            );
        }
        Ok(())
    }
}
