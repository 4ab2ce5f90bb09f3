//! How a board is read and shown.

use std::str::FromStr;

use statewalk::{Picture, Show};

use crate::rules::{Car, MOST_CARS, Places, RushHour, SIDE, Slide};

impl FromStr for RushHour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let board: Vec<char> = text.chars().filter(|&mark| mark != '/').collect();
        if let Some(mark) = board.iter().find(|mark| !matches!(mark, 'A'..='Z' | 'o' | 'x')) {
            return Err(format!("{mark:?} is not a car (A to Z), an empty cell (o) or a wall (x)"));
        }
        if board.len() != 36 {
            return Err(format!("a board has 36 cells, and this one has {}", board.len()));
        }
        let marked = |mark| (0..36).filter(|&cell| board[cell] == mark).map(|cell| 1 << cell).sum();
        let mut puzzle = Self { cars: Vec::new(), walls: marked('x'), start: [0; MOST_CARS] };
        for name in ('A'..='Z').filter(|name| board.contains(name)) {
            let (car, place) = read_car(name, marked(name))
                .ok_or(format!("car {name} is not a straight line of two or more cells"))?;
            puzzle.start[puzzle.cars.len()] = place;
            puzzle.cars.push(car);
        }
        match puzzle.cars.first() {
            Some(Car { name: 'A', is_across: true, .. }) => Ok(puzzle),
            _ => Err("there must be a red car, A, that lies across".to_owned()),
        }
    }
}

/// The car that covers exactly these cells, and its place.
fn read_car(name: char, cells: u64) -> Option<(Car, u8)> {
    let (first, length) = (cells.trailing_zeros() as u8, cells.count_ones() as u8);
    let (row, column, is_across) = (first / SIDE, first % SIDE, cells & cells >> 1 != 0);
    let (lane, place) = if is_across { (row, column) } else { (column, row) };
    let car = Car { name, length, is_across, lane };
    (length >= 2 && place + length <= SIDE && car.cells(place) == cells).then_some((car, place))
}

impl Show for RushHour {
    fn show_state(&self, places: &Places) -> String {
        let mark = |number: u8| {
            let (cell, mut cars) = (1 << number, self.cars.iter().zip(places));
            match cars.find(|&(car, &place)| car.cells(place) & cell != 0) {
                Some((car, _)) => car.name,
                None if self.walls & cell != 0 => 'x',
                None => 'o',
            }
        };
        let row = |row| (0..SIDE).map(|column| mark(row * SIDE + column)).collect();
        (0..SIDE).map(row).collect::<Vec<String>>().join("/")
    }

    fn show_action(&self, slide: &Slide) -> String {
        format!("{}{:+}", self.cars[slide.car].name, slide.by)
    }

    fn picture(&self, places: &Places) -> Picture {
        Picture::board(self.show_state(places).split('/'), 'o')
    }
}
