//! Grounding: from actions with parameters to numbered facts and operators.

mod atoms;
mod conditions;
mod dead_ends;
mod index;
mod join;
mod limits;
mod mutexes;
mod propositional;
mod pruning;
mod reachability;
mod translation;

use hashbrown::HashMap;
use statewalk::StopReason;

use super::task::Task;
pub(super) use limits::Limits;
pub(super) use mutexes::Mutexes;
pub(super) use propositional::{
    Effect, Fact, Facts, Operator, Part, Propositional, Rule, sorted_set,
};
pub(super) use reachability::Reachable;

pub(super) struct Grounded {
    pub whole: Whole,
    pub task: Propositional,
    /// `None` if the task is too large.
    pub mutexes: Option<Mutexes>,
    pub conflict: Option<Conflict>,
}

/// Why there is no plan.
pub(super) enum Conflict {
    /// Two goals that never hold together, or twice one that never holds. Each is an atom and its truth.
    Goals([(u32, bool); 2]),
    DeadEnds,
}

/// What it takes to follow every atom along a path. Its facts have their first numbers.
#[derive(Debug)]
pub(super) struct Whole {
    pub reachable: Reachable,
    /// The conditional effects of the actions that have any.
    pub effects: HashMap<u32, Vec<Effect>>,
    pub rules: Vec<Rule>,
}

/// Only `prunes`, which leaves out what cannot matter to the goal, changes the states and the paths.
pub(super) fn ground(
    task: &Task,
    prunes: bool,
    limits: &mut Limits<'_>,
) -> Result<Grounded, StopReason> {
    let (mut reachable, index) = Reachable::new(task, limits)?;
    let mut task = translation::translate(task, &mut reachable, &{ index }, limits)?;
    let conditional = task.operators.iter().filter(|operator| !operator.effects.is_empty());
    let effects: HashMap<_, _> = conditional.map(|it| (it.action, it.effects.clone())).collect();
    let rules = if effects.is_empty() { Vec::new() } else { task.rules.clone() };
    let whole = Whole { reachable, effects, rules };
    let mut has_dropped_dead_ends = false;
    // Operators that a mutex rules out can leave further facts static or irrelevant.
    let (mutexes, goals) = loop {
        limits.check()?;
        let impossible = task.drop_static_facts().map(|goal| [goal; 2]);
        if prunes {
            limits.check()?;
            task.drop_irrelevant();
        }
        let Some(mutexes) = Mutexes::find(&task, limits)? else {
            break (None, impossible);
        };
        let can_hold = |precondition: &[Fact], condition: &[Fact]| match condition {
            [] => mutexes.conflict(precondition).is_none(),
            _ => mutexes.conflict(&[precondition, condition].concat()).is_none(),
        };
        if !task.keep_parts(can_hold) {
            continue;
        }
        let goals = mutexes.conflict(&task.goal).map(|pair| pair.map(|it| task.facts[it as usize]));
        let looks_back = prunes && goals.is_none() && !has_dropped_dead_ends;
        if !(looks_back && dead_ends::drop_operators(&mut task, &mutexes, limits)?) {
            break (Some(mutexes), goals);
        }
        has_dropped_dead_ends = true;
    };
    // Those goals might hold by way of an operator that was dropped.
    let conflict = goals
        .map(|it| if has_dropped_dead_ends { Conflict::DeadEnds } else { Conflict::Goals(it) });
    Ok(Grounded { whole, task, mutexes, conflict })
}
