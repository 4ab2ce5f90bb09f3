//! The bundled puzzles compiled outside the crate, which proves that they use only its public API;
//! and the layout and the docs held against the code.

#![cfg(feature = "cli")]

#[allow(dead_code, unused_imports)]
#[path = "../problems/mod.rs"]
mod problems;

use std::fs;
use std::path::{Path, PathBuf};

use statewalk::{AStar, NamedStrategy, Strategy};

#[test]
fn a_plug_in_works_from_outside_the_crate() {
    let puzzle: problems::eight_puzzle::EightPuzzle = "231584675".parse().unwrap();
    assert_eq!(AStar::new().solve(&puzzle).unwrap().cost(), Some(22));
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

#[test]
fn imports_point_one_way() {
    let above = ["problems::", "cli::", "lab::", "strategies::", "constraint::"];
    for (folder, forbidden) in
        [("cli", 1), ("lab", 2), ("strategies", 3), ("constraint", 4), ("search", 5)]
    {
        for path in sources(&Path::new("src").join(folder)) {
            let text = fs::read_to_string(&path).unwrap();
            for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let is_upward = above[..forbidden]
                    .iter()
                    .any(|module| line.contains(&format!("crate::{module}")));
                assert!(!is_upward, "{}: {line}", path.display());
            }
        }
    }
}

#[test]
fn the_docs_state_each_strategy_s_guarantees_as_the_code_does() {
    let page = fs::read_to_string("docs/strategies.md").unwrap();
    for strategy in NamedStrategy::all() {
        let promised = strategy.guarantees();
        let row = format!(
            "| `{strategy}` | {} | {} | {} |",
            promised.complete, promised.optimal, promised.memory
        );
        assert!(page.contains(&row), "docs/strategies.md lacks the row\n{row}");
    }
}
