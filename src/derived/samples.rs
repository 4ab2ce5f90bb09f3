//! States to test a contract on, in a space that is too large to walk.

use hashbrown::HashSet;

use crate::problem::moves;
use crate::search::Limiter;
use crate::{Problem, Random};

/// How many states a test before a build looks at.
pub(super) const FEW: usize = 128;

pub(crate) struct Sample<P: Problem> {
    pub state: P::State,
    /// The earlier sample that leads to it, and the move.
    origin: Option<(usize, P::Action)>,
}

/// The states nearest the roots, so that the first fault is a small one, and then as many along a
/// random walk. They are the same in every run.
pub(crate) fn sample<P: Problem>(
    problem: &P,
    roots: Vec<P::State>,
    count: usize,
    limiter: &mut Limiter,
) -> Vec<Sample<P>> {
    let (mut seen, mut random) = (HashSet::new(), Random::new(0));
    let mut samples: Vec<Sample<P>> = Vec::new();
    for state in roots.into_iter().take(count / 2) {
        seen.insert(problem.encode(&state));
        samples.push(Sample { state, origin: None });
    }
    let mut from = 0;
    for _ in (0..2 * count).take_while(|_| !problem.has_failed()) {
        if from >= samples.len() || samples.len() >= count || limiter.tick().is_err() {
            break;
        }
        let (before, is_near) = (samples.len(), samples.len() < count / 2);
        let mut moves = moves(problem, &samples[from].state);
        while !moves.is_empty() && (is_near || samples.len() == before) && samples.len() < count {
            let (action, state, _) = moves.swap_remove(random.below(moves.len()));
            if seen.insert(problem.encode(&state)) {
                samples.push(Sample { state, origin: Some((from, action)) });
            }
        }
        from = match (is_near, samples.len() > before) {
            (true, _) => from + 1,
            (false, true) => before,
            (false, false) => random.below(before),
        };
    }
    samples
}

/// The moves from a root to a sample.
pub(super) fn path_to<P: Problem>(samples: &[Sample<P>], mut index: usize) -> Vec<P::Action> {
    let mut path = Vec::new();
    while let Some((from, action)) = &samples[index].origin {
        path.push(action.clone());
        index = *from;
    }
    path.reverse();
    path
}
