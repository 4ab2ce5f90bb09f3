//! A puzzle, and the steps that a solution may take.

use std::sync::{Arc, OnceLock};

use statewalk::InputError;

use super::effect::Effect;
use super::group::Group;
use super::mapping::Mapping;
use super::position::{Position, Set, points};
use super::reader::{self, File};
use super::rotations;
use super::turns::{Moves, Turn};

pub(super) const BUNDLED: [(&str, &str); 3] = [
    ("2x2x2", include_str!("bundled/2x2x2.tws")),
    ("3x3x3", include_str!("bundled/3x3x3.tws")),
    ("pyraminx", include_str!("bundled/pyraminx.tws")),
];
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
    pub(super) metric: Metric,
    /// The steps that were chosen, of which the rest are powers.
    generators: Vec<Step>,
    /// For each move, how it turns the whole puzzle.
    rotations: Vec<Mapping>,
    /// Every way to hold the puzzle, if it is solved in any; or else none.
    pub(super) grips: Vec<Mapping>,
    /// For each step and then each next one.
    pub(super) pairs: Vec<Pair>,
    /// What the steps can do to the pieces that can be told apart, once that is asked. `None` if
    /// it did not fit in memory.
    pub(super) group: OnceLock<Option<Group>>,
}

/// A power of one of the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Reads a `.tws` file. Solutions use the moves or powers named, such as `U` and `R2`; or if
    /// none is, all but rotations and aliases.
    ///
    /// A puzzle has at most 512 pieces and 256 moves, and a set's pieces times its twists are at most 255.
    pub fn read(text: &str, allowed: &[&str], metric: Metric) -> Result<Arc<Self>, InputError> {
        let File { sets, solved, moves, any_grip_line } = reader::read(text)?;
        let is_rotation = rotations::find(&moves);
        let generators = generators(&moves, &is_rotation, allowed)?;
        let steps = steps(&moves, &generators, metric)?;
        let rotating = moves.0.iter().zip(&is_rotation).filter(|(_, is)| **is);
        let rotating: Vec<&Mapping> = rotating.map(|(known, _)| known.mapping()).collect();
        let grips = match any_grip_line {
            Some(line) => rotations::grips(&rotating, points(&sets)).map_err(|it| it.at(line))?,
            None => Vec::new(),
        };
        let (pairs, rotations, group) = (pairs(&moves, &steps), Vec::new(), OnceLock::new());
        let mut definition =
            Self { sets, solved, moves, steps, metric, generators, rotations, grips, pairs, group };
        for (known, is_rotation) in definition.moves.0.iter().zip(is_rotation) {
            let parts = known.parts.iter().map(|&part| definition.effect(part));
            let whole = parts.fold(definition.no_effect(), |whole, part| whole.then(&part));
            let rotation = if is_rotation { known.mapping().clone() } else { whole.grip };
            definition.rotations.push(rotation);
        }
        Ok(Arc::new(definition))
    }

    /// The `2x2x2` or `3x3x3` cube or the `pyraminx`, in the notation of competitions.
    ///
    /// ```
    /// use statewalk::problems::permutation::{Definition, Metric, Permutation};
    /// use statewalk::{IdaStar, Strategy};
    ///
    /// let cube = Definition::bundled("3x3x3", &[], Metric::Half)?;
    /// let puzzle = Permutation::new(&cube, "y [Rw: U2]")?;
    /// assert_eq!(IdaStar::new().solve(&puzzle)?.cost(), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bundled(name: &str, allowed: &[&str], metric: Metric) -> Result<Arc<Self>, InputError> {
        match BUNDLED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, text)) => Self::read(text, allowed, metric),
            None => Err(InputError::unknown("puzzle", name, BUNDLED.map(|(known, _)| known))),
        }
    }

    pub(super) fn mapping(&self, step: Step) -> &Mapping {
        &self.moves.0[step.base].powers[step.power]
    }

    pub(super) fn generators(&self) -> impl Iterator<Item = &Mapping> {
        self.generators.iter().map(|&step| self.mapping(step))
    }

    pub(super) fn no_effect(&self) -> Effect {
        let identity = Mapping::identity(points(&self.sets));
        Effect { pieces: identity.clone(), grip: identity, is_made_of_steps: true }
    }

    /// What steps can undo does not turn the goal, even if it is a rotation.
    pub(super) fn effect(&self, turn: Turn) -> Effect {
        let makes = |step: &Step| {
            step.base == turn.base && self.moves.power(turn).is_multiple_of(step.power)
        };
        let is_made_of_steps = self.generators.iter().any(makes);
        let grip = self.rotations[turn.base].power(if is_made_of_steps { 0 } else { turn.times });
        Effect { pieces: self.moves.mapping(turn).clone(), grip, is_made_of_steps }
    }

    pub(super) fn step_name(&self, step: usize) -> String {
        let name = |step: &Step| self.moves.0[step.base].name_of(step.power);
        self.steps.get(step).map(name).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn pair(&self, last: usize, next: usize) -> Pair {
        self.pairs.get(last * self.steps.len() + next).copied().unwrap_or(Pair::Needed)
    }
}

/// The powers that solutions are made of. Each stands for its inverse too.
fn generators(
    moves: &Moves,
    is_rotation: &[bool],
    allowed: &[&str],
) -> Result<Vec<Step>, InputError> {
    let mut turns: Vec<Turn> =
        allowed.iter().map(|word| moves.spelt(word)).collect::<Result<_, _>>()?;
    if allowed.is_empty() {
        let usual =
            (0..moves.0.len()).filter(|&base| !moves.0[base].is_alias && !is_rotation[base]);
        turns.extend(usual.map(|base| Turn { base, times: 1 }));
    }
    let step = |turn: Turn| {
        let power = moves.power(turn);
        Step { base: turn.base, power: power.min(moves.0[turn.base].order() - power) }
    };
    Ok(turns.into_iter().map(step).filter(|step| step.power > 0).collect())
}

fn steps(moves: &Moves, generators: &[Step], metric: Metric) -> Result<Vec<Step>, InputError> {
    let mut steps = Vec::new();
    for &Step { base, power } in generators {
        let order = moves.0[base].order();
        let is_step = |&times: &usize| metric == Metric::Half || times == 1 || times + 1 == order;
        let powers = (1..order).filter(is_step).map(|times| times * power % order);
        steps.extend(powers.filter(|&power| power > 0).map(|power| Step { base, power }));
    }
    steps.sort_unstable();
    steps.dedup();
    if !(1..=MOST_STEPS).contains(&steps.len()) {
        let count = steps.len();
        return Err(InputError::new(format!(
            "the moves and their powers make {count} steps, and a puzzle has from 1 to {MOST_STEPS}"
        )));
    }
    Ok(steps)
}

fn pairs(moves: &Moves, steps: &[Step]) -> Vec<Pair> {
    let commute = |one: usize, other: usize| {
        let (one, other) = (moves.0[one].mapping(), moves.0[other].mapping());
        (0..one.0.len()).all(|point| one.of(other.of(point)) == other.of(one.of(point)))
    };
    let commutes_with_earlier: Vec<Vec<bool>> =
        (0..moves.0.len()).map(|one| (0..one).map(|other| commute(one, other)).collect()).collect();
    let pair = |last: Step, next: Step| {
        let (base, order) = (last.base, moves.0[last.base].order());
        let power = (last.power + next.power) % order;
        // In quarter turns, `X' X'` is `X X` again.
        let is_mirror = last == next && 2 * power == order && 2 * last.power > order;
        let is_replaced = || is_mirror || steps.contains(&Step { base, power });
        match commutes_with_earlier[base].get(next.base) {
            Some(true) => Pair::Redundant,
            _ if base == next.base && power == 0 => Pair::Nothing,
            _ if base == next.base && is_replaced() => Pair::Redundant,
            _ => Pair::Needed,
        }
    };
    steps.iter().flat_map(|&last| steps.iter().map(move |&next| pair(last, next))).collect()
}
