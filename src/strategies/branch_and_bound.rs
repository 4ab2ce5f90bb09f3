//! Depth-first branch and bound: go on after each solution, and prune what cannot beat it.

use smallvec::SmallVec;

use super::cycles::Cycles;
use super::dfs::{DepthFirstSearch, Rule};
use crate::cost::Arithmetic;
use crate::search::{Driver, PathNode};
use crate::{Guarantees, Problem, Promise};

/// Depth-first branch and bound (Lawler and Wood 1966) finds better and better solutions in almost
/// no memory.
///
/// It tries children in order of `g + h`, and takes the cost bound as its first bound. It is
/// complete in a finite space, and its last solution is optimal if the heuristic is admissible.
/// Choose it when every path soon ends in a solution, as in tours and schedules. To use a
/// [dominance](crate::Dominance) it keeps the states that it expands, unless its [cycles](Self::cycles) say otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct BranchAndBound {
    pub(super) cycles: Option<Cycles>,
}

impl BranchAndBound {
    pub(super) const GUARANTEES: Guarantees = Guarantees {
        informed: true,
        complete: Promise::IfFinite,
        optimal: Promise::IfAdmissible,
        memory: "the path",
        choice: "it is the deepest node's child with the least f, and could beat the best solution",
    };

    /// Branch and bound.
    pub fn new() -> Self {
        Self::default()
    }

    /// Overrides the cycle check.
    #[must_use]
    pub fn cycles(self, cycles: Cycles) -> Self {
        Self { cycles: Some(cycles) }
    }
}

strategy!(BranchAndBound, for Problem, |self, problem|
    name: "branch-and-bound",
    begin: {
        // Before the first solution there is no threshold to end a long cycle.
        let usual = if problem.shape().is_tree { Cycles::Undo } else { Cycles::Path };
        let usual = if P::HAS_DOMINANCE { Cycles::Table } else { usual };
        DepthFirstSearch::new(BeatTheBest, self.cycles.unwrap_or(usual))
    }
);

struct BeatTheBest;

impl<P: Problem> Rule<P> for BeatTheBest {
    const GOES_ON: bool = true;

    fn sort(_: &P, siblings: &mut [PathNode<P>]) {
        sort_by_rank(siblings, &|node| node.f().rank());
    }

    fn wants(&mut self, node: &PathNode<P>, driver: &Driver<'_, P>) -> bool {
        driver.could_improve(node.f())
    }
}

/// A stable sort. The library's own is large, so it is compiled once for keys, not for each `T`.
fn sort_by_rank<T>(items: &mut [T], rank: &dyn Fn(&T) -> u128) {
    let mut keys: Keys = items.iter().map(rank).zip(0..).collect();
    sort_keys(&mut keys);
    for place in 0..items.len() {
        // An earlier swap may have moved the item, and then left a note of where it went.
        let mut source = keys[place].1;
        while source < place {
            source = keys[source].1;
        }
        keys[place].1 = source;
        items.swap(place, source);
    }
}

type Keys = SmallVec<[(u128, usize); 8]>;

fn sort_keys(keys: &mut Keys) {
    keys.sort_unstable();
}
