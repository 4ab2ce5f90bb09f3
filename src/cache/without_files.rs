//! The type alone, so that code which passes a cache on is the same in every build.

use super::entries::Entries;
use super::layout::{FileLayout, Lengths, Say};

/// Where pattern databases are kept. None can be made without the feature `files`.
#[derive(Clone, Debug)]
pub struct Cache(std::convert::Infallible);

#[allow(missing_docs)]
impl Cache {
    pub fn load(&self, _: &str, _: FileLayout, _: Lengths, _: Say) -> Option<Vec<Entries>> {
        match self.0 {}
    }

    pub fn save(&self, _: &str, _: FileLayout, _: &[u8], _: &[u8], _: Say) {
        match self.0 {}
    }

    pub fn trim(&self) {
        match self.0 {}
    }
}
