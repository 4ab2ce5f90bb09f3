//! Knuth's file format, and how covers look.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use hashbrown::HashSet;

use super::{ExactCover, PartialCover};
use crate::{InputError, Picture, ShowChoices, check_decoded, numbered_lines};

/// Knuth's format. The first line names the items, with `|` before the secondary ones. Each later
/// line is an option. Blank lines, and lines that begin with `|`, are skipped.
///
/// ```
/// use statewalk::cover::ExactCover;
///
/// let cover: ExactCover = "p q | x\n p x:red\n q x:red\n q x:blue".parse()?;
/// assert_eq!(statewalk::constraint::first(&cover).unwrap().choices, [0, 1]);
/// # Ok::<(), statewalk::InputError>(())
/// ```
impl FromStr for ExactCover {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Ok(Self::read(text)?.0)
    }
}

impl ExactCover {
    /// Reads [Knuth's format](Self::from_str). An option with no primary item could never be chosen,
    /// so it is skipped, and the lines of those come with the cover.
    pub fn read(text: &str) -> Result<(Self, Vec<usize>), InputError> {
        let lines: Vec<(usize, &str)> = numbered_lines(text)
            .map(|(number, line)| (number, line.trim()))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('|'))
            .collect();
        let [(first, items), ref lines @ ..] = lines[..] else {
            return Err(InputError::new("no line names the items"));
        };
        let is_matrix = is_matrix(items, lines.iter().map(|&(_, line)| line));
        let mut cover = Self::of_items(items, is_matrix).map_err(|error| error.at(first))?;
        let mut skipped = Vec::new();
        for &(number, line) in lines {
            let added =
                check_decoded(line).and_then(|()| cover.add_if_primary(line.split_whitespace()));
            let added = added.map_err(|error| {
                let advice = format!(
                    "{}\nline {first} was read as the items: spaces part them, and a comment begins with `|`",
                    error.message
                );
                // A fault in the very first option is more likely one in the line of items.
                if cover.options() == 0 { InputError::new(advice) } else { error }.at(number)
            })?;
            if added.is_none() {
                skipped.push(number);
            }
        }
        Ok((cover, skipped))
    }

    fn of_items(line: &str, is_matrix: bool) -> Result<Self, InputError> {
        check_decoded(line)?;
        let is_bound = |text: &str| text.split(':').all(|number| number.parse::<u64>().is_ok());
        let has_bounds = |word: &&str| word.split_once('|').is_some_and(|(it, _)| is_bound(it));
        if is_matrix {
            return Err(InputError::new(
                "this is a 0/1 matrix, which is not read: name the items on one line, and list each option's items on a line of its own",
            ));
        } else if let Some(word) = line.split_whitespace().find(has_bounds) {
            return Err(InputError::new(format!(
                "`{word}` is an item with a multiplicity, which is not supported: state that as a model; or if the secondary items begin here, put spaces round the bar"
            )));
        }
        let (primary, secondary) = line.split_once('|').unwrap_or((line, ""));
        Self::new(primary.split_whitespace(), secondary.split_whitespace())
    }
}

/// Whether all the rows have as many zeros and ones, and no more, as the top line has columns.
fn is_matrix<'a>(top: &'a str, rows: impl Iterator<Item = &'a str>) -> bool {
    let fields =
        |line| str::split(line, [' ', '\t', ',', ';', '[', ']']).filter(|it| !it.is_empty());
    let is_binary = |word: &str| word.chars().all(|digit| "01".contains(digit));
    let is_run_together = fields(top).count() == 1 && fields(top).all(is_binary);
    let width = if is_run_together { top.len() } else { fields(top).count() };
    let mut rows = rows.peekable();
    let is_row = |row| {
        let cells = if is_run_together { str::len(row) } else { fields(row).count() };
        cells == width && fields(row).all(|it| is_binary(it) && (is_run_together || it.len() == 1))
    };
    width > 1 && rows.peek().is_some() && rows.all(is_row)
}

/// The problem in Knuth's format.
impl fmt::Display for ExactCover {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (primary, secondary) = self.items.names.split_at(self.primary);
        let bar = if secondary.is_empty() { "" } else { " | " };
        writeln!(formatter, "{}{bar}{}", primary.join(" "), secondary.join(" "))?;
        (0..self.options()).try_for_each(|option| writeln!(formatter, "{}", self.spell(option)))
    }
}

impl fmt::Debug for ExactCover {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ExactCover").field(&self.to_string()).finish()
    }
}

impl ExactCover {
    fn spell(&self, option: usize) -> String {
        let word = |(item, colour): (&str, Option<&str>)| {
            colour.map_or_else(|| item.to_owned(), |colour| format!("{item}:{colour}"))
        };
        self.option(option).map(word).collect::<Vec<_>>().join(" ")
    }
}

impl ShowChoices for ExactCover {
    fn show_state(&self, _: &PartialCover, options: &[usize]) -> String {
        match &self.show {
            Some(show) => show.show_options(options),
            None if options.is_empty() => "no option".to_owned(),
            None => Vec::from_iter(options.iter().map(|&option| self.spell(option))).join(", "),
        }
    }

    fn show_choice(&self, &option: &usize) -> String {
        self.show.as_ref().map_or_else(|| self.spell(option), |show| show.show_option(option))
    }

    fn picture(&self, state: &PartialCover, options: &[usize]) -> Picture {
        if let Some(show) = &self.show {
            return show.picture(options);
        }
        let (names, entries) =
            (&self.items.names, options.iter().flat_map(|&it| &self.options[it]));
        let taken = HashSet::<_>::from_iter(entries.map(|entry| entry.item as usize));
        let left = |items: Range<usize>| {
            items.filter(|item| !taken.contains(item)).map(|item| names[item].clone()).collect()
        };
        let sets = [
            ("chosen", options.iter().map(|&option| self.spell(option)).collect()),
            ("to cover", left(0..self.primary)),
            ("may cover", left(self.primary..names.len())),
            ("branches on", Vec::from_iter(self.scarcest(state).map(|item| names[item].clone()))),
        ];
        Picture::Facts(sets.map(|(title, facts)| (title.to_owned(), facts)).into())
    }

    fn caption(&self) -> Option<String> {
        let (rule, cost) = ("An option costs 1 for each primary item in it", self.primary);
        self.show.is_none().then(|| format!("{rule}, so every solution costs {cost}."))
    }
}
