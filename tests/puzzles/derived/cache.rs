//! Tables that are kept, and those that must not be used again.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use statewalk::Budget;
use statewalk::derived::{Builder, Databases};

use super::failing::assert_failure_is_reported;
use super::faults::{FAILED, METHODS};
use super::tokens::Tokens;

/// The tables, and all that was said while getting them.
fn get(puzzle: &Tokens, builder: Builder<'_>) -> (Databases, String) {
    let said = RefCell::new(String::new());
    let say = |message: &str| said.borrow_mut().push_str(message);
    let databases = builder.memory(300).on_message(&say).build(puzzle, &Budget::new()).unwrap();
    for (state, truth) in puzzle.true_distances() {
        assert!(databases.estimate(puzzle, &state) <= truth);
    }
    assert!(databases.estimate(puzzle, &puzzle.start) > Some(0.0));
    (databases, said.take())
}

fn said(puzzle: &Tokens, folder: &Path, edition: &str) -> String {
    get(puzzle, Builder::new().cache(folder, edition)).1
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn tables(folder: &Path) -> Vec<PathBuf> {
    files(folder).into_iter().filter(|path| path.extension().unwrap() == "pdb").collect()
}

#[test]
fn a_pattern_is_stored_once_whatever_the_memory() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), Tokens::ring(7, 3));
    let mut patterns = BTreeSet::new();
    for memory in [100, 150, 300, 301, 2_000, 4_000, 100] {
        let builder = Builder::new().cache(folder.path(), "");
        let found = builder.build(&puzzle, &Budget::new().memory(2 * memory)).unwrap();
        let fresh = Builder::new().memory(memory).build(&puzzle, &Budget::new()).unwrap();
        assert_eq!(found.patterns(), fresh.patterns());
        for (state, _) in puzzle.true_distances() {
            assert_eq!(found.estimate(&puzzle, &state), fresh.estimate(&puzzle, &state));
        }
        patterns.extend(found.patterns().into_iter().map(BTreeSet::from_iter));
    }
    assert!(patterns.len() > 1);
    assert_eq!(tables(folder.path()).len(), patterns.len());
}

#[test]
fn tables_serve_other_starts_but_not_other_rules_goals_or_editions() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), Tokens::ring(7, 3));
    let said = |puzzle: &Tokens, edition| said(puzzle, folder.path(), edition);
    assert!(said(&puzzle, "1").starts_with("derived the sum"));
    assert!(
        said(&Tokens { start: vec![6, 0, 3], ..puzzle.clone() }, "1")
            .starts_with("found in the cache")
    );
    let count = files(folder.path()).len();
    assert!(said(&puzzle, "2").contains("the program has changed"));
    assert_eq!(files(folder.path()).len(), count);

    let shortcut = Tokens {
        arcs: [puzzle.arcs.clone(), vec![(0, 3, 1.0, 0), (3, 0, 1.0, 0)]].concat(),
        ..puzzle.clone()
    };
    let (earlier, _) = get(&puzzle, Builder::new());
    for other in [
        shortcut,
        Tokens { goals: vec![vec![4, 5, 6]], ..puzzle.clone() },
        Tokens { has_payers: false, ..puzzle.clone() },
    ] {
        assert!(said(&other, "2").starts_with("derived"));
        assert!(get(&other, Builder::new().reusing(&earlier)).1.starts_with("derived"));
    }
    assert_eq!(get(&puzzle, Builder::new().reusing(&earlier)).1, "");
}

#[test]
fn a_damaged_file_is_rebuilt() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), Tokens::ring(7, 3));
    said(&puzzle, folder.path(), "");
    let path = &tables(folder.path())[0];
    let whole = fs::read(path).unwrap();
    let flipped = |at: usize| {
        whole.iter().enumerate().map(|(index, byte)| byte ^ u8::from(index == at)).collect()
    };
    let end = whole.len();
    for damaged in [
        vec![],
        whole[..end - 9].to_vec(),
        [&whole[..], b"x"].concat(),
        flipped(3),
        flipped(40),
        flipped(end - 6),
        flipped(end - 1),
    ] {
        fs::write(path, damaged).unwrap();
        assert!(said(&puzzle, folder.path(), "").contains("is rebuilt"));
        assert_eq!(fs::read(path).unwrap(), whole);
    }
}

#[test]
fn a_cache_that_cannot_be_written_only_warns() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(said(&Tokens::ring(7, 3), file.path(), "").contains("cannot be written"));
}

/// One fixture has all the tables in one file, and the other a choice and a file for each table.
#[test]
fn files_of_format_1_open() {
    for stored in ["derived", "derived-choice"] {
        let folder = tempfile::tempdir().unwrap();
        for path in files(&Path::new("tests/puzzles/fixtures").join(stored)) {
            fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
        }
        let contents =
            || BTreeSet::from_iter(files(folder.path()).iter().map(|it| fs::read(it).unwrap()));
        let (puzzle, before) = (Tokens::ring(7, 3), contents());
        let (found, said) = get(&puzzle, Builder::new().cache(folder.path(), ""));
        assert!(said.starts_with("found in the cache") && contents() == before, "{said}");
        let (fresh, _) = get(&puzzle, Builder::new());
        for (state, _) in puzzle.true_distances() {
            assert_eq!(found.estimate(&puzzle, &state), fresh.estimate(&puzzle, &state));
        }
    }
}

#[test]
fn a_problem_that_fails_leaves_no_file() {
    assert_failure_is_reported(&Tokens::ring(7, 3), &METHODS, |puzzle| {
        let folder = tempfile::tempdir().unwrap();
        let built =
            Builder::new().memory(300).cache(folder.path(), "").build(puzzle, &Budget::new());
        assert_eq!(files(folder.path()).is_empty(), built.is_err());
        built.err() == Some(FAILED)
    });
}

#[test]
fn a_cancelled_build_keeps_the_tables_that_it_finished() {
    let (folder, token) = (tempfile::tempdir().unwrap(), statewalk::CancelToken::new());
    let cancel_in_the_second = |_, entries| {
        if entries > 7 {
            token.cancel()
        }
    };
    let builder = Builder::new().patterns(&[&[0], &[1, 2]]).cache(folder.path(), "");
    let builder = builder.on_progress(&cancel_in_the_second);
    assert!(builder.build(&Tokens::ring(7, 3), &Budget::new().cancel(&token)).is_err());
    assert_eq!(tables(folder.path()).len(), 1);
}
