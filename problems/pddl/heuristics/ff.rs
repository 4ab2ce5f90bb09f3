//! FF (Hoffmann and Nebel 2001, "The FF planning system"): the cost of one plan that ignores deletes.
//!
//! hadd finds the cheapest achiever of each fact. Working back from the goal, take each needed
//! fact's achiever and then need its precondition (Keyder and Geffner 2008). An operator that
//! serves several goals is paid for once, so FF is at most hadd. This relaxed plan need not be the
//! cheapest, so FF can overestimate. Those of its actions that apply at once are called *helpful*.

use super::super::ground::Fact;
use super::exploration::Exploration;
use super::hadd;
use super::relaxation::{NONE, Progress, Relaxation};

#[derive(Default)]
pub struct RelaxedPlan {
    needed: Vec<Fact>,
    is_chosen: Vec<bool>,
    /// Each real operator, with its cost.
    actions: Vec<(u32, u32)>,
    pub helpful: Vec<u32>,
}

/// `operators` are those with which the exploration began.
pub fn estimate(
    task: &Relaxation,
    operators: &[Progress],
    exploration: &mut Exploration,
    RelaxedPlan { needed, is_chosen, actions, helpful }: &mut RelaxedPlan,
) -> Option<u32> {
    helpful.clear();
    hadd::estimate(task, exploration)?;
    is_chosen.clear();
    is_chosen.resize(operators.len(), false);
    needed.push(task.goal);
    while let Some(fact) = needed.pop() {
        let operator = exploration.achievers[fact as usize];
        if operator != NONE && !std::mem::replace(&mut is_chosen[operator as usize], true) {
            let (precondition, owner) =
                (&task.preconditions[operator], task.owners[operator as usize]);
            needed.extend(precondition);
            actions.push((owner, operators[operator as usize].cost));
            if owner != NONE
                && precondition.iter().all(|&it| exploration.achievers[it as usize] == NONE)
            {
                helpful.push(owner);
            }
        }
    }
    if task.has_siblings {
        actions.sort_unstable();
        actions.dedup();
    }
    Some(actions.drain(..).map(|(_, cost)| cost).fold(0, u32::saturating_add))
}
