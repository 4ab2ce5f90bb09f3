//! Operators that are on no plan, by h² backwards (Alcázar and Torralba 2015).
//!
//! Run the operators in reverse from every goal state, and note which pairs of facts appear. A state with any
//! other pair is a dead end, so an operator that always leaves such a pair can be dropped. Painting oneself
//! into a corner is the usual case. A heuristic that ignores deletes cannot see it.

use statewalk::StopReason;

use super::propositional::{Fact, Facts, Operator, Propositional, sorted_set};
use super::{Limits, Mutexes};

/// A larger task does without.
const MOST_OPERATORS: usize = 1 << 16;

/// Returns whether there were any. It leaves alone a task with rules or conditional effects.
pub fn drop_operators(
    task: &mut Propositional,
    mutexes: &Mutexes,
    limits: &mut Limits<'_>,
) -> Result<bool, StopReason> {
    let operators = task.operators.len();
    if operators > MOST_OPERATORS || task.parts().count() > operators {
        return Ok(false);
    }
    let reversed = Vec::from_iter(task.operators.iter().map(|it| reversed(it, mutexes)));
    let Some(alive) = mutexes.before_goal(&task.goal, &reversed, limits)? else { return Ok(false) };
    let mut is_alive = reversed.iter().map(|it| alive.conflict(&it.precondition).is_none());
    task.operators.retain(|_| is_alive.next() == Some(true));
    Ok(task.operators.len() < operators)
}

/// It needs what is sure to hold after `operator`, and adds whatever may have held before.
fn reversed(operator: &Operator, mutexes: &Mutexes) -> Operator {
    let Operator { precondition, adds, deletes, .. } = operator;
    let kept = precondition.iter().filter(|fact| !deletes.contains(fact));
    let may_have_held = |&fact: &Fact| precondition.iter().all(|&it| mutexes.allow(it, fact));
    Operator {
        precondition: sorted_set(kept.chain(adds).copied()),
        adds: sorted_set(adds.iter().chain(deletes).copied().filter(may_have_held)),
        deletes: adds.iter().copied().filter(|fact| !may_have_held(fact)).collect::<Facts>(),
        effects: Vec::new(),
        ..*operator
    }
}
