//! An action's effects. Each part under `when` or `forall` becomes a schema of its own.

use statewalk::InputError;

use super::super::task::{Amount, Atom, EQUALITY, Kind, Literal, Role, Schema, Task, Term};
use super::formulas::{Scope, conjuncts, is_total_cost, number};
use super::syntax::Expression;
use super::unsupported;

pub fn add_action(
    mut action: Schema,
    effect: Option<&Expression>,
    scope: &Scope<'_>,
    task: &mut Task,
) -> Result<(), InputError> {
    let terms = (0..action.parameters.len()).map(Term::Parameter).collect();
    let marker =
        Literal { atom: Atom { symbol: task.kinds.len() as u32, terms }, is_positive: true };
    let (mut outline, before) =
        (Schema { role: Role::Effect, ..Schema::default() }, task.schemas.len());
    outline.precondition.literals.push(marker.clone());
    if let Some(effect) = effect {
        read(effect, scope, &outline, &mut action, task)?;
    }
    if task.schemas.len() > before {
        task.predicates.push(action.name.clone());
        task.kinds.push(Kind::Marker);
        action.effect.push(marker);
    }
    task.schemas.push(action);
    Ok(())
}

/// Gives `schema` the plain parts of an effect. `outline` has the conditions that lie around it.
fn read(
    effect: &Expression,
    scope: &Scope<'_>,
    outline: &Schema,
    schema: &mut Schema,
    task: &mut Task,
) -> Result<(), InputError> {
    for part in conjuncts(effect) {
        match scope.connective(part) {
            Some(("increase", [what, amount])) if is_total_cost(what) => {
                if schema.role != Role::Action {
                    return Err(unsupported(part, "a cost under `when` or `forall`"));
                }
                schema.costs.push(match scope.is_function(amount) {
                    true => Amount::Function(scope.function(amount)?),
                    false => Amount::Number(number(amount)?),
                });
            }
            Some(("when", [condition, inner])) => {
                let mut outline = outline.clone();
                outline.precondition.add(scope.formula(condition, true)?);
                add_conditional(inner, scope, &outline, task)?;
            }
            Some(("forall", [variables, inner])) => {
                add_conditional(inner, &scope.with(variables, "forall")?, outline, task)?;
            }
            _ => schema.effect.push(change(part, scope, task)?),
        }
    }
    Ok(())
}

fn add_conditional(
    effect: &Expression,
    scope: &Scope<'_>,
    outline: &Schema,
    task: &mut Task,
) -> Result<(), InputError> {
    let mut schema = Schema { parameters: scope.parameters.types.clone(), ..outline.clone() };
    read(effect, scope, outline, &mut schema, task)?;
    task.schemas.extend((!schema.effect.is_empty()).then_some(schema));
    Ok(())
}

fn change(part: &Expression, scope: &Scope<'_>, task: &mut Task) -> Result<Literal, InputError> {
    let literal = scope.literal(part, "an effect")?;
    let symbol = literal.atom.symbol;
    if symbol == EQUALITY {
        return Err(part.fault("an effect cannot change `=`"));
    } else if let Kind::Derived { .. } = task.kind(&literal) {
        let name = &task.predicates[symbol as usize];
        return Err(part.fault(format!("an effect cannot change `{name}`, which is derived")));
    }
    task.kinds[symbol as usize] = Kind::Fluent;
    Ok(literal)
}
