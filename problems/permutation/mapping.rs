//! A permutation of points. A point is one twist of one spot, so a mapping is a whole move.

/// Where each point goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mapping(pub Vec<u16>);

impl Mapping {
    pub fn identity(points: usize) -> Self {
        Self((0..points as u16).collect())
    }

    pub fn of(&self, point: usize) -> usize {
        self.0[point].into()
    }

    pub fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|&point| next.0[usize::from(point)]).collect())
    }

    pub fn follow_with(&mut self, next: &Self) {
        self.0.iter_mut().for_each(|point| *point = next.0[usize::from(*point)]);
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        (0..).zip(&self.0).for_each(|(from, &to)| inverse.0[usize::from(to)] = from);
        inverse
    }

    pub fn first_moved(&self) -> Option<usize> {
        (0..self.0.len()).find(|&point| self.of(point) != point)
    }

    /// The points to which these mappings, in any sequence, can send one.
    pub fn orbit(generators: &[Self], first: usize) -> Vec<usize> {
        let (mut orbit, mut expanded) = (vec![first], 0);
        while let Some(&point) = orbit.get(expanded) {
            for next in generators.iter().map(|generator| generator.of(point)) {
                orbit.extend(Some(next).filter(|next| !orbit.contains(next)));
            }
            expanded += 1;
        }
        orbit
    }

    /// Itself, its square and so on, up to the last before the identity. `None` if they are more
    /// than `most`.
    pub fn powers(&self, most: usize) -> Option<Vec<Self>> {
        let all = std::iter::successors(Some(self.clone()), |power| Some(power.then(self)));
        let powers: Vec<Self> =
            all.take_while(|power| power.first_moved().is_some()).take(most + 1).collect();
        (powers.len() <= most).then_some(powers)
    }
}
