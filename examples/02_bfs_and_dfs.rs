//! Lesson 2: breadth-first and depth-first search differ only in which waiting node comes next.
//!
//! Sheep and as many wolves must cross a river. The boat cannot cross empty, and wolves must never
//! outnumber sheep, on either bank or on board.

use statewalk::{Bfs, Budget, Dfs, EventKind, FnProblem, Problem, Search, SearchError, Strategy};

const PAIRS: i32 = 6;
const SEATS: i32 = 5;

/// What is on the near bank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bank {
    sheep: i32,
    wolves: i32,
    has_boat: bool,
}

fn is_safe(sheep: i32, wolves: i32) -> bool {
    wolves >= 0 && (sheep == 0 || sheep >= wolves)
}

fn crossings(bank: &Bank) -> Vec<(String, Bank, u32)> {
    let (sign, arrow) = if bank.has_boat { (-1, '>') } else { (1, '<') };
    let mut crossings = Vec::new();
    for sheep in 0..=SEATS {
        for wolves in 0..=SEATS - sheep {
            let next = Bank {
                sheep: bank.sheep + sign * sheep,
                wolves: bank.wolves + sign * wolves,
                has_boat: !bank.has_boat,
            };
            if sheep + wolves > 0
                && is_safe(sheep, wolves)
                && is_safe(next.sheep, next.wolves)
                && is_safe(PAIRS - next.sheep, PAIRS - next.wolves)
            {
                let crew = "S".repeat(sheep as usize) + &"W".repeat(wolves as usize);
                crossings.push((format!("{crew}{arrow}"), next, 1));
            }
        }
    }
    crossings
}

/// Prints a search, and returns the depth of each node that it expanded, and its plan's length.
fn watch<P: Problem<Action = String, Cost = u32>>(
    strategy: impl Strategy<P>,
    river: &P,
) -> Result<(Vec<u32>, u32), SearchError> {
    println!("{} takes a node because {}.", strategy.name(), strategy.guarantees().choice);
    let mut depths = Vec::new();
    let report = Search::new(strategy, river).observe(&Budget::new(), |event| {
        if event.kind == EventKind::Expand {
            depths.push(event.g);
        }
    })?;
    let plan = report.solution().expect("the river can be crossed");
    println!("  depths expanded: {depths:?}");
    println!("  {} crossings: {}\n", plan.cost, plan.actions.join(" "));
    Ok((depths, plan.cost))
}

fn main() -> Result<(), SearchError> {
    let start = Bank { sheep: PAIRS, wolves: PAIRS, has_boat: true };
    let river = FnProblem::new(start, crossings, |bank| bank.sheep + bank.wolves == 0);
    println!("{PAIRS} sheep, {PAIRS} wolves and a boat with {SEATS} seats.\n");
    let (layers, shortest) = watch(Bfs::new(), &river)?;
    let (dive, first_found) = watch(Dfs::new(), &river)?;

    println!("BFS finishes each depth before the next, so no plan is shorter than its first.");
    assert!(layers.is_sorted());
    println!("DFS goes deeper whenever it can, and settles for a longer plan.");
    assert!(dive.iter().max() > layers.iter().max() && first_found > shortest);

    println!("\nTry it: reverse the list that `crossings` returns, so that full boats come first.");
    println!("Does that help DFS? Could any order of moves make its plan shorter than BFS's?");
    Ok(())
}
