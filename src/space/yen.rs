//! Yen's algorithm (1971) for loopless paths in order of cost, with Lawler's shortcut (1972).
//!
//! Each path that is found splits the remaining ones by the step at which they first leave it. The
//! cheapest of each part is one A* search, which avoids the path so far and the steps already taken.
//! A part is searched only once its lower bound is the least, and the searches sharpen the
//! heuristic that gives those bounds, so most parts never are.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::PathsError;
use super::detour::Detour;
use super::explicit::{Edge, Explicit, Source};
use crate::search::Limiter;
use crate::{AStar, Budget, Cost, ReportOf, Search, SearchError, Stats, StopReason, Workspace};

/// The paths that begin with the edges of `prefix`, and go on by none of the `banned` ones.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    prefix: Vec<usize>,
    banned: Vec<usize>,
}

/// What is known of a part's cheapest path.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cheapest {
    Found(Vec<usize>),
    Bounded,
}

pub(super) struct Yen {
    graph: Explicit,
    limiter: Limiter,
    pub max_depth: u64,
    /// The rank of the cost bound.
    pub max_cost: u128,
    /// Each part, after the rank of its cheapest path's cost or of a lower bound on that.
    candidates: BinaryHeap<Reverse<(u128, Cheapest, Part)>>,
    candidate_bytes: usize,
    /// The last path that was given, and its part, which is still to be split.
    last: Option<(Vec<usize>, Part)>,
    pub stats: Stats,
    /// The expansions when the heuristic was last sharpened.
    learnt_at: u64,
    /// The first bound that cut a path.
    cut: Option<StopReason>,
}

impl Yen {
    pub fn new(budget: &Budget, max_cost: u128) -> Self {
        Self {
            graph: Explicit::new(),
            limiter: Limiter::new(budget),
            max_depth: u64::MAX,
            max_cost,
            candidates: BinaryHeap::new(),
            candidate_bytes: 0,
            // A path of one edge that does not exist, which every other leaves at once.
            last: Some((vec![usize::MAX], Part::default())),
            stats: Stats::default(),
            learnt_at: 0,
            cut: None,
        }
    }

    /// The next path's edges, each with the number of like ones before it. Costs are whole or real.
    pub fn next(
        &mut self,
        source: &mut dyn Source,
        is_whole: bool,
    ) -> Result<Option<Vec<(Edge, usize)>>, PathsError> {
        let Some((path, part)) = self.last.take() else { return Ok(None) };
        let graph = RefCell::new(std::mem::replace(&mut self.graph, Explicit::new()));
        let cheapest = match is_whole {
            true => self.cheapest_after::<u128>(&path, &part, &graph, source)?,
            false => self.cheapest_after::<f64>(&path, &part, &graph, source)?,
        };
        self.graph = graph.into_inner();
        let Some((path, part)) = cheapest else {
            return self.cut.map_or(Ok(None), |bound| Err(PathsError::Stopped(bound)));
        };
        let edges = self.graph.describe(&path);
        self.last = Some((path, part));
        Ok(Some(edges))
    }

    /// Gives no more paths.
    pub fn end(&mut self) {
        self.last = None;
    }

    /// The cheapest path that is left without this one, and its part.
    fn cheapest_after<C: Cost>(
        &mut self,
        path: &[usize],
        part: &Part,
        graph: &RefCell<Explicit>,
        source: &mut dyn Source,
    ) -> Result<Option<(Vec<usize>, Part)>, PathsError> {
        let (source, mut workspace) = (RefCell::new(source), Workspace::new());
        let mut detour = Detour::<C>::new(graph, &source);
        self.split(path, part, &mut detour)?;
        while let Some(Reverse((_, cheapest, part))) = self.candidates.pop() {
            detour.return_to_start();
            if let Cheapest::Found(path) = cheapest {
                return Ok(Some((path, part)));
            }
            self.learn_if_due::<C>(&mut graph.borrow_mut());
            part.prefix.iter().try_for_each(|&edge| detour.follow(edge))?;
            detour.banned.clone_from(&part.banned);
            if let Some(solution) =
                self.search(&detour, part.prefix.len(), &mut workspace)?.solution()
            {
                let path = [&part.prefix[..], &solution.actions[1..]].concat();
                self.candidate_bytes += size_of_val(&path[..]);
                self.candidates.push(Reverse((solution.cost.rank(), Cheapest::Found(path), part)));
            }
        }
        Ok(None)
    }

    /// Bounds each part that is left of this one without its cheapest path.
    fn split<C: Cost>(
        &mut self,
        path: &[usize],
        part: &Part,
        detour: &mut Detour<'_, '_, C>,
    ) -> Result<(), PathsError> {
        part.prefix.iter().try_for_each(|&edge| detour.follow(edge))?;
        for step in part.prefix.len()..path.len() {
            if step > part.prefix.len() {
                detour.follow(path[step - 1])?;
            }
            let inherited = if step == part.prefix.len() { &part.banned[..] } else { &[] };
            detour.banned = [inherited, &[path[step]]].concat();
            if let Some(bound) = detour.lower_bound()? {
                let part = Part { prefix: path[..step].to_vec(), banned: detour.banned.clone() };
                self.candidate_bytes += 200 + size_of::<usize>() * (step + part.banned.len());
                self.candidates.push(Reverse((bound.rank(), Cheapest::Bounded, part)));
                self.limiter.clock().poll().map_err(PathsError::Stopped)?;
                if self.candidate_bytes > self.limiter.memory {
                    return Err(PathsError::Stopped(StopReason::Memory));
                }
            }
        }
        Ok(())
    }

    /// Learning takes about as long as expanding the whole graph, so it waits until the searches
    /// have done as much. It takes about as much memory as the graph, too.
    fn learn_if_due<C: Cost>(&mut self, graph: &mut Explicit) {
        let is_due = self.stats.expanded - self.learnt_at > graph.nodes.len() as u64;
        if is_due && self.candidate_bytes + 4 * graph.bytes() < self.limiter.memory {
            graph.learn::<C>(self.limiter.clock());
            self.learnt_at = self.stats.expanded;
        }
    }

    fn search<'a, 's, C: Cost>(
        &mut self,
        detour: &Detour<'a, 's, C>,
        steps: usize,
        workspace: &mut Workspace<Detour<'a, 's, C>>,
    ) -> Result<ReportOf<Detour<'a, 's, C>>, PathsError> {
        // The edge to a start is no step, and the whole prefix is one.
        let mut search = Search::new(AStar, detour)
            .max_depth(self.max_depth.saturating_add(2).saturating_sub(steps as u64))
            .max_cost(C::from_rank(self.max_cost))
            .reusing(std::mem::take(workspace));
        // The graph grows as it is searched, so it is weighed between slices of the search.
        let report = loop {
            let held = self.candidate_bytes
                + detour.graph.borrow().bytes()
                + detour.source.borrow().bytes();
            let allowed = self.limiter.memory.saturating_sub(held);
            let mut slice = self.limiter.share(self.limiter.remaining().min(256), allowed);
            self.limiter.probe_memory(held, 0).map_err(PathsError::Stopped)?;
            let pause = search.run_within(&mut slice)?;
            self.limiter.settle(&slice);
            detour.error.take().map_or(Ok(()), Err)?;
            self.stats.bytes = self.stats.bytes.max(held as u64 + search.stats().bytes);
            if pause != Some(StopReason::Expansions) || self.limiter.remaining() == 0 {
                break search.report();
            }
        };
        *workspace = search.into_workspace();
        self.stats.add(&report.stats);
        match report.stop_reason() {
            _ if report.caveat.is_some() => {
                Err(SearchError::BrokenContract("the heuristic overestimates").into())
            }
            Some(bound @ (StopReason::DepthBound | StopReason::CostBound)) => {
                self.cut.get_or_insert(bound);
                Ok(report)
            }
            Some(reason) => Err(PathsError::Stopped(reason)),
            None => Ok(report),
        }
    }
}
