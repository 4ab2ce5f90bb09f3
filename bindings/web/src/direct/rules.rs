//! A problem's methods, on values whose types are gone.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use statewalk::lab::Number;
use statewalk::{Picture, Reversible, Shape, Show};

/// A state or an action.
pub type Value = Rc<dyn Any>;
pub type Path<'a> = &'a dyn Fn() -> Vec<Value>;

pub trait Rules {
    fn facts(&self) -> Facts;
    fn encode(&self, state: &Value) -> Rc<dyn Code>;
    fn successors(&self, state: &Value, emit: &mut dyn FnMut(Value, Value, Number));
    fn predecessors(&self, state: &Value, emit: &mut dyn FnMut(Value, Number));
    fn is_goal(&self, state: &Value) -> bool;
    fn heuristic(&self, state: &Value) -> Option<Number>;
    fn tie_break(&self, state: &Value) -> u64;
    fn heap_bytes(&self, state: &Value) -> usize;
    fn show_action(&self, action: &Value) -> String;
    fn show(&self, state: &Value, path: Option<Path<'_>>) -> String;
    fn picture(&self, state: &Value, path: Option<Path<'_>>) -> Picture;
}

/// What is known of a problem without a state in hand.
pub struct Facts {
    pub start: Value,
    pub goals: Vec<Value>,
    pub shape: Shape,
    pub why_unsolvable: Option<String>,
    pub map: Option<Vec<String>>,
    pub goal: Option<Picture>,
}

pub trait Code: Any {
    fn equals(&self, other: &dyn Any) -> bool;
    fn write(&self, hasher: &mut dyn Hasher);
}

impl<C: Eq + Hash + 'static> Code for C {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn write(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

type Predecessors<P, S, C> = fn(&P, &S, &mut dyn FnMut(S, C));

struct Typed<P: Show> {
    problem: P,
    goals: Vec<P::State>,
    predecessors: Predecessors<P, P::State, P::Cost>,
}

pub fn forward<P: Show + 'static>(problem: P) -> Box<dyn Rules> {
    Box::new(Typed { problem, goals: Vec::new(), predecessors: |_, _, _| {} })
}

pub fn reversible<P: Show + Reversible + 'static>(problem: P) -> Box<dyn Rules> {
    let goals = problem.goals();
    Box::new(Typed { problem, goals, predecessors: |it, state, emit| it.predecessors(state, emit) })
}

fn own<T: 'static>(value: &Value) -> &T {
    value.downcast_ref().expect("a search holds only the values of its own problem")
}

fn owned<T: Clone + 'static>(path: Path<'_>) -> Vec<T> {
    path().iter().map(own).cloned().collect()
}

impl<P: Show> Typed<P> {
    fn number(&self, cost: P::Cost) -> Number {
        Number::of(cost, self.problem.cost_unit())
    }
}

impl<P: Show + 'static> Rules for Typed<P> {
    fn facts(&self) -> Facts {
        let (problem, start) = (&self.problem, self.problem.start());
        Facts {
            goals: self.goals.iter().map(|goal| Rc::new(goal.clone()) as Value).collect(),
            shape: problem.shape(),
            why_unsolvable: problem.why_unsolvable(&start),
            map: problem.map(),
            goal: self.goals.first().map(|goal| problem.picture(goal)).or(problem.picture_goal()),
            start: Rc::new(start),
        }
    }

    fn encode(&self, state: &Value) -> Rc<dyn Code> {
        Rc::new(self.problem.encode(own(state)))
    }

    fn successors(&self, state: &Value, emit: &mut dyn FnMut(Value, Value, Number)) {
        self.problem.successors(own(state), |action, next, cost| {
            emit(Rc::new(action), Rc::new(next), self.number(cost));
        });
    }

    fn predecessors(&self, state: &Value, emit: &mut dyn FnMut(Value, Number)) {
        (self.predecessors)(&self.problem, own(state), &mut |earlier, cost| {
            emit(Rc::new(earlier), self.number(cost));
        });
    }

    fn is_goal(&self, state: &Value) -> bool {
        self.problem.is_goal(own(state))
    }

    fn heuristic(&self, state: &Value) -> Option<Number> {
        self.problem.heuristic(own(state)).map(|estimate| self.number(estimate))
    }

    fn tie_break(&self, state: &Value) -> u64 {
        self.problem.tie_break(own(state))
    }

    fn heap_bytes(&self, state: &Value) -> usize {
        const FOR_THREE_BOXES: usize = 48;
        FOR_THREE_BOXES
            + size_of::<(P::State, P::Code, P::Action)>()
            + self.problem.heap_bytes(own(state))
    }

    fn show_action(&self, action: &Value) -> String {
        self.problem.show_action(own(action))
    }

    fn show(&self, state: &Value, path: Option<Path<'_>>) -> String {
        match path {
            Some(path) => self.problem.show_reached(own(state), &|| owned(path)),
            None => self.problem.show_state(own(state)),
        }
    }

    fn picture(&self, state: &Value, path: Option<Path<'_>>) -> Picture {
        match path {
            Some(path) => self.problem.picture_reached(own(state), &|| owned(path)),
            None => self.problem.picture(own(state)),
        }
    }
}
