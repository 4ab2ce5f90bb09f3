//! Derived predicates (Thiébaux, Hoffmann and Nebel 2005), and the strata in which they are worked out.

use statewalk::InputError;

use super::super::task::{EQUALITY, Kind, Literal, Role, Schema, Task};
use super::declarations::Declarations;
use super::definition::Definition;
use super::formulas::Scope;
use super::syntax::Expression;

/// The task must have no schemas yet.
pub fn add_rules(
    domain: &Definition,
    declared: &Declarations,
    task: &mut Task,
) -> Result<(), InputError> {
    let mut sections = Vec::new();
    for (section, items) in domain.all(":derived") {
        let rule = rule(section, items, declared)?;
        task.kinds[rule.effect[0].atom.symbol as usize] = Kind::Derived { stratum: 0 };
        task.schemas.push(rule);
        sections.push(section);
    }
    stratify(task).map_err(|cycle| {
        let names =
            cycle.iter().chain(&cycle[..1]).map(|&rule| format!("`{}`", task.schemas[rule].name));
        sections[cycle[0]].fault(format!(
            "a derived predicate cannot depend on its own negation, as in the cycle {}",
            Vec::from_iter(names).join(" → ")
        ))
    })
}

fn rule(
    section: &Expression,
    items: &[Expression],
    declared: &Declarations,
) -> Result<Schema, InputError> {
    let usage = || section.fault("write `(:derived (NAME ?x - TYPE …) CONDITION)`");
    let [head, body] = items else { return Err(usage()) };
    let (name, parameters) = head.split().ok_or_else(usage)?;
    let scope = Scope::without_parameters(declared).with_items(parameters, head, name)?;
    let variables =
        parameters.iter().filter(|it| it.word().is_some_and(|word| word.starts_with('?')));
    let atom = scope.applied(head, &Vec::from_iter(variables.cloned()), &declared.predicates)?;
    if atom.symbol == EQUALITY {
        return Err(head.fault("`=` cannot be derived"));
    }
    Ok(Schema {
        name: name.to_owned(),
        role: Role::Rule,
        precondition: scope.condition(body)?,
        parameters: scope.parameters.types,
        effect: vec![Literal { atom, is_positive: true }],
        costs: Vec::new(),
    })
}

/// Raises each predicate to the stratum of those that it needs, and above those that it negates. Strata
/// rise for ever only round a cycle through negation, whose rules are the error.
fn stratify(Task { schemas, kinds, .. }: &mut Task) -> Result<(), Vec<usize>> {
    // For each predicate, the rule and the other predicate that last raised it.
    let (mut causes, mut has_risen) = (vec![(0, 0); kinds.len()], true);
    while std::mem::take(&mut has_risen) {
        for (number, rule) in schemas.iter().enumerate() {
            let head = rule.effect[0].atom.symbol as usize;
            for Literal { atom, is_positive } in rule.precondition.all_literals() {
                if let [Kind::Derived { stratum: own }, Kind::Derived { stratum: other }] =
                    [kinds[head], kinds[atom.symbol as usize]]
                    && let stratum = other + u32::from(!is_positive)
                    && stratum > own
                {
                    (kinds[head], has_risen) = (Kind::Derived { stratum }, true);
                    causes[head] = (number, atom.symbol as usize);
                    if stratum as usize > schemas.len() {
                        return Err(cycle_behind(head, &causes));
                    }
                }
            }
        }
    }
    Ok(())
}

fn cycle_behind(predicate: usize, causes: &[(usize, usize)]) -> Vec<usize> {
    let first = causes.iter().fold(predicate, |predicate, _| causes[predicate].1);
    let next = |&predicate: &usize| Some(causes[predicate].1).filter(|&next| next != first);
    let mut rules = Vec::from_iter(std::iter::successors(Some(first), next).map(|it| causes[it].0));
    let earliest = (0..rules.len()).min_by_key(|&place| rules[place]);
    rules.rotate_left(earliest.unwrap_or(0));
    rules
}
