//! How domains, decisions and expressions look.

use std::fmt;

use super::expression::Atom;
use super::network::{Definition, Network};
use super::{Decision, Domains, Expression, Model, Variable};
use crate::{Picture, ShowChoices};

/// Domains are drawn as a grid of values if they span no more than this together.
const WIDEST_GRID: i64 = 32;

impl ShowChoices for Model {
    fn show_state(&self, domains: &Domains, _: &[Decision]) -> String {
        let objective = self.objective.iter().map(|objective| {
            let (low, high) = objective.cost.bounds(domains);
            let (least, greatest) = if objective.sign > 0 { (low, high) } else { (-high, -low) };
            format!("(objective {})", run(least, greatest))
        });
        self.show_variables(domains).chain(objective).collect::<Vec<_>>().join(" ")
    }

    fn show_choice(&self, &Decision { variable, least, greatest }: &Decision) -> String {
        format!("{}={}", self.network.node(variable).name, run(least, greatest))
    }

    /// A line for each variable. Each value keeps its column, so domains are seen to shrink.
    fn picture(&self, domains: &Domains, _: &[Decision]) -> Picture {
        let (declared, variables) = (&self.network.declared, &self.network.decided);
        let name = |variable: Variable| &self.network.node(variable).name;
        let least = variables.iter().map(|&it| declared.min(it)).min().unwrap_or(0);
        let greatest = variables.iter().map(|&it| declared.max(it)).max().unwrap_or(0);
        let name_width = variables.iter().map(|&it| name(it).chars().count()).max().unwrap_or(0);
        let width = least.to_string().len().max(greatest.to_string().len());
        let line = |&variable: &Variable| {
            let is_declared_empty = self.network.empty == Some(variable);
            let cell = |value: i64| match !is_declared_empty && domains.contains(variable, value) {
                true => format!("{value:>width$}"),
                false => format!("{:>width$}", "."),
            };
            let values = match greatest - least < WIDEST_GRID {
                true => (least..=greatest).map(cell).collect::<Vec<_>>().join(" "),
                false => self.show_domain(variable, domains),
            };
            format!("{:name_width$} {values}", name(variable))
        };
        Picture::Text(variables.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}

impl Model {
    /// Such as `x=3` and `y={1,4..9}`.
    pub(crate) fn show_variables(&self, domains: &Domains) -> impl Iterator<Item = String> {
        self.network.decided.iter().map(|&variable| {
            format!("{}={}", self.network.node(variable).name, self.show_domain(variable, domains))
        })
    }

    fn show_domain(&self, variable: Variable, domains: &Domains) -> String {
        let values: Vec<i64> = domains.values(variable).collect();
        let runs = values.chunk_by(|value, next| value + 1 == *next);
        let runs = runs.map(|values| run(values[0], values[values.len() - 1]));
        match values[..] {
            _ if self.network.empty == Some(variable) => "{}".to_owned(),
            [only] => only.to_string(),
            _ => format!("{{{}}}", runs.collect::<Vec<_>>().join(",")),
        }
    }
}

fn run(least: i64, greatest: i64) -> String {
    if least == greatest { least.to_string() } else { format!("{least}..{greatest}") }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Model")
            .field("variables", &self.show_state(&self.network.declared, &[]))
            .field("propagation", &self.propagation)
            .field("order", &self.order)
            .finish_non_exhaustive()
    }
}

/// Expressions as error messages quote them.
impl Network {
    pub fn show_definition(&self, Definition { sum, is_absolute }: &Definition) -> String {
        let terms = sum.terms.iter().map(|&(factor, variable)| factor * variable);
        let constant = Some(sum.constant.into()).filter(|_| sum.constant != 0);
        let expression: Expression = terms.chain(constant).sum();
        self.show_expression(&if *is_absolute { expression.abs() } else { expression })
    }

    pub fn show_expression(&self, expression: &Expression) -> String {
        let mut text = String::new();
        for (coefficient, atom) in &expression.terms {
            text += match (*coefficient < 0, text.is_empty()) {
                (true, true) => "-",
                (true, false) => " - ",
                (false, true) => "",
                (false, false) => " + ",
            };
            let size = coefficient.unsigned_abs();
            let factor = if size == 1 { String::new() } else { format!("{size}*") };
            text += &match atom {
                Atom::One => size.to_string(),
                Atom::Variable(variable) => factor + &self.node(*variable).name,
                Atom::Abs(inner) => format!("{factor}|{}|", self.show_expression(inner)),
            };
        }
        text
    }
}
