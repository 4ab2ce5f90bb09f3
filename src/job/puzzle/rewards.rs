//! A [`Puzzle`] that has rewards.

use std::fmt::Display;

use super::Puzzle;
use crate::dominance::Rule;
use crate::job::Guided;
use crate::rewards::{Maximise, ShowRewards};

impl<R: ShowRewards + 'static, D: Rule<R, R::State> + 'static> Puzzle<Maximise<R, D>> {
    /// A problem with [rewards](crate::rewards). Its rows have an `objective` and a `bound` in place of a cost,
    /// and `solve` uses `anytime-beam`.
    pub fn rewards<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<Maximise<R, D>, E> + Send + Sync + 'static,
    ) -> Self {
        let mut puzzle = Self::new(name, summary, parse).strategy("anytime-beam");
        puzzle.about = puzzle.about.heuristics(&["bound"]);
        Self { paths: puzzle.paths.rewards(), ..puzzle }
    }
}

impl<R: ShowRewards, D: Rule<R, R::State>> AsRef<Maximise<R, D>> for Guided<Maximise<R, D>> {
    fn as_ref(&self) -> &Maximise<R, D> {
        &self.problem
    }
}
