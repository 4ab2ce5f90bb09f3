//! The trait that describes a puzzle to every strategy.

use std::borrow::Cow;
use std::hash::Hash;

use hashbrown::DefaultHashBuilder;

use crate::Cost;
use crate::wrappers::{MaxHeuristic, WithHeuristic};

/// A state space: where to start, which moves there are, and what counts as a goal.
///
/// Four methods are required. The others have defaults that are always safe, and each makes some
/// strategy faster or wiser. [`lab::check`](crate::lab::check()) tests the contracts stated here.
///
/// | purpose | methods |
/// |---|---|
/// | the rules | [`start`](Self::start), [`encode`](Self::encode), [`successors`](Self::successors), [`is_goal`](Self::is_goal); [`starts`](Self::starts) if there are several |
/// | guidance | [`heuristic`](Self::heuristic), [`tie_break`](Self::tie_break); [`with_heuristic`](Self::with_heuristic) and [`with_max_heuristic`](Self::with_max_heuristic) swap it |
/// | what is known without search | [`shape`](Self::shape), [`why_unsolvable`](Self::why_unsolvable) |
/// | moves to skip | [`undoes`](Self::undoes), [`is_redundant`](Self::is_redundant), [`successors_where`](Self::successors_where) |
/// | memory | [`borrow_code`](Self::borrow_code), [`heap_bytes`](Self::heap_bytes) |
/// | numbered states | [`number`](Self::number), [`numbers`](Self::numbers), [`state_of`](Self::state_of) |
/// | faults | [`has_failed`](Self::has_failed) |
///
/// ```
/// use statewalk::{AStar, Problem, Strategy};
///
/// /// Reach a number from 1 by adding one or doubling.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Code = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn start(&self) -> u32 { 1 }
///     fn encode(&self, n: &u32) -> u32 { *n }
///     fn is_goal(&self, n: &u32) -> bool { *n == self.0 }
///     fn successors(&self, n: &u32, mut emit: impl FnMut(&'static str, u32, u32)) {
///         if *n < self.0 {
///             emit("add one", n + 1, 1);
///             emit("double", n * 2, 1);
///         }
///     }
/// }
///
/// let report = AStar::new().solve(&Reach(100))?;
/// assert_eq!(report.cost(), Some(8));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search problem",
    note = "add `impl statewalk::Problem for {Self}`; wrap a `ConstraintProblem` in `statewalk::AsProblem`"
)]
pub trait Problem {
    /// What is fast to work on. It may cache its heuristic.
    type State: Clone;
    /// A state's identity: small, and never a lossy hash. [Symmetric](crate::symmetry) states may
    /// share one, and are then searched once.
    type Code: Clone + Eq + Hash;
    /// What a solution lists.
    type Action: Clone;
    /// An integer type or `f64`.
    type Cost: Cost;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// The state's identity. States with equal codes must have the same goal status, and the same
    /// successor codes at the same costs.
    fn encode(&self, state: &Self::State) -> Self::Code;

    /// Calls `emit(action, next state, step cost)` for each move. No cost may be negative.
    ///
    /// It must be pure and finite, and emit in a fixed order. `emit` cannot stop it early, so a
    /// problem with huge branching should split a move into steps.
    fn successors(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// Whether the state ends the search.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Every start, for a problem with several. A solution may begin at any of them.
    fn starts(&self) -> Vec<Self::State> {
        vec![self.start()]
    }

    /// An estimate of the cost to the nearest goal, or `None` if no goal can be reached.
    ///
    /// Optimal strategies need it to be *admissible*: never above the true cost. If it is not, say
    /// so with [`Shape::may_overestimate`]. Uninformed strategies read it only to remember the
    /// closest state that they saw.
    fn heuristic(&self, _state: &Self::State) -> Option<Self::Cost> {
        Some(Self::Cost::ZERO)
    }

    /// Orders states with equal estimates in best-first search. Smaller goes first.
    fn tie_break(&self, _state: &Self::State) -> u64 {
        0
    }

    /// The same problem with another heuristic. Call it on `&problem` to keep the original.
    /// If the heuristic is not admissible, follow it with [`WithHeuristic::may_overestimate`].
    ///
    /// ```
    /// use statewalk::{AStar, FnProblem, Problem, Strategy};
    ///
    /// let line = FnProblem::new(0_i32, |&n| [('<', n - 1, 1), ('>', n + 1, 1)], |&n| n == 9);
    /// let guided = line.with_heuristic(|n| Some(n.abs_diff(9)));
    /// assert_eq!(AStar::new().solve(&guided)?.stats.expanded, 9);
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    fn with_heuristic<H>(self, heuristic: H) -> WithHeuristic<Self, H>
    where
        Self: Sized,
        H: Fn(&Self::State) -> Option<Self::Cost>,
    {
        WithHeuristic { problem: self, heuristic, can_overestimate: false }
    }

    /// The same problem with the greater of its own heuristic and this one. The maximum of two
    /// admissible heuristics is admissible, and at least as well informed as either. If this one
    /// is not, follow it with [`MaxHeuristic::may_overestimate`].
    fn with_max_heuristic<H>(self, heuristic: H) -> MaxHeuristic<Self, H>
    where
        Self: Sized,
        H: Fn(&Self::State) -> Option<Self::Cost>,
    {
        MaxHeuristic { problem: self, heuristic, can_overestimate: false }
    }

    /// Facts about the whole space that let strategies choose well.
    fn shape(&self) -> Shape {
        Shape::new()
    }

    /// Why no goal can be reached from this start, if that is known without search.
    fn why_unsolvable(&self, _start: &Self::State) -> Option<String> {
        None
    }

    /// True only if `next` after `last` always restores the very same state. Such a move is
    /// skipped. Sliding a tile back qualifies; pouring a jug back does not.
    fn undoes(&self, _last: &Self::Action, _next: &Self::Action) -> bool {
        false
    }

    /// True only if `last` and then `next` can always be replaced, for no more cost, by fewer moves
    /// or by two that come earlier in one fixed order. Two turns of one face qualify, and so does
    /// one order of two moves that commute.
    ///
    /// Searches that keep no table of known states skip such a move. Beside a table that would
    /// lose paths (Holte and Burch 2014), so the others never ask.
    fn is_redundant(&self, _last: &Self::Action, _next: &Self::Action) -> bool {
        false
    }

    /// [`successors`](Self::successors), less the moves whose action is not wanted. Strategies call
    /// this to skip a move that [`undoes`](Self::undoes) the last. Override it if states are dear to
    /// make, and ask before making each.
    #[inline(always)]
    fn successors_where(
        &self,
        state: &Self::State,
        is_wanted: impl Fn(&Self::Action) -> bool,
        mut emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
        self.successors(
            state,
            #[inline(always)]
            move |action, next, cost| {
                if is_wanted(&action) {
                    emit(action, next, cost);
                }
            },
        );
    }

    /// [`encode`](Self::encode), for hashing and comparing. If the state is its own code, or holds
    /// it, return `Cow::Borrowed`. No look-up then copies it, and no node stores it twice.
    #[inline(always)]
    fn borrow_code<'s>(&self, state: &'s Self::State) -> Cow<'s, Self::Code> {
        Cow::Owned(self.encode(state))
    }

    /// The heap memory that a state owns, such as a `Vec`'s buffer, for the memory limit to count.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// The state's number, if states are numbered densely from 0. The table of known states is
    /// then an array. Different codes need different numbers.
    fn number(&self, _code: &Self::Code) -> Option<usize> {
        None
    }

    /// How many numbers there are, if every state has one below that and
    /// [`state_of`](Self::state_of) is given. [`Distances`](crate::Distances) then stores no states.
    fn numbers(&self) -> Option<usize> {
        None
    }

    /// A state with this [`number`](Self::number). Only the numbers of real states are asked for.
    fn state_of(&self, _number: usize) -> Option<Self::State> {
        None
    }

    /// Whether the problem has met a fault of its own, such as a callback that threw or a file that
    /// it could not read. Once true, it must stay true; until the run ends, the other methods may
    /// return anything harmless. The run ends with [`ProblemFailed`](crate::SearchError::ProblemFailed),
    /// and claims nothing. Keep the cause in the problem, for its owner to read.
    #[inline(always)]
    fn has_failed(&self) -> bool {
        false
    }

    /// Whether it has a [`comparison`](Self::comparison). Only the crate's own wrappers do.
    #[doc(hidden)]
    const HAS_DOMINANCE: bool = false;

    #[doc(hidden)]
    #[inline(always)]
    fn comparison(&self) -> impl Comparison<Self::State, Self::Cost> {}
}

/// A [dominance](crate::Dominance), as the engine uses it. No other crate can name this trait.
#[doc(hidden)]
pub trait Comparison<S, C> {
    fn hash_key(&self, _state: &S, _hasher: &DefaultHashBuilder) -> u64 {
        0
    }

    fn share_a_key(&self, _state: &S, _other: &S) -> bool {
        false
    }

    fn dominates(&self, _state: &S, _other: &S) -> bool {
        false
    }

    fn are_same(&self, _state: &S, _other: &S) -> bool {
        false
    }

    /// What paths to the states of one key are compared by. Less is better.
    #[inline(always)]
    fn price(&self, _state: &S, g: C) -> C {
        g
    }

    /// Whether a move can lower that price.
    #[inline(always)]
    fn has_gains(&self) -> bool {
        false
    }
}

impl<S, C> Comparison<S, C> for () {}

/// A problem that can also be searched backwards from its goals.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backwards",
    note = "add `impl statewalk::Reversible for {Self}`, with `goals` and `predecessors`",
    note = "if every move can be taken back, wrap it in `statewalk::Undirected` with its goals",
    note = "for an `FnProblem`, call `.with_predecessors(goals, predecessors)` instead"
)]
pub trait Reversible: Problem {
    /// Every state for which `is_goal` holds.
    fn goals(&self) -> Vec<Self::State>;

    /// Calls `emit(earlier state, step cost)` for each move that leads to `state`.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::State, Self::Cost));
}

/// The cheapest move from one state to any with another's code.
pub(crate) fn cheapest_move<P: Problem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Option<Move<P>> {
    let (wanted, mut best) = (problem.borrow_code(to), None::<Move<P>>);
    for (action, next, cost) in moves(problem, from) {
        if best.as_ref().is_none_or(|best| cost < best.2) && problem.borrow_code(&next) == wanted {
            best = Some((action, next, cost));
        }
    }
    best
}

/// An action, the state that it leads to, and its cost.
pub(crate) type Move<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);

/// Every move from a state.
pub(crate) fn moves<P: Problem>(problem: &P, state: &P::State) -> Vec<Move<P>> {
    let mut moves = Vec::new();
    moves_into(problem, state, &mut moves);
    moves
}

/// Appends every move from a state.
pub(crate) fn moves_into<P: Problem>(problem: &P, state: &P::State, moves: &mut Vec<Move<P>>) {
    each_move(problem, state, &mut |action, next, cost| moves.push((action, next, cost)));
}

/// All that is not a search shares this one call of `successors`, so that it is compiled once.
#[inline(never)]
pub(crate) fn each_move<P: Problem>(
    problem: &P,
    state: &P::State,
    emit: &mut dyn FnMut(P::Action, P::State, P::Cost),
) {
    problem.successors(state, emit);
}

/// [`Reversible::predecessors`] as a value.
pub(crate) type Predecessors<P> =
    fn(&P, &<P as Problem>::State, &mut dyn FnMut(<P as Problem>::State, <P as Problem>::Cost));

/// [`Reversible`] as a value, so that one piece of code serves problems with and without it.
pub(crate) struct Backward<P: Problem> {
    pub goals: fn(&P) -> Vec<P::State>,
    pub predecessors: Predecessors<P>,
}

impl<P: Problem> Backward<P> {
    pub fn new() -> Self
    where
        P: Reversible,
    {
        Self { goals: P::goals, predecessors: |it, state, emit| it.predecessors(state, emit) }
    }

    /// For a problem in which every move can be taken back.
    pub fn undirected(goals: fn(&P) -> Vec<P::State>) -> Self {
        let predecessors: Predecessors<P> =
            |it, state, emit| each_move(it, state, &mut |_, earlier, cost| emit(earlier, cost));
        Self { goals, predecessors }
    }
}

impl<P: Problem> Clone for Backward<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Backward<P> {}

/// Facts about a whole state space. [`Shape::new`] promises nothing, which is always safe.
///
/// ```
/// let sliding_tiles = statewalk::Shape::new().equal_steps().undo_suffices().rare_duplicates();
/// assert!(sliding_tiles.has_equal_steps && !sliding_tiles.is_tree);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// All steps cost the same, so the fewest steps are the cheapest.
    pub has_equal_steps: bool,
    /// There are no cycles, and paths seldom or never meet, so no table is kept.
    pub is_tree: bool,
    /// Once moves that undo the last are skipped, cycles are too long to be worth a check.
    pub is_undo_sufficient: bool,
    /// Few successors are known states, so A* looks a state up only when it is taken.
    pub has_rare_duplicates: bool,
    /// The heuristic may be above the true cost, so it proves no bound and no solution optimal.
    pub can_overestimate: bool,
    /// `successors` may be called again from inside its own `emit`, and needs little stack.
    pub is_reentrant: bool,
    /// Every move can be taken back by one move that costs the same.
    pub is_undirected: bool,
    /// Every path to a state has the same number of steps, as when each move removes a piece.
    pub is_layered: bool,
}

impl Shape {
    /// Promises nothing.
    pub const fn new() -> Self {
        Self {
            has_equal_steps: false,
            is_tree: false,
            is_undo_sufficient: false,
            has_rare_duplicates: false,
            can_overestimate: false,
            is_reentrant: false,
            is_undirected: false,
            is_layered: false,
        }
    }

    /// Sets [`has_equal_steps`](Self::has_equal_steps).
    pub const fn equal_steps(self) -> Self {
        Self { has_equal_steps: true, ..self }
    }

    /// Sets [`is_tree`](Self::is_tree).
    pub const fn tree(self) -> Self {
        Self { is_tree: true, ..self }
    }

    /// Sets [`is_undo_sufficient`](Self::is_undo_sufficient). Linear-memory strategies then check
    /// no path for cycles, so every cycle must cost something, and without a solution they end only
    /// if [`Problem::why_unsolvable`] says so.
    pub const fn undo_suffices(self) -> Self {
        Self { is_undo_sufficient: true, ..self }
    }

    /// Sets [`has_rare_duplicates`](Self::has_rare_duplicates).
    pub const fn rare_duplicates(self) -> Self {
        Self { has_rare_duplicates: true, ..self }
    }

    /// Sets [`can_overestimate`](Self::can_overestimate).
    pub const fn may_overestimate(self) -> Self {
        Self { can_overestimate: true, ..self }
    }

    /// Sets [`is_reentrant`](Self::is_reentrant). IDA* then enters each child as it is made, which
    /// is faster where a move takes only a few nanoseconds.
    pub const fn reentrant(self) -> Self {
        Self { is_reentrant: true, ..self }
    }

    /// Sets [`is_undirected`](Self::is_undirected).
    pub const fn undirected(self) -> Self {
        Self { is_undirected: true, ..self }
    }

    /// Sets [`is_layered`](Self::is_layered). [`count_paths`](crate::count_paths) then keeps only
    /// two layers, and so does [`AnytimeBeam`](crate::AnytimeBeam). [`Dominance`](crate::Dominance) prunes more ties.
    pub const fn layered(self) -> Self {
        Self { is_layered: true, ..self }
    }
}
