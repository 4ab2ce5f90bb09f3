//! The rules. A move slides one block as far as it likes, round corners too.

use statewalk::symmetry::Board;
use statewalk::{Problem, Shape};

/// The cells that each block covers when its first is cell 0, on a board of five rows of four.
pub const SHAPES: [u32; 10] = [0x33, 0x11, 0x11, 0x11, 0x11, 0x3, 1, 1, 1, 1];
const EXIT: u8 = 13;

/// The cells that each block covers.
pub type Blocks = [u32; 10];

pub struct Klotski {
    board: Board,
}

impl Klotski {
    pub fn new() -> Self {
        let exit = b".............##..##.";
        Self { board: Board::new(5, 4).keeping(exit) }
    }
}

impl Problem for Klotski {
    type State = Blocks;
    type Code = [u8; 20];
    /// A block, and its new first cell.
    type Action = (u8, u8);
    type Cost = u32;

    fn start(&self) -> Blocks {
        let cells = [1, 0, 3, 8, 11, 9, 13, 14, 16, 19];
        std::array::from_fn(|block| SHAPES[block] << cells[block])
    }

    /// Blocks of one shape are alike, and so are a position and its mirror image.
    fn encode(&self, blocks: &Blocks) -> [u8; 20] {
        let mut cells = [0; 20];
        for (shape, mut covered) in SHAPES.into_iter().zip(*blocks) {
            while covered != 0 {
                cells[covered.trailing_zeros() as usize] = shape as u8;
                covered &= covered - 1;
            }
        }
        self.board.least(&cells)
    }

    fn successors(&self, blocks: &Blocks, mut emit: impl FnMut((u8, u8), Blocks, u32)) {
        let all = blocks.iter().fold(0, |all, covered| all | covered);
        for (block, &home) in blocks.iter().enumerate().filter(|&(_, &home)| home != 0) {
            let (mut reached, mut count, mut next) = ([home; 20], 1, 0);
            while next < count {
                for covered in slides(reached[next]) {
                    if covered & all & !home == 0 && !reached[..count].contains(&covered) {
                        (reached[count], count) = (covered, count + 1);
                        let mut moved = *blocks;
                        moved[block] = covered;
                        emit((block as u8, covered.trailing_zeros() as u8), moved, 1);
                    }
                }
                next += 1;
            }
        }
    }

    fn is_goal(&self, blocks: &Blocks) -> bool {
        blocks[0] == SHAPES[0] << EXIT
    }

    fn shape(&self) -> Shape {
        Shape::new().equal_steps().undirected()
    }
}

/// A block moved by one cell, in each direction in which it is not at the edge.
fn slides(covered: u32) -> impl Iterator<Item = u32> {
    let ways = [
        (0xF, covered >> 4),
        (0xF0000, covered << 4),
        (0x11111, covered >> 1),
        (0x88888, covered << 1),
    ];
    ways.into_iter().filter(move |(edge, _)| covered & edge == 0).map(|(_, moved)| moved)
}
