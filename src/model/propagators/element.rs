//! Element: a variable equals the item of a list that another variable picks.

use std::sync::Arc;

use super::{Constraint, Domains, Variable};

/// `items[index] = value`. Each item is a variable and an offset.
pub fn element(index: Variable, items: Vec<(Variable, i64)>, value: Variable) -> Constraint {
    let scope = items.iter().map(|item| item.0).chain([index, value]).collect();
    let propagate = move |domains: &mut Domains| {
        domains.restrict(index, 0..=items.len() as i64 - 1)?;
        let least = domains.min(value);
        let mut is_supported = vec![false; (domains.max(value) - least + 1) as usize];
        domains.retain_supported(index, |domains, place| {
            let ((item, offset), mut is_possible) = (items[place as usize], false);
            for shared in
                domains.values(item).map(|it| it + offset).filter(|&it| domains.contains(value, it))
            {
                (is_supported[(shared - least) as usize], is_possible) = (true, true);
            }
            is_possible
        })?;
        domains.retain(value, |it| is_supported[(it - least) as usize])?;
        let Some(place) = domains.value(index) else { return Ok(()) };
        let (item, offset) = items[place as usize];
        domains.retain_supported(item, |domains, it| domains.contains(value, it + offset))
    };
    Constraint::new(scope, Arc::new(propagate))
}
