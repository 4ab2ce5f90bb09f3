//! What a sequence of moves does to a puzzle.

use super::mapping::Mapping;

#[derive(Clone, Debug)]
pub(super) struct Effect {
    pub pieces: Mapping,
    /// How the whole puzzle turns, and its goal with it.
    pub grip: Mapping,
    /// Whether it uses only moves that a solution may use too.
    pub is_made_of_steps: bool,
}

impl Effect {
    pub fn then(&self, next: &Self) -> Self {
        Self {
            pieces: self.pieces.then(&next.pieces),
            grip: self.grip.then(&next.grip),
            is_made_of_steps: self.is_made_of_steps && next.is_made_of_steps,
        }
    }

    pub fn power(&self, times: i64) -> Self {
        Self { pieces: self.pieces.power(times), grip: self.grip.power(times), ..*self }
    }
}
