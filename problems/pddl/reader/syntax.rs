//! Text into nested lists of words. PDDL ignores letter case, and `;` begins a comment.

use std::fmt;

use statewalk::{InputError, check_decoded, numbered_lines};

/// Brackets may nest this deep, which bounds every recursion over them.
const DEEPEST: usize = 100;

/// The words, beside those that begin with a colon, whose brackets may hold further brackets.
const CONNECTIVES: [&str; 22] = [
    "define",
    "and",
    "not",
    "or",
    "imply",
    "exists",
    "forall",
    "when",
    "preference",
    "=",
    "<",
    ">",
    "<=",
    ">=",
    "+",
    "-",
    "*",
    "/",
    "increase",
    "decrease",
    "assign",
    "over",
];
pub const ACTION_PARTS: [&str; 3] = [":parameters", ":precondition", ":effect"];

/// A word, or a list in brackets.
#[derive(Clone, Debug)]
pub struct Expression {
    /// The line on which it begins.
    pub line: usize,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Word(String),
    List(Vec<Expression>),
}

impl Expression {
    pub fn word(&self) -> Option<&str> {
        match &self.form {
            Form::Word(word) => Some(word),
            Form::List(_) => None,
        }
    }

    pub fn list(&self) -> Option<&[Self]> {
        match &self.form {
            Form::Word(_) => None,
            Form::List(items) => Some(items),
        }
    }

    /// A list's first word, and the rest of it.
    pub fn split(&self) -> Option<(&str, &[Self])> {
        let (first, rest) = self.list()?.split_first()?;
        Some((first.word()?, rest))
    }

    pub fn head(&self) -> Option<&str> {
        self.split().map(|(head, _)| head)
    }

    /// A list as it is, and a word as a list of one.
    pub fn in_brackets(&self) -> Self {
        let items = self.list().unwrap_or(std::slice::from_ref(self));
        Self { line: self.line, form: Form::List(items.to_vec()) }
    }

    pub fn fault(&self, message: impl ToString) -> InputError {
        InputError::new(message).at(self.line)
    }

    pub fn expected(&self, what: &str) -> InputError {
        self.fault(format!("expected {what}, found `{self}`"))
    }

    fn ends_in_a_number(&self) -> bool {
        let last = self.list().and_then(<[_]>::last).and_then(Self::word);
        last.is_some_and(|word| word.parse::<f64>().is_ok())
    }

    /// The first list that holds something which must have been meant to follow it. A missing `)`
    /// is made up for by later ones, so that by counting alone `(define` would always be to blame.
    fn first_overfull(&self) -> Option<&Self> {
        let (items, head) = (self.list()?, self.head().unwrap_or("and"));
        // In `(= (length a b 3)`, the function has taken its own value in.
        if let Some(("=" | "increase", [function, rest @ ..])) = self.split()
            && function.ends_in_a_number()
            && rest.first().and_then(Self::word).is_none()
        {
            return Some(function);
        }
        let most_items = match head {
            "not" | ":goal" => 2,
            "=" | "increase" | "imply" | "exists" | "forall" | "when" | ":derived" => 3,
            _ => usize::MAX,
        };
        let holds_lists = head.starts_with(':') || CONNECTIVES.contains(&head);
        let is_misplaced = |item: &Self| match (item.word(), item.head()) {
            (Some(word), _) => ACTION_PARTS.contains(&word) && head != ":action",
            (_, Some(inner)) if inner.starts_with(':') => head != "define",
            (_, inner) => inner == Some("define") || !holds_lists && inner != Some("either"),
        };
        // In `(length ?road - road - number`, the second type is the function's.
        let is_dash = |place: usize| items[place].word() == Some("-");
        let is_second_type =
            |place| !holds_lists && place > 2 && is_dash(place) && is_dash(place - 2);
        items.iter().enumerate().find_map(|(place, item)| {
            if place == most_items || is_misplaced(item) || is_second_type(place) {
                Some(self)
            } else {
                item.first_overfull()
            }
        })
    }
}

/// A word, or a list as far as its first inner list.
impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 8;
        match &self.form {
            Form::Word(word) => formatter.write_str(word),
            Form::List(items) => {
                let mut words: Vec<_> =
                    items.iter().take(MOST_SHOWN).map_while(Self::word).collect();
                words.extend((words.len() < items.len()).then_some("…"));
                write!(formatter, "({})", words.join(" "))
            }
        }
    }
}

/// Brackets and words. A `?` begins a word even with no space before it.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_space = |letter: char| letter.is_whitespace() || letter.is_control();
    let mut rest = line.split(';').next().unwrap_or_default();
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_space);
        let mut letters = rest.char_indices();
        let is_bracket = matches!(letters.next()?.1, '(' | ')');
        let end = letters.find(|&(_, next)| is_bracket || is_space(next) || "()?".contains(next));
        let token;
        (token, rest) = rest.split_at(end.map_or(rest.len(), |(index, _)| index));
        Some(token)
    })
}

/// The brackets and words of a text, each after its line.
pub fn numbered_tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).flat_map(|(line, text)| tokens(text).map(move |token| (line, token)))
}

/// The expressions at the top level of a text.
pub fn parse(text: &str) -> Result<Vec<Expression>, InputError> {
    let mut lists = OpenLists::default();
    // The line on which the last expression at the top level ended.
    let mut last_end = 0;
    for (line, token) in numbered_tokens(text) {
        check_decoded(token).map_err(|error| error.at(line))?;
        let fault = |message: String| Err(InputError::new(message).at(line));
        match (token, lists.open.len()) {
            ("(", DEEPEST) => return fault(format!("brackets nest more than {DEEPEST} deep")),
            ("(", _) => lists.open.push((line, std::mem::take(&mut lists.items))),
            (")", 0) => return fault("this `)` closes nothing: there is one too many".to_owned()),
            (")", depth) => {
                lists.close();
                last_end = if depth == 1 { line } else { last_end };
            }
            (word, depth @ (0 | 1))
                if last_end > 0
                    && word.starts_with(':')
                    && (depth == 0 || lists.items.is_empty()) =>
            {
                let message = format!(
                    "the `(define` ends here, before the `{word}` on line {line}: \
                     there is a `)` too many on this line or shortly before it"
                );
                return Err(InputError::new(message).at(last_end));
            }
            (word, 0) => {
                return fault(format!(
                    "`{word}` is outside all brackets; a comment begins with `;`"
                ));
            }
            (word, _) => {
                lists.items.push(Expression { line, form: Form::Word(word.to_lowercase()) })
            }
        }
    }
    if lists.open.is_empty() { Ok(lists.items) } else { Err(lists.unclosed()) }
}

/// The lists that are being read.
#[derive(Default)]
struct OpenLists {
    /// For each open bracket, its line and the items before it.
    open: Vec<(usize, Vec<Expression>)>,
    /// The items of the innermost list so far.
    items: Vec<Expression>,
}

impl OpenLists {
    fn close(&mut self) {
        if let Some((line, before)) = self.open.pop() {
            let list = std::mem::replace(&mut self.items, before);
            self.items.push(Expression { line, form: Form::List(list) });
        }
    }

    fn unclosed(mut self) -> InputError {
        self.close();
        let innermost = self.items[self.items.len() - 1].clone();
        while !self.open.is_empty() {
            self.close();
        }
        let list = self.items.last().and_then(Expression::first_overfull).unwrap_or(&innermost);
        let opening = list.head().unwrap_or_default();
        list.fault(format!("the bracket that opens here, `({opening}`, is never closed"))
    }
}
