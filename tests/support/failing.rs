//! A problem that fails at a chosen call of a chosen method.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use statewalk::derived::{Piece, Pieces};
use statewalk::{Problem, Reversible, Shape};

pub struct Failing<'a, P> {
    problem: &'a P,
    method: &'a str,
    calls_left: AtomicU64,
    /// Whether it then gives empty answers, or carries on as if nothing had happened.
    falls_silent: bool,
    calls_after: AtomicU64,
}

/// Runs `work` with a failure at each of a spread of the calls of each method, up to the last.
/// `work` says whether it reported the failure, which it must do promptly, and only if there is one.
pub fn assert_failure_is_reported<P>(
    problem: &P,
    methods: &[&str],
    work: impl Fn(&Failing<'_, P>) -> bool,
) {
    let run = |method, calls: u64, falls_silent| {
        let (calls_left, calls_after) = (calls.into(), 0.into());
        let failing = Failing { problem, method, calls_left, falls_silent, calls_after };
        (work(&failing), failing.calls_left.into_inner(), failing.calls_after.into_inner())
    };
    for method in methods {
        let (is_reported, left, _) = run(method, u64::MAX, false);
        let calls = u64::MAX - left;
        assert!(!is_reported && calls > 0, "`{method}` is called {calls} times");
        for call in [1, calls.min(2), calls.div_ceil(3), calls - calls / 8, calls] {
            for falls_silent in [true, false] {
                let (is_reported, _, after) = run(method, call, falls_silent);
                assert!(is_reported, "call {call} of `{method}` failed unnoticed");
                assert!(after < 1000, "{after} expansions followed call {call} of `{method}`");
            }
        }
    }
}

impl<P> Failing<'_, P> {
    /// Counts a call, and says whether to answer it.
    fn answers(&self, method: &str) -> bool {
        if method == self.method {
            _ = self.calls_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        }
        let has_failed = self.calls_left.load(Relaxed) == 0;
        let is_expansion = matches!(method, "successors" | "predecessors");
        self.calls_after.fetch_add((has_failed && is_expansion).into(), Relaxed);
        !(has_failed && self.falls_silent)
    }

    fn or_empty<T: Default>(&self, method: &str, answer: impl FnOnce() -> T) -> T {
        if self.answers(method) { answer() } else { T::default() }
    }
}

impl<P: Problem> Problem for Failing<'_, P> {
    type State = P::State;
    type Code = P::Code;
    type Action = P::Action;
    type Cost = P::Cost;

    fn has_failed(&self) -> bool {
        self.calls_left.load(Relaxed) == 0
    }

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn starts(&self) -> Vec<P::State> {
        self.or_empty("starts", || self.problem.starts())
    }

    fn encode(&self, state: &P::State) -> P::Code {
        self.answers("encode");
        self.problem.encode(state)
    }

    fn successors(&self, state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.or_empty("successors", || self.problem.successors(state, emit));
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.or_empty("is_goal", || self.problem.is_goal(state))
    }

    fn heuristic(&self, state: &P::State) -> Option<P::Cost> {
        self.or_empty("heuristic", || self.problem.heuristic(state))
    }

    fn why_unsolvable(&self, start: &P::State) -> Option<String> {
        self.or_empty("why_unsolvable", || self.problem.why_unsolvable(start))
    }

    fn shape(&self) -> Shape {
        self.problem.shape()
    }

    fn number(&self, code: &P::Code) -> Option<usize> {
        self.or_empty("number", || self.problem.number(code))
    }

    fn numbers(&self) -> Option<usize> {
        self.problem.numbers()
    }

    fn state_of(&self, number: usize) -> Option<P::State> {
        self.or_empty("state_of", || self.problem.state_of(number))
    }
}

impl<P: Reversible> Reversible for Failing<'_, P> {
    fn goals(&self) -> Vec<P::State> {
        self.or_empty("goals", || self.problem.goals())
    }

    fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State, P::Cost)) {
        self.or_empty("predecessors", || self.problem.predecessors(state, emit));
    }
}

impl<P: Pieces> Pieces for Failing<'_, P> {
    fn pieces(&self) -> Vec<Piece> {
        self.or_empty("pieces", || self.problem.pieces())
    }

    fn locate(&self, state: &P::State, put: impl FnMut(usize, usize)) {
        self.or_empty("locate", || self.problem.locate(state, put));
    }

    fn arrange(&self, placed: &[(usize, usize)]) -> P::State {
        if self.answers("arrange") { self.problem.arrange(placed) } else { self.start() }
    }

    fn goal_states(&self) -> Vec<P::State> {
        self.or_empty("goal_states", || self.problem.goal_states())
    }

    fn rules(&self) -> String {
        self.or_empty("rules", || self.problem.rules())
    }

    fn payer(&self, state: &P::State, action: &P::Action) -> Option<usize> {
        self.or_empty("payer", || self.problem.payer(state, action))
    }
}
