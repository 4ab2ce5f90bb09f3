//! What tells apart instances that share a name: their text, their other files and their options.

use std::path::Path;

use super::recipe::command_line;
use crate::cli::invocation::{Source, Sources, names_a_path};
use crate::job::{About, Input, Instances, Options, Plugin, file_name};
use crate::{InputError, numbered_lines};

/// A plug-in whose instances have their fingerprints as their identities.
pub(crate) struct Fingerprinted<'a> {
    pub plugin: &'a dyn Plugin,
    pub sources: &'a Sources,
    pub comment: Option<char>,
}

impl Plugin for Fingerprinted<'_> {
    fn about(&self) -> About {
        self.plugin.about()
    }

    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let mut read = self.plugin.read(input)?;
        let others = checksums_of_options(input, self.sources);
        let options = problem_options(input.options, self.sources);
        let checksums = text_checksums(input.text, self.comment, &read);
        for (instance, own) in read.iter_mut().flatten().zip(checksums) {
            instance.identity = fingerprint(&[&[own], &others[..]].concat(), &options);
        }
        let is_it = |source: &&mut Source| Some(file_name(&source.path)) == input.file;
        if let Some(source) = self.sources.known().iter_mut().find(is_it) {
            let names = Vec::from_iter(read.iter().flatten().map(|instance| &instance.name[..]));
            source.note_instances(&names, self.comment);
        }
        Ok(read)
    }
}

/// One checksum of it all, and then the options, for people.
pub(crate) fn fingerprint(checksums: &[u32], options: &[String]) -> String {
    let options = command_line(options);
    let mut bytes = Vec::from_iter(checksums.iter().flat_map(|checksum| checksum.to_le_bytes()));
    bytes.extend(options.as_bytes());
    format!("{:08x} {options}", crc32fast::hash(&bytes)).trim_end().to_owned()
}

/// The problem's own options, as `--name=value`. A file counts by its contents, so it is left out.
pub(crate) fn problem_options(options: &Options, sources: &Sources) -> Vec<String> {
    let given = options.iter().flat_map(|(name, values)| {
        let values = values.iter().filter(|value| sources.checksum(value).is_none());
        values.map(move |value| (name.as_str(), value.as_str()))
    });
    spelt_alike(given.collect())
}

/// Options in one order and one spelling, however they were typed. A flag's value is empty.
pub(crate) fn spelt_alike(mut options: Vec<(&str, &str)>) -> Vec<String> {
    options.sort_by_key(|&(name, _)| name);
    let spelt = |(name, value)| match value {
        "" => format!("--{name}"),
        _ => format!("--{name}={value}"),
    };
    options.into_iter().map(spelt).collect()
}

/// The checksums of the files that options name, or that were found in their place.
fn checksums_of_options(input: &Input<'_>, sources: &Sources) -> Vec<u32> {
    let mut checksums = Vec::new();
    for option in input.offered {
        let given = input.values(&option.name);
        // A plug-in may have opened its file by itself.
        for path in given.iter().filter(|path| names_a_path(option) && Path::new(path).is_file()) {
            if sources.checksum(path).is_none() {
                let _ = sources.read(path);
            }
        }
        let found = input.path(&option.name).filter(|_| given.is_empty());
        checksums.extend(given.iter().chain(&found).filter_map(|path| sources.checksum(path)));
    }
    checksums
}

/// The checksum of each good instance's text. In a file of many, that is its own lines and those
/// above the first instance, less comments, so that it stays the same when the file grows.
fn text_checksums(text: &str, comment: Option<char>, read: &Instances) -> Vec<u32> {
    let whole = crc32fast::hash(text.as_bytes());
    let Some(comment) = comment else { return vec![whole; read.len()] };
    let lines = Vec::from_iter(numbered_lines(text).map(|(_, line)| line));
    let starts = read.iter().filter_map(|it| it.as_ref().map_or_else(|it| it.line, |it| it.line));
    let mut starts = Vec::from_iter(starts.map(|line| line.saturating_sub(1).min(lines.len())));
    starts.push(lines.len());
    starts.sort_unstable();
    let extended = |checksum: u32, lines: &[&str]| {
        let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
        let is_data = |line: &&&str| line.trim().chars().next().is_some_and(|it| it != comment);
        for line in lines.iter().filter(is_data) {
            hasher.update(line.trim_end().as_bytes());
            hasher.update(b"\n");
        }
        hasher.finalize()
    };
    let heading = extended(0, &lines[..starts[0]]);
    let own = |line: usize| {
        let end = *starts.get(starts.partition_point(|&start| start < line))?;
        Some(extended(heading, lines.get(line.checked_sub(1)?..end)?))
    };
    read.iter().flatten().map(|instance| instance.line.and_then(own).unwrap_or(whole)).collect()
}
