//! The rules. A position caches its estimate, and each move updates it from the one tile that moved.

use statewalk::{InputError, Problem, Reversible, Shape};

use super::conflicts::Conflicts;
use super::frame::{Frame, SHAPE};
use super::{Board, Cells, Slide};

/// An estimate of the moves left. The blank is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Always 0.
    None,
    /// The tiles that are not in their goal cells.
    Misplaced,
    /// The sum of the tiles' distances from their goal cells.
    Manhattan,
    /// Manhattan distance, and two moves for each tile that must leave its goal row or column to
    /// let others pass (Hansson, Mayer and Yung 1992).
    LinearConflict,
}

/// A sliding-tile puzzle.
///
/// ```
/// use statewalk::problems::tiles::{Board, Heuristic, Packed16, Tiles};
/// use statewalk::{IdaStar, Strategy};
///
/// let board: Board = "5 1 2 4/9 6 3 8/13 10 7 11/_ 14 15 12".parse()?;
/// let puzzle = Tiles::<Packed16>::new(&board, &board.goal("last")?, Heuristic::LinearConflict)?;
/// assert_eq!(IdaStar::new().solve(&puzzle)?.cost(), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tiles<C> {
    frame: Frame<C>,
    start: Board,
    /// What each tile adds to the estimate in each cell. A byte cannot index out of it.
    penalty: Box<[[u8; 256]; 256]>,
    conflicts: Option<Conflicts>,
}

/// A board with its blank's cell and its estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<C> {
    cells: C,
    blank: u8,
    h: u16,
}

impl<C: Cells> Problem for Tiles<C> {
    type State = Position<C>;
    type Code = C;
    type Action = Slide;
    type Cost = u32;

    fn start(&self) -> Position<C> {
        self.position(&self.start)
    }

    #[inline]
    fn encode(&self, position: &Position<C>) -> C {
        position.cells.clone()
    }

    #[inline(always)]
    fn successors(&self, position: &Position<C>, mut emit: impl FnMut(Slide, Position<C>, u32)) {
        let Position { cells, blank, h } = position;
        self.frame.for_each_move(
            *blank,
            #[inline(always)]
            |slide, from| {
                let tile = cells.tile(from);
                let penalty = &self.penalty[usize::from(tile)];
                let mut h = h + u16::from(penalty[usize::from(*blank)])
                    - u16::from(penalty[usize::from(from)]);
                if let Some(conflicts) = &self.conflicts {
                    h = h.wrapping_add_signed(conflicts.change(cells, from, *blank));
                }
                emit(slide, Position { cells: cells.slide(tile, from, *blank), blank: from, h }, 1);
            },
        );
    }

    #[inline]
    fn is_goal(&self, position: &Position<C>) -> bool {
        position.cells == self.frame.goal_cells
    }

    #[inline]
    fn heuristic(&self, position: &Position<C>) -> Option<u32> {
        Some(position.h.into())
    }

    #[inline]
    fn undoes(&self, last: &Slide, next: &Slide) -> bool {
        next.undoes(*last)
    }

    fn why_unsolvable(&self, start: &Position<C>) -> Option<String> {
        self.board(start).why_unsolvable(&self.frame.goal)
    }

    fn shape(&self) -> Shape {
        SHAPE
    }

    #[inline]
    fn heap_bytes(&self, position: &Position<C>) -> usize {
        position.cells.heap_bytes()
    }
}

impl<C: Cells> Reversible for Tiles<C> {
    fn goals(&self) -> Vec<Position<C>> {
        vec![self.position(&self.frame.goal)]
    }

    fn predecessors(&self, position: &Position<C>, mut emit: impl FnMut(Position<C>, u32)) {
        self.successors(position, |_, earlier, cost| emit(earlier, cost));
    }
}

impl<C: Cells> Tiles<C> {
    /// The puzzle of turning one board into another.
    pub fn new(start: &Board, goal: &Board, heuristic: Heuristic) -> Result<Self, InputError> {
        let frame = Frame::new(start, goal)?;
        let mut penalty = Box::new([[0; 256]; 256]);
        for (tile, &home) in goal.cells().iter().enumerate().skip(1) {
            for (cell, penalty) in penalty[tile].iter_mut().enumerate().take(goal.tiles().len()) {
                *penalty = match heuristic {
                    Heuristic::None => 0,
                    Heuristic::Misplaced => u8::from(cell != home),
                    Heuristic::Manhattan | Heuristic::LinearConflict => {
                        goal.distance(cell, home) as u8
                    }
                };
            }
        }
        let conflicts = (heuristic == Heuristic::LinearConflict).then(|| Conflicts::new(goal));
        Ok(Self { frame, start: start.clone(), penalty, conflicts })
    }

    /// The board that a position stands for.
    pub fn board(&self, position: &Position<C>) -> Board {
        self.frame.board(&position.cells)
    }

    fn position(&self, board: &Board) -> Position<C> {
        let cells = C::pack(board.tiles());
        let penalties = board
            .tiles()
            .iter()
            .enumerate()
            .map(|(cell, &tile)| u16::from(self.penalty[usize::from(tile)][cell]));
        let h = penalties.sum::<u16>()
            + self.conflicts.as_ref().map_or(0, |conflicts| conflicts.total(&cells));
        Position { cells, blank: board.cells()[0] as u8, h }
    }
}
