//! All that the command writes. Here is standard output: JSON, CSV, Markdown, or text for people.

pub(crate) mod console;
mod destination;
pub(crate) mod pipe;
mod record;

use std::borrow::Borrow;
use std::io::{self, BufWriter, Stdout, Write};

pub(crate) use self::destination::{Destination, FilesInUse};
use self::pipe::Pipe;
pub(crate) use self::record::{Record, Value, check_version, run_record};
pub(crate) use self::record::{csv_cell, escape_markdown, write_json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Json,
    Csv,
    Markdown,
}

pub(crate) struct Output {
    pub format: Format,
    out: BufWriter<Pipe<Stdout>>,
    has_header: bool,
}

impl Output {
    pub fn new(format: Option<&str>) -> Self {
        let format = match format.map(str::to_ascii_lowercase).as_deref() {
            Some("json") => Format::Json,
            Some("csv") => Format::Csv,
            Some("markdown") => Format::Markdown,
            _ => Format::Text,
        };
        Self { format, out: BufWriter::new(Pipe(io::stdout())), has_header: false }
    }

    /// Writes one result at once: `text` for people, or else the record.
    pub fn result(&mut self, record: &Record<'_>, text: impl FnOnce() -> String) -> io::Result<()> {
        if self.format == Format::Text {
            return self.line(&text());
        }
        if self.format != Format::Json && !std::mem::replace(&mut self.has_header, true) {
            let names = Vec::from_iter(record.iter().map(|field| field.0));
            self.line(&match self.format {
                Format::Csv => names.join(","),
                _ => markdown_header(&names),
            })?;
        }
        let cells = |escape| Vec::from_iter(record.iter().map(|field| field.1.cell(escape)));
        console::above_bars(&mut || {
            match self.format {
                Format::Csv => writeln!(self.out, "{}", cells(csv_cell).join(",")),
                Format::Markdown => {
                    writeln!(self.out, "{}", markdown_row(&cells(escape_markdown)))
                }
                Format::Json | Format::Text => write_json(&mut self.out, record),
            }?;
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

/// The cells must be escaped already.
pub(crate) fn markdown_row(cells: &[impl Borrow<str>]) -> String {
    format!("| {} |", cells.join(" | "))
}

pub(crate) fn markdown_header(names: &[impl Borrow<str>]) -> String {
    format!("{}\n|{}", markdown_row(names), "---|".repeat(names.len()))
}
