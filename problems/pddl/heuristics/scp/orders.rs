//! Sharing the costs out. What a projection gets depends on its place in the order, so each of a few states
//! gets an order that suits it, and an order is kept if it raises the estimate of any.

use smallvec::SmallVec;
use statewalk::{Random, StopReason};

use super::super::super::ground::Limits;
use super::super::super::state::State;
use super::super::super::tables::Tables;
use super::super::queue::Queue;
use super::projection::{DEAD_END, Projection};

/// For each projection, its states' distances under its share of the costs.
pub type Partitioning = Vec<Vec<u32>>;
/// A state's number in each projection.
type Sample = Vec<usize>;

pub const MOST: usize = 32;
const SAMPLES: usize = 500;
/// A sample lies up to this many times the start's estimate away.
const FARTHEST: f64 = 1.5;

struct Orders<'a> {
    tables: &'a Tables,
    projections: &'a [Projection],
    /// The distances under the whole costs.
    alone: Partitioning,
    /// How much each projection would take that others want.
    stolen: Vec<f64>,
    queue: Queue,
}

pub fn choose(
    tables: &Tables,
    projections: &[Projection],
    most_work: usize,
    limits: &mut Limits<'_>,
) -> Result<Vec<Partitioning>, StopReason> {
    let mut orders = Orders::new(tables, projections);
    let start = orders.sample(&State::new(&tables.start, 0));
    let mut kept = vec![orders.partitioning_for(&start)];
    let (mut random, far) = (Random::new(0), estimate(&kept[0], &start));
    let mut samples = Vec::new();
    for _ in 0..SAMPLES.min(most_work >> 10) {
        limits.check()?;
        samples.push(orders.walk(random.fraction() * FARTHEST * far as f64, &mut random));
    }
    let mut best = Vec::from_iter(samples.iter().map(|sample| estimate(&kept[0], sample)));
    let work = 1 + 4 * projections.iter().map(Projection::size).sum::<usize>();
    for sample in samples.iter().take(most_work / work) {
        limits.check()?;
        let (partitioning, mut gain) = (orders.partitioning_for(sample), 0);
        for (best, sample) in best.iter_mut().zip(&samples) {
            let estimate = estimate(&partitioning, sample);
            (gain, *best) = (gain + usize::from(estimate > *best), estimate.max(*best));
        }
        if gain > 0 {
            limits.pay(8 * partitioning.iter().map(Vec::len).sum::<usize>())?;
            kept.push(partitioning);
        }
        if kept.len() == MOST {
            break;
        }
    }
    Ok(kept)
}

fn estimate(partitioning: &Partitioning, sample: &Sample) -> u64 {
    partitioning.iter().zip(sample).map(|(distances, &state)| u64::from(distances[state])).sum()
}

impl<'a> Orders<'a> {
    fn new(tables: &'a Tables, projections: &'a [Projection]) -> Self {
        let mut queue = Queue::default();
        let alone =
            Vec::from_iter(projections.iter().map(|it| it.distances(&tables.costs, &mut queue)));
        let wants = |place: usize| projections[place].saturated_costs(&alone[place]);
        let mut surplus = Vec::from_iter(tables.costs.iter().map(|&cost| i64::from(cost)));
        (0..alone.len())
            .flat_map(wants)
            .for_each(|(operator, wanted)| surplus[operator as usize] -= wanted);
        let theft = |(operator, wanted): (u32, i64)| match surplus[operator as usize] + wanted {
            left @ 0.. => (wanted - left).max(0),
            lacking => wanted.max(lacking),
        };
        let stolen = (0..alone.len())
            .map(|place| wants(place).map(theft).sum::<i64>().max(1) as f64)
            .collect();
        Self { tables, projections, alone, stolen, queue }
    }

    fn sample(&self, state: &State) -> Sample {
        let digit = |&(variable, stride): &(u32, u32)| {
            (self.tables.layout.variables[variable as usize].field.value(state.words()) * stride)
                as usize
        };
        self.projections
            .iter()
            .map(|projection| projection.pattern.iter().map(digit).sum())
            .collect()
    }

    /// The end of a random walk of about this cost, which avoids the dead ends that it can see.
    fn walk(&self, mut cost: f64, random: &mut Random) -> Sample {
        const MOST_STEPS: usize = 100;
        let (tables, mut applicable) = (self.tables, SmallVec::new());
        let mut state = State::new(&tables.start, 0);
        for _ in 0..MOST_STEPS {
            let step = tables.derivation.with(&state, |words| {
                applicable.clear();
                tables.applicable(words, &mut applicable);
                let operator = *applicable.get(random.below(applicable.len().max(1)))?;
                Some((
                    tables.operators.apply(operator, &state, words),
                    tables.costs[operator as usize],
                ))
            });
            let Some((next, step)) = step.filter(|_| cost > 0.0) else { break };
            if self
                .sample(&next)
                .iter()
                .zip(&self.alone)
                .all(|(&it, distances)| distances[it] != DEAD_END)
            {
                (state, cost) = (next, cost - f64::from(step));
            }
        }
        self.sample(&state)
    }

    /// Those go first that give the most for what they steal (Seipp 2017). In a first pass each takes only
    /// what it needs for distances up to the sample's, and in a second what is left (Seipp and Helmert 2019).
    fn partitioning_for(&mut self, sample: &Sample) -> Partitioning {
        let worth =
            |&place: &usize| f64::from(self.alone[place][sample[place]]) / self.stolen[place];
        let mut order = Vec::from_iter(0..sample.len());
        order.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        let (mut costs, mut sums) = (self.tables.costs.clone(), vec![Vec::new(); sample.len()]);
        for is_first_pass in [true, false] {
            for &place in &order {
                let mut distances = self.projections[place].distances(&costs, &mut self.queue);
                let most = if is_first_pass { distances[sample[place]] } else { DEAD_END };
                distances
                    .iter_mut()
                    .filter(|it| **it != DEAD_END)
                    .for_each(|it| *it = most.min(*it));
                self.projections[place].saturate(&distances, &mut costs);
                for (distance, &earlier) in
                    distances.iter_mut().zip(&sums[place]).filter(|it| *it.0 != DEAD_END)
                {
                    *distance = distance.saturating_add(earlier).min(DEAD_END - 1);
                }
                sums[place] = distances;
            }
        }
        sums
    }
}
