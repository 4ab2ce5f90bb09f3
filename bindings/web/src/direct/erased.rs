//! Any problem as one type, perhaps with a heuristic in JavaScript.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use serde_json::{Value as Json, json};
use statewalk::lab::Number;
use statewalk::{Cost, Picture, Problem, Reversible, Shape, Show};

use super::rules::{Code, Facts, Path, Rules, Value};
use super::written::estimate;
use crate::host;

/// A heuristic that is not believed must not make a puzzle "unsolvable", so its dead ends only wait until last.
const UNPROVED_DEAD_END: Number = Number::Whole(999_999_999);

/// Where estimates come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Guide {
    None,
    Own,
    JavaScript,
}

pub struct Erased {
    rules: Box<dyn Rules>,
    facts: Facts,
    guide: Guide,
    /// The goal as a heuristic in JavaScript gets it.
    goal: String,
}

impl Erased {
    pub fn new(rules: Box<dyn Rules>, guide: Guide, can_overestimate: bool) -> Self {
        let mut facts = rules.facts();
        facts.shape.can_overestimate = can_overestimate && guide != Guide::None;
        // It does not say which moves undo each other.
        facts.shape.is_undo_sufficient = false;
        let goal = json!(facts.goal.clone().map(argument)).to_string();
        Self { rules, facts, guide, goal }
    }
}

/// A state as a heuristic in JavaScript gets it.
fn argument(picture: Picture) -> Json {
    let tile = |label: &String| label.parse().unwrap_or(0_u32);
    match picture {
        Picture::Point(x, y) => json!({ "x": x, "y": y }),
        Picture::Board(rows) => {
            rows.iter().map(|row| Json::from_iter(row.iter().map(tile))).collect()
        }
        Picture::Facts(sets) => sets.into_iter().flat_map(|(_, facts)| facts).collect(),
        other => json!(other.to_string()),
    }
}

#[derive(Clone)]
pub struct AnyCode(Rc<dyn Code>);

impl PartialEq for AnyCode {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().equals(other.0.as_ref())
    }
}

impl Eq for AnyCode {}

impl Hash for AnyCode {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_ref().write(hasher);
    }
}

impl Problem for Erased {
    type State = Value;
    type Code = AnyCode;
    type Action = Value;
    type Cost = Number;

    fn start(&self) -> Value {
        self.facts.start.clone()
    }

    fn encode(&self, state: &Value) -> AnyCode {
        AnyCode(self.rules.encode(state))
    }

    fn successors(&self, state: &Value, mut emit: impl FnMut(Value, Value, Number)) {
        self.rules.successors(state, &mut emit);
    }

    fn is_goal(&self, state: &Value) -> bool {
        self.rules.is_goal(state)
    }

    fn heuristic(&self, state: &Value) -> Option<Number> {
        let estimate = match self.guide {
            Guide::None => Some(Number::ZERO),
            Guide::Own => self.rules.heuristic(state),
            Guide::JavaScript => {
                estimate(&format!("{},{}", argument(self.picture(state)), self.goal))
            }
        };
        estimate.or(self.facts.shape.can_overestimate.then_some(UNPROVED_DEAD_END))
    }

    fn tie_break(&self, state: &Value) -> u64 {
        self.rules.tie_break(state)
    }

    fn shape(&self) -> Shape {
        self.facts.shape
    }

    fn why_unsolvable(&self, _: &Value) -> Option<String> {
        self.facts.why_unsolvable.clone()
    }

    fn heap_bytes(&self, state: &Value) -> usize {
        self.rules.heap_bytes(state)
    }

    fn has_failed(&self) -> bool {
        host::has_thrown()
    }
}

impl Reversible for Erased {
    fn goals(&self) -> Vec<Value> {
        self.facts.goals.clone()
    }

    fn predecessors(&self, state: &Value, mut emit: impl FnMut(Value, Number)) {
        self.rules.predecessors(state, &mut emit);
    }
}

impl Show for Erased {
    fn show_state(&self, state: &Value) -> String {
        self.rules.show(state, None)
    }

    fn show_action(&self, action: &Value) -> String {
        self.rules.show_action(action)
    }

    fn picture(&self, state: &Value) -> Picture {
        self.rules.picture(state, None)
    }

    fn picture_goal(&self) -> Option<Picture> {
        self.facts.goal.clone().filter(|_| self.facts.goals.is_empty())
    }

    fn map(&self) -> Option<Vec<String>> {
        self.facts.map.clone()
    }

    fn show_reached(&self, state: &Value, path: Path<'_>) -> String {
        self.rules.show(state, Some(path))
    }

    fn picture_reached(&self, state: &Value, path: Path<'_>) -> Picture {
        self.rules.picture(state, Some(path))
    }
}
