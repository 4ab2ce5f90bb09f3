//! A solution's actions as text.

use std::fmt::{self, Write};

/// A list of short texts in one buffer. Ten million queens would not fit in as many `String`s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    text: String,
    ends: Vec<usize>,
}

impl Words {
    /// The texts, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|index| {
            &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
        })
    }

    pub(crate) fn push(&mut self, word: &dyn fmt::Display) {
        let _ = write!(self.text, "{word}");
        self.ends.push(self.text.len());
    }
}

impl<T: fmt::Display> FromIterator<T> for Words {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut words = Self::default();
        items.into_iter().for_each(|item| words.push(&item));
        words
    }
}

/// Spaces between the texts, or commas if one of them holds a space.
impl fmt::Display for Words {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.text.contains(' ') { ", " } else { " " };
        self.iter().enumerate().try_for_each(|(index, word)| {
            write!(formatter, "{}{word}", if index == 0 { "" } else { separator })
        })
    }
}
