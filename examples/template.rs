//! A puzzle to copy into `src/main.rs` and make your own. As it stands, it turns one number into
//! another by adding one, taking one away and doubling:
//!
//!     cargo run --example template -- solve 5 99
//!
//! After each change, run `check` on a small instance. It tests every promise made below.

use std::process::ExitCode;
use std::str::FromStr;

use statewalk::cli::Puzzle;
use statewalk::{Problem, Reversible, Shape, Show};

/// One instance: all that stays the same during a search, such as a map, sizes or the goal.
struct MyPuzzle {
    from: u32,
    to: u32,
}

/// All that a move can change, and nothing else. Leave out the path and its cost: with them, no two
/// states would ever be equal.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    number: u32,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Add,
    Subtract,
    Double,
}

/// Keeps the space finite, so that a search with no solution ends.
const LARGEST: u32 = 10_000;

impl Problem for MyPuzzle {
    type State = State;
    /// What makes two states the same. Begin with the state itself; pack it when speed matters.
    type Code = State;
    type Action = Action;
    /// Any integer type, or `f64`.
    type Cost = u32;

    fn start(&self) -> State {
        State { number: self.from }
    }

    fn encode(&self, state: &State) -> State {
        state.clone()
    }

    /// Call `emit(action, next state, cost)` for each legal move, always in the same order.
    fn successors(&self, state: &State, mut emit: impl FnMut(Action, State, u32)) {
        let number = state.number;
        if number < LARGEST {
            emit(Action::Add, State { number: number + 1 }, 1);
        }
        if number > 0 {
            emit(Action::Subtract, State { number: number - 1 }, 1);
        }
        if number * 2 <= LARGEST {
            emit(Action::Double, State { number: number * 2 }, 1);
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.number == self.to
    }

    // The rest are optional: delete any that you are not sure of. There are also `why_unsolvable`,
    // `starts`, `tie_break` and `number`, and `heap_bytes` for a state that holds a `Vec`.

    /// A guess at the cost left that is never too high, or `None` if no goal can be reached.
    fn heuristic(&self, state: &State) -> Option<u32> {
        // Only subtraction goes down.
        Some(state.number.saturating_sub(self.to))
    }

    /// True only if `next` after `last` always restores the very same state.
    fn undoes(&self, last: &Action, next: &Action) -> bool {
        matches!((last, next), (Action::Add, Action::Subtract) | (Action::Subtract, Action::Add))
    }

    /// With equal steps, breadth-first search can say that its answer is optimal.
    fn shape(&self) -> Shape {
        Shape::new().equal_steps()
    }
}

/// Optional, for bidirectional search. To do without, delete `.reversible()` in `main` as well.
impl Reversible for MyPuzzle {
    fn goals(&self) -> Vec<State> {
        vec![State { number: self.to }]
    }

    /// Call `emit(earlier state, cost)` for each move that leads to `state`.
    fn predecessors(&self, &State { number }: &State, mut emit: impl FnMut(State, u32)) {
        let half = number.is_multiple_of(2).then_some(number / 2);
        let earlier = [number.checked_sub(1), (number < LARGEST).then_some(number + 1), half];
        earlier.into_iter().flatten().for_each(|number| emit(State { number }, 1));
    }
}

/// Reads one instance. The kit adds the file and the line to your message.
impl FromStr for MyPuzzle {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| {
            let number = word.parse().ok().filter(|&number| number <= LARGEST);
            number.ok_or(format!("`{word}` is not a number from 0 to {LARGEST}"))
        };
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [from, to] => Ok(Self { from: number(from)?, to: number(to)? }),
            _ => Err("an instance is two numbers, such as `5 99`".to_owned()),
        }
    }
}

/// One line for a state, and a word for an action. Add `picture` to draw a board.
impl Show for MyPuzzle {
    fn show_state(&self, state: &State) -> String {
        state.number.to_string()
    }

    fn show_action(&self, action: &Action) -> String {
        format!("{action:?}")
    }
}

fn main() -> ExitCode {
    Puzzle::new("template", "Turn one number into another", str::parse::<MyPuzzle>)
        .instance("The number to start from and the number to reach, such as `5 99`")
        .reversible()
        .version(env!("CARGO_PKG_VERSION"))
        .main()
}
