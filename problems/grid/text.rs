//! How cells, steps and maps look.

use std::fmt;
use std::str::FromStr;

use statewalk::{InputError, Picture, Show};

use super::map::Terrain;
use super::{Cell, Compass, Grid, Map};

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let sides = text.trim_matches([' ', '(', ')']).split_once(',');
        let cell = sides
            .and_then(|(x, y)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        let most = Map::MOST_SIDE - 1;
        let fault = || format!("`{text}` is not a cell: write X,Y, each from 0 to {most}");
        cell.ok_or_else(|| InputError::new(fault()))
    }
}

impl fmt::Display for Compass {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["n", "ne", "e", "se", "s", "sw", "w", "nw"][*self as usize])
    }
}

impl Map {
    /// Ground that costs at least `least_cost` is a digit.
    fn rows(&self, wall: u8, water: u8, least_cost: u8) -> Vec<Vec<u8>> {
        let letter = |terrain: &Terrain| match terrain {
            Terrain::Wall => wall,
            Terrain::Land => b'.',
            Terrain::Water => water,
        };
        let row = |row: &[Terrain]| row.iter().map(letter).collect();
        let mut rows: Vec<Vec<u8>> = self.terrain.chunks(self.width()).map(row).collect();
        for (letter, &cost) in rows.iter_mut().flatten().zip(&self.costs) {
            *letter = if *letter == b'.' && cost >= least_cost { b'0' + cost } else { *letter };
        }
        rows
    }
}

/// The map in the form that it was read from. It reads back with the default [`Legend`](super::Legend),
/// and with its costs if it has any.
impl fmt::Display for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.rows(if self.marks.is_some() { b'#' } else { b'@' }, b'W', 0);
        for (cells, mark) in [(self.start().as_slice(), b'S'), (self.goals(), b'G')] {
            cells.iter().for_each(|cell| rows[usize::from(cell.y)][usize::from(cell.x)] = mark);
        }
        if self.marks.is_none() {
            let (width, height) = (self.width(), self.height());
            writeln!(formatter, "type octile\nheight {height}\nwidth {width}\nmap")?;
        }
        rows.iter().try_for_each(|row| writeln!(formatter, "{}", row.escape_ascii()))
    }
}

impl Show for Grid {
    fn show_state(&self, cell: &Cell) -> String {
        cell.to_string()
    }

    fn show_action(&self, direction: &Compass) -> String {
        direction.to_string()
    }

    fn picture(&self, cell: &Cell) -> Picture {
        Picture::Point(cell.x.into(), cell.y.into())
    }

    fn map(&self) -> Option<Vec<String>> {
        Some(
            self.map.rows(b'#', b'~', 2).iter().map(|row| row.escape_ascii().to_string()).collect(),
        )
    }

    fn cost_unit(&self) -> f64 {
        self.steps[0] as f64
    }
}
