//! The strategies, the driver and the instruments, against independent oracles.

mod advice;
mod auto;
mod awkward_problems;
mod cases;
mod checker;
mod conformance;
mod distances;
mod dominance;
mod endless;
mod explore;
mod failure;
mod graph;
mod heuristics;
mod known_cases;
mod large;
mod layers;
#[cfg(target_os = "linux")]
mod memory;
mod one_call;
mod oracle;
mod own_strategy;
mod paths;
mod random_graphs;
mod rewards;
mod road_maps;
mod roster;
mod sending;
mod symmetry;
mod wrappers;
