//! The tiles, Sudoku, grid and graph plug-ins, as their users meet them.
#![cfg(feature = "cli")]

mod databases;
mod desk;
mod graph;
mod grid;
mod parsers;
#[path = "../support/ran.rs"]
mod ran;
mod saved_files;
mod sudoku;
mod tiles;
