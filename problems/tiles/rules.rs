//! The rules. A position caches its estimate, and each move updates it from the one tile that moved.

use std::borrow::Cow;

use statewalk::{InputError, Problem, Reversible, Shape};

use super::conflicts::Conflicts;
use super::frame::{Frame, SHAPE};
use super::stages::{Stage, stages};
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

impl Heuristic {
    /// What one tile adds to the estimate, conflicts apart.
    fn of_tile(self, board: &Board, cell: usize, home: usize) -> u16 {
        match self {
            Self::None => 0,
            Self::Misplaced => u16::from(cell != home),
            Self::Manhattan | Self::LinearConflict => board.distance(cell, home) as u16,
        }
    }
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
pub struct Tiles<C: Cells> {
    /// It notes the change in the estimate, conflicts apart, by the tile moved.
    pub(super) frame: Frame<C, C::ByTile>,
    start: Board,
    heuristic: Heuristic,
    conflicts: Option<Conflicts>,
    pub(super) stages: Vec<Stage>,
}

/// A board with its blank's cell and its estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<C: Cells> {
    pub(super) cells: C,
    pub(super) blank: u8,
    h: C::Estimate,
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
    fn borrow_code<'s>(&self, position: &'s Self::State) -> Cow<'s, C> {
        Cow::Borrowed(&position.cells)
    }

    #[inline(always)]
    fn successors(&self, position: &Position<C>, emit: impl FnMut(Slide, Position<C>, u32)) {
        self.successors_where(position, |_| true, emit);
    }

    #[inline(always)]
    fn successors_where(
        &self,
        position: &Position<C>,
        is_wanted: impl Fn(&Slide) -> bool,
        mut emit: impl FnMut(Slide, Position<C>, u32),
    ) {
        match &self.conflicts {
            None => self.slide_each(position, is_wanted, |_| 0, emit),
            // Closures of their own, so that only this arm writes what they capture to memory.
            #[allow(clippy::redundant_closure)]
            Some(conflicts) => self.slide_each_with(
                conflicts,
                position,
                move |slide| is_wanted(slide),
                #[inline(always)]
                move |slide, next, cost| emit(slide, next, cost),
            ),
        }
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
        let homes = goal.cells();
        let frame = Frame::new(start, goal, |from, to| {
            let change = |&home: &usize| {
                heuristic.of_tile(goal, to, home) as i8 - heuristic.of_tile(goal, from, home) as i8
            };
            C::by_tile(|tile| homes.get(tile).map_or(0, change))
        })?;
        let conflicts = (heuristic == Heuristic::LinearConflict).then(|| Conflicts::new(goal));
        Ok(Self { frame, start: start.clone(), heuristic, conflicts, stages: stages(goal) })
    }

    /// The board that a position stands for.
    pub fn board(&self, position: &Position<C>) -> Board {
        self.frame.board(&position.cells)
    }

    /// Makes each move. `conflicts` gives the change in them when the tile in a cell slides.
    #[inline(always)]
    fn slide_each(
        &self,
        position: &Position<C>,
        is_wanted: impl Fn(&Slide) -> bool,
        conflicts: impl Fn(u8) -> i16,
        mut emit: impl FnMut(Slide, Position<C>, u32),
    ) {
        let &Position { ref cells, blank, h } = position;
        self.frame.for_each_move(
            blank,
            is_wanted,
            #[inline(always)]
            |slide, (way, changes)| {
                let (tile, from) = (cells.mover(way), way.from);
                let change = i16::from(changes.as_ref()[usize::from(tile)]) + conflicts(from);
                let h = C::estimate(h.into().wrapping_add_signed(change.into()));
                emit(slide, Position { cells: cells.slide(tile, way), blank: from, h }, 1);
            },
        );
    }

    /// Kept out of line, so that the plain heuristics do not share their registers with it.
    #[inline(never)]
    fn slide_each_with(
        &self,
        conflicts: &Conflicts,
        position: &Position<C>,
        is_wanted: impl Fn(&Slide) -> bool,
        emit: impl FnMut(Slide, Position<C>, u32),
    ) {
        let change = |from| conflicts.change(&position.cells, from, position.blank);
        self.slide_each(position, is_wanted, change, emit);
    }

    fn position(&self, board: &Board) -> Position<C> {
        let cells = C::pack(board.tiles());
        let tiles = board.cells().into_iter().zip(self.frame.goal.cells()).skip(1);
        let h = tiles.map(|(cell, home)| self.heuristic.of_tile(board, cell, home)).sum::<u16>()
            + self.conflicts.as_ref().map_or(0, |conflicts| conflicts.total(&cells));
        Position { cells, blank: board.cells()[0] as u8, h: C::estimate(h.into()) }
    }
}
