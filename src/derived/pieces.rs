//! How a puzzle says what its pieces are.

use super::DeriveError;
use crate::Problem;
use crate::wrappers::{for_each_wrapper, forward};

/// A problem whose states are pieces in places. Pieces are numbered from 0.
///
/// ```
/// use statewalk::derived::{Builder, Piece, Pieces};
/// use statewalk::{Budget, IdaStar, Problem, Shape, Strategy};
///
/// struct Pancakes([u8; 7]);
///
/// impl Problem for Pancakes {
///     type State = [u8; 7];
///     type Code = [u8; 7];
///     type Action = usize;
///     type Cost = u32;
///
///     fn start(&self) -> [u8; 7] { self.0 }
///     fn encode(&self, stack: &[u8; 7]) -> [u8; 7] { *stack }
///     fn is_goal(&self, stack: &[u8; 7]) -> bool { stack.is_sorted() }
///     fn shape(&self) -> Shape { Shape::new().equal_steps().undirected() }
///     fn successors(&self, stack: &[u8; 7], mut emit: impl FnMut(usize, [u8; 7], u32)) {
///         for top in 2..=7 {
///             let mut flipped = *stack;
///             flipped[..top].reverse();
///             emit(top, flipped, 1);
///         }
///     }
/// }
///
/// impl Pieces for Pancakes {
///     fn pieces(&self) -> Vec<Piece> { vec![Piece::new(7).in_set(0); 7] }
///     fn goal_states(&self) -> Vec<[u8; 7]> { vec![[0, 1, 2, 3, 4, 5, 6]] }
///     fn rules(&self) -> String { String::new() }
///     fn locate(&self, stack: &[u8; 7], mut put: impl FnMut(usize, usize)) {
///         (0..7).for_each(|place| put(stack[place].into(), place));
///     }
///     fn arrange(&self, placed: &[(usize, usize)]) -> [u8; 7] {
///         let mut stack = [u8::MAX; 7];
///         placed.iter().for_each(|&(pancake, place)| stack[place] = pancake as u8);
///         stack
///     }
/// }
///
/// let puzzle = Pancakes([0, 2, 6, 4, 1, 5, 3]);
/// let databases = Builder::new().build(&puzzle, &Budget::new())?;
/// let guided = (&puzzle).with_heuristic(|stack| databases.estimate(&puzzle, stack));
/// assert_eq!(IdaStar::new().solve(&guided)?.cost(), Some(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say what its pieces are",
    note = "add `impl statewalk::derived::Pieces for {Self}`"
)]
pub trait Pieces: Problem {
    /// The pieces. Where several would serve a pattern equally, the earliest is taken.
    fn pieces(&self) -> Vec<Piece>;

    /// Calls `put(piece, place)` for each piece in a state. A number that is no piece's is ignored,
    /// so it can stand for a forgotten one.
    fn locate(&self, state: &Self::State, put: impl FnMut(usize, usize));

    /// The state with each `(piece, place)`, and every other piece forgotten: removed, or made
    /// like the rest. Its moves come from [`successors`](Problem::successors).
    fn arrange(&self, placed: &[(usize, usize)]) -> Self::State;

    /// Every goal. If they are too many, list none: `is_goal` must then look only at the
    /// [context](Piece::context).
    ///
    /// With listed goals and [undirected](crate::Shape::undirected) moves, one set of tables serves
    /// every start. Otherwise the tables are smaller, and belong to their instance.
    fn goal_states(&self) -> Vec<Self::State>;

    /// The data that the moves depend on, such as walls or costs, as any text; empty if there is
    /// none. Instances share tables only if this, their pieces and their goals are the same.
    fn rules(&self) -> String;

    /// The one piece that pays for a move from this state. A move is free in every table without
    /// its payer, so tables are added. Without payers, their maximum is taken.
    fn payer(&self, _state: &Self::State, _action: &Self::Action) -> Option<usize> {
        None
    }

    /// How many symmetries [`reflect`](Self::reflect) has, the identity apart.
    fn symmetries(&self) -> usize {
        0
    }

    /// The piece and the place that a piece in a place becomes under a symmetry, such as a mirror of
    /// the board. It must send each move to one as cheap, and each goal to a goal. Tables are then
    /// looked up for a state's images too, which raises the estimate with no more memory.
    fn reflect(&self, _symmetry: usize, piece: usize, place: usize) -> (usize, usize) {
        (piece, place)
    }
}

macro_rules! wrappers_of_pieces {
    ($([$($generics:tt)*] $wrapper:ty, $this:ident => $inner:expr;)*) => {$(
        impl<P: Pieces, $($generics)*> Pieces for $wrapper {
            forward! { $this => $inner;
                pieces() -> Vec<Piece>;
                locate(state: &P::State, put: impl FnMut(usize, usize)) -> ();
                arrange(placed: &[(usize, usize)]) -> P::State;
                goal_states() -> Vec<P::State>;
                rules() -> String;
                payer(state: &P::State, action: &P::Action) -> Option<usize>;
                symmetries() -> usize;
                reflect(symmetry: usize, piece: usize, place: usize) -> (usize, usize);
            }
        }
    )*};
}

for_each_wrapper!(wrappers_of_pieces);

/// What never changes about a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(super) spots: usize,
    pub(super) twists: usize,
    pub(super) set: Option<usize>,
    pub(super) kind: Option<usize>,
    pub(super) is_context: bool,
}

impl Piece {
    /// A piece whose places are `0..spots`.
    pub const fn new(spots: usize) -> Self {
        Self { spots, twists: 1, set: None, kind: None, is_context: false }
    }

    /// Puts it in a set of pieces that have the same spots and twists, and never share a spot. That
    /// makes tables far smaller.
    #[must_use]
    pub const fn in_set(self, set: usize) -> Self {
        Self { set: Some(set), ..self }
    }

    /// Lets it lie in each spot in this many ways. Its place is then `spot * twists + twist`.
    #[must_use]
    pub const fn twists(self, twists: usize) -> Self {
        Self { twists, ..self }
    }

    /// Makes it interchangeable with the others of this kind in its set. They may be located in any
    /// order, and are kept or forgotten together.
    #[must_use]
    pub const fn alike(self, kind: usize) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Keeps it in every pattern, because the moves or the goal need it, as with a blank.
    #[must_use]
    pub const fn context(self) -> Self {
        Self { is_context: true, ..self }
    }

    pub(super) fn places(&self) -> usize {
        self.spots.saturating_mul(self.twists)
    }
}

/// A place is a `u16`, whose greatest value stands for none.
pub(super) const NOWHERE: u16 = u16::MAX;
const MOST_PIECES: usize = 1024;

/// The pieces that are kept or forgotten together: alike ones, or one alone.
pub(super) type Group = Vec<usize>;

/// The pieces of these groups.
pub(super) fn members(groups: &[&Group]) -> Vec<usize> {
    groups.iter().copied().flatten().copied().collect()
}

/// Every group, in the order of their first pieces.
pub(super) fn groups(pieces: &[Piece]) -> Result<Vec<Group>, DeriveError> {
    if pieces.len() > MOST_PIECES {
        return Err(DeriveError::Invalid(format!("a puzzle has at most {MOST_PIECES} pieces")));
    }
    let mut groups: Vec<Group> = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        let refuse = |why: &str| Err(DeriveError::Invalid(format!("piece {number} {why}")));
        let mut rivals =
            pieces[..number].iter().filter(|other| piece.set.is_some() && other.set == piece.set);
        if !(1..=NOWHERE.into()).contains(&piece.places()) {
            return refuse("must have from 1 to 65535 places");
        } else if rivals.clone().count() >= piece.spots {
            return refuse("has no spot left in its set");
        } else if rivals.any(|other| (other.spots, other.twists) != (piece.spots, piece.twists)) {
            return refuse("has other spots or twists than the rest of its set");
        } else if piece.kind.is_some() && piece.set.is_none() {
            return refuse("is `alike`, and so must be `in_set`");
        }
        let is_alike = |other: Piece| {
            piece.kind.is_some() && (other.set, other.kind) == (piece.set, piece.kind)
        };
        match groups.iter_mut().find(|group| is_alike(pieces[group[0]])) {
            Some(group) if pieces[group[0]] != *piece => {
                return refuse("and those like it must all be context, or none of them");
            }
            Some(group) => group.push(number),
            None => groups.push(vec![number]),
        }
    }
    Ok(groups)
}

/// Writes each piece's place into `places`, whose last item is a spare that takes the forgotten.
#[inline(always)]
pub(super) fn locate<P: Pieces>(problem: &P, state: &P::State, places: &mut [u16]) {
    let Some(spare) = places.len().checked_sub(1) else { return };
    problem.locate(
        state,
        #[inline(always)]
        |piece, place| places[piece.min(spare)] = place.min(NOWHERE.into()) as u16,
    );
}

/// Lends the places of a state's pieces, from the stack unless the pieces are many.
#[inline(always)]
pub(super) fn with_places<P: Pieces, T>(
    problem: &P,
    state: &P::State,
    pieces: usize,
    read: impl FnOnce(&[u16]) -> T,
) -> T {
    const FEW: usize = 64;
    if pieces >= FEW {
        return read(&places_of(problem, state, pieces));
    }
    let mut places = [NOWHERE; FEW];
    problem.locate(state, |piece, place| places[piece.min(FEW - 1)] = place as u16);
    read(&places)
}

#[inline(never)]
pub(super) fn places_of<P: Pieces>(problem: &P, state: &P::State, pieces: usize) -> Vec<u16> {
    let mut places = vec![NOWHERE; pieces + 1];
    locate(problem, state, &mut places);
    places.truncate(pieces);
    places
}
