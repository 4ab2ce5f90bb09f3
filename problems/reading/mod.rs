//! What the readers of graphs, boards, mazes and Sudoku share.
//!
//! A file's form is decided once, from the shape of its first lines, and no error changes it. What
//! has two readings is refused. Whatever was chosen or skipped goes into the [`Notes`].

mod fields;
mod lines;
mod notes;

use statewalk::InputError;

pub use fields::{MARKS, Splitter, unframed};
pub use lines::*;
pub use notes::Notes;

pub type Read<T> = Result<T, InputError>;

pub fn refuse<T>(cause: impl ToString) -> Read<T> {
    Err(InputError::new(cause))
}

/// Each instance of a file or its fault, or else the one fault of the whole file.
pub fn each<T, U>(file: Read<Vec<T>>, instance: impl Fn(T) -> Read<U>) -> Vec<Read<U>> {
    file.map_or_else(|error| vec![Err(error)], |all| all.into_iter().map(instance).collect())
}
