//! Which pieces go in which pattern.
//!
//! A pattern grows a group at a time. It takes the group that gets most in the way of those that
//! it has, which shows as a rise in the mean value of small trial tables.

use hashbrown::HashMap;

use super::DeriveError;
use super::pieces::Group;
use super::table::{Order, Workshop};
use crate::StopReason;

/// A trial table may make this many moves, divided by the square of the number of groups, since
/// about so many are built.
const TRIAL_MOVES: usize = 400_000_000;
/// The most groups in a trial table, and the most trial tables for one candidate.
const TRIAL_GROUPS: usize = 4;
const TRIALS: usize = 4;

pub(super) struct Chooser<'a> {
    workshop: &'a Workshop<'a>,
    /// The groups that are in no pattern yet.
    pub unused: Vec<&'a Group>,
    /// The mean value of each trial table, by its sorted groups.
    means: HashMap<Vec<&'a Group>, f64>,
    memory: usize,
}

impl<'a> Chooser<'a> {
    pub fn new(workshop: &'a Workshop<'a>, memory: usize) -> Self {
        Self {
            workshop,
            unused: workshop.survey.groups.iter().collect(),
            means: HashMap::new(),
            memory,
        }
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
        if !self.workshop.is_additive && !pattern.is_empty() {
            self.grow(&mut pattern, self.workshop.survey.groups.iter().collect(), most_entries)?;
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
                let gain = if candidates.len() > 1 {
                    self.gain(pattern, group, most_entries)?
                } else {
                    0.0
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
        let survey = self.workshop.survey;
        let most_entries =
            most_entries.min(TRIAL_MOVES / survey.groups.len().pow(2) / survey.branching());
        if self.entries(&[group]) > most_entries {
            return Ok(0.0);
        }
        if self.workshop.is_additive && pattern.is_empty() {
            // A pattern of a sum begins with one of the two groups that gain most from each other.
            let mut partners = self.unused.clone().into_iter().filter(|&other| other != group);
            return partners.try_fold(0.0, |most: f64, other| {
                Ok(most.max(self.gain(&[other], group, most_entries)?))
            });
        }
        let mut gains = Vec::new();
        for first in 0..pattern.len().clamp(1, TRIALS) {
            let mut beside: Vec<&Group> = pattern
                .iter()
                .copied()
                .cycle()
                .skip(first)
                .take(pattern.len().min(TRIAL_GROUPS - 1))
                .collect();
            while self.entries(&with(&beside, group)) > most_entries {
                beside.pop();
            }
            gains.push(self.mean(&with(&beside, group))? - self.mean(&beside)?);
        }
        let gain = gains.iter().sum::<f64>() / gains.len() as f64;
        Ok(match self.workshop.is_additive {
            // What it is worth alone, it is worth in any pattern of the sum.
            true => gain - self.mean(&[group])?,
            false => {
                gain / (1.0
                    + self.entries(&with(pattern, group)) as f64 / self.entries(pattern) as f64)
                    .ln()
            }
        })
    }

    fn mean(&mut self, groups: &[&'a Group]) -> Result<f64, DeriveError> {
        let mut groups = groups.to_vec();
        groups.sort_unstable();
        if let Some(&mean) = self.means.get(&groups) {
            return Ok(mean);
        }
        let order =
            Order { groups: &groups, owns_context: false, memory: self.memory, report: &|_| {} };
        let mean = match self.workshop.build(&order) {
            Err(DeriveError::Stopped(StopReason::Memory)) => 0.0,
            built => built?.1,
        };
        self.means.insert(groups, mean);
        Ok(mean)
    }

    fn entries(&self, groups: &[&Group]) -> usize {
        self.workshop.numbering(groups).map_or(usize::MAX, |numbering| numbering.count())
    }
}

/// The groups of each pattern, in the order in which their pieces are named.
pub(super) fn named_groups<'a>(
    workshop: &Workshop<'a>,
    patterns: &[Vec<usize>],
) -> Result<Vec<Vec<&'a Group>>, DeriveError> {
    let (survey, mut named) = (workshop.survey, Vec::<Vec<&Group>>::new());
    for pattern in patterns {
        let mut groups = Vec::new();
        for piece in pattern {
            let refuse = |why: &str| Err(DeriveError::Invalid(format!("piece {piece} {why}")));
            match survey.groups.iter().find(|group| group.contains(piece)) {
                None if *piece >= survey.pieces.len() => return refuse("does not exist"),
                Some(group) if !group.iter().all(|alike| pattern.contains(alike)) => {
                    return refuse("is in a pattern without all the pieces like it");
                }
                Some(group)
                    if workshop.is_additive
                        && named.iter().any(|earlier| earlier.contains(&group)) =>
                {
                    return refuse(
                        "is in two patterns of a sum, which would pay twice for its moves",
                    );
                }
                Some(group) if !groups.contains(&group) => groups.push(group),
                _ => {}
            }
        }
        named.push(groups);
    }
    Ok(named)
}

fn with<'g>(groups: &[&'g Group], another: &'g Group) -> Vec<&'g Group> {
    [groups, &[another]].concat()
}
