//! Lesson 10: a strategy is a frontier and a loop. The driver does the rest.
//!
//! Greedy search is fast until its heuristic leads it down an endless road. Breadth-first search is
//! never fooled, and never fast. This strategy lets them take turns on one frontier.

use std::collections::BTreeSet;
use std::error::Error;

use statewalk::problems::eight_puzzle::EightPuzzle;
use statewalk::search::{Algorithm, Begun, Child, Driver, Halt, NodeId};
use statewalk::{BestFirst, Bfs, Budget, FnProblem, Guarantees, Problem, Promise};
use statewalk::{Search, SearchError, Strategy};

struct TakeTurns;

impl<P: Problem<Cost: Ord>> Strategy<P> for TakeTurns {
    fn name(&self) -> String {
        "take-turns".to_owned()
    }

    fn guarantees(&self) -> Guarantees {
        let mut guarantees = Guarantees::NONE;
        // Without this, `driver.h` is always 0.
        guarantees.informed = true;
        guarantees.complete = Promise::Yes;
        guarantees
    }

    fn begin<'a>(&self, _: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::new(Frontier { by_h: BTreeSet::new(), by_age: BTreeSet::new(), is_greedy: true }))
    }
}

/// The same nodes in two orders. Later nodes have greater ids.
struct Frontier<C> {
    by_h: BTreeSet<(C, NodeId)>,
    by_age: BTreeSet<NodeId>,
    is_greedy: bool,
}

impl<P: Problem<Cost: Ord>> Algorithm<P> for Frontier<P::Cost> {
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let Some(node) = driver.add_if_new(child)? else { return Ok(()) };
        if driver.is_goal(node) {
            return Err(driver.solved(node, false));
        }
        self.by_h.insert((driver.h(node), node));
        self.by_age.insert(node);
        Ok(())
    }

    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let (Some(&(_, nearest)), Some(&oldest)) = (self.by_h.first(), self.by_age.first()) {
            let node = if self.is_greedy { nearest } else { oldest };
            // A spent budget pauses the search here, so change nothing until this has succeeded.
            let children = driver.expand(node, self.by_age.len())?;
            self.by_h.remove(&(driver.h(node), node));
            self.by_age.remove(&node);
            self.is_greedy = !self.is_greedy;
            driver.start_each(children, self)?;
        }
        Ok(())
    }
}

/// Prints how BFS, greedy search and the new strategy fare, and returns which of them solved it.
fn race<P: Problem<Cost: Ord>>(title: &str, problem: &P) -> Result<Vec<bool>, SearchError> {
    println!("{title}");
    let strategies: [&dyn Strategy<P>; 3] = [&Bfs::new(), &BestFirst::new(), &TakeTurns];
    let mut solved = Vec::new();
    for strategy in strategies {
        let report = Search::new(strategy, problem).run(&Budget::new().expansions(10_000))?;
        let ending = report.cost().map_or("stopped".to_owned(), |cost| format!("cost {cost}"));
        println!(
            "  {:10}  {ending:7} after {:5} expansions",
            strategy.name(),
            report.stats.expanded
        );
        solved.push(report.solution().is_some());
    }
    Ok(solved)
}

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: EightPuzzle = "8 6 7/2 5 4/3 _ 1".parse()?;
    assert_eq!(race("A hard 8-puzzle, with a good heuristic:", &puzzle)?, [false, true, true]);

    let line = FnProblem::new(0, |&n| [('<', n - 1, 1), ('>', n + 1, 1)], |&n| n == -20);
    let lured = line.with_heuristic(|&n| Some(u32::from(n < 0 && n != -20)));
    let title = "\nAn endless line, with a heuristic that likes the wrong way:";
    assert_eq!(race(title, &lured)?, [true, false, true]);

    // Limits, counters and pauses came with the driver.
    let mut search = Search::new(TakeTurns, &puzzle);
    while search.run(&Budget::new().expansions(7))?.solution().is_none() {}
    assert_eq!(search.report().solution(), TakeTurns.solve(&puzzle)?.solution());
    println!("\nOnly take-turns solves both. Paused every 7 expansions, it finds the same path.");

    println!(
        "\nTry it: give greedy search nine turns in ten. What does each problem gain or lose?"
    );
    println!("Is the strategy still complete?");
    Ok(())
}
