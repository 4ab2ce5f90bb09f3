//! The search-trace format of the Posthoc viewer.

use serde_json::{Value, json};

use super::sketch::Sketch;
use super::{Id, Trace};
use crate::EventKind;
use crate::lab::Number;

impl Trace {
    /// The events as JSON for the Posthoc viewer, which opens files whose names end in `.trace.json`.
    pub fn posthoc(&self) -> String {
        let events = self.events.iter().map(|&(kind, id)| self.posthoc_event(kind, id).to_string());
        format!(
            "{{\"version\":\"1.4.0\",\"cut\":{},\"note\":{},\"events\":[\n{}\n]}}",
            self.is_cut,
            json!(format!("{}. {}", self.title(), self.verdict())),
            events.collect::<Vec<_>>().join(",\n")
        )
    }

    fn posthoc_event(&self, kind: EventKind, id: Id) -> Value {
        let number = |number: Number| match number {
            Number::Whole(whole) => json!(whole),
            // JSON has no infinity for a dead end.
            Number::Real(real) => json!(real.min(f64::MAX)),
        };
        let name = match kind {
            EventKind::Start => "source",
            EventKind::Expand => "expanding",
            EventKind::Generate => "generating",
            EventKind::Goal => "solution",
            _ => self.words(kind).0,
        };
        let node = self.node(id);
        let mut event = json!({
            "type": name,
            "id": id,
            "pId": node.parent,
            "g": number(node.g),
            "h": node.h.map(number),
            "f": number(node.f()),
            "state": node.state,
        });
        if let Sketch::Point(x, y) = node.sketch {
            (event["x"], event["y"]) = (json!(x), json!(y));
        }
        event
    }
}
