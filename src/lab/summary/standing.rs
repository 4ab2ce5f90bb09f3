//! One strategy's figures over all the instances.

use super::{Ending, Entry, InstanceRuns, Summary};
use crate::lab::Number;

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
    /// The instances on which a limit stopped it.
    pub stopped: usize,
    /// The instances on which it failed with an error.
    pub rejected: usize,
    /// The instances of the comparison that it never ran on.
    pub not_run: usize,
    /// The most memory that any of its runs held, solved or not.
    pub peak_bytes: u64,
    /// `None` if there is no instance to take them over.
    pub means: Option<Means>,
}

/// Arithmetic means over the instances that every strategy solved. Over its own solved instances,
/// a strategy that gave up on the hard ones would look the better for it. If there is only one instance, each
/// strategy that solved it has its figures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Means {
    /// The solution's cost, or with rewards its objective.
    pub cost: f64,
    /// The cost as a multiple of the least that any run found on that instance. Instances whose
    /// least is 0 are left out, unless there are no others: then it is 1, or infinite. It is NaN with rewards.
    pub cost_over_best: f64,
    /// States expanded.
    pub expanded: f64,
    /// Successors generated.
    pub generated: f64,
    /// Expansions before the last `f` layer or pass. `None` for a strategy that has no layers.
    pub expanded_before_last_layer: Option<f64>,
    /// The [`branching_factor`] of the nodes generated, on the instances whose depth some run
    /// proved by an optimal solution. `None` if there is none of depth 1 or more.
    pub branching_factor: Option<f64>,
    /// The time of the search.
    pub seconds: f64,
}

/// The effective branching factor: the `b` for which `b + b² + … + b^depth` is `generated`.
/// There is none at depth 0, or with no nodes.
///
/// ```
/// let b = statewalk::lab::branching_factor(52.0, 5).unwrap();
/// assert_eq!(format!("{b:.2}"), "1.92");
/// ```
pub fn branching_factor(generated: f64, depth: usize) -> Option<f64> {
    let depth = Some(depth as f64).filter(|&depth| depth > 0.0 && generated > 0.0)?;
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

    pub(super) fn branching_factor(&self, instance: &InstanceRuns) -> Option<f64> {
        let depth = instance.proved_depth().filter(|_| self.is_solved())?;
        branching_factor(self.run.stats.generated as f64, depth)
    }
}

impl Standing {
    pub(super) fn of(summary: &Summary, configuration: usize) -> Self {
        let (strategy, heuristic) = summary.configurations[configuration].clone();
        let runs = || summary.entries(configuration).map(|entry| &entry.run);
        let count = |ending| summary.count(configuration, ending);
        Self {
            strategy,
            heuristic,
            runs: runs().count(),
            solved: count(Ending::Solved),
            optimal: runs().filter(|run| run.optimal).count(),
            unsolvable: count(Ending::Unsolvable),
            stopped: count(Ending::Stopped),
            rejected: count(Ending::Rejected),
            not_run: count(Ending::NotRun),
            peak_bytes: runs().map(|run| run.stats.bytes).max().unwrap_or(0),
            means: Means::of(summary, configuration),
        }
    }
}

impl Means {
    fn of(summary: &Summary, configuration: usize) -> Option<Self> {
        let instances = match &summary.instances[..] {
            [only] => vec![only],
            _ => summary.common().collect(),
        };
        let entries = instances.into_iter().filter_map(|it| Some((it.of(configuration)?, it)));
        let common = Vec::from_iter(entries.filter(|(entry, _)| entry.is_solved()));
        let mean = |value: fn(&Entry, &InstanceRuns) -> Option<f64>| {
            mean(common.iter().filter_map(|(entry, instance)| value(entry, instance)))
        };
        let over_positive_best = mean(|entry, instance| {
            instance.best().filter(|best| best.cost() > 0.0).map(|best| entry.cost_over(best))
        });
        Some(Self {
            cost: mean(|entry, _| entry.run.cost.or(entry.run.figure()).map(Number::to_f64))?,
            cost_over_best: over_positive_best
                .or_else(|| mean(|entry, instance| Some(entry.cost_over(instance.best()?))))
                .unwrap_or(f64::NAN),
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
