//! Every strategy, and ways to compare their runs.

use std::collections::HashSet;
use std::time::Duration;

use statewalk::{
    Auto, Budget, EventKind, EventOf, NamedStrategy, Problem, Promise, Report, ReportOf,
    Reversible, Search, Stats, Strategy,
};

pub trait Searchable:
    Reversible<State: Send + Sync, Code: Send + Sync, Action: Send + Sync> + Sync + 'static
{
}

impl<P: Reversible<State: Send + Sync, Code: Send + Sync, Action: Send + Sync> + Sync + 'static>
    Searchable for P
{
}

/// A strategy, and a name that tells its variants apart.
pub type Entry<P> = (String, Box<dyn Strategy<P>>);

pub fn named<P: Searchable>(name: &str) -> Entry<P> {
    (name.to_owned(), name.parse::<NamedStrategy>().unwrap().reversible())
}

/// All that [`NamedStrategy::all`] lists, and those that take threads on some.
pub fn everyone<P: Searchable>() -> Vec<Entry<P>> {
    let listed = NamedStrategy::all().map(|strategy| named(&strategy.to_string()));
    #[cfg(feature = "threads")]
    let listed = listed
        .chain([(PARALLEL.to_owned(), Box::new(statewalk::IdaStar::new().threads(3)) as _)])
        .chain([2, 5].into_iter().flat_map(|threads| LOOK_AHEAD.map(|it| on_threads(it, threads))));
    listed.collect()
}

/// The strategies whose counts are the same on any number of threads.
#[cfg(feature = "threads")]
pub const LOOK_AHEAD: [&str; 4] = ["bfs", "ucs", "astar", "anytime-beam"];

#[cfg(feature = "threads")]
pub fn on_threads<P: Searchable>(name: &str, threads: usize) -> Entry<P> {
    let strategy = statewalk::OnThreads::new(name.parse::<NamedStrategy>().unwrap(), threads);
    (format!("{name} on {threads} threads"), Box::new(strategy))
}

/// [`Auto`] with and without the way backwards, and on threads.
pub fn autos<P: Searchable>() -> Vec<Entry<P>> {
    let serial: [Entry<P>; 2] = [
        ("auto".to_owned(), Box::new(Auto::new())),
        ("auto, both ways".to_owned(), Box::new(Auto::new().reversible())),
    ];
    #[cfg(feature = "threads")]
    let serial = serial.into_iter().chain([2, 5].map(|threads| {
        (format!("auto on {threads} threads"), Box::new(Auto::new().threads(threads)) as _)
    }));
    serial.into_iter().collect()
}

pub const PARALLEL: &str = "ida-star on threads";

/// Whether a strategy finds the cheapest path at any costs, given an admissible heuristic.
pub fn is_optimal<P: Problem>(strategy: &dyn Strategy<P>) -> bool {
    let promise = strategy.guarantees().optimal;
    matches!(promise, Promise::Yes | Promise::IfAdmissible | Promise::IfAdmissibleAndPathFits)
}

pub fn optimal_ones<P: Searchable>() -> impl Iterator<Item = Entry<P>> {
    everyone().into_iter().filter(|(_, strategy)| is_optimal(strategy))
}

/// A report without the figures that depend on the clock and on how memory was obtained.
pub fn repeatable<S, A, C>(mut report: Report<S, A, C>) -> Report<S, A, C> {
    (report.stats.elapsed, report.stats.bytes) = (Duration::ZERO, 0);
    report.improvements.iter_mut().for_each(|improvement| improvement.0 = Duration::ZERO);
    report
}

pub fn observed<P: Problem>(mut search: Search<'_, P>) -> (ReportOf<P>, Vec<EventOf<P>>) {
    let mut events = Vec::new();
    (search.observe(&Budget::new(), |event| events.push(event)).unwrap(), events)
}

/// Asserts that events form a tree, and that they add up to the counters.
#[track_caller]
pub fn audit<P: Problem>(name: &str, events: &[EventOf<P>], stats: Stats) {
    use EventKind::{Duplicate, Expand, Generate, Improve, Reopen, Start};
    let count = |kind| events.iter().filter(|event| event.kind == kind).count() as u64;
    assert_eq!(
        [count(Expand), count(Generate), count(Duplicate) + count(Improve), count(Reopen)],
        [stats.expanded, stats.generated, stats.duplicates, stats.reopened],
        "{name}"
    );
    assert_eq!(count(EventKind::Dominated), stats.dominated, "{name}");
    let (mut announced, mut expanding) = (HashSet::new(), None);
    for event in events {
        let is_new = announced.insert(event.id);
        assert_eq!(is_new, matches!(event.kind, Start | Generate), "{name}: {:?}", event.kind);
        match event.kind {
            Start => assert_eq!(event.parent, None, "{name}"),
            Expand => expanding = Some(event.id),
            Generate => assert_eq!(event.parent, expanding, "{name}"),
            _ => {}
        }
    }
}
