//! A small puzzle as coordinates with move tables (Kociemba), for walking its whole space.
//!
//! Where a run's pieces go does not depend on their twists, nor the twist in each spot on which piece
//! is there. So each of the two is numbered alone, and a step is one look-up for each.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;
use statewalk::{CancelToken, Problem, Shape, Show};

use super::layout::FORGOTTEN;
use super::rules::{Permutation, Places};

/// The orders of eight pieces under 18 steps take 10 MB. Larger tables take too long to fill.
const MOST_BYTES: usize = 12 << 20;
/// Tables this small are little beside the program itself, whatever the limit.
const SMALL_BYTES: usize = 1 << 20;

/// A state is a number with a digit for each coordinate. The start is 0.
pub(super) struct Coordinates {
    puzzle: Permutation,
    /// The least significant first. A run's order comes before its twists.
    coordinates: Vec<Coordinate>,
    count: usize,
}

/// One part of a state: the order of a run's pieces, or its twists.
struct Coordinate {
    run: Range<usize>,
    twists: u8,
    kind: Kind,
    /// Those that steps can reach, by digit.
    values: Vec<Places>,
    /// For each digit and then each step, the next digit times its place value.
    table: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Kind {
    /// Each piece's spot.
    Order,
    /// Each spot's twist.
    Twists,
}

impl Coordinate {
    /// Takes its memory from `spare_bytes`. `None` if that runs out, or if it is cancelled.
    fn new(
        puzzle: &Permutation,
        run: Range<usize>,
        kind: Kind,
        weight: usize,
        spare_bytes: &mut usize,
        cancel: &CancelToken,
    ) -> Option<Self> {
        let twists = puzzle.layout.twists(run.start);
        let part_of = |mut places: Places| {
            let bytes = places.bytes_mut();
            bytes[..run.start].fill(FORGOTTEN);
            bytes[run.end..].fill(FORGOTTEN);
            let kept = &mut bytes[run.clone()];
            match kind {
                Kind::Order => kept.iter_mut().for_each(|place| *place -= *place % twists),
                Kind::Twists => kept.sort_unstable(),
            }
            places
        };
        let (mut values, mut table) = (vec![part_of(puzzle.start())], Vec::new());
        let (mut digits, mut expanded) = (HashMap::<_, _>::from([(values[0].clone(), 0)]), 0);
        let row_bytes = puzzle.definition.steps.len() * size_of::<usize>();
        while let Some(value) = values.get(expanded).cloned() {
            let known = values.len();
            puzzle.successors(&value, |_, next, _| {
                let digit = digits.entry(part_of(next)).or_insert_with_key(|next| {
                    values.push(next.clone());
                    values.len() - 1
                });
                table.push(weight.saturating_mul(*digit));
            });
            expanded += 1;
            let bytes = (values.len() - known) * (row_bytes + 2 * size_of::<Places>());
            *spare_bytes = spare_bytes.checked_sub(bytes).filter(|_| !cancel.is_cancelled())?;
        }
        Some(Self { run, twists, kind, values, table })
    }
}

impl Coordinates {
    /// `None` if it is cancelled, the tables are too large, or the numbers are sparser than the
    /// puzzle's own.
    pub fn new(puzzle: &Permutation, memory: usize, cancel: &CancelToken) -> Option<Self> {
        // The walk does not count the tables, and a run may pass its limit by a quarter.
        let spare_bytes = &mut (memory / 4).clamp(SMALL_BYTES, MOST_BYTES);
        let (most, mut coordinates, mut count) = (puzzle.numbers()?, Vec::new(), 1_usize);
        for run in &puzzle.layout.runs {
            let has_twists = puzzle.layout.twists(run.start) > 1;
            for kind in [Kind::Order].into_iter().chain(has_twists.then_some(Kind::Twists)) {
                let coordinate =
                    Coordinate::new(puzzle, run.clone(), kind, count, spare_bytes, cancel)?;
                count = count.checked_mul(coordinate.values.len()).filter(|&all| all <= most)?;
                coordinates.push(coordinate);
            }
        }
        Some(Self { puzzle: puzzle.clone(), coordinates, count })
    }

    /// Each coordinate with its digit of a number.
    #[inline]
    fn digits(&self, mut number: usize) -> impl Iterator<Item = (&Coordinate, usize)> {
        self.coordinates.iter().map(move |coordinate| {
            let digit = number % coordinate.values.len();
            number /= coordinate.values.len();
            (coordinate, digit)
        })
    }

    fn places(&self, number: usize) -> Places {
        let mut places = self.puzzle.start();
        for (Coordinate { run, twists, kind, values, .. }, digit) in self.digits(number) {
            let (value, bytes) =
                (&values[digit].bytes()[run.clone()], &mut places.bytes_mut()[run.clone()]);
            match kind {
                Kind::Order => bytes.copy_from_slice(value),
                Kind::Twists => bytes.iter_mut().for_each(|place| {
                    let in_same_spot =
                        value.iter().find(|&twisted| twisted / twists == *place / twists);
                    *place = *in_same_spot.unwrap_or(place);
                }),
            }
        }
        places
    }
}

impl Problem for Coordinates {
    type State = usize;
    type Code = usize;
    type Action = u16;
    type Cost = u32;

    fn start(&self) -> usize {
        0
    }

    fn encode(&self, &number: &usize) -> usize {
        number
    }

    #[inline]
    fn successors(&self, &number: &usize, mut emit: impl FnMut(u16, usize, u32)) {
        let steps = self.puzzle.definition.steps.len();
        let mut rows: SmallVec<[&[usize]; 4]> = SmallVec::new();
        for (coordinate, digit) in self.digits(number) {
            rows.push(&coordinate.table[digit * steps..]);
        }
        (0..steps).for_each(|step| emit(step as u16, rows.iter().map(|row| row[step]).sum(), 1));
    }

    fn is_goal(&self, &number: &usize) -> bool {
        self.puzzle.is_goal(&self.places(number))
    }

    fn shape(&self) -> Shape {
        self.puzzle.shape()
    }

    fn number(&self, &number: &usize) -> Option<usize> {
        Some(number)
    }

    fn numbers(&self) -> Option<usize> {
        Some(self.count)
    }

    fn state_of(&self, number: usize) -> Option<usize> {
        Some(number)
    }
}

impl Show for Coordinates {
    fn show_state(&self, &number: &usize) -> String {
        self.puzzle.show_state(&self.places(number))
    }

    fn show_action(&self, step: &u16) -> String {
        self.puzzle.show_action(step)
    }
}
