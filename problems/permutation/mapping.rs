//! A permutation of points. A point is one twist of one spot, so a mapping is a whole move.

/// Where each point goes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

    /// Whether some point is moved by both.
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..self.0.len()).any(|point| self.of(point) != point && other.of(point) != point)
    }

    /// By squaring, so that no count takes long.
    pub fn power(&self, times: i64) -> Self {
        match times {
            ..0 => self.inverse().power(-times),
            0 => Self::identity(self.0.len()),
            1 => self.clone(),
            _ if times % 2 == 0 => self.then(self).power(times / 2),
            _ => self.power(times - 1).then(self),
        }
    }

    /// The identity, itself, its square and so on, each once. `None` if they are more than `most`.
    pub fn powers(&self, most: usize) -> Option<Vec<Self>> {
        let next = |power: &Self| Some(power.then(self)).filter(|it| it.first_moved().is_some());
        let all = std::iter::successors(Some(Self::identity(self.0.len())), next);
        Some(all.take(most + 1).collect::<Vec<_>>()).filter(|powers| powers.len() <= most)
    }
}
