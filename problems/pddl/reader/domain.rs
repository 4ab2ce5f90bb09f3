//! A domain's declarations and actions.

use hashbrown::HashSet;
use statewalk::InputError;

use super::super::task::{Role, Schema, Task};
use super::declarations::{Declarations, name};
use super::definition::Definition;
use super::effects::add_action;
use super::formulas::Scope;
use super::syntax::{ACTION_PARTS, Expression};

/// `:requirements` is not read: real files declare too much or too little.
pub fn declarations(domain: &Definition) -> Result<Declarations, InputError> {
    domain.check_sections()?;
    let mut declared = Declarations::new(domain.items(":types"))?;
    declared.add_objects(domain.items(":constants"))?;
    declared.add_predicates(domain.items(":predicates"))?;
    declared.add_functions(domain.items(":functions"))?;
    Ok(declared)
}

pub fn add_actions(
    domain: &Definition,
    declared: &Declarations,
    task: &mut Task,
) -> Result<(), InputError> {
    for (section, items) in domain.all(":action") {
        let (first, parts) =
            items.split_first().ok_or_else(|| section.fault("an action needs a name"))?;
        let mut action = Schema {
            name: name(first, "the name of the action")?.0.to_owned(),
            ..Schema::default()
        };
        let [parameters, precondition, effect] = action_parts(parts)?;
        let mut scope = Scope::without_parameters(declared);
        if let Some(list) = parameters {
            scope = scope.with(list, &action.name)?;
        }
        action.parameters.clone_from(&scope.parameters.types);
        if let Some(formula) = precondition {
            action.precondition = scope.condition(formula)?;
        }
        add_action(action, effect, &scope, task)?;
    }
    Ok(())
}

/// Competition domains repeat names on purpose, but a copied action may have kept its own by a slip.
pub fn note_of_repeated_name(schemas: &[Schema]) -> Option<String> {
    let mut names = HashSet::new();
    let repeated = schemas.iter().find(|it| it.role == Role::Action && !names.insert(&it.name))?;
    Some(format!("several actions are named `{}`; a plan may use any of them", repeated.name))
}

/// What follows each of [`ACTION_PARTS`].
fn action_parts(items: &[Expression]) -> Result<[Option<&Expression>; 3], InputError> {
    let mut parts = [None; 3];
    for pair in items.chunks(2) {
        let keyword = &pair[0];
        let Some(key) = keyword.word() else {
            let remedy = "several facts are joined by `(and …)`";
            return Err(keyword.fault(format!("`{keyword}` follows no keyword; {remedy}")));
        };
        let place = ACTION_PARTS.iter().position(|part| *part == key);
        let unknown = || InputError::unknown("keyword", key, ACTION_PARTS).at(keyword.line);
        let part = &mut parts[place.ok_or_else(unknown)?];
        let value = pair.get(1).filter(|it| it.word().is_none_or(|word| !word.starts_with(':')));
        let value = value.ok_or_else(|| keyword.fault(format!("nothing follows `{key}`")))?;
        if part.replace(value).is_some() {
            return Err(keyword.fault(format!("the action has a second `{key}`")));
        }
    }
    Ok(parts)
}
