//! The ways in which a table's file is laid out.

/// Where a file of a [`Cache`](crate::Cache) has its header and its checksum, which is a
/// little-endian CRC-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileLayout {
    /// A header of this many bytes, the checksum of the entries, and the entries.
    FixedHeader(usize),
    /// A header that is one line, the entries, and the checksum of both.
    HeaderLine,
}

/// Reads a file's header, and gives the length of each table in it, or why the file is of no use.
pub(super) type Lengths<'a> = &'a mut dyn FnMut(&[u8]) -> Result<Vec<usize>, &'static str>;
/// Takes a warning.
pub(super) type Say<'a> = &'a dyn Fn(&str);
