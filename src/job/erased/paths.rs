//! What only a path problem can be asked: to list and to count its paths.

use super::draw::{self, MarkedMap};
use super::plan::{Each, Plan};
use super::row::Terms;
use crate::cost::is_same;
use crate::lab::{Number, Run, Status};
use crate::{AllCheapest, Budget, Caveat, CheapestPaths, LooplessPaths, PathsError, SearchError};
use crate::{Show, SolutionOf, StopReason, count_paths};

/// The cheapest paths of a problem, in figures.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PathCount {
    /// How many there are. Only a count that reached its limit has both this and a reason.
    pub solutions: Option<u128>,
    /// Why the count is not complete.
    pub reason: Option<String>,
    /// What each costs.
    pub cost: Option<Number>,
    /// How many states lie on any of them. A count by layers does not know.
    pub states: Option<u64>,
    /// The heuristic's name.
    pub heuristic: String,
    /// The time of the count.
    pub seconds: f64,
}

impl PathCount {
    pub(in crate::job) fn stopped(reason: impl ToString) -> Self {
        Self { reason: Some(reason.to_string()), ..Self::default() }
    }

    fn of(paths: Result<u128, PathsError>, is_unique: bool, limit: Option<u64>) -> Self {
        let at_least = match paths {
            Ok(paths) => paths,
            Err(PathsError::Overflow) => u128::MAX,
            Err(_) => 1 + u128::from(!is_unique),
        };
        match (limit.map(u128::from).filter(|&limit| at_least >= limit), paths) {
            (solutions @ Some(_), _) => Self { solutions, ..Self::stopped(StopReason::Solutions) },
            (None, Ok(paths)) => Self { solutions: Some(paths), ..Self::default() },
            (None, Err(why)) => Self::stopped(why),
        }
    }
}

pub(in crate::job) trait Paths {
    fn cheapest(&self, plan: &Plan<'_>, each: Each<'_>) -> Result<Run, SearchError>;
    /// The paths that repeat no state, cheapest first.
    fn loopless(&self, plan: &Plan<'_>, each: Each<'_>) -> Result<Run, SearchError>;
    fn count(&self, budget: &Budget, limit: Option<u64>) -> Result<PathCount, SearchError>;
}

fn shown<P: Show>(problem: &P, path: &SolutionOf<P>, mut run: Run, plan: &Plan<'_>) -> Run {
    if plan.draws {
        run.drawing = draw::solution(problem, problem.map().map(MarkedMap::new), Some(path));
    }
    run.states = Terms { rewards: None, lists_states: plan.lists_states }.states(problem, path);
    run.with_solution(problem, path)
}

impl<P: Show> Paths for P {
    fn cheapest(&self, plan: &Plan<'_>, each: Each<'_>) -> Result<Run, SearchError> {
        let mut search = plan.limits.search(&AllCheapest, self)?;
        let caveat = self.shape().can_overestimate.then(|| Caveat::MayOverestimate.to_string());
        for found in search.solutions(&plan.limits.budget) {
            let found = found?;
            let mut run = Run::new(Status::Solved, caveat.clone(), found.stats);
            run.lower_bound = Some(Number::of(found.lower_bound, self.cost_unit()));
            run.optimal = found.optimal;
            if each(shown(self, &found.solution, run, plan)).is_break() {
                break;
            }
        }
        Ok(Run::of_report(self, &search.report()))
    }

    fn loopless(&self, plan: &Plan<'_>, each: Each<'_>) -> Result<Run, SearchError> {
        let (limits, unit, mut cheapest) = (&plan.limits, self.cost_unit(), None);
        let mut paths = LooplessPaths::new(self, &limits.budget)
            .within(limits.max_depth, limits.cost_bound(unit)?);
        let stop = loop {
            let path = match paths.next() {
                Some(Ok(path)) => path,
                other => break other.and_then(Result::err),
            };
            let mut run = Run::new(Status::Solved, None, paths.stats());
            let least = *cheapest.get_or_insert(path.cost);
            // A bound on depth may hide a cheaper path.
            if limits.max_depth.is_none() {
                (run.lower_bound, run.optimal) =
                    (Some(Number::of(least, unit)), is_same(least, path.cost));
            }
            if each(shown(self, &path, run, plan)).is_break() {
                break None;
            }
        };
        let (status, reason) = match stop {
            Some(PathsError::Search(fault)) => return Err(fault),
            None | Some(PathsError::Stopped(StopReason::DepthBound | StopReason::CostBound))
                if cheapest.is_some() =>
            {
                (Status::Solved, None)
            }
            Some(stop) => (Status::Stopped, Some(stop.to_string())),
            None => {
                let proof = self.why_unsolvable(&self.start());
                (Status::Unsolvable, proof.or_else(|| Some("no goal can be reached".to_owned())))
            }
        };
        Ok(Run::new(status, reason, paths.stats()))
    }

    fn count(&self, budget: &Budget, limit: Option<u64>) -> Result<PathCount, SearchError> {
        if self.shape().is_layered {
            return match count_paths(self, budget) {
                Ok(found) => Ok(PathCount {
                    cost: found.map(|(cost, _)| Number::of(cost, self.cost_unit())),
                    ..PathCount::of(Ok(found.map_or(0, |(_, count)| count)), false, limit)
                }),
                Err(PathsError::Search(fault)) => Err(fault),
                Err(PathsError::Overflow) => {
                    Ok(PathCount::of(Err(PathsError::Overflow), false, limit))
                }
                Err(stop) => Ok(PathCount::stopped(stop)),
            };
        }
        let paths = match CheapestPaths::find(self, budget) {
            Ok(paths) => paths,
            Err(PathsError::Search(fault)) => return Err(fault),
            Err(stop) => return Ok(PathCount::stopped(stop)),
        };
        let count = paths.count();
        Ok(PathCount {
            cost: paths.cost().map(|cost| Number::of(cost, self.cost_unit())),
            states: (count != Err(PathsError::FreeCycles)).then(|| paths.states().count() as u64),
            ..PathCount::of(count, paths.is_unique(), limit)
        })
    }
}
