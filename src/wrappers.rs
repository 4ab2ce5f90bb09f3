//! Problems made from other problems: references, boxes, swapped heuristics and a way backwards.

use std::borrow::Cow;

use crate::cost::is_valid;
use crate::dominance::Rule;
use crate::problem::Comparison;
use crate::{Cost, Picture, Problem, Reversible, Shape, Show, WithDominance};

/// A problem with its heuristic replaced. See [`Problem::with_heuristic`].
#[derive(Clone, Copy, Debug)]
pub struct WithHeuristic<P, H> {
    pub(crate) problem: P,
    pub(crate) heuristic: H,
    pub(crate) can_overestimate: bool,
}

impl<P, H> WithHeuristic<P, H> {
    /// Says that the estimate may be above the true cost, so that it proves no solution optimal.
    ///
    /// ```
    /// use statewalk::{AStar, FnProblem, Problem, Strategy};
    ///
    /// let line = FnProblem::new(0_i32, |&n| [('<', n - 1, 1), ('>', n + 1, 1)], |&n| n == 9);
    /// let eager = line.with_heuristic(|n| Some(n.abs_diff(9).pow(2))).may_overestimate();
    /// assert!(!AStar::new().solve(&eager)?.optimal);
    /// # Ok::<(), statewalk::SearchError>(())
    /// ```
    #[must_use]
    pub fn may_overestimate(self) -> Self {
        Self { can_overestimate: true, ..self }
    }
}

/// A problem with the greater of two heuristics. See [`Problem::with_max_heuristic`].
#[derive(Clone, Copy, Debug)]
pub struct MaxHeuristic<P, H> {
    pub(crate) problem: P,
    pub(crate) heuristic: H,
    pub(crate) can_overestimate: bool,
}

impl<P, H> MaxHeuristic<P, H> {
    /// Says that the added estimate may be above the true cost, and so may the greater of the two.
    #[must_use]
    pub fn may_overestimate(self) -> Self {
        Self { can_overestimate: true, ..self }
    }
}

/// A problem in which every move can be taken back at the same cost, with its goals listed. It is
/// [`Reversible`], since a state's predecessors are its successors.
///
/// ```
/// use statewalk::{Bidirectional, FnProblem, Strategy, Undirected};
///
/// let line = FnProblem::new(0, |&n| [-7, -1, 1, 7].map(|by| (by, n + by, 1)), |&n| n == 30);
/// assert_eq!(Bidirectional::new().solve(&Undirected::new(line, [30]))?.cost(), Some(6));
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Undirected<P: Problem> {
    /// The problem as it was given.
    pub problem: P,
    goals: Vec<P::State>,
}

impl<P: Problem> Undirected<P> {
    /// `goals` are all the states that pass the goal test.
    pub fn new(problem: P, goals: impl IntoIterator<Item = P::State>) -> Self {
        Self { problem, goals: goals.into_iter().collect() }
    }
}

impl<P: Problem> Reversible for Undirected<P> {
    fn goals(&self) -> Vec<P::State> {
        self.goals.clone()
    }

    #[inline(always)]
    fn predecessors(&self, state: &P::State, mut emit: impl FnMut(P::State, P::Cost)) {
        self.problem.successors(state, |_, earlier, cost| emit(earlier, cost));
    }
}

/// A heuristic that is chosen by name.
pub(crate) type Estimator<P> = std::sync::Arc<
    dyn Fn(&P, &<P as Problem>::State) -> Option<<P as Problem>::Cost> + Send + Sync,
>;

/// What a [`Puzzle`](crate::job::Puzzle) searches: your problem, with the heuristic that was chosen.
pub struct Guided<P: Problem> {
    /// The problem as it was read.
    pub problem: P,
    pub(crate) heuristic: Estimator<P>,
    pub(crate) can_overestimate: bool,
}

/// Implements the traits for a wrapper by forwarding everything but the heuristic, the shape and the dominance. One
/// list of methods serves every wrapper, so that none can forget one.
macro_rules! wrapper {
    ([$($generics:tt)*] $wrapper:ty, $this:ident => $inner:expr, $state:ident => $heuristic:expr, can_overestimate: $can_overestimate:expr) => {
        wrapper!(
            [$($generics)*] $wrapper, $this => $inner, $state => $heuristic,
            shape: Shape { can_overestimate: $can_overestimate, ..P::shape($inner) },
            dominance: P::HAS_DOMINANCE => P::comparison($inner)
        );
        wrapper!([$($generics)*] $wrapper, $this => $inner, reversible);
    };
    ([$($generics:tt)*] $wrapper:ty, $this:ident => $inner:expr, reversible) => {
        impl<P: Reversible, $($generics)*> Reversible for $wrapper {
            forward! { $this => $inner;
                goals() -> Vec<P::State>;
                predecessors(state: &P::State, emit: impl FnMut(P::State, P::Cost)) -> ();
            }
        }
    };
    ([$($generics:tt)*] $wrapper:ty, $this:ident => $inner:expr, $state:ident => $heuristic:expr, shape: $shape:expr, dominance: $has_dominance:expr => $comparison:expr) => {
        impl<P: Problem, $($generics)*> Problem for $wrapper {
            type State = P::State;
            type Code = P::Code;
            type Action = P::Action;
            type Cost = P::Cost;

            const HAS_DOMINANCE: bool = $has_dominance;

            #[inline(always)]
            fn comparison(&$this) -> impl Comparison<P::State, P::Cost> {
                $comparison
            }

            #[inline]
            fn heuristic(&$this, $state: &P::State) -> Option<P::Cost> {
                $heuristic
            }

            #[inline(always)]
            fn shape(&$this) -> Shape {
                $shape
            }

            #[inline(always)]
            fn borrow_code<'s>(&$this, state: &'s P::State) -> Cow<'s, P::Code> {
                P::borrow_code($inner, state)
            }

            forward! { $this => $inner;
                start() -> P::State;
                encode(state: &P::State) -> P::Code;
                successors(state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) -> ();
                successors_where(
                    state: &P::State,
                    is_wanted: impl Fn(&P::Action) -> bool,
                    emit: impl FnMut(P::Action, P::State, P::Cost)
                ) -> ();
                is_goal(state: &P::State) -> bool;
                tie_break(state: &P::State) -> u64;
                undoes(last: &P::Action, next: &P::Action) -> bool;
                is_redundant(last: &P::Action, next: &P::Action) -> bool;
                why_unsolvable(start: &P::State) -> Option<String>;
                starts() -> Vec<P::State>;
                number(code: &P::Code) -> Option<usize>;
                numbers() -> Option<usize>;
                state_of(number: usize) -> Option<P::State>;
                has_failed() -> bool;
                heap_bytes(state: &P::State) -> usize;
            }
        }

        impl<P: Show, $($generics)*> Show for $wrapper {
            forward! { $this => $inner;
                show_state(state: &P::State) -> String;
                show_action(action: &P::Action) -> String;
                picture(state: &P::State) -> Picture;
                picture_goal() -> Option<Picture>;
                caption() -> Option<String>;
                map() -> Option<Vec<String>>;
                cost_unit() -> f64;
                show_reached(state: &P::State, path: &dyn Fn() -> Vec<P::Action>) -> String;
                show_traced(state: &P::State, path: &dyn Fn() -> Vec<P::Action>) -> String;
                picture_reached(state: &P::State, path: &dyn Fn() -> Vec<P::Action>) -> Picture;
            }
        }
    };
}

macro_rules! forward {
    ($this:ident => $inner:expr; $($method:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $method(&$this, $($argument: $kind),*) -> $result {
            P::$method($inner, $($argument),*)
        }
    )*};
}
pub(crate) use forward;

/// Gives a macro every wrapper, for a further trait that they all pass on.
macro_rules! for_each_wrapper {
    ($implement:ident) => {
        $implement! {
            [] &P, self => self;
            [] Box<P>, self => self;
            [] crate::wrappers::Guided<P>, self => &self.problem;
            [] crate::Undirected<P>, self => &self.problem;
            [R: crate::dominance::Rule<P, P::State>] crate::WithDominance<P, R>, self => &self.problem;
            [H: Fn(&P::State) -> Option<P::Cost>] crate::WithHeuristic<P, H>, self => &self.problem;
            [H: Fn(&P::State) -> Option<P::Cost>] crate::MaxHeuristic<P, H>, self => &self.problem;
        }
    };
}
pub(crate) use for_each_wrapper;

wrapper!(
    [] Undirected<P>,
    self => &self.problem,
    state => self.problem.heuristic(state),
    shape: self.problem.shape().undirected(),
    dominance: P::HAS_DOMINANCE => self.problem.comparison()
);
wrapper!(
    [R: Rule<P, P::State>] WithDominance<P, R>,
    self => &self.problem,
    state => self.problem.heuristic(state),
    shape: self.problem.shape(),
    dominance: true => self
);
wrapper!([R: Rule<P, P::State>] WithDominance<P, R>, self => &self.problem, reversible);
wrapper!(
    [] &P,
    self => self,
    state => P::heuristic(self, state),
    can_overestimate: P::shape(self).can_overestimate
);
wrapper!(
    [] Guided<P>,
    self => &self.problem,
    state => (self.heuristic)(&self.problem, state),
    can_overestimate: self.can_overestimate
);
wrapper!(
    [] Box<P>,
    self => self,
    state => P::heuristic(self, state),
    can_overestimate: P::shape(self).can_overestimate
);
wrapper!(
    [H: Fn(&P::State) -> Option<P::Cost>] WithHeuristic<P, H>,
    self => &self.problem,
    state => (self.heuristic)(state),
    can_overestimate: self.can_overestimate
);
wrapper!(
    [H: Fn(&P::State) -> Option<P::Cost>] MaxHeuristic<P, H>,
    self => &self.problem,
    state => Some(greater_estimate(self.problem.heuristic(state)?, (self.heuristic)(state)?)),
    can_overestimate: self.can_overestimate || self.problem.shape().can_overestimate
);

/// A NaN or a negative value must reach the driver, which reports it.
#[inline(always)]
pub(crate) fn greater_estimate<C: Cost>(first: C, second: C) -> C {
    [first, second].into_iter().find(|&h| !is_valid(h)).unwrap_or(first.greater(second))
}
