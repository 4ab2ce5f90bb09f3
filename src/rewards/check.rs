//! The bound and the dominance of a problem with rewards, against what can truly be gained.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::iter::successors;

use hashbrown::{DefaultHashBuilder, HashMap};

use super::levels::{clearly_exceeds, level};
use super::{Maximise, Rewards};
use crate::cost::Arithmetic;
use crate::dominance::Rule;
use crate::search::Limiter;
use crate::space::check::{Check, Fault, Finding, false_dominance};
use crate::{Budget, Cost, StopReason};

/// The states that have been seen, in breadth-first order.
struct Space<R: Rewards> {
    states: Vec<R::State>,
    /// The first move that led to each.
    origins: Vec<Option<(usize, R::Action)>>,
    depths: Vec<u32>,
    /// The moves into each, with their gains.
    arrivals: Vec<Vec<(usize, R::Gain)>>,
    findings: Vec<Finding<R::State, R::Action>>,
}

impl<R: Rewards, D: Rule<R, R::State>> Maximise<R, D> {
    /// Walks the states within a budget, and works out what can be gained from each. It finds a bound that is
    /// too low, a false dominance, a cycle that gains and a false shape. Every finding is real, even after a
    /// partial walk. `admissible` is about the bound, which need not be `consistent`.
    pub fn check(&self, budget: &Budget) -> Check<R::State, R::Action> {
        let (rewards, mut clock) = (&self.rewards, Limiter::new(budget).clock());
        let (states, origins, arrivals) = (vec![rewards.start()], vec![None], vec![Vec::new()]);
        let mut space =
            Space::<R> { states, origins, depths: vec![0], arrivals, findings: Vec::new() };
        // A fifth of the time is kept for the rest.
        let for_walk = Budget { time: budget.time.map(|time| time / 5 * 4), ..budget.clone() };
        let walk = space.walk(rewards, Limiter::new(&for_walk));
        let stops =
            space.states.iter().map(|state| rewards.may_stop(state).then_some(R::Gain::ZERO));
        let mut most: Vec<Option<R::Gain>> = stops.collect();
        let cycle = most_gains(&space.arrivals, &mut most, &mut clock);
        if let Ok(Some(state)) = cycle {
            space.find(Fault::EndlessGain, state, None, "it lies on a cycle that gains".to_owned());
        }
        let bounds: Vec<_> = space.states.iter().map(|state| rewards.bound(state)).collect();
        // The deepest states have the least left to do, and so make the smallest examples.
        let nearest_the_end =
            || (0..most.len()).rev().filter_map(|state| Some((state, most[state]?)));
        let too_low = nearest_the_end().find_map(|(state, gain)| {
            Some((state, gain, bounds[state].filter(|&it| clearly_exceeds(gain, it))?))
        });
        if let Some((state, gain, bound)) = too_low {
            let detail = format!("the bound is {bound}, but {gain} can still be gained");
            space.find(Fault::Underestimate, state, None, detail);
        }
        let mut ending = walk.and(cycle);
        if ending == Ok(None) {
            let (states, hasher) = (&space.states, DefaultHashBuilder::default());
            let keys =
                Vec::from_iter(states.iter().map(|it| hasher.hash_one(self.rule.key(rewards, it))));
            let is_false = |state: usize, other: usize| {
                let is_worse =
                    most[state].zip(most[other]).is_none_or(|(own, its)| clearly_exceeds(its, own));
                is_worse && self.rule.dominates(rewards, &states[state], &states[other])
            };
            let pair = false_dominance(
                &keys,
                &mut nearest_the_end().map(|it| it.0),
                &is_false,
                &mut clock,
            );
            if let Ok(Some((state, other))) = pair {
                let [own, its] = [state, other]
                    .map(|it| most[it].map_or("no stop".to_owned(), |it| it.to_string()));
                let detail = format!(
                    "it is said to dominate the other state, but leads to {own} against {its}"
                );
                space.find(Fault::FalseDominance, state, Some(other), detail);
            }
            ending = pair.map(|_| None);
        }
        let is_inconsistent = space.arrivals.iter().zip(&bounds).any(|(moves, &after)| {
            let rises = |&(from, gain): &(usize, R::Gain)| {
                Some(clearly_exceeds(after?.checked_sum(gain)?, bounds[from]?))
            };
            moves.iter().any(|step| rises(step) == Some(true))
        });
        if rewards.has_failed() {
            return Check::failed(rewards.start());
        }
        let verdict = |is_refuted: bool| (is_refuted || ending == Ok(None)).then_some(!is_refuted);
        Check {
            states: space.states.len() as u64,
            stop_reason: ending.err(),
            admissible: verdict(too_low.is_some()),
            consistent: verdict(too_low.is_some() || is_inconsistent),
            informedness: None,
            findings: space.findings,
        }
    }
}

impl<R: Rewards> Space<R> {
    fn walk(&mut self, rewards: &R, mut limiter: Limiter) -> Result<(), StopReason> {
        let mut numbers = HashMap::<_, usize>::from([(rewards.encode(&self.states[0]), 0)]);
        let (mut from, mut bytes) = (0, 0);
        while let Some(state) = self.states.get(from).cloned() {
            limiter.tick()?;
            let (depth, known) = (self.depths[from] + 1, self.states.len());
            rewards.moves(&state, |action, next, gain| {
                let to = *numbers.entry(rewards.encode(&next)).or_insert_with(|| {
                    self.states.push(next);
                    self.origins.push(Some((from, action)));
self.depths.push(depth);
                    self.arrivals.push(Vec::new());
                    self.states.len() - 1
                });
                if level(gain).is_none() {
                    return self.find(Fault::BadCost, from, Some(to), format!("a move gains {gain}"));
                } else if rewards.shape().is_layered && self.depths[to] != depth {
                    let detail = "it is said to be layered, but paths of two lengths lead to the other state";
                    self.find(Fault::FalseShape, from, Some(to), detail.to_owned());
                }
                self.arrivals[to].push((from, gain));
                bytes += 2 * size_of::<(usize, R::Gain)>();
            });
            // Its lists and tables may have twice the room that they need.
            let each = size_of::<(R::State, R::Code, R::Action, [usize; 12])>()
                + rewards.heap_bytes(&state);
            (from, bytes) = (from + 1, bytes + 2 * each * (self.states.len() - known));
            if bytes > limiter.memory {
                return Err(StopReason::Memory);
            }
        }
        Ok(())
    }

    /// Keeps the first finding of each kind.
    fn find(&mut self, kind: Fault, state: usize, other: Option<usize>, detail: String) {
        if self.findings.iter().all(|finding| finding.kind != kind) {
            let origin = |state: usize| self.origins[state].as_ref();
            let mut path =
                Vec::from_iter(successors(origin(state), |it| origin(it.0)).map(|it| it.1.clone()));
            path.reverse();
            let (state, other) =
                (self.states[state].clone(), other.map(|it| self.states[it].clone()));
            self.findings.push(Finding { kind, state, path, other, detail });
        }
    }
}

/// Raises `most` to what can be gained from each state, by Bellman and Ford's algorithm. It gives a state on a
/// cycle that gains, if it meets one.
fn most_gains<G: Cost>(
    arrivals: &[Vec<(usize, G)>],
    most: &mut [Option<G>],
    clock: &mut Limiter,
) -> Result<Option<usize>, StopReason> {
    let states = most.len();
    let (mut waiting, mut is_waiting) =
        (VecDeque::from_iter((0..states).rev()), vec![true; states]);
    let mut best_moves = vec![None; states];
    while let Some(state) = waiting.pop_front() {
        clock.tick()?;
        is_waiting[state] = false;
        for &(from, gain) in &arrivals[state] {
            let total = most[state].and_then(|later| later.checked_sum(gain));
            if total
                .is_some_and(|total| most[from].is_none_or(|known| clearly_exceeds(total, known)))
            {
                (most[from], best_moves[from]) = (total, Some(state));
                waiting.extend((!std::mem::replace(&mut is_waiting[from], true)).then_some(from));
            }
        }
        if clock.spent().is_multiple_of(states as u64)
            && let Some(state) = on_a_cycle(&best_moves)
        {
            return Ok(Some(state));
        }
    }
    Ok(on_a_cycle(&best_moves))
}

/// The best moves form a cycle only if that gains.
fn on_a_cycle(next: &[Option<usize>]) -> Option<usize> {
    let mut first_walk = vec![usize::MAX; next.len()];
    (0..next.len()).find_map(|walk| {
        let mut state = walk;
        while first_walk[state] == usize::MAX {
            first_walk[state] = walk;
            state = next[state]?;
        }
        (first_walk[state] == walk).then_some(state)
    })
}
