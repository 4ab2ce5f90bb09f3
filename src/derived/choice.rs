//! Which pieces go in which pattern.
//!
//! A pattern grows a group at a time. It takes the group that gets most in the way of those that
//! it has, which shows as a rise in the mean value of small trial tables.

use hashbrown::HashMap;

use super::DeriveError;
use super::pieces::Group;
use super::puzzle::Puzzle;
use super::table::TableMaker;
use crate::StopReason;

/// A trial table may make this many moves, divided by the square of the number of groups, since
/// about so many are built. Small tables are not worth so much choosing, and get less.
const TRIAL_MOVES: usize = 400_000_000;
const TRIAL_MOVES_FOR_A_BYTE: usize = 6;
/// The most groups in a trial table, and the most trial tables for one candidate.
const TRIAL_GROUPS: usize = 4;
const TRIALS: usize = 4;

pub(super) struct Chooser<'a> {
    maker: &'a TableMaker<'a>,
    puzzle: &'a Puzzle<'a>,
    /// The groups that are in no pattern yet.
    unused: Vec<&'a Group>,
    /// The mean value of each trial table, by its sorted groups.
    means: HashMap<Vec<&'a Group>, f64>,
    memory: usize,
}

impl<'a> Chooser<'a> {
    pub fn new(maker: &'a TableMaker<'a>, memory: usize) -> Self {
        let (puzzle, means) = (maker.puzzle, HashMap::new());
        Self { maker, puzzle, unused: puzzle.groups.iter().collect(), means, memory }
    }

    /// Lets every group be chosen again.
    pub fn begin_another_sum(&mut self) {
        self.unused = self.puzzle.groups.iter().collect();
    }

    /// The next pattern, of at most this many entries. It is empty if no unused group fits.
    pub fn next_pattern(&mut self, most_entries: usize) -> Result<Vec<&'a Group>, DeriveError> {
        let mut pattern = Vec::new();
        if self.entries(&self.unused) <= most_entries {
            pattern.clone_from(&self.unused);
        }
        self.grow(&mut pattern, self.unused.clone(), most_entries)?;
        self.unused.retain(|group| !pattern.contains(group));
        // The patterns of a maximum may overlap.
        if !self.puzzle.is_additive && !pattern.is_empty() {
            self.grow(&mut pattern, self.puzzle.groups.iter().collect(), most_entries)?;
        }
        Ok(pattern)
    }

    fn grow(
        &mut self,
        pattern: &mut Vec<&'a Group>,
        mut candidates: Vec<&'a Group>,
        most_entries: usize,
    ) -> Result<(), DeriveError> {
        loop {
            candidates.retain(|&group| {
                !pattern.contains(&group) && self.entries(&with(pattern, group)) <= most_entries
            });
            let mut best: Option<(f64, &Group)> = None;
            for &group in &candidates {
                let gain = match candidates.len() {
                    1 => 0.0,
                    _ => self.gain(pattern, group, most_entries)?,
                };
                if best.is_none_or(|(most, _)| gain > most + 1e-9) {
                    best = Some((gain, group));
                }
            }
            let Some((_, group)) = best else { return Ok(()) };
            pattern.push(group);
        }
    }

    /// What a group would add to a pattern, judged beside a few of the pattern's groups at a time.
    fn gain(
        &mut self,
        pattern: &[&'a Group],
        group: &'a Group,
        most_entries: usize,
    ) -> Result<f64, DeriveError> {
        let (groups, branching) = (self.puzzle.groups.len(), self.puzzle.branching());
        let moves = TRIAL_MOVES.min(self.memory.saturating_mul(TRIAL_MOVES_FOR_A_BYTE));
        let most_entries = most_entries.min(moves / groups.pow(2) / branching);
        if self.entries(&[group]) > most_entries {
            return Ok(0.0);
        }
        if self.puzzle.is_additive && pattern.is_empty() {
            // A pattern of a sum begins with the group that depends most on one partner. One that
            // began in the middle of a chain would strand the ends.
            let (mut most, mut all) = (0.0_f64, f64::MIN_POSITIVE);
            for other in self.unused.clone().into_iter().filter(|&other| other != group) {
                let gain = self.gain(&[other], group, most_entries)?.max(0.0);
                (most, all) = (most.max(gain), all + gain);
            }
            return Ok(most * most / all);
        }
        let mut gains = Vec::new();
        for first in 0..pattern.len().clamp(1, TRIALS) {
            let onwards = pattern.iter().copied().cycle().skip(first);
            let mut beside: Vec<_> = onwards.take(pattern.len().min(TRIAL_GROUPS - 1)).collect();
            while self.entries(&with(&beside, group)) > most_entries {
                beside.pop();
            }
            gains.push(self.mean(&with(&beside, group))? - self.mean(&beside)?);
        }
        let gain = gains.iter().sum::<f64>() / gains.len() as f64;
        if self.puzzle.is_additive {
            // What it is worth alone, it is worth in any pattern of the sum.
            return Ok(gain - self.mean(&[group])?);
        }
        let growth = self.entries(&with(pattern, group)) as f64 / self.entries(pattern) as f64;
        Ok(gain / (1.0 + growth).ln())
    }

    fn mean(&mut self, groups: &[&'a Group]) -> Result<f64, DeriveError> {
        let mut groups = groups.to_vec();
        groups.sort_unstable();
        if let Some(&mean) = self.means.get(&groups) {
            return Ok(mean);
        }
        let mean = match self.maker.build(&groups, false, self.memory, &|_| {}) {
            Err(DeriveError::Stopped(StopReason::Memory)) => 0.0,
            built => built?.1,
        };
        self.means.insert(groups, mean);
        Ok(mean)
    }

    fn entries(&self, groups: &[&Group]) -> usize {
        self.puzzle.numbering(groups).map_or(usize::MAX, |numbering| numbering.count())
    }
}

fn with<'g>(groups: &[&'g Group], another: &'g Group) -> Vec<&'g Group> {
    [groups, &[another]].concat()
}
