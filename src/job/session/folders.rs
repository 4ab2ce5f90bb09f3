//! What the folders of instances' files are called in a comparison.

use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path};

/// For each file, the shortest end of its folder that no other file's has. A lone absolute folder gets no
/// name, since that would only tell a page's readers about the machine.
pub(super) fn folder_names<'a>(files: &[&'a String]) -> HashMap<&'a str, String> {
    let parts = |file: &'a str| {
        let folder = Path::new(file).parent().into_iter().flat_map(Path::components);
        Vec::from_iter(folder.filter_map(|part| match part {
            Component::Normal(name) => name.to_str(),
            _ => None,
        }))
    };
    let folders = BTreeSet::from_iter(files.iter().map(|file| parts(file)));
    let name = |file: &&'a String| {
        let own = parts(file);
        let is_unique =
            |end: &&[&str]| folders.iter().all(|other| *other == own || !other.ends_with(end));
        let end = (0..own.len()).rev().map(|first| &own[first..]).find(is_unique).unwrap_or(&own);
        let is_named = !end.is_empty() && (folders.len() > 1 || Path::new(file).is_relative());
        is_named.then(|| (file.as_str(), end.join("/")))
    };
    files.iter().filter_map(name).collect()
}
