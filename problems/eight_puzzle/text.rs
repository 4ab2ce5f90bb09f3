//! How the 8-puzzle is read and shown.

use std::str::FromStr;

use statewalk::{InputError, Picture, Show};

use super::super::tiles::{Board, Slide};
use super::{EightPuzzle, Heuristic};

impl FromStr for EightPuzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let board: Board = text.parse()?;
        Self::new(&board, &board.goal("last")?, Heuristic::Manhattan)
    }
}

impl Show for EightPuzzle {
    fn show_state(&self, key: &u64) -> String {
        self.board(*key).to_string()
    }

    fn show_action(&self, slide: &Slide) -> String {
        slide.to_string()
    }

    fn picture(&self, key: &u64) -> Picture {
        self.board(*key).picture()
    }
}
