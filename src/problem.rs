//! The trait that describes a puzzle to every strategy.

use std::hash::Hash;

use crate::Cost;
use crate::wrappers::{MaxHeuristic, WithHeuristic};

/// A state space: where to start, which moves there are, and what counts as a goal.
///
/// Four methods are required. The others have defaults that are always safe, and each makes some
/// strategy faster or wiser. [`lab::check`](crate::lab::check()) tests the contracts stated here.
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
    /// A state's identity: small, and never a lossy hash. Symmetric states may share one.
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

    /// Calls `emit(action, next state, step cost)` for each move.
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

    /// An estimate of the cost to the nearest goal, or `None` if no goal can be reached.
    ///
    /// Optimal strategies need it to be *admissible*: never above the true cost. Uninformed
    /// strategies read it only to remember the closest state that they saw.
    fn heuristic(&self, _state: &Self::State) -> Option<Self::Cost> {
        Some(Self::Cost::ZERO)
    }

    /// Orders states with equal estimates in best-first search. Smaller goes first.
    fn tie_break(&self, _state: &Self::State) -> u64 {
        0
    }

    /// True only if `next` after `last` always restores the very same state. Such a move is
    /// skipped. Sliding a tile back qualifies; pouring a jug back does not.
    fn undoes(&self, _last: &Self::Action, _next: &Self::Action) -> bool {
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

    /// Why no goal can be reached from this start, if that is known without search.
    fn why_unsolvable(&self, _start: &Self::State) -> Option<String> {
        None
    }

    /// Facts about the whole space that let strategies choose well.
    fn shape(&self) -> Shape {
        Shape::new()
    }

    /// Every start, for a problem with several. A solution may begin at any of them.
    fn starts(&self) -> Vec<Self::State> {
        vec![self.start()]
    }

    /// The state's number, if states are numbered densely from 0. The table of known states is
    /// then an array. Different codes need different numbers.
    fn number(&self, _code: &Self::Code) -> Option<usize> {
        None
    }

    /// The heap memory that a state owns, such as a `Vec`'s buffer, for the memory limit to count.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// The same problem with another heuristic. Call it on `&problem` to keep the original.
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
        WithHeuristic { problem: self, heuristic }
    }

    /// The same problem with the greater of its own heuristic and this one. The maximum of two
    /// admissible heuristics is admissible, and at least as well informed as either.
    fn with_max_heuristic<H>(self, heuristic: H) -> MaxHeuristic<Self, H>
    where
        Self: Sized,
        H: Fn(&Self::State) -> Option<Self::Cost>,
    {
        MaxHeuristic { problem: self, heuristic }
    }
}

/// A problem that can also be searched backwards from its goals.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backwards",
    note = "add `impl statewalk::Reversible for {Self}`, with `goals` and `predecessors`"
)]
pub trait Reversible: Problem {
    /// Every state for which `is_goal` holds.
    fn goals(&self) -> Vec<Self::State>;

    /// Calls `emit(earlier state, step cost)` for each move that leads to `state`.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::State, Self::Cost));
}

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
}

impl Shape {
    /// Promises nothing.
    pub const fn new() -> Self {
        Self {
            has_equal_steps: false,
            is_tree: false,
            is_undo_sufficient: false,
            has_rare_duplicates: false,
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
}
