//! The rules, on three bitmasks. Bit `c` is column `c`, and rows are filled from the top.

use statewalk::{ConstraintProblem, InputError, Shape};

use super::board::{Square, check_placed, open_squares};

/// N-Queens as a constraint problem, for up to 64 queens. A choice is the next row's column.
///
/// ```
/// use statewalk::constraint;
/// use statewalk::problems::queens::Queens;
///
/// let queens = Queens::new(8)?.with_placed(&[(0, 3)])?;
/// assert_eq!(constraint::Solutions::new(&queens).count(), 18);
/// # Ok::<(), statewalk::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Queens {
    pub(super) n: usize,
    /// One bit for each column.
    pub(super) all: u64,
    pub(super) placed: Vec<Square>,
    /// The squares of each row that the placed queens leave open. Empty if there are none.
    pub(super) open: Vec<u64>,
}

/// What the queens so far rule out on the next row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Masks {
    /// The columns taken.
    pub cols: u64,
    /// The squares attacked along diagonals that run towards higher bits.
    pub ld: u64,
    /// The squares attacked along diagonals that run towards lower bits.
    pub rd: u64,
}

impl ConstraintProblem for Queens {
    type State = Masks;
    type Choice = u8;

    fn start(&self) -> Masks {
        Masks::default()
    }

    #[inline]
    fn choices(&self, &Masks { cols, ld, rd }: &Masks, mut emit: impl FnMut(u8, Masks)) {
        let mut free = !(cols | ld | rd) & self.all;
        if free != 0 && !self.open.is_empty() {
            free &= self.open_after(cols);
        }
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            let (ld, rd) = (((ld | queen) << 1) & self.all, (rd | queen) >> 1);
            emit(queen.trailing_zeros() as u8, Masks { cols: cols | queen, ld, rd });
        }
    }

    #[inline]
    fn remaining(&self, masks: &Masks) -> u32 {
        (self.all & !masks.cols).count_ones()
    }

    fn shape(&self) -> Shape {
        Shape::new().tree().equal_steps().reentrant()
    }
}

impl Queens {
    /// The most queens that the masks hold. [`LocalQueens`](super::LocalQueens) takes more.
    pub const MOST: usize = 64;

    /// An empty board.
    pub fn new(n: usize) -> Result<Self, InputError> {
        if n > Self::MOST {
            let limit = format!("its limit is {}", Self::MOST);
            return Err(InputError::new(format!(
                "{n} queens are too many for bitmask search: {limit}"
            )));
        }
        Ok(Self { n, all: ((1_u128 << n) - 1) as u64, placed: Vec::new(), open: Vec::new() })
    }

    /// The board with queens fixed at these `(row, column)` squares, counted from 0.
    pub fn with_placed(self, squares: &[(usize, usize)]) -> Result<Self, InputError> {
        let placed = check_placed(self.n, squares)?;
        let rows = if placed.is_empty() { 0 } else { self.n };
        let open = (0..rows).map(|row| open_squares(self.n, &placed, row)).collect();
        Ok(Self { open, placed, ..self })
    }

    /// The open squares of the row after those that took `cols`.
    #[cold]
    fn open_after(&self, cols: u64) -> u64 {
        self.open.get(cols.count_ones() as usize).copied().unwrap_or(0)
    }
}
