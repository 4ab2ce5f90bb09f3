//! Turns a search's events into steps.
//!
//! The search is run one expansion at a time, and asked for its frontier after each. It pauses just
//! before its next expansion, so one batch of events may also hold a goal or the start of a pass.
//! Those become steps of their own.

use super::picture::StoredPicture;
use super::vocabulary::is_drop;
use super::{Act, Id, Node, Step, Trace, allocated};
use crate::lab::{Number, Run, Status};
use crate::search::Limiter;
use crate::{Budget, EventKind, NamedStrategy, Picture, SearchError};

/// How much of the frontier each step keeps.
const LISTED: usize = 12;
/// Superseded nodes are left out of the strategy's answer, so it is asked for more.
const ASKED: usize = 4 * LISTED;
/// Listing a frontier takes time in proportion to its size, so later steps only count theirs.
const MOST_STEPS_LISTED: usize = Trace::MAX_EVENTS;
/// The strategies whose jumps are backtracking.
const DEPTH_FIRST: [&str; 5] = ["dfs", "iddfs", "ida-star", "rbfs", "branch-and-bound"];

/// An event with the problem's types gone.
pub(super) struct Described {
    pub kind: EventKind,
    pub id: Id,
    pub parent: Option<Id>,
    /// Distinct states count from 0, in the order first seen.
    pub state: usize,
    pub is_backward: bool,
    pub threshold: Option<f64>,
    pub beaten_by: Option<Id>,
    /// For an expansion.
    pub picture: Option<Picture>,
    pub new_node: Option<NewNode>,
    /// The memory that describing it has taken for good.
    pub bytes: usize,
}

pub(super) struct NewNode {
    pub state: String,
    pub action: Option<String>,
    pub picture: Picture,
    pub g: Number,
    pub h: Option<Number>,
}

pub(super) type See<'a> = &'a mut dyn FnMut(Described);

pub(super) trait DescribedSearch {
    /// Makes one expansion within `limiter`. Returns whether there can be another.
    fn step(&mut self, limiter: &mut Limiter, see: See<'_>) -> Result<bool, SearchError>;
    fn frontier(&mut self, most: usize) -> Vec<u64>;
    fn run(&self) -> Run;
}

pub(super) struct Recorder {
    trace: Trace,
    max_events: usize,
    cost_unit: f64,
    weight: f64,
    /// The memory that the trace and its making hold.
    bytes: usize,
    /// For each state, forward and then backward, the nodes not yet dropped, the newest last.
    kept: Vec<[Vec<Id>; 2]>,
    /// The node last expanded in this pass, and its picture.
    expanded: Option<(Id, Picture)>,
    /// The first step of this batch.
    batch: usize,
    waiting: usize,
    passes: usize,
    is_two_sided: bool,
    /// A user's strategy need not list its frontier.
    has_listed: bool,
}

impl Recorder {
    pub fn new(empty: Trace, max_events: usize, cost_unit: f64) -> Self {
        let named = empty.run.strategy.parse::<NamedStrategy>().ok();
        Self {
            weight: named.and_then(NamedStrategy::weight).unwrap_or(1.0),
            trace: empty,
            max_events,
            cost_unit,
            bytes: 0,
            kept: Vec::new(),
            expanded: None,
            batch: 0,
            waiting: 0,
            passes: 0,
            is_two_sided: false,
            has_listed: false,
        }
    }

    pub fn record(
        mut self,
        search: &mut dyn DescribedSearch,
        budget: &Budget,
    ) -> Result<Trace, SearchError> {
        let mut limiter = Limiter::new(budget);
        let memory = limiter.memory;
        // With no expansion allowed, the search only takes in its starts.
        search.step(&mut limiter.share(0, memory), &mut |event| self.see(event))?;
        let mut goes_on = search.run().status == Status::Stopped;
        loop {
            let is_listed = !self.trace.is_cut && self.trace.steps.len() <= MOST_STEPS_LISTED;
            self.end_batch(is_listed.then(|| search.frontier(ASKED)), goes_on);
            if !goes_on || self.trace.is_cut {
                break;
            }
            // The search may have what the trace leaves, and stops itself when that is too little.
            limiter.memory = memory.saturating_sub(self.bytes);
            goes_on = search.step(&mut limiter, &mut |event| self.see(event))?;
        }
        let mut run = Run { strategy: self.trace.run.strategy, ..search.run() };
        if goes_on && run.status == Status::Stopped {
            run.reason = Some("the limit on events was reached".to_owned());
        }
        Ok(Trace { run, ..self.trace })
    }

    fn see(&mut self, mut event: Described) {
        if self.trace.events.len() == self.max_events {
            return self.cut_at(&event);
        }
        self.is_two_sided |= event.is_backward;
        self.bytes += event.bytes + size_of::<(EventKind, Id)>();
        if event.state == self.kept.len() {
            self.kept.push(Default::default());
            self.bytes += size_of::<[Vec<Id>; 2]>() + allocated(4 * size_of::<Id>());
        }
        let (id, side) = (event.id, usize::from(event.is_backward));
        self.open_step(&event);
        if let Some(node) = event.new_node.take() {
            self.add_node(&event, node);
            self.kept[event.state][side].push(id);
        }
        match event.kind {
            EventKind::Expand => {
                self.settle(id, event.kind);
                self.expanded = event.picture.map(|picture| (id, picture));
            }
            EventKind::BackUp => self.back_up(id, event.threshold.unwrap_or(f64::INFINITY)),
            EventKind::Improve => self.replace_dearer(id, event.state, side),
            EventKind::Goal if self.is_two_sided => {
                let [_, backward] = &self.kept[event.state];
                self.trace.ends = [id].into_iter().chain(backward.last().copied()).collect();
            }
            EventKind::Goal => {
                self.settle(id, event.kind);
                self.trace.ends = vec![id];
            }
            kind if is_drop(kind) => {
                self.settle(id, kind);
                self.trace.nodes[id - 1].beaten_by = event.beaten_by;
                self.kept[event.state][side].pop_if(|newest| *newest == id);
            }
            _ => {}
        }
        self.trace.events.push((event.kind, id));
        if let Some(step) = self.trace.steps.last_mut() {
            (step.events.end, step.waiting) = (self.trace.events.len(), self.waiting);
        }
    }

    /// Ends the trace before this event. The last step is incomplete if the event belongs to it.
    fn cut_at(&mut self, event: &Described) {
        let is_within_a_step = !self.trace.is_cut && self.step_opened_by(event).is_none();
        if let Some(step) = self.trace.steps.last_mut().filter(|_| is_within_a_step) {
            step.is_complete = false;
        }
        self.trace.is_cut = true;
    }

    fn step_opened_by(&self, event: &Described) -> Option<Act> {
        match (event.kind, self.trace.steps[self.batch..].last().map(|step| step.act)) {
            (EventKind::Start, Some(Act::Start(_))) => None,
            (EventKind::Start, _) => Some(Act::Start(None)),
            (EventKind::Goal, _) if !self.is_two_sided => Some(Act::Goal),
            (_, None) => Some(Act::Expand),
            _ => None,
        }
    }

    /// Begins a step if this event does, and notes what the event says about its step.
    fn open_step(&mut self, event: &Described) {
        let (id, at, opened) = (event.id, self.trace.events.len(), self.step_opened_by(event));
        if let Some(act) = opened {
            let (events, frontier, is_complete) = (at..at, Vec::new(), true);
            let step =
                Step { act, node: id, events, backtracked: 0, frontier, waiting: 0, is_complete };
            self.trace.steps.push(step);
            self.bytes += size_of::<Step>();
        }
        let backtracked = self.levels_climbed(event);
        let threshold = event.threshold.map(|threshold| match self.trace.guarantees.informed {
            true => Number::Real(threshold / self.cost_unit),
            false => Number::Real(threshold),
        });
        let Some(step) = self.trace.steps.last_mut() else { return };
        match event.kind {
            EventKind::Expand | EventKind::Goal if step.act != Act::Expand && opened.is_none() => {}
            EventKind::Goal if self.is_two_sided => {}
            EventKind::Expand | EventKind::Goal => {
                (step.node, step.backtracked) = (id, backtracked)
            }
            EventKind::Pass => {
                (self.passes, self.expanded) = (self.passes + 1, None);
                step.act = Act::Start(threshold.map(|threshold| (self.passes, threshold)));
            }
            _ => {}
        }
    }

    /// Backtracking has no event. It shows when the node taken is no child of the last one expanded.
    fn levels_climbed(&self, event: &Described) -> usize {
        let is_depth_first = DEPTH_FIRST.contains(&self.trace.run.strategy.as_str());
        match (&self.expanded, event.parent) {
            (Some((last, _)), Some(parent)) if is_depth_first => {
                self.trace.node(*last).depth.saturating_sub(self.trace.node(parent).depth)
            }
            _ => 0,
        }
    }

    fn add_node(&mut self, event: &Described, new: NewNode) {
        let (NewNode { state, action, picture, g, h }, &Described { parent, is_backward, .. }) =
            (new, event);
        let depth = parent.map_or(0, |parent| self.trace.node(parent).depth + 1);
        let above = self.expanded.as_ref().filter(|(id, _)| Some(*id) == parent);
        let node = Node {
            parent,
            depth,
            state,
            action,
            picture: StoredPicture::new(picture, above.map(|(_, picture)| picture), depth),
            g,
            h: (self.trace.guarantees.informed && !is_backward)
                .then(|| h.unwrap_or(Number::Real(f64::INFINITY))),
            weight: self.weight,
            is_backward,
            replaces: None,
            beaten_by: None,
            fate: EventKind::Generate,
        };
        self.bytes += node.bytes() + size_of::<Id>();
        self.trace.nodes.push(node);
        self.waiting += 1;
    }

    fn settle(&mut self, id: Id, fate: EventKind) {
        let before = std::mem::replace(&mut self.trace.nodes[id - 1].fate, fate);
        self.waiting -= usize::from(before == EventKind::Generate);
    }

    /// A node with something left below it waits again.
    fn back_up(&mut self, id: Id, f: f64) {
        self.trace.backed_up.insert(self.trace.events.len(), Number::Real(f / self.cost_unit));
        self.bytes += 2 * size_of::<(usize, Number)>();
        if f.is_finite() {
            self.settle(id, EventKind::Generate);
            self.waiting += 1;
        }
    }

    /// A dearer node for the same state leaves the frontier with no event of its own.
    fn replace_dearer(&mut self, id: Id, state: usize, side: usize) {
        let trace = &self.trace;
        if let [.., dearer, newest] = self.kept[state][side][..]
            && newest == id
            && trace.node(dearer).fate == EventKind::Generate
            && trace.node(id).g.to_f64() < trace.node(dearer).g.to_f64()
        {
            self.trace.nodes[id - 1].replaces = Some(dearer);
            self.settle(dearer, EventKind::Duplicate);
        }
    }

    /// Gives the batch's last step the strategy's frontier, and works back from it to the others.
    fn end_batch(&mut self, frontier: Option<Vec<u64>>, goes_on: bool) {
        let Trace { steps, events, .. } = &mut self.trace;
        let first = std::mem::replace(&mut self.batch, steps.len());
        let Some(frontier) = frontier else { return };
        let mut after: Vec<Id> = frontier.into_iter().map(|id| id as Id).collect();
        self.has_listed |= !after.is_empty();
        for step in steps[first..].iter_mut().rev().filter(|_| self.has_listed) {
            step.frontier.clone_from(&after);
            match step.act {
                Act::Start(_) => after.clear(),
                Act::Goal if after.contains(&step.node) => {
                    step.frontier.retain(|&id| id != step.node)
                }
                // A goal that ends the search as it is generated may wait beyond the listed head.
                Act::Goal if goes_on || after.len() <= LISTED => {
                    let taken = events[step.events.clone()].iter().map(|&(_, id)| id);
                    after.splice(..0, taken);
                }
                Act::Goal | Act::Expand => {}
            }
            step.waiting = match step.frontier.len() {
                listed @ ..=LISTED => listed,
                listed => step.waiting.max(listed),
            };
            step.frontier.truncate(LISTED);
            step.frontier.shrink_to_fit();
            self.bytes += allocated(size_of_val(&step.frontier[..]));
        }
    }
}
