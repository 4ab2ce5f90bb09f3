//! Standard output: records as JSON, CSV or Markdown, and text for people.

use std::borrow::Cow;
use std::io::{self, BufWriter, Stdout, Write};

use serde::{Serialize, Serializer};

use super::console;
use super::pipe::Pipe;
use crate::lab::json::Escaping;
use crate::lab::wording::Columns;
pub(super) use crate::lab::wording::{duration, grouped, memory};
use crate::lab::{Number, Run, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
    Markdown,
}

pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    Whole(u128),
    Real(f64),
    Text(Cow<'a, str>),
    Words(&'a Words),
    /// A nested value, and the text that stands for it in a cell.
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
    u128 => |value| Self::Whole(value);
    f64 => |value| Self::Real(value);
    &'a str => |value| Self::Text(value.into());
    String => |value| Self::Text(value.into());
    &'a Words => |value| Self::Words(value);
    Number => |value| match value {
        Number::Whole(whole) => whole.into(),
        Number::Real(real) => real.into(),
    };
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Whole(value) => value.serialize(serializer),
            Self::Real(value) => value.serialize(serializer),
            Self::Text(value) => value.serialize(serializer),
            Self::Words(words) => serializer.collect_seq(words.iter()),
            Self::Nested(value, _) => value.serialize(serializer),
        }
    }
}

impl Value<'_> {
    /// The value in a table cell. `escape` keeps text from being read as anything else.
    pub fn cell(&self, escape: fn(&str) -> String) -> String {
        match self {
            Self::Null => String::new(),
            Self::Bool(value) => value.to_string(),
            Self::Whole(value) => value.to_string(),
            Self::Real(value) => value.to_string(),
            Self::Text(text) => escape(text),
            Self::Words(words) => escape(&words.to_string()),
            Self::Nested(_, text) => escape(text),
        }
    }
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
pub(super) fn csv_cell(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let cell = format!("{}{}", if is_formula { "'" } else { "" }, console::printable(text));
    if cell.contains([',', '"', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

pub(super) fn escape_markdown(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '$' => {
            [Some('\\'), Some(letter)]
        }
        _ => [None, Some(if letter.is_control() { ' ' } else { letter })],
    };
    text.chars().flat_map(escape).flatten().collect()
}

/// Named values, in the order in which they are written.
pub(super) type Record<'a> = Vec<(&'static str, Value<'a>)>;

/// The fields of `solve`.
pub(super) fn run_record<'a>(problem: &'a str, run: &'a Run) -> Record<'a> {
    run_record_with(problem, run, Vec::new())
}

/// The same with the fields of `compare`. A newer column comes after those, so that none moves.
pub(super) fn run_record_with<'a>(problem: &'a str, run: &'a Run, more: Record<'a>) -> Record<'a> {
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
        let signed = |number: Option<i64>| {
            number.map_or(Value::Null, |it| Value::Nested(it.into(), it.to_string()))
        };
        record.extend([("objective", signed(value)), ("bound", signed(bound))]);
    }
    let line = run.line.map(|line| line as u64);
    record.extend([("line", line.into()), ("title", run.title.as_deref().into())]);
    record
}

/// A record on one line.
pub(super) fn write_json(out: &mut dyn Write, record: &Record<'_>) -> io::Result<()> {
    let fields = record.iter().map(|(name, value)| (name, value));
    Escaping::FOR_A_TERMINAL.serializer(&mut *out).collect_map(fields)?;
    writeln!(out)
}

pub(super) struct Output {
    pub format: Format,
    out: BufWriter<Pipe<Stdout>>,
    has_header: bool,
}

impl Output {
    pub fn new(format: Format) -> Self {
        Self { format, out: BufWriter::new(Pipe(io::stdout())), has_header: false }
    }

    /// Writes one result at once: `text` for people, or else the record.
    pub fn result(&mut self, record: &Record<'_>, text: impl FnOnce() -> String) -> io::Result<()> {
        if self.format == Format::Text {
            return self.line(&text());
        }
        let is_first = !std::mem::replace(&mut self.has_header, true);
        let names: Vec<&str> = record.iter().map(|field| field.0).collect();
        let cells = |escape: fn(&str) -> String| {
            record.iter().map(|field| field.1.cell(escape)).collect::<Vec<_>>()
        };
        console::above_bars(&mut || {
            match self.format {
                Format::Csv => {
                    if is_first {
                        writeln!(self.out, "{}", names.join(","))?;
                    }
                    writeln!(self.out, "{}", cells(csv_cell).join(","))?;
                }
                Format::Markdown => {
                    if is_first {
                        writeln!(
                            self.out,
                            "| {} |\n|{}",
                            names.join(" | "),
                            "---|".repeat(names.len())
                        )?;
                    }
                    writeln!(self.out, "| {} |", cells(escape_markdown).join(" | "))?;
                }
                Format::Json | Format::Text => write_json(&mut self.out, record)?,
            }
            self.out.flush()
        })
    }

    /// Ends a table, so that the next record brings its own header.
    pub fn end_table(&mut self) -> io::Result<()> {
        self.has_header = false;
        if self.format == Format::Json { Ok(()) } else { self.line("") }
    }

    /// Writes text for people.
    pub fn line(&mut self, text: &str) -> io::Result<()> {
        let text = console::printable(text);
        console::above_bars(&mut || writeln!(self.out, "{text}").and_then(|()| self.out.flush()))
    }
}

/// A table for people. Columns from `first_number` on are aligned right.
pub(super) fn text_table(header: &[&str], rows: Vec<Vec<String>>, first_number: usize) -> String {
    let mut all = vec![header.iter().map(|&name| name.to_owned()).collect()];
    all.extend(rows);
    let columns = Columns::fitting(&all, first_number..header.len());
    all.iter().map(|row| columns.line(row)).collect::<Vec<_>>().join("\n")
}
