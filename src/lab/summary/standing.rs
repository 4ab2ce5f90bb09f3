//! One strategy's figures over all the instances.

use super::{Entry, Summary};
use crate::lab::Status;

/// How one strategy did with one heuristic.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The strategy's name.
    pub strategy: String,
    /// The heuristic's name.
    pub heuristic: String,
    /// The instances that it ran on.
    pub runs: usize,
    /// The instances that it solved.
    pub solved: usize,
    /// The solutions that it guarantees to be the cheapest.
    pub optimal: usize,
    /// The instances that it proved unsolvable.
    pub unsolvable: usize,
    /// The most memory that any of its runs held, solved or not.
    pub peak_bytes: u64,
    /// `None` if no instance was solved by every strategy.
    pub means: Option<Means>,
}

/// Arithmetic means over the instances that every strategy solved. Over its own solved instances,
/// a strategy that gave up on the hard ones would look the better for it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Means {
    /// The solution's cost.
    pub cost: f64,
    /// The cost as a multiple of the least that any run found on that instance.
    pub cost_over_best: f64,
    /// States expanded.
    pub expanded: f64,
    /// Successors generated.
    pub generated: f64,
    /// Expansions before the last `f` layer or pass. `None` for a strategy that has no layers.
    pub expanded_before_last_layer: Option<f64>,
    /// The [`branching_factor`] of the nodes generated, at the depth of the best known solution.
    /// `None` if every start was a goal.
    pub branching_factor: Option<f64>,
    /// The time of the search.
    pub seconds: f64,
}

/// The effective branching factor: the `b` for which `b + b² + … + b^depth` is `generated`.
/// There is none at depth 0.
///
/// ```
/// let b = statewalk::lab::branching_factor(52.0, 5).unwrap();
/// assert_eq!(format!("{b:.2}"), "1.92");
/// ```
pub fn branching_factor(generated: f64, depth: usize) -> Option<f64> {
    let depth = Some(depth as f64).filter(|&depth| depth > 0.0)?;
    let nodes = |b: f64| if b == 1.0 { depth } else { b * (b.powf(depth) - 1.0) / (b - 1.0) };
    let (mut low, mut high) = (0.0_f64, generated.powf(depth.recip()).max(1.0));
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        *if nodes(middle) < generated { &mut low } else { &mut high } = middle;
    }
    Some(high)
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0_u64), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / count as f64)
}

impl Entry {
    pub(super) fn cost_over(&self, best: &Self) -> f64 {
        if best.is_cheaper_than(self) { self.cost() / best.cost() } else { 1.0 }
    }

    pub(super) fn branching_factor(&self, best: &Self) -> Option<f64> {
        branching_factor(self.run.stats.generated as f64, best.steps)
    }
}

impl Standing {
    pub(super) fn of(summary: &Summary, entrant: usize) -> Self {
        let (strategy, heuristic) = summary.entrants[entrant].clone();
        let runs = || summary.entries(entrant).map(|entry| &entry.run);
        let count = |status: Status| runs().filter(|run| run.status == status).count();
        Self {
            strategy,
            heuristic,
            runs: runs().count(),
            solved: count(Status::Solved),
            optimal: runs().filter(|run| run.optimal).count(),
            unsolvable: count(Status::Unsolvable),
            peak_bytes: runs().map(|run| run.stats.bytes).max().unwrap_or(0),
            means: Means::of(summary, entrant),
        }
    }
}

impl Means {
    fn of(summary: &Summary, entrant: usize) -> Option<Self> {
        let with_best: Vec<(&Entry, &Entry)> = summary
            .common()
            .filter_map(|contest| contest.of(entrant).zip(contest.best()))
            .collect();
        let mean = |value: fn(&Entry, &Entry) -> Option<f64>| {
            mean(with_best.iter().filter_map(|(entry, best)| value(entry, best)))
        };
        Some(Self {
            cost: mean(|entry, _| Some(entry.cost()))?,
            cost_over_best: mean(|entry, best| Some(entry.cost_over(best)))?,
            expanded: mean(|entry, _| Some(entry.run.stats.expanded as f64))?,
            generated: mean(|entry, _| Some(entry.run.stats.generated as f64))?,
            expanded_before_last_layer: mean(|entry, _| {
                entry.run.stats.expanded_before_last_layer.map(|count| count as f64)
            }),
            branching_factor: mean(Entry::branching_factor),
            seconds: mean(|entry, _| Some(entry.run.stats.elapsed.as_secs_f64()))?,
        })
    }
}
