//! hadd (Bonet and Geffner 2001, "Planning as heuristic search"): a set of facts costs the sum of
//! its members' costs.
//!
//! It is hmax with a sum for the maximum, as if facts had to be achieved independently. So ten
//! parcels count ten times, which guides a search well. But a drive that serves all ten is also
//! counted ten times, so it overestimates.

use super::exploration::{Exploration, Pricing};
use super::relaxation::Relaxation;

pub fn estimate(task: &Relaxation, exploration: &mut Exploration) -> Option<u32> {
    exploration.run(task, false, Pricing::Sum)
}
