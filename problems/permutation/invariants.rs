//! The parity and the total twist of each orbit of spots, which bound the size of a puzzle's group.

use super::mapping::Mapping;
use super::position::Set;

pub(super) struct Invariants<'a>(Vec<Orbit<'a>>);

struct Orbit<'a> {
    set: &'a Set,
    spots: Vec<usize>,
    /// In how many ways the moves can lay one piece in one spot.
    twists: usize,
}

impl<'a> Invariants<'a> {
    pub fn new(generators: &[Mapping], sets: &'a [Set]) -> Self {
        let mut orbits = Vec::new();
        for set in sets {
            let mut unseen: Vec<usize> = (0..set.spots).collect();
            while let Some(&first) = unseen.first() {
                let (points, spots) = set.orbit(generators, set.point(first, 0));
                unseen.retain(|spot| !spots.contains(spot));
                orbits.push(Orbit { set, twists: points.len() / spots.len(), spots });
            }
        }
        Self(orbits)
    }

    /// A mapping's parities and total twists, each as the rotation of a cycle of points of its own.
    pub fn of(&self, mapping: &Mapping) -> Mapping {
        let mut cycles = Vec::new();
        for Orbit { set, spots, .. } in &self.0 {
            let image = |&spot: &usize| set.spot_and_twist(mapping.of(set.point(spot, 0)));
            let (to, twists): (Vec<usize>, Vec<usize>) = spots.iter().map(image).unzip();
            let inversions =
                |index: usize| to[..index].iter().filter(|&&it| it > to[index]).count();
            let parity: usize = (0..to.len()).map(inversions).sum();
            for (turn, size) in [(parity, 2), (twists.iter().sum(), set.twists)] {
                let first = cycles.len();
                cycles.extend((0..size).map(|point| (first + (point + turn) % size) as u16));
            }
        }
        Mapping(cycles)
    }

    /// The logarithm of the most mappings that can change no parity and no total twist.
    pub fn log_order_of_kernel(&self) -> f64 {
        let log_order = |Orbit { spots, twists, .. }: &Orbit<'_>| {
            let even_orders: f64 = (3..=spots.len()).map(|factor| (factor as f64).ln()).sum();
            even_orders + (spots.len() - 1) as f64 * (*twists as f64).ln()
        };
        self.0.iter().map(log_order).sum()
    }
}
