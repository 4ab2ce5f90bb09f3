//! The landmark count (Richter and Westphal 2010, "The LAMA planner"): how many facts that every plan must
//! make true are still to be made so.
//!
//! A fact's landmarks are itself, and those that the preconditions of all its achievers share (Zhu and Givan
//! 2003). The goal's are counted. One that has held on the path is done with, so each state remembers those.
//! It counts again if it is false and a goal, or needed just before one that has never held. A goal also
//! counts again while such a landmark would undo it. One action may achieve several, so this overestimates.

use std::collections::VecDeque;

use statewalk::StopReason;

use super::super::ground::{Fact, Limits, sorted_set};
use super::super::lists::Lists;
use super::super::state::{Bits, State};
use super::super::tables::Tables;
use super::relaxation::Relaxation;

/// A fact keeps no more landmarks, or a long chain would take quadratic memory.
const MOST_FOR_A_FACT: usize = 512;

#[derive(Debug)]
pub struct Landmarks {
    facts: Vec<Bits>,
    is_goal: Vec<bool>,
    /// For each, the landmarks that cannot first be achieved unless it holds.
    enables: Lists<u32>,
    /// For each goal, the landmarks that cannot first be achieved while it holds.
    threats: Lists<u32>,
}

impl Landmarks {
    pub fn new(
        tables: &Tables,
        task: &Relaxation,
        limits: &mut Limits<'_>,
    ) -> Result<Self, StopReason> {
        let labels = labels(tables, task, limits)?;
        let label = |fact: Fact| labels[fact as usize].as_deref().unwrap_or_default();
        let just_before = |landmark: Fact| {
            let is_possible =
                |&fact: &Fact| labels[fact as usize].is_some() && !label(fact).contains(&landmark);
            let preconditions = task.achievers[landmark].iter().map(|&it| &task.preconditions[it]);
            let mut first = preconditions
                .filter(|it| !label(landmark).is_empty() && it.iter().all(is_possible));
            let mut shared = first.next().unwrap_or_default().to_vec();
            first.for_each(|other| shared.retain(|fact| other.contains(fact)));
            shared.into_iter().filter(|&fact| fact < task.always)
        };
        let mut facts = [label(task.goal), &task.goals].concat();
        facts.retain(|&fact| fact < task.always);
        let facts = sorted_set(facts.into_iter().flat_map(|fact| just_before(fact).chain([fact])));
        limits.check()?;
        let needs: Lists<Fact> = facts.iter().map(|&fact| just_before(fact)).collect();
        let number = |fact: &Fact| facts.binary_search(fact).ok().map(|number| number as u32);
        let numbered: Lists<u32> =
            needs.iter().map(|list| list.iter().filter_map(number)).collect();
        let is_goal =
            Vec::from_iter(facts.iter().map(|fact| task.goals.binary_search(fact).is_ok()));
        let threats = facts.iter().zip(&is_goal).map(|(&goal, &is_goal)| {
            let mutexes = tables.mutexes.as_ref().filter(|_| is_goal);
            let undoes = |&other: &u32| {
                let mut all = needs[other].iter().chain([&facts[other as usize]]);
                facts[other as usize] != goal
                    && mutexes.is_some_and(|it| all.any(|&fact| !it.allow(goal, fact)))
            };
            Vec::from_iter((0..mutexes.map_or(0, |_| needs.len())).filter(undoes))
        });
        Ok(Self {
            threats: threats.collect(),
            enables: numbered.inverted(facts.len()),
            facts: facts.iter().map(|&fact| tables.layout.bits(fact)).collect(),
            is_goal,
        })
    }

    /// The words of a state's memory.
    pub fn words(&self) -> usize {
        self.facts.len().div_ceil(32)
    }

    /// The state, remembering the landmarks that hold in it too.
    pub fn remember(&self, state: &State, words: &[u32]) -> State {
        let mut state = state.clone();
        for (word, facts) in state.memory_mut().iter_mut().zip(self.facts.chunks(32)) {
            *word |= (0..)
                .zip(facts)
                .fold(0, |bits, (bit, fact)| bits | u32::from(fact.holds(words)) << bit);
        }
        state
    }

    pub fn estimate(&self, state: &State, words: &[u32]) -> u32 {
        let (holds, memory) =
            (|landmark: u32| self.facts[landmark as usize].holds(words), state.memory());
        let is_new = |&landmark: &u32| {
            memory.get(landmark as usize / 32).is_none_or(|word| word >> (landmark % 32) & 1 == 0)
                && !holds(landmark)
        };
        let counts = |&landmark: &u32| match holds(landmark) {
            true => self.threats[landmark].iter().any(is_new),
            false => {
                self.is_goal[landmark as usize]
                    || is_new(&landmark)
                    || self.enables[landmark].iter().any(is_new)
            }
        };
        (0..self.facts.len() as u32).filter(counts).count() as u32
    }
}

/// Each fact's landmarks in ascending order, less those that hold at the start. `None` if it is out of reach.
fn labels(
    tables: &Tables,
    task: &Relaxation,
    limits: &mut Limits<'_>,
) -> Result<Vec<Option<Vec<Fact>>>, StopReason> {
    let mut labels = vec![None::<Vec<Fact>>; task.facts()];
    let mut changed = VecDeque::from_iter(tables.task.init.iter().copied().chain([task.always]));
    changed.iter().for_each(|&fact| labels[fact as usize] = Some(Vec::new()));
    let (mut is_queued, mut is_met) = (vec![false; task.facts()], vec![false; task.facts()]);
    let mut unmet = Vec::from_iter(task.unexplored.iter().map(|operator| operator.unmet));
    while let Some(fact) = changed.pop_front() {
        is_queued[fact as usize] = false;
        let is_first_time = !std::mem::replace(&mut is_met[fact as usize], true);
        for &operator in &task.consumers[fact] {
            limits.tick()?;
            unmet[operator as usize] -= u32::from(is_first_time);
            for &added in task.adds[operator].iter().filter(|_| unmet[operator as usize] == 0) {
                let needed =
                    || task.preconditions[operator].iter().flat_map(|&it| &labels[it as usize]);
                let is_shared = |it: &Fact| {
                    *it == added || needed().any(|label| label.binary_search(it).is_ok())
                };
                let label = match &labels[added as usize] {
                    Some(label) if label.iter().all(is_shared) => continue,
                    Some(label) => label.iter().copied().filter(is_shared).collect(),
                    None => {
                        let mut label = sorted_set(needed().flatten().copied()).into_vec();
                        label.truncate(if added == task.goal {
                            usize::MAX
                        } else {
                            MOST_FOR_A_FACT
                        });
                        label.insert(label.partition_point(|&it| it < added), added);
                        label
                    }
                };
                labels[added as usize] = Some(label);
                if !std::mem::replace(&mut is_queued[added as usize], true) {
                    changed.push_back(added);
                }
            }
        }
    }
    Ok(labels)
}
