//! A puzzle told in places alone, so that all the work on tables is compiled once.

use super::pieces::{Pieces, locate};
use crate::cost::Arithmetic;
use crate::space::unless_failed;
use crate::{Cost, SearchError};

/// Takes a move: the places after it, its cost and its payer.
pub(super) type Emit<'a> = &'a mut dyn FnMut(&[u16], f64, Option<usize>);

pub(super) trait Rules: Sync {
    /// The moves of the state with only these pieces. `places` has room for every piece and a spare.
    fn moves(&self, placed: &[(usize, usize)], places: &mut [u16], emit: Emit<'_>);
    fn is_goal(&self, placed: &[(usize, usize)]) -> bool;
    fn unless_failed(&self) -> Result<(), SearchError>;
}

impl<P: Pieces + Sync> Rules for P {
    fn moves(&self, placed: &[(usize, usize)], places: &mut [u16], emit: Emit<'_>) {
        let state = self.arrange(placed);
        self.successors(&state, |action, next, cost| {
            locate(self, &next, places);
            emit(places, at_most(cost), self.payer(&state, &action));
        });
    }

    fn is_goal(&self, placed: &[(usize, usize)]) -> bool {
        crate::Problem::is_goal(self, &self.arrange(placed))
    }

    fn unless_failed(&self) -> Result<(), SearchError> {
        unless_failed(self)
    }
}

/// A float that is not above a cost. The nearest one to a huge integer may be.
#[inline]
pub(super) fn at_most<C: Cost>(cost: C) -> f64 {
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let nearest = cost.to_f64();
    if <C as Arithmetic>::WHOLE && nearest > EXACT { nearest.next_down() } else { nearest }
}
