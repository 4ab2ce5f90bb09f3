//! The strategies, the driver and the instruments, against independent oracles.

mod checker;
mod conformance;
mod endless;
mod explore;
mod graph;
mod known_cases;
#[cfg(target_os = "linux")]
mod memory;
mod oracle;
mod own_strategy;
mod random_graphs;
mod road_maps;
mod roster;
mod wrappers;
