//! Names for absolute paths, which would tell a page's readers about the machine and its user.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

/// Each absolute path, longest first, with the shortest end of it that no other path has.
pub(crate) struct ShortNames(Vec<(String, String)>);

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
