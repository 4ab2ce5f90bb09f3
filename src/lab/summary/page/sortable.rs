//! A table that the page can sort.

use crate::lab::page::{element, escaped};
use crate::lab::summary::cell::Cell;

pub(super) struct Row {
    /// The rest of its name, which a narrow screen shows in the first cell.
    pub also: String,
    pub cells: Vec<Cell>,
}

pub(super) fn sortable(id: &str, names: &[&str], rows: &mut dyn Iterator<Item = Row>) -> String {
    // A browser repeats the headings on each printed page, but not a button in them.
    let heading = |name: &&str| {
        format!(r#"<th scope="col" data-name="{}">{}</th>"#, escaped(name), element("button", name))
    };
    let cell = |cell: &Cell| match cell.value {
        Some(value) => format!(r#"<td data-value="{value}">{}</td>"#, escaped(&cell.text)),
        None => element("td", &cell.text),
    };
    let row = |Row { also, cells }| {
        let (also, name) = (escaped(&also), escaped(&cells[0].text));
        let rest: String = cells[1..].iter().map(cell).collect();
        format!("<tr><td data-also=\"{also}\">{name}</td>{rest}</tr>\n")
    };
    let (head, body): (String, String) =
        (names.iter().map(heading).collect(), rows.map(row).collect());
    format!(
        r#"<div class="scroll" tabindex="0">
<table id="{id}">
<thead><tr>{head}</tr></thead>
<tbody>
{body}</tbody>
</table>
</div>"#
    )
}
