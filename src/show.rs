//! How states and actions look, for the command, the checker and traces.

use std::fmt;

use hashbrown::HashSet;

use crate::Problem;

/// A problem's text forms. Two methods are required.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say how its states are shown",
    note = "add `impl statewalk::Show for {Self}`, with `show_state` and `show_action`; a constraint problem takes `ShowChoices` and `Puzzle::constraint` instead"
)]
pub trait Show: Problem {
    /// A state on one line.
    fn show_state(&self, state: &Self::State) -> String;

    /// An action in a word or two.
    fn show_action(&self, action: &Self::Action) -> String;

    /// A state as `--show` and traces draw it.
    fn picture(&self, state: &Self::State) -> Picture {
        Picture::Text(self.show_state(state))
    }

    /// What a trace shows as the goal, if the goals are not listed.
    fn picture_goal(&self) -> Option<Picture> {
        None
    }

    /// A sentence that a trace gives as the key to its pictures or its costs.
    fn caption(&self) -> Option<String> {
        None
    }

    /// The map on which [`Picture::Point`]s lie: a string a row, with `#` for a wall, `~` for water, and a digit
    /// for the cost of entering a cell.
    fn map(&self) -> Option<Vec<String>> {
        None
    }

    /// The cost that is shown as 1, for a problem whose costs are scaled integers.
    fn cost_unit(&self) -> f64 {
        1.0
    }

    /// [`show_state`](Self::show_state) for states that do not hold all that there is to show.
    /// `path` gives the actions that led here.
    fn show_reached(&self, state: &Self::State, _path: &dyn Fn() -> Vec<Self::Action>) -> String {
        self.show_state(state)
    }

    /// What a trace calls a state. A problem with large states can give what the last step changed.
    fn show_traced(&self, state: &Self::State, path: &dyn Fn() -> Vec<Self::Action>) -> String {
        self.show_reached(state, path)
    }

    /// [`picture`](Self::picture) for states that do not hold all that there is to show.
    fn picture_reached(
        &self,
        state: &Self::State,
        _path: &dyn Fn() -> Vec<Self::Action>,
    ) -> Picture {
        self.picture(state)
    }
}

/// A drawing of a state. `Display` draws it for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// Lines of text in a fixed-width font.
    Text(String),
    /// Rows of labelled cells. An empty label is an empty cell.
    Board(Vec<Vec<String>>),
    /// The same on chequered squares.
    Chessboard(Vec<Vec<String>>),
    /// Column and row on the problem's [`map`](Show::map).
    Point(usize, usize),
    /// A named node of a graph.
    Node(String),
    /// Rows that each have a title, and then the piece in each spot. A trace marks those that moved.
    Pieces(Vec<Vec<String>>),
    /// Sets of what holds, each with a title. A trace marks what came and what went.
    Facts(Vec<(String, Vec<String>)>),
}

impl Picture {
    /// A [`Board`](Self::Board) with one character a cell, from its rows. `empty` marks an empty cell.
    ///
    /// ```
    /// let picture = statewalk::Picture::board("X_O/_X_".split('/'), '_');
    /// assert_eq!(picture.to_string(), "X . O\n. X .");
    /// ```
    pub fn board(rows: impl IntoIterator<Item = impl AsRef<str>>, empty: char) -> Self {
        let label = |cell: char| if cell == empty { String::new() } else { cell.to_string() };
        Self::Board(rows.into_iter().map(|row| row.as_ref().chars().map(label).collect()).collect())
    }

    /// Its [facts](Self::Facts) that another lacks, each with the number of its set.
    pub(crate) fn facts_beyond(&self, other: Option<&Self>) -> Vec<(usize, String)> {
        let known = HashSet::<_>::from_iter(other.into_iter().flat_map(Self::facts));
        let beyond = self.facts().filter(|fact| !known.contains(fact));
        beyond.map(|(set, fact)| (set, fact.clone())).collect()
    }

    fn facts(&self) -> impl Iterator<Item = (usize, &String)> {
        let sets = if let Self::Facts(sets) = self { &sets[..] } else { &[] };
        (0..).zip(sets).flat_map(|(set, (_, facts))| facts.iter().map(move |fact| (set, fact)))
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) | Self::Node(text) => formatter.write_str(text),
            Self::Point(x, y) => write!(formatter, "{x},{y}"),
            Self::Pieces(rows) => formatter
                .write_str(&Vec::from_iter(rows.iter().map(|row| row.join(" "))).join("\n")),
            Self::Facts(sets) => {
                let set = |(title, facts): &(String, Vec<String>)| match title.is_empty() {
                    true => facts.join("\n"),
                    false => format!("{title}: {}", facts.join(", ")),
                };
                let lines = sets.iter().filter(|(_, facts)| !facts.is_empty()).map(set);
                formatter.write_str(&Vec::from_iter(lines).join("\n"))
            }
            Self::Board(rows) | Self::Chessboard(rows) => {
                let width =
                    rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(1);
                let cell = |label: &String| {
                    format!("{:>width$}", if label.is_empty() { "." } else { label })
                };
                let lines: Vec<String> = rows
                    .iter()
                    .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" "))
                    .collect();
                formatter.write_str(&lines.join("\n"))
            }
        }
    }
}
