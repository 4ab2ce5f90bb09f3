//! The named moves of a puzzle, their powers, and how each is spelt.

use statewalk::InputError;

use super::mapping::Mapping;

/// Every power of a move is listed, so its order is limited.
const GREATEST_ORDER: usize = 256;
/// The apostrophe, and what keyboards and word processors make of it.
pub(super) const PRIMES: [char; 6] = ['\'', '’', '‘', '′', '´', '`'];

#[derive(Clone, Debug)]
pub(super) struct Move {
    pub name: String,
    /// From the identity to the inverse.
    pub powers: Vec<Mapping>,
    /// The earlier moves that it is made of, if it is a sequence or an alias.
    pub parts: Vec<Turn>,
    pub is_alias: bool,
}

/// A move made some number of times, or undone if that is negative.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub base: usize,
    pub times: i64,
}

impl Move {
    pub fn order(&self) -> usize {
        self.powers.len()
    }

    /// What it does, made once.
    pub fn mapping(&self) -> &Mapping {
        &self.powers[1 % self.order()]
    }

    /// `X`, `X2`, … `X2'`, `X'`.
    pub fn name_of(&self, power: usize) -> String {
        let (name, back) = (&self.name, self.order() - power);
        match if back < power { (back, "'") } else { (power, "") } {
            (1, mark) => format!("{name}{mark}"),
            (turns, mark) => format!("{name}{turns}{mark}"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Moves(pub Vec<Move>);

impl Moves {
    pub fn add(
        &mut self,
        name: &str,
        mapping: &Mapping,
        parts: Vec<Turn>,
        is_alias: bool,
    ) -> Result<(), InputError> {
        let Some(powers) = mapping.powers(GREATEST_ORDER) else {
            return Err(InputError::new(format!(
                "move {name} must undo itself within {GREATEST_ORDER} turns"
            )));
        };
        let new = Move { name: name.to_owned(), powers, parts, is_alias };
        let names = |known: &Move| {
            let others = (2..known.order()).map(|power| known.name_of(power));
            others.chain([known.name.clone()]).collect::<Vec<_>>()
        };
        let is_related = |it: &&Move| name.starts_with(&it.name) || it.name.starts_with(name);
        let (own, related) = (names(&new), self.0.iter().filter(is_related));
        if let Some(taken) = related.flat_map(names).find(|other| own.contains(other)) {
            return Err(InputError::new(format!("`{taken}` would be the name of two moves")));
        }
        self.0.push(new);
        Ok(())
    }

    pub fn power(&self, turn: Turn) -> usize {
        turn.times.rem_euclid(self.0[turn.base].order() as i64) as usize
    }

    pub fn mapping(&self, turn: Turn) -> &Mapping {
        &self.0[turn.base].powers[self.power(turn)]
    }

    /// Every turn that a text can begin with, and the rest of the text.
    pub fn leading<'t>(&self, text: &'t str) -> Vec<(Turn, &'t str)> {
        let mut readings = Vec::new();
        for (base, known) in self.0.iter().enumerate() {
            let Some(suffix) = text.strip_prefix(&known.name) else { continue };
            readings.extend(counts(suffix).map(|(times, rest)| (Turn { base, times }, rest)));
        }
        readings
    }

    /// The turn that a whole word spells, if any.
    pub fn find(&self, word: &str) -> Result<Option<Turn>, InputError> {
        let whole = |(turn, rest): (Turn, &str)| rest.is_empty().then_some(turn);
        let readings: Vec<Turn> = self.leading(word).into_iter().filter_map(whole).collect();
        let exact = readings.iter().find(|&&turn| {
            let known = &self.0[turn.base];
            known.name == word || known.name_of(self.power(turn)) == word
        });
        match (exact, &readings[..]) {
            (Some(&reading), _) | (None, &[reading]) => Ok(Some(reading)),
            (None, []) => Ok(None),
            (None, [one, other, ..]) => Err(InputError::new(format!(
                "`{word}` could be a power of {} or of {}",
                self.0[one.base].name, self.0[other.base].name
            ))),
        }
    }

    pub fn has(&self, word: &str) -> bool {
        matches!(self.find(word), Ok(Some(_)))
    }

    pub fn spelt(&self, word: &str) -> Result<Turn, InputError> {
        self.find(word)?.ok_or_else(|| self.unknown(word))
    }

    /// It suggests no name, since a like one, such as `R` for `Rw` or `r`, is another move.
    pub fn unknown(&self, word: &str) -> InputError {
        let names: Vec<&str> = self.0.iter().map(|known| known.name.as_str()).collect();
        InputError::new(format!("unknown move `{word}`; the moves are {}", names.join(" ")))
    }
}

/// Every count that a text can begin with, shortest first, and the rest of the text. A count is
/// any digits, and then a prime for the inverse. The empty one is 1.
pub(super) fn counts(text: &str) -> impl Iterator<Item = (i64, &str)> {
    const MOST_DIGITS: usize = 18;
    let digits = text.bytes().take(MOST_DIGITS).take_while(u8::is_ascii_digit).count();
    (0..=digits).flat_map(|length| {
        let (times, rest) = (text[..length].parse().unwrap_or(1), &text[length..]);
        [(times, rest)].into_iter().chain(rest.strip_prefix(PRIMES).map(|rest| (-times, rest)))
    })
}
