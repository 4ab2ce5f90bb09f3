//! A puzzle's symmetries, as tables.

use super::DeriveError;
use super::pieces::{Piece, Pieces};
use crate::space::check::Fault;

/// More than this would be slow to choose from, and gain little.
const MOST_SYMMETRIES: usize = 128;

/// For each piece: the piece that it becomes, and the place that each of its places becomes.
#[derive(Clone)]
pub(super) struct Symmetry(pub Vec<(usize, Vec<u16>)>);

/// [`Pieces::reflect`].
type Reflect<'a> = &'a dyn Fn(usize, usize, usize) -> (usize, usize);

impl Symmetry {
    pub fn all_of(problem: &impl Pieces, pieces: &[Piece]) -> Vec<Result<Self, String>> {
        let reflect: Reflect<'_> =
            &|symmetry, piece, place| problem.reflect(symmetry, piece, place);
        (0..problem.symmetries().min(MOST_SYMMETRIES))
            .map(|it| Self::of(it, pieces, reflect))
            .collect()
    }

    fn of(symmetry: usize, pieces: &[Piece], reflect: Reflect<'_>) -> Result<Self, String> {
        let mut images: Vec<(usize, Vec<u16>)> = Vec::new();
        for (piece, kind) in pieces.iter().enumerate() {
            let refuse = |why: &str| Err(format!("symmetry {symmetry} makes piece {piece} {why}"));
            let (image, mut places) = (reflect(symmetry, piece, 0).0, Vec::new());
            let Some(image_kind) = pieces.get(image) else {
                return refuse("one that does not exist");
            };
            if images.iter().any(|earlier| earlier.0 == image) {
                return refuse(&format!("piece {image}, as it does an earlier one"));
            }
            for place in 0..kind.places() {
                match reflect(symmetry, piece, place) {
                    (other, _) if other != image => {
                        return refuse("different pieces in different places");
                    }
                    (_, to) if to >= image_kind.places() => {
                        return refuse(&format!("lie in place {to}, which cannot be"));
                    }
                    (_, to) => places.push(to as u16),
                }
            }
            images.push((image, places));
        }
        Ok(Self(images))
    }

    /// The places of a state's image. Each piece must be in one of its places.
    pub fn image(&self, places: &[u16]) -> Vec<u16> {
        let mut image = vec![0; places.len()];
        for ((piece, to), &place) in self.0.iter().zip(places) {
            image[*piece] = to[usize::from(place)];
        }
        image
    }

    /// The symmetries of a puzzle that has passed its tests.
    pub fn sound(all: &[Result<Self, String>]) -> Result<Vec<&Self>, DeriveError> {
        let unsound = |why: &String| DeriveError::unsound(Fault::FalseSymmetry, why);
        all.iter().map(|symmetry| symmetry.as_ref().map_err(unsound)).collect()
    }
}
