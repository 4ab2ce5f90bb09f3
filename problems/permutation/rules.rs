//! The rules: a step sends each piece from its place to another.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use statewalk::derived::{Databases, Numbering, Piece, Pieces};
use statewalk::{CancelToken, InputError, Problem, Reversible, Shape};

use super::definition::{Definition, Pair};
use super::goals::Task;
use super::layout::{FORGOTTEN, Layout};
use super::position::Position;
use super::scrambles::{self, Scramble};
use super::solvability::Solvable;
use super::symmetries::{self, Symmetry};

/// One position of a puzzle, to be solved. An action is a step's number.
#[derive(Clone, Debug)]
pub struct Permutation {
    pub(super) definition: Arc<Definition>,
    pub(super) layout: Layout,
    start: Places,
    goals: Vec<Places>,
    /// Why the steps cannot reach any goal, if that is known.
    obstacle: Option<String>,
    solvable: Solvable,
    numbering: Option<Numbering>,
    databases: Option<Databases>,
    symmetries: OnceLock<Vec<Symmetry>>,
}

/// The place of each piece that can move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Places {
    few: [u8; FEW],
    /// In place of those, for a puzzle with more pieces.
    many: Option<Box<[u8]>>,
}

const FEW: usize = 32;

impl Problem for Permutation {
    type State = Places;
    type Code = Places;
    type Action = u16;
    type Cost = u32;

    fn start(&self) -> Places {
        self.start.clone()
    }

    fn encode(&self, places: &Places) -> Places {
        places.clone()
    }

    #[inline]
    fn borrow_code<'s>(&self, places: &'s Places) -> Cow<'s, Places> {
        Cow::Borrowed(places)
    }

    #[inline]
    fn successors(&self, places: &Places, emit: impl FnMut(u16, Places, u32)) {
        self.successors_where(places, |_| true, emit);
    }

    #[inline]
    fn successors_where(
        &self,
        places: &Places,
        is_wanted: impl Fn(&u16) -> bool,
        mut emit: impl FnMut(u16, Places, u32),
    ) {
        let Layout { runs, tables, alike, .. } = &self.layout;
        for (step, tables) in
            (0..).zip(tables.chunks_exact(runs.len())).filter(|(step, _)| is_wanted(step))
        {
            let mut next = Places::new(self.layout.len(), std::iter::empty());
            let bytes = next.bytes_mut();
            for (run, table) in runs.iter().zip(tables) {
                let pairs = bytes[run.clone()].iter_mut().zip(&places.bytes()[run.clone()]);
                pairs.for_each(|(to, &from)| *to = table[usize::from(from)]);
            }
            alike.iter().for_each(|kind| bytes[kind.clone()].sort_unstable());
            emit(step, next, 1);
        }
    }

    #[inline]
    fn is_goal(&self, places: &Places) -> bool {
        self.goals.contains(places)
    }

    #[inline]
    fn heuristic(&self, places: &Places) -> Option<u32> {
        self.databases.as_ref().map_or(Some(0), |databases| databases.estimate(self, places))
    }

    #[inline]
    fn undoes(&self, &last: &u16, &next: &u16) -> bool {
        self.definition.pair(last.into(), next.into()) == Pair::Nothing
    }

    #[inline]
    fn is_redundant(&self, &last: &u16, &next: &u16) -> bool {
        self.definition.pair(last.into(), next.into()) != Pair::Needed
    }

    fn why_unsolvable(&self, _: &Places) -> Option<String> {
        self.obstacle.clone()
    }

    #[inline]
    fn shape(&self) -> Shape {
        let shape = Shape::new().equal_steps().undirected();
        // A search that checks for no cycles would never end without a solution.
        if self.solvable == Solvable::Unknown { shape } else { shape.undo_suffices() }
    }

    #[inline]
    fn number(&self, places: &Places) -> Option<usize> {
        self.numbering.as_ref()?.number(self, places)
    }

    fn numbers(&self) -> Option<usize> {
        self.numbering.as_ref().map(Numbering::count)
    }

    #[inline]
    fn state_of(&self, number: usize) -> Option<Places> {
        Some(self.numbering.as_ref()?.state(self, number))
    }

    fn heap_bytes(&self, _: &Places) -> usize {
        if self.layout.len() > FEW { self.layout.len() } else { 0 }
    }
}

impl Reversible for Permutation {
    fn goals(&self) -> Vec<Places> {
        self.goals.clone()
    }

    fn predecessors(&self, places: &Places, mut emit: impl FnMut(Places, u32)) {
        self.successors(places, |_, earlier, cost| emit(earlier, cost));
    }
}

impl Pieces for Permutation {
    fn pieces(&self) -> Vec<Piece> {
        self.layout.pieces()
    }

    #[inline]
    fn locate(&self, places: &Places, mut put: impl FnMut(usize, usize)) {
        (0..self.layout.len())
            .zip(places.bytes())
            .for_each(|(piece, &place)| put(piece, place.into()));
    }

    #[inline]
    fn arrange(&self, placed: &[(usize, usize)]) -> Places {
        Places::new(self.layout.len(), placed.iter().copied())
    }

    fn goal_states(&self) -> Vec<Places> {
        self.goals()
    }

    fn rules(&self) -> String {
        let places = |table: &[u8; 256]| {
            table.iter().take_while(|&&place| place != FORGOTTEN).copied().collect()
        };
        let tables: Vec<Vec<u8>> = self.layout.tables.iter().map(places).collect();
        format!("{:?} {tables:?}", self.layout.runs)
    }

    fn symmetries(&self) -> usize {
        self.found_symmetries().len()
    }

    fn reflect(&self, symmetry: usize, piece: usize, place: usize) -> (usize, usize) {
        let (partner, places) = &self.found_symmetries()[symmetry][piece];
        // No step leads to a place that has no image.
        (*partner, Some(places[place]).filter(|&it| it != FORGOTTEN).map_or(0, usize::from))
    }
}

impl Permutation {
    /// The position after a scramble such as `R U R'` or `x [R, U]2`, the word `solved`, or a
    /// position as it is shown. A solution is for the grip in which the scramble ends.
    pub fn new(definition: &Arc<Definition>, scramble: &str) -> Result<Self, InputError> {
        let scramble = scrambles::read_one(definition, scramble)?;
        Self::of(definition, &scramble, usize::MAX, &CancelToken::new())
    }

    /// Takes its heuristic from tables that were derived for it.
    #[must_use]
    pub fn guided_by(self, databases: Databases) -> Self {
        Self { databases: Some(databases), ..self }
    }

    fn found_symmetries(&self) -> &[Symmetry] {
        self.symmetries.get_or_init(|| {
            let goals: Vec<&[u8]> = self.goals.iter().map(|it| self.own_bytes(it)).collect();
            symmetries::find(&self.layout, &goals, self.own_bytes(&self.start))
        })
    }

    fn own_bytes<'p>(&self, places: &'p Places) -> &'p [u8] {
        &places.bytes()[..self.layout.len()]
    }

    pub(super) fn of(
        definition: &Arc<Definition>,
        scramble: &Scramble,
        memory: usize,
        cancel: &CancelToken,
    ) -> Result<Self, InputError> {
        /// An array for more states than this would never fit.
        const MOST_NUMBERED: u64 = 1 << 40;
        let Task { start, goals, solvable } = Task::new(definition, scramble, memory, cancel)?;
        let layout = Layout::new(definition, &start);
        let places = |position: &Position| match layout.bytes(position) {
            Ok(bytes) => {
                Ok(Places::new(bytes.len(), bytes.into_iter().map(usize::from).enumerate()))
            }
            Err(piece) => Err(format!("no moves can solve {}", piece.spot(&definition.sets))),
        };
        let (start, first) = (places(&start).map_err(InputError::new)?, places(&goals[0]));
        let mut goals: Vec<Places> = goals.iter().flat_map(places).collect();
        // The cache tells goals apart by their order too.
        goals.sort_unstable_by(|one, other| one.bytes().cmp(other.bytes()));
        goals.dedup();
        let outside = "the position is not in the group that the moves generate";
        let outside = (solvable == Solvable::No).then(|| outside.to_owned());
        let obstacle = first.err().filter(|_| goals.is_empty()).or(outside);
        let numbering = Numbering::new(&layout.pieces())
            .filter(|numbering| numbering.count() as u64 <= MOST_NUMBERED);
        let (definition, databases, symmetries) = (definition.clone(), None, OnceLock::new());
        Ok(Self {
            definition,
            layout,
            start,
            goals,
            obstacle,
            solvable,
            numbering,
            databases,
            symmetries,
        })
    }
}

impl Places {
    #[inline]
    fn new(pieces: usize, placed: impl Iterator<Item = (usize, usize)>) -> Self {
        let many = (pieces > FEW).then(|| vec![FORGOTTEN; pieces].into());
        let mut places = Self { few: [FORGOTTEN; FEW], many };
        let bytes = places.bytes_mut();
        placed.for_each(|(piece, place)| {
            bytes.get_mut(piece).into_iter().for_each(|byte| *byte = place as u8)
        });
        places
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        self.many.as_deref().unwrap_or(&self.few)
    }

    #[inline]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        self.many.as_deref_mut().unwrap_or(&mut self.few)
    }
}
