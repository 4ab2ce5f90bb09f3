//! From text and files to instances, and making the text of new ones.

use std::path::Path;

use super::Session;
use super::folders::folder_names;
use super::titles::Titles;
use crate::job::host::file_name;
use crate::job::plugin::Partners;
use crate::job::{GenerateRequest, Input, Instances, ProblemOption};
use crate::{InputError, Random};

/// The files of an input.
#[derive(Default)]
pub(crate) struct Files {
    paths: Vec<String>,
    /// If the problem [pairs](crate::job::About::paired_file_option) its files, what it made of them.
    pub partners: Option<Partners>,
    /// The path and the text of each that was read for that.
    texts: Vec<(String, String)>,
}

impl Session<'_> {
    /// The instances in a text, as if it were typed. An error refuses the whole text.
    pub fn read(&self, text: &str) -> Result<Instances, InputError> {
        if text.trim().is_empty() {
            let message = format!("give an instance, or --file PATH\n{}", self.about.instance);
            return Err(InputError::new(message.trim_end()));
        }
        self.instances(&self.input(text, None))
    }

    /// The instances in the files that the [host](crate::job::Host::read) has at these paths, with
    /// their lines and titles. With several files, each name begins with its file's.
    pub fn read_files(&self, paths: &[&str]) -> Result<Instances, InputError> {
        self.read_paired(&self.pair(paths))
    }

    /// The text of a solvable instance. `size` may be empty. With `moves`, it is that many random
    /// moves from a goal.
    pub fn generate(
        &self,
        size: &str,
        moves: Option<u64>,
        random: &mut Random,
    ) -> Result<String, InputError> {
        let (name, hint) = (&self.about.name, "for a puzzle of your own, see `Puzzle::generator`");
        let refusal = || InputError::new(format!("{name} cannot generate instances; {hint}"));
        let generate = self.about.generator.as_ref().ok_or_else(refusal)?;
        generate(&GenerateRequest { input: self.input(size.trim(), None), moves }, random)
    }

    fn input<'t>(&'t self, text: &'t str, file: Option<&'t str>) -> Input<'t> {
        let (options, offered, host) = (&self.options, &self.about.options, self.host);
        Input { text, file, options, offered, host, files: &[], partner: None }
    }

    /// A file that cannot be read for pairing is a bad instance.
    pub(crate) fn pair(&self, paths: &[&str]) -> Files {
        let mut files =
            Files { paths: paths.iter().map(|&it| it.to_owned()).collect(), ..Files::default() };
        let Some(pair) = self.about.options.iter().find_map(|option| option.pair) else {
            return files;
        };
        let partners = files.partners.insert(Partners::new());
        for &path in paths {
            match self.host.read(path) {
                Ok(text) => files.texts.push((path.to_owned(), text)),
                Err(error) => drop(partners.insert(path.to_owned(), Err(error))),
            }
        }
        partners.extend(pair(&Input { files: &files.texts, ..self.input("", None) }));
        files
    }

    pub(crate) fn read_paired(&self, files: &Files) -> Result<Instances, InputError> {
        let paths = self.files_of_instances(files);
        let folders = folder_names(&paths);
        let in_folder = |mut read: Instances, path: &str| {
            read.iter_mut()
                .flatten()
                .for_each(|instance| instance.folder = folders.get(path).cloned());
            read
        };
        let among_several = |path: &&String| in_folder(self.read_among_several(path, files), path);
        match &paths[..] {
            [] => self.read(""),
            [only] => Ok(in_folder(self.read_file(only, files)?, only)),
            several => Ok(several.iter().flat_map(among_several).collect()),
        }
    }

    /// The files, less those that only go with others.
    fn files_of_instances<'f>(&self, Files { paths, partners, .. }: &'f Files) -> Vec<&'f String> {
        let Some(partners) = partners else { return paths.iter().collect() };
        let (of_instances, others): (Vec<_>, Vec<_>) =
            paths.iter().partition(|&path| partners.contains_key(path));
        let used = partners.values().flatten().flatten().chain(self.options.values().flatten());
        let used = Vec::from_iter(used.map(Path::new));
        for path in others.into_iter().filter(|path| !used.contains(&Path::new(path))) {
            let file = file_name(path);
            self.host.say(&format!("warning: {file} holds no instance, and none uses it"));
        }
        of_instances
    }

    fn read_among_several(&self, path: &str, files: &Files) -> Instances {
        let file = file_name(path);
        // A pattern such as `*.pddl` also matches the file that the instances share.
        let is_shared = |option: &&ProblemOption| {
            let shared = self.input("", Some(path)).path(&option.name);
            option.default_file.is_some()
                && shared.is_some_and(|shared| Path::new(&shared) == Path::new(path))
        };
        if let Some(option) = self.about.options.iter().find(is_shared) {
            self.host.say(&format!("{file} is read as --{}, not as an instance", option.name));
            return Vec::new();
        }
        let mut read = self.read_file(path, files).unwrap_or_else(|error| vec![Err(error)]);
        for instance in read.iter_mut().flatten().filter(|instance| instance.name != file) {
            instance.name = format!("{file}: {}", instance.name);
        }
        read
    }

    fn read_file(&self, path: &str, files: &Files) -> Result<Instances, InputError> {
        let partner =
            files.partners.as_ref().and_then(|it| it.get(path)).cloned().unwrap_or(Ok(None))?;
        let input = self.input("", Some(file_name(path)));
        let input = Input { files: &files.texts, partner: partner.as_deref(), ..input };
        self.instances(&Input { text: &input.read(path)?, ..input })
    }

    fn instances(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let located =
            |error: InputError| if error.line.is_some() { input.locate(error) } else { error };
        let mut read = self.plugin.read(input).map_err(located)?;
        if read.is_empty() {
            return Err(input.locate(InputError::new("there is no instance in it")));
        }
        let titles = self.about.comment.map(|comment| Titles::new(input.text, comment));
        let only_line = (read.len() == 1).then_some(1);
        for (index, each) in read.iter_mut().enumerate() {
            match each {
                Ok(instance) => {
                    instance.line = input.file.and(instance.line.or(only_line));
                    let above = || titles.as_ref()?.above(instance.line?, index == 0);
                    instance.title = input.file.and(instance.title.clone().or_else(above));
                }
                Err(error) => *error = input.locate(error.clone()),
            }
        }
        Ok(read)
    }
}
