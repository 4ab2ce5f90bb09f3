//! What does not depend on the heuristic: the goal, and the blank's moves.

use statewalk::{InputError, Shape};

use super::{Board, Cells, Slide};

/// The shortest cycle that undoes no move has twelve.
pub(super) const SHAPE: Shape = Shape::new().equal_steps().undo_suffices().rare_duplicates();

#[derive(Clone, Debug)]
pub(super) struct Frame<C> {
    pub goal: Board,
    pub goal_cells: C,
    /// Where each move takes a blank in each cell: to the same cell, if off the board.
    neighbours: [[u8; 4]; 256],
}

impl<C: Cells> Frame<C> {
    pub fn new(start: &Board, goal: &Board) -> Result<Self, InputError> {
        start.check_same_size(goal)?;
        if goal.tiles().len() > C::MOST {
            return Err(InputError::new(format!(
                "the board has {} cells, and this storage holds {}",
                goal.tiles().len(),
                C::MOST
            )));
        }
        let neighbours = std::array::from_fn(|cell| {
            Slide::ALL.map(|slide| goal.neighbour(cell, slide).unwrap_or(cell) as u8)
        });
        Ok(Self { goal: goal.clone(), goal_cells: C::pack(goal.tiles()), neighbours })
    }

    /// Calls `visit` with each move and the cell to which it takes the blank.
    #[inline(always)]
    pub fn for_each_move(&self, blank: u8, mut visit: impl FnMut(Slide, u8)) {
        // Written out, so that each call is compiled for its own direction.
        let [up, left, right, down] = self.neighbours[usize::from(blank)];
        if up != blank {
            visit(Slide::Up, up);
        }
        if left != blank {
            visit(Slide::Left, left);
        }
        if right != blank {
            visit(Slide::Right, right);
        }
        if down != blank {
            visit(Slide::Down, down);
        }
    }

    pub fn board(&self, cells: &C) -> Board {
        self.goal
            .with_tiles((0..self.goal.tiles().len()).map(|cell| cells.tile(cell as u8)).collect())
    }
}
