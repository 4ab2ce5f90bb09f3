//! A command with the files that it read, as a script that works in an empty folder.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cli::invocation::{Invocation, ShortNames, Source, typed_words};

/// The file that stands in for standard input.
const STANDARD_INPUT: &str = "standard-input.txt";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recipe {
    /// The program's name and its arguments. The page that they write has a name of its own.
    pub words: Vec<String>,
    /// Each with its path in the empty folder.
    pub inputs: Vec<Source>,
}

/// Words as a shell would read them back.
pub(crate) fn command_line(words: &[String]) -> String {
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./,:=+".contains(letter);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

impl Recipe {
    /// This command, without its outputs and without these options. The instances' `folders` keep their names.
    pub fn new(invocation: &Invocation<'_>, dropped: &[&str], folders: &[String]) -> Self {
        let spelling = |name: &str| {
            let is_taken = invocation.about.options.iter().any(|option| option.name == name);
            format!("--{}{name}", if is_taken { "kit-" } else { "" })
        };
        let dropped = dropped.iter().chain(&["report", "plot", "format"]);
        let dropped: Vec<String> = dropped.map(|name| spelling(name)).collect();
        let mut typed = typed_words();
        let literal =
            typed.split_off(typed.iter().position(|word| word == "--").unwrap_or(typed.len()));
        let (mut typed, mut words) = (typed.into_iter(), Vec::new());
        while let Some(word) = typed.next() {
            match word.split_once('=') {
                None if word == spelling("with-inputs") => {}
                None if dropped.contains(&word) => drop(typed.next()),
                Some((name, _)) if dropped.iter().any(|option| option == name) => {}
                _ => words.push(word),
            }
        }
        words.extend([spelling("report"), "repeated.html".to_owned()]);
        words.extend(literal);
        let mut recipe = Self { words, inputs: invocation.sources.known().clone() };
        recipe.localise(&invocation.short_names(), folders);
        if !invocation.arguments.flag("with-inputs") {
            recipe.withhold_inputs();
        }
        recipe
    }

    pub fn withhold_inputs(&mut self) {
        self.inputs.iter_mut().for_each(|source| source.text = None);
    }

    /// Moves the inputs into the empty folder. A path that was not read gets its short name.
    pub fn localise(&mut self, names: &ShortNames, folders: &[String]) {
        let typed = Vec::from_iter(self.inputs.iter().map(|source| source.path.clone()));
        let local = local_paths(&typed, folders);
        for word in self.words.iter_mut().skip(1) {
            let equals = word.find('=').filter(|_| word.starts_with("--"));
            let (option, value) = word.split_at(equals.map_or(0, |at| at + 1));
            *word = match typed.iter().position(|path| path == value) {
                Some(index) => format!("{option}{}", local[index]),
                None => names.shorten(word),
            };
        }
        self.inputs.iter_mut().zip(local).for_each(|(source, path)| source.path = path);
    }

    pub fn command(&self) -> String {
        match self.inputs.iter().any(|source| source.path == "-") {
            true => format!("{} < {STANDARD_INPUT}", command_line(&self.words)),
            false => command_line(&self.words),
        }
    }

    /// The command and its inputs' checksums, which are equal for the shards of one comparison.
    pub fn describe(&self) -> String {
        let sums = Vec::from_iter(self.inputs.iter().map(|it| format!("{:08x}", it.crc32)));
        format!("{} (inputs' CRC-32: {})", self.command(), sums.join(", "))
    }

    /// Writes each input that it holds, and runs the command.
    pub fn script(&self) -> String {
        let mut script = String::new();
        for source in &self.inputs {
            let (Some(text), name) = (source.held(), local_name(source)) else { continue };
            if let Some((folder, _)) = name.rsplit_once('/').filter(|parts| parts.0 != ".") {
                script += &format!("mkdir -p -- {}\n", quoted(folder));
            }
            let mut end = "END".to_owned();
            while text.lines().any(|line| line == end) {
                end.push('_');
            }
            script += &format!(
                "cat > {} <<'{end}'\n{}\n{end}\n",
                quoted(name),
                text.strip_suffix('\n').unwrap_or(text)
            );
        }
        script + &self.command() + "\n"
    }
}

/// What the script calls an input.
pub(crate) fn local_name(source: &Source) -> &str {
    if source.path == "-" { STANDARD_INPUT } else { &source.path }
}

/// Paths within the working folder stay as they are. Otherwise the folders that are not `named` are numbered, so that no
/// file replaces another, and each stays beside or just above those that it was beside or above.
fn local_paths(paths: &[String], named: &[String]) -> Vec<String> {
    let is_inward = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if paths.iter().all(|path| Path::new(path).components().all(is_inward)) {
        return paths.to_vec();
    }
    let mut folders = Vec::new();
    for folder in paths.iter().filter(|&path| path != "-").map(|path| folder_of(path)) {
        folders.extend((!folders.contains(&folder)).then_some(folder));
    }
    let number = |folder: &Path| folders.iter().position(|known| known == folder);
    let outermost = folders.iter().filter(|folder| folder.parent().and_then(number).is_none());
    let name_of = |folder: &Path| {
        named.iter().filter(|name| folder.ends_with(name)).max_by_key(|name| name.len())
    };
    let has_one_root = matches!(Vec::from_iter(outermost)[..], [root] if name_of(root).is_none());
    let local = |path: &String| {
        let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
        let mut numbers = Vec::from_iter(folder_of(path).ancestors().map_while(number));
        numbers.truncate(numbers.len().saturating_sub(usize::from(has_one_root)));
        let folders = numbers.iter().rev().map(|&index| match name_of(&folders[index]) {
            Some(name) => format!("{name}/"),
            None => format!("folder{}/", index + 1),
        });
        match String::from_iter(folders) + &name {
            _ if path == "-" => path.clone(),
            local if local.starts_with('-') => format!("./{local}"),
            local => local,
        }
    };
    paths.iter().map(local).collect()
}

/// A file's folder, from the root and with no `..` in it.
fn folder_of(path: &str) -> PathBuf {
    let mut folder = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => drop(folder.pop()),
            _ => folder.push(part),
        }
    }
    folder.pop();
    folder
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn local_paths_keep_neighbours_together_and_name_no_outer_folder() {
        for (typed, local) in [
            ("a/p ./q -", "a/p ./q -"),
            ("/home/ann/p - /home/ann/-d", "p - ./-d"),
            ("/home/ann/p /tmp/p", "folder1/p folder2/p"),
            ("/x/blocks/p /y/depot/p /y/d", "blocks/p folder3/depot/p folder3/d"),
            ("p ../d", "folder1/p d"),
            ("/x/a/p /x/a/../d /y/p", "folder2/folder1/p folder2/d folder3/p"),
        ] {
            let typed = Vec::from_iter(typed.split(' ').map(str::to_owned));
            assert_eq!(
                super::local_paths(&typed, &["blocks".to_owned(), "depot".to_owned()]).join(" "),
                local
            );
        }
    }
}
