//! Names for absolute paths, which would tell a page's readers about the machine and its user.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use crate::cli::plugin::OptionSpec;
use crate::cli::session::Session;

/// Each absolute path, longest first, with the shortest end of it that no other path has.
pub(in crate::cli) struct ShortNames(Vec<(String, String)>);

impl ShortNames {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut paths = Vec::from_iter(paths);
        paths.sort_by_key(|&path| (Reverse(path.len()), path));
        paths.dedup();
        let shortened = |path: &Path| {
            let mut others = Vec::from_iter(paths.iter().map(Path::new).filter(|&it| it != path));
            let mut end = PathBuf::new();
            for part in path.ancestors().filter_map(Path::file_name) {
                end = PathBuf::from_iter([part].into_iter().chain(&end));
                others.retain(|other| other.ends_with(&end));
                if others.is_empty() {
                    break;
                }
            }
            end.display().to_string()
        };
        let is_absolute = |path: &Path| path.has_root() && path.file_name().is_some();
        let absolute = paths.iter().filter(|path| is_absolute(Path::new(path)));
        Self(absolute.map(|&path| (path.to_owned(), shortened(Path::new(path)))).collect())
    }

    /// The text with a short name for each of the paths.
    pub fn shorten(&self, text: &str) -> String {
        let found = self.0.iter().filter(|(path, _)| text.contains(path));
        found.fold(text.to_owned(), |text, (path, name)| text.replace(path, name))
    }

    pub fn shorten_all(&self, texts: &[String]) -> Vec<String> {
        texts.iter().map(|text| self.shorten(text)).collect()
    }
}

impl OptionSpec {
    pub(in crate::cli) fn names_a_path(&self) -> bool {
        let kinds = ["FILE", "PATH", "DIR", "FOLDER"];
        self.value_name.as_ref().is_some_and(|name| kinds.iter().any(|&it| name.starts_with(it)))
    }
}

impl Session<'_> {
    /// For every file that has been read, or that the command names.
    pub(in crate::cli) fn short_names(&self) -> ShortNames {
        let own = self.about.options.iter().filter(|option| option.names_a_path());
        let options = own.map(OptionSpec::id).chain(["file", "report", "plot"].map(String::from));
        let read = self.sources.all();
        let mut paths = Vec::from_iter(options.flat_map(|id| self.arguments.texts(&id)));
        paths.extend(self.files());
        paths.extend(read.iter().map(|source| source.path.as_str()));
        ShortNames::new(paths)
    }
}
