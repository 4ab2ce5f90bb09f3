//! The PDDL plug-in.

mod command;
mod competition;
mod expression;
mod files;
mod formulas;
mod heuristics;
mod interpreter;
mod language;
mod manual;
mod messages;
mod quick;
mod random_tasks;

use statewalk::problems::pddl::{Strips, Task};
use statewalk::{AStar, CancelToken, Show, Strategy};

use interpreter::Interpreter;

const HOUSE: &str = include_str!("../../../examples/pddl/house/domain.pddl");
const GARDEN: &str = include_str!("../../../examples/pddl/house/garden.pddl");
const CELLAR: &str = include_str!("../../../examples/pddl/house/cellar.pddl");
const COURIER: &str = include_str!("../../../examples/pddl/courier/domain.pddl");
const MORNING: &str = include_str!("../../../examples/pddl/courier/morning.pddl");
const STAGE: &str = include_str!("../../../examples/pddl/stage/domain.pddl");
const SOLO: &str = include_str!("../../../examples/pddl/stage/solo.pddl");
const EXAMPLES: [(&str, &str); 4] =
    [(HOUSE, GARDEN), (HOUSE, CELLAR), (COURIER, MORNING), (STAGE, SOLO)];

/// The task as `solve` searches it.
#[track_caller]
fn ground(domain: &str, problem: &str) -> Strips {
    Strips::pruned(&Task::new(domain, problem).unwrap(), &CancelToken::new(), usize::MAX).unwrap()
}

/// The cost of the plan that A* finds, once the interpreter has replayed it.
#[track_caller]
fn optimal_cost(domain: &str, problem: &str) -> Option<f64> {
    let task = ground(domain, problem);
    let report = AStar::new().solve(&task).unwrap();
    assert!(report.optimal || report.is_unsolvable());
    let solution = report.solution()?;
    let plan = solution.actions.iter().map(|action| task.show_action(action));
    let cost = Interpreter::new(domain, problem).replay(plan);
    assert!((cost - f64::from(solution.cost) / task.cost_unit()).abs() < 1e-9);
    Some(cost)
}

/// Replaces a piece that is known to be there.
#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}`");
    text.replacen(old, new, 1)
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(" ")
}
