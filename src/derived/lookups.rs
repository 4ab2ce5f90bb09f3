//! Which entries make an estimate: the greatest of some sums of look-ups.
//!
//! A state is as far from the goals as its image under a symmetry is, so each symmetry gives more
//! look-ups in the same tables. Each takes time, and only those that raise the estimate enough are made.

use std::iter::zip;

use super::numbering::{MOST_NUMBERED, Numbering};
use super::puzzle::Puzzle;
use super::symmetries::Symmetry;
use super::table::Table;

/// The states on which look-ups are tried.
const TRIALS: usize = 512;
/// The rest of the work on a node takes about as long as this many look-ups.
const OTHER_WORK: usize = 3;
const MOST_LOOKUPS: usize = 16;

#[derive(Clone)]
pub(super) struct Lookup {
    table: usize,
    /// How the image is numbered, unless it is the state itself.
    reflection: Option<Reflection>,
    ends_sum: bool,
}

#[derive(Clone)]
struct Reflection {
    /// For each piece of the table: the piece that becomes it, and where its places begin in `places`.
    sources: Vec<(usize, usize)>,
    places: Vec<u16>,
    numbering: Numbering,
}

impl Reflection {
    fn new(table: &Table, symmetry: &Symmetry) -> Self {
        let ((numbering, pieces), mut places) = (table.numbering.compacted(), Vec::new());
        let source = |piece: usize| {
            let source = symmetry.0.iter().position(|image| image.0 == piece).unwrap_or(piece);
            let first = places.len();
            places.extend(&symmetry.0[source].1);
            (source, first)
        };
        Self { sources: pieces.into_iter().map(source).collect(), places, numbering }
    }
}

/// The units of cost that are left at least, or `None` at a dead end.
pub(super) fn units(lookups: &[Lookup], tables: &[Table], places: &[u16]) -> Option<u32> {
    let (mut sum, mut greatest, mut image) = (0, 0, [0; MOST_NUMBERED]);
    // Several entries are found before any is read, so that they wait on memory together.
    for lookups in lookups.chunks(8) {
        let mut entries = [&0; 8];
        for (entry, Lookup { table, reflection, .. }) in zip(&mut entries, lookups) {
            let (numbering, places) = match reflection {
                None => (&tables[*table].numbering, places),
                Some(reflection) => {
                    for (to, &(source, first)) in zip(&mut image, &reflection.sources) {
                        let place = first + usize::from(*places.get(source).unwrap_or(&0));
                        *to = *reflection.places.get(place).unwrap_or(&0);
                    }
                    (&reflection.numbering, &image[..])
                }
            };
            *entry = tables[*table].numbered(numbering.rank(places));
        }
        for (lookup, entry) in zip(lookups, entries) {
            sum += tables[lookup.table].value(entry)?;
            greatest = sum.max(greatest);
            sum = if lookup.ends_sum { 0 } else { sum };
        }
    }
    Some(greatest)
}

/// Every table for the state itself, and then the best of the reflected look-ups.
pub(super) fn choose(
    puzzle: &Puzzle<'_>,
    tables: &[Table],
    symmetries: &[&Symmetry],
) -> Vec<Lookup> {
    let sums_for = |symmetry: Option<&Symmetry>| -> Vec<Vec<Lookup>> {
        let lookup = |(table, of): (usize, &Table)| Lookup {
            table,
            reflection: symmetry.map(|symmetry| Reflection::new(of, symmetry)),
            ends_sum: !puzzle.is_additive || table + 1 == tables.len(),
        };
        let lookups: Vec<Lookup> = tables.iter().enumerate().map(lookup).collect();
        lookups.split_inclusive(|lookup| lookup.ends_sum).map(<[_]>::to_vec).collect()
    };
    let mut chosen = sums_for(None).concat();
    if symmetries.is_empty() {
        return chosen;
    }
    let trials = puzzle.random_walk(TRIALS);
    let values = |lookups: &[Lookup]| -> Vec<u32> {
        trials.iter().map(|places| units(lookups, tables, places).unwrap_or(0)).collect()
    };
    let sums = symmetries.iter().flat_map(|&symmetry| sums_for(Some(symmetry)));
    let candidates: Vec<_> = sums.map(|sum| (values(&sum), sum)).collect();
    // An estimate that is higher by one step divides the nodes by about the branching factor.
    let saving_for_a_unit = (puzzle.branching() as f64).ln() / puzzle.units_in_a_step();
    let mut estimates = values(&chosen);
    loop {
        let rise = |values: &[u32]| -> u64 {
            zip(values, &estimates).map(|(new, old)| u64::from(new.saturating_sub(*old))).sum()
        };
        let Some((values, sum)) = candidates.iter().max_by_key(|it| rise(&it.0)) else {
            return chosen;
        };
        let saving = saving_for_a_unit * rise(values) as f64 / trials.len() as f64;
        let delay = (sum.len() as f64 / (chosen.len() + OTHER_WORK) as f64).ln_1p();
        if saving <= delay || chosen.len() + sum.len() > MOST_LOOKUPS {
            return chosen;
        }
        zip(&mut estimates, values).for_each(|(old, new)| *old = *new.max(old));
        chosen.extend_from_slice(sum);
    }
}
