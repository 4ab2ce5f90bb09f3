//! Estimates of the slides left.

use crate::rules::{Places, RushHour, SIDE};

/// Each car in the red car's way must move, and then the red car must.
pub fn blockers(puzzle: &RushHour, places: &Places) -> Option<u32> {
    let red = &puzzle.cars[0];
    let way: u64 = (places[0] + red.length..SIDE).map(|along| red.cell(along)).sum();
    if way & puzzle.walls != 0 {
        return None;
    }
    let cars = puzzle.cars.iter().zip(places);
    let in_the_way = cars.filter(|&(car, &place)| car.cells(place) & way != 0).count();
    Some(in_the_way as u32 + u32::from(way != 0))
}

/// The cells between the red car and the exit. It overestimates, for `check` to catch.
pub fn distance(puzzle: &RushHour, places: &Places) -> Option<u32> {
    Some(u32::from(SIDE - puzzle.cars[0].length - places[0]))
}
