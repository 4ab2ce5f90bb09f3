//! Each finding, on a puzzle that is broken in just that way.

use statewalk::derived::{Builder, DeriveError, check};
use statewalk::job::{Catalogue, Puzzle, Silent};
use statewalk::lab::{self, Fault};
use statewalk::{Budget, Problem, Shape, Show};

use super::failing::assert_failure_is_reported;
use super::tokens::{Flaw, Tokens};

fn broken(flaw: Flaw) -> Tokens {
    let mut puzzle = Tokens::ring(6, 3).flawed(flaw);
    puzzle.goals.push(vec![0, 2, 3]);
    puzzle
}

fn refusal(puzzle: &Tokens) -> Fault {
    match Builder::new().build(puzzle, &Budget::new()) {
        Err(DeriveError::Unsound { fault, .. }) => fault,
        other => panic!("{other:?} for {puzzle:?}"),
    }
}

#[test]
fn each_fault_is_found_near_the_start_and_stops_a_build() {
    for (flaw, fault, detail) in [
        (Flaw::NeedsAnother, Fault::FalseAbstraction, "with only pieces [0],"),
        (Flaw::DearerAlone, Fault::FalseAbstraction, "no move at cost 1 or less"),
        (Flaw::PayerIsFirstOnTheBoard, Fault::FalsePayer, "piece 0 pays"),
        (Flaw::LosesAToken, Fault::MisplacedPiece, "gives piece 0 no place"),
        (Flaw::SharesASpot, Fault::MisplacedPiece, "both in spot 1"),
        (Flaw::ListsAFalseGoal, Fault::FalseGoals, "`is_goal` denies it"),
        (Flaw::OmitsAGoal, Fault::FalseGoals, "does not list"),
        (Flaw::ListsNoGoals, Fault::FalseGoals, "not context"),
    ] {
        let puzzle = broken(flaw);
        let findings = check(&puzzle, &Budget::new()).unwrap();
        let finding = findings
            .iter()
            .find(|finding| finding.kind == fault)
            .unwrap_or_else(|| panic!("{flaw:?}: {findings:?}"));
        assert!(
            finding.detail.contains(detail) && finding.path.len() <= 2,
            "{flaw:?}: {finding:?}"
        );
        assert!(findings.len() == 1 || flaw == Flaw::SharesASpot, "{flaw:?}: {findings:?}");
        assert!(findings.iter().any(|finding| finding.kind == refusal(&puzzle)));
    }
}

#[test]
fn a_false_promise_of_undirected_moves_stops_a_build() {
    let mut puzzle = Tokens::ring(6, 2);
    puzzle.arcs.retain(|arc| arc.1 == (arc.0 + 1) % 6);
    assert_eq!(refusal(&puzzle), Fault::FalseShape);
    assert_eq!(check(&puzzle, &Budget::new()).unwrap()[0].kind, Fault::FalseShape);
}

#[test]
fn a_pair_that_is_not_redundant_is_found() {
    let puzzle = Tokens::ring(9, 2).flawed(Flaw::NeverTheSameTokenTwice);
    let findings = lab::check(&puzzle, &Budget::new()).findings;
    assert_eq!(
        (findings.len(), findings[0].kind, findings[0].path.len()),
        (1, Fault::FalseRedundancy, 0)
    );
    assert_eq!(refusal(&puzzle), Fault::FalseRedundancy);
}

/// Counters that each go up by one. Any two moves commute.
struct Counters(fn(usize, usize) -> bool);

impl Problem for Counters {
    type State = [u8; 3];
    type Code = [u8; 3];
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> [u8; 3] {
        [0; 3]
    }

    fn encode(&self, counts: &[u8; 3]) -> [u8; 3] {
        *counts
    }

    fn successors(&self, counts: &[u8; 3], mut emit: impl FnMut(usize, [u8; 3], u32)) {
        for counter in (0..3).filter(|&counter| counts[counter] < 4) {
            emit(
                counter,
                std::array::from_fn(|index| counts[index] + u8::from(index == counter)),
                1,
            );
        }
    }

    fn is_goal(&self, counts: &[u8; 3]) -> bool {
        *counts == [3, 3, 3]
    }

    fn is_redundant(&self, &last: &usize, &next: &usize) -> bool {
        (self.0)(last, next)
    }

    fn shape(&self) -> Shape {
        Shape::new().equal_steps()
    }
}

#[test]
fn only_searches_without_a_table_skip_redundant_moves() {
    use statewalk::{Bfs, Cycles, IdaStar, Strategy};

    let (ordered, plain) = (Counters(|last, next| next < last), Counters(|_, _| false));
    assert!(lab::check(&ordered, &Budget::new()).is_confirmed());
    let generated = |strategy: &dyn Strategy<Counters>| {
        [&ordered, &plain].map(|problem| {
            let report = strategy.solve(problem).unwrap();
            assert_eq!(report.cost(), Some(9));
            report.stats.generated
        })
    };
    let [skipping, all] = generated(&IdaStar::new());
    assert!(20 * skipping < all, "{skipping} {all}");
    for [skipping, all] in
        [generated(&Bfs::new()), generated(&IdaStar::new().cycles(Cycles::Table))]
    {
        assert_eq!(skipping, all);
    }
}

#[test]
fn skipping_both_orders_of_two_moves_is_found() {
    let findings = lab::check(&Counters(|last, next| last + next == 1), &Budget::new()).findings;
    assert_eq!((findings[0].kind, findings[0].other), (Fault::FalseRedundancy, Some([1, 1, 0])));
}

pub const METHODS: [&str; 10] = [
    "starts",
    "encode",
    "successors",
    "is_goal",
    "pieces",
    "locate",
    "arrange",
    "goal_states",
    "rules",
    "payer",
];
pub const FAILED: DeriveError = DeriveError::Search(statewalk::SearchError::ProblemFailed);

#[test]
fn a_problem_that_fails_gets_no_tables_and_no_findings() {
    let undirected = Tokens::ring(7, 3);
    for puzzle in [Tokens { shape: Shape::new(), ..undirected.clone() }, undirected] {
        assert_failure_is_reported(&puzzle, &METHODS, |puzzle| {
            Builder::new().memory(20_000).build(puzzle, &Budget::new()).err() == Some(FAILED)
        });
    }
    assert_failure_is_reported(&Tokens::ring(6, 2), &METHODS, |puzzle| {
        check(puzzle, &Budget::new()).err() == Some(FAILED)
    });
}

impl Show for Tokens {
    fn show_state(&self, places: &Vec<usize>) -> String {
        format!("<{places:?}>")
    }
    fn show_action(&self, action: &Self::Action) -> String {
        format!("{action:?}")
    }
}

#[test]
fn a_front_shows_the_states_of_a_refusal_in_the_puzzles_own_words() {
    let parse = |_: &str| Ok::<_, String>(broken(Flaw::ListsAFalseGoal));
    let catalogue = Catalogue::new().with(Puzzle::new("tokens", "", parse).derived());
    let session = catalogue.open("tokens", &Silent).unwrap();
    let instance = session.read("any").unwrap().remove(0).unwrap();
    for strategy in [None, Some("astar")] {
        let configuration = session.configuration(&instance, strategy, None).unwrap();
        let refusal = session.solve(&instance, &configuration).unwrap_err().to_string();
        assert!(refusal.contains("the state is <[1, 2, 3]>"), "{strategy:?}: {refusal}");
    }
}
