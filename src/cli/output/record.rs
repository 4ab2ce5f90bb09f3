//! A result as named values, and how each is written in JSON or in a cell.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::console;
use crate::InputError;
use crate::lab::json::Escaping;
use crate::lab::{Number, Run, Words};

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Value<'a> {
    Null,
    Bool(bool),
    Whole(u128),
    Signed(i64),
    Real(f64),
    Text(Cow<'a, str>),
    Words(#[serde(serialize_with = "as_list")] &'a Words),
    /// A nested value, and the text that stands for it in a cell.
    #[serde(serialize_with = "without_text")]
    Nested(serde_json::Value, String),
}

macro_rules! values_from {
    ($($kind:ty => |$value:ident| $made:expr;)*) => {$(
        impl<'a> From<$kind> for Value<'a> {
            fn from($value: $kind) -> Self {
                $made
            }
        }
    )*};
}

values_from! {
    bool => |value| Self::Bool(value);
    u64 => |value| Self::Whole(value.into());
    usize => |value| Self::Whole(value as u128);
    u128 => |value| Self::Whole(value);
    i64 => |value| Self::Signed(value);
    f64 => |value| Self::Real(value);
    &'a str => |value| Self::Text(value.into());
    String => |value| Self::Text(value.into());
    &'a Words => |value| Self::Words(value);
    Number => |value| match value {
        Number::Whole(whole) => whole.into(),
        Number::Negative(whole) => whole.into(),
        Number::Real(real) => real.into(),
    };
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

fn as_list<S: Serializer>(words: &Words, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(words.iter())
}

fn without_text<S: Serializer>(
    value: &serde_json::Value,
    _: &str,
    out: S,
) -> Result<S::Ok, S::Error> {
    value.serialize(out)
}

impl Value<'_> {
    /// The value in a table cell. `escape` keeps text from being read as anything else.
    pub fn cell(&self, escape: fn(&str) -> String) -> String {
        match self {
            Self::Null => String::new(),
            Self::Bool(value) => value.to_string(),
            Self::Whole(value) => value.to_string(),
            Self::Signed(value) => escape(&value.to_string()),
            Self::Real(value) => value.to_string(),
            Self::Text(text) => escape(text),
            Self::Words(words) => escape(&words.to_string()),
            Self::Nested(_, text) => escape(text),
        }
    }
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
pub(crate) fn csv_cell(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let cell = format!("{}{}", if is_formula { "'" } else { "" }, console::printable(text));
    if cell.contains([',', '"', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

pub(crate) fn escape_markdown(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '$' => {
            [Some('\\'), Some(letter)]
        }
        _ => [None, Some(if letter.is_control() { ' ' } else { letter })],
    };
    text.chars().flat_map(escape).flatten().collect()
}

/// Named values, in the order in which they are written.
pub(crate) type Record<'a> = Vec<(&'static str, Value<'a>)>;

/// The fields of `solve`, with `more` of `compare`. A newer column comes after those, so that none moves.
pub(crate) fn run_record<'a>(problem: &'a str, run: &'a Run, more: Record<'a>) -> Record<'a> {
    let mut record = vec![
        ("problem", problem.into()),
        ("instance", run.instance.as_str().into()),
        ("strategy", run.strategy.as_str().into()),
        ("heuristic", run.heuristic.as_str().into()),
        ("status", run.status.to_string().into()),
        ("reason", run.reason.as_deref().into()),
        ("cost", run.cost.into()),
        ("actions", run.actions.as_ref().into()),
        ("end", run.end.as_deref().into()),
        ("lower_bound", run.lower_bound.into()),
        ("optimal", run.optimal.into()),
        ("expanded", run.stats.expanded.into()),
        ("generated", run.stats.generated.into()),
        ("duplicates", run.stats.duplicates.into()),
        ("reopened", run.stats.reopened.into()),
        ("peak_frontier", run.stats.peak_frontier.into()),
        ("bytes", run.stats.bytes.into()),
        ("seconds", run.stats.elapsed.as_secs_f64().into()),
    ];
    record.extend(more);
    record.push(("evaluated", run.stats.evaluated.into()));
    if let Some((value, bound)) = run.objective {
        record.extend([("objective", value.into()), ("bound", bound.into())]);
    }
    record.extend([("line", run.line.into()), ("title", run.title.as_deref().into())]);
    record.push(("dominated", run.stats.dominated.into()));
    record
}

/// A record on one line.
pub(crate) fn write_json(out: &mut dyn Write, record: &Record<'_>) -> io::Result<()> {
    let fields = record.iter().map(|(name, value)| (name, value));
    Escaping::FOR_A_TERMINAL.serializer(&mut *out).collect_map(fields)?;
    writeln!(out)
}

/// Refuses a saved record whose format is not the one that this release writes.
pub(crate) fn check_version(saved: &serde_json::Value, known: u64) -> Result<(), InputError> {
    let refusal =
        || format!("it has format version {saved}, and this release reads version {known}");
    if *saved == known { Ok(()) } else { Err(InputError::new(refusal())) }
}
