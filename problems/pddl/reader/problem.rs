//! A problem's initial state, goal and metric.

use hashbrown::HashSet;
use statewalk::InputError;

use super::super::task::{Amount, Condition, Decimal, EQUALITY, Kind, Literal, Task};
use super::definition::Definition;
use super::formulas::{Scope, conjuncts, is_total_cost, number};
use super::syntax::Expression;
use super::unsupported;

/// Adds the problem to a task that has its domain's actions.
pub fn read(problem: &Definition, scope: &Scope<'_>, task: &mut Task) -> Result<(), InputError> {
    read_init(problem.items(":init"), scope, task)?;
    task.goal = goal(problem, scope)?;
    let has_costs = task.schemas.iter().any(|schema| !schema.costs.is_empty());
    let note = match problem.all(":metric").next() {
        Some((metric, [way, what])) if way.word() == Some("minimize") && is_total_cost(what) => {
            task.cost_unit = Some(cost_unit(task).map_err(|error| error.at(metric.line))?);
            (!has_costs).then_some("no action increases `(total-cost)`, so each is free")
        }
        Some((metric, _)) => {
            return Err(unsupported(metric, "a metric other than `minimize (total-cost)`"));
        }
        None => has_costs.then_some(
            "the problem has no `(:metric minimize (total-cost))`, so each action costs 1",
        ),
    };
    task.notes.extend(note.map(str::to_owned));
    Ok(())
}

fn read_init(items: &[Expression], scope: &Scope<'_>, task: &mut Task) -> Result<(), InputError> {
    let mut denied = Vec::new();
    for item in items.iter().flat_map(conjuncts) {
        match item.split() {
            Some(("=", [function, value])) if is_total_cost(function) => {
                if number(value)?.millionths != 0 {
                    task.notes.push(format!(
                        "`(total-cost)` begins at {value}, which a plan's cost leaves out"
                    ));
                }
            }
            Some(("=", [function, value])) if scope.is_function(function) => {
                let (atom, value) = (scope.function(function)?.ground(&[]), number(value)?);
                if task.values.insert(atom.to_vec(), value).is_some_and(|old| old != value) {
                    return Err(item.fault(format!("`{function}` is given two values")));
                }
            }
            Some(("at", [_, fact])) if fact.list().is_some() => {
                return Err(unsupported(item, "a fact that comes true at a time"));
            }
            _ => match scope.literal(item, "`:init`")? {
                Literal { atom, .. } if atom.symbol == EQUALITY => {
                    return Err(item.fault(
                        "`=` in `:init` gives a function its value, as in `(= (length a b) 3)`",
                    ));
                }
                literal if matches!(task.kind(&literal), Kind::Derived { .. }) => {
                    return Err(
                        item.fault(format!("`:init` cannot state `{item}`, which is derived"))
                    );
                }
                Literal { atom, is_positive: true } => task.init.push(atom.ground(&[]).to_vec()),
                Literal { atom, .. } => denied.push((item, atom.ground(&[]).to_vec())),
            },
        }
    }
    // What is not listed is false, so `not` adds nothing unless it contradicts.
    let stated: HashSet<_> = task.init.iter().collect();
    match denied.iter().find(|(_, atom)| stated.contains(atom)) {
        Some((item, _)) => Err(item.fault("`:init` says that this fact is both true and false")),
        None => Ok(()),
    }
}

fn goal(problem: &Definition, scope: &Scope<'_>) -> Result<Condition, InputError> {
    match problem.all(":goal").next() {
        Some((_, [formula])) => scope.condition(formula),
        Some((section, _)) => {
            Err(section.fault("`:goal` takes one fact, or several joined by `(and …)`"))
        }
        None => Err(problem.whole.fault("the problem has no `(:goal …)`")),
    }
}

/// The power of ten that makes every cost whole. Refuses costs that may then not fit 32 bits.
fn cost_unit(task: &Task) -> Result<u32, InputError> {
    // Each function's greatest value, and the unit that makes all its values whole.
    let mut bounds = vec![(Decimal { millionths: 0 }, 1); task.functions.len()];
    for (atom, &value) in &task.values {
        let (greatest, unit) = &mut bounds[atom[0] as usize];
        (*greatest, *unit) = (value.max(*greatest), value.unit().max(*unit));
    }
    let greatest_and_unit = |amount: &Amount| match amount {
        Amount::Number(number) => (*number, number.unit()),
        Amount::Function(atom) => bounds[atom.symbol as usize],
    };
    let amounts = task.schemas.iter().flat_map(|schema| &schema.costs);
    let unit = amounts.map(|amount| greatest_and_unit(amount).1).max().unwrap_or(1);
    for schema in &task.schemas {
        let costs = schema.costs.iter().map(|amount| greatest_and_unit(amount).0.times(unit));
        if costs.fold(0, u64::saturating_add) > u64::from(u32::MAX) {
            let most = f64::from(u32::MAX) / f64::from(unit);
            return Err(InputError::new(format!("`{}` can cost more than {most}", schema.name)));
        }
    }
    Ok(unit)
}
