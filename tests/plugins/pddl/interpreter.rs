//! PDDL by its definition, on sets of strings. It grounds nothing, and shares no code with the plug-in.

use std::collections::{BTreeSet, HashMap};

/// The facts that hold, each as it is written.
pub type Facts = BTreeSet<String>;
type Binding<'a> = HashMap<&'a str, &'a str>;

/// A word, or else a list.
#[derive(Clone, Default)]
struct Node {
    word: String,
    items: Vec<Node>,
}

fn parse(text: &str) -> Node {
    let code: Vec<_> = text.lines().map(|line| line.split(';').next().unwrap()).collect();
    let spaced = code.join(" ").to_lowercase().replace('(', " ( ").replace(')', " ) ");
    let mut open = vec![Node::default()];
    for word in spaced.replace('?', " ?").split_whitespace() {
        let node = match word {
            "(" => {
                open.push(Node::default());
                continue;
            }
            ")" => open.pop().unwrap(),
            _ => Node { word: word.to_owned(), items: Vec::new() },
        };
        open.last_mut().unwrap().items.push(node);
    }
    open.remove(0).items.remove(0)
}

impl Node {
    fn head(&self) -> &str {
        self.items.first().map_or("and", |first| &first.word)
    }

    fn rest(&self) -> &[Node] {
        self.items.get(1..).unwrap_or_default()
    }

    fn section(&self, key: &str) -> &[Node] {
        self.items.iter().find(|item| item.head() == key).map_or(&[], Node::rest)
    }

    fn part(&self, key: &str) -> Node {
        let pair = self.items.windows(2).find(|pair| pair[0].word == key);
        pair.map(|pair| pair[1].clone()).unwrap_or_default()
    }

    fn atom(&self, binding: &Binding<'_>) -> String {
        let words = self.items.iter().map(|item| *binding.get(&*item.word).unwrap_or(&&*item.word));
        format!("({})", words.collect::<Vec<_>>().join(" "))
    }

    fn conjuncts(&self) -> Vec<&Node> {
        match self.head() {
            "and" => self.rest().iter().flat_map(Node::conjuncts).collect(),
            _ => vec![self],
        }
    }

    fn holds(&self, facts: &Facts, binding: &Binding<'_>) -> bool {
        let object = |place: usize| {
            let word = &*self.items[place].word;
            *binding.get(word).unwrap_or(&word)
        };
        match self.head() {
            "and" => self.rest().iter().all(|part| part.holds(facts, binding)),
            "not" => !self.items[1].holds(facts, binding),
            "=" => object(1) == object(2),
            _ => facts.contains(&self.atom(binding)),
        }
    }
}

/// Each name of a typed list with each of its types.
fn typed(items: &[Node]) -> Vec<(String, Vec<String>)> {
    let (mut typed, mut types) = (Vec::new(), vec!["object".to_owned()]);
    for (place, item) in items.iter().enumerate().rev().filter(|(_, item)| item.word != "-") {
        if place > 0 && items[place - 1].word == "-" {
            types = item.items.iter().chain([item]).map(|kind| kind.word.clone()).collect();
        } else {
            typed.insert(0, (item.word.clone(), types.clone()));
        }
    }
    typed
}

struct Action {
    name: String,
    /// Each parameter, and the objects that it may stand for.
    parameters: Vec<(String, Vec<String>)>,
    precondition: Node,
    effect: Node,
}

pub struct Interpreter {
    actions: Vec<Action>,
    pub init: Facts,
    values: HashMap<String, f64>,
    goal: Node,
    has_metric: bool,
}

impl Interpreter {
    pub fn new(domain: &str, problem: &str) -> Self {
        fn is_a(kind: &String, wanted: &[String], types: &[(String, Vec<String>)]) -> bool {
            let parents = types.iter().filter(|(name, _)| name == kind && name != "object");
            wanted.iter().any(|wanted| wanted == kind || wanted == "object")
                || parents.flat_map(|(_, above)| above).any(|above| is_a(above, wanted, types))
        }
        let (domain, problem) = (parse(domain), parse(problem));
        let types = typed(domain.section(":types"));
        let objects =
            [typed(domain.section(":constants")), typed(problem.section(":objects"))].concat();
        let members = |(parameter, wanted): (String, Vec<String>)| {
            let fitting = objects
                .iter()
                .filter(|(_, kinds)| kinds.iter().any(|kind| is_a(kind, &wanted, &types)));
            (parameter, fitting.map(|(name, _)| name.clone()).collect())
        };
        let action = |node: &Node| Action {
            name: node.items[1].word.clone(),
            parameters: typed(&node.part(":parameters").items).into_iter().map(members).collect(),
            precondition: node.part(":precondition"),
            effect: node.part(":effect"),
        };
        let (values, facts): (Vec<_>, Vec<_>) =
            problem.section(":init").iter().partition(|item| item.head() == "=");
        let none = Binding::new();
        let value = |item: &Node| (item.items[1].atom(&none), item.items[2].word.parse().unwrap());
        Self {
            actions: domain
                .items
                .iter()
                .filter(|item| item.head() == ":action")
                .map(action)
                .collect(),
            init: facts.iter().map(|fact| fact.atom(&none)).collect(),
            values: values.into_iter().map(value).collect(),
            goal: problem.section(":goal")[0].clone(),
            has_metric: !problem.section(":metric").is_empty(),
        }
    }

    pub fn is_goal(&self, facts: &Facts) -> bool {
        self.goal.holds(facts, &Binding::new())
    }

    /// The facts after a step such as `(stack a b)`, and its cost. `None` if it does not apply.
    pub fn apply(&self, facts: &Facts, step: &str) -> Option<(Facts, f64)> {
        let words: Vec<_> = step.strip_prefix('(')?.strip_suffix(')')?.split(' ').collect();
        let mut named = self.actions.iter().filter(|action| action.name == words[0]);
        named.find_map(|action| self.apply_action(action, facts, &words))
    }

    fn apply_action(&self, action: &Action, facts: &Facts, words: &[&str]) -> Option<(Facts, f64)> {
        let mut binding = Binding::new();
        for ((parameter, members), object) in action.parameters.iter().zip(&words[1..]) {
            binding.insert(parameter, members.iter().find(|member| member == object)?);
        }
        if words.len() != action.parameters.len() + 1 || !action.precondition.holds(facts, &binding)
        {
            return None;
        }
        let (mut after, mut added, mut cost) = (facts.clone(), Vec::new(), 0.0);
        for part in action.effect.conjuncts() {
            match (part.head(), part.rest()) {
                ("not", [atom]) => drop(after.remove(&atom.atom(&binding))),
                ("increase", [_, amount]) if self.has_metric => {
                    let value = || self.values.get(&amount.atom(&binding)).copied();
                    cost += amount.word.parse().ok().or_else(value)?;
                }
                ("increase", _) => {}
                _ => added.push(part.atom(&binding)),
            }
        }
        after.extend(added);
        Some((after, if self.has_metric { cost } else { 1.0 }))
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
        let steps = |action: &Action| {
            action.parameters.iter().fold(
                vec![format!("({}", action.name)],
                |steps, (_, members)| {
                    let longer =
                        |step| members.iter().map(move |member| format!("{step} {member}"));
                    steps.iter().flat_map(longer).collect()
                },
            )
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
            for (after, cost) in steps.iter().filter_map(|step| self.apply(&state, step)) {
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
            for (after, step) in steps.iter().filter_map(|step| self.apply(last, step)) {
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
