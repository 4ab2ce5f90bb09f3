//! Pairs of facts that never hold together, by reachability over pairs (h², Haslum and Geffner 2000).
//!
//! They rule out operators such as `(stack a a)`, prove some goals impossible, and let a group of
//! facts of which at most one holds share a few bits of the state.

use std::cmp::Reverse;

use statewalk::StopReason;

use super::Limits;
use super::propositional::{Fact, Operator, Propositional};

/// Larger tasks do without: the table takes a bit for each pair.
const MOST_FACTS: usize = 1 << 13;
/// The analysis is given up after reading about this many words.
const MOST_WORK: usize = 1 << 28;

#[derive(Clone, Debug)]
struct FactSet(Vec<u64>);

impl FactSet {
    fn new(size: usize, facts: impl IntoIterator<Item = Fact>) -> Self {
        let mut set = Self(vec![0; size.div_ceil(64)]);
        facts.into_iter().for_each(|fact| set.insert(fact));
        set
    }

    fn contains(&self, fact: Fact) -> bool {
        self.0[fact as usize / 64] & 1 << (fact % 64) != 0
    }

    fn insert(&mut self, fact: Fact) {
        self.0[fact as usize / 64] |= 1 << (fact % 64);
    }

    fn remove(&mut self, fact: Fact) {
        self.0[fact as usize / 64] &= !(1 << (fact % 64));
    }

    fn combine(&mut self, other: &Self, rule: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word = rule(*word, *other));
    }

    /// The facts that are here and not in `other`.
    fn without<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Fact> {
        (0..).step_by(64).zip(self.0.iter().zip(&other.0)).flat_map(|(first, (word, other))| {
            let mut bits = word & !other;
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then(|| first + bits.trailing_zeros());
                bits &= bits.wrapping_sub(1);
                lowest
            })
        })
    }
}

/// For each fact, the facts that may hold with it: itself among them, unless it never holds.
#[derive(Debug)]
pub struct Mutexes(Vec<FactSet>);

impl Mutexes {
    /// `None` if the task is too large.
    pub fn find(task: &Propositional, limits: &mut Limits<'_>) -> Result<Option<Self>, StopReason> {
        let size = task.facts.len();
        if size > MOST_FACTS {
            return Ok(None);
        }
        // Doing without would change the heuristics, and a limit must not change a result.
        if !limits.has_room_for(size * size / 8) {
            return Err(StopReason::Memory);
        }
        // What a rule decides, or a conditional effect adds, may hold with anything.
        let is_derived = task.derived();
        let derived = (0..size as Fact).filter(|&fact| is_derived[fact as usize]);
        let loose = task.conditional_effects().flat_map(|it| &it.adds).copied().chain(derived);
        let reached = FactSet::new(size, loose.clone().chain(task.init.iter().copied()));
        let loose = FactSet::new(size, loose);
        let row = |fact| match (loose.contains(fact), reached.contains(fact)) {
            (true, _) => FactSet::new(size, 0..size as Fact),
            (_, true) => reached.clone(),
            _ => loose.clone(),
        };
        Self((0..size as Fact).map(row).collect()).grown(&task.operators, None, MOST_WORK, limits)
    }

    /// The same for the states from which the goal can be reached: those pairs that `reversed` operators lead
    /// to from any goal state.
    pub fn before_goal(
        &self,
        goal: &[Fact],
        reversed: &[Operator],
        limits: &mut Limits<'_>,
    ) -> Result<Option<Self>, StopReason> {
        let size = self.0.len();
        if !limits.has_room_for(size * size / 4) {
            return Err(StopReason::Memory);
        }
        let fits = |fact: &Fact| goal.iter().all(|&it| self.allow(it, *fact));
        let at_goal = FactSet::new(size, (0..size as Fact).filter(fits));
        let row = |(fact, row): (Fact, &FactSet)| {
            let mut row = if at_goal.contains(fact) { row.clone() } else { FactSet::new(size, []) };
            row.combine(&at_goal, |these, those| these & those);
            row
        };
        Self((0..).zip(&self.0).map(row).collect()).grown(
            reversed,
            Some(self),
            MOST_WORK / 8,
            limits,
        )
    }

    /// Adds the pairs that the operators lead to, but none that is a mutex of `known`.
    fn grown(
        mut self,
        operators: &[Operator],
        known: Option<&Self>,
        most_work: usize,
        limits: &mut Limits<'_>,
    ) -> Result<Option<Self>, StopReason> {
        let size = self.0.len();
        let mut reached =
            FactSet::new(size, (0..size as Fact).filter(|&fact| self.allow(fact, fact)));
        let (mut after, mut new, mut work) = (reached.clone(), Vec::new(), 0);
        while work < most_work {
            let mut has_grown = false;
            for operator in operators {
                limits.tick()?;
                work += after.0.len() * (1 + operator.precondition.len() + operator.adds.len());
                after.0.copy_from_slice(&reached.0);
                for &fact in &operator.precondition {
                    after.combine(&self.0[fact as usize], |these, those| these & those);
                }
                if !operator.precondition.iter().all(|&fact| after.contains(fact)) {
                    continue;
                }
                operator.deletes.iter().for_each(|&fact| after.remove(fact));
                operator.adds.iter().for_each(|&fact| after.insert(fact));
                for &added in &operator.adds {
                    reached.insert(added);
                    let is_possible = |&other: &Fact| known.is_none_or(|it| it.allow(added, other));
                    new.extend(after.without(&self.0[added as usize]).filter(is_possible));
                    has_grown |= !new.is_empty();
                    for other in new.drain(..) {
                        self.0[added as usize].insert(other);
                        self.0[other as usize].insert(added);
                    }
                }
            }
            if !has_grown {
                return Ok(Some(self));
            }
        }
        Ok(None)
    }

    pub fn allow(&self, first: Fact, second: Fact) -> bool {
        self.0[first as usize].contains(second)
    }

    /// Two of these facts that never hold together, or twice one that never holds.
    pub fn conflict(&self, facts: &[Fact]) -> Option<[Fact; 2]> {
        let alone = facts.iter().map(|&fact| [fact, fact]);
        let pairs = (facts.iter().enumerate())
            .flat_map(|(place, &second)| facts[..place].iter().map(move |&first| [first, second]));
        alone.chain(pairs).find(|&[first, second]| !self.allow(first, second))
    }

    /// Divides the facts, greedily, into groups in which every pair is a mutex.
    pub fn groups(&self) -> Vec<Vec<Fact>> {
        let facts = 0..self.0.len() as Fact;
        let (mut left, mut groups) = (FactSet::new(self.0.len(), facts.clone()), Vec::new());
        let mutexes_among = |set: &FactSet, fact: Fact| {
            let words = set.0.iter().zip(&self.0[fact as usize].0);
            words.map(|(word, compatible)| (word & !compatible).count_ones()).sum::<u32>()
        };
        let mut seeds: Vec<_> = facts.collect();
        seeds.sort_by_cached_key(|&fact| Reverse(mutexes_among(&left, fact)));
        for seed in seeds {
            if !left.contains(seed) {
                continue;
            }
            left.remove(seed);
            let mut candidates: Vec<_> = left.without(&self.0[seed as usize]).collect();
            let mut eligible = FactSet::new(self.0.len(), candidates.iter().copied());
            candidates.sort_by_cached_key(|&fact| Reverse(mutexes_among(&eligible, fact)));
            let mut group = vec![seed];
            for fact in candidates {
                if eligible.contains(fact) {
                    eligible.combine(&self.0[fact as usize], |set, compatible| set & !compatible);
                    left.remove(fact);
                    group.push(fact);
                }
            }
            groups.push(group);
        }
        groups
    }
}
