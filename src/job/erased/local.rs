//! Local search by name.

use std::fmt::Display;

use super::{LocalKind, Plan};
use crate::clock::Instant;
use crate::constraint::local::{
    Annealing, HillClimbing, LocalProblem, LocalStrategy, MinConflicts,
};
use crate::lab::{Number, Run, Status, Words};
use crate::{Picture, Stats, StopReason};

/// A local search problem's text forms.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say how local search's states are shown",
    note = "add `impl statewalk::cli::ShowLocal for {Self}`, with `show_assignment` and `show_choices`"
)]
pub trait ShowLocal: LocalProblem {
    /// A state on one line.
    fn show_assignment(&self, state: &Self::State) -> String;

    /// The choices that would build the state, as a solution lists them.
    fn show_choices(&self, state: &Self::State) -> impl Iterator<Item = impl Display>;

    /// The state as `--show` draws it.
    fn picture_assignment(&self, state: &Self::State) -> Picture {
        Picture::Text(self.show_assignment(state))
    }
}

/// Whether the machine has the memory for the texts of a solution with this many short choices.
/// A text that outgrew it would abort the process.
fn has_room_to_show(choices: usize) -> bool {
    const BYTES_FOR_A_CHOICE: usize = 56;
    let mut room = Vec::<[u8; BYTES_FOR_A_CHOICE]>::new();
    let is_granted = room.try_reserve_exact(choices).is_ok();
    std::hint::black_box(room);
    is_granted
}

pub(in crate::job) fn search_locally<L: ShowLocal>(
    problem: &L,
    kind: LocalKind,
    plan: &Plan<'_>,
) -> Run {
    let (began, seed, budget) = (Instant::now(), plan.seed, &plan.limits.budget);
    let report = match kind {
        LocalKind::HillClimbing => HillClimbing::new().try_solve(problem, seed, budget),
        LocalKind::Annealing => Annealing::new().try_solve(problem, seed, budget),
        LocalKind::MinConflicts => MinConflicts::new().try_solve(problem, seed, budget),
    };
    let report = match report {
        Ok(report) => report,
        Err(why) => {
            return Run::stopped(why, Stats { elapsed: began.elapsed(), ..Stats::default() });
        }
    };
    let (state, stats, restarts) = (&report.state, report.stats, report.restarts);
    match report.stop_reason {
        Some(StopReason::Discarded) => Run::stopped(
            format!("local search gave up after {restarts} restarts, which proves nothing"),
            stats,
        ),
        Some(reason) => Run::stopped(reason, stats),
        None if !has_room_to_show(problem.show_choices(state).size_hint().0) => {
            Run::stopped(StopReason::Memory, stats)
        }
        None => {
            let choices: Words = problem.show_choices(state).collect();
            let cost = Number::Whole(choices.iter().len() as u64);
            let drawing = plan.draws.then(|| problem.picture_assignment(state).to_string());
            let run = Run { drawing, ..Run::new(Status::Solved, None, stats) };
            run.with_path(cost, choices, problem.show_assignment(state))
        }
    }
}
