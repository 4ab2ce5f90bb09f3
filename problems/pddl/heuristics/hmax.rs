//! hmax (Bonet and Geffner 2001, "Planning as heuristic search"): a set of facts costs as much as
//! its dearest member.
//!
//! A fact that holds is free. Any other costs the least, over the operators that add it, of the
//! operator's cost plus that of its precondition. Every plan must at least achieve the dearest
//! goal, so hmax never overestimates. But it is weak: ten parcels cost no more than one.

use super::exploration::{Exploration, Pricing};
use super::relaxation::Relaxation;

pub fn estimate(task: &Relaxation, exploration: &mut Exploration) -> Option<u32> {
    exploration.run(task, false, Pricing::Dearest)
}
