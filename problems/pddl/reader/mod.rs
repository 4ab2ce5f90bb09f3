//! Reads a domain and a problem into a [`Task`].

mod declarations;
mod definition;
mod derived;
mod domain;
mod effects;
mod formulas;
mod problem;
mod syntax;

use statewalk::InputError;

use super::task::{Condition, Kind, Task};
pub(super) use definition::Definition;
use formulas::Scope;
use syntax::Expression;
pub(super) use syntax::numbered_tokens;

fn unsupported(formula: &Expression, feature: &str) -> InputError {
    let keyword = formula.head().unwrap_or_default();
    formula.fault(format!(
        "`{keyword}` is not supported ({feature}); this planner reads classical PDDL with action costs"
    ))
}

impl Task {
    /// Reads the texts of a domain and a problem. An error's `file` is `domain` or `problem`.
    pub fn new(domain: &str, problem: &str) -> Result<Self, InputError> {
        let domain = Definition::only(domain, Some("domain"))?;
        Self::from_definitions(&domain, &Definition::only(problem, Some("problem"))?)
    }

    pub(super) fn from_definitions(
        domain: &Definition,
        problem: &Definition,
    ) -> Result<Self, InputError> {
        check_roles(domain, problem)?;
        let name = problem.items(":domain").first().map(Expression::to_string);
        let Some(name) = name.filter(|name| *name != domain.name) else {
            return read(domain, problem);
        };
        // Names often differ harmlessly, but after an error the wrong file is the likely cause.
        let mismatch = format!("the problem is for the domain `{name}`, not `{}`", domain.name);
        let mut task = read(domain, problem).map_err(|mut error| {
            error.message += &format!(" ({mismatch})");
            error
        })?;
        task.notes.push(mismatch);
        Ok(task)
    }
}

fn check_roles(domain: &Definition, problem: &Definition) -> Result<(), InputError> {
    let (culprit, message) = match (domain.is_domain, problem.is_domain) {
        (true, false) => return Ok(()),
        (false, true) => (problem, "the domain and the problem are swapped: this is the domain"),
        (true, true) => (problem, "this is a domain, where a problem is wanted"),
        (false, false) => (domain, "this is a problem, where a domain is wanted"),
    };
    culprit.locate(Err(culprit.whole.fault(message)))
}

fn read(domain: &Definition, problem: &Definition) -> Result<Task, InputError> {
    let mut declared = domain.locate(domain::declarations(domain))?;
    problem.locate(problem.check_sections())?;
    // Before the actions, since some domains name objects that only their problems declare.
    problem.locate(declared.add_objects(problem.items(":objects")))?;
    let mut task = Task {
        predicates: declared.predicates.list.clone(),
        kinds: vec![Kind::Static; declared.predicates.list.len()],
        functions: declared.functions.list.clone(),
        objects: declared.objects.list.clone(),
        object_types: declared.all_object_types(),
        schemas: Vec::new(),
        init: Vec::new(),
        values: hashbrown::HashMap::new(),
        goal: Condition::default(),
        cost_unit: None,
        notes: Vec::new(),
    };
    domain.locate(derived::add_rules(domain, &declared, &mut task))?;
    domain.locate(domain::add_actions(domain, &declared, &mut task))?;
    task.notes.extend(domain::note_of_repeated_name(&task.schemas));
    problem.locate(problem::read(problem, &Scope::without_parameters(&declared), &mut task))?;
    Ok(task)
}
