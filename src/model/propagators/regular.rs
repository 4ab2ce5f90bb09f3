//! Regular: an automaton accepts the variables' values, in order (Pesant 2004).
//!
//! A value is kept if it labels a transition on some path from the start to an accepting state.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Conflict, Constraint, Domains, Variable};

/// The automaton begins in state 0. Each transition is a state, a value and the next state.
pub fn regular(
    variables: Vec<Variable>,
    transitions: &[(usize, i64, usize)],
    accepting: &[usize],
) -> Constraint {
    // The user's states may be any numbers, so they are numbered again.
    let mut numbers = HashMap::<usize, usize>::from([(0, 0)]);
    let mut number = |state: usize| {
        let next = numbers.len();
        *numbers.entry(state).or_insert(next)
    };
    let transitions = Vec::from_iter(
        transitions.iter().map(|&(from, value, to)| (number(from), value, number(to))),
    );
    let accepting = Vec::from_iter(accepting.iter().map(|&state| number(state)));
    let mut leaving = vec![Vec::new(); numbers.len()];
    transitions.into_iter().for_each(|(from, value, to)| leaving[from].push((value, to)));
    let (scope, count) = (variables.clone(), variables.len());
    let constraint =
        Constraint::new(scope, Arc::new(move |it| propagate(&variables, &leaving, &accepting, it)));
    Constraint { is_idempotent: constraint.scope.len() == count, ..constraint }
}

fn propagate(
    variables: &[Variable],
    leaving: &[Vec<(i64, usize)>],
    accepting: &[usize],
    domains: &mut Domains,
) -> Result<(), Conflict> {
    // Forwards: the states that can be reached before each variable, and where each such list begins.
    let (mut reached, mut firsts) = (Vec::with_capacity(8 * variables.len()), vec![0, 1]);
    let mut last_seen = vec![usize::MAX; leaving.len()];
    reached.push(0);
    for (place, &variable) in variables.iter().enumerate() {
        for index in firsts[place]..firsts[place + 1] {
            for &(value, to) in &leaving[reached[index]] {
                if last_seen[to] != place && domains.contains(variable, value) {
                    last_seen[to] = place;
                    reached.push(to);
                }
            }
        }
        firsts.push(reached.len());
    }
    // Backwards: those that lead on to an accepting state are marked with their place.
    let (mut later, mut here) = (vec![usize::MAX; leaving.len()], last_seen);
    here.fill(usize::MAX);
    accepting.iter().for_each(|&state| later[state] = variables.len());
    let mut supported = Vec::new();
    for (place, &variable) in variables.iter().enumerate().rev() {
        supported.clear();
        for &from in &reached[firsts[place]..firsts[place + 1]] {
            for &(value, to) in &leaving[from] {
                if later[to] == place + 1 && domains.contains(variable, value) {
                    here[from] = place;
                    supported.extend((!supported.contains(&value)).then_some(value));
                }
            }
        }
        if supported.len() != domains.size(variable) {
            domains.retain(variable, |value| supported.contains(&value))?;
        }
        std::mem::swap(&mut later, &mut here);
    }
    if later[0] == 0 { Ok(()) } else { Err(Conflict) }
}
