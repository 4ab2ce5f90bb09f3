//! Circuit: each variable is the place that follows its own, and together they make one round trip.

use std::sync::Arc;

use super::{Conflict, Constraint, Domains, Variable};

/// The variables must also be all different.
pub fn circuit(next: Vec<Variable>) -> Constraint {
    let scope = next.clone();
    let propagate = move |domains: &mut Domains| {
        next.iter().try_for_each(|&it| domains.restrict(it, 0..=next.len() as i64 - 1))?;
        forbid_short_circuits(&next, domains)?;
        let mut earlier = vec![Vec::new(); next.len()];
        for (from, &variable) in next.iter().enumerate() {
            domains.values(variable).for_each(|to| earlier[to as usize].push(from));
        }
        let later = |from: usize| domains.values(next[from]).map(|to| to as usize);
        if !(reaches_all(next.len(), later)
            && reaches_all(next.len(), |to| earlier[to].iter().copied()))
        {
            return Err(Conflict);
        }
        // A place that only one other can lead to must follow that one.
        (0..).zip(&earlier).try_for_each(|(to, earlier)| match earlier[..] {
            [only] => domains.restrict(next[only], to..=to),
            _ => Ok(()),
        })
    };
    Constraint::new(scope, Arc::new(propagate))
}

/// The end of a chain of decided steps cannot lead back to its beginning, unless it holds every place.
fn forbid_short_circuits(next: &[Variable], domains: &mut Domains) -> Result<(), Conflict> {
    let decided = Vec::from_iter(next.iter().map(|&it| domains.value(it).map(|to| to as usize)));
    let mut is_entered = vec![false; next.len()];
    if decided.iter().flatten().any(|&to| std::mem::replace(&mut is_entered[to], true)) {
        return Err(Conflict);
    }
    for first in (0..next.len()).filter(|&place| !is_entered[place]) {
        let chain = std::iter::successors(Some(first), |&place| decided[place]);
        if let Some((_, last)) =
            chain.enumerate().last().filter(|&(steps, _)| steps + 1 < next.len())
        {
            domains.remove(next[last], first as i64)?;
        }
    }
    Ok(())
}

/// Whether every place can be reached from the first.
fn reaches_all<I: Iterator<Item = usize>>(places: usize, neighbours: impl Fn(usize) -> I) -> bool {
    let (mut is_seen, mut waiting) =
        (Vec::from_iter((0..places).map(|it| it == 0)), Vec::from_iter(0..places.min(1)));
    while let Some(place) = waiting.pop() {
        waiting.extend(neighbours(place).filter(|&it| !std::mem::replace(&mut is_seen[it], true)));
    }
    !is_seen.contains(&false)
}
