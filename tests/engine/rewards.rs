//! Rewards against a table of the most that can be gained, with losses, cycles and inconsistent bounds.

use statewalk::lab::Fault;
use statewalk::rewards::{FnRewards, Maximise, Rewards};
use statewalk::{
    AStar, AnytimeBeam, Budget, Cost, NamedStrategy, Random, SearchError, Shape, StopReason,
};

#[derive(Clone, Debug)]
struct Gains<G> {
    moves: Vec<(usize, usize, G)>,
    may_stop: Vec<bool>,
    bounds: Vec<Option<G>>,
    shape: Shape,
}

impl<G: Cost> Rewards for Gains<G> {
    type State = usize;
    type Code = usize;
    type Action = usize;
    type Gain = G;

    fn start(&self) -> usize {
        0
    }
    fn encode(&self, state: &usize) -> usize {
        *state
    }
    fn moves(&self, state: &usize, mut emit: impl FnMut(usize, usize, G)) {
        self.moves
            .iter()
            .zip(0..)
            .filter(|it| it.0.0 == *state)
            .for_each(|(it, index)| emit(index, it.1, it.2));
    }
    fn may_stop(&self, state: &usize) -> bool {
        self.may_stop[*state]
    }
    fn bound(&self, state: &usize) -> Option<G> {
        self.bounds[*state]
    }
    fn shape(&self) -> Shape {
        self.shape
    }
}

impl Gains<i64> {
    /// The most that can be gained from each state in this many moves.
    fn most(&self, moves: usize) -> Vec<Option<i64>> {
        let mut most = Vec::from_iter(self.may_stop.iter().map(|it| it.then_some(0)));
        for _ in 0..moves {
            let later = most.clone();
            self.moves.iter().for_each(|&(from, to, gain)| {
                most[from] = most[from].max(later[to].map(|it| it + gain))
            });
        }
        most
    }

    /// No cycle gains, since each gain is a difference of heights or less. Many cycles lose nothing.
    fn random(seed: u64) -> Self {
        let (mut random, states, is_layered) = (Random::new(seed), 9, seed.is_multiple_of(3));
        let heights = Vec::from_iter((0..states).map(|_| random.below(7) as i64));
        let mut step = |_| {
            let from = random.below(if is_layered { 6 } else { states });
            let to =
                if is_layered { from / 3 * 3 + 3 + random.below(3) } else { random.below(states) };
            (from, to, heights[to] - heights[from] - random.below(5) as i64 / 2)
        };
        let moves = (0..20).map(&mut step).collect();
        let may_stop =
            (0..states).map(|_| seed.is_multiple_of(4) || random.below(4) == 0).collect();
        let shape = if is_layered { Shape::new().layered() } else { Shape::new() };
        let gains = Self { moves, may_stop, bounds: Vec::new(), shape };
        let mut bound = |most: Option<i64>| {
            let slack = random.below(3).pow(2) as i64;
            (!seed.is_multiple_of(5) && random.below(6) > 0).then(|| most.unwrap_or(-5) + slack)
        };
        Self { bounds: gains.most(states).into_iter().map(&mut bound).collect(), ..gains }
    }

    fn in_tenths(&self) -> Gains<f64> {
        let moves =
            self.moves.iter().map(|&(from, to, gain)| (from, to, gain as f64 * 0.1)).collect();
        let bounds = self.bounds.iter().map(|it| it.map(|it| it as f64 * 0.1)).collect();
        Gains { moves, bounds, may_stop: self.may_stop.clone(), shape: self.shape }
    }
}

const PROVERS: [&str; 5] = ["astar", "ucs", "anytime-astar", "anytime-beam", "branch-and-bound"];

#[test]
fn the_best_is_found_and_bounded_in_the_problems_own_terms() {
    for seed in 0..1500 {
        let gains = Gains::random(seed);
        let most = gains.most(9);
        let plain = Maximise::new(gains.clone());
        let pruned = plain
            .clone()
            .with_dominance(|state| state % 2, |&state, &other| most[state] >= most[other]);
        assert_eq!(pruned.check(&Budget::new()).findings, [], "seed {seed}");
        for strategy in PROVERS.map(|name| name.parse::<NamedStrategy>().unwrap()) {
            let [all, few] = [Budget::new(), Budget::new().expansions(seed % 7)];
            for best in
                [plain.solve(strategy, &all).unwrap(), pruned.solve(strategy, &all).unwrap()]
            {
                let expected = (most[0], most[0], most[0].is_some(), None);
                assert_eq!(
                    (best.value, best.bound, best.optimal, best.stop_reason),
                    expected,
                    "{strategy}, {seed}"
                );
                let steps = best.actions.iter().map(|&index| gains.moves[index]);
                assert!(
                    steps
                        .clone()
                        .map(|it| [it.0, it.1])
                        .eq(best.states.windows(2).map(|it| [it[0], it[1]]))
                );
                assert_eq!(best.value.unwrap_or(0), steps.map(|it| it.2).sum::<i64>());
                assert!(best.states.last().is_none_or(|&end| gains.may_stop[end]));
            }
            let early = pruned.solve(strategy, &few).unwrap();
            assert!(
                early.value <= most[0] && early.bound.is_none_or(|it| Some(it) >= most[0]),
                "{strategy}, {seed}"
            );
            assert!(!early.optimal || early.value == most[0]);
            let real = Maximise::new(gains.in_tenths()).solve(strategy, &all).unwrap();
            assert_eq!(
                real.value.map(|it| (it * 10.0).round() as i64),
                most[0],
                "{strategy}, {seed}"
            );
        }
    }
}

#[test]
fn no_other_strategy_claims_too_much() {
    for (seed, strategy) in (0..100).flat_map(|seed| NamedStrategy::all().map(move |it| (seed, it)))
    {
        let gains = Gains::random(seed);
        let Ok(best) = Maximise::new(gains.clone()).solve(strategy, &Budget::new().expansions(300))
        else {
            assert!(strategy.needs_reversible());
            continue;
        };
        let most = gains.most(9)[0];
        assert!(
            best.value <= most && best.bound.is_none_or(|it| Some(it) >= most),
            "{strategy}, {seed}"
        );
        let is_claim = best.optimal || (best.value, best.stop_reason) == (None, None);
        assert!(!is_claim || best.value == most, "{strategy}, {seed}");
    }
}

#[test]
fn a_cycle_that_gains_is_an_error_and_a_finding() {
    for (length, bound) in [(1, None), (2, None), (7, None), (7, Some(1000))] {
        let ring = (0..length).map(|from| {
            (3 + from, 3 + (from + 1) % length, if from == 0 { length as i64 } else { -1 })
        });
        let moves = ring.chain([(0, 1, 0), (1, 2, 0), (2, 3, 0)]).collect();
        let gains =
            Gains { moves, may_stop: vec![true; 10], bounds: vec![bound; 10], shape: Shape::new() };
        for strategy in PROVERS.map(|name| name.parse::<NamedStrategy>().unwrap()) {
            assert_eq!(
                Maximise::new(gains.clone()).solve(strategy, &Budget::new()),
                Err(SearchError::EndlessGain)
            );
        }
        let finding = &Maximise::new(gains).check(&Budget::new()).findings[0];
        assert!(finding.kind == Fault::EndlessGain && finding.state >= 3, "{finding:?}");
    }
    let endless = Maximise::new(FnRewards::new(0_u64, |&n| [((), n + 1, 1)], |_| true));
    let best = endless.solve(AnytimeBeam::new(), &Budget::new().expansions(50)).unwrap();
    assert_eq!(
        (best.optimal, best.bound, best.stop_reason),
        (false, None, Some(StopReason::Expansions))
    );
}

#[test]
fn a_low_bound_a_false_dominance_and_an_overflow_are_seen() {
    let line = |gain: i64| {
        FnRewards::new(0, move |&n: &i64| (n < 3).then_some(('>', n + 1, gain)), |&n| n == 3)
    };
    let low = Maximise::new(line(5).with_bound(|n| 4 * (3 - n)));
    assert!(matches!(low.solve(AStar::new(), &Budget::new()), Err(SearchError::BrokenContract(_))));
    let check = low.check(&Budget::new());
    let finding = &check.findings[0];
    assert_eq!(
        (check.admissible, finding.kind, finding.state),
        (Some(false), Fault::Underestimate, 2)
    );
    assert_eq!(finding.detail, "the bound is 4, but 5 can still be gained");

    let later_is_better = Maximise::new(line(5)).with_dominance(|_| (), |n, other| n >= other);
    let finding = &later_is_better.check(&Budget::new()).findings[0];
    assert_eq!((finding.kind, finding.state, finding.other), (Fault::FalseDominance, 3, Some(2)));
    assert!(Maximise::new(line(i64::MAX / 2)).solve(AStar::new(), &Budget::new()).is_err());
}

/// The example of Advent of Code 2022, day 19. A move waits for one more robot, and a geode robot gains at once
/// all that it will ever crack.
#[test]
fn robots_crack_the_published_geodes() {
    let first = [[4, 0, 0], [2, 0, 0], [3, 14, 0], [2, 0, 7]];
    let second = [[2, 0, 0], [3, 0, 0], [3, 8, 0], [3, 0, 12]];
    for (prices, minutes, geodes) in
        [(first, 24, 9), (second, 24, 12), (first, 32, 56), (second, 32, 62)]
    {
        type Factory = (i32, [i32; 3], [i32; 3]);
        let build = |kind: usize, &(left, mut robots, mut stock): &Factory| {
            let has =
                |after: i32| (0..3).all(|it| stock[it] + after * robots[it] >= prices[kind][it]);
            let spent = 1 + (0..left - 1).find(|&after| has(after))?;
            (0..3).for_each(|it| stock[it] += spent * robots[it] - prices[kind][it]);
            let Some(count) = robots.get_mut(kind) else {
                return Some((kind, (left - spent, robots, stock), left - spent));
            };
            *count += 1;
            prices.iter().any(|price| price[kind] >= robots[kind]).then_some((
                kind,
                (left - spent, robots, stock),
                0,
            ))
        };
        let moves =
            |factory: &Factory| [3, 2, 1, 0].map(|kind| build(kind, factory)).into_iter().flatten();
        let mining = FnRewards::new((minutes, [1, 0, 0], [0; 3]), moves, |_| true)
            .with_bound(|it| it.0 * (it.0 - 1) / 2);
        let is_richer =
            |it: &Factory, other: &Factory| (0..3).all(|kind| it.2[kind] >= other.2[kind]);
        let best = Maximise::new(mining)
            .with_dominance(|it| (it.0, it.1), is_richer)
            .solve(AnytimeBeam::new(), &Budget::new());
        assert_eq!(best.map(|it| (it.value, it.optimal)), Ok((Some(geodes), true)));
    }
}

#[path = "../../benches/optimising/knapsack.rs"]
mod knapsack;

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn pisingers_knapsacks_have_their_published_values() {
    let folder =
        std::path::Path::new(&std::env::var_os("STATEWALK_DATA").unwrap()).join("knapsack");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let answers = read("answers.csv");
    assert_eq!(answers.lines().count(), 5);
    for (name, value) in answers.lines().skip(1).map(|line| line.split_once(',').unwrap()) {
        let loads = Maximise::new(knapsack::Knapsack::read(&read(name)));
        let loads = loads.with_dominance(|load| load.item, |load, other| load.room >= other.room);
        for strategy in ["astar", "anytime-beam"].map(|name| name.parse::<NamedStrategy>().unwrap())
        {
            let best = loads.solve(strategy, &Budget::new()).unwrap();
            assert_eq!((best.value, best.optimal), (value.parse().ok(), true), "{name}");
        }
    }
}
