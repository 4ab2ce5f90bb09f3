//! Permutation puzzles by name.

use std::sync::Arc;

use statewalk::job::{
    About, GenerateRequest, Input, Instance, Instances, Job, PathAbilities, Plugin, Request,
};
use statewalk::{CancelToken, InputError, Problem, Random};

use super::coordinates::Coordinates;
use super::definition::{BUNDLED, Definition, Metric, Pair};
use super::group::Group;
use super::position::points;
use super::scrambles::{self, Scramble};
use super::{Permutation, text};

const LONGEST_SCRAMBLE: u64 = 100_000;
/// The rules are all in the definition, so its tables stay right in every edition of the program.
const EDITION: &str = "";
const QUICKEST: [(&str, &str); 2] = [("best-first", "derived:8"), ("anytime-beam", "derived:8")];

/// The `permutation` problem.
#[derive(Clone, Copy, Debug)]
pub struct PermutationPlugin;

#[inline]
fn abilities() -> PathAbilities<Permutation> {
    PathAbilities::NONE
        .reversible()
        .parallel()
        .pieces()
        .edition(EDITION)
        .explored_as(Coordinates::new)
}

impl Plugin for PermutationPlugin {
    #[inline]
    fn about(&self) -> About {
        About::new("permutation", "Solve a twisty puzzle that a .tws file defines")
            .instance("A scramble such as \"R U R'\", the word `solved`, or a position as it is shown; for `generate`, a scramble's length")
            .heuristics(&["derived[:MIB]"])
            .file_option("definition", "puzzle.tws", "The puzzle: a file, or `2x2x2`, `3x3x3` or `pyraminx` [default: puzzle.tws beside the scrambles]")
            .option("moves", "U,R2", "The moves or powers that a solution may use [default: all but rotations and aliases]")
            .option("metric", "METRIC", "`half` (the default): any power of a move is one step; `quarter`: only it and its inverse")
            .comments('#')
            .path(&abilities())
            .generator(generate)
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let definition = definition(input)?;
        let instance = |(line, scramble): (usize, Result<Scramble, InputError>)| {
            let (scramble, definition) = (scramble?, definition.clone());
            let instance = Instance::new(scramble.name.clone(), move |request| {
                Ok(Job::path(prepare(&definition, &scramble, request)?).with(&abilities()).job())
            });
            Ok(instance
                .strategy("ida-star")
                .auto()
                .trials(&[("auto", "derived")])
                .quickest(&QUICKEST)
                .line(line))
        };
        let scrambles = scrambles::read_all(&definition, input.text);
        Ok(scrambles.map_err(|error| input.locate(error))?.into_iter().map(instance).collect())
    }
}

fn generate(request: &GenerateRequest<'_>, random: &mut Random) -> Result<String, InputError> {
    let definition = definition(&request.input)?;
    let typed = Some(request.input.text).filter(|text| !text.is_empty());
    match typed.map(str::parse).or(request.moves.map(Ok)) {
        None => random_position(&definition, random),
        Some(Ok(length @ ..=LONGEST_SCRAMBLE)) => Ok(random_scramble(&definition, length, random)),
        Some(_) => Err(InputError::new(format!(
            "a scramble's length is a number up to {LONGEST_SCRAMBLE}"
        ))),
    }
}

fn definition(input: &Input<'_>) -> Result<Arc<Definition>, InputError> {
    let metric = match input.value("metric").map(str::to_ascii_lowercase).as_deref() {
        None | Some("half") => Metric::Half,
        Some("quarter") => Metric::Quarter,
        Some(other) => return Err(InputError::unknown("metric", other, ["half", "quarter"])),
    };
    let moves = input.value("moves").unwrap_or_default();
    let allowed: Vec<&str> = moves.split([',', ' ']).filter(|name| !name.is_empty()).collect();
    let is_bundled = |name: &&str| BUNDLED.iter().any(|it| it.0.eq_ignore_ascii_case(name));
    let read = match input.value("definition").filter(is_bundled) {
        Some(name) => Definition::bundled(name, &allowed, metric).map(Some),
        None => input.read_file("definition", |text| Definition::read(text, &allowed, metric)),
    };
    let is_length = matches!(allowed[..], [only] if only.parse::<u64>().is_ok());
    match read {
        Ok(Some(definition)) => Ok(definition),
        Ok(None) => Err(InputError::new(
            "name the puzzle with --definition: 2x2x2, 3x3x3, pyraminx or a .tws file",
        )),
        Err(_) if is_length => Err(InputError::new(
            "--moves names moves here; for scrambles of a length, use `generate permutation LENGTH`",
        )),
        Err(error) => Err(error),
    }
}

fn prepare(
    definition: &Arc<Definition>,
    scramble: &Scramble,
    request: &Request<'_>,
) -> Result<Permutation, InputError> {
    let puzzle = Permutation::of(definition, scramble, request.memory, request.cancel)?;
    if request.heuristic == "none" || puzzle.why_unsolvable(&puzzle.start()).is_some() {
        return Ok(puzzle);
    }
    let databases = request.derive(&puzzle, Some(EDITION))?;
    Ok(puzzle.guided_by(databases))
}

/// No step of it cancels or merges with the last, unless the puzzle has no other.
fn random_scramble(definition: &Definition, length: u64, random: &mut Random) -> String {
    let (mut words, mut last) = (Vec::new(), None);
    for _ in 0..length {
        let is_needed =
            |&next: &usize| last.is_none_or(|last| definition.pair(last, next) == Pair::Needed);
        let needed: Vec<usize> = (0..definition.steps.len()).filter(is_needed).collect();
        let step = needed.get(random.below(needed.len())).copied().unwrap_or(0);
        words.push(definition.step_name(step));
        last = Some(step);
    }
    if words.is_empty() { "solved".to_owned() } else { words.join(" ") }
}

fn random_position(definition: &Definition, random: &mut Random) -> Result<String, InputError> {
    let generators: Vec<_> = definition.generators().cloned().collect();
    let group = Group::new(&generators, &definition.sets, usize::MAX, &CancelToken::new());
    let mapping = group.map_err(InputError::new)?.random(points(&definition.sets), random);
    Ok(text::rows(&definition.solved.after(&mapping, &definition.sets), &definition.sets)
        .join(" / "))
}
