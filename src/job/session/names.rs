//! The strategies, heuristics and counting methods that a problem offers, by name.

use crate::job::erased::Choice;
use crate::job::{About, Instance};
use crate::{InputError, NameError, NamedStrategy};

fn is_same(name: &str, typed: &str) -> bool {
    name.eq_ignore_ascii_case(typed.trim())
}

impl About {
    /// The name of every strategy that it can run.
    pub fn strategy_names(&self) -> Vec<String> {
        self.strategies().iter().map(|choice| choice.plain_name().to_owned()).collect()
    }

    /// The name of every heuristic that it takes.
    pub fn heuristic_names(&self) -> Vec<&str> {
        let own = self.heuristics.iter().map(|(name, _)| name.as_str());
        (!self.is_constraint).then_some("none").into_iter().chain(own).collect()
    }

    /// Each with its default parameter.
    pub(crate) fn strategies(&self) -> Vec<Choice> {
        let own = self.own_choices();
        let is_replaced = |name| own.iter().any(|own| is_same(own.plain_name(), name));
        let bundled =
            NamedStrategy::all().filter(|it| self.is_reversible || !it.needs_reversible());
        let mut all =
            Vec::from_iter(bundled.filter(|it| !is_replaced(it.names()[0])).map(Choice::Path));
        all.extend((!self.is_constraint && !is_replaced("auto")).then_some(Choice::Auto));
        all.extend(own);
        all.extend(Choice::LOCAL.into_iter().filter(|_| self.has_local_search));
        all.extend(self.solvers.iter().copied().map(Choice::Solver));
        all
    }

    pub(super) fn own_choices(&self) -> Vec<Choice> {
        self.own_strategies.iter().flat_map(|choose| choose(None)).map(Choice::Own).collect()
    }

    /// `None` if the text names none of its author's strategies.
    fn own_strategy(&self, text: &str) -> Option<Result<Choice, InputError>> {
        self.own_strategies.iter().find_map(|choose| {
            let name = choose(None).ok()?.name;
            let parameter = match text.split_once(':') {
                _ if is_same(&name, text) => None,
                Some((typed, parameter)) if is_same(&name, typed) => Some(parameter.trim()),
                _ => return None,
            };
            let refusal = |why| InputError::new(format!("in `{text}`, {why}"));
            Some(choose(parameter).map(Choice::Own).map_err(refusal))
        })
    }

    /// The first of its solvers that has this name, whole or before a colon.
    pub(super) fn solver(&self, name: &str) -> Option<&'static str> {
        let is_meant = |known: &&str| {
            is_same(known, name) || known.split_once(':').is_some_and(|it| is_same(it.0, name))
        };
        self.solvers.iter().copied().find(is_meant)
    }

    pub(crate) fn strategy(&self, name: &str) -> Result<Choice, InputError> {
        let lacks = |what: &str, call: &str| {
            let (problem, hint) = (&self.name, format!("for a puzzle of your own, see `{call}`"));
            Err(InputError::new(format!("{name} needs {what}, and {problem} is not one; {hint}")))
        };
        if let Some(own) =
            self.own_strategy(name).or_else(|| Some(Ok(Choice::Solver(self.solver(name)?))))
        {
            return own;
        } else if is_same("auto", name) {
            return Ok(Choice::Auto);
        }
        let local = Choice::LOCAL.into_iter().find(|local| is_same(local.plain_name(), name));
        match (local, name.parse::<NamedStrategy>()) {
            (Some(local), _) if self.has_local_search => Ok(local),
            (Some(_), _) => lacks("a local search problem", "Puzzle::local_search"),
            (_, Ok(strategy))
                if strategy.needs_reversible() && !self.is_reversible && !self.has_pieces =>
            {
                lacks("a problem that gives its predecessors", "Puzzle::reversible")
            }
            // An alias follows its name, so that no two strategies share one in the rows.
            (_, Ok(strategy)) => {
                self.own_strategy(strategy.names()[0]).unwrap_or(Ok(Choice::Path(strategy)))
            }
            (_, Err(NameError::Unknown(name))) => {
                Err(InputError::unknown("strategy", &name, self.strategy_names()))
            }
            (_, Err(error)) => Err(InputError::new(error)),
        }
    }

    /// The strategy for an instance when none is asked for.
    pub(crate) fn usual_strategy<'a>(&self, instance: &'a Instance) -> &'a str {
        instance.strategy.as_deref().unwrap_or(if self.is_constraint { "dfs" } else { "astar" })
    }

    /// The same, where that must be one strategy and not `auto`.
    pub(super) fn usual_choice(&self, instance: &Instance) -> Result<Choice, InputError> {
        match self.strategy(self.usual_strategy(instance))? {
            Choice::Auto => self.strategy(if self.is_constraint { "dfs" } else { "astar" }),
            choice => Ok(choice),
        }
    }

    /// The heuristic that was asked for, or else the instance's usual one.
    pub(super) fn heuristic_for(
        &self,
        instance: &Instance,
        asked: Option<&str>,
    ) -> Result<String, InputError> {
        let usual = instance.heuristic.as_ref().or(self.heuristics.first().map(|it| &it.0));
        let usual = usual.map_or("none", String::as_str);
        asked.map_or(Ok(usual.to_owned()), |name| self.heuristic(name))
    }

    /// A heuristic's known name, followed by the parameter that it takes and was given.
    pub(crate) fn heuristic(&self, text: &str) -> Result<String, InputError> {
        let names = || ["none"].into_iter().chain(self.heuristics.iter().map(|it| it.0.as_str()));
        if let Some(name) = names().find(|name| is_same(name, text)) {
            return Ok(name.to_owned());
        }
        let (typed, parameter) = text.split_once(':').unwrap_or_default();
        match (self.heuristics.iter().find(|it| is_same(&it.0, typed)), parameter.trim()) {
            (Some((name, Some(wanted))), "") => {
                Err(InputError::new(format!("write `{name}` or `{name}:{wanted}`")))
            }
            (Some((name, Some(_))), parameter) => Ok(format!("{name}:{parameter}")),
            _ => Err(InputError::unknown("heuristic", text, names())),
        }
    }

    /// A known heuristic's name and its parameter. A name may hold a colon of its own.
    pub(super) fn split_heuristic<'a>(&self, text: &'a str) -> (&'a str, Option<&'a str>) {
        let is_name = self.heuristics.iter().any(|it| it.0 == text);
        let takes_one = |name| self.heuristics.iter().any(|it| it.0 == name && it.1.is_some());
        match text.split_once(':') {
            Some((name, parameter)) if takes_one(name) && !is_name => (name, Some(parameter)),
            _ => (text, None),
        }
    }

    pub(crate) fn method(&self, name: &str) -> Result<&'static str, InputError> {
        if !self.is_constraint {
            return Err(InputError::new(format!(
                "{} is a path problem, with no counting methods; `count` gives the number of its cheapest paths",
                self.name
            )));
        }
        let name = self.solver(name).unwrap_or(name);
        let found = self.methods.iter().copied().find(|known| is_same(known, name));
        found.ok_or_else(|| InputError::unknown("method", name, &self.methods))
    }
}
