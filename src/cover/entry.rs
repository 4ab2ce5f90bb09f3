//! Options in numbers, as the search reads them.

/// An item in an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Entry {
    pub item: u32,
    pub colour: Option<u32>,
}
