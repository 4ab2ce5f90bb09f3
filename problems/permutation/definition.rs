//! A puzzle, and the steps that a solution may take.

use std::sync::{Arc, OnceLock};

use statewalk::InputError;

use super::group::Group;
use super::mapping::Mapping;
use super::position::{Position, Set};
use super::reader;
use super::turns::Moves;

const MOST_STEPS: usize = 1024;

/// What counts as one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Any power of a move.
    Half,
    /// A move, or its inverse.
    Quarter,
}

/// A puzzle as its file defines it, with a choice of moves and a metric.
#[derive(Debug)]
pub struct Definition {
    pub(super) sets: Vec<Set>,
    pub(super) solved: Position,
    pub(super) moves: Moves,
    pub(super) steps: Vec<Step>,
    /// For each step and then each next one.
    pub(super) pairs: Vec<Pair>,
    /// What the steps can do to the pieces that can be told apart, once that is asked. `None` if
    /// it did not fit in memory.
    pub(super) group: OnceLock<Option<Group>>,
}

/// A power of one of the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub base: usize,
    pub power: usize,
}

/// What two steps in turn amount to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pair {
    Needed,
    /// One step, or two that come earlier.
    Redundant,
    Nothing,
}

impl Definition {
    /// Reads a `.tws` file. Solutions use the moves named, or all if none is.
    ///
    /// A puzzle has at most 512 pieces and 256 moves, and a set's pieces times its twists are at most 255.
    pub fn read(text: &str, allowed: &[&str], metric: Metric) -> Result<Arc<Self>, InputError> {
        let (sets, solved, moves) = reader::read(text)?;
        let names = || moves.0.iter().map(|known| &known.name);
        if let Some(unknown) = allowed.iter().find(|&&name| names().all(|known| known != name)) {
            return Err(InputError::unknown("move", unknown, names()));
        }
        let mut steps = Vec::new();
        for (base, known) in moves.0.iter().enumerate() {
            let is_allowed = if allowed.is_empty() {
                known.is_step
            } else {
                allowed.contains(&known.name.as_str())
            };
            let is_step = |&power: &usize| {
                is_allowed && (metric == Metric::Half || power == 1 || power + 1 == known.order())
            };
            steps.extend((1..known.order()).filter(is_step).map(|power| Step { base, power }));
        }
        if !(1..=MOST_STEPS).contains(&steps.len()) {
            let count = steps.len();
            return Err(InputError::new(format!(
                "the moves and their powers make {count} steps, and a puzzle has from 1 to {MOST_STEPS}"
            )));
        }
        let pairs = pairs(&moves, &steps);
        Ok(Arc::new(Self { sets, solved, moves, steps, pairs, group: OnceLock::new() }))
    }

    pub(super) fn mapping(&self, step: Step) -> &Mapping {
        &self.moves.0[step.base].powers[step.power - 1]
    }

    /// One mapping for each move that is allowed.
    pub(super) fn generators(&self) -> impl Iterator<Item = &Mapping> {
        self.steps.iter().filter(|step| step.power == 1).map(|&step| self.mapping(step))
    }

    pub(super) fn step_name(&self, step: usize) -> String {
        self.steps
            .get(step)
            .map_or(String::new(), |step| self.moves.0[step.base].name_of(step.power))
    }

    #[inline(always)]
    pub(super) fn pair(&self, last: usize, next: usize) -> Pair {
        self.pairs.get(last * self.steps.len() + next).copied().unwrap_or(Pair::Needed)
    }
}

fn pairs(moves: &Moves, steps: &[Step]) -> Vec<Pair> {
    let commute = |one: usize, other: usize| match (
        moves.0[one].powers.first(),
        moves.0[other].powers.first(),
    ) {
        (Some(one), Some(other)) => {
            (0..one.0.len()).all(|point| one.of(other.of(point)) == other.of(one.of(point)))
        }
        _ => true,
    };
    let commutes_with_earlier: Vec<Vec<bool>> =
        (0..moves.0.len()).map(|one| (0..one).map(|other| commute(one, other)).collect()).collect();
    let pair = |last: Step, next: Step| {
        let (base, order) = (last.base, moves.0[last.base].order());
        let power = (last.power + next.power) % order;
        // In quarter turns, `X' X'` is `X X` again.
        let is_replaced =
            || steps.contains(&Step { base, power }) || (power == 2 && last.power != 1);
        match commutes_with_earlier[base].get(next.base) {
            Some(true) => Pair::Redundant,
            _ if base == next.base && power == 0 => Pair::Nothing,
            _ if base == next.base && is_replaced() => Pair::Redundant,
            _ => Pair::Needed,
        }
    };
    steps.iter().flat_map(|&last| steps.iter().map(move |&next| pair(last, next))).collect()
}
