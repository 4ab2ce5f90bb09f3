//! A puzzle in Python, as a plug-in with one instance.

use std::sync::Arc;

use statewalk::job::{About, Configuration, Failure, Input, Instance, Instances, Job};
use statewalk::job::{PathAbilities, Plugin, Resumable, Session, Setup};
use statewalk::lab::Run;
use statewalk::{Advice, Budget, Dominance, InputError, Reversible, Show, WithDominance};

use crate::callbacks::dispose;
use crate::rules::{Calls, Gains, Maximised, Rules};

#[derive(Clone)]
pub struct Puzzle(pub Arc<Calls>);

/// The engine is compiled for each of these.
enum Form {
    Plain(Setup<Rules>),
    Dominated(Setup<WithDominance<Rules>>),
    Rewarded(Setup<Maximised>),
}

impl Puzzle {
    /// The search is this one's own, so that after an exception it can be freed later.
    pub fn solve(
        &self,
        session: &Session<'_>,
        configuration: &Configuration,
    ) -> Result<Run, Failure> {
        let budget =
            session.usual_time.into_iter().fold(session.limits.budget.clone(), Budget::time);
        let mut search = self.search(session, configuration)?;
        let run = search.run(&budget).and_then(|()| search.report());
        dispose(search, self.0.weights.expansions());
        Ok(run?)
    }

    pub fn search(
        &self,
        session: &Session<'_>,
        configuration: &Configuration,
    ) -> Result<Box<dyn Resumable + Send>, Failure> {
        match self.form(&configuration.names().1) {
            Form::Plain(setup) => session.sendable_search(setup, configuration),
            Form::Dominated(setup) => session.sendable_search(setup, configuration),
            Form::Rewarded(setup) => session.sendable_search(setup, configuration),
        }
    }

    fn abilities<P: Show + Advice + Reversible + 'static>(&self) -> PathAbilities<P> {
        let advised = PathAbilities::NONE.advised();
        if self.0.predecessors.is_empty() { advised } else { advised.reversible() }
    }

    fn form(&self, heuristic: &str) -> Form {
        let rules = Rules::new(self.0.clone(), heuristic);
        if self.0.has_rewards {
            let problem = Gains::maximised(rules);
            Form::Rewarded(Job::informed(problem).with(&PathAbilities::NONE.rewards()))
        } else if self.0.dominates.is_empty() {
            Form::Plain(Job::informed(rules).with(&self.abilities()))
        } else {
            Form::Dominated(Job::informed(rules.with_dominance()).with(&self.abilities()))
        }
    }

    pub fn instance(&self) -> Instance {
        let puzzle = self.clone();
        let instance = Instance::new(&self.0.name, move |request| {
            Ok(match puzzle.form(request.heuristic) {
                Form::Plain(setup) => setup.job(),
                Form::Dominated(setup) => setup.job(),
                Form::Rewarded(setup) => setup.job(),
            })
        });
        if self.0.has_rewards { instance.strategy("anytime-beam") } else { instance }
    }
}

impl Plugin for Puzzle {
    fn about(&self) -> About {
        let heuristics = Vec::from_iter(self.0.heuristics.iter().map(|(name, _)| name.as_str()));
        let about = About::new(&self.0.name, "").heuristics(&heuristics);
        match self.0.has_rewards {
            true => about.path(&PathAbilities::<Maximised>::NONE.rewards()),
            false => about.path(&self.abilities::<Rules>()),
        }
    }

    fn read(&self, _: &Input<'_>) -> Result<Instances, InputError> {
        Ok(vec![Ok(self.instance())])
    }
}
