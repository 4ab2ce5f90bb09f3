//! PDDL by its definition, on sets of strings. It grounds nothing, and shares no code with the plug-in.

use std::collections::{BTreeSet, HashMap};

use super::expression::{Binding, Node, parse, typed};

/// The facts that hold, each as it is written.
pub type Facts = BTreeSet<String>;

pub struct Interpreter {
    actions: Vec<Node>,
    rules: Vec<Node>,
    /// Each type with its parents, and each object with its type.
    types: Vec<(String, Vec<String>)>,
    objects: Vec<(String, Vec<String>)>,
    pub init: Facts,
    values: HashMap<String, f64>,
    goal: Node,
    has_metric: bool,
}

#[derive(Default)]
struct Changes {
    adds: Facts,
    deletes: Facts,
    cost: f64,
}

impl Interpreter {
    pub fn new(domain: &str, problem: &str) -> Self {
        let (domain, problem) = (parse(domain), parse(problem));
        let all = |key| domain.items.iter().filter(|item| item.head() == key).cloned().collect();
        let (values, facts): (Vec<_>, Vec<_>) =
            problem.section(":init").iter().partition(|item| item.head() == "=");
        let none = Binding::new();
        let value = |item: &Node| (item.items[1].atom(&none), item.items[2].word.parse().unwrap());
        Self {
            actions: all(":action"),
            rules: all(":derived"),
            types: typed(domain.section(":types")),
            objects: [typed(domain.section(":constants")), typed(problem.section(":objects"))]
                .concat(),
            init: facts.iter().map(|fact| fact.atom(&none)).collect(),
            values: values.into_iter().map(value).collect(),
            goal: problem.section(":goal")[0].clone(),
            has_metric: !problem.section(":metric").is_empty(),
        }
    }

    fn is_a(&self, kind: &String, wanted: &[String]) -> bool {
        let parents = self.types.iter().filter(|(name, _)| name == kind && name != "object");
        wanted.iter().any(|wanted| wanted == kind || wanted == "object")
            || parents.flat_map(|(_, above)| above).any(|above| self.is_a(above, wanted))
    }

    fn members(&self, wanted: &[String]) -> Vec<&str> {
        let fits = |kinds: &[String]| kinds.iter().any(|kind| self.is_a(kind, wanted));
        self.objects.iter().filter(|it| fits(&it.1)).map(|it| &*it.0).collect()
    }

    /// Each way to give these variables objects too.
    fn bindings<'a>(&'a self, variables: &'a [Node], outer: &Binding<'a>) -> Vec<Binding<'a>> {
        let names = variables.iter().map(|it| &*it.word).filter(|word| word.starts_with('?'));
        names.zip(typed(variables)).fold(vec![outer.clone()], |bindings, (name, (_, kinds))| {
            let members = self.members(&kinds);
            let with = |binding: &Binding<'a>, object| {
                binding.clone().into_iter().chain([(name, object)]).collect()
            };
            bindings.iter().flat_map(|it| members.iter().map(|object| with(it, *object))).collect()
        })
    }

    /// An atom is looked up in the first set, or under an odd number of negations in the second.
    fn holds(&self, formula: &Node, [these, those]: [&Facts; 2], binding: &Binding<'_>) -> bool {
        let holds = |part| self.holds(part, [these, those], binding);
        let fails = |part| !self.holds(part, [those, these], binding);
        let object =
            |term: &Node| binding.get(&*term.word).copied().unwrap_or(&term.word).to_owned();
        match (formula.head(), formula.rest()) {
            ("and", parts) => parts.iter().all(holds),
            ("or", parts) => parts.iter().any(holds),
            ("not", [part]) => fails(part),
            ("imply", [premise, conclusion]) => fails(premise) || holds(conclusion),
            ("=", [one, other]) => object(one) == object(other),
            (word @ ("forall" | "exists"), [variables, body]) => {
                let mut all = self.bindings(&variables.items, binding).into_iter();
                let holds = |inner| self.holds(body, [these, those], &inner);
                if word == "forall" { all.all(holds) } else { all.any(holds) }
            }
            _ => these.contains(&formula.atom(binding)),
        }
    }

    /// The facts with those that are derived. It needs no strata: it derives all that it can while negations
    /// read a guess, and takes that as the next guess (the alternating fixpoint of Van Gelder 1989).
    fn closure(&self, facts: &Facts) -> Facts {
        let mut guess = facts.clone();
        loop {
            let (mut known, mut before) = (facts.clone(), usize::MAX);
            while std::mem::replace(&mut before, known.len()) != known.len() {
                for rule in &self.rules {
                    let (head, body) = (&rule.items[1], &rule.items[2]);
                    let mut atom = head.clone();
                    atom.items.retain(|it| it.word == head.head() || it.word.starts_with('?'));
                    for binding in self.bindings(head.rest(), &Binding::new()) {
                        let atom = atom.atom(&binding);
                        if !known.contains(&atom) && self.holds(body, [&known, &guess], &binding) {
                            known.insert(atom);
                        }
                    }
                }
            }
            if std::mem::replace(&mut guess, known) == guess {
                return guess;
            }
        }
    }

    pub fn is_goal(&self, facts: &Facts) -> bool {
        self.holds(&self.goal, [&self.closure(facts); 2], &Binding::new())
    }

    /// The facts after a step such as `(stack a b)`, and its cost. `None` if it does not apply.
    pub fn apply(&self, facts: &Facts, step: &str) -> Option<(Facts, f64)> {
        self.apply_in(facts, &self.closure(facts), step)
    }

    /// Each of the steps that applies, with what it gives.
    pub fn moves<'a>(&self, facts: &Facts, steps: &'a [String]) -> Vec<(&'a String, Facts, f64)> {
        let closure = self.closure(facts);
        let apply =
            |step: &'a String| self.apply_in(facts, &closure, step).map(|it| (step, it.0, it.1));
        steps.iter().filter_map(apply).collect()
    }

    fn apply_in(&self, facts: &Facts, closure: &Facts, step: &str) -> Option<(Facts, f64)> {
        let words: Vec<_> = step.strip_prefix('(')?.strip_suffix(')')?.split(' ').collect();
        self.actions.iter().filter(|action| action.items[1].word == words[0]).find_map(|action| {
            let (parameters, mut changes) =
                (typed(&action.part(":parameters").items), Changes::default());
            let pairs = || parameters.iter().zip(&words[1..]);
            let binding = pairs().map(|((name, _), object)| (&**name, *object)).collect();
            let applies = words.len() == parameters.len() + 1
                && self.holds(action.part(":precondition"), [closure; 2], &binding)
                && pairs().all(|((_, kinds), object)| self.members(kinds).contains(object));
            applies
                .then(|| self.gather(action.part(":effect"), closure, &binding, &mut changes))??;
            let after = facts.difference(&changes.deletes).chain(&changes.adds).cloned().collect();
            Some((after, if self.has_metric { changes.cost } else { 1.0 }))
        })
    }

    /// `None` if a cost has no value.
    fn gather(
        &self,
        effect: &Node,
        before: &Facts,
        binding: &Binding<'_>,
        changes: &mut Changes,
    ) -> Option<()> {
        match (effect.head(), effect.rest()) {
            ("and", parts) => {
                parts.iter().try_for_each(|part| self.gather(part, before, binding, changes))?
            }
            ("forall", [variables, body]) => {
                let all = self.bindings(&variables.items, binding);
                all.iter().try_for_each(|inner| self.gather(body, before, inner, changes))?;
            }
            ("when", [condition, body]) if self.holds(condition, [before; 2], binding) => {
                self.gather(body, before, binding, changes)?;
            }
            ("increase", [_, amount]) if self.has_metric => {
                let value = || self.values.get(&amount.atom(binding)).copied();
                changes.cost += amount.word.parse().ok().or_else(value)?;
            }
            ("when" | "increase", _) => {}
            ("not", [atom]) => drop(changes.deletes.insert(atom.atom(binding))),
            _ => drop(changes.adds.insert(effect.atom(binding))),
        }
        Some(())
    }

    /// The cost of a plan, which must apply and reach the goal.
    #[track_caller]
    pub fn replay(&self, plan: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        let (mut facts, mut total) = (self.init.clone(), 0.0);
        for step in plan {
            let step = step.as_ref();
            let (after, cost) =
                self.apply(&facts, step).unwrap_or_else(|| panic!("{step} does not apply"));
            (facts, total) = (after, total + cost);
        }
        assert!(self.is_goal(&facts), "the plan does not reach the goal");
        total
    }

    /// Each action with every tuple of objects.
    pub fn all_steps(&self) -> Vec<String> {
        let steps = |action: &Node| {
            let start = vec![format!("({}", action.items[1].word)];
            typed(&action.part(":parameters").items).iter().fold(start, |steps, (_, kinds)| {
                let longer =
                    |step| self.members(kinds).into_iter().map(move |it| format!("{step} {it}"));
                steps.iter().flat_map(longer).collect()
            })
        };
        self.actions.iter().flat_map(steps).map(|step| step + ")").collect()
    }

    /// Each reachable state's cost to the goal, infinite at a dead end. `None` if there are too many.
    pub fn true_costs(&self, most_states: usize) -> Option<HashMap<Facts, f64>> {
        let (steps, mut edges) = (self.all_steps(), Vec::new());
        let mut states = vec![self.init.clone()];
        let mut numbers = HashMap::from([(self.init.clone(), 0)]);
        for from in 0..=most_states {
            let Some(state) = states.get(from).cloned() else { break };
            for (_, after, cost) in self.moves(&state, &steps) {
                let to = *numbers.entry(after.clone()).or_insert(states.len());
                states.extend((to == states.len()).then_some(after));
                edges.push((from, to, cost));
            }
        }
        if states.len() > most_states {
            return None;
        }
        let at_once = |state| if self.is_goal(state) { 0.0 } else { f64::INFINITY };
        let (mut costs, mut before) = (states.iter().map(at_once).collect::<Vec<_>>(), Vec::new());
        while costs != before {
            before = costs.clone();
            edges
                .iter()
                .for_each(|&(from, to, cost)| costs[from] = costs[from].min(cost + costs[to]));
        }
        Some(states.into_iter().zip(costs).collect())
    }

    /// The costs, up to `most`, of all plans that repeat no state and end at their first goal.
    pub fn loopless_costs(&self, most: f64) -> Vec<f64> {
        let (steps, true_costs) = (self.all_steps(), self.true_costs(usize::MAX).unwrap());
        let (mut costs, mut open) = (Vec::new(), vec![(vec![self.init.clone()], 0.0)]);
        while let Some((path, cost)) = open.pop() {
            let last = &path[path.len() - 1];
            if self.is_goal(last) {
                costs.push(cost);
                continue;
            }
            for (_, after, step) in self.moves(last, &steps) {
                if cost + step + true_costs[&after] <= most && !path.contains(&after) {
                    open.push(([&path[..], &[after]].concat(), cost + step));
                }
            }
        }
        costs.sort_by(f64::total_cmp);
        costs
    }
}

#[test]
fn the_interpreter_rejects_bad_steps() {
    let house = Interpreter::new(super::HOUSE, super::GARDEN);
    assert!(house.apply(&house.init, "(walk hall kitchen arch)").is_some());
    for step in ["(walk hall garden front-door)", "(walk kitchen hall arch)", "(walk hall kitchen)"]
    {
        assert!(house.apply(&house.init, step).is_none(), "{step}");
    }
    assert!(!house.is_goal(&house.init));
}
