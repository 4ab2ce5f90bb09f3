//! Grounding: from actions with parameters to numbered facts and operators.

mod atoms;
mod join;
mod limits;
mod mutexes;
mod propositional;
mod reachability;

use statewalk::StopReason;

use super::task::Task;
pub(super) use limits::Limits;
use mutexes::Mutexes;
pub(super) use propositional::{Fact, Operator, Propositional};
pub(super) use reachability::Reachable;

pub(super) struct Grounded {
    pub reachable: Reachable,
    pub task: Propositional,
    /// Each fact is in one group, and at most one fact of a group ever holds.
    pub groups: Vec<Vec<Fact>>,
    /// Two goals that never hold together, or twice one that never holds.
    pub conflict: Option<[Fact; 2]>,
}

/// Only `prunes`, which leaves out what cannot matter to the goal, changes the states and the paths.
pub(super) fn ground(
    task: &Task,
    prunes: bool,
    limits: &mut Limits<'_>,
) -> Result<Grounded, StopReason> {
    let mut reachable = Reachable::new(task, limits)?;
    let mut task = Propositional::new(task, &mut reachable, limits)?;
    // Operators that a mutex rules out can leave further facts static or irrelevant.
    loop {
        limits.check()?;
        task.drop_static_facts();
        let can_hold = task.achievable();
        let impossible = task.goal.iter().copied().find(|&fact| !can_hold[fact as usize]);
        if prunes {
            limits.check()?;
            task.drop_irrelevant();
        }
        let Some(mutexes) = Mutexes::find(&task, limits)? else {
            let groups = (0..task.facts.len() as Fact).map(|fact| vec![fact]).collect();
            let conflict = impossible.map(|fact| [fact; 2]);
            return Ok(Grounded { reachable, task, groups, conflict });
        };
        let operators = task.operators.len();
        task.operators.retain(|operator| mutexes.conflict(&operator.precondition).is_none());
        if task.operators.len() == operators {
            let (groups, conflict) = (mutexes.groups(), mutexes.conflict(&task.goal));
            return Ok(Grounded { reachable, task, groups, conflict });
        }
    }
}
