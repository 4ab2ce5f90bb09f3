//! A [`Puzzle`] that is a constraint problem or a model.

use std::fmt::Display;
use std::hash::Hash;

use super::{Make, Puzzle};
use crate::job::{ConstraintAbilities, ShowLocal};
use crate::model::Model;
use crate::{AsProblem, InputError, ShowChoices};

impl<C> Puzzle<C, AsProblem<C>>
where
    C: ShowChoices<State: Eq + Hash + Sync> + Sync + 'static,
{
    /// A constraint problem, which also gets `count` and `merge`.
    pub fn constraint<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<C, E> + Send + Sync + 'static,
    ) -> Self {
        let puzzle = Self::of(name, summary, parse, |puzzle, text, make| {
            Ok(puzzle.constraints.as_ref().unwrap_or(&Self::plain()).instance(text, make))
        });
        Self { about: puzzle.about.constraint(&Self::plain()), ..puzzle }
    }

    fn plain() -> ConstraintAbilities<Make<C>> {
        ConstraintAbilities::new(|make: &Make<C>| make())
    }

    /// Adds the local strategies.
    pub fn local_search(self) -> Self
    where
        C: ShowLocal,
    {
        let abilities = Self::plain().local_search(|make| make());
        Self { about: self.about.constraint(&abilities), constraints: Some(abilities), ..self }
    }
}

impl<T: TryInto<Model, Error: Display> + 'static> Puzzle<T, AsProblem<Model>> {
    /// A [`Model`], which gets `count`, `merge` and the local strategies, and whose settings are
    /// strategies too. `parse` gives the model, or a type that [options](Self::option) can change
    /// before it becomes one.
    pub fn model<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<T, E> + Send + Sync + 'static,
    ) -> Self {
        let puzzle = Self::of(name, summary, parse, |_, text, make| {
            let model = make()?.try_into().map_err(InputError::new)?;
            Ok(ConstraintAbilities::model().instance(text, model))
        });
        Self { about: puzzle.about.constraint(&ConstraintAbilities::model()), ..puzzle }
    }
}
