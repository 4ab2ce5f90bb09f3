//! Sliding tiles by name.

use std::sync::{Arc, Mutex, PoisonError};

use statewalk::job::{About, GenerateRequest, Input, Instance, Instances, Job, Plugin};
use statewalk::job::{PathAbilities, Request};
use statewalk::{InputError, Problem, Random, Reversible, Show};

use super::pdb::{BuildError, Builder, Databases, Partition, PatternTiles};
use super::{
    Board, Cells, Heuristic, Packed, Packed16, Packed25, Position, Tiles, Unpacked, command,
};

/// The `tiles` problem.
#[derive(Clone, Copy, Debug)]
pub struct TilesPlugin;

/// The last has a chance only on small boards.
const QUICKEST: [(&str, &str); 3] =
    [("novelty", "in-order"), ("anytime-beam", "linear-conflict"), ("ida-star", "linear-conflict")];

/// The databases that a file's instances share. The lock makes the rest wait for the first to build them.
type SharedDatabases = Mutex<Vec<(Partition, Arc<Databases>)>>;

#[inline]
fn abilities<
    P: Show<State: Send + Sync, Code: Send + Sync, Action: Send + Sync> + Reversible + Sync + 'static,
>() -> PathAbilities<P> {
    PathAbilities::NONE.reversible().parallel()
}

impl Plugin for TilesPlugin {
    #[inline]
    fn about(&self) -> About {
        command::about("tiles", "Slide tiles into order on any rectangle from 2×2 to 16×16")
            .instance("A board such as \"1 2 3/4 _ 5\", with / between the rows; for `generate`, a size such as 4 or 3x5 (width by height)")
            .heuristics(&["misplaced", "manhattan", "linear-conflict", "in-order", "pdb", "pdb:6-6-3", "pdb:7-8", "pdb:6-6-6-6"])
            .path(&abilities::<Tiles<Packed16>>())
            .generator(generate)
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let shared = Arc::new(SharedDatabases::default());
        command::read(input, |name, board, goal| {
            let (cells, shared) = (board.tiles().len(), shared.clone());
            // Parity answers at once, with no database to wait for.
            let needs_databases = (12..=16).contains(&cells) && board.can_reach(&goal);
            let instance = Instance::new(name, move |request| job(&board, &goal, request, &shared))
                .strategy("ida-star")
                .quickest(&QUICKEST[..if cells <= 16 { 3 } else { 2 }])
                .heuristic(if needs_databases { "pdb" } else { "linear-conflict" });
            Ok(match cells {
                ..=16 => instance,
                17..=25 => instance.hint(
                    "this board may be too large to solve optimally. For some solution at once, use --any, and for a good \
                     one, --any --time-limit 5. On 5×5, --heuristic pdb:6-6-6-6 finds the optimum in seconds to days",
                ),
                _ => instance.hint("this board may be too large to solve optimally. For some solution at once, use --any, and for a better one, --any --time-limit 5"),
            })
        })
    }
}

fn generate(request: &GenerateRequest<'_>, random: &mut Random) -> Result<String, InputError> {
    let size = if request.input.text.is_empty() { "4" } else { request.input.text };
    let (width, height) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    let (width, height) = sides.ok_or_else(|| {
        InputError::new(format!("`{size}` is not a size: write a side such as 4, or WIDTHxHEIGHT"))
    })?;
    command::generate(&Board::solved(width, height)?, request, random)
}

#[inline]
fn job(
    board: &Board,
    goal: &Board,
    request: &Request<'_>,
    shared: &SharedDatabases,
) -> Result<Job, InputError> {
    let heuristic = match request.heuristic {
        "none" => Heuristic::None,
        "misplaced" => Heuristic::Misplaced,
        "manhattan" => Heuristic::Manhattan,
        "linear-conflict" => Heuristic::LinearConflict,
        "in-order" => return unpacked(board, goal, None),
        name => {
            let partition = name
                .strip_prefix("pdb:")
                .map_or_else(|| Partition::small(goal), |sizes| Partition::named(goal, sizes))?;
            let databases = databases(partition, request, shared)?;
            return match board.tiles().len() {
                ..=16 => with_patterns::<Packed16>(board, databases),
                _ => with_patterns::<Packed25>(board, databases),
            };
        }
    };
    match board.tiles().len() {
        ..=16 => plain::<Packed16>(board, goal, heuristic),
        17..=25 => plain::<Packed25>(board, goal, heuristic),
        _ => unpacked(board, goal, Some(heuristic)),
    }
}

fn plain<C: Cells>(board: &Board, goal: &Board, heuristic: Heuristic) -> Result<Job, InputError> {
    Ok(Job::path(Tiles::<C>::new(board, goal, heuristic)?).with(&abilities()).job())
}

/// With no heuristic it is `in-order`. That shares a type with the others, so the strategies are compiled once for all.
#[inline]
fn unpacked(board: &Board, goal: &Board, heuristic: Option<Heuristic>) -> Result<Job, InputError> {
    let tiles = Tiles::<Unpacked>::new(board, goal, heuristic.unwrap_or(Heuristic::None))?;
    let own = tiles.clone();
    let guided = tiles.with_heuristic(move |it: &Position<_>| match heuristic {
        Some(_) => own.heuristic(it),
        None => Some(own.estimate_in_order(it)),
    });
    Ok(match heuristic {
        Some(_) => Job::path(guided).with(&abilities()).job(),
        None => Job::path(guided.may_overestimate()).with(&abilities().advised()).job(),
    })
}

fn with_patterns<C: Packed>(board: &Board, databases: Arc<Databases>) -> Result<Job, InputError> {
    Ok(Job::informed(PatternTiles::<C>::new(board, databases)?).with(&abilities()).job())
}

fn databases(
    partition: Partition,
    request: &Request<'_>,
    shared: &SharedDatabases,
) -> Result<Arc<Databases>, InputError> {
    let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
    let held: usize = shared.iter().map(|(_, databases)| databases.bytes()).sum();
    request.hold(held);
    if let Some((_, databases)) = shared.iter().find(|(known, _)| *known == partition) {
        return Ok(databases.clone());
    }
    let bar = request.progress("building pattern databases");
    let (say, show) =
        (|message: &str| request.say(message), |done: u64, total: u64| bar.set(done, total));
    #[cfg_attr(not(feature = "files"), expect(unused_mut, reason = "there is no cache"))]
    let mut builder = Builder::new()
        .threads(request.threads)
        .memory(request.shared_memory.saturating_sub(held))
        .cancel(request.cancel)
        .on_message(&say)
        .on_progress(&show);
    #[cfg(feature = "files")]
    match request.cache()? {
        Some(cache) => builder = builder.cache(cache),
        None => request.say("warning: there is no cache folder, so the pattern databases will not be kept; set STATEWALK_CACHE"),
    }
    let databases = Arc::new(builder.build(&partition).map_err(|error| match error {
        BuildError::Cancelled => InputError::new(error),
        _ => request.out_of_memory(&format!("{error}, and --heuristic linear-conflict needs none")),
    })?);
    request.hold(databases.bytes());
    shared.push((partition, databases.clone()));
    Ok(databases)
}
