//! The page that plays a trace. It gets the trace as JSON, in arrays to keep it small.

use minijinja::context;
use serde_json::{Value, json};

use super::sketch::Sketch;
use super::vocabulary::is_drop;
use super::{Act, Node, Step, Trace};
use crate::lab::wording::entrant;
use crate::lab::{Number, page};
use crate::{EventKind, Promise};

/// A board is drawn, so a longer text for it would only make the file large.
const MOST_LETTERS_FOR_A_BOARD: usize = 96;

const SCRIPT: &str = concat!(
    include_str!("page/replay.js"),
    include_str!("page/pictures.js"),
    include_str!("page/tree.js"),
    include_str!("page/map.js"),
    include_str!("page/panel.js"),
    include_str!("page/player.js"),
);

impl Trace {
    /// One self-contained page that plays the search.
    pub fn html(&self) -> String {
        Self::side_by_side([self])
    }

    /// One self-contained page that plays several searches in step. Two fit a screen.
    pub fn side_by_side<'a>(traces: impl IntoIterator<Item = &'a Self>) -> String {
        let traces: Vec<&Self> = traces.into_iter().collect();
        let data = Value::from_iter(traces.iter().map(|trace| trace.page_data()));
        let titles: Vec<String> = traces.iter().map(|trace| trace.title()).collect();
        let values = context! {
            title => titles.join(" | "),
            // With no `<`, no text can close the script element that holds it.
            data => data.to_string().replace('<', "\\u003c"),
            style => include_str!("page/trace.css"),
            script => SCRIPT,
        };
        page::render(include_str!("page/trace.html"), values)
    }

    fn page_data(&self) -> Value {
        let mut kinds: Vec<EventKind> = vec![EventKind::Generate, EventKind::Duplicate];
        let mut events = Vec::new();
        for &(kind, id) in &self.events {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
            events.extend(kinds.iter().position(|&known| known == kind).into_iter().chain([id]));
        }
        let kind = |kind: EventKind| {
            let (word, meaning) = self.words(kind);
            json!({ "name": format!("{kind:?}"), "word": word, "meaning": meaning, "drops": is_drop(kind) })
        };
        json!({
            "entrant": entrant(&self.run.strategy, &self.run.heuristic),
            "instance": self.run.instance,
            "choice": self.guarantees.choice,
            // A strategy that answers for the cost of its goal waits until the goal's turn comes.
            "takesGoals": !matches!(self.guarantees.optimal, Promise::No | Promise::IfEqualSteps),
            "verdict": self.verdict(),
            "isCut": self.is_cut,
            "map": self.map,
            "ends": self.ends,
            "kinds": Value::from_iter(kinds.into_iter().map(kind)),
            "events": events,
            "nodes": Value::from_iter(self.nodes.iter().map(node_data)),
            "steps": Value::from_iter(self.steps.iter().map(|step| self.step_data(step))),
        })
    }

    fn step_data(&self, step: &Step) -> Value {
        let (act, pass) = match step.act {
            Act::Start(pass) => ("start", pass.map(|pass| self.pass(pass))),
            Act::Expand => ("expand", None),
            Act::Goal => ("goal", None),
        };
        json!([
            act,
            step.node,
            step.events.end,
            step.frontier,
            step.waiting,
            step.backtracked,
            pass
        ])
    }
}

fn node_data(node: &Node) -> Value {
    let name = match (&node.sketch, node.name().char_indices().nth(MOST_LETTERS_FOR_A_BOARD)) {
        (Sketch::Board(_) | Sketch::Chessboard(_), Some((end, _))) => {
            format!("{}…", &node.name()[..end])
        }
        _ => node.name().to_owned(),
    };
    let (g, h, f) = (node.g.brief(), node.h.map(Number::brief), node.f().brief());
    let (parent, replaces) = (node.parent.unwrap_or(0), node.replaces.unwrap_or(0));
    json!([parent, name, node.action, g, h, f, node.sketch, replaces, u8::from(node.is_backward)])
}
