//! A knapsack by rewards: take or leave each item in turn, and carry the most worth.

use statewalk::rewards::{FnRewards, Maximise};
use statewalk::{AStar, Budget, SearchError};

/// Each with its weight and its worth.
const ITEMS: [(&str, u32, u32); 5] =
    [("tent", 12, 4), ("stove", 2, 2), ("map", 1, 2), ("torch", 1, 1), ("food", 4, 10)];

fn main() -> Result<(), SearchError> {
    // A state is the next item, and the room that is left.
    let moves = |&(item, room): &(usize, u32)| {
        let Some(&(name, weight, worth)) = ITEMS.get(item) else { return Vec::new() };
        let take = room.checked_sub(weight).map(|left| (Some(name), (item + 1, left), worth));
        take.into_iter().chain([(None, (item + 1, room), 0)]).collect()
    };
    let all_the_rest = |&(item, _): &(usize, u32)| ITEMS[item..].iter().map(|it| it.2).sum::<u32>();
    let loads = FnRewards::new((0, 15), moves, |_| true).with_bound(all_the_rest).layered();
    // At one item, more room is never worse.
    let loads =
        Maximise::new(loads).with_dominance(|state| state.0, |state, other| state.1 >= other.1);

    let best = loads.solve(AStar::new(), &Budget::new())?;
    let taken: Vec<&str> = best.actions.into_iter().flatten().collect();
    println!("{} are worth {}", taken.join(", "), best.value.unwrap_or(0));
    Ok(())
}
