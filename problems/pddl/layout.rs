//! Where each fact lies in a state's words.
//!
//! Facts of which at most one ever holds, such as the places of one truck, are the values of one
//! variable and share its bits. A fact with no such company is a single bit. Derived facts lie in further
//! words, which no state stores.

use std::cmp::Reverse;

use super::ground::{Fact, Mutexes, Propositional};
use super::state::Bits;

/// Some neighbouring bits of one word.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    word: u32,
    shift: u32,
    mask: u32,
}

impl Field {
    #[inline(always)]
    pub fn value(self, words: &[u32]) -> u32 {
        (words[self.word as usize] & self.mask) >> self.shift
    }
}

#[derive(Debug)]
pub(super) struct Variable {
    pub field: Field,
    /// The fact that each value stands for. The next value means that none of them holds.
    pub facts: Vec<Fact>,
    pub can_be_empty: bool,
}

impl Variable {
    pub fn values(&self) -> usize {
        self.facts.len() + usize::from(self.can_be_empty)
    }

    fn bits(&self, value: usize) -> Bits {
        let Field { word, shift, mask } = self.field;
        Bits { word, mask, value: (value as u32) << shift }
    }
}

#[derive(Debug)]
pub(super) struct Layout {
    pub variables: Vec<Variable>,
    /// Each fact's variable and value.
    pub places: Vec<(usize, usize)>,
    /// The variables and the words that a state stores. They come first.
    pub stored_variables: usize,
    pub stored_words: usize,
    words: usize,
}

/// Gives each variable, the widest first, bits in the first word that has room. Returns the next free word.
fn pack(variables: &mut [Variable], first_word: usize) -> usize {
    let width = |variable: &Variable| variable.values().next_power_of_two().ilog2().max(1);
    let mut widths = Vec::from_iter(variables.iter_mut().map(|it| (width(it), it)));
    widths.sort_by_key(|&(width, _)| Reverse(width));
    let mut used = vec![u32::BITS; first_word];
    for alike in widths.chunk_by_mut(|first, second| first.0 == second.0) {
        let mut word = 0;
        for (width, variable) in alike {
            word += used[word..].iter().take_while(|&&used| used + *width > u32::BITS).count();
            used.resize(used.len().max(word + 1), 0);
            let mask = u32::MAX >> (u32::BITS - *width) << used[word];
            variable.field = Field { word: word as u32, shift: used[word], mask };
            used[word] += *width;
        }
    }
    used.len()
}

impl Layout {
    pub fn new(task: &Propositional, mutexes: Option<&Mutexes>) -> Self {
        let alone = || (0..task.facts.len() as Fact).map(|fact| vec![fact]).collect();
        let (mut groups, is_derived) =
            (mutexes.map_or_else(alone, Mutexes::groups), task.derived());
        groups.sort_by_key(|group| is_derived[group[0] as usize]);
        let stored_variables = groups.partition_point(|group| !is_derived[group[0] as usize]);
        let mut places = vec![(0, 0); task.facts.len()];
        for (variable, group) in groups.iter().enumerate() {
            (0..).zip(group).for_each(|(value, &fact)| places[fact as usize] = (variable, value));
        }
        let variable = |facts| Variable { field: Field::default(), facts, can_be_empty: true };
        let variables = groups.into_iter().map(variable).collect();
        let mut layout = Self { variables, places, stored_variables, stored_words: 0, words: 0 };
        let mut can_be_empty = vec![true; layout.variables.len()];
        task.init.iter().for_each(|&fact| can_be_empty[layout.variable(fact)] = false);
        for fact in task.parts().flat_map(|part| layout.not_replaced(part.deletes, part.adds)) {
            can_be_empty[layout.variable(fact)] = true;
        }
        layout.variables.iter_mut().zip(can_be_empty).for_each(|(it, can)| it.can_be_empty = can);
        layout.stored_words = pack(&mut layout.variables[..stored_variables], 0);
        layout.words = pack(&mut layout.variables[stored_variables..], layout.stored_words);
        layout
    }

    pub fn variable(&self, fact: Fact) -> usize {
        self.places[fact as usize].0
    }

    /// How many facts share this one's variable.
    pub fn group_size(&self, fact: Fact) -> usize {
        self.variables[self.variable(fact)].facts.len()
    }

    /// The deleted facts whose variables are not given another value.
    pub fn not_replaced(&self, deletes: &[Fact], adds: &[Fact]) -> impl Iterator<Item = Fact> {
        let is_replaced =
            |fact| adds.iter().any(|&added| self.variable(added) == self.variable(fact));
        deletes.iter().copied().filter(move |&fact| !is_replaced(fact))
    }

    pub fn bits(&self, fact: Fact) -> Bits {
        let (variable, value) = self.places[fact as usize];
        self.variables[variable].bits(value)
    }

    /// The tests that all these facts hold. No two may be a mutex.
    pub fn tests(&self, facts: &[Fact]) -> impl Iterator<Item = Bits> {
        Bits::merged(facts.iter().map(|&fact| self.bits(fact)))
    }

    /// The bits that say that neither this fact nor another of its variable holds.
    pub fn emptied(&self, fact: Fact) -> Bits {
        self.variables[self.variable(fact)].bits(self.group_size(fact))
    }

    /// The bits to set, so that `adds` hold and the variables of `lost` are empty.
    pub fn changes(
        &self,
        adds: &[Fact],
        lost: impl Iterator<Item = Fact>,
    ) -> impl Iterator<Item = Bits> {
        let emptied = lost.map(|fact| self.emptied(fact));
        Bits::merged(adds.iter().map(|&fact| self.bits(fact)).chain(emptied))
    }

    /// All the words, the derived ones too, in which just these facts hold.
    pub fn words(&self, facts: &[Fact]) -> Vec<u32> {
        let mut words = vec![0; self.words];
        self.variables
            .iter()
            .filter(|it| it.can_be_empty)
            .for_each(|it| it.bits(it.facts.len()).set(&mut words));
        facts.iter().for_each(|&fact| self.bits(fact).set(&mut words));
        words
    }

    /// The facts that hold.
    #[inline]
    pub fn facts(&self, words: &[u32]) -> impl Iterator<Item = Fact> {
        self.variables.iter().filter_map(|variable| {
            variable.facts.get(variable.field.value(words) as usize).copied()
        })
    }
}
