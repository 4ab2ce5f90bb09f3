//! A recording of a real search, and the forms in which it is shown.

mod dot;
#[cfg(feature = "reports")]
mod html;
#[cfg(feature = "reports")]
mod posthoc;
mod record;
mod sketch;
mod text;
mod vocabulary;

use std::ops::Range;

use self::sketch::Sketch;
use super::wording::{counted, entrant};
use super::{Limits, Number, Run};
use crate::{EventKind, Guarantees, SearchError, Show, Strategy};

/// One search, step by step: a table, a page that plays it, or a file for another viewer.
///
/// It is recorded from the strategy's real loop and real frontier.
///
/// ```
/// use statewalk::lab::Trace;
/// use statewalk::problems::eight_puzzle::EightPuzzle;
/// use statewalk::{AStar, Budget};
///
/// let puzzle: EightPuzzle = "1 2 3/4 _ 6/7 5 8".parse()?;
/// let trace = Trace::record(AStar::new(), &puzzle, Budget::new())?;
/// assert!(trace.text().contains("Solved with cost 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trace {
    run: Run,
    guarantees: Guarantees,
    nodes: Vec<Node>,
    events: Vec<(EventKind, Id)>,
    steps: Vec<Step>,
    /// Where the best solution ends: at one node, or at two that meet.
    ends: Vec<Id>,
    #[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only the page draws it"))]
    map: Option<Vec<String>>,
    is_cut: bool,
}

/// A node's number in events. They count from 1.
type Id = usize;

#[derive(Clone, Debug)]
struct Node {
    parent: Option<Id>,
    depth: usize,
    state: String,
    action: Option<String>,
    sketch: Sketch,
    g: Number,
    /// `None` where the strategy uses no heuristic, and infinite at a dead end.
    h: Option<Number>,
    is_backward: bool,
    /// The waiting node that this one made useless, by reaching its state more cheaply.
    replaces: Option<Id>,
    /// The last event that settled it. `Generate` while it waits.
    fate: EventKind,
}

/// One row of the table that a student would write.
#[derive(Clone, Debug)]
struct Step {
    act: Act,
    node: Id,
    events: Range<usize>,
    /// How many levels a depth-first strategy climbed to get here.
    backtracked: usize,
    /// The head of the frontier afterwards, in order.
    frontier: Vec<Id>,
    /// The size of the whole frontier afterwards.
    waiting: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    /// The starts join the frontier, perhaps for a numbered pass under a threshold.
    Start(Option<(usize, Number)>),
    Expand,
    Goal,
}

impl Trace {
    /// The events at which [`record`](Self::record) cuts a trace.
    pub const MAX_EVENTS: usize = 50_000;

    /// Records a search under a [`Budget`](crate::Budget) or [`Limits`].
    pub fn record<P: Show>(
        strategy: impl Strategy<P>,
        problem: &P,
        limits: impl Into<Limits>,
    ) -> Result<Self, SearchError> {
        Self::record_at_most(Self::MAX_EVENTS, strategy, problem, limits)
    }

    /// [`record`](Self::record) with another cap on events. The search stops where the trace is cut.
    pub fn record_at_most<P: Show>(
        max_events: usize,
        strategy: impl Strategy<P>,
        problem: &P,
        limits: impl Into<Limits>,
    ) -> Result<Self, SearchError> {
        record::record(&strategy, problem, &limits.into(), max_events)
    }

    /// Names the instance and the heuristic, for the title.
    #[must_use]
    pub fn named(self, instance: impl Into<String>, heuristic: impl Into<String>) -> Self {
        Self { run: self.run.named(instance, heuristic), ..self }
    }

    /// How the search ended, and its counters.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Whether the search had more events than the trace could hold.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    fn node(&self, id: Id) -> &Node {
        &self.nodes[id - 1]
    }

    /// A node, its parent, and so on up to a start.
    fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.node(id).parent)
    }

    fn title(&self) -> String {
        let entrant = entrant(&self.run.strategy, &self.run.heuristic);
        match self.run.instance.as_str() {
            "" => entrant,
            instance => format!("{entrant} on {instance}"),
        }
    }

    /// How the search ended, in a sentence or two.
    fn verdict(&self) -> String {
        let run = &self.run;
        let claim = if run.optimal { "optimal" } else { "not guaranteed optimal" };
        let ending = match (&run.reason, run.cost.map(Number::brief)) {
            (None, cost) => format!("Solved with cost {} ({claim}).", cost.unwrap_or_default()),
            (Some(reason), None) => format!("The search is {}: {reason}.", run.status),
            (Some(reason), Some(cost)) => {
                format!("The search is stopped: {reason}. Its best solution costs {cost}.")
            }
        };
        match self.is_cut {
            true => {
                format!("The trace was cut at {}. {ending}", counted(self.events.len(), "event"))
            }
            false => ending,
        }
    }
}

impl Node {
    fn f(&self) -> Number {
        match (self.g, self.h) {
            (g, None) => g,
            (Number::Whole(g), Some(Number::Whole(h))) => Number::Whole(g.saturating_add(h)),
            (g, Some(h)) => Number::Real(g.to_f64() + h.to_f64()),
        }
    }

    /// `g+h=f`, or `g` alone.
    fn sum(&self) -> String {
        match self.h {
            Some(h) => format!("{}+{}={}", self.g.brief(), h.brief(), self.f().brief()),
            None => self.g.brief(),
        }
    }

    /// Its state on one line. A constraint problem's start may have no text.
    fn name(&self) -> &str {
        if self.state.is_empty() { "(empty)" } else { &self.state }
    }
}
