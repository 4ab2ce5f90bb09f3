//! A table whose rows are nodes and their estimates.

use statewalk::{InputError, check_decoded};

use super::super::Amount;
use super::super::names::Names;
use super::columns::ESTIMATES;
use super::foreign;
use super::numbers::Numbers;
use super::reading::{Notes, Read, refuse};
use super::table::Table;

/// Each node's estimate, and the remarks on reading them.
pub(in super::super) fn read(text: &str, names: &Names) -> Read<(Vec<Amount>, Vec<String>)> {
    foreign::refuse(text, true, "node,h")?;
    let (table, mut notes) = (Table::new(text, &ESTIMATES, None)?, Notes::default());
    table.note_columns(&mut notes);
    let (mut numbers, mut estimates) = (Numbers::new(table.separator), Vec::new());
    let other_lines = table.read(&mut notes, |row, _| {
        let name = row.get(table.places.nodes[0]);
        let estimate = numbers.parse(row.get(table.places.number), row.line)?;
        let node = check_decoded(name).and_then(|()| names.node(name))? as usize;
        estimates.resize(estimates.len().max(node + 1), None);
        match estimates[node].replace(estimate).filter(|&earlier| earlier != estimate) {
            Some(other) => refuse(format!("`{name}` has two estimates, {other} and {estimate}")),
            None => Ok(()),
        }
    })?;
    table.check_other_lines(&other_lines, names, &mut notes)?;
    if estimates.is_empty() {
        return Err(InputError::new("there are no estimates here: write rows of node,h").at(1));
    }
    numbers.check(&mut notes)?;
    let remarks = notes.remarks_on(estimates.iter().flatten().count(), "estimate");
    Ok((estimates.into_iter().map(|estimate| estimate.unwrap_or(0.into())).collect(), remarks))
}
