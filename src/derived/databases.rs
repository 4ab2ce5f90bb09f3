//! Pattern databases, ready to be looked up.

use std::fmt;
use std::sync::Arc;

use super::lookups::{Lookup, sums, units};
use super::pieces::{Pieces, with_places};
use super::table::Table;
use crate::cost::{Arithmetic, rarely};

/// The tables of a puzzle's patterns, from a [`Builder`](super::Builder). Clones share them.
/// `Display` says which patterns they are.
#[derive(Clone)]
pub struct Databases {
    pub(super) tables: Arc<[Table]>,
    pub(super) lookups: Arc<[Lookup]>,
    /// Whether one table holds all the pieces.
    pub(super) is_exact: bool,
    pub(super) pieces: usize,
    pub(super) is_additive: bool,
    /// The cost that the tables count as 1.
    pub(super) unit: f64,
    /// All that they were made from.
    pub(super) key: Arc<str>,
}

impl Databases {
    /// A cost that no way from this state to a goal is below, or `None` if there is no way. The
    /// problem must be the one that the tables were built for.
    #[inline]
    pub fn estimate<P: Pieces>(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        let look_up = |places: &[u16]| units(&self.lookups, &self.tables, places);
        let units = with_places(problem, state, self.pieces, look_up)?;
        // Most costs are counted in ones, and the search would wait for a trip through a float.
        if self.unit == 1.0 && P::Cost::WHOLE && P::Cost::GREATEST.rank() >= units.into() {
            return Some(P::Cost::from_index(units as usize));
        }
        rarely();
        Some(P::Cost::from_f64(f64::from(units) * self.unit))
    }

    /// The pieces of each pattern, the context apart. A pattern that repeats a piece of a sum begins another.
    pub fn patterns(&self) -> Vec<Vec<usize>> {
        self.tables.iter().map(|table| table.pattern.clone()).collect()
    }

    /// The memory that the tables take.
    pub fn bytes(&self) -> usize {
        self.tables.iter().map(|table| table.entries.len()).sum()
    }
}

impl fmt::Display for Databases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let patterns: Vec<String> =
            self.tables.iter().map(|table| format!("{:?}", table.pattern)).collect();
        let mebibytes = self.bytes() as f64 / f64::from(1 << 20);
        let what = match (patterns.len(), self.is_additive) {
            (0, _) => return formatter.write_str("no pattern, since none fits in the memory"),
            (1, _) => "pattern",
            (_, true) => "sum of patterns",
            (_, false) => "maximum of patterns",
        };
        let sums =
            sums(&self.tables, self.is_additive).into_iter().map(|it| patterns[it].join(" "));
        let all = Vec::from_iter(sums).join(if self.is_additive { ", or of " } else { " " });
        write!(formatter, "the {what} {all}, in {mebibytes:.1} MiB")?;
        match self.lookups.iter().filter(|lookup| lookup.is_reflected()).count() {
            0 => Ok(()),
            1 => formatter.write_str(", with one more look-up by symmetry"),
            more => write!(formatter, ", with {more} more look-ups by symmetry"),
        }
    }
}

impl fmt::Debug for Databases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Databases({self})")
    }
}
