//! A domain's declarations and actions.

use hashbrown::HashSet;
use statewalk::InputError;

use super::super::task::Schema;
use super::declarations::{Declarations, name};
use super::definition::Definition;
use super::formulas::Scope;
use super::syntax::{ACTION_PARTS, Expression};

/// Grounding keeps a set of parameters in one word.
const MOST_PARAMETERS: usize = 64;

/// `:requirements` is not read: real files declare too much or too little.
pub fn declarations(domain: &Definition) -> Result<Declarations, InputError> {
    domain.check_sections()?;
    let mut declared = Declarations::new(domain.items(":types"))?;
    declared.add_objects(domain.items(":constants"))?;
    declared.add_predicates(domain.items(":predicates"))?;
    declared.add_functions(domain.items(":functions"))?;
    Ok(declared)
}

pub fn schemas(domain: &Definition, declared: &Declarations) -> Result<Vec<Schema>, InputError> {
    let read = |(section, items): (&Expression, &[Expression])| {
        let (first, parts) =
            items.split_first().ok_or_else(|| section.fault("an action needs a name"))?;
        schema(name(first, "the name of the action")?.0, parts, declared)
    };
    domain.all(":action").map(read).collect()
}

/// Competition domains repeat names on purpose, but a copied action may have kept its own by a slip.
pub fn note_of_repeated_name(schemas: &[Schema]) -> Option<String> {
    let mut names = HashSet::new();
    let repeated = schemas.iter().find(|schema| !names.insert(&schema.name))?;
    Some(format!("several actions are named `{}`; a plan may use any of them", repeated.name))
}

fn schema(name: &str, parts: &[Expression], declared: &Declarations) -> Result<Schema, InputError> {
    let [parameters, precondition, effect] = action_parts(parts)?;
    let mut scope = Scope::without_parameters(declared);
    if let Some(list) = parameters {
        let items = list.list().ok_or_else(|| list.expected("parameters in brackets"))?;
        for (parameter, types) in declared.parameters(items)? {
            scope.parameters.declare(parameter, types)?;
        }
        if scope.parameters.types.len() > MOST_PARAMETERS {
            return Err(list.fault(format!("`{name}` has more than {MOST_PARAMETERS} parameters")));
        }
    }
    let mut schema = Schema { name: name.to_owned(), ..Schema::default() };
    if let Some(formula) = precondition {
        schema.precondition = scope.condition(formula)?;
    }
    if let Some(formula) = effect {
        scope.add_effect(formula, &mut schema)?;
    }
    Ok(Schema { parameters: scope.parameters.types, ..schema })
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
