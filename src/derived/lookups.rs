//! Which entries make an estimate: the greatest of some sums of look-ups.
//!
//! A state is as far from the goals as its image under a symmetry is, so each symmetry gives more
//! look-ups in the same tables. So does a second sum. Each takes time, and only those that raise the
//! estimate enough are made.

use std::iter::{once, zip};
use std::ops::Range;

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

impl Lookup {
    pub fn is_reflected(&self) -> bool {
        self.reflection.is_some()
    }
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

/// The runs of tables that may be added: those in which no piece comes twice.
pub(super) fn sums(tables: &[Table], is_additive: bool) -> Vec<Range<usize>> {
    let mut sums: Vec<Range<usize>> = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let is_apart = |other: &Table| other.pattern.iter().all(|it| !table.pattern.contains(it));
        match sums.last_mut() {
            Some(sum) if is_additive && tables[sum.clone()].iter().all(is_apart) => sum.end += 1,
            _ => sums.push(index..index + 1),
        }
    }
    sums
}

/// The first sum, or all of a maximum, and then the best of the other look-ups. It drops the tables
/// that none of them reads.
pub(super) fn choose(
    puzzle: &Puzzle<'_>,
    tables: &mut Vec<Table>,
    symmetries: &[&Symmetry],
) -> Vec<Lookup> {
    let sums = sums(tables, puzzle.is_additive);
    let mut candidates = Vec::new();
    for symmetry in once(None).chain(symmetries.iter().map(Some)) {
        candidates.extend(sums.iter().map(|sum| {
            Vec::from_iter(sum.clone().map(|table| Lookup {
                table,
                reflection: symmetry.map(|symmetry| Reflection::new(&tables[table], symmetry)),
                ends_sum: table + 1 == sum.end,
            }))
        }));
    }
    let required = if puzzle.is_additive { sums.len().min(1) } else { sums.len() };
    let mut chosen = candidates.drain(..required).flatten().collect();
    if !candidates.is_empty() {
        add_the_best(puzzle, tables, candidates, &mut chosen);
    }
    tables.truncate(chosen.iter().map(|lookup| lookup.table + 1).max().unwrap_or(0));
    chosen
}

fn add_the_best(
    puzzle: &Puzzle<'_>,
    tables: &[Table],
    sums: Vec<Vec<Lookup>>,
    chosen: &mut Vec<Lookup>,
) {
    let trials = puzzle.random_walk(TRIALS);
    let values = |lookups: &[Lookup]| -> Vec<u32> {
        trials.iter().map(|places| units(lookups, tables, places).unwrap_or(0)).collect()
    };
    let candidates: Vec<_> = sums.into_iter().map(|sum| (values(&sum), sum)).collect();
    // An estimate that is higher by one step divides the nodes by about the branching factor.
    let saving_for_a_unit = (puzzle.branching() as f64).ln() / puzzle.units_in_a_step();
    let mut estimates = values(chosen);
    loop {
        let rise = |values: &[u32]| -> u64 {
            zip(values, &estimates).map(|(new, old)| u64::from(new.saturating_sub(*old))).sum()
        };
        let Some((values, sum)) = candidates.iter().max_by_key(|it| rise(&it.0)) else {
            return;
        };
        let saving = saving_for_a_unit * rise(values) as f64 / trials.len() as f64;
        let delay = (sum.len() as f64 / (chosen.len() + OTHER_WORK) as f64).ln_1p();
        if saving <= delay || chosen.len() + sum.len() > MOST_LOOKUPS {
            return;
        }
        zip(&mut estimates, values).for_each(|(old, new)| *old = *new.max(old));
        chosen.extend_from_slice(sum);
    }
}
