//! One pattern database (Culberson and Schaeffer 1998): the cost of solving some of the pieces,
//! for each way to place them.

use super::DeriveError;
use super::check::UNLISTED_GOALS;
use super::numbering::{MOST_NUMBERED, Numbering};
use super::pieces::{Group, NOWHERE, members};
use super::puzzle::Puzzle;
use super::sweep::{Expand, GREATEST_VALUE, Sweep, filled};
use crate::search::Limiter;
use crate::space::check::Fault;
use crate::space::{Graph, Vertex};
use crate::{Entries, SearchError, StopReason};

const DEAD_END: u8 = u8::MAX;
/// An entry's byte, and its two-byte cell while it is built.
const BYTES_TO_BUILD: usize = 3;
/// What an entry, and each of its moves, is allowed beyond that if the moves are stored.
const BYTES_IN_A_GRAPH: (usize, usize) = (8, 24);
/// The vertex of a state that the starts do not lead to.
const UNSEEN: Vertex = Vertex::MAX;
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
    /// Whether it was built, and not loaded.
    pub is_new: bool,
}

impl Table {
    /// The entry with this number. It is only found here, and not yet read.
    #[inline(always)]
    pub fn numbered(&self, number: Option<usize>) -> &u8 {
        number.and_then(|number| self.entries.get(number)).unwrap_or(&0)
    }

    /// The units of cost that are left at least, or `None` at a dead end.
    #[inline(always)]
    pub fn value(&self, entry: &u8) -> Option<u32> {
        (*entry != DEAD_END).then(|| u32::from(*entry) * self.scale)
    }

    /// Whether the sampled moves could be those that the table was made from: along none of them
    /// does a value change by more than the move costs.
    pub fn agrees_with(&self, puzzle: &Puzzle<'_>) -> bool {
        let count =
            if puzzle.is_from_goals() { puzzle.observed.len() } else { puzzle.around_starts };
        let entry = |places: &[u16]| self.numbered(self.numbering.rank(places));
        let value = |places: &[u16]| self.value(entry(places)).map_or(f64::MAX, f64::from);
        puzzle.observed[..count].iter().all(|observed| {
            let here = value(&observed.places);
            let is_consistent = observed.moves.iter().all(|step| {
                let rise = value(&step.places) - here;
                (if puzzle.is_from_goals() { rise } else { -rise })
                    < step.cost / puzzle.unit + f64::from(self.scale)
            });
            is_consistent && (here == 0.0 || !observed.is_goal)
        })
    }
}

/// What building any table of a puzzle needs.
pub(super) struct TableMaker<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub threads: usize,
    pub limiter: Limiter,
}

impl TableMaker<'_> {
    /// What an entry takes while its table is built, as far as can be foreseen.
    pub fn bytes_to_build(&self) -> usize {
        let in_graph = BYTES_IN_A_GRAPH.0 + BYTES_IN_A_GRAPH.1 * self.puzzle.branching();
        BYTES_TO_BUILD + if self.puzzle.is_from_goals() { 0 } else { in_graph }
    }

    /// Builds the table of some groups, and gives the mean of its values too. If it `owns_context`,
    /// as one table of a sum may, it pays for the context's moves. `report` takes the states reached.
    pub fn build(
        &self,
        groups: &[&Group],
        owns_context: bool,
        memory: usize,
        report: &dyn Fn(usize),
    ) -> Result<(Table, f64), DeriveError> {
        let fits = |it: &Numbering| it.count() <= (memory / BYTES_TO_BUILD).min(UNSEEN as usize);
        let numbering = self.puzzle.numbering(groups).filter(fits).ok_or(StopReason::Memory)?;
        let (pattern, states) = (members(groups), numbering.count());
        let mut pays = vec![false; self.puzzle.pieces.len()];
        let context = self.puzzle.context.iter().filter(|_| owns_context).flatten();
        pattern.iter().chain(context).for_each(|&piece| pays[piece] = true);
        let successors: &Expand<'_> =
            &|states, steps| self.successors(&numbering, &pays, states, steps);
        let mut goals = numbers(&numbering, &self.puzzle.goals)?;

        let (scale, entries, mean) = if self.puzzle.is_from_goals() {
            // Each move can be taken back, so the way out from a goal costs what the way in does.
            let sweep = Sweep::new(states, &goals)?;
            let beyond = self.finish(&sweep, states, successors, report)?;
            packed(states, beyond, (0..states).map(|state| (state, sweep.value(state))))?
        } else {
            let (vertices, reversed) =
                self.reachable(&numbering, &mut goals, successors, memory)?;
            goals.retain(|&goal| vertices[goal] != UNSEEN);
            goals.iter_mut().for_each(|goal| *goal = vertices[*goal] as usize);
            let predecessors: &Expand<'_> = &|later, steps| {
                let edges = later.iter().flat_map(|&vertex| reversed.leaving(vertex as Vertex));
                edges.for_each(|(earlier, cost)| steps.push((earlier as usize, cost)));
                Ok(())
            };
            let sweep = Sweep::new(reversed.len(), &goals)?;
            let beyond = self.finish(&sweep, states, predecessors, report)?;
            // With no goal in sight, `is_goal` may just not know an abstract one.
            let is_blind = self.puzzle.goals.is_empty() && goals.is_empty();
            let known = vertices.iter().enumerate().filter(|&(_, &it)| !is_blind && it != UNSEEN);
            packed(states, beyond, known.map(|(state, &it)| (state, sweep.value(it as usize))))?
        };
        Ok((Table { pattern, numbering, scale, entries, is_new: true }, mean))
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
        let Puzzle { rules, is_additive, unit, .. } = *self.puzzle;
        let (mut is_misplaced, mut has_bad_cost) = (false, false);
        for &state in states {
            let placed = numbering.unrank(state, &mut placed);
            rules.moves(placed, &mut places, &mut |places, cost, payer| {
                let is_paid = !is_additive | payer.is_some_and(|it| pays.get(it) == Some(&true));
                let units = ((cost / unit) as u16).min(GREATEST_VALUE) * u16::from(is_paid);
                has_bad_cost |= cost.is_nan() | (cost < 0.0);
                match numbering.rank(places) {
                    Some(next) => steps.push((next, units)),
                    None => is_misplaced = true,
                }
            });
        }
        rules.unless_failed()?;
        match (is_misplaced, has_bad_cost) {
            (true, _) => Err(misplaced()),
            (_, true) => Err(DeriveError::unsound(Fault::BadCost, SearchError::InvalidCost)),
            _ => Ok(()),
        }
    }

    /// Runs a sweep for a table of this many states. If it ends before it has reached all, it gives
    /// a value that none of the rest is below.
    fn finish(
        &self,
        sweep: &Sweep,
        states: usize,
        expand: &Expand<'_>,
        report: &dyn Fn(usize),
    ) -> Result<Option<u16>, DeriveError> {
        let mut last_layer = sweep.reached();
        let may_end_early = self.puzzle.shape.has_equal_steps
            && !self.puzzle.is_additive
            && states > LEAST_CUT_SHORT;
        while let Some(value) = sweep.next_value() {
            let before = sweep.reached();
            self.limiter.clock().poll()?;
            sweep.expand_all(value, expand, self.threads, &self.limiter, report)?;
            // Expanding the layer just reached is most of the work, and may show little but that
            // the states left come next. The last layer missed a share of those before it; were
            // moves random, a layer k times as large would miss that share to the power of k.
            let (layer, left) = (sweep.reached() - before, (states - sweep.reached()) as f64);
            let share = (left / (states - before) as f64).powf(layer as f64 / last_layer as f64);
            if may_end_early && share * left < MOST_UNDERVALUED * states as f64 && layer > 0 {
                return Ok(Some(value + 2));
            }
            last_layer = layer;
        }
        Ok(None)
    }

    /// Walks forwards from the starts, and gives each numbered state's vertex and the moves turned
    /// round. It finds the goals on its way, if they are not listed.
    fn reachable(
        &self,
        numbering: &Numbering,
        goals: &mut Vec<usize>,
        successors: &Expand<'_>,
        memory: usize,
    ) -> Result<(Vec<Vertex>, Graph<u16>), DeriveError> {
        let for_entries = numbering.count().saturating_mul(1 + size_of::<Vertex>());
        let for_graph = memory.checked_sub(for_entries).ok_or(StopReason::Memory)?;
        let (mut vertices, mut states) = (filled(numbering.count(), || UNSEEN)?, Vec::new());
        let mut vertex_for = |state: usize, states: &mut Vec<u32>| {
            if vertices[state] == UNSEEN {
                vertices[state] = states.len() as Vertex;
                states.push(state as u32);
            }
            vertices[state]
        };
        for start in numbers(numbering, &self.puzzle.starts)? {
            vertex_for(start, &mut states);
        }
        let (mut graph, mut steps) = (Graph::default(), Vec::new());
        let mut clock = self.limiter.clock();
        while let Some(from) = states.get(graph.len()).map(|&state| state as usize) {
            // The lists double unasked, and then the graph is copied.
            let bytes = graph.bytes() + size_of_val(&states[..]);
            if bytes > for_graph / 2 {
                return Err(StopReason::Memory.into());
            }
            clock.probe_memory(2 * bytes, 0).and_then(|()| clock.tick())?;
            if self.puzzle.goals.is_empty() && self.is_goal(numbering, from)? {
                goals.push(from);
            }
            successors(&[from], &mut steps)?;
            for (to, cost) in steps.drain(..).filter(|&(to, _)| to != from) {
                graph.add_edge(vertex_for(to, &mut states), cost);
            }
            graph.end_vertex();
        }
        drop(states);
        Ok((vertices, graph.reversed(graph.len())))
    }

    fn is_goal(&self, numbering: &Numbering, state: usize) -> Result<bool, DeriveError> {
        let rules = self.puzzle.rules;
        let mut placed = numbering.unrank(state, &mut [(0, 0); MOST_NUMBERED]).to_vec();
        let is_goal = rules.is_goal(&placed);
        placed.retain(|&(piece, _)| self.puzzle.pieces[piece].is_context);
        match rules.is_goal(&placed) == is_goal {
            true => Ok(is_goal),
            false => Err(DeriveError::unsound(Fault::FalseGoals, UNLISTED_GOALS)),
        }
    }
}

fn numbers(numbering: &Numbering, states: &[Vec<u16>]) -> Result<Vec<usize>, DeriveError> {
    states.iter().map(|places| numbering.rank(places).ok_or_else(misplaced)).collect()
}

fn misplaced() -> DeriveError {
    let detail = "`locate` leaves a piece out, or puts it where it cannot be";
    DeriveError::unsound(Fault::MisplacedPiece, detail)
}

/// The scale, the entries and their mean value. A state that is not among the `values` gets 0.
fn packed(
    states: usize,
    beyond: Option<u16>,
    values: impl Iterator<Item = (usize, Option<u16>)> + Clone,
) -> Result<(u32, Entries, f64), StopReason> {
    let capped = |value: Option<u16>| value.map(|it| it.min(beyond.unwrap_or(it))).or(beyond);
    let (mut greatest, mut sum, mut count) = (0, 0, 0);
    for value in values.clone().map(|(_, value)| capped(value)) {
        greatest = greatest.max(value.unwrap_or(0));
        (sum, count) = (sum + u64::from(value.unwrap_or(0)), count + u64::from(value.is_some()));
    }
    let scale = greatest / u16::from(DEAD_END) + 1;
    let entry_of: Vec<u8> = (0..=greatest).map(|value| (value / scale) as u8).collect();
    let mut entries = Entries::zeroed(states).ok_or(StopReason::Memory)?;
    for (state, value) in values {
        entries[state] = capped(value).map_or(DEAD_END, |value| entry_of[usize::from(value)]);
    }
    Ok((scale.into(), entries, sum as f64 / count.max(1) as f64))
}
