//! Every strategy on seeded random graphs, against Bellman-Ford and brute force.

use proptest::collection::vec;
use proptest::prelude::Strategy as Generator;
use statewalk::lab::{self, Fault};
use statewalk::{
    AllCheapest, BestFirst, Budget, Cost, Cycles, NamedStrategy, Outcome, Promise, ReportOf,
    Search, StopReason, Strategy, Workspace,
};

use crate::cases::{Case, bounded_cases, for_all, free_cases, tenths};
use crate::graph::Graph;
use crate::oracle::{cheapest, distances, simple_paths};
use crate::roster::{self, Entry, PARALLEL, audit, everyone, named, observed, repeatable};

/// Far more than any of these graphs needs, so that a livelock fails instead of hanging.
const PATIENCE: u64 = 1_000_000;
const ANY: usize = usize::MAX;

/// A case with its ticks turned into costs.
struct Priced<'a, C> {
    case: &'a Case,
    graph: Graph<C>,
    price: fn(i64) -> C,
}

fn whole(ticks: i64) -> i64 {
    ticks
}

/// Crosses from the bucket queue to the heap in the middle of a search.
fn wide(ticks: i64) -> i64 {
    ticks * 700
}

impl<'a, C: Cost> Priced<'a, C> {
    fn new(case: &'a Case, price: fn(i64) -> C) -> Self {
        Self { case, graph: case.graph.priced(price), price }
    }

    fn ticks(&self, cost: C) -> f64 {
        (cost.to_f64() / (self.price)(1).to_f64() * 1e6).round() / 1e6
    }

    fn search(&self, strategy: &dyn Strategy<Graph<C>>) -> Search<'_, Graph<C>> {
        let mut search = Search::new(strategy, &self.graph);
        if let Some(steps) = self.case.max_depth {
            search = search.max_depth(steps as u64);
        }
        if let Some(ticks) = self.case.max_cost {
            search = search.max_cost((self.price)(ticks));
        }
        search
    }

    /// Every strategy, with small parameters too, and every cycle check that ends on this case.
    fn variants(&self) -> Vec<Entry<Graph<C>>> {
        let mut all = everyone();
        all.extend(roster::autos());
        let sized =
            ["weighted-astar:1", "weighted-astar:1.3", "anytime-astar:1", "beam:1", "beam:2"];
        all.extend(sized.map(named));
        all.extend([1, 2, 3, 4, 6, 9].map(|nodes| named(&format!("sma-star:{nodes}"))));
        all.push(("best-first, once".to_owned(), Box::new(BestFirst::new().without_reopening())));
        let ends_unchecked = self.graph.shape.is_tree || self.case.max_depth.is_some();
        for strategy in NamedStrategy::all().filter(|any| any.with_cycles(Cycles::Path).is_some()) {
            for cycles in [Cycles::Table, Cycles::Path, Cycles::Undo] {
                if let Some(variant) = strategy.with_cycles(cycles)
                    && (cycles != Cycles::Undo || ends_unchecked)
                {
                    all.push((format!("{strategy} by {cycles:?}"), variant.reversible()));
                }
            }
        }
        all
    }

    /// What must hold of every report, finished or not.
    fn assert_sound(&self, name: &str, report: &ReportOf<Graph<C>>) {
        let optimum = cheapest(&self.case.graph, ANY).map(|ticks| ticks as f64);
        if let Some(path) = report.solution() {
            self.graph.replay_to_goal(path);
            assert!(path.actions.len() <= self.case.max_depth.unwrap_or(ANY), "{name}: too deep");
            let most = self.case.max_cost.unwrap_or(i64::MAX) as f64;
            assert!(self.ticks(path.cost) <= most, "{name}: too dear");
        }
        if let Outcome::Stopped { closest: Some(path), .. } = &report.outcome {
            self.graph.replay(path);
        }
        if report.optimal {
            assert_eq!(report.cost().map(|cost| self.ticks(cost)), optimum, "{name}: optimal");
            assert!(optimum.is_some(), "{name}: optimal with no solution");
        }
        assert_eq!(report.lower_bound.is_none(), report.is_unsolvable(), "{name}");
        if let Some(optimum) = optimum {
            let bound = report.lower_bound.unwrap_or_else(|| panic!("{name}: unsolvable"));
            assert!(self.ticks(bound) <= optimum, "{name}: bound {bound} is over {optimum}");
        }
    }

    /// What must hold of a run that no budget stopped.
    fn assert_promises_kept(
        &self,
        (name, strategy): &Entry<Graph<C>>,
        report: &ReportOf<Graph<C>>,
    ) {
        let Case { graph, max_depth, max_cost } = self.case;
        let parameter = strategy.name().split_once(':').map(|(_, text)| text.parse().unwrap());
        let (promises, parameter) = (strategy.guarantees(), parameter.unwrap_or(1.0_f64));
        let room = if promises.complete == Promise::IfPathFits { parameter as usize } else { ANY };
        let may_discard = promises.complete == Promise::No || room <= graph.h.len();
        let within = |steps: usize| {
            cheapest(graph, steps.min(max_depth.unwrap_or(ANY)).min(room - 1))
                .filter(|&ticks| ticks <= max_cost.unwrap_or(i64::MAX))
        };
        match report.stop_reason() {
            Some(StopReason::DepthBound) => assert!(max_depth.is_some(), "{name}"),
            Some(StopReason::CostBound) => assert!(max_cost.is_some(), "{name}"),
            Some(StopReason::Discarded) => assert!(may_discard, "{name}"),
            other => assert_eq!(other, None, "{name}"),
        }
        let Some(best) = within(ANY).filter(|_| promises.complete != Promise::No) else { return };
        let Outcome::Solved(path) = &report.outcome else { panic!("{name}: missed a solution") };
        let (cost, best) = (self.ticks(path.cost), best as f64);
        if promises.optimal == Promise::WithinWeight {
            assert!(cost <= parameter * best, "{name}: {cost} against {best}");
        }
        if promises.optimal == Promise::IfEqualSteps {
            let shorter = path.actions.len().checked_sub(1).and_then(within);
            assert_eq!(shorter, None, "{name}: there is a path of fewer steps");
        }
        if roster::is_optimal(strategy)
            || promises.optimal == Promise::IfEqualSteps && graph.shape.has_equal_steps
        {
            assert_eq!(cost, best, "{name}");
            assert!(report.optimal || max_depth.is_some() || may_discard, "{name}: no claim");
        }
    }

    fn assert_answers(&self) {
        for entry in self.variants() {
            let report = self.search(&entry.1).run(&Budget::new().expansions(PATIENCE)).unwrap();
            self.assert_sound(&entry.0, &report);
            self.assert_promises_kept(&entry, &report);
        }
    }

    fn assert_all_cheapest(&self) {
        let Case { graph, max_depth, max_cost } = self.case;
        let mut paths = simple_paths(graph);
        paths.retain(|(cost, (_, edges))| {
            edges.len() <= max_depth.unwrap_or(ANY) && *cost <= max_cost.unwrap_or(i64::MAX)
        });
        let least = paths.first().map(|path| path.0);
        let expected: Vec<_> =
            paths.into_iter().filter(|path| Some(path.0) == least).map(|path| path.1).collect();
        let mut search = self.search(&AllCheapest::new());
        let mut listed = Vec::new();
        for found in search.solutions(&Budget::new().expansions(PATIENCE)) {
            let found = found.unwrap();
            self.graph.replay_to_goal(&found.solution);
            assert!(found.optimal || max_depth.is_some());
            assert!(!found.optimal || least == cheapest(graph, ANY));
            listed.push((found.solution.start().node, found.solution.actions));
        }
        listed.sort();
        assert_eq!(listed, expected);
        self.assert_sound("all-cheapest", &search.report());
    }
}

#[test]
fn whole_costs_match_bellman_ford() {
    for_all(free_cases(), 1000, |case| Priced::new(case, whole).assert_answers());
}

#[test]
fn float_costs_match_bellman_ford() {
    for_all(free_cases(), 500, |case| Priced::new(case, tenths).assert_answers());
}

#[test]
fn costs_too_wide_for_buckets_match_bellman_ford() {
    for_all(free_cases(), 300, |case| Priced::new(case, wide).assert_answers());
}

#[test]
fn bounds_give_a_path_within_them_whenever_there_is_one() {
    for_all(bounded_cases(), 1500, |case| {
        Priced::new(case, whole).assert_answers();
        Priced::new(case, tenths).assert_answers();
    });
}

#[test]
fn bounds_that_cut_nothing_change_no_verdict() {
    for_all(free_cases(), 300, |case| {
        let roomy = Case { max_depth: Some(1000), max_cost: Some(10_000), ..case.clone() };
        let (free, roomy) = (Priced::new(case, whole), Priced::new(&roomy, whole));
        for (name, strategy) in everyone() {
            let verdicts = [&free, &roomy].map(|priced| {
                let report = priced.search(&strategy).run(&Budget::new()).unwrap();
                (
                    report.is_unsolvable(),
                    report.stop_reason(),
                    report.optimal && report.cost() > Some(0),
                )
            });
            assert_eq!(verdicts[0], verdicts[1], "{name}");
        }
    });
}

#[test]
fn a_search_paused_at_every_expansion_is_sound_and_ends_as_an_unbroken_one() {
    for_all(bounded_cases(), 500, |case| {
        let priced = Priced::new(case, whole);
        let mut variants = priced.variants();
        variants.push(("all-cheapest".to_owned(), Box::new(AllCheapest::new())));
        for (name, strategy) in variants {
            let unbroken = priced.search(&strategy).run(&Budget::new()).unwrap();
            let mut search = priced.search(&strategy);
            for allowed in (0..=unbroken.stats.expanded).map(|run| run.min(1)) {
                let report = search.run(&Budget::new().expansions(allowed)).unwrap();
                priced.assert_sound(&name, &report);
            }
            assert_eq!(repeatable(search.report()), repeatable(unbroken), "{name}");
        }
    });
}

#[test]
fn an_observer_changes_nothing_and_its_events_add_up_to_the_counters() {
    for_all(bounded_cases(), 500, |case| {
        let priced = Priced::new(case, whole);
        let mut variants = priced.variants();
        variants.push(("all-cheapest".to_owned(), Box::new(AllCheapest::new())));
        for (name, strategy) in variants {
            let (report, events) = observed(priced.search(&strategy));
            audit::<Graph<i64>>(&name, &events, report.stats);
            let stepped: Result<Vec<_>, _> = priced.search(&strategy).events().collect();
            assert_eq!(stepped.unwrap(), events, "{name}");
            // An observed search runs on one thread.
            let twin = match &*name {
                PARALLEL => named("ida-star").1,
                name if name.starts_with("auto on") => Box::new(statewalk::Auto::new()),
                _ => strategy,
            };
            let unobserved = priced.search(&twin).run(&Budget::new()).unwrap();
            // Observing takes only the nodes' ids.
            let extra = report.stats.bytes.abs_diff(unobserved.stats.bytes);
            assert!(extra <= 8 * events.len() as u64, "{name}: {extra} bytes more");
            assert_eq!(repeatable(report), repeatable(unobserved), "{name}");
        }
    });
}

#[test]
fn a_reused_workspace_remembers_nothing() {
    let workspace = std::cell::RefCell::new(Workspace::new());
    for_all(bounded_cases(), 300, |case| {
        let priced = Priced::new(case, whole);
        for (name, strategy) in priced.variants() {
            let fresh = priced.search(&strategy).run(&Budget::new()).unwrap();
            let mut search = priced.search(&strategy).reusing(workspace.take());
            let reused = search.run(&Budget::new()).unwrap();
            workspace.replace(search.into_workspace());
            assert_eq!(repeatable(reused), repeatable(fresh), "{name}");
        }
    });
}

#[test]
fn each_solution_on_the_way_is_cheaper_than_the_last_and_has_a_true_bound() {
    for_all(free_cases(), 1000, |case| {
        let optimum = cheapest(&case.graph, ANY);
        for (name, strategy) in
            ["anytime-astar", "anytime-astar:50", "anytime-beam", "branch-and-bound"].map(named)
        {
            let mut last = None;
            for found in Search::new(strategy, &case.graph).solutions(&Budget::new()) {
                let found = found.unwrap();
                case.graph.replay_to_goal(&found.solution);
                assert!(last.is_none_or(|last| found.solution.cost < last), "{name}");
                last = Some(found.solution.cost);
                assert!(Some(found.lower_bound) <= optimum, "{name}");
                assert!(!found.optimal || last == optimum, "{name}");
            }
            assert_eq!(last, optimum, "{name}");
        }
    });
}

#[test]
fn all_cheapest_paths_match_brute_force() {
    for_all(bounded_cases(), 4000, |case| {
        Priced::new(case, whole).assert_all_cheapest();
        Priced::new(case, tenths).assert_all_cheapest();
    });
}

#[test]
fn the_checker_agrees_with_bellman_ford_about_any_heuristic() {
    let spoiled = (free_cases(), vec(0..12_i64, 10)).prop_map(|(mut case, dice)| {
        for (h, die) in case.graph.h.iter_mut().zip(dice) {
            *h = h.map(|h| h + i64::from(die == 0));
        }
        case
    });
    for_all(spoiled, 1000, |case| {
        let graph = &case.graph;
        let mut reached = graph.starts.clone();
        while let Some(&(_, to, _)) =
            graph.edges.iter().find(|edge| reached.contains(&edge.0) && !reached.contains(&edge.1))
        {
            reached.push(to);
        }
        reached.sort_unstable();
        reached.dedup();
        let truth = distances(graph, ANY);
        let admissible = reached.iter().all(|&at| truth[at].is_none() || graph.h[at] <= truth[at]);
        let drops = graph.edges.iter().any(|&(from, to, cost)| {
            let estimates = graph.h[from].zip(graph.h[to]);
            reached.contains(&from) && estimates.is_some_and(|(from, to)| from > cost + to)
        });
        let check = lab::check_reversible(&Priced::new(case, tenths).graph, &Budget::new());
        assert_eq!(check.states, reached.len() as u64);
        assert_eq!(check.admissible, Some(admissible));
        assert_eq!(check.consistent, Some(admissible && !drops));
        let about_h = [Fault::Overestimate, Fault::GoalEstimate, Fault::Inconsistency];
        assert!(check.findings.iter().all(|found| about_h.contains(&found.kind)), "{check:?}");
    });
}
