//! Canonical codes: one code for all the states that are the same puzzle in disguise.
//!
//! If [`encode`](crate::Problem::encode) gives symmetric states one code, only one of them is searched.
//! Solutions still list real states and real moves. The moves and the goal must have the symmetry, which
//! [`check`](crate::lab::check()) tests.
//!
//! | the puzzle is the same when | the code is |
//! |---|---|
//! | the board is turned or mirrored | [`Board::least`], or [`Board::least_bits`] |
//! | parts change places, as tubes or robots do | [`sorted`] |
//! | names are exchanged, as colours are | [`relabelled`] |

/// The turns and mirrors of a rectangular board, whose cells are numbered row by row from 0.
///
/// ```
/// use statewalk::symmetry::Board;
///
/// let noughts_and_crosses = Board::new(3, 3);
/// assert_eq!(noughts_and_crosses.len(), 8);
/// assert_eq!(noughts_and_crosses.least(b"x.......o"), noughts_and_crosses.least(b"..o...x.."));
///
/// // A door in the middle of the bottom row leaves only the mirror from left to right.
/// assert_eq!(Board::new(3, 3).keeping(b".......D.").len(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    /// Every symmetry but the identity.
    images: Vec<Image>,
    cells: usize,
}

#[derive(Clone, Debug)]
struct Image {
    /// The cell from which each cell is filled.
    sources: Vec<usize>,
    /// For each byte of a bitboard, the image of each of its values.
    of_bytes: Vec<[u64; 256]>,
}

impl Board {
    /// The eight symmetries of a square, or the four of any other rectangle.
    pub fn new(rows: usize, columns: usize) -> Self {
        let (cells, mut images) = (rows * columns, Vec::<Image>::new());
        for symmetry in 1..if rows == columns { 8 } else { 4 } {
            let source = |cell: usize| {
                let (row, column) = (cell / columns, cell % columns);
                let (row, column) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
                let row = if symmetry & 2 == 0 { row } else { rows - 1 - row };
                row * columns + if symmetry & 1 == 0 { column } else { columns - 1 - column }
            };
            let sources: Vec<usize> = (0..cells).map(source).collect();
            // On a single row or column, some of them are the same.
            if !sources.is_sorted() && images.iter().all(|known| known.sources != sources) {
                images.push(Image::new(sources));
            }
        }
        Self { images, cells }
    }

    /// Only the symmetries that leave these cells as they are. Give it whatever never moves and yet
    /// matters: the walls, the exits, the goal.
    #[must_use]
    pub fn keeping<T: PartialEq>(mut self, cells: &[T]) -> Self {
        let is_kept = |(cell, &source): (usize, &usize)| cells.get(cell) == cells.get(source);
        self.images.retain(|image| image.sources.iter().enumerate().all(is_kept));
        self
    }

    /// How many symmetries there are, the identity included.
    #[expect(clippy::len_without_is_empty, reason = "there is always the identity")]
    pub fn len(&self) -> usize {
        1 + self.images.len()
    }

    /// The least image of an array or a `Vec` of cells. Items past the board's last cell stay where
    /// they are, and a list that is too short for the board is its only image.
    #[inline]
    pub fn least<T: Ord + Clone, C: Clone + AsRef<[T]> + AsMut<[T]>>(&self, cells: &C) -> C {
        let (mut least, cells) = (cells.clone(), cells.as_ref());
        for image in self.images.iter().filter(|_| cells.len() >= self.cells) {
            let image = || image.sources.iter().map(|&source| &cells[source]);
            if image().lt(&least.as_ref()[..self.cells]) {
                least.as_mut().iter_mut().zip(image()).for_each(|(to, from)| to.clone_from(from));
            }
        }
        least
    }

    /// The least image of a bitboard, in which cell `n` is bit `n`. Bits past the board's last cell
    /// stay where they are, and a board of over 64 cells has no other image.
    #[inline]
    pub fn least_bits(&self, bits: u64) -> u64 {
        let bytes = bits.to_le_bytes();
        let images = self.images.iter().filter_map(|image| {
            let tables: &[_; 8] = image.of_bytes.as_slice().try_into().ok()?;
            Some(tables.iter().zip(bytes).fold(0, |all, (of, byte)| all | of[usize::from(byte)]))
        });
        images.fold(bits, u64::min)
    }
}

impl Image {
    fn new(sources: Vec<usize>) -> Self {
        let mut of_bytes = vec![[0; 256]; if sources.len() <= 64 { 8 } else { 0 }];
        for cell in 0..8 * of_bytes.len() {
            let source = sources.get(cell).copied().unwrap_or(cell);
            for (value, image) in of_bytes[source / 8].iter_mut().enumerate() {
                *image |= (value as u64 >> (source % 8) & 1) << cell;
            }
        }
        Self { sources, of_bytes }
    }
}

/// Interchangeable parts, in order.
///
/// ```
/// use statewalk::symmetry::sorted;
///
/// assert_eq!(sorted(["rr", "", "gb"]), sorted(["gb", "rr", ""]));
/// ```
#[inline]
pub fn sorted<T: Ord, C: AsMut<[T]>>(mut parts: C) -> C {
    parts.as_mut().sort_unstable();
    parts
}

/// Cells with their labels exchanged so that they first appear in rising order. The labels below
/// `first` are not interchangeable, and stay: with 1, that is a 0 for an empty cell.
///
/// ```
/// use statewalk::symmetry::relabelled;
///
/// assert_eq!(relabelled([7, 0, 3, 7], 1), [1, 0, 2, 1]);
/// ```
#[inline]
pub fn relabelled<C: AsMut<[u8]>>(mut cells: C, first: u8) -> C {
    let (mut names, mut next) = ([None; 256], first);
    for label in cells.as_mut().iter_mut().filter(|label| **label >= first) {
        *label = *names[usize::from(*label)].get_or_insert_with(|| {
            next = next.wrapping_add(1);
            next.wrapping_sub(1)
        });
    }
    cells
}
