//! What does not depend on the heuristic: the goal, and the blank's moves.

use statewalk::{InputError, Shape};

use super::{Board, Cells, Slide};

/// The shortest cycle that undoes no move has twelve.
pub(super) const SHAPE: Shape = Shape::new().equal_steps().undo_suffices().rare_duplicates();

#[derive(Clone, Debug)]
pub(super) struct Frame<C> {
    pub goal: Board,
    pub goal_cells: C,
    pub width: u8,
    /// Which moves keep a blank in each cell on the board. A byte cannot index out of it.
    can_move: [[bool; 4]; 256],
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
        let can_move = std::array::from_fn(|cell| {
            Slide::ALL.map(|slide| goal.neighbour(cell, slide).is_some())
        });
        Ok(Self {
            goal: goal.clone(),
            goal_cells: C::pack(goal.tiles()),
            width: goal.width() as u8,
            can_move,
        })
    }

    /// Calls `visit` with each wanted move and the cell to which it takes the blank.
    #[inline(always)]
    pub fn for_each_move(
        &self,
        blank: u8,
        is_wanted: impl Fn(&Slide) -> bool,
        mut visit: impl FnMut(Slide, u8),
    ) {
        // Written out, so that each call is compiled for its own direction.
        let can_move =
            |slide: Slide| self.can_move[usize::from(blank)][slide as usize] && is_wanted(&slide);
        if can_move(Slide::Up) {
            visit(Slide::Up, blank - self.width);
        }
        if can_move(Slide::Left) {
            visit(Slide::Left, blank - 1);
        }
        if can_move(Slide::Right) {
            visit(Slide::Right, blank + 1);
        }
        if can_move(Slide::Down) {
            visit(Slide::Down, blank + self.width);
        }
    }

    pub fn board(&self, cells: &C) -> Board {
        self.goal
            .with_tiles((0..self.goal.tiles().len()).map(|cell| cells.tile(cell as u8)).collect())
    }
}
