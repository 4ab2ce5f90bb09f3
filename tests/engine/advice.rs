//! Lazy search and the search for novelty, with and without advice.

use statewalk::{Advice, BestFirst, Budget, Lazy, Novelty, Problem, Search, Strategy};

use crate::roster::{audit, observed, repeatable};

/// Eight dials, of which only the last matters, and the heuristic does not know it.
struct Safe {
    last: u8,
    /// The dial that it advises, and the one whose places it names as features.
    advised: Option<usize>,
    named: Option<usize>,
}

impl Problem for Safe {
    type State = [u8; 8];
    type Code = [u8; 8];
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> [u8; 8] {
        [0; 8]
    }

    fn encode(&self, dials: &[u8; 8]) -> [u8; 8] {
        *dials
    }

    fn is_goal(&self, dials: &[u8; 8]) -> bool {
        dials[7] == self.last
    }

    fn successors(&self, dials: &[u8; 8], mut emit: impl FnMut(usize, [u8; 8], u32)) {
        for dial in 0..8 {
            let mut next = *dials;
            next[dial] = (next[dial] + 1) % if dial == 7 { 12 } else { 3 };
            emit(dial, next, 1);
        }
    }
}

impl Advice for Safe {
    fn preferred(&self, _: &[u8; 8], mark: impl FnMut(usize)) {
        self.advised.into_iter().for_each(mark);
    }

    fn features(&self, dials: &[u8; 8], name: impl FnMut(usize)) {
        self.named.map(|dial| usize::from(dials[dial])).into_iter().for_each(name);
    }
}

const PLAIN: Safe = Safe { last: 11, advised: None, named: None };

fn evaluations(strategy: impl Strategy<Safe>, safe: Safe) -> u64 {
    let report = strategy.solve(&safe).unwrap();
    assert_eq!(report.solution().unwrap().actions.iter().filter(|&&dial| dial == 7).count(), 11);
    report.stats.evaluated
}

#[test]
fn good_advice_saves_work() {
    let plain = evaluations(Lazy::new(), PLAIN);
    assert!(plain > 10_000 && plain == evaluations(Lazy::new().advised(), PLAIN));
    assert!(evaluations(Lazy::new().advised(), Safe { advised: Some(7), ..PLAIN }) < 15);
    let by_bytes = evaluations(Novelty::new(), PLAIN);
    let by_name = evaluations(Novelty::new().advised(), Safe { named: Some(7), ..PLAIN });
    assert!(by_name < by_bytes && by_bytes < plain / 4, "{by_name} {by_bytes} {plain}");
}

#[test]
fn bad_advice_loses_neither_a_solution_nor_a_state() {
    for strategy in
        [Lazy::new().advised(), Lazy::new().weight(1.5).advised(), Novelty::new().advised()]
    {
        evaluations(strategy, Safe { advised: Some(0), named: Some(1), ..PLAIN });
        let report = strategy.solve(&Safe { last: 12, advised: Some(0), named: Some(1) }).unwrap();
        assert!(report.is_unsolvable());
        assert_eq!(report.stats.evaluated, 12 * 3_u64.pow(7));
    }
}

#[test]
fn an_advised_search_may_pause_anywhere_and_its_events_add_up() {
    let safe = Safe { last: 4, advised: Some(2), named: Some(7) };
    for strategy in [Lazy::new().advised(), Novelty::new().advised()] {
        let (whole, events) = observed(Search::new(strategy, &safe));
        audit::<Safe>(&strategy.name(), &events, whole.stats);
        let mut search = Search::new(strategy, &safe);
        while search.run(&Budget::new().expansions(1)).unwrap().solution().is_none() {}
        assert_eq!(repeatable(search.report()), repeatable(whole));
    }
}

#[test]
fn lazy_search_evaluates_no_sibling_of_a_child_that_is_better() {
    let steps = |&place: &u32| (1..=50).rev().map(move |step| (step, place + step, 1_u32));
    let road = statewalk::FnProblem::new(0, steps, |&place| place >= 1000)
        .with_heuristic(|&place| Some(1000_u32.saturating_sub(place)));
    assert_eq!(Lazy::new().solve(&road).unwrap().stats.evaluated, 21);
    assert!(BestFirst::new().solve(&road).unwrap().stats.evaluated > 900);
    assert!(Lazy::new().weight(0.5).solve(&road).is_err());
}
