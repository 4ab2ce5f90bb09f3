//! Dense numbers for the ways to place some pieces.
//!
//! A number has a digit for each group of pieces, in a mixed radix. A lone piece's digit is its
//! place among the spots that the earlier pieces of its set leave free (a Lehmer code). Alike
//! pieces share a digit: the rank of their combination of those spots, and then their twists.

use std::ops::Range;

use super::pieces::{Group, Piece, Pieces, groups, with_places};

pub(super) const MOST_NUMBERED: usize = 32;

/// Numbers every arrangement of a puzzle's pieces, for [`number`](crate::Problem::number),
/// [`numbers`](crate::Problem::numbers) and [`state_of`](crate::Problem::state_of).
#[derive(Clone, Debug)]
pub struct Numbering {
    /// One for each piece, the most significant first.
    terms: Vec<Term>,
    /// The least significant first.
    digits: Vec<Digit>,
    has_alike: bool,
    count: usize,
}

#[derive(Clone, Copy, Debug)]
struct Term {
    piece: usize,
    /// Added to a place. Each set's is below the last, so only rivals of one set compare as less.
    offset: u32,
    twists: u32,
    /// The place value of its digit.
    weight: usize,
}

#[derive(Clone, Debug)]
struct Digit {
    terms: Range<usize>,
    /// The terms of its set end here.
    set_end: usize,
    radix: usize,
}

impl Numbering {
    /// `None` if the pieces are invalid, more than 32, or have more arrangements than a `usize` counts.
    pub fn new(pieces: &[Piece]) -> Option<Self> {
        Self::of(pieces, &groups(pieces).ok()?.iter().collect::<Vec<_>>())
    }

    /// Numbers these groups alone. The last changes fastest.
    pub(super) fn of(pieces: &[Piece], groups: &[&Group]) -> Option<Self> {
        let mut sets: Vec<Vec<&Group>> = Vec::new();
        for &group in groups {
            let set = pieces[group[0]].set;
            match sets.iter_mut().find(|known| set.is_some() && pieces[known[0][0]].set == set) {
                Some(known) => known.push(group),
                None => sets.push(vec![group]),
            }
        }
        let mut next_term: usize = groups.iter().map(|group| group.len()).sum();
        (next_term <= MOST_NUMBERED).then_some(())?;
        let (mut terms, mut digits, mut count) = (Vec::new(), Vec::new(), 1_usize);
        for (set, offset) in sets.iter().rev().zip((0..).step_by(1 << 16)) {
            let (Piece { spots, twists, .. }, set_end) = (pieces[set[0][0]], next_term);
            let mut free = spots - set.iter().map(|group| group.len()).sum::<usize>();
            for group in set.iter().rev() {
                let (size, weight) = (group.len(), count);
                free += size;
                let radix = binomial(free, size)?.checked_mul(twists.checked_pow(size as u32)?)?;
                count = count.checked_mul(radix)?;
                let term = |&piece: &usize| Term { piece, offset, twists: twists as u32, weight };
                terms.extend(group.iter().rev().map(term));
                next_term -= size;
                digits.push(Digit { terms: next_term..next_term + size, set_end, radix });
            }
        }
        terms.reverse();
        Some(Self { has_alike: digits.len() < terms.len(), terms, digits, count })
    }

    /// The same numbers for places that are listed for its own pieces alone, and those pieces.
    pub(super) fn compacted(&self) -> (Self, Vec<usize>) {
        let terms = self.terms.iter().enumerate().map(|(piece, &term)| Term { piece, ..term });
        let pieces = self.terms.iter().map(|term| term.piece).collect();
        (Self { terms: terms.collect(), ..self.clone() }, pieces)
    }

    /// How many numbers there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// A state's number. It means nothing if a piece is missing or out of its places.
    #[inline]
    pub fn number<P: Pieces>(&self, problem: &P, state: &P::State) -> Option<usize> {
        with_places(problem, state, self.terms.len(), |places| self.rank(places))
    }

    /// The state with a number below [`count`](Self::count).
    #[inline]
    pub fn state<P: Pieces>(&self, problem: &P, number: usize) -> P::State {
        problem.arrange(self.unrank(number, &mut [(0, 0); MOST_NUMBERED]))
    }

    /// The number of these places, which are listed by piece.
    #[inline(always)]
    pub(super) fn rank(&self, places: &[u16]) -> Option<usize> {
        // The loops unroll for each usual length, and then keep the places in registers.
        let number = match (self.terms.len(), self.has_alike) {
            (5, false) => rank(&self.terms[..5], places, &mut [0; 5]),
            (6, false) => rank(&self.terms[..6], places, &mut [0; 6]),
            (7, false) => rank(&self.terms[..7], places, &mut [0; 7]),
            (_, false) => rank(&self.terms, places, &mut [0; MOST_NUMBERED]),
            (_, true) => self.rank_with_alike(places),
        };
        number.filter(|&number| number < self.count)
    }

    #[inline(never)]
    fn rank_with_alike(&self, places: &[u16]) -> Option<usize> {
        let (mut keys, mut number) = ([0; MOST_NUMBERED], 0_usize);
        for Digit { terms, .. } in self.digits.iter().rev() {
            for index in terms.clone() {
                keys[index] = self.terms[index].key(places)?;
            }
            keys[terms.clone()].sort_unstable();
            let term = self.terms[terms.start];
            let (twists, mut combination, mut turns) = (term.twists as usize, 0_usize, 0);
            for (order, &key) in keys[terms.clone()].iter().enumerate().rev() {
                let place = term.among_free(key, &keys[..terms.start]);
                combination = combination.checked_add(binomial(place / twists, order + 1)?)?;
                turns = turns * twists + place % twists;
            }
            let digit =
                combination.checked_mul(twists.pow(terms.len() as u32))?.checked_add(turns)?;
            number = number.checked_add(digit.checked_mul(term.weight)?)?;
        }
        Some(number)
    }

    /// Each piece with its place.
    pub(super) fn unrank<'p>(
        &self,
        mut number: usize,
        placed: &'p mut [(usize, usize); MOST_NUMBERED],
    ) -> &'p [(usize, usize)] {
        let (mut spots, mut turns) = ([0; MOST_NUMBERED], [0; MOST_NUMBERED]);
        for Digit { terms, set_end, radix } in &self.digits {
            let (mut digit, twists) = (number % radix, self.terms[terms.start].twists as usize);
            number /= radix;
            for term in terms.clone().filter(|_| twists > 1) {
                (turns[term], digit) = (digit % twists, digit / twists);
            }
            for size in (2..=terms.len()).rev() {
                let ways = |spots: usize| binomial(spots, size).unwrap_or(usize::MAX);
                let spot = (size - 1..).find(|&spot| ways(spot + 1) > digit).unwrap_or(0);
                (spots[terms.start + size - 1], digit) = (spot, digit - ways(spot));
            }
            spots[terms.start] = digit;
            // The later pieces were placed as if these spots were not there.
            for term in terms.clone() {
                let taken = spots[term];
                let later = &mut spots[terms.end..*set_end];
                later.iter_mut().for_each(|spot| *spot += usize::from(*spot >= taken));
            }
        }
        for (index, term) in self.terms.iter().enumerate() {
            placed[index] = (term.piece, spots[index] * term.twists as usize + turns[index]);
        }
        &placed[..self.terms.len()]
    }
}

impl Term {
    #[inline(always)]
    fn key(&self, places: &[u16]) -> Option<u32> {
        Some(u32::from(*places.get(self.piece)?) + self.offset)
    }

    /// Its place if the spots of the earlier pieces were not there.
    #[inline(always)]
    fn among_free(&self, key: u32, earlier: &[u32]) -> usize {
        let taken_below: u32 = earlier.iter().map(|&rival| u32::from(rival < key)).sum();
        (key - self.offset).wrapping_sub(taken_below * self.twists) as usize
    }
}

/// Places that cannot be give any number at all.
#[inline(always)]
fn rank(terms: &[Term], places: &[u16], keys: &mut [u32]) -> Option<usize> {
    let mut number = 0_usize;
    for (index, term) in terms.iter().enumerate() {
        keys[index] = term.key(places)?;
        number = number
            .wrapping_add(term.among_free(keys[index], &keys[..index]).wrapping_mul(term.weight));
    }
    Some(number)
}

/// The ways to choose `some` of `all`.
fn binomial(all: usize, some: usize) -> Option<usize> {
    let more = |ways: u128, taken: usize| {
        Some(ways.checked_mul(all.saturating_sub(taken) as u128)? / (taken as u128 + 1))
    };
    (0..some).try_fold(1, more)?.try_into().ok()
}
