//! A puzzle with its types left behind: what it declares, and the moves of some sampled states.

use std::fmt::Write;

use super::pieces::{Group, NOWHERE, Piece, Pieces, groups, places_of};
use super::rules::{Rules, at_most};
use super::samples::{Sample, sample};
use super::symmetries::Symmetry;
use super::{DeriveError, Numbering};
use crate::problem::moves;
use crate::search::Limiter;
use crate::{Random, Shape};

/// Those around the starts, and those around the goals.
pub(super) type Samples<P> = [Vec<Sample<P>>; 2];

/// A sampled state and its moves.
pub(super) struct Observed {
    pub places: Vec<u16>,
    pub is_goal: bool,
    pub moves: Vec<Step>,
}

pub(super) struct Step {
    pub places: Vec<u16>,
    pub cost: f64,
    pub payer: Option<usize>,
}

pub(crate) struct Puzzle<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) pieces: Vec<Piece>,
    /// The groups that patterns choose from, and those that are in them all.
    pub(super) groups: Vec<Group>,
    pub(super) context: Vec<Group>,
    pub(super) shape: Shape,
    pub(super) starts: Vec<Vec<u16>>,
    pub(super) goals: Vec<Vec<u16>>,
    /// The samples around the starts, and then those around the goals.
    pub(super) observed: Vec<Observed>,
    pub(super) around_starts: usize,
    /// Whether moves have payers, so that tables are added.
    pub(super) is_additive: bool,
    /// The cost that tables count as 1.
    pub(super) unit: f64,
    /// Each one, or what is wrong with it. They are sought only by those who need them.
    pub(super) symmetries: Vec<Result<Symmetry, String>>,
    rules_text: String,
}

impl<'a> Puzzle<'a> {
    /// Also returns the states that it observed.
    pub(super) fn of<P: Pieces + Sync>(
        problem: &'a P,
        count: usize,
        limiter: &mut Limiter,
    ) -> Result<(Self, Samples<P>), DeriveError> {
        let (pieces, roots) = (problem.pieces(), [problem.starts(), problem.goal_states()]);
        let (context, groups) =
            groups(&pieces)?.into_iter().partition(|group| pieces[group[0]].is_context);
        let places = |state: &P::State| places_of(problem, state, pieces.len());
        let [starts, goals] = roots.each_ref().map(|roots| roots.iter().map(places).collect());
        let samples = roots.map(|roots| sample(problem, roots, count, limiter));
        let mut observed = Vec::new();
        for Sample { state, .. } in samples.iter().flatten().take_while(|_| !problem.has_failed()) {
            let mut steps = Vec::new();
            for (action, next, cost) in moves(problem, state) {
                let payer = problem.payer(state, &action);
                steps.push(Step { places: places(&next), cost: at_most(cost), payer });
            }
            let is_goal = problem.is_goal(state);
            observed.push(Observed { places: places(state), is_goal, moves: steps });
        }
        Rules::unless_failed(problem)?;
        let mut puzzle = Self {
            rules: problem,
            pieces,
            groups,
            context,
            shape: problem.shape(),
            starts,
            goals,
            observed,
            around_starts: samples[0].len(),
            is_additive: false,
            unit: 1.0,
            symmetries: Vec::new(),
            rules_text: problem.rules(),
        };
        let has_payers = puzzle.steps().any(|step| step.payer.is_some());
        (puzzle.is_additive, puzzle.unit) = (has_payers, puzzle.best_unit());
        Ok((puzzle, samples))
    }

    /// Whether tables are built outwards from the goals, and so serve every start.
    pub(super) fn is_from_goals(&self) -> bool {
        self.shape.is_undirected && !self.goals.is_empty()
    }

    /// The samples that do not change from one instance to the next, if tables do not.
    fn typical(&self) -> &[Observed] {
        &self.observed[if self.is_from_goals() { self.around_starts } else { 0 }..]
    }

    fn steps(&self) -> impl Iterator<Item = &Step> + Clone {
        self.typical().iter().flat_map(|observed| &observed.moves)
    }

    pub(super) fn branching(&self) -> usize {
        self.steps().count().div_ceil(self.typical().len().max(1)).max(1)
    }

    /// What a step costs on average, and at least 1.
    pub(super) fn units_in_a_step(&self) -> f64 {
        let costs = self.steps().map(|step| step.cost / self.unit).filter(|cost| cost.is_finite());
        (costs.sum::<f64>() / self.steps().count().max(1) as f64).max(1.0)
    }

    /// The places of this many states along a random walk. They are typical of what tables are asked.
    pub(super) fn random_walk(&self, states: usize) -> Vec<Vec<u16>> {
        /// The steps between two of the states, so that they differ.
        const STRIDE: usize = 3;
        let (mut random, mut walk) = (Random::new(0), Vec::new());
        let Some(first) = self.typical().last().map(|it| &it.places) else { return walk };
        let (mut here, mut scratch) = (first.clone(), vec![NOWHERE; first.len() + 1]);
        for step in 1..=states * STRIDE {
            let placed: Vec<_> = here.iter().map(|&place| usize::from(place)).enumerate().collect();
            let mut seen = 0;
            here.clone_from(first);
            self.rules.moves(&placed, &mut scratch, &mut |places, _, _| {
                seen += 1;
                if random.below(seen) == 0 {
                    here.copy_from_slice(&places[..first.len()]);
                }
            });
            walk.extend((step % STRIDE == 0).then(|| here.clone()));
        }
        walk
    }

    /// Each step is rounded down to whole units, which loses nothing if costs are few multiples of one.
    fn best_unit(&self) -> f64 {
        const MOST_UNITS_IN_A_STEP: f64 = 128.0;
        let costs =
            self.steps().map(|step| step.cost).filter(|&cost| cost > 0.0 && cost.is_finite());
        let Some(greatest) = costs.clone().reduce(f64::max) else { return 1.0 };
        let divisor = costs.fold(0.0, |mut one: f64, mut other| {
            while other > 0.0 {
                (one, other) = (other, one % other);
            }
            one
        });
        let finest = greatest / MOST_UNITS_IN_A_STEP;
        if divisor >= finest { divisor } else { finest.log2().ceil().exp2() }
    }

    /// Text that is equal for two puzzles only if their tables are: all that the puzzle declares,
    /// and a hash of the sampled moves in case it leaves something out.
    pub(super) fn fingerprint(&self) -> String {
        let mut text =
            format!("rules {:?}\nequal steps {}\n", self.rules_text, self.shape.has_equal_steps);
        for Piece { spots, twists, set, kind, is_context } in &self.pieces {
            _ = writeln!(text, "piece {spots} {twists} {set:?} {kind:?} {is_context}");
        }
        let starts =
            self.starts.iter().filter(|_| !self.is_from_goals()).map(|places| ("start", places));
        for (role, places) in self.goals.iter().map(|places| ("goal", places)).chain(starts) {
            _ = writeln!(text, "{role} {places:?}");
        }
        let words = self.steps().flat_map(|step| {
            let places = step.places.iter().map(|&place| u64::from(place));
            places.chain([step.cost.to_bits(), step.payer.map_or(u64::MAX, |payer| payer as u64)])
        });
        text + &format!("moves {:016x}\n", stable_hash(words))
    }

    /// Each piece of these groups and of the context, with its place.
    pub(super) fn image(&self, places: &[u16], groups: &[&Group]) -> Vec<(usize, usize)> {
        let mut placed = Vec::new();
        for group in groups.iter().copied().chain(&self.context) {
            let mut held: Vec<usize> = group.iter().map(|&piece| places[piece].into()).collect();
            held.sort_unstable();
            placed.extend(group.iter().copied().zip(held));
        }
        placed
    }

    /// Numbers the ways to place these groups and the context.
    pub(super) fn numbering(&self, groups: &[&Group]) -> Option<Numbering> {
        Numbering::of(&self.pieces, &Vec::from_iter(groups.iter().copied().chain(&self.context)))
    }

    /// The groups of a pattern, in the order in which their pieces are named.
    pub(super) fn named_groups(&self, pattern: &[usize]) -> Result<Vec<&Group>, DeriveError> {
        let mut groups = Vec::new();
        for &piece in pattern {
            match self.groups.iter().find(|group| group.contains(&piece)) {
                None if piece >= self.pieces.len() => {
                    return Err(misnamed(piece, "does not exist"));
                }
                Some(group) if !group.iter().all(|alike| pattern.contains(alike)) => {
                    return Err(misnamed(piece, "is in a pattern without all the pieces like it"));
                }
                Some(group) if !groups.contains(&group) => groups.push(group),
                _ => {}
            }
        }
        Ok(groups)
    }

    /// Refuses patterns that do not exist, or that cannot be added.
    pub(super) fn check_named(&self, patterns: &[Vec<usize>]) -> Result<(), DeriveError> {
        let mut earlier = Vec::new();
        for pattern in patterns {
            let groups = self.named_groups(pattern)?;
            if let Some(twice) = groups.iter().find(|it| self.is_additive && earlier.contains(*it))
            {
                let why = "is in two patterns of a sum, which would pay twice for its moves";
                return Err(misnamed(twice[0], why));
            }
            earlier.extend(groups);
        }
        Ok(())
    }

    /// Some of the groups, in their order.
    pub(super) fn random_groups(&self, random: &mut Random) -> Vec<&Group> {
        let share = random.fraction();
        self.groups.iter().filter(|_| random.fraction() < share).collect()
    }
}

fn misnamed(piece: usize, why: &str) -> DeriveError {
    DeriveError::Invalid(format!("piece {piece} {why}"))
}

/// A hash that is the same in every release, unlike the standard library's.
pub(super) fn stable_hash(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |hash, word| {
        (hash.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}
