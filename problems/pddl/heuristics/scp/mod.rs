//! Saturated cost partitioning (Seipp, Keller and Helmert 2020): a sum of pattern databases.
//!
//! A *projection* forgets all but a few variables, and is small enough to solve for every state. Two of
//! them may count the same action, so their distances cannot simply be added. They can if each action's cost
//! is shared out between them. So each in turn takes just as much of the costs as keeps its distances, and
//! leaves the rest to the next. The estimate is the greatest sum over a few orders, and never overestimates.

mod graphs;
mod orders;
mod patterns;
mod projection;

use statewalk::StopReason;

use super::super::ground::Limits;
use super::super::layout::Field;
use super::super::lists::Lists;
use super::super::tables::Tables;
use graphs::Graphs;
use projection::DEAD_END;

/// The most steps for choosing patterns, and for choosing orders. Together they take about a second.
const WORK_FOR_PATTERNS: usize = 200_000_000;
const WORK_FOR_ORDERS: usize = 150_000_000;
const LEAST_WORK: usize = 50_000;
/// Sums are made for this many orders at once.
const LANES: usize = 8;
const MOST_ROWS: usize = orders::MOST.div_ceil(LANES);

#[derive(Debug)]
pub struct Scp {
    /// For each projection, its variables with their strides, and where its states begin.
    digits: Lists<(Field, u32)>,
    firsts: Vec<usize>,
    /// For each state of each projection, its distance in each order.
    distances: Vec<[u32; LANES]>,
    rows: usize,
}

impl Scp {
    pub fn new(tables: &Tables, limits: &mut Limits<'_>) -> Result<Self, StopReason> {
        // A small space is quicker to search than to prepare for.
        let states =
            tables.layout.variables.iter().fold(1_usize, |all, it| all.saturating_mul(it.values()));
        let work = |most: usize| states.saturating_mul(100).clamp(LEAST_WORK, most);
        let projections =
            patterns::choose(&Graphs::new(tables, limits)?, work(WORK_FOR_PATTERNS), limits)?;
        let orders = orders::choose(tables, &projections, work(WORK_FOR_ORDERS), limits)?;
        let rows = orders.len().div_ceil(LANES);
        let mut scp =
            Self { digits: Lists::default(), firsts: Vec::new(), distances: Vec::new(), rows };
        // No sum can then overflow.
        let greatest = (DEAD_END - 1) / projections.len().max(1) as u32;
        for (place, projection) in projections.iter().enumerate() {
            // One that adds nothing is still needed if others count on the dead ends that it sees.
            if orders.iter().flat_map(|order| &order[place]).all(|&it| it == 0 || it == DEAD_END)
                && projection.saturated_costs(&orders[0][place]).all(|(_, cost)| cost == 0)
            {
                continue;
            }
            let digit = |&(variable, stride): &(u32, u32)| {
                (tables.layout.variables[variable as usize].field, stride)
            };
            scp.digits.push(projection.pattern.iter().map(digit));
            scp.firsts.push(scp.distances.len());
            for state in 0..orders[0][place].len() {
                let entry = |order: &Vec<Vec<u32>>| match order[place][state] {
                    DEAD_END => DEAD_END,
                    distance => distance.min(greatest),
                };
                let row =
                    |orders: &[_]| std::array::from_fn(|lane| orders.get(lane).map_or(0, entry));
                scp.distances.extend(orders.chunks(LANES).map(row));
            }
        }
        Ok(scp)
    }

    pub fn estimate(&self, words: &[u32]) -> Option<u32> {
        let mut sums = [[0; LANES]; MOST_ROWS];
        for (digits, first) in self.digits.iter().zip(&self.firsts) {
            let state: u32 =
                digits.iter().map(|(variable, stride)| variable.value(words) * stride).sum();
            let rows = &self.distances[first + state as usize * self.rows..][..self.rows];
            if rows[0][0] == DEAD_END {
                return None;
            }
            for (sums, row) in sums.iter_mut().zip(rows) {
                *sums = std::array::from_fn(|lane| sums[lane] + row[lane]);
            }
        }
        sums[..self.rows].as_flattened().iter().copied().max()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.distances[..])
    }

    /// About the nanoseconds that an estimate takes.
    pub fn effort(&self) -> u64 {
        (self.digits.items().len() + self.firsts.len() * (2 + self.rows)) as u64
    }
}
