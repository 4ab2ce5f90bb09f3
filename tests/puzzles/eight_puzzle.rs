//! The packed code against a plain array, and the strategies against true distances.

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use statewalk::problems::eight_puzzle::{EightPuzzle, Heuristic};
use statewalk::problems::tiles::Board;
use statewalk::{
    AllCheapest, BestFirst, Budget, EventKind, NamedStrategy, Outcome, Problem, Random, ReportOf,
    Search, Strategy, lab,
};

type Tiles = [usize; 9];

const GOAL: Tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const SNAIL: Tiles = [1, 2, 3, 8, 0, 4, 7, 6, 5];
const BY_DISTANCE: [u64; 32] = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
    16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];

fn tiles(digits: &str) -> Tiles {
    std::array::from_fn(|cell| usize::from(digits.as_bytes()[cell] - b'0'))
}

fn cell_of(tile: usize, board: &Tiles) -> usize {
    board.iter().position(|&other| other == tile).unwrap()
}

fn slide(mut board: Tiles, way: char) -> Option<Tiles> {
    let blank = cell_of(0, &board);
    let to = match (way, blank / 3, blank % 3) {
        ('u', 1.., _) => blank - 3,
        ('l', _, 1..) => blank - 1,
        ('r', _, ..2) => blank + 1,
        ('d', ..2, _) => blank + 3,
        _ => return None,
    };
    board.swap(blank, to);
    Some(board)
}

fn key(board: &Tiles, goal: &Tiles, heuristic: Heuristic) -> u64 {
    let away = |tile| {
        let (at, home) = (cell_of(tile, board), cell_of(tile, goal));
        (at / 3).abs_diff(home / 3) + (at % 3).abs_diff(home % 3)
    };
    let eval = match heuristic {
        Heuristic::Manhattan => (1..9).map(away).sum(),
        Heuristic::Misplaced => (1..9).filter(|&tile| away(tile) > 0).count(),
        _ => 0,
    };
    let digits = board.iter().copied().filter(|&tile| tile > 0).chain([cell_of(0, board) + 1]);
    digits.fold(eval as u64, |key, digit| 10 * key + digit as u64)
}

fn puzzle(start: &Tiles, goal: &Tiles, heuristic: Heuristic) -> EightPuzzle {
    let board = |tiles: &Tiles| Board::new(3, tiles).unwrap();
    EightPuzzle::new(&board(start), &board(goal), heuristic).unwrap()
}

/// Every board that reaches the usual goal with its distance, in the order of the boards.
static DISTANCES: LazyLock<Vec<(Tiles, u32)>> = LazyLock::new(|| {
    let (mut known, mut queue) = (HashMap::from([(GOAL, 0)]), VecDeque::from([(GOAL, 0)]));
    while let Some((board, distance)) = queue.pop_front() {
        for next in "ulrd".chars().filter_map(|way| slide(board, way)) {
            known.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    let mut all: Vec<_> = known.into_iter().collect();
    all.sort_unstable();
    all
});

fn sample(seed: u64) -> impl Iterator<Item = (Tiles, u32)> {
    let mut random = Random::new(seed);
    std::iter::repeat_with(move || DISTANCES[random.below(DISTANCES.len())])
}

/// The report's moves, after checking on a plain board that they lead from `start` to `goal`.
#[track_caller]
fn replay(report: &ReportOf<EightPuzzle>, start: Tiles, goal: Tiles) -> String {
    let path = report.solution().unwrap();
    let moves: String = path.actions.iter().map(ToString::to_string).collect();
    assert_eq!(moves.chars().try_fold(start, slide), Some(goal));
    assert_eq!(path.cost as usize, moves.len());
    moves
}

#[test]
fn moves_on_the_code_match_the_worked_example() {
    let mut codes = Vec::new();
    let puzzle: EightPuzzle = "231584675".parse().unwrap();
    puzzle.successors(&puzzle.start(), |_, next, _| codes.push(puzzle.encode(&next)));
    assert_eq!(codes, [215384672, 231584674, 231584676, 231568478]);
    assert_eq!(puzzle.board(puzzle.start()).to_string(), "2 3 1/5 0 8/4 6 7");
}

#[test]
fn every_key_and_move_matches_a_plain_board() {
    for (goal, heuristic) in
        [(GOAL, Heuristic::Misplaced), (GOAL, Heuristic::Manhattan), (SNAIL, Heuristic::Manhattan)]
    {
        let rules = puzzle(&goal, &goal, heuristic);
        for (board, _) in DISTANCES.iter() {
            let here = key(board, &goal, heuristic);
            assert_eq!(puzzle(board, &goal, heuristic).start(), here);
            assert!(rules.board(here).tiles().iter().map(|&tile| usize::from(tile)).eq(*board));
            assert_eq!(rules.is_goal(&here), *board == goal);
            let mut expected = "ulrd".chars().filter_map(|way| {
                slide(*board, way).map(|next| (way.to_string(), key(&next, &goal, heuristic), 1))
            });
            rules.successors(&here, |way, next, cost| {
                assert_eq!(Some((way.to_string(), next, cost)), expected.next());
            });
            assert_eq!(expected.next(), None);
        }
    }
}

#[test]
fn boards_by_distance_match_the_published_histogram() {
    let mut plain = [0; 32];
    DISTANCES.iter().for_each(|&(_, distance)| plain[distance as usize] += 1);
    assert_eq!(plain, BY_DISTANCE);
    let seen = lab::explore(&puzzle(&GOAL, &GOAL, Heuristic::None), Budget::new()).unwrap();
    assert_eq!((seen.states, &seen.depths[..]), (181_440, &BY_DISTANCE[..]));
}

#[test]
fn parity_is_right_about_boards_on_both_sides() {
    let mut random = Random::new(1);
    for _ in 0..5000 {
        let mut board = GOAL;
        random.shuffle(&mut board);
        let reaches_goal = DISTANCES.binary_search_by_key(&board, |known| known.0).is_ok();
        // The snail lies in the other half of the boards.
        for (goal, is_solvable) in [(GOAL, reaches_goal), (SNAIL, !reaches_goal)] {
            let puzzle = puzzle(&board, &goal, Heuristic::None);
            assert_eq!(puzzle.why_unsolvable(&puzzle.start()).is_none(), is_solvable, "{board:?}");
        }
    }
}

#[test]
fn the_wrong_parity_is_unsolvable_at_once_yet_can_be_explored() {
    let puzzle: EightPuzzle = "1 2 3/5 4 6/7 8 _".parse().unwrap();
    for strategy in NamedStrategy::all() {
        let report = strategy.reversible().solve(&puzzle).unwrap();
        let Outcome::Unsolvable { proof: reason, .. } = report.outcome else {
            panic!("{strategy}")
        };
        assert!(reason.contains("parity") && report.stats.expanded == 0, "{strategy}: {reason}");
    }
    assert_eq!(lab::explore(&puzzle, Budget::new()).unwrap().states, 181_440);
}

#[test]
fn a_repeated_tile_is_named_with_the_missing_one() {
    let error = "1 2 3/4 4 6/7 8 _".parse::<EightPuzzle>().unwrap_err().to_string();
    assert!(error.contains("4 is repeated") && error.contains("5 is missing"), "{error}");
}

#[test]
fn astar_finds_the_true_distance_with_either_heuristic() {
    for (heuristic, boards) in [(Heuristic::Manhattan, 300), (Heuristic::Misplaced, 30)] {
        for (start, distance) in sample(2).take(boards) {
            let report = statewalk::AStar::new().solve(&puzzle(&start, &GOAL, heuristic)).unwrap();
            replay(&report, start, GOAL);
            assert_eq!((report.cost(), report.optimal), (Some(distance), true), "{start:?}");
        }
    }
}

#[test]
fn every_strategy_solves_real_boards_and_claims_only_true_distances() {
    let hardest = ["647850321", "867254301"].map(|digits| (tiles(digits), 31));
    for (start, distance) in sample(3).take(6).chain(hardest) {
        let puzzle = puzzle(&start, &GOAL, Heuristic::Manhattan);
        for strategy in NamedStrategy::all() {
            let name = strategy.names()[0];
            if name == "iddfs" && distance > 22 {
                continue;
            }
            let report = strategy.reversible().solve(&puzzle).unwrap();
            replay(&report, start, GOAL);
            let is_exact =
                !["dfs", "best-first", "lazy", "novelty", "weighted-astar", "beam"].contains(&name);
            assert_eq!(report.optimal, is_exact, "{name}");
            assert!(report.cost() == Some(distance) || !is_exact, "{name} on {start:?}");
            assert!(report.lower_bound <= Some(distance), "{name} on {start:?}");
        }
    }
}

#[test]
fn all_cheapest_paths_number_as_many_as_descend_the_true_distances() {
    fn descents(board: Tiles) -> usize {
        let distance = |of| DISTANCES[DISTANCES.partition_point(|known| known.0 < of)].1;
        let nearer = "ulrd".chars().filter_map(|way| slide(board, way));
        nearer.filter(|&next| distance(next) < distance(board)).map(descents).sum::<usize>().max(1)
    }
    for start in sample(4).take(10).map(|known| known.0).chain([tiles("867254301")]) {
        let puzzle = puzzle(&start, &GOAL, Heuristic::Manhattan);
        let listed = Search::new(AllCheapest::new(), &puzzle).solutions(&Budget::new()).count();
        assert_eq!(listed, descents(start), "{start:?}");
    }
}

/// Best-first search with misplaced tiles, and the keys that it expands.
fn best_first(start: &str, goal: Tiles) -> (ReportOf<EightPuzzle>, Vec<u64>) {
    let (puzzle, mut keys) = (puzzle(&tiles(start), &goal, Heuristic::Misplaced), Vec::new());
    let report = Search::new(BestFirst::new(), &puzzle).observe(&Budget::new(), |event| {
        keys.extend((event.kind == EventKind::Expand).then_some(event.state));
    });
    (report.unwrap(), keys)
}

#[test]
fn best_first_matches_an_independent_program() {
    let rows = [
        ("231508467", GOAL, 22, [58, 1182, 619]),
        ("234150768", GOAL, 19, [51, 164, 42]),
        ("867254301", GOAL, 31, [59, 399, 89]),
        ("283164705", SNAIL, 5, [5, 5, 0]),
    ];
    for (start, goal, fewest, expected) in rows {
        let (report, _) = best_first(start, goal);
        let moves = replay(&report, tiles(start), goal).len() as u64;
        assert_eq!([moves, report.stats.expanded, report.stats.duplicates], expected, "{start}");
        let shortest = statewalk::Bfs::new().solve(&puzzle(&tiles(start), &goal, Heuristic::None));
        assert_eq!(shortest.unwrap().cost(), Some(fewest));
    }
}

#[test]
fn best_first_takes_keys_in_ascending_order() {
    let first = [
        8231584675, 7231584674, 6231458677, 6231458678, 6231458679, 6231456786, 6234516783,
        5234516782,
    ];
    assert_eq!(best_first("231508467", GOAL).1[..8], first);
    let (report, keys) = best_first("283164705", SNAIL);
    assert_eq!(keys, [4283164758, 3283147655, 3231847652, 2231847651, 1123847654]);
    assert_eq!(replay(&report, tiles("283164705"), SNAIL), "uuldr");
}
