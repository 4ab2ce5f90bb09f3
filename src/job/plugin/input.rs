//! What the user gives a plug-in: a text, options and files.

use std::collections::{BTreeMap, HashMap};

use crate::InputError;
use crate::job::Host;
use crate::lab::Run;

/// The values that were given for each option.
pub(crate) type Options = BTreeMap<String, Vec<String>>;
/// For each file of instances, the file that goes with it, or `None` if it needs no other.
pub(in crate::job) type Partners = HashMap<String, Result<Option<String>, InputError>>;

/// An option of a problem's own.
#[derive(Clone, Debug, Default)]
pub struct ProblemOption {
    /// Its name, without dashes.
    pub name: String,
    /// What help calls its value. `None` for a flag.
    pub value_name: Option<String>,
    /// A line of help.
    pub help: String,
    /// Whether it may be given many times.
    pub repeats: bool,
    /// If it names a file for the front to write, what that holds.
    pub solution_text: Option<fn(&Run) -> String>,
    /// The file beside the input that stands in for it.
    pub(crate) default_file: Option<String>,
    /// Finds the file that stands in for it, for each input.
    pub(crate) pair: Option<fn(&Input<'_>) -> Partners>,
}

impl ProblemOption {
    pub(super) fn new(name: &str, value_name: &str, help: &str) -> Self {
        let (name, value_name, help) = (name.into(), Some(value_name.into()), help.into());
        Self { name, value_name, help, ..Self::default() }
    }
}

/// What the user gave a plug-in: a text, and the plug-in's own options.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The typed instance, or the file's contents.
    pub text: &'a str,
    /// The file's name, unless the text was typed.
    pub file: Option<&'a str>,
    pub(crate) options: &'a Options,
    pub(crate) offered: &'a [ProblemOption],
    pub(in crate::job) host: &'a dyn Host,
    /// The paths and texts that were read for pairing. A pipe cannot be read again.
    pub(in crate::job) files: &'a [(String, String)],
    pub(in crate::job) partner: Option<&'a str>,
}

impl<'a> Input<'a> {
    /// Every value given for an option.
    pub fn values(&self, option: &str) -> &'a [String] {
        self.options.get(option).map_or(&[], Vec::as_slice)
    }

    /// The value given for an option.
    pub fn value(&self, option: &str) -> Option<&'a str> {
        self.values(option).first().map(String::as_str)
    }

    /// Whether an option or a flag was given.
    pub fn has(&self, option: &str) -> bool {
        self.options.contains_key(option)
    }

    /// The file that an option names, or else the one [paired](super::About::paired_file_option) with this
    /// input, or its [default](super::About::file_option) if that exists.
    pub fn path(&self, option: &str) -> Option<String> {
        let spec = self.offered.iter().find(|spec| spec.name == option)?;
        let known = self.value(option).or(spec.pair.and(self.partner));
        known
            .map(str::to_owned)
            .or_else(|| self.host.file_beside(self.file?, spec.default_file.as_ref()?))
    }

    /// The path and the text of each file that is to be [paired](super::About::paired_file_option).
    pub fn files(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.files.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// The text of a file that may be of no use. It is not recorded as an input.
    pub fn peek(&self, path: &str) -> Result<String, InputError> {
        self.host.peek(path)
    }

    pub(in crate::job) fn read(&self, path: &str) -> Result<String, InputError> {
        let known = self.files().find(|&(given, _)| given == path);
        known.map_or_else(|| self.host.read(path), |(_, text)| Ok(text.to_owned()))
    }

    /// Reads the file that an option names. Errors from `parse` get the file's name.
    pub fn read_file<T>(
        &self,
        option: &str,
        parse: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        let read = |path: &str| parse(&self.read(path)?).map_err(|error| error.in_file(path));
        self.path(option).as_deref().map(read).transpose()
    }

    /// Tells the user what was chosen or skipped in reading.
    pub fn say(&self, message: &str) {
        self.host.say(message);
    }

    /// [`say`](Self::say) for each of a reader's remarks.
    pub fn say_each(&self, remarks: &[String]) {
        remarks.iter().for_each(|remark| self.say(remark));
    }

    /// Places a fault in the main text, as opposed to an option.
    pub fn locate(&self, error: InputError) -> InputError {
        match self.file {
            Some(file) => error.in_file(file),
            None if error.file.is_none() && !self.text.trim_end().contains('\n') => {
                InputError::new(error.message)
            }
            None => error,
        }
    }
}

/// What `generate` asks for.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct GenerateRequest<'a> {
    /// `SIZE` as the text, empty if none was given, and the plug-in's options.
    pub input: Input<'a>,
    /// How many random moves from a goal the instance should be, if not uniformly random.
    pub moves: Option<u64>,
}
