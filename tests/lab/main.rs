//! Comparisons and traces, from the library and from the command.
#![cfg(feature = "cli")]

mod compare;
mod experiments;
mod folders;
mod namesakes;
mod pages;
mod sharing;
mod support;
mod trace;
