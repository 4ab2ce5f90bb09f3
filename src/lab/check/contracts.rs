//! The breadth-first walk, which tests each contract of [`Problem`] as it goes.

use std::hash::Hash;

use hashbrown::{HashMap, HashSet};

use super::space::{Edge, Space};
use super::{Backward, Fault};
use crate::cost::{self, Arithmetic, is_valid};
use crate::search::{Child, Meter, NodeId, Tag, follows};
use crate::{Budget, Cost, Problem, StopReason};

type Move<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);

/// The engine's tolerance assumes valid costs, and the checker meets negative ones.
fn is_same<C: Cost>(one: C, other: C) -> bool {
    one == other || cost::is_same(one, other)
}

fn moves<P: Problem>(problem: &P, state: &P::State) -> Vec<Move<P>> {
    let mut moves = Vec::new();
    problem.successors(state, |action, next, cost| moves.push((action, next, cost)));
    moves
}

/// Each successor's code with the least cost of reaching it.
fn cheapest<Code: Eq + Hash, C: Cost>(steps: impl Iterator<Item = (Code, C)>) -> HashMap<Code, C> {
    let mut least = HashMap::new();
    for (code, cost) in steps {
        least.entry(code).and_modify(|known: &mut C| *known = known.lesser(cost)).or_insert(cost);
    }
    least
}

struct Walk<'s, 'a, P: Problem> {
    space: &'s mut Space<'a, P>,
    backward: Option<(Backward<P>, HashSet<P::Code>)>,
    numbers: HashMap<usize, NodeId>,
    first_step: Option<P::Cost>,
}

pub(super) fn walk<P: Problem>(
    space: &mut Space<'_, P>,
    budget: &Budget,
    backward: Option<Backward<P>>,
) -> Result<(), StopReason> {
    let (problem, mut meter) = (space.problem, Meter::new(budget));
    // No array: a wrong `number` would merge states in it before the walk could notice.
    space.tree.prepare(false, 0);
    let goals = backward.as_ref().map_or(Vec::new(), |backward| (backward.goals)(problem));
    let backward = backward
        .map(|backward| (backward, goals.iter().map(|goal| problem.encode(goal)).collect()));
    let mut walk = Walk { space, backward, numbers: HashMap::new(), first_step: None };
    for start in problem.starts() {
        walk.reach(Child {
            state: start,
            action: None,
            g: P::Cost::ZERO,
            parent: NodeId::NONE,
            tag: Tag::default(),
        });
    }
    walk.space.starts = walk.space.len();
    if let Some(false_goal) =
        goals.iter().find(|goal| !problem.is_goal(goal)).filter(|_| walk.space.starts > 0)
    {
        walk.space.find(Fault::PredecessorMismatch, NodeId(0), Some(false_goal), |_| {
            "`goals` lists the other state, and `is_goal` denies it".into()
        });
    }

    let mut next = 0;
    while next < walk.space.len() {
        // Beside each node: its estimate, its number, and its distance and queue entry afterwards.
        let other_bytes = size_of_val(&walk.space.edges[..]) + walk.space.len() * 96;
        let allowed = meter
            .memory
            .checked_sub(other_bytes)
            .filter(|&left| left >= walk.space.tree.bytes())
            .ok_or(StopReason::Memory)?;
        if walk.space.tree.is_nearly_full(0) {
            walk.space.tree.grow(0, allowed)?;
        }
        meter.tick()?;
        walk.expand(NodeId(next as u32));
        next += 1;
    }
    Ok(())
}

impl<P: Problem> Walk<'_, '_, P> {
    fn reach(&mut self, child: Child<P>) -> NodeId {
        let problem = self.space.problem;
        let known = self.space.tree.nodes_for(problem, &child.state).next();
        if let Some(known) = known {
            self.compare_twins(known, &child.state);
            return known;
        }
        let sighting = self.space.tree.look_up(problem, &child.state, child.g, None, false);
        let (estimate, code) = (problem.heuristic(&child.state), problem.encode(&child.state));
        let is_goal = problem.is_goal(&child.state);
        let node = self.space.tree.push(problem, child, None, false);
        self.space.tree.index(node, sighting);
        self.space.estimates.push(Some(P::Cost::ZERO));
        self.note_estimate(node, estimate);

        if let Some(rival) =
            problem.number(&code).and_then(|number| self.numbers.insert(number, node))
        {
            let other = self.space.tree[rival].state.clone();
            self.space.find(Fault::CodeCollision, node, Some(&other), |_| {
                "it has the other state's number, but another code".into()
            });
        }
        if is_goal && self.backward.as_ref().is_some_and(|(_, goals)| !goals.contains(&code)) {
            self.space.find(Fault::PredecessorMismatch, node, None, |_| {
                "it is a goal that `goals` does not list".into()
            });
        }
        node
    }

    /// States with one code may have different estimates. The greatest is the one at risk.
    fn note_estimate(&mut self, node: NodeId, estimate: Option<P::Cost>) {
        match estimate {
            Some(h) if !is_valid(h) => self
                .space
                .find(Fault::BadCost, node, None, |space| format!("h is {}", space.show(h))),
            _ => {
                let known = &mut self.space.estimates[node.0 as usize];
                *known = known.zip(estimate).map(|(one, other)| one.greater(other));
            }
        }
    }

    fn compare_twins(&mut self, known: NodeId, twin: &P::State) {
        let problem = self.space.problem;
        self.note_estimate(known, problem.heuristic(twin));
        let state = &self.space.tree[known].state;
        let reach = |state: &P::State| {
            cheapest(
                moves(problem, state)
                    .into_iter()
                    .map(|(_, next, cost)| (problem.encode(&next), cost)),
            )
        };
        let difference = if problem.is_goal(state) != problem.is_goal(twin) {
            "it has the other state's code, but only one of them is a goal"
        } else if self.has_same_moves(&moves(problem, state), &moves(problem, twin)) {
            return;
        } else {
            // Symmetric states may list the same successors in another order.
            let (one, other) = (reach(state), reach(twin));
            let is_alike = one.len() == other.len()
                && one.iter().all(|(code, &cost)| {
                    other.get(code).is_some_and(|&theirs| is_same(cost, theirs))
                });
            if is_alike || !self.is_stable(state) {
                return;
            }
            "it has the other state's code, but different successors"
        };
        self.space.find(Fault::CodeCollision, known, Some(twin), |_| difference.into());
    }

    fn is_stable(&self, state: &P::State) -> bool {
        let problem = self.space.problem;
        self.has_same_moves(&moves(problem, state), &moves(problem, state))
    }

    fn has_same_moves(&self, one: &[Move<P>], other: &[Move<P>]) -> bool {
        let code = |step: &Move<P>| self.space.problem.encode(&step.1);
        one.len() == other.len()
            && one.iter().zip(other).all(|(a, b)| code(a) == code(b) && is_same(a.2, b.2))
    }

    fn expand(&mut self, node: NodeId) {
        let problem = self.space.problem;
        let (state, g) = (self.space.tree[node].state.clone(), self.space.tree[node].g);
        let successors = moves(problem, &state);
        if !self.has_same_moves(&successors, &moves(problem, &state)) {
            self.space.find(Fault::UnstableSuccessors, node, None, |_| {
                "two calls of `successors` gave different moves".into()
            });
        }
        self.check_predecessors(node, &state, &successors);
        for (action, next, cost) in successors {
            self.check_undo(node, &state, &action, &next);
            let sum = g.checked_sum(cost).filter(|_| is_valid(cost));
            let first_step = *self.first_step.get_or_insert(cost);
            if sum.is_none() {
                let why = if is_valid(cost) { ", which overflows the path's cost" } else { "" };
                self.space.find(Fault::BadCost, node, Some(&next), |space| {
                    format!("the step to the other state costs {}{why}", space.show(cost))
                });
            } else if problem.shape().has_equal_steps && !is_same(cost, first_step) {
                self.space.find(Fault::FalseShape, node, Some(&next), |space| {
                    format!(
                        "the step to the other state costs {}, and an earlier one {}",
                        space.show(cost),
                        space.show(first_step)
                    )
                });
            }
            let to = self.reach(Child {
                state: next,
                action: Some(action),
                g: sum.unwrap_or(g),
                parent: node,
                tag: Tag::default(),
            });
            if is_valid(cost) {
                self.space.edges.push(Edge { from: node, to, cost });
            }
        }
    }

    fn check_undo(&mut self, node: NodeId, state: &P::State, action: &P::Action, next: &P::State) {
        let problem = self.space.problem;
        let (undoing, others): (Vec<_>, Vec<_>) =
            moves(problem, next).into_iter().partition(|(reply, ..)| problem.undoes(action, reply));
        for (_, after, _) in undoing {
            if problem.encode(&after) != problem.encode(state) {
                self.space.find(Fault::FalseUndo, node, Some(&after), |_| {
                    "a move and the one said to undo it lead to the other state".into()
                });
            }
        }
        let mut wanted = Vec::new();
        problem.successors_where(next, follows(problem, Some(action)), |reply, after, cost| {
            wanted.push((reply, after, cost));
        });
        if !self.has_same_moves(&wanted, &others) && self.is_stable(next) {
            self.space.find(Fault::UnstableSuccessors, node, Some(next), |_| {
                "in the other state, `successors_where` and `successors` gave different moves"
                    .into()
            });
        }
    }

    fn check_predecessors(&mut self, node: NodeId, state: &P::State, successors: &[Move<P>]) {
        let (Some((backward, _)), problem) = (&self.backward, self.space.problem) else { return };
        let code = problem.encode(state);
        let is_this = |other: &P::State, cost: P::Cost, wanted: P::Cost| {
            is_same(cost, wanted) && problem.encode(other) == code
        };
        for (_, next, cost) in successors {
            if !(backward.predecessors)(problem, next)
                .iter()
                .any(|(earlier, step)| is_this(earlier, *step, *cost))
            {
                self.space.find(Fault::PredecessorMismatch, node, Some(next), |space| {
                    format!(
                        "it leads to the other state at cost {}, which `predecessors` omits",
                        space.show(*cost)
                    )
                });
            }
        }
        for (earlier, cost) in (backward.predecessors)(problem, state) {
            if !moves(problem, &earlier).iter().any(|(_, next, step)| is_this(next, *step, cost)) {
                self.space.find(Fault::PredecessorMismatch, node, Some(&earlier), |space| {
                    format!(
                        "`predecessors` gives the other state at cost {}, which has no such move",
                        space.show(cost)
                    )
                });
            }
        }
    }
}
