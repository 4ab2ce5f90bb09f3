//! What every form of a trace calls its events.

use super::{Act, Trace};
use crate::EventKind;
use crate::lab::Number;

/// Whether the event takes its node off the frontier unexpanded.
pub(super) fn is_drop(kind: EventKind) -> bool {
    use EventKind::{Cut, Cycle, DeadEnd, Defer, Discard, Dominated, Duplicate, Prune};
    matches!(kind, Duplicate | Cycle | DeadEnd | Cut | Prune | Defer | Discard | Dominated)
}

impl Trace {
    /// The word for an event, and what it says of its node.
    pub(super) fn words(&self, kind: EventKind) -> (&'static str, &'static str) {
        let has_passes = self.steps.first().is_some_and(|step| step.act != Act::Start(None));
        match kind {
            EventKind::Start => ("start", "a root of the tree"),
            EventKind::Expand => ("expanded", "its successors were generated"),
            EventKind::Generate => ("waiting", "on the frontier"),
            EventKind::Duplicate => ("duplicate", "known by a path at least as good"),
            EventKind::Dominated => {
                ("dominated", "another node is as cheap, and its state at least as good")
            }
            EventKind::Improve => ("improved", "a better path to a known state"),
            EventKind::Reopen => ("reopened", "expanded again, by a better path"),
            EventKind::Cycle => ("cycle", "already on its own path"),
            EventKind::DeadEnd => ("dead end", "no goal can be reached from it"),
            EventKind::Cut => ("cut off", "past the depth or cost limit"),
            EventKind::Prune => ("pruned", "it cannot lead to anything better"),
            EventKind::Defer if has_passes && !self.guarantees.informed => {
                ("deferred", "at this pass's depth limit")
            }
            EventKind::Defer if has_passes => ("deferred", "over this pass's limit"),
            EventKind::Defer if self.run.strategy == "anytime-beam" => {
                ("deferred", "outside this pass's beam")
            }
            EventKind::Defer => ("forgotten", "dropped for now, to save memory"),
            EventKind::Discard => ("discarded", "thrown away, though it might lead to a goal"),
            EventKind::Pass => ("pass", "the search begins again"),
            EventKind::BackUp => ("backed up", "it stands for the least f forgotten below it"),
            EventKind::Goal => ("goal", "it ends a solution"),
        }
    }

    /// A pass and its limit.
    pub(super) fn pass(&self, (number, threshold): (usize, Number)) -> String {
        let measure = if self.guarantees.informed { "f" } else { "depth" };
        format!("pass {number}: {measure} at most {}", threshold.brief())
    }
}
