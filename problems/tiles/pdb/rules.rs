//! Sliding tiles guided by pattern databases.
//!
//! A position keeps each pattern's rank, so a move reads only the moved tile's table. If a diagonal passes
//! through the blank's goal cell, the board reflected in it is as far from the goal as the board
//! itself. Then the position keeps that view too, and its estimate is the greater of the two.

use std::sync::Arc;

use statewalk::{InputError, Problem, Reversible, Shape};

use super::super::frame::{Frame, SHAPE};
use super::super::{Board, Packed, Slide};
use super::Databases;
use super::pattern::Pattern;

/// Room for every cell or tile number, and a power of two, so that a mask spares the bounds check.
const SLOTS: usize = 32;

#[inline(always)]
fn slot(number: u8) -> usize {
    usize::from(number) % SLOTS
}

/// A sliding-tile puzzle whose heuristic is a sum of pattern databases.
#[derive(Clone, Debug)]
pub struct PatternTiles<C> {
    frame: Frame<C>,
    start: Board,
    databases: Arc<Databases>,
    tiles: Box<[Tile; SLOTS]>,
    /// Where the reflection takes each cell.
    reflection: Option<[u8; SLOTS]>,
}

/// A board with its place in each database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternPosition<C> {
    plain: View<C>,
    reflected: View<C>,
    blank: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct View<C> {
    cells: C,
    /// Every pattern's rank. They take no more bits than the cells do.
    ranks: C,
    sum: u32,
}

/// How a tile's moves change its pattern's rank.
#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    pattern: usize,
    /// Where that rank is in [`View::ranks`].
    shift: u32,
    mask: u32,
    /// The place value of its digit.
    weight: u32,
    /// [`Pattern::passing`] for each other tile; 0 unless they share a pattern.
    passing: [u32; SLOTS],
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
        position.plain.cells
    }

    #[inline(always)]
    fn successors(
        &self,
        position: &PatternPosition<C>,
        mut emit: impl FnMut(Slide, PatternPosition<C>, u32),
    ) {
        let (blank, width) = (position.blank, self.frame.width);
        self.frame.for_each_move(
            blank,
            #[inline(always)]
            |slide, from| {
                let (stride, across) =
                    if matches!(slide, Slide::Up | Slide::Down) { (width, 1) } else { (1, width) };
                let reflected = match &self.reflection {
                    Some(image) => self.slide(
                        position.reflected,
                        image[slot(from)],
                        image[slot(blank)],
                        across,
                    ),
                    None => position.reflected,
                };
                emit(
                    slide,
                    PatternPosition {
                        plain: self.slide(position.plain, from, blank, stride),
                        reflected,
                        blank: from,
                    },
                    1,
                );
            },
        );
    }

    #[inline]
    fn is_goal(&self, position: &PatternPosition<C>) -> bool {
        position.plain.cells == self.frame.goal_cells
    }

    #[inline]
    fn heuristic(&self, position: &PatternPosition<C>) -> Option<u32> {
        Some(position.plain.sum.max(position.reflected.sum))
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
        let goal = &databases.partition.goal;
        let (frame, reflection) = (Frame::new(start, goal)?, reflection(goal));
        let (mut tiles, mut shift) = (Box::new([Tile::default(); SLOTS]), 0);
        for (index, pattern) in databases.partition.patterns.iter().enumerate() {
            let (weights, bits) =
                (pattern.weights(), pattern.placements().next_power_of_two().ilog2());
            let members = || pattern.homes.iter().map(|&home| slot(goal.tiles()[home])).enumerate();
            for (mover, tile) in members() {
                let mut passing = [0; SLOTS];
                members().for_each(|(other, passed)| {
                    passing[passed] = Pattern::passing(&weights, mover, other)
                });
                tiles[tile] = Tile {
                    pattern: index,
                    shift,
                    mask: (1 << bits) - 1,
                    weight: weights[mover],
                    passing,
                };
            }
            shift += bits;
        }
        Ok(Self { frame, start: start.clone(), databases, tiles, reflection })
    }

    /// The board that a position stands for.
    pub fn board(&self, position: &PatternPosition<C>) -> Board {
        self.frame.board(&position.plain.cells)
    }

    /// The view after the tile in `from` slides to `blank`, which is `stride` cells away.
    #[inline(always)]
    fn slide(&self, view: View<C>, from: u8, blank: u8, stride: u8) -> View<C> {
        let number = view.cells.tile(from);
        let tile = &self.tiles[slot(number)];
        let mut gain = u32::from(stride) * tile.weight;
        let passed = |offset: u8| tile.passing[slot(view.cells.tile(from.min(blank) + offset))];
        for offset in 1..stride {
            gain = gain.wrapping_add(passed(offset));
        }
        let ranks =
            view.ranks.add(if from < blank { gain as i32 } else { -(gain as i32) }, tile.shift);
        let sum = view.sum + self.value(ranks, tile) - self.value(view.ranks, tile);
        View { cells: view.cells.slide(number, from, blank), ranks, sum }
    }

    /// The value of a tile's pattern.
    #[inline(always)]
    fn value(&self, ranks: C, tile: &Tile) -> u32 {
        let table = self.databases.tables.get(tile.pattern).map_or(&[][..], |table| table);
        table.get(ranks.field(tile.shift, tile.mask) as usize).copied().unwrap_or(0).into()
    }

    fn view(&self, board: &Board) -> View<C> {
        let (cell_of, goal) = (board.cells(), self.frame.goal.tiles());
        let mut view = View { cells: C::pack(board.tiles()), ranks: C::pack(&[]), sum: 0 };
        for pattern in &self.databases.partition.patterns {
            let places: Vec<usize> =
                pattern.homes.iter().map(|&home| cell_of[usize::from(goal[home])]).collect();
            let tile = &self.tiles[slot(goal[pattern.homes[0]])];
            view.ranks = view.ranks.add(pattern.rank(&places) as i32, tile.shift);
            view.sum += self.value(view.ranks, tile);
        }
        view
    }

    fn position(&self, board: &Board) -> PatternPosition<C> {
        let (goal, homes) = (&self.frame.goal, self.frame.goal.cells());
        // A reflected tile takes the name of the tile whose goal cell is the reflection of its own.
        let reflect = |image: &[u8; SLOTS]| {
            let rename = |tile: u8| goal.tiles()[usize::from(image[homes[usize::from(tile)]])];
            board.with_tiles(
                image[..homes.len()]
                    .iter()
                    .map(|&cell| rename(board.tiles()[usize::from(cell)]))
                    .collect(),
            )
        };
        // With no reflection, the second view stays at the goal and adds nothing.
        let reflected = self.reflection.as_ref().map_or_else(|| goal.clone(), reflect);
        PatternPosition {
            plain: self.view(board),
            reflected: self.view(&reflected),
            blank: board.cells()[0] as u8,
        }
    }
}

/// The reflection in a diagonal that passes through the blank's goal cell.
fn reflection(goal: &Board) -> Option<[u8; SLOTS]> {
    let (side, blank) = (goal.width(), goal.cells()[0]);
    let last = side * side - 1;
    let transposed = |cell: usize| cell.min(last) % side * side + cell.min(last) / side;
    let images: [[u8; SLOTS]; 2] = [
        std::array::from_fn(|cell| transposed(cell) as u8),
        std::array::from_fn(|cell| (last - transposed(cell)) as u8),
    ];
    images.into_iter().find(|image| side == goal.height() && usize::from(image[blank]) == blank)
}
