//! Stating a model: its variables, its constraints and its objective.

use std::sync::Arc;

use hashbrown::HashMap;

use super::error::WIDEST_DOMAIN;
use super::expression::{Atom, Comparison};
use super::network::{Definition, Group, Network};
use super::propagators::{
    AtMost, Counting, Custom, Distance, Distinct, Equal, Predicate, Propagator, Table, Unequal,
};
use super::sum::{GREATEST, Objective, Sum};
use super::{Expression, ModelError, Order, Propagation, Relation, Variable};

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
    defined: HashMap<Definition, Variable>,
}

impl Model {
    /// The most values that a domain may span, from its least to its greatest.
    pub const WIDEST_DOMAIN: usize = WIDEST_DOMAIN;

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
        self.network.add_constraint(match relation.comparison {
            Comparison::Equal => Arc::new(Equal(sum)),
            Comparison::Unequal => Arc::new(Unequal(sum)),
            Comparison::AtMost => Arc::new(AtMost(sum)),
        });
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
        let mut table = Table::new(variables.as_ref());
        tuples.into_iter().try_for_each(|tuple| table.push(tuple.as_ref()))?;
        self.network.add_constraint(Arc::new(table));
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
        self.network.add_constraint(Arc::new(Predicate { variables: variables.to_vec(), test }));
        Ok(())
    }

    /// Adds a constraint of your own.
    pub fn add_propagator(
        &mut self,
        propagator: impl Propagator + 'static,
    ) -> Result<(), ModelError> {
        self.check(&propagator.variables())?;
        self.network.add_constraint(Arc::new(Custom(Box::new(propagator))));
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
}

/// What the kit asks of a model.
impl Model {
    pub(crate) fn variable_count(&self) -> usize {
        self.network.decided.len()
    }

    pub(crate) fn settings(&self) -> (Propagation, Order) {
        (self.propagation, self.order)
    }

    pub(crate) fn has_objective(&self) -> bool {
        self.objective.is_some()
    }
}

impl Model {
    fn check(&self, variables: &[Variable]) -> Result<(), ModelError> {
        let are_own = variables.iter().all(|&variable| self.network.declared.has(variable));
        if are_own { Ok(()) } else { Err(ModelError::ForeignVariable) }
    }

    fn set_objective(&mut self, expression: Expression, sign: i64) -> Result<(), ModelError> {
        self.objective = Some(Objective { cost: self.sum_of(&(expression * sign))?, sign });
        Ok(())
    }

    fn add_all_different(&mut self, expressions: &[Expression]) -> Result<(), ModelError> {
        let mut members = Vec::new();
        for expression in expressions {
            let sum = self.sum_of(expression)?;
            members.push(self.offset_variable(sum)?);
        }
        let distinct = Distinct::of(&members, &self.network.declared);
        let is_eager = distinct.is_none();
        if let Some(distinct) = distinct {
            self.network.add_constraint(Arc::new(distinct));
        }
        if let Some(counting) = Counting::of(&members, &self.network.declared) {
            self.network.add_constraint(Arc::new(counting));
        }
        self.network.add_group(Group { members, is_eager });
        Ok(())
    }

    /// Makes an expression linear, with a variable for each absolute value in it.
    fn sum_of(&mut self, expression: &Expression) -> Result<Sum, ModelError> {
        let (mut terms, mut constant, mut size) = (Vec::new(), 0_i64, 0_i128);
        for (coefficient, atom) in &expression.terms {
            let variable = match atom {
                Atom::One => None,
                Atom::Variable(variable) => self.check(&[*variable]).map(|()| Some(*variable))?,
                Atom::Abs(inner) => Some(self.absolute(inner)?),
            };
            let declared = &self.network.declared;
            let reach = variable.map_or(1, |it| declared.max(it).max(-declared.min(it)).max(1));
            size = size.saturating_add(coefficient.saturating_abs().saturating_mul(reach.into()));
            match variable {
                Some(variable) => terms.push((*coefficient as i64, variable)),
                None => constant = constant.wrapping_add(*coefficient as i64),
            }
        }
        if size > GREATEST.into() {
            return Err(ModelError::Overflow {
                expression: self.network.show_expression(expression),
            });
        }
        Ok(Sum::new(terms, constant))
    }

    /// A variable that equals `|inner|`.
    fn absolute(&mut self, inner: &Expression) -> Result<Variable, ModelError> {
        let sum = self.sum_of(inner)?;
        let (x, y, offset) = match sum.terms[..] {
            [(1, x), (-1, y)] | [(-1, y), (1, x)] => (x, y, sum.constant),
            _ => {
                let (x, offset) = self.offset_variable(sum.clone())?;
                (x, self.offset_variable(Sum::new(Vec::new(), 0))?.0, offset)
            }
        };
        let sum = Sum::new(vec![(1, x), (-1, y)], offset);
        self.define(Definition { sum, is_absolute: true }, |network, distance| {
            network.add_constraint(Arc::new(Distance { x, y, offset, distance }));
        })
    }

    /// A variable and an offset that add up to the sum.
    fn offset_variable(&mut self, sum: Sum) -> Result<(Variable, i64), ModelError> {
        if let [(1, variable)] = sum.terms[..] {
            return Ok((variable, sum.constant));
        }
        let definition = Definition { sum: Sum { constant: 0, ..sum.clone() }, is_absolute: false };
        let variable = self.define(definition, |network, variable| {
            let terms = sum.terms.iter().copied().chain([(-1, variable)]).collect();
            network.add_constraint(Arc::new(Equal(Sum::new(terms, 0))));
        })?;
        Ok((variable, sum.constant))
    }

    /// The variable with this definition. If it is new, `link` adds the constraint that defines it.
    fn define(
        &mut self,
        definition: Definition,
        link: impl FnOnce(&mut Network, Variable),
    ) -> Result<Variable, ModelError> {
        if let Some(&known) = self.defined.get(&definition) {
            return Ok(known);
        }
        let (name, (least, greatest)) =
            (self.network.show_definition(&definition), definition.bounds(&self.network.declared));
        let values = domain(&name, &mut (least..=greatest))?;
        let variable = self.network.add_variable(name, &values, Some(definition.clone()));
        link(&mut self.network, variable);
        self.defined.insert(definition, variable);
        Ok(variable)
    }
}

/// The values, distinct and ascending. A huge range is refused without being walked.
fn domain(name: &str, values: &mut dyn Iterator<Item = i64>) -> Result<Vec<i64>, ModelError> {
    let (mut kept, mut least, mut greatest) = (Vec::new(), i64::MAX, i64::MIN);
    for value in values {
        (least, greatest) = (least.min(value), greatest.max(value));
        if greatest.abs_diff(least) >= Model::WIDEST_DOMAIN as u64 {
            return Err(ModelError::DomainTooLarge { variable: name.to_owned() });
        }
        kept.push(value);
    }
    if least < -GREATEST || greatest > GREATEST {
        return Err(ModelError::Overflow { expression: name.to_owned() });
    }
    kept.sort_unstable();
    kept.dedup();
    Ok(kept)
}
