//! How states and plans are shown. A trace names a state by what its step changed.

use statewalk::{Picture, Show};

use super::operators::Action;
use super::rules::Strips;
use super::state::State;
use super::tables::Tables;

impl Strips {
    fn true_facts(&self, state: &State) -> Vec<String> {
        let Tables { derivation, layout, wording, .. } = &*self.tables;
        derivation.with(state, |words| wording.true_facts(layout.facts(words)))
    }
}

fn listed(facts: Vec<String>) -> Picture {
    Picture::Facts(vec![(String::new(), facts)])
}

impl Show for Strips {
    fn show_state(&self, state: &State) -> String {
        self.true_facts(state).join(" ")
    }

    fn picture(&self, state: &State) -> Picture {
        listed(self.true_facts(state))
    }

    fn picture_goal(&self) -> Option<Picture> {
        Some(listed(self.tables.wording.goal()))
    }

    fn caption(&self) -> Option<String> {
        Some("Facts that no action changes are left out.".to_owned())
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
        listed(self.tables.wording.all_facts_after(&path()))
    }
}
