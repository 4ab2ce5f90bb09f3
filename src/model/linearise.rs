//! Turning expressions into sums, with a variable defined for each part that is not linear.

use super::error::{GREATEST, domain};
use super::expression::{Atom, Comparison};
use super::network::Definition;
use super::propagators::{Constraint, Distance, compare_with_zero};
use super::sum::Sum;
use super::{Expression, Model, ModelError, Variable};

impl Model {
    /// Makes an expression linear, with a variable for each absolute value in it.
    pub(super) fn sum_of(&mut self, expression: &Expression) -> Result<Sum, ModelError> {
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
            let expression = self.network.show_expression(expression);
            return Err(ModelError::Overflow { expression });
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
                (x, self.offset_variable(Sum::default())?.0, offset)
            }
        };
        let sum = Sum::new(vec![(1, x), (-1, y)], offset);
        self.define(Definition { sum, is_absolute: true }, |distance| {
            Distance { x, y, offset, distance }.constraint()
        })
    }

    /// For each expression, a variable and an offset that add up to it.
    pub(super) fn offset_variables(
        &mut self,
        expressions: &[Expression],
    ) -> Result<Vec<(Variable, i64)>, ModelError> {
        expressions
            .iter()
            .map(|it| self.sum_of(it).and_then(|sum| self.offset_variable(sum)))
            .collect()
    }

    /// A variable and an offset that add up to the sum.
    pub(super) fn offset_variable(&mut self, sum: Sum) -> Result<(Variable, i64), ModelError> {
        if let [(1, variable)] = sum.terms[..] {
            return Ok((variable, sum.constant));
        }
        let definition = Definition { sum: Sum { constant: 0, ..sum.clone() }, is_absolute: false };
        let variable = self.define(definition, |variable| {
            let terms = sum.terms.iter().copied().chain([(-1, variable)]).collect();
            compare_with_zero(Sum::new(terms, 0), Comparison::Equal)
        })?;
        Ok((variable, sum.constant))
    }

    /// The variable with this definition. If it is new, `link` gives the constraint that defines it.
    fn define(
        &mut self,
        definition: Definition,
        link: impl FnOnce(Variable) -> Constraint,
    ) -> Result<Variable, ModelError> {
        if let Some(&known) = self.defined.get(&definition) {
            return Ok(known);
        }
        let name = self.network.show_definition(&definition);
        let (least, greatest) = definition.bounds(&self.network.declared);
        let values = domain(&name, &mut (least..=greatest))?;
        let variable = self.network.add_variable(name, &values, Some(definition.clone()));
        self.network.add_constraint(link(variable));
        self.defined.insert(definition, variable);
        Ok(variable)
    }
}
