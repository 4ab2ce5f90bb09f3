//! A strategy written from public parts gets limits, pauses, events and honest verdicts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use statewalk::search::{Algorithm, Begun, Child, Driver, Halt, NodeId, Watch};
use statewalk::{Budget, Problem, Search, SearchError, StopReason, Strategy};

use crate::graph::Graph;
use crate::oracle::cheapest;
use crate::roster::{audit, observed, repeatable};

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
    fn start(
        &mut self,
        child: Child<P>,
        driver: &mut Driver<'_, P, impl Watch>,
    ) -> Result<(), Halt> {
        match driver.add_if_cheaper(child)? {
            Some(node) if self.heap.len() == self.room => driver.discard(node),
            Some(node) => self.heap.push(Reverse((driver.g(node), node))),
            None => {}
        }
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P, impl Watch>) -> Result<(), Halt> {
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
