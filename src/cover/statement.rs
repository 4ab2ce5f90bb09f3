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
        let idle =
            || InputError::new("this option has no primary item, so nothing would choose it");
        self.add_if_primary(items)?.ok_or_else(idle)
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

    fn is_primary(&self, item: u32) -> bool {
        (item as usize) < self.primary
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
        let mut parts = word.splitn(2, ':');
        let (name, colour) = (parts.next().unwrap_or(word), parts.next());
        let unknown = || InputError::unknown("item", name, &self.items.names);
        let item = *self.items.numbers.get(name).ok_or_else(unknown)?;
        let refuse = |why: &str| Err(InputError::new(format!("`{word}` {why}")));
        match colour {
            Some("") => refuse("lacks a colour after its `:`"),
            Some(_) if self.is_primary(item) => {
                refuse("colours a primary item, and only secondary items can have colours")
            }
            _ => Ok(Entry { item, colour: colour.map(|colour| self.colours.number(colour)) }),
        }
    }

    /// Adds an option and gives its number, unless it has no primary item.
    pub(super) fn add_if_primary(
        &mut self,
        items: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Option<usize>, InputError> {
        let entries = items.into_iter().map(|word| self.entry(word.as_ref()));
        let entries: Vec<Entry> = entries.collect::<Result<_, _>>()?;
        let mut sorted = Vec::from_iter(entries.iter().map(|entry| entry.item));
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            let name = &self.items.names[pair[0] as usize];
            return Err(InputError::new(format!("the item `{name}` is repeated in this option")));
        } else if !entries.iter().any(|entry| self.is_primary(entry.item)) {
            return Ok(None);
        }
        self.options.push(entries);
        self.representation = Arc::default();
        Ok(Some(self.options.len() - 1))
    }
}
