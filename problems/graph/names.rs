//! The names of nodes and the labels of edges, each stored once and known by a number.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use statewalk::InputError;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Distinct texts, numbered in the order of their first use.
#[derive(Clone, Debug, Default)]
pub(super) struct Texts {
    /// All of them end to end, and where each ends.
    joined: String,
    ends: Vec<usize>,
    numbers: HashTable<(Key, u32)>,
    hasher: DefaultHashBuilder,
}

/// A short text itself, or a longer one's hash. So finding a short text, or growing the table,
/// reads no other memory, and cache misses are most of the time that loading takes.
type Key = [u8; 8];

impl Texts {
    pub fn get(&self, number: u32) -> Option<&str> {
        let end = *self.ends.get(number as usize)?;
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        Some(&self.joined[start..end])
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        (0..).map_while(|number| self.get(number))
    }

    fn find(&self, text: &str) -> Result<u32, Key> {
        let is_short = text.len() < size_of::<Key>();
        let key = match is_short {
            // The leading 1 marks the length, and never reaches the top bit.
            true => text.bytes().fold(1, |key, byte| key << 8 | u64::from(byte)),
            false => self.hasher.hash_one(text) | 1 << 63,
        };
        let is_text = |&(other, number): &(Key, u32)| {
            other == key.to_le_bytes() && (is_short || self.get(number) == Some(text))
        };
        let found = self.numbers.find(self.hasher.hash_one(key), is_text);
        found.map(|entry| entry.1).ok_or(key.to_le_bytes())
    }

    pub fn number(&mut self, text: &str) -> u32 {
        self.find(text).unwrap_or_else(|key| {
            let number = self.ends.len() as u32;
            self.joined.push_str(text);
            self.ends.push(self.joined.len());
            let hash = |entry: &(Key, u32)| self.hasher.hash_one(u64::from_le_bytes(entry.0));
            self.numbers.insert_unique(hash(&(key, number)), (key, number), hash);
            number
        })
    }
}

/// The labels of those edges that have one.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    pub texts: Texts,
    /// Each edge's label, up to the last edge that has one.
    pub numbers: Vec<Option<u32>>,
}

impl Labels {
    #[inline]
    pub fn set(&mut self, edge: usize, number: Option<u32>) {
        if number.is_some() {
            self.numbers.resize(self.numbers.len().max(edge + 1), None);
            self.numbers[edge] = number;
        }
    }

    pub fn text(&self, edge: usize) -> Option<&str> {
        self.texts.get((*self.numbers.get(edge)?)?)
    }
}

/// What the nodes are called.
#[derive(Clone, Debug)]
pub(super) enum Names {
    Given(Texts),
    /// DIMACS calls them 1 to this.
    Numbers(u32),
}

impl Default for Names {
    fn default() -> Self {
        Self::Given(Texts::default())
    }
}

impl Names {
    pub fn len(&self) -> usize {
        match self {
            Self::Given(names) => names.ends.len(),
            Self::Numbers(count) => *count as usize,
        }
    }

    pub fn name(&self, node: u32) -> String {
        match self {
            Self::Given(names) => names.get(node).unwrap_or_default().to_owned(),
            Self::Numbers(_) => (u64::from(node) + 1).to_string(),
        }
    }

    /// The node with this name. If it is new and the nodes are not numbered, it is added in the
    /// [`canonical`] spelling, which a known name has already.
    pub fn add(&mut self, name: &str) -> Result<u32, InputError> {
        match self {
            Self::Given(names) if name.is_ascii() => Ok(names.number(name)),
            Self::Given(names) => {
                Ok(names.find(name).unwrap_or_else(|_| names.number(&canonical(name))))
            }
            Self::Numbers(_) => self.node(name),
        }
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        match self {
            Self::Given(names) => names.find(name).or_else(|_| names.find(&canonical(name))).ok(),
            Self::Numbers(count) => {
                name.parse::<u32>().ok()?.checked_sub(1).filter(|node| node < count)
            }
        }
    }

    pub fn node(&self, name: &str) -> Result<u32, InputError> {
        self.find(name).ok_or_else(|| match self {
            Self::Given(names) => InputError::unknown("node", name, names.iter()),
            Self::Numbers(count) => {
                InputError::new(format!("unknown node `{name}`: the nodes are 1 to {count}"))
            }
        })
    }

    /// Two names that differ only in letter case, width, spacing, colons or brackets, or as `7`, `07` and `7.0` do.
    pub fn lookalikes(&self) -> Option<(&str, &str)> {
        let Self::Given(names) = self else { return None };
        let (mut one, mut other) = (String::new(), String::new());
        names.iter().find(|name| simplify(name, &mut one) != *name)?;
        let hash = |name| names.hasher.hash_one(simplify(name, &mut one));
        // Sorting brings the lookalikes together with fewer cache misses than a table would.
        let mut hashes: Vec<(u64, u32)> = names.iter().map(hash).zip(0..).collect();
        hashes.sort_unstable();
        let pairs = hashes.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        let pairs = pairs
            .filter_map(|pair| Some((pair[1].1, names.get(pair[0].1)?, names.get(pair[1].1)?)));
        let alike = pairs.filter(|(_, a, b)| simplify(a, &mut one) == simplify(b, &mut other));
        alike.min().map(|(_, earlier, later)| (earlier, later))
    }
}

fn simplify<'a>(name: &str, simple: &'a mut String) -> &'a str {
    simple.clear();
    let whole = name.strip_suffix(".0").unwrap_or(name);
    if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) {
        let zeros = whole.bytes().take_while(|&digit| digit == b'0').count();
        simple.push_str(&whole[zeros.min(whole.len() - 1)..]);
    } else {
        let is_mark = |c| matches!(c, ':' | '(' | ')' | '[' | ']');
        let is_invisible = |c| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}');
        let is_seen =
            |&c: &char| !(c.is_whitespace() || c.is_control() || is_mark(c) || is_invisible(c));
        match name.is_ascii() {
            true => simple.extend(name.chars().filter(is_seen).map(|c| c.to_ascii_lowercase())),
            false => simple.extend(name.nfkc().filter(is_seen).flat_map(char::to_lowercase)),
        }
    }
    simple
}

/// The one spelling of a name that can be saved in several: `ü` as one character and not two, and
/// a plain space for a no-break one.
fn canonical(name: &str) -> Cow<'_, str> {
    const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];
    if !name.is_ascii() && (name.contains(NO_BREAK_SPACES) || !is_nfc(name)) {
        return name.nfc().map(|c| if NO_BREAK_SPACES.contains(&c) { ' ' } else { c }).collect();
    }
    name.into()
}
