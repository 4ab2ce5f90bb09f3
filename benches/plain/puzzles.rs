//! Puzzles as a user would write them: plain arrays, and a canonical code where there is one.

use statewalk::derived::{Piece, Pieces};
use statewalk::symmetry::{Board, sorted};
use statewalk::{Problem, Random, Shape};

use crate::klotski::{Blocks, Klotski, SHAPES};

impl Pieces for Klotski {
    fn pieces(&self) -> Vec<Piece> {
        let mut blocks = SHAPES.map(|shape| Piece::new(20).in_set(0).alike(shape as usize));
        blocks[0] = blocks[0].context();
        blocks.to_vec()
    }

    fn locate(&self, blocks: &Blocks, mut put: impl FnMut(usize, usize)) {
        for (block, covered) in blocks.iter().enumerate().filter(|(_, covered)| **covered != 0) {
            put(block, covered.trailing_zeros() as usize);
        }
    }

    fn arrange(&self, placed: &[(usize, usize)]) -> Blocks {
        let mut blocks = [0; 10];
        placed.iter().for_each(|&(block, cell)| blocks[block] = SHAPES[block] << cell);
        blocks
    }

    fn goal_states(&self) -> Vec<Blocks> {
        Vec::new()
    }

    fn rules(&self) -> String {
        String::new()
    }
}

/// Twelve colours in fourteen tubes. Each tube is listed from the bottom, with 0 for air.
pub struct WaterSort([[u8; 4]; 14]);

impl WaterSort {
    pub fn new(seed: u64) -> Self {
        let (mut random, mut tubes) = (Random::new(seed), [[0; 4]; 14]);
        let mut units: Vec<u8> = (0..48).map(|unit| 1 + unit / 4).collect();
        for place in &mut tubes.as_flattened_mut()[..48] {
            *place = units.swap_remove(random.below(units.len()));
        }
        Self(tubes)
    }
}

impl Problem for WaterSort {
    type State = [[u8; 4]; 14];
    type Code = [u32; 14];
    type Action = (u8, u8);
    type Cost = u32;

    fn start(&self) -> Self::State {
        self.0
    }

    fn encode(&self, tubes: &Self::State) -> [u32; 14] {
        sorted(tubes.map(u32::from_le_bytes))
    }

    fn successors(&self, tubes: &Self::State, mut emit: impl FnMut((u8, u8), Self::State, u32)) {
        let heights = tubes.map(|tube| tube.iter().filter(|&&unit| unit != 0).count());
        for from in (0..14).filter(|&from| heights[from] > 0) {
            let colour = tubes[from][heights[from] - 1];
            let takes = |to: usize| heights[to] == 0 || tubes[to][heights[to] - 1] == colour;
            for to in (0..14).filter(|&to| to != from && heights[to] < 4 && takes(to)) {
                let (mut poured, mut left, mut filled) = (*tubes, heights[from], heights[to]);
                while left > 0 && filled < 4 && poured[from][left - 1] == colour {
                    (poured[from][left - 1], poured[to][filled]) = (0, colour);
                    (left, filled) = (left - 1, filled + 1);
                }
                emit((from as u8, to as u8), poured, 1);
            }
        }
    }

    fn is_goal(&self, tubes: &Self::State) -> bool {
        tubes.iter().all(|tube| *tube == [tube[0]; 4])
    }

    fn shape(&self) -> Shape {
        Shape::new().equal_steps()
    }
}

/// A pour joins at most two runs of one colour, and twelve are left at the end.
pub fn runs_to_join(tubes: &[[u8; 4]; 14]) -> u32 {
    let runs = |tube: &[u8; 4]| tube.chunk_by(u8::eq).filter(|run| run[0] != 0).count() as u32;
    tubes.iter().map(runs).sum::<u32>() - 12
}

/// The large block needs a move unless it is out.
pub fn is_block_in(blocks: &Blocks) -> u32 {
    u32::from(blocks[0].trailing_zeros() != 13)
}

/// The Towers of Hanoi on five pegs, which has 9.8 million states. A state is each disc's peg.
pub struct Towers;

impl Problem for Towers {
    type State = [u8; 10];
    type Code = u32;
    type Action = (u8, u8);
    type Cost = u32;

    fn start(&self) -> [u8; 10] {
        [0; 10]
    }

    fn encode(&self, pegs: &[u8; 10]) -> u32 {
        pegs.iter().fold(0, |code, &peg| code << 3 | u32::from(peg))
    }

    fn successors(&self, pegs: &[u8; 10], mut emit: impl FnMut((u8, u8), [u8; 10], u32)) {
        let mut is_covered = [false; 5];
        for (disc, &from) in pegs.iter().enumerate() {
            if !std::mem::replace(&mut is_covered[usize::from(from)], true) {
                for to in (0..5).filter(|&to| !is_covered[usize::from(to)]) {
                    let mut moved = *pegs;
                    moved[disc] = to;
                    emit((from, to), moved, 1);
                }
            }
        }
    }

    fn is_goal(&self, pegs: &[u8; 10]) -> bool {
        *pegs == [4; 10]
    }

    fn shape(&self) -> Shape {
        Shape::new().equal_steps()
    }
}

/// English peg solitaire, from the centre to the centre, on a bitboard of 7 × 7.
pub struct Pegs {
    board: Board,
    holes: u64,
    /// The two pegs of each jump, and the hole.
    jumps: Vec<(u64, u64)>,
}

const CENTRE: u64 = 1 << 24;

impl Pegs {
    pub fn new() -> Self {
        let bit = |row: i32, column: i32| {
            let is_hole =
                |along: i32, across: i32| (0..7).contains(&along) && (2..5).contains(&across);
            (is_hole(row, column) || is_hole(column, row)).then(|| 1_u64 << (7 * row + column))
        };
        let (mut holes, mut jumps) = (0, Vec::new());
        for (row, column) in (0..49).map(|cell| (cell / 7, cell % 7)) {
            holes |= bit(row, column).unwrap_or(0);
            for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let cell = |steps: i32| bit(row + steps * down, column + steps * right);
                jumps.extend((|| Some((cell(0)? | cell(1)?, cell(2)?)))());
            }
        }
        Self { board: Board::new(7, 7), holes, jumps }
    }
}

impl Problem for Pegs {
    type State = u64;
    type Code = u64;
    type Action = u8;
    type Cost = u32;

    fn start(&self) -> u64 {
        self.holes ^ CENTRE
    }

    fn encode(&self, pegs: &u64) -> u64 {
        self.board.least_bits(*pegs)
    }

    fn successors(&self, pegs: &u64, mut emit: impl FnMut(u8, u64, u32)) {
        for (jump, &(two, hole)) in self.jumps.iter().enumerate() {
            if pegs & (two | hole) == two {
                emit(jump as u8, pegs ^ two ^ hole, 1);
            }
        }
    }

    fn is_goal(&self, pegs: &u64) -> bool {
        *pegs == CENTRE
    }

    fn shape(&self) -> Shape {
        Shape::new().equal_steps().layered()
    }
}
