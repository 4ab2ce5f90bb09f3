//! Stating a model: its variables, its constraints and its objective.

use std::sync::Arc;

use hashbrown::HashMap;

use super::error::domain;
use super::network::{Definition, Group, Network};
use super::propagators::{Constraint, compare_with_zero, distinct, hall_sets, predicate, table};
use super::sum::Objective;
use super::{Expression, ModelError, Order, Propagation, Propagator, Relation, Variable};

/// Named integer variables, and constraints on them. See [the module](super) for an example.
///
/// A call that is refused adds no constraint.
#[derive(Clone, Default)]
pub struct Model {
    pub(super) network: Network,
    pub(super) objective: Option<Objective>,
    pub(super) propagation: Propagation,
    pub(super) order: Order,
    /// An expression that is used twice has one variable, so its constraints share what they infer.
    pub(super) defined: HashMap<Definition, Variable>,
}

impl Model {
    /// A model with no variables, arc consistency, and the variable with the fewest values first.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable that takes one of these values: a range such as `1..=9`, or any list.
    /// With none the model is unsolvable, and `why_unsolvable` names the variable.
    pub fn variable(
        &mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = i64>,
    ) -> Result<Variable, ModelError> {
        let name = name.into();
        let values = domain(&name, &mut values.into_iter())?;
        Ok(self.network.add_variable(name, &values, None))
    }

    /// Adds a variable for each name, all with the same values.
    pub fn variables<const N: usize>(
        &mut self,
        names: [&str; N],
        values: impl IntoIterator<Item = i64>,
    ) -> Result<[Variable; N], ModelError> {
        let values = domain(names.first().unwrap_or(&""), &mut values.into_iter())?;
        Ok(names.map(|name| self.network.add_variable(name.to_owned(), &values, None)))
    }

    /// Adds `count` variables with the same values, named `name0`, `name1` and so on.
    pub fn array(
        &mut self,
        name: &str,
        count: usize,
        values: impl IntoIterator<Item = i64>,
    ) -> Result<Vec<Variable>, ModelError> {
        let values = domain(name, &mut values.into_iter())?;
        let add = |index| self.network.add_variable(format!("{name}{index}"), &values, None);
        Ok((0..count).map(add).collect())
    }

    /// The name that a variable was given.
    pub fn name(&self, variable: Variable) -> Result<&str, ModelError> {
        self.check(&[variable])?;
        Ok(&self.network.node(variable).name)
    }

    /// Requires a relation, such as `(x + y).at_most(9)` or `(x - y).abs().equals(1)`.
    pub fn require(&mut self, relation: Relation) -> Result<(), ModelError> {
        let sum = self.sum_of(&relation.difference)?;
        self.network.add_constraint(compare_with_zero(sum, relation.comparison));
        Ok(())
    }

    /// Requires that no two of these variables or expressions are equal.
    ///
    /// ```
    /// let mut model = statewalk::model::Model::new();
    /// let queens = model.array("q", 8, 0..8)?;
    /// for slope in [0, 1, -1] {
    ///     model.all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row))?;
    /// }
    /// assert_eq!(statewalk::constraint::Solutions::new(&model).count(), 92);
    /// # Ok::<(), statewalk::model::ModelError>(())
    /// ```
    pub fn all_different(
        &mut self,
        expressions: impl IntoIterator<Item = impl Into<Expression>>,
    ) -> Result<(), ModelError> {
        self.add_all_different(&expressions.into_iter().map(Into::into).collect::<Vec<_>>())
    }

    /// Requires that the variables' values, in order, are one of the tuples.
    ///
    /// ```
    /// let mut model = statewalk::model::Model::new();
    /// let [day, room] = model.variables(["day", "room"], 1..=5)?;
    /// model.allow([day, room], [[1, 3], [2, 3], [2, 4]])?;
    /// assert_eq!(statewalk::constraint::Solutions::new(&model).count(), 3);
    /// # Ok::<(), statewalk::model::ModelError>(())
    /// ```
    pub fn allow(
        &mut self,
        variables: impl AsRef<[Variable]>,
        tuples: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Result<(), ModelError> {
        self.check(variables.as_ref())?;
        let (variables, mut count, mut values) = (variables.as_ref().to_vec(), 0, Vec::new());
        for tuple in tuples {
            let tuple = tuple.as_ref();
            if tuple.len() != variables.len() {
                let (values, variables) = (tuple.len(), variables.len());
                return Err(ModelError::TupleLength { values, variables });
            }
            values.extend(tuple);
            count += 1;
        }
        self.network.add_constraint(table(variables, count, values));
        Ok(())
    }

    /// Requires that a test passes on the values of a few variables. The test must be pure, and may
    /// be given any of their values.
    ///
    /// ```
    /// let mut model = statewalk::model::Model::new();
    /// let sides = model.variables(["a", "b", "c"], 1..=5)?;
    /// model.require_that(sides, |[a, b, c]| a < b && a * a + b * b == c * c)?;
    /// let solution = statewalk::constraint::first(&model).unwrap().state;
    /// assert_eq!(sides.map(|side| solution[side]), [3, 4, 5]);
    /// # Ok::<(), statewalk::model::ModelError>(())
    /// ```
    pub fn require_that<const N: usize>(
        &mut self,
        variables: [Variable; N],
        test: impl Fn([i64; N]) -> bool + Send + Sync + 'static,
    ) -> Result<(), ModelError> {
        self.check(&variables)?;
        let test = Box::new(move |values: &[i64]| test(std::array::from_fn(|place| values[place])));
        self.network.add_constraint(predicate(variables.to_vec(), test));
        Ok(())
    }

    /// Adds a constraint of your own.
    pub fn add_propagator(
        &mut self,
        propagator: impl Propagator + 'static,
    ) -> Result<(), ModelError> {
        let scope = propagator.variables();
        self.check(&scope)?;
        let constraint = Constraint::new(scope, Arc::new(move |it| propagator.propagate(it)));
        self.network.add_constraint(constraint);
        Ok(())
    }

    /// Asks [`Improvements`](super::Improvements) for the least value of an expression, in place of
    /// any earlier objective. Other searches still find every solution.
    pub fn minimise(&mut self, expression: impl Into<Expression>) -> Result<(), ModelError> {
        self.set_objective(expression.into(), 1)
    }

    /// The same for the greatest value.
    pub fn maximise(&mut self, expression: impl Into<Expression>) -> Result<(), ModelError> {
        self.set_objective(expression.into(), -1)
    }

    /// Sets how much is inferred after each decision.
    #[must_use]
    pub fn with_propagation(self, propagation: Propagation) -> Self {
        Self { propagation, ..self }
    }

    /// Sets which variable is decided next.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.network.decided.len()
    }

    pub(crate) fn settings(&self) -> (Propagation, Order) {
        (self.propagation, self.order)
    }

    pub(crate) fn has_objective(&self) -> bool {
        self.objective.is_some()
    }

    pub(super) fn check(&self, variables: &[Variable]) -> Result<(), ModelError> {
        let are_own = variables.iter().all(|&variable| self.network.declared.has(variable));
        if are_own { Ok(()) } else { Err(ModelError::ForeignVariable) }
    }

    fn set_objective(&mut self, expression: Expression, sign: i64) -> Result<(), ModelError> {
        self.objective = Some(Objective { cost: self.sum_of(&(expression * sign))?, sign });
        Ok(())
    }

    fn add_all_different(&mut self, expressions: &[Expression]) -> Result<(), ModelError> {
        let members = self.offset_variables(expressions)?;
        let declared = &self.network.declared;
        let implied = [distinct(&members, declared), hall_sets(&members, declared)];
        let is_eager = implied[0].is_none();
        implied.into_iter().flatten().for_each(|it| self.network.add_constraint(it));
        self.network.add_group(Group { members, is_eager });
        Ok(())
    }
}
