//! Names and text in, rows and traces out: what any front calls.
