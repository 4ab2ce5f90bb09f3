//! The atoms that have been reached, by their predicates and arguments.

use hashbrown::HashMap;

use super::super::task::{Atom, Object, Term};

/// A set of parameters, a bit for each.
pub type Parameters = u64;

/// A predicate, alone or with the place and the object of one argument.
type Key = (u32, Option<(u32, Object)>);

/// The atoms that match each key, in ascending order.
#[derive(Debug, Default)]
pub struct Index(HashMap<Key, Vec<u32>>);

impl Index {
    pub fn add(&mut self, number: u32, atom: &[u32]) {
        let places = (0..).zip(atom[1..].iter().copied()).map(Some);
        for key in places.chain([None]) {
            self.0.entry((atom[0], key)).or_default().push(number);
        }
    }

    /// A short list that holds every match, given the parameters bound so far.
    pub fn candidates(&self, atom: &Atom, bound: Parameters, arguments: &[Object]) -> &[u32] {
        let known = (0..).zip(&atom.terms).filter(|(_, term)| parameters_of(term) & !bound == 0);
        let keys = known.map(|(place, term)| Some((place, term.object(arguments))));
        let list = |key| self.0.get(&(atom.symbol, key)).map_or(&[][..], Vec::as_slice);
        keys.map(list).min_by_key(|list| list.len()).unwrap_or_else(|| list(None))
    }
}

pub fn parameters_of(term: &Term) -> Parameters {
    match term {
        Term::Parameter(parameter) => 1 << parameter,
        Term::Object(_) => 0,
    }
}
