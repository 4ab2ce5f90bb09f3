//! Stating an exact cover problem: its items and its options.

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::ShowCover;
use super::entry::Entry;
use super::representation::Representation;
use crate::InputError;

/// Items, and options that cover some of them. See [the module](super) for an example.
///
/// A solution covers each *primary* item once, and each *secondary* item at most once. An option
/// may give a secondary item a colour, as `item:colour`; any number of options that agree on the
/// colour can share that item.
#[derive(Clone)]
pub struct ExactCover {
    /// The primary items come first.
    pub(super) items: Names,
    pub(super) primary: usize,
    pub(super) colours: Names,
    pub(super) options: Vec<Vec<Entry>>,
    pub(super) show: Option<Arc<dyn ShowCover>>,
    /// Made when the search begins, and shared by clones.
    pub(super) representation: Arc<OnceLock<Representation>>,
}

/// Names, numbered from 0.
#[derive(Clone, Default)]
pub(super) struct Names {
    pub names: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Names {
    /// The name's number, which is a new one if the name is.
    fn number(&mut self, name: &str) -> u32 {
        *self.numbers.entry_ref(name).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len() as u32 - 1
        })
    }
}

impl ExactCover {
    /// A problem with these items and no options. A name is one word, without `:` or `|`.
    pub fn new<S: AsRef<str>>(
        primary: impl IntoIterator<Item = S>,
        secondary: impl IntoIterator<Item = S>,
    ) -> Result<Self, InputError> {
        let (items, colours, options, show, representation) = Default::default();
        let mut cover = Self { items, primary: 0, colours, options, show, representation };
        primary.into_iter().try_for_each(|name| cover.add_item(name.as_ref()))?;
        cover.primary = cover.items.names.len();
        secondary.into_iter().try_for_each(|name| cover.add_item(name.as_ref()))?;
        Ok(cover)
    }

    /// Adds an option, and returns its number, counted from 0. It needs a primary item.
    pub fn add_option(
        &mut self,
        items: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<usize, InputError> {
        let entries = self.entries(items)?;
        if !entries.iter().any(|entry| self.is_primary(entry)) {
            let cause = "this option has no primary item, so nothing would choose it";
            return Err(InputError::new(cause));
        }
        self.push(entries);
        Ok(self.options.len() - 1)
    }

    /// How many options there are.
    pub fn options(&self) -> usize {
        self.options.len()
    }

    /// An option's items, each with its colour if it has one. A number past the last has none.
    pub fn option(&self, number: usize) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.options.get(number).into_iter().flatten().map(|entry| {
            let colour = entry.colour.map(|colour| self.colours.names[colour as usize].as_str());
            (self.items.names[entry.item as usize].as_str(), colour)
        })
    }

    /// Shows options and solutions in the puzzle's own terms.
    #[must_use]
    pub fn shown_by(self, show: impl ShowCover + 'static) -> Self {
        Self { show: Some(Arc::new(show)), ..self }
    }

    pub(super) fn is_primary(&self, entry: &Entry) -> bool {
        (entry.item as usize) < self.primary
    }

    fn add_item(&mut self, name: &str) -> Result<(), InputError> {
        if name.is_empty() || name.contains(|it: char| it == ':' || it == '|' || it.is_whitespace())
        {
            return Err(InputError::new(format!(
                "`{name}` cannot name an item: a name is one word, without `:` or `|`"
            )));
        }
        let known = self.items.names.len();
        if self.items.number(name) as usize != known {
            return Err(InputError::new(format!("the item `{name}` is named twice")));
        }
        Ok(())
    }

    fn entry(&mut self, word: &str) -> Result<Entry, InputError> {
        let (name, colour) =
            word.split_once(':').map_or((word, None), |(it, rest)| (it, Some(rest)));
        let unknown = || InputError::unknown("item", name, &self.items.names);
        let plain =
            Entry { item: *self.items.numbers.get(name).ok_or_else(unknown)?, colour: None };
        match colour {
            None => Ok(plain),
            Some("") => Err(InputError::new(format!("`{word}` lacks a colour after its `:`"))),
            Some(_) if self.is_primary(&plain) => Err(InputError::new(format!(
                "`{word}` colours a primary item, and only secondary items can have colours"
            ))),
            Some(colour) => Ok(Entry { colour: Some(self.colours.number(colour)), ..plain }),
        }
    }

    pub(super) fn entries(
        &mut self,
        items: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Entry>, InputError> {
        let entries = items.into_iter().map(|word| self.entry(word.as_ref()));
        let entries: Vec<Entry> = entries.collect::<Result<_, _>>()?;
        let mut sorted = Vec::from_iter(entries.iter().map(|entry| entry.item));
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            let name = &self.items.names[pair[0] as usize];
            return Err(InputError::new(format!("the item `{name}` is repeated in this option")));
        }
        Ok(entries)
    }

    pub(super) fn push(&mut self, option: Vec<Entry>) {
        self.options.push(option);
        self.representation = Arc::default();
    }
}
