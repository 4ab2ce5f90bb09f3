//! The 8-puzzle and N-Queens, against plain boards and published answers.

mod counting;
mod covers;
mod derived;
mod eight_puzzle;
mod local_search;
mod models;
mod placements;
mod queens;
mod random_models;
mod sequences;
#[cfg(feature = "files")]
mod stored;
mod sudoku_solvers;
mod unusual_problems;
