//! A puzzle's pieces as the features of a search for novelty.

use super::Pieces;
use crate::advice::Advisor;
use crate::{Advised, Novelty};

impl<P: Pieces> Advisor<P> {
    pub(crate) fn with_pieces(mut self) -> Self {
        self.pieces = |problem, state, features| {
            problem.locate(state, |piece, place| {
                features.push(place.rotate_left(usize::BITS / 2) ^ piece)
            });
        };
        self
    }
}

impl Novelty {
    /// Takes each piece in its place as a feature.
    pub fn by_pieces<P: Pieces>(self) -> Advised<P> {
        Advised { order: Self::ORDER, advisor: Advisor::SILENT.with_pieces() }
    }
}
