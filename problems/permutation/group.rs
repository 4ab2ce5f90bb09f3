//! The mappings that some moves can make, as a chain of stabilisers (Schreier–Sims; Knuth 1991).
//!
//! Each level holds the mappings that fix the base points of the levels above. For every point that
//! they can send its own base point to, it keeps one that brings it back.
//!
//! Random members fill a chain quickly, and it is whole once it is as large as parities and twists
//! allow. Only a smaller group needs the slow proof, which tries every Schreier generator. So
//! chance decides the time, and never the answer.

use statewalk::{CancelToken, Random, StopReason};

use super::invariants::Invariants;
use super::mapping::Mapping;
use super::position::{Set, points};

#[derive(Debug, Default)]
pub(super) struct Group {
    levels: Vec<Level>,
}

#[derive(Debug)]
struct Level {
    base: usize,
    generators: Vec<Mapping>,
    back_from: Vec<Option<Mapping>>,
}

impl Group {
    /// Stops if it is cancelled, or would hold more than `memory` bytes.
    pub fn new(
        generators: &[Mapping],
        sets: &[Set],
        memory: usize,
        cancel: &CancelToken,
    ) -> Result<Self, StopReason> {
        /// A chain that is not whole lacks at least half of the members.
        const SUCCESSES_IN_A_ROW: usize = 30;
        /// A level that lacks one point of 2,048 lowers the logarithm by far more.
        const ROUNDING: f64 = 1e-6;
        let builder = || Builder { group: Self::default(), spare_bytes: memory, cancel };
        let invariants = Invariants::new(generators, sets);
        let values = builder().proved(generators.iter().map(|each| invariants.of(each)))?;
        let greatest = values.log_order() + invariants.log_order_of_kernel();

        let mut members = random_members(generators, points(sets));
        let (mut guessed, mut successes) = (builder(), 0);
        for member in members.by_ref() {
            match guessed.group.sift(0, member) {
                None if successes == SUCCESSES_IN_A_ROW => break,
                None => successes += 1,
                Some((depth, rest)) => {
                    guessed.add(depth, rest, false)?;
                    successes = 0;
                }
            }
        }
        if guessed.group.log_order() > greatest - ROUNDING {
            return Ok(guessed.group);
        }
        drop(guessed);
        // A few random members generate most groups, and every generator costs the proof time.
        builder().proved(members.take(4).chain(generators.iter().cloned()))
    }

    pub fn contains(&self, mapping: Mapping) -> bool {
        self.sift(0, mapping).is_none()
    }

    /// Brings each base point back in turn, from a depth on. A member ends as the identity. Of any
    /// other mapping, this gives the depth at which it sticks and what is left of it.
    fn sift(&self, depth: usize, mut rest: Mapping) -> Option<(usize, Mapping)> {
        for (depth, level) in self.levels.iter().enumerate().skip(depth) {
            match &level.back_from[rest.of(level.base)] {
                None => return Some((depth, rest)),
                Some(back) if rest.of(level.base) != level.base => rest.follow_with(back),
                Some(_) => {}
            }
        }
        rest.first_moved().map(|_| (self.levels.len(), rest))
    }

    /// The logarithm of the number of members.
    fn log_order(&self) -> f64 {
        self.levels.iter().map(|level| (level.back_from.iter().flatten().count() as f64).ln()).sum()
    }

    /// A member, with each as likely as any other.
    pub fn random(&self, points: usize, random: &mut Random) -> Mapping {
        self.levels.iter().fold(Mapping::identity(points), |member, level| {
            let ways: Vec<&Mapping> = level.back_from.iter().flatten().collect();
            member.then(ways[random.below(ways.len())])
        })
    }
}

struct Builder<'a> {
    group: Group,
    spare_bytes: usize,
    cancel: &'a CancelToken,
}

impl Builder<'_> {
    fn proved(mut self, generators: impl Iterator<Item = Mapping>) -> Result<Group, StopReason> {
        for generator in generators {
            self.add(0, generator, true)?;
        }
        Ok(self.group)
    }

    /// Extends a level by a generator. If `proves`, the levels below get all that follows from it.
    fn add(&mut self, depth: usize, generator: Mapping, proves: bool) -> Result<(), StopReason> {
        if self.cancel.is_cancelled() {
            return Err(StopReason::Cancelled);
        }
        let (Some(_), Some(base)) =
            (self.group.sift(depth, generator.clone()), generator.first_moved())
        else {
            return Ok(());
        };
        let points = generator.0.len();
        if depth == self.group.levels.len() {
            self.spend(points * size_of::<Option<Mapping>>())?;
            let mut back_from = vec![None; points];
            back_from[base] = Some(Mapping::identity(points));
            self.group.levels.push(Level { base, generators: Vec::new(), back_from });
        }
        let level = &mut self.group.levels[depth];
        let mut untried: Vec<Mapping> =
            level.back_from.iter().flatten().map(|back| back.inverse().then(&generator)).collect();
        level.generators.push(generator);
        while let Some(mapping) = untried.pop() {
            let level = &mut self.group.levels[depth];
            match &mut level.back_from[mapping.of(level.base)] {
                Some(back) if proves => {
                    let fixes_base = mapping.then(back);
                    self.add(depth + 1, fixes_base, proves)?;
                }
                Some(_) => {}
                vacant => {
                    *vacant = Some(mapping.inverse());
                    untried.extend(level.generators.iter().map(|next| mapping.then(next)));
                    self.spend(points * size_of::<u16>())?;
                }
            }
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), StopReason> {
        self.spare_bytes = self.spare_bytes.checked_sub(bytes).ok_or(StopReason::Memory)?;
        Ok(())
    }
}

/// Nearly uniform members, by product replacement. They are the same in every run.
fn random_members(generators: &[Mapping], points: usize) -> impl Iterator<Item = Mapping> {
    let (mut random, mut member) = (Random::new(0), Mapping::identity(points));
    let mut pool = [generators, &vec![member.clone(); 10]].concat();
    let mixing_steps = 50 * pool.len();
    let next = move || {
        let one = random.below(pool.len());
        let other = (one + 1 + random.below(pool.len() - 1)) % pool.len();
        pool[one] = pool[one].then(&pool[other]);
        member.follow_with(&pool[one]);
        member.clone()
    };
    std::iter::repeat_with(next).skip(mixing_steps)
}
