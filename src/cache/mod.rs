//! Tables that are slow to build: their memory, and a folder that keeps them between runs.

mod entries;
#[cfg_attr(not(feature = "files"), path = "without_files.rs")]
mod folder;
mod layout;

pub use entries::Entries;
pub use folder::Cache;
pub use layout::FileLayout;
