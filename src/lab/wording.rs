//! Numbers, names and tables as people read them.

use std::io::{self, Write};

/// What `write` writes, as a string.
pub(crate) fn written(write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing into memory cannot fail");
    String::from_utf8(bytes).expect("only text is written")
}

/// A count with its thousands grouped.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A count and its noun, which takes an `s` unless there is one.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// The first items, and one more that counts the rest.
#[cfg(feature = "reports")]
pub(crate) fn abridged(mut items: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut first: Vec<String> = items.by_ref().take(most).collect();
    let rest = items.count() as u64;
    first.extend((rest > 0).then(|| format!("and {} more", grouped(rest))));
    first
}

/// A time with about three significant digits.
pub(crate) fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// An amount of memory.
pub(crate) fn memory(bytes: u64) -> String {
    match (bytes.max(1).ilog2() as usize / 10).min(4) {
        0 => format!("{bytes} B"),
        power => {
            let amount = bytes as f64 / (1_u64 << (10 * power)) as f64;
            format!("{amount:.2} {}iB", ['K', 'M', 'G', 'T'][power - 1])
        }
    }
}

/// A strategy with its heuristic, if it has one.
pub(crate) fn configuration_name(strategy: &str, heuristic: &str) -> String {
    match heuristic {
        "" | "none" => strategy.to_owned(),
        _ => format!("{strategy} with {heuristic}"),
    }
}

/// A user's text with nothing in it that would break a line, command a terminal or spoil XML.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// The columns of a plain-text table. Their widths can be fixed before any row is known.
pub(crate) struct Columns {
    pub widths: Vec<usize>,
    /// The columns that are aligned right.
    pub numbers: std::ops::Range<usize>,
}

impl Columns {
    /// Columns as wide as their widest cells.
    pub fn fitting(rows: &[Vec<String>], numbers: std::ops::Range<usize>) -> Self {
        let mut columns = Self { widths: vec![0; rows.first().map_or(0, Vec::len)], numbers };
        rows.iter().for_each(|row| columns.widen(row));
        columns
    }

    /// Makes room for one more row.
    pub fn widen(&mut self, cells: &[String]) {
        for (width, cell) in self.widths.iter_mut().zip(cells) {
            *width = cell.chars().count().max(*width);
        }
    }

    pub fn line(&self, cells: &[String]) -> String {
        let mut line = String::new();
        for (column, (cell, width)) in cells.iter().zip(&self.widths).enumerate() {
            let padding = " ".repeat(width.saturating_sub(cell.chars().count()));
            let parts: [&str; 3] = match self.numbers.contains(&column) {
                true => [&padding, cell, "  "],
                false => [cell, &padding, "  "],
            };
            line.extend(parts);
        }
        one_line(line.trim_end())
    }
}

/// A table for people. Columns from `first_number` on are aligned right.
pub(crate) fn text_table(header: &[&str], rows: Vec<Vec<String>>, first_number: usize) -> String {
    let mut all = vec![header.iter().map(|&name| name.to_owned()).collect()];
    all.extend(rows);
    let columns = Columns::fitting(&all, first_number..header.len());
    all.iter().map(|row| columns.line(row)).collect::<Vec<_>>().join("\n")
}
