//! Facts and actions as PDDL writes them.
//!
//! A pruned task's state holds only the facts that can matter to the goal. Where the path to it is
//! known, the others are shown too, by applying the path's actions as the domain wrote them.

use super::ground::{Fact, Propositional, Reachable};
use super::operators::Action;
use super::task::Task;

#[derive(Debug)]
pub(super) struct Wording {
    task: Task,
    reachable: Reachable,
    is_fluent: Vec<bool>,
    /// Each fact's atom, and whether the fact says that it is true.
    facts: Vec<(u32, bool)>,
    /// Each operator's number among the reachable actions.
    actions: Vec<u32>,
}

impl Wording {
    pub fn new(task: &Task, reachable: Reachable, ground: &Propositional) -> Self {
        let actions = ground.operators.iter().map(|operator| operator.action).collect();
        let (is_fluent, facts) = (task.fluents(), ground.facts.clone());
        Self { task: task.clone(), reachable, is_fluent, facts, actions }
    }

    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.task.notes.iter().chain(&self.reachable.note).map(String::as_str)
    }

    pub fn impossibility(&self, conflict: [Fact; 2]) -> String {
        let [first, second] = conflict.map(|fact| match self.facts[fact as usize] {
            (atom, true) => self.atom(atom),
            (atom, false) => format!("(not {})", self.atom(atom)),
        });
        match first == second {
            true => format!("the goal {first} can never hold"),
            false => format!("the goals {first} and {second} can never hold together"),
        }
    }

    pub fn cost_unit(&self) -> u32 {
        self.task.cost_unit.unwrap_or(1)
    }

    pub fn action(&self, action: Action) -> String {
        let instance = self.instance(action);
        self.task.show(&self.task.schemas[instance[0] as usize].name, &instance[1..])
    }

    /// Those of the facts that say that their atom is true.
    pub fn true_facts(&self, facts: impl Iterator<Item = Fact>) -> Vec<String> {
        let facts = facts.map(|fact| self.facts[fact as usize]);
        self.atoms("", facts.filter_map(|(atom, is_true)| is_true.then_some(atom)))
    }

    fn atom(&self, atom: u32) -> String {
        let atom = &self.reachable.atoms.list[atom];
        self.task.show(&self.task.predicates[atom[0] as usize], &atom[1..])
    }

    /// The atoms in alphabetical order, each after the prefix.
    fn atoms(&self, prefix: &str, atoms: impl Iterator<Item = u32>) -> Vec<String> {
        let mut shown: Vec<_> = atoms.map(|atom| prefix.to_owned() + &self.atom(atom)).collect();
        shown.sort_unstable();
        shown
    }

    /// The action's schema, then its arguments.
    fn instance(&self, action: Action) -> &[u32] {
        &self.reachable.actions[self.actions[action.operator() as usize]]
    }

    /// For each atom, whether it can change and holds at the start.
    fn start(&self) -> Vec<bool> {
        let atoms = (0..).zip(self.reachable.atoms.list.iter());
        let holds = |(number, atom): (u32, &[u32])| {
            number < self.reachable.initial_atoms && self.is_fluent[atom[0] as usize]
        };
        atoms.map(holds).collect()
    }

    fn after(&self, mut holds: Vec<bool>, path: &[Action]) -> Vec<bool> {
        for instance in path.iter().map(|&action| self.instance(action)) {
            let effect = &self.task.schemas[instance[0] as usize].effect;
            let [deletes, adds] = [false, true]
                .map(|sign| effect.iter().filter(move |literal| literal.is_positive == sign));
            for literal in deletes.chain(adds) {
                if let Some(atom) = self.reachable.atoms.find(&literal.atom.ground(&instance[1..]))
                {
                    holds[atom as usize] = literal.is_positive;
                }
            }
        }
        holds
    }

    /// Every fact that holds after the path, and that some action can change.
    pub fn facts_after(&self, path: &[Action]) -> Vec<String> {
        let holds = self.after(self.start(), path);
        self.atoms("", (0..).zip(holds).filter_map(|(atom, holds)| holds.then_some(atom)))
    }

    /// What the path's last step made true, then what it made false. At the start, every fact.
    pub fn changes(&self, path: &[Action]) -> Vec<String> {
        let Some((last, earlier)) = path.split_last() else { return self.facts_after(path) };
        let before = self.after(self.start(), earlier);
        let after = self.after(before.clone(), &[*last]);
        let became = |value: bool| {
            let pairs = (0..).zip(before.iter().zip(&after));
            pairs.filter_map(move |(atom, pair)| (pair == (&!value, &value)).then_some(atom))
        };
        [self.atoms("+", became(true)), self.atoms("-", became(false))].concat()
    }
}
