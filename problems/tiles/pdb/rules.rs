//! Sliding tiles guided by pattern databases.
//!
//! A position keeps each pattern's rank, and a move updates it by a few additions. If a diagonal
//! passes through the blank's goal cell, the board reflected in it is as far from the goal as the board
//! itself. Then the position keeps that view's ranks too, and its estimate is the greater of the two.

use std::sync::Arc;

use statewalk::{InputError, Problem, Reversible, Shape};

use super::super::super::prefetch::prefetch;
use super::super::frame::{Frame, SHAPE};
use super::super::{Board, Packed, Slide};
use super::Databases;
use super::ranks::{Gains, View};

/// Smaller databases mostly stay in the processor's cache, where prefetching costs more than it saves.
const CACHE_BYTES: u64 = 32 << 20;

/// A sliding-tile puzzle whose heuristic is a sum of pattern databases.
#[derive(Clone, Debug)]
pub struct PatternTiles<C> {
    frame: Frame<C>,
    start: Board,
    databases: Arc<Databases>,
    is_large: bool,
    /// For the plain view and the reflected one: the gains of a move along a row, and along a column.
    gains: Box<[[Gains<C>; 2]; 2]>,
}

/// A board with its place in each database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternPosition<C> {
    cells: C,
    /// In the plain view and the reflected one.
    ranks: [C; 2],
    blank: u8,
}

impl<C: Packed> Problem for PatternTiles<C> {
    type State = PatternPosition<C>;
    type Code = C;
    type Action = Slide;
    type Cost = u32;

    fn start(&self) -> PatternPosition<C> {
        self.position(&self.start)
    }

    #[inline]
    fn encode(&self, position: &PatternPosition<C>) -> C {
        position.cells
    }

    #[inline(always)]
    fn successors(
        &self,
        position: &PatternPosition<C>,
        mut emit: impl FnMut(Slide, PatternPosition<C>, u32),
    ) {
        if self.is_large {
            self.prefetch_children(position);
        }
        self.frame.for_each_move(
            position.blank,
            #[inline(always)]
            |slide, from| emit(slide, self.slide(position, slide, from), 1),
        );
    }

    #[inline]
    fn is_goal(&self, position: &PatternPosition<C>) -> bool {
        position.cells == self.frame.goal_cells
    }

    #[inline(always)]
    fn heuristic(&self, position: &PatternPosition<C>) -> Option<u32> {
        let (mut plain, mut reflected) = (0, 0);
        for (field, table) in &self.databases.tables {
            let value = |ranks: C| table.get(ranks.field(field.shift, field.mask) as usize);
            plain += value(position.ranks[0]).map_or(0, |&value| u32::from(value));
            reflected += value(position.ranks[1]).map_or(0, |&value| u32::from(value));
        }
        Some(plain.max(reflected))
    }

    #[inline]
    fn undoes(&self, last: &Slide, next: &Slide) -> bool {
        next.undoes(*last)
    }

    fn why_unsolvable(&self, start: &PatternPosition<C>) -> Option<String> {
        self.board(start).why_unsolvable(&self.frame.goal)
    }

    fn shape(&self) -> Shape {
        SHAPE
    }
}

impl<C: Packed> Reversible for PatternTiles<C> {
    fn goals(&self) -> Vec<PatternPosition<C>> {
        vec![self.position(&self.frame.goal)]
    }

    fn predecessors(
        &self,
        position: &PatternPosition<C>,
        mut emit: impl FnMut(PatternPosition<C>, u32),
    ) {
        self.successors(position, |_, earlier, cost| emit(earlier, cost));
    }
}

impl<C: Packed> PatternTiles<C> {
    /// The puzzle of reaching the databases' goal. Pass an `Arc` to share them between puzzles.
    pub fn new(start: &Board, databases: impl Into<Arc<Databases>>) -> Result<Self, InputError> {
        let databases = databases.into();
        let (frame, width) = (Frame::new(start, &databases.partition.goal)?, start.width());
        let by_axis = |view: View<'_>| [1, width].map(|stride| view.gains(stride));
        let reflected = View::reflected(&databases.partition)
            .map_or_else(|| [Gains::none(), Gains::none()], by_axis);
        let gains = Box::new([by_axis(View::plain(&databases.partition)), reflected]);
        let is_large = databases.partition.bytes() > CACHE_BYTES;
        Ok(Self { frame, start: start.clone(), databases, is_large, gains })
    }

    /// The board that a position stands for.
    pub fn board(&self, position: &PatternPosition<C>) -> Board {
        self.frame.board(&position.cells)
    }

    /// The position after the blank goes to the cell `from`.
    #[inline(always)]
    fn slide(&self, position: &PatternPosition<C>, slide: Slide, from: u8) -> PatternPosition<C> {
        let (&PatternPosition { cells, ranks, blank }, [plain, reflected]) =
            (position, &*self.gains);
        let (tile, is_forward) = (cells.tile(from), matches!(slide, Slide::Up | Slide::Left));
        let earlier = if is_forward { from } else { blank };
        let gains = if matches!(slide, Slide::Left | Slide::Right) {
            [plain[0].along_row(tile), reflected[0].along_column(tile, earlier, cells)]
        } else {
            [plain[1].along_column(tile, earlier, cells), reflected[1].along_row(tile)]
        };
        let change = if is_forward { C::plus } else { C::minus };
        let ranks = [change(ranks[0], gains[0]), change(ranks[1], gains[1])];
        PatternPosition { cells: cells.slide(tile, from, blank), ranks, blank: from }
    }

    /// Begins every child's look-ups before any is needed, so that their waits overlap.
    #[inline(never)]
    fn prefetch_children(&self, position: &PatternPosition<C>) {
        self.frame.for_each_move(
            position.blank,
            #[inline(always)]
            |slide, from| {
                let (tile, child) = (position.cells.tile(from), self.slide(position, slide, from));
                for ([gains, _], ranks) in self.gains.iter().zip(child.ranks) {
                    let (field, table) = &self.databases.tables[gains.pattern(tile)];
                    prefetch(table, ranks.field(field.shift, field.mask) as usize);
                }
            },
        );
    }

    fn position(&self, board: &Board) -> PatternPosition<C> {
        let (partition, goal) = (&self.databases.partition, &self.frame.goal);
        let plain = View::plain(partition);
        // With no reflection, the second ranks stay at the goal and add nothing.
        let reflected =
            View::reflected(partition).map_or_else(|| plain.ranks(goal), |view| view.ranks(board));
        let ranks = [plain.ranks(board), reflected];
        PatternPosition { cells: C::pack(board.tiles()), ranks, blank: board.cells()[0] as u8 }
    }
}
