//! What the characters of a maze mean.

use std::str::FromStr;

use statewalk::InputError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Wall,
    Start,
    Goal,
    /// Open, with the cost of entering it.
    Ground(u8),
}

/// Each part's name, its meaning and its characters by default.
const PARTS: [(&str, Meaning, &str); 3] =
    [("wall", Meaning::Wall, "#"), ("start", Meaning::Start, "Ss"), ("goal", Meaning::Goal, "Gg")];

/// The alphabet of a maze.
///
/// By default `#` is a wall, `S` the start and `G` a goal; `.` and a space are open, and any other
/// character is an error. In a legend that is parsed, a part that is left out keeps its default,
/// and any other character is open.
///
/// ```
/// use statewalk::problems::grid::{Cell, Map};
///
/// let map = Map::with_legend("%%%%%\n%P o.\n%%%%%", &"wall=%,start=P,goal=.".parse()?)?;
/// assert_eq!(map.goals(), [Cell::new(4, 1)]);
/// # Ok::<(), statewalk::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// The first entry for a character counts.
    meanings: Vec<(char, Meaning)>,
    pub(super) allows_others: bool,
    pub(super) has_costs: bool,
}

impl Default for Legend {
    fn default() -> Self {
        Self::completed(Vec::new(), false)
    }
}

impl Legend {
    /// The same, but a digit is the cost of entering its cell, and 0 is a wall.
    #[must_use]
    pub fn with_costs(mut self) -> Self {
        self.meanings.push(('0', Meaning::Wall));
        self.meanings.extend(('1'..='9').zip((1..).map(Meaning::Ground)));
        Self { has_costs: true, ..self }
    }

    fn completed(mut meanings: Vec<(char, Meaning)>, allows_others: bool) -> Self {
        for (_, meaning, defaults) in PARTS {
            if meanings.iter().all(|&(_, given)| given != meaning) {
                meanings.extend(defaults.chars().map(|letter| (letter, meaning)));
            }
        }
        meanings.extend(['.', ' '].map(|letter| (letter, Meaning::Ground(1))));
        Self { meanings, allows_others, has_costs: false }
    }

    pub(super) fn is_default(&self) -> bool {
        !self.allows_others && !self.has_costs
    }

    /// `None` for a character that it does not name.
    pub(super) fn meaning(&self, letter: char) -> Option<Meaning> {
        self.meanings.iter().find(|&&(known, _)| known == letter).map(|&(_, meaning)| meaning)
    }

    pub(super) fn is_wall(&self, letter: char) -> bool {
        self.meaning(letter) == Some(Meaning::Wall)
    }

    /// The fault of a character that it does not name, with the option that would read this maze.
    pub(super) fn unknown(&self, letter: char, maze: &str) -> InputError {
        let lacks = |wanted| maze.chars().all(|letter| self.meaning(letter) != Some(wanted));
        let is_unique = maze.matches(letter).nth(1).is_none();
        let advice = match letter {
            '0'..='9' => {
                "if digits are costs, give --costs; if 1 is a wall, --legend wall=1".into()
            }
            _ if is_unique && lacks(Meaning::Start) && !"EF".contains(letter) => {
                format!("if it is the start, give --legend start={letter}")
            }
            _ if is_unique && lacks(Meaning::Goal) => {
                format!("if it is the goal, give --legend goal={letter}")
            }
            _ => format!("if it is a wall, give --legend wall={letter}"),
        };
        InputError::new(format!(
            "{letter:?} is not part of a maze, which has # for a wall, . or a space, S and G; {advice}"
        ))
    }
}

/// Reads `wall=%,start=P,goal=.`. Each part is optional, and may list several characters.
impl FromStr for Legend {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut meanings: Vec<(char, Meaning)> = Vec::new();
        for part in text.split(',') {
            let sides = part.split_once('=').filter(|(_, letters)| !letters.trim().is_empty());
            let Some((name, letters)) = sides else {
                let form = "write it as in wall=#%,start=P,goal=.";
                return Err(InputError::new(format!("`{part}` is not part of a legend: {form}")));
            };
            let known = PARTS.iter().find(|(known, ..)| name.trim().eq_ignore_ascii_case(known));
            let &(_, meaning, _) = known.ok_or_else(|| {
                InputError::unknown("part of a legend", name.trim(), PARTS.map(|(name, ..)| name))
            })?;
            for letter in letters.chars().filter(|letter| !letter.is_whitespace()) {
                if meanings.iter().any(|&(known, other)| known == letter && other != meaning) {
                    return Err(InputError::new(format!(
                        "the legend gives `{letter}` two meanings"
                    )));
                }
                meanings.push((letter, meaning));
            }
        }
        Ok(Self::completed(meanings, true))
    }
}
