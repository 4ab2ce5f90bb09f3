//! What each operator does to each variable alone, and which variables depend on which.

use hashbrown::HashMap;
use statewalk::StopReason;

use super::super::super::ground::{Fact, Facts, Limits, Operator, sorted_set};
use super::super::super::layout::Layout;
use super::super::super::lists::Lists;
use super::super::super::tables::Tables;

/// A value before, and a value after.
pub type Arc = (u32, u32);

pub struct Graphs<'a> {
    pub tables: &'a Tables,
    /// For each variable, the kinds of things that operators do to it. The first kind ignores it.
    pub kinds: Vec<Lists<Arc>>,
    /// For each operator, the variables that it does not ignore, each with its kind.
    pub uses: Lists<(u32, u32)>,
    /// For each variable, the operators that can change it.
    pub changers: Lists<u32>,
    /// For each variable, those that its changers read.
    pub causes: Lists<u32>,
    /// For each variable, the variables of the goal whose changers use it.
    pub goals_affected: Lists<u32>,
    /// Each variable's value in the goal.
    pub goal: Vec<Option<u32>>,
}

impl<'a> Graphs<'a> {
    pub fn new(tables: &'a Tables, limits: &mut Limits<'_>) -> Result<Self, StopReason> {
        let (layout, operators) = (&tables.layout, &tables.task.operators);
        let variables = &layout.variables[..layout.stored_variables];
        let ignoring =
            |values: usize| Lists::from_iter([(0..values as u32).map(|value| (value, value))]);
        let mut kinds =
            Vec::from_iter(variables.iter().map(|variable| ignoring(variable.values())));
        let (mut numbers, mut uses, mut changed) =
            (HashMap::new(), Lists::default(), Lists::default());
        for operator in operators {
            limits.tick()?;
            let conditional =
                operator.effects.iter().flat_map(|it| it.adds.iter().chain(&it.deletes));
            let facts = operator
                .precondition
                .iter()
                .chain(&operator.adds)
                .chain(&operator.deletes)
                .chain(conditional);
            let used = stored_variables(layout, facts);
            let kind = |&variable: &u32| {
                let key = (variable, arcs(tables, operator, variable as usize));
                let new = |(_, arcs): &(u32, Vec<Arc>)| {
                    kinds[variable as usize].push(arcs.iter().copied())
                };
                (variable, *numbers.entry(key).or_insert_with_key(new))
            };
            let number = uses.push(used.iter().map(kind));
            let changes = |&&(variable, kind): &&(u32, u32)| {
                kinds[variable as usize][kind].iter().any(|it| it.0 != it.1)
            };
            changed.push(uses[number].iter().filter(changes).map(|it| it.0));
        }
        let mut goal = vec![None; layout.variables.len()];
        for (variable, value) in tables.task.goal.iter().map(|&fact| layout.places[fact as usize]) {
            goal[variable] = Some(value as u32);
        }
        goal.truncate(variables.len());
        let changers = changed.inverted(variables.len());
        let used_by = |operators: &[u32]| {
            sorted_set(operators.iter().flat_map(|&it| &uses[it]).map(|it| it.0))
        };
        let read_by = |changers: &[u32]| {
            let facts = changers.iter().flat_map(|&it| &operators[it as usize].precondition);
            stored_variables(layout, facts)
        };
        let of_goals =
            changers.iter().zip(&goal).map(|(them, goal)| used_by(goal.map_or(&[], |_| them)));
        let goals_affected = of_goals.collect::<Lists<u32>>().inverted(variables.len());
        let causes = changers.iter().map(read_by).collect();
        Ok(Self { tables, kinds, uses, changers, causes, goals_affected, goal })
    }
}

/// The variables of those facts that are not derived, in ascending order.
fn stored_variables<'a>(layout: &Layout, facts: impl Iterator<Item = &'a Fact>) -> Facts {
    let variables = facts.map(|&fact| layout.variable(fact));
    sorted_set(variables.filter(|&it| it < layout.stored_variables).map(|it| it as u32))
}

/// A conditional effect may happen or not.
fn arcs(Tables { layout, mutexes, .. }: &Tables, operator: &Operator, number: usize) -> Vec<Arc> {
    let variable = &layout.variables[number];
    let own = |&&fact: &&Fact| layout.variable(fact) == number;
    let (value, empty) =
        (|&fact: &Fact| layout.places[fact as usize].1 as u32, variable.facts.len() as u32);
    let is_possible =
        |&before: &u32| match variable.facts.get(before as usize).zip(mutexes.as_ref()) {
            Some((&fact, mutexes)) => {
                operator.precondition.iter().all(|&it| mutexes.allow(it, fact))
            }
            None => true,
        };
    let required = operator.precondition.iter().find(own).map(value);
    let mut arcs = Vec::new();
    for before in required.map_or(0..variable.values() as u32, |it| it..it + 1).filter(is_possible)
    {
        let is_deleted =
            |deletes: &[Fact], held| deletes.iter().filter(own).any(|it| value(it) == held);
        let left = if is_deleted(&operator.deletes, before) { empty } else { before };
        let after = operator.adds.iter().find(own).map_or(left, value);
        arcs.push((before, after));
        for effect in &operator.effects {
            let emptied = is_deleted(&effect.deletes, after).then_some(empty);
            arcs.extend(
                effect
                    .adds
                    .iter()
                    .filter(own)
                    .map(value)
                    .chain(emptied)
                    .map(|after| (before, after)),
            );
        }
    }
    arcs.sort_unstable();
    arcs.dedup();
    arcs
}
