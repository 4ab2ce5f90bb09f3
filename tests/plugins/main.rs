//! The tiles, Sudoku, grid and graph plug-ins, as their users meet them.
#![cfg(feature = "cli")]

mod databases;
mod desk;
mod graph;
mod grid;
mod parsers;
mod saved_files;
mod sudoku;
mod tiles;
