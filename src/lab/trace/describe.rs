//! A search whose events come as text and numbers. It is all of a trace that depends on the
//! problem's types, so the recorder is compiled once.

use hashbrown::HashMap;

use super::picture::StoredPicture;
use super::record::{Described, DescribedSearch, NewNode, Recorder, See};
use super::{Id, Trace};
use crate::lab::{Limits, Number, Run};
use crate::search::Limiter;
use crate::{Event, EventKind, EventOf, Picture, Search, SearchError, Show, Strategy};

impl Trace {
    pub(crate) fn of<P: Show>(
        strategy: &dyn Strategy<P>,
        problem: &P,
        limits: &Limits,
        max_events: usize,
    ) -> Result<Self, SearchError> {
        // One event more than fits shows that the trace was cut.
        let events_left = max_events.saturating_add(1);
        let describer =
            Describer { problem, events_left, nodes: Vec::new(), states: HashMap::new() };
        let mut search = (limits.search(strategy, problem)?, describer);
        let empty = Self::empty(strategy.name(), strategy.guarantees());
        let recorder = Recorder::new(empty, max_events, problem.cost_unit());
        let mut trace = recorder.record(&mut search, &limits.budget)?;
        if let Some(start) = problem.starts().first().filter(|_| trace.nodes.is_empty()) {
            let picture = problem.picture_reached(start, &Vec::new);
            trace.untaken_start = Some(StoredPicture::named(problem.show_state(start), picture));
        }
        trace.explain(problem.map(), problem.picture_goal(), problem.caption());
        Ok(trace)
    }

    fn explain(
        &mut self,
        map: Option<Vec<String>>,
        goal: Option<Picture>,
        caption: Option<String>,
    ) {
        self.goals.extend(goal.map(|goal| StoredPicture::named(goal.to_string(), goal)));
        (self.map, self.caption) = (map, caption);
    }
}

impl<P: Show> DescribedSearch for (Search<'_, P>, Describer<'_, P>) {
    fn step(&mut self, limiter: &mut Limiter, see: See<'_>) -> Result<bool, SearchError> {
        let (search, describer) = self;
        search.step(limiter, &mut |event| {
            if describer.events_left > 0 {
                describer.events_left -= 1;
                see(describer.describe(event));
            }
        })
    }

    fn frontier(&mut self, most: usize) -> Vec<u64> {
        self.0.frontier(most)
    }

    fn run(&self) -> Run {
        Run::of_report(self.1.problem, &self.0.report())
    }
}

struct Describer<'a, P: Show> {
    problem: &'a P,
    events_left: usize,
    /// Each node's parent and action, from which its path is rebuilt.
    nodes: Vec<(Option<Id>, Option<P::Action>)>,
    states: HashMap<P::Code, usize>,
}

impl<P: Show> Describer<'_, P> {
    fn describe(&mut self, event: EventOf<P>) -> Described {
        let (problem, id, parent) = (self.problem, event.id as Id, event.parent.map(|id| id as Id));
        let (known, mut bytes) = (self.states.len(), 0);
        let state = *self.states.entry(problem.encode(&event.state)).or_insert(known);
        if state == known {
            // A table that has just grown is less than half full.
            bytes += 3 * size_of::<(P::Code, usize)>() + problem.heap_bytes(&event.state);
        }
        let is_new = matches!(event.kind, EventKind::Start | EventKind::Generate);
        let path = || self.path(parent, event.action.as_ref());
        let draw = || problem.picture_reached(&event.state, &path);
        let picture = (event.kind == EventKind::Expand).then(draw);
        let new_node = is_new.then(|| NewNode {
            picture: draw(),
            state: problem.show_traced(&event.state, &path),
            action: event.action.as_ref().map(|action| problem.show_action(action)),
            g: Number::of(event.g, problem.cost_unit()),
            h: event.h.map(|h| Number::of(h, problem.cost_unit())),
        });
        if is_new {
            bytes += size_of::<(Option<Id>, Option<P::Action>)>();
            self.nodes.push((parent, event.action));
        }
        let Event { kind, backward: is_backward, threshold, .. } = event;
        let beaten_by = event.beaten_by.map(|id| id as Id);
        Described {
            kind,
            id,
            parent,
            state,
            is_backward,
            threshold,
            beaten_by,
            picture,
            new_node,
            bytes,
        }
    }

    fn path(&self, mut above: Option<Id>, last: Option<&P::Action>) -> Vec<P::Action> {
        let mut path = Vec::from_iter(last.cloned());
        while let Some((parent, action)) = above.map(|id| &self.nodes[id - 1]) {
            path.extend(action.clone());
            above = *parent;
        }
        path.reverse();
        path
    }
}
