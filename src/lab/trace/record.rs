//! Turns a search's events into steps.
//!
//! The search is run one expansion at a time, and asked for its frontier after each. It pauses just
//! before its next expansion, so one batch of events may also hold a goal or the start of a pass.
//! Those become steps of their own.

use hashbrown::HashMap;

use super::sketch::Sketch;
use super::vocabulary::is_drop;
use super::{Act, Id, Node, Step, Trace};
use crate::lab::{Limits, Number, Run, Status};
use crate::search::Meter;
use crate::{EventKind, EventOf, Picture, SearchError, Show, Stats, Strategy};

/// How much of the frontier each step keeps.
const LISTED: usize = 12;
/// Superseded nodes are left out of the strategy's answer, so it is asked for more.
const ASKED: usize = 4 * LISTED;
/// Listing a frontier takes time in proportion to its size, so later steps only count theirs.
const MOST_STEPS_LISTED: usize = Trace::MAX_EVENTS;
/// The strategies whose jumps are backtracking.
const DEPTH_FIRST: [&str; 5] = ["dfs", "iddfs", "ida-star", "rbfs", "branch-and-bound"];

pub(super) fn record<P: Show>(
    strategy: &dyn Strategy<P>,
    problem: &P,
    limits: &Limits,
    max_events: usize,
) -> Result<Trace, SearchError> {
    let mut search = limits.search(strategy, problem)?;
    let mut recorder = Recorder::new(strategy, problem, max_events);
    let mut meter = Meter::new(&limits.budget);
    // With no expansion allowed, the search only takes in its starts.
    search.step(&mut meter.share(0, meter.memory), &mut |event| recorder.see(event))?;
    let mut goes_on = search.report().stop_reason().is_some();
    loop {
        let is_listed = !recorder.trace.is_cut && recorder.trace.steps.len() <= MOST_STEPS_LISTED;
        recorder.end_batch(is_listed.then(|| search.frontier(ASKED)), goes_on);
        if !goes_on || recorder.trace.is_cut {
            break;
        }
        goes_on = search.step(&mut meter, &mut |event| recorder.see(event))?;
    }
    let mut run = Run::of_report(strategy.name(), problem, &search.report());
    if goes_on && run.status == Status::Stopped {
        run.reason = Some("the limit on events was reached".to_owned());
    }
    Ok(Trace { run, ..recorder.trace })
}

struct Recorder<'a, P: Show> {
    problem: &'a P,
    trace: Trace,
    max_events: usize,
    /// Each node's action, from which its path is rebuilt.
    actions: Vec<Option<P::Action>>,
    /// The nodes not yet dropped for each state and side, the newest last.
    kept: HashMap<(P::Code, bool), Vec<Id>>,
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

impl<'a, P: Show> Recorder<'a, P> {
    fn new(strategy: &dyn Strategy<P>, problem: &'a P, max_events: usize) -> Self {
        let trace = Trace {
            run: Run::unsolved(strategy.name(), Status::Stopped, None, Stats::default()),
            guarantees: strategy.guarantees(),
            nodes: Vec::new(),
            events: Vec::new(),
            steps: Vec::new(),
            ends: Vec::new(),
            map: problem.map(),
            is_cut: false,
        };
        Self {
            problem,
            trace,
            max_events,
            actions: Vec::new(),
            kept: HashMap::new(),
            expanded: None,
            batch: 0,
            waiting: 0,
            passes: 0,
            is_two_sided: false,
            has_listed: false,
        }
    }

    fn see(&mut self, event: EventOf<P>) {
        if self.trace.events.len() == self.max_events {
            self.trace.is_cut = true;
            return;
        }
        self.is_two_sided |= event.backward;
        let (id, key) = (event.id as Id, (self.problem.encode(&event.state), event.backward));
        self.open_step(&event);
        match event.kind {
            EventKind::Start | EventKind::Generate => {
                self.add_node(&event);
                self.kept.entry(key).or_default().push(id);
            }
            EventKind::Expand => {
                self.settle(id, event.kind);
                self.expanded = Some((id, self.picture(&event)));
            }
            EventKind::Improve => self.replace_dearer(id, &key),
            EventKind::Goal if self.is_two_sided => {
                let other_side = self.kept.get(&(key.0, true)).and_then(|nodes| nodes.last());
                self.trace.ends = [id].into_iter().chain(other_side.copied()).collect();
            }
            EventKind::Goal => {
                self.settle(id, event.kind);
                self.trace.ends = vec![id];
            }
            kind if is_drop(kind) => {
                self.settle(id, kind);
                self.kept.entry(key).or_default().pop_if(|newest| *newest == id);
            }
            _ => {}
        }
        self.trace.events.push((event.kind, id));
        if let Some(step) = self.trace.steps.last_mut() {
            (step.events.end, step.waiting) = (self.trace.events.len(), self.waiting);
        }
    }

    /// Begins a step if this event does, and notes what the event says about its step.
    fn open_step(&mut self, event: &EventOf<P>) {
        let (id, at) = (event.id as Id, self.trace.events.len());
        let current = self.trace.steps[self.batch..].last().map(|step| step.act);
        let opened = match (event.kind, current) {
            (EventKind::Start, Some(Act::Start(_))) => None,
            (EventKind::Start, _) => Some(Act::Start(None)),
            (EventKind::Goal, _) if !self.is_two_sided => Some(Act::Goal),
            (_, None) => Some(Act::Expand),
            _ => None,
        };
        if let Some(act) = opened {
            let (events, frontier) = (at..at, Vec::new());
            let step = Step { act, node: id, events, backtracked: 0, frontier, waiting: 0 };
            self.trace.steps.push(step);
        }
        let backtracked = self.levels_climbed(event);
        let threshold = event.threshold.map(|threshold| match self.trace.guarantees.informed {
            true => Number::Real(threshold / self.problem.cost_unit()),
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
    fn levels_climbed(&self, event: &EventOf<P>) -> usize {
        let is_depth_first = DEPTH_FIRST.contains(&self.trace.run.strategy.as_str());
        match (&self.expanded, event.parent) {
            (Some((last, _)), Some(parent)) if is_depth_first => {
                self.trace.node(*last).depth.saturating_sub(self.trace.node(parent as Id).depth)
            }
            _ => 0,
        }
    }

    fn path_to(&self, event: &EventOf<P>) -> Vec<P::Action> {
        let above = event.parent.into_iter().flat_map(|parent| self.trace.ancestry(parent as Id));
        let mut path: Vec<_> = above.filter_map(|id| self.actions[id - 1].clone()).collect();
        path.reverse();
        path.extend(event.action.clone());
        path
    }

    fn picture(&self, event: &EventOf<P>) -> Picture {
        self.problem.picture_reached(&event.state, &|| self.path_to(event))
    }

    fn add_node(&mut self, event: &EventOf<P>) {
        let (problem, parent) = (self.problem, event.parent.map(|parent| parent as Id));
        let number = |cost: P::Cost| Number::of(cost, problem.cost_unit());
        let depth = parent.map_or(0, |parent| self.trace.node(parent).depth + 1);
        let above = self.expanded.as_ref().filter(|(id, _)| Some(*id) == parent);
        let node = Node {
            parent,
            depth,
            state: problem.show_reached(&event.state, &|| self.path_to(event)),
            action: event.action.as_ref().map(|action| problem.show_action(action)),
            sketch: Sketch::new(self.picture(event), above.map(|(_, picture)| picture), depth),
            g: number(event.g),
            h: (self.trace.guarantees.informed && !event.backward)
                .then(|| event.h.map_or(Number::Real(f64::INFINITY), number)),
            is_backward: event.backward,
            replaces: None,
            fate: EventKind::Generate,
        };
        self.trace.nodes.push(node);
        self.actions.push(event.action.clone());
        self.waiting += 1;
    }

    fn settle(&mut self, id: Id, fate: EventKind) {
        let before = std::mem::replace(&mut self.trace.nodes[id - 1].fate, fate);
        self.waiting -= usize::from(before == EventKind::Generate);
    }

    /// A dearer node for the same state leaves the frontier with no event of its own.
    fn replace_dearer(&mut self, id: Id, key: &(P::Code, bool)) {
        let trace = &self.trace;
        if let Some(&[.., dearer, newest]) = self.kept.get(key).map(Vec::as_slice)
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
        }
    }
}
