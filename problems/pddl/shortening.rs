//! Action elimination (Nakhost and Müller 2010): leave out an action, and each later one that then no longer
//! applies. If the goal is still reached, none of them was needed.

use statewalk::{Problem, Solution};

use super::operators::Action;
use super::rules::Strips;
use super::state::State;

/// The work is quadratic, so in a plan of many thousands of steps only the first are tried.
const MOST_TESTS: usize = 1 << 26;

impl Strips {
    /// A plan without the actions that it can do without. It is never dearer.
    pub fn without_needless_actions(
        &self,
        plan: &Solution<State, Action, u32>,
    ) -> Solution<State, Action, u32> {
        let (mut plan, mut first, mut tests) = (plan.clone(), 0, 0);
        while first < plan.actions.len() && tests < MOST_TESTS {
            tests += plan.actions.len() - first;
            let mut rest = Vec::new();
            let mut state = plan.states[first].clone();
            for &action in &plan.actions[first + 1..] {
                if let Some(next) = self.after(&state, action) {
                    rest.push(action);
                    state = next;
                }
            }
            if !self.is_goal(&state) {
                first += 1;
                continue;
            }
            plan.states.truncate(first + 1);
            for &action in &rest {
                plan.states.extend(self.after(plan.end(), action));
            }
            plan.actions.splice(first.., rest);
        }
        plan.cost =
            plan.actions.iter().map(|action| self.tables.costs[action.operator() as usize]).sum();
        plan
    }

    fn after(&self, state: &State, action: Action) -> Option<State> {
        let (tables, operator) = (&self.tables, action.operator());
        let precondition = &tables.task.operators[operator as usize].precondition;
        tables.derivation.with(state, |words| {
            let applies = precondition.iter().all(|&fact| tables.layout.bits(fact).holds(words));
            applies.then(|| tables.operators.apply(operator, state, words))
        })
    }
}
