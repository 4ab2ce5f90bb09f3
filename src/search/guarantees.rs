//! What a strategy promises.

use std::fmt;

/// What a strategy promises. Start from [`Guarantees::NONE`] to state your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guarantees {
    /// Whether the heuristic guides or prunes the search.
    pub informed: bool,
    /// Whether it finds a solution when there is one.
    pub complete: Promise,
    /// Whether its solution is the cheapest.
    pub optimal: Promise,
    /// What its memory grows with.
    pub memory: &'static str,
    /// Which node it takes next, as the end of the sentence "It came next because…".
    pub choice: &'static str,
}

impl Guarantees {
    /// Promises nothing, and uses no heuristic.
    pub const NONE: Self = Self {
        informed: false,
        complete: Promise::No,
        optimal: Promise::No,
        memory: "every state seen",
        choice: "the strategy chose it",
    };
}

/// A guarantee and its condition. In an endless space, every one also assumes that steps cost at
/// least some fixed amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Promise {
    /// Not guaranteed.
    No,
    /// Guaranteed.
    Yes,
    /// If the space is finite.
    IfFinite,
    /// If all steps cost the same.
    IfEqualSteps,
    /// If the heuristic never overestimates.
    IfAdmissible,
    /// If the path fits in the nodes allowed.
    IfPathFits,
    /// If the heuristic never overestimates and the cheapest path fits in the nodes allowed.
    IfAdmissibleAndPathFits,
    /// At most the weight times the cheapest, if the heuristic never overestimates.
    WithinWeight,
}

impl fmt::Display for Promise {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::No => "no",
            Self::Yes => "yes",
            Self::IfFinite => "in a finite space",
            Self::IfEqualSteps => "if steps cost the same",
            Self::IfAdmissible => "if h is admissible",
            Self::IfPathFits => "if a path fits",
            Self::IfAdmissibleAndPathFits => "if h is admissible and the path fits",
            Self::WithinWeight => "within W times, if h is admissible",
        })
    }
}
