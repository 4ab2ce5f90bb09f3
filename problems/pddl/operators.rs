//! Operators as tests and changes of bits, and the index that finds those that apply.
//!
//! Each operator watches the one fact of its precondition that is likely to hold least often, and
//! is looked at only in states in which that fact holds.

use std::cmp::Reverse;
use std::num::NonZeroU32;

use super::ground::{Fact, Operator, Propositional};
use super::layout::Layout;
use super::lists::Lists;
use super::state::{Bits, State};

/// An action with its arguments, such as `(stack a b)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(NonZeroU32);

impl Action {
    /// Counting from 1 leaves 0 for `None`, which makes each search node smaller.
    #[inline]
    pub(super) fn new(operator: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(operator))
    }

    pub(super) fn operator(self) -> u32 {
        self.0.get() - 1
    }
}

#[derive(Debug)]
pub(super) struct Operators {
    /// For each fact, the operators that watch it, each with its first test.
    watchers: Lists<(Bits, u32)>,
    /// The operators with no precondition.
    unconditional: Vec<u32>,
    /// Each operator's other tests.
    further_tests: Lists<Bits>,
    changes: Lists<Bits>,
    /// A deleted fact that may not hold, and how to empty its variable if it does.
    uncertain_deletes: Lists<(Bits, Bits)>,
    /// Each operator's conditional effects, as numbers in the next three. Empty if none has any.
    effects: Lists<u32>,
    conditions: Lists<Bits>,
    conditional_deletes: Lists<(Bits, Bits)>,
    conditional_adds: Lists<Bits>,
}

impl Operators {
    pub fn new(task: &Propositional, layout: &Layout) -> Self {
        let (mut watchers, mut unconditional) = (vec![Vec::new(); task.facts.len()], Vec::new());
        let (mut further_tests, mut changes) = (Lists::default(), Lists::default());
        let (mut uncertain_deletes, deletion) =
            (Lists::default(), |fact| (layout.bits(fact), layout.emptied(fact)));
        for (number, Operator { precondition, adds, deletes, .. }) in (0..).zip(&task.operators) {
            let mut tests = layout.tests(precondition);
            let frequency =
                |&&fact: &&Fact| (Reverse(layout.group_size(fact)), watchers[fact as usize].len());
            match precondition.iter().min_by_key(frequency).zip(tests.next()) {
                Some((&fact, test)) => watchers[fact as usize].push((test, number)),
                None => unconditional.push(number),
            }
            further_tests.push(tests);

            let is_certain = |fact: &Fact| {
                layout.group_size(*fact) == 1 || precondition.binary_search(fact).is_ok()
            };
            let lost = || layout.not_replaced(deletes, adds);
            changes.push(layout.changes(adds, lost().filter(is_certain)));
            let uncertain = lost().filter(|fact| !is_certain(fact));
            uncertain_deletes.push(uncertain.map(deletion));
        }
        let (all, mut numbers) = (task.conditional_effects(), 0..);
        let (has_any, mut effects) = (all.clone().next().is_some(), Lists::default());
        let operators = task.operators.iter().filter(|_| has_any);
        operators
            .for_each(|operator| _ = effects.push(numbers.by_ref().take(operator.effects.len())));
        Self {
            watchers: watchers.into_iter().collect(),
            unconditional,
            further_tests,
            changes,
            uncertain_deletes,
            effects,
            conditions: all.clone().map(|it| layout.tests(&it.condition)).collect(),
            conditional_deletes: all
                .clone()
                .map(|it| it.deletes.iter().copied().map(deletion))
                .collect(),
            conditional_adds: all.map(|it| layout.tests(&it.adds)).collect(),
        }
    }

    /// Calls `visit` with each operator whose precondition holds.
    #[inline]
    pub fn applicable(&self, layout: &Layout, words: &[u32], mut visit: impl FnMut(u32)) {
        for fact in layout.facts(words) {
            for &(test, operator) in &self.watchers[fact] {
                if test.holds(words) && Bits::all_hold(&self.further_tests[operator], words) {
                    visit(operator);
                }
            }
        }
        self.unconditional.iter().copied().for_each(visit);
    }

    /// `before` is the state with its derived facts.
    #[inline]
    pub fn apply(&self, operator: u32, state: &State, before: &[u32]) -> State {
        let mut next = state.clone();
        let words = next.words_mut();
        change(words, &self.uncertain_deletes[operator], &self.changes[operator]);
        if operator < self.effects.len() {
            for &effect in &self.effects[operator] {
                if Bits::all_hold(&self.conditions[effect], before) {
                    change(
                        words,
                        &self.conditional_deletes[effect],
                        &self.conditional_adds[effect],
                    );
                }
            }
        }
        next
    }
}

#[inline(always)]
fn change(words: &mut [u32], deletes: &[(Bits, Bits)], changes: &[Bits]) {
    for (fact, emptied) in deletes {
        if fact.holds(words) {
            emptied.set(words);
        }
    }
    changes.iter().for_each(|change| change.set(words));
}
