//! What a problem with rewards says in its own terms.

use super::PathAbilities;
use super::row::OwnTerms;
use crate::dominance::Rule;
use crate::lab::{Check, Finding, Number, Run};
use crate::rewards::{Maximise, ShowRewards, Tally};
use crate::{Budget, Cost, Problem, ReportOf, Show};

impl<P: Show<Action = Option<A>, Cost = u64> + 'static, A> PathAbilities<P> {
    /// Says that it has [rewards](crate::rewards). Its rows then have an `objective` and a `bound` in place of a cost.
    pub fn rewards<R, D>(mut self) -> Self
    where
        P: AsRef<Maximise<R, D>> + Problem<State = Tally<R::State, R::Code, R::Gain>>,
        R: ShowRewards<Action = A>,
        D: Rule<R, R::State>,
    {
        self.rewards = Some(OwnTerms {
            run: |problem, report| run(problem.as_ref(), report),
            check: |problem, budget| check(problem.as_ref(), budget),
            trace: |problem, trace| {
                let ceiling = problem.as_ref().ceilings();
                trace.of_rewards(&|cost| ceiling(cost).map(Number::signed))
            },
            state: |problem, tally| {
                (problem.as_ref().rewards.show_state(&tally.state), Number::signed(tally.gain))
            },
            fault: |problem| problem.as_ref().fault(),
        });
        self
    }
}

impl<R, D> AsRef<Self> for Maximise<R, D> {
    fn as_ref(&self) -> &Self {
        self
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
