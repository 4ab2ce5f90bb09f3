//! A search whose events come as text and numbers. It is all of a trace that depends on the
//! problem's types, so the recorder is compiled once.

use hashbrown::HashMap;

use super::Id;
use crate::lab::{Limits, Number, Run};
use crate::search::Limiter;
use crate::{Event, EventKind, EventOf, Picture, Search, SearchError, Show, Strategy};

/// An event with the problem's types gone.
pub(super) struct Described {
    pub kind: EventKind,
    pub id: Id,
    pub parent: Option<Id>,
    /// Distinct states count from 0, in the order first seen.
    pub state: usize,
    pub is_backward: bool,
    pub threshold: Option<f64>,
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

pub(super) trait DescribedSearch {
    /// Makes one expansion within `limiter`. Returns whether there can be another.
    fn step(
        &mut self,
        limiter: &mut Limiter,
        see: &mut dyn FnMut(Described),
    ) -> Result<bool, SearchError>;
    fn frontier(&mut self, most: usize) -> Vec<u64>;
    fn run(&self) -> Run;
}

/// A search that describes its first `most_events` events.
pub(super) fn search<'a, P: Show>(
    strategy: &dyn Strategy<P>,
    problem: &'a P,
    limits: &Limits,
    most_events: usize,
) -> Result<impl DescribedSearch + use<'a, P>, SearchError> {
    let describer =
        Describer { problem, events_left: most_events, nodes: Vec::new(), states: HashMap::new() };
    Ok((limits.search(strategy, problem)?, describer))
}

impl<P: Show> DescribedSearch for (Search<'_, P>, Describer<'_, P>) {
    fn step(
        &mut self,
        limiter: &mut Limiter,
        see: &mut dyn FnMut(Described),
    ) -> Result<bool, SearchError> {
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
        Described { kind, id, parent, state, is_backward, threshold, picture, new_node, bytes }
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
