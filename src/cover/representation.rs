//! The two forms in which a cover is searched.

use super::entry::Entry;
use super::masks::Masks;
use super::sets::Sets;

pub(super) enum Representation {
    Masks(Masks),
    Sets(Sets),
}

impl Representation {
    /// Masks if the items fit in them, since they are the faster.
    pub fn new(primary: usize, items: usize, options: &[Vec<Entry>]) -> Self {
        match Masks::new(primary, items, options) {
            Some(masks) => Self::Masks(masks),
            None => Self::Sets(Sets::new(primary, items, options)),
        }
    }
}
