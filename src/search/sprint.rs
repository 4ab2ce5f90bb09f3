//! The inner loop of A* and uniform cost on maps and graphs.
//!
//! With numbered states, no bounds and no observer, an ordinary expansion is a few array reads, and
//! the driver's choices would take as long again. A sprint makes such expansions without them. At
//! anything else (a goal, a dead end, a due look at the budget) it stops, and leaves the search just
//! as the general loop would have. Tests hold the two to the same paths and counters.
//!
//! `ROADS` is for uniform cost where many children are new. No branch can guess which, so each is
//! written down and then kept or not by arithmetic. A child seldom comes next, so the next node is
//! fetched during the expansion before it.

use std::mem;

use super::calendar::Calendar;
use super::table::Numbered;
use super::tree::{Mark, Node};
use super::{Driver, Halt, Key, NodeId, OpenList, SearchError, Watch, follows};
use crate::cost::{Arithmetic, is_valid, rarely};
use crate::{Cost, Problem};

impl<P: Problem, W: Watch> Driver<'_, P, W> {
    /// Whether a search that looks each child up by its cost may sprint.
    pub(crate) fn can_sprint(&self) -> bool {
        let ledger = &self.ledger;
        ledger.tree.is_numbered()
            && !(ledger.shape.is_tree || ledger.tree.tracks_depth || ledger.has_cost_bound())
    }

    /// Expands nodes in order of `f` while they are ordinary. `layer` is the greatest `f` so far.
    /// Returns the first of the children that it leaves proposed.
    pub(crate) fn sprint(
        &mut self,
        open: &mut OpenList<P::Cost>,
        layer: &mut P::Cost,
    ) -> Result<NodeId, Halt> {
        let ledger = &self.ledger;
        let (Some((calendar, waiting)), Some(_)) = (open.calendar(), ledger.closest_h) else {
            return Ok(ledger.tree.end());
        };
        let proposed =
            if !ledger.informed && ledger.stats.duplicates <= ledger.stats.generated / 4 * 3 {
                self.run::<true>(calendar, waiting, layer)
            } else {
                self.run::<false>(calendar, waiting, layer)
            };
        self.check_failure().map(|()| proposed)
    }

    #[inline(never)]
    fn run<const ROADS: bool>(
        &mut self,
        calendar: &mut Calendar<P::Cost>,
        waiting: &mut usize,
        greatest_f: &mut P::Cost,
    ) -> NodeId {
        let (problem, before, ledger) = (self.problem, self.expanded(), &mut self.ledger);
        let (arena, table, closest) = ledger.tree.parts();
        let (first, stats, error) = (arena.len(), &mut ledger.stats, &mut ledger.error);
        let mut sprint = Sprint::<P, ROADS> {
            problem,
            informed: ledger.informed,
            nodes: mem::take(arena),
            taken: first - *waiting,
            admitted: first,
            table,
            calendar,
            fetched: None,
            closest: (ledger.closest_h.unwrap_or(P::Cost::ZERO), *closest),
            improvements: 0,
        };
        let (mut expanded, mut generated) = (before, 0);
        let mut layer = (*greatest_f, stats.expanded_before_last_layer.unwrap_or(0));
        // Work counts expansions and nodes, so one limit on it serves both the audit and the poll.
        let next_poll = (before + first as u64).saturating_add(self.meter.until_poll());
        let most_work = &mut ledger.next_audit.min(next_poll);

        while sprint.waiting() > 0 && expanded + (sprint.admitted as u64) < *most_work {
            let (frontier, Key { f, h, id }) = (sprint.waiting(), sprint.pop());
            let node = &mut sprint.nodes[id.0 as usize];
            if node.mark == Mark::Superseded {
                continue;
            }
            if (!ROADS && node.mark == Mark::Reopened) || problem.is_goal(&node.state) {
                sprint.put_back(f, h, id);
                break;
            }
            layer = if layer.0.is_cheaper_than(f) { (f, expanded) } else { layer };
            stats.peak_frontier = stats.peak_frontier.max(frontier as u64);
            (node.mark, expanded) = (Mark::Closed, expanded + 1);
            let (state, last, g) = (node.state.clone(), node.action.clone(), node.g);
            problem.successors_where(
                &state,
                follows(problem, last.as_ref()),
                #[inline(always)]
                |action, state, step| {
                    generated += 1;
                    let Some(g) = g.checked_sum(step).filter(|_| is_valid(step)) else {
                        return refuse(step, error, most_work);
                    };
                    sprint.propose(Node {
                        state,
                        action: Some(action),
                        g,
                        parent: id,
                        mark: Mark::Open,
                    });
                },
            );
            while sprint.admitted < sprint.nodes.len() && sprint.admit() {}
            if sprint.admitted < sprint.nodes.len() {
                break;
            }
        }

        sprint.put_fetched_back();
        sprint.calendar.settle();
        stats.generated += generated;
        stats.duplicates += generated - (sprint.nodes.len() - first) as u64 + sprint.improvements;
        (*waiting, *greatest_f, stats.expanded_before_last_layer) =
            (sprint.waiting(), layer.0, Some(layer.1));
        (*arena, ledger.closest_h, *closest) =
            (sprint.nodes, Some(sprint.closest.0), sprint.closest.1);
        self.meter.add_spent(expanded - before);
        NodeId(sprint.admitted as u32)
    }
}

/// What a sprint works on, held where the compiler can see that nothing else changes it.
struct Sprint<'a, P: Problem, const ROADS: bool> {
    problem: &'a P,
    informed: bool,
    nodes: Vec<Node<P>>,
    /// How many nodes no longer wait.
    taken: usize,
    /// Nodes from this one on are only proposed.
    admitted: usize,
    table: Numbered<'a, P::Cost>,
    calendar: &'a mut Calendar<P::Cost>,
    /// The next node and its `g`, if it has left the calendar early.
    fetched: Option<(P::Cost, NodeId)>,
    closest: (P::Cost, NodeId),
    /// Children that superseded a node.
    improvements: u64,
}

impl<P: Problem, const ROADS: bool> Sprint<'_, P, ROADS> {
    #[inline(always)]
    fn waiting(&self) -> usize {
        self.admitted - self.taken
    }

    #[inline(always)]
    fn pop(&mut self) -> Key<P::Cost> {
        self.taken += 1;
        if !ROADS {
            return self.calendar.pop();
        }
        let (f, id) = match self.fetched.take() {
            Some(fetched) => fetched,
            None => self.calendar.pop_uninformed(),
        };
        if self.waiting() > 0 {
            self.fetched = Some(self.calendar.pop_uninformed());
        }
        Key { f, h: P::Cost::ZERO, id }
    }

    #[inline(always)]
    fn put_back(&mut self, f: P::Cost, h: P::Cost, id: NodeId) {
        self.put_fetched_back();
        self.calendar.put_back(f, h, id);
        self.taken -= 1;
    }

    #[inline(always)]
    fn put_fetched_back(&mut self) {
        if let Some((g, id)) = self.fetched.take() {
            self.calendar.put_back(g, P::Cost::ZERO, id);
        }
    }

    /// A state's place in the array, if that is long enough.
    #[inline(always)]
    fn number(&self, state: &P::State) -> Option<usize> {
        let number = self.problem.number(&self.problem.encode(state))?;
        (number < self.table.entries.len()).then_some(number)
    }

    /// Writes a child to the arena, unless a path as cheap to its state is known.
    #[inline(always)]
    fn propose(&mut self, child: Node<P>) {
        let (known_g, stamp) = match self.number(&child.state) {
            Some(number) => self.table.entries[number],
            None => {
                rarely();
                (P::Cost::ZERO, 0)
            }
        };
        let is_kept = self.table.node(stamp).is_none() | child.g.is_cheaper_than(known_g);
        if ROADS || is_kept {
            while self.nodes.len() == self.nodes.capacity() {
                self.nodes = grown(mem::take(&mut self.nodes));
            }
            let length = self.nodes.len() + usize::from(is_kept);
            self.nodes.push(child);
            self.nodes.truncate(length);
        }
    }

    /// Puts the first proposed node in the table and the calendar. False if it is not ordinary.
    #[inline(always)]
    fn admit(&mut self) -> bool {
        let (id, child) = (NodeId(self.admitted as u32), &self.nodes[self.admitted]);
        let (Some(number), g) = (self.number(&child.state), child.g) else { return false };
        let Some(estimate) = self.problem.heuristic(&child.state).filter(|&h| is_valid(h)) else {
            return false;
        };
        let (known_g, stamp) = self.table.entries[number];
        if let Some(known) = self.table.node(stamp) {
            if !g.is_cheaper_than(known_g) {
                return false;
            }
            self.nodes[self.admitted].mark = self.nodes[known.0 as usize].supersede();
            self.improvements += 1;
        }
        self.table.entries[number] = (g, self.table.stamp(id));
        if estimate < self.closest.0 {
            rarely();
            self.closest = (estimate, id);
        }
        if self.fetched.is_some_and(|(next_g, _)| g <= next_g) {
            rarely();
            self.put_fetched_back();
        }
        let h = if !ROADS && self.informed { estimate } else { P::Cost::ZERO };
        self.calendar.push(Key { f: g.saturating_sum(h), h, id });
        self.admitted += 1;
        true
    }
}

/// Fails the search for a bad step, and ends the sprint.
#[cold]
#[inline(never)]
fn refuse<C: Cost>(step: C, error: &mut Option<SearchError>, most_work: &mut u64) {
    error.get_or_insert(SearchError::of_step(step));
    *most_work = 0;
}

/// By value, since a reference that left the loop would keep the arena's length out of a register.
#[cold]
#[inline(never)]
fn grown<T>(mut items: Vec<T>) -> Vec<T> {
    items.reserve_exact(1 + items.len() / 4);
    items
}
