//! A strategy written from public parts gets limits, pauses, events and honest verdicts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use statewalk::lab::{check_strategy, check_strategy_on};
use statewalk::search::{Algorithm, Begun, Child, Driver, Halt, NodeId, PathNode};
use statewalk::{AStar, Budget, Guarantees, NamedStrategy, Outcome, Problem, Promise, Search};
use statewalk::{SearchError, Shape, StopReason, Strategy};

use crate::graph::Graph;
use crate::oracle::cheapest;
use crate::roster::{audit, observed, repeatable};

#[path = "../../examples/own_astar/astar.rs"]
mod example;
use example::MyAStar;

/// Dijkstra's algorithm, which throws away any node that would overfill its frontier.
struct Thrifty {
    room: usize,
}

struct Frontier {
    room: usize,
    heap: BinaryHeap<Reverse<(i64, NodeId)>>,
}

impl<P: Problem<Cost = i64>> Strategy<P> for Thrifty {
    fn name(&self) -> String {
        "thrifty".to_owned()
    }

    fn begin<'a>(&self, _: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::new(Frontier { room: self.room, heap: BinaryHeap::new() }))
    }
}

impl<P: Problem<Cost = i64>> Algorithm<P> for Frontier {
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        match driver.add_if_cheaper(child)? {
            Some(node) if self.heap.len() == self.room => driver.discard(node),
            Some(node) => self.heap.push(Reverse((driver.g(node), node))),
            None => {}
        }
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(&Reverse((_, node))) = self.heap.peek() {
            if driver.is_superseded(node) {
                self.heap.pop();
            } else if driver.is_goal(node) {
                return Err(driver.solved(node, true));
            } else {
                let children = driver.expand(node, self.heap.len())?;
                self.heap.pop();
                for child in children {
                    self.start(child, driver)?;
                }
            }
        }
        Ok(())
    }
}

#[test]
fn it_can_be_solved_paused_observed_and_bounded() {
    let (hills, roomy) = (Graph::terrain(6, |cell| 1 + cell as i64 % 4), Thrifty { room: 1000 });
    let report = repeatable(roomy.solve(&hills).unwrap());
    hills.replay_to_goal(report.solution().unwrap());
    assert_eq!((report.cost(), report.optimal), (cheapest(&hills, usize::MAX), true));

    let mut search = Search::new(&roomy, &hills);
    while search.run(&Budget::new().expansions(1)).unwrap().stop_reason().is_some() {}
    assert_eq!(repeatable(search.report()), report);

    audit::<Graph<i64>>("thrifty", &observed(Search::new(&roomy, &hills)).1, report.stats);

    let shallow = Search::new(&roomy, &hills).max_depth(9).run(&Budget::new()).unwrap();
    assert_eq!(shallow.stop_reason(), Some(StopReason::DepthBound));
}

#[test]
fn the_driver_withdraws_its_claims_once_it_has_thrown_a_node_away() {
    let solve = |edges| Thrifty { room: 1 }.solve(&Graph::lettered(edges)).unwrap();
    let dear = solve(&[("SG", 5), ("SA", 1), ("AG", 1)]);
    assert_eq!((dear.cost(), dear.optimal, dear.lower_bound), (Some(5), false, Some(1)));
    let lost = solve(&[("SB", 1), ("SA", 1), ("AG", 1)]);
    assert_eq!(lost.stop_reason(), Some(StopReason::Discarded));
}

#[test]
fn astar_written_outside_the_crate_is_the_bundled_one_node_for_node() {
    for shape in [Shape::new(), Shape::new().rare_duplicates()] {
        let mut hills = Graph::terrain(7, |cell| 1 + (cell * cell % 5) as i64);
        hills.shape = shape;
        let (own, events) = observed(Search::new(MyAStar { weight: 1 }, &hills));
        let (bundled, expected) = observed(Search::new(AStar::new(), &hills));
        assert!(events == expected && repeatable(own) == repeatable(bundled));
    }
}

#[test]
fn every_bundled_strategy_and_the_example_conform() {
    for strategy in NamedStrategy::all() {
        assert_eq!(check_strategy(strategy.reversible()), Ok(()), "{strategy}");
    }
    for weight in [1, 3] {
        assert_eq!(check_strategy(MyAStar { weight }), Ok(()));
    }
    let hills = Graph::terrain(6, |cell| 1 + cell as i64 % 4);
    assert_eq!(check_strategy_on(Thrifty { room: 2 }, &hills), Ok(()));
}

/// Breadth-first search with one habit.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Habit {
    Sound,
    /// It reads each node's ancestry, and looks its state up.
    Curious,
    DropsChildren,
    TakesOnlyTheFirstChild,
    ForgetsNodes,
    PrunesChildren,
    LosesANodeAtAPause,
    ClaimsTooMuch,
}

struct Queue(Habit, std::collections::VecDeque<NodeId>);

impl<P: Problem> Strategy<P> for Habit {
    fn name(&self) -> String {
        format!("{self:?}")
    }

    fn guarantees(&self) -> Guarantees {
        let mut guarantees = Guarantees::NONE;
        guarantees.complete = Promise::Yes;
        guarantees
    }

    fn begin<'a>(&self, _: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::new(Queue(*self, [].into())))
    }
}

impl<P: Problem> Algorithm<P> for Queue {
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let (parent, is_second) = (child.parent(), !self.1.is_empty());
        assert_eq!(child.action().is_some(), parent.is_some());
        match self.0 {
            Habit::DropsChildren if is_second => {}
            Habit::PrunesChildren if is_second => driver.prune(child),
            Habit::ForgetsNodes if is_second => drop(driver.add_if_new(child)?),
            _ => {
                let Some(node) = driver.add_if_new(child)? else { return Ok(()) };
                if self.0 == Habit::Curious {
                    let above = std::iter::successors(parent, |&id| driver.parent(id)).count();
                    assert_eq!((driver.parent(node), driver.depth(node)), (parent, above as u64));
                    assert_eq!(driver.action(node).is_some(), above > 0);
                    assert_eq!(driver.node_for(driver.state(node)), Some(node));
                }
                self.1.push_back(node);
            }
        }
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(node) = self.1.pop_front() {
            if driver.is_goal(node) {
                return Err(driver.solved(node, self.0 == Habit::ClaimsTooMuch));
            }
            if let Err(pause) = driver.open(node, self.1.len() + 1) {
                if self.0 != Habit::LosesANodeAtAPause {
                    self.1.push_front(node);
                }
                return Err(pause);
            }
            while let Some(child) = driver.next_child()? {
                self.start(child, driver)?;
                if self.0 == Habit::TakesOnlyTheFirstChild {
                    break;
                }
            }
        }
        Ok(())
    }
}

#[test]
fn a_child_or_a_node_that_is_dropped_in_silence_forbids_unsolvable() {
    let fork = Graph::lettered(&[("SA", 1_i64), ("SB", 1), ("AC", 1), ("BG", 1)]);
    for habit in [Habit::DropsChildren, Habit::TakesOnlyTheFirstChild, Habit::ForgetsNodes] {
        let report = habit.solve(&fork).unwrap();
        assert_eq!(report.stop_reason(), Some(StopReason::Discarded), "{habit:?}");
        assert!(report.lower_bound <= Some(2), "{habit:?}");
    }
    let no_way = Graph::lettered(&[("SA", 1_i64), ("SB", 1), ("BA", 1), ("GS", 1)]);
    for habit in [Habit::Sound, Habit::PrunesChildren] {
        assert!(matches!(habit.solve(&no_way).unwrap().outcome, Outcome::Unsolvable { .. }));
    }
}

#[test]
fn the_conformance_call_names_each_bad_habit() {
    assert_eq!([Habit::Sound, Habit::Curious].map(check_strategy), [Ok(()), Ok(())]);
    for (habit, rule) in [
        (Habit::DropsChildren, "promises to be complete"),
        (Habit::ForgetsNodes, "promises to be complete"),
        (Habit::PrunesChildren, "there is no solution, and there is one"),
        (Habit::LosesANodeAtAPause, "when it is paused"),
        (Habit::ClaimsTooMuch, "there is a cheaper one"),
    ] {
        let breach = check_strategy(habit).unwrap_err().to_string();
        assert!(breach.contains(rule) && breach.contains("with edges"), "{habit:?}: {breach}");
    }
}

/// Branch and bound on nodes of its own. It throws away those below a depth.
struct Diving(u32);

struct Dive<P: Problem> {
    deepest: u32,
    stack: Vec<PathNode<P>>,
    path: Vec<PathNode<P>>,
}

impl<P: Problem> Strategy<P> for Diving {
    fn name(&self) -> String {
        "diving".to_owned()
    }

    fn guarantees(&self) -> Guarantees {
        let mut guarantees = Guarantees::NONE;
        guarantees.informed = true;
        if self.0 == u32::MAX {
            (guarantees.complete, guarantees.optimal) = (Promise::IfFinite, Promise::IfAdmissible);
        }
        guarantees
    }

    fn begin<'a>(&self, _: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::new(Dive { deepest: self.0, stack: Vec::new(), path: Vec::new() }))
    }
}

impl<P: Problem> Algorithm<P> for Dive<P> {
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let code = |state| driver.problem().encode(state);
        if self.path.iter().any(|node| code(&node.state) == code(child.state())) {
            driver.drop_cycle(child);
        } else if let Some(node) = driver.evaluate(child, self.path.len() as u32)? {
            self.stack.push(node);
        }
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(node) = self.stack.pop() {
            self.path.truncate(node.depth as usize);
            if !driver.could_improve(node.f()) || driver.cuts(&node) {
                continue;
            }
            if driver.problem().is_goal(&node.state) {
                driver.improved_along(&mut self.path.iter().chain([&node]))?;
            } else if node.depth == self.deepest {
                driver.give_up(&node);
            } else {
                driver.spend_expansion().inspect_err(|_| self.stack.push(node.clone()))?;
                driver.generate(&node, false);
                self.path.push(node);
                while let Some(child) = driver.next_child()? {
                    self.start(child, driver)?;
                }
            }
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(statewalk::Cost::ZERO)
    }
}

#[test]
fn a_strategy_that_keeps_its_own_nodes_conforms_and_claims_no_more_than_it_searched() {
    assert_eq!([Diving(u32::MAX), Diving(2)].map(check_strategy), [Ok(()), Ok(())]);
    let chain = Graph::lettered(&[("SA", 1_i64), ("AB", 1), ("BG", 1)]);
    assert_eq!(Diving(2).solve(&chain).unwrap().stop_reason(), Some(StopReason::Discarded));
    assert!(Diving(3).solve(&chain).unwrap().optimal);
}
