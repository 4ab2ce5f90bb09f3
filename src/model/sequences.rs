//! Stating constraints on lists of variables: a choice among them, a pattern, or a round trip.

use super::propagators::{circuit, element, regular};
use super::{Expression, Model, ModelError, Variable};

impl Model {
    /// Requires that `value` is the item at `index`, counting from 0. The items are numbers, variables or
    /// expressions.
    ///
    /// ```
    /// let mut model = statewalk::model::Model::new();
    /// let [shop, price] = model.variables(["shop", "price"], 0..100)?;
    /// model.element(shop, [40, 25, 60], price)?;
    /// model.minimise(price)?;
    /// assert_eq!(model.optimise(&statewalk::Budget::new()).solution.unwrap()[shop], 1);
    /// # Ok::<(), statewalk::model::ModelError>(())
    /// ```
    pub fn element(
        &mut self,
        index: Variable,
        items: impl IntoIterator<Item = impl Into<Expression>>,
        value: Variable,
    ) -> Result<(), ModelError> {
        self.check(&[index, value])?;
        let items =
            self.offset_variables(&items.into_iter().map(Into::into).collect::<Vec<_>>())?;
        self.network.add_constraint(element(index, items, value));
        Ok(())
    }

    /// Requires that an automaton accepts the variables' values, in order. It begins in state 0, and each
    /// transition is `(state, value, next state)`. A state may have several for one value, or none.
    ///
    /// ```
    /// let mut model = statewalk::model::Model::new();
    /// let works = model.array("day", 7, 0..=1)?;
    /// // The state counts the days worked in a row, and three are too many.
    /// let transitions = [(0, 1, 1), (1, 1, 2), (0, 0, 0), (1, 0, 0), (2, 0, 0)];
    /// model.regular(&works, transitions, [0, 1, 2])?;
    /// assert_eq!(statewalk::constraint::Solutions::new(&model).count(), 81);
    /// # Ok::<(), statewalk::model::ModelError>(())
    /// ```
    pub fn regular(
        &mut self,
        variables: impl AsRef<[Variable]>,
        transitions: impl IntoIterator<Item = (usize, i64, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Result<(), ModelError> {
        self.check(variables.as_ref())?;
        let (transitions, accepting) = (Vec::from_iter(transitions), Vec::from_iter(accepting));
        self.network.add_constraint(regular(variables.as_ref().to_vec(), &transitions, &accepting));
        Ok(())
    }

    /// Requires one round trip through all the places, where `next[i]` is the place after place `i`.
    ///
    /// ```
    /// let mut model = statewalk::model::Model::new();
    /// let next = model.array("next", 5, 0..5)?;
    /// model.circuit(&next)?;
    /// assert_eq!(statewalk::constraint::Solutions::new(&model).count(), 24);
    /// # Ok::<(), statewalk::model::ModelError>(())
    /// ```
    pub fn circuit(&mut self, next: impl AsRef<[Variable]>) -> Result<(), ModelError> {
        self.all_different(next.as_ref().iter().copied())?;
        self.network.add_constraint(circuit(next.as_ref().to_vec()));
        Ok(())
    }
}
