//! From the actions that can be reached to a [`Propositional`] task.

use hashbrown::HashMap;
use statewalk::StopReason;

use super::super::task::{Kind, Literal, Object, Role, Schema, Task};
use super::Limits;
use super::atoms::Atoms;
use super::conditions::Conditions;
use super::index::Index;
use super::propositional::{Effect, Fact, Facts, Operator, Propositional, Rule, fact, sorted_set};
use super::reachability::Reachable;

/// A condition, and the literals that it makes true.
type Conditional = (Facts, Facts);

pub fn translate(
    task: &Task,
    reached: &mut Reachable,
    index: &Index,
    limits: &mut Limits<'_>,
) -> Result<Propositional, StopReason> {
    // A goal that is out of reach gets an atom too, by which a message can name it.
    let reachable_atoms = reached.atoms.list.len();
    let named = |goal: &Literal| fact(reached.atoms.add(&goal.atom.ground(&[])), goal.is_positive);
    let mut goal: Facts = task.goal.literals.iter().map(named).collect();
    let (atoms, literals) = (&reached.atoms, Literals::new(task, &reached.atoms));
    let mut conditions = Conditions::new(task, atoms, index, Some(reachable_atoms));
    if !conditions.add_all(&task.goal.formulas, &[], &mut goal, limits)? {
        goal.push(conditions.disjunction(&[], limits)?);
    }

    let (mut operators, mut rules) = (Vec::with_capacity(reached.costs.len()), Vec::new());
    let mut conditionals = HashMap::<_, Vec<Conditional>>::new();
    // Backwards, so that each action comes after its conditional effects.
    for action in (0..reached.actions.len()).rev() {
        limits.tick()?;
        let instance = &reached.actions[action];
        let (schema, arguments) = (&task.schemas[instance[0] as usize], &instance[1..]);
        let mut needs = literals.ground(&schema.precondition.literals, arguments);
        if !conditions.add_all(&schema.precondition.formulas, arguments, &mut needs, limits)? {
            continue;
        }
        let (needs, changes) =
            (sorted_set(needs.into_iter()), literals.ground(&schema.effect, arguments));
        let marker = marker(task, schema).and_then(|it| atoms.find(&it.atom.ground(arguments)));
        match (schema.role, schema.effect.first().map(|head| task.kind(head))) {
            (Role::Rule, Some(Kind::Derived { stratum })) => {
                rules.push(Rule { stratum, effect: literals.effect(needs, &changes) });
            }
            (Role::Effect, _) => conditionals.entry(marker).or_default().push((needs, changes)),
            _ => {
                let conditionals =
                    marker.and_then(|_| conditionals.remove(&marker)).unwrap_or_default();
                let (plain, effects) = literals.effects(needs, changes, conditionals);
                let Effect { condition: precondition, adds, deletes } = plain;
                let cost = reached.costs[action as usize];
                operators.push(Operator { action, cost, precondition, adds, deletes, effects });
            }
        }
    }
    operators.reverse();
    rules.reverse();
    rules.splice(..0, conditions.rules);
    rules.sort_by_key(|rule| rule.stratum);
    let numbers = 0..atoms.list.len() + conditions.strata.len() as u32;
    Ok(Propositional {
        facts: numbers.clone().flat_map(|atom| [(atom, true), (atom, false)]).collect(),
        operators,
        rules,
        init: numbers.map(|atom| fact(atom, atom < reached.initial_atoms)).collect(),
        goal: sorted_set(goal.into_iter()),
    })
}

fn marker<'a>(task: &Task, schema: &'a Schema) -> Option<&'a Literal> {
    let mut places = schema.precondition.literals.first().into_iter().chain(schema.effect.last());
    places.find(|literal| task.kind(literal) == Kind::Marker)
}

struct Literals<'a> {
    task: &'a Task,
    atoms: &'a Atoms,
    /// For each predicate, whether a condition negates it. The other negations need no facts.
    is_negated: Vec<bool>,
}

impl<'a> Literals<'a> {
    fn new(task: &'a Task, atoms: &'a Atoms) -> Self {
        let mut is_negated = vec![false; task.kinds.len()];
        let conditions = task.schemas.iter().map(|schema| &schema.precondition).chain([&task.goal]);
        for literal in conditions.flat_map(|it| it.all_literals()).filter(|it| !it.is_positive) {
            is_negated[literal.atom.symbol as usize] = true;
        }
        Self { task, atoms, is_negated }
    }

    /// An atom that was never reached is always false, so it need not be denied or deleted.
    fn ground(&self, literals: &[Literal], arguments: &[Object]) -> Facts {
        let can_change = |it: &&Literal| !matches!(self.task.kind(it), Kind::Static | Kind::Marker);
        let find =
            |it: &Literal| Some(fact(self.atoms.find(&it.atom.ground(arguments))?, it.is_positive));
        sorted_set(literals.iter().filter(can_change).filter_map(find))
    }

    fn effect(&self, condition: Facts, changes: &[Fact]) -> Effect {
        let is_kept = |fact: &Fact| {
            fact.is_multiple_of(2) || self.is_negated[self.atoms.list[fact / 2][0] as usize]
        };
        let adds = changes.iter().copied().filter(is_kept).collect();
        Effect {
            condition,
            adds,
            deletes: changes.iter().map(|fact| fact ^ 1).filter(is_kept).collect(),
        }
    }

    /// An action's plain part and its conditional effects. Of an atom that is both added and deleted, the
    /// atom stays, so those that delete come before those that add.
    fn effects(
        &self,
        precondition: Facts,
        mut changes: Facts,
        mut conditionals: Vec<Conditional>,
    ) -> (Effect, Vec<Effect>) {
        let is_given = |fact: Fact| precondition.binary_search(&fact).is_ok();
        conditionals.retain_mut(|(condition, own)| {
            condition.retain(|fact| !is_given(*fact));
            changes.extend(own.iter().copied().filter(|_| condition.is_empty()));
            !condition.is_empty() && !condition.iter().any(|fact| is_given(fact ^ 1))
        });
        changes.sort_unstable();
        changes.dedup_by_key(|fact| *fact / 2);
        let is_settled =
            |fact: Fact| [fact, fact & !1].iter().any(|it| changes.binary_search(it).is_ok());
        let mut effects = Vec::new();
        for is_positive in [false, true] {
            for (condition, own) in conditionals.iter().rev() {
                let is_due =
                    |fact: &Fact| fact.is_multiple_of(2) == is_positive && !is_settled(*fact);
                let half: Facts = own.iter().copied().filter(is_due).collect();
                effects.extend((!half.is_empty()).then(|| self.effect(condition.clone(), &half)));
            }
        }
        changes.retain(|fact| !is_given(*fact));
        (self.effect(precondition, &changes), effects)
    }
}
