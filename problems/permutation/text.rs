//! How positions and steps are shown.

use statewalk::{Picture, Show};

use super::position::{Position, Set, UNNAMED};
use super::rules::{Permutation, Places};

/// Each set's name and the piece in each of its spots, with `+` before a twist other than 0.
fn pieces(position: &Position, sets: &[Set]) -> Vec<Vec<String>> {
    let unknown = |set: &Set| [vec![set.name.clone()], vec!["?".to_owned(); set.spots]].concat();
    let mut rows = Vec::from_iter(sets.iter().map(unknown));
    for piece in &position.0 {
        let (spot, twist) = sets[piece.set].spot_and_twist(piece.point);
        let label = if piece.label == UNNAMED { "?".to_owned() } else { piece.label.to_string() };
        rows[piece.set][1 + spot] = if twist == 0 { label } else { format!("{label}+{twist}") };
    }
    rows
}

/// The same, with a text for each set.
pub(super) fn rows(position: &Position, sets: &[Set]) -> Vec<String> {
    pieces(position, sets).iter().map(|row| row.join(" ")).collect()
}

impl Show for Permutation {
    fn show_state(&self, places: &Places) -> String {
        rows(&self.layout.position(places.bytes()), &self.definition.sets).join(" / ")
    }

    fn show_action(&self, &step: &u16) -> String {
        self.definition.step_name(step.into())
    }

    fn picture(&self, places: &Places) -> Picture {
        Picture::Pieces(pieces(&self.layout.position(places.bytes()), &self.definition.sets))
    }

    fn caption(&self) -> Option<String> {
        Some(
            "Each set lists the piece in each of its spots: 3+1 is piece 3, twisted once."
                .to_owned(),
        )
    }
}
