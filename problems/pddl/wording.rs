//! Facts and actions as PDDL writes them.
//!
//! A pruned task's state holds only the facts that can matter to the goal. Where the path to it is
//! known, the others are shown too, by applying the path's actions as the domain wrote them. Derived
//! facts are shown only in pictures.

use super::ground::{Conflict, Effect, Fact, Propositional, Whole};
use super::operators::Action;
use super::task::{Condition, Formula, Kind, Literal, Task, Term};

#[derive(Debug)]
pub(super) struct Wording {
    task: Task,
    whole: Whole,
    /// Each fact's atom, and whether the fact says that it is true.
    facts: Vec<(u32, bool)>,
    /// Each operator's number among the reachable actions.
    actions: Vec<u32>,
}

impl Wording {
    pub fn new(task: &Task, whole: Whole, ground: &Propositional) -> Self {
        let actions = ground.operators.iter().map(|operator| operator.action).collect();
        Self { task: task.clone(), whole, facts: ground.facts.clone(), actions }
    }

    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.task.notes.iter().chain(&self.whole.reachable.note).map(String::as_str)
    }

    pub fn impossibility(&self, conflict: Conflict) -> String {
        let Conflict::Goals(conflict) = conflict else {
            return "every way towards the goal leads to a dead end".to_owned();
        };
        if conflict.iter().any(|&(atom, _)| self.kind(atom).is_none()) {
            return "a quantifier or a disjunction in the goal can never hold".to_owned();
        }
        let [first, second] = conflict.map(|fact| match fact {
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

    /// Each part of the task's goal.
    pub fn goal(&self) -> Vec<String> {
        let Condition { literals, formulas } = &self.task.goal;
        let literals = literals.iter().map(|literal| self.literal(literal));
        literals.chain(formulas.iter().map(|formula| self.formula(formula))).collect()
    }

    fn literal(&self, Literal { atom, is_positive }: &Literal) -> String {
        let term = |term: &Term| match *term {
            Term::Parameter(variable) => format!(" ?x{}", variable + 1),
            Term::Object(object) => format!(" {}", self.task.objects[object as usize]),
        };
        let terms = String::from_iter(atom.terms.iter().map(term));
        let atom = format!("({}{terms})", self.task.predicates[atom.symbol as usize]);
        if *is_positive { atom } else { format!("(not {atom})") }
    }

    /// A variable has lost its name and its type, so it is given with the objects that it ranges over.
    fn formula(&self, formula: &Formula) -> String {
        match formula {
            Formula::Literal(literal) => self.literal(literal),
            Formula::Junction { needs_all, parts } => {
                let parts =
                    String::from_iter(parts.iter().map(|it| format!(" {}", self.formula(it))));
                format!("({}{parts})", if *needs_all { "and" } else { "or" })
            }
            Formula::Quantified { needs_all, variable, objects, body } => {
                let range = self.task.show(&format!("?x{} in", variable + 1), objects);
                format!(
                    "({} {range} {})",
                    if *needs_all { "forall" } else { "exists" },
                    self.formula(body)
                )
            }
        }
    }

    /// Those of the facts that say that their atom is true.
    pub fn true_facts(&self, facts: impl Iterator<Item = Fact>) -> Vec<String> {
        let facts = facts.map(|fact| self.facts[fact as usize]);
        self.atoms("", facts.filter_map(|(atom, is_true)| is_true.then_some(atom)))
    }

    /// `None` for a disjunction.
    fn kind(&self, atom: u32) -> Option<Kind> {
        let atoms = &self.whole.reachable.atoms.list;
        (atom < atoms.len()).then(|| self.task.kinds[atoms[atom][0] as usize])
    }

    fn atom(&self, atom: u32) -> String {
        let atom = &self.whole.reachable.atoms.list[atom];
        self.task.show(&self.task.predicates[atom[0] as usize], &atom[1..])
    }

    /// The fluent atoms in alphabetical order, each after the prefix.
    fn atoms(&self, prefix: &str, atoms: impl Iterator<Item = u32>) -> Vec<String> {
        let atoms = atoms.filter(|&atom| self.kind(atom) == Some(Kind::Fluent));
        let mut shown: Vec<_> = atoms.map(|atom| prefix.to_owned() + &self.atom(atom)).collect();
        shown.sort_unstable();
        shown
    }

    /// The action's schema, then its arguments.
    fn instance(&self, action: Action) -> &[u32] {
        &self.whole.reachable.actions[self.actions[action.operator() as usize]]
    }

    /// For each atom, whether it holds at the start.
    fn start(&self) -> Vec<bool> {
        let Whole { reachable, rules, .. } = &self.whole;
        let derived = rules.iter().flat_map(|rule| &rule.effect.adds).map(|fact| fact / 2 + 1);
        (0..derived.fold(reachable.atoms.list.len(), u32::max))
            .map(|atom| atom < reachable.initial_atoms)
            .collect()
    }

    fn after(&self, mut holds: Vec<bool>, path: &[Action]) -> Vec<bool> {
        for &action in path {
            let effects = self.whole.effects.get(&self.actions[action.operator() as usize]);
            let before = effects.map(|_| self.with_derived(holds.clone())).unwrap_or_default();
            let instance = self.instance(action);
            let effect = &self.task.schemas[instance[0] as usize].effect;
            let [deletes, adds] = [false, true]
                .map(|sign| effect.iter().filter(move |literal| literal.is_positive == sign));
            for literal in deletes.chain(adds) {
                if let Some(atom) =
                    self.whole.reachable.atoms.find(&literal.atom.ground(&instance[1..]))
                {
                    holds[atom as usize] = literal.is_positive;
                }
            }
            for effect in effects.into_iter().flatten().filter(|effect| is_due(effect, &before)) {
                apply(effect, &mut holds);
            }
        }
        holds
    }

    fn with_derived(&self, mut holds: Vec<bool>) -> Vec<bool> {
        for stratum in self.whole.rules.chunk_by(|one, other| one.stratum == other.stratum) {
            let mut before = Vec::new();
            while before != holds {
                before.clone_from(&holds);
                for rule in stratum {
                    if is_due(&rule.effect, &holds) {
                        apply(&rule.effect, &mut holds);
                    }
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

    /// The same, with the derived facts.
    pub fn all_facts_after(&self, path: &[Action]) -> Vec<String> {
        let holds = self.with_derived(self.after(self.start(), path));
        let changing = (0..).zip(holds).filter(|&(atom, holds)| {
            holds && matches!(self.kind(atom), Some(Kind::Fluent | Kind::Derived { .. }))
        });
        let mut shown = Vec::from_iter(changing.map(|(atom, _)| self.atom(atom)));
        shown.sort_unstable();
        shown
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

fn is_due(effect: &Effect, holds: &[bool]) -> bool {
    effect.condition.iter().all(|fact| holds[*fact as usize / 2] == fact.is_multiple_of(2))
}

fn apply(Effect { adds, deletes, .. }: &Effect, holds: &mut [bool]) {
    let changes = adds.iter().copied().chain(deletes.iter().map(|fact| fact ^ 1));
    changes.for_each(|fact| holds[fact as usize / 2] = fact.is_multiple_of(2));
}
