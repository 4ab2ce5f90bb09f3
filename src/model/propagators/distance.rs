//! The absolute difference of two variables.

use std::sync::Arc;

use super::{Conflict, Constraint, Domains, Variable};

/// Single values are examined only if that takes no more windows than this.
const MOST_WINDOWS: usize = 1 << 14;

/// `|x − y + offset| = distance`
pub struct Distance {
    pub x: Variable,
    pub y: Variable,
    pub offset: i64,
    pub distance: Variable,
}

impl Distance {
    pub fn constraint(self) -> Constraint {
        let scope = vec![self.x, self.y, self.distance];
        let propagate = move |domains: &mut Domains| {
            self.narrow_bounds(domains).and_then(|()| self.narrow_values(domains))
        };
        Constraint::new(scope, Arc::new(propagate))
    }

    fn narrow_bounds(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let &Self { x, y, offset, distance } = self;
        let low = domains.min(x) - domains.max(y) + offset;
        let high = domains.max(x) - domains.min(y) + offset;
        domains.restrict(distance, low.max(-high)..=high.max(-low))?;
        let reach = domains.max(distance);
        for (one, other, shift) in [(x, y, -offset), (y, x, offset)] {
            let (min, max) = (domains.min(other) + shift, domains.max(other) + shift);
            domains.restrict(one, min - reach..=max + reach)?;
        }
        Ok(())
    }

    fn narrow_values(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let &Self { x, y, offset, distance } = self;
        let windows = domains.window_starts(x).count() + domains.window_starts(y).count();
        if windows * domains.size(distance) > MOST_WINDOWS {
            return Ok(());
        }
        let partners = |domains: &Domains, other, from: i64, apart: i64| {
            domains.window(other, from - apart) | domains.window(other, from + apart)
        };
        for (one, other, shift) in [(x, y, offset), (y, x, -offset)] {
            domains.retain_windows(one, |domains, from| {
                let at = |apart| partners(domains, other, from + shift, apart);
                domains.values(distance).fold(0, |supported, apart| supported | at(apart))
            })?;
        }
        domains.retain_supported(distance, |domains, apart| {
            let meets =
                |from| domains.window(x, from) & partners(domains, y, from + offset, apart) != 0;
            domains.window_starts(x).any(meets)
        })
    }
}
