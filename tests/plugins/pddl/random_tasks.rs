//! Seeded tasks that use the whole language, solved by the plug-in and by brute force.

use statewalk::Random;

use super::heuristics::check_every_state;

const PREDICATES: [(&str, usize); 6] = [("p", 0), ("q", 0), ("r", 1), ("s", 1), ("t", 1), ("u", 2)];
const OBJECTS: [&str; 3] = ["k", "a", "b"];

/// Each may use those before it freely, and itself without negation.
const DERIVED: [(&str, usize); 3] = [("d", 1), ("e", 0), ("f", 1)];
const TYPES: [&str; 7] = ["object", "object", "big", "small", "tiny", "(either big tiny)", "none"];

struct Author {
    random: Random,
    /// How deep formulas nest. At 0 the task is STRIPS.
    depth: usize,
    /// How many of the derived predicates there are so far.
    derived: usize,
}

impl Author {
    fn below(&mut self, bound: usize) -> usize {
        self.random.below(bound)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn atom(&mut self, (name, arity): (&str, usize), terms: &[&str]) -> String {
        format!(
            "({name}{})",
            (0..arity).map(|_| format!(" {}", self.pick(terms))).collect::<String>()
        )
    }

    fn literals(&mut self, count: usize, terms: &[&str]) -> Vec<String> {
        let literal = |_| {
            let predicate = self.pick(&PREDICATES);
            let atom = self.atom(predicate, terms);
            if self.below(4) == 0 { format!("(not {atom})") } else { atom }
        };
        (0..count).map(literal).collect()
    }

    /// `own` is the derived predicate that it may use if it `is_positive`.
    fn formula(
        &mut self,
        depth: usize,
        terms: &[&str],
        own: Option<usize>,
        is_positive: bool,
    ) -> String {
        let part = |this: &mut Self, terms: &[&str], keeps_sign| {
            this.formula(depth - 1, terms, own, is_positive == keeps_sign)
        };
        match self.below(if depth == 0 { 3 } else { 9 }) {
            0 if self.derived > 0 || own.is_some() && is_positive => {
                let known = self.derived + usize::from(own.is_some() && is_positive);
                let predicate = self.pick(&DERIVED[..known]);
                self.atom(predicate, terms)
            }
            0..=2 if self.below(8) == 0 => self.atom(("=", 2), terms),
            0..=2 => self.literals(1, terms).remove(0),
            3 => format!("(not {})", part(self, terms, false)),
            4 => format!("(imply {} {})", part(self, terms, false), part(self, terms, true)),
            5 | 6 => {
                let parts: String =
                    (0..self.pick(&[0, 2, 2, 2, 3])).map(|_| part(self, terms, true)).collect();
                format!("({} {parts})", self.pick(&["and", "or", "or"]))
            }
            _ => {
                // The name may hide a parameter.
                let (variable, kind) = (self.pick(&["?v", "?w", "?x"]), self.pick(&TYPES));
                let body = part(self, &[terms, &[variable; 2]].concat(), true);
                format!("({} ({variable} - {kind}) {body})", self.pick(&["forall", "exists"]))
            }
        }
    }

    /// There are so few atoms that effects often conflict.
    fn effect(&mut self, depth: usize, terms: &[&str]) -> String {
        match self.below(if depth == 0 { 1 } else { 4 }) {
            0 => {
                let atom = self.literals(1, terms).remove(0);
                let denial = if self.below(2) == 0 && !atom.starts_with("(not") {
                    format!("(not {atom})")
                } else {
                    atom
                };
                format!("(and {denial} {})", self.literals(1, terms).remove(0))
            }
            1 => {
                let (kind, inner) =
                    (self.pick(&TYPES), self.effect(depth - 1, &[terms, &["?v"; 2]].concat()));
                format!("(forall (?v - {kind}) {inner})")
            }
            _ => format!(
                "(when {} {})",
                self.formula(depth - 1, terms, None, true),
                self.effect(depth - 1, terms)
            ),
        }
    }

    fn rules(&mut self) -> String {
        let mut rules = String::new();
        for (own, (name, arity)) in DERIVED.into_iter().enumerate().take(self.below(1 + self.depth))
        {
            for _ in 0..1 + self.below(2) {
                let (terms, kind) = (&["k", "?x", "?x"][..1 + 2 * arity], self.pick(&TYPES));
                let parameter = format!("?x - {kind}").repeat(arity);
                rules += &format!(
                    "(:derived ({name} {parameter}) {})\n",
                    self.formula(self.depth, terms, Some(own), true)
                );
            }
            self.derived += 1;
        }
        rules
    }

    fn action(&mut self, number: usize) -> String {
        let terms = &["k", "?x", "?y", "?x"][..self.pick(&[1, 2, 4, 4])];
        let parameter = |name| format!("{name} - {} ", self.pick(&TYPES[..6]));
        let parameters: String = terms.iter().take(3).skip(1).map(parameter).collect();
        let (conditions, effects) = (self.below(3), 1 + self.below(2));
        let (mut precondition, mut effect) =
            (self.literals(conditions, terms), self.literals(effects, terms));
        // Using up a precondition is what makes facts exclude each other.
        let used = precondition.iter().filter(|literal| !literal.starts_with("(not"));
        effect.extend(used.filter(|_| self.below(4) > 0).map(|atom| format!("(not {atom})")));
        let equality = self.atom(("=", 2), terms);
        precondition.push(self.pick(&["", "", "", "", "X", "(not X)"]).replace('X', &equality));
        if self.depth > 0 {
            precondition
                .extend((self.below(2) == 0).then(|| self.formula(self.depth, terms, None, true)));
            effect.extend((0..self.below(3)).map(|_| self.effect(self.depth, terms)));
        }
        let price = self.atom(("price", 1), terms);
        for _ in 0..self.below(3) {
            effect.push(format!(
                "(increase (total-cost) {})",
                self.pick(&["1", "3", "0.5", "700", &price])
            ));
        }
        let (precondition, effect) = (precondition.join(" "), effect.join(" "));
        format!(
            "(:action act{number} :parameters ({parameters}) :precondition (and {precondition}) :effect (and {effect}))\n"
        )
    }

    fn task(&mut self) -> (String, String) {
        let rules = self.rules();
        let actions: String = (0..3 + self.below(6)).map(|number| self.action(number)).collect();
        let domain = format!(
            "(define (domain random) (:types big small none - object tiny - small) (:constants k - big)
             (:predicates (p) (q) (r ?x) (s ?x) (t ?x) (u ?x ?y) (d ?x) (e) (f ?x))
             (:functions (price ?x))\n{rules}{actions})"
        );
        let (facts, goals) = (2 + self.below(4), 1 + self.below(3));
        let mut init = self.literals(facts, &OBJECTS);
        init.retain(|literal| !literal.starts_with("(not"));
        let (init, mut goal) = (init.join(" "), self.literals(goals, &OBJECTS).join(" "));
        if self.depth > 0 && self.below(2) == 0 {
            goal = self.literals(1, &OBJECTS).remove(0)
                + &self.formula(self.depth, &OBJECTS, None, true);
        }
        let last_price = self.pick(&["", "(= (price b) 0)", "(= (price b) 2)"]);
        let metric = self.pick(&["", "(:metric minimize (total-cost))"]);
        let problem = format!(
            "(define (problem random) (:domain random) (:objects a - small b - tiny)
             (:init {init} (= (price k) 1) (= (price a) 4) {last_price}) (:goal (and {goal})) {metric})"
        );
        (domain, problem)
    }
}

#[test]
fn random_strips_tasks_agree_with_brute_force_in_every_state() {
    check_tasks(|_| 0);
}

#[test]
fn so_do_those_with_nested_formulas_conflicting_effects_and_derived_predicates() {
    check_tasks(|seed| 1 + seed as usize % 3);
}

fn check_tasks(depth: fn(u64) -> usize) {
    let (mut solvable, mut unsolvable) = (0, 0);
    // In the last two, a projection is of use only for its dead ends.
    for seed in (0..1200).chain([2480, 7940]) {
        let (domain, problem) =
            Author { random: Random::new(seed), depth: depth(seed), derived: 0 }.task();
        match std::panic::catch_unwind(|| check_every_state(&domain, &problem, 100)) {
            Err(_) => panic!("seed {seed}:\n{domain}\n{problem}"),
            Ok(Some(f64::INFINITY)) => unsolvable += 1,
            Ok(optimum) => solvable += usize::from(optimum > Some(0.0)),
        }
    }
    assert!(solvable >= 80 && unsolvable >= 80, "{solvable} and {unsolvable}");
}
