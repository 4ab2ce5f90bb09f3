//! The rules. Leave the depot, visit every place within its window of time, and come back. One may wait.

use statewalk::{Dominance, Problem, Shape};

pub const DEPOT: usize = 0;
/// The places that are left are the bits of a `u128`.
pub const MOST_PLACES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trip {
    pub unvisited: u128,
    pub place: u8,
    pub time: u32,
}

pub struct Tours {
    travel: Vec<Vec<u32>>,
    /// The earliest and the latest arrival at each place.
    windows: Vec<(u32, u32)>,
    /// The least time from each place to each, by any way.
    quickest: Vec<Vec<u32>>,
    /// Each place's shortest road in, and its shortest out.
    shortest: Vec<(u32, u32)>,
}

impl Tours {
    pub fn new(travel: Vec<Vec<u32>>, windows: Vec<(u32, u32)>) -> Self {
        let (places, mut quickest) = (0..travel.len(), travel.clone());
        for between in places.clone() {
            let onwards = quickest[between].clone();
            for row in &mut quickest {
                let first = row[between];
                row.iter_mut()
                    .zip(&onwards)
                    .for_each(|(time, rest)| *time = (first + rest).min(*time));
            }
        }
        let shortest = |place: usize| {
            let others = || places.clone().filter(move |&other| other != place);
            let (into, out) =
                (others().map(|it| travel[it][place]), others().map(|it| travel[place][it]));
            (into.min().unwrap_or(0), out.min().unwrap_or(0))
        };
        let shortest = places.clone().map(shortest).collect();
        Self { travel, windows, quickest, shortest }
    }
}

impl Problem for Tours {
    type State = Trip;
    type Code = Trip;
    /// The next place.
    type Action = u8;
    type Cost = u32;

    fn start(&self) -> Trip {
        let unvisited = u128::MAX >> (MOST_PLACES - self.travel.len());
        Trip { unvisited, place: DEPOT as u8, time: self.windows[DEPOT].0 }
    }

    fn encode(&self, trip: &Trip) -> Trip {
        *trip
    }

    fn borrow_code<'s>(&self, trip: &'s Trip) -> std::borrow::Cow<'s, Trip> {
        std::borrow::Cow::Borrowed(trip)
    }

    fn successors(&self, trip: &Trip, mut emit: impl FnMut(u8, Trip, u32)) {
        // The depot comes last.
        for next in places(trip.unvisited).filter(|&next| next != DEPOT || trip.unvisited == 1) {
            let (cost, (earliest, latest)) =
                (self.travel[usize::from(trip.place)][next], self.windows[next]);
            let (time, unvisited) = ((trip.time + cost).max(earliest), trip.unvisited ^ 1 << next);
            let is_in_time =
                |later: usize| time + self.quickest[next][later] <= self.windows[later].1;
            if time <= latest && places(unvisited).all(is_in_time) {
                emit(next as u8, Trip { unvisited, place: next as u8, time }, cost);
            }
        }
    }

    fn is_goal(&self, trip: &Trip) -> bool {
        trip.unvisited == 0
    }

    /// Each place that is left must be entered. Each but the depot must be left, and so must this one.
    fn heuristic(&self, trip: &Trip) -> Option<u32> {
        let roads = places(trip.unvisited).map(|place| self.shortest[place]);
        let (into, out) = roads.fold((0, 0), |sums, road| (sums.0 + road.0, sums.1 + road.1));
        Some(into.max(out + self.shortest[usize::from(trip.place)].1 - self.shortest[DEPOT].1))
    }

    fn shape(&self) -> Shape {
        Shape::new().layered()
    }
}

/// At one place, with the same places left, it is never worse to be earlier.
impl Dominance for Tours {
    type Key = (u128, u8);

    fn key(&self, trip: &Trip) -> (u128, u8) {
        (trip.unvisited, trip.place)
    }

    fn dominates(&self, trip: &Trip, other: &Trip) -> bool {
        trip.time <= other.time
    }
}

pub fn places(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
