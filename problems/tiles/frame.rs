//! The goal, and the blank's moves.

use statewalk::{InputError, Shape};

use super::cells::{Storage, Way};
use super::{Board, Cells, Slide};

/// The shortest cycle that undoes no move has twelve.
pub(super) const SHAPE: Shape =
    Shape::new().equal_steps().undirected().undo_suffices().rare_duplicates().reentrant();

/// A move's way, and what a heuristic notes for it.
type Move<C, N> = (Way<<C as Storage>::Ends>, N);

#[derive(Clone, Debug)]
pub(super) struct Frame<C: Cells, N = ()> {
    pub goal: Board,
    pub goal_cells: C,
    /// For the blank in each cell, the way of each move that keeps it on the board.
    ways: Vec<[Option<Move<C, N>>; 4]>,
}

impl<C: Cells, N> Frame<C, N> {
    /// `note` is given the cell that a tile leaves, and the blank's.
    pub fn new(
        start: &Board,
        goal: &Board,
        note: impl Fn(usize, usize) -> N,
    ) -> Result<Self, InputError> {
        start.check_same_size(goal)?;
        let (cells, most) = (goal.tiles().len(), C::MOST);
        if cells > most {
            return Err(InputError::new(format!(
                "the board has {cells} cells, and this storage holds {most}"
            )));
        }
        let way = |blank: usize, slide: Slide| {
            let from = goal.neighbour(blank, slide)?;
            Some((C::way(from as u8, blank as u8), note(from, blank)))
        };
        let ways = (0..cells).map(|blank| Slide::ALL.map(|slide| way(blank, slide))).collect();
        Ok(Self { goal: goal.clone(), goal_cells: C::pack(goal.tiles()), ways })
    }

    /// Calls `visit` with each wanted move and its way.
    #[inline(always)]
    pub fn for_each_move(
        &self,
        blank: u8,
        is_wanted: impl Fn(&Slide) -> bool,
        mut visit: impl FnMut(Slide, &Move<C, N>),
    ) {
        // Written out, so that each call is compiled for its own direction.
        let ways = &self.ways[usize::from(blank)];
        macro_rules! visit {
            ($($slide:ident)*) => {$(
                if let Some(way) = &ways[Slide::$slide as usize] && is_wanted(&Slide::$slide) {
                    visit(Slide::$slide, way);
                }
            )*};
        }
        visit!(Up Left Right Down);
    }

    pub fn board(&self, cells: &C) -> Board {
        self.goal
            .with_tiles((0..self.goal.tiles().len()).map(|cell| cells.tile(cell as u8)).collect())
    }
}
