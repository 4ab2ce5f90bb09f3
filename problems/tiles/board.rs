//! A board of sliding tiles as plain numbers, and what can be known of it without search.

use std::fmt;

use statewalk::{InputError, Picture, Random};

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
    width: usize,
    tiles: Vec<u8>,
}

const NAMED_GOALS: [&str; 3] = ["last", "first", "snail"];

impl Board {
    /// The longest side.
    pub const MOST_SIDE: usize = 16;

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
        complain(
            &mut tiles.iter().copied().filter(|&tile| tile >= tiles.len()),
            "too large for the board",
        );
        complain(&mut (0..tiles.len()).filter(|&tile| copies[tile] > 1), "repeated");
        complain(&mut (0..tiles.len()).filter(|&tile| copies[tile] == 0), "missing");
        if faults.is_empty() {
            Ok(Self { width, tiles: tiles.iter().map(|&tile| tile as u8).collect() })
        } else {
            Err(InputError::new(faults.join(", ")))
        }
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

    /// A goal of this board's size: `last` or `first` for where the blank is, `snail` for a
    /// clockwise spiral, or any board.
    pub fn goal(&self, text: &str) -> Result<Self, InputError> {
        let size = self.tiles.len();
        let goal = match text.trim().to_ascii_lowercase().as_str() {
            "last" => Self::solved(self.width, self.height())?,
            "first" => self.with_tiles((0..size).map(|tile| tile as u8).collect()),
            "snail" => self.snail(),
            name if !name.contains(|letter: char| letter.is_ascii_digit()) => {
                return Err(InputError::unknown("goal", text, NAMED_GOALS));
            }
            _ => text.parse().map_err(|error: InputError| {
                InputError::new(format!("in the goal, {}", error.message))
            })?,
        };
        self.check_same_size(&goal).map(|()| goal)
    }

    pub(in super::super) fn check_same_size(&self, goal: &Self) -> Result<(), InputError> {
        let size = |board: &Self| format!("{} wide and {} high", board.width, board.height());
        if size(self) == size(goal) {
            Ok(())
        } else {
            Err(InputError::new(format!(
                "the board is {}, but the goal is {}",
                size(self),
                size(goal)
            )))
        }
    }

    fn snail(&self) -> Self {
        let mut tiles = vec![0; self.tiles.len()];
        let mut headings = [Slide::Right, Slide::Down, Slide::Left, Slide::Up];
        let mut cell = 0;
        for tile in 1..tiles.len() {
            tiles[cell] = tile as u8;
            let ahead =
                |heading: Slide| self.neighbour(cell, heading).filter(|&next| tiles[next] == 0);
            if ahead(headings[0]).is_none() {
                headings.rotate_left(1);
            }
            cell = ahead(headings[0]).unwrap_or(cell);
        }
        self.with_tiles(tiles)
    }

    /// Whether moves can turn this board into `goal`. Each move is one swap and takes the blank one
    /// step, so the swaps needed and the blank's distance must be both even or both odd.
    pub fn can_reach(&self, goal: &Self) -> bool {
        if self.check_same_size(goal).is_err() {
            return false;
        }
        let homes = goal.cells();
        let (mut wanted, mut swaps): (Vec<usize>, _) =
            (self.tiles.iter().map(|&tile| homes[usize::from(tile)]).collect(), 0);
        for cell in 0..wanted.len() {
            while wanted[cell] != cell {
                let home = wanted[cell];
                wanted.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.distance(self.cells()[0], homes[0]) % 2
    }

    /// Why the board cannot reach `goal`, with the named goals that it can.
    pub(in super::super) fn why_unsolvable(&self, goal: &Self) -> Option<String> {
        if self.can_reach(goal) {
            return None;
        }
        let others: Vec<&str> = NAMED_GOALS
            .into_iter()
            .filter(|name| self.goal(name).is_ok_and(|other| self.can_reach(&other)))
            .collect();
        let advice = if others.is_empty() {
            String::new()
        } else {
            format!("; it can reach the goal `{}`", others.join("` or `"))
        };
        Some(format!(
            "the board has the wrong parity for this goal, and no move changes that{advice}"
        ))
    }

    /// A board chosen uniformly from those that can reach this one.
    pub fn shuffled(&self, random: &mut Random) -> Self {
        loop {
            let mut board = self.clone();
            random.shuffle(&mut board.tiles);
            if board.can_reach(self) {
                return board;
            }
        }
    }

    /// This board after random moves, none of which undoes the last.
    pub fn scrambled(&self, moves: u64, random: &mut Random) -> Self {
        let (mut board, mut blank, mut came_from) = (self.clone(), self.cells()[0], None);
        for _ in 0..moves {
            let ways = || {
                Slide::ALL
                    .into_iter()
                    .filter_map(|slide| self.neighbour(blank, slide))
                    .filter(|&cell| Some(cell) != came_from)
            };
            let next = ways().nth(random.below(ways().count())).unwrap_or(blank);
            board.tiles.swap(blank, next);
            (came_from, blank) = (Some(blank), next);
        }
        board
    }

    /// The board as traces and `--show` draw it.
    pub fn picture(&self) -> Picture {
        let label = |&tile: &u8| if tile == 0 { String::new() } else { tile.to_string() };
        Picture::Board(
            self.tiles.chunks(self.width).map(|row| row.iter().map(label).collect()).collect(),
        )
    }
}

fn check_size(width: usize, height: usize) -> Result<(), InputError> {
    if [width, height].iter().all(|side| (2..=Board::MOST_SIDE).contains(side)) {
        return Ok(());
    }
    Err(InputError::new(format!(
        "the board is {width} wide and {height} high; each side must be from 2 to {}",
        Board::MOST_SIDE
    )))
}

/// Rows with `/` between them, which [`FromStr`](std::str::FromStr) reads back.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |tiles: &[u8]| tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        formatter.pad(&self.tiles.chunks(self.width).map(row).collect::<Vec<_>>().join("/"))
    }
}
