//! A recording of a real search, and the forms in which it is shown.

mod describe;
mod dot;
#[cfg(feature = "reports")]
mod html;
mod picture;
#[cfg(feature = "reports")]
mod posthoc;
mod record;
mod text;
mod vocabulary;

use std::collections::BTreeMap;
use std::ops::Range;

use self::picture::StoredPicture;

use super::wording::{configuration_name, counted};
use super::{Limits, Number, Run, Status};
use crate::cost::Arithmetic;
use crate::{EventKind, Guarantees, Promise, SearchError, Show, Strategy};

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
    pub(crate) run: Run,
    guarantees: Guarantees,
    nodes: Vec<Node>,
    events: Vec<(EventKind, Id)>,
    /// The value of each `BackUp` event, by its index among the events.
    backed_up: BTreeMap<usize, Number>,
    steps: Vec<Step>,
    /// Where the best solution ends: at one node, or at two that meet.
    ends: Vec<Id>,
    map: Option<Vec<String>>,
    /// The first of the goals that were given: the text and the picture of each.
    goals: Vec<(String, StoredPicture)>,
    /// The start, if the search ended before it took that in.
    untaken_start: Option<(String, StoredPicture)>,
    caption: Option<String>,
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
    picture: StoredPicture,
    g: Number,
    /// `None` where the strategy uses no heuristic, and infinite at a dead end.
    h: Option<Number>,
    /// What the strategy multiplies `h` by.
    weight: f64,
    is_backward: bool,
    /// The waiting node that this one made useless, by reaching its state more cheaply.
    replaces: Option<Id>,
    /// The node that dominates it.
    beaten_by: Option<Id>,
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
    /// False if the trace was cut within it.
    is_complete: bool,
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

    /// Records a search under a [`Budget`](crate::Budget) or [`Limits`]. The trace itself counts
    /// against the limit on memory.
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
        Self::of(&strategy, problem, &limits.into(), max_events)
    }

    fn empty(strategy: String, guarantees: Guarantees) -> Self {
        Self {
            run: Run { strategy, ..Run::default() },
            guarantees,
            nodes: Vec::new(),
            events: Vec::new(),
            backed_up: BTreeMap::new(),
            steps: Vec::new(),
            ends: Vec::new(),
            map: None,
            goals: Vec::new(),
            untaken_start: None,
            caption: None,
            is_cut: false,
        }
    }

    /// Names the instance and the heuristic, for the title.
    #[must_use]
    pub fn named(self, instance: impl Into<String>, heuristic: impl Into<String>) -> Self {
        Self { run: self.run.named(instance, heuristic), ..self }
    }

    /// Gives the goals, such as [`Reversible::goals`](crate::Reversible::goals), so that the page
    /// shows them from the first step. Without them it shows [`Show::picture_goal`].
    #[must_use]
    pub fn with_goals<P: Show>(self, problem: &P, goals: &[P::State]) -> Self {
        const MOST_KEPT: usize = 1_000;
        let describe = |goal| StoredPicture::named(problem.show_state(goal), problem.picture(goal));
        match goals {
            [] => self,
            _ => Self { goals: goals.iter().take(MOST_KEPT).map(describe).collect(), ..self },
        }
    }

    /// Gives the costs of a problem with rewards as falls of its bound. The engine counts them in floats passed,
    /// if gains are floats. `ceiling` is the most that can be gained in all, through a path of some cost.
    pub(crate) fn of_rewards(mut self, ceiling: &dyn Fn(u64) -> Option<Number>) -> Self {
        let whole = |cost: Number| cost.to_whole().unwrap_or(cost.to_f64() as u64);
        let fall = |cost: &mut Number| {
            *cost = match (ceiling(0), ceiling(whole(*cost))) {
                (Some(Number::Real(first)), Some(now)) => Number::Real(first - now.to_f64()),
                (None, Some(_)) => Number::Real(f64::INFINITY),
                _ => *cost,
            }
        };
        let objective = self.run.cost.take().and_then(|cost| ceiling(whole(cost)));
        self.run.objective = Some((objective, objective.filter(|_| self.run.optimal)));
        self.run.lower_bound = None;
        self.nodes
            .iter_mut()
            .map(|node| &mut node.g)
            .chain(self.backed_up.values_mut())
            .for_each(fall);
        for step in self.steps.iter_mut().filter(|_| self.guarantees.informed) {
            if let Act::Start(Some((_, threshold))) = &mut step.act {
                fall(threshold);
            }
        }
        self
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

    fn factor(&self) -> String {
        self.nodes.first().map(Node::factor).unwrap_or_default()
    }

    /// A node, its parent, and so on up to a start.
    fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.node(id).parent)
    }

    /// Whether a step's goal was recognised as it was generated, while others waited before it.
    fn skips_the_frontier(&self, number: usize) -> bool {
        let [.., before, step] = &self.steps[..=number] else { return false };
        // A strategy that answers for the cost of its goal waits until the goal's turn comes.
        step.act == Act::Goal
            && matches!(self.guarantees.optimal, Promise::No | Promise::IfEqualSteps)
            && self.node(step.node).parent == Some(before.node)
            && before.frontier.first() != Some(&step.node)
    }

    /// The strategy, the heuristic and the instance.
    pub fn title(&self) -> String {
        let configuration = configuration_name(&self.run.strategy, &self.run.heuristic);
        match self.run.instance.as_str() {
            "" => configuration,
            instance => format!("{configuration} on {instance}"),
        }
    }

    /// How the search ended, in a sentence or two.
    pub fn verdict(&self) -> String {
        let run = &self.run;
        let claim = if run.optimal { "optimal" } else { "not guaranteed optimal" };
        let (noun, verb) =
            if run.objective.is_some() { ("objective", "gains") } else { ("cost", "costs") };
        let ending = match (&run.reason, run.figure().map(Number::brief)) {
            (None, cost) => format!("Solved with {noun} {} ({claim}).", cost.unwrap_or_default()),
            (Some(caveat), Some(cost)) if run.status == Status::Solved => {
                format!("Solved with {noun} {cost} ({claim}: {caveat}).")
            }
            (Some(reason), None) => format!("The search is {}: {reason}.", run.status),
            (Some(reason), Some(cost)) => {
                format!("The search is stopped: {reason}. Its best solution {verb} {cost}.")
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

/// The memory that an allocation of this size takes, with the allocator's own.
fn allocated(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { (bytes + 8).next_multiple_of(16).max(32) }
}

impl Node {
    fn bytes(&self) -> usize {
        let texts = self.action.iter().chain([&self.state]).map(|text| allocated(text.capacity()));
        size_of::<Self>() + texts.sum::<usize>() + self.picture.heap_bytes()
    }

    fn f(&self) -> Number {
        let weighted = |h: Number| match self.weight {
            1.0 => h,
            weight => Number::Real(weight * h.to_f64()),
        };
        self.h.map_or(self.g, |h| self.g + weighted(h))
    }

    /// What stands before `h` in a sum: `2×`, or nothing.
    fn factor(&self) -> String {
        if self.weight == 1.0 { String::new() } else { format!("{}×", self.weight) }
    }

    /// `g+h=f`, or `g` alone.
    fn sum(&self) -> String {
        match self.h {
            Some(h) => {
                format!("{}+{}{}={}", self.g.brief(), self.factor(), h.brief(), self.f().brief())
            }
            None => self.g.brief(),
        }
    }

    /// Its state on one line. A constraint problem's start may have no text.
    fn name(&self) -> &str {
        if self.state.is_empty() { "(empty)" } else { &self.state }
    }
}
