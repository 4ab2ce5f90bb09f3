//! What only a constraint problem can be asked: to backtrack through its solutions, and to count them.

use super::draw;
use super::plan::{Each, Plan};
use crate::constraint::{Assignment, Backtracking, Counter, Solutions};
use crate::lab::{Number, Run, Status};
use crate::{Budget, ConstraintProblem, ShowChoices, Stats, StopReason};

type Found<C> = Assignment<<C as ConstraintProblem>::State, <C as ConstraintProblem>::Choice>;

pub(in crate::job) trait Choices {
    fn all(&self, plan: &Plan<'_>, each: Each<'_>) -> Run;
    /// The generic counter, unless the budget ran out while its work was divided.
    fn counter(&self, budget: &Budget) -> Result<Box<dyn Counter + Sync + '_>, StopReason>;
}

impl<C: ShowChoices<State: Sync> + Sync> Choices for C {
    fn all(&self, plan: &Plan<'_>, each: Each<'_>) -> Run {
        let mut solutions = Solutions::new(self).within(&plan.limits.budget);
        while let Some(found) = solutions.next() {
            // Only the end is kept, and only the end is shown.
            let last = found.choices.len();
            let picture = |_| self.picture(&found.state, &found.choices);
            let choice = |step: usize| self.show_choice(&found.choices[step - 1]);
            let drawing = plan.draws.then(|| draw::steps(last..=last, &picture, &choice));
            if each(Run { drawing, ..solved(self, &found, solutions.stats()) }).is_break() {
                break;
            }
        }
        unsolved(solutions.stop_reason(), None, solutions.stats())
    }

    fn counter(&self, budget: &Budget) -> Result<Box<dyn Counter + Sync + '_>, StopReason> {
        Ok(Box::new(Backtracking::within(self, budget)?))
    }
}

/// Backtracks to the first solution.
pub(in crate::job) fn backtrack(problem: &impl ShowChoices, plan: &Plan<'_>) -> Run {
    let mut solutions = Solutions::new(problem).within(&plan.limits.budget);
    let Some(found) = solutions.next() else {
        return unsolved(solutions.stop_reason(), problem.why_unsolvable(), solutions.stats());
    };
    let drawing = plan.draws.then(|| problem.picture(&found.state, &found.choices).to_string());
    Run { drawing, ..solved(problem, &found, solutions.stats()) }
}

fn solved<C: ShowChoices>(problem: &C, found: &Found<C>, stats: Stats) -> Run {
    Run::new(Status::Solved, None, stats).with_path(
        Number::Whole(problem.remaining(&problem.start()).into()),
        found.choices.iter().map(|choice| problem.show_choice(choice)).collect(),
        problem.show_state(&found.state, &found.choices),
    )
}

/// A search that was stopped, or else proved that there is no solution.
pub(in crate::job) fn unsolved(
    stop: Option<StopReason>,
    proof: Option<String>,
    stats: Stats,
) -> Run {
    let searched = || Some("no choices complete it: the search ran out of them".to_owned());
    match stop {
        Some(reason) => Run::stopped(reason, stats),
        None => Run::new(Status::Unsolvable, proof.or_else(searched), stats),
    }
}
