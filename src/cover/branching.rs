//! An exact cover as a constraint problem, in whichever representation suits its size.

use super::representation::Representation;
use super::{ExactCover, masks, sets};
use crate::constraint::digest;
use crate::{ConstraintProblem, Shape};

/// Some options that fit together: the state of a search for an [`ExactCover`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PartialCover(State);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum State {
    Masks(masks::State),
    Sets(sets::State),
}

impl ExactCover {
    #[inline]
    fn representation(&self) -> &Representation {
        let items = self.items.names.len();
        self.representation.get_or_init(|| Representation::new(self.primary, items, &self.options))
    }

    /// The item whose options are the state's choices.
    pub(super) fn scarcest(&self, state: &PartialCover) -> Option<usize> {
        match (self.representation(), &state.0) {
            _ if self.remaining(state) == 0 => None,
            (Representation::Masks(masks), State::Masks(state)) => masks.scarcest(state),
            (Representation::Sets(sets), State::Sets(state)) => sets.scarcest(state).0,
            _ => None,
        }
    }
}

impl ConstraintProblem for ExactCover {
    type State = PartialCover;
    type Choice = usize;

    fn start(&self) -> PartialCover {
        PartialCover(match self.representation() {
            Representation::Masks(masks) => State::Masks(masks.start()),
            Representation::Sets(sets) => State::Sets(sets.start()),
        })
    }

    fn choices(&self, state: &PartialCover, mut emit: impl FnMut(usize, PartialCover)) {
        match (self.representation(), &state.0) {
            (Representation::Masks(masks), State::Masks(state)) => {
                masks.choices(state, &mut |option, next| {
                    emit(option, PartialCover(State::Masks(next)))
                });
            }
            (Representation::Sets(sets), State::Sets(state)) => {
                sets.choices(state, &mut |option, next| {
                    emit(option, PartialCover(State::Sets(next)))
                });
            }
            _ => {}
        }
    }

    /// The primary items that are not covered yet.
    #[inline]
    fn remaining(&self, state: &PartialCover) -> u32 {
        match &state.0 {
            State::Masks(state) => state.uncovered.count_ones(),
            State::Sets(state) => state.uncovered,
        }
    }

    fn shape(&self) -> Shape {
        Shape::new().tree().reentrant()
    }

    fn heap_bytes(&self, state: &PartialCover) -> usize {
        match &state.0 {
            State::Masks(state) => state.heap_bytes(),
            State::Sets(_) => sets::STEP_BYTES,
        }
    }

    fn why_unsolvable(&self) -> Option<String> {
        let mut is_offered = vec![false; self.items.names.len()];
        self.options.iter().flatten().for_each(|entry| is_offered[entry.item as usize] = true);
        let item = is_offered[..self.primary].iter().position(|is_offered| !is_offered)?;
        Some(format!("no option covers `{}`", self.items.names[item]))
    }

    fn fingerprint(&self, state: &PartialCover) -> Option<u64> {
        Some(match &state.0 {
            State::Masks(state) => digest([0, 64].map(|shift| (state.forbidden >> shift) as u64)),
            State::Sets(state) => state.digest(),
        })
    }
}
