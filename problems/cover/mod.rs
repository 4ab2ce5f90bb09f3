//! Exact cover on the command line. The problem itself is [`statewalk::cover`].

mod plugin;

pub use plugin::CoverPlugin;
