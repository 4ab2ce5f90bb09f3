//! Constraints that are known only tuple by tuple: a table, or a test.

use std::sync::Arc;

use super::{Conflict, Constraint, Domains, Variable};

/// A test waits until its variables have no more tuples than this, or only one of them is open.
const MOST_TUPLES_TESTED: usize = 1 << 12;

type Test = dyn Fn(&[i64]) -> bool + Send + Sync;

/// For each variable, which of its values have been seen in an allowed tuple.
struct Supports<'a> {
    variables: &'a [Variable],
    /// What to add to a variable's value for its place in `is_seen`.
    shifts: Vec<i64>,
    is_seen: Vec<bool>,
    has_any: bool,
}

impl<'a> Supports<'a> {
    fn new(variables: &'a [Variable], domains: &Domains) -> Self {
        let (mut shifts, mut places) = (Vec::with_capacity(variables.len()), 0);
        for &variable in variables {
            shifts.push(places - domains.min(variable));
            places += domains.max(variable) - domains.min(variable) + 1;
        }
        Self { variables, shifts, is_seen: vec![false; places as usize], has_any: false }
    }

    fn add(&mut self, tuple: &[i64]) {
        self.has_any = true;
        for (value, shift) in tuple.iter().zip(&self.shifts) {
            self.is_seen[(value + shift) as usize] = true;
        }
    }

    /// Tests every way to complete the tuple.
    fn add_passing(&mut self, test: &Test, tuple: &mut Vec<i64>, domains: &Domains) {
        let Some(&variable) = self.variables.get(tuple.len()) else {
            if test(tuple) {
                self.add(tuple);
            }
            return;
        };
        let earlier = self.variables[..tuple.len()].iter().position(|&other| other == variable);
        for value in domains.values(variable) {
            if earlier.is_none_or(|place| tuple[place] == value) {
                tuple.push(value);
                self.add_passing(test, tuple, domains);
                tuple.pop();
            }
        }
    }

    fn remove_the_rest(&self, domains: &mut Domains) -> Result<(), Conflict> {
        for (&variable, shift) in self.variables.iter().zip(&self.shifts) {
            domains.retain(variable, |value| self.is_seen[(value + shift) as usize])?;
        }
        if self.has_any { Ok(()) } else { Err(Conflict) }
    }
}

/// The variables' values are one of so many tuples, which are end to end in `values`.
pub fn table(variables: Vec<Variable>, tuples: usize, values: Vec<i64>) -> Constraint {
    let (scope, width) = (variables.clone(), variables.len());
    let propagate = move |domains: &mut Domains| {
        let mut supports = Supports::new(&variables, domains);
        for tuple in (0..tuples).map(|row| &values[row * width..][..width]) {
            if variables.iter().zip(tuple).all(|(&it, &value)| domains.contains(it, value)) {
                supports.add(tuple);
            }
        }
        supports.remove_the_rest(domains)
    };
    Constraint::new(scope, Arc::new(propagate))
}

/// The variables' values pass a test.
pub fn predicate(variables: Vec<Variable>, test: Box<Test>) -> Constraint {
    let scope = variables.clone();
    let propagate = move |domains: &mut Domains| {
        let sizes = variables.iter().map(|&variable| domains.size(variable));
        let tuples = sizes.clone().fold(1, usize::saturating_mul);
        if tuples > sizes.fold(MOST_TUPLES_TESTED, usize::max) {
            return Ok(());
        }
        let mut supports = Supports::new(&variables, domains);
        supports.add_passing(&test, &mut Vec::with_capacity(variables.len()), domains);
        supports.remove_the_rest(domains)
    };
    Constraint::new(scope, Arc::new(propagate))
}
