//! Sliding tiles: the rules, the heuristics and the command.

use std::fmt::Debug;
use std::fs;

use serde_json::{Value, json};
use statewalk::problems::tiles::Heuristic::{LinearConflict, Manhattan, Misplaced};
use statewalk::problems::tiles::{Board, Cells, Heuristic, Packed16, Packed25, Tiles, Unpacked};
use statewalk::{Budget, IdaStar, Problem, Random, Reversible, Show, Strategy, lab};

use crate::desk::{Desk, answers, data, data_path, json, run};

/// The three named goals of a size, and an arbitrary one.
pub fn goals(width: usize, height: usize) -> [Board; 4] {
    let last = Board::solved(width, height).unwrap();
    let named = |name| last.goal(name).unwrap();
    [named("last"), named("first"), named("snail"), last.shuffled(&mut Random::new(3))]
}

/// A move on a plain array, if the board allows it.
fn slide(board: &Board, action: &str) -> Option<Board> {
    let mut tiles: Vec<usize> = board.tiles().iter().map(|&tile| tile.into()).collect();
    let (blank, width) = (tiles.iter().position(|&tile| tile == 0).unwrap(), board.width());
    let from = match action {
        "u" if blank >= width => blank - width,
        "l" if blank % width > 0 => blank - 1,
        "r" if blank % width < width - 1 => blank + 1,
        "d" if blank + width < tiles.len() => blank + width,
        _ => return None,
    };
    tiles.swap(blank, from);
    Some(Board::new(width, &tiles).unwrap())
}

fn replay(board: &Board, record: &Value) -> Board {
    let actions = record["actions"].as_array().unwrap().iter();
    actions.fold(board.clone(), |board, action| slide(&board, action.as_str().unwrap()).unwrap())
}

/// Walks at random beside a plain array. Each position must equal one made afresh from its board.
pub fn assert_moves_like_an_array<P>(start: &Board, puzzle_from: impl Fn(&Board) -> P)
where
    P: Show<State: PartialEq + Debug>,
{
    let (puzzle, mut random) = (puzzle_from(start), Random::new(1));
    let (mut state, mut board) = (puzzle.start(), start.clone());
    for _ in 0..100 {
        let mut next = Vec::new();
        puzzle
            .successors(&state, |action, state, _| next.push((puzzle.show_action(&action), state)));
        let found = next.iter().map(|(action, state)| (&action[..], puzzle.show_state(state)));
        let expected =
            ["u", "l", "r", "d"].map(|action| Some((action, slide(&board, action)?.to_string())));
        assert!(found.eq(expected.into_iter().flatten()), "{board}");
        let (action, reached) = next.swap_remove(random.below(next.len()));
        (state, board) = (reached, slide(&board, &action).unwrap());
        assert_eq!(state, puzzle_from(&board).start(), "{board}");
    }
}

#[track_caller]
pub fn assert_admissible_everywhere(puzzle: &impl Reversible, goal: &Board) {
    let check = lab::check_reversible(puzzle, &Budget::new());
    let half_of_all = (3..=goal.tiles().len() as u64).product::<u64>();
    assert_eq!((check.states, check.admissible), (half_of_all, Some(true)), "{goal}");
    assert!(check.findings.iter().all(|it| it.kind == lab::Fault::Inconsistency), "{goal}");
}

/// Estimates every board on a path that Manhattan distance proves optimal.
pub fn assert_admissible_on_a_path(goal: &Board, estimate: impl Fn(&Board) -> u32) {
    let start = goal.scrambled(30, &mut Random::new(5));
    let puzzle = Tiles::<Unpacked>::new(&start, goal, Manhattan).unwrap();
    let report = IdaStar::new().solve(&puzzle).unwrap();
    let path = &report.solution().unwrap().states;
    assert!(path.len() > 10);
    for (left, state) in (0..).zip(path.iter().rev()) {
        assert!(estimate(&puzzle.board(state)) <= left, "{}", puzzle.board(state));
    }
}

fn estimate(board: &Board, goal: &Board, heuristic: Heuristic) -> u32 {
    let puzzle = Tiles::<Unpacked>::new(board, goal, heuristic).unwrap();
    puzzle.heuristic(&puzzle.start()).unwrap()
}

#[test]
fn each_storage_moves_like_a_plain_array() {
    fn walk<C: Cells>(sizes: &[(usize, usize)]) {
        for goal in sizes.iter().map(|&(width, height)| goals(width, height)[3].clone()) {
            for heuristic in [Misplaced, Manhattan, LinearConflict] {
                let start = goal.shuffled(&mut Random::new(2));
                assert_moves_like_an_array(&start, |board| {
                    Tiles::<C>::new(board, &goal, heuristic).unwrap()
                });
            }
        }
    }
    walk::<Packed16>(&[(2, 2), (4, 4), (8, 2), (3, 5)]);
    walk::<Packed25>(&[(3, 3), (5, 5), (2, 12), (6, 4)]);
    walk::<Unpacked>(&[(3, 2), (6, 6), (16, 2), (16, 16)]);
}

#[test]
fn a_storage_refuses_a_board_that_it_cannot_hold() {
    let board = Board::solved(6, 3).unwrap();
    assert!(Tiles::<Packed16>::new(&board, &board, Manhattan).is_err());
}

#[test]
fn heuristics_are_admissible_on_whole_small_boards() {
    let boards = [goals(2, 2), goals(3, 2), goals(2, 3), goals(4, 2), goals(2, 4)].concat();
    for goal in boards.iter().chain(&goals(3, 3)[2..3]) {
        for heuristic in [Misplaced, Manhattan, LinearConflict] {
            assert_admissible_everywhere(
                &Tiles::<Packed16>::new(goal, goal, heuristic).unwrap(),
                goal,
            );
        }
    }
}

#[test]
fn heuristics_are_admissible_along_optimal_paths_of_large_boards() {
    for goal in [goals(4, 4), goals(5, 5), goals(7, 3), goals(10, 10)].concat() {
        for heuristic in [Misplaced, LinearConflict] {
            assert_admissible_on_a_path(&goal, |board| estimate(board, &goal, heuristic));
        }
    }
}

#[test]
fn a_reversed_row_costs_two_conflicts_not_three() {
    let (board, goal) = ("3 2 1/4 5 6/7 8 _".parse().unwrap(), Board::solved(3, 3).unwrap());
    assert_eq!(
        [Misplaced, Manhattan, LinearConflict].map(|it| estimate(&board, &goal, it)),
        [2, 4, 8]
    );
}

#[test]
fn the_snail_goal_winds_clockwise() {
    assert_eq!(goals(4, 4)[2].to_string(), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
    assert_eq!(goals(2, 3)[2].to_string(), "1 2/0 3/5 4");
}

#[test]
fn parity_answers_at_once_and_names_a_goal_that_can_be_reached() {
    let odd =
        json(r#"solve tiles "1 2 3/5 4 6/7 8 _""#).exits(1).prints("parity").prints("`snail`");
    odd.has(json!({"status": "unsolvable", "expanded": 0}));
    json(r#"explore tiles "1 2 3/5 4 6/7 8 _""#).has(json!({"states": 181_440}));
    json(r#"solve tiles "1 2 3 4/5 6 7 8/9 10 11 _/13 14 15 12" --heuristic manhattan"#)
        .has(json!({"actions": ["d"]}));
    json(r#"solve tiles "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 _""#).exits(1).keeps_quiet();
}

#[test]
fn a_small_rectangle_has_360_boards_of_each_parity() {
    json(r#"solve tiles "1 2 3/5 4 _""#).exits(1);
    json(r#"explore tiles "1 2 3/5 4 _""#).has(json!({"states": 360, "complete": true}));
}

#[test]
fn faulty_boards_and_goals_are_named() {
    run(r#"solve tiles "1 2 3/4 4 6/7 8 _""#).refuses("tile 4 is repeated, tile 5 is missing");
    run(r#"solve tiles "1 2/3 _" --goal snial"#).refuses("did you mean `snail`");
    run(r#"solve tiles "1 2/3 _" --goal 123456780"#).refuses("the goal is 3 wide");
    run(r#"solve tiles "1 2/3 _" --heuristic pdb:7-8"#).refuses("for 4×4 boards");
}

#[test]
fn generated_boards_repeat_with_their_seed_and_can_be_solved() {
    let generate =
        |seed| run(&format!("generate tiles 2x4 --count 9 --goal snail --seed {seed}")).out;
    assert_eq!(generate(1), generate(1));
    assert_ne!(generate(1), generate(2));
    let solved = Desk::new().with("in", generate(1)).json("solve tiles --file in --goal snail");
    assert_eq!(solved.exits(0).column("end"), json!(vec!["1 2/0 3/7 4/6 5"; 9]));
    let near = run("generate tiles 16 --moves 5 --seed 1").out;
    Desk::new().with("in", near).json("solve tiles --file in").has(json!({"cost": 5}));
    run("generate tiles 17").refuses("from 2 to 16");
}

#[test]
fn shards_share_out_a_file() {
    let desk = Desk::new().with("in", "a 1 2 3 0\nb 1 2 0 3\nc 0 2 1 3\nd 1 0 3 2\ne 0 1 3 2\n");
    let names = |shard| {
        desk.json(&format!("solve tiles --file in --shard {shard}/2")).exits(0).column("instance")
    };
    assert_eq!([names(0), names(1)], [json!(["a", "c", "e"]), json!(["b", "d"])]);
}

#[test]
fn a_random_5x5_gets_a_hint_whose_options_solve_it() {
    let board = run("generate tiles 5 --seed 1").out;
    let desk = Desk::new().with("in", &board);
    desk.run("solve tiles --file in --max-expanded 1000").exits(3).complains("--any");
    let costs = ["--any", "--any --time-limit 600 --max-expanded 50000"].map(|options| {
        let ran = desk.json(&format!("solve tiles --file in {options}")).exits(0);
        let record = &ran.has(json!({"optimal": false})).records()[0];
        assert_eq!(replay(&board.parse().unwrap(), record), Board::solved(5, 5).unwrap());
        record["cost"].as_u64()
    });
    assert!(costs[1] < costs[0], "{costs:?}");
}

#[test]
fn any_solves_every_size_for_every_goal_in_a_few_evaluations_a_move() {
    for (width, height) in [(2, 2), (2, 9), (3, 3), (7, 7), (12, 3), (16, 16)] {
        for goal in goals(width, height) {
            let board = goal.shuffled(&mut Random::new(1));
            let ran = json(&format!("solve tiles \"{board}\" --goal \"{goal}\" --any")).exits(0);
            let record = &ran.records()[0];
            assert_eq!(replay(&board, record), goal);
            let [cost, evaluated] = ["cost", "evaluated"].map(|it| record[it].as_u64().unwrap());
            assert!(evaluated <= 1000 + 30 * cost, "{evaluated} for {cost} moves from {board}");
        }
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn korfs_hundred_have_their_published_lengths() {
    let ran = Desk::new()
        .with_data("in", "tiles/korf100.txt")
        .json("solve tiles --file in --goal first")
        .exits(0);
    let lengths: Vec<u64> = answers("tiles/korf100-answers.csv").iter().map(|row| row[1]).collect();
    assert_eq!((ran.column("cost"), lengths.iter().sum()), (json!(lengths), 5305_u64));
    for (line, record) in data("tiles/korf100.txt").lines().zip(ran.records()) {
        let board = line.split_once(' ').unwrap().1.parse().unwrap();
        assert_eq!(replay(&board, &record), goals(4, 4)[1]);
        let how = json!([record["strategy"], record["heuristic"], record["optimal"]]);
        assert_eq!(how, json!(["ida-star", "pdb", true]));
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn manhattan_ida_star_generates_korfs_node_count() {
    let all = data("tiles/korf100.txt");
    let easy = [9, 12, 19, 30, 31, 42, 48, 55, 73, 79, 85, 86, 94, 97]
        .map(|number| all.lines().nth(number - 1).unwrap());
    let ran = Desk::new()
        .with("in", easy.join("\n"))
        .json("solve tiles --file in --goal first --heuristic manhattan");
    let sum = |field: &str| ran.records().iter().map(|it| it[field].as_u64().unwrap()).sum::<u64>();
    assert_eq!(sum("cost"), 643);
    assert!(sum("generated").abs_diff(22_869_268) <= 22_869, "{}", sum("generated"));
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn princetons_files_take_the_moves_in_their_names() {
    let files: Vec<_> = fs::read_dir(data_path("tiles/princeton")).unwrap().collect();
    assert!(files.len() >= 14);
    let mut desk = Desk::new();
    for name in files.into_iter().map(|file| file.unwrap().file_name().into_string().unwrap()) {
        let answer = name.trim_start_matches("puzzle").trim_end_matches(".txt").rsplit('-').next();
        let moves = answer.unwrap().parse::<u64>().ok();
        desk = desk.with_data(&name, &format!("tiles/princeton/{name}"));
        desk.json(&format!("solve tiles --file {name}"))
            .exits(moves.is_none().into())
            .has(json!({"cost": moves}));
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn ecole_42s_files_reach_the_snail_as_their_comments_say() {
    let solve = |name: &str| {
        Desk::new()
            .with_data("in", &format!("tiles/ecole42/{name}.txt"))
            .json("solve tiles --file in --goal snail")
    };
    solve("3s1").has(json!({"cost": 18}));
    solve("pdf_example_1").has(json!({"cost": 15}));
    solve("3u0").exits(1);
    solve("4s0").has(json!({"optimal": true, "end": goals(4, 4)[2].to_string()}));
}
