//! What the HTML pages share: one file, one look, and text that stays text.

use std::io::{self, Write};

use super::wording::one_line;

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
    [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")]
        .into_iter()
        .fold(text.replace(is_unprintable, "\u{fffd}"), |text, (letter, entity)| {
            text.replace(letter, entity)
        })
}

pub(super) fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escaped(text))
}
