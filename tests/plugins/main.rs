//! The bundled plug-ins, as their users meet them.
#![cfg(feature = "cli")]

mod any;
mod board_files;
mod cover;
mod damage;
mod databases;
mod desk;
mod graph;
mod graph_columns;
mod graph_damage;
mod graph_files;
mod graph_lines;
mod grid;
mod grid_files;
mod one_bad_instance;
mod parsers;
mod pddl;
mod permutation;
#[path = "../support/ran.rs"]
mod ran;
mod saved_files;
mod sudoku;
mod sudoku_files;
mod sudoku_sizes;
mod tiles;
