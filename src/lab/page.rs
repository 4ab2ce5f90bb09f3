//! What the HTML pages share: one file, one look, and text that stays text.

use std::io::{self, Write};

use super::wording::one_line;

const ENTITIES: [(char, &str); 4] = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];

/// Writes a self-contained page round its body.
pub(super) fn write(
    out: &mut dyn Write,
    title: &str,
    style: &str,
    script: &str,
    body: &dyn Fn(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let (title, theme) = (escaped(title), include_str!("page.css"));
    write!(out, include_str!("head.html"), title = title, theme = theme, style = style)?;
    body(out)?;
    let shared = include_str!("page.js");
    write!(out, "\n<script type=\"module\">\n{shared}{script}\n</script>\n</body>\n</html>")
}

/// A user's text as the content of an element or of a quoted attribute.
pub(super) fn escaped(text: &str) -> String {
    escaped_lines(&one_line(text))
}

/// The same, with its line breaks and tabs.
pub(super) fn escaped_lines(text: &str) -> String {
    let is_unprintable = |letter: char| letter.is_control() && !"\n\t".contains(letter);
    ENTITIES.into_iter().fold(text.replace(is_unprintable, "\u{fffd}"), |text, (letter, entity)| {
        text.replace(letter, entity)
    })
}

pub(super) fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escaped(text))
}

/// The text of a file that a report holds, if this is a page. It is empty if the page has no such file.
#[cfg(feature = "kit")]
pub(crate) fn held_file(page: &str, name: &str) -> Option<String> {
    let opening = page.trim_start().get(.."<!doctype html".len())?;
    let file = || {
        let (_, rest) = page.split_once(&element("summary", name))?.1.split_once('>')?;
        Some(rest.split_once("</pre>")?.0.trim_start())
    };
    let unescape =
        |text: String, &(letter, entity): &(char, &str)| text.replace(entity, &letter.to_string());
    let text = ENTITIES.iter().rev().fold(file().unwrap_or_default().to_owned(), unescape);
    opening.eq_ignore_ascii_case("<!doctype html").then_some(text)
}
