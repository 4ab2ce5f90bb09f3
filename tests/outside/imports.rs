//! Which module uses which, read from the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A path from the crate's root, such as `["cli", "kit"]`.
type Module = Vec<String>;

/// Each module's source, without its comments, its notes for the compiler and its unit tests.
struct Sources(BTreeMap<Module, String>);

impl Sources {
    fn of_the_crate() -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.read_folder(Path::new("src"), &[]);
        sources.read_folder(Path::new("problems"), &["problems".to_owned()]);
        sources
    }

    fn read_folder(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let is_parent = name == "mod" || name == "lib";
            let module: Module =
                parent.iter().cloned().chain((!is_parent).then_some(name)).collect();
            if path.is_dir() {
                self.read_folder(&path, &module);
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                let text = fs::read_to_string(&path).unwrap();
                let lines = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
                let is_prose = |line: &str| line.starts_with("//") || line.starts_with("note = ");
                let code = lines.filter(|line| !is_prose(line.trim_start()));
                self.0.insert(module, code.collect::<Vec<_>>().join("\n"));
            }
        }
    }

    /// The module that defines what `path` names in `from`. Re-exports are followed.
    fn resolve(&self, from: &[String], path: &[String]) -> Module {
        let Some((name, rest)) = path.split_first() else { return from.to_vec() };
        let child = [from, std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" | "statewalk" => self.resolve(&[], rest),
            "super" => self.resolve(&from[..from.len().saturating_sub(1)], rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ => (self.0[from].split("use ").skip(1).flat_map(paths_at))
                .find(|import| import.len() > 1 && import.last() == Some(name))
                .map_or(from.to_vec(), |import| self.resolve(from, &import)),
        }
    }

    /// Pairs of sibling modules where the first, or a module in it, uses the second.
    fn uses_between_siblings(&self) -> BTreeSet<(Module, Module)> {
        let mut uses = BTreeSet::new();
        for (user, code) in &self.0 {
            let starts = ["crate::", "statewalk::", "super::"].map(|root| code.match_indices(root));
            let starts = starts.into_iter().flatten().map(|(start, _)| start);
            for start in starts.filter(|&start| !code[..start].ends_with("::")) {
                for used in paths_at(&code[start..]).iter().map(|path| self.resolve(user, path)) {
                    if let Some(depth) = user.iter().zip(&used).position(|(a, b)| a != b) {
                        uses.insert((user[..=depth].to_vec(), used[..=depth].to_vec()));
                    }
                }
            }
        }
        uses
    }

    /// The uses that lead, through others, back to where they began.
    fn circular_uses(&self) -> Vec<String> {
        let mut uses = self.uses_between_siblings();
        // As with `Iterator` and its adapters, the trait's methods return wrappers that implement it.
        uses.remove(&(vec!["problem".to_owned()], vec!["wrappers".to_owned()]));
        let leads_back = |(user, used): &&(Module, Module)| {
            let next = |from: &Module| -> Vec<Module> {
                uses.iter().filter(|pair| pair.0 == *from).map(|pair| pair.1.clone()).collect()
            };
            pathfinding::prelude::bfs_reach(used.clone(), next).any(|reached| reached == *user)
        };
        let describe = |(user, used): &(Module, Module)| {
            format!("{} uses {}", user.join("::"), used.join("::"))
        };
        uses.iter().filter(leads_back).map(describe).collect()
    }
}

/// The path that `code` begins with, or all those of a tree such as `a::{b, c::d}`.
fn paths_at(code: &str) -> Vec<Vec<String>> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (name, rest) = code.split_at(code.find(|letter| !is_in_name(letter)).unwrap_or(code.len()));
    let Some(rest) = rest.strip_prefix("::") else { return vec![vec![name.to_owned()]] };
    let (mut branches, mut depth) = (Vec::new(), 0);
    for (index, letter) in rest.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (depth, letter) {
            (0, _) => break,
            (1, '{' | ',') => branches.push(rest[index + 1..].trim_start()),
            _ => {}
        }
    }
    let tails = if branches.is_empty() { vec![rest] } else { branches };
    tails
        .into_iter()
        .flat_map(paths_at)
        .map(|tail| [vec![name.to_owned()], tail].concat())
        .collect()
}

#[test]
fn imports_point_one_way() {
    let layers = [
        "problems",
        "cli",
        "job",
        "auto",
        "derived",
        "rewards",
        "lab",
        "space",
        "strategies",
        "model",
        "cover",
        "constraint",
        "search",
    ];
    let layer = |module: &Module| layers.iter().position(|name| *module == [*name]);
    for (user, used) in Sources::of_the_crate().uses_between_siblings() {
        if let Some((above, below)) = layer(&user).zip(layer(&used)) {
            assert!(above < below, "{user:?} uses {used:?}");
        }
    }
}

#[test]
fn no_sibling_modules_use_each_other_in_a_circle() {
    let circular = Sources::of_the_crate().circular_uses();
    assert!(circular.is_empty(), "{circular:#?}");
}

/// So the tests, which are debug builds, run the very loops that a release does.
#[test]
fn only_a_report_s_provenance_differs_in_a_debug_build() {
    let sources = Sources::of_the_crate().0.into_iter();
    let differing = sources.filter(|(_, code)| code.contains("debug_assertions"));
    assert_eq!(
        Vec::from_iter(differing.map(|(module, _)| module.join("::"))),
        ["cli::commands::compare::provenance"]
    );
}

#[test]
fn a_circle_is_seen_through_re_exports_trees_and_inner_modules() {
    let files = [
        ("", "pub use c::{inner::Thing, Other};"),
        ("a", "fn f() { super::b::g() }"),
        ("b", "use crate::{d::D, Thing};"),
        ("c", ""),
        ("c inner", "use super::super::a::f;"),
        ("d", ""),
    ];
    let file = |(path, code): (&str, &str)| {
        (path.split_whitespace().map(str::to_owned).collect(), code.to_owned())
    };
    assert_eq!(
        Sources(files.map(file).into()).circular_uses(),
        ["a uses b", "b uses c", "c uses a"]
    );
}
