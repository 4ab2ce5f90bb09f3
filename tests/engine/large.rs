//! Searches large enough to look ahead, to forget nodes and to keep threads busy. An observed search
//! takes one node at a time, so it is the twin that they must agree with.

use std::cell::Cell;
use std::collections::{HashSet, VecDeque};

use statewalk::{
    Bfs, Budget, Outcome, Problem, Reversible, Search, SearchError, Shape, SolutionOf, Strategy,
};

use crate::roster::{Entry, named, repeatable};

/// A random graph that is never stored. A state has a twin of the other sign, with the same code.
#[derive(Clone, Copy)]
struct Web {
    codes: u64,
    goal: u64,
    /// The cost of the dearest step.
    dearest: u64,
    shape: Shape,
    /// How long an estimate takes.
    delay: u32,
}

const WEB: Web = Web { codes: 150_000, goal: u64::MAX, dearest: 1, shape: Shape::new(), delay: 0 };

fn mixed(number: u64) -> u64 {
    let half = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (half ^ half >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 20
}

impl Problem for Web {
    type State = (u64, bool);
    type Code = u64;
    type Action = u64;
    type Cost = u64;

    fn start(&self) -> (u64, bool) {
        (0, false)
    }

    fn encode(&self, state: &(u64, bool)) -> u64 {
        state.0
    }

    fn successors(&self, &(code, sign): &(u64, bool), mut emit: impl FnMut(u64, (u64, bool), u64)) {
        for way in if sign { [1, 2, 3] } else { [3, 2, 1] } {
            let random = mixed(4 * code + way);
            emit(way, (random % self.codes, sign ^ (way == 2)), 1 + random / 7 % self.dearest);
        }
    }

    fn is_goal(&self, state: &(u64, bool)) -> bool {
        state.0 == self.goal
    }

    /// Admissible, far from consistent, and different for twins.
    fn heuristic(&self, &(code, sign): &(u64, bool)) -> Option<u64> {
        (0..self.delay).for_each(|turn| _ = std::hint::black_box(turn));
        Some(u64::from(code != self.goal && !mixed(code + u64::from(sign)).is_multiple_of(3)))
    }

    fn shape(&self) -> Shape {
        self.shape
    }
}

impl Reversible for Web {
    fn goals(&self) -> Vec<(u64, bool)> {
        unreachable!()
    }

    fn predecessors(&self, _: &(u64, bool), _: impl FnMut((u64, bool), u64)) {
        unreachable!()
    }
}

impl Web {
    /// With the goal where a plain breadth-first search comes to it late, and that goal's depth.
    fn with_late_goal(self) -> (Self, usize) {
        let (mut seen, mut queue, mut order) =
            (HashSet::from([0]), VecDeque::from([(0, 0)]), Vec::new());
        while let Some((code, depth)) = queue.pop_front() {
            order.push((code, depth));
            self.successors(&(code, false), |_, (next, _), _| {
                queue.extend(seen.insert(next).then_some((next, depth + 1)));
            });
        }
        let (goal, depth) = order[order.len() * 19 / 20];
        (Self { goal, ..self }, depth)
    }

    fn replay(&self, path: &SolutionOf<Self>) {
        let mut cost = 0;
        assert_eq!(*path.start(), self.start());
        for (pair, &action) in path.states.windows(2).zip(&path.actions) {
            self.successors(&pair[0], |way, next, step| {
                assert!(way != action || next == pair[1]);
                cost += if way == action { step } else { 0 };
            });
        }
        assert_eq!((cost, path.states.len()), (path.cost, path.actions.len() + 1));
    }
}

fn on_any_threads(name: &str) -> Vec<Entry<Web>> {
    let serial = [named(name)].into_iter();
    #[cfg(feature = "threads")]
    let serial = serial.chain([2, 5].map(|threads| crate::roster::on_threads(name, threads)));
    serial.collect()
}

fn assert_same_as_observed(name: &str, web: &Web, bound: fn(Search<'_, Web>) -> Search<'_, Web>) {
    let twin = bound(Search::new(named(name).1, web)).observe(&Budget::new(), |_| {});
    let twin = repeatable(twin.unwrap());
    twin.solution().inspect(|path| web.replay(path));
    for (name, strategy) in on_any_threads(name) {
        let mut search = bound(Search::new(strategy, web));
        // A pause, and an observer who comes and goes, both meet nodes that are prepared.
        let most = twin.stats.expanded * 3 / 4;
        assert_eq!(search.run(&Budget::new().expansions(most)).unwrap().stats.expanded, most);
        search.observe(&Budget::new().expansions(3), |_| {}).unwrap();
        assert_eq!(repeatable(search.run(&Budget::new()).unwrap()), twin, "{name}");
    }
}

#[test]
fn looking_ahead_changes_no_answer_and_no_count() {
    for (name, dearest) in
        [("bfs", 1), ("bfs", 9), ("ucs", 9), ("ucs", 100_000), ("astar", 2), ("best-first", 2)]
    {
        assert_same_as_observed(name, &Web { dearest, ..WEB }.with_late_goal().0, |search| search);
    }
    assert_same_as_observed("bfs", &WEB, |search| search);
}

#[test]
fn nor_does_it_under_bounds_or_with_late_look_ups_or_slow_estimates() {
    let (web, _) = Web { dearest: 3, codes: 20_000, ..WEB }.with_late_goal();
    for name in ["bfs", "astar"] {
        assert_same_as_observed(name, &web, |search| search.max_depth(9));
        assert_same_as_observed(name, &web, |search| search.max_cost(17));
        assert_same_as_observed(
            name,
            &Web { shape: Shape::new().rare_duplicates(), ..web },
            |it| it,
        );
        assert_same_as_observed(name, &Web { shape: Shape::new().tree(), ..web }, |it| {
            it.max_depth(8)
        });
        assert_same_as_observed(name, &Web { delay: 500, ..web }, |search| search);
    }
}

#[test]
fn a_path_through_forgotten_nodes_is_the_one_that_was_found() {
    let (web, depth) = WEB.with_late_goal();
    let report = Bfs::new().solve(&web).unwrap();
    assert_eq!(report.cost(), Some(depth as u64));
    // Under a bound every node is kept.
    let kept = Search::new(Bfs::new(), &web).max_depth(1000).run(&Budget::new()).unwrap();
    assert_eq!(report.solution(), kept.solution());
    assert!(report.stats.bytes < kept.stats.bytes * 3 / 4, "{:?} {:?}", report.stats, kept.stats);

    let near = web.with_heuristic(|state| Some(state.0.abs_diff(77_777)));
    let stopped = Search::new(Bfs::new(), &near).run(&Budget::new().expansions(40_000)).unwrap();
    let Outcome::Stopped { closest: Some(path), .. } = stopped.outcome else { panic!() };
    web.replay(&path);
    assert!(path.end().0.abs_diff(77_777) < 10);
}

/// Counts the calls of `encode`, and has no moves from the start once it has been asked for them.
struct Fickle {
    web: Web,
    encoded: Cell<u64>,
    has_left: Option<Cell<bool>>,
}

impl Problem for Fickle {
    type State = (u64, bool);
    type Code = u64;
    type Action = u64;
    type Cost = u64;

    fn start(&self) -> (u64, bool) {
        self.web.start()
    }

    fn encode(&self, state: &(u64, bool)) -> u64 {
        self.encoded.set(self.encoded.get() + 1);
        state.0
    }

    fn successors(&self, state: &(u64, bool), emit: impl FnMut(u64, (u64, bool), u64)) {
        if state.0 != 0 || self.has_left.as_ref().is_none_or(|has| !has.replace(true)) {
            self.web.successors(state, emit);
        }
    }

    fn is_goal(&self, state: &(u64, bool)) -> bool {
        self.web.is_goal(state)
    }
}

#[test]
fn each_state_is_encoded_once() {
    for name in ["bfs", "astar", "best-first"] {
        let problem = Fickle { web: WEB, encoded: Cell::new(0), has_left: None };
        let report = name.parse::<statewalk::NamedStrategy>().unwrap().solve(&problem).unwrap();
        assert!(report.is_unsolvable());
        assert_eq!(problem.encoded.get(), 1 + report.stats.generated, "{name}");
    }
}

#[test]
fn a_path_that_cannot_be_made_again_is_an_error() {
    let (web, has_left) = (WEB.with_late_goal().0, Some(Cell::new(false)));
    let report = Bfs::new().solve(&Fickle { web, encoded: Cell::new(0), has_left });
    assert!(matches!(report, Err(SearchError::BrokenContract(_))), "{report:?}");
}
