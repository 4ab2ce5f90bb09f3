//! Rows that were saved with no fingerprints and with absolute paths, as today's would be.

use std::collections::HashMap;
use std::path::Path;

use super::saved::SavedRow;
use crate::cli::commands::experiment::fingerprint::{fingerprint, spelt_alike};
use crate::cli::commands::experiment::manifest::Manifest;
use crate::cli::grammar;
use crate::cli::invocation::ShortNames;

pub(crate) fn upgrade(rows: &mut [SavedRow]) {
    // An older shard takes the fingerprints of a newer one with the same instances.
    let mut known = HashMap::<_, HashMap<_, _>>::new();
    for manifest in rows.iter().filter_map(|row| row.manifest.as_ref()) {
        let listed = manifest.instances.iter();
        let fingerprints = listed.filter_map(|it| Some((it.place, it.fingerprint.clone()?)));
        known.entry(manifest.subject()).or_default().extend(fingerprints);
    }
    // For the latest first row of each shard in each file: its names, and its instances.
    let mut firsts = HashMap::new();
    for row in rows.iter_mut() {
        let part = (row.file.clone(), row.shard.map(|shard| shard.to_string()));
        if let Some(manifest) = &mut row.manifest {
            let names = upgrade_manifest(manifest);
            let checksums = Vec::from_iter(manifest.recipe.inputs.iter().map(|it| it.crc32));
            let (subject, mut instances) = (manifest.subject(), HashMap::new());
            let of_whole_files = fingerprint(&checksums, &subject.1);
            let newer = known.get(&subject);
            for listed in manifest.instances.iter_mut().filter(|it| it.fingerprint.is_none()) {
                let newer = newer.and_then(|known| known.get(&listed.place));
                listed.fingerprint = Some(names.shorten(newer.unwrap_or(&of_whole_files)));
                instances.insert(
                    (listed.label.name.clone(), listed.label.line),
                    listed.fingerprint.clone(),
                );
            }
            firsts.insert(part.clone(), (names, instances));
        }
        if let Some((names, instances)) = firsts.get(&part).filter(|_| row.fingerprint.is_none()) {
            shorten(row, names);
            row.fingerprint =
                instances.get(&(row.run.instance.clone(), row.run.line)).cloned().flatten();
        }
    }
    let is_plain = |row: &SavedRow| row.fingerprint.is_none();
    let names = ShortNames::new(rows.iter().filter(|row| is_plain(row)).filter_map(file_in_name));
    rows.iter_mut().filter(|row| is_plain(row)).for_each(|row| shorten(row, &names));
}

fn shorten(row: &mut SavedRow, names: &ShortNames) {
    row.run.instance = names.shorten(&row.run.instance);
    row.run.reason = row.run.reason.as_ref().map(|reason| names.shorten(reason));
}

/// An instance is named after its file, or begins with that and a colon.
fn file_in_name(row: &SavedRow) -> Option<&str> {
    let file = row.run.instance.split(": ").next()?;
    // A route between nodes that are named like paths has another after a space.
    (Path::new(file).has_root() && !file.contains(" /")).then_some(file)
}

/// Returns the short names of its paths. Even a newer one is localised, since a script writes to them.
fn upgrade_manifest(manifest: &mut Manifest) -> ShortNames {
    let recipe = manifest.recipe.clone();
    let (given, read) = (options_in(&recipe.words), recipe.inputs.iter().map(|it| &it.path[..]));
    let files = given.iter().filter(|option| option.0 == "file").map(|option| option.1);
    let names = ShortNames::new(read.clone().chain(files));
    manifest.recipe.localise(&names, &[]);
    if manifest.options.is_some() {
        return names;
    }
    let command = grammar::compare();
    let is_the_problem_s = |&(name, value): &(&str, &str)| {
        let is_the_kit_s = command.get_arguments().any(|it| it.get_long() == Some(name));
        !(is_the_kit_s
            || name == "file"
            || name.starts_with("kit-")
            || read.clone().any(|path| path == value))
    };
    manifest.options = Some(spelt_alike(given.iter().copied().filter(is_the_problem_s).collect()));
    manifest.rejections = names.shorten_all(&manifest.rejections);
    for listed in &mut manifest.instances {
        listed.label.name = names.shorten(&listed.label.name);
    }
    let instances = Vec::from_iter(manifest.instances.iter().map(|listed| &listed.label.name[..]));
    manifest.recipe.inputs.iter_mut().for_each(|source| source.note_instances(&instances, None));
    names
}

/// Each option's name with each of its values. Only `--file` takes several words.
fn options_in(words: &[String]) -> Vec<(&str, &str)> {
    let mut options = Vec::new();
    for phrase in words.chunk_by(|_, next| !next.starts_with("--")) {
        let Some(name) = phrase[0].strip_prefix("--") else { continue };
        let mut values = phrase[1..].iter().map(String::as_str);
        let (name, first) =
            name.split_once('=').unwrap_or_else(|| (name, values.next().unwrap_or("")));
        options.push((name, first));
        options.extend(values.filter(|_| name == "file").map(|value| (name, value)));
    }
    options
}
