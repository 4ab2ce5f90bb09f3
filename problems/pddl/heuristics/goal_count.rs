//! The number of goals that do not hold yet, as in STRIPS (Fikes and Nilsson 1971).
//!
//! It takes almost no time and knows almost nothing: it ignores every action. It overestimates when
//! one action achieves several goals, or costs less than 1.

use super::super::ground::Fact;
use super::relaxation::Relaxation;

pub fn estimate(task: &Relaxation, facts: impl Iterator<Item = Fact>) -> u32 {
    let achieved = facts.filter(|fact| task.goals.binary_search(fact).is_ok()).count();
    (task.goals.len() - achieved) as u32
}
