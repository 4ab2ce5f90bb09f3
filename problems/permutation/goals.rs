//! The goals of a scramble: the solved puzzle, in each grip that counts.

use statewalk::{CancelToken, InputError};

use super::Definition;
use super::layout::Layout;
use super::position::Position;
use super::scrambles::Scramble;
use super::solvability::{self, Solvable};

pub(super) struct Task {
    pub start: Position,
    pub goals: Vec<Position>,
    pub solvable: Solvable,
}

impl Task {
    pub fn new(
        definition: &Definition,
        scramble: &Scramble,
        memory: usize,
        cancel: &CancelToken,
    ) -> Result<Self, InputError> {
        let Definition { sets, solved, grips, .. } = definition;
        let start = scramble.position.clone();
        let turned = |grip| solved.after(grip, sets);
        let goals: Vec<Position> = [&scramble.grip].into_iter().chain(grips).map(turned).collect();
        let layout = Layout::new(definition, &start);
        for goal in goals.iter().filter(|goal| layout.bytes(goal).is_ok()) {
            let solvable = match scramble.is_made_of_steps {
                true => Solvable::Yes,
                false => solvability::decide(definition, &start, goal, memory, cancel)
                    .ok_or_else(|| InputError::new("the test of solvability was stopped"))?,
            };
            if solvable == Solvable::No {
                continue;
            }
            // Pieces are named by their homes in this grip, so that all grips share their tables.
            // That fails where the goal is not symmetric, such as one that ignores a layer.
            let renamed = |position: &Position| position.renamed(goal, solved, sets);
            if goal != solved && renamed(goal) == *solved {
                let goals = goals.iter().map(renamed).collect();
                return Ok(Self { start: renamed(&start), goals, solvable });
            }
            return Ok(Self { start, goals, solvable });
        }
        Ok(Self { start, goals, solvable: Solvable::No })
    }
}
