//! Tests on samples that a puzzle's pieces are what it says, so that no table can overestimate.

use super::DeriveError;
use super::pieces::{Group, NOWHERE, Pieces, places_of};
use super::puzzle::{Observed, Puzzle, Samples, Step};
use super::samples::{FEW, path_to};
use super::symmetries::Symmetry;
use crate::problem::moves;
use crate::search::Limiter;
use crate::space::check::{Fault, Finding, ONE_WAY, check as check_problem};
use crate::space::unless_failed;
use crate::{Budget, Cost, Problem, Random, Show};

type FindingOf<P> = Finding<<P as Problem>::State, <P as Problem>::Action>;

const MANY: usize = 4096;
/// The random patterns that each sample is tried with.
const PATTERNS: usize = 3;

/// Tests the places, the abstraction, the payers, the symmetries and the goals of [`Pieces`] on a few thousand
/// states around the starts and the goals. It gives the first example of each kind of fault, with as
/// few pieces as show it. [`lab::check`](crate::lab::check()) tests the rest of the problem.
pub fn check<P: Pieces + Sync>(
    problem: &P,
    budget: &Budget,
) -> Result<Vec<FindingOf<P>>, DeriveError> {
    let mut limiter = Limiter::new(budget).clock();
    let sampled = Puzzle::of(problem, MANY, &mut limiter);
    unless_failed(problem)?;
    let (mut puzzle, samples) = sampled?;
    puzzle.symmetries = Symmetry::all_of(problem, &puzzle.pieces);
    let findings = flaws(&puzzle, Tests::All, &mut limiter)
        .into_iter()
        .map(|it| it.finding(problem, &samples));
    let findings = findings.collect();
    unless_failed(problem)?;
    Ok(findings)
}

/// The short form, with its states shown as the problem shows them.
pub(crate) fn check_shown<P: Pieces + Show + Sync>(problem: &P) -> Option<DeriveError> {
    let limiter = &mut Limiter::new(&Budget::new());
    let (mut puzzle, samples) = Puzzle::of(problem, FEW, limiter).ok()?;
    puzzle.symmetries = Symmetry::all_of(problem, &puzzle.pieces);
    let Finding { kind, state, other, detail, .. } =
        flaws(&puzzle, Tests::All, limiter).pop()?.finding(problem, &samples);
    Some(refusal(
        kind,
        &detail,
        problem.show_state(&state),
        other.map(|it| problem.show_state(&it)),
    ))
}

fn refusal(kind: Fault, detail: &str, state: String, other: Option<String>) -> DeriveError {
    let other = other.map_or(String::new(), |other| format!(", and the other state is {other}"));
    DeriveError::unsound(kind, format!("{detail}; the state is {state}{other}"))
}

/// How much of a puzzle is tested on a few samples.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tests {
    None,
    /// What a search from the goals relies on: their list, and that moves can be taken back.
    Goals,
    /// What tables rely on too.
    All,
}

/// Samples a puzzle, and tests it.
pub(crate) fn observe<'a, P: Pieces + Sync>(
    problem: &'a P,
    tests: Tests,
    limiter: &mut Limiter,
) -> Result<Puzzle<'a>, DeriveError> {
    let (mut puzzle, _) = Puzzle::of(problem, FEW, limiter)?;
    match tests {
        Tests::None => return Ok(puzzle),
        Tests::Goals => {}
        Tests::All => puzzle.symmetries = Symmetry::all_of(problem, &puzzle.pieces),
    }
    let is_relied_on =
        |kind: Fault| matches!(kind, Fault::FalseShape | Fault::FalseRedundancy | Fault::BadCost);
    let general = check_problem(problem, &Budget::new().expansions(2)).findings;
    if let Some(finding) = general.into_iter().find(|finding| is_relied_on(finding.kind)) {
        let places = |state: &P::State| in_places(&places_of(problem, state, puzzle.pieces.len()));
        let (state, other) = (places(&finding.state), finding.other.as_ref().map(places));
        return Err(refusal(finding.kind, &finding.detail, state, other));
    }
    match flaws(&puzzle, tests, limiter).pop() {
        Some(Flaw { kind, sample, step, detail }) => {
            let Observed { places, moves, .. } = &puzzle.observed[sample];
            Err(refusal(
                kind,
                &detail,
                in_places(places),
                step.map(|it| in_places(&moves[it].places)),
            ))
        }
        None => Ok(limiter.poll().map(|()| puzzle)?),
    }
}

/// A state that has no text form of its own.
fn in_places(places: &[u16]) -> String {
    format!("the one with its pieces in places {places:?}")
}

/// A fault in one sample, or in one of its moves.
struct Flaw {
    kind: Fault,
    sample: usize,
    step: Option<usize>,
    detail: String,
}

impl Flaw {
    fn finding<P: Problem>(self, problem: &P, samples: &Samples<P>) -> FindingOf<P> {
        let (Self { kind, sample, step, detail }, [around_starts, around_goals]) = (self, samples);
        let (state, path) = match sample.checked_sub(around_starts.len()) {
            None => (around_starts[sample].state.clone(), path_to(around_starts, sample)),
            Some(index) => (around_goals[index].state.clone(), Vec::new()),
        };
        let other = step.and_then(|step| Some(moves(problem, &state).get(step)?.1.clone()));
        Finding { kind, state, path, other, detail }
    }
}

fn flaws(puzzle: &Puzzle<'_>, tests: Tests, limiter: &mut Limiter) -> Vec<Flaw> {
    let (mut flaws, mut random) = (Vec::<Flaw>::new(), Random::new(0));
    let may_go_on = |_: &_| limiter.tick().is_ok() && puzzle.rules.unless_failed().is_ok();
    for (sample, observed) in puzzle.observed.iter().enumerate().take_while(may_go_on) {
        let mut note = |kind: Fault, step: Option<usize>, detail: &dyn Fn() -> String| {
            if flaws.iter().all(|flaw| flaw.kind != kind) {
                let side = if sample < puzzle.around_starts { "" } else { " (near a goal)" };
                flaws.push(Flaw { kind, sample, step, detail: detail() + side });
            }
        };
        let steps =
            observed.moves.iter().enumerate().map(|(index, step)| (Some(index), &step.places));
        for (step, places) in [(None, &observed.places)].into_iter().chain(steps) {
            if let Some(detail) = misplacement(puzzle, places) {
                note(Fault::MisplacedPiece, step, &|| detail.clone());
                // `arrange` need not cope with places that cannot be.
                return flaws;
            }
        }
        if let Some(detail) = goal_mismatch(puzzle, sample) {
            note(Fault::FalseGoals, None, &|| detail.to_owned());
        }
        if puzzle.is_from_goals() && !observed.moves.is_empty() {
            let step = random.below(observed.moves.len());
            if !is_taken_back(puzzle, observed, &observed.moves[step]) {
                note(Fault::FalseShape, Some(step), &|| ONE_WAY.to_owned());
            }
        }
        if tests != Tests::All {
            continue;
        }
        // Each symmetry is tried on every goal, and on its share of the other samples.
        let turns = if observed.is_goal { 1 } else { puzzle.symmetries.len().max(1) };
        for (number, symmetry) in
            puzzle.symmetries.iter().enumerate().skip(sample % turns).step_by(turns)
        {
            let lost = |symmetry| {
                lost_by(symmetry, puzzle, observed)
                    .map(|(step, what)| (step, format!("symmetry {number} {what}")))
            };
            if let Some((step, detail)) =
                symmetry.as_ref().map_or_else(|why| Some((None, why.clone())), lost)
            {
                note(Fault::FalseSymmetry, step, &|| detail.clone());
            }
        }
        let all = puzzle.groups.iter().collect();
        let patterns = (0..PATTERNS).map(|_| puzzle.random_groups(&mut random)).chain([all]);
        for pattern in patterns {
            let fault = |pattern: &[&Group]| lost_move(puzzle, observed, pattern);
            let Some((kind, step)) = fault(&pattern) else { continue };
            note(kind, Some(step), &|| {
                let fewest = shrunk(pattern.clone(), &|fewer| fault(fewer) == Some((kind, step)));
                describe(kind, &puzzle.image(&observed.places, &fewest), &observed.moves[step])
            });
        }
    }
    flaws
}

fn misplacement(puzzle: &Puzzle<'_>, places: &[u16]) -> Option<String> {
    let mut taken = Vec::new();
    for (number, (piece, &place)) in puzzle.pieces.iter().zip(places).enumerate() {
        let all = piece.places();
        if place == NOWHERE {
            return Some(format!("`locate` gives piece {number} no place"));
        } else if usize::from(place) >= all {
            return Some(format!(
                "`locate` puts piece {number} in place {place}, and it has {all}"
            ));
        }
        taken.extend(piece.set.map(|set| ((set, usize::from(place) / piece.twists), number)));
    }
    taken.sort_unstable();
    let pair = taken.windows(2).find(|pair| pair[0].0 == pair[1].0)?;
    let (((_, spot), one), (_, other)) = (pair[0], pair[1]);
    Some(format!("pieces {one} and {other} of one set are both in spot {spot}"))
}

fn goal_mismatch(puzzle: &Puzzle<'_>, sample: usize) -> Option<&'static str> {
    let Observed { places, is_goal, .. } = &puzzle.observed[sample];
    if puzzle.goals.is_empty() {
        let is_same = puzzle.rules.is_goal(&puzzle.image(places, &[])) == *is_goal;
        return (!is_same).then_some(UNLISTED_GOALS);
    }
    if !is_goal {
        let is_listed = puzzle.goals.contains(places);
        return is_listed.then_some("`goal_states` lists it, and `is_goal` denies it");
    }
    let all: Vec<&Group> = puzzle.groups.iter().collect();
    let image = puzzle.image(places, &all);
    let is_listed = puzzle.goals.iter().any(|goal| puzzle.image(goal, &all) == image);
    (!is_listed).then_some("it is a goal that `goal_states` does not list")
}

pub(super) const UNLISTED_GOALS: &str =
    "`goal_states` is empty, and `is_goal` looks at pieces that are not context";

fn is_taken_back(puzzle: &Puzzle<'_>, observed: &Observed, step: &Step) -> bool {
    let all: Vec<&Group> = puzzle.groups.iter().collect();
    let (before, after) = (puzzle.image(&observed.places, &all), puzzle.image(&step.places, &all));
    before == after
        || abstract_moves(puzzle, &after, &all)
            .iter()
            .any(|(image, cost, _)| *image == before && !step.cost.is_cheaper_than(*cost))
}

/// What a symmetry gets wrong about a sample, and about which of its moves.
fn lost_by(
    symmetry: &Symmetry,
    puzzle: &Puzzle<'_>,
    observed: &Observed,
) -> Option<(Option<usize>, String)> {
    let (all, places) = (Vec::from_iter(&puzzle.groups), symmetry.image(&observed.places));
    if misplacement(puzzle, &places).is_some() {
        return Some((None, format!("puts the pieces in places {places:?}, which cannot be")));
    }
    let placed = puzzle.image(&places, &all);
    if observed.is_goal && !puzzle.rules.is_goal(&placed) {
        return Some((None, format!("sends this goal to places {places:?}, which are no goal")));
    }
    let images = abstract_moves(puzzle, &placed, &all);
    let is_lost = |step: &Step| {
        let after = puzzle.image(&symmetry.image(&step.places), &all);
        let is_image =
            |(image, cost, _): &AbstractMove| *image == after && !step.cost.is_cheaper_than(*cost);
        after != placed && !images.iter().any(is_image)
    };
    let step = observed.moves.iter().position(is_lost)?;
    Some((Some(step), "has no move as cheap for the move to the other state".to_owned()))
}

/// The pieces' places after a move, its cost and its payer.
type AbstractMove = (Vec<(usize, usize)>, f64, Option<usize>);

fn abstract_moves(
    puzzle: &Puzzle<'_>,
    placed: &[(usize, usize)],
    pattern: &[&Group],
) -> Vec<AbstractMove> {
    let (mut moves, mut places) = (Vec::new(), vec![NOWHERE; puzzle.pieces.len() + 1]);
    puzzle.rules.moves(placed, &mut places, &mut |places, cost, payer| {
        moves.push((puzzle.image(places, pattern), cost, payer));
    });
    moves
}

/// A move whose image in a pattern is missing or too dear, and whose fault that is.
fn lost_move(
    puzzle: &Puzzle<'_>,
    observed: &Observed,
    pattern: &[&Group],
) -> Option<(Fault, usize)> {
    let placed = puzzle.image(&observed.places, pattern);
    let images = abstract_moves(puzzle, &placed, pattern);
    // One table pays for the context and the others do not, so both ways must hold.
    let is_within = |payer: Option<usize>, groups: &[&Group]| {
        payer.is_some_and(|payer| groups.iter().any(|group| group.contains(&payer)))
    };
    let with_context: Vec<&Group> = pattern.iter().copied().chain(&puzzle.context).collect();
    observed.moves.iter().enumerate().find_map(|(index, step)| {
        let after = puzzle.image(&step.places, pattern);
        let mut cheap = images
            .iter()
            .filter(|(image, cost, _)| *image == after && !step.cost.is_cheaper_than(*cost));
        let is_overcharged = |owned: &[&Group]| {
            let is_charged =
                |&(_, cost, payer): &AbstractMove| cost > 0.0 && is_within(payer, owned);
            !is_within(step.payer, owned) && cheap.clone().all(is_charged)
        };
        let is_misspent =
            puzzle.is_additive && (is_overcharged(pattern) || is_overcharged(&with_context));
        match cheap.next() {
            _ if after == placed => None,
            None => Some((Fault::FalseAbstraction, index)),
            Some(_) => is_misspent.then_some((Fault::FalsePayer, index)),
        }
    })
}

/// A pattern less every group that the fault does not need.
fn shrunk<'g>(
    mut pattern: Vec<&'g Group>,
    is_faulty: &dyn Fn(&[&Group]) -> bool,
) -> Vec<&'g Group> {
    for index in (0..pattern.len()).rev() {
        let group = pattern.remove(index);
        if !is_faulty(&pattern) {
            pattern.insert(index, group);
        }
    }
    pattern
}

fn describe(kind: Fault, placed: &[(usize, usize)], step: &Step) -> String {
    let kept: Vec<usize> = placed.iter().map(|&(piece, _)| piece).collect();
    let payer = step.payer.map_or("no piece".to_owned(), |payer| format!("piece {payer}"));
    match kind {
        Fault::FalsePayer => format!(
            "{payer} pays for the move to the other state, but with only pieces {kept:?} one of those does"
        ),
        _ => format!(
            "with only pieces {kept:?}, no move at cost {} or less does what the move to the other state does",
            step.cost
        ),
    }
}
