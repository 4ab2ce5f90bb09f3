//! The search and the tables take turns, and each change of plan begins a new stage.

use std::marker::PhantomData;
use std::sync::Arc;

use super::Auto;
use super::tables::Tables;
use crate::cost::Arithmetic;
use crate::search::{Algorithm, Child, Driver, Ending, Guide, Halt, SendBegun, Stage};
use crate::strategies::{AStarSearch, ByF, IterativeDeepening, Queue, TwoSides, Unweighted};
use crate::{Cost, IdaStar, Problem, SearchError, StopReason};

/// The first turn's expansions. Each later one adds a quarter to those so far.
const FIRST_TURN: u64 = 1 << 10;

/// Begins IDA* on this many threads.
pub(super) type ParallelPasses<P> =
    for<'a> fn(&P, usize, PhantomData<&'a P>) -> Result<SendBegun<'a, P>, SearchError>;

pub(super) struct Stages<'a, P: Problem> {
    auto: Auto<P>,
    current: Current<'a, P>,
    stage: Stage,
    has_started: bool,
    tables: Option<Tables<P>>,
    /// The count of expansions at which the turn ends.
    turn_end: u64,
    /// No solution is cheaper than this, by the earlier stages.
    proved: P::Cost,
}

impl<P: Problem> Algorithm<P> for Stages<'_, P> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        loop {
            if driver.expanded() >= self.turn_end {
                self.turn_end = driver.expanded() + FIRST_TURN.max(driver.expanded() / 4);
                self.offer_tables(driver)?;
            }
            let turn = self.turn_end - driver.expanded();
            let held = self.tables.as_ref().map_or(0, Tables::bytes);
            match driver.take_turn(self.current.algorithm_mut(), turn, held) {
                Err(Halt(Ending::Paused(StopReason::Expansions)))
                    if driver.expansions_left() > 0 => {}
                Err(Halt(Ending::Paused(StopReason::Memory)))
                    if !self.current.is_linear() && driver.expansions_left() > 0 =>
                {
                    self.change(Stage { follows_memory_limit: true, ..self.stage }, driver)?;
                }
                ending => return ending,
            }
        }
    }

    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if !std::mem::replace(&mut self.has_started, true) {
            driver.enter_stage(self.stage, self.guide(driver.problem()));
        }
        self.current.algorithm_mut().start(child, driver)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.proved.greater(self.current.algorithm().lower_bound()?))
    }

    fn rereads_estimates(&self) -> bool {
        matches!(self.current, Current::Bidirectional(_))
    }

    fn uses_dominance(&self) -> bool {
        self.current.algorithm().uses_dominance()
    }
}

impl<'a, P: Problem> Stages<'a, P> {
    pub fn new(auto: Auto<P>, problem: &P) -> Result<Self, SearchError> {
        let (shape, is_above_zero) = (problem.shape(), |h| h != Some(P::Cost::ZERO));
        let uses_heuristic = !shape.can_overestimate;
        let is_guided = uses_heuristic
            && problem.starts().iter().any(|start| is_above_zero(problem.heuristic(start)));
        let backward = || match (auto.backward, auto.deriving) {
            (None, Some(deriving)) => deriving.backward(problem),
            (backward, _) => Ok(backward),
        };
        let current = match is_guided {
            true => Current::informed(&auto, problem, false)?,
            false if P::HAS_DOMINANCE => Current::uniform_cost(),
            false => match backward()? {
                Some(backward) => Current::Bidirectional(Box::new(TwoSides::new(backward))),
                None if shape.has_equal_steps => Current::Bfs(Queue::new(shape)),
                None => Current::uniform_cost(),
            },
        };
        let stage = Stage {
            strategy: current.name(),
            uses_heuristic,
            table_memory: None,
            follows_memory_limit: false,
            generated_before: 0,
        };
        let tables = auto.deriving.map(|deriving| Tables::new(deriving, &auto.ladder));
        let turn_end = if tables.is_some() { FIRST_TURN } else { u64::MAX };
        Ok(Self {
            auto,
            current,
            stage,
            has_started: false,
            tables,
            turn_end,
            proved: P::Cost::ZERO,
        })
    }

    fn offer_tables(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let bound = self.lower_bound().filter(|&it| it < P::Cost::GREATEST).unwrap_or(self.proved);
        let Some(tables) = &mut self.tables else { return Ok(()) };
        let Some(memory) = tables.take_turn(bound, driver)? else { return Ok(()) };
        let stage = Stage { table_memory: Some(memory), follows_memory_limit: false, ..self.stage };
        self.change(stage, driver)
    }

    /// Searches again from the starts, by A* or IDA*.
    fn change(&mut self, stage: Stage, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        let (problem, must_be_linear) =
            (driver.problem(), stage.follows_memory_limit || self.current.is_linear());
        let next = Current::informed(&self.auto, problem, must_be_linear);
        let next = next.map_err(|error| driver.fail(error))?;
        self.proved = self.proved.greater(driver.start_again(self.current.algorithm()));
        (self.stage, self.current) = (Stage { strategy: next.name(), ..stage }, next);
        driver.enter_stage(self.stage, self.guide(problem));
        Ok(())
    }

    fn guide(&self, problem: &P) -> Option<Arc<dyn Guide<P>>> {
        let blind = || problem.shape().can_overestimate.then(|| Arc::new(Blind) as _);
        self.tables.as_ref().and_then(Tables::guide).or_else(blind)
    }
}

struct Blind;

impl<P: Problem> Guide<P> for Blind {
    fn estimate(&self, _: &P, _: &P::State) -> Option<P::Cost> {
        Some(P::Cost::ZERO)
    }
}

/// It is no trait object, so that it is `Send` if the states are.
enum Current<'a, P: Problem> {
    Bfs(Queue<P::Cost>),
    UniformCost(AStarSearch<P, Unweighted<P::Cost>>),
    AStar(AStarSearch<P, Unweighted<P::Cost>>),
    Bidirectional(Box<TwoSides<P>>),
    IdaStar(Box<IterativeDeepening<P, ByF>>),
    ParallelIdaStar(SendBegun<'a, P>),
}

impl<P: Problem> Current<'_, P> {
    fn informed(auto: &Auto<P>, problem: &P, must_be_linear: bool) -> Result<Self, SearchError> {
        let shape = problem.shape();
        let suits_ida_star = shape.has_equal_steps && (shape.is_undo_sufficient || shape.is_tree);
        Ok(match (must_be_linear || (suits_ida_star && !P::HAS_DOMINANCE), auto.parallel) {
            (false, _) => Self::AStar(AStarSearch::new(Unweighted(P::Cost::ZERO))),
            (true, None) => Self::IdaStar(Box::new(IdaStar::new().passes(problem))),
            (true, Some((begin, threads))) => {
                Self::ParallelIdaStar(begin(problem, threads, PhantomData)?)
            }
        })
    }

    fn uniform_cost() -> Self {
        Self::UniformCost(AStarSearch::new(Unweighted(P::Cost::ZERO)))
    }

    fn is_linear(&self) -> bool {
        matches!(self, Self::IdaStar(_) | Self::ParallelIdaStar(_))
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Bfs(_) => "bfs",
            Self::UniformCost(_) => "ucs",
            Self::AStar(_) => "astar",
            Self::Bidirectional(_) => "bidirectional",
            Self::IdaStar(_) | Self::ParallelIdaStar(_) => "ida-star",
        }
    }

    fn algorithm(&self) -> &dyn Algorithm<P> {
        match self {
            Self::Bfs(it) => it,
            Self::UniformCost(it) | Self::AStar(it) => it,
            Self::Bidirectional(it) => &**it,
            Self::IdaStar(it) => &**it,
            Self::ParallelIdaStar(it) => &*it.algorithm,
        }
    }

    fn algorithm_mut(&mut self) -> &mut dyn Algorithm<P> {
        match self {
            Self::Bfs(it) => it,
            Self::UniformCost(it) | Self::AStar(it) => it,
            Self::Bidirectional(it) => &mut **it,
            Self::IdaStar(it) => &mut **it,
            Self::ParallelIdaStar(it) => &mut *it.algorithm,
        }
    }
}
