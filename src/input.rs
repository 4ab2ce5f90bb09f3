//! What every reader of instances shares.

/// A fault in typed or saved input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{}{}{message}",
    file.as_ref().map_or(String::new(), |file| format!("{file}: ")),
    line.map_or(String::new(), |line| format!("line {line}: "))
)]
#[non_exhaustive]
pub struct InputError {
    /// The file, if the reader knows its name.
    pub file: Option<String>,
    /// The line, counted from 1, if the fault is on one.
    pub line: Option<usize>,
    /// The cause.
    pub message: String,
}

impl InputError {
    /// A fault with this cause. A very long line of it, such as quoted input, loses its middle.
    pub fn new(message: impl ToString) -> Self {
        let lines: Vec<String> = message.to_string().split('\n').map(abridged).collect();
        Self { file: None, line: None, message: lines.join("\n") }
    }

    /// Places the fault on a line, unless it has one.
    #[must_use]
    pub fn at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// Places the fault in a file, unless it has one.
    #[must_use]
    pub fn in_file(self, file: &str) -> Self {
        Self { file: self.file.or_else(|| Some(file.to_owned())), ..self }
    }

    /// A fault that says `name` is unknown, and suggests the nearest of the `known` names.
    ///
    /// ```
    /// let error = statewalk::InputError::unknown("node", "arad", ["Arad", "Sibiu"]);
    /// assert_eq!(error.to_string(), "unknown node `arad`; did you mean `Arad`?");
    /// ```
    pub fn unknown<S: AsRef<str>>(
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let mut known = known.into_iter();
        Self::unknown_among(kind, name, &mut || Some(known.next()?.as_ref().to_owned()))
    }

    fn unknown_among(kind: &str, name: &str, next: &mut dyn FnMut() -> Option<String>) -> Self {
        const MOST_LISTED: usize = 20;
        let wanted = abridged(name).to_lowercase();
        let (mut listed, mut nearest) = (Vec::new(), None::<(f64, String)>);
        while let Some(candidate) = next() {
            if listed.len() <= MOST_LISTED {
                listed.push(candidate.clone());
            }
            let spelling = abridged(&candidate).to_lowercase();
            let likeness = strsim::normalized_damerau_levenshtein(&wanted, &spelling);
            if nearest.as_ref().is_none_or(|(best, _)| likeness > *best) {
                nearest = Some((likeness, candidate));
            }
        }
        Self::new(match nearest {
            Some((likeness, nearest)) if likeness >= 0.5 => {
                format!("unknown {kind} `{name}`; did you mean `{nearest}`?")
            }
            Some(_) if listed.len() <= MOST_LISTED => {
                format!("unknown {kind} `{name}`; choose from {}", listed.join(", "))
            }
            _ => format!("unknown {kind} `{name}`"),
        })
    }
}

/// A line's first and last characters, if it has very many.
fn abridged(line: &str) -> String {
    const KEPT_AT_EACH_END: usize = 400;
    let mut starts = line.char_indices().map(|(index, _)| index);
    match (starts.nth(KEPT_AT_EACH_END), starts.nth_back(KEPT_AT_EACH_END)) {
        (Some(head), Some(tail)) => format!("{} … {}", &line[..head], &line[tail..]),
        _ => line.to_owned(),
    }
}

/// Refuses data that holds U+FFFD, which stands for bytes that were not UTF-8. Two unlike names
/// could otherwise become one.
///
/// ```
/// assert!(statewalk::check_decoded("Malmö").is_ok());
/// assert!(statewalk::check_decoded(&String::from_utf8_lossy(b"Malm\xf6")).is_err());
/// ```
pub fn check_decoded(data: &str) -> Result<(), InputError> {
    if data.contains(char::REPLACEMENT_CHARACTER) {
        let data = data.trim();
        return Err(InputError::new(format!("`{data}` is not UTF-8; save the file as UTF-8")));
    }
    Ok(())
}

/// The lines of a text with their numbers from 1, each without its ending. A byte order mark is
/// dropped, and CRLF and a lone CR end a line as LF does.
///
/// ```
/// let lines: Vec<_> = statewalk::numbered_lines("\u{feff}a\r\n\r\nb").collect();
/// assert_eq!(lines, [(1, "a"), (2, ""), (3, "b")]);
/// ```
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
}
