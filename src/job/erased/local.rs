//! Local search by name.

use std::fmt::Display;

use crate::clock::Instant;
use crate::constraint::local::{
    Annealing, HillClimbing, LocalProblem, LocalStrategy, MinConflicts,
};
use crate::lab::{Number, Run, Status, Words};
use crate::{Budget, Picture, Stats, StopReason};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LocalKind {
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

/// Whether the machine has the memory for the texts of a solution with this many short choices.
/// A text that outgrew it would abort the process.
fn has_room_to_show(choices: usize) -> bool {
    const BYTES_FOR_A_CHOICE: usize = 56;
    let mut room = Vec::<[u8; BYTES_FOR_A_CHOICE]>::new();
    let is_granted = room.try_reserve_exact(choices).is_ok();
    std::hint::black_box(room);
    is_granted
}

pub(in crate::job) trait LocalJob {
    fn solve(&self, kind: LocalKind, seed: u64, budget: &Budget, draws: bool) -> Run;
}

impl<L: ShowLocal> LocalJob for L {
    fn solve(&self, kind: LocalKind, seed: u64, budget: &Budget, draws: bool) -> Run {
        let began = Instant::now();
        let report = match kind {
            LocalKind::HillClimbing => HillClimbing::new().try_solve(self, seed, budget),
            LocalKind::Annealing => Annealing::new().try_solve(self, seed, budget),
            LocalKind::MinConflicts => MinConflicts::new().try_solve(self, seed, budget),
        };
        let report = match report {
            Ok(report) => report,
            Err(reason) => {
                return Run::stopped(
                    reason,
                    Stats { elapsed: began.elapsed(), ..Stats::default() },
                );
            }
        };
        let (state, stats, restarts) = (&report.state, report.stats, report.restarts);
        match report.stop_reason {
            Some(StopReason::Discarded) => Run::stopped(
                format!("local search gave up after {restarts} restarts, which proves nothing"),
                stats,
            ),
            Some(reason) => Run::stopped(reason, stats),
            None if !has_room_to_show(self.show_choices(state).size_hint().0) => {
                Run::stopped(StopReason::Memory, stats)
            }
            None => {
                let choices: Words = self.show_choices(state).collect();
                let cost = Number::Whole(choices.iter().len() as u64);
                let drawing = draws.then(|| self.picture_assignment(state).to_string());
                let run = Run { drawing, ..Run::new(Status::Solved, None, stats) };
                run.with_path(cost, choices, self.show_assignment(state))
            }
        }
    }
}
