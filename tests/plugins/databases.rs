//! Pattern databases: their values, and their cache.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;
use statewalk::problems::tiles::pdb::{BuildError, Builder, Databases, Partition, PatternTiles};
use statewalk::problems::tiles::{Board, Packed16, Packed25};
use statewalk::{CancelToken, Problem, Random};

use crate::desk::{Desk, finish};
use crate::tiles::{
    assert_admissible_everywhere, assert_admissible_on_a_path, assert_moves_like_an_array, goals,
};

const SOLVE: &str = r#"solve tiles "4 1 2/_ 5 3" --heuristic pdb --format json"#;
const FILE: &str = "cache/tiles-3x2-blank5-0_1_2_3_4.v1.pdb";
const VERSION_1: &[u8] = include_bytes!("fixtures/tiles-3x2-blank5-0_1_2_3_4.v1.pdb");

/// Patterns of consecutive tiles.
fn in_groups(goal: &Board, size: usize) -> Partition {
    let tiles: Vec<u8> = (1..goal.tiles().len() as u8).collect();
    Partition::new(goal, &tiles.chunks(size).collect::<Vec<_>>()).unwrap()
}

fn build(partition: &Partition) -> Arc<Databases> {
    Arc::new(Builder::new().build(partition).unwrap())
}

fn estimate(board: &Board, databases: &Arc<Databases>) -> u32 {
    let puzzle = PatternTiles::<Packed25>::new(board, databases.clone()).unwrap();
    puzzle.heuristic(&puzzle.start()).unwrap()
}

fn places(board: &Board, tiles: &[u8]) -> Vec<usize> {
    tiles.iter().map(|tile| board.tiles().iter().position(|it| it == tile).unwrap()).collect()
}

/// The fewest moves of these tiles from each of their placements, by a 0-1 breadth-first search.
fn brute_force(goal: &Board, tiles: &[u8]) -> BTreeMap<Vec<usize>, u8> {
    let (mut values, mut seen, width) = (BTreeMap::new(), HashSet::new(), goal.width());
    let mut queue = VecDeque::from([(places(goal, tiles), places(goal, &[0])[0], 0)]);
    while let Some((cells, blank, moves)) = queue.pop_front() {
        if !seen.insert((cells.clone(), blank)) {
            continue;
        }
        values.entry(cells.clone()).or_insert(moves);
        let is_beside = |cell: &usize| {
            (cell / width).abs_diff(blank / width) + (cell % width).abs_diff(blank % width) == 1
        };
        for next in (0..goal.tiles().len()).filter(is_beside) {
            let moved: Vec<_> =
                cells.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
            if moved == cells {
                queue.push_front((moved, next, moves));
            } else {
                queue.push_back((moved, next, moves + 1));
            }
        }
    }
    values
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_file_holds_the_brute_force_values_in_lexicographic_order() {
    for goal in [goals(3, 3), goals(4, 3), goals(2, 5)].concat() {
        let tiles: Vec<u8> = goal.tiles().iter().copied().filter(|&tile| tile != 0).collect();
        let patterns: Vec<&[u8]> = [&tiles[..4]].into_iter().chain(tiles[4..].chunks(1)).collect();
        let desk = Desk::new();
        Builder::new()
            .cache(desk.path("cache"))
            .build(&Partition::new(&goal, &patterns).unwrap())
            .unwrap();
        let contents = files(&desk.path("cache")).into_iter().map(|path| fs::read(path).unwrap());
        let expected: Vec<u8> = brute_force(&goal, patterns[0]).into_values().collect();
        assert!(contents.max_by_key(Vec::len).unwrap()[64..] == expected, "{goal}");
    }
}

#[test]
fn the_estimate_is_the_greater_sum_of_a_board_and_its_reflection() {
    let (goal, patterns) = (&goals(3, 3)[1], [&[1, 2, 3, 4, 5][..], &[6, 7, 8]]);
    let databases = build(&Partition::new(goal, &patterns).unwrap());
    let tables = patterns.map(|tiles| (tiles, brute_force(goal, tiles)));
    let sum = |board: &Board| {
        tables.iter().map(|(tiles, table)| u32::from(table[&places(board, tiles)])).sum::<u32>()
    };
    let (mut random, mut gains, transposed) =
        (Random::new(1), 0, |cell: usize| cell % 3 * 3 + cell / 3);
    for board in (0..200).map(|_| goal.shuffled(&mut random)) {
        let image: Vec<_> =
            (0..9).map(|cell| transposed(board.tiles()[transposed(cell)].into())).collect();
        let (plain, reflected) = (sum(&board), sum(&Board::new(3, &image).unwrap()));
        assert_eq!(estimate(&board, &databases), plain.max(reflected), "{board}");
        gains += u32::from(reflected > plain);
    }
    assert!(gains > 0);
}

#[test]
fn databases_are_admissible_on_whole_small_boards() {
    let check = |goal: &Board, partition: Partition| {
        assert_admissible_everywhere(
            &PatternTiles::<Packed16>::new(goal, build(&partition)).unwrap(),
            goal,
        );
    };
    for goal in [goals(2, 2), goals(3, 2), goals(2, 3), goals(4, 2), goals(2, 4)].concat() {
        check(&goal, Partition::small(&goal).unwrap());
        check(&goal, in_groups(&goal, 3));
    }
    // The blank on the main diagonal, on the other one, and on neither.
    for goal in ["123456780", "120345678", "812043765"].map(|text| text.parse().unwrap()) {
        check(&goal, in_groups(&goal, 5));
    }
}

#[test]
fn databases_of_large_boards_follow_each_move_and_never_overestimate() {
    for goal in [goals(4, 4), goals(5, 5), goals(6, 3), goals(2, 12)].concat() {
        for databases in [1, 3].map(|size| build(&in_groups(&goal, size))) {
            assert_admissible_on_a_path(&goal, |board| estimate(board, &databases));
            let start = goal.shuffled(&mut Random::new(4));
            assert_moves_like_an_array(&start, |board| {
                PatternTiles::<Packed25>::new(board, databases.clone()).unwrap()
            });
        }
    }
}

#[test]
fn a_partition_must_hold_each_tile_once_and_fit() {
    let small = Board::solved(2, 2).unwrap();
    for patterns in [&[&[1, 2][..]][..], &[&[1, 2], &[2, 3]], &[&[0, 1, 2, 3]], &[&[1, 2, 3], &[]]]
    {
        assert!(Partition::new(&small, patterns).is_err(), "{patterns:?}");
    }
    assert!(Partition::small(&Board::solved(6, 5).unwrap()).is_err());
    for goal in goals(4, 4) {
        assert_eq!(Partition::named(&goal, "7-8").unwrap().bytes(), 576_576_000);
    }
}

#[test]
fn cached_databases_equal_built_ones() {
    let (desk, goal, said) = (Desk::new(), &goals(4, 4)[2], RefCell::new(Vec::new()));
    let say = |message: &str| said.borrow_mut().push(message.to_owned());
    let builder = Builder::new().cache(desk.path("cache")).on_message(&say);
    let [built, cached] = [(); 2].map(|()| Arc::new(builder.build(&in_groups(goal, 4)).unwrap()));
    assert_eq!(said.borrow().len(), 1, "only the first announces a build: {said:?}");
    let mut random = Random::new(1);
    for board in (0..500).map(|_| goal.shuffled(&mut random)) {
        assert_eq!(estimate(&board, &built), estimate(&board, &cached), "{board}");
    }
}

#[test]
fn a_cancelled_build_leaves_no_file() {
    let (desk, token) = (Desk::new(), CancelToken::new());
    token.cancel();
    let built =
        Builder::new().cache(desk.path("")).cancel(&token).build(&in_groups(&goals(4, 4)[0], 5));
    assert_eq!((built.err(), files(&desk.path(""))), (Some(BuildError::Cancelled), vec![]));
}

fn with_cached(contents: &[u8]) -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("cache")).unwrap();
    desk.with(FILE, contents)
}

#[test]
fn a_version_1_file_opens_unchanged() {
    let desk = with_cached(VERSION_1);
    desk.run(SOLVE).keeps_quiet().has(json!({"cost": 4}));
    assert_eq!(fs::read(desk.path(FILE)).unwrap(), VERSION_1);
}

#[test]
fn truncated_damaged_and_foreign_files_are_rebuilt() {
    let flipped = |at: usize| {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] ^= 1;
        bytes
    };
    let faults = [
        (Vec::new(), "wrong length"),
        (VERSION_1[..500].to_vec(), "wrong length"),
        (flipped(500), "checksum"),
        (flipped(61), "checksum"),
        (flipped(0), "not this pattern's"),
        (flipped(16), "not this pattern's"),
        (flipped(22), "not this pattern's"),
    ];
    for (contents, cause) in faults {
        let desk = with_cached(&contents);
        desk.run(SOLVE).complains(cause).has(json!({"cost": 4}));
        assert_eq!(fs::read(desk.path(FILE)).unwrap(), VERSION_1);
    }
}

#[test]
fn processes_may_start_the_same_build() {
    let (desk, line) = (Desk::new(), "solve tiles 867254301 --heuristic pdb --format json");
    for child in [(); 3].map(|()| desk.start(line)) {
        let ran = finish(child).has(json!({"cost": 31}));
        assert!(!ran.err.contains("warning"), "{ran:?}");
    }
    assert_eq!(files(&desk.path("cache")).len(), 1);
    desk.run(line).keeps_quiet().exits(0);
}

#[test]
fn an_unwritable_cache_warns_and_the_run_goes_on() {
    // A file in the folder's place stops even the superuser.
    Desk::new()
        .with("cache", "")
        .run(SOLVE)
        .complains("cannot be written")
        .exits(0)
        .has(json!({"cost": 4}));
}

#[test]
fn no_change_to_a_cached_file_reaches_a_run_that_uses_it() {
    let (desk, goal) = (Desk::new(), &goals(4, 4)[0]);
    let builder = Builder::new().cache(desk.path("cache"));
    let both = [(); 2].map(|()| Arc::new(builder.build(&in_groups(goal, 4)).unwrap()));
    files(&desk.path("cache")).iter().for_each(|path| fs::write(path, "").unwrap());
    let (board, fresh) = (goal.shuffled(&mut Random::new(1)), build(&in_groups(goal, 4)));
    assert_eq!(both.map(|it| estimate(&board, &it)), [estimate(&board, &fresh); 2]);
}

#[test]
fn the_cache_keeps_to_its_limit_by_dropping_what_was_used_longest_ago() {
    let desk = with_cached(VERSION_1).with("cache/notes.pdb", vec![0; 9000]);
    let solve = |goal: &str, bytes: f64| {
        let mut command = crate::ran::command(&format!("{SOLVE} --goal {goal}"));
        command.env("STATEWALK_CACHE_LIMIT", (bytes / f64::from(1 << 20)).to_string());
        finish(command.env("STATEWALK_CACHE", desk.path("cache")).spawn().unwrap())
    };
    // Each of these files has 784 bytes.
    for goal in ["first", "last", "snail"] {
        solve(goal, 2000.0);
    }
    let kept = files(&desk.path("cache"));
    assert!(kept.len() == 3 && kept.contains(&desk.path(FILE)), "{kept:?}");
    solve("first", 0.0).complains("larger than the cache's limit").prints("status");
    assert_eq!(files(&desk.path("cache")), [desk.path("cache/notes.pdb")]);
    solve("last", -1.0).refuses("STATEWALK_CACHE_LIMIT");
}

#[test]
fn a_killed_runs_draft_is_removed_and_a_live_ones_is_not() {
    let desk =
        with_cached(VERSION_1).with("cache/.statewalk-a", "x").with("cache/.statewalk-b", "x");
    let live = fs::File::open(desk.path("cache/.statewalk-b")).unwrap();
    live.lock().unwrap();
    desk.run(SOLVE).exits(0);
    assert!(!desk.path("cache/.statewalk-a").exists() && desk.path("cache/.statewalk-b").exists());
}
