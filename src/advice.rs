//! What a problem can tell a search that wants some solution soon.

use std::hash::{Hash, Hasher};

use crate::Problem;
use crate::wrappers::{for_each_wrapper, forward};

/// A problem with advice for [`Lazy`](crate::Lazy) and [`Novelty`](crate::Novelty), which take it once they are
/// [`advised`](crate::Lazy::advised). Give any of the three. Bad advice costs only time.
///
/// ```
/// use statewalk::{Advice, Lazy, Problem, Strategy};
///
/// /// Count three digits up to nines.
/// struct Lock;
///
/// impl Problem for Lock {
///     type State = [u8; 3];
///     type Code = [u8; 3];
///     type Action = usize;
///     type Cost = u32;
///
///     fn start(&self) -> [u8; 3] { [0; 3] }
///     fn encode(&self, digits: &[u8; 3]) -> [u8; 3] { *digits }
///     fn is_goal(&self, digits: &[u8; 3]) -> bool { *digits == [9; 3] }
///     fn successors(&self, digits: &[u8; 3], mut emit: impl FnMut(usize, [u8; 3], u32)) {
///         for wheel in 0..3 {
///             let mut next = *digits;
///             next[wheel] = (next[wheel] + 1) % 10;
///             emit(wheel, next, 1);
///         }
///     }
/// }
///
/// impl Advice for Lock {
///     fn preferred(&self, digits: &[u8; 3], mark: impl FnMut(usize)) {
///         digits.iter().position(|&digit| digit < 9).into_iter().for_each(mark);
///     }
/// }
///
/// let [plain, advised] = [Lazy::new().solve(&Lock)?, Lazy::new().advised().solve(&Lock)?];
/// assert!(advised.stats.expanded < 30 && plain.stats.expanded > 500);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
pub trait Advice: Problem<Action: PartialEq> {
    /// Marks the moves from a state that are likely to bring a goal nearer. It is asked just after the heuristic.
    fn preferred(&self, _state: &Self::State, _mark: impl FnMut(Self::Action)) {}

    /// Names, by any numbers, the small facts that are true of a state, such as each piece in its place.
    fn features(&self, _state: &Self::State, _name: impl FnMut(usize)) {}

    /// A coarse measure of progress, such as the parts of the goal that do not hold. Features are new again each
    /// time that it changes. Without it the heuristic serves.
    fn subgoals_left(&self, _state: &Self::State) -> Option<usize> {
        None
    }
}

macro_rules! wrappers_of_advice {
    ($([$($generics:tt)*] $wrapper:ty, $this:ident => $inner:expr;)*) => {$(
        impl<P: Advice, $($generics)*> Advice for $wrapper {
            forward! { $this => $inner;
                preferred(state: &P::State, mark: impl FnMut(P::Action)) -> ();
                features(state: &P::State, name: impl FnMut(usize)) -> ();
                subgoals_left(state: &P::State) -> Option<usize>;
            }
        }
    )*};
}

for_each_wrapper!(wrappers_of_advice);

type Features<P> = fn(&P, &<P as Problem>::State, &mut Vec<usize>);

/// [`Advice`] as a value, so that one search serves problems with and without it.
pub(crate) struct Advisor<P: Problem> {
    pub preferred: fn(&P, &P::State, &mut Vec<P::Action>),
    pub is_among: fn(&P::Action, &[P::Action]) -> bool,
    pub subgoals_left: fn(&P, &P::State) -> Option<usize>,
    named_features: Features<P>,
    pub pieces: Features<P>,
}

impl<P: Problem> Clone for Advisor<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Advisor<P> {}

impl<P: Problem> Advisor<P> {
    pub const SILENT: Self = Self {
        preferred: |_, _, _| {},
        is_among: |_, _| false,
        subgoals_left: |_, _| None,
        named_features: |_, _, _| {},
        pieces: |_, _, _| {},
    };

    pub fn advised(self) -> Self
    where
        P: Advice,
    {
        Self {
            preferred: |problem, state, all| problem.preferred(state, |action| all.push(action)),
            is_among: |action, all| all.contains(action),
            subgoals_left: P::subgoals_left,
            named_features: |problem, state, all| problem.features(state, |it| all.push(it)),
            ..self
        }
    }

    /// Those that the problem names; or else its pieces in their places; or else the bytes of the code.
    pub fn features(&self, problem: &P, state: &P::State, all: &mut Vec<usize>) {
        all.clear();
        (self.named_features)(problem, state, all);
        if all.is_empty() {
            (self.pieces)(problem, state, all);
        }
        if all.is_empty() {
            problem.borrow_code(state).hash(&mut Bytes(all));
        }
    }
}

/// Takes each byte that a code would hash, with its place, as a feature.
struct Bytes<'a>(&'a mut Vec<usize>);

impl Hasher for Bytes<'_> {
    fn write(&mut self, bytes: &[u8]) {
        let places = self.0.len()..;
        self.0.extend(places.zip(bytes).map(|(place, &byte)| place << 8 | usize::from(byte)));
    }

    fn finish(&self) -> u64 {
        0
    }
}
