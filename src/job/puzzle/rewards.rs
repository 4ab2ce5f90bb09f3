//! A [`Puzzle`] that has rewards.

use std::fmt::Display;

use super::Puzzle;
use crate::dominance::Rule;
use crate::job::erased::OwnTerms;
use crate::lab::{Check, Finding, Number, Run};
use crate::rewards::{Maximise, ShowRewards};
use crate::{Budget, Cost, ReportOf};

impl<R: ShowRewards + 'static, D: Rule<R, R::State> + 'static> Puzzle<Maximise<R, D>> {
    /// A problem with [rewards](crate::rewards). Its rows have an `objective` and a `bound` in place of a cost,
    /// and `solve` uses `anytime-beam`.
    pub fn rewards<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<Maximise<R, D>, E> + Send + Sync + 'static,
    ) -> Self {
        let mut puzzle = Self::new(name, summary, parse).strategy("anytime-beam");
        puzzle.about = puzzle.about.heuristics(&["bound"]);
        puzzle.paths.rewards = Some(OwnTerms {
            run: |guided, report| run(&guided.problem, report),
            check: |guided, budget| check(&guided.problem, budget),
            fault: |guided| guided.problem.fault(),
        });
        puzzle
    }
}

fn run<R: ShowRewards, D: Rule<R, R::State>>(
    problem: &Maximise<R, D>,
    report: &ReportOf<Maximise<R, D>>,
) -> Run {
    let (best, rewards) = (problem.best_of(report), &problem.rewards);
    let [value, bound] = [best.value, best.bound].map(|it| it.map(Number::signed));
    let improvements =
        best.improvements.iter().map(|(time, gain)| (time.as_secs_f64(), gain.to_f64()));
    Run {
        cost: None,
        lower_bound: None,
        objective: Some((value, bound)),
        improvements: improvements.collect(),
        actions: value
            .map(|_| best.actions.iter().map(|action| rewards.show_action(action)).collect()),
        steps: best.actions.len(),
        end: best.states.last().map(|state| rewards.show_state(state)),
        ..Run::of_report(problem, report)
    }
}

fn check<R: ShowRewards, D: Rule<R, R::State>>(
    problem: &Maximise<R, D>,
    budget: &Budget,
) -> Check<String, String> {
    let (check, rewards) = (problem.check(budget), &problem.rewards);
    let shown = |finding: &Finding<R::State, R::Action>| Finding {
        kind: finding.kind,
        state: rewards.show_state(&finding.state),
        path: finding.path.iter().map(|action| rewards.show_action(action)).collect(),
        other: finding.other.as_ref().map(|other| rewards.show_state(other)),
        detail: finding.detail.clone(),
    };
    check.with(check.findings.iter().map(shown).collect())
}
