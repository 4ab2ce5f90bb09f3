//! Choosing patterns (after Seipp 2019, "Pattern selection for optimal classical planning with saturated cost
//! partitioning"): go through them from small to large, and keep one if it gets a distance above 0 out of the
//! costs that those before it have left. Then begin again with the whole costs and the other patterns.
//!
//! In turns, "small" is by the number of variables, and by the number of states. In the second, a pattern waits
//! longer for each *miss*: a step of its growth that gained nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;
use statewalk::{Random, StopReason};

use super::super::super::ground::Limits;
use super::super::queue::Queue;
use super::graphs::Graphs;
use super::projection::{DEAD_END, Projection};

type Pattern = Vec<u32>;

const ROUNDS: usize = 6;
/// The states of one projection, and the [size](Projection::size) of them all.
const MOST_STATES: usize = 50_000;
const MOST_SIZE: usize = 4_000_000;

pub fn choose(
    graphs: &Graphs<'_>,
    most_work: usize,
    limits: &mut Limits<'_>,
) -> Result<Vec<Projection>, StopReason> {
    let (mut chosen, mut taken, mut queue) =
        (Vec::new(), HashSet::<Pattern>::new(), Queue::default());
    let (mut random, mut work, mut size) = (Random::new(0), 0, 0);
    let values = |&variable: &u32| graphs.tables.layout.variables[variable as usize].values();
    for round in 1..=ROUNDS {
        let (mut costs, before) = (graphs.tables.costs.clone(), chosen.len());
        let goals = (0..).zip(&graphs.goal).filter(|it| it.1.is_some());
        let mut open =
            BinaryHeap::from_iter(goals.map(|(goal, _)| Reverse((0, 0, 0_u32, vec![goal]))));
        let mut seen = HashSet::new();
        while let Some(Reverse((_, _, mut misses, pattern))) = open.pop() {
            limits.check()?;
            if (work > most_work / ROUNDS * round && pattern.len() > 1) || size > MOST_SIZE {
                break;
            }
            if !taken.contains(&pattern) {
                let Some(projection) = Projection::new(graphs, &pattern, &mut work) else {
                    continue;
                };
                let distances = projection.distances(&costs, &mut queue);
                work += 2 * projection.size();
                misses += 1;
                if distances.iter().any(|&distance| 0 < distance && distance < DEAD_END) {
                    projection.saturate(&distances, &mut costs);
                    limits.pay(8 * projection.size())?;
                    (size, misses) = (size + projection.size(), 0);
                    taken.insert(pattern.clone());
                    chosen.push(projection);
                }
            }
            let states: usize = pattern.iter().map(values).product();
            let neighbours = pattern
                .iter()
                .flat_map(|&it| graphs.causes[it].iter().chain(&graphs.goals_affected[it]));
            for variable in neighbours.filter(|it| states * values(it) <= MOST_STATES) {
                let Err(place) = pattern.binary_search(variable) else { continue };
                let larger = [&pattern[..place], &[*variable], &pattern[place..]].concat();
                work += 30;
                if seen.insert(larger.clone()) {
                    // Each order finds patterns that the other has no time for.
                    let rank = match round % 2 {
                        1 => (states * values(variable))
                            .saturating_mul(4_usize.saturating_pow(misses)),
                        _ => larger.len(),
                    };
                    open.push(Reverse((rank, random.below(1 << 30), misses, larger)));
                }
            }
        }
        if chosen.len() == before && open.is_empty() {
            break;
        }
    }
    Ok(chosen)
}
