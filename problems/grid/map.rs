//! A map: its terrain, and the steps that each cell allows.

use statewalk::InputError;

/// A cell: `x` counts columns from the left, and `y` rows from the top, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Cell {
    /// The cell in this column and row.
    pub fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// Off the top or the left it wraps to a cell that is on no map.
    #[inline]
    fn moved(self, (across, down): (i16, i16)) -> Self {
        Self { x: self.x.wrapping_add_signed(across), y: self.y.wrapping_add_signed(down) }
    }
}

/// A step's direction. North is up. Steps are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Compass {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

/// How far across and down each [`Compass`] point leads.
const OFFSETS: [(i16, i16); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Compass {
    #[inline]
    pub(super) fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    #[inline]
    pub(super) fn of(self, cell: Cell) -> Cell {
        cell.moved(OFFSETS[self as usize])
    }
}

/// A step stays within one kind of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Terrain {
    Wall,
    Land,
    Water,
}

/// The cells that a maze marks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks {
    pub start: Option<Cell>,
    pub goals: Vec<Cell>,
}

pub(super) fn ragged(found: usize, wanted: usize) -> InputError {
    InputError::new(format!("the map is ragged: this row has {found} cells, not {wanted}"))
}

/// A Moving AI map or a text maze. Parse one from its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: usize,
    pub(super) terrain: Vec<Terrain>,
    /// One bit for each [`Compass`] point in which a step can leave each cell.
    exits: Vec<u8>,
    /// The cost of entering each cell. Empty if all cost 1.
    pub(super) costs: Vec<u8>,
    /// `None` for a Moving AI map.
    pub(super) marks: Option<Marks>,
}

impl Map {
    /// The longest side.
    pub(super) const MOST_SIDE: usize = u16::MAX as usize;
    /// The most cells: 16,384 squared.
    const MOST_CELLS: u64 = 1 << 28;

    pub(super) fn check_size(width: u64, height: u64) -> Result<(), InputError> {
        let (side, cells) = (Self::MOST_SIDE as u64, Self::MOST_CELLS);
        if (1..=side).contains(&width) && (1..=side).contains(&height) && width * height <= cells {
            return Ok(());
        }
        let limits = format!("each side must be from 1 to {side}, with at most {cells} cells");
        Err(InputError::new(format!("the map is {width} wide and {height} high: {limits}")))
    }

    pub(super) fn new(
        width: usize,
        terrain: Vec<Terrain>,
        costs: Vec<u8>,
        marks: Option<Marks>,
    ) -> Self {
        let map = Self { width, terrain, exits: Vec::new(), costs, marks };
        let cells =
            (0..map.height()).flat_map(|y| (0..width).map(move |x| Cell::new(x as u16, y as u16)));
        Self { exits: cells.map(|cell| map.find_exits(cell)).collect(), ..map }
    }

    /// A diagonal step cuts no corner: it needs both straight steps beside it.
    fn find_exits(&self, cell: Cell) -> u8 {
        let Some(here) = self.terrain_at(cell).filter(|&here| here != Terrain::Wall) else {
            return 0;
        };
        let alike = (0..8).fold(0_u8, |bits, way| {
            bits | u8::from(self.terrain_at(cell.moved(OFFSETS[way])) == Some(here)) << way
        });
        alike & (0b0101_0101 | (alike.rotate_left(1) & alike.rotate_right(1)))
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * self.width + usize::from(cell.x)
    }

    fn terrain_at(&self, cell: Cell) -> Option<Terrain> {
        self.terrain.get(self.index(cell)).copied().filter(|_| usize::from(cell.x) < self.width)
    }

    #[inline]
    pub(super) fn exits(&self, cell: Cell) -> u8 {
        self.exits.get(self.index(cell)).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn cost(&self, cell: Cell) -> u64 {
        self.costs.get(self.index(cell)).map_or(1, |&cost| cost.into())
    }

    pub(super) fn check_open(&self, what: &str, cell: Cell) -> Result<(), InputError> {
        let (width, height) = (self.width, self.height());
        let place = match self.terrain_at(cell) {
            None => &format!("off the map, which is {width} wide and {height} high"),
            Some(Terrain::Wall) => "inside a wall; X is the column and Y the row, from 0",
            Some(_) => return Ok(()),
        };
        Err(InputError::new(format!("the {what} {cell} is {place}")))
    }

    /// The columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows.
    pub fn height(&self) -> usize {
        self.terrain.len() / self.width
    }

    /// Whether a cell is on the map and no wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.terrain_at(cell).is_some_and(|terrain| terrain != Terrain::Wall)
    }

    /// A maze's `S`.
    pub fn start(&self) -> Option<Cell> {
        self.marks.as_ref()?.start
    }

    /// Each `G` of a maze, in reading order.
    pub fn goals(&self) -> &[Cell] {
        self.marks.as_ref().map_or(&[], |marks| &marks.goals)
    }
}
