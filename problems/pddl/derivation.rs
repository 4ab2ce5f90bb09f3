//! Works out a state's derived facts.
//!
//! Each rule is tried once, in order of stratum. When one fires, the earlier rules that need its fact are
//! tried again; those are all of its own stratum.

use smallvec::SmallVec;

use super::ground::{Fact, Propositional};
use super::layout::Layout;
use super::lists::Lists;
use super::state::{Bits, State};

#[derive(Debug)]
pub(super) struct Derivation {
    stored_words: usize,
    /// The derived words before any rule has fired.
    defaults: Vec<u32>,
    tests: Lists<Bits>,
    changes: Lists<Bits>,
    heads: Lists<Fact>,
    /// For each fact, the rules that need it, in ascending order.
    consumers: Lists<u32>,
}

impl Derivation {
    pub fn new(task: &Propositional, layout: &Layout) -> Self {
        let rules = || task.rules.iter().map(|rule| &rule.effect);
        let conditions: Lists<Fact> = rules().map(|rule| rule.condition.iter().copied()).collect();
        let changes = rules().map(|rule| layout.changes(&rule.adds, rule.deletes.iter().copied()));
        Self {
            stored_words: layout.stored_words,
            defaults: layout.words(&task.init).split_off(layout.stored_words),
            tests: conditions.iter().map(|facts| layout.tests(facts)).collect(),
            changes: changes.collect(),
            heads: rules().map(|rule| rule.adds.iter().copied()).collect(),
            consumers: conditions.inverted(task.facts.len()),
        }
    }

    /// Calls `read` with the state's words, followed by those of its derived facts.
    #[inline(always)]
    pub fn with<T>(&self, state: &State, read: impl FnOnce(&[u32]) -> T) -> T {
        let derived = (!self.defaults.is_empty()).then(|| self.derive(state));
        read(derived.as_deref().unwrap_or(state.words()))
    }

    fn derive(&self, state: &State) -> Vec<u32> {
        let mut words = [&state.words()[..self.stored_words], &self.defaults].concat();
        let mut fired = SmallVec::<[u32; 32]>::new();
        for latest in 0..self.tests.len() {
            if self.fires(latest, &mut words) {
                fired.push(latest);
            }
            while let Some(rule) = fired.pop() {
                for &head in &self.heads[rule] {
                    let earlier =
                        self.consumers[head].iter().copied().take_while(|&it| it <= latest);
                    fired.extend(earlier.filter(|&rule| self.fires(rule, &mut words)));
                }
            }
        }
        words
    }

    /// Applies a rule if its condition holds, and it has something new to say.
    #[inline(always)]
    fn fires(&self, rule: u32, words: &mut [u32]) -> bool {
        let is_new =
            Bits::all_hold(&self.tests[rule], words) && !Bits::all_hold(&self.changes[rule], words);
        if is_new {
            self.changes[rule].iter().for_each(|change| change.set(words));
        }
        is_new
    }
}
