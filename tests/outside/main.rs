//! The bundled puzzles compiled outside the crate, which proves that they use only its public API;
//! and the layout and the docs held against the code.

#![cfg(feature = "cli")]

#[allow(dead_code, unused_imports)]
#[path = "../../problems/mod.rs"]
mod problems;

mod imports;

use std::fs;

use statewalk::{AStar, NamedStrategy, Strategy};

#[test]
fn a_plug_in_works_from_outside_the_crate() {
    let puzzle: problems::eight_puzzle::EightPuzzle = "231584675".parse().unwrap();
    assert_eq!(AStar::new().solve(&puzzle).unwrap().cost(), Some(22));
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

/// The compiler keeps every strategy from the driver's fields. This keeps their loops to its public
/// verbs, and the manual to all of those.
#[test]
fn the_bundled_loops_use_the_verbs_that_the_manual_gives_users() {
    let names_after = |start: &str, text: &str| -> Vec<String> {
        let name = |rest: &str| {
            rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().map(str::to_owned)
        };
        text.split(start).skip(1).filter_map(name).collect()
    };
    let read = |path: String| fs::read_to_string(path).unwrap();
    let files = ["ahead", "algorithm", "driver", "path_nodes", "stored_nodes"];
    let source = files.map(|file| read(format!("src/search/{file}.rs")));
    let blocks = source.iter().flat_map(|text| text.split("\nimpl"));
    let of_driver = blocks.filter(|block| block.lines().next().unwrap().contains("> Driver<"));
    let verbs: Vec<String> = of_driver.flat_map(|block| names_after("pub fn ", block)).collect();

    let manual = read("docs/own-strategy.md".to_owned());
    for verb in &verbs {
        assert!(manual.contains(&format!("`{verb}`")), "own-strategy.md lacks `{verb}`");
    }
    for file in
        "astar beam best_first bfs branch_and_bound dfs ida_star rbfs sma_star weighted_astar"
            .split(' ')
    {
        let used = names_after("driver.", &read(format!("src/strategies/{file}.rs")));
        assert!(
            !used.is_empty() && used.iter().all(|verb| verbs.contains(verb)),
            "{file}: {used:?}"
        );
    }
}
