//! A file or a folder for each subcommand. `compare` and `report` share `experiment`, and `check`
//! and `explore` share `walk`.

pub(super) mod check;
pub(super) mod compare;
pub(super) mod count;
mod experiment;
pub(super) mod explore;
pub(super) mod generate;
pub(super) mod list;
pub(super) mod merge;
pub(super) mod report;
pub(super) mod solve;
pub(super) mod trace;
mod walk;
