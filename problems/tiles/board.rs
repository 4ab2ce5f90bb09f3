//! A board of sliding tiles as plain numbers.

use std::fmt;

use statewalk::{InputError, Picture};

/// Where the blank goes. Moves are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slide {
    /// `u`
    Up,
    /// `l`
    Left,
    /// `r`
    Right,
    /// `d`
    Down,
}

impl Slide {
    pub(in super::super) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// Whether this move takes the blank back to where it was before `last`.
    #[inline]
    pub fn undoes(self, last: Self) -> bool {
        self as u8 + last as u8 == 3
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["u", "l", "r", "d"][*self as usize])
    }
}

/// A valid rectangle of tiles, from 2×2 to 16×16, with 0 for the blank.
///
/// ```
/// use statewalk::problems::tiles::Board;
///
/// let board: Board = "1 2 3/4 _ 5".parse()?;
/// assert_eq!((board.width(), board.height(), board.tiles()), (3, 2, &[1, 2, 3, 4, 0, 5][..]));
/// assert!(board.can_reach(&board.goal("last")?));
/// # Ok::<(), statewalk::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) width: usize,
    pub(super) tiles: Vec<u8>,
}

impl Board {
    /// The longest side.
    pub(super) const MOST_SIDE: usize = 16;

    /// A board with these tiles in reading order.
    pub fn new(width: usize, tiles: &[usize]) -> Result<Self, InputError> {
        if width == 0 || !tiles.len().is_multiple_of(width) {
            return Err(InputError::new(format!(
                "{} tiles do not fill rows of {width}",
                tiles.len()
            )));
        }
        check_size(width, tiles.len() / width)?;
        let mut copies = vec![0; tiles.len()];
        tiles.iter().filter(|&&tile| tile < tiles.len()).for_each(|&tile| copies[tile] += 1);
        let name =
            |tile: usize| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
        let mut faults: Vec<String> = Vec::new();
        let mut complain = |tiles: &mut dyn Iterator<Item = usize>, fault: &str| {
            faults.extend(tiles.take(4).map(|tile| format!("{} is {fault}", name(tile))))
        };
        let mut too_large = tiles.iter().copied().filter(|&tile| tile >= tiles.len());
        complain(&mut too_large, "too large for the board");
        complain(&mut (0..tiles.len()).filter(|&tile| copies[tile] > 1), "repeated");
        complain(&mut (0..tiles.len()).filter(|&tile| copies[tile] == 0), "missing");
        if !faults.is_empty() {
            return Err(InputError::new(faults.join(", ")));
        }
        Ok(Self { width, tiles: tiles.iter().map(|&tile| tile as u8).collect() })
    }

    /// The solved board of this size, with the blank last.
    pub fn solved(width: usize, height: usize) -> Result<Self, InputError> {
        check_size(width, height)?;
        Self::new(width, &(1..width * height).chain([0]).collect::<Vec<_>>())
    }

    /// The same size with other tiles, which the caller knows to be valid.
    pub(in super::super) fn with_tiles(&self, tiles: Vec<u8>) -> Self {
        Self { width: self.width, tiles }
    }

    /// The columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows.
    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    /// The tiles in reading order.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The cell of each tile, the blank's first.
    pub(in super::super) fn cells(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        self.tiles.iter().enumerate().for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
        cells
    }

    /// The cell to which a move takes a blank in `cell`.
    pub(in super::super) fn neighbour(&self, cell: usize, slide: Slide) -> Option<usize> {
        match slide {
            Slide::Up => cell.checked_sub(self.width),
            Slide::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            Slide::Right => (!(cell + 1).is_multiple_of(self.width)).then_some(cell + 1),
            Slide::Down => Some(cell + self.width).filter(|&below| below < self.tiles.len()),
        }
    }

    /// The Manhattan distance between two cells.
    pub(in super::super) fn distance(&self, one: usize, other: usize) -> usize {
        (one / self.width).abs_diff(other / self.width)
            + (one % self.width).abs_diff(other % self.width)
    }

    /// The board as traces and `--show` draw it.
    pub fn picture(&self) -> Picture {
        let label = |&tile: &u8| if tile == 0 { String::new() } else { tile.to_string() };
        let row = |tiles: &[u8]| tiles.iter().map(label).collect();
        Picture::Board(self.tiles.chunks(self.width).map(row).collect())
    }
}

fn check_size(width: usize, height: usize) -> Result<(), InputError> {
    if [width, height].iter().all(|side| (2..=Board::MOST_SIDE).contains(side)) {
        return Ok(());
    }
    let limits = format!("each side must be from 2 to {}", Board::MOST_SIDE);
    Err(InputError::new(format!("the board is {width} wide and {height} high; {limits}")))
}

/// Rows with `/` between them, which [`FromStr`](std::str::FromStr) reads back.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |tiles: &[u8]| tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        formatter.pad(&self.tiles.chunks(self.width).map(row).collect::<Vec<_>>().join("/"))
    }
}
