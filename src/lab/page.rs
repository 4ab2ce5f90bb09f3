//! What the HTML pages share: one file, one look, and text that stays text.

use minijinja::{Environment, Value, context};

/// Fills a template, which gets the shared styles as `theme`. Every value is escaped unless the
/// template marks it safe.
pub(super) fn render(template: &str, values: Value) -> String {
    // The name's ending is what turns escaping on.
    Environment::new()
        .render_named_str(
            "page.html",
            template,
            context! { theme => include_str!("page.css"), ..values },
        )
        .expect("the bundled templates take any values")
}
