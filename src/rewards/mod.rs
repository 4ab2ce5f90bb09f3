//! Gaining the most: problems that state each move's gain, and not its cost.
//!
//! ```
//! use statewalk::rewards::{FnRewards, Maximise};
//! use statewalk::{AStar, Budget};
//!
//! // Rob any houses along a street, but no two neighbours.
//! let houses = [2, 7, 9, 3, 1];
//! let moves = |&at: &usize| {
//!     houses.get(at).into_iter().flat_map(move |&loot| [("rob", at + 2, loot), ("pass", at + 1, 0)])
//! };
//! let street = FnRewards::new(0, moves, |_| true);
//! let best = Maximise::new(street).solve(AStar::new(), &Budget::new())?;
//! assert_eq!((best.value, best.optimal), (Some(12), true));
//! assert_eq!(best.actions, ["rob"; 3]);
//! # Ok::<(), statewalk::SearchError>(())
//! ```

mod check;
mod closures;
mod levels;
mod maximise;
mod statement;
mod tally;

pub use closures::FnRewards;
pub use maximise::{Best, BestOf, Maximise, SameCode};
pub use statement::{Rewards, ShowRewards};
pub use tally::Tally;
