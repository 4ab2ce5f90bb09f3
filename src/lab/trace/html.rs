//! The page that plays a trace. It gets the trace as JSON, in arrays to keep it small.

use std::io::{self, Write};

use serde::Serializer;
use serde_json::{Value, json};

use super::picture::StoredPicture;
use super::vocabulary::is_drop;
use super::{Act, Node, Trace};
use crate::EventKind;

use crate::lab::json::Escaping;
use crate::lab::wording::{configuration_name, written};
use crate::lab::{Number, page};

/// A board is drawn, so a longer text for it would only make the file large.
const MOST_LETTERS_FOR_A_BOARD: usize = 96;

const SCRIPT: &str = concat!(
    include_str!("page/replay.js"),
    include_str!("page/pictures.js"),
    include_str!("page/words.js"),
    include_str!("page/marks.js"),
    include_str!("page/tree.js"),
    include_str!("page/map.js"),
    include_str!("page/story.js"),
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
        written(&|out| Self::write_page(out, &traces))
    }

    pub(crate) fn write_page(out: &mut dyn Write, traces: &[&Self]) -> io::Result<()> {
        let title = traces.iter().map(|trace| trace.title()).collect::<Vec<_>>().join(" | ");
        page::write(out, &title, include_str!("page/trace.css"), SCRIPT, &|out| {
            out.write_all(include_bytes!("page/trace.html"))?;
            write!(out, r#"<script id="traces" type="application/json">["#)?;
            for (index, trace) in traces.iter().enumerate() {
                write!(out, "{}", if index == 0 { "" } else { "," })?;
                trace.write_page_data(out)?;
            }
            write!(out, "]</script>")
        })
    }

    /// The long lists are written an item at a time. As one value they would take thirty times the page.
    fn write_page_data(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut kinds: Vec<EventKind> = vec![EventKind::Generate, EventKind::Duplicate];
        for (kind, _) in &self.events {
            if !kinds.contains(kind) {
                kinds.push(*kind);
            }
        }
        let event = |&(kind, id): &(EventKind, usize)| {
            [json!(kinds.iter().position(|&known| known == kind)), json!(id)]
        };
        write!(out, r#"{{"events":"#)?;
        write_list(out, &mut self.events.iter().flat_map(event))?;
        write!(out, r#","nodes":"#)?;
        write_list(out, &mut self.nodes.iter().map(node_data))?;
        write!(out, r#","steps":"#)?;
        write_list(out, &mut (0..self.steps.len()).map(|number| self.step_data(number)))?;
        write!(out, r#","backedUp":"#)?;
        write_list(out, &mut self.backed_up.values().map(|f| json!(f.brief())))?;
        for (name, value) in self.facts(&kinds) {
            write!(out, r#","{name}":"#)?;
            Escaping::FOR_A_PAGE.write(out, &value)?;
        }
        write!(out, "}}")
    }

    fn facts(&self, kinds: &[EventKind]) -> [(&'static str, Value); 14] {
        let kind = |kind: EventKind| {
            let (word, meaning) = self.words(kind);
            json!({ "name": format!("{kind:?}"), "word": word, "meaning": meaning, "drops": is_drop(kind) })
        };
        let moves = self.run.actions.as_ref().map(|actions| Vec::from_iter(actions.iter()));
        [
            ("configuration", json!(configuration_name(&self.run.strategy, &self.run.heuristic))),
            ("instance", json!(self.run.instance)),
            ("choice", json!(self.guarantees.choice)),
            ("status", json!(self.run.status.to_string())),
            ("moves", json!(moves)),
            ("goals", json!(self.goals)),
            ("untakenStart", json!(self.untaken_start)),
            ("caption", json!(self.caption)),
            ("factor", json!(self.factor())),
            ("verdict", json!(self.verdict())),
            ("isCut", json!(self.is_cut)),
            ("map", json!(self.map)),
            ("ends", json!(self.ends)),
            ("kinds", kinds.iter().copied().map(kind).collect()),
        ]
    }

    fn step_data(&self, number: usize) -> Value {
        let step = &self.steps[number];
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
            pass,
            u8::from(step.is_complete),
            u8::from(self.skips_the_frontier(number))
        ])
    }
}

fn write_list(out: &mut dyn Write, items: &mut dyn Iterator<Item = Value>) -> io::Result<()> {
    Ok(Escaping::FOR_A_PAGE.serializer(out).collect_seq(items)?)
}

fn node_data(node: &Node) -> Value {
    let name = match (&node.picture, node.name().char_indices().nth(MOST_LETTERS_FOR_A_BOARD)) {
        (StoredPicture::Text(_) | StoredPicture::Node(_), _) | (_, None) => node.name().to_owned(),
        (_, Some((end, _))) => format!("{}…", &node.name()[..end]),
    };
    let (g, h, f) = (node.g.brief(), node.h.map(Number::brief), node.f().brief());
    let (parent, replaces) = (node.parent.unwrap_or(0), node.replaces.unwrap_or(0));
    let (is_backward, beaten_by) = (u8::from(node.is_backward), node.beaten_by.unwrap_or(0));
    json!([parent, name, node.action, g, h, f, node.picture, replaces, is_backward, beaten_by])
}
