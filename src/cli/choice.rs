//! The strategy and the heuristic that the user chose, checked against the problem.

use std::fmt;

use super::plugin::{About, Instance};
use crate::{Cycles, InputError, NameError, NamedStrategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LocalKind {
    HillClimbing,
    Annealing,
    MinConflicts,
}

impl LocalKind {
    pub const ALL: [Self; 3] = [Self::HillClimbing, Self::Annealing, Self::MinConflicts];

    pub fn name(self) -> &'static str {
        match self {
            Self::HillClimbing => "hill-climbing",
            Self::Annealing => "annealing",
            Self::MinConflicts => "min-conflicts",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    Path(NamedStrategy),
    Local(LocalKind),
}

impl Choice {
    /// Every strategy that a problem can run.
    pub fn all(about: &About) -> impl Iterator<Item = Self> {
        let path = NamedStrategy::all()
            .filter(|strategy| about.is_reversible || !strategy.needs_reversible());
        path.map(Self::Path)
            .chain(LocalKind::ALL.into_iter().filter(|_| about.has_local_search).map(Self::Local))
    }

    pub fn parse(name: &str, about: &About) -> Result<Self, InputError> {
        let lacks = |what: &str, call: &str| {
            let hint = format!("for a puzzle of your own, see `{call}`");
            Err(InputError::new(format!(
                "{name} needs {what}, and {} is not one; {hint}",
                about.name
            )))
        };
        if let Some(kind) =
            LocalKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()))
        {
            return if about.has_local_search {
                Ok(Self::Local(kind))
            } else {
                lacks("a local search problem", "Puzzle::local_search")
            };
        }
        match name.parse::<NamedStrategy>() {
            Ok(strategy) if strategy.needs_reversible() && !about.is_reversible => {
                lacks("a problem that gives its predecessors", "Puzzle::reversible")
            }
            Ok(strategy) => Ok(Self::Path(strategy)),
            Err(NameError::Unknown(name)) => {
                Err(InputError::unknown("strategy", &name, Self::all(about).map(Self::plain_name)))
            }
            Err(error) => Err(InputError::new(error)),
        }
    }

    pub fn default_for(instance: &Instance, about: &About) -> Result<Self, InputError> {
        Self::parse(
            instance.strategy.as_deref().unwrap_or(if about.is_constraint {
                "dfs"
            } else {
                "astar"
            }),
            about,
        )
    }

    /// The name without a parameter.
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::Path(strategy) => strategy.names()[0],
            Self::Local(kind) => kind.name(),
        }
    }

    pub fn is_informed(self) -> bool {
        matches!(self, Self::Path(strategy) if strategy.guarantees().informed)
    }

    pub fn with_cycles(self, cycles: Option<Cycles>) -> Result<Self, InputError> {
        let changed = match (self, cycles) {
            (_, None) => Some(self),
            (Self::Path(strategy), Some(cycles)) => strategy.with_cycles(cycles).map(Self::Path),
            (Self::Local(_), Some(_)) => None,
        };
        changed
            .ok_or_else(|| InputError::new(format!("{self} cannot check cycles as --cycles asks")))
    }

    /// The heuristic that this strategy runs with: the one asked for, or the default, or `none`.
    pub fn heuristic(
        self,
        asked: Option<&str>,
        instance: &Instance,
        about: &About,
    ) -> Result<String, InputError> {
        match asked {
            Some(name) if !self.is_informed() && name != "none" => {
                Err(InputError::new(format!("{self} uses no heuristic, so it cannot use `{name}`")))
            }
            _ if !self.is_informed() => Ok("none".to_owned()),
            Some("none") if about.is_constraint => {
                Err(InputError::new("a constraint problem's only heuristic is `remaining`"))
            }
            Some(name) => Ok(name.to_owned()),
            None => Ok(default_heuristic(instance, about)),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(strategy) => strategy.fmt(formatter),
            Self::Local(kind) => formatter.pad(kind.name()),
        }
    }
}

pub(super) fn default_heuristic(instance: &Instance, about: &About) -> String {
    instance
        .heuristic
        .as_ref()
        .or(about.heuristics.first())
        .map_or("none", String::as_str)
        .to_owned()
}

/// `none`, then the problem's own.
pub(super) fn heuristic_names(about: &About) -> impl Iterator<Item = &str> + Clone {
    ["none"].into_iter().chain(about.heuristics.iter().map(String::as_str))
}

/// The known name that matches, whatever its letter case.
pub(super) fn known_name<'a>(
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<String, InputError> {
    let found = known.clone().find(|known| known.eq_ignore_ascii_case(name.trim()));
    found.map(str::to_owned).ok_or_else(|| InputError::unknown(kind, name, known))
}
