//! Rewards as a problem with costs.
//!
//! A path has a *ceiling*: the least that its gain and the bound have come to anywhere along it. No solution
//! through it gains more. A move costs the fall in the ceiling, which is never negative, even if the bound is
//! not consistent. A last move stops, and lowers the ceiling to the gain. So the cheapest path gains the most.
//!
//! Paths to states with one key are compared by their gains, since their costs depend on the bound too.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::DefaultHashBuilder;

use super::levels::{HIGHEST, UNBOUNDED, clearly_exceeds, gain_at, level};
use super::{Maximise, Rewards, ShowRewards};
use crate::cost::Arithmetic;
use crate::dominance::Rule;
use crate::problem::Comparison;
use crate::{Cost, Problem, SearchError, Shape, Show};

const BOUND_TOO_LOW: SearchError =
    SearchError::BrokenContract("more was gained than its bound allows; `check` gives an example");

/// A state with what was gained on the way to it. It is what strategies see of a problem with rewards.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally<S, C, G> {
    /// The state.
    pub state: S,
    /// The sum of the gains so far.
    pub gain: G,
    pub(super) ceiling: u64,
    has_stopped: bool,
    steps: u32,
    /// The code and the gain of the state at the last step that was a power of two, by which a cycle is
    /// seen (Brent 1980).
    landmark: Option<Arc<(C, G)>>,
}

type TallyOf<R> = Tally<<R as Rewards>::State, <R as Rewards>::Code, <R as Rewards>::Gain>;

impl<R: Rewards, D> Maximise<R, D> {
    /// The level of the most that a path can come to.
    #[inline(always)]
    fn promise(&self, state: &R::State, gain: R::Gain) -> u64 {
        let Some(bound) = self.rewards.bound(state) else { return HIGHEST };
        match gain.checked_sum(bound).and_then(level) {
            Some(level) => level,
            None if bound < R::Gain::ZERO => level(gain).unwrap_or(0),
            None if bound >= R::Gain::ZERO => HIGHEST,
            None => self.fail(SearchError::InvalidHeuristic).unwrap_or(HIGHEST),
        }
    }

    #[cold]
    fn fail<T>(&self, fault: SearchError) -> Option<T> {
        _ = self.fault.set(fault);
        None
    }

    /// `None` if the move is of no use, or shows a fault.
    #[inline(always)]
    fn moved(&self, from: &TallyOf<R>, state: R::State, step: R::Gain) -> Option<TallyOf<R>> {
        let Some(gain) = from.gain.checked_sum(step).filter(|&sum| level(sum).is_some()) else {
            return self.fail(SearchError::BrokenContract(
                "a gain is NaN, or a sum of gains is too large",
            ));
        };
        let (steps, mut landmark) = (from.steps.saturating_add(1), None);
        if !self.rewards.shape().is_layered {
            let code = self.rewards.encode(&state);
            if let Some(&(_, before)) = from.landmark.as_deref().filter(|it| it.0 == code) {
                return if clearly_exceeds(gain, before) {
                    self.fail(SearchError::EndlessGain)
                } else {
                    None
                };
            }
            landmark = if steps.is_power_of_two() {
                Some(Arc::new((code, gain)))
            } else {
                from.landmark.clone()
            };
        }
        // With no bound each step costs 1. States are then taken by depth, and few are taken twice.
        let ceiling = from.ceiling - u64::from(from.ceiling > UNBOUNDED);
        let ceiling = ceiling.min(self.promise(&state, gain));
        Some(Tally { state, gain, ceiling, has_stopped: false, steps, landmark })
    }

    #[inline(always)]
    fn stopped(&self, from: &TallyOf<R>) -> Option<TallyOf<R>> {
        if gain_at(from.ceiling).is_some_and(|most| clearly_exceeds(from.gain, most)) {
            return self.fail(BOUND_TOO_LOW);
        }
        Some(Tally {
            ceiling: from.ceiling.min(level(from.gain)?),
            has_stopped: true,
            ..from.clone()
        })
    }
}

impl<R: Rewards, D: Rule<R, R::State>> Problem for Maximise<R, D> {
    type State = TallyOf<R>;
    type Code = (Option<R::Code>, Option<u64>, u64);
    /// `None` is to stop.
    type Action = Option<R::Action>;
    type Cost = u64;

    const HAS_DOMINANCE: bool = true;

    fn start(&self) -> TallyOf<R> {
        let (state, gain) = (self.rewards.start(), R::Gain::ZERO);
        let ceiling = self.promise(&state, gain);
        Tally { state, gain, ceiling, has_stopped: false, steps: 0, landmark: None }
    }

    fn encode(&self, tally: &TallyOf<R>) -> Self::Code {
        (
            (!tally.has_stopped).then(|| self.rewards.encode(&tally.state)),
            level(tally.gain),
            tally.ceiling,
        )
    }

    #[inline]
    fn successors(&self, from: &TallyOf<R>, mut emit: impl FnMut(Self::Action, TallyOf<R>, u64)) {
        if from.has_stopped {
            return;
        }
        let mut offer = |action: Self::Action, next: Option<TallyOf<R>>| {
            if let Some((fall, next)) = next.map(|next| (from.ceiling - next.ceiling, next)) {
                emit(action, next, fall);
            }
        };
        self.rewards.moves(&from.state, |action, next, gain| {
            offer(Some(action), self.moved(from, next, gain))
        });
        if self.rewards.may_stop(&from.state) {
            offer(None, self.stopped(from));
        }
    }

    fn is_goal(&self, tally: &TallyOf<R>) -> bool {
        tally.has_stopped
    }

    fn tie_break(&self, tally: &TallyOf<R>) -> u64 {
        !level(tally.gain).unwrap_or(0)
    }

    fn shape(&self) -> Shape {
        Shape { is_layered: self.rewards.shape().is_layered, ..Shape::new() }
    }

    fn heap_bytes(&self, tally: &TallyOf<R>) -> usize {
        self.rewards.heap_bytes(&tally.state)
    }

    #[inline(always)]
    fn has_failed(&self) -> bool {
        self.fault.get().is_some() || self.rewards.has_failed()
    }

    #[inline(always)]
    fn comparison(&self) -> impl Comparison<TallyOf<R>, u64> {
        self
    }
}

/// The states that have stopped are all alike.
impl<R: Rewards, D: Rule<R, R::State>> Comparison<TallyOf<R>, u64> for &Maximise<R, D> {
    #[inline(always)]
    fn hash_key(&self, tally: &TallyOf<R>, hasher: &DefaultHashBuilder) -> u64 {
        if tally.has_stopped {
            0
        } else {
            hasher.hash_one(self.rule.key(&self.rewards, &tally.state))
        }
    }

    #[inline(always)]
    fn share_a_key(&self, tally: &TallyOf<R>, other: &TallyOf<R>) -> bool {
        let key =
            |it: &TallyOf<R>| (!it.has_stopped).then(|| self.rule.key(&self.rewards, &it.state));
        key(tally) == key(other)
    }

    #[inline(always)]
    fn dominates(&self, tally: &TallyOf<R>, other: &TallyOf<R>) -> bool {
        tally.has_stopped || self.rule.dominates(&self.rewards, &tally.state, &other.state)
    }

    #[inline(always)]
    fn are_same(&self, tally: &TallyOf<R>, other: &TallyOf<R>) -> bool {
        tally.has_stopped || self.rewards.encode(&tally.state) == self.rewards.encode(&other.state)
    }

    #[inline(always)]
    fn price(&self, tally: &TallyOf<R>, _: u64) -> u64 {
        self.tie_break(tally)
    }

    #[inline(always)]
    fn has_gains(&self) -> bool {
        true
    }
}

impl<R: ShowRewards, D: Rule<R, R::State>> Show for Maximise<R, D> {
    fn show_state(&self, tally: &TallyOf<R>) -> String {
        format!("{}, with {}", self.rewards.show_state(&tally.state), tally.gain)
    }

    fn show_action(&self, action: &Self::Action) -> String {
        action.as_ref().map_or_else(|| "stop".to_owned(), |action| self.rewards.show_action(action))
    }
}
