//! The tables that `Auto` derives as its search grows.

use statewalk::derived::Builder;
use statewalk::{
    Auto, Budget, Distances, Problem, Search, SearchError, Shape, Stage, Strategy, UniformCost,
};

use super::burnt::Burnt;
use super::tokens::{Flaw, Tokens};

/// Each token starts across the ring from its goal.
fn far(spots: usize, tokens: usize) -> Tokens {
    let start = (0..tokens).map(|token| spots / 2 + tokens - 1 - token).collect();
    Tokens { start, ..Tokens::ring(spots, tokens) }
}

fn sizes(stages: &[Stage]) -> Vec<usize> {
    stages.iter().filter_map(|stage| stage.table_memory).collect()
}

#[test]
fn an_easy_instance_gets_no_tables() {
    let report = Auto::new().derived().solve(&Tokens::ring(30, 4)).unwrap();
    assert_eq!((report.cost(), report.stages.len()), (Some(4.0), 1));
    assert_eq!(report.stages[0].to_string(), "bidirectional");
}

#[test]
fn a_hard_one_gets_them_once_it_has_paid_and_the_next_shares_them() {
    for shape in [Shape::new().equal_steps().undirected(), Shape::new()] {
        let (puzzle, auto) = (Tokens { shape, ..far(22, 4) }, Auto::new().derived());
        let (report, blind) =
            (auto.solve(&puzzle).unwrap(), UniformCost::new().solve(&puzzle).unwrap());
        assert_eq!((report.cost(), report.optimal), (blind.cost(), true));
        let stage = report.stages[1];
        assert_eq!(
            (stage.strategy, stage.table_memory),
            ("astar", Some(1 << 16)),
            "{:?}",
            report.stages
        );
        assert!(
            stage.generated_before >= 1 << 16 && report.stats.generated < blind.stats.generated / 2
        );

        let again = auto.solve(&puzzle).unwrap();
        assert!(again.cost() == report.cost() && again.stages[1].generated_before < 1 << 15);
    }
}

#[test]
fn a_run_repeats_whatever_its_pauses_and_threads() {
    let puzzle = far(22, 4);
    let unbroken = Auto::new().derived().solve(&puzzle).unwrap();
    let mut search = Search::new(Auto::new().derived(), &puzzle);
    while search.run(&Budget::new().expansions(333)).unwrap().stop_reason().is_some() {}
    let paused = search.report();
    assert_eq!((&paused.outcome, &paused.stages), (&unbroken.outcome, &unbroken.stages));
    #[cfg(feature = "threads")]
    for threads in [2, 5] {
        let report = Auto::new().derived().threads(threads).solve(&puzzle).unwrap();
        assert_eq!((&report.outcome, &report.stages), (&unbroken.outcome, &unbroken.stages));
        assert_eq!(report.stats.generated, unbroken.stats.generated);
    }
}

#[test]
fn tables_that_do_not_raise_the_estimate_are_left_unused() {
    // No token can reach the goal's spots, and tables of a directed puzzle with no goal in sight are blind.
    let mut puzzle = Tokens { goals: Vec::new(), shape: Shape::new().equal_steps(), ..far(18, 4) };
    puzzle.arcs.retain(|arc| arc.1 != 0);
    let report = Auto::new().derived().solve(&puzzle).unwrap();
    assert!(report.is_unsolvable() && report.stats.generated > 1 << 18, "{:?}", report.stats);
    assert_eq!(sizes(&report.stages), [0; 0]);
}

#[test]
fn the_tables_keep_to_the_memory_limit() {
    let puzzle = far(22, 4);
    let report =
        Search::new(Auto::new().derived(), &puzzle).run(&Budget::new().memory(200_000)).unwrap();
    assert_eq!(report.cost(), Auto::new().derived().solve(&puzzle).unwrap().cost());
    assert!(report.stages[1].follows_memory_limit && report.stats.bytes <= 250_000, "{report:?}");
    assert_eq!((sizes(&report.stages), report.stages[2].strategy), (vec![1 << 16], "ida-star"));
}

#[test]
fn false_pieces_are_an_error_and_no_answer() {
    let mut puzzle = far(22, 4).flawed(Flaw::OmitsAGoal);
    puzzle.goals.push(vec![14, 13, 12, 10]);
    assert!(matches!(Auto::new().derived().solve(&puzzle), Err(SearchError::BrokenContract(_))));
    assert_eq!(
        Auto::new().solve(&(&puzzle).with_heuristic(|_| Some(0.0))).unwrap().cost(),
        Some(1.0)
    );
}

#[cfg(feature = "files")]
#[test]
fn cached_tables_are_taken_at_once() {
    let (puzzle, folder) = (far(22, 4), tempfile::tempdir().unwrap());
    let solve =
        |edition| Auto::new().derived().cache(folder.path(), edition).solve(&puzzle).unwrap();
    let [first, second, changed] = ["one", "one", "two"].map(|edition| solve(edition).stages[1]);
    assert!(second.generated_before < first.generated_before / 2, "{first:?} {second:?}");
    assert_eq!(changed, first);
}

#[test]
fn more_memory_lowers_no_estimate_of_burnt_pancakes_and_none_is_too_high() {
    let stacks = Vec::from_iter((0..200).map(Burnt::<7>::new));
    let [small, large] = [1 << 13, 1 << 16]
        .map(|bytes| Builder::new().memory(bytes).build(&stacks[0], &Budget::new()).unwrap());
    assert_eq!([&small, &large].map(|it| it.patterns()[0].len()), [3, 4], "{small}; {large}");
    let truths = Distances::from_starts(Burnt::<7>::sorted(), &Budget::new()).unwrap();
    let mut rise = 0;
    for stack in &stacks {
        let [less, more] = [&small, &large].map(|it| it.estimate(stack, &stack.start()).unwrap());
        assert!(less <= more && Some(more) <= truths.get(&stack.start()), "{large}");
        rise += more - less;
    }
    assert!(rise > 20, "{rise}");
}
