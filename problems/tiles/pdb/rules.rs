//! Sliding tiles guided by pattern databases.
//!
//! A position keeps each pattern's rank, so a move reads only the moved tile's table. If a diagonal
//! passes through the blank's goal cell, the board reflected in it is as far from the goal as the board
//! itself. Then the position keeps that view too, and its estimate is the greater of the two.

use std::borrow::Cow;
use std::sync::Arc;

use statewalk::{InputError, Problem, Reversible, Shape};

use super::super::cells::Way;
use super::super::frame::{Frame, SHAPE};
use super::super::{Board, Packed, Slide};
use super::Databases;
use super::view::View;

/// Smaller databases mostly stay in the processor's cache, where prefetching costs more than it saves.
const CACHE_BYTES: u64 = 32 << 20;

/// A sliding-tile puzzle whose heuristic is a sum of pattern databases.
#[derive(Clone, Debug)]
pub struct PatternTiles<C: Packed> {
    frame: Frame<C>,
    start: Board,
    databases: Arc<Databases>,
    is_large: bool,
    /// The plain view and the reflected one.
    views: Box<[View<C>; 2]>,
}

/// A board with its place in each database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternPosition<C> {
    cells: C,
    /// In each view: every pattern's rank, and the sum of their values.
    ranks: [C; 2],
    sums: [u16; 2],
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
    fn borrow_code<'s>(&self, position: &'s Self::State) -> Cow<'s, C> {
        Cow::Borrowed(&position.cells)
    }

    #[inline(always)]
    fn successors(
        &self,
        position: &PatternPosition<C>,
        emit: impl FnMut(Slide, PatternPosition<C>, u32),
    ) {
        self.successors_where(position, |_| true, emit);
    }

    #[inline(always)]
    fn successors_where(
        &self,
        position: &PatternPosition<C>,
        is_wanted: impl Fn(&Slide) -> bool,
        mut emit: impl FnMut(Slide, PatternPosition<C>, u32),
    ) {
        // On wider words, the extra moves cost more than the waits that they save.
        if const { C::MOST <= 16 } && self.is_large {
            self.prefetch_grandchildren(position, &is_wanted);
        }
        self.frame.for_each_move(
            position.blank,
            is_wanted,
            #[inline(always)]
            |slide, (way, ())| emit(slide, self.child(position, slide, way), 1),
        );
    }

    #[inline]
    fn is_goal(&self, position: &PatternPosition<C>) -> bool {
        position.cells == self.frame.goal_cells
    }

    #[inline(always)]
    fn heuristic(&self, position: &PatternPosition<C>) -> Option<u32> {
        Some(position.sums[0].max(position.sums[1]).into())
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
        let frame = Frame::new(start, &databases.partition.goal, |_, _| ())?;
        let views = Box::new([View::plain(&databases), View::reflected(&databases)]);
        let is_large = databases.partition.bytes() > CACHE_BYTES;
        Ok(Self { frame, start: start.clone(), databases, is_large, views })
    }

    /// The board that a position stands for.
    pub fn board(&self, position: &PatternPosition<C>) -> Board {
        self.frame.board(&position.cells)
    }

    /// The position after a move, but with the old sums, and the tile moved.
    #[inline(always)]
    fn slide(
        &self,
        position: &PatternPosition<C>,
        slide: Slide,
        way: &Way<C::Ends>,
    ) -> (PatternPosition<C>, u8) {
        let &PatternPosition { cells, ranks, sums, blank } = position;
        let (tile, is_forward) = (cells.mover(way), matches!(slide, Slide::Up | Slide::Left));
        let earlier = if is_forward { way.from } else { blank };
        let (plain, reflected) = (&self.views[0].gains, &self.views[1].gains);
        let gains = if matches!(slide, Slide::Left | Slide::Right) {
            [plain[0].along_row(tile), reflected[0].along_column(tile, earlier, cells)]
        } else {
            [plain[1].along_column(tile, earlier, cells), reflected[1].along_row(tile)]
        };
        let change = if is_forward { C::plus } else { C::minus };
        let ranks = [change(ranks[0], gains[0]), change(ranks[1], gains[1])];
        (PatternPosition { cells: cells.slide(tile, way), ranks, sums, blank: way.from }, tile)
    }

    #[inline(always)]
    fn child(
        &self,
        parent: &PatternPosition<C>,
        slide: Slide,
        way: &Way<C::Ends>,
    ) -> PatternPosition<C> {
        let (mut child, tile) = self.slide(parent, slide, way);
        for (index, view) in self.views.iter().enumerate() {
            child.sums[index] += view.lookup(tile).value(child.ranks[index]);
            child.sums[index] -= view.lookup(tile).value(parent.ranks[index]);
        }
        child
    }

    /// Begins the look-ups two moves ahead. Half are never needed, but the rest no longer wait.
    #[inline(never)]
    fn prefetch_grandchildren(
        &self,
        position: &PatternPosition<C>,
        is_wanted: impl Fn(&Slide) -> bool,
    ) {
        self.frame.for_each_move(
            position.blank,
            is_wanted,
            #[inline(always)]
            |first, (way, ())| {
                let (child, _) = self.slide(position, first, way);
                self.frame.for_each_move(
                    child.blank,
                    |second| !second.undoes(first),
                    #[inline(always)]
                    |second, (way, ())| {
                        let (grandchild, tile) = self.slide(&child, second, way);
                        for (view, ranks) in self.views.iter().zip(grandchild.ranks) {
                            view.lookup(tile).prefetch(ranks);
                        }
                    },
                );
            },
        );
    }

    fn position(&self, board: &Board) -> PatternPosition<C> {
        let [plain, reflected] =
            self.views.each_ref().map(|view| view.rank(&self.databases, board));
        PatternPosition {
            cells: C::pack(board.tiles()),
            ranks: [plain.0, reflected.0],
            sums: [plain.1, reflected.1],
            blank: board.cells()[0] as u8,
        }
    }
}
