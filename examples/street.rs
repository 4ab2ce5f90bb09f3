//! Rewards as a whole command: sell at any houses along a street, but never to two neighbours.
//!
//!     cargo run --example street -- solve 2 7 9 3 1
//!     cargo run --example street -- check 2 7 9 3 1

use std::process::ExitCode;

use statewalk::cli::Puzzle;
use statewalk::rewards::{Maximise, Rewards, ShowRewards};

/// The profit at each house, which may be a loss.
struct Street(Vec<i32>);

impl Rewards for Street {
    /// The next house.
    type State = usize;
    type Code = usize;
    type Action = &'static str;
    type Gain = i64;

    fn start(&self) -> usize {
        0
    }

    fn encode(&self, house: &usize) -> usize {
        *house
    }

    fn moves(&self, &house: &usize, mut emit: impl FnMut(&'static str, usize, i64)) {
        if let Some(&profit) = self.0.get(house) {
            emit("sell", house + 2, profit.into());
            emit("pass", house + 1, 0);
        }
    }

    fn may_stop(&self, _: &usize) -> bool {
        true
    }

    /// As if neighbours did not mind.
    fn bound(&self, &house: &usize) -> Option<i64> {
        Some(self.0.iter().skip(house).map(|&profit| i64::from(profit.max(0))).sum())
    }
}

impl ShowRewards for Street {
    fn show_state(&self, house: &usize) -> String {
        format!("before house {}", house + 1)
    }

    fn show_action(&self, action: &&'static str) -> String {
        (*action).to_owned()
    }
}

fn main() -> ExitCode {
    let read = |text: &str| {
        let profit =
            |word: &str| word.parse().map_err(|_| format!("`{word}` is not a whole number"));
        let profits = text.split_whitespace().map(profit).collect::<Result<_, _>>();
        profits.map(|profits| Maximise::new(Street(profits)))
    };
    Puzzle::rewards("street", "Sell to no two neighbours, for the most profit", read)
        .instance("The profit at each house")
        .main()
}
