//! Sliding tiles guided by pattern databases.
//!
//! A position keeps each pattern's rank and value, so a move costs one look-up. If a diagonal passes
//! through the blank's goal cell, the board reflected in it is as far from the goal as the board
//! itself. Then the position keeps that view too, and its estimate is the greater of the two.

use std::sync::Arc;

use statewalk::{InputError, Problem, Reversible, Shape};

use super::super::frame::{Frame, SHAPE};
use super::super::{Board, Cells, Slide};
use super::Databases;
use super::partition::MOST_PATTERNS;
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
    /// Each tile's pattern, and the place value of its digit.
    pattern_of: [u8; SLOTS],
    weight: [u32; SLOTS],
    /// [`Pattern::passing`] for each two tiles; 0 unless they share a pattern.
    passing: Box<[[u32; SLOTS]; SLOTS]>,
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
    ranks: [u32; MOST_PATTERNS],
    values: [u8; MOST_PATTERNS],
    sum: u16,
}

/// What a move changes in one view.
#[derive(Clone, Copy, Default)]
struct Change {
    tile: u8,
    from: u8,
    blank: u8,
    pattern: u8,
    value: u8,
    rank: u32,
}

impl<C: Cells> View<C> {
    #[inline(always)]
    fn after(&self, change: Change) -> Self {
        let (pattern, mut ranks, mut values) =
            (usize::from(change.pattern), self.ranks, self.values);
        let sum = self.sum + u16::from(change.value) - u16::from(values[pattern]);
        (ranks[pattern], values[pattern]) = (change.rank, change.value);
        Self { cells: self.cells.slide(change.tile, change.from, change.blank), ranks, values, sum }
    }
}

impl<C: Cells> Problem for PatternTiles<C> {
    type State = PatternPosition<C>;
    type Code = C;
    type Action = Slide;
    type Cost = u32;

    fn start(&self) -> PatternPosition<C> {
        self.position(&self.start)
    }

    #[inline]
    fn encode(&self, position: &PatternPosition<C>) -> C {
        position.plain.cells.clone()
    }

    #[inline(always)]
    fn successors(
        &self,
        position: &PatternPosition<C>,
        mut emit: impl FnMut(Slide, PatternPosition<C>, u32),
    ) {
        // Every look-up is begun before any result is used, so that their cache misses overlap.
        let (mut moves, mut count, blank) =
            ([(Slide::Up, [Change::default(); 2]); 4], 0, position.blank);
        self.frame.for_each_move(
            blank,
            #[inline(always)]
            |slide, from| {
                let reflected = match &self.reflection {
                    Some(image) => {
                        self.change(&position.reflected, image[slot(from)], image[slot(blank)])
                    }
                    None => Change::default(),
                };
                moves[count] = (slide, [self.change(&position.plain, from, blank), reflected]);
                count += 1;
            },
        );
        for &(slide, [plain, reflected]) in &moves[..count] {
            emit(
                slide,
                PatternPosition {
                    plain: position.plain.after(plain),
                    reflected: position.reflected.after(reflected),
                    blank: plain.from,
                },
                1,
            );
        }
    }

    #[inline]
    fn is_goal(&self, position: &PatternPosition<C>) -> bool {
        position.plain.cells == self.frame.goal_cells
    }

    #[inline]
    fn heuristic(&self, position: &PatternPosition<C>) -> Option<u32> {
        Some(position.plain.sum.max(position.reflected.sum).into())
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

    fn heap_bytes(&self, position: &PatternPosition<C>) -> usize {
        2 * position.plain.cells.heap_bytes()
    }
}

impl<C: Cells> Reversible for PatternTiles<C> {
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

impl<C: Cells> PatternTiles<C> {
    /// The puzzle of reaching the databases' goal. Pass an `Arc` to share them between puzzles.
    pub fn new(start: &Board, databases: impl Into<Arc<Databases>>) -> Result<Self, InputError> {
        let databases = databases.into();
        let goal = &databases.partition.goal;
        let (mut pattern_of, mut weight, mut passing) =
            ([0; SLOTS], [0; SLOTS], Box::new([[0; SLOTS]; SLOTS]));
        for (index, pattern) in databases.partition.patterns.iter().enumerate() {
            let (weights, tiles) = (pattern.weights(), || {
                pattern.homes.iter().map(|&home| slot(goal.tiles()[home])).enumerate()
            });
            for (mover, tile) in tiles() {
                (pattern_of[tile], weight[tile]) = (index as u8, weights[mover]);
                tiles().for_each(|(other, passed)| {
                    passing[tile][passed] = Pattern::passing(&weights, mover, other)
                });
            }
        }
        let (frame, reflection) = (Frame::new(start, goal)?, reflection(goal));
        Ok(Self { frame, start: start.clone(), databases, pattern_of, weight, passing, reflection })
    }

    /// The board that a position stands for.
    pub fn board(&self, position: &PatternPosition<C>) -> Board {
        self.frame.board(&position.plain.cells)
    }

    #[inline(always)]
    fn change(&self, view: &View<C>, from: u8, blank: u8) -> Change {
        let (tile, low, high) = (view.cells.tile(from), from.min(blank), from.max(blank));
        let (pattern, passing) = (self.pattern_of[slot(tile)], &self.passing[slot(tile)]);
        let mut gain = u32::from(high - low) * self.weight[slot(tile)];
        for cell in low + 1..high {
            gain = gain.wrapping_add(passing[slot(view.cells.tile(cell))]);
        }
        let rank = view.ranks[usize::from(pattern)].wrapping_add(if from < blank {
            gain
        } else {
            gain.wrapping_neg()
        });
        Change {
            tile,
            from,
            blank,
            pattern,
            value: self.databases.tables[usize::from(pattern)][rank as usize],
            rank,
        }
    }

    fn view(&self, board: &Board) -> View<C> {
        let (cell_of, goal) = (board.cells(), self.frame.goal.tiles());
        let mut view = View {
            cells: C::pack(board.tiles()),
            ranks: [0; MOST_PATTERNS],
            values: [0; MOST_PATTERNS],
            sum: 0,
        };
        for (index, pattern) in self.databases.partition.patterns.iter().enumerate() {
            let places: Vec<usize> =
                pattern.homes.iter().map(|&home| cell_of[usize::from(goal[home])]).collect();
            view.ranks[index] = pattern.rank(&places);
            view.values[index] = self.databases.tables[index][view.ranks[index] as usize];
            view.sum += u16::from(view.values[index]);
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
