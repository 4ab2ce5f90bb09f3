//! What the HTML pages share: one file, one look, and text that stays text.

use minijinja::{Environment, Value, context};

/// A whole page round the template of its body. `values` also give its `title`, `style` and
/// `script`. Every value is escaped unless a template marks it safe.
pub(super) fn render(body: &str, values: Value) -> String {
    // The name's ending is what turns escaping on.
    let fill = |template: &str, values: Value| {
        Environment::new()
            .render_named_str("page.html", template, values)
            .expect("the bundled templates take any values")
    };
    let (body, theme) = (fill(body, values.clone()), include_str!("page.css"));
    fill(include_str!("page.html"), context! { body, theme, ..values })
}
