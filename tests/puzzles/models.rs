//! Models against published answers, and their refusals.

#[path = "../../benches/models/classics.rs"]
mod classics;

use statewalk::constraint::local::{LocalStrategy, MinConflicts};
use statewalk::constraint::{self, Backtracking, Count, Counter, Solutions};
use statewalk::model::{
    Conflict, Domains, Model, ModelError, Order, Propagation, Propagator, Variable,
};
use statewalk::{Budget, ConstraintProblem, ShowChoices, StopReason};

use crate::random_models::every_setting;

fn count(model: Result<Model, ModelError>) -> u128 {
    Count::new().solutions_of(&model.unwrap()).unwrap().solutions
}

fn shortest_ruler(marks: i64) -> Option<i64> {
    let optimum = classics::golomb(marks).unwrap().optimise(&Budget::new());
    optimum.value.filter(|_| optimum.optimal)
}

#[test]
fn the_classics_have_their_published_answers() {
    assert_eq!([0, 1, 2, 3, 6, 9].map(|n| count(classics::queens(n))), [1, 1, 0, 0, 4, 352]);
    assert_eq!([4, 5].map(|n| count(classics::latin(n))), [576, 161_280]);
    assert_eq!([3, 4].map(|n| count(classics::magic(n))), [8, 7_040]);
    assert_eq!([8, 9].map(|n| count(classics::costas(n))), [444, 760]);
    assert_eq!([8, 9].map(shortest_ruler), [Some(34), Some(44)]);
}

#[test]
#[ignore = "takes several seconds"]
fn larger_classics_have_their_published_answers() {
    assert_eq!(count(classics::costas(10)), 2_160);
    assert_eq!(shortest_ruler(10), Some(55));
}

#[test]
fn more_inference_expands_fewer_nodes() {
    let expanded = |kind: &Propagation| {
        let model = classics::queens(8).unwrap().with_order(Order::InOrder).with_propagation(*kind);
        Count::new().solutions_of(&model).unwrap().expanded
    };
    let nodes: Vec<u64> = Propagation::ALL.iter().map(expanded).collect();
    // The textbook's tree has 2,057 nodes, of which 92 are solutions.
    assert_eq!(nodes[0], 2057 - 92);
    assert!(nodes.is_sorted_by(|weaker, stronger| weaker > stronger), "{nodes:?}");
}

/// Only a tree that is larger than its split has weights that change between the units.
#[cfg(all(feature = "threads", feature = "files"))]
#[test]
fn a_count_that_learns_weights_is_exact_on_threads_in_shards_and_when_resumed() {
    let model = classics::queens(11).unwrap().with_order(Order::WeightedDegree);
    let model = model.with_propagation(Propagation::ForwardChecking);
    let shard = |index| {
        let count = Count::new().shard(constraint::Shard::new(index, 3).unwrap());
        count.run_parallel(&Backtracking::new(&model), 1 + index as usize).unwrap().solutions
    };
    assert_eq!((0..3).map(shard).sum::<u128>(), 2680);

    let folder = tempfile::tempdir().unwrap();
    let saved = || Count::new().checkpoint(folder.path().join("saved"), "queens");
    let stopped = saved().within(&Budget::new().expansions(20_000)).solutions_of(&model).unwrap();
    assert_eq!(stopped.stop_reason, Some(StopReason::Expansions));
    let refusal = saved().solutions_of(&model.clone().with_order(Order::InOrder)).unwrap_err();
    assert!(refusal.to_string().contains("another job"), "{refusal}");
    assert_eq!(saved().solutions_of(&model).unwrap().solutions, 2680);
}

#[test]
fn a_split_has_the_same_name_each_time_that_the_model_is_made() {
    let split = |n| Backtracking::new(&classics::queens(n).unwrap()).split();
    assert!(split(7) == split(7) && split(7) != split(8));
}

#[test]
fn min_conflicts_places_many_queens() {
    let (mut model, n) = (Model::new(), 60);
    let queens = model.array("q", n, 0..n as i64).unwrap();
    for slope in [0, 1, -1] {
        model
            .all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row))
            .unwrap();
    }
    let values = MinConflicts::new().solve(&model, 1, &Budget::new()).state.values();
    for (row, above) in (0..n).flat_map(|row| (0..row).map(move |above| (row, above))) {
        let apart = values[queens[row]].abs_diff(values[queens[above]]) as usize;
        assert!(apart != 0 && apart != row - above);
    }
}

#[test]
fn an_empty_domain_is_unsolvable_and_named() {
    let mut model = Model::new();
    let (x, y) = (model.variable("x", 0..3).unwrap(), model.variable("slot", []).unwrap());
    model.minimise(x + y).unwrap();
    for model in every_setting(&model) {
        assert_eq!(model.why_unsolvable().unwrap(), "`slot` has an empty domain");
        assert_eq!(Solutions::new(&model).count(), 0);
        let optimum = model.optimise(&Budget::new());
        assert_eq!((optimum.bound, optimum.optimal, optimum.stop_reason), (None, false, None));
    }
    assert!(!MinConflicts::new().restarts(1).solve(&model, 1, &Budget::new()).is_solved());
}

#[test]
fn a_domain_past_the_stated_size_is_refused_at_once() {
    let mut model = Model::new();
    let widest = model.variable("x", 0..65_536).unwrap();
    for range in [0..=65_536, i64::MIN..=i64::MAX] {
        let error = model.variable("wide", range).unwrap_err();
        assert!(matches!(error, ModelError::DomainTooLarge { variable, .. } if variable == "wide"));
    }
    assert!(
        model
            .all_different([2 * widest, widest + 1])
            .unwrap_err()
            .to_string()
            .contains("`2*x` is too wide")
    );
    model.require((3 * widest).equals(180_000)).unwrap();
    assert_eq!(constraint::first(&model).unwrap().state[widest], 60_000);
}

#[test]
fn what_can_overflow_is_refused_and_what_cannot_is_exact() {
    let mut model = Model::new();
    let [x, y] = model.variables(["x", "y"], -4..=4).unwrap();
    let huge = || x * i64::MAX * i64::MAX * i64::MAX;
    for expression in [x * (1 << 59), huge(), huge() - huge(), y + i64::MIN, huge().abs()] {
        assert!(matches!(
            model.require(expression.clone().at_most(0)),
            Err(ModelError::Overflow { .. })
        ));
        assert!(matches!(model.maximise(expression), Err(ModelError::Overflow { .. })));
    }
    assert!(matches!(model.variable("z", [i64::MAX]), Err(ModelError::Overflow { .. })));
    model.require((x * (1 << 57)).equals(y * (1 << 56))).unwrap();
    model.maximise(y * (1 << 58)).unwrap();
    for model in every_setting(&model) {
        assert_eq!(Solutions::new(&model).count(), 5);
        assert_eq!(model.optimise(&Budget::new()).value, Some(1 << 60));
    }
}

/// The variables' sum is even. It narrows nothing.
struct Even(Vec<Variable>);

impl Propagator for Even {
    fn variables(&self) -> Vec<Variable> {
        self.0.clone()
    }

    fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let sum: Option<i64> = self.0.iter().map(|&it| domains.get(it).unwrap()).sum();
        if sum.is_some_and(|sum| sum % 2 != 0) { Err(Conflict) } else { Ok(()) }
    }
}

#[test]
fn a_users_propagator_works_under_every_setting() {
    let mut model = Model::new();
    let digits = model.array("d", 3, 0..3).unwrap();
    model.add_propagator(Even(digits)).unwrap();
    assert!(every_setting(&model).all(|model| Solutions::new(&model).count() == 14));
}

#[test]
fn a_variable_of_another_model_is_refused_everywhere() {
    let (mut model, mut other) = (Model::new(), Model::new());
    let (own, foreign) = (model.variable("x", 0..2).unwrap(), other.variable("x", 0..2).unwrap());
    let results = [
        model.require((own - foreign).abs().equals(1)),
        model.all_different([own, foreign]),
        model.allow([foreign], [[0]]),
        model.require_that([foreign], |_| true),
        model.add_propagator(Even(vec![foreign])),
        model.minimise(foreign),
        model.name(foreign).map(drop),
        model.start().get(foreign).map(drop),
    ];
    assert!(
        results.iter().all(|result| *result == Err(ModelError::ForeignVariable)),
        "{results:?}"
    );
    assert!(matches!(model.allow([own], [[0, 1]]), Err(ModelError::TupleLength { values: 2, .. })));
    assert_eq!(Solutions::new(&model).count(), 2);
}

#[test]
fn a_picture_shows_the_domains_as_they_shrink() {
    let model = classics::queens(4).unwrap().with_propagation(Propagation::ForwardChecking);
    let mut pictures = Vec::new();
    model.choices(&model.start(), |_, next| pictures.push(model.picture(&next, &[]).to_string()));
    assert_eq!(pictures[0], "q0 0 . . .\nq1 . . 2 3\nq2 . 1 . 3\nq3 . 1 2 .");
}

#[test]
fn a_chain_of_wide_variables_takes_little_memory() {
    for are_different in [false, true] {
        let mut model = Model::new();
        let chain = model.array("x", 100, 0..65536).unwrap();
        for pair in chain.windows(2) {
            model.require(pair[0].less_than(pair[1])).unwrap();
        }
        if are_different {
            model.all_different(chain.clone()).unwrap();
        }
        let mut solutions = Solutions::new(&model).within(&Budget::new().memory(50 << 20));
        let found = solutions.next().unwrap().state;
        assert!(chain.iter().map(|&it| found[it]).eq(0..100));
    }
}

#[test]
fn wide_domains_with_holes_are_counted_as_brute_force_does() {
    let wide = || (0..40_000_i64).filter(|value| value % 997 < 2);
    let expected = wide().flat_map(|x| wide().map(move |y| (x, y)));
    let expected = expected.filter(|&(x, y)| x != y && x + y <= 30_000 && x + 1 != y).count();
    let mut model = Model::new();
    let [x, y] = model.variables(["x", "y"], Vec::from_iter(wide())).unwrap();
    model.all_different([x, y]).unwrap();
    model.require((x + y).at_most(30_000)).unwrap();
    model.require((x + 1).differs_from(y)).unwrap();
    for model in every_setting(&model) {
        assert_eq!(count(Ok(model)), expected as u128);
    }
}
