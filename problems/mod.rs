//! The bundled puzzles. Each is written against the public API alone, as a user's own would be.
//!
//! A plug-in's functions that name its abilities are `#[inline]`. Those hold every strategy, and this
//! way they are compiled only by a program that uses them.

pub mod cover;
pub mod eight_puzzle;
pub mod graph;
pub mod grid;
pub mod pddl;
pub mod permutation;
pub mod queens;
mod reading;
pub mod sudoku;
pub mod tiles;

/// The `statewalk` command: the kit, with the bundled puzzles.
#[cfg(feature = "kit")]
#[inline]
pub fn command() -> statewalk::cli::Kit {
    let summary = "Solve puzzles by state-space search, and compare the strategies";
    statewalk::cli::Kit::of("statewalk", summary, catalogue()).version(env!("CARGO_PKG_VERSION"))
}

/// Every bundled puzzle by its name in the command.
#[inline]
pub fn catalogue() -> statewalk::job::Catalogue {
    statewalk::job::Catalogue::new()
        .with(eight_puzzle::EightPuzzlePlugin)
        .with(tiles::TilesPlugin)
        .with(queens::QueensPlugin)
        .with(sudoku::SudokuPlugin)
        .with(cover::CoverPlugin)
        .with(grid::GridPlugin)
        .with(graph::GraphPlugin)
        .with(permutation::PermutationPlugin)
        .with(pddl::PddlPlugin)
}
