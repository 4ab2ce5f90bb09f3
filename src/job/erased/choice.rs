//! A strategy of any kind.

use std::fmt;

use self::LocalKind::{Annealing, HillClimbing, MinConflicts};
use crate::{Guarantees, NamedStrategy};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    Path(NamedStrategy),
    Auto,
    /// A path strategy that the problem's author wrote.
    Own(OwnChoice),
    Local(LocalKind),
    /// A tuned solver, or a model's settings.
    Solver(&'static str),
}

/// An author's strategy with its parameter, as rows show that.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OwnChoice {
    pub name: String,
    pub parameter: Option<String>,
    pub guarantees: Guarantees,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LocalKind {
    HillClimbing,
    Annealing,
    MinConflicts,
}

impl Choice {
    pub const LOCAL: [Self; 3] =
        [Self::Local(HillClimbing), Self::Local(Annealing), Self::Local(MinConflicts)];

    /// The name without a parameter.
    pub fn plain_name(&self) -> &str {
        match self {
            Self::Own(strategy) => &strategy.name,
            Self::Path(strategy) => strategy.names()[0],
            Self::Auto => "auto",
            Self::Local(HillClimbing) => "hill-climbing",
            Self::Local(Annealing) => "annealing",
            Self::Local(MinConflicts) => "min-conflicts",
            Self::Solver(name) => name,
        }
    }

    /// `None` unless it is a path strategy.
    pub fn guarantees(&self) -> Option<Guarantees> {
        match self {
            Self::Path(strategy) => Some(strategy.guarantees()),
            Self::Auto => Some(crate::auto::GUARANTEES),
            Self::Own(strategy) => Some(strategy.guarantees),
            Self::Local(_) | Self::Solver(_) => None,
        }
    }

    pub fn is_informed(&self) -> bool {
        self.guarantees().is_some_and(|guarantees| guarantees.informed)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(strategy) => strategy.fmt(formatter),
            Self::Own(OwnChoice { name, parameter: Some(parameter), .. }) => {
                write!(formatter, "{name}:{parameter}")
            }
            _ => formatter.write_str(self.plain_name()),
        }
    }
}
