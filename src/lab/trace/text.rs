//! The step table that students write by hand.

use std::io::{self, Write};

use hashbrown::HashMap;

use super::vocabulary::is_drop;
use super::{Act, Id, Step, Trace};
use crate::EventKind;
use crate::lab::Number;
use crate::lab::wording::{Columns, counted, grouped, one_line, written};

/// The last column wraps at about this many letters.
const LIST_WIDTH: usize = 64;

impl Trace {
    /// The step table: each state taken, its `g`, `h` and `f`, and the frontier after it.
    pub fn text(&self) -> String {
        written(&|out| self.write_text(out))
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let key = match self.guarantees.informed {
            true if !self.backed_up.is_empty() => "g+h=f ↑ backed-up f",
            true => &format!("g+{}h=f", self.factor()),
            false => "g",
        };
        let frontier = format!("frontier afterwards, next first ({key})");
        let header = ["step", "state", "g", "h", "f", &frontier].map(str::to_owned);
        let mut columns = Columns::fitting(&[header.to_vec()], 2..5);
        for (number, step) in self.steps.iter().enumerate() {
            columns.widen(&self.taken(number, step));
        }
        writeln!(out, "{}", one_line(&self.title()))?;
        self.caption.iter().try_for_each(|caption| writeln!(out, "{}", one_line(caption)))?;
        writeln!(out, "Each state comes next because {}.\n", self.guarantees.choice)?;
        writeln!(out, "{}", columns.line(&header))?;
        let mut backed_up = HashMap::new();
        for (number, step) in self.steps.iter().enumerate() {
            let values = self.backed_up.range(step.events.clone());
            backed_up.extend(values.map(|(&at, &f)| (self.events[at].1, f)));
            let mut cells = self.taken(number, step);
            let waiting = wrapped(self.waiting(step, &backed_up));
            for line in waiting.into_iter().chain(self.remarks(number, step)) {
                cells.push(line);
                writeln!(out, "{}", columns.line(&cells))?;
                cells = vec![String::new(); 5];
            }
        }
        write!(out, "\n{}", one_line(&self.verdict()))?;
        match self.run.actions.as_ref().filter(|actions| actions.iter().len() > 0) {
            Some(actions) => write!(out, "\n{}", one_line(&format!("Actions: {actions}"))),
            None => Ok(()),
        }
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

    fn waiting(&self, step: &Step, backed_up: &HashMap<Id, Number>) -> Vec<String> {
        if !step.is_complete {
            return vec!["unknown".to_owned()];
        }
        let entry = |id: &Id| {
            let raised = backed_up.get(id).map_or(String::new(), |f| format!(" ↑ {}", f.brief()));
            format!("{} ({}{raised})", self.node(*id).name(), self.node(*id).sum())
        };
        let mut entries: Vec<_> = step.frontier.iter().map(entry).collect();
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
    fn remarks(&self, number: usize, step: &Step) -> Vec<String> {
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
        for (at, &(kind, id)) in step.events.clone().zip(&self.events[step.events.clone()]) {
            if let Some(f) = self.backed_up.get(&at) {
                remarks.push(format!("backed up: {} to {}", self.node(id).name(), f.brief()));
            }
            let word = match kind {
                EventKind::Goal if step.act != Act::Goal => "the two sides meet",
                EventKind::Improve | EventKind::Reopen | EventKind::Goal => self.words(kind).0,
                _ if is_drop(kind) => self.words(kind).0,
                _ => continue,
            };
            let named = |id: Id| format!("{} ({})", self.node(id).name(), self.node(id).sum());
            let by = self.node(id).beaten_by.filter(|_| kind == EventKind::Dominated);
            let by = by.map_or(String::new(), |by| format!(", by {}", named(by)));
            remarks.push(format!("{word}: {}{by}", named(id)));
        }
        if self.skips_the_frontier(number) {
            remarks.push("tested as it was generated, so it does not wait its turn".to_owned());
        }
        if !step.is_complete {
            remarks.push("incomplete: the trace was cut within this step".to_owned());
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
