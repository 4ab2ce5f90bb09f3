//! The search-trace format of the Posthoc viewer.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Trace;
use super::picture::StoredPicture;
use crate::EventKind;
use crate::lab::Number;
use crate::lab::json::Escaping;
use crate::lab::wording::written;

/// The format requires views. The viewer's tree and its list of events need none.
const NO_VIEW: &str = r#""views":{"main":[]}"#;
/// The walls, which the first event carries, and a square for each event that has a colour.
const MAP_VIEW: &str = r##""views":{"main":[
{"$":"rect","$for":{"$let":"i","$to":"${{ $.walls ? $.walls.length : 0 }}"},"x":"${{ $.walls[$.i][0] }}","y":"${{ $.walls[$.i][1] }}","width":"${{ $.walls[$.i][2] }}","height":1,"fill":"#4a5560"},
{"$":"rect","$if":"${{ !!$.colour }}","x":"${{ $.x }}","y":"${{ $.y }}","width":1,"height":1,"fill":"${{ $.colour }}"}
]},"pivot":{"x":"${{ $.x + 0.5 }}","y":"${{ $.y + 0.5 }}","scale":1}"##;

/// A duplicate has none, since its cell has the colour of the node that was kept.
fn colour(kind: EventKind, fate: EventKind) -> Option<&'static str> {
    match kind {
        EventKind::Start => Some("#7a2f9e"),
        EventKind::Generate if !matches!(fate, EventKind::Duplicate | EventKind::Cycle) => {
            Some("#f0a500")
        }
        EventKind::Expand => Some("#0b5cad"),
        EventKind::Goal => Some("#0a7346"),
        _ => None,
    }
}

impl Trace {
    /// The events as JSON for the Posthoc viewer, which opens files whose names end in `.trace.json`.
    pub fn posthoc(&self) -> String {
        written(&|out| self.write_posthoc(out))
    }

    pub(crate) fn write_posthoc(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"version":"1.4.0","cut":{},"note":"#, self.is_cut)?;
        let note = format!("{}. {}", self.title(), self.verdict());
        Escaping::FOR_A_TERMINAL.write(out, &json!(note))?;
        let start = self.nodes.first().map(|start| &start.picture);
        let is_on_a_map = matches!(start, Some(StoredPicture::Point(..)));
        write!(out, r#",{},"events":["#, if is_on_a_map { MAP_VIEW } else { NO_VIEW })?;
        for index in 0..self.events.len() {
            writeln!(out, "{}", if index == 0 { "" } else { "," })?;
            Escaping::FOR_A_TERMINAL.write(out, &self.posthoc_event(index))?;
        }
        write!(out, "\n]}}")
    }

    /// Each run of walls in a row of the map: its column, its row and its length.
    fn walls(&self) -> Vec<[usize; 3]> {
        let mut walls: Vec<[usize; 3]> = Vec::new();
        for (y, row) in self.map.iter().flatten().enumerate() {
            for (x, _) in row.chars().enumerate().filter(|&(_, cell)| cell == '#') {
                match walls.last_mut() {
                    Some([left, top, length]) if *top == y && *left + *length == x => *length += 1,
                    _ => walls.push([x, y, 1]),
                }
            }
        }
        walls
    }

    fn posthoc_event(&self, index: usize) -> Value {
        let (kind, id) = self.events[index];
        let number = |number: Number| match number {
            Number::Whole(whole) => json!(whole),
            // JSON has no infinity for a dead end.
            other => json!(other.to_f64().min(f64::MAX)),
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
        if let StoredPicture::Point(x, y) = node.picture {
            (event["x"], event["y"]) = (json!(x), json!(y));
            event["colour"] = json!(colour(kind, node.fate));
            if index == 0 {
                event["walls"] = json!(self.walls());
            }
        }
        if let Some(&f) = self.backed_up.get(&index) {
            event["backed_up"] = number(f);
        }
        event
    }
}
