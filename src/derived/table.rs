//! One pattern database (Culberson and Schaeffer 1998): the cost of solving some of the pieces,
//! for each way to place them.

use super::DeriveError;
use super::check::UNLISTED_GOALS;
use super::entries::{Entries, filled, zeroed};
use super::numbering::{MOST_NUMBERED, Numbering};
use super::pieces::{Group, NOWHERE};
use super::survey::Survey;
use super::sweep::{Expand, GREATEST_VALUE, Sweep};
use crate::StopReason;
use crate::lab::Fault;
use crate::search::Limiter;

pub(super) const DEAD_END: u8 = u8::MAX;
/// An entry's byte, and its two-byte cell while it is built.
pub(super) const BYTES_TO_BUILD: usize = 3;
/// A smaller table is always built to its end, so that it knows every dead end.
const LEAST_CUT_SHORT: usize = 1 << 16;
/// A table that is cut short should undervalue at most this share of its states.
const MOST_UNDERVALUED: f64 = 0.04;

pub(super) struct Table {
    /// Its pieces, the context apart.
    pub pattern: Vec<usize>,
    pub numbering: Numbering,
    /// The units of cost that an entry of 1 stands for.
    pub scale: u32,
    pub entries: Entries,
}

impl Table {
    /// The entry for these places. It is only found here, and not yet read.
    #[inline(always)]
    pub fn entry(&self, places: &[u16]) -> &u8 {
        self.numbering.rank(places).and_then(|number| self.entries.get(number)).unwrap_or(&0)
    }

    /// The units of cost that are left at least, or `None` at a dead end.
    #[inline(always)]
    pub fn value(&self, entry: &u8) -> Option<u32> {
        (*entry != DEAD_END).then(|| u32::from(*entry) * self.scale)
    }

    /// Whether the sampled moves could be those that the table was made from: along none of them
    /// does a value change by more than the move costs.
    pub fn agrees_with(&self, survey: &Survey<'_>, unit: f64) -> bool {
        let count =
            if survey.is_from_goals() { survey.observed.len() } else { survey.around_starts };
        let value = |places: &[u16]| self.value(self.entry(places)).map_or(f64::MAX, f64::from);
        survey.observed[..count].iter().all(|observed| {
            let here = value(&observed.places);
            let is_consistent = observed.moves.iter().all(|step| {
                let rise = value(&step.places) - here;
                (if survey.is_from_goals() { rise } else { -rise })
                    < step.cost / unit + f64::from(self.scale)
            });
            is_consistent && (here == 0.0 || !observed.is_goal)
        })
    }
}

/// What building any table of a puzzle needs.
pub(super) struct Workshop<'a> {
    pub survey: &'a Survey<'a>,
    pub is_additive: bool,
    pub unit: f64,
    pub threads: usize,
    pub limiter: Limiter,
}

/// A table to build.
pub(super) struct Order<'a> {
    pub groups: &'a [&'a Group],
    /// Whether it pays for the moves of the context, as one table of a sum may.
    pub owns_context: bool,
    pub memory: usize,
    /// Takes the states reached so far.
    pub report: &'a dyn Fn(usize),
}

/// A move between numbered states, in the list of those into one state.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    cost: u16,
    next: u32,
}

/// A list's end. The list of a state that is not reached is [`UNSEEN`].
const END: u32 = u32::MAX;
const UNSEEN: u32 = END - 1;

/// The moves among the states that the starts lead to, turned round.
struct Reversed {
    first_into: Vec<u32>,
    edges: Vec<Edge>,
    goals: Vec<usize>,
}

impl Workshop<'_> {
    pub fn numbering(&self, groups: &[&Group]) -> Option<Numbering> {
        let with_context: Vec<&Group> =
            groups.iter().copied().chain(&self.survey.context).collect();
        Numbering::of(&self.survey.pieces, &with_context)
    }

    /// What an entry takes while its table is built, as far as can be foreseen.
    pub fn bytes_to_build(&self) -> usize {
        let edges = 2 * size_of::<Edge>() * self.survey.branching();
        BYTES_TO_BUILD + if self.survey.is_from_goals() { 0 } else { 2 * size_of::<u32>() + edges }
    }

    /// Builds a table, and gives the mean of its values too.
    pub fn build(&self, order: &Order<'_>) -> Result<(Table, f64), DeriveError> {
        let fits = |numbering: &Numbering| {
            numbering.count() <= (order.memory / BYTES_TO_BUILD).min(UNSEEN as usize)
        };
        let numbering = self.numbering(order.groups).filter(fits).ok_or(StopReason::Memory)?;
        let mut pays = vec![false; self.survey.pieces.len()];
        let context = self.survey.context.iter().filter(|_| order.owns_context);
        order.groups.iter().copied().chain(context).flatten().for_each(|&piece| pays[piece] = true);
        let successors: &Expand<'_> =
            &|states, steps| self.successors(&numbering, &pays, states, steps);
        let goals = numbers(&numbering, &self.survey.goals)?;
        let pattern = order.groups.iter().copied().flatten().copied().collect();

        let (scale, entries, mean) = if self.survey.is_from_goals() {
            // Each move can be taken back, so the way out from a goal costs what the way in does.
            let (sweep, beyond) = self.sweep(&numbering, &goals, successors, order)?;
            packed(&sweep, beyond, &|_| true)?
        } else {
            let graph = self.reversed(&numbering, goals, successors, order.memory)?;
            let predecessors: &Expand<'_> = &|states, steps| {
                states.iter().for_each(|&state| steps.extend(graph.edges_into(state)));
                Ok(())
            };
            let (sweep, beyond) = self.sweep(&numbering, &graph.goals, predecessors, order)?;
            // With no goal in sight, `is_goal` may just not know an abstract one.
            let is_blind = self.survey.goals.is_empty() && graph.goals.is_empty();
            packed(&sweep, beyond, &|state| !is_blind && graph.first_into[state] != UNSEEN)?
        };
        Ok((Table { pattern, numbering, scale, entries }, mean))
    }

    /// Appends the moves of these states, each with what this table pays for it.
    fn successors(
        &self,
        numbering: &Numbering,
        pays: &[bool],
        states: &[usize],
        steps: &mut Vec<(usize, u16)>,
    ) -> Result<(), DeriveError> {
        let (mut placed, mut places) = ([(0, 0); MOST_NUMBERED], vec![NOWHERE; pays.len() + 1]);
        let (mut is_misplaced, mut has_bad_cost) = (false, false);
        for &state in states {
            self.survey.rules.moves(
                numbering.unrank(state, &mut placed),
                &mut places,
                &mut |places, cost, payer| {
                    let is_paid = !self.is_additive
                        | payer.is_some_and(|payer| pays.get(payer) == Some(&true));
                    let units =
                        ((cost / self.unit) as u16).min(GREATEST_VALUE) * u16::from(is_paid);
                    has_bad_cost |= cost.is_nan() | (cost < 0.0);
                    match numbering.rank(places) {
                        Some(next) => steps.push((next, units)),
                        None => is_misplaced = true,
                    }
                },
            );
        }
        match (is_misplaced, has_bad_cost) {
            (true, _) => Err(misplaced()),
            (_, true) => {
                Err(DeriveError::unsound(Fault::BadCost, "a step's cost is negative or NaN"))
            }
            _ => Ok(()),
        }
    }

    /// Also gives a value that no unreached state is below, if it ends before it has reached all.
    fn sweep(
        &self,
        numbering: &Numbering,
        goals: &[usize],
        expand: &Expand<'_>,
        order: &Order<'_>,
    ) -> Result<(Sweep, Option<u16>), DeriveError> {
        let (states, sweep) = (numbering.count(), Sweep::new(numbering.count(), goals)?);
        let mut last_layer = sweep.reached();
        let may_end_early =
            self.survey.shape.has_equal_steps && !self.is_additive && states > LEAST_CUT_SHORT;
        while let Some(value) = sweep.next_value() {
            let before = sweep.reached();
            self.limiter.clock().poll()?;
            sweep.expand_all(value, expand, self.threads, &self.limiter, order.report)?;
            // Expanding the layer just reached is most of the work, and may show little but that
            // the states left come next. The last layer missed a share of those before it; were
            // moves random, a layer k times as large would miss that share to the power of k.
            let (layer, left) = (sweep.reached() - before, (states - sweep.reached()) as f64);
            let share = (left / (states - before) as f64).powf(layer as f64 / last_layer as f64);
            if may_end_early && share * left < MOST_UNDERVALUED * states as f64 && layer > 0 {
                return Ok((sweep, Some(value + 2)));
            }
            last_layer = layer;
        }
        Ok((sweep, None))
    }

    /// Walks forwards from the starts. It finds the goals on its way, if they are not listed.
    fn reversed(
        &self,
        numbering: &Numbering,
        goals: Vec<usize>,
        successors: &Expand<'_>,
        memory: usize,
    ) -> Result<Reversed, DeriveError> {
        let for_states = numbering.count().saturating_mul(BYTES_TO_BUILD + 2 * size_of::<u32>());
        let for_edges = memory.checked_sub(for_states).ok_or(StopReason::Memory)?;
        let most_edges = (for_edges / (2 * size_of::<Edge>())).min(UNSEEN as usize);
        let mut graph = Reversed {
            first_into: filled(numbering.count(), || UNSEEN)?,
            edges: Vec::new(),
            goals,
        };
        let (mut waiting, mut steps, mut limiter) = (Vec::new(), Vec::new(), self.limiter.clock());
        for start in numbers(numbering, &self.survey.starts)? {
            graph.first_into[start] = END;
            waiting.push(start as u32);
        }
        while let Some(from) = waiting.pop() {
            limiter.tick()?;
            if self.survey.goals.is_empty() && self.is_goal(numbering, from as usize)? {
                graph.goals.push(from as usize);
            }
            successors(&[from as usize], &mut steps)?;
            if graph.edges.len() + steps.len() > most_edges
                || graph.edges.try_reserve(steps.len()).is_err()
            {
                return Err(StopReason::Memory.into());
            }
            for (to, cost) in steps.drain(..).filter(|&(to, _)| to != from as usize) {
                let next = std::mem::replace(&mut graph.first_into[to], graph.edges.len() as u32);
                waiting.extend((next == UNSEEN).then_some(to as u32));
                graph.edges.push(Edge { from, cost, next });
            }
        }
        Ok(graph)
    }

    fn is_goal(&self, numbering: &Numbering, state: usize) -> Result<bool, DeriveError> {
        let (rules, mut placed) =
            (self.survey.rules, numbering.unrank(state, &mut [(0, 0); MOST_NUMBERED]).to_vec());
        let is_goal = rules.is_goal(&placed);
        placed.retain(|&(piece, _)| self.survey.pieces[piece].is_context);
        match rules.is_goal(&placed) == is_goal {
            true => Ok(is_goal),
            false => Err(DeriveError::unsound(Fault::FalseGoals, UNLISTED_GOALS)),
        }
    }
}

impl Reversed {
    fn edges_into(&self, state: usize) -> impl Iterator<Item = (usize, u16)> {
        let edge = |index: u32| self.edges.get(index as usize);
        std::iter::successors(edge(self.first_into[state]), move |last| edge(last.next))
            .map(|edge| (edge.from as usize, edge.cost))
    }
}

fn numbers(numbering: &Numbering, states: &[Vec<u16>]) -> Result<Vec<usize>, DeriveError> {
    states.iter().map(|places| numbering.rank(places).ok_or_else(misplaced)).collect()
}

fn misplaced() -> DeriveError {
    DeriveError::unsound(
        Fault::MisplacedPiece,
        "`locate` leaves a piece out, or puts it where it cannot be",
    )
}

/// The scale, the entries and their mean value. A state that is not `is_known` gets 0.
fn packed(
    sweep: &Sweep,
    beyond: Option<u16>,
    is_known: &impl Fn(usize) -> bool,
) -> Result<(u32, Entries, f64), StopReason> {
    let values = sweep
        .values()
        .map(|value| value.map(|value| value.min(beyond.unwrap_or(value))).or(beyond));
    let (mut greatest, mut sum, mut count) = (0, 0, 0);
    for (_, value) in values.clone().enumerate().filter(|&(state, _)| is_known(state)) {
        greatest = greatest.max(value.unwrap_or(0));
        (sum, count) = (sum + u64::from(value.unwrap_or(0)), count + u64::from(value.is_some()));
    }
    let scale = greatest / u16::from(DEAD_END) + 1;
    let entry_of: Vec<u8> = (0..=greatest).map(|value| (value / scale) as u8).collect();
    let mut entries = zeroed(values.size_hint().0)?;
    for (state, value) in values.enumerate().filter(|&(state, _)| is_known(state)) {
        entries[state] = value.map_or(DEAD_END, |value| entry_of[usize::from(value)]);
    }
    Ok((scale.into(), entries, sum as f64 / count.max(1) as f64))
}
