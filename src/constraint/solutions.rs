//! Listing solutions by backtracking.

use super::ConstraintProblem;
use crate::clock::Instant;
use crate::search::Limiter;
use crate::{Budget, Stats, StopReason};

/// A solution of a constraint problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assignment<S, C> {
    /// The choices, in the order made.
    pub choices: Vec<C>,
    /// The complete state.
    pub state: S,
}

/// The first solution in the order of the choices, if there is one.
pub fn first<C: ConstraintProblem>(problem: &C) -> Option<Assignment<C::State, C::Choice>> {
    Solutions::new(problem).next()
}

/// Every solution, lazily, in the order of the choices. It holds only one path and its siblings.
///
/// ```
/// use statewalk::constraint::Solutions;
/// use statewalk::problems::queens::Queens;
///
/// let placements: Vec<_> = Solutions::new(&Queens::new(4)?).map(|found| found.choices).collect();
/// assert_eq!(placements, [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// # Ok::<(), statewalk::InputError>(())
/// ```
pub struct Solutions<'a, C: ConstraintProblem> {
    problem: &'a C,
    pending: Vec<Node<C>>,
    path: Vec<C::Choice>,
    limiter: Limiter,
    stats: Stats,
    stop_reason: Option<StopReason>,
}

struct Node<C: ConstraintProblem> {
    state: C::State,
    choice: Option<C::Choice>,
    /// How many choices came before its own.
    earlier: usize,
}

impl<'a, C: ConstraintProblem> Solutions<'a, C> {
    /// The solutions of a problem, with no limits.
    pub fn new(problem: &'a C) -> Self {
        Self {
            problem,
            pending: vec![Node { state: problem.start(), choice: None, earlier: 0 }],
            path: Vec::new(),
            limiter: Limiter::new(&Budget::new()),
            stats: Stats::default(),
            stop_reason: None,
        }
    }

    /// Limits the work from now on. Once a budget has ended the iterator, another continues it.
    #[must_use]
    pub fn within(self, budget: &Budget) -> Self {
        Self { limiter: Limiter::new(budget), stop_reason: None, ..self }
    }

    /// Why the iterator ended early. `None` after its end means that there are no more solutions.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The states that wait to be expanded.
    pub(crate) fn pending(&self) -> impl Iterator<Item = &C::State> {
        self.pending.iter().map(|node| &node.state)
    }

    /// The next solution. `keeps` may narrow each state before it is expanded, or prune it.
    pub(crate) fn next_kept(&mut self, keeps: impl Fn(&mut C::State) -> bool) -> Option<C::State> {
        let began = Instant::now();
        let found = self.search(keeps);
        self.stats.elapsed += began.elapsed();
        self.stop_reason = found.as_ref().err().copied();
        found.ok()?
    }

    fn search(
        &mut self,
        keeps: impl Fn(&mut C::State) -> bool,
    ) -> Result<Option<C::State>, StopReason> {
        while let Some(Node { state, .. }) = self.pending.last_mut() {
            if !keeps(state) {
                self.pending.pop();
                continue;
            }
            let is_solution = self.problem.remaining(state) == 0;
            if !is_solution {
                let each = size_of::<Node<C>>() + self.problem.heap_bytes(state);
                let nodes = self.pending.len();
                self.stats.weigh(nodes, nodes.saturating_mul(each), self.limiter.memory)?;
                self.limiter.tick()?;
            }
            let Some(Node { state, choice, earlier }) = self.pending.pop() else { break };
            self.path.truncate(earlier);
            self.path.extend(choice);
            if is_solution {
                return Ok(Some(state));
            }
            let (first_child, earlier) = (self.pending.len(), self.path.len());
            self.problem.choices(&state, |choice, state| {
                self.pending.push(Node { state, choice: Some(choice), earlier })
            });
            self.pending[first_child..].reverse();
            self.stats.expanded += 1;
            self.stats.generated += (self.pending.len() - first_child) as u64;
        }
        Ok(None)
    }
}

impl<C: ConstraintProblem> Iterator for Solutions<'_, C> {
    type Item = Assignment<C::State, C::Choice>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_kept(|_| true).map(|state| Assignment { choices: self.path.clone(), state })
    }
}
