//! Dominance: saying that one state is at least as good as another.

use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use crate::Problem;
use crate::problem::Comparison;

/// A problem in which some states are at least as good as others (Ibaraki 1977), as arriving earlier is.
///
/// Search it through [`with_dominance`](Self::with_dominance). A*, uniform cost, weighted and anytime A*, the
/// beams and branch and bound then drop a node if one with its key dominates it and cost no more to reach.
/// [`lab::check`](crate::lab::check()) tests the claim. [`WithDominance::new`] takes closures instead.
pub trait Dominance: Problem {
    /// What two states must share to be compared.
    type Key: Eq + Hash;

    /// The state's key. The fewer states share one, the quicker each is looked up.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// Whether a goal can be reached from `state` for no more than from `other`, which has its key.
    fn dominates(&self, state: &Self::State, other: &Self::State) -> bool;

    /// The same problem, for the strategies to prune. Call it on `&problem` to keep the original.
    fn with_dominance(self) -> WithDominance<Self, OwnRule>
    where
        Self: Sized,
    {
        WithDominance { problem: self, rule: OwnRule }
    }
}

impl<P: Dominance> Dominance for &P {
    type Key = P::Key;

    #[inline(always)]
    fn key(&self, state: &P::State) -> P::Key {
        P::key(self, state)
    }

    #[inline(always)]
    fn dominates(&self, state: &P::State, other: &P::State) -> bool {
        P::dominates(self, state, other)
    }
}

/// A problem whose dominated states are pruned. See [`Dominance`].
#[derive(Clone, Copy, Debug)]
pub struct WithDominance<P, R = OwnRule> {
    /// The problem as it was given.
    pub problem: P,
    rule: R,
}

impl<P: Problem, K, D> WithDominance<P, (K, D)> {
    /// Takes [`Dominance::key`] and [`Dominance::dominates`] as closures.
    ///
    /// ```
    /// use statewalk::{AStar, FnProblem, Strategy, WithDominance};
    ///
    /// // At each of 30 stations, pay 2 or use some of 40 tokens. More tokens are never worse.
    /// let moves = |&(station, tokens): &(u32, u32)| {
    ///     let by_tokens = tokens.checked_sub(1 + station % 5).map(|left| ("tokens", (station + 1, left), 0));
    ///     by_tokens.into_iter().chain([("pay", (station + 1, tokens), 2)]).filter(move |_| station < 30)
    /// };
    /// let trip = FnProblem::new((0, 40), moves, |state| state.0 == 30);
    /// let pruned = WithDominance::new(&trip, |state| state.0, |state, other| state.1 >= other.1);
    /// let (plain, pruned) = (AStar::new().solve(&trip)?, AStar::new().solve(&pruned)?);
    /// assert_eq!((pruned.cost(), pruned.optimal), (plain.cost(), true));
    /// assert!(pruned.stats.expanded < plain.stats.expanded && pruned.stats.dominated > 0);
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    pub fn new<Key: Eq + Hash>(problem: P, key: K, dominates: D) -> Self
    where
        K: Fn(&P::State) -> Key,
        D: Fn(&P::State, &P::State) -> bool,
    {
        Self { problem, rule: (key, dominates) }
    }
}

/// The dominance that a problem states for itself.
#[derive(Clone, Copy, Debug)]
pub struct OwnRule;

/// A dominance among the states `S` of `P`: its own, or a pair of closures. No other crate can name it.
pub trait Rule<P, S> {
    type Key: Eq + Hash;
    fn key(&self, problem: &P, state: &S) -> Self::Key;
    fn dominates(&self, problem: &P, state: &S, other: &S) -> bool;
}

impl<P: Dominance> Rule<P, P::State> for OwnRule {
    type Key = P::Key;

    #[inline(always)]
    fn key(&self, problem: &P, state: &P::State) -> P::Key {
        problem.key(state)
    }

    #[inline(always)]
    fn dominates(&self, problem: &P, state: &P::State, other: &P::State) -> bool {
        problem.dominates(state, other)
    }
}

impl<P, S, Key: Eq + Hash, K: Fn(&S) -> Key, D: Fn(&S, &S) -> bool> Rule<P, S> for (K, D) {
    type Key = Key;

    #[inline(always)]
    fn key(&self, _: &P, state: &S) -> Key {
        self.0(state)
    }

    #[inline(always)]
    fn dominates(&self, _: &P, state: &S, other: &S) -> bool {
        self.1(state, other)
    }
}

impl<P: Problem, R: Rule<P, P::State>> Comparison<P::State, P::Cost> for &WithDominance<P, R> {
    #[inline(always)]
    fn hash_key(&self, state: &P::State, hasher: &DefaultHashBuilder) -> u64 {
        hasher.hash_one(self.rule.key(&self.problem, state))
    }

    #[inline(always)]
    fn share_a_key(&self, state: &P::State, other: &P::State) -> bool {
        self.rule.key(&self.problem, state) == self.rule.key(&self.problem, other)
    }

    #[inline(always)]
    fn dominates(&self, state: &P::State, other: &P::State) -> bool {
        self.rule.dominates(&self.problem, state, other)
    }

    #[inline(always)]
    fn are_same(&self, state: &P::State, other: &P::State) -> bool {
        self.problem.borrow_code(state) == self.problem.borrow_code(other)
    }
}
