//! The 8-puzzle and N-Queens, against plain boards and published answers.

mod counting;
mod eight_puzzle;
mod local_search;
mod placements;
mod queens;
#[cfg(feature = "files")]
mod stored;
