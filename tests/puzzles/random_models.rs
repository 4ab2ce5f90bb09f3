//! Random small models against brute force, under every setting.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::constraint::local::{LocalProblem, LocalStrategy, MinConflicts};
use statewalk::constraint::{Count, Shard, Solutions};
use statewalk::model::{Expression, Improvements, Model, Order, Propagation, Variable};
use statewalk::{Budget, ConstraintProblem, Random};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn every_setting(model: &Model) -> impl Iterator<Item = Model> {
    let pairs = Propagation::ALL
        .iter()
        .flat_map(|&kind| Order::ALL.iter().map(move |&order| (kind, order)));
    pairs.map(|(kind, order)| model.clone().with_propagation(kind).with_order(order))
}

/// An expression that can be both stated and evaluated. A variable's number wraps round.
#[derive(Clone, Debug)]
enum Term {
    Variable(usize),
    Constant(i64),
    Sum(Vec<(i64, Term)>),
    Abs(Box<Term>),
}

#[derive(Clone, Debug)]
enum Rule {
    Compare(u8, Term, Term),
    AllDifferent(Vec<Term>),
    Allow(Vec<usize>, Vec<[i64; 3]>),
    /// A closure: a mix of three variables is not a multiple of the number.
    Indivisible([usize; 3], i64),
    Element(usize, Vec<Term>, usize),
    Regular(Vec<usize>, Vec<(usize, i64, usize)>, Vec<usize>),
    Circuit(Vec<usize>),
}

fn at<T: Copy>(all: &[T], number: usize) -> T {
    all[number % all.len()]
}

fn picked<T: Copy>(all: &[T], numbers: &[usize]) -> Vec<T> {
    numbers.iter().map(|&number| at(all, number)).collect()
}

impl Term {
    fn stated(&self, variables: &[Variable]) -> Expression {
        match self {
            Self::Variable(number) => at(variables, *number).into(),
            Self::Constant(value) => (*value).into(),
            Self::Sum(terms) => {
                terms.iter().map(|(factor, term)| *factor * term.stated(variables)).sum()
            }
            Self::Abs(term) => term.stated(variables).abs(),
        }
    }

    fn value(&self, values: &[i64]) -> i64 {
        match self {
            Self::Variable(number) => at(values, *number),
            Self::Constant(value) => *value,
            Self::Sum(terms) => {
                terms.iter().map(|(factor, term)| factor * term.value(values)).sum()
            }
            Self::Abs(term) => term.value(values).abs(),
        }
    }
}

impl Rule {
    fn state(&self, model: &mut Model, variables: &[Variable]) {
        match self {
            Self::Compare(kind, left, right) => {
                let (left, right) = (left.stated(variables), right.stated(variables));
                model.require(match kind {
                    0 => left.equals(right),
                    1 => left.differs_from(right),
                    2 => left.at_most(right),
                    3 => left.at_least(right),
                    4 => left.less_than(right),
                    _ => left.greater_than(right),
                })
            }
            Self::AllDifferent(terms) => {
                model.all_different(terms.iter().map(|it| it.stated(variables)))
            }
            Self::Allow(scope, tuples) => model.allow(
                scope.iter().map(|&number| at(variables, number)).collect::<Vec<_>>(),
                tuples.iter().map(|tuple| &tuple[..scope.len()]),
            ),
            &Self::Indivisible(scope, divisor) => model
                .require_that(scope.map(|number| at(variables, number)), move |[a, b, c]| {
                    (a * b + c) % divisor != 0
                }),
            Self::Element(index, items, value) => {
                let items = items.iter().map(|it| it.stated(variables));
                model.element(at(variables, *index), items, at(variables, *value))
            }
            Self::Regular(scope, transitions, accepting) => {
                model.regular(picked(variables, scope), transitions.clone(), accepting.clone())
            }
            Self::Circuit(scope) => model.circuit(picked(variables, scope)),
        }
        .unwrap();
    }

    fn holds(&self, values: &[i64]) -> bool {
        match self {
            Self::Compare(kind, left, right) => {
                let (a, b) = (left.value(values), right.value(values));
                [a == b, a != b, a <= b, a >= b, a < b, a > b][usize::from(*kind)]
            }
            Self::AllDifferent(terms) => {
                terms.iter().map(|term| term.value(values)).collect::<BTreeSet<_>>().len()
                    == terms.len()
            }
            Self::Allow(scope, tuples) => tuples.iter().any(|tuple| {
                scope.iter().zip(tuple).all(|(&number, &value)| at(values, number) == value)
            }),
            Self::Indivisible(scope, divisor) => {
                let [a, b, c] = scope.map(|number| at(values, number));
                (a * b + c) % divisor != 0
            }
            Self::Element(index, items, value) => {
                let item = items.get(at(values, *index) as usize);
                item.is_some_and(|item| item.value(values) == at(values, *value))
            }
            Self::Regular(scope, transitions, accepting) => {
                let step = |states: Vec<usize>, value: i64| {
                    transitions
                        .iter()
                        .filter(|it| states.contains(&it.0) && it.1 == value)
                        .map(|it| it.2)
                        .collect()
                };
                picked(values, scope)
                    .into_iter()
                    .fold(vec![0], step)
                    .iter()
                    .any(|it| accepting.contains(it))
            }
            Self::Circuit(scope) => {
                let next = picked(values, scope);
                let trip =
                    std::iter::successors(Some(0), |&place| next.get(place as usize).copied());
                let visited = Vec::from_iter(trip.skip(1).take(next.len()));
                visited.last().is_none_or(|&last| last == 0)
                    && (0..next.len() as i64).all(|it| visited.contains(&it))
            }
        }
    }
}

fn terms() -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![4 => (0..6_usize).prop_map(Term::Variable), 1 => (-4..=4_i64).prop_map(Term::Constant)];
    leaf.prop_recursive(2, 5, 3, |inner| {
        let factor = prop_oneof![Just(1), Just(-1), -3..=3_i64];
        let sum = vec((factor, inner), 1..=3).prop_map(Term::Sum);
        prop_oneof![2 => sum.clone(), 1 => sum.prop_map(|sum| Term::Abs(Box::new(sum)))]
    })
}

fn rules() -> impl Strategy<Value = Rule> {
    let offset = |(number, offset)| {
        Term::Sum(vec![(1, Term::Variable(number)), (1, Term::Constant(offset))])
    };
    prop_oneof![
        4 => (0..6_u8, terms(), terms()).prop_map(|(kind, left, right)| Rule::Compare(kind, left, right)),
        1 => vec(terms(), 0..=4).prop_map(Rule::AllDifferent),
        2 => vec(-1..=1_i64, 2..=5).prop_map(move |offsets| Rule::AllDifferent((0..).zip(offsets).map(offset).collect())),
        1 => (vec(0..6_usize, 0..=3), vec([-2..=3_i64, -2..=3, -2..=3], 0..40)).prop_map(|(scope, tuples)| Rule::Allow(scope, tuples)),
        1 => ([0..6_usize, 0..6, 0..6], 2..5_i64).prop_map(|(scope, divisor)| Rule::Indivisible(scope, divisor)),
        1 => (0..6_usize, vec(terms(), 0..=4), 0..6_usize).prop_map(|(index, items, value)| Rule::Element(index, items, value)),
        1 => (vec(0..6_usize, 0..=4), vec((0..3_usize, -2..=3_i64, 0..4_usize), 0..25), vec(0..4_usize, 0..3))
            .prop_map(|(scope, transitions, accepting)| Rule::Regular(scope, transitions, accepting)),
        1 => prop_oneof![(0..=4_usize).prop_map(|places| (0..places).collect()), vec(0..6_usize, 2)].prop_map(Rule::Circuit),
    ]
}

/// Small dense domains, sparse ones that span several words, or one that must be halved.
fn domains() -> impl Strategy<Value = Vec<Vec<i64>>> {
    let small = || vec(-2..=3_i64, 1..=6);
    prop_oneof![
        6 => vec(small(), 1..=5),
        2 => vec(vec((-2..=2_i64, -1..=1_i64).prop_map(|(word, bit)| 64 * word + bit), 1..=5), 2..=4),
        1 => (-70..5_i64, 65..140_i64, small()).prop_map(|(least, size, other)| vec![(least..least + size).collect(), other]),
    ]
}

fn stated(domains: &[Vec<i64>], rules: &[Rule]) -> (Model, Vec<Variable>) {
    let mut model = Model::new();
    let variables: Vec<_> =
        domains.iter().map(|it| model.variable("x", it.clone()).unwrap()).collect();
    rules.iter().for_each(|rule| rule.state(&mut model, &variables));
    (model, variables)
}

/// In ascending order.
fn brute_force(domains: &[Vec<i64>], rules: &[Rule]) -> Vec<Vec<i64>> {
    let mut tuples = vec![Vec::new()];
    for domain in domains.iter().map(BTreeSet::from_iter) {
        tuples = tuples
            .iter()
            .flat_map(|tuple| domain.iter().map(|&&it| [&tuple[..], &[it]].concat()))
            .collect();
    }
    tuples.retain(|tuple| rules.iter().all(|rule| rule.holds(tuple)));
    tuples
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_setting_finds_exactly_the_solutions_of_brute_force(domains in domains(), rules in vec(rules(), 0..=3)) {
        let ((model, variables), expected) = (stated(&domains, &rules), brute_force(&domains, &rules));
        for model in every_setting(&model) {
            let read = Solutions::new(&model).map(|found| variables.iter().map(|&it| found.state[it]).collect());
            let mut found: Vec<Vec<i64>> = read.collect();
            found.sort_unstable();
            prop_assert_eq!(&found, &expected, "{:?}", model);
        }
    }

    #[test]
    fn every_setting_proves_the_optimum_and_never_gives_a_false_bound(
        domains in domains(), rules in vec(rules(), 0..=2), objective in terms(), sign in prop_oneof![Just(1), Just(-1_i64)],
    ) {
        let ((mut model, variables), solutions) = (stated(&domains, &rules), brute_force(&domains, &rules));
        let goal = objective.stated(&variables);
        if sign > 0 { model.minimise(goal) } else { model.maximise(goal) }.unwrap();
        let best = solutions.iter().map(|it| objective.value(it)).min_by_key(|value| sign * value);
        for model in every_setting(&model) {
            let (mut search, mut costs) = (Improvements::new(&model), Vec::new());
            let optimum = loop {
                search = search.within(&Budget::new().expansions(2));
                for (solution, value) in search.by_ref() {
                    let values: Vec<i64> = variables.iter().map(|&it| solution[it]).collect();
                    prop_assert!(solutions.binary_search(&values).is_ok() && objective.value(&values) == value);
                    costs.push(sign * value);
                }
                let so_far = search.optimum();
                prop_assert!(best.is_none_or(|best| so_far.bound.is_some_and(|bound| sign * bound <= sign * best)));
                if so_far.stop_reason.is_none() {
                    break so_far;
                }
                prop_assert!(!so_far.optimal);
            };
            prop_assert!(costs.is_sorted_by(|earlier, later| earlier > later));
            prop_assert_eq!((optimum.value, optimum.bound, optimum.optimal), (best, best, best.is_some()), "{:?}", model);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A large group has a propagator of its own. Most members are constants, for brute force's sake.
    #[test]
    fn a_large_all_different_has_exactly_the_solutions_of_brute_force(
        domains in vec(vec(55..75_i64, 1..=5), 1..=4), offset in -70..70_i64, extra in 0..200_i64,
    ) {
        let shifted = |number| Term::Sum(vec![(1, Term::Variable(number)), (offset * (number as i64 % 2), Term::Constant(1))]);
        let constants = (0..24).map(|index| 3 * index + 30).chain([extra]).map(Term::Constant);
        let rules = [Rule::AllDifferent((0..domains.len()).map(shifted).chain(constants).collect())];
        let expected = brute_force(&domains, &rules).len();
        prop_assert!(every_setting(&stated(&domains, &rules).0).all(|it| Solutions::new(&it).count() == expected));
    }

    #[test]
    fn shards_add_up_and_each_choice_leaves_less_to_decide(domains in domains(), rules in vec(rules(), 0..=2)) {
        let ((model, _), expected) = (stated(&domains, &rules), brute_force(&domains, &rules).len());
        for model in every_setting(&model) {
            let part = |index| Count::new().shard(Shard::new(index, 2).unwrap()).solutions_of(&model).unwrap();
            prop_assert_eq!(part(0).solutions + part(1).solutions, expected as u128);
            let mut pending = vec![model.start()];
            while let Some(state) = pending.pop() {
                model.choices(&state, |_, next| {
                    assert!(model.remaining(&next) < model.remaining(&state));
                    pending.push(next);
                });
            }
        }
    }

    #[test]
    fn local_search_sees_a_conflict_exactly_where_a_rule_is_broken(domains in domains(), rules in vec(rules(), 0..=3)) {
        let ((model, variables), mut random) = (stated(&domains, &rules), Random::new(1));
        let holds = |state: &statewalk::model::Candidate| {
            let values: Vec<i64> = variables.iter().map(|&it| state.values()[it]).collect();
            rules.iter().all(|rule| rule.holds(&values))
        };
        let mut state = model.random_state(&mut random);
        for _ in 0..30 {
            prop_assert_eq!(model.conflicts(&state) == 0, holds(&state));
            let step = model.random_move(&state, &mut random).unwrap();
            let expected = model.conflicts(&state) as i64 + model.change(&state, &step);
            model.apply(&mut state, step);
            prop_assert_eq!(model.conflicts(&state) as i64, expected);
        }
        let report = MinConflicts::new().restarts(0).solve(&model, 1, &Budget::new().expansions(30));
        prop_assert_eq!(report.is_solved(), holds(&report.state));
    }
}
