//! `solve --any` on every bundled problem.

use serde_json::json;
use statewalk::InputError;
use statewalk::job::{
    About, Catalogue, Input, Instance, Instances, Job, PathAbilities, Plugin, Silent,
};
use statewalk::problems::eight_puzzle::{EightPuzzle, Heuristic};
use statewalk::problems::tiles::Board;

use crate::desk::{Desk, json, run};

/// For each problem, an instance with a solution and one without.
const INSTANCES: [(&str, &str, &str); 8] = [
    ("eight-puzzle", "867254301", "213456780"),
    ("tiles", "5,1,2,4/9,6,3,8/13,10,7,11/0,14,15,12", "2,1/3,0"),
    ("queens", "30", "3"),
    ("sudoku", "1.../..2./.3../...4", "12../..3./..../..4."),
    ("cover", "--file possible", "--file impossible"),
    ("grid", "S..../.###./...#./.#.#G", "S#G"),
    ("graph", "S,A,1/A,G,2/S,G,4 --from S --to G", "S,A,1/G,A,2 --from S --to G"),
    ("permutation", "\"R U F R2\" --definition 2x2x2", "F --definition 2x2x2 --moves U,R"),
];

#[test]
fn it_agrees_with_the_usual_search_and_claims_no_more_than_is_true() {
    let desk = Desk::new()
        .with("possible", "a b c\na b\nb c\nc\n")
        .with("impossible", "a b c\na b\nb c\n");
    let listed = run("solve --help").out;
    for (problem, solvable, unsolvable) in INSTANCES {
        assert!(listed.contains(problem));
        let solve = |options: &str| {
            desk.json(&format!("solve {problem} {solvable} {options}")).exits(0).records().remove(0)
        };
        let [usual, first, last] = ["", "--any", "--any --time-limit 600"].map(solve);
        let [least, found] = [&usual, &first].map(|run| run["cost"].as_f64());
        assert!(first["status"] == "solved" && least <= found, "{first}");
        assert!(first["optimal"] == false || least == found, "{first}");
        assert_eq!(
            [&last["cost"], &last["optimal"]],
            [&usual["cost"], &usual["optimal"]],
            "{last}"
        );
        desk.json(&format!("solve {problem} {unsolvable} --any"))
            .exits(1)
            .has(json!({"status": "unsolvable"}));
    }
}

#[test]
fn a_limit_before_the_first_solution_is_a_stop() {
    for instance in ["eight-puzzle 867254301", "permutation \"R U F R2 U F2\" --definition 3x3x3"] {
        json(&format!("solve {instance} --any --max-expanded 2"))
            .exits(3)
            .has(json!({"status": "stopped", "cost": null}));
    }
}

/// The 8-puzzle, with estimates so dear that a trial has only 3,000.
struct Tried;

impl Plugin for Tried {
    fn about(&self) -> About {
        About::new("tried", "").heuristics(&["manhattan", "misplaced"])
    }

    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let (board, goal): (Board, Board) = (input.text.parse()?, Board::solved(3, 3)?);
        let instance = Instance::new("board", move |request| {
            let is_weak = request.heuristic == "misplaced";
            let heuristic = if is_weak { Heuristic::Misplaced } else { Heuristic::Manhattan };
            let abilities = PathAbilities::NONE.estimate_effort(|_| 200_000);
            Ok(Job::path(EightPuzzle::new(&board, &goal, heuristic)?).with(&abilities).job())
        });
        let trials = [("astar", "misplaced"), ("astar", "manhattan")];
        Ok(vec![Ok(instance.trials(&trials).quickest(&[("best-first", "manhattan")]))])
    }
}

#[test]
fn the_first_trial_that_ends_gives_the_answer_and_the_work_of_all_is_counted() {
    let catalogue = Catalogue::new().with(Tried);
    let session = catalogue.open("tried", &Silent).unwrap();
    for (board, finisher, lost_trials) in [
        ("123456078", ["astar", "misplaced"], 0),
        ("231584675", ["astar", "manhattan"], 1),
        ("867254301", ["best-first", "manhattan"], 2),
    ] {
        let instance = session.read(board).unwrap().remove(0).unwrap();
        let run = session.solve(&instance, &session.quickest(&instance, None).unwrap()).unwrap();
        let alone = session.configuration(&instance, Some(finisher[0]), Some(finisher[1])).unwrap();
        let alone = session.solve(&instance, &alone).unwrap();
        assert_eq!([&run.strategy, &run.heuristic], finisher);
        assert_eq!((run.cost, run.optimal), (alone.cost, alone.optimal));
        assert_eq!((run.stats.evaluated - alone.stats.evaluated) / 2900, lost_trials);
    }
}
