//! The step table that students write by hand.

use super::vocabulary::is_drop;
use super::{Act, Step, Trace};
use crate::EventKind;
use crate::lab::Number;
use crate::lab::wording::{Columns, counted, grouped, one_line};

/// The last column wraps at about this many letters.
const LIST_WIDTH: usize = 64;

impl Trace {
    /// The step table: each state taken, its `g`, `h` and `f`, and the frontier after it.
    pub fn text(&self) -> String {
        let key = if self.guarantees.informed { "g+h=f" } else { "g" };
        let frontier = format!("frontier afterwards, next first ({key})");
        let mut rows =
            vec![["step", "state", "g", "h", "f", &frontier].map(str::to_owned).to_vec()];
        for (number, step) in self.steps.iter().enumerate() {
            let mut cells = self.taken(number, step);
            for line in wrapped(self.waiting(step)).into_iter().chain(self.remarks(step)) {
                cells.push(line);
                rows.push(std::mem::replace(&mut cells, vec![String::new(); 5]));
            }
        }
        let columns = Columns::fitting(&rows, 2..5);
        let choice = format!("Each state comes next because {}.", self.guarantees.choice);
        let mut lines = vec![one_line(&self.title()), choice, String::new()];
        lines.extend(rows.iter().map(|row| columns.line(row)));
        lines.extend([String::new(), one_line(&self.verdict())]);
        if let Some(actions) = self.run.actions.as_ref().filter(|actions| actions.iter().len() > 0)
        {
            lines.push(one_line(&format!("Actions: {actions}")));
        }
        lines.join("\n")
    }

    /// The first five columns.
    fn taken(&self, number: usize, step: &Step) -> Vec<String> {
        let node = self.node(step.node);
        let mut cells = vec![number.to_string()];
        match step.act {
            Act::Start(_) => cells.extend(["-", "", "", ""].map(str::to_owned)),
            Act::Expand | Act::Goal => cells.extend([
                node.name().to_owned(),
                node.g.brief(),
                node.h.map_or("-".to_owned(), Number::brief),
                node.f().brief(),
            ]),
        }
        cells
    }

    fn waiting(&self, step: &Step) -> Vec<String> {
        let listed = step.frontier.iter().map(|&id| self.node(id));
        let mut entries: Vec<_> =
            listed.map(|node| format!("{} ({})", node.name(), node.sum())).collect();
        match (entries.len(), step.waiting) {
            (_, 0) => entries.push("empty".to_owned()),
            (0, waiting) => entries.push(format!("{} waiting", grouped(waiting as u64))),
            (listed, waiting) if listed < waiting => {
                entries.push(format!("and {} more", grouped((waiting - listed) as u64)));
            }
            _ => {}
        }
        entries
    }

    /// What else happened in a step, in brackets.
    fn remarks(&self, step: &Step) -> Vec<String> {
        let (node, mut remarks) = (self.node(step.node), Vec::new());
        if let Act::Start(Some(pass)) = step.act {
            remarks.push(self.pass(pass));
        }
        if node.is_backward {
            remarks.push("on the backward side".to_owned());
        }
        if let Some(parent) = node.parent.filter(|_| step.backtracked > 0) {
            let levels = counted(step.backtracked, "level");
            remarks.push(format!("backtracked {levels}, to {}", self.node(parent).name()));
        }
        for &(kind, id) in &self.events[step.events.clone()] {
            let word = match kind {
                EventKind::Goal if step.act != Act::Goal => "the two sides meet",
                EventKind::Improve | EventKind::Reopen | EventKind::Goal => self.words(kind).0,
                _ if is_drop(kind) => self.words(kind).0,
                _ => continue,
            };
            remarks.push(format!("{word}: {} ({})", self.node(id).name(), self.node(id).sum()));
        }
        remarks.into_iter().map(|remark| format!("[{remark}]")).collect()
    }
}

/// Joins entries with commas, on as many lines as they need.
fn wrapped(entries: Vec<String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.len() + entry.len() <= LIST_WIDTH => *line += &format!(", {entry}"),
            Some(line) => {
                line.push(',');
                lines.push(entry);
            }
            None => lines.push(entry),
        }
    }
    lines
}
