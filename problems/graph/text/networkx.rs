//! Edges as networkx writes them, `A B {'weight': 3}`. The dictionaries' keys count as columns.

use statewalk::InputError;

use super::columns::Column;
use super::reading::{LINES_SAMPLED, Line, Read, refuse};

/// A line up to the dictionary at its end, and that dictionary's entries.
pub(super) fn cut(line: &str) -> (&str, Option<&str>) {
    let parts = line.trim_end().trim_end_matches('"').strip_suffix('}');
    match parts.and_then(|rest| rest.split_once('{')) {
        Some((head, entries)) if entries.is_empty() || entries.starts_with(['\'', '"']) => {
            (head.strip_suffix('"').unwrap_or(head), Some(entries))
        }
        _ => (line, None),
    }
}

/// The two nodes, and a column for each key that any row has, up to `most` columns.
pub(super) fn columns<'a>(rows: impl Iterator<Item = Line<'a>>, most: usize) -> Vec<Column> {
    let column = |name: &str| Column { name: name.to_owned(), values: Vec::new() };
    let mut columns = vec![column("from"), column("to")];
    for (key, value) in rows.filter_map(|line| cut(line.text).1).flat_map(entries).flatten() {
        let place = (2..columns.len()).find(|&place| columns[place].name == key);
        let place = place.unwrap_or(columns.len());
        columns.extend((place == columns.len() && place < most).then(|| column(key)));
        if let Some(column) = columns.get_mut(place).filter(|it| it.values.len() < LINES_SAMPLED) {
            column.values.push(value.to_owned());
        }
    }
    columns
}

/// Puts each value of a row's dictionary in its key's column.
pub(super) fn spread<'a>(
    fields: &mut Vec<&'a str>,
    dictionary: Option<&'a str>,
    columns: &[Column],
) -> Read<()> {
    let Some(dictionary) = dictionary.filter(|_| fields.len() == 2) else {
        return refuse("a row here is FROM TO {'weight': COST}");
    };
    fields.resize(columns.len(), "");
    for entry in entries(dictionary) {
        let (key, value) = entry?;
        if let Some(place) = (2..columns.len()).find(|&place| columns[place].name == key) {
            fields[place] = value;
        }
    }
    Ok(())
}

fn entries(dictionary: &str) -> impl Iterator<Item = Read<(&str, &str)>> {
    let (mut depth, mut quote, mut is_escaped) = (0_isize, None, false);
    let ends_entry = move |letter: char| {
        match (quote, letter) {
            _ if is_escaped => {}
            (Some(open), _) if letter == open => quote = None,
            (None, '\'' | '"') => quote = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
        letter == ',' && quote.is_none() && depth == 0
    };
    dictionary.split_terminator(ends_entry).map(str::trim).map(|entry| {
        let pair = |end: &str| entry.strip_prefix(&end[..1])?.split_once(end);
        let fault = || InputError::new(format!("`{entry}` is not `'name': value`"));
        let (key, value) = pair("':").or_else(|| pair("\":")).ok_or_else(fault)?;
        // NumPy writes its numbers as `np.float64(3.0)`.
        let wrapped = value.trim().strip_prefix("np.").and_then(|it| it.split(['(', ')']).nth(1));
        Ok((key, wrapped.unwrap_or(value).trim().trim_matches(['\'', '"'])))
    })
}
