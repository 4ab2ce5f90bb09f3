//! The strategies, one a file, written in the driver's public verbs as one of your own would be.

/// Implements [`Strategy`](crate::Strategy) and [`SendStrategy`](crate::SendStrategy) from a name,
/// the type's `GUARANTEES`, and the algorithm with which a search begins.
macro_rules! strategy {
    ($strategy:ty, for $bound:path, |$this:ident, $problem:pat_param| name: $name:expr, begin: $algorithm:expr) => {
        impl<P: $bound> $crate::Strategy<P> for $strategy {
            fn name(&$this) -> String {
                $name.into()
            }

            fn guarantees(&self) -> $crate::Guarantees {
                Self::GUARANTEES
            }

            fn begin<'a>(&$this, $problem: &P) -> Result<$crate::search::Begun<'a, P>, $crate::SearchError>
            where
                P: 'a,
            {
                Ok($crate::search::Begun::new($algorithm).unverified())
            }
        }

        impl<P: $bound + $crate::Problem<State: Send, Code: Send, Action: Send>> $crate::SendStrategy<P> for $strategy {
            fn begin_sendable<'a>(&$this, $problem: &P) -> Result<$crate::search::SendBegun<'a, P>, $crate::SearchError>
            where
                P: 'a,
            {
                Ok($crate::search::Begun::sendable($algorithm).unverified())
            }
        }
    };
}

mod advised;
mod alternation;
mod anytime_astar;
mod anytime_beam;
mod astar;
mod beam;
mod best_first;
mod bfs;
mod bidirectional;
mod branch_and_bound;
mod cycles;
mod dfs;
mod ida_star;
mod iddfs;
mod lazy;
mod named;
mod novelty;
mod novelty_table;
mod one_by_one;
mod path;
mod path_set;
mod rbfs;
mod sma_memory;
mod sma_star;
mod uniform_cost;
mod weighted_astar;

pub use advised::Advised;
pub use anytime_astar::AnytimeAStar;
pub use anytime_beam::AnytimeBeam;
pub use astar::AStar;
pub use beam::Beam;
pub use best_first::BestFirst;
pub use bfs::Bfs;
pub use bidirectional::Bidirectional;
pub use branch_and_bound::BranchAndBound;
pub use cycles::Cycles;
pub use dfs::Dfs;
pub use ida_star::IdaStar;
#[cfg(feature = "threads")]
pub use ida_star::ParallelIdaStar;
pub use iddfs::Iddfs;
pub use lazy::Lazy;
pub use named::{NameError, NamedStrategy};
pub use novelty::Novelty;
pub use rbfs::Rbfs;
pub use sma_star::SmaStar;
pub use uniform_cost::UniformCost;
pub use weighted_astar::WeightedAStar;

pub(crate) use astar::{AStarSearch, Unweighted, Variant};
pub(crate) use bfs::Queue;
pub(crate) use bidirectional::TwoSides;
pub(crate) use dfs::{DepthFirstSearch, Rule};
pub(crate) use ida_star::{ByF, IterativeDeepening};
pub(crate) use strategy;
