//! How states and plans are shown. A trace or a drawing gives what each step changed.

use statewalk::{Picture, Show};

use super::operators::Action;
use super::rules::Strips;
use super::state::State;
use super::tables::Tables;

impl Show for Strips {
    fn show_state(&self, state: &State) -> String {
        let Tables { derivation, layout, wording, .. } = &*self.tables;
        derivation.with(state, |words| wording.true_facts(layout.facts(words))).join(" ")
    }

    fn show_action(&self, action: &Action) -> String {
        self.tables.wording.action(*action)
    }

    fn cost_unit(&self) -> f64 {
        self.tables.wording.cost_unit().into()
    }

    fn show_reached(&self, _: &State, path: &dyn Fn() -> Vec<Action>) -> String {
        self.tables.wording.facts_after(&path()).join(" ")
    }

    fn show_traced(&self, _: &State, path: &dyn Fn() -> Vec<Action>) -> String {
        self.tables.wording.changes(&path()).join(" ")
    }

    fn picture_reached(&self, _: &State, path: &dyn Fn() -> Vec<Action>) -> Picture {
        Picture::Text(self.tables.wording.changes(&path()).join("\n"))
    }
}
