//! The atoms and actions that can be reached if nothing is ever deleted (Helmert 2009, "Concise
//! finite-domain representations for PDDL planning tasks").
//!
//! Each atom is taken once, in the order reached, and joined with those before it.

use hashbrown::HashMap;
use statewalk::StopReason;

use super::super::lists::Lists;
use super::super::task::{Amount, EQUALITY, Object, Schema, Task};
use super::Limits;
use super::atoms::Atoms;
use super::index::Index;
use super::join::{Join, Query};

#[derive(Debug, Default)]
pub struct Reachable {
    pub atoms: Atoms,
    /// The atoms below this number hold at the start.
    pub initial_atoms: u32,
    /// Each action's schema, then its arguments. Conditional effects and rules are among them.
    pub actions: Lists<u32>,
    pub costs: Vec<u32>,
    /// The first action that was left out because its cost has no value.
    pub note: Option<String>,
}

impl Reachable {
    pub fn new(task: &Task, limits: &mut Limits<'_>) -> Result<(Self, Index), StopReason> {
        let queries: Vec<_> = task.schemas.iter().map(|schema| Query::new(task, schema)).collect();
        let (mut reached, mut index) = (Self::default(), Index::default());
        for object in 0..task.objects.len() as Object {
            reached.atoms.add(&[EQUALITY, object, object]);
        }
        for atom in &task.init {
            reached.atoms.add(atom);
        }
        reached.initial_atoms = reached.atoms.list.len();
        (0..).zip(reached.atoms.list.iter()).for_each(|(number, atom)| index.add(number, atom));

        let triggers = Triggers::new(&queries);
        let mut joins: Vec<_> = (0..queries.len()).map(|schema| (schema, None)).collect();
        for next in reached.initial_atoms.. {
            let mut found = Lists::default();
            for (schema, trigger) in joins {
                let found = &mut |arguments: &[Object]| {
                    found.push([schema as u32].iter().chain(arguments).copied());
                };
                let (atoms, query) = (&reached.atoms, &queries[schema]);
                Join { task, atoms, index: &index, query, trigger, limits, found }.run()?;
            }
            for action in found.iter() {
                limits.tick()?;
                reached.add_action(task, action, limits)?;
            }
            if next == reached.atoms.list.len() {
                break;
            }
            let atom = &reached.atoms.list[next];
            index.add(next, atom);
            joins =
                triggers.of(atom).map(|(schema, place)| (schema, Some((place, next)))).collect();
        }
        Ok((reached, index))
    }

    fn add_action(
        &mut self,
        task: &Task,
        action: &[u32],
        limits: &mut Limits<'_>,
    ) -> Result<(), StopReason> {
        let (schema, arguments) = (&task.schemas[action[0] as usize], &action[1..]);
        let Some(cost) = self.cost(task, schema, arguments) else { return Ok(()) };
        for literal in schema.effect.iter().filter(|literal| literal.is_positive) {
            let (atom, known) = (literal.atom.ground(arguments), self.atoms.list.len());
            if self.atoms.add(&atom) == known {
                limits.pay_for_atom(&atom)?;
            }
        }
        self.actions.push(action.iter().copied());
        self.costs.push(cost);
        Ok(())
    }

    /// `None` if it needs a value that the problem does not give: such an action never applies.
    fn cost(&mut self, task: &Task, schema: &Schema, arguments: &[Object]) -> Option<u32> {
        let Some(unit) = task.cost_unit else { return Some(1) };
        let value = |amount: &Amount| match amount {
            Amount::Number(number) => Some(*number),
            Amount::Function(atom) => {
                let atom = atom.ground(arguments);
                task.values.get(&atom[..]).copied().or_else(|| {
                    self.note.get_or_insert_with(|| {
                        format!(
                            "`{}` has no value, so `{}` never applies, nor does any other action whose cost has none",
                            task.show(&task.functions[atom[0] as usize], &atom[1..]),
                            task.show(&schema.name, arguments),
                        )
                    });
                    None
                })
            }
        };
        schema.costs.iter().map(value).map(|value| Some(value?.times(unit) as u32)).sum()
    }
}

/// The positive preconditions, each as its schema and its place there. They are filed by predicate,
/// but by whole atom in a schema without parameters, of which a ready-grounded domain has thousands.
struct Triggers(HashMap<Vec<u32>, Vec<(usize, usize)>>);

impl Triggers {
    fn new(queries: &[Query<'_>]) -> Self {
        let mut triggers = HashMap::<_, Vec<_>>::new();
        for (schema, query) in queries.iter().enumerate() {
            let conditions = query.conditions.iter().enumerate();
            for (place, condition) in conditions.filter(|(_, condition)| condition.is_positive) {
                let key = match query.schema.parameters[..] {
                    [] => condition.atom.ground(&[]).to_vec(),
                    _ => vec![condition.atom.symbol],
                };
                triggers.entry(key).or_default().push((schema, place));
            }
        }
        Self(triggers)
    }

    fn of(&self, atom: &[u32]) -> impl Iterator<Item = (usize, usize)> {
        let keys = [Some(&atom[..1]), (atom.len() > 1).then_some(atom)];
        keys.into_iter().flatten().filter_map(|key| self.0.get(key)).flatten().copied()
    }
}
